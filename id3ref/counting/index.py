"""The rows at a node as row numbers into encoded columns: the answers of `Plain`, faster."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import chain
from typing import TypeAlias

from attrs import define, evolve

from id3ref._toolz import dissoc
from id3ref.branches import Branch, Split, Subset, Threshold
from id3ref.counting.blending import blend
from id3ref.counting.floats import Cells, least_costly
from id3ref.counting.frame import Column, pick
from id3ref.counting.groups import Codes, Groups, binned, divided
from id3ref.counting.packed import MOST_VALUES, Packed
from id3ref.counting.problem import Problem
from id3ref.counting.sweeps import Impurity, RowSweeper, Sweep, sweep
from id3ref.tree import Leaf
from id3ref.values import Counts, Value, add_up, majority, size

Weights: TypeAlias = Sequence[float] | Mapping[int, float] | None  # by row number


class Index:
    """What all the nodes of one build share."""

    def __init__(self, problem: Problem) -> None:
        self.columns = problem.frame.columns
        self.nominal = [name for name in problem.attributes if name not in problem.numeric]
        most = MOST_VALUES if problem.weights is None else 0
        self.wide = tuple(name for name in self.nominal if len(problem.values(name)) > most)
        self.sweeper = cache(partial(RowSweeper, self.columns[problem.target]))
        self.leaves: dict[tuple[Value, ...], Leaf] = {}  # by labels and counts

    @cached_property
    def packed(self) -> Packed | None:
        wide = set(self.wide)
        narrow = {name: self.columns[name] for name in self.nominal if name not in wide}
        return Packed(narrow) if narrow else None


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
        column, weights = self.index.columns[attribute], self.weights
        codes = column.codes
        table: defaultdict[int, dict[Value, float]] = defaultdict(dict)
        for label, rows in self.groups.items():
            if weights is None and len(rows) > 24:  # enough to be worth setting up a Counter
                for code, count in Counter(pick(codes, rows)).items():
                    table[code][label] = count
                continue
            for row in rows:
                counts = table[codes[row]]
                counts[label] = counts.get(label, 0) + (1 if weights is None else weights[row])
        return {column.values[code]: table[code] for code in sorted(table)}

    def sweep(self, attribute: str, impurity: Impurity) -> Sweep:
        column = self.index.columns[attribute]
        plain_rows = self.weights is None and column.values[-1] is not None
        if plain_rows and size(self.leaf.counts) < 4 * len(column.values):
            rows = chain.from_iterable(self.groups.values())
            return self.index.sweeper(impurity).sweep(column, rows)
        return sweep(dissoc(self.table(attribute), None), impurity)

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
        if not split.branches and self.weights is None:
            return self._by_value(split.attribute, column)
        branches, codes = self._routes(column, split)
        parts = divided(self.groups, codes, len(branches))
        children = {branches[at]: self._child(parts[at], self.wide) for at in sorted(parts)}
        return blend(children, split) if split.blend else children

    def _by_value(self, attribute: str, column: Column) -> dict[Branch, Indexed]:
        """The same, for the case that ID3 meets at every node."""
        index, values, depth = self.index, column.values, self.depth + 1
        wide = self.wide and tuple(name for name in self.wide if name != attribute)
        parts = divided(self.groups, column.codes, len(values))
        children: dict[Branch, Indexed] = {}
        for code in sorted(parts):
            groups = parts[code]
            counts: list[Value] = []
            for label in groups:
                counts += label, len(groups[label])
            key = tuple(counts)
            # Deep trees repeat a few small leaves many times, so each is made once.
            leaf = index.leaves.get(key) or index.leaves.setdefault(key, _leaf(groups, None))
            children[values[code]] = Indexed(index, self.problem, groups, None, depth, wide, leaf)
        return children

    def _child(self, groups: Groups, wide: tuple[str, ...]) -> Indexed:
        leaf = _leaf(groups, self.weights)
        return Indexed(self.index, self.problem, groups, self.weights, self.depth + 1, wide, leaf)

    def shared(self, share: float, others: Indexed | None) -> Indexed:
        weights = self._weighted(share) | (others._weighted(1) if others else {})
        whole = others.groups if others else {}
        groups = {
            label: whole.get(label, []) + self.groups.get(label, [])
            for label in self.problem.values(self.problem.target)
            if label in whole or label in self.groups
        }
        return evolve(self, groups=groups, weights=weights, leaf=_leaf(groups, weights))

    def _weighted(self, share: float) -> dict[int, float]:
        rows = [row for rows in self.groups.values() for row in rows]
        if self.weights is None:
            return dict.fromkeys(rows, share)
        return {row: self.weights[row] * share for row in rows}

    def _routes(self, column: Column, split: Split) -> tuple[Sequence[Branch], Codes]:
        """The branches in order, and for each row the position of its branch."""
        if not split.branches or not isinstance(split.branches[0], Threshold | Subset):
            return column.values, column.codes
        rows = list(chain.from_iterable(self.groups.values()))
        codes, branches = pick(column.codes, rows), [*split.branches, None]

        def position(code: int) -> int:
            return branches.index(split.branch(column.values[code]))

        *known, last = sorted(set(codes))  # the last may be the missing value
        if isinstance(branches[0], Threshold):  # numbers in order change sides only once
            cut = bisect_left(known, 1, key=position)
            route = dict.fromkeys(known[:cut], 0) | dict.fromkeys(known[cut:], 1)
        else:
            route = dict(zip(known, map(position, known)))
        route[last] = position(last)
        return branches, dict(zip(rows, pick(route, codes)))


def indexed(problem: Problem) -> Indexed:
    """All the rows of a problem."""
    index, labels = Index(problem), problem.frame.columns[problem.target]
    bins = binned(range(len(labels.codes)), labels.codes, len(labels.values))
    groups = {label: rows for label, rows in zip(labels.values, bins) if rows}
    leaf = _leaf(groups, problem.weights)
    return Indexed(index, problem, groups, problem.weights, 0, index.wide, leaf)


def _leaf(groups: Groups, weights: Weights) -> Leaf:
    counts = {
        label: len(rows) if weights is None else add_up(pick(weights, rows))
        for label, rows in groups.items()
    }
    return Leaf(majority(counts), counts)
