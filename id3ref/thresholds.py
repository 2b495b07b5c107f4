"""Where to cut a column of numbers: one sweep in floats, then exact scores for the close calls."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import log2
from operator import add
from typing import Protocol, Self, TypeAlias

from attrs import frozen

from id3ref.branches import Split, Table, sides
from id3ref.counting import Sample, merged
from id3ref.counting.floats import float_error
from id3ref.values import Counts, Value, canonical, size

ValueTable: TypeAlias = Mapping[Value, Counts]
Running: TypeAlias = Callable[[Iterable[Counts]], list[float]]


class Score(Protocol):
    """How good a split is. It is false when the split gains nothing."""

    def __gt__(self, other: Self, /) -> bool: ...
    def __float__(self) -> float: ...


@frozen
class Criterion:
    """A measure of splits, with the estimate that lets a sweep rule out most cuts."""

    measure: Callable[[Table], Score]
    running: Running  # impurity times size of the first part, of the first two, and so on
    binary: bool = False  # missing values join one side, instead of having a branch


def running_entropy(parts: Iterable[Counts]) -> list[float]:
    """n times the entropy of ever more parts.

    >>> running_entropy([{"no": 2}, {"yes": 2}])
    [0.0, 4.0]
    """
    seen: dict[Value, tuple[float, float]] = {}
    rows = terms = 0.0
    costs = []
    for counts in parts:
        for label, count in counts.items():
            before, old = seen.get(label, (0, 0))
            after = before + count
            new = after * log2(after)
            seen[label] = after, new
            terms += new - old
            rows += count
        costs.append(rows * log2(rows) - terms)
    return costs


def cut_costs(parts: Sequence[Counts], running: Running) -> list[float]:
    """The cost of cutting after each part but the last. The least cost is the greatest gain.

    >>> cut_costs([{"no": 2}, {"yes": 2}, {"yes": 4}], running_entropy)
    [0.0, 4.0]
    """
    return list(map(add, running(parts[:-1]), reversed(running(parts[:0:-1]))))


def midpoint(low: Value, high: Value) -> float:
    """Halfway between two numbers as they are written, or `low` if no double lies between.

    >>> midpoint(0.1, 0.7), (0.1 + 0.7) / 2
    (0.4, 0.39999999999999997)
    """
    exact = (Fraction(str(low)) + Fraction(str(high if high is not None else low))) / 2
    middle = canonical(exact.numerator if exact.denominator == 1 else float(exact))
    assert isinstance(low, int | float) and isinstance(middle, int | float)
    return middle if isinstance(high, int | float) and low <= middle < high else low


def best_threshold(rows: Sample, attribute: str, criterion: Criterion) -> Split:
    """The best cut of a numeric attribute; the lowest, if several are equally good."""
    table = rows.table(attribute)
    values = list(table)
    if len(table) < 2 or (None in table and len(table) == 2 and not criterion.binary):
        return Split(attribute)  # one number and perhaps missing values: nothing to cut between
    costs = _costs(table, criterion)
    limit = min(map(min, filter(None, costs.values()))) + _error(rows, len(table))
    close = [(at, side) for side in costs for at, cost in enumerate(costs[side]) if cost <= limit]
    if len(close) > 1:
        tables = dict(_tables(table, sorted(close, key=lambda cut: cut[0])))
        close = [max(tables, key=lambda cut: criterion.measure(tables[cut]))]
    [(at, side)] = close
    return Split(attribute, sides(midpoint(values[at], values[at + 1]), missing=side))


def numeric_shortlist(rows: Sample, criterion: Criterion) -> list[str]:
    """The numeric attributes that divide these rows and may be the first best."""
    least: dict[str, float] = {}
    error = 0.0
    for name in rows.problem.attributes:
        if name in rows.problem.numeric and len(table := rows.table(name)) > 1:
            least[name] = min(map(min, filter(None, _costs(table, criterion).values())))
            error = max(error, _error(rows, len(table)))
            if least[name] + error < 1:  # any impure branch costs 1 or more, so this is perfect
                return [name]
    limit = min(least.values(), default=0) + error
    return [name for name, cost in least.items() if cost <= limit]


def _costs(table: ValueTable, criterion: Criterion) -> dict[str, list[float]]:
    """The cost of each cut, under the sign of the side that takes the missing values."""
    parts, running = list(table.values()), criterion.running
    if None not in table:
        return {"": cut_costs(parts, running)}
    *known, missing = parts
    if criterion.binary:
        return {">": cut_costs(parts, running), "<=": cut_costs([missing, *known], running)[1:]}
    [apart] = running([missing])
    return {"": [cost + apart for cost in cut_costs(known, running) or running(known)]}


def _tables(
    table: ValueTable, cuts: Iterable[tuple[int, str]]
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


def _error(rows: Sample, values: int) -> float:
    counts = rows.leaf.counts
    return float_error(size(counts), values * len(counts))
