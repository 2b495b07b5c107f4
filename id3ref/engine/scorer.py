"""Gains in floating point, and how far they can be trusted. They only ever rule splits out.

Weights are whole numbers here, so their sums are exact. A gain is the definition's, up to a factor
and a term that are the same for every split of a node.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import repeat
from operator import add
from typing import NamedTuple, TypeAlias

from id3ref.engine.splits import CodedSplit, Scored
from id3ref.table.frame import pick
from id3ref.table.groups import Groups

Totals: TypeAlias = Sequence[int]  # a node's weight for each of its labels
Vectors: TypeAlias = Sequence[Sequence[int]]  # for each label, its weight with each value
Tallies: TypeAlias = Sequence[Mapping[int, int]]  # the same by code, without the zeros
ByAttribute: TypeAlias = Mapping[int, Sequence[int]]

EXACT_AS_FLOAT = 2**26  # the product of two whole numbers below this fits in a float


class Weighing(NamedTuple):
    """What every scorer must know of a table."""

    rows: int
    weights: Sequence[int] | None  # by row; None if each row counts once
    least: int  # the weight that a branch must have
    most_values: int  # in any nominal column


class Scorer(ABC):
    """Scores the splits of one table by one impurity."""

    def __init__(self, weighing: Weighing) -> None:
        self.rows, self.weights = weighing.rows, weighing.weights
        self.summed = [self.weights]  # the numbers by row that `Totals` and `Vectors` add up
        self.most_terms = weighing.most_values + 8  # in any gain, for each label
        self.weight = sum(self.weights) if self.weights else self.rows
        # Python adds and multiplies floats faster than ints, so a sweep uses them if it can.
        self.number: type[float] = float if self.weight < EXACT_AS_FLOAT else int
        self.least = self.number(min(weighing.least, self.weight))

    @abstractmethod
    def margin(self, totals: Totals, best: float) -> float:
        """A split whose gain is further than this below the best one's is surely worse."""

    @abstractmethod
    def by_value(self, vectors: Vectors, totals: Totals) -> tuple[float, list[float]]:
        """A constant, and a term for each value. Together they are the gain of a split by value."""

    @abstractmethod
    def two_way(self, split: CodedSplit, left: Totals, totals: Totals) -> Scored:
        """Score a split in two, given the totals of one side."""

    @abstractmethod
    def sweep(
        self, sorted_rows: ByAttribute, codes: ByAttribute, groups: Groups, totals: Totals
    ) -> list[Scored]:
        """The thresholds that may be the best, found by moving the rows left one by one."""

    def totals(self, groups: Groups) -> list[int]:
        """The weight of each group."""
        return [
            len(rows) if numbers is None else sum(pick(numbers, rows))
            for numbers in self.summed
            for rows in groups.values()
        ]

    def size(self, totals: Totals) -> int:
        """The weight of all the rows."""
        return sum(totals)

    def sizes(self, vectors: Vectors) -> Sequence[int]:
        """The weight of the rows with each value."""
        if len(vectors) == 2:  # the commonest case, and three times as quick this way
            return list(map(add, *vectors))
        return list(map(sum, zip(*vectors)))

    def sizes_by_code(self, tallies: Tallies) -> Mapping[int, int]:
        """The same from tallies."""
        sizes = dict(tallies[0])
        for tally in tallies[1:]:
            for code, weight in tally.items():
                sizes[code] = sizes.get(code, 0) + weight
        return sizes

    def close_means_equal(self, totals: Totals) -> bool:
        """Are gains that lie within the margin of each other surely equal?"""
        return False

    def gain(self, vectors: Vectors, totals: Totals) -> float:
        """The gain of a split by value."""
        constant, terms = self.by_value(vectors, totals)
        return constant + sum(terms)

    def gain_of_tallies(self, tallies: Tallies, sizes: Mapping[int, int], totals: Totals) -> float:
        """The same from tallies, and their `sizes_by_code`."""
        return self.gain([list(map(tally.get, sizes, repeat(0))) for tally in tallies], totals)

    @cached_property
    def row_weights(self) -> list[float]:
        """Each row's weight, as a sweep adds it."""
        if self.weights is None:
            return [self.number(1)] * self.rows
        return list(map(self.number, self.weights))

    def label_indexes(self, groups: Groups) -> list[int]:
        """For each of these rows, the index of its label in their totals."""
        indexes = self._indexes
        for index, rows in enumerate(groups.values()):
            for row in rows:
                indexes[row] = index
        return indexes

    @cached_property
    def _indexes(self) -> list[int]:
        """Every node writes over its own rows here, since a new list would cost a whole table."""
        return [0] * self.rows
