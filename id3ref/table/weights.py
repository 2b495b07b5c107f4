"""How much each row counts. Weights are kept as whole numbers over one unit, so sums are exact."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import repeat
from math import gcd, lcm
from typing import Literal, NamedTuple, TypeAlias

from id3ref.errors import Id3Error, unknown
from id3ref.table.frame import Column, Frame, pick
from id3ref.values import Value, canonical, plain_number

ClassWeight: TypeAlias = (
    Literal["balanced"] | Mapping[str, float] | Mapping[int, float] | Mapping[Value, float] | None
)

Exact: TypeAlias = int | Decimal | Fraction

MAX_ROWS = 10**15  # counts stay exact as doubles


class Scaled(NamedTuple):
    """Row i has the number `whole[i] / unit`."""

    whole: Sequence[int]
    unit: int = 1

    def real(self, amount: int) -> float:
        """What a sum of the whole numbers stands for."""
        return amount if self.unit == 1 else plain_number(amount / self.unit)


def scaled(numbers: Sequence[Exact], codes: Sequence[int], what: str, digits: int = 40) -> Scaled:
    """Row i has `numbers[codes[i]]`. The limit on digits keeps the engine's products finite.

    >>> scaled([Fraction(1, 2), 3], [0, 1, 0], "weights")
    Scaled(whole=(1, 6, 1), unit=2)
    """
    ratios = [number.as_integer_ratio() for number in numbers]
    unit = lcm(*{bottom for _, bottom in ratios})
    whole = [top * (unit // bottom) for top, bottom in ratios]
    if max(unit, *map(abs, whole)) > 10**digits:
        raise Id3Error(
            f"{what} need over {digits} digits, largest to finest; round or rescale them"
        )
    return Scaled(pick(whole, codes), unit)


def exact(number: Value) -> Exact:
    """A number as it is written."""
    return number if isinstance(number, int) else Decimal(str(number))


def row_weights(frame: Frame, name: str | None) -> Scaled | None:
    """The weights in a column, if one is named."""
    if name is None:
        return None
    column = frame.columns[name]
    for value in column.values:
        if not _is_weight(value):
            raise Id3Error(
                f"{frame.locate(column.first_row(value))}, column {name!r}: the weight {value!r} "
                "is not an amount of rows; use a number, 0 or more"
            )
    weights = scaled(list(map(exact, column.values)), column.codes, f"the weights in {name!r}")
    if sum(weights.whole) > MAX_ROWS * weights.unit:
        raise Id3Error(f"the weights in {name!r} add up to more than {MAX_ROWS:.0e}; rescale them")
    return weights


def class_factors(
    frame: Frame, target: str, weights: Scaled | None, given: ClassWeight
) -> list[Exact] | None:
    """By label code, what each row's weight is multiplied by. "balanced" evens the labels out."""
    labels = frame.columns[target]
    if given is None:
        return None
    if isinstance(given, Mapping):
        factors = {canonical(label): canonical(factor) for label, factor in given.items()}
        for label, factor in factors.items():
            if not _is_weight(factor) or not factor:
                raise Id3Error(f"`class_weight=` for {label!r} must be above 0, not {factor!r}")
            # A fold may lack a label, but then it lacks no weight for those that it has.
            if label not in labels.values and not set(labels.values) <= set(factors):
                raise unknown("label", label, labels.values)
        return [exact(factors.get(label, 1)) for label in labels.values]
    if not isinstance(given, str) or given != "balanced":
        raise Id3Error(f"`class_weight=` is 'balanced' or a weight for each label, not {given!r}")
    totals = label_totals(labels, weights)
    even = Fraction(sum(totals), len(totals) - totals.count(0))
    ratios = [even / (total or 1) for total in totals]
    # Many labels would need an enormous unit; their factors are then taken as doubles.
    return [*ratios] if lcm(*filter(None, totals)) < 10**20 else [exact(float(r)) for r in ratios]


def label_totals(labels: Column, weights: Scaled | None) -> list[int]:
    """By label code, the whole weights of its rows.

    >>> label_totals(Column("NY", [1, 0, 1]), Scaled([2, 1, 5]))
    [1, 7]
    """
    totals = [0] * len(labels.values)
    for code, weight in zip(labels.codes, weights.whole if weights else repeat(1)):
        totals[code] += weight
    return totals


def combined(weights: Scaled | None, factors: Scaled | None) -> Scaled | None:
    """The product of two weights for each row, or None if every row counts once."""
    if weights and factors:
        whole = [one * other for one, other in zip(weights.whole, factors.whole)]
        shared = gcd(weights.unit * factors.unit, *whole)
        return Scaled([each // shared for each in whole], weights.unit * factors.unit // shared)
    only = weights or factors
    return only if only and (only.unit > 1 or max(only.whole) > 1) else None


def _is_weight(value: Value) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and value >= 0
