"""How much each row counts. Weights are kept as whole numbers over one unit, so sums are exact."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import repeat
from math import ceil, gcd, lcm
from typing import Literal, NamedTuple, TypeAlias

from id3ref.errors import Id3Error, unknown
from id3ref.table.frame import Column, Frame, pick
from id3ref.values import Value, as_decimal, canonical, plain_number

ClassWeight: TypeAlias = (
    Literal["balanced"] | Mapping[str, float] | Mapping[int, float] | Mapping[Value, float] | None
)

Exact: TypeAlias = int | Decimal | Fraction

MAX_ROWS = 10**15  # up to here, counts stay exact as doubles

# These two limits keep the square of any sum of weights within what a double can hold.
WEIGHT_DIGITS = 45  # that a weight keeps, counting from the first digit of the largest
BALANCE_DIGITS = 90  # that the common multiple of the labels' totals may have


class Scaled(NamedTuple):
    """Row i has the number `whole[i] / unit`.

    >>> Scaled([1, 2, 3], unit=4).mean
    Fraction(1, 2)
    """

    whole: Sequence[int]
    unit: int = 1

    def real(self, amount: int) -> float:
        """What a sum of the whole numbers stands for."""
        return amount if self.unit == 1 else plain_number(amount / self.unit)

    @property
    def mean(self) -> Fraction:
        """The mean of the numbers."""
        return Fraction(sum(self.whole), self.unit * len(self.whole))

    def times(self, factor: Fraction) -> "Scaled":
        """With every number multiplied by `factor`."""
        whole = [each * factor.numerator for each in self.whole]
        return _in_lowest_terms(whole, self.unit * factor.denominator)


def scaled(numbers: Sequence[Exact], codes: Sequence[int]) -> Scaled:
    """Row i has `numbers[codes[i]]`.

    >>> scaled([Fraction(1, 2), 3], [0, 1, 0])
    Scaled(whole=(1, 6, 1), unit=2)
    """
    ratios = [number.as_integer_ratio() for number in numbers]
    unit = lcm(*{bottom for _, bottom in ratios})
    whole = [top * (unit // bottom) for top, bottom in ratios]
    return Scaled(pick(whole, codes), unit)


def row_weights(frame: Frame, name: str | None) -> Scaled | None:
    """The weights in a column, if one is named.

    >>> row_weights(Frame({"n": Column((0.5, 2), [1, 0])}), "n")
    Scaled(whole=(4, 1), unit=2)
    """
    if name is None:
        return None
    column = frame.columns[name]
    row = column.first_row(lambda value: not _is_weight(value))
    if row is not None:
        raise Id3Error(
            f"{frame.locate(row)}, column {name!r}: the weight {column.cell(row)!r} "
            "is not an amount of rows; use a number, 0 or more"
        )
    weights = scaled(_to_weight_digits(column.values), column.codes)
    if sum(weights.whole) > MAX_ROWS * weights.unit:
        raise Id3Error(f"the weights in {name!r} add up to more than {MAX_ROWS:.0e}; rescale them")
    return weights


def _to_weight_digits(weights: Sequence[Value]) -> Sequence[Exact]:
    """The weights as written. Finer digits, as boosting makes, are rounded up, so never to 0."""
    numbers = list(map(as_decimal, weights))
    finest = max(numbers).adjusted() - WEIGHT_DIGITS
    smallest = min(filter(None, numbers), default=Decimal(1))
    if smallest.adjusted() - 17 >= finest:  # no double has more than 17 digits
        return numbers
    step = Fraction(10) ** finest
    return [ceil(Fraction(number) / step) * step for number in numbers]


def class_factors(labels: Column, weights: Scaled | None, given: ClassWeight) -> Scaled | None:
    """What each row's weight is multiplied by, for its label. "balanced" evens the labels out.

    >>> class_factors(Column("NY", [0, 1, 1, 1]), None, "balanced")
    Scaled(whole=(6, 2, 2, 2), unit=3)
    """
    if given is None:
        return None
    if isinstance(given, Mapping):
        factors = {canonical(label): canonical(factor) for label, factor in given.items()}
        return scaled(_listed_factors(labels.values, factors), labels.codes)
    if not isinstance(given, str) or given != "balanced":
        raise Id3Error(f"`class_weight=` is 'balanced' or a weight for each label, not {given!r}")
    return scaled(_balancing_factors(label_totals(labels, weights)), labels.codes)


def _listed_factors(labels: Sequence[Value], factors: Mapping[Value, Value]) -> Sequence[Exact]:
    # If every label of the table has a weight, one more is no slip: these rows just lack it.
    covers_all = set(labels) <= set(factors)
    for label, factor in factors.items():
        if not _is_weight(factor) or factor == 0:
            raise Id3Error(f"`class_weight=` for {label!r} must be above 0, not {factor!r}")
        if label not in labels and not covers_all:
            raise unknown("label", label, labels)
    listed = [factors.get(label, 1) for label in labels]
    if max(map(as_decimal, listed)) > MAX_ROWS:
        raise Id3Error(f"a class weight is above {MAX_ROWS:.0e}; rescale them")
    return _to_weight_digits(listed)


def _balancing_factors(totals: Sequence[int]) -> Sequence[Exact]:
    present = [total for total in totals if total]
    even = Fraction(sum(present), len(present))
    factors = [even / (total or 1) for total in totals]
    if lcm(*present) < 10**BALANCE_DIGITS:
        return factors
    return _to_weight_digits([float(factor) for factor in factors])


def label_totals(labels: Column, weights: Scaled | None) -> list[int]:
    """For each label's code, the whole weights of its rows.

    >>> label_totals(Column("NY", [1, 0, 1]), Scaled([2, 1, 5]))
    [1, 7]
    """
    totals = [0] * len(labels.values)
    for code, weight in zip(labels.codes, weights.whole if weights else repeat(1)):
        totals[code] += weight
    return totals


def combined(weights: Scaled | None, factors: Scaled | None) -> Scaled | None:
    """The product of two weights for each row, or None if every row counts once.

    >>> combined(Scaled([1, 3], 2), Scaled([4, 2])), combined(Scaled([1, 1]), None)
    (Scaled(whole=[2, 3], unit=1), None)
    """
    if weights and factors:
        products = [one * other for one, other in zip(weights.whole, factors.whole)]
        return _in_lowest_terms(products, weights.unit * factors.unit)
    only = weights or factors
    if only is None or (only.unit == 1 and max(only.whole) == 1):
        return None
    return only


def _in_lowest_terms(whole: Sequence[int], unit: int) -> Scaled:
    shared = gcd(unit, *whole)
    return Scaled([each // shared for each in whole], unit // shared)


def _is_weight(value: Value) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and value >= 0
