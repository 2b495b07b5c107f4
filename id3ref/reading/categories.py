"""Whether a column whose cells have digits holds categories, or else numbers."""

import re
from collections.abc import Sequence

from id3ref.errors import Id3Error
from id3ref.identifiers import MANY_WORDS, MOST_CLASSES, is_named_as_id
from id3ref.reading.cells import Cells, Clues
from id3ref.reading.numbers import MARKS, amount, is_sign, number
from id3ref.values import LARGEST, is_code

_WHOLE = r"0|-?[1-9]\d*"
_HUGE = r"(?i)[-+]?([\d.]+e\+?\d{3,}|inf|infinity)"
_CHOICES = r"([1-9]|[12]\d)(, ?([1-9]|[12]\d))*"  # the boxes that someone ticked
_VERSION = r"\d+(\.(0|[1-9]\d?))?"
_BAND = r"(?i)\d+ ?(\+|more|(or|and) \w+|(-|to) ?\d+)|([<>≤≥]=?|under|over|\w+ than) ?\d+"


def are_categories(cells: Cells, clues: Clues) -> bool:
    """Words are, and so are numbers whose spelling matters, as that of 02134 does.

    >>> from id3ref.reading.cells import cells_of
    >>> [are_categories(cells_of(first, "10001"), Clues()) for first in ("02134", "2134")]
    [True, False]
    """
    if cells.verbatim:  # only plain numbers are numbers
        return cells.reading.nominal or not _are_plain(cells)
    if clues.quoted and not cells.unit:
        return cells.reading.nominal or not _are_measurements(cells)
    if cells.reading.nominal:  # plain whole numbers lose nothing by staying numbers
        return not (cells.numbers and _all_match(_WHOLE, cells.present))
    if not cells.numbers:
        _refuse_slips(cells)
        return True
    if _has_fractions(next(iter(cells.numbers.values()))):
        _refuse_codes(cells)
    return bool(_padded(cells))


def words_among(cells: Cells) -> Sequence[str]:
    """The cells that are not numbers. If the decimal marks are mixed, those of the rarer one.

    >>> from id3ref.reading.cells import cells_of
    >>> words_among(cells_of("1,5", "2,5", "3.5", "n.d."))
    ['3.5', 'n.d.']
    """
    return [text for text, value in zip(cells.present, _tried(cells)) if value is None]


def not_numbers(cells: Cells, words: Sequence[str], why: str) -> Id3Error:
    """The error for cells that should be numbers.

    >>> from id3ref.reading.cells import cells_of
    >>> print(not_numbers(cells_of("$5", "€6"), ["€6"], "as others are"))  # doctest: +ELLIPSIS
    row 2, column 'x': '€6' is in €, but the column is in $; convert it, or ...
    """
    unit = amount(words[0]).unit
    if unit not in (cells.unit, "") and (cells.unit or cells.is_settled):
        trouble = f"is in {unit}, but the column is in {cells.unit or 'plain numbers'}"
        return cells.error(words[0], f"{trouble}; convert it{cells.ways_out}")
    if _all_match(_HUGE, words):
        return cells.strays(words, f"within {LARGEST}")
    # To call 1-684 or K1A 0B1 missing would make numbers of the other codes, such as 49 or 10001.
    return cells.strays(words, f"a number, {why}", " and the numbers are amounts, not codes")


def _are_plain(cells: Cells) -> bool:
    """With no unit, no zero in front, and no comma unless the user has given the decimal mark."""
    plain = r"[-+\d eE.,]+" if cells.decimal else r"[-+\d eE.]+"
    return bool(cells.numbers) and _all_match(rf"(?!0\d+$){plain}", cells.present)


def _are_measurements(cells: Cells) -> bool:
    """Numbers in JSON's quotes are, if there are four or more and not all are of one digit."""
    texts = cells.present
    if not cells.numbers or len(texts) < 4 or max(map(len, texts)) == 1 or _padded(cells):
        return False
    cells.note(f"read such as {texts[0]!r} as numbers; `nominal=` keeps them as text")
    return True


def _refuse_codes(cells: Cells) -> None:
    """Among decimals, such a cell shows that they may all be codes."""
    for what, found in [
        ("is a code among decimals", _padded(cells)),
        ("may be a list of choices", _lists_of_choices(cells)),
        ("may be a version", _versions(cells.present)),
    ]:
        if found:
            cure = f"use `numeric=[{cells.name!r}]` if it is a number{cells.ways_out}"
            raise cells.error(found[0], f"{what}; {cure}")


def _padded(cells: Cells) -> list[str]:
    """The whole numbers that have a zero in front. But 00 beside longer numbers is only 0."""
    found = re.findall(r"\0(0\d+)(?=\0)", "\0".join(["", *cells.present, ""]))
    return [] if found == ["00"] and max(map(len, cells.present)) > 2 else found


def _lists_of_choices(cells: Cells) -> list[str]:
    """Such as 1,3, if every cell could be ticked choices and nothing speaks for decimal commas."""
    expects_commas = cells.decimal or cells.reading.layout.separator == ";"
    if expects_commas or not _all_match(_CHOICES, cells.present):
        return []
    return [text for text in cells.present if "," in text]


def _versions(texts: Sequence[str]) -> list[str]:
    """Such as 3.10 beside 3.9, where the zero is no padding, if every cell could be a version."""
    if not _all_match(_VERSION, texts):
        return []
    tenths = {f"{text[:-1]}10" for text in filter(re.compile(r"\d+\.\d").fullmatch, texts)}
    return sorted(tenths.intersection(texts))


def _refuse_slips(cells: Cells) -> None:
    """A few words among measurements are slips. Among codes, or in 10, 11, 12+, they are values."""
    if not cells.has_amounts or is_named_as_id(cells.name) or _all_match(_CHOICES, cells.present):
        return
    words, found = words_among(cells), [value for value in _tried(cells) if value is not None]
    are_money = all(is_sign(amount(text).unit) for text in cells.present)
    if are_money or (_are_few(cells, words, found) and not _is_a_scale(cells, words, found)):
        raise not_numbers(cells, words, "unlike others in the column")


def _are_few(cells: Cells, words: Sequence[str], found: Sequence[float]) -> bool:
    """Many words among whole numbers are codes, unless as text the column would wreck a tree."""
    would_wreck = len(found) > MANY_WORDS and not cells.seldom_repeats
    if would_wreck or (len(found) > 1 and _has_fractions(found)):
        return len(words) <= 2 * len(found)
    return len(words) <= min(len(found), max(5, len(found) / 10))


def _is_a_scale(cells: Cells, words: Sequence[str], found: Sequence[float]) -> bool:
    """Whole numbers are categories if they are padded, or few and beside such as 12+ or never."""
    if _has_fractions(found) or _all_match(_HUGE, words) or is_sign(cells.unit):
        return False
    are_answers = cells.unit or _all_match(_BAND, words) or all(map(is_code, found))
    return bool(_padded(cells) or (are_answers and len(found) <= MOST_CLASSES))


def _tried(cells: Cells) -> Sequence[float | None]:
    """The number in each cell, if any, under the decimal mark that leaves the fewest words."""
    marks = MARKS if "," in "".join(cells.figures) else MARKS[:1]
    tried = [[number(text, mark) for text in cells.figures] for mark in marks]
    return min(tried, key=lambda values: values.count(None))


def _has_fractions(values: Sequence[float | None]) -> bool:
    return float in set(map(type, values))


def _all_match(pattern: str, texts: Sequence[str]) -> bool:
    return all(map(re.compile(pattern).fullmatch, texts))
