"""What a user may say about how a file is written."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeAlias, TypedDict

from id3ref.errors import Id3Error, unknown
from id3ref.schema import Mark
from id3ref.table.encoding import require_columns
from id3ref.table.frame import Frame

Missing: TypeAlias = Collection[str | float] | Mapping[str, Collection[str | float]]

_LISTS = ("missing", "nominal", "numeric", "ignore")


class ReadOptions(TypedDict, total=False):
    """The keyword options of every function that reads a table."""

    header: bool | None  # False names the columns "column 1" and so on
    skip_lines: str | Collection[int]  # lines that are not data, such as "2-3,58-", or "none"
    pad: bool  # a short row lacks its last values
    quotes: bool  # False takes quotation marks as part of the text
    missing: Missing  # cells that mean missing, besides an empty one and ?; or such by column
    encoding: str | None  # "utf-8" unless given
    separator: str | None  # found among comma, tab, semicolon and bar unless given
    decimal: Mark | None  # settles numbers such as 1,234
    date_format: str | Collection[str] | None  # as for strptime; settles such as 01/03/2024
    nominal: Collection[str]  # columns whose cells are categories, even if they look like numbers
    numeric: Collection[str]  # columns whose cells are amounts, even if they look like codes
    ignore: Collection[str]  # columns to leave out, whatever they hold
    any_case: bool  # letter case never matters, even in a short code
    verbatim: bool  # trim nothing, respell nothing, and guess nothing
    note: Callable[[str], object]  # is told what was decided; without it, that is an Id3Warning


def date_formats(options: ReadOptions) -> tuple[str, ...]:
    """The formats that were given, which may be one or several.

    >>> date_formats({"date_format": "%Y%m%d"})
    ('%Y%m%d',)
    """
    return _texts(options.get("date_format") or ())


def require_valid(options: ReadOptions) -> None:
    """Refuse an option that there is not, or a value that it cannot take.

    >>> require_valid({"missing": "NA"})
    Traceback (most recent call last):
    id3ref.errors.Id3Error: missing takes a list, such as ['NA']
    """
    for name, given in options.items():
        if name not in ReadOptions.__annotations__:
            raise unknown("option", name, ReadOptions.__annotations__)
        if name in _LISTS and isinstance(given, str | int | float):
            raise Id3Error(f"{name} takes a list, such as [{given!r}]")
    if options.get("decimal") not in (None, ".", ","):
        raise Id3Error(f"decimal is '.' or ',', not {options['decimal']!r}")
    separator = options.get("separator") or ","
    if not re.fullmatch(r'[^"\r\n]', separator if isinstance(separator, str) else ""):
        raise Id3Error(f"the separator must be one character, such as ';', not {separator!r}")
    for date_format in date_formats(options):
        from id3ref.reading.date_formats import require_format

        require_format(date_format)


def markers_by_column(missing: Missing, cells: Frame) -> dict[str, tuple[str, ...]]:
    """In a list, "age=Unknown" is for one column, and any other marker is for all.

    >>> from id3ref.table.encoding import to_frame
    >>> markers_by_column(["age=Unknown", -9], to_frame([{"age": "30", "y": "no"}]))
    {'age': ('Unknown', '-9'), 'y': ('-9',)}
    """
    if isinstance(missing, Mapping):
        require_columns(missing, cells.columns)
        return {name: _texts(given) for name, given in missing.items()}
    markers: dict[str, tuple[str, ...]] = dict.fromkeys(cells.columns, ())
    for text in map(str, missing):
        aimed_at = [name for name in markers if text.startswith(f"{name}=")]
        if aimed_at:
            name = max(aimed_at, key=len)
            markers[name] += (text.removeprefix(f"{name}="),)
        elif "=" in text[1:] and all(text not in each.values for each in cells.columns.values()):
            raise unknown("column", text.rpartition("=")[0], markers)
        else:
            markers = {name: (*others, text) for name, others in markers.items()}
    return markers


def all_markers(options: ReadOptions) -> frozenset[str]:
    """The cells that mean missing in some column, for use before the columns have names.

    >>> sorted(all_markers({"missing": {"age": ["Unknown"]}}))
    ['Unknown']
    """
    missing = options.get("missing", ())
    if isinstance(missing, Mapping):
        return frozenset(text for given in missing.values() for text in _texts(given))
    texts = _texts(missing)
    return frozenset([*texts, *(text.rpartition("=")[2] for text in texts)])


def _texts(given: object) -> tuple[str, ...]:
    """One value, or several."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return (str(given),)
    return tuple(map(str, given))
