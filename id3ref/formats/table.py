"""Reading a table from a file of any format."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import PurePath
from typing import Literal, TypedDict, Unpack

from attrs import evolve, frozen

from id3ref._toolz import groupby
from id3ref.branches import values_of
from id3ref.counting.encoding import to_frame
from id3ref.counting.frame import Column, Frame
from id3ref.errors import Id3Error
from id3ref.formats.cells import Cells, Style
from id3ref.formats.delimited import read_delimited
from id3ref.formats.files import Source, name_of, opened
from id3ref.formats.numbers import Mark
from id3ref.formats.spelling import folded
from id3ref.tree import Tree, walk
from id3ref.values import Row, Value, kind_of

Format = Literal["delimited", "arff", "json"]
_SUFFIXES: dict[str, Format] = {".csv": "delimited", ".tsv": "delimited", ".arff": "arff"}


class ReadOptions(TypedDict, total=False):
    """The keyword options of every function that reads a table."""

    encoding: str  # "utf-8" unless given
    separator: str | None  # found among comma, tab, semicolon and bar unless given
    decimal: Mark | None  # settles numbers such as 1,234
    missing: Collection[str]  # cells that mean missing, besides an empty one and ?
    nominal: Collection[str]  # columns in which words may stand among numbers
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


@frozen
class Sheet:
    """A file's cells as they were written."""

    cells: Frame
    format: Format
    style: Style

    def only(self, names: Collection[str]) -> "Sheet":
        """Without the other columns, whose oddities then do not matter."""
        return evolve(self, cells=to_frame(self.cells, list(names)))

    def nominal(self, names: Collection[str]) -> "Sheet":
        """With words allowed among the numbers of some more columns."""
        return evolve(self, style=evolve(self.style, nominal={*self.style.nominal, *names}))

    def values(self, like: Tree | Iterable[Row] | None = None) -> Frame:
        """The table that the cells mean."""
        known = {} if like is None else _vocabulary(like)
        frame = self.cells if self.style.verbatim else _renamed(self.cells, known)
        cells = {name: Cells(frame, name, self.style) for name in frame.columns}
        commas = self.format == "delimited" and any(each.marks == [","] for each in cells.values())

        def column(name: str) -> Column:
            if name in known and not (self.format == "arff" and _alike(frame, name, known[name])):
                return cells[name].like(known[name], commas)
            if like is not None and self.format == "delimited":
                return _unneeded(cells[name], commas)
            return self._guessed(cells[name], commas)

        return evolve(frame, columns={name: column(name) for name in frame.columns})

    def _guessed(self, cells: Cells, commas: bool) -> Column:
        column = cells.frame.columns[cells.name]
        if self.format == "delimited":
            return cells.guessed(commas)
        if self.format == "arff":
            return column
        textual = any(isinstance(value, str) for value in column.values)
        return (
            cells.words() if textual and not self.style.verbatim else column.recoded(column.values)
        )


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
    if decimal not in (None, ".", ",") or isinstance(missing, str) or isinstance(nominal, str):
        raise Id3Error("decimal is '.' or ','; missing and nominal are lists of texts")
    name = name_of(source)
    with opened(source, encoding) as stream:
        head = _opening(stream, name)
        format_, lines = (
            _SUFFIXES.get(PurePath(name).suffix.lower()) or _sniff(head),
            chain(head, stream),
        )
        if format_ == "arff":
            from id3ref.formats.arff import read_arff

            cells = read_arff(lines, name)
        elif format_ == "json":
            from id3ref.formats.json_rows import read_json

            cells = read_json("".join(lines), name, verbatim, missing)
        else:
            cells = read_delimited(lines, name, separator, verbatim, note)
    if not len(cells):
        raise Id3Error(f"{name} has no rows; it needs column names and at least one row")
    return Sheet(cells, format_, Style(verbatim, decimal, missing, nominal, note))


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


def _vocabulary(like: Tree | Iterable[Row]) -> dict[str, set[Value]]:
    if not isinstance(like, Tree):
        return {name: set(column.values) for name, column in to_frame(like).columns.items()}
    known: dict[str, set[Value]] = {}
    for _, _, parent, branch in walk(like):
        if parent is not None:
            known.setdefault(parent.attribute, set()).update(values_of(branch))
    return known


def _renamed(frame: Frame, known: Mapping[str, object]) -> Frame:
    """A column that the tree lacks under this spelling, but has under just one other, is that."""
    wanted = groupby(folded, [name for name in known if name not in frame.columns])
    offered = groupby(folded, [name for name in frame.columns if name not in known])
    new = {
        names[0]: wanted[key][0]
        for key, names in offered.items()
        if len(names) == 1 == len(wanted.get(key, ()))
    }
    return evolve(
        frame, columns={new.get(name, name): each for name, each in frame.columns.items()}
    )


def _alike(frame: Frame, name: str, known: Collection[Value]) -> bool:
    return len({kind_of(value) for value in (*frame.columns[name].values, *known)} - {None}) < 2


def _unneeded(cells: Cells, commas: bool) -> Column:
    """An oddity in a column that the tree never tests must not stop a prediction."""
    try:
        return cells.guessed(commas)
    except Id3Error:
        return cells.frame.columns[cells.name].recoded(cells.texts)
