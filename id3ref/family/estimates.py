"""Impurities in floats. They are quick, and good only for ruling out splits that are clearly worse.

A remainder is a sum with a *term* for each part: its impurity, times its share of the node's rows.
We work in shares because a count of weighted rows may be too large for a float.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from math import fsum, inf, log2, sqrt, ulp
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from id3ref.family.criteria import ENTROPY, GINI, VARIANCE, Criterion, Impurity
from id3ref.family.measures import gain_ratio_of
from id3ref.values import Counts, Value, size

# The term of no parts, then of the first, then of the first two as one part, and so on.
RunningTerms: TypeAlias = Callable[[Iterable[Counts]], list[float]]

_ROUNDING = 2**-46  # for each count that is added: over a hundred times what one addition loses
_UNDERFLOW = 1e-100  # products that are smaller than this may have been lost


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
    >>> estimator(ENTROPY, parts).running_terms(parts)
    [0.0, 0.0, 1.0]
    """

    running_terms: RunningTerms
    error: float  # of any sum of terms
    unit: float = 1  # a term of 1 is this much impurity

    def remainder(self, parts: Iterable[Counts]) -> float:
        """The impurity that a split into these parts leaves. A part of one label adds nothing."""
        return sum([self.running_terms([part])[-1] for part in parts if len(part) > 1])

    def gain(self, parts: Collection[Counts]) -> Estimate:
        """The impurity that a split into these parts removes."""
        gain = self.running_terms(parts)[-1] - self.remainder(parts)
        return Estimate(gain * self.unit, self.error * self.unit + _UNDERFLOW)

    def limit(self, remainder: float) -> float:
        """A split that seems to leave more than this is surely worse than one with `remainder`."""
        return remainder + 2 * self.error


def estimator(impurity: Impurity, parts: Collection[Counts]) -> Estimator:
    """For a node whose rows are these parts together.

    >>> parts = [{1: 3}, {5: 1}]
    >>> estimator(VARIANCE, parts).gain(parts).value
    3.0
    """
    error = _ROUNDING * sum(map(len, parts))
    if impurity is VARIANCE:
        return _variance_estimator(parts, error)
    running_terms = {ENTROPY: _entropy_terms, GINI: _gini_terms}[impurity]
    return Estimator(partial(running_terms, sum(map(size, parts))), error)


def estimated_score(criterion: Criterion, parts: Collection[Counts]) -> Estimate | None:
    """The score of a split into these parts. A measure of one's own has no estimate.

    >>> from id3ref.family.criteria import GAIN_RATIO
    >>> estimated_score(GAIN_RATIO, [{"no": 1}, {"no": 1}, {"yes": 1}, {"yes": 1}]).value
    0.5
    """
    if criterion.impurity and criterion.measure is criterion.impurity.gain:
        return estimator(criterion.impurity, parts).gain(parts)
    if criterion.measure is gain_ratio_of:
        return _gain_ratio(parts)
    return None


def _gain_ratio(parts: Collection[Counts]) -> Estimate | None:
    gain = estimator(ENTROPY, parts).gain(parts)
    rows = sum(map(size, parts))
    information = sum(_information(size(part) / rows) for part in parts)
    if information <= 2 * gain.error:  # so small a divisor may be all error
        return None
    return Estimate(gain.value / information, 4 * gain.error / information)


def _information(share: float) -> float:
    return -share * log2(share) if share else 0.0


def _entropy_terms(rows: float, parts: Iterable[Counts]) -> list[float]:
    """Σ p·log₂(1/p) − w·log₂(1/w), where each label has a share p, and w is their sum."""
    shares: dict[Value, float] = {}
    informations: dict[Value, float] = {}  # p·log₂(1/p) for each of those shares
    weight = information = 0.0
    terms = [0.0]
    for part in parts:
        for label, count in part.items():
            added = count / rows
            share = shares[label] = shares.get(label, 0.0) + added
            before = informations.get(label, 0.0)
            after = informations[label] = -share * log2(share) if share else 0.0
            information += after - before
            weight += added
        terms.append(information - _information(weight))
    return terms


def _gini_terms(rows: float, parts: Iterable[Counts]) -> list[float]:
    """w − Σ p² / w, where each label has a share p, and w is their sum."""
    shares: dict[Value, float] = {}
    weight = squares = 0.0
    terms = [0.0]
    for part in parts:
        for label, count in part.items():
            before, added = shares.get(label, 0.0), count / rows
            shares[label] = before + added
            squares += added * (2 * before + added)
            weight += added
        terms.append(weight - squares / weight if weight else 0.0)
    return terms


def _variance_terms(
    rows: float, amounts: Mapping[Value, float], parts: Iterable[Counts]
) -> list[float]:
    """Σ p·y² − (Σ p·y)² / w, where each amount y has a share p, and w is their sum."""
    weight = total = squares = 0.0
    terms = [0.0]
    for part in parts:
        for label, count in part.items():
            share, amount = count / rows, amounts[label]
            weight += share
            total += share * amount
            squares += share * amount * amount
        terms.append(squares - total * total / weight if weight else 0.0)
    return terms


def _variance_estimator(parts: Collection[Counts], error: float) -> Estimator:
    """Amounts are moved to around zero and scaled down, so that squaring them loses no digits."""
    cells = [(y, n) for part in parts for y, n in part.items() if isinstance(y, (int, float))]
    rows = sum([count for _, count in cells])
    origin, _ = max(cells, key=itemgetter(1))
    scale = max([abs(y - origin) for y, _ in cells]) or 1
    mean = fsum([count / rows * ((y - origin) / scale) for y, count in cells])
    amounts: dict[Value, float] = {y: (y - origin) / scale - mean for y, _ in cells}
    variance = sum([count / rows * amounts[y] ** 2 for y, count in cells])
    # The definition takes each amount as it is written, which its double may miss by this much.
    miss = 2 * ulp(abs(origin) + scale) / scale
    error = error * variance + 4 * miss * (sqrt(variance) + miss) + _UNDERFLOW
    return Estimator(partial(_variance_terms, rows, amounts), error, float(scale) * scale)
