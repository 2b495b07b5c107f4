"""How C4.5 chooses a split, as Weka's J48 does it."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from attrs import frozen

from id3ref.branches import Split, sides
from id3ref.family.c45.gains import C45Candidate, C45Cut, WeightsByLabel, by_threshold, by_value
from id3ref.family.c45.inherited import known_values, least_side
from id3ref.family.c45.tolerance import at_most, doubles, exceeds, require_scale, slack
from id3ref.family.limits import Limits
from id3ref.frozen_map import FrozenMap
from id3ref.table.problem import Problem
from id3ref.table.sample import Sample
from id3ref.tree import Leaf, Tree
from id3ref.values import TOLERANCE, Ordered, add_up, majority, size
from id3ref.walking import Fork, unfold

NEARLY_AVERAGE = 1e-3  # a gain this far below the average still counts as average


class _Seed(NamedTuple):
    """The rows at a node that is still to be grown, and the attributes that may yet divide them."""

    rows: Sample
    attributes: Sequence[str]


@frozen(slots=False, eq=False)
class J48:
    """C4.5's choices on one table, given the fewest rows that two branches must each have.

    >>> from id3ref.examples import weather
    >>> from id3ref.table.problem import pose
    >>> from id3ref.table.sample import sample
    >>> problem = pose(weather(), "play")
    >>> j48 = J48(problem, min_leaf=2)
    >>> [round(each.ratio, 3) for each in j48.tests(sample(problem))]
    [0.156, 0.019, 0.152, 0.049]
    >>> j48.best(j48.tests(sample(problem))).attribute
    'outlook'
    """

    problem: Problem
    min_leaf: float

    def __attrs_post_init__(self) -> None:
        for name in self.problem.attributes:
            if name in self.problem.numeric:
                require_scale(name, self.problem.values(name))

    def grow(self, everything: Sample, limits: Limits) -> Tree:
        """The tree before it is collapsed or pruned."""

        def step(seed: _Seed) -> Leaf | Fork[_Seed]:
            rows = seed.rows
            leaf = Leaf(majority(rows.counts), rows.counts)
            if limits.reached(rows.depth, size(rows.counts)):
                return leaf
            tests = self.tests(rows, seed.attributes)
            best = self.best(tests)
            if best is None or not limits.admits(best.ratio):
                return leaf
            split, attributes = self.split(best), self._worth_trying_below(tests, best)
            seeds = {branch: _Seed(part, attributes) for branch, part in rows.divide(split).items()}
            return Fork(split, leaf, seeds)

        return unfold(step, _Seed(everything, self.problem.attributes))

    def _worth_trying_below(self, tests: Sequence[C45Candidate], best: C45Candidate) -> list[str]:
        """A nominal attribute is used up if it is split on, or cannot fill two branches here."""
        left = {each.attribute for each in tests if each is not best}.union(self.problem.numeric)
        return [name for name in self.problem.attributes if name in left]

    def tests(self, rows: Sample, attributes: Sequence[str] | None = None) -> list[C45Candidate]:
        """The splits that are allowed at a node. A cut must gain more than its penalty."""
        whole = size(rows.counts)
        labels_agree = at_most(whole, max(rows.counts.values()))
        if labels_agree or self.too_few(whole):
            return []
        names = self.problem.attributes if attributes is None else attributes
        tried = [self.attempt(rows, name, whole) for name in names]
        found = [each for each in tried if each is not None]
        return [each for each in found if each.cut is None or each.gain >= TOLERANCE]

    def too_few(self, rows: float) -> bool:
        """Are these too few rows to fill two branches?"""
        return exceeds(2 * self.min_leaf, rows)

    def attempt(self, rows: Sample, name: str, whole: float) -> C45Candidate | None:
        """An attribute's best split of some rows that weigh `whole`, if any leaves enough."""
        known = self._known(rows, name)
        if name not in self.problem.numeric:
            return by_value(name, known, whole, self.min_leaf)
        return by_threshold(name, known, whole, self.least, self._numbers[name])

    def least(self, known: float) -> float:
        """The rows that each side of a cut needs, if so many have a number."""
        return least_side(known, len(self.problem.values(self.problem.target)), self.min_leaf)

    def best(self, candidates: Sequence[C45Candidate]) -> C45Candidate | None:
        """The first with the best gain ratio, among those of at least average gain."""
        needed = self.gain_needed(candidates)
        if needed is None:
            return None
        best, best_ratio = None, 0.0
        for candidate in candidates:
            if candidate.gain >= needed and exceeds(candidate.ratio, best_ratio):
                best, best_ratio = candidate, candidate.ratio
        return best

    def gain_needed(self, candidates: Sequence[C45Candidate]) -> float | None:
        """Just under the average gain, or None if no candidate counts towards that."""
        gains = [each.gain for each in candidates if each.attribute not in self.many_valued]
        return add_up(gains) / len(gains) - NEARLY_AVERAGE if gains else None

    @cached_property
    def many_valued(self) -> frozenset[str]:
        """The nominal attributes with as many values as three tenths of the rows, unless all are.

        Their gains are high by chance, so they do not count towards the average.
        """
        problem = self.problem
        nominal = [name for name in problem.attributes if name not in problem.numeric]
        many = 0.3 * problem.given_rows
        widths = {name: len(known_values(problem, name)) for name in nominal}
        found = frozenset(name for name in nominal if at_most(many, widths[name]))
        return found if len(found) < len(problem.attributes) else frozenset()

    def split(self, candidate: C45Candidate) -> Split:
        """A branch for each value that the attribute can take, or two around a threshold."""
        name, cut = candidate.attribute, candidate.cut
        if cut is None:
            return Split(name, tuple(known_values(self.problem, name)), blend=True)
        code = self._threshold(name, cut)
        at = self.problem.given.columns[name].values[code]
        assert isinstance(at, Ordered), "only numbers, dates and times are cut"
        following = self._given_numbers[name][code + 1]
        return Split(name, sides(at, slack=slack(at, following)), blend=True)

    def _threshold(self, name: str, cut: C45Cut) -> int:
        """The code of the greatest number in the whole table that is not above a cut's middle."""
        middle = (cut.low + cut.high) / 2
        if middle == cut.high:  # no double lies between the two
            middle = cut.low
        numbers = self._given_numbers[name]
        last = bisect_left(numbers, TOLERANCE, key=lambda number: number - middle) - 1
        if last == 0 or exceeds(numbers[last], numbers[last - 1]):
            return last
        if numbers[last] == numbers[last - 1]:  # whole numbers so large that they are one double
            return last
        return self._first_met(name, last)

    def _first_met(self, name: str, last: int) -> int:
        """J48 reads the table from the top, and keeps a number until a later one `exceeds` it."""
        numbers, first = self._given_numbers[name], last
        while first > 0 and not exceeds(numbers[first], numbers[first - 1]):
            first -= 1
        in_row_order = dict.fromkeys(self.problem.given.columns[name].codes)
        kept, *later = [code for code in in_row_order if first <= code <= last]
        for code in later:
            if exceeds(numbers[code], numbers[kept]):
                kept = code
        return kept

    def _known(self, rows: Sample, name: str) -> WeightsByLabel:
        known, values = list(rows.by_label(name).values()), self.problem.values(name)
        if values[-1] is None:  # the missing value has the last code
            for weights in known:
                weights.pop(len(values) - 1, None)
        return known

    @cached_property
    def _numbers(self) -> Mapping[str, Sequence[float]]:
        """By code, the numbers in each numeric column."""
        problem = self.problem
        return FrozenMap({name: doubles(problem.values(name)) for name in problem.numeric})

    @cached_property
    def _given_numbers(self) -> Mapping[str, Sequence[float]]:
        """The same with the rows that have no label, among which J48 also seeks its thresholds."""
        columns = self.problem.given.columns
        return FrozenMap({name: doubles(columns[name].values) for name in self.problem.numeric})
