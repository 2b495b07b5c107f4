"""The squared error of a tree on held-out rows, at every alpha at once.

The rows go down the tree only once. A pruned tree has the root's error, less what its splits save.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from math import fsum
from typing import NamedTuple

from id3ref.algorithms.tuning.folds import row_weights
from id3ref.branches import Branch
from id3ref.engine.routing import Stop, route, stops
from id3ref.family.costs import CostTree, removals
from id3ref.family.squared_error import squared_error
from id3ref.table.problem import Problem
from id3ref.values import Counts, Value, merged
from id3ref.walking import fold


class Saving(NamedTuple):
    """What one split saves on the held-out rows, until pruning cuts it at `alpha`."""

    alpha: float
    error: float


class HeldOutErrors(NamedTuple):
    """The summed error of one tree or several as single leaves, and what each split saves."""

    at_root: float
    savings: Sequence[Saving]


class _Place(NamedTuple):
    """One node of a tree, as pruning knows it and as routing does."""

    costs: CostTree
    stop: Stop


class _Reached(NamedTuple):
    """The held-out rows that reach a node, and its error on them if it were a leaf."""

    labels: Counts
    error: float


def held_out_errors(costs: CostTree, test: Problem, least_alpha: float) -> HeldOutErrors:
    """A tree's errors on some rows. The splits that go at `least_alpha` or before never count.

    >>> from id3ref import build, cart
    >>> from id3ref.family.costs import cost_tree
    >>> from id3ref.table.problem import pose
    >>> rows = [{"x": "p", "y": "no"}, {"x": "q", "y": "yes"}]
    >>> held_out_errors(cost_tree(build(rows, "y", algorithm=cart())), pose(rows, "y"), 0)
    HeldOutErrors(at_root=1.0, savings=[Saving(alpha=0.5, error=1.0)])
    """
    root = stops(costs.tree)
    ended = _labels_by_end(root, test)
    saved: dict[CostTree, float] = {}

    def children(place: _Place) -> dict[Branch, _Place]:
        following = place.stop.opened()
        return {key: _Place(each, following[key]) for key, each in place.costs.below.items()}

    def weigh(place: _Place, below: dict[Branch, _Reached]) -> _Reached:
        node, staying = place.costs.tree, ended.get(place.stop, {})
        if not below:
            return _Reached(staying, squared_error(node, staying))
        labels = merged([staying, *(child.labels for child in below.values())])
        as_leaf = squared_error(node, labels)
        # A row that no branch takes gets the node's own answer either way.
        as_split = [squared_error(node, staying), *(child.error for child in below.values())]
        saved[place.costs] = as_leaf - fsum(as_split)
        return _Reached(labels, as_leaf)

    at_root = fold(_Place(costs, root), children, weigh).error
    kept = [each for each in removals(costs) if each.alpha > least_alpha]
    return HeldOutErrors(at_root, [Saving(each.alpha, saved[each.split]) for each in kept])


def _labels_by_end(root: Stop, test: Problem) -> Mapping[Stop, Counts]:
    """The label counts of the rows that end at each place."""
    labels = test.frame.columns[test.target]
    ended: defaultdict[Stop, dict[Value, float]] = defaultdict(dict)
    for end, label, weight in zip(route(root, test.frame), labels, row_weights(test)):
        ended[end][label] = ended[end].get(label, 0) + weight
    return ended


def together(folds: Sequence[HeldOutErrors]) -> HeldOutErrors:
    """The errors of several trees, added up.

    >>> together([HeldOutErrors(3, [Saving(0.1, 2)]), HeldOutErrors(4, [])])
    HeldOutErrors(at_root=7.0, savings=[Saving(alpha=0.1, error=2)])
    """
    savings = [saving for each in folds for saving in each.savings]
    return HeldOutErrors(fsum([each.at_root for each in folds]), savings)


def errors_at(errors: HeldOutErrors, alphas: Iterable[float]) -> list[float]:
    """The summed error after pruning at each of some alphas.

    >>> errors_at(HeldOutErrors(7.0, [Saving(0.1, -1), Saving(0.3, 4)]), [0, 0.1, 0.3])
    [4.0, 3.0, 7.0]
    """
    last_first = sorted(errors.savings, reverse=True)
    saved = list(accumulate([each.error for each in last_first], initial=0.0))
    kept = [bisect_left(last_first, -alpha, key=lambda each: -each.alpha) for alpha in alphas]
    return [max(errors.at_root - saved[splits], 0.0) for splits in kept]


def least_error(errors: HeldOutErrors) -> float:
    """The least summed error at any alpha.

    >>> least_error(HeldOutErrors(7.0, [Saving(0.1, -1), Saving(0.3, 4)]))
    3.0
    """
    return min(errors_at(errors, {0, *[each.alpha for each in errors.savings]}))
