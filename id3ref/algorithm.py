"""The choices that `build` leaves open, as one frozen value, and the limits on growth."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from attrs import evolve, frozen

from id3ref.branches import Split, Table
from id3ref.counting import Sample, regroup
from id3ref.counting.sweeps import ENTROPY
from id3ref.errors import Id3Error
from id3ref.thresholds import (
    Criterion,
    Score,
    best_threshold,
    numeric_shortlist,
)
from id3ref.tree import Tree
from id3ref.values import size


def unchanged(tree: Tree, rows: Sample) -> Tree:
    """ID3 does not prune."""
    return tree


@frozen(repr=False)
class Algorithm:
    """A member of the ID3 family. `build` splits on the candidate with the greatest score."""

    name: Literal["gain", "gain_ratio", "gini", "c45", "cart"]
    candidates: Callable[[Sample], Sequence[str]]  # may leave out attributes that cannot win
    split: Callable[[Sample, str], Split]
    score: Callable[[Sample, str], Score]
    finish: Callable[[Tree, Sample], Tree] = unchanged

    def __repr__(self) -> str:
        return f"<algorithm {self.name}>"


def by_gain(gain: Callable[[Table], Score]) -> Algorithm:
    """ID3 itself: a branch for each value, and for numbers the threshold of greatest gain."""
    criterion = Criterion(gain, ENTROPY)
    split = partial(by_value_or_threshold, criterion)
    return Algorithm("gain", partial(_shortlist, criterion), split, partial(scored, split, gain))


def by_value_or_threshold(criterion: Criterion, rows: Sample, attribute: str) -> Split:
    """How ID3 divides rows on an attribute."""
    if attribute in rows.problem.numeric:
        return best_threshold(rows, attribute, criterion)
    return Split(attribute)


def scored(
    split: Callable[[Sample, str], Split],
    measure: Callable[[Table], Score],
    rows: Sample,
    attribute: str,
) -> Score:
    """The measure of an attribute's split."""
    return measure(regroup(rows.table(attribute), split(rows, attribute)))


def dividing(rows: Sample) -> list[str]:
    """Every attribute that takes two or more values among the rows."""
    return [name for name in rows.problem.attributes if len(rows.table(name)) > 1]


def _shortlist(criterion: Criterion, rows: Sample) -> list[str]:
    if not rows.problem.numeric:
        return rows.shortlist()
    close = {*rows.shortlist(), *numeric_shortlist(rows, criterion)}
    return [name for name in rows.problem.attributes if name in close]


@frozen
class Limits:
    """Reasons to stop early. By default there are none.

    >>> Limits(max_depth=-1)
    Traceback (most recent call last):
    id3ref.errors.Id3Error: max_depth must be a number, 0 or more, not -1
    """

    max_depth: int | None = None
    min_rows: float = 0
    min_gain: float = 0
    zero_gain: Literal["split", "stop"] = "split"

    def __attrs_post_init__(self) -> None:
        depth = 0 if self.max_depth is None else self.max_depth
        numbers = {"max_depth": depth, "min_rows": self.min_rows, "min_gain": self.min_gain}
        for name, number in numbers.items():
            if not (isinstance(number, int | float) and number >= 0):
                raise Id3Error(f"{name} must be a number, 0 or more, not {number!r}")
        if self.zero_gain not in ("split", "stop"):
            raise Id3Error(f"zero_gain must be 'split' or 'stop', not {self.zero_gain!r}")

    def reached(self, rows: Sample) -> str | None:
        """The limit, if any, that stops these rows whatever their gains."""
        if self.max_depth is not None and rows.depth >= self.max_depth:
            return "max_depth"
        return "min_rows" if size(rows.leaf.counts) < self.min_rows else None

    def admits(self, score: Score) -> bool:
        """Is this score worth a split?"""
        if self.min_gain:
            return float(score) >= self.min_gain
        return self.zero_gain == "split" or bool(score)

    def on(self, algorithm: Algorithm) -> Algorithm:
        """The same algorithm, with no candidates where a limit forbids a split."""
        if not isinstance(algorithm, Algorithm):
            raise Id3Error(f"algorithm takes a value such as id3ref.c45(), not {algorithm!r}")
        if self == Limits():
            return algorithm
        return evolve(algorithm, candidates=partial(self._candidates, algorithm))

    def _candidates(self, algorithm: Algorithm, rows: Sample) -> Sequence[str]:
        candidates = () if self.reached(rows) else algorithm.candidates(rows)
        if not self.min_gain and self.zero_gain == "split":
            return candidates
        return [name for name in candidates if self.admits(algorithm.score(rows, name))]
