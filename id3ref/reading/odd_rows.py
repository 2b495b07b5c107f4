"""The rows of a CSV file that are not data: units, questions, notes, totals and further tables."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import islice, takewhile
from reprlib import repr as shortened
from typing import NamedTuple

from id3ref.errors import Id3Error
from id3ref.reading.header import filled, is_a_remark, is_clearly_header, is_header
from id3ref.reading.likeness import (
    SAMPLE,
    Fit,
    Shape,
    Written,
    belonging,
    first_word,
    fits,
    oddness,
    shape,
    words_in,
)
from id3ref.reading.lines import Skipping
from id3ref.reading.rows import Body
from id3ref.reading.spelling import MISSING
from id3ref.reading.total_words import is_just_total, name_of_row, says_total

_NAMES = frozenset([Shape.DATE, Shape.FIGURES, Shape.CODE, Shape.WORD])
_UNLIKE = 3  # rows that have so many points are not data
_SET_OFF = 2  # points for coming after an empty line
_FEWEST = 2  # so many rows must stand above a note, or above another table
_SEVERAL = 3
_NEAR = 20  # rows on each side that a line in the middle is held to
_MOST_JUDGED = 200
_NO_DATA = "a header, a total or a note"


class FileRows(NamedTuple):
    """A file's rows, each of which can be held to the others."""

    body: Body
    markers: frozenset[str]  # cells that mean missing
    sample: Mapping[int, Written]  # some rows, by their index

    def fits(self, row: Written, others: Collection[int]) -> list[Fit]:
        return fits(row, [cells for at, cells in self.sample.items() if at in others], self.markers)

    def occurrences(self, index: int, position: int) -> int:
        """How many rows have the cell that this one has in that position."""
        codes = list(self.body.cells.columns.values())[position].codes
        return codes.count(codes[index])

    def is_unique(self, index: int, position: int) -> bool:
        return self.occurrences(index, position) == 1

    def stands_out_as_total(self, row: Written) -> bool:
        """Has its name such a word as Total or Average, which most rows' names have not?"""
        saying_so = sum(says_total(first_word(other)) for other in self.sample.values())
        return says_total(first_word(row)) and 2 * saying_so <= len(self.sample)

    def is_total(self, index: int) -> bool:
        """Does its first cell say just Total, as none of several other rows does?"""
        row = self.body.row(index)
        name, has_others = first_word(row), len(self.body.cells) > _FEWEST
        return has_others and is_just_total(name) and self.is_unique(index, row.index(name))


