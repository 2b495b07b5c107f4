"""When two cells are the same word."""

import re
from collections.abc import Collection
from itertools import product
from unicodedata import normalize

DASHES = frozenset(["-", "--", "---", "–", "—", "."])
# These mean missing, but only among numbers and dates. The last is how databases export a null.
_GAP_WORDS = ("na", "n/a", "#n/a", "nan", "null", "\\n")
GAPS = DASHES | {
    "".join(letters)
    for word in _GAP_WORDS
    for letters in product(*zip(word, word.upper()))  # in every mixture of cases
}
NULLS = frozenset(["NULL", "\\N"])  # spelt just so, they mean missing in text too
BARE_NA = "NA\x7f"  # stands for an NA without quotes, in a file that quotes its text
MISSING = frozenset(["", "?", BARE_NA])  # these mean missing everywhere
FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # as Chinese keyboards type
_TYPED = FULL_WIDTH | str.maketrans("‘’“”–", "''\"\"-")


def tidy(text: str) -> str:
    """Without spaces at the ends, and with accents composed.

    >>> tidy(" cafe\\u0301 ") == "caf\\u00e9"
    True
    """
    return normalize("NFC", text.strip())


def folded(text: str) -> str:
    """Without letter case, odd spaces, full-width or curly forms, or a final full stop.

    >>> folded(" Sunny"), folded("ｓｕｎｎｙ."), folded(">50K.")
    ('sunny', 'sunny', '>50k')
    """
    return _plain(text).lower()


def _plain(text: str) -> str:
    plain = " ".join((text if text.isascii() else tidy(text).translate(_TYPED)).split())
    return plain.removesuffix(".") if plain[-2:-1].isalnum() else plain


def case_may_matter(spellings: Collection[str]) -> bool:
    """Only the lower, UPPER and Capitalised forms of a word are one, and not in a short code.

    >>> [case_may_matter(each) for each in (["Sun", "SUN"], ["MPa", "mPa"], ["AA", "Aa"])]
    [False, True, True]
    """
    words = [re.findall(r"[^\W\d_]+", _plain(text)) for text in spellings]
    varying = [form for forms in zip(*words) if len(set(forms)) > 1 for form in forms]
    is_a_code = all(len(word) <= 2 and word.lower() != "no" for word in words[0])
    if is_a_code:
        return bool(varying)
    return any(form not in (form.lower(), form.upper(), form.capitalize()) for form in varying)
