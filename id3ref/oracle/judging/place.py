"""What a tree is judged against, and the rows that reach one place in it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from attrs import astuple, field, frozen

from id3ref._toolz import frequencies, groupby, valmap
from id3ref.branches import Branch, Split, Table
from id3ref.family.candidates import Candidate
from id3ref.family.choosing import (
    best_candidates,
    best_single_values,
    contenders,
    winners,
)
from id3ref.family.criteria import GAIN, GAIN_RATIO, Criterion
from id3ref.family.measures import Score
from id3ref.family.splits import Tally
from id3ref.frozen_map import FrozenMap
from id3ref.id3 import gain_of
from id3ref.oracle.trees.keys import Vocabulary
from id3ref.table.frame import Column, pick
from id3ref.table.groups import Groups, counts_by_value
from id3ref.values import Counts, Value

T = TypeVar("T")


def _columns(columns: Mapping[str, Column]) -> Mapping[str, Column]:
    return FrozenMap(columns)


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(names)


@frozen(slots=False, eq=False)
class Task:
    """A table whose columns have their values in order, and the rules for learning it.

    >>> columns = {"a": Column("pq", [0, 1]), "y": Column("NY", [0, 1])}
    >>> Task(columns, ["a"], "y").root.best
    ('a',)
    """

    columns: Mapping[str, Column] = field(converter=_columns)
    attributes: tuple[str, ...] = field(converter=_names)
    target: str
    numeric: tuple[str, ...] = field(default=(), converter=_names)  # split at thresholds
    criterion: Criterion = GAIN
    max_depth: int | None = None
    one_against_rest: bool = False  # a subset is one value, and the other is all the rest
    loose: bool = False  # a tree may spell the cells as any reader of a file would

    def __reduce__(self) -> tuple[object, ...]:
        """Without its cached properties, which do not pickle."""
        return Task, astuple(self, recurse=False)

    @cached_property
    def root(self) -> Place:
        """The place that every row reaches."""
        return Place(self, range(len(self.columns[self.target].codes)))

    @cached_property
    def words(self) -> Vocabulary:
        """What a tree's keys and labels stand for."""
        return Vocabulary(self.columns, self.target, self.loose)

    def match(self, column: str, key: object) -> Branch:
        """The cell, threshold or subset that one of them spells."""
        return self.words.match(column, key)

    @cached_property
    def by_value(self) -> frozenset[str]:
        """The attributes whose splits have a branch for each value, which uses them up."""
        nominal = frozenset(self.attributes).difference(self.numeric)
        return frozenset() if self.criterion.binary else nominal


