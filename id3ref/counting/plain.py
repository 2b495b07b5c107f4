"""The rows at a node as a list of dicts. This is the definition that the index is held to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import TypeAlias

from attrs import evolve, frozen

from id3ref._toolz import dissoc, groupby, valmap
from id3ref.branches import Branch, Split
from id3ref.counting.blending import blend
from id3ref.counting.problem import Problem
from id3ref.counting.sweeps import Impurity, Sweep, sweep
from id3ref.tree import Leaf
from id3ref.values import Counts, Row, Value, add_up, majority

Weighted: TypeAlias = Sequence[tuple[Row, float]]


@frozen
class Plain:
    """Rows, each with its weight.

    >>> from id3ref.counting.problem import pose
    >>> from id3ref.examples import weather
    >>> plain(pose(weather(), "play")).table("windy")
    {'FALSE': {'no': 2, 'yes': 6}, 'TRUE': {'no': 3, 'yes': 3}}
    """

    problem: Problem
    rows: Weighted
    depth: int = 0

    @property
    def leaf(self) -> Leaf:
        """The leaf that these rows would make."""
        counts = self._count(self.rows)
        return Leaf(majority(counts), counts)

    def table(self, attribute: str) -> dict[Value, Counts]:
        """The label counts for each value of an attribute, in order."""
        return valmap(self._count, self._group(attribute, self.rows))

    def sweep(self, attribute: str, impurity: Impurity) -> Sweep:
        """The cost of each cut between the known values of a numeric attribute."""
        return sweep(dissoc(self.table(attribute), None), impurity)

    def shortlist(self) -> list[str]:
        """The nominal attributes that divide these rows and may have the greatest gain."""
        nominal = [name for name in self.problem.attributes if name not in self.problem.numeric]
        return [name for name in nominal if len(self.table(name)) > 1]

    def divide(self, split: Split) -> Mapping[Branch, Plain]:
        """The rows that take each branch."""
        parts = groupby(lambda pair: split.branch(pair[0][split.attribute]), self.rows)
        divided = {
            branch: Plain(self.problem, parts[branch], self.depth + 1)
            for branch in (*split.branches, *self.problem.values(split.attribute))
            if branch in parts
        }
        return blend(divided, split) if split.blend else divided

    def shared(self, share: float, others: Plain | None) -> Plain:
        """A share of each of these rows, together with all of `others`."""
        scaled = [(row, weight * share) for row, weight in self.rows]
        return evolve(self, rows=[*(others.rows if others else ()), *scaled])

    def _count(self, rows: Weighted) -> Counts:
        by_label = self._group(self.problem.target, rows)
        return valmap(lambda group: add_up([weight for _, weight in group]), by_label)

    def _group(self, name: str, rows: Weighted) -> dict[Value, Weighted]:
        groups = groupby(lambda pair: pair[0][name], rows)
        return {value: groups[value] for value in self.problem.values(name) if value in groups}


def plain(problem: Problem) -> Plain:
    """All the rows of a problem."""
    return Plain(problem, list(zip(problem.frame, problem.weights or repeat(1))))
