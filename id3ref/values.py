"""What a cell may hold, how values are ordered, and how they are counted."""

from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from math import fsum, inf
from numbers import Number
from operator import attrgetter
from reprlib import repr as shortened
from typing import Literal, SupportsFloat, SupportsInt, TypeAlias

from id3ref.errors import Id3Error

Ordered: TypeAlias = int | float | date | time  # a datetime is a date
Value: TypeAlias = str | Ordered | None  # a bool is an int
Row: TypeAlias = Mapping[str, Value]
Kind: TypeAlias = Literal["text", "number", "boolean", "date", "time"]
Counts: TypeAlias = Mapping[Value, float]  # rows by label; fractional only if weights are

LARGEST = 1e300  # so that sums and midpoints of numbers stay finite
EXACT = 2**53  # from here on, not every whole number is a double
TOLERANCE = 1e-6  # C4.5, like J48, takes numbers that are closer than this to be equal
EPOCH, TICK = datetime(1970, 1, 1), timedelta(microseconds=1)
KINDS: Mapping[type, Kind] = {
    str: "text",
    bool: "boolean",
    int: "number",
    float: "number",
    date: "date",
    datetime: "date",
    time: "time",
}
# Unusual spaces and joiners, as a table with which `str.translate` deletes them.
_HARMLESS = dict.fromkeys([0xA0, 0x2009, 0x200C, 0x200D, 0x202F, 0x3000])


def kind_of(cell: object) -> Kind | None:
    """The kind of a cell; a missing one has none.

    >>> [kind_of(cell) for cell in ("1", 1, True, date(2024, 3, 1), None, float("nan"))]
    ['text', 'number', 'boolean', 'date', None, None]
    """
    return KINDS.get(type(canonical(cell)))


def canonical(cell: object) -> Value:
    """One plain form for cells that are equal, so that it cannot matter which came first.

    >>> [canonical(cell) for cell in (2.0, -0.0, 2.5, float("nan"), datetime(2024, 3, 1))]
    [2, 0, 2.5, None, datetime.date(2024, 3, 1)]
    """
    if type(cell) is str or (type(cell) is float and cell % 1 > 0):  # the commonest are plain
        return cell
    if type(cell) is int and abs(cell) < EXACT:
        return cell
    match cell:
        case None | bool():
            return cell
        case str():
            return str.__str__(cell)  # plain text, even from a subclass
        case int() | float() if abs(cell) > LARGEST:
            raise Id3Error(
                f"a number is infinite or past {LARGEST}; mark it as missing, or rescale"
            )
        case int() | float():
            return plain_number(cell) if cell == cell else None  # only NaN is unequal to itself
        case datetime():
            return _moment(cell) if cell == cell else None  # pandas' NaT is a datetime
        case date():
            return date(cell.year, cell.month, cell.day)
        case time():
            return cell.replace(tzinfo=None)
    return canonical(_unwrapped(cell))


def _moment(moment: datetime) -> date:
    """In UTC if it has a zone, and a plain date at midnight."""
    moment = moment.astimezone(UTC) if moment.tzinfo else moment
    return moment.date() if moment.time() == time() else datetime.combine(moment, moment.time())


def _unwrapped(cell: object) -> object:
    """What an enum, a Decimal or a scalar of numpy or pandas holds. Neither is imported."""
    name = type(cell).__name__
    if isinstance(cell, Enum):
        return cell.value
    if name in ("NAType", "MaskedConstant"):
        return None
    if name == "Interval" and hasattr(cell, "closed_left"):
        return _bin_name(cell)
    if name == "datetime64" and hasattr(cell, "astype"):
        return cell.astype("datetime64[us]").item()
    if getattr(cell, "shape", None) == () and name != "timedelta64" and hasattr(cell, "item"):
        held = cell.item()
        if type(held) is not type(cell):
            return held
    if isinstance(cell, Number) and isinstance(cell, SupportsFloat) and name != "timedelta64":
        return _nearest(cell)
    raise Id3Error(
        f"{shortened(cell)} is of type {name}; convert it to text, a number, a bool, a date or None"
    )


def _bin_name(interval: object) -> str:
    """A bin of `pandas.cut` as text. Its ends may be 5 or 5.0 by chance, so both are 5."""
    low, high = attrgetter("left", "right")(interval)
    has_low, has_high = attrgetter("closed_left", "closed_right")(interval)
    ends = ", ".join(str(end if end in (inf, -inf) else canonical(end)) for end in (low, high))
    return f"{'[' if has_low else '('}{ends}{']' if has_high else ')'}"


