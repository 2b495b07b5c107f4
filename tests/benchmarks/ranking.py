"""`alpha="auto"` beside a scikit-learn tree that is searched for the same score, in one process."""

import statistics
import time
from typing import NamedTuple

import numpy as np
from sklearn.metrics import accuracy_score, r2_score, roc_auc_score
from sklearn.model_selection import KFold, StratifiedKFold

import id3ref
from id3ref.identifiers import identifiers
from id3ref.walking import count_leaves
from tests.benchmarks import tuned
from tests.benchmarks.timing import figure, header, line

SCORES = {"roc_auc": "AUC", "r2": "R²", "accuracy": "accuracy"}
LARGE = 15_000  # a file of more rows is tested on two of its five folds


class Figures(NamedTuple):
    score: float
    accuracy: float  # 0 in regression
    leaves: float
    seconds: float


def pruned():
    """Each figure is the mean of the folds. The peer's are in brackets."""
    header("file", "score", "id3ref (scikit-learn)", "accuracy", "leaves", "seconds", "ratio")
    found = {name: _compared(name) for name in tuned.PUBLISHED}
    for score in ("roc_auc", "r2"):
        own = [pair for name, pair in found.items() if tuned.PUBLISHED[name].score == score]
        ours, theirs = [Figures(*each) for each in np.mean(own, axis=0)]
        line("mean", SCORES[score], *_scores(ours, theirs), "", "", "")
    ours, theirs = [
        Figures(0, 0, *(statistics.geometric_mean(figures) for figures in list(zip(*side))[2:]))
        for side in zip(*found.values())
    ]
    line("geometric mean", "", "", "", *_sizes(ours, theirs))


def _scores(ours, theirs):
    accuracy = f"{ours.accuracy:.3f} ({theirs.accuracy:.3f})" if ours.accuracy else ""
    return f"{ours.score:.3f} ({theirs.score:.3f})", accuracy


def _sizes(ours, theirs):
    leaves = f"{figure(ours.leaves)} ({figure(theirs.leaves)})"
    return leaves, figure(ours.seconds), figure(theirs.seconds / ours.seconds)


def _compared(name):
    """id3ref gets every column but those that `fit` leaves out by itself."""
    published, (cells, labels) = tuned.PUBLISHED[name], tuned.cleaned(name)
    rows = id3ref.read_table(tuned.REAL / name)
    rows = [row for row in rows if row[published.target] is not None]
    assert len(rows) == len(labels)
    names = [column for column in rows[0] if column != published.target]
    left_out = identifiers(rows, names, charged=True)
    attributes = [column for column in names if column not in left_out]
    dealer = KFold if published.score == "r2" else StratifiedKFold
    folds = list(dealer(5, shuffle=True, random_state=1).split(cells, labels))
    figures = [
        [_ours(published, rows, attributes, *fold), _theirs(published, cells, labels, *fold)]
        for fold in (folds[:2] if len(rows) > LARGE else folds)
    ]
    ours, theirs = [Figures(*each) for each in np.mean(figures, axis=0)]
    line(name, SCORES[published.score], *_scores(ours, theirs), *_sizes(ours, theirs))
    return ours, theirs


def _ours(published, rows, attributes, training, test):
    algorithm = getattr(id3ref, published.algorithm)(alpha="auto")
    learned, tested = [rows[at] for at in training], [rows[at] for at in test]
    start = time.process_time()
    tree = id3ref.build(learned, published.target, attributes=attributes, algorithm=algorithm)
    seconds = time.process_time() - start
    truth = [row[published.target] for row in tested]

    def chances():
        return [id3ref.probabilities(tree, row)[max(tree.counts)] for row in tested]

    scores = _scored(published.score, truth, id3ref.predict(tree, tested), chances)
    return Figures(*scores, count_leaves(tree), seconds)


def _theirs(published, cells, labels, training, test):
    start = time.process_time()
    model = tuned.search(cells.iloc[training], labels.iloc[training], published.score)
    seconds, tested = time.process_time() - start, cells.iloc[test]

    def chances():
        return model.predict_proba(tested)[:, 1]

    scores = _scored(published.score, labels.iloc[test], model.predict(tested), chances)
    return Figures(*scores, model.get_n_leaves(), seconds)


def _scored(score, truth, answers, chances):
    """The score and the accuracy. `chances` gives each row's chance of the greater label."""
    if score == "r2":
        return r2_score(truth, answers), 0
    accuracy = accuracy_score(truth, answers)
    return roc_auc_score(truth, chances()) if score == "roc_auc" else accuracy, accuracy
