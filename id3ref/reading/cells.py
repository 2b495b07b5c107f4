"""One column of a file on its way to being values. Work is per distinct cell, not per row."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import filterfalse
from reprlib import repr as shortened
from typing import NamedTuple, TypeVar

from attrs import frozen

from id3ref.errors import Id3Error, caution
from id3ref.identifiers import MANY_WORDS, seldom_repeats
from id3ref.reading.numbers import MARKS, Amount, amount, is_number, is_sign, numbers, plain_unit
from id3ref.reading.spelling import GAPS, MISSING, tidy
from id3ref.schema import Mark, Reading
from id3ref.table.frame import Column, Frame, column_of
from id3ref.values import Kind, Value, kind_of, spell

Item = TypeVar("Item")
Choice = TypeVar("Choice", bound=str)

_SAMPLE = 30
_ZERO = Amount("0", "")
_MOST_MARKERS = 8  # a column does not have more ways than this to say that a value is missing


class Parsed(NamedTuple):
    """What a column turned out to be."""

    reading: Reading
    values: Sequence[Value]  # one for each distinct cell


class Clues(NamedTuple):
    """What the rest of a table shows. For new rows it is the model's table, never their own."""

    gaps: frozenset[str] = frozenset()  # words such as NA that are seen to mean missing
    mark: Mark | None = None  # the decimal mark of every column that shows one
    continental: bool = False  # 1.200 may well be twelve hundred
    quoted: bool = False  # its format tells text from numbers, so "1" is text
    shared: frozenset[str] = frozenset()  # words such as N/A that many columns have


