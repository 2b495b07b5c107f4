"""Rows that add up other rows: totals and subtotals.

The rule is that a row is a total if it holds the sum of the rows beside it, and chance cannot
explain that. Each such sum earns points, much as the digits of a code that is guessed right would.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache, partial
from itertools import compress, count, islice, pairwise, product
from math import isclose
from typing import NamedTuple

from id3ref.reading.cells import Cells
from id3ref.reading.likeness import Shape, shape
from id3ref.reading.rows import Body
from id3ref.reading.total_words import says_total

_IN_A_CHAIN = 4  # points that rule out chance, for sums that follow each other from one end
_ANYWHERE = 7  # and for a sum of any neighbours, which has many more ways to come about
_CERTAIN = 100
_TELLING_TERMS = 4  # a sum of more different numbers than this is no less likely by chance
_ROUNDING = 0.01  # a row that says Total may miss the sum by so much
_NAMING = 5  # what a row is stands among so many of its first cells
_MOST_COLUMNS, _MOST_ROWS = 40, 200  # more would cost time in every table that has no totals


class _Numbers(NamedTuple):
    """A column of numbers, with 0 for a missing one."""

    by_code: Sequence[float]
    codes: Sequence[int]
    largest: float  # in size

    def at(self, row: int) -> float:
        return self.by_code[self.codes[row]]


class _Sum(NamedTuple):
    """A row that holds the sum of the rows from `start` up to itself."""

    start: int
    row: int


def totals(body: Body, columns: Sequence[Cells]) -> set[int]:
    """The rows that add up the rows above them, or those below them.

    >>> from id3ref.reading.cells import cells_of
    >>> from id3ref.reading.rows import read_body
    >>> rows = [["Ash", "12"], ["Elm", "31"], ["Oak", "24"], ["North", "67"], ["Yew", "5"]]
    >>> body = read_body(enumerate(rows, 2), ["town", "n"], "a file")
    >>> totals(body, [cells_of("12", "31", "24", "67", "5")])
    {3}
    """
    numeric = list(map(_numbers, filter(_may_add_up, columns[:_MOST_COLUMNS])))
    # More columns give chance more tries, and a long table would have more than one subtotal.
    more = len(numeric) // 3 + min(len(body.cells) // 50, 2)
    downwards = range(len(body.cells))
    found: set[int] = set()
    for order in (downwards, downwards[::-1]):
        sure = _in_a_chain(body, numeric, order, _IN_A_CHAIN + more)
        sure |= _anywhere(body, numeric, order[:_MOST_ROWS], _ANYWHERE + more)
        # Where there is one subtotal, less is needed for the others. A grand total shows nothing.
        if sure - {order[-1]}:
            sure |= _anywhere(body, numeric, order, _IN_A_CHAIN + more)
        found |= sure
    return found | _marked_alike(body, found) if found else found


def _may_add_up(cells: Cells) -> bool:
    """In 10, 20, 30, 40 the third is the sum of two others, and is no total."""
    first = next(iter(cells.numbers.values()), [])[:5]
    return len({round(later - earlier, 6) for earlier, later in pairwise(first)}) > 1


def _numbers(cells: Cells) -> _Numbers:
    present = next(iter(cells.numbers.values()))
    largest = max(max(present), -min(present))
    return _Numbers(cells.spread(present, missing=0), cells.column.codes, largest)


def _in_a_chain(body: Body, columns: Sequence[_Numbers], order: range, needed: int) -> set[int]:
    """The sums that follow each other from one end. One that says Total vouches only for itself."""
    # Two rows often add up to the third by chance, which must not hide a total of them all.
    points = max((_chain(body, columns, order, fewest) for fewest in (2, 3)), key=Counter.total)
    named = {row for row in points if points[row] >= _CERTAIN}
    for_digits = sum(points[row] for row in points.keys() - named)
    return set(points) if for_digits >= needed else named


def _chain(body: Body, columns: Sequence[_Numbers], order: range, fewest: int) -> Counter[int]:
    """The rows of the most telling column's chain, with the points that all columns give them."""
    chains = [_chain_in(body, column, order, fewest) for column in columns]
    best = max(chains, key=Counter.total, default=Counter())
    return Counter({row: sum(chain[row] for chain in chains) for row in best})


def _chain_in(body: Body, column: _Numbers, order: range, fewest: int) -> Counter[int]:
    """Add up a column, and start again after each row that holds the sum so far."""
    points: Counter[int] = Counter()
    terms: list[float] = []
    total = greatest = 0.0
    for row in order:
        value = column.at(row)
        is_near = len(terms) >= fewest and isclose(value, total, rel_tol=_ROUNDING)
        if is_near and _says_total(body, order, row):
            points[row] = _CERTAIN
        elif is_near and _is_exact(value, total, greatest) and _has_own_name(body, order, row):
            # Among multiples of one price, such as 1.98, the digits tell nothing.
            digits = min(_digits(value), _digits(value / terms[0]))
            points[row] = digits + min(len(set(terms)), _TELLING_TERMS) - 1
        if row in points:
            terms, total, greatest = [], 0.0, 0.0
        elif abs(total) > column.largest:  # no later row can hold the sum, so most columns end soon
            break
        elif value:
            terms.append(value)
            total, greatest = total + value, max(greatest, value)
    return points


def _anywhere(body: Body, columns: Sequence[_Numbers], order: range, needed: int) -> set[int]:
    """The rows whose sums, of the same neighbours in each column, have so many points."""
    points: Counter[_Sum] = Counter()
    for column in columns:
        points.update(_sums_in(column, order))
    return {found.row for found in points if points[found] >= needed} | _named(body, points, order)


def _named(body: Body, sums: Collection[_Sum], order: range) -> set[int]:
    """The rows that say Total and hold a sum, if half of those that say so do."""
    is_named = partial(_says_total, body, order)
    rows = set(filter(is_named, {found.row for found in sums}))
    if rows and 2 * len(rows) >= sum(map(is_named, order[1:])):
        return rows
    return set()


def _sums_in(column: _Numbers, order: range) -> dict[_Sum, int]:
    """Each sum and its points. Two running totals differ by the sum of the numbers between them."""
    points, starts = {}, {0.0: order.start}  # by running total, the row that came next
    total = previous = 0.0
    for row in order:
        value = column.at(row)
        start = starts.get(round(total - value, 6))
        if start is not None and value > previous > 0:
            # The smaller the terms are, the sooner some run of them will give any number.
            points[_Sum(start, row)] = min(map(_digits, [value, previous, value / previous]))
            if points[_Sum(start, row)] >= _IN_A_CHAIN:
                continue  # a subtotal is no term of the total above it
        total, previous = round(total + value, 6), value
        starts[total] = row + order.step
    return points


def _is_exact(value: float, total: float, greatest_term: float) -> bool:
    """A sum of one digit is too common to count."""
    return value > max(9, greatest_term) and isclose(value, total)


def _own_cells(body: Body, order: range, row: int) -> set[str]:
    """Of the cells that may name a row, those that the row before it lacks."""
    naming = list(islice(body.cells.columns.values(), _NAMING))
    before = {column.cell(row - order.step) for column in naming}
    return set(map(str, {column.cell(row) for column in naming} - before))


def _says_total(body: Body, order: range, row: int) -> bool:
    return any(map(says_total, _own_cells(body, order, row)))


def _has_own_name(body: Body, order: range, row: int) -> bool:
    return any(shape(cell) is not Shape.NUMBER for cell in _own_cells(body, order, row))


@lru_cache(maxsize=2**10)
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
