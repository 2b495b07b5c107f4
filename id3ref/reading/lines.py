"""Sets of line numbers, written as in 2-3,58-."""

import re
import sys
from bisect import bisect
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from id3ref.errors import Id3Error

NO_END = sys.maxsize


class Skipping(NamedTuple):
    """The lines that a user says are not data."""

    ranges: tuple[range, ...] = ()  # in order, and apart
    is_final: bool = False  # the user has added "none", so every other line is data

    def has(self, line: int) -> bool:
        begun = bisect(self.ranges, line, key=attrgetter("start"))
        return begun > 0 and line in self.ranges[begun - 1]

    def advice(self, more: Iterable[range]) -> str:
        """The option that leaves out more lines as well."""
        return f"`skip_lines={spelt([*self.ranges, *more])!r}`"

    @property
    def advice_to_keep(self) -> str:
        """The option that leaves out no other line."""
        return f"`skip_lines={f'{spelt(self.ranges)},none'.lstrip(',')!r}`"


def skipping(given: str | Iterable[int]) -> Skipping:
    """The lines that a user names.

    >>> skipping("2-3, 7").ranges, skipping([3, 2]).ranges, skipping("none").is_final
    ((range(2, 4), range(7, 8)), (range(2, 4),), True)
    """
    is_list = isinstance(given, Iterable) and not isinstance(given, str)
    text = ",".join(map(str, given)) if is_list else str(given)
    pieces = set(map(str.strip, text.split(",")))
    return Skipping(_joined(map(_one_range, sorted(pieces - {"", "none"}))), "none" in pieces)


def _one_range(piece: str) -> range:
    if re.fullmatch(r"[1-9]\d{0,15}(-\d{0,16})?", piece):
        first, last = piece.split("-")[0], piece.split("-")[-1]
        lines = range(int(first), int(last or NO_END - 1) + 1)
        if lines:
            return lines
    raise Id3Error(f"`skip_lines=` takes line numbers from 1, such as 2-3,58-; not {piece!r}")


def _joined(ranges: Iterable[range]) -> tuple[range, ...]:
    """In order, with those that touch or overlap made one."""
    result: list[range] = []
    for each in sorted(filter(None, ranges), key=attrgetter("start")):
        if result and each.start <= result[-1].stop:
            result[-1] = range(result[-1].start, max(result[-1].stop, each.stop))
        else:
            result.append(each)
    return tuple(result)


def spelt(ranges: Iterable[range]) -> str:
    """As a user would write them.

    >>> spelt([range(58, NO_END), range(2, 4), range(7, 8)])
    '2-3,7,58-'
    """
    spans = (f"{each[0]}-{each[-1]}" if len(each) > 1 else str(each[0]) for each in _joined(ranges))
    return ",".join(spans).removesuffix(str(NO_END - 1))


def blanked(lines: Iterable[str], unwanted: Skipping, skipped: list[str]) -> Iterator[str]:
    """With an empty line in place of each that is named, so that the others keep their numbers.

    The lines that are taken out are added to `skipped`.

    >>> list(blanked(["a", "b", "c"], skipping("2"), []))
    ['a', '\\n', 'c']
    """
    for number, line in enumerate(lines, 1):
        if unwanted.has(number):
            skipped.append(line)
            yield "\n"
        else:
            yield line
