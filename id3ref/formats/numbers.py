"""Numbers as people write them, with a decimal point or a decimal comma."""

import re
from typing import Literal, TypeAlias

from id3ref.formats.spelling import FULL_WIDTH
from id3ref.values import LARGEST, plain_number

Mark: TypeAlias = Literal[".", ","]

_SPACES = " \u00a0\u202f'"  # the other ways to set off thousands
_SYNTAX = {
    mark: re.compile(
        rf"[-+−]?((\d+|[1-9]\d{{0,2}}([{other}{_SPACES}]\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)"
        r"([eE][-+]?\d+)?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}
_PLAIN = {mark: str.maketrans(f"{mark}−", ".-", other + _SPACES) for mark, other in (".,", ",.")}


def number(text: str, mark: Mark = ".") -> float | None:
    """The number that a text spells, if any.

    >>> number("1,234.5"), number("1.234,5", ","), number("2.0"), number("3+"), number("inf")
    (1234.5, 1234.5, 2, None, None)
    """
    text = text if text.isascii() else text.translate(FULL_WIDTH)
    if len(text) > 300 or not _SYNTAX[mark].fullmatch(text):
        return None
    plain = text.translate(_PLAIN[mark])
    value = int(plain) if plain.lstrip("+-").isdigit() else float(plain)
    return plain_number(value) if abs(value) <= LARGEST else None


def is_padded(text: str) -> bool:
    """Digits after a leading zero are an identifier, such as a postcode.

    >>> is_padded("01"), is_padded("0"), is_padded("0.5")
    (True, False, False)
    """
    return len(text) > 1 and text[0] == "0" and text.isdigit()
