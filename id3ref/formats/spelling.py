"""When two cells are the same word."""

from collections.abc import Collection
from unicodedata import normalize

NOT_A_NUMBER = frozenset(["na", "n/a", "#n/a", "nan", "null"])  # missing, but only among numbers


def tidy(text: str) -> str:
    """Without spaces at the ends, and with accents composed.

    >>> tidy(" cafe\\u0301 ") == "caf\\u00e9"
    True
    """
    return normalize("NFC", text.strip())


def folded(text: str) -> str:
    """Tidy, and without letter case.

    >>> folded(" Sunny")
    'sunny'
    """
    return tidy(text).lower()


def case_may_matter(text: str, column: Collection[str]) -> bool:
    """`AA` and `Aa` may be two genotypes, but `No` beside `yes` is only a word.

    >>> case_may_matter("aa", ["aa"]), case_may_matter("no", ["no", "yes"])
    (True, False)
    """
    letters = sum(character.isalpha() for character in text)
    return letters <= 2 and not (text == "no" and "yes" in column)
