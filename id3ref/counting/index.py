"""The rows at a node as row numbers into encoded columns: the answers of `Plain`, faster."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

from attrs import define, evolve

from id3ref.branches import Branch, Split
from id3ref.counting.blending import blend
from id3ref.counting.floats import Cells, least_costly
from id3ref.counting.frame import Column, pick
from id3ref.counting.packed import MOST_VALUES, Packed
from id3ref.counting.problem import Problem
from id3ref.tree import Leaf
from id3ref.values import Counts, Value, majority

Groups: TypeAlias = dict[Value, list[int]]  # row numbers by label, in label order
Codes: TypeAlias = Sequence[int] | Mapping[int, int]  # by row number
Weights: TypeAlias = Sequence[float] | Mapping[int, float] | None  # by row number


class Index:
    """What all the nodes of one build share."""

    def __init__(self, problem: Problem) -> None:
        self.columns = problem.frame.columns
        self.nominal = [name for name in problem.attributes if name not in problem.numeric]
        most = MOST_VALUES if problem.weights is None else 0
        self.wide = tuple(name for name in self.nominal if len(problem.values(name)) > most)
        # Deep trees repeat a few small leaves many times, so each is made once.
        self.leaves: dict[tuple[Value, ...], Leaf] = {}
        self.settled: dict[tuple[Value, int], Indexed] = {}

    @cached_property
    def packed(self) -> Packed | None:
        wide = set(self.wide)
        narrow = {name: self.columns[name] for name in self.nominal if name not in wide}
        return Packed(narrow) if narrow else None

    def leaf(self, groups: Groups, weights: Weights) -> Leaf:
        if weights is not None:
            return _leaf({label: sum(pick(weights, rows)) for label, rows in groups.items()})
        key: tuple[Value, ...] = ()
        for label in groups:
            key += label, len(groups[label])
        if (found := self.leaves.get(key)) is None:
            found = self.leaves[key] = _leaf({label: len(groups[label]) for label in groups})
        return found


@define(eq=False, weakref_slot=False)
class Indexed:
    """See `Plain` for what each method means. Never changed, but `frozen` would cost time.

    >>> from id3ref.counting.problem import pose
    >>> from id3ref.examples import weather
    >>> indexed(pose(weather(), "play")).shortlist()
    ['outlook']
    """

    index: Index
    problem: Problem
    groups: Groups
    weights: Weights
    depth: int
    wide: tuple[str, ...]  # the nominal attributes that are not packed, less those used above
    leaf: Leaf

    def table(self, attribute: str) -> dict[Value, Counts]:
        column, weights = self.problem.frame.columns[attribute], self.weights
        codes = column.codes
        table: defaultdict[int, dict[Value, float]] = defaultdict(dict)
        for label, rows in self.groups.items():
            for row in rows:
                counts = table[codes[row]]
                counts[label] = counts.get(label, 0) + (1 if weights is None else weights[row])
        return {column.values[code]: table[code] for code in sorted(table)}

    def shortlist(self) -> list[str]:
        packed = self.index.packed
        found = packed.least(self.groups.values()) if packed else {}
        if self.wide:
            names = {*self.wide, *([found] if isinstance(found, str) else found)}
            found = {name: self._cells(name) for name in self.index.nominal if name in names}
        return [found] if isinstance(found, str) else least_costly(found)

    def _cells(self, attribute: str) -> Cells:
        return [counts.values() for counts in self.table(attribute).values()]

    def divide(self, split: Split) -> Mapping[Branch, Indexed]:
        column = self.index.columns[split.attribute]
        if split.branches or self.weights is not None:
            branches, codes = self._routes(column, split)
            parts = _divided(self.groups, codes, len(branches))
            divided = {branches[at]: self._child(parts[at], self.wide) for at in sorted(parts)}
            return blend(divided, split) if split.blend else divided
        # Most parts of an ID3 tree are pure. Nothing more is asked of them than their leaf.
        wide = self.wide and tuple(name for name in self.wide if name != split.attribute)
        values, settled = column.values, self.index.settled
        parts = _divided(self.groups, column.codes, len(values))
        divided = {}
        for code in sorted(parts):
            groups = parts[code]
            if len(groups) > 1:
                divided[values[code]] = self._child(groups, wide)
                continue
            [label] = groups
            key = label, len(groups[label])
            divided[values[code]] = settled.get(key) or settled.setdefault(
                key, self._child(groups, wide)
            )
        return divided

    def _child(self, groups: Groups, wide: tuple[str, ...]) -> Indexed:
        leaf = self.index.leaf(groups, self.weights)
        return Indexed(self.index, self.problem, groups, self.weights, self.depth + 1, wide, leaf)

    def shared(self, share: float, others: Indexed | None) -> Indexed:
        weights = self._weighted(share) | (others._weighted(1) if others else {})
        whole = others.groups if others else {}
        groups = {
            label: whole.get(label, []) + self.groups.get(label, [])
            for label in self.problem.values(self.problem.target)
            if label in whole or label in self.groups
        }
        return evolve(self, groups=groups, weights=weights, leaf=self.index.leaf(groups, weights))

    def _weighted(self, share: float) -> dict[int, float]:
        rows = [row for rows in self.groups.values() for row in rows]
        if self.weights is None:
            return dict.fromkeys(rows, share)
        return {row: self.weights[row] * share for row in rows}

    def _routes(self, column: Column, split: Split) -> tuple[Sequence[Branch], Mapping[int, int]]:
        """The branches in order, and for each row the position of its branch."""
        codes = {row: column.codes[row] for rows in self.groups.values() for row in rows}
        taken = {code: split.branch(column.values[code]) for code in sorted({*codes.values()})}
        branches = list(dict.fromkeys([*split.branches, *taken.values()]))
        positions = {branch: position for position, branch in enumerate(branches)}
        route = {code: positions[branch] for code, branch in taken.items()}
        return branches, {row: route[code] for row, code in codes.items()}


def indexed(problem: Problem) -> Indexed:
    """All the rows of a problem."""
    index, labels = Index(problem), problem.frame.columns[problem.target]
    bins = _binned(range(len(labels.codes)), labels.codes, len(labels.values))
    groups = {label: rows for label, rows in zip(labels.values, bins) if rows}
    leaf = index.leaf(groups, problem.weights)
    return Indexed(index, problem, groups, problem.weights, 0, index.wide, leaf)


def _leaf(counts: Counts) -> Leaf:
    return Leaf(majority(counts), counts)


def _divided(groups: Groups, codes: Codes, width: int) -> dict[int, Groups]:
    """The rows with each code from 0 to `width`, still grouped by label."""
    parts: dict[int, Groups] = {}
    for label, rows in groups.items():
        if len(rows) > 3 * width:
            for code, members in enumerate(_binned(rows, codes, width)):
                if members:
                    parts.setdefault(code, {})[label] = members
            continue
        for row in rows:  # slower for each row, but with nothing to set up
            code = codes[row]
            if code not in parts:
                parts[code] = {label: [row]}
            elif label in parts[code]:
                parts[code][label].append(row)
            else:
                parts[code][label] = [row]
    return parts


def _binned(rows: Iterable[int], codes: Codes, width: int) -> list[list[int]]:
    bins: list[list[int]] = [[] for _ in range(width)]
    for row in rows:
        bins[codes[row]].append(row)
    return bins
