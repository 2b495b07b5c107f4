"""What a cell may hold, how values are ordered, and how they are spelt."""

from collections.abc import Collection, Iterable, Mapping
from math import fsum
from reprlib import repr as shortened
from typing import Literal, TypeAlias

from id3ref.errors import Id3Error

Value: TypeAlias = str | int | float | bool | None
Row: TypeAlias = Mapping[str, Value]
Kind: TypeAlias = Literal["text", "number", "boolean"]

# A count is a whole number, except where C4.5 shares a row among branches.
Counts: TypeAlias = Mapping[Value, float]

LARGEST = 1e300  # so that sums and midpoints of numbers stay finite
_HARMLESS = dict.fromkeys([0xA0, 0x2009, 0x200C, 0x200D, 0x202F, 0x3000])


def kind_of(value: object) -> Kind | None:
    """The kind of a value; a missing one has none.

    >>> [kind_of(value) for value in ("1", 1, True, None, float("nan"))]
    ['text', 'number', 'boolean', None, None]
    """
    if isinstance(value, str):
        return "text"
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, int | float):
        return "number" if value == value else None
    if value is None:
        return None
    raise Id3Error(
        f"{shortened(value)} is of type {type(value).__name__}; "
        "convert it to str, int, float, bool or None"
    )


def canonical(value: object) -> Value:
    """One form for values that are equal, so that it cannot matter which came first.

    >>> [canonical(value) for value in (2.0, -0.0, 2.5, float("nan"))]
    [2, 0, 2.5, None]
    """
    if isinstance(value, str):
        return str.__str__(value)  # plain text, even from a subclass such as an enum
    if kind_of(value) is None or not isinstance(value, int | float):
        return None
    if isinstance(value, bool):
        return value
    if abs(value) > LARGEST:
        raise Id3Error(f"a number is infinite or past {LARGEST}; mark it as missing, or rescale")
    return plain_number(value)


def plain_number(number: float) -> float:
    """An int if the number is whole, short of where doubles stop being exact.

    >>> plain_number(2.0), plain_number(1e22)
    (2, 1e+22)
    """
    whole = isinstance(number, int) or (number.is_integer() and abs(number) <= 2**53)
    return int(number) if whole else float(number)


def in_order(values: Iterable[Value]) -> list[Value]:
    """The distinct values of one column, sorted, with the missing value last.

    >>> in_order(["b", None, "a", "b"])
    ['a', 'b', None]
    """
    distinct = set(values)
    texts = sorted(value for value in distinct if isinstance(value, str))
    numbers = sorted(value for value in distinct if isinstance(value, int | float))
    return [*numbers, *texts, *distinct & {None}]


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


def add_up(counts: Collection[float]) -> float:
    """The same sum in every Python version; `sum` changed how it rounds floats in 3.12.

    >>> add_up([2, 3]), add_up([0.1] * 10)
    (5, 1.0)
    """
    total = sum(counts)
    return total if isinstance(total, int) else fsum(counts)


def spell(value: Value) -> str:
    """A value as a file would hold it.

    >>> [spell(value) for value in ("sunny", 2.5, None)]
    ['sunny', '2.5', '?']
    """
    return "?" if value is None else str(value)


def printable(text: str) -> bool:
    """Is it safe to show as it is? Unusual spaces and joiners are; control characters are not.

    >>> printable("New\\u00a0York"), printable("two\\nlines")
    (True, False)
    """
    return text.isprintable() or text.translate(_HARMLESS).isprintable()
