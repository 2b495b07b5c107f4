"""Row numbers, grouped by label and divided by code."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import TypeAlias, TypeVar

from id3ref.table.frame import Column, pick
from id3ref.values import Counts, Value

Weight = TypeVar("Weight", int, float)
Groups: TypeAlias = dict[int, list[int]]  # row numbers by label code, in label order

LOW, HIGH, APART = 0, 1, 2  # the parts that a threshold makes; the last has only missing values
MANY_ROWS = 24  # more than this are worth setting up a Counter for
MANY_PER_CODE = 3  # and more than this for each code are worth setting up a list for each


def count(groups: Groups) -> int:
    """How many rows there are.

    >>> count({0: [0, 1], 1: [2]})
    3
    """
    return sum(map(len, groups.values()))


def tallied(
    rows: Sequence[int],
    codes: Sequence[int],
    weights: Sequence[Weight] | Mapping[int, Weight] | None,
) -> dict[int, Weight]:
    """The weight of the rows with each code; without `weights`, their number.

    >>> tallied([0, 1, 2], [5, 3, 5], None), tallied([0, 2], [5, 3, 5], [0.5, 1, 2])
    ({5: 2, 3: 1}, {5: 2.5})
    """
    if weights is None and len(rows) > MANY_ROWS:
        return dict(Counter(pick(codes, rows)))
    tally: dict[int, Weight] = {}
    for row in rows:
        code = codes[row]
        tally[code] = tally.get(code, 0) + (1 if weights is None else weights[row])
    return tally


def counts_by_value(
    groups: Groups,
    column: Column,
    labels: Sequence[Value],
    weights: Sequence[float] | Mapping[int, float] | None = None,
) -> dict[Value, Counts]:
    """The label counts for each value of a column, in order.

    >>> counts_by_value({0: [0, 1], 1: [2]}, Column("pq", [1, 0, 1]), labels="NY")
    {'p': {'N': 1}, 'q': {'N': 1, 'Y': 1}}
    """
    codes = column.codes
    by_code: dict[int, dict[Value, float]] = defaultdict(dict)
    for label, rows in groups.items():
        if len(rows) == 1:  # as in regression, where nearly every row has its own amount
            [row] = rows
            by_code[codes[row]][labels[label]] = 1 if weights is None else weights[row]
        else:
            for code, weight in tallied(rows, codes, weights).items():
                by_code[code][labels[label]] = weight
    return {column.values[code]: by_code[code] for code in sorted(by_code)}


def divided(groups: Groups, codes: Sequence[int], width: int) -> dict[int, Groups]:
    """The rows with each code from 0 to `width`, still grouped by label.

    >>> divided({0: [0, 1], 1: [2]}, [5, 3, 5], 6)
    {5: {0: [0], 1: [2]}, 3: {0: [1]}}
    """
    parts: dict[int, Groups] = {}
    for label, rows in groups.items():
        if len(rows) > MANY_PER_CODE * width:
            for code, members in enumerate(binned(rows, codes, width)):
                if members:
                    parts.setdefault(code, {})[label] = members
            continue
        for row in rows:  # slower for each row, but with nothing to set up
            code = codes[row]
            if code not in parts:
                parts[code] = {label: [row]}
            elif label in parts[code]:
                parts[code][label].append(row)
            else:
                parts[code][label] = [row]
    return parts


def binned(rows: Iterable[int], codes: Sequence[int], width: int) -> list[list[int]]:
    """The rows with each code from 0 to `width`.

    >>> binned([0, 1, 2], [1, 0, 1], 2)
    [[1], [0, 2]]
    """
    bins: list[list[int]] = [[] for _ in range(width)]
    for row in rows:
        bins[codes[row]].append(row)
    return bins


def cut(
    groups: Groups, codes: Sequence[int], low: int, side: int, missing: int
) -> dict[int, Groups]:
    """Part `LOW` has the codes up to `low`, `HIGH` the others, and `side` the code `missing`.

    >>> cut({0: [0, 1, 2]}, [4, 7, 9], low=4, side=APART, missing=9)
    {0: {0: [0]}, 1: {0: [1]}, 2: {0: [2]}}
    """
    parts: dict[int, Groups] = {LOW: {}, HIGH: {}}
    for label, rows in groups.items():
        lows: list[int] = []
        highs: list[int] = []
        apart: list[int] = []
        gaps = (lows, highs, apart)[side]
        for row in rows:
            code = codes[row]
            if code <= low:
                lows.append(row)
            elif code != missing:
                highs.append(row)
            else:
                gaps.append(row)
        if lows:
            parts[LOW][label] = lows
        if highs:
            parts[HIGH][label] = highs
        if apart:
            parts.setdefault(APART, {})[label] = apart
    return parts


def parted(groups: Groups, codes: Sequence[int], subset: Container[int]) -> dict[int, Groups]:
    """Part 0 has the codes in `subset`, and part 1 the others.

    >>> parted({0: [0, 1, 2]}, [4, 7, 9], {7})
    {0: {0: [1]}, 1: {0: [0, 2]}}
    """
    parts: dict[int, Groups] = {0: {}, 1: {}}
    for label, rows in groups.items():
        inside: list[int] = []
        outside: list[int] = []
        for row in rows:
            (inside if codes[row] in subset else outside).append(row)
        if inside:
            parts[0][label] = inside
        if outside:
            parts[1][label] = outside
    return parts
