"""Close calls. Where floats cannot tell which split is best, the definition is asked.

That is slow, so splits that are sure to tie are first reduced to the earliest of them.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from math import inf
from typing import NamedTuple, TypeAlias

from id3ref.engine.entropy import n_log2_n
from id3ref.engine.scorer import Scorer, Totals, Vectors
from id3ref.engine.splits import ByValue, CodedSplit, Scored
from id3ref.engine.squares import first_best
from id3ref.engine.targets import CodedTarget
from id3ref.family.criteria import Criterion
from id3ref.family.measures import Measure, Score
from id3ref.id3 import gain_of
from id3ref.table.groups import Groups
from id3ref.values import Counts

# The label weights in each part, sorted. Splits of the same rows and profile have the same score.
Profile: TypeAlias = tuple[tuple[int, ...], ...]
Divide: TypeAlias = Callable[[Groups, CodedSplit], Mapping[int, Groups]]

MANY_PARTS = 20  # from here on, parts with the same counts are merged before they are measured
MANY_CUTS = 4  # an attribute with more close cuts than this may well gain nothing anywhere


class _RatioBounds(NamedTuple):
    split: CodedSplit
    low: float
    high: float


class Ties:
    """Picks the definition's choice from among the candidates at a node."""

    def __init__(self, criterion: Criterion, target: CodedTarget, divide: Divide) -> None:
        self._criterion, self._target, self._divide = criterion, target, divide
        self._scorer = target.scorer

    def by_gain(self, candidates: list[Scored], groups: Groups, totals: Totals) -> Scored:
        """The first candidate of greatest true gain."""
        if len(candidates) == 1:
            return candidates[0]
        best = max([each.gain for each in candidates])
        floor = best - self._scorer.margin(totals, best)
        close = first_best(sorted([each for each in candidates if each.gain >= floor]))
        if len(close) == 1 or self._scorer.close_means_equal(totals):
            return close[0]
        if floor < 0 and self._gain_nothing(close, groups):
            return close[0]
        firsts: dict[Profile, Scored] = {}
        for each in close:
            firsts.setdefault(_impure(self._profile(groups, each.split)), each)
        if len(firsts) == 1:
            return close[0]
        drop = self._criterion.gain
        return max(firsts.values(), key=lambda each: self.score(drop, groups, each.split))

    def by_gain_ratio(self, candidates: list[Scored], groups: Groups, totals: Totals) -> CodedSplit:
        """The first candidate of greatest gain ratio. Each of its terms errs by the margin."""
        margin = self._scorer.margin(totals, 0)
        firsts: dict[Profile, _RatioBounds] = {}
        for split, gain, _ in candidates:
            profile = self._profile(groups, split)
            information = n_log2_n(sum(totals)) - sum([n_log2_n(sum(part)) for part in profile])
            low = (gain - margin) / (information + margin)
            high = (gain + margin) / (information - margin) if information > margin else inf
            firsts.setdefault(profile, _RatioBounds(split, low, high))
        floor = max([each.low for each in firsts.values()])
        close = [each.split for each in firsts.values() if each.high >= floor]
        if len(close) == 1:
            return close[0]
        return max(close, key=lambda split: self.score(self._criterion.measure, groups, split))

    def score(self, measure: Measure, groups: Groups, split: CodedSplit) -> Score:
        """The definition's figure for a split."""
        parts = list(map(self._target.counts, self._divide(groups, split).values()))
        if len(parts) > MANY_PARTS and measure is self._criterion.gain:
            parts = _like_parts_merged(parts)
        return measure(parts)

    def _gain_nothing(self, close: list[Scored], groups: Groups) -> bool:
        """No cut gains anything if its attribute gains nothing with a branch for each value."""
        attributes = {each.split.attribute for each in close}
        if len(close) <= MANY_CUTS * len(attributes):
            return False
        drop = self._criterion.gain
        return not any(self.score(drop, groups, ByValue(index)) for index in attributes)

    def _profile(self, groups: Groups, split: CodedSplit) -> Profile:
        return _profile_of(map(self._scorer.totals, self._divide(groups, split).values()))


def first_of_greatest_gain(tables: Mapping[int, Vectors], totals: Totals, scorer: Scorer) -> int:
    """Plain ID3's choice among attributes whose counts, by label and value, are at hand.

    >>> from id3ref.engine.entropy import EntropyScorer
    >>> from id3ref.engine.scorer import Weighing
    >>> tables = {3: [[2, 1], [1, 1]], 5: [[3, 0], [1, 1]], 8: [[0, 3], [1, 1]]}
    >>> first_of_greatest_gain(tables, [3, 2], EntropyScorer(Weighing(5, None, 1, 2)))
    5
    """
    firsts: dict[Hashable, int] = {}
    for index, vectors in tables.items():
        impure = [part for part in zip(*vectors) if max(part) < sum(part)]
        firsts.setdefault(_profile_of(impure), index)
    close = list(firsts.values())
    if len(close) > 1:
        gains = {index: scorer.gain(tables[index], totals) for index in close}
        floor = max(gains.values()) - scorer.margin(totals, 0)
        close = [index for index in close if gains[index] >= floor]
    if len(close) == 1 or scorer.close_means_equal(totals):
        return close[0]
    return max(close, key=lambda index: gain_of(_counts_by_value(tables[index])))


def _profile_of(parts: Iterable[Sequence[int]]) -> Profile:
    return tuple(sorted([tuple(sorted(part)) for part in parts]))


def _impure(profile: Profile) -> Profile:
    """A pure part leaves no impurity, so it makes no difference to a gain."""
    return tuple([part for part in profile if len(part) > 1])


def _like_parts_merged(parts: Iterable[Counts]) -> list[Counts]:
    """Parts with the same counts leave the same impurity together as apart."""
    repeats = Counter([tuple(part.items()) for part in parts])
    return [{label: count * times for label, count in part} for part, times in repeats.items()]


def _counts_by_value(vectors: Vectors) -> list[Counts]:
    parts = [part for part in zip(*vectors) if any(part)]
    return [{label: count for label, count in enumerate(part) if count} for part in parts]
