"""`id3.build` for any criterion, with thresholds, subsets, weights and limits.

The engine is held to this, as it is to `id3.py`. A measure that the engine does not know is grown
here. Weights are counted in whole units, so that no sum of them is rounded.
"""

from collections.abc import Callable
from math import ceil
from typing import TypeAlias

from id3ref._toolz import valmap
from id3ref.family.candidates import Candidate
from id3ref.family.choosing import best_candidates, winners
from id3ref.family.criteria import Criterion
from id3ref.family.limits import NO_LIMITS, Limits
from id3ref.family.measures import as_written
from id3ref.frozen_map import Spread
from id3ref.table.problem import Problem
from id3ref.table.sample import Sample, sample_in_units
from id3ref.table.weights import MAX_ROWS, Scaled
from id3ref.tree import Leaf, Tree
from id3ref.values import size
from id3ref.walking import Fork, unfold

Chooser: TypeAlias = Callable[[Sample, Criterion, float], Candidate | None]


def choose(rows: Sample, criterion: Criterion, min_leaf: float = 0) -> Candidate | None:
    """The first split of greatest score, or None if no attribute offers one.

    >>> from id3ref.examples import weather
    >>> from id3ref.family.criteria import GAIN
    >>> from id3ref.table.problem import pose
    >>> round(choose(sample_in_units(pose(weather(), "play")), GAIN).score, 3)
    0.247
    """
    return next(iter(winners(best_of_each(rows, criterion, min_leaf))), None)


def best_of_each(rows: Sample, criterion: Criterion, min_leaf: float = 0) -> list[Candidate]:
    """The first best split of each attribute that offers any, in column order.

    >>> from id3ref.examples import weather
    >>> from id3ref.family.criteria import GAIN
    >>> from id3ref.table.problem import pose
    >>> rows = sample_in_units(pose(weather(), "play"))
    >>> [round(each.score, 3) for each in best_of_each(rows, GAIN)]
    [0.247, 0.029, 0.152, 0.048]
    """
    problem = rows.problem
    criterion = criterion.per(problem.unit)
    least = in_units(min_leaf, problem)
    tied = [
        best_candidates(criterion, name, rows.tally(name), name in problem.numeric, least)
        for name in problem.attributes
    ]
    return [best[0] for best in tied if best]


def in_units(rows: float, problem: Problem) -> int:
    """The fewest whole units of weight that make so many rows.

    >>> from id3ref.table.problem import pose
    >>> in_units(1.2, pose([{"y": "no", "n": 0.5}], "y", None, {"weight": "n"}))
    3
    """
    return ceil(as_written(min(rows, MAX_ROWS)) * problem.unit)


def grow(
    problem: Problem,
    criterion: Criterion,
    limits: Limits = NO_LIMITS,
    choose: Chooser = choose,
) -> Tree:
    """The unpruned tree.

    >>> from id3ref.examples import weather
    >>> from id3ref.family.criteria import CART
    >>> from id3ref.table.problem import pose
    >>> grow(pose(weather(), "play"), CART).attribute
    'outlook'
    """
    weights = problem.weights

    def step(rows: Sample) -> Leaf | Fork[Sample]:
        leaf = _in_rows(criterion.outcome.leaf(rows.counts), weights)
        if len(rows.counts) == 1 or limits.reached(rows.depth, size(leaf.counts)):
            return leaf
        best = choose(rows, criterion, limits.min_leaf)
        if best is None or not limits.admits(best.score):
            return leaf
        return Fork(best.split, leaf, rows.divide(best.split))

    return unfold(step, sample_in_units(problem))


def _in_rows(leaf: Leaf, weights: Scaled | None) -> Leaf:
    """A leaf that counts units of weight, as one that counts rows."""
    if weights is None:
        return leaf
    counts = valmap(lambda units: weights.real(int(units)), leaf.counts)
    if isinstance(leaf.counts, Spread):
        return Leaf(leaf.label, Spread(counts, leaf.counts.variance))
    return Leaf(leaf.label, counts)
