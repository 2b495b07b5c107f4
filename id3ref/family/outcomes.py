"""What a tree predicts: a class, or in regression an amount. Here is all that the two differ in."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from operator import ne
from typing import NamedTuple, TypeAlias

from id3ref.exact import share
from id3ref.family.measures import as_written, leading, mean_of, variance_of
from id3ref.frozen_map import Spread
from id3ref.id3 import by_value
from id3ref.tree import Leaf, Tree
from id3ref.values import Counts, Value, majority, merged, plain_number, size

SortKey: TypeAlias = Callable[[Counts], Fraction]


class Outcome(NamedTuple):
    """One kind of target.

    >>> CLASSES.leaf({1: 3, 5: 1}).label, AMOUNTS.leaf({1: 3, 5: 1}).label
    (1, 2)
    """

    name: str
    usual: str  # the word for what a leaf answers
    leaf: Callable[[Counts], Leaf]  # for rows with these label counts
    loss: Callable[[Value, Value], Fraction | int]  # of a true label and a predicted one
    sort_keys: Callable[[Iterable[Counts]], Sequence[SortKey]]  # by which CART orders some parts

    def __repr__(self) -> str:
        return f"<leaves give the {self.usual}>"

    def __reduce__(self) -> str:
        """There are only the two below. A copy must be that very one, or `is` would not know it."""
        return self.name.upper()


def _majority_leaf(counts: Counts) -> Leaf:
    return Leaf(majority(counts), counts)


def _label_shares(parts: Iterable[Counts]) -> Sequence[SortKey]:
    whole = by_value(merged(parts))
    return [partial(_share_of, label) for label in leading(whole)]


def _share_of(label: Value, counts: Counts) -> Fraction:
    return share(counts.get(label, 0), size(counts))


def _mean_leaf(counts: Counts) -> Leaf:
    mean = plain_number(float(mean_of(counts)))
    return Leaf(mean, Spread({mean: size(counts)}, float(variance_of(counts))))


def _squared_error(true: Value, predicted: Value) -> Fraction:
    return (as_written(true) - as_written(predicted)) ** 2


def _the_mean(_: Iterable[Counts]) -> Sequence[SortKey]:
    return [mean_of]


CLASSES = Outcome("classes", "majority", _majority_leaf, ne, _label_shares)
AMOUNTS = Outcome("amounts", "mean", _mean_leaf, _squared_error, _the_mean)


def outcome_of(tree: Tree) -> Outcome:
    """What a tree predicts.

    >>> outcome_of(Leaf("yes", {"yes": 4}))
    <leaves give the majority>
    """
    return AMOUNTS if isinstance(tree.counts, Spread) else CLASSES
