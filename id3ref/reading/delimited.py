"""CSV and its relatives, down to cells of text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from attrs import evolve

from id3ref.errors import Id3Error
from id3ref.reading.bare_na import quotes_every_name, with_bare_na_marked
from id3ref.reading.header import filled, header_index, names_among, numbered, usual
from id3ref.reading.likeness import SAMPLE, Written
from id3ref.reading.odd_rows import FileRows, table_of, words_to_skip
from id3ref.reading.options import all_markers
from id3ref.reading.pattern import Pattern
from id3ref.reading.refusals import refuse_other_than_data, refuse_totals
from id3ref.reading.rows import Body, read_body, refuse_misfits
from id3ref.reading.separators import ONE_COLUMN, lenient_cells, numbered_cells, separator_of
from id3ref.reading.sheet import Sheet
from id3ref.reading.spelling import tidy
from id3ref.reading.total_words import name_of_row
from id3ref.schema import Layout

Lines: TypeAlias = Iterator[tuple[int, list[str]]]  # the cells of each, after its number

_HINT = r'"?sep=([^"\r\n])"?\1*+\s*'  # a first line that tells Excel the separator
_OPENING = 256  # the header is among so many of the first lines
_MOST_REMEMBERED = 50  # skipped rows, so that a model stays small


class _Opening(NamedTuple):
    """How a file begins."""

    titles: Sequence[Written]
    start: int  # the number of the table's first line
    first: list[str]  # which is the header, if it has one
    below: Sequence[tuple[int, list[str]]]


class _Read(NamedTuple):
    """A table's rows, and how they were written."""

    body: Body
    layout: Layout


def read_delimited(
    blank: Sheet, head: list[str], rest: Iterator[str], name: str, skipped: Sequence[str]
) -> Sheet:
    """Find the separator and the header, and read the rows. `skipped` fills as `rest` is read.

    >>> blank = Sheet({}, Pattern(), Layout())
    >>> list(read_delimited(blank, ["size;y", "1,5;no"], iter([]), "a file", []).cells)
    [{'size': '1,5', 'y': 'no'}]
    """
    separator = blank.options.get("separator") or _separator(blank.pattern, head, name)
    lines = _lines(blank, head, rest, name, separator)
    opening = _opening(dict(islice(lines, _OPENING)), blank, name)
    body, layout = _body(blank, opening, lines, name, separator)
    if not len(body.cells):
        return blank
    table = table_of(body, all_markers(blank.options))
    # A header shows where a new file's table begins. Without one, only its titles can.
    titles = opening.titles if layout.headless else []
    layout = _remembering(layout, table, chain(titles, lenient_cells(skipped, separator)))
    sheet = evolve(blank, cells=body.cells, layout=layout)
    if not layout.verbatim:
        refuse_other_than_data(sheet, table, opening.first, name, opening.start)
        sheet = evolve(sheet, refuse_totals=partial(refuse_totals, body, sheet.skipping))
    refuse_misfits(body, layout.pad, sheet.skipping)
    return sheet


def _opening(lines: dict[int, list[str]], blank: Sheet, name: str) -> _Opening:
    start = _start(lines, blank.pattern, name)
    at = list(lines).index(start)
    titles = list(filter(filled, list(lines.values())[:at]))
    if titles:
        blank.note(f"{name}: took what is above line {start} as a title")
    return _Opening(titles, start, lines[start], list(lines.items())[at + 1 :])


def _body(blank: Sheet, opening: _Opening, rest: Lines, name: str, separator: str) -> _Read:
    first, lines = opening.first, chain(opening.below, rest)
    below = [cells for _, cells in opening.below if filled(cells)]
    # A single column shows no separator, so it is taken to have that of the model's table.
    shown = separator.replace(ONE_COLUMN, blank.pattern.layout.separator)
    layout = evolve(blank.layout, separator=shown)
    if _is_headless(blank, first):
        names, spare = _names_by_position(first, below, name, blank), 0
        lines, layout = chain([(opening.start, first)], lines), evolve(layout, headless=len(names))
    else:
        names, spare = _names(first, below, separator, blank), len(first) - filled(first)
    body = read_body(_without_remembered(lines, blank, name), names, name, spare)
    if body.empty:
        which = f"{len(body.empty)} empty rows, from line {body.empty[0]}"
        blank.note(f"{name}: left out {which}; ? would keep them")
    return _Read(body, layout)


def _remembering(layout: Layout, table: FileRows, unwanted: Iterable[Written]) -> Layout:
    """Line numbers would be wrong for another file, so a model knows rows by their words."""
    words = words_to_skip(table, islice(filter(filled, unwanted), _MOST_REMEMBERED))
    return evolve(layout, skipped=tuple(sorted({*layout.skipped, *words})))


