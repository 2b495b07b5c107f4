"""How C4.5 chooses a split, as Weka's J48 does it: in doubles, and with J48's tolerances."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from math import inf, log2
from typing import NamedTuple

from attrs import frozen

from id3ref.algorithm import Algorithm
from id3ref.branches import Split, sides
from id3ref.counting import Sample, merged
from id3ref.counting.blending import TOLERANCE
from id3ref.counting.problem import Problem
from id3ref.counting.sweeps import ENTROPY
from id3ref.errors import Id3Error
from id3ref.family.c45_pruning import Pruning, exceeds, finish
from id3ref.values import Counts, Value, size

_GAP = 1e-5  # no cut is made between numbers this close
_SLACK = 1e-3  # a gain this far below the average still counts as average


class Test(NamedTuple):
    """An attribute's split at one node, with the figures that C4.5 judges it by."""

    attribute: str
    gain: float  # on the known rows, times their share, less the penalty
    split_information: float
    penalty: float = 0  # the price of having had several thresholds to pick from
    cut: tuple[float, float] | None = None  # the numbers on either side

    @property
    def ratio(self) -> float:
        return self.gain / self.split_information if self.split_information else 0


def c45(
    *, prune: bool = True, confidence: float = 0.25, min_leaf: int = 2, raising: bool = True
) -> Algorithm:
    """C4.5 as Weka's J48. The options are J48's -U, -C, -M and -S.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> build(weather(), "play", algorithm=c45()).attribute
    'outlook'
    """
    if not 1e-9 <= confidence <= 0.5:
        raise Id3Error(f"confidence must be above 0 and at most 0.5, not {confidence}")
    if not min_leaf >= 1:
        raise Id3Error(f"min_leaf must be 1 or more, not {min_leaf}")
    pruning = Pruning(confidence, raising) if prune else None
    choice = Choice(min_leaf)
    return Algorithm("c45", choice, choice.split, choice.score, partial(finish, pruning))


@frozen
class Choice:
    """C4.5's choice of attribute, given the fewest rows that two branches must each have."""

    min_leaf: int

    def __call__(self, rows: Sample) -> list[str]:
        """The attribute with the best ratio among those of at least average gain, if any."""
        tests = self.tests(rows)
        average, best, record = average_gain(rows.problem, tests), [], 0.0
        for test in tests:
            if average is not None and test.gain >= average and exceeds(test.ratio, record):
                best, record = [test.attribute], test.ratio
        return best

    def tests(self, rows: Sample) -> list[Test]:
        """The valid tests at a node."""
        counts = rows.leaf.counts
        errors = size(counts) - max(counts.values())
        if exceeds(2 * self.min_leaf, size(counts)) or errors < TOLERANCE:
            return []
        return [test for name in rows.problem.attributes if (test := self._test(rows, name))]

    def split(self, rows: Sample, attribute: str) -> Split:
        """A branch for each value that the attribute can take, or two around a threshold."""
        test = self._test(rows, attribute) if attribute in rows.problem.numeric else None
        if test is None or test.cut is None:
            return Split(attribute, tuple(_declared(rows.problem, attribute)), blend=True)
        at = _threshold(rows.problem, attribute, *test.cut)
        return Split(attribute, sides(at, slack=TOLERANCE), blend=True)

    def score(self, rows: Sample, attribute: str) -> float:
        """The gain ratio."""
        test = self._test(rows, attribute)
        return test.ratio if test else 0

    def _test(self, rows: Sample, attribute: str) -> Test | None:
        test = self._numeric_test if attribute in rows.problem.numeric else self._nominal_test
        return test(rows, attribute, size(rows.leaf.counts))

    def _nominal_test(self, rows: Sample, attribute: str, whole: float) -> Test | None:
        known = rows.table(attribute)
        known.pop(None, None)
        sizes = [size(counts) for counts in known.values()]
        if sum(self.min_leaf - rows < TOLERANCE for rows in sizes) < 2:
            return None
        remainder = sum(map(float_information, known.values()))
        gain = _gain(float_information(merged(known.values())) - remainder, sum(sizes), whole)
        return Test(attribute, gain, _split_information(sizes, whole))

    def _numeric_test(self, rows: Sample, attribute: str, whole: float) -> Test | None:
        values, sizes, costs, before = rows.sweep(attribute, ENTROPY)
        if not costs:
            return None
        numbers = [value for value in values if isinstance(value, (int, float))]
        *below, total = sizes
        labels = len(rows.problem.values(rows.problem.target))
        least = max(self.min_leaf, min(0.1 * total / labels, 25)) - TOLERANCE
        cuts = [
            at
            for at, low in enumerate(below)
            if low > least and total - low > least and numbers[at] + _GAP < float(numbers[at + 1])
        ]
        if not cuts:
            return None
        best, record = 0, 0.0
        for at in cuts:
            if (before - costs[at]) / whole - record > TOLERANCE:
                best, record = at, (before - costs[at]) / whole
        penalty = log2(len(cuts)) / whole
        if record - penalty < TOLERANCE:
            return None
        information = _split_information([below[best], total - below[best]], whole)
        cut = numbers[best], numbers[best + 1]
        return Test(attribute, record - penalty, information, penalty, cut)


def average_gain(problem: Problem, tests: Sequence[Test]) -> float | None:
    """The gain that a test must reach. Attributes with very many values do not set it."""

    def many_valued(name: str) -> bool:
        nominal = name not in problem.numeric
        return nominal and 0.3 * problem.given_rows - len(_declared(problem, name)) < TOLERANCE

    exempt = all(map(many_valued, problem.attributes))
    gains = [test.gain for test in tests if exempt or not many_valued(test.attribute)]
    return sum(gains) / len(gains) - _SLACK if gains else None


def _declared(problem: Problem, name: str) -> Sequence[Value]:
    values = problem.values(name)
    return values[:-1] if values[-1] is None else values


def _term(weight: float) -> float:
    return weight * log2(weight) if weight >= TOLERANCE else 0


def float_information(counts: Counts) -> float:
    """n times the entropy, for counts that may be fractional."""
    return _term(size(counts)) - sum(map(_term, counts.values()))


def _gain(saved: float, known: float, whole: float) -> float:
    return saved / whole if abs(saved * known / whole) >= TOLERANCE else 0


def _split_information(sizes: Sequence[float], whole: float) -> float:
    """The rows with a missing value count as one more branch."""
    information = float_information(dict(enumerate([*sizes, whole - sum(sizes)])))
    return information / whole if abs(information) >= TOLERANCE else 0


def _threshold(problem: Problem, attribute: str, low: float, high: float) -> float:
    """The greatest number in the whole table that is not above the middle of a cut.

    Of numbers within the tolerance of each other, J48 keeps the one that it meets first.
    """
    middle = low if (low + high) / 2 == high else (low + high) / 2
    column = problem.given.columns[attribute]

    def number(code: int) -> float:
        value = column.values[code]
        return value if isinstance(value, int | float) else inf

    end = bisect_left(range(len(column.values)), TOLERANCE, key=lambda code: number(code) - middle)
    start = end - 1
    while start and not exceeds(number(start), number(start - 1)):
        start -= 1
    if start == end - 1:
        return number(start)
    best, *rest = [number(code) for code in dict.fromkeys(column.codes) if start <= code < end]
    for later in rest:
        best = later if exceeds(later, best) else best
    return best
