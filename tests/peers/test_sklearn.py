"""CART, its pruning, importance and the evaluation figures agree with scikit-learn's."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier

from id3ref import build, cart, classify, evaluate, importance, read_table
from id3ref.evaluation import stratified_split
from id3ref.family.cost_complexity import pruning_path
from tests.support import last, outside, shape
from tests.test_family import impurity


def arrays(rows):
    cells = [list(row.values()) for row in rows]
    return np.array([row[:-1] for row in cells], float), [row[-1] for row in cells]


@pytest.mark.parametrize("holes", [0, 0.15])
@pytest.mark.parametrize("name", ["iris", "diabetes", "glass", "segment"])
def test_every_split_scores_as_our_best_does(name, holes):
    rows, random = read_table(outside(f"uci/{name}.arff")), Random(0)
    target = last(rows)
    for row in rows:
        row |= {key: None for key in list(row)[:-1] if random.random() < holes}
    cells, labels = arrays(rows)
    model = DecisionTreeClassifier(random_state=0).fit(cells, labels)
    reaches, nodes = model.decision_path(cells).toarray().T, model.tree_
    at = [[rows[row] for row in np.flatnonzero(mask)] for mask in reaches]
    for node in np.flatnonzero(nodes.children_left > 0):
        sides = at[nodes.children_left[node]], at[nodes.children_right[node]]
        ours = build(at[node], target, algorithm=cart(), max_depth=1)
        theirs = impurity(Counter(row[target] for row in side) for side in sides)
        assert impurity(leaf.counts for leaf in ours.branches.values()) == theirs


def test_the_pruning_path_and_importance():
    # Large nodes and continuous values leave no ties, so both grow the same tree.
    random = Random(3)
    rows = [{name: random.random() for name in "abc"} for _ in range(3000)]
    rows = [
        row | {"y": row["a"] + row["b"] * row["c"] + random.gauss(0, 0.3) > 0.7} for row in rows
    ]
    tree = build(rows, "y", algorithm=cart(), min_rows=150)
    model = DecisionTreeClassifier(min_samples_split=150, random_state=0).fit(*arrays(rows))
    theirs, path = model.cost_complexity_pruning_path(*arrays(rows)), pruning_path(tree)
    assert [step.alpha for step in path] == pytest.approx(theirs.ccp_alphas)
    assert [step.impurity for step in path] == pytest.approx(theirs.impurities)
    assert importance(tree, criterion="gini") == pytest.approx(
        dict(zip("abc", model.feature_importances_))
    )
    pruned = build(rows, "y", algorithm=cart(alpha=0.002), min_rows=150)
    assert shape(pruned)[1] == model.set_params(ccp_alpha=0.002).fit(*arrays(rows)).get_n_leaves()


@pytest.mark.parametrize("name", ["soybean", "glass", "vote"])
def test_evaluation(name):
    rows = read_table(outside(f"uci/{name}.arff"))
    target = last(rows)
    training, test = stratified_split(rows, target)
    tree = build(training, target, max_depth=2)
    result = evaluate(tree, test, target)
    pair = [row[target] for row in test], [classify(tree, row) for row in test]
    assert result.accuracy == metrics.accuracy_score(*pair)
    matrix = [[result.confusion.get((a, b), 0) for b in result.labels] for a in result.labels]
    assert matrix == metrics.confusion_matrix(*pair).tolist()
    ours = [
        list(map(of, result.labels))
        for of in (result.precision, result.recall, result.f1, result.support)
    ]
    theirs = metrics.precision_recall_fscore_support(*pair, zero_division=np.nan)
    np.testing.assert_allclose(np.array(ours, float), theirs, equal_nan=True)