def _nearest(number: SupportsFloat) -> float:
    """A whole Decimal or Fraction keeps the digits that a double would lose."""
    near = float(number)
    whole = int(number) if near.is_integer() and isinstance(number, SupportsInt) else near
    return whole if whole in {number} else near


def plain_number(number: float) -> float:
    """An int if the number is whole, short of where doubles stop being exact.

    >>> plain_number(2.0), plain_number(1e22)
    (2, 1e+22)
    """
    whole = not number % 1 and (isinstance(number, int) or abs(number) <= EXACT)
    return int(number) if whole else float(number)


@lru_cache(maxsize=2**16, typed=True)
def as_decimal(number: Value) -> Decimal:
    """The digits that a number prints as. The same amounts are asked for at every node.

    >>> as_decimal(0.1) + as_decimal(0.2) == as_decimal(0.3)
    True
    """
    return Decimal(number if isinstance(number, int) else str(number))


def magnitude(value: Ordered) -> float:
    """A number as it is, and a date or a time in microseconds, so that any two can be compared.

    >>> magnitude(2.5), magnitude(date(1970, 1, 2)), magnitude(time(0, 1))
    (2.5, 86400000000, 60000000)
    """
    if isinstance(value, int | float):
        return value
    if not isinstance(value, datetime):
        day, hour = (value, time()) if isinstance(value, date) else (EPOCH, value)
        value = datetime.combine(day, hour)
    return (value - EPOCH) // TICK


def in_order(values: Iterable[Value]) -> list[Value]:
    """The distinct values of one column, sorted, with the missing value last.

    >>> in_order(["b", None, "a", "b"])
    ['a', 'b', None]
    """
    distinct = set(values)
    numbers = [value for value in distinct if isinstance(value, (float, int))]
    others = distinct.difference(numbers) if len(numbers) < len(distinct) else set()
    texts = [value for value in others if isinstance(value, str)]
    moments = [value for value in others if isinstance(value, (date, time))]
    missing = [None] if None in others else []
    return [*sorted(numbers), *sorted(moments, key=magnitude), *sorted(texts), *missing]


def is_code(value: Value) -> bool:
    """Could this be a category code, as in the textbooks, rather than a measurement?

    >>> is_code(3), is_code(30), is_code(0.5)
    (True, False, False)
    """
    return isinstance(value, int) and -9 <= value <= 9


def majority(counts: Counts) -> Value:
    """The most frequent label. Counts are kept in label order, so the first wins a tie.

    >>> majority({"no": 2, "yes": 2})
    'no'
    """
    return max(counts, key=counts.__getitem__)


def size(counts: Counts) -> float:
    """How many rows were counted.

    >>> size({"no": 5, "yes": 9})
    14
    """
    return add_up(counts.values())


def merged(parts: Iterable[Counts]) -> Counts:
    """The label counts of several parts together.

    >>> merged([{"no": 3, "yes": 2}, {"yes": 4}])
    {'no': 3, 'yes': 6}
    """
    by_label: dict[Value, list[float]] = {}
    for part in parts:
        for label, count in part.items():
            by_label.setdefault(label, []).append(count)
    # In regression nearly every label occurs once, and then there is nothing to add.
    return {label: add_up(each) if len(each) > 1 else each[0] for label, each in by_label.items()}


def add_up(counts: Collection[float]) -> float:
    """The same sum in every Python version; `sum` changed how it rounds floats in 3.12.

    >>> add_up([2, 3]), add_up([0.1] * 10)
    (5, 1.0)
    """
    total = sum(counts)
    return total if isinstance(total, int) else fsum(counts)


def spell(value: Value) -> str:
    """A value as a file would hold it.

    >>> [spell(value) for value in ("sunny", 2.5, date(2024, 3, 1), None)]
    ['sunny', '2.5', '2024-03-01', '?']
    """
    return "?" if value is None else str(value)


def printable(text: str) -> bool:
    """Is it safe to show as it is? Unusual spaces and joiners are; control characters are not.

    >>> printable("New\\u00a0York"), printable("two\\nlines")
    (True, False)
    """
    return text.isprintable() or text.translate(_HARMLESS).isprintable()
