"""Which numbers a column holds.

The rule is that one decimal mark must read every cell. Where both do, and they disagree, the user,
the model or the table's other columns choose. If none of those does, the reading stops.
"""

from collections.abc import Sequence

from attrs import evolve

from id3ref.reading.categories import are_categories, not_numbers, words_among
from id3ref.reading.cells import Cells, Clues, Parsed
from id3ref.reading.numbers import MARKS, amount, number
from id3ref.schema import Mark
from id3ref.values import Value

_GO_WITH_A_POINT = ("$", "£", "¥", "₹")


def find_numbers(cells: Cells, clues: Clues) -> Parsed | None:
    """The column as numbers, unless it holds categories.

    >>> from id3ref.reading.cells import cells_of
    >>> find_numbers(cells_of("1,250", "0,5"), Clues()).values
    [1.25, 0.5]
    """
    reading = cells.reading
    if not reading.measured and are_categories(cells, clues):
        return None
    if cells.present and not cells.numbers:
        raise not_numbers(cells, words_among(cells), "as it must be here")
    mark, measured = _mark_of(cells, clues), reading.measured or bool(cells.unit)
    reading = evolve(reading, kind="number", measured=measured, decimal=mark, unit=cells.unit)
    return Parsed(reading, _values(cells, clues, mark))


def learned_numbers(cells: Cells, clues: Clues) -> Parsed:
    """Each cell by itself, in the model's unit and by the model's decimal mark.

    >>> from id3ref.reading.cells import cells_of
    >>> from id3ref.schema import Reading
    >>> learned_numbers(cells_of("1,250", learned=Reading("number", decimal=".")), Clues()).values
    [1250]
    """
    mark = cells.decimal or cells.reading.decimal
    if "," not in "".join(cells.figures):  # then every cell would choose alike
        mark = mark or _usual_mark("", cells.unit, clues)
    return Parsed(cells.reading, _values(cells, clues, mark))


def _mark_of(cells: Cells, clues: Clues) -> Mark | None:
    """The column's decimal mark, or None if nothing shows it."""
    if len(cells.numbers) == 1:
        return min(cells.numbers)
    if cells.decimal or _marks_agree(cells):
        return cells.decimal
    return _usual_mark("".join(cells.figures), cells.unit, clues)


def _marks_agree(cells: Cells) -> bool:
    return cells.numbers.get(".") == cells.numbers.get(",")


def _usual_mark(figures: str, unit: str, clues: Clues) -> Mark | None:
    """For such as 1,234 and 1.234, which are numbers under either mark. None is for doubt."""
    if unit in _GO_WITH_A_POINT and not clues.continental:
        return "."
    if "," in figures:
        return clues.mark
    return None if clues.continental or unit else "."


def _values(cells: Cells, clues: Clues, mark: Mark | None) -> Sequence[Value]:
    """A value for each distinct cell. The marker -999 also stands for -999.0."""
    at_once = cells.numbers.get(mark or ".") if mark or _marks_agree(cells) else None
    pairs = zip(cells.present, cells.figures)
    values = at_once or [_value(cells, clues, mark, text, figures) for text, figures in pairs]
    if cells.unit == "%":
        _refuse_fractions(cells, values)
    markers = {number(text, mark or ".") for text in cells.reading.missing}
    return cells.spread([None if value in markers else value for value in values], None)


def _value(cells: Cells, clues: Clues, mark: Mark | None, text: str, figures: str) -> float:
    tried = {each: number(figures, each) for each in MARKS}
    meanings = {each: value for each, value in tried.items() if value is not None}
    chosen = mark or _usual_mark(figures, cells.unit, clues)
    if chosen in meanings:
        return meanings[chosen]
    if not meanings:
        raise not_numbers(cells, [text], "as it must be here")
    cells.require_agreement(text, "decimal", meanings)
    other, value = meanings.popitem()
    if cells.reading.decimal and not cells.decimal:  # to take 1,5 would misread a 1,500 beside it
        trouble = f"has another decimal mark than the model's table had; use `decimal={other!r}`"
        raise cells.error(text, trouble)
    return value


def _refuse_fractions(cells: Cells, values: Sequence[float]) -> None:
    for text, value in zip(cells.present, values):
        if 0 < abs(value) < 1 and not amount(text).unit:
            raise cells.error(text, "may be a fraction, but the column is in %; write it with %")
