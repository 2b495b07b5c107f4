"""The wording that every view of a tree shares."""

import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from math import floor, log10
from typing import SupportsFloat
from unicodedata import combining, east_asian_width

from id3ref.branches import ABSENT, PRESENT, Branch, Subset, Threshold
from id3ref.tree import Tree
from id3ref.values import Counts, Value, printable, spell
from id3ref.walking import count_leaves

CALCULATOR = Context(prec=700, rounding=ROUND_HALF_UP)  # enough digits for the square of any number
DIGITS = 6  # significant digits of a mean or an error, unless more are needed
_NUMBER = re.compile(r"[-+.]?\d[-+.:\de ]*")  # or a date, a time or a range


@lru_cache(maxsize=1024, typed=True)  # a large tree repeats the same few names
def shown(value: Value) -> str:
    """A value on one line, quoted only if it would otherwise mislead.

    >>> print(shown("sunny"), shown("two\\nlines"), shown(""), shown(None))
    sunny 'two\\nlines' '' (missing)
    """
    if value is None:
        return "(missing)"
    text = str(value)
    plain = printable(text) and text == text.strip() and text not in ("", "(missing)")
    return text if plain else repr(text)


def spelt(value: Value) -> str:
    """A value as a file would hold it, unless that is unsafe to print.

    >>> print(spelt(None), spelt("two\\nlines"))
    ? 'two\\nlines'
    """
    return spell(value) if printable(spell(value)) else repr(value)


def amount(count: float, digits: int = 2) -> str:
    """A count of rows, to two decimals if it is fractional, and never rounded to nothing.

    >>> amount(3.0), amount(2.456), amount(0.000456)
    ('3', '2.46', '0.00046')
    """
    if type(count) is int:
        return str(count)
    zeros = -floor(log10(count)) - 1 if 0 < count < 0.01 else 0
    return f"{count:.{digits + zeros}f}".rstrip("0").rstrip(".")


def fixed(number: SupportsFloat, digits: int) -> str:
    """A figure to so many decimals. A half is rounded away from zero, as it is by hand.

    >>> fixed(0.0625, 3), fixed(Fraction(-5, 2), 0), fixed(-1e-17, 1)
    ('0.063', '-3', '0.0')
    """
    with localcontext(CALCULATOR):
        text = f"{as_figure(number):.{digits}f}"
    is_zero = not text.strip("-0.")
    return text.removeprefix("-") if is_zero else text


def as_figure(number: SupportsFloat) -> Decimal:
    """A fraction to the calculator's last digit, and a logarithm as its nearest double prints.

    >>> as_figure(Fraction(1, 16)), as_figure(0.1)
    (Decimal('0.0625'), Decimal('0.1'))
    """
    if type(number) is Fraction:
        return CALCULATOR.divide(number.numerator, number.denominator)
    return number if isinstance(number, Decimal) else Decimal(repr(float(number)))


def percent(share: float, digits: int = 2) -> str:
    """A share in per cent. Only nothing reads 0%, and only everything reads 100%.

    >>> percent(2 / 3), percent(0.99999), percent(0.0004, digits=1), percent(1)
    ('66.67%', '99.99%', '0.04%', '100%')
    """
    if share >= 1:
        return "100%"
    hundredths = min(100 * share, 100 - 10**-digits)
    return amount(hundredths, digits if hundredths >= 1 else 2) + "%"


def grouped(figure: str) -> str:
    """A printed figure with commas between its thousands.

    >>> grouped("1604131"), grouped("-12345.6789"), grouped("5110 rows")
    ('1,604,131', '-12,345.6789', '5,110 rows')
    """
    return re.sub(r"\d+", lambda whole: f"{int(whole[0]):,}", figure, count=1)


def plural(count: float, one: str, many: str = "") -> str:
    """A count and its noun.

    >>> plural(1, "row"), plural(2, "leaf", "leaves")
    ('1 row', '2 leaves')
    """
    figure = amount(count)
    noun = one if figure == "1" else many or f"{one}s"
    return f"{figure} {noun}"


