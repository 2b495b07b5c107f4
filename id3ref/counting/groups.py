"""Row numbers, grouped by label and divided by code."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from id3ref.values import Value

Groups: TypeAlias = dict[Value, list[int]]  # row numbers by label, in label order
Codes: TypeAlias = Sequence[int] | Mapping[int, int]  # by row number


def divided(groups: Groups, codes: Codes, width: int) -> dict[int, Groups]:
    """The rows with each code from 0 to `width`, still grouped by label."""
    parts: dict[int, Groups] = {}
    for label, rows in groups.items():
        if len(rows) > 3 * width:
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


def binned(rows: Iterable[int], codes: Codes, width: int) -> list[list[int]]:
    """The rows with each code from 0 to `width`.

    >>> binned([0, 1, 2], [1, 0, 1], 2)
    [[1], [0, 2]]
    """
    bins: list[list[int]] = [[] for _ in range(width)]
    for row in rows:
        bins[codes[row]].append(row)
    return bins
