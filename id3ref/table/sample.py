"""The rows at one node, with weights that may be fractional. C4.5, C5.0 and `explain` use these."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from id3ref.branches import Branch, Split, Subset, Threshold, values_of
from id3ref.table.frame import Column, pick
from id3ref.table.groups import Groups, binned, counts_by_value, cut, divided, tallied
from id3ref.table.problem import Problem
from id3ref.values import TOLERANCE, Counts, Value, add_up, size

Weights: TypeAlias = Sequence[float] | Mapping[int, float] | None  # by row number; None is all 1


class Sample(NamedTuple):
    """Some rows of a problem, known by their positions in its table.

    >>> from id3ref.examples import weather
    >>> from id3ref.table.problem import pose
    >>> rows = sample(pose(weather(), "play"))
    >>> rows.tally("windy")
    {'FALSE': {'no': 2, 'yes': 6}, 'TRUE': {'no': 3, 'yes': 3}}
    >>> rows.divide(Split("outlook"))["overcast"].counts
    {'yes': 4}
    """

    problem: Problem
    groups: Groups  # the row numbers, by the code of their label
    weights: Weights
    depth: int  # how many splits the rows have passed
    counts: Counts

    @property
    def numbers(self) -> list[int]:
        """The rows' positions in the table."""
        return sorted(chain.from_iterable(self.groups.values()))

    def weight_of(self, row: int) -> float:
        """How much of a row is here."""
        return 1 if self.weights is None else self.weights[row]

    def rows(self, names: Sequence[str]) -> Iterator[tuple[list[Value], float]]:
        """Each row's values in some columns, with its weight here."""
        columns = pick(self.problem.frame.columns, names)
        for row in self.numbers:
            yield [column.values[column.codes[row]] for column in columns], self.weight_of(row)

    def by_label(self, attribute: str) -> dict[int, dict[int, float]]:
        """For each label code, the weight of each code of an attribute."""
        codes = self.problem.frame.columns[attribute].codes
        return {label: tallied(rows, codes, self.weights) for label, rows in self.groups.items()}

    def tally(self, attribute: str) -> dict[Value, Counts]:
        """The label counts for each value of an attribute, in order."""
        labels = self.problem.values(self.problem.target)
        return counts_by_value(
            self.groups, self.problem.frame.columns[attribute], labels, self.weights
        )

    def variety(self, attribute: str) -> int:
        """How many values an attribute takes here."""
        codes = self.problem.frame.columns[attribute].codes
        return len({codes[row] for rows in self.groups.values() for row in rows})

    def parts(self, split: Split) -> dict[Branch, Sample]:
        """The rows that take each branch. Missing values that no branch takes are under None."""
        column = self.problem.frame.columns[split.attribute]
        return {
            branch: _sample(self.problem, groups, self.weights, self.depth + 1)
            for branch, groups in _divided(self.groups, column, split).items()
            if groups
        }

    def divide(self, split: Split) -> Mapping[Branch, Sample]:
        """The same parts, but a split that blends shares the missing values among its branches."""
        parts = self.parts(split)
        return _blended(parts, split) if split.blend and None in parts else parts

    def shared(self, share: float, others: Sample | None) -> Sample:
        """A share of each of these rows, together with all of `others`."""
        if others is None:
            return _sample(self.problem, self.groups, self._weights_times(share), self.depth)
        weights = self._weights_times(share) | others._weights_times(1)
        groups = {
            label: others.groups.get(label, []) + self.groups.get(label, [])
            for label in sorted({*others.groups, *self.groups})
        }
        return _sample(self.problem, groups, weights, self.depth)

    def at_least(self, weight: float) -> Sample:
        """Only the rows that have this much weight or more."""
        heavy = {
            label: [row for row in rows if self.weight_of(row) >= weight]
            for label, rows in self.groups.items()
        }
        groups = {label: rows for label, rows in heavy.items() if rows}
        return _sample(self.problem, groups, self.weights, self.depth)

    def _weights_times(self, share: float) -> dict[int, float]:
        rows = chain.from_iterable(self.groups.values())
        if self.weights is None:
            return dict.fromkeys(rows, share)
        return {row: self.weights[row] * share for row in rows}


