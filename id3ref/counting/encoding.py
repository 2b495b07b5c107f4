"""From a caller's rows to a Frame, refusing whatever is not a table of values."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from operator import itemgetter
from reprlib import repr as shortened
from typing import TypeAlias

from attrs import evolve

from id3ref._toolz import partition_all
from id3ref.counting.frame import Column, Encoder, Frame, Record, row_number
from id3ref.errors import Id3Error, unknown
from id3ref.values import Kind, Row, Value, canonical, kind_of

Locate: TypeAlias = Callable[[int], str]
Witnesses: TypeAlias = dict[type, tuple[int, Value]]  # the first row and cell of each type

_BATCH = 256  # rows at a time: they stay in the cache, and do not set off the garbage collector


def to_frame(rows: Iterable[Row], names: Sequence[str] | None = None) -> Frame:
    """Read `rows` once, keeping the columns in `names`, or all of them.

    >>> to_frame([{"windy": "yes"}, {"windy": "no"}]).columns["windy"].values
    ('no', 'yes')
    """
    if isinstance(rows, Frame):
        require_columns(names or (), rows.columns)
        return evolve(rows, columns={name: rows.columns[name] for name in names or rows.columns})
    if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
        raise Id3Error(f"rows must be a list of dicts, not {shortened(rows)}; see read_table")
    remaining = iter(rows)
    for first in remaining:
        _require_row(first, (), row_number(0))
        require_columns(names or (), first)
        frame = encode(chain([first], remaining), names or list(first), whole=names is None)
        return frame.ordered(first.declared if isinstance(first, Record) else {})
    raise Id3Error("there are no rows; give at least one")


def require_columns(names: Iterable[str], columns: Iterable[str]) -> None:
    """Refuse a name that is not one of the columns."""
    known = dict.fromkeys(columns)
    for name in names:
        if not isinstance(name, str) or name not in known:
            raise unknown("column", name, known)


def encode_records(records: Iterable[Sequence[str]], names: Sequence[str], locate: Locate) -> Frame:
    """Encode a file's records, which have one cell of text for each name."""
    encoders = [Encoder() for _ in names]
    for batch in partition_all(_BATCH, records):
        for encoder, cells in zip(encoders, zip(*batch)):
            encoder.extend(cells)
    return Frame({name: encoder.column() for name, encoder in zip(names, encoders)}, locate=locate)


def encode(
    rows: Iterable[Row], names: Sequence[str], whole: bool, locate: Locate = row_number
) -> Frame:
    """Check and encode rows without keeping them. With `whole`, they may have no other keys."""
    if not names or not all(isinstance(name, str) for name in names):
        raise Id3Error(f"{locate(0)}: a row needs keys, all of them text, not {shortened(names)}")
    encoders = {name: Encoder() for name in names}
    witnesses: dict[str, Witnesses] = {name: {} for name in names}
    start = 0
    for batch in partition_all(_BATCH, rows):
        try:
            for name, cells in zip(names, _columns(batch, names, whole)):
                encoders[name].extend(cells)
                if 0 in encoders[name].book or 1 in encoders[name].book:
                    _witness(cells, start, witnesses[name])
        except (LookupError, TypeError):
            for position, row in enumerate(batch, start):
                _require_row(row, names, locate(position), whole)
            raise
        start += len(batch)
    columns = {
        name: _of_one_kind(name, encoder.column(), witnesses[name], locate)
        for name, encoder in encoders.items()
    }
    return Frame(columns, locate=locate)


def _columns(batch: Sequence[Row], names: Sequence[str], whole: bool) -> Iterable[Sequence[Value]]:
    if whole and set(map(len, batch)) != {len(names)}:
        raise KeyError
    if len(names) == 1:
        return [list(map(itemgetter(*names), batch))]
    return zip(*map(itemgetter(*names), batch))


def _witness(cells: Sequence[Value], start: int, witnesses: Witnesses) -> None:
    """True equals 1, so the distinct values alone would not show that a column has both."""
    for fresh in set(map(type, cells)) - {type(None), *witnesses}:
        for position, cell in enumerate(cells, start):
            if type(cell) is fresh and cell == cell:
                witnesses[fresh] = position, cell
                break


def _of_one_kind(name: str, column: Column, witnesses: Witnesses, locate: Locate) -> Column:
    if set(map(type, column.values)) <= {str, type(None)}:
        return column
    values: list[Value] = []
    firsts: dict[Kind | None, tuple[int, Value]] = {}
    for code, cell in enumerate(column.values):
        try:
            values.append(canonical(cell))
        except Id3Error as error:
            raise _in_cell(locate(column.codes.index(code)), name, error) from None
        if kind_of(cell) not in firsts:
            firsts[kind_of(cell)] = column.codes.index(code), cell
    firsts = {kind_of(cell): (row, cell) for row, cell in witnesses.values()} | firsts
    earliest = sorted(first for kind, first in firsts.items() if kind)
    found = [f"{cell!r} ({kind_of(cell)}) in {locate(row)}" for row, cell in earliest]
    if len(found) > 1:
        raise Id3Error(f"column {name!r} mixes {found[0]} with {found[1]}; make them one kind")
    return Column(values, column.codes)


def _require_row(row: object, names: Sequence[str], place: str, whole: bool = False) -> None:
    if not isinstance(row, Mapping):
        raise Id3Error(f"{place} is {shortened(row)}; make it a dict from column to value")
    for name in names:
        if name not in row:
            raise Id3Error(f"{place} has no key {name!r}; add it, with None if it is missing")
        try:
            kind_of(row[name])
        except Id3Error as error:
            raise _in_cell(place, name, error) from None
    if whole and len(row) > len(names):
        extra = next(key for key in row if key not in names)
        raise Id3Error(f"{place} has a key {extra!r} that row 1 lacks; give all the same keys")


def _in_cell(place: str, name: str, error: Id3Error) -> Id3Error:
    return Id3Error(f"{place}, column {name!r}: {error}")
