"""A program's own table: where its rows are in a file, and how to write others just like them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby, pairwise

from attrs import frozen

from id3ref.reading.numbers import number

FEWEST_ROWS = 4
FEWEST_COLUMNS = 3
MOST_COLUMNS = 60
_SEPARATORS = (",", ";", "\t", "|", " ")
_LINE = re.compile(r"[^\r\n]*\S[^\r\n]*")
_IN_BRACKETS = re.compile(r"(?<=[\[{(])[^\[\]{}()]+(?=[\]})])")
_IN_TWO_BRACKETS = re.compile(r"(?<=[\[(])\s*\{[^\[\]{}()]+\}[^\[\]{}()]+(?=[\])])")  # ({}, no)
_KEY = re.compile(r"""^.*["'] *: *|^\s*\w+ *[:=] *""", re.DOTALL)  # as in `"outlook": "sunny"`
_WRAPPING = " \t\r\n\ufeff\"'\\{}"


@frozen(slots=False)
class OwnTable:
    """The text of a file, taken apart around its rows. Cells keep their quotes and spaces.

    >>> [table] = tables_in('sky; wind; go\\n' + '"sun"; low; yes\\n"rain"; high; no\\n' * 2)
    >>> table.header, table.values[0]
    (('sky', 'wind', 'go'), ('rain', 'sun'))
    >>> print(table.text([{0: "sun", 2: "maybe"}]))
    sky; wind; go
    "sun"; high; maybe
    """

    before: str  # all above the rows, with the header
    header: tuple[str, ...]  # empty if it has none
    rows: tuple[tuple[str, ...], ...]
    separator: str  # between two cells
    joint: str  # between two rows
    after: str

    @cached_property
    def _spellings(self) -> Sequence[Mapping[str, str]]:
        """For each column, how each of its values is written."""
        return [{_bare(cell): cell for cell in reversed(cells)} for cells in zip(*self.rows)]

    @cached_property
    def values(self) -> Sequence[tuple[str, ...]]:
        """The values of each column. The least number comes first, as codes are counted."""
        return [tuple(sorted(spellings, key=_rank)) for spellings in self._spellings]

    def is_like(self, other: "OwnTable") -> bool:
        """Has it the same columns, as a file of test rows has?"""
        if self.header or other.header:
            return self.header == other.header
        if len(self.values) != len(other.values):
            return False
        return all(set(mine) & set(theirs) for mine, theirs in zip(self.values, other.values))

    def text(self, rows: Sequence[Mapping[int, str]]) -> str:
        """The file with other rows."""
        lines = [self.separator.join(self.written(row)) for row in rows]
        return self.before + self.joint.join(lines) + self.after

    def written(self, row: Mapping[int, str]) -> list[str]:
        """A row's cells as it writes them. A column that is left out has one value throughout."""
        cells = [row.get(column, values[0]) for column, values in enumerate(self.values)]
        return list(map(_written, cells, self._spellings))


def _rank(value: str) -> tuple[bool, float, str]:
    """A key by which numbers come first, in their order, and then words."""
    amount = number(value)
    return amount is None, amount or 0, value


def _bare(cell: str) -> str:
    return _KEY.sub("", cell).strip(_WRAPPING)


def _written(value: str, spellings: Mapping[str, str]) -> str:
    """A value that the column lacks gets the quotes and spaces of one that it has."""
    if value in spellings:
        return spellings[value]
    known = max(spellings)
    opening, _, closing = spellings[known].rpartition(known)
    return opening + value + closing


def tables_in(text: str) -> Iterator[OwnTable]:
    """The table in a data file, if there is one: its longest run of lines with as many cells.

    >>> [table.separator for table in tables_in("% a note\\n" + "p u N\\nq v Y\\n" * 2)]
    [' ']
    """
    lines = list(_LINE.finditer(text))
    for separator in _SEPARATORS:
        run = _longest_run(lines, separator)
        above = len(_cells(run[0][0], separator)) if run else 0  # ARFF has a line for each column.
        if len(run) >= FEWEST_ROWS and 2 * len(run) > len(lines) - above:
            yield from _table_of(text, run, separator)
            return


def tables_typed_in(text: str) -> Iterator[OwnTable]:
    """The table in source code or in JSON, if there is one: rows in brackets, one after another.

    >>> [table] = tables_typed_in("rows = [" + "['p', 0, 'N'], ['q', 1, 'Y'], " * 2 + "]")
    >>> table.text([{0: "q", 1: "0", 2: "N"}])
    "rows = [['q', 0, 'N'], ]"
    """
    for row in (_IN_TWO_BRACKETS, _IN_BRACKETS):
        run = _longest_run(list(row.finditer(text)), ",")
        rows = _evenly_joined(run, text)
        # A list of names may stand beside the table. A row that we left out would spoil each case.
        inside, outside = _words(rows), _words(list(set(run) - set(rows)))
        if len(rows) >= FEWEST_ROWS and not inside & outside:
            yield from _table_of(text, rows, ",")


def _evenly_joined(run: Sequence[re.Match[str]], text: str) -> list[re.Match[str]]:
    """The most rows that have the same text between each and the next, but for spaces."""

    def joint(pair: tuple[re.Match[str], re.Match[str]]) -> str:
        above, below = pair
        return "".join(text[above.end() : below.start()].split())

    by_joint = groupby(pairwise(run), joint)
    pairs = max((list(alike) for _joint, alike in by_joint), key=len, default=[])
    return list(dict.fromkeys(row for pair in pairs for row in pair))


def _words(rows: Sequence[re.Match[str]]) -> set[str]:
    return {_bare(cell) for row in rows for cell in _cells(row[0], ",")}


def _cells(row: str, separator: str) -> tuple[str, ...]:
    return tuple(row.split() if separator == " " else row.split(separator))


def _longest_run(rows: Sequence[re.Match[str]], separator: str) -> list[re.Match[str]]:
    by_width = groupby(rows, lambda row: len(_cells(row[0], separator)))
    runs = [list(run) for width, run in by_width if FEWEST_COLUMNS <= width <= MOST_COLUMNS]
    return max(runs, key=len, default=[])


def _table_of(text: str, run: Sequence[re.Match[str]], separator: str) -> Iterator[OwnTable]:
    """The first row is a header if none of its cells comes again in its column."""
    rows = [_cells(row[0], separator) for row in run]
    columns = [list(map(_bare, cells)) for cells in zip(*rows)]
    has_header = not any(first and first in rest for first, *rest in columns)
    start = 1 if has_header else 0
    first, second = run[start : start + 2]
    table = OwnTable(
        before=text[: first.start()],
        header=tuple(column[0] for column in columns) if has_header else (),
        rows=tuple(rows[start:]),
        separator=separator,
        joint=text[first.end() : second.start()],
        after=text[run[-1].end() :],
    )
    if sum(len(values) > 1 for values in table.values) >= FEWEST_COLUMNS:
        yield table
