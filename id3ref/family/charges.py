"""What `alpha="auto"` charges a split for the gain that luck alone would give it.

Even a random column gains a little. So in pruning, every split pays a few rows' worth of the
impurity that it leaves. The more values a column has, the more its best subset gains by luck, and
surnames would win at every node. So a split also pays for its values, in growing and in pruning.
"""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from id3ref.branches import Branch, Subset
from id3ref.family.criteria import Criterion
from id3ref.table.problem import Problem
from id3ref.values import size

if TYPE_CHECKING:  # the engine shares the prices, and need not wait for the definition to load
    from id3ref.family.candidates import Candidate
    from id3ref.table.sample import Sample

ROWS_PER_SPLIT = 6  # to pay this, two means must be about 2.5 standard errors apart
FREE_VALUES = 5
ROWS_PER_VALUE = 2  # by luck alone, a value removes the impurity of about 0.6 rows


def charged_rows(values: int) -> int:
    """A split of so many values is charged the impurity of this many of its node's rows.

    >>> charged_rows(5), charged_rows(8)
    (0, 6)
    """
    return ROWS_PER_VALUE * max(values - FREE_VALUES, 0)


def count_values(branches: tuple[Branch, ...]) -> int:
    """How many values a split sorts into subsets. A threshold sorts none.

    >>> count_values((Subset(("overcast",)), Subset(("rainy", "sunny"))))
    3
    """
    return sum(len(branch.values) for branch in branches if isinstance(branch, Subset))


def count_rows(problem: Problem) -> Fraction:
    """How many rows were observed. A weight adds rows only if the weights are counts.

    >>> from id3ref.table.problem import pose
    >>> count_rows(pose([{"y": "no", "w": 1530.5}], "y", options={"weight": "w"}))
    Fraction(1, 1)
    """
    if problem.counted and problem.copies:
        return Fraction(sum(problem.copies.whole), problem.copies.unit)
    return Fraction(len(problem.frame))


def row_weight(problem: Problem) -> Fraction:
    """The weight of the average row, in the problem's whole units.

    >>> from id3ref.table.problem import pose
    >>> row_weight(pose([{"y": "no", "w": 2}, {"y": "no", "w": 3}], "y", options={"weight": "w"}))
    Fraction(5, 2)
    """
    total = sum(problem.weights.whole) if problem.weights else len(problem.frame)
    return total / count_rows(problem)


def charge(rows: Sample, candidate: Candidate) -> Fraction:
    """What a candidate pays at a node, in the units of its score.

    >>> from id3ref.family.criteria import CART
    >>> from id3ref.family.growing import best_of_each
    >>> from id3ref.table.problem import pose
    >>> from id3ref.table.sample import sample_in_units
    >>> rows = sample_in_units(pose([{"name": name, "y": name < "e"} for name in "abcdefgh"], "y"))
    >>> [charge(rows, each) for each in best_of_each(rows, CART)]  # 6 of 8 rows, times 1/2
    [Fraction(3, 8)]
    """
    charged = charged_rows(count_values(candidate.split.branches))
    impurity = candidate.criterion.impurity
    if not charged or impurity is None:
        return Fraction()
    rows_here = Fraction(size(rows.counts)) / row_weight(rows.problem)
    return _exact(impurity.of(rows.counts)) * charged / rows_here


def choose(rows: Sample, criterion: Criterion, min_leaf: float = 0) -> Candidate | None:
    """The first split whose score, less its charge, is greatest.

    >>> from id3ref.family.criteria import CART
    >>> from id3ref.family.growing import best_of_each
    >>> from id3ref.table.problem import pose
    >>> from id3ref.table.sample import sample_in_units
    >>> table = [{"name": name, "old": name < "e", "y": name < "d"} for name in "abcdefgh"]
    >>> rows = sample_in_units(pose(table, "y"))
    >>> [(str(each.score), str(charge(rows, each))) for each in best_of_each(rows, CART)]
    [('15/32', '45/128'), ('9/32', '0')]
    >>> choose(rows, CART).split.attribute
    'old'
    """
    from id3ref.family.growing import best_of_each

    candidates = best_of_each(rows, criterion, min_leaf)
    return max(candidates, key=lambda each: _exact(each.score) - charge(rows, each), default=None)


def _exact(score: object) -> Fraction:
    assert isinstance(score, Fraction), "only Gini and variance are charged, and both are exact"
    return score
