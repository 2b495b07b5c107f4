"""Other measures of a split than gain: Gini, squared error and gain ratio."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import MAX_PREC, Context, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from operator import mul
from typing import Protocol, Self, TypeAlias, TypeVar

from id3ref.exact import ONE_BIT, Bits, Quotient, share
from id3ref.id3 import entropy_of, gain_of
from id3ref.values import Counts, Value, add_up, as_decimal, merged, size


class Score(Protocol):
    """How good a split is. It is false when the split gains nothing."""

    def __gt__(self, other: Self, /) -> bool: ...
    def __float__(self) -> float: ...


Measure: TypeAlias = Callable[[Collection[Counts]], Score]  # of the label counts in each part
Label = TypeVar("Label")

MOST_ORDERS = 10
_EXACT = Context(prec=MAX_PREC)


def gini_of(counts: Counts) -> Fraction:
    """1 − Σ p², the chance that two rows drawn at random have different labels.

    >>> gini_of({"no": 1, "yes": 3})
    Fraction(3, 8)
    """
    return 1 - share(add_up([count**2 for count in counts.values()]), size(counts) ** 2)


@lru_cache(maxsize=2**16, typed=True)
def as_written(number: Value) -> Fraction:
    """The decimal that a number prints as, which its double only comes near.

    >>> as_written(0.1)
    Fraction(1, 10)
    """
    return Fraction(as_decimal(number))


def mean_of(counts: Counts) -> Fraction:
    """The mean of labels that are numbers.

    >>> mean_of({1: 3, 5: 1})
    Fraction(2, 1)
    """
    if len(counts) == 1:  # as most parts are, low in a tree
        return as_written(*counts)
    return _weighted_mean(map(as_decimal, counts), counts)


def variance_of(counts: Counts) -> Fraction:
    """The mean squared error of predicting their mean.

    >>> variance_of({1: 3, 5: 1})
    Fraction(3, 1)
    """
    amounts = list(map(as_decimal, counts))
    return _weighted_mean(map(_EXACT.multiply, amounts, amounts), counts) - mean_of(counts) ** 2


def _weighted_mean(numbers: Iterable[Decimal], counts: Counts) -> Fraction:
    """There is a number for each label. Decimals add as exactly as fractions, and far faster."""
    weights = list(map(Decimal, counts.values()))
    with localcontext(_EXACT):
        return share(sum(map(mul, weights, numbers)), sum(weights))


def remaining(impurity: Callable[[Counts], Fraction], parts: Collection[Counts]) -> Fraction:
    """The mean impurity of the parts, weighted by their sizes.

    >>> remaining(gini_of, [{"no": 1, "yes": 1}, {"yes": 2}])
    Fraction(1, 4)
    """
    rows = add_up([size(part) for part in parts])
    return sum((share(size(part), rows) * impurity(part) for part in parts), Fraction())


def gini_gain_of(parts: Collection[Counts]) -> Fraction:
    """How much Gini impurity a split removes.

    >>> gini_gain_of([{"no": 1, "yes": 1}, {"yes": 2}])
    Fraction(1, 8)
    """
    return gini_of(merged(parts)) - remaining(gini_of, parts)


def variance_gain_of(parts: Collection[Counts]) -> Fraction:
    """How much mean squared error a split removes. That is the variance of the parts' means.

    >>> variance_gain_of([{1: 3}, {5: 1}])
    Fraction(3, 1)
    """
    rows = add_up([size(part) for part in parts])
    shares, means = [share(size(part), rows) for part in parts], list(map(mean_of, parts))
    mean = sum(map(mul, shares, means))
    return sum((p * (own - mean) ** 2 for p, own in zip(shares, means)), Fraction())


def split_information_of(parts: Collection[Counts]) -> Bits:
    """The entropy of the parts' sizes.

    >>> split_information_of([{"no": 1, "yes": 1}, {"yes": 2}])
    <1.0 bits>
    """
    return entropy_of(dict(enumerate(map(size, parts))))


def gain_ratio_of(parts: Collection[Counts]) -> Quotient:
    """Gain divided by split information, which holds back attributes with many values.

    >>> float(gain_ratio_of([{"no": 1}, {"no": 1}, {"yes": 1}, {"yes": 1}]))
    0.5
    """
    if len(parts) < 2:  # nothing is divided, so nothing is gained
        return Quotient(Bits(), ONE_BIT)
    return gain_of(parts) / split_information_of(parts)


def leading(counts: Mapping[Label, float]) -> list[Label]:
    """The labels by whose shares values are put in order: the commonest ten, or one of two.

    >>> leading({"no": 5, "yes": 9})
    ['yes']
    """
    ranked = sorted(counts, key=lambda label: -counts[label])
    return ranked[: MOST_ORDERS if len(ranked) > 2 else 1]
