"""A JSON array of objects, or JSON Lines. A key that a row lacks is a missing value."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from reprlib import repr as shortened
from typing import NamedTuple

from attrs import evolve

from id3ref.errors import Id3Error
from id3ref.reading.cells import Cells
from id3ref.reading.json_text import JSON, parsing_json
from id3ref.reading.sheet import Sheet
from id3ref.reading.spelling import tidy
from id3ref.table.encoding import encode
from id3ref.table.frame import Frame, column_of
from id3ref.values import Kind, Row, Value, kind_of

_CONTENT = re.compile(r"\S")


class _Item(NamedTuple):
    """What should be a row, and where it stands."""

    place: str
    content: object


class _Rank(NamedTuple):
    """Where a key comes among the columns."""

    follows: int  # the position of the key in the longest row that it comes after
    found: int  # how many keys were found before it


def read_json(blank: Sheet, text: str, name: str) -> Sheet:
    """Take each object as a row. A column's kind is checked only if the column is used.

    >>> from id3ref.reading.pattern import Pattern
    >>> from id3ref.schema import Layout
    >>> blank = Sheet({}, Pattern(), Layout())
    >>> list(read_json(blank, '{"a": 1.5} {"b": true}', "a file").cells)
    [{'b': None, 'a': '1.5'}, {'b': 'true', 'a': None}]
    """
    with parsing_json(name):
        items = list(_documents(text))
    match items:
        case [_Item(content=list(array))]:
            items = [_Item(f"row {at}", content) for at, content in enumerate(array, 1)]
    places = [f"{name}, {item.place}" for item in items]
    rows = [_row(item.content, place, blank.layout.verbatim) for item, place in zip(items, places)]
    keys = _names(rows)
    absent = blank.pattern.absent_from(keys)
    if absent:
        blank.note(f"no row has {' or '.join(map(repr, absent))}, taken as missing")
    with parsing_json(name):
        texts = {key: column_of([_text(row.get(key)) for row in rows]) for key in keys + absent}
    frame = Frame(texts, locate=places.__getitem__)
    return evolve(blank, cells=frame, format="json", own_kind=partial(_own_kind, rows, frame))


def _own_kind(rows: Sequence[Row], frame: Frame, cells: Cells) -> Kind | None:
    """The kind that JSON gave a column's cells, or None if they are to be read as text is."""
    key = cells.name
    if key not in frame.columns or all(isinstance(row.get(key), str | None) for row in rows):
        return None
    is_missing = [not text or text in cells.gaps for text in cells.texts]
    codes = frame.columns[key].codes
    own = [{key: None if is_missing[code] else row[key]} for row, code in zip(rows, codes)]
    try:
        values = encode(own, [key], whole=False, locate=frame.locate).columns[key].values
    except Id3Error as error:
        if cells.reading.nominal or _are_names(cells, [row[key] for row in own]):
            return None
        raise Id3Error(f"{error}{cells.ways_out}") from None
    return next(filter(None, map(kind_of, values)), None)


def _are_names(cells: Cells, own: Sequence[Value]) -> bool:
    """Among titles that seldom repeat, 1776 is one more title."""
    texts = {value for value in own if isinstance(value, str)}
    return cells.seldom_repeats and 2 * len(texts) > len(cells.present)


def _text(value: Value) -> str | None:
    if value is None or value != value:  # only NaN differs from itself
        return None
    return str(value) if type(value) in (str, int, float) else json.dumps(value, ensure_ascii=False)


def _documents(text: str) -> Iterator[_Item]:
    line, counted_to = 1, 0
    found = _CONTENT.search(text)
    while found:
        line += text.count("\n", counted_to, found.start())
        counted_to = found.start()
        document, end = JSON.raw_decode(text, found.start())
        yield _Item(f"line {line}", document)
        found = _CONTENT.search(text, end)


def _row(item: object, place: str, verbatim: bool) -> Row:
    if not isinstance(item, dict):
        raise Id3Error(f'{place} is {shortened(item)}; a row is an object, as in {{"a": 1}}')
    match list(item.values()):
        case [list(inner)]:
            raise Id3Error(f"{place} wraps {shortened(inner)}; save just the array of objects")
    row = item if verbatim else {tidy(key): value for key, value in item.items()}
    if len(row) < len(item):
        raise Id3Error(f"{place} has two keys that differ only in spaces or accents; rename one")
    return row


def _names(rows: Iterable[Row]) -> list[str]:
    """Every key, each after the one it follows in a row, so that the last column stays last."""
    shapes = sorted(dict.fromkeys(map(tuple, rows)), key=lambda keys: (-len(keys), sorted(keys)))
    longest = shapes[0] if shapes else ()
    ranks = {key: _Rank(position, position) for position, key in enumerate(longest)}
    for keys in shapes:
        follows = -1
        for key in keys:
            follows = ranks.setdefault(key, _Rank(follows, len(ranks))).follows
    return sorted(ranks, key=ranks.__getitem__)
