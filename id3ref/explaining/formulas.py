"""Lines of arithmetic that a student can redo from their printed figures.

A line's result is always the definition's. The sums here only check that it has enough decimals.
"""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal, localcontext
from itertools import islice, product
from math import log2
from typing import NamedTuple, SupportsFloat, TypeAlias

from id3ref.explaining.document import Formula
from id3ref.rendering.words import CALCULATOR, amount, as_decimal, fixed, tally
from id3ref.values import Counts

_HALF = Decimal("0.49999999999999999999")  # a sum of thirds may fall just short of a true half

# A figure that was worked out, a number from the table, or so many of so many rows.
Number: TypeAlias = Decimal | str | tuple[float, float]


class Sum(NamedTuple):
    """How each term of a sum is printed, and what a calculator makes of it."""

    term: str
    calculate: Callable[..., Decimal]
    start: int = 0


ENTROPY = Sum("−{0}·log₂{0}", lambda p: -p * Decimal(log2(p)))
GINI = Sum("−{}²", lambda p: -(p**2), start=1)
MEAN = Sum("{}·{}", lambda p, y: p * y)
VARIANCE = Sum("{}·({} − {})²", lambda p, y, mean: p * (y - mean) ** 2)
RATIO = Sum("{} ÷ {}", lambda gain, split: gain / (split or 1))


class Pen(NamedTuple):
    """Writes figures to `digits` decimals, and lists and sums of up to `most` items.

    >>> terms = [[(1, 2), Decimal("0.26")], [(1, 2), Decimal("0.01")]]
    >>> Pen(1, 12).line("mean", MEAN, terms, 0.135).text
    'mean = (1/2)·0.26 + (1/2)·0.01 = 0.1'
    """

    digits: int
    most: int

    def fixed(self, number: SupportsFloat) -> str:
        """A number, rounded for print only."""
        return fixed(number, self.digits)

    def some(self, names: list[str]) -> str:
        """As many as there is room for."""
        return ", ".join(names if len(names) <= self.most else [*names[: self.most], "…"])

    def tally(self, counts: Counts) -> str:
        """Label counts, as many as there is room for."""
        text, more = tally(dict(islice(counts.items(), self.most))), len(counts) - self.most
        return f"{text} and {more} more labels" if more > 0 else text

    def line(
        self, name: str, form: Sum, terms: Iterable[Sequence[Number]], result: SupportsFloat
    ) -> Formula:
        """With the fewest extra decimals that give the result. A half is written out in full."""
        first, result = list(islice(terms, self.most + 1)), as_decimal(result)
        # The last try is the first again, for more decimals than a double holds.
        tries = [*product([self.digits, self.digits + 1], range(10)), (self.digits, 0)]
        with localcontext(CALCULATOR):
            for digits, extra in tries:
                (text, value), printed = self._sum(form, first, extra), fixed(result, digits)
                if "…" in text or abs(value - Decimal(printed)).scaleb(digits) < _HALF:
                    break
        return Formula(f"{name} = {text} = {printed.replace('-', '−')}")

    def _sum(self, form: Sum, terms: list[Sequence[Number]], extra: int) -> tuple[str, Decimal]:
        parts, total = [str(form.start)] if form.start else [], Decimal(form.start)
        for term in terms if len(terms) <= self.most else terms[: min(3, self.most)]:
            texts, values = zip(*[self._number(number, extra) for number in term])
            parts.append(form.term.format(*texts))
            total += form.calculate(*values)
        if len(terms) > self.most:
            parts.append("−…" if form.term.startswith("−") else "…")
        return " + ".join(parts).replace("+ −", "− "), total

    def _number(self, number: Number, extra: int) -> tuple[str, Decimal]:
        if isinstance(number, tuple):
            top, bottom = (amount(rows, 2 + extra) for rows in number)
            return f"({top}/{bottom})", Decimal(top) / Decimal(bottom)
        text = fixed(Decimal(number), self.digits + extra)
        if isinstance(number, str) and "." in text:
            text = text.rstrip("0").rstrip(".")
        return f"(−{text[1:]})" if text.startswith("-") else text, Decimal(text)
