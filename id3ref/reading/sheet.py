"""From a file's cells to the table that they mean, on its own or in a tree's terms."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import Literal, Unpack

from attrs import evolve, field, frozen

from id3ref.errors import Id3Error, caution
from id3ref.frozen_map import FrozenMap
from id3ref.reading.cells import Cells, Clues
from id3ref.reading.lines import Skipping, skipping
from id3ref.reading.options import ReadOptions, date_formats
from id3ref.reading.pattern import Pattern
from id3ref.reading.readers import holds_measurements, read_column
from id3ref.reading.spelling import DASHES
from id3ref.schema import Layout, Mark, Reading
from id3ref.table.frame import Column, Frame
from id3ref.values import Kind

_FEW = 3  # columns that can each have a note of their own


@frozen
class Sheet:
    """A file's cells as they were written, and all that is known of how to read them."""

    options: ReadOptions
    pattern: Pattern
    layout: Layout
    cells: Frame = field(default=Frame({}))
    format: Literal["delimited", "arff", "json"] = "delimited"
    own_kind: Callable[[Cells], Kind | None] = Cells.own_kind
    markers: Mapping[str, tuple[str, ...]] = field(default=FrozenMap())  # `missing=`, by column
    # Only a CSV file has totals, and they show only once its numbers have been read.
    refuse_totals: Callable[[list[Cells]], None] = lambda columns: None

    def note(self, message: str) -> None:
        self.options.get("note", caution)(message)

    @property
    def skipping(self) -> Skipping:
        return skipping(self.options.get("skip_lines") or ())

    def given(self, **options: Unpack[ReadOptions]) -> "Sheet":
        """With options that could not be settled before the columns had names."""
        return evolve(self, options=self.options | options)

    def values(self, only: Collection[str] | None = None) -> Frame:
        """The table that the cells mean. With `only`, the other columns stay as written."""
        every = self.columns()
        columns, readings = {cells.name: cells.column for cells in every}, {}
        clues = self._clues_of_model() if self.pattern.readings else self._own_clues(every)
        for cells in every:
            if only is None or cells.name in only:
                readings[cells.name], columns[cells.name] = self._read(cells, clues, bool(only))
        if not self.pattern.readings:
            self._require_use_of_formats(readings)
            self.refuse_totals(every)
        # Plain dicts are quicker than rows that remember, so have those only if there is need.
        plain = all(reading == Reading(reading.kind) for reading in readings.values())
        return Frame(columns, {} if plain else readings, self.cells.locate)

    def columns(self) -> list[Cells]:
        """Each column that is not ignored, with what the options and the pattern have settled."""
        frame = self.cells if self.layout.verbatim else self.pattern.renamed(self.cells)
        ignored, usual_mark = self.options.get("ignore", ()), _only(self.pattern.marks)
        return [self._cells(frame, n, usual_mark) for n in frame.columns if n not in ignored]

    def _cells(self, frame: Frame, name: str, usual_mark: Mark | None) -> Cells:
        learned = self.pattern.readings.get(name, Reading())
        reading = evolve(
            learned,
            measured=learned.measured or name in self.options.get("numeric", ()),
            nominal=learned.nominal or name in self.options.get("nominal", ()),
            missing=tuple(sorted({*learned.missing, *self.markers.get(name, ())})),
            decimal=(learned.decimal or usual_mark) if self._is_written_alike() else None,
            layout=self.layout,
        )
        return Cells(
            frame,
            name,
            reading,
            self.note,
            is_target=name == self.pattern.target,
            known=self.pattern.known.get(name, frozenset()).union(learned.declared),
            decimal=self.options.get("decimal"),
            date_formats=date_formats(self.options),
        )

    def _is_written_alike(self) -> bool:
        """A file with other separators than the model's table may have another decimal mark."""
        return self.format == "delimited" and self.layout.separator == self.pattern.layout.separator

    def _read(self, cells: Cells, clues: Clues, is_asked_for: bool) -> tuple[Reading, Column]:
        if self.format == "arff" and not cells.is_settled:
            return evolve(cells.frame.readings[cells.name], layout=self.layout), cells.column
        try:
            reading, values = read_column(self._with_own_kind(cells), clues)
        except Id3Error:
            # An oddity in a column that the model never tests must not stop a prediction.
            if is_asked_for or self.pattern.needs(cells.name):
                raise
            return Reading(), cells.column.recoded(cells.texts)
        column = cells.column.recoded(values)
        known, first = self.pattern.known.get(cells.name), column.values[0]
        if known and isinstance(first, str) and known.isdisjoint(filter(None, column.values)):
            self.note(f"no value of {cells.name!r} (such as {first!r}) is known to the tree")
        return reading, column

    def _with_own_kind(self, cells: Cells) -> Cells:
        kind = None if cells.is_settled else self.own_kind(cells)
        return evolve(cells, reading=evolve(cells.reading, kind=kind)) if kind else cells

    def _clues_of_model(self) -> Clues:
        """A semicolon or a decimal comma, in this file or the model's, casts doubt on 1.200."""
        if self.format != "delimited":  # every other format writes a number with a point
            return Clues(mark=".", quoted=self.format == "json")
        separators = (self.layout.separator, self.pattern.layout.separator)
        return Clues(continental="," in self.pattern.marks or ";" in separators)

    def _own_clues(self, every: list[Cells]) -> Clues:
        if self.format == "arff":
            return Clues()
        measured = [cells.gaps for cells in every if cells.gaps and holds_measurements(cells)]
        gaps = frozenset().union(*measured) - DASHES
        columns_with = Counter(word for cells in every for word in cells.gaps)
        shared = frozenset(word for word, columns in columns_with.items() if columns > _FEW)
        if self.format == "json":
            return Clues(gaps, ".", quoted=True, shared=shared)
        telling = [cells.numbers for cells in every if not cells.reading.nominal]
        marks = {min(by_mark) for by_mark in telling if len(by_mark) == 1}
        # A semicolon hints at decimal commas, unless some column shows its mark.
        continental = "," in marks if marks else self.layout.separator == ";"
        return Clues(gaps, _only(marks), continental, shared=shared)

    def _require_use_of_formats(self, readings: Mapping[str, Reading]) -> None:
        formats = date_formats(self.options)
        if formats and {reading.kind for reading in readings.values()}.isdisjoint(["date", "time"]):
            raise Id3Error(f"no column fits `date_format={formats[0]!r}`; correct it")


def _only(marks: Collection[Mark]) -> Mark | None:
    return min(marks) if len(marks) == 1 else None
