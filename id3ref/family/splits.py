"""The splits that an attribute offers, in the order that breaks ties.

All that matters of the rows is a *tally*: the label counts for each value, in order.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from datetime import datetime, time, timedelta
from decimal import Context, Decimal
from itertools import combinations
from typing import NamedTuple, TypeAlias

from id3ref.branches import ABSENT, PRESENT, Split, Subset, Threshold, sides
from id3ref.family.outcomes import Outcome
from id3ref.values import (
    EPOCH,
    TICK,
    Counts,
    Ordered,
    Value,
    as_decimal,
    magnitude,
    plain_number,
)

Tally: TypeAlias = Mapping[Value, Counts]

MOST_FOR_ALL_SUBSETS = 10  # 511 subsets
_EXACT = Context(prec=700)  # enough digits for the sum of any two doubles
_HALF = Decimal("0.5")
_ROUND_STEPS = [timedelta(days=1), timedelta(seconds=1), TICK]


class Ordering(NamedTuple):
    """Values in some order. A cut is a position in it, which parts `values[:cut]` from the rest.

    Neighbouring cuts differ by one value, so a running sum can score them all in one pass.

    >>> [ordering] = thresholds("x", {1: {}, 2: {}, 4: {}}, binary=False)
    >>> ordering.values, list(ordering.cuts), str(ordering.split_at(2).branches[0])
    ((1, 2, 4), [1, 2], '<= 3')
    """

    values: tuple[Value, ...]
    cuts: Sequence[int]  # those to try, from left to right
    split_at: Callable[[int], Split]  # the split that a cut stands for
    apart: tuple[Value, ...] = ()  # each has a branch of its own, wherever the cut is


def thresholds(attribute: str, counts: Tally, binary: bool) -> list[Ordering]:
    """A cut between each two neighbours. Missing values have a branch, or if `binary` join a side.

    >>> for ordering in thresholds("x", {1: {}, 2: {}, None: {}}, binary=True):
    ...     print([str(ordering.split_at(cut).branches[1]) for cut in ordering.cuts])
    ['> 1.5 or missing', '> inf or missing']
    ['> 1.5']
    """
    known = tuple(value for value in counts if isinstance(value, Ordered))

    def split_at(cut: int, missing: str = "") -> Split:
        if cut == len(known):
            return Split(attribute, (PRESENT, ABSENT))
        return Split(attribute, sides(midpoint(known[cut - 1], known[cut]), missing))

    if None not in counts:
        return [Ordering(known, range(1, len(known)), split_at)]
    if not binary:
        return [Ordering(known, range(1, len(known)), split_at, apart=(None,))]
    return [
        Ordering((*known, None), range(1, len(known) + 1), lambda cut: split_at(cut, ">")),
        Ordering((None, *known), range(2, len(known) + 1), lambda cut: split_at(cut - 1, "<=")),
    ]


def threshold_of(split: Split) -> float:
    """Where a split cuts, as a number. Of two thresholds that tie, the lower wins.

    >>> threshold_of(Split("x", sides(2.5)))
    2.5
    """
    return min(magnitude(side.at) for side in split.branches if isinstance(side, Threshold))


def midpoint(low: Ordered, high: Ordered) -> Ordered:
    """Halfway between two numbers as they are written, or `low` if no double lies between.

    Dates and times are rounded down to the day or second, if both are whole days or seconds.

    >>> from datetime import date
    >>> midpoint(0.1, 0.7), (0.1 + 0.7) / 2, str(midpoint(date(2024, 3, 1), date(2024, 3, 4)))
    (0.4, 0.39999999999999997, '2024-03-02')
    """
    if isinstance(low, (int, float)) and isinstance(high, (int, float)):
        halfway = _EXACT.multiply(_EXACT.add(as_decimal(low), as_decimal(high)), _HALF)
        middle = plain_number(float(halfway))
        return middle if low <= middle < high else low
    start, end = magnitude(low) * TICK, magnitude(high) * TICK
    step = next(step for step in _ROUND_STEPS if not start % step and not end % step)
    moment: datetime = EPOCH + (start + end) // (2 * step) * step
    if isinstance(low, time):
        return moment.time()
    return moment.date() if moment.time() == time() else moment


def subsets(attribute: str, counts: Tally, outcome: Outcome, limited: bool) -> list[Ordering]:
    """Ways to part the values in two. `limited` says that a part may be refused as too small.

    With two labels or a mean, some best part is a run of the values in order of a label's share
    or of their mean (Breiman and others, 1984). Otherwise we try every part of a few values,
    and settle for such runs when there are many.

    >>> from id3ref.family.outcomes import CLASSES
    >>> counts = {"a": {"no": 1}, "b": {"yes": 1}, "c": {"no": 2}}
    >>> [ordering.values for ordering in subsets("x", counts, CLASSES, limited=False)]
    [('b', 'a', 'c')]
    """
    values = list(counts)
    if len(values) == 2:  # they can be parted in only one way
        return [_parting(attribute, values, values[:1])]
    keys = outcome.sort_keys(counts.values())
    one_order_will_do = len(keys) == 1 and not limited
    if len(values) <= MOST_FOR_ALL_SUBSETS and not one_order_will_do:
        first, *rest = values
        parts = [[first, *more] for n in range(len(rest)) for more in combinations(rest, n)]
        return [_parting(attribute, values, part) for part in parts]
    orders = [sorted(values, key=lambda value: key(counts[value])) for key in keys]
    return [_subset_ordering(attribute, values, order, range(1, len(values))) for order in orders]


def one_against_rest(attribute: str, counts: Tally) -> list[Ordering]:
    """Each value against all the others.

    >>> [ordering.values for ordering in one_against_rest("x", {"a": {}, "b": {}, "c": {}})]
    [('a', 'b', 'c'), ('b', 'a', 'c'), ('c', 'a', 'b')]
    """
    values = list(counts)
    singles = values if len(values) > 2 else values[:-1]  # two values can be parted only one way
    return [_parting(attribute, values, [value]) for value in singles]


def _parting(attribute: str, values: Sequence[Value], part: Sequence[Value]) -> Ordering:
    """The part comes first, and the only cut is at its end."""
    others = [value for value in values if value not in part]
    return _subset_ordering(attribute, values, [*part, *others], range(len(part), len(part) + 1))


def _subset_ordering(
    attribute: str, values: Sequence[Value], order: Sequence[Value], cuts: range
) -> Ordering:
    def split_at(cut: int) -> Split:
        return Split(attribute, halves(values, set(order[:cut])))

    return Ordering(tuple(order), cuts, split_at)


def tries_all(values: int, labels: int, limited: bool) -> bool:
    """Is every subset tried?

    >>> tries_all(5, 2, False), tries_all(5, 3, False), tries_all(50, 3, False)
    (False, True, False)
    """
    return (labels > 2 or limited) and values <= MOST_FOR_ALL_SUBSETS


def halves(values: Sequence[Value], part: Container[Value]) -> tuple[Subset, Subset]:
    """The values in a part and the rest; whichever has the first value comes first.

    >>> [half.values for half in halves("abc", "b")]
    [('a', 'c'), ('b',)]
    """
    inside = Subset(tuple([value for value in values if value in part]))
    outside = Subset(tuple([value for value in values if value not in part]))
    return (inside, outside) if values[0] in part else (outside, inside)
