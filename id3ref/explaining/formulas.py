"""Lines of arithmetic that a student can redo from their printed figures.

A line's result is always the definition's. The sums here only check that it has enough decimals.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from decimal import Decimal, localcontext
from itertools import islice, product
from math import log2
from typing import NamedTuple, SupportsFloat, TypeAlias

from attrs import frozen

from id3ref.explaining.blocks import Formula
from id3ref.rendering.words import CALCULATOR, amount, as_figure, fixed, plural, tally
from id3ref.values import Counts, add_up

_HALF = Decimal("0.49999999999999999999")  # a sum of thirds may fall just short of a true half
_MOST_EXTRA_DECIMALS = 9


@frozen
class Share:
    """So many of so many rows, which is printed as a fraction."""

    part: float
    whole: float


# A `Decimal` is a figure that was worked out, and a `str` is a number as the table has it.
Operand: TypeAlias = Decimal | str | Share


class Sum(NamedTuple):
    """How each term of a sum is printed, and what a calculator makes of it."""

    term: str
    calculate: Callable[..., Decimal]
    start: int = 0


ENTROPY = Sum("−{0}·log₂{0}", lambda p: -p * Decimal(log2(p)))
GINI = Sum("−{}²", lambda p: -(p**2), start=1)
MEAN = Sum("{}·{}", lambda p, y: p * y)
VARIANCE = Sum("{}·({} − {})²", lambda p, y, mean: p * (y - mean) ** 2)
TOTAL = Sum("{}", lambda figure: figure)
DIFFERENCE = Sum("{} − {}", lambda before, after: before - after)
RATIO = Sum("{} ÷ {}", lambda top, bottom: top / (bottom or 1))


class _Typed(NamedTuple):
    """Some arithmetic as it is printed, and what comes of typing that into a calculator."""

    text: str
    value: Decimal


def shares_of(counts: Collection[float]) -> list[Share]:
    """Each count as a share of them all.

    >>> shares_of([5, 9])
    [Share(part=5, whole=14), Share(part=9, whole=14)]
    """
    whole = add_up(counts)
    return [Share(count, whole) for count in counts]


@frozen
class Formatter:
    """Writes figures to `digits` decimals, and lists and sums of up to `most` items.

    >>> terms = [[Share(1, 2), Decimal("0.26")], [Share(1, 2), Decimal("0.01")]]
    >>> Formatter(digits=1, most=12).line("mean", MEAN, terms, 0.135).text
    'mean = (1/2)·0.26 + (1/2)·0.01 = 0.1'
    """

    digits: int = 3
    most: int = 12

    @property
    def most_lines(self) -> int:
        """How long a table may be if its lines need no arithmetic of their own."""
        return 4 * self.most

    def fixed(self, number: SupportsFloat) -> str:
        """A number, rounded for print only."""
        return fixed(number, self.digits)

    def some(self, names: Sequence[str]) -> str:
        """As many names as there is room for."""
        return ", ".join(names if len(names) <= self.most else [*names[: self.most], "…"])

    def tally(self, counts: Counts) -> str:
        """As many label counts as there is room for."""
        text = tally(dict(islice(counts.items(), self.most)))
        more = len(counts) - self.most
        return f"{text} and {plural(more, 'more label')}" if more > 0 else text

    def line(
        self, name: str, form: Sum, terms: Iterable[Sequence[Operand]], result: SupportsFloat
    ) -> Formula:
        """A sum and its result. Its terms get the fewest extra decimals that give that result."""
        first_terms = list(islice(terms, self.most + 1))
        with localcontext(CALCULATOR):
            working, printed = self._redoable(form, first_terms, as_figure(result))
        return Formula(f"{name} = {working} = {printed.replace('-', '−')}")

    def _redoable(
        self, form: Sum, terms: Sequence[Sequence[Operand]], result: Decimal
    ) -> tuple[str, str]:
        """The working and the result as texts. A result that ends in a half is not rounded."""
        if len(terms) <= self.most:  # a longer sum is cut short, so no one can redo it
            decimals = [self.digits, self.digits + 1]
            for digits, extra in product(decimals, range(_MOST_EXTRA_DECIMALS + 1)):
                typed, printed = self._sum(form, terms, extra), fixed(result, digits)
                if abs(typed.value - Decimal(printed)).scaleb(digits) < _HALF:
                    return typed.text, printed
        return self._sum(form, terms, extra=0).text, self.fixed(result)

    def _sum(self, form: Sum, terms: Sequence[Sequence[Operand]], extra: int) -> _Typed:
        is_cut = len(terms) > self.most
        texts = [str(form.start)] if form.start else []
        total = Decimal(form.start)
        for term in terms[: min(3, self.most)] if is_cut else terms:
            operands = [self._operand(each, extra) for each in term]
            texts.append(form.term.format(*[each.text for each in operands]))
            total += form.calculate(*[each.value for each in operands])
        if is_cut:
            texts.append("−…" if form.term.startswith("−") else "…")
        return _Typed(" + ".join(texts).replace("+ −", "− "), total)

    def _operand(self, operand: Operand, extra: int) -> _Typed:
        if isinstance(operand, Share):
            part, whole = amount(operand.part, 2 + extra), amount(operand.whole, 2 + extra)
            return _Typed(f"({part}/{whole})", Decimal(part) / Decimal(whole))
        text = fixed(Decimal(operand), self.digits + extra)
        if isinstance(operand, str) and "." in text:
            text = text.rstrip("0").rstrip(".")
        if text.startswith("-"):
            return _Typed(f"(−{text.removeprefix('-')})", Decimal(text))
        return _Typed(text, Decimal(text))
