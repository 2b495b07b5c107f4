"""The drop in squared error: of amounts, or of two labels taken as the numbers 0 and 1.

The second is half the Gini gain. Let a node have n rows whose targets add up to s. A part with
n_v rows and the sum s_v has the *excess* n·s_v − n_v·s, which is 0 if its mean is the node's. The
gain is Σ excess² / n_v, over n². The excesses are exact, so no small gain is lost in rounding.
"""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import mul
from typing import TypeAlias

from id3ref.engine.scorer import ByAttribute, Tallies, Totals, Vectors, Weighing
from id3ref.engine.splits import ByThreshold, Scored
from id3ref.engine.squares import SquaresScorer, first_best
from id3ref.table.frame import pick
from id3ref.table.groups import Groups

EXACT_SUMS = 2**52  # floats add whole numbers below this without rounding
SIZES_KEPT = 32  # most nodes are small, and so have the same few sizes
MANY_ROWS = 24  # more than this are worth a search for the end of their first value

# A gain times the node's weight, an attribute, two codes, an excess and a product. A sweep meets a
# new best at up to half of its rows, so it notes plain tuples, which cost a tenth of a record.
_NotedExcesses: TypeAlias = list[tuple[float, int, int, int, float, float]]


class MeansScorer(SquaresScorer):
    """A node has two totals, and the second is s, the weighted sum of its targets."""

    def __init__(self, weighing: Weighing, highest: int) -> None:
        super().__init__(weighing)
        self._highest = highest  # of the targets; none is below 0
        self.excesses: list[float] = [0] * self.rows  # every node writes over its own rows
        self._kept_products = lru_cache(SIZES_KEPT)(self._products)

    @abstractmethod
    def note_excesses(self, groups: Groups, size: float, total: float) -> None:
        """Write in `excesses` what each of these rows would have with a weight of 1."""

    def by_value(self, vectors: Vectors, totals: Totals) -> tuple[float, list[float]]:
        (_, sums), (_, total) = vectors, totals
        size = self.size(totals)
        square = size * size
        return 0, [
            (size * own_sum - own_size * total) ** 2 / (own_size * square) if own_size else 0.0
            for own_size, own_sum in zip(self.sizes(vectors), sums)
        ]

    def exact_gain(self, left: Totals, totals: Totals) -> int:
        (_, left_sum), (_, total) = left, totals
        size, left_size = self.size(totals), self.size(left)
        excess = size * left_sum - left_size * total
        return self._exact(excess, left_size * (size - left_size), size)

    def _exact(self, excess: int, product: int, size: int) -> int:
        """The other side has the opposite excess. `product` is that of the two sides' weights."""
        return excess * excess * self.one // (product * size)

    def sweep(
        self, sorted_rows: ByAttribute, codes: ByAttribute, groups: Groups, totals: Totals
    ) -> list[Scored]:
        """A cut gains excess² / product / size, where the product is that of its sides' weights."""
        size = self.size(totals)
        if size < 2 * self.least:
            return []
        sweep = self._weighted_sweep if self.weights else self._unweighted_sweep
        kept = 1 - self.margin(totals, 1)
        noted = sweep(sorted_rows, codes, self.number(size), self._prepare(groups, totals), kept)
        if not noted:
            return []
        last, *_ = noted[-1]
        close = [
            Scored(
                ByThreshold(attribute, low, False, high),
                scaled / size,
                self._exact(int(excess), int(product), size),
            )
            for scaled, attribute, low, high, excess, product in noted
            if scaled >= last * kept
        ]
        return first_best(close)

    def _weighted_sweep(
        self, sorted_rows: ByAttribute, codes: ByAttribute, size: float, zero: float, kept: float
    ) -> _NotedExcesses:
        """Note each cut that gains at least a `kept` share of the last one noted."""
        excesses, weights, least = self.excesses, self.row_weights, self.least
        noted: _NotedExcesses = []
        floor = 0.0
        for attribute, rows in sorted_rows.items():
            column, previous = codes[attribute], rows[0]
            left, excess = self.number(0), zero
            for row in rows:
                product = left * (size - left)
                # Few cuts pass this test, so it comes before the slower look at the codes.
                if excess * excess >= floor * product:
                    low, high = column[previous], column[row]
                    if low != high and least <= left <= size - least:
                        scaled = excess * excess / product
                        noted.append((scaled, attribute, low, high, excess, product))
                        floor = scaled * kept
                excess += excesses[row]
                left += weights[row]
                previous = row
        return noted

    def _unweighted_sweep(
        self, sorted_rows: ByAttribute, codes: ByAttribute, size: float, zero: float, kept: float
    ) -> _NotedExcesses:
        """The same in two thirds of the time, since every order has the same products."""
        excesses, products = self.excesses, self._kept_products(int(size))
        least_product = self.least * (size - self.least)
        noted: _NotedExcesses = []
        floor = 0.0
        for attribute, rows in sorted_rows.items():
            column, previous, excess = codes[attribute], rows[0], zero
            steps = zip(rows, products)
            if len(rows) > MANY_ROWS and column[rows[len(rows) // 2]] == column[previous]:
                # Most rows have the first value, often 0, so go straight to the first cut.
                start = _first_change(rows, column)
                steps = zip(rows[start:], products[start:])
                excess -= sum(pick(excesses, rows[start:]))  # the two sides' excesses cancel
            for row, product in steps:
                if excess * excess >= floor * product:
                    low, high = column[previous], column[row]
                    if low != high and product >= least_product:
                        scaled = excess * excess / product
                        noted.append((scaled, attribute, low, high, excess, product))
                        floor = scaled * kept
                excess += excesses[row]
                previous = row
        return noted

    def _products(self, size: int) -> list[float]:
        """For each number of rows on the left, that times the number on the right."""
        return list(map(mul, self._counts, self._counts[size::-1]))

    @cached_property
    def _counts(self) -> list[float]:
        return list(map(self.number, range(self.rows + 1)))

    def _prepare(self, groups: Groups, totals: Totals) -> float:
        """Note each row's excess, as a float if no sum of them can round. Give a 0 of that type."""
        size, (_, total) = self.size(totals), totals
        number = float if size * size * self._highest < EXACT_SUMS else int
        self.note_excesses(groups, number(size), number(total))
        if self.weights:
            for rows in groups.values():
                for row in rows:
                    self.excesses[row] *= self.weights[row]
        return number(0)


def _first_change(rows: Sequence[int], codes: Sequence[int]) -> int:
    """The index of the first row whose code differs from that of the rows before it."""
    first = codes[rows[0]]
    return bisect_left(rows, True, key=lambda row: codes[row] != first)


class TwoLabelScorer(MeansScorer):
    """The totals are the weights of the two labels.

    >>> scorer = TwoLabelScorer(Weighing(rows=4, weights=None, least=1, most_values=2))
    >>> scorer.gain([[2, 0], [0, 2]], [2, 2])  # four errors of a half, squared, are removed
    1.0
    """

    def __init__(self, weighing: Weighing) -> None:
        super().__init__(weighing, highest=1)

    def impurity(self, groups: Groups, totals: Totals) -> Fraction:
        zeros, ones = totals
        return Fraction(zeros * ones, (zeros + ones) ** 2)

    def note_excesses(self, groups: Groups, size: float, total: float) -> None:
        excesses = self.excesses
        for target, rows in enumerate(groups.values()):
            excess = size * target - total
            for row in rows:
                excesses[row] = excess


class AmountScorer(MeansScorer):
    """The rows are one group, whose totals are its weight and the sum of its targets.

    >>> scorer = AmountScorer(Weighing(rows=3, weights=None, least=1, most_values=2), [0, 0, 3])
    >>> scorer.totals({0: [0, 1, 2]}), scorer.gain([[2, 1], [0, 3]], [3, 3])
    ([3, 3], 6.0)
    """

    def __init__(self, weighing: Weighing, targets: Sequence[int]) -> None:
        super().__init__(weighing, highest=max(targets))
        self._targets = targets
        self._weighted = list(map(mul, self.weights, targets)) if self.weights else targets
        self.summed = [self.weights, self._weighted]

    def size(self, totals: Totals) -> int:
        return totals[0]

    def sizes(self, vectors: Vectors) -> Sequence[int]:
        return vectors[0]

    def sizes_by_code(self, tallies: Tallies) -> Mapping[int, int]:
        return tallies[0]

    def sorting_totals(self, totals: Totals) -> list[int]:
        return [1]  # the sum over the weight is the mean

    def impurity(self, groups: Groups, totals: Totals) -> Fraction:
        [rows], (size, total) = groups.values(), totals
        squares = sum(map(mul, pick(self._weighted, rows), pick(self._targets, rows)))
        return Fraction(size * squares - total * total, size * size)

    def note_excesses(self, groups: Groups, size: float, total: float) -> None:
        [rows], excesses, targets = groups.values(), self.excesses, self._targets
        for row in rows:
            excesses[row] = size * targets[row] - total