def _separator(pattern: Pattern, head: Sequence[str], name: str) -> str:
    hint, learned = re.fullmatch(_HINT, head[0]), pattern.layout.separator
    if hint:
        return hint[1]
    if not pattern.readings:
        return separator_of(head, name) or ","
    if names_among(next(filter(filled, lenient_cells(head, ONE_COLUMN)), []), pattern.folded_names):
        return ONE_COLUMN
    # With no names to go by, the model's own will do if it gives all columns, or all but one.
    first = next(filter(filled, lenient_cells(head, learned)), [])
    if pattern.layout.headless - len(first) in (0, 1):
        return learned
    return separator_of(head, name, pattern.folded_names, learned) or learned


def _lines(blank: Sheet, head: list[str], rest: Iterator[str], name: str, separator: str) -> Lines:
    texts: Iterator[str] = chain([re.sub(f"^{_HINT}$", "\n", head[0])], head[1:], rest)
    if quotes_every_name(head[0]) and not (blank.layout.verbatim or blank.pattern.layout.headless):
        texts = with_bare_na_marked(texts)
    lines = numbered_cells(texts, name, evolve(blank.layout, separator=separator))
    unwanted = blank.skipping
    if unwanted.ranges:  # the empty lines in their place must not set off a header as a title
        return ((line, cells) for line, cells in lines if not unwanted.has(line))
    return lines


def _start(opening: dict[int, list[str]], pattern: Pattern, name: str) -> int:
    """The table's first line. A model knows that by its names, or by its number of columns."""
    rows = {line: cells for line, cells in opening.items() if filled(cells)}
    if not rows:
        raise Id3Error(f"{name} is empty; it needs a header line and at least one row")
    names = pattern.folded_names
    named = max(islice(rows, SAMPLE), key=lambda line: names_among(rows[line], names))
    if names_among(rows[named], names):
        return named
    if pattern.layout.headless:
        widest = 0 if pattern.layout.pad else usual(map(len, rows.values()))
        return min(line for line, cells in rows.items() if len(cells) >= widest)
    return list(opening)[header_index(list(opening.values()))]


def _is_headless(sheet: Sheet, first: Written) -> bool:
    """As the user says, or else as the model's table was, unless this file names its columns."""
    header = sheet.options.get("header")
    if header is not None:
        return not header
    return bool(sheet.pattern.layout.headless) and not names_among(
        first, sheet.pattern.folded_names
    )


def _names(first: Written, below: Sequence[Written], separator: str, sheet: Sheet) -> list[str]:
    names = list(first if sheet.layout.verbatim else map(tidy, first))
    if _has_row_names(len(names), below, separator):
        sheet.note("the header is one name short, so took the first column as row names")
        names = ["", *names]
    return numbered(names)


def _has_row_names(names: int, rows: Sequence[Written], separator: str) -> bool:
    """R gives its row names no heading, so every row has one cell more than the header."""
    if not set(map(len, rows)) == {names + 1} == {max(map(filled, rows), default=0)}:
        return False
    firsts = [row[0] for row in rows]
    if separator != ",":
        return len(set(firsts)) == len(firsts) > 1
    # Between commas, the extra cell may be half of a number with a decimal comma.
    return firsts == [str(at + 1) for at in range(max(len(firsts), 3))]


def _names_by_position(
    first: Written, below: Sequence[Written], name: str, sheet: Sheet
) -> list[str]:
    """Names for a file with no header, which may lack the target of the model's own table."""
    pattern = sheet.pattern
    used, learned = max(map(filled, [first, *below])), pattern.layout.headless
    names = numbered([""] * (learned or used))
    if pattern.readings and pattern.readings.keys().isdisjoint(names):
        raise Id3Error(f"the tree's table had a header; copy that line to the top of {name}")
    if not learned or sheet.layout.pad or used <= learned <= len(first):
        return names
    if learned == len(first) + 1 and pattern.target in names:
        return [each for each in names if each != pattern.target]
    raise Id3Error(f"{name} has {len(first)} columns, but the tree's table had {learned}")


def _without_remembered(lines: Lines, sheet: Sheet, name: str) -> Lines:
    """Without the rows that have the words of those that were skipped in the model's table."""
    words = frozenset(sheet.layout.skipped)

    def others() -> Lines:
        for line, cells in lines:
            if name_of_row(cells) in words:
                sheet.note(
                    f"{name}: left out line {line}, which is not data, as in the model's table"
                )
            else:
                yield line, cells

    return others() if words else lines
