"""When two cells are the same word."""

from collections.abc import Collection
from unicodedata import normalize

NOT_A_NUMBER = frozenset(["na", "n/a", "#n/a", "nan", "null"])  # missing, but only among numbers
FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # as Chinese keyboards type


def tidy(text: str) -> str:
    """Without spaces at the ends, and with accents composed.

    >>> tidy(" cafe\\u0301 ") == "caf\\u00e9"
    True
    """
    return normalize("NFC", text.strip())


def folded(text: str) -> str:
    """Tidy, and without letter case, full-width forms or a full stop after a word.

    >>> folded(" Sunny"), folded("ｓｕｎｎｙ.")
    ('sunny', 'sunny')
    """
    plain = tidy(text).translate(FULL_WIDTH).lower()
    return (
        plain[:-1] if plain.endswith(".") and plain[-4:-1].isalpha() and len(plain) > 3 else plain
    )


def case_may_matter(text: str, column: Collection[str]) -> bool:
    """`AA` and `Aa` may be two genotypes, but `No` beside `yes` is only a word.

    >>> case_may_matter("aa", ["aa"]), case_may_matter("no", ["no", "yes"])
    (True, False)
    """
    letters = sum(character.isalpha() for character in text)
    return letters <= 2 and not (text == "no" and "yes" in column)
