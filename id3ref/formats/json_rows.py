"""A JSON array of objects, or JSON Lines. A key that a row lacks is a missing value."""

import re
from collections.abc import Iterable, Iterator, Mapping
from reprlib import repr as shortened

from id3ref.counting.encoding import encode
from id3ref.counting.frame import Frame
from id3ref.errors import Id3Error
from id3ref.formats.files import JSON, parsing_json
from id3ref.formats.spelling import NOT_A_NUMBER, tidy
from id3ref.values import Row, Value

_CONTENT = re.compile(r"\S")


def read_json(text: str, name: str, verbatim: bool, missing: Iterable[str]) -> Frame:
    """Take each object as a row."""
    with parsing_json(name):
        documents = list(_documents(text))
    match documents:
        case [(_, list(items))]:
            places = [f"row {position}" for position in range(1, len(items) + 1)]
        case _:
            items = [item for _, item in documents]
            places = [f"line {line}" for line, _ in documents]
    rows = [_row(item, f"{name}, {place}", verbatim) for item, place in zip(items, places)]
    if not rows:
        return Frame({})
    names = _names(rows)
    markers = {"", "?", *missing}
    measured = {key for row in rows for key, value in row.items() if type(value) in (int, float)}

    def cell(row: Row, key: str) -> Value:
        value = row.get(key)
        if not isinstance(value, str) or verbatim:
            return value
        marked = key in measured and tidy(value).casefold() in NOT_A_NUMBER
        return None if marked or tidy(value) in markers else value

    filled = ({key: cell(row, key) for key in names} for row in rows)
    return encode(filled, names, whole=False, locate=lambda row: f"{name}, {places[row]}")


def _documents(text: str) -> Iterator[tuple[int, object]]:
    line, counted, end = 1, 0, 0
    while found := _CONTENT.search(text, end):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        document, end = JSON.raw_decode(text, found.start())
        yield line, document


def _row(item: object, place: str, verbatim: bool) -> Row:
    if not isinstance(item, dict):
        raise Id3Error(f'{place} is {shortened(item)}; a row is an object, as in {{"a": 1}}')
    row = item if verbatim else {tidy(key): value for key, value in item.items()}
    if len(row) < len(item):
        raise Id3Error(f"{place} has two keys that differ only in spaces or accents; rename one")
    return row


def _names(rows: Iterable[Mapping[str, object]]) -> list[str]:
    """Every key, each after the one it follows in a row, so that the last column stays last."""
    names: list[str] = []
    known: set[str] = set()
    for keys in sorted(dict.fromkeys(map(tuple, rows)), key=len, reverse=True):
        for before, key in zip([None, *keys], keys):
            if key not in known:
                names.insert(0 if before is None else names.index(before) + 1, key)
                known.add(key)
    return names
