"""The folds of `alpha="auto"`."""

from collections.abc import Mapping
from math import ceil
from random import Random
from typing import NamedTuple

from attrs import evolve

from id3ref.table.folds import Draw, dealt, shuffled
from id3ref.table.frame import Column, Frame, pick
from id3ref.table.problem import Problem
from id3ref.table.weights import Scaled

FOLDS = 3
ENOUGH_TESTED = 1500  # once so many rows have been held out, further folds change little


class HeldOutFold(NamedTuple):
    """The rows to learn from, and the rows to test on."""

    training: Problem
    test: Problem


def held_out_folds(problem: Problem) -> list[HeldOutFold]:
    """The folds that are tested. They depend on the rows, but not on the order of the rows.

    >>> from id3ref.table.problem import pose
    >>> [len(each.test.frame) for each in held_out_folds(pose([{"y": "no"}] * 13, "y"))]
    [5, 4, 4]
    """
    draw = Random(0).random
    copies = problem.copies.whole if problem.copies else [1] * len(problem.frame)
    parts = dealt(_dealing_order(problem, draw), problem.copies, problem.counted, FOLDS, draw)
    needed = ceil(FOLDS * ENOUGH_TESTED / len(problem.frame))
    folds = []
    for held in parts[:needed]:
        left = {row: own - held.get(row, 0) for row, own in enumerate(copies)}
        left = {row: own for row, own in left.items() if own}
        if held and left:
            folds.append(HeldOutFold(_part(problem, left), _part(problem, held)))
    return folds


def _dealing_order(problem: Problem, draw: Draw) -> list[int]:
    """The rows are sorted, shuffled, and then grouped by label, so that the folds are alike."""
    columns = [problem.frame.columns[name].codes for name in (problem.target, *problem.attributes)]
    cells = list(zip(*columns, row_weights(problem)))
    order = shuffled(sorted(range(len(cells)), key=cells.__getitem__), draw)
    return sorted(order, key=columns[0].__getitem__)


def _part(problem: Problem, copies: Mapping[int, int]) -> Problem:
    """The same problem on some of its rows, with so many copies of each."""
    rows = list(copies)
    columns = {
        name: Column(column.values, pick(column.codes, rows))
        for name, column in problem.frame.columns.items()
    }
    weights, factors = problem.copies, problem.factors
    return evolve(
        problem,
        frame=Frame(columns),
        copies=Scaled(list(copies.values()), weights.unit) if weights else None,
        factors=Scaled(pick(factors.whole, rows), factors.unit) if factors else None,
    )


def row_weights(problem: Problem) -> list[float]:
    """The weight of each row.

    >>> from id3ref.table.problem import pose
    >>> row_weights(pose([{"y": "no", "w": 2.5}], "y", options={"weight": "w"}))
    [2.5]
    """
    weights = problem.weights
    return list(map(weights.real, weights.whole)) if weights else [1] * len(problem.frame)
