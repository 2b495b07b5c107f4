"""The candidates at a node: every split that one attribute offers, with its label counts.

The definition grows trees by these, `explain` prints them, and the judge holds other trees to them.
`choosing.py` finds the best.

A split has a branch for each value, or else it is in two. To split in two, we put the values in
order and cut that order somewhere. Numbers have their own order; `splits.py` orders other values.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from heapq import merge
from itertools import accumulate, chain, pairwise
from math import inf

from attrs import field, frozen

from id3ref.branches import Split, Table
from id3ref.family.criteria import Criterion
from id3ref.family.estimates import Estimate, estimated_score
from id3ref.family.measures import Score
from id3ref.family.splits import Ordering, Tally, subsets, threshold_of, thresholds
from id3ref.frozen_map import FrozenMap
from id3ref.values import Counts, merged, size


def _frozen_table(table: Table) -> Table:
    return FrozenMap({branch: FrozenMap(counts) for branch, counts in table.items()})


@frozen(slots=False, eq=False)
class Candidate:
    """One way to split the rows at a node. Its figures are worked out when they are asked for.

    >>> from id3ref.family.criteria import GAIN_RATIO
    >>> table = {"a": {"no": 1}, "b": {"no": 1}, "c": {"yes": 1}, "d": {"yes": 1}}
    >>> by_name = Candidate(Split("name"), table, GAIN_RATIO)
    >>> by_name.gain, float(by_name.score), by_name.estimate.value
    (<1.0 bits>, 0.5, 0.5)
    """

    split: Split
    table: Table = field(converter=_frozen_table)  # the label counts in each branch
    criterion: Criterion

    @property
    def parts(self) -> list[Counts]:
        """The label counts alone, as a measure takes them."""
        return list(self.table.values())

    @cached_property
    def gain(self) -> Score:
        """How much impurity it removes. This ranks it among the splits of its own attribute."""
        return self.criterion.gain(self.parts)

    @cached_property
    def score(self) -> Score:
        """What ranks it against the other attributes: its gain again, or else its gain ratio."""
        if self.criterion.measure is self.criterion.gain:
            return self.gain
        return self.criterion.measure(self.parts)

    @cached_property
    def estimate(self) -> Estimate:
        """Its score in floats, which is much quicker to find than the exact one."""
        known = estimated_score(self.criterion, self.parts)
        return known or Estimate(float(self.score), error=inf)

    def has_same_counts(self, other: "Candidate") -> bool:
        """If so the two tie, and no arithmetic is needed to know it. Most ties are like this."""
        if self.parts == other.parts:
            return True
        # Only a measure of one's own could care which branch comes first.
        return self.criterion.impurity is not None and self.parts == other.parts[::-1]

    def ties_with(self, other: "Candidate") -> bool:
        """Has another split of the same rows exactly the same gain?"""
        return self.has_same_counts(other) or not (self.gain > other.gain or other.gain > self.gain)


def candidates(
    criterion: Criterion, attribute: str, counts: Tally, numeric: bool, min_leaf: float = 0
) -> Iterator[Candidate]:
    """Every split on one attribute that divides the rows and leaves enough in each branch.

    They come in the order that breaks ties.

    >>> from id3ref.family.criteria import GAIN
    >>> counts = {1: {"no": 1}, 2: {"yes": 1}, 4: {"yes": 1}}
    >>> [each.split.branches[0].at for each in candidates(GAIN, "x", counts, numeric=True)]
    [1.5, 3]
    """
    if not is_by_value(criterion, counts, numeric):
        found = orderings(criterion, attribute, counts, numeric, min_leaf)
        yield from candidates_in(found, criterion, counts, numeric)
    elif len(counts) > 1 and min(map(size, counts.values())) >= min_leaf:
        yield Candidate(Split(attribute), dict(counts.items()), criterion)


def is_by_value(criterion: Criterion, counts: Tally, numeric: bool) -> bool:
    """Does each value get a branch? In CART it never does, and in ID3 numbers seldom do.

    >>> from id3ref.family.criteria import CART, GAIN
    >>> counts = {"rainy": {"no": 1}, "sunny": {"yes": 1}}
    >>> is_by_value(GAIN, counts, numeric=False), is_by_value(CART, counts, numeric=False)
    (True, False)
    """
    if criterion.binary:
        return False
    has_one_number = len(counts) == 2 and None in counts  # so there is no room for a threshold
    return not numeric or has_one_number


def orderings(
    criterion: Criterion, attribute: str, counts: Tally, numeric: bool, min_leaf: float = 0
) -> list[Ordering]:
    """The orders to put an attribute's values in, each with the cuts that leave enough rows.

    >>> from id3ref.family.criteria import GAIN
    >>> counts = {1: {"no": 1}, 2: {"yes": 1}, 4: {"yes": 2}}
    >>> [(each.values, each.cuts) for each in orderings(GAIN, "x", counts, True, min_leaf=2)]
    [((1, 2, 4), (2,))]
    """
    if numeric:
        every = thresholds(attribute, counts, criterion.binary)
    else:
        every = subsets(attribute, counts, criterion.outcome, limited=min_leaf > 1)
    if min_leaf:
        every = [_leaving_enough(each, counts, min_leaf) for each in every]
    return [each for each in every if each.cuts]


def _leaving_enough(ordering: Ordering, counts: Tally, min_leaf: float) -> Ordering:
    if any(size(counts[value]) < min_leaf for value in ordering.apart):
        return ordering._replace(cuts=())
    rows_before = list(accumulate((size(counts[value]) for value in ordering.values), initial=0))
    rows = rows_before[-1]
    cuts = [cut for cut in ordering.cuts if min_leaf <= rows_before[cut] <= rows - min_leaf]
    return ordering._replace(cuts=tuple(cuts))


def candidates_in(
    found: Iterable[Ordering], criterion: Criterion, counts: Tally, numeric: bool
) -> Iterator[Candidate]:
    """The candidate at each cut of some orderings. Thresholds come from low to high.

    >>> from id3ref.family.criteria import GAIN
    >>> counts = {1: {"no": 1}, 2: {"yes": 1}, 4: {"yes": 2}}
    >>> found = orderings(GAIN, "x", counts, numeric=True)
    >>> [each.parts for each in candidates_in(found, GAIN, counts, numeric=True)]
    [[{'no': 1}, {'yes': 3}], [{'no': 1, 'yes': 1}, {'yes': 2}]]
    """
    streams = [_at_each_cut(ordering, criterion, counts) for ordering in found if ordering.cuts]
    if numeric and len(streams) > 1:
        yield from merge(*streams, key=lambda each: threshold_of(each.split))
    else:
        yield from chain.from_iterable(streams)


def _at_each_cut(ordering: Ordering, criterion: Criterion, counts: Tally) -> Iterator[Candidate]:
    """The counts on each side are running totals, so that no cut has to count from the start."""
    parts = [counts[value] for value in ordering.values]
    edges = [0, *ordering.cuts, len(parts)]
    between_cuts = [_total(*parts[start:end]) for start, end in pairwise(edges)]
    lefts = accumulate(between_cuts[:-1], _total)
    rights = reversed(list(accumulate(reversed(between_cuts[1:]), _total)))
    apart: Table = {value: counts[value] for value in ordering.apart}
    for cut, left, right in zip(ordering.cuts, lefts, rights):
        split = ordering.split_at(cut)
        first, second = split.branches
        is_left_first = split.branch(ordering.values[0]) is first
        table = {first: left, second: right} if is_left_first else {first: right, second: left}
        yield Candidate(split, {**table, **apart}, criterion)


def _total(*parts: Counts) -> Counts:
    return parts[0] if len(parts) == 1 else merged(parts)
