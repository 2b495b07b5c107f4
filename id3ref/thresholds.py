"""Where to cut a column of numbers: one sweep in floats, then exact scores for the close calls."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Context, Decimal
from typing import NamedTuple, Protocol, Self

from id3ref.branches import Split, Table, sides
from id3ref.counting import Sample, merged
from id3ref.counting.floats import float_error
from id3ref.counting.sweeps import Impurity, cost, sweep
from id3ref.values import Counts, Value, plain_number, size

_EXACT = Context(prec=700)  # enough digits for the sum of any two doubles


class Score(Protocol):
    """How good a split is. It is false when the split gains nothing."""

    def __gt__(self, other: Self, /) -> bool: ...
    def __float__(self) -> float: ...


class Criterion(NamedTuple):
    """A measure of splits, with the impurity that lets a sweep rule out most cuts."""

    measure: Callable[[Table], Score]
    impurity: Impurity
    binary: bool = False  # missing values join one side, instead of having a branch


def midpoint(low: float, high: float) -> float:
    """Halfway between two numbers as they are written, or `low` if no double lies between.

    >>> midpoint(0.1, 0.7), (0.1 + 0.7) / 2
    (0.4, 0.39999999999999997)
    """
    halfway = _EXACT.divide(_EXACT.add(Decimal(str(low)), Decimal(str(high))), 2)
    middle = plain_number(float(halfway))
    return middle if low <= middle < high else low


def best_threshold(rows: Sample, attribute: str, criterion: Criterion) -> Split:
    """The best cut of a numeric attribute; the lowest, if several are equally good."""
    values, costs = _cuts(rows, attribute, criterion)
    if len(values) < 2 or (values[1] is None and not criterion.binary):
        return Split(attribute)  # one number and perhaps missing values: nothing to cut between
    limit = _least(costs) + _error(rows)
    close = [(at, side) for side in costs for at, cost in enumerate(costs[side]) if cost <= limit]
    if len(close) > 1:
        tables = dict(_tables(rows.table(attribute), sorted(close, key=lambda cut: cut[0])))
        close = [max(tables, key=lambda cut: criterion.measure(tables[cut]))]
    [(at, side)] = close
    # The last cut that CART tries parts the numbers from the missing values.
    around = [value for value in values[at : at + 2] if isinstance(value, int | float)]
    return Split(attribute, sides(midpoint(around[0], around[-1]), missing=side))


def numeric_shortlist(rows: Sample, criterion: Criterion) -> list[str]:
    """The numeric attributes that divide these rows and may be the first best."""
    least: dict[str, float] = {}
    error = _error(rows)
    for name in filter(rows.problem.numeric.__contains__, rows.problem.attributes):
        values, costs = _cuts(rows, name, criterion)
        if len(values) > 1:
            least[name] = _least(costs)
            if least[name] + error < 1:  # any impure branch costs 1 or more, so this is perfect
                return [name]
    limit = min(least.values(), default=0) + error
    return [name for name, cost in least.items() if cost <= limit]


def _cuts(
    rows: Sample, attribute: str, criterion: Criterion
) -> tuple[Sequence[Value], Mapping[str, Sequence[float]]]:
    """The values, and the cost of a cut after each, by the side that missing values take."""
    impurity = criterion.impurity
    if rows.problem.values(attribute)[-1] is not None:
        values, _, costs, _ = rows.sweep(attribute, impurity)
        return values, {"": costs}
    table = rows.table(attribute)
    if None not in table:
        return list(table), {"": sweep(table, impurity).costs}
    if criterion.binary:
        missing_first = sweep({None: table[None], **table}, impurity)
        return list(table), {">": sweep(table, impurity).costs, "<=": missing_first.costs[1:]}
    values, apart = list(table), cost(table.pop(None), impurity)
    known = sweep(table, impurity)
    return values, {"": [each + apart for each in known.costs or [known.uncut]]}


def _least(costs: Mapping[str, Sequence[float]]) -> float:
    return min(map(min, filter(None, costs.values())))


def _tables(
    table: Mapping[Value, Counts], cuts: Iterable[tuple[int, str]]
) -> Iterator[tuple[tuple[int, str], Table]]:
    """The label counts on each side of some cuts, taken in one pass from the lowest."""
    known = [counts for value, counts in table.items() if value is not None]
    whole, missing = merged(known), table.get(None, {})
    low: Counts = {}
    start = 0
    for at, side in cuts:
        low, start = merged([low, *known[start : at + 1]]), at + 1
        parts = {"<=": low, ">": {label: n - low.get(label, 0) for label, n in whole.items()}}
        parts[side] = merged([parts.get(side, {}), missing])
        yield (at, side), {sign: counts for sign, counts in parts.items() if size(counts)}


def _error(rows: Sample) -> float:
    """A sweep takes a step for each row at most."""
    weight = size(rows.leaf.counts)
    return float_error(weight, min(weight, len(rows.problem.frame)))
