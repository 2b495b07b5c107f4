"""Rows that add up other rows: totals and subtotals.

The rule is that a row is a total if it holds the sum of the rows beside it, back to the last such
row, and chance cannot explain that.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, product
from math import isclose
from typing import NamedTuple

from id3ref.reading.cells import Cells
from id3ref.reading.likeness import Shape, Written, first_word, shape, words_in
from id3ref.reading.rows import Body

_TOTALS = frozenset(
    [
        *("total", "totals", "subtotal", "totale", "totaal", "totalt", "sum", "summe", "gesamt"),
        *("zwischensumme", "insgesamt", "razem", "toplam", "итого", "всего"),
        *("合计", "合計", "总计", "總計", "総計", "小计", "小計", "합계", "소계"),
    ]
)
_MEANS = frozenset(["mean", "average", "avg", "moyenne", "média", "promedio", "mittelwert", "平均"])
_QUALIFIERS = frozenset(["grand", "sub", "général", "general", "geral"])
_ROUNDING = 0.01  # a row that says Total may miss the sum by so much
_MOST_COLUMNS = 40
_NO_CHANCE = 4  # points


class _Numbers(NamedTuple):
    """A column of numbers, with 0 for a missing one."""

    name: str
    by_code: Sequence[float]
    codes: Sequence[int]
    largest: float  # in size


class _Sum(NamedTuple):
    """A row that holds the sum of its neighbours in one column."""

    name: str  # of the column
    row: int
    points: int  # how unlikely that is to be chance


class _Chain(NamedTuple):
    """The sums that follow each other in a column, from one end of the table."""

    column: _Numbers
    order: range
    sums: Sequence[_Sum]


def says_total(cell: str) -> bool:
    """Has it such a word as Total or Mean?

    >>> says_total("North total"), says_total("Summer")
    (True, False)
    """
    return bool(_words(cell) & (_TOTALS | _MEANS))


def is_just_total(cell: str) -> bool:
    """Does it say Total, and nothing else?

    >>> is_just_total("Grand total:"), is_just_total("Total Recall")
    (True, False)
    """
    return says_total(cell) and _words(cell) <= _TOTALS | _QUALIFIERS


def name_of_row(row: Written) -> str:
    """The cell that calls a row a total, or else its first cell that is not empty.

    >>> name_of_row(["North", "Subtotal", "30"]), name_of_row(["", "Ash", "10"])
    ('Subtotal', 'Ash')
    """
    return next(filter(says_total, words_in(row)[:3]), first_word(row))


def totals(body: Body, columns: Sequence[Cells]) -> set[int]:
    """The rows that add up the rows above them, or those below them.

    >>> from id3ref.reading.cells import cells_of
    >>> from id3ref.reading.rows import read_body
    >>> rows = [["Ash", "12"], ["Elm", "31"], ["Oak", "24"], ["North", "67"], ["Yew", "5"]]
    >>> body = read_body(enumerate(rows, 2), ["town", "n"], "a file")
    >>> totals(body, [cells_of("12", "31", "24", "67", "5")])
    {3}
    """
    numeric = [_numbers(cells) for cells in columns[:_MOST_COLUMNS] if cells.numbers]
    downwards = range(len(body.cells))
    # Two rows often add up to the third by chance, which must not hide a total of them all.
    chains = [
        _Chain(column, order, list(_sums(body, column, order, fewest)))
        for column, order, fewest in product(numeric, [downwards, downwards[::-1]], [2, 3])
    ]
    best = max(chains, key=lambda chain: _points(chain.sums), default=None)
    if not best:
        return set()
    rows = {each.row for each in best.sums}
    agreeing = {each for chain in chains for each in chain.sums if each.row in rows}
    # Each further column gives chance another try.
    if _points(agreeing) < _NO_CHANCE + len(numeric) // 3:
        return set()
    return rows | _marked_alike(body, rows) | set(_large_sums(best.column, best.order))


def _numbers(cells: Cells) -> _Numbers:
    present = next(iter(cells.numbers.values()))
    return _Numbers(
        cells.name,
        cells.spread(present, missing=0),
        cells.column.codes,
        max(max(present), -min(present)),
    )


def _sums(body: Body, column: _Numbers, order: range, fewest: int) -> Iterator[_Sum]:
    """Add up a column in this order, and start again after each row that holds the sum so far."""
    terms: list[float] = []
    total = 0.0
    for row in order:
        value = column.by_code[column.codes[row]]
        is_near = len(terms) >= fewest and isclose(value, total, rel_tol=_ROUNDING)
        points = _unlikeliness(body, row, row - order.step, terms, value) if is_near else 0
        if points:
            yield _Sum(column.name, row, points)
            terms, total = [], 0.0
        elif abs(total) > column.largest:  # no later row can hold the sum, so most columns end soon
            return
        elif value:
            terms.append(value)
            total += value


def _unlikeliness(body: Body, row: int, beside: int, terms: Sequence[float], value: float) -> int:
    """A point for each digit of an exact sum, and for each term after the first that differs."""
    cells = body.row(row)
    if any(map(says_total, cells)):
        return _NO_CHANCE
    has_own_name = any(
        shape(cell) is not Shape.NUMBER for cell in set(cells) - set(body.row(beside))
    )
    if has_own_name and value > max(9, *terms) and isclose(value, sum(terms)):
        return _digits(value) + len(set(terms)) - 1
    return 0


def _points(sums: Iterable[_Sum]) -> int:
    return sum(each.points for each in sums)


def _large_sums(column: _Numbers, order: range) -> Iterator[int]:
    """In a table that is known to have totals, any large sum of two or more neighbours is one."""
    terms_by_total = {0.0: 0}  # how many numbers had been added when the total was so much
    total, terms = 0.0, 0
    for row in order:
        value = column.by_code[column.codes[row]]
        summed = terms - terms_by_total.get(round(total - value, 6), terms)
        if summed > 1 and _digits(value) >= _NO_CHANCE:
            yield row
        elif value:
            total, terms = round(total + value, 6), terms + 1
            terms_by_total[total] = terms


def _digits(value: float) -> int:
    """How many of its digits are significant."""
    return len(f"{abs(value):f}".replace(".", "").strip("0"))


def _marked_alike(body: Body, found: set[int]) -> set[int]:
    """Where the totals all say Total, or several all have a gap, a few other rows may do so too."""
    marks = [says_total, _is_empty] if len(found) > 1 else [says_total]
    rows: set[int] = set()
    for column, is_marked in product(body.cells.columns.values(), marks):
        if all(is_marked(str(column.cell(row))) for row in found):
            marked = set(compress(count(), map(is_marked, map(str, column))))
            if 2 * len(marked) <= len(body.cells):
                rows |= marked
    return rows


def _is_empty(cell: str) -> bool:
    return not cell.strip()


def _words(cell: str) -> set[str]:
    return set(re.findall(r"\w+", cell.lower()))