def table_of(body: Body, markers: frozenset[str]) -> FileRows:
    """With the rows near each end as its sample, but for those that may well be notes.

    >>> from id3ref.reading.rows import read_body
    >>> table_of(read_body([(2, ["1", "a"]), (3, ["Note"])], ["n", "y"], "it"), frozenset()).sample
    {0: ['1', 'a']}
    """
    every = range(len(body.cells))
    rows = {at: body.row(at) for at in [*every[: SAMPLE // 2], *every[-SAMPLE // 2 :]]}
    return FileRows(body, markers, {at: row for at, row in rows.items() if not is_a_remark(row)})


def rows_of_data(table: FileRows) -> range:
    """All rows but the odd ones at each end, and but those of any further table.

    >>> from id3ref.reading.rows import read_body
    >>> lines = [["kg"], ["1"], ["2"], ["7"], ["9"], ["See the notes."]]
    >>> rows_of_data(table_of(read_body(enumerate(lines, 2), ["n"], "a file"), frozenset()))
    range(1, 5)
    """
    rows = _without_odd_start(table, range(len(table.body.cells)), spared=1)
    rows = _before_next_table(table, rows)
    upwards = _without_odd_start(table, rows[::-1], spared=_FEWEST)
    return rows[: len(upwards)]


def _without_odd_start(table: FileRows, inwards: range, spared: int) -> range:
    """Each row is held to those further in. The odd ones go if together they are clearly unlike."""
    judged = range(min(len(inwards) - spared, _MOST_JUDGED))
    each = (_points_at_an_end(table, inwards[at], inwards[at + 1 :]) for at in judged)
    points = list(takewhile(lambda points: points > 0, each))
    return inwards[len(points) :] if sum(points) >= _UNLIKE else inwards


def _points_at_an_end(table: FileRows, index: int, others: range) -> int:
    row = table.body.row(index)
    found = table.fits(row, others)
    names_its_numbers = table.stands_out_as_total(row) and Fit.SEEN not in found
    if table.is_total(index) or (names_its_numbers and belonging(found)):
        return _UNLIKE
    if index == 0 and _completes_header(table, found):
        return _UNLIKE
    points = oddness(found) + is_a_remark(row)
    if points > 0 and _has_usual_words(table, index):
        return 0
    return points + _SET_OFF if points > 0 and index in table.body.breaks else points


def _has_usual_words(table: FileRows, index: int) -> bool:
    """Do most of its cells stand in several other rows too, though not in the sample?"""
    row = table.body.row(index)
    usual = [at for at, cell in enumerate(row) if cell and table.occurrences(index, at) > _SEVERAL]
    return 2 * len(usual) > len(row)


def _completes_header(table: FileRows, found: Collection[Fit]) -> bool:
    """A survey names each answer in a second row, below the blanks that follow its question."""
    row, names = table.body.row(0), list(table.body.cells.columns)
    under_blanks = [row[at] for at in range(1, len(row)) if names[at] == f"column {at + 1}"]
    names_them = 0 < len(under_blanks) < len(row) - 1 and all(under_blanks)
    alone_has_no_respondent = not row[0] and table.is_unique(0, 0)
    return names_them and (alone_has_no_respondent or Fit.FOREIGN in found)


def _before_next_table(table: FileRows, rows: range) -> range:
    """A second header stands after an empty line or a title, or else has a value of its own."""
    breaks = sorted(table.body.breaks)[:SAMPLE]
    suspects = {*breaks, *(row + 1 for row in breaks), *_rare_rows(table.body)}
    inside = (row for row in sorted(suspects) if row in rows[_FEWEST:-1])
    return range(rows.start, next((row for row in inside if _is_a_header(table, row)), rows.stop))


def _rare_rows(body: Body) -> Iterable[int]:
    """The name of a column occurs only once. That shows best in the column with fewest values."""
    codes = min(body.cells.columns.values(), key=lambda column: len(column.values)).codes
    once = (code for code, rows in Counter(codes).items() if rows == 1)
    return map(codes.index, islice(once, SAMPLE))


def _is_a_header(table: FileRows, index: int) -> bool:
    """Would it pass as the header both of the rows above it and of those below it?

    If no empty line sets it off, several of its cells must be unlike their columns.
    """
    body, row = table.body, table.body.row(index)
    # A name that the first header has too, such as a year, tells nothing about the rows.
    own = [cell if cell != name else "" for cell, name in zip(row, body.cells.columns)]
    words = words_in(row)
    if not 1 < len(set(words)) == len(words) or not _NAMES.issuperset(map(shape, own)):
        return False
    every = range(len(body.cells))
    above = list(map(body.row, every[:index][-_NEAR:]))
    below = list(map(body.row, every[index + 1 :][:_NEAR]))
    found = fits(own, above, table.markers)
    is_set_off = not {index, index - 1}.isdisjoint(body.breaks)  # a title may stand between
    is_unlike = len(found) - found.count(Fit.UNTOLD) > 1 and oddness(found) >= _UNLIKE
    if belonging(found) or not (is_set_off or is_unlike):
        return False
    sides, names = (above, below), row[: filled(row)]
    is_clear = any(is_clearly_header(names, rows, table.markers) for rows in sides)
    return is_clear and all(is_header(names, rows, table.markers) for rows in sides)


def not_data(
    body: Body, rows: Collection[int], skipping: Skipping, hint: str = "", what: str = _NO_DATA
) -> Id3Error:
    """The error for rows that should be left out.

    >>> from id3ref.reading.rows import read_body
    >>> body = read_body([(2, ["kg"])], ["n"], "it")
    >>> print(not_data(body, [0], Skipping()))  # doctest: +ELLIPSIS
    it, line 2 ('kg') looks like ...; leave it out with `skip_lines='2-'`, or use ...
    """
    place, name = body.cells.locate(min(rows)), name_of_row(body.row(min(rows)))
    return Id3Error(
        f"{place} ({shortened(name)}) looks like {what}, not like data; "
        f"leave it out with {skipping.advice(body.lines_of(rows))}{hint}, "
        f"or use {skipping.advice_to_keep} if it is data"
    )


def words_to_skip(table: FileRows, skipped: Iterable[Written]) -> set[str]:
    """The words by which a new file's rows can be known to be no more data than these lines.

    >>> from id3ref.reading.rows import read_body
    >>> body = read_body([(2, ["Ash", "10"])], ["town", "n"], "a file")
    >>> words_to_skip(table_of(body, frozenset()), [["Total", "30"], ["Elm", "20"]])
    {'Total'}
    """
    words = set()
    for line in skipped:
        is_data = line[0].strip() and oddness(table.fits(line, table.sample)) < 0
        if not is_data or says_total(name_of_row(line)):
            words |= {word for word in words_in(line) if shape(word) is not Shape.NUMBER}
    for column in table.body.cells.columns.values():
        words = words.difference(map(str.strip, map(str, column.values)))
    return words - {*MISSING, *table.markers}
