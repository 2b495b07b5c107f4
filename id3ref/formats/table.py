"""Reading a table from a file of any format."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, islice
from pathlib import PurePath
from typing import TypedDict, Unpack

from id3ref.errors import Id3Error
from id3ref.formats.cells import Style
from id3ref.formats.delimited import find_separator, read_delimited
from id3ref.formats.files import Source, name_of, opened
from id3ref.formats.numbers import Mark
from id3ref.formats.sheet import Format, Sheet
from id3ref.tree import Tree
from id3ref.values import Row, Value

_SUFFIXES: dict[str, Format] = {".csv": "delimited", ".tsv": "delimited", ".arff": "arff"}


class ReadOptions(TypedDict, total=False):
    """The keyword options of every function that reads a table."""

    encoding: str  # "utf-8" unless given
    separator: str | None  # found among comma, tab, semicolon and bar unless given
    decimal: Mark | None  # settles numbers such as 1,234
    missing: Collection[str]  # cells that mean missing, besides an empty one and ?
    nominal: Collection[str]  # columns whose cells are categories, even if they look like numbers
    verbatim: bool  # trim nothing, respell nothing, and guess nothing
    note: Callable[[str], None]  # is told of each title skipped and word respelt


def read_table(
    source: Source, *, like: Tree | Iterable[Row] | None = None, **options: Unpack[ReadOptions]
) -> list[dict[str, Value]]:
    """The rows of a CSV, TSV, ARFF, JSON or JSON Lines file; "-" is standard input.

    With `like`, cells are read in the kinds and spellings of a tree or of other rows.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder, open(f"{folder}/table.csv", "w") as file:
    ...     print("code,length,fish", "01,2.5,yes", "1,?,None", sep="\\n", file=file, flush=True)
    ...     read_table(file.name)
    [{'code': '01', 'length': 2.5, 'fish': 'yes'}, {'code': '1', 'length': None, 'fish': 'None'}]
    """
    return list(read_sheet(source, **options).values(like))


def read_sheet(
    source: Source,
    *,
    encoding: str = "utf-8",
    separator: str | None = None,
    decimal: Mark | None = None,
    missing: Collection[str] = (),
    nominal: Collection[str] = (),
    verbatim: bool = False,
    note: Callable[[str], None] = lambda _: None,
) -> Sheet:
    """Read a file as far as its cells."""
    if decimal not in (None, ".", ","):
        raise Id3Error(f"decimal is '.' or ',', not {decimal!r}")
    if isinstance(missing, str) or isinstance(nominal, str):
        raise Id3Error("missing and nominal take lists, such as missing=['NA']")
    name, style = name_of(source), Style(verbatim, decimal, missing, (), note)
    with opened(source, encoding) as stream:
        sheet = _parsed(stream, name, separator, style)
    if not len(sheet.cells):
        raise Id3Error(f"{name} has no rows; it needs column names and at least one row")
    return sheet.nominal(nominal)


def _parsed(stream: Iterator[str], name: str, separator: str | None, style: Style) -> Sheet:
    head, suffix = _opening(stream, name), PurePath(name).suffix.lower()
    match _SUFFIXES.get(suffix) or _sniff(head):
        case "arff":
            from id3ref.formats.arff import read_arff

            if style.missing:
                raise Id3Error(f"{name} is taken as declared, so --missing cannot apply; write ?")
            return Sheet(read_arff(chain(head, stream), name), "arff", style)
        case "json":
            from id3ref.formats.json_rows import read_json

            return read_json("".join(chain(head, stream)), name, style)
    head += islice(stream, 200)
    separator = separator or find_separator(head)
    cells = read_delimited(chain(head, stream), name, separator, style.verbatim, style.note)
    return Sheet(cells, "delimited", style, semicolons=separator == ";")


def _opening(stream: Iterator[str], name: str) -> list[str]:
    """The lines up to the first that is neither empty nor an ARFF comment."""
    head: list[str] = []
    for line in stream:
        head.append(line if head else line.removeprefix("\ufeff"))
        if "\0" in line:
            raise Id3Error(f"{name} is not plain text; save it as CSV, or try --encoding utf-16")
        if head[-1].strip()[:1] not in "%":
            break
    return head


def _sniff(head: list[str]) -> Format:
    last = head[-1].strip() if head else ""
    if re.match(r"@(relation|attribute)\b", last, re.IGNORECASE):
        return "arff"
    return "json" if re.match(r'\{\s*(["}]|$)|\[\s*([][{]|$)', last) else "delimited"
