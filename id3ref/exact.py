"""Exact arithmetic on logarithms.

An entropy or a gain is (k₁·log₂ n₁ + k₂·log₂ n₂ + ...) / d for whole numbers k, n and d.
`Bits` keeps those numbers, and works out only as many digits as a question needs.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Context
from fractions import Fraction
from functools import total_ordering
from math import fsum, gcd, log2
from typing import TypeAlias

from attrs import frozen

Terms: TypeAlias = tuple[tuple[int, int], ...]  # pairs (k, n), each standing for k·log₂ n
Interval: TypeAlias = tuple[Fraction, Fraction]

_FLOAT_ERROR = 2**-48  # relative, per term: many times what any maths library commits


@total_ordering
@frozen(eq=False)
class Bits:
    """A quantity of information, held exactly.

    >>> n_log_n([4]) == n_log_n([2, 2, 2, 2])
    True
    >>> float(n_log_n([3]) / 3)
    1.584962500721156
    """

    terms: Terms = ()
    divisor: int = 1

    def __sub__(self, other: Bits) -> Bits:
        mine = [(k * other.divisor, n) for k, n in self.terms]
        theirs = [(-k * self.divisor, n) for k, n in other.terms]
        return Bits((*mine, *theirs), self.divisor * other.divisor)

    def __truediv__(self, rows: float) -> Bits:
        return Bits(self.terms, self.divisor * int(rows))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bits) and not self - other

    def __gt__(self, other: Bits) -> bool:
        return _sign((self - other).terms) > 0

    def __bool__(self) -> bool:
        return _sign(self.terms) != 0

    def __float__(self) -> float:
        """The double nearest the true value."""
        return next(float(low) for low, high in self.intervals() if float(low) == float(high))

    def intervals(self) -> Iterator[Interval]:
        """Ever narrower intervals that hold the true value."""
        terms = _collected(self.terms)
        digits = 30
        while True:
            low, high = _enclose(terms, digits)
            yield low / self.divisor, high / self.divisor
            digits *= 2
            terms = _independent(terms)  # a rational value, such as zero, is exact from here on


def n_log_n(counts: Iterable[float]) -> Bits:
    """The sum of n·log₂ n over whole numbers n, in which 0 and 1 add nothing.

    >>> float(n_log_n([0, 1, 2, 4]))
    10.0
    """
    return Bits(tuple([(n, n) for n in map(int, counts) if n > 1]))


def total(quantities: Iterable[Bits]) -> Bits:
    """The sum of quantities that have not been divided. `sum` would take quadratic time.

    >>> float(total([n_log_n([2]), n_log_n([4])]))
    10.0
    """
    return Bits(tuple([term for quantity in quantities for term in quantity.terms]))


def _sign(terms: Terms) -> int:
    parts = [k * log2(n) for k, n in terms]
    estimate = fsum(parts)
    if abs(estimate) > fsum(map(abs, parts)) * _FLOAT_ERROR:
        return 1 if estimate > 0 else -1
    remaining = _independent(_collected(terms))
    if not remaining:
        return 0
    return next(1 if low > 0 else -1 for low, high in Bits(remaining).intervals() if low * high > 0)


def _collected(terms: Terms) -> Terms:
    multiples: Counter[int] = Counter()
    for k, n in terms:
        multiples[n] += k
    return tuple([(k, n) for n, k in multiples.items() if k])


def _independent(terms: Terms) -> Terms:
    """The same sum over numbers that share no factor, which is zero only if no term is left.

    Primes would serve as well, but a count may be too large to factorise.
    """
    pending = list(terms)
    done: dict[int, int] = {}
    while pending:
        k, n = pending.pop()
        if k == 0 or n == 1:
            continue
        other = next((other for other in done if gcd(n, other) > 1), None)
        if other is None:
            done[n] = k
        else:
            shared, j = gcd(n, other), done.pop(other)
            pending += [(k + j, shared), (k, n // shared), (j, other // shared)]
    return tuple((k, n) for n, k in done.items())


def _enclose(terms: Terms, digits: int) -> Interval:
    context = Context(prec=digits + 10)  # ten spare digits cover three roundings of a log₂ < 100
    ln2, scale = context.ln(2), 10**digits
    middle = error = 0
    for k, n in terms:
        if n.bit_count() == 1:
            middle += k * (n.bit_length() - 1) * scale
        else:
            middle += k * int(context.scaleb(context.divide(context.ln(n), ln2), digits))
            error += 2 * abs(k)
    return Fraction(middle - error, scale), Fraction(middle + error, scale)
