"""What a view says of a regression tree."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from math import isclose, sqrt
from typing import TYPE_CHECKING, NamedTuple

from id3ref.frozen_map import FrozenMap, Spread
from id3ref.rendering.words import DIGITS, grouped, plural, rounded
from id3ref.tree import Leaf, Tree
from id3ref.values import Value, add_up, merged, size
from id3ref.walking import nodes_of

if TYPE_CHECKING:  # only pictures need colours, so an outline does not wait for them to load
    from id3ref.rendering.colours import Colouring

_ALL_DIGITS = 17  # enough to tell any two doubles apart
_FAR_APART = 10 ** (
    2 - DIGITS
)  # means that differ by this share need no more than the usual digits


class MeanLook(NamedTuple):
    """For amounts: each part of the tree is described by its mean. See `LabelLook`'s methods.

    >>> leaf = Leaf(1250.5, Spread({1250.5: 4}, 9.0))
    >>> mean_look(leaf).title(leaf), mean_look(leaf).tally(leaf)
    ('1,250.5', '4 rows, sd 3')
    """

    root: Tree
    digits: Mapping[float, int]  # how many significant digits each mean needs

    def about(self, label: Value, ends: Sequence[Tree]) -> "MeanLook":
        return self

    def answer(self, tree: Tree) -> str:
        mean = _mean(tree)
        return str(mean) if isinstance(mean, int) else rounded(mean, self.digits.get(mean, DIGITS))

    def title(self, tree: Tree) -> str:
        return grouped(self.answer(tree))

    def tally(self, tree: Tree) -> str:
        mean = "" if isinstance(tree, Leaf) else f"mean {self.answer(tree)}, "
        return f"{plural(size(tree.counts), 'row')}, {mean}sd {_deviation(tree)}"

    def headline(self, tree: Tree) -> str:
        return f"mean {self.title(tree)}"

    def leaf_lines(self, leaf: Leaf) -> list[str]:
        return [self.title(leaf), f"sd {grouped(_deviation(leaf))}"]

    def rows(self, tree: Tree) -> str:
        return grouped(plural(size(tree.counts), "row"))

    def gains(self, tree: Tree) -> str:
        variance = f"variance {grouped(rounded(_variance(tree)))}"
        if isinstance(tree, Leaf):
            return variance
        gain = max(_variance(tree) - _mean_variance(tree.branches.values()), 0)
        return f"{variance}, gain {grouped(rounded(gain))}"

    def fit(self, leaf: Leaf) -> str:
        return f"sd {grouped(_deviation(leaf))}; {self.headline(self.root)} overall"

    def likeness(self, leaf: Leaf) -> Hashable:
        return leaf.label

    def pooled(self, leaves: Sequence[Leaf]) -> Leaf:
        counts = merged(leaf.counts for leaf in leaves)
        return Leaf(leaves[0].label, Spread(counts, _mean_variance(leaves)))

    def colouring(self, ends: Sequence[Tree]) -> "Colouring":
        from id3ref.rendering.colours import by_level

        return by_level(_mean, self.headline, self.root, ends)


def mean_look(root: Tree) -> MeanLook:
    """The look in which no two different means of a tree are printed alike.

    >>> from id3ref import build, regression
    >>> rows = [{"x": "p", "y": 48.85661}, {"x": "q", "y": 48.85664}]
    >>> tree = build(rows, "y", algorithm=regression())
    >>> [mean_look(tree).answer(leaf) for leaf in tree.branches.values()]
    ['48.85661', '48.85664']
    """
    below = [subtree for node in nodes_of(root) for subtree in node.branches.values()]
    return MeanLook(root, _digits_to_differ(set(map(_mean, [root, *below]))))


def _digits_to_differ(means: Iterable[float]) -> Mapping[float, int]:
    """Each mean gets the digits that part it from the next one on either side."""
    needed: dict[float, int] = {}
    for low, high in pairwise(sorted(means)):
        if not isclose(low, high, rel_tol=_FAR_APART):
            continue
        digits = DIGITS
        while digits < _ALL_DIGITS and rounded(low, digits) == rounded(high, digits):
            digits += 1
        needed[low] = max(digits, needed.get(low, DIGITS))
        needed[high] = digits
    return FrozenMap(needed)


def _mean(tree: Tree) -> float:
    assert isinstance(tree.label, (int, float))
    return tree.label


def _variance(tree: Tree) -> float:
    assert isinstance(tree.counts, Spread)
    return tree.counts.variance


def _deviation(tree: Tree) -> str:
    return rounded(sqrt(_variance(tree)))


def _mean_variance(parts: Collection[Tree]) -> float:
    errors = [size(part.counts) * _variance(part) for part in parts]
    return add_up(errors) / add_up([size(part.counts) for part in parts])
