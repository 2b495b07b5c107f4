"""How well a tree predicts rows that it did not learn from."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import TypeAlias

from attrs import frozen

from id3ref._toolz import frequencies
from id3ref.counting import count_labels
from id3ref.errors import Id3Error
from id3ref.family.pruning import labelled_like
from id3ref.frozen_map import FrozenMap
from id3ref.id3 import build, classify, partition
from id3ref.tree import Tree
from id3ref.values import Row, Value, canonical, in_order

Learner: TypeAlias = Callable[[list[Row], str], Tree]


@frozen(slots=False)
class Evaluation:
    """Predictions beside the truth. A ratio with nothing to divide by is None.

    >>> result = Evaluation(FrozenMap({("no", "no"): 3, ("yes", "no"): 1}), baseline=0.75)
    >>> result.accuracy, result.recall("yes"), result.precision("yes")
    (0.75, 0.0, None)
    """

    confusion: Mapping[tuple[Value, Value], int]  # (true label, predicted label) -> rows
    baseline: float  # the accuracy of always giving the training rows' majority label

    @property
    def labels(self) -> list[Value]:
        """Every label that is true of a row or was predicted, in order."""
        return in_order(label for pair in self.confusion for label in pair)

    @property
    def rows(self) -> int:
        """How many rows were tested."""
        return sum(self.confusion.values())

    @property
    def accuracy(self) -> float:
        """The share of rows predicted right."""
        return sum(map(self._right, self.labels)) / self.rows

    def support(self, label: Value) -> int:
        """How many rows truly have the label."""
        return self._totals[0][label]

    def precision(self, label: Value) -> float | None:
        """Of the rows given the label, the share that have it."""
        return _ratio(self._right(label), self._given(label))

    def recall(self, label: Value) -> float | None:
        """Of the rows that have the label, the share that were given it."""
        return _ratio(self._right(label), self.support(label))

    def f1(self, label: Value) -> float | None:
        """The harmonic mean of precision and recall."""
        return _ratio(2 * self._right(label), self._given(label) + self.support(label))

    def _right(self, label: Value) -> int:
        return self.confusion.get((label, label), 0)

    def _given(self, label: Value) -> int:
        return self._totals[1][label]

    @cached_property
    def _totals(self) -> tuple[Counter[Value], Counter[Value]]:
        pairs = list(Counter(self.confusion).elements())
        return Counter(true for true, _ in pairs), Counter(given for _, given in pairs)


def evaluate(tree: Tree, rows: Iterable[Row], target: str) -> Evaluation:
    """Test a tree on labelled rows. On its own training rows the result says little.

    >>> from id3ref.examples import weather
    >>> evaluate(build(weather()[:10], "play"), weather()[10:], "play").accuracy
    0.5
    """
    return _pooled([(tree, labelled_like(tree, rows, target))], target)


def cross_validate(
    rows: Iterable[Row], target: str, *, folds: int = 10, seed: int = 0, learn: Learner = build
) -> Evaluation:
    """Test every row once, with a tree that `learn(training_rows, target)` grew without it.

    >>> from id3ref.examples import weather
    >>> cross_validate(weather(), "play", folds=7).rows
    14
    """
    pairs = stratified_folds(rows, target, folds=folds, seed=seed)
    return _pooled(((learn(training, target), test) for training, test in pairs), target)


def stratified_folds(
    rows: Iterable[Row], target: str, *, folds: int = 10, seed: int = 0
) -> Iterator[tuple[list[Row], list[Row]]]:
    """Training and test rows for each fold. Every label is spread evenly over the folds.

    >>> from id3ref.examples import weather
    >>> [len(test) for _, test in stratified_folds(weather(), "play", folds=3)]
    [5, 5, 4]
    """
    dealt = _shuffled_by_label(rows, target, seed)
    if not isinstance(folds, int) or not 2 <= folds <= len(dealt):
        raise Id3Error(f"folds must be from 2 to the {len(dealt)} labelled rows, not {folds}")
    return (
        ([row for at, row in enumerate(dealt) if at % folds != fold], dealt[fold::folds])
        for fold in range(folds)
    )


def stratified_split(
    rows: Iterable[Row], target: str, *, test: float = 0.25, seed: int = 0
) -> tuple[list[Row], list[Row]]:
    """Training rows and test rows, the latter holding the share `test` of every label.

    >>> from id3ref.examples import weather
    >>> [len(part) for part in stratified_split(weather(), "play", test=0.5)]
    [7, 7]
    """
    dealt = _shuffled_by_label(rows, target, seed)
    wanted = round(test * len(dealt)) if 0 < test < 1 else 0
    if not 0 < wanted < len(dealt):
        raise Id3Error(f"test={test} leaves no rows on one side of {len(dealt)}; try test=0.5")
    chosen = {(2 * step + 1) * len(dealt) // (2 * wanted) for step in range(wanted)}
    training = [row for at, row in enumerate(dealt) if at not in chosen]
    return training, [dealt[at] for at in sorted(chosen)]


def _shuffled_by_label(rows: Iterable[Row], target: str, seed: int) -> list[Row]:
    # Of Random's methods, only `random` promises the same numbers in every Python version.
    draw = Random(seed).random
    groups = [group for label, group in partition(rows, target).items() if label is not None]
    return [row for group in groups for row in sorted(group, key=lambda _: draw())]


def _pooled(trials: Iterable[tuple[Tree, Sequence[Row]]], target: str) -> Evaluation:
    pairs: list[tuple[Value, Value]] = []
    by_majority = 0.0
    for tree, rows in trials:
        pairs += [(canonical(row[target]), classify(tree, row)) for row in rows]
        by_majority += count_labels(rows, target).get(tree.label, 0)
    return Evaluation(FrozenMap(frequencies(pairs)), by_majority / len(pairs))


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
