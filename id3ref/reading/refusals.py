"""The messages for a CSV file whose lines are not a header and then rows of data."""

from collections.abc import Sequence

from id3ref.errors import Id3Error
from id3ref.reading.cells import Cells
from id3ref.reading.header import is_header, names_among
from id3ref.reading.likeness import SAMPLE, Written, words_in
from id3ref.reading.lines import Skipping
from id3ref.reading.odd_rows import FileRows, not_data, rows_of_data
from id3ref.reading.pattern import Pattern
from id3ref.reading.rows import Body
from id3ref.reading.sheet import Sheet
from id3ref.reading.total_words import name_of_row
from id3ref.reading.totals import totals


def refuse_other_than_data(
    sheet: Sheet, table: FileRows, first: Written, name: str, line: int
) -> None:
    """Stop at a header that is missing or repeated, and at rows that are not data.

    >>> from id3ref.reading.rows import read_body
    >>> from id3ref.schema import Layout
    >>> from id3ref.reading.odd_rows import table_of
    >>> table = table_of(read_body([(2, ["2.5", "no"])], ["1.5", "no"], "it"), frozenset())
    >>> sheet = Sheet({}, Pattern(), Layout())
    >>> refuse_other_than_data(sheet, table, ["1.5", "no"], "it", 1)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    id3ref.errors.Id3Error: it, line 1 looks like data, not column names; ...
    """
    body, skipping = table.body, sheet.skipping
    if body.headers:  # files that were joined end to end have them
        raise Id3Error(
            f"{body.cells.locate(body.headers[0])} repeats the header; leave such lines out with "
            f"{skipping.advice(body.lines_of(body.headers))}, "
            "or use `header=False` if both are data, or `verbatim=True` if this one is"
        )
    every = range(len(body.cells))
    kept = every if skipping.is_final else _kept(table, sheet.pattern)
    is_settled = sheet.options.get("header") is not None or sheet.layout.headless
    is_known = is_settled or names_among(first, sheet.pattern.folded_names)
    if not is_known and not is_header(first, list(map(body.row, kept[:SAMPLE])), table.markers):
        raise Id3Error(
            f"{name}, line {line} looks like data, not column names; "
            "use `header=False` if it is, or `header=True` if it is not"
        )
    if kept != every:
        odd = {*every[: kept.start], *every[kept.stop :], *totals(body, sheet.columns())}
        raise not_data(body, odd, skipping, _other_cure(sheet, body, line, kept))


def refuse_totals(body: Body, skipping: Skipping, columns: Sequence[Cells]) -> None:
    """Stop at rows that hold the sums of others, unless the user has said that they are data.

    >>> from id3ref.reading.cells import cells_of
    >>> from id3ref.reading.rows import read_body
    >>> refuse_totals(read_body([(2, ["5"])], ["x"], "it"), Skipping(), [cells_of("5")])
    """
    rows = totals(body, columns)
    if rows and not skipping.is_final:
        raise not_data(body, rows, skipping, what="a total of the rows beside it")


def _kept(table: FileRows, pattern: Pattern) -> range:
    """A model holds no row to the others. It refuses only a last one that says it is a total."""
    if not pattern.readings:
        return rows_of_data(table)
    every = range(len(table.body.cells))
    is_known = pattern.knows(name_of_row(table.body.row(every[-1])))
    return every[:-1] if table.is_total(every[-1]) and not is_known else every


def _other_cure(sheet: Sheet, body: Body, header_line: int, kept: range) -> str:
    """Another of several headers may be the true one. What looks like a new table may not be."""
    skipping, above, below = sheet.skipping, range(kept.start), range(kept.stop, len(body.cells))
    if above and not sheet.layout.headless:
        best = max(above, key=lambda row: len(set(words_in(body.row(row)))))
        lines = [range(header_line, body.starts[0]), *body.lines_of({*above, *below} - {best})]
        return f" ({skipping.advice(lines)} if line {body.starts[best]} has the names)"
    if len(below) > 2:
        return f" ({skipping.advice(body.lines_of(below[:1]))} if the table goes on below it)"
    return ""
