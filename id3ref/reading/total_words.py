"""The words by which a row says that it is a total."""

import re

from id3ref.reading.likeness import Written, first_word, words_in

_TOTALS = frozenset(
    [
        *("total", "totals", "subtotal", "totale", "totaal", "totalt", "sum", "summe", "gesamt"),
        *("zwischensumme", "insgesamt", "razem", "toplam", "итого", "всего"),
        *("合计", "合計", "总计", "總計", "総計", "小计", "小計", "합계", "소계"),
    ]
)
_MEANS = frozenset(["mean", "average", "avg", "moyenne", "média", "promedio", "mittelwert", "平均"])
_QUALIFIERS = frozenset(["grand", "sub", "général", "general", "geral"])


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


def _words(cell: str) -> set[str]:
    return set(re.findall(r"\w+", cell.lower()))
