"""What a column is. A table's cells decide that, once; the reading that they give decides after."""

from id3ref.reading.cells import Cells, Clues, Parsed
from id3ref.reading.number_columns import find_numbers, learned_numbers
from id3ref.reading.spelling import DASHES, folded
from id3ref.reading.text_columns import find_text, learned_text


def read_column(cells: Cells, clues: Clues) -> Parsed:
    """The column's reading, and the value of each of its distinct cells.

    >>> from id3ref.reading.cells import cells_of
    >>> read_column(cells_of("445万", "88万"), Clues()).reading.unit
    '万'
    """
    parsed = _as_settled(cells, clues) if cells.is_settled else _as_found(cells, clues)
    dashes = cells.gaps & DASHES
    if dashes and parsed.reading.kind != "text":
        cells.note(f"took {min(dashes)!r} as missing")
    return parsed


def holds_measurements(cells: Cells) -> bool:
    """Are its cells numbers, or does a sample of them begin with a date?

    >>> from id3ref.reading.cells import cells_of
    >>> holds_measurements(cells_of("2024-03-01", "NA")), holds_measurements(cells_of("A4", "NA"))
    (True, False)
    """
    if not cells.may_show_dates:
        return bool(cells.numbers)
    from id3ref.reading.dates import meanings

    return bool(meanings(cells.sample[0]))


def _as_found(cells: Cells, clues: Clues) -> Parsed:
    """Dates, else numbers, else text."""
    return _find_dates(cells) or find_numbers(cells, clues) or find_text(cells, clues)


def _as_settled(cells: Cells, clues: Clues) -> Parsed:
    """No cell's value depends on another cell, so no row's answer depends on another row."""
    match cells.reading.kind:
        case "number":
            return learned_numbers(cells, clues)
        case "date" | "time":
            from id3ref.reading.date_columns import learned_dates

            return learned_dates(cells)
        case "boolean":
            return _booleans(cells)
    return learned_text(cells)


def _find_dates(cells: Cells) -> Parsed | None:
    """Words and plain numbers are no dates, so most files never load the code for those."""
    if cells.reading.nominal or not (cells.date_formats or cells.may_show_dates):
        return None
    from id3ref.reading.date_columns import find_dates

    return find_dates(cells)


def _booleans(cells: Cells) -> Parsed:
    strays = [text for text in cells.present if folded(text) not in ("true", "false")]
    if strays:
        raise cells.strays(strays, "true or false, as the tree needs")
    return Parsed(
        cells.reading, cells.spread([folded(text) == "true" for text in cells.present], None)
    )
