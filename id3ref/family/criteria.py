"""Other measures of a split: Gini and gain ratio."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Literal, Unpack

from attrs import frozen

from id3ref.algorithm import Algorithm, by_value_or_threshold, dividing, scored
from id3ref.branches import Table
from id3ref.counting import Options, count_labels, merged, sample
from id3ref.counting.sweeps import GINI
from id3ref.errors import unknown
from id3ref.exact import Bits, Interval
from id3ref.id3 import ID3, exact_entropy, exact_gain
from id3ref.thresholds import Criterion
from id3ref.values import Counts, Row, Value, size


def exact_gini(counts: Counts) -> Fraction:
    """1 - Σ p², the chance that two rows drawn at random have different labels."""
    pairs = size(counts) * size(counts)
    return Fraction(pairs - _squares(counts)) / Fraction(pairs)


def gini_remainder(table: Table) -> Fraction:
    """The mean Gini impurity of the branches, weighted by their sizes."""
    parts = [(int(size(part)), int(_squares(part))) for part in table.values()]
    return 1 - sum((Fraction(squares, n) for n, squares in parts), Fraction()) / sum(
        n for n, _ in parts
    )


def gini_gain(table: Table) -> Fraction:
    """How much Gini impurity a split removes."""
    return exact_gini(merged(table.values())) - gini_remainder(table)


def _squares(counts: Counts) -> float:
    return sum([count * count for count in counts.values()])


def split_information(table: Table) -> Bits:
    """The entropy of the branch sizes."""
    return exact_entropy(dict(enumerate(map(size, table.values()))))


@frozen(eq=False)
class Ratio:
    """A gain divided by its split information.

    Products of logarithms have no proven test of equality, so ratios that agree to about 60
    decimal places count as tied.
    """

    gain: Bits
    split: Bits

    def __bool__(self) -> bool:
        return bool(self.gain)

    def __float__(self) -> float:
        return float(self._interval(2)[0])

    def __gt__(self, other: Ratio) -> bool:
        if self.split == other.split:
            return self.gain > other.gain
        for steps in (1, 2):
            (low, high), (other_low, other_high) = self._interval(steps), other._interval(steps)
            if low > other_high or high < other_low:
                return low > other_high
        return False

    def _interval(self, steps: int) -> Interval:
        if not self.gain:
            return Fraction(0), Fraction(0)
        *_, (gain, split) = islice(zip(self.gain.intervals(), self.split.intervals()), steps)
        return gain[0] / split[1], gain[1] / split[0]


def exact_ratio(table: Table) -> Ratio:
    """The gain ratio of a split."""
    return Ratio(exact_gain(table), split_information(table))


def id3_by(criterion: Literal["gain", "gain_ratio", "gini"]) -> Algorithm:
    """ID3 with another measure of splits. Under gain ratio, gain still places each threshold.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> build(weather(), "play", algorithm=id3_by("gini")).attribute
    'outlook'
    """
    if criterion == "gain":
        return ID3
    if criterion == "gain_ratio":
        return Algorithm(criterion, dividing, ID3.split, partial(scored, ID3.split, exact_ratio))
    if criterion == "gini":
        split = partial(by_value_or_threshold, Criterion(gini_gain, GINI))
        return Algorithm(criterion, dividing, split, partial(scored, split, gini_gain))
    raise unknown("criterion", criterion, ["gain", "gain_ratio", "gini"])


def gini(
    rows: Iterable[Row] | Iterable[Value], target: str | None = None, *, weight: str | None = None
) -> float:
    """The Gini impurity of the labels. With no target, `rows` are the labels themselves.

    >>> gini(["yes", "yes", "yes", "no"])
    0.375
    """
    return float(exact_gini(count_labels(rows, target, weight)))


def gain_ratio(
    rows: Iterable[Row], attribute: str, target: str, **options: Unpack[Options]
) -> float:
    """Gain divided by split information, which holds back attributes with many values.

    >>> from id3ref.examples import weather
    >>> round(gain_ratio(weather(), "outlook", "play"), 6)
    0.156428
    """
    here = sample(rows, target, [attribute], **options)
    return float(id3_by("gain_ratio").score(here, attribute))
