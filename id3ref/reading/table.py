"""Reading a table from a file of any format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from io import IOBase
from itertools import chain, islice
from os import PathLike
from typing import Unpack

from attrs import evolve

from id3ref.errors import Id3Error
from id3ref.frozen_map import FrozenMap
from id3ref.model import Model
from id3ref.reading.files import Source, name_of, opened
from id3ref.reading.lines import blanked, spelt
from id3ref.reading.options import ReadOptions, markers_by_column, require_valid
from id3ref.reading.pattern import Pattern, pattern_of
from id3ref.reading.sheet import Sheet
from id3ref.schema import Layout
from id3ref.table.encoding import require_columns, to_frame
from id3ref.table.records import Rows
from id3ref.values import Value

_SAMPLE = 200  # lines that show the separator
_COMMENT = r"\s*(%|#|//|/\*|\*|$)"
_ARFF = r"(?i)\s*@(relation|attribute)\s+\S"
_JSON = r'\s*+(\{\s*+("|}?\s*+$)|\[\s*+([{[]|]?\s*+$))'


def read_table(
    source: Source | Rows, *, like: Model | Rows | None = None, **options: Unpack[ReadOptions]
) -> list[dict[str, Value]]:
    """The rows of a CSV, TSV, ARFF, JSON or JSON Lines file, or of rows whose cells are text.

    "-" is standard input. With `like`, cells are read as those of a tree or of other rows were.

    >>> read_table([{"code": "01", "length": "2.5"}, {"code": "1", "length": "?"}])
    [{'code': '01', 'length': 2.5}, {'code': '1', 'length': None}]
    >>> read_table([{"price": "$1,200.50", "day": "1 Mar 2024"}])
    [{'price': 1200.5, 'day': datetime.date(2024, 3, 1)}]
    """
    return list(read_sheet(source, pattern_of(like), **options).values())


def read_sheet(source: Source | Rows, pattern: Pattern, **options: Unpack[ReadOptions]) -> Sheet:
    """Read a file as far as its cells. What is not given is as it was for the `pattern`.

    >>> list(read_sheet([{"price": "$5"}], Pattern()).cells)
    [{'price': '$5'}]
    """
    require_valid(options)
    layout = Layout(
        encoding=options.get("encoding") or pattern.layout.encoding,
        verbatim=options.get("verbatim") or pattern.layout.verbatim,
        pad=options.get("pad") or pattern.layout.pad,
        skipped=pattern.layout.skipped,
        any_case=options.get("any_case") or pattern.layout.any_case,
        quotes=options.get("quotes", True) and pattern.layout.quotes,
    )
    blank = Sheet(options, pattern, layout)
    if isinstance(source, Iterable) and not isinstance(source, str | bytes | PathLike | IOBase):
        if blank.skipping.ranges:
            raise Id3Error("`skip_lines=` is for a file; leave rows out of a list by slicing it")
        sheet = evolve(blank, cells=to_frame(source))
    else:
        sheet = _read_file(blank, source)
    named = [*options.get("nominal", ()), *options.get("numeric", ()), *options.get("ignore", ())]
    require_columns(named, sheet.cells.columns)
    markers = markers_by_column(options.get("missing", ()), sheet.cells)
    if sheet.format == "arff" and any(markers.values()):
        raise Id3Error("an ARFF file is taken as declared, so `missing=` cannot apply; write ?")
    return evolve(sheet, markers=FrozenMap(markers))


def _read_file(blank: Sheet, source: object) -> Sheet:
    name, encoding = name_of(source), blank.layout.encoding
    if not blank.options.get("encoding") and encoding != "utf-8":
        blank.note(f"reading {name} as {encoding}, like the tree's own table")
    with opened("-" if source == "-" else name, encoding) as stream:
        lines: Iterator[str] = chain([next(stream, "").removeprefix("\ufeff")], stream)
        skipped: list[str] = []
        if blank.skipping.ranges:
            lines = blanked(lines, blank.skipping, skipped)
        sheet = _parsed(blank, lines, name, skipped)
    if not len(sheet.cells):
        raise Id3Error(f"{name} has no rows; it needs column names and at least one row")
    return sheet


def _parsed(blank: Sheet, lines: Iterator[str], name: str, skipped: Sequence[str]) -> Sheet:
    """The first line that is neither empty nor a comment tells the format."""
    head = []
    for line in lines:
        head.append(line)
        if not re.match(_COMMENT, line):
            break
    if "\0" in "".join(head):
        raise UnicodeError("it holds a zero byte")
    # Each format's module is loaded only if it is needed, to keep the start quick.
    if name.lower().endswith(".arff") or re.match(_ARFF, head[-1]):
        from id3ref.reading.arff import read_arff

        return evolve(blank, cells=read_arff(chain(head, lines), name), format="arff")
    if re.match(_JSON, head[-1]):
        from id3ref.reading.json_rows import read_json

        if "".join(head[:-1]).strip():
            cure = f"leave it out with `skip_lines={spelt([range(1, len(head))])!r}`"
            raise Id3Error(f"{name} begins with a comment, which JSON may not; {cure}")
        return read_json(blank, "".join(chain(head, lines)), name)
    from id3ref.reading.delimited import read_delimited

    return read_delimited(blank, [*head, *islice(lines, _SAMPLE)], lines, name, skipped)
