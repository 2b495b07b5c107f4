"""Impurities in floats. They are quick, and good only for ruling out splits that are clearly worse.

The *cost* of some rows is their impurity times their share of the node's rows. So a split's drop is
the cost of the whole, less the cost of its parts. We work in shares because a count of weighted
rows may be too large for a float.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from decimal import Context
from functools import partial
from math import fsum, inf, log2
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from id3ref.family.criteria import ENTROPY, GINI, VARIANCE, Criterion, Impurity
from id3ref.family.measures import as_decimal, gain_ratio_of
from id3ref.values import Counts, Value, size

# The cost of the first part, then of the first two together, and so on.
RunningCosts: TypeAlias = Callable[[Iterable[Counts]], Iterator[float]]

_ROUNDING = 2**-46  # for each count that is added: over a hundred times what one addition loses
_UNDERFLOW = 1e-100  # products that are smaller than this may have been lost
_DECIMALS = Context(prec=30)


class Estimate(NamedTuple):
    """A float, and how far from it the exact figure can be.

    >>> Estimate(0.5, error=0.01).surely_beats(Estimate(0.49, error=0.01))
    False
    """

    value: float
    error: float

    def surely_beats(self, other: "Estimate") -> bool:
        """Is the exact figure greater than the other's? After an overflow, the answer is no."""
        return inf > self.value - self.error > other.value + other.error


class Estimator(NamedTuple):
    """One impurity in floats, for the rows at one node.

    >>> parts = [{"no": 2}, {"yes": 2}]
    >>> list(estimator(ENTROPY, parts).running_costs(parts))
    [0.0, 1.0]
    """

    running_costs: RunningCosts
    error: float  # of any sum of costs
    unit: float = 1  # a cost of 1 is this much impurity

    def cost(self, parts: Iterable[Counts]) -> float:
        """The cost of these parts together."""
        *_, last = self.running_costs(parts)
        return last

    def remainder(self, parts: Iterable[Counts]) -> float:
        """The cost of these parts, each by itself."""
        return sum([self.cost([part]) for part in parts])

    def drop(self, parts: Collection[Counts]) -> Estimate:
        """How much impurity a split into these parts removes."""
        drop = self.cost(parts) - self.remainder(parts)
        return Estimate(drop * self.unit, self.error * self.unit + _UNDERFLOW)


def estimator(impurity: Impurity, parts: Collection[Counts]) -> Estimator:
    """For a node whose rows are these parts together.

    >>> parts = [{1: 3}, {5: 1}]
    >>> estimator(VARIANCE, parts).drop(parts).value
    3.0
    """
    error = _ROUNDING * sum(map(len, parts))
    if impurity is VARIANCE:
        return _variance_estimator(parts, error)
    running_costs = {ENTROPY: _entropy_costs, GINI: _gini_costs}[impurity]
    return Estimator(partial(running_costs, sum(map(size, parts))), error)


def estimated_score(criterion: Criterion, parts: Collection[Counts]) -> Estimate | None:
    """The score of a split into these parts. A measure of one's own has no estimate.

    >>> from id3ref.family.criteria import GAIN_RATIO
    >>> estimated_score(GAIN_RATIO, [{"no": 1}, {"no": 1}, {"yes": 1}, {"yes": 1}]).value
    0.5
    """
    if criterion.impurity and criterion.measure is criterion.impurity.drop:
        return estimator(criterion.impurity, parts).drop(parts)
    if criterion.measure is gain_ratio_of:
        return _gain_ratio(parts)
    return None


def _gain_ratio(parts: Collection[Counts]) -> Estimate | None:
    gain = estimator(ENTROPY, parts).drop(parts)
    rows = sum(map(size, parts))
    information = sum(_information(size(part) / rows) for part in parts)
    if information <= 2 * gain.error:  # so small a divisor may be all error
        return None
    return Estimate(gain.value / information, 4 * gain.error / information)


def _information(share: float) -> float:
    return -share * log2(share) if share else 0.0


def _entropy_costs(rows: float, parts: Iterable[Counts]) -> Iterator[float]:
    """Σ p·log₂(1/p) − w·log₂(1/w), where each label has a share p, and w is their sum."""
    shares: dict[Value, float] = {}
    weight = information = 0.0
    for part in parts:
        for label, count in part.items():
            before, added = shares.get(label, 0.0), count / rows
            shares[label] = before + added
            information += _information(before + added) - _information(before)
            weight += added
        yield information - _information(weight)


def _gini_costs(rows: float, parts: Iterable[Counts]) -> Iterator[float]:
    """w − Σ p² / w, where each label has a share p, and w is their sum."""
    shares: dict[Value, float] = {}
    weight = squares = 0.0
    for part in parts:
        for label, count in part.items():
            before, added = shares.get(label, 0.0), count / rows
            shares[label] = before + added
            squares += added * (2 * before + added)
            weight += added
        yield weight - squares / weight if weight else 0.0


def _variance_costs(
    rows: float, amounts: Mapping[Value, float], parts: Iterable[Counts]
) -> Iterator[float]:
    """Σ p·y² − (Σ p·y)² / w, where each amount y has a share p, and w is their sum."""
    weight = total = squares = 0.0
    for part in parts:
        for label, count in part.items():
            share, amount = count / rows, amounts[label]
            weight += share
            total += share * amount
            squares += share * amount * amount
        yield squares - total * total / weight if weight else 0.0


def _variance_estimator(parts: Collection[Counts], error: float) -> Estimator:
    """Amounts are moved to around zero and scaled down, so that squaring them loses no digits."""
    cells = [cell for part in parts for cell in part.items()]
    rows = sum([count for _, count in cells])
    heaviest, _ = max(cells, key=itemgetter(1))
    # The definition takes amounts as they are written, so the first step is made in decimals.
    origin = as_decimal(heaviest)
    moved = {y: float(_DECIMALS.subtract(as_decimal(y), origin)) for y, _ in cells}
    scale = max(map(abs, moved.values())) or 1.0
    mean = fsum([count / rows * (moved[y] / scale) for y, count in cells])
    amounts = {y: distance / scale - mean for y, distance in moved.items()}
    variance = sum([count / rows * amounts[y] ** 2 for y, count in cells])
    running_costs = partial(_variance_costs, rows, amounts)
    return Estimator(running_costs, error * variance + _UNDERFLOW, scale * scale)
