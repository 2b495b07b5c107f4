"""The wording that every view of a tree shares."""

import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from fractions import Fraction
from math import floor, log10, sqrt
from typing import SupportsFloat
from unicodedata import combining, east_asian_width

from id3ref.branches import ABSENT, PRESENT, Branch, Subset, Threshold
from id3ref.frozen_map import Spread
from id3ref.tree import Tree
from id3ref.values import Counts, Value, printable, size, spell
from id3ref.walking import count_leaves

CALCULATOR = Context(prec=700, rounding=ROUND_HALF_UP)  # enough digits for the square of any number
_NUMBER = re.compile(r"[-+.]?\d[-+.:\de ]*")  # or a date, a time or a range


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
        return f"{as_decimal(number):z.{digits}f}"


def as_decimal(number: SupportsFloat) -> Decimal:
    """A fraction to the calculator's last digit, and a logarithm as its nearest double prints.

    >>> as_decimal(Fraction(1, 16)), as_decimal(0.1)
    (Decimal('0.0625'), Decimal('0.1'))
    """
    if type(number) is Fraction:
        return CALCULATOR.divide(number.numerator, number.denominator)
    return number if isinstance(number, Decimal) else Decimal(repr(float(number)))


def plural(count: float, one: str, many: str = "") -> str:
    """A count and its noun.

    >>> plural(1, "row"), plural(2, "leaf", "leaves")
    ('1 row', '2 leaves')
    """
    noun = one if amount(count) == "1" else many or f"{one}s"
    return f"{amount(count)} {noun}"


def tally(counts: Counts) -> str:
    """Label counts in words.

    >>> tally({"no": 5, "yes": 9}), tally({0: 549, 1: 342})
    ('no 5, yes 9', '0: 549, 1: 342')
    """
    if isinstance(counts, Spread):
        return f"{plural(size(counts), 'row')}, sd {rounded(sqrt(counts.variance))}"
    names = list(map(shown, counts))
    joint = ": " if any(map(_NUMBER.fullmatch, names)) else " "
    pairs = [name + joint + amount(count) for name, count in zip(names, counts.values())]
    return ", ".join(pairs) or "no rows"


def rounded(number: float) -> str:
    """A mean or an error, to six significant digits.

    >>> rounded(13270.422265), rounded(2.5), rounded(1234567.8)
    ('13270.4', '2.5', '1234568')
    """
    return f"{number:.0f}" if 1e5 <= abs(number) < 1e15 else f"{number:.6g}"


def verdict(tree: Tree) -> str:
    """What a leaf gives: its label, or its mean.

    >>> from id3ref import Leaf
    >>> verdict(Leaf(2 / 3, Spread({2 / 3: 3}, 0.25)))
    '0.666667'
    """
    mean = tree.label if isinstance(tree.counts, Spread) else None
    return rounded(mean) if isinstance(mean, float) else shown(tree.label)


def answer(branch: Branch) -> str:
    """A branch without its attribute.

    >>> answer(Subset(("rainy", "sunny"))), answer(Threshold("<=", 75))
    ('rainy, sunny', '<= 75')
    >>> print(answer(Subset(("Boston", "Washington, DC"))))
    Boston, 'Washington, DC'
    """
    if isinstance(branch, Threshold):
        return {PRESENT: "present", ABSENT: "missing"}.get(branch, str(branch))
    if not isinstance(branch, Subset):
        return shown(branch)
    listed = len(branch.values) > 1
    return ", ".join([repr(v) if listed and "," in str(v) else shown(v) for v in branch.values])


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
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def aligned(rows: Iterable[Sequence[str]]) -> str:
    """Rows of cells in columns that line up.

    >>> print(aligned([["好瓜", "8"], ["label", "rows"]]))
    好瓜   8
    label  rows
    """
    table = list(rows)
    widths = [max(map(width, column)) for column in zip(*table)]
    padded = [[cell + " " * (n - width(cell)) for cell, n in zip(row, widths)] for row in table]
    return "\n".join("  ".join(row).rstrip() for row in padded)