def sample(problem: Problem) -> Sample:
    """All the rows of a problem, with their weights as doubles.

    >>> from id3ref.table.problem import pose
    >>> sample(pose([{"y": "no", "n": 0.5}], "y", None, {"weight": "n"})).counts
    {'no': 0.5}
    """
    weights = problem.weights
    return weighted_sample(problem, list(map(weights.real, weights.whole)) if weights else None)


def sample_in_units(problem: Problem) -> Sample:
    """The same with weights that are whole numbers, and so exact. One row is `problem.unit`.

    >>> from id3ref.table.problem import pose
    >>> problem = pose([{"y": "no", "n": 0.5}], "y", None, {"weight": "n"})
    >>> sample_in_units(problem).counts["no"] / problem.unit
    0.5
    """
    return weighted_sample(problem, problem.weights.whole if problem.weights else None)


def weighted_sample(problem: Problem, weights: Weights) -> Sample:
    """All the rows of a problem, with the given weights in place of its own.

    >>> from id3ref.table.problem import pose
    >>> weighted_sample(pose([{"y": "no"}, {"y": "yes"}], "y"), [3, 1]).counts
    {'no': 3, 'yes': 1}
    """
    labels = problem.frame.columns[problem.target]
    bins = binned(range(len(labels.codes)), labels.codes, len(labels.values))
    groups = {label: rows for label, rows in enumerate(bins) if rows}
    return _sample(problem, groups, weights, depth=0)


def _sample(problem: Problem, groups: Groups, weights: Weights, depth: int) -> Sample:
    labels = problem.values(problem.target)
    counts = {
        labels[label]: len(rows) if weights is None else add_up(pick(weights, rows))
        for label, rows in groups.items()
    }
    return Sample(problem, groups, weights, depth, counts)


def _divided(groups: Groups, column: Column, split: Split) -> dict[Branch, Groups]:
    """The rows of each branch, in the order of the branches."""
    first = next(iter(split.branches), None)
    if isinstance(first, Threshold):
        return _at_threshold(groups, column, split, first)
    by_code = divided(groups, column.codes, len(column.values))
    by_value: dict[Branch, Groups] = {
        column.values[code]: by_code[code] for code in sorted(by_code)
    }
    return _in_subsets(by_code, column, split) if isinstance(first, Subset) else by_value


def _at_threshold(
    groups: Groups, column: Column, split: Split, low: Threshold
) -> dict[Branch, Groups]:
    """A column's codes are in the order of its values, so one code divides the two sides."""
    values = column.values
    known = len(values) - 1 if values[-1] is None else len(values)  # also the code of None
    first_high = bisect_left(values, True, hi=known, key=lambda value: value not in low)
    branches = [*split.branches[:2], None]
    side_of_missing = branches.index(split.branch(None))
    parts = cut(groups, column.codes, first_high - 1, side_of_missing, known)
    return {branches[side]: parts[side] for side in sorted(parts)}


def _in_subsets(
    by_code: Mapping[int, Groups], column: Column, split: Split
) -> dict[Branch, Groups]:
    """Join the rows of the values in each subset. A value that is in none goes with the last."""
    home: dict[Value, Branch] = {None: None} if split.blend else {}
    home |= {value: branch for branch in split.branches for value in values_of(branch)}
    joined: dict[Branch, Groups] = {branch: {} for branch in (*split.branches, None)}
    for code, groups in by_code.items():
        branch = home.get(column.values[code], split.branches[-1])
        for label, rows in groups.items():
            joined[branch].setdefault(label, []).extend(rows)
    return {branch: dict(sorted(groups.items())) for branch, groups in joined.items()}


def _blended(parts: Mapping[Branch, Sample], split: Split) -> Mapping[Branch, Sample]:
    """C4.5 shares the part whose value is missing among the other parts, by their sizes."""
    missing = parts[None]
    sizes: dict[Branch, float] = {
        branch: size(part.counts) for branch, part in parts.items() if branch is not None
    }
    if not sizes:  # no value is known, so the branches get equal shares
        sizes = dict.fromkeys(split.branches, 1)
    known = add_up(sizes.values())
    blended = {}
    for branch, weight in sizes.items():
        share = weight / known
        is_worth_sharing = share > TOLERANCE
        blended[branch] = (
            missing.shared(share, parts.get(branch)) if is_worth_sharing else parts[branch]
        )
    return blended
