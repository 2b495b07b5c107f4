"""How like a row is to other rows. A row that is unlike its columns is not data.

That one measure finds the header below any titles, shows when a header is missing, and finds the
units, notes and further tables that stand among the rows.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from enum import Enum, IntEnum, auto
from functools import lru_cache
from itertools import filterfalse, islice, zip_longest
from typing import TypeAlias

from id3ref.reading.spelling import GAPS, MISSING

Written: TypeAlias = Sequence[str]  # the cells of one line, as they are written

SAMPLE = 50  # rows that a line is compared with
_MOST_CELLS = 40  # more would cost time, and change no verdict


class Shape(IntEnum):
    """What a cell looks like. The greater, the more it is like a name or a note."""

    NUMBER = auto()
    DATE = auto()
    FIGURES = auto()  # such as 5 kg or 10-19
    CODE = auto()  # such as Q1
    WORD = auto()
    SENTENCE = auto()
    QUESTION = auto()  # or a note with a colon
    JSON = auto()


# A cell has the first of these shapes that is found in it, and else is a word.
_SIGNS = {
    Shape.JSON: re.compile(r"^\{"),
    Shape.QUESTION: re.compile(r"[?？:]$|: |："),
    Shape.DATE: re.compile(r"^\d+([-/]\d+[-/]|\.\d+\.\d{4}|:)"),
    Shape.NUMBER: re.compile(r"^\W*+\d[\d.,' ]*+([eE][-+]?\d+)?\W*+$"),
    Shape.FIGURES: re.compile(r"^\W*+\d"),
    # Chinese and Japanese have no spaces, so eight of their characters make a sentence.
    Shape.SENTENCE: re.compile(r"^(\S++\s++){3}\S|[^\x00-\u07ff]{8}"),
    Shape.CODE: re.compile(r"\d"),
}
_NEVER_NAMES = (Shape.NUMBER, Shape.DATE, Shape.FIGURES, Shape.SENTENCE)


class Fit(Enum):
    """How a cell stands to the other cells of its column."""

    SEEN = auto()  # a word that the column has
    SIMILAR = auto()  # a number among numbers, a date among dates, or a sentence among sentences
    UNTOLD = auto()  # nothing can be said, as of one more name among names
    NEW = auto()  # a value that the column lacks, though it has several, and they repeat
    FOREIGN = auto()  # wordier than most of the column, as a word is among numbers


def fits(row: Written, others: Iterable[Written], markers: Collection[str] = ()) -> list[Fit]:
    """Hold each cell that a row has to its column. `markers` are cells that mean missing.

    >>> [fit.name for fit in fits(["size", "no"], [["1.5", "no"], ["20", "yes"]])]
    ['FOREIGN', 'SEEN']
    """
    missing = {*MISSING, *GAPS, *markers}
    columns = (list(map(str.strip, column)) for column in zip_longest(row, *others, fillvalue=""))
    held = (
        _fit(cell, list(filterfalse(missing.__contains__, column)))
        for cell, *column in columns
        if cell not in missing
    )
    return list(islice(held, _MOST_CELLS))


def oddness(found: Sequence[Fit]) -> int:
    """Points for the cells that are out of place, less points for those that belong.

    >>> oddness([Fit.FOREIGN, Fit.NEW]), oddness([Fit.FOREIGN, Fit.SEEN, Fit.SIMILAR])
    (4, -1)
    """
    return 3 * found.count(Fit.FOREIGN) + found.count(Fit.NEW) - 2 * belonging(found)


def belonging(found: Sequence[Fit]) -> int:
    """How many cells are like their columns.

    >>> belonging([Fit.SEEN, Fit.NEW, Fit.SIMILAR])
    2
    """
    return found.count(Fit.SEEN) + found.count(Fit.SIMILAR)


def words_in(cells: Written) -> list[str]:
    """The cells that are not empty.

    >>> words_in(["a", "", " b"])
    ['a', 'b']
    """
    return list(filter(None, map(str.strip, cells)))


def first_word(cells: Written) -> str:
    """The first cell that is not empty, if there is one.

    >>> first_word(["", " Total", "100"])
    'Total'
    """
    return next(iter(words_in(cells)), "")


@lru_cache(maxsize=2**12)  # the same cells are compared with the header and with each end
def shape(cell: str) -> Shape:
    """What sort of thing a cell looks like.

    >>> [shape(cell).name for cell in ("$5", "2024-03-01", "Q1", "Why?", "sunny")]
    ['NUMBER', 'DATE', 'CODE', 'QUESTION', 'WORD']
    """
    return next((each for each, sign in _SIGNS.items() if sign.search(cell)), Shape.WORD)


def _fit(cell: str, column: Sequence[str]) -> Fit:
    own, shapes, counts = shape(cell), list(map(shape, column)), Counter(column)
    if own in _NEVER_NAMES and 4 * shapes.count(own) > len(column):
        return Fit.SIMILAR
    if cell in counts:
        return Fit.SEEN
    plainer = sum(other < own for other in shapes)
    if plainer >= max(3 * shapes.count(own), len(column) / 2, 1):
        return Fit.FOREIGN if own >= Shape.CODE else Fit.NEW  # 5+ may belong among numbers
    repeat = len(counts) > 1 and 3 * list(counts.values()).count(1) <= len(column)
    return Fit.NEW if repeat else Fit.UNTOLD
