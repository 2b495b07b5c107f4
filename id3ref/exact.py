"""Logarithms that are never rounded, as a Fraction is a quotient that is never rounded.

An entropy or a gain is (k₁·log₂ n₁ + k₂·log₂ n₂ + ...) / d for whole numbers k, n and d.
`Bits` keeps those numbers, and works out only as many digits as a question needs.
"""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import total_ordering
from itertools import islice
from math import gcd, isinf, lcm
from typing import TypeAlias, overload

from attrs import frozen

from id3ref.logarithms import Interval, Terms, collected, intervals, sign

Number: TypeAlias = Fraction | float | int


@total_ordering
@frozen(eq=False, repr=False)
class Bits:
    """A quantity of information. It compares exactly, and `float` gives the nearest double.

    >>> log2(Fraction(6)) - log2(Fraction(3)) == 1
    True
    >>> log2(Fraction(3)), round(log2(Fraction(3)), 3)
    (<1.584962500721156 bits>, 1.585)
    >>> -log2(Fraction(8)) / 2, float(log2(Fraction(9)) / log2(Fraction(3)))
    (<-1.5 bits>, 2.0)
    """

    terms: Terms = ()
    divisor: int = 1

    def __mul__(self, factor: Number) -> Bits:
        top, bottom = factor.as_integer_ratio()
        shared = gcd(top, self.divisor)
        terms = tuple([(k * (top // shared), n) for k, n in self.terms])
        return Bits(terms, self.divisor // shared * bottom)

    def __add__(self, other: Bits | Number) -> Bits:
        return total([self, _as_bits(other)])

    __rmul__, __radd__ = __mul__, __add__

    def __neg__(self) -> Bits:
        return self * -1

    def __sub__(self, other: Bits | Number) -> Bits:
        return self + -other

    def __rsub__(self, other: Number) -> Bits:
        return -self + other

    @overload
    def __truediv__(self, other: Number) -> Bits: ...
    @overload
    def __truediv__(self, other: Bits) -> Quotient: ...
    def __truediv__(self, other: Bits | Number) -> Bits | Quotient:
        if not other:
            raise ZeroDivisionError("division of bits by zero")
        if not isinstance(other, Bits):
            return self * (1 / Fraction(other))
        return Quotient(self, other) if other > 0 else Quotient(-self, -other)

    def __rtruediv__(self, other: Number) -> Quotient:
        return _as_bits(other) / self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Bits | Number):
            return NotImplemented
        return not _is_infinite(other) and not self - other

    def __gt__(self, other: Bits | Number) -> bool:
        if not isinstance(other, Bits | Number):
            return NotImplemented
        if _is_infinite(other):  # a search often starts from -inf
            return other < 0
        return sign((self - other).terms) > 0

    def __bool__(self) -> bool:
        return sign(self.terms) != 0

    def __float__(self) -> float:
        bounds = intervals(self.terms, self.divisor)
        return next(float(high) for low, high in bounds if float(low) == float(high))

    def __round__(self, digits: int = 0) -> float:
        return round(float(self), digits)

    def __format__(self, style: str) -> str:
        return format(float(self), style)

    def __repr__(self) -> str:
        return f"<{self} bits>"


ONE_BIT = Bits(((1, 2),))


@total_ordering
@frozen(eq=False, repr=False)
class Quotient:
    """One quantity of information over another, such as a gain ratio. `Bits / Bits` gives one.

    Products of logarithms have no proven test of equality, so quotients that agree to about 60
    decimal places count as equal.

    >>> log2(Fraction(9)) / log2(Fraction(3)) == 2
    True
    """

    top: Bits
    bottom: Bits  # it is above zero

    def __neg__(self) -> Quotient:
        return Quotient(-self.top, self.bottom)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Quotient | Bits | Number):
            return NotImplemented
        return not (self > other or -self > -other)

    def __gt__(self, other: Quotient | Bits | Number) -> bool:
        if isinstance(other, Bits):
            other = Quotient(other, ONE_BIT)
        if not isinstance(other, Quotient):
            return other < 0 if _is_infinite(other) else self.top > self.bottom * other
        if self.bottom == other.bottom:
            return self.top > other.top
        for steps in (1, 2):
            low, high = self._interval(steps)
            other_low, other_high = other._interval(steps)
            if low > other_high or high < other_low:
                return low > other_high
        return False

    def __bool__(self) -> bool:
        return bool(self.top)

    def __float__(self) -> float:
        low, _ = self._interval(steps=2)
        return float(low)

    def __round__(self, digits: int = 0) -> float:
        return round(float(self), digits)

    def __format__(self, style: str) -> str:
        return format(float(self), style)

    def __repr__(self) -> str:
        return f"<{self}>"

    def _interval(self, steps: int) -> Interval:
        """Two fractions that it lies between. Each step doubles their digits."""
        if not self.top:
            return Fraction(0), Fraction(0)
        tops = intervals(self.top.terms, self.top.divisor)
        bottoms = intervals(self.bottom.terms, self.bottom.divisor)
        above_zero = ((top, bottom) for top, bottom in zip(tops, bottoms) if min(bottom) > 0)
        top, bottom = next(islice(above_zero, steps - 1, None))
        corners = [one / other for one in top for other in bottom]
        return min(corners), max(corners)


def _as_bits(quantity: Bits | Number) -> Bits:
    return quantity if isinstance(quantity, Bits) else ONE_BIT * quantity


def _is_infinite(number: object) -> bool:
    return isinstance(number, float) and isinf(number)


def log2(x: Fraction) -> Bits:
    """The logarithm of a positive fraction.

    >>> log2(Fraction(1, 8))
    <-3.0 bits>
    """
    return Bits(((1, x.numerator), (-1, x.denominator)))


def total(quantities: Iterable[Bits]) -> Bits:
    """Their sum.

    >>> total([log2(Fraction(2)), log2(Fraction(4))])
    <3.0 bits>
    """
    parts = list(quantities)
    divisor = lcm(*[part.divisor for part in parts])
    terms = [(k * (divisor // part.divisor), n) for part in parts for k, n in part.terms]
    return Bits(collected(terms), divisor)


def share(part: float | Decimal, whole: float | Decimal) -> Fraction:
    """`part / whole`, without rounding.

    >>> share(5, 14), share(0.5, 2)
    (Fraction(5, 14), Fraction(1, 4))
    """
    (a, b), (c, d) = part.as_integer_ratio(), whole.as_integer_ratio()
    return Fraction(a * d, b * c)  # a/b divided by c/d
