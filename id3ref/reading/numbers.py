"""Numbers as people write them: with a decimal point or a decimal comma, and perhaps a unit."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple
from unicodedata import normalize

from id3ref.reading.spelling import FULL_WIDTH
from id3ref.schema import Mark
from id3ref.values import EXACT, LARGEST, plain_number

MARKS: tuple[Mark, Mark] = (".", ",")

_LONGEST = 300  # no number has more characters, so a long cell costs nothing
# These are other ways to type a digit, a minus or a mark, and to set off thousands.
_TO_ASCII = FULL_WIDTH | str.maketrans("−\u00a0\u202f\u2009’\u066b\u066c", "-   '.'")
_TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}

_SYMBOLS = "$¢£¤¥￥￡֏؋৳฿៛\u20a0-\u20c0"  # the last are Unicode's block of currency signs
# Any three capitals would take in such codes as MAT 101.
_CODES = "AUD|BRL|CAD|CHF|CNY|DKK|EUR|GBP|INR|JPY|MXN|NOK|PLN|RUB|SEK|USD|ZAR"
_SIGN = rf"%|[A-Z]{{0,2}}\$|[{_SYMBOLS}]|{_CODES}|元|zł|Kč|kr\.?|Rs\.?|Rp\.?"


class Amount(NamedTuple):
    """A cell, taken apart."""

    figures: str
    unit: str


def number(text: str, mark: Mark = ".") -> float | None:
    """The number that a text spells, if any.

    >>> number("1,234.5"), number("1.234,5", ","), number("2.0"), number("3+"), number("inf")
    (1234.5, 1234.5, 2, None, None)
    """
    text = _in_ascii(text)
    if len(text) > _LONGEST or not _number_pattern(mark).fullmatch(text):
        return None
    plain = text.translate(_TO_PYTHON[mark])
    value = int(plain) if plain.lstrip("+-").isdigit() else float(plain)
    return plain_number(value) if abs(value) <= LARGEST else None


def numbers(texts: Sequence[str], mark: Mark) -> Sequence[float]:
    """The number in each text, up to the first that is none.

    >>> numbers(["1,5", "2"], ","), numbers(["1", "many", "2"], ".")
    ([1.5, 2], [1])
    """
    # On these characters `float` agrees with `number`, and is five times as fast.
    if re.fullmatch(rf"[-+0-9eE{mark}]+", "".join(texts)):
        with suppress(ValueError):
            floats = list(map(float, " ".join(texts).replace(",", ".").split(" ")))
            if max(map(abs, floats)) < EXACT:
                return [int(each) if each.is_integer() else each for each in floats]
    found = []
    for text in texts:
        value = number(text, mark)
        if value is None:
            break
        found.append(value)
    return found


def amount(text: str) -> Amount:
    """A cell's figures and its unit. A cell that has no unit is all figures, even if it is a word.

    >>> amount("88.5 m²"), amount("($1,200)")
    (Amount(figures='88.5', unit='m2'), Amount(figures='-1,200', unit='$'))
    """
    plain = _in_ascii(text)
    if plain[:1] + plain[-1:] == "()":  # a loss, as accountants write it
        plain = f"-{plain[1:-1]}"
    found = _amount_pattern().fullmatch(plain) if len(plain) <= _LONGEST else None
    sign, before, figures, after = found.groups("") if found else ("", "", "", "")
    unit = plain_unit(before + after)
    return Amount(sign + figures, unit) if unit else Amount(text, "")


@lru_cache
def plain_unit(unit: str) -> str:
    """One spelling for a unit.

    >>> plain_unit("㎡"), plain_unit("days"), plain_unit("ms")
    ('m2', 'day', 'ms')
    """
    plain = normalize("NFKC", unit)
    return plain.removesuffix("s") if len(plain) > 2 and "/" not in plain else plain


def is_sign(unit: str) -> bool:
    """Is it a currency or per cent sign? Unlike a word, that shows a cell to be an amount.

    >>> is_sign("US$"), is_sign("kg")
    (True, False)
    """
    return bool(unit and re.fullmatch(_SIGN, unit))


def is_number(cell: str) -> bool:
    """Is it a number under either decimal mark, with a currency or per cent sign or with none?

    >>> is_number(" 1,5 €"), is_number("5 kg")
    (True, False)
    """
    figures, unit = amount(cell.strip())
    text = figures if is_sign(unit) else cell.strip()
    return any(number(text, mark) is not None for mark in MARKS)


def _in_ascii(text: str) -> str:
    return text if text.isascii() else text.translate(_TO_ASCII)


# The two patterns are compiled when they are first needed, which for most files is never.
@cache
def _number_pattern(mark: Mark) -> re.Pattern[str]:
    """Thousands are set off by the other mark. In India, groups before the last are of two."""
    other = ".,".replace(mark, "")
    grouped = rf"(?!0)\d{{1,3}}([{other} ']\d{{3}})+"
    indian = rf"(?!0)\d\d?([{other}]\d\d)+[{other}]\d{{3}}"
    digits = rf"(\d+|{grouped}|{indian})([{mark}]\d*)?|[{mark}]\d+"
    return re.compile(rf"([-+] ?)?({digits})([eE][-+]?\d+)?")


@cache
def _amount_pattern() -> re.Pattern[str]:
    return re.compile(
        rf"""(?P<sign>[-+]?) (?P<before>{_SIGN})? \s*
        (?P<figures>[-+]? [.,]? \d (?:[\d.,'\ ]* \d)? (?:[eE][-+]?\d+)?+ ) \s*
        (?!(?:st|nd|rd|th)$)  # 4th is a name, since its column may also hold 1st
        (?P<after>(?:[^\W\d_]|[%‰°℃℉″"㌀-㏿{_SYMBOLS}]) \D{{0,15}} [23]?
            (?:/ \d* [^\W\d]+)?  # as in m3/s and l/100km
        )?""",
        re.VERBOSE,
    )