def tally(counts: Counts) -> str:
    """Label counts in words.

    >>> tally({"no": 5, "yes": 9}), tally({0: 549, 1: 342})
    ('no 5, yes 9', '0: 549, 1: 342')
    """
    joint = ": " if any(map(looks_numeric, counts)) else " "
    pairs = [shown(label) + joint + amount(count) for label, count in counts.items()]
    return ", ".join(pairs) or "no rows"


@lru_cache(maxsize=1024, typed=True)
def looks_numeric(label: Value) -> bool:
    """Could a reader take this label for one of the figures beside it?

    >>> looks_numeric(1), looks_numeric("30-39"), looks_numeric("yes")
    (True, True, False)
    """
    return _NUMBER.fullmatch(shown(label)) is not None


def rounded(number: float, digits: int = DIGITS) -> str:
    """A mean or an error, to so many significant digits. Its whole part is always in full.

    >>> rounded(13270.422265), rounded(2.5), rounded(1234567.8), rounded(1234567.8, 8)
    ('13270.4', '2.5', '1234568', '1234567.8')
    """
    if 10 ** (digits - 1) <= abs(number) < 1e15:
        return f"{number:.0f}"
    return f"{number:.{digits}g}"


def answer(branch: Branch) -> str:
    """A branch without its attribute.

    >>> answer(Subset(("rainy", "sunny"))), answer(Threshold("<=", 75))
    ('rainy, sunny', '<= 75')
    >>> print(answer(Subset(("Boston", "Washington, DC"))))
    Boston, 'Washington, DC'
    """
    match branch:
        case Threshold():
            return {PRESENT: "present", ABSENT: "missing"}.get(branch, str(branch))
        case Subset((only,)):
            return shown(only)
        case Subset(values):
            return listed(values)
    return shown(branch)


def listed(values: Sequence[Value], most: int | None = None) -> str:
    """Values with commas between them. If there are more than `most`, the rest are counted.

    >>> listed(["a", "b", "c"]), listed(["a", "b", "c"], most=1)
    ('a, b, c', 'a and 2 more')
    """
    named = [repr(value) if "," in str(value) else shown(value) for value in values[:most]]
    more = len(values) - len(named)
    return ", ".join(named) + (f" and {more:,} more" if more else "")


def condition(attribute: str, branch: Branch) -> str:
    """What the rows in a branch have in common.

    >>> condition("outlook", "sunny"), condition("humidity", None)
    ('outlook = sunny', 'humidity is missing')
    """
    name = shown(attribute)
    match branch:
        case None | Subset((None,)):
            return f"{name} is missing"
        case Threshold() if branch in (PRESENT, ABSENT):
            return f"{name} is {answer(branch)}"
        case Threshold():
            return f"{name} {branch}"
        case Subset(values) if len(values) > 1:
            return f"{name} in {{{answer(branch)}}}"
    return f"{name} = {answer(branch)}"


def hidden(tree: Tree) -> str:
    """What stands for a subtree that is cut off.

    >>> from id3ref import from_dict
    >>> hidden(from_dict({"windy": {"no": "play", "yes": "stay"}}))
    '… 2 leaves'
    """
    return "… " + plural(count_leaves(tree), "leaf", "leaves")


def width(text: str) -> int:
    """How many columns of a terminal a text takes.

    >>> width("好瓜"), width("good")
    (4, 4)
    """
    if text.isascii():
        return len(text)
    characters = [character for character in text if not combining(character)]
    wide = [character for character in characters if east_asian_width(character) in "WF"]
    return len(characters) + len(wide)


def aligned(rows: Iterable[Sequence[str]]) -> str:
    """Rows of cells in columns that line up.

    >>> print(aligned([["好瓜", "8"], ["label", "rows"]]))
    好瓜   8
    label  rows
    """
    table = list(rows)
    widths = [max(map(width, column)) for column in zip(*table)]
    return "\n".join("  ".join(map(_padded, row, widths)).rstrip() for row in table)


def _padded(cell: str, columns: int) -> str:
    return cell + " " * (columns - width(cell))
