"""How ID3 and CART choose a split. Growing, explaining and judging a tree all go by this record."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from attrs import frozen

from id3ref.family.measures import (
    Measure,
    Score,
    gain_ratio_of,
    gini_gain_of,
    gini_of,
    remaining,
    variance_gain_of,
    variance_of,
)
from id3ref.family.outcomes import AMOUNTS, CLASSES, Outcome
from id3ref.id3 import entropy_of, gain_of, remainder_of
from id3ref.values import Counts


@frozen(eq=False, repr=False)
class Impurity:
    """A way to say how mixed some labels are, and so how much a split helps.

    >>> GINI.of({"no": 1, "yes": 3})
    Fraction(3, 8)
    """

    name: str
    of: Callable[[Counts], Score]
    remainder: Measure  # what is left of it after a split
    gain_name: str
    gain: Measure  # how much of it a split removes

    def __reduce__(self) -> str:
        """There are only the three below, so a pickle names one of them."""
        return self.name.upper()


ENTROPY = Impurity("entropy", entropy_of, remainder_of, "gain", gain_of)
GINI = Impurity("Gini", gini_of, partial(remaining, gini_of), "Gini gain", gini_gain_of)
VARIANCE = Impurity(
    "variance", variance_of, partial(remaining, variance_of), "variance drop", variance_gain_of
)


class Criterion(NamedTuple):
    """Which splits are on offer, and how they are scored. The greatest score wins.

    >>> GAIN.measure([{"no": 1}, {"yes": 1}])
    <1.0 bits>
    """

    name: str  # what a score is called
    measure: Measure  # it picks the attribute
    impurity: Impurity | None = None  # a measure of one's own has none that we know of
    binary: bool = False  # every split has two branches
    outcome: Outcome = CLASSES

    @property
    def gain(self) -> Measure:
        """The measure that picks each attribute's threshold or subset."""
        return self.impurity.gain if self.impurity else self.measure

    def per(self, unit: int) -> "Criterion":
        """The same for counts in which one row is `unit`. No impurity depends on that scale."""
        if self.impurity or unit == 1:
            return self
        return self._replace(measure=partial(_scaled_down, self.measure, unit))

    def __repr__(self) -> str:
        return f"<criterion {self.name}>"


def _scaled_down(measure: Measure, unit: int, parts: Collection[Counts]) -> Score:
    return measure([{label: count / unit for label, count in part.items()} for part in parts])


GAIN = Criterion("gain", gain_of, ENTROPY)
GAIN_RATIO = Criterion("gain ratio", gain_ratio_of, ENTROPY)
GINI_GAIN = Criterion("Gini gain", gini_gain_of, GINI)
CART = GINI_GAIN._replace(binary=True)
REGRESSION = Criterion("variance drop", variance_gain_of, VARIANCE, binary=True, outcome=AMOUNTS)

BY_NAME = {"gain": GAIN, "gain_ratio": GAIN_RATIO, "gini": GINI_GAIN}  # as options spell them
