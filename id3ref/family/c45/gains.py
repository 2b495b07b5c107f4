"""What one attribute offers C4.5 at a node, worked out in doubles as J48 does it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import repeat
from math import fsum, inf, log2
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from id3ref.family.c45.tolerance import GAP, at_most
from id3ref.values import TOLERANCE

# For each label, the weight of the rows that have each code of an attribute. None is missing.
WeightsByLabel: TypeAlias = Sequence[Mapping[int, float]]


class C45Cut(NamedTuple):
    """The best place to part some numbers in two."""

    low: float  # the number just below it
    high: float  # the number just above it
    among: int  # how many cuts were allowed
    penalty: float  # the gain that is charged for having had that choice


class C45Candidate(NamedTuple):
    """An attribute's split at one node, with the figures that C4.5 judges it by."""

    attribute: str
    gain: float  # on the rows with a value, times their share, less any penalty
    split_information: float
    cut: C45Cut | None = None

    @property
    def ratio(self) -> float:
        """The gain ratio."""
        return self.gain / self.split_information if self.split_information else 0


def by_value(name: str, known: WeightsByLabel, rows: float, min_leaf: float) -> C45Candidate | None:
    """A branch for each value, if two of them have `min_leaf` of the node's `rows`.

    >>> by_value("a", [{0: 2}, {1: 2}], rows=4, min_leaf=2)
    C45Candidate(attribute='a', gain=1.0, split_information=1.0, cut=None)
    """
    parts: dict[int, list[float]] = {}
    for weights in known:
        for code, weight in weights.items():
            parts.setdefault(code, []).append(weight)
    sizes = [fsum(part) for part in parts.values()]
    large_enough = [size for size in sizes if at_most(min_leaf, size)]
    if len(large_enough) < 2:
        return None
    before = _information([fsum(weights.values()) for weights in known])
    # A part with only one label has no entropy.
    saved = before - fsum([_information(part) for part in parts.values() if len(part) > 1])
    is_negligible = abs(saved * fsum(sizes) / rows) < TOLERANCE
    return C45Candidate(name, 0 if is_negligible else saved / rows, _split_information(sizes, rows))


def by_threshold(
    name: str,
    known: WeightsByLabel,
    rows: float,
    needed: Callable[[float], float],
    numbers: Sequence[float],
) -> C45Candidate | None:
    """The first cut of greatest gain that leaves enough rows on each side, if there is one.

    `needed` says how many are enough, out of so many that have a number.

    >>> by_threshold("x", [{0: 2}, {1: 2}], rows=4, needed=lambda _: 2, numbers=[1.5, 7]).cut
    C45Cut(low=1.5, high=7, among=1, penalty=0.0)
    """
    totals = [fsum(weights.values()) for weights in known]
    total = fsum(totals)
    least = max(needed(total) - TOLERANCE, 0.0)
    # Rows move from the right of the cut to its left, in order of their numbers. Most of C4.5's
    # time goes here, so each move mends only its own label's term of the gain, and calls no helper.
    on_left, terms = [0.0] * len(totals), [_term(weight) for weight in totals]
    saved, left, previous = _term(total), 0.0, inf
    cuts, best_gain = 0, 0.0
    best_left = low = high = 0.0
    for code, label, weight in _in_order(known):
        number = numbers[code]
        if previous + GAP < number and left > least and total - left > least:
            cuts += 1
            right = total - left
            gain = (saved - left * log2(left) - right * log2(right)) / rows
            if gain - best_gain > TOLERANCE:
                best_gain, best_left, low, high = gain, left, previous, number
        moved = on_left[label] = on_left[label] + weight
        rest = totals[label] - moved
        term = moved * log2(moved) + (rest * log2(rest) if rest > 0.0 else 0.0)
        saved += term - terms[label]
        terms[label] = term
        left += weight
        previous = number
    if not cuts:
        return None
    cut = C45Cut(low, high, cuts, penalty=log2(cuts) / rows)
    split_information = _split_information([best_left, total - best_left], rows)
    return C45Candidate(name, best_gain - cut.penalty, split_information, cut)


def _in_order(known: WeightsByLabel) -> list[tuple[int, int, float]]:
    """Each code, label and weight, by code. Named records would slow the loop that unpacks them."""
    cells: list[tuple[int, int, float]] = []
    for label, weights in enumerate(known):
        cells += zip(weights, repeat(label), weights.values())
    return sorted(cells, key=itemgetter(0))


def _term(weight: float) -> float:
    return weight * log2(weight) if weight >= TOLERANCE else 0


def _information(weights: Collection[float]) -> float:
    """The entropy of some weights, times their sum."""
    return _term(fsum(weights)) - fsum(map(_term, weights))


def _split_information(sizes: Sequence[float], rows: float) -> float:
    """The rows with a missing value count as one more branch."""
    information = _information([*sizes, rows - fsum(sizes)])
    return information / rows if abs(information) >= TOLERANCE else 0