@frozen(slots=False, eq=False, repr=False)
class Place:
    """The rows at the end of a path, by their positions in the table.

    >>> columns = {"a": Column("pq", [0, 1]), "y": Column("NY", [0, 1])}
    >>> Task(columns, ["a"], "y").root.score("a")
    <1.0 bits>
    """

    task: Task
    rows: Sequence[int]
    path: tuple[tuple[str, Branch], ...] = ()
    above: Place | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """Without its caches, or the places above it, which may be too many to recurse through."""
        return Place, (self.task, self.rows, self.path)

    def codes(self, name: str) -> Sequence[int]:
        """The rows' codes in one column."""
        return pick(self.task.columns[name].codes, self.rows)

    def cells(self, name: str) -> Sequence[Value]:
        """The rows' values in one column."""
        return pick(self.task.columns[name].values, self.codes(name))

    @cached_property
    def _by_label(self) -> Groups:
        codes = self.task.columns[self.task.target].codes
        return dict(sorted(groupby(codes.__getitem__, self.rows).items()))

    @cached_property
    def labels(self) -> tuple[Value, ...]:
        """The rows' labels."""
        return tuple(self.cells(self.task.target))

    @cached_property
    def counts(self) -> Counts:
        """The label counts, in order of first appearance."""
        return FrozenMap(frequencies(self.labels))

    @property
    def majority(self) -> list[Value]:
        """Every most frequent label, in order of first appearance."""
        most = max(self.counts.values())
        return [label for label, count in self.counts.items() if count == most]

    @property
    def must_stop(self) -> bool:
        """Are the rows pure, or at the depth limit?"""
        return len(self.counts) == 1 or len(self.path) == self.task.max_depth

    @cached_property
    def unused(self) -> tuple[str, ...]:
        """The attributes that may be tested here."""
        used = self.task.by_value.intersection(dict(self.path))
        return tuple([name for name in self.task.attributes if name not in used])

    @cached_property
    def dividing(self) -> tuple[str, ...]:
        """The unused attributes that have more than one value here."""
        return tuple([name for name in self.unused if self._varies(name)])

    def _varies(self, name: str) -> bool:
        codes = self.task.columns[name].codes
        first = codes[self.rows[0]]
        return any(codes[row] != first for row in self.rows)

    def tally(self, name: str) -> Tally:
        """The label counts for each value of an attribute, with values and labels in order."""
        columns = self.task.columns
        return counts_by_value(self._by_label, columns[name], columns[self.task.target].values)

    def best_splits(self, name: str) -> list[Candidate]:
        """The splits on one attribute that divide the rows best. A constant one has none."""
        task, counts, is_numeric = self.task, self.tally(name), name in self.task.numeric
        if task.one_against_rest and not is_numeric:
            return best_single_values(task.criterion, name, counts)
        return best_candidates(task.criterion, name, counts, is_numeric)

    @cached_property
    def candidates(self) -> Mapping[str, Candidate]:
        """The split that stands for each dividing attribute."""
        return FrozenMap({name: self._standing(self.best_splits(name)) for name in self.dividing})

    @cached_property
    def _contenders(self) -> Mapping[str, Candidate]:
        """The candidates that may be the best. To judge a right split, we need no others."""
        if self.task.one_against_rest:
            return self.candidates
        names = self.dividing[:1] if self._all_tie else self.dividing
        tallies = {name: self.tally(name) for name in names}
        found = contenders(self.task.criterion, tallies, self.task.numeric)
        return FrozenMap({name: self._standing(tied) for name, tied in found.items()})

    @property
    def _all_tie(self) -> bool:
        """Two rows can be parted in only one way, so one attribute can then stand for all."""
        return len(self.rows) == 2 and self.task.criterion.impurity is not None

    def _standing(self, tied: Sequence[Candidate]) -> Candidate:
        """Thresholds of equal gain may differ in ratio. A program may go by any, even the least."""
        if len(tied) > 1 and self.task.criterion == GAIN_RATIO:
            return min(tied, key=lambda each: each.score)
        return tied[0]

    @cached_property
    def best(self) -> tuple[str, ...]:
        """Of the attributes that divide the rows, those of exactly the greatest score."""
        if self._all_tie:
            return self.dividing
        return tuple([each.split.attribute for each in winners(list(self._contenders.values()))])

    @cached_property
    def can_gain(self) -> bool:
        """Do the best splits tell anything about the target?"""
        if not self.best:
            return False
        if self.task.criterion.impurity is None:
            return self._gains_by_own_measure()
        leader = self.candidate(self.best[0])
        return leader.estimate.value > leader.estimate.error or bool(leader.score)

    def _gains_by_own_measure(self) -> bool:
        """A score of zero means no gain only if the measure gives a useless split zero too."""
        if not self.score(self.best[0]):
            useless = self.task.criterion.measure([self.counts, self.counts])
            if round(float(useless), 9) == 0:
                return False
        return all(gain_of(self.candidate(name).table.values()) for name in self.best)

    def candidate(self, name: str) -> Candidate:
        """The split that stands for an attribute. That of a constant one has a single branch."""
        if name in self._contenders:
            return self._contenders[name]
        if name in self.dividing:
            return self.candidates[name]
        return Candidate(Split(name), self.table(Split(name)), self.task.criterion)

    def score(self, name: str) -> Score:
        """The exact score of an attribute's best split."""
        return self.candidate(name).score

    def table(self, split: Split) -> Table:
        """The label counts in each branch that has rows, in order of first appearance."""
        return valmap(frequencies, self._grouped(split, self.labels))

    def parts(self, split: Split) -> dict[Branch, Place]:
        """The place below each branch that has rows."""
        return {
            branch: Place(self.task, tuple(rows), (*self.path, (split.attribute, branch)), self)
            for branch, rows in self._grouped(split, self.rows).items()
        }

    def _grouped(self, split: Split, items: Sequence[T]) -> dict[Branch, list[T]]:
        """An item for each row, gathered by the branch that the row takes."""
        cells = self.cells(split.attribute)
        groups: dict[Branch, list[T]] = {}
        # Finding a value's branch is slow, so it is done once for each distinct value.
        group_of = {v: groups.setdefault(split.branch(v), []) for v in dict.fromkeys(cells)}
        for value, item in zip(cells, items):
            group_of[value].append(item)
        return groups
