"""From the lines of a CSV file to their cells."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from id3ref.errors import Id3Error
from id3ref.reading.header import names_among, usual
from id3ref.schema import Layout

ONE_COLUMN = "\x1f"  # a separator that no line has

_SEPARATORS = "\t;|,"  # a tie goes to the first, since a comma is the likeliest to be in a cell
_QUOTED = r'"(?:[^"]|"")*+"'


class _Merit(NamedTuple):
    """How well a separator suits a file. Each field counts only where those before it tie."""

    names: int  # the most of a model's names that it finds in one line
    regularity: float  # the share of the lines that it gives the usual number of cells
    fits_quotes: bool


def separator_of(head: Sequence[str], name: str, names: Collection[str] = (), own: str = "") -> str:
    """The separator with most merit, or "" for one column. A model has `names`, and its `own`.

    >>> separator_of(["kg, net;y", "1,5;a"], "a file")
    ';'
    """
    text = "".join(head)
    first, *others = text.strip().splitlines() or [""]
    if re.fullmatch(r'"[^"]*"( "[^"]*")+', first.strip()):  # as R's write.table has it
        return " "
    merits = {each: _merit(head, each, names) for each in own + _SEPARATORS if each in text}
    best = max(merits, key=merits.__getitem__, default="")
    if best and merits[best].regularity:
        return best
    for other in re.findall(r"[^\w\"'.-]", first.strip())[:9]:
        if others and _merit(head, other, names).regularity > 0.9:
            raise Id3Error(
                f"{name} would have only one column; if its cells are separated by {other!r}, "
                f"use `separator={other!r}`, and if not, `separator=','`"
            )
    return ""


def _merit(head: Sequence[str], separator: str, names: Collection[str]) -> _Merit:
    rows = list(filter(None, lenient_cells(head, separator)))
    found = max((names_among(cells, names) for cells in islice(rows, 30)), default=0)
    widths = list(map(len, rows))
    regularity = widths.count(usual(width for width in widths if width > 1)) / max(len(rows), 1)
    with suppress(Id3Error):
        list(numbered_cells(iter(head), "", Layout(separator=separator)))
        return _Merit(found, regularity, fits_quotes=True)
    return _Merit(found, regularity, fits_quotes=False)


def lenient_cells(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """The cells of lines that may not be well formed, as far as they can be read.

    >>> list(lenient_cells(['a, "b" c'], ","))
    [['a', 'b c']]
    """
    with suppress(csv.Error):
        yield from csv.reader(lines, delimiter=separator, skipinitialspace=True)


def numbered_cells(
    lines: Iterator[str], name: str, layout: Layout
) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row, after the number of the line on which it starts.

    >>> list(numbered_cells(iter(['a,"b\\n', 'c"\\n', "d,e\\n"]), "a file", Layout()))
    [(1, ['a', 'b\\nc']), (3, ['d', 'e'])]
    """
    separator, longest = layout.separator, csv.field_size_limit()
    # `split` is quicker than csv, and agrees with it until a line has quotes or padding.
    for line, text in enumerate(lines, 1):
        is_padded = " " in text and f"{separator} " in separator + text
        if is_padded or '"' in text or len(text) > longest:
            yield from _quoted_cells(chain([text], lines), line, name, layout)
            return
        yield line, text.rstrip("\r\n").split(separator)


def _quoted_cells(
    lines: Iterable[str], first: int, name: str, layout: Layout
) -> Iterator[tuple[int, list[str]]]:
    separator, trims = layout.separator, not layout.verbatim
    if layout.quotes:
        mended = _with_standard_quotes(lines, separator, trims and separator != " ")
        reader = csv.reader(mended, delimiter=separator, skipinitialspace=trims, strict=True)
    else:
        reader = csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE)
    line = first
    try:
        for cells in reader:
            yield line, cells
            line = first + reader.line_num
    except csv.Error as error:
        raise Id3Error(
            f"{name}, line {line}: {error}; close every quote, double a quote inside a quoted "
            f"cell, and keep cells to {csv.field_size_limit()} characters; "
            f"or leave the line out by adding `skip_lines='{line}'`, "
            "or use `quotes=False` if the file puts no cell in quotation marks"
        ) from None


def _with_standard_quotes(lines: Iterable[str], separator: str, trims: bool) -> Iterator[str]:
    """A strict reader reports a stray quote, but also objects to two things that do no harm.

    They are spaces after a quoted cell, and R's backslash before a quote inside one.
    """
    edge = re.escape(separator)
    spaced = rf"((?:^|{edge}) *+{_QUOTED}) ++(?=[{edge}\r\n]|$)"
    cell = rf'(?:{_QUOTED}|[^"{edge}]*+)'
    well_formed = rf"{cell}(?:{edge}{cell})*+[\r\n]*"
    for text in lines:
        if '\\"' in text:
            spellings = [text, text.replace('\\"', '""')]
            text = next(filter(re.compile(well_formed).fullmatch, spellings), text)
        yield re.sub(spaced, r"\1", text) if trims and '" ' in text else text