@frozen(slots=False)
class Cells:
    """A column's cells, with what the user or a model has settled about them."""

    frame: Frame
    name: str
    reading: Reading  # if this has a kind, the cells must be read as that
    tell: Callable[[str], object]
    is_target: bool = False
    known: frozenset[Value] = frozenset()  # the values that a model knows
    decimal: Mark | None = None  # as the user gave it
    date_formats: tuple[str, ...] = ()  # as the user gave them

    @property
    def column(self) -> Column:
        return self.frame.columns[self.name]

    @property
    def is_settled(self) -> bool:
        """Has a model, JSON or a program given the kind? Then each cell is read by itself."""
        return self.reading.kind is not None

    @property
    def verbatim(self) -> bool:
        return self.reading.layout.verbatim

    @cached_property
    def texts(self) -> Sequence[str | None]:
        """Each distinct cell as text, or None where it is missing."""
        cells, missing = self.column.values, {*MISSING, *self.reading.missing}
        texts = list(map(spell if None in cells else str, cells))
        if not self.verbatim:
            texts = list(map(str.strip if "".join(texts).isascii() else tidy, texts))
        return [None if text in missing else text for text in texts]

    @cached_property
    def gaps(self) -> frozenset[str]:
        """The texts that would be missing among numbers."""
        return frozenset() if self.verbatim else GAPS.intersection(filter(None, self.texts))

    @cached_property
    def present(self) -> Sequence[str]:
        """The texts that would not."""
        return list(filterfalse(self.gaps.__contains__, filter(None, self.texts)))

    @cached_property
    def sample(self) -> Sequence[str]:
        """Of a few cells, those that have a digit. With none, there is no number or date to try."""
        few = self.present[:: len(self.present) // _SAMPLE + 1]
        return list(filter(re.compile(r"\d").search, few))

    @cached_property
    def has_amounts(self) -> bool:
        """Is any of the sample a number, with some unit or none?"""
        return any(is_number(amount(text).figures) for text in self.sample)

    @cached_property
    def amounts(self) -> Sequence[Amount]:
        """What is present, taken apart. It is empty if no cell can have a unit."""
        are_plain = re.fullmatch("[-+.,0-9eE]*", "".join(self.present))
        if are_plain or not self.has_amounts:
            return []
        return list(map(amount, self.present))

    @cached_property
    def unit(self) -> str:
        """A model's; or the commonest, if it is a sign, or several cells and most have it."""
        if self.is_settled:
            return plain_unit(self.reading.unit)
        counts = Counter(filter(None, (each.unit for each in self.amounts)))
        unit = max(sorted(counts), key=counts.__getitem__, default="")
        is_usual = counts[unit] > max(1, len(self.present) / 2)
        return unit if is_usual or is_sign(unit) else ""

    @cached_property
    def figures(self) -> Sequence[str]:
        """What is present without the column's unit, and "" for a cell that is in another."""
        # A sign is often left off. But 500 beside 10k is in another unit, and only 0 is in all.
        may_lack_it = self.is_settled or is_sign(self.unit)
        units = {self.unit, ""} if may_lack_it else {self.unit}
        bare = [
            each.figures if each.unit in units or each == _ZERO else "" for each in self.amounts
        ]
        return bare or self.present

    @cached_property
    def numbers(self) -> Mapping[Mark, Sequence[float]]:
        """The numbers under each decimal mark that makes one of every cell."""
        if not self.sample:
            return {}
        by_point = numbers(self.figures, ".")
        has_marks = re.search("[.,]", "".join(self.figures))
        tried = dict(zip(MARKS, [by_point, numbers(self.figures, ",") if has_marks else by_point]))
        return {mark: found for mark, found in tried.items() if len(found) == len(self.present)}

    @property
    def may_show_dates(self) -> bool:
        return bool(self.sample) and not (self.verbatim or self.numbers)

    @cached_property
    def rows(self) -> Counter[str | None]:
        """How many rows hold each text."""
        return Counter(map(self.texts.__getitem__, self.column.codes))

    @property
    def seldom_repeats(self) -> bool:
        """As text, would the column do no more than name the rows?"""
        return seldom_repeats(len(self.present), self.rows.total() - self.rows[None])

    @property
    def has_many_values(self) -> bool:
        return len(self.present) > MANY_WORDS or self.seldom_repeats

    def own_kind(self) -> Kind | None:
        """That of a program's cells, if they are not text."""
        first = self.column.values[0]
        return None if isinstance(first, str) else kind_of(first)

    def spread(self, values: Sequence[Item], missing: Item) -> Sequence[Item]:
        """From a value for each text that is present, one for each distinct cell."""
        if len(values) == len(self.texts):
            return values
        given, absent = iter(values), {None, *self.gaps}
        return [missing if text in absent else next(given) for text in self.texts]

    def note(self, message: str) -> None:
        self.tell(f"column {self.name!r}: {message}")

    def error(self, text: str, trouble: str) -> Id3Error:
        """The error for a cell, with the place where it first stands."""
        place = self.frame.locate(self.column.codes.index(self.texts.index(text)))
        return Id3Error(f"{place}, column {self.name!r}: {shortened(text)} {trouble}")

    def strays(self, texts: Sequence[str], wanted: str, proviso: str = "") -> Id3Error:
        """The error for cells that are not what their column holds."""
        cure = "correct it"
        if len(texts) <= _MOST_MARKERS:
            markers = " ".join(f"`missing=[{self._marker(text)!r}]`" for text in texts)
            cure += f", or use {markers} if that means missing{proviso}"
        return self.error(texts[0], f"is not {wanted}; {cure}{self.ways_out}")

    def _marker(self, text: str) -> str:
        """A marker is for this column alone if a column of words has the same cell."""
        others = [each.values for name, each in self.frame.columns.items() if name != self.name]
        is_a_value = any(text in values for values in filter(_are_words, others))
        return f"{self.name}={text}" if is_a_value else text

    @property
    def ways_out(self) -> str:
        """The end of a message. Text of very many values would wreck a tree, so is not offered."""
        if self.is_settled:
            return ""
        as_text = f", or `nominal=[{self.name!r}]` to read the column as text"
        leave_out = f", or `ignore=[{self.name!r}]` to leave the column out"
        return ("" if self.has_many_values else as_text) + ("" if self.is_target else leave_out)

    def require_agreement(self, text: str, option: str, meanings: Mapping[Choice, Value]) -> None:
        """Refuse a cell whose meaning depends on an option, and name the choice for each."""
        distinct = dict.fromkeys(meanings.values())
        if len(distinct) > 1:
            values = " or ".join(map(str, distinct))
            choices = " or ".join(f"`{option}={choice!r}`" for choice in meanings)
            raise self.error(text, f"could be {values}; say which with {choices}")


def cells_of(*texts: str, learned: Reading | None = None) -> Cells:
    """A column by itself, to be read as its cells show, or as a model has learned.

    >>> cells_of("5 kg", "NA", "7 kg").figures
    ['5', '7']
    """
    frame = Frame({"x": column_of(texts)})
    return Cells(frame, "x", learned or Reading(), caution)


def _are_words(cells: Sequence[Value]) -> bool:
    return not any(re.match(r"\W*\d", str(cell)) for cell in cells[:50])
