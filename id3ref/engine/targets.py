"""Classes or amounts. This is the only place where the engine asks which it predicts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache
from operator import mul
from typing import TypeAlias

from id3ref.engine.entropy import EntropyScorer
from id3ref.engine.gini import GiniScorer
from id3ref.engine.means import AmountScorer, TwoLabelScorer
from id3ref.engine.perfect import Halves, ideal_halves
from id3ref.engine.scorer import Scorer, Weighing
from id3ref.family.criteria import ENTROPY, Criterion
from id3ref.family.outcomes import AMOUNTS
from id3ref.frozen_map import FrozenMap, Spread
from id3ref.table.frame import pick
from id3ref.table.groups import Groups, binned, tallied
from id3ref.table.problem import Problem
from id3ref.tree import Leaf
from id3ref.values import Counts, plain_number

LeafMaker: TypeAlias = Callable[[tuple[int, ...], tuple[int, ...]], Leaf]

ONLY = 0  # the key of the one group that regression has


class CodedTarget(ABC):
    """The column that a tree predicts. Each method is given the rows at one node."""

    scorer: Scorer
    most_groups: int  # at any node

    def __init__(self, problem: Problem) -> None:
        self.column, self.weights = problem.frame.columns[problem.target], problem.weights

    @abstractmethod
    def all_rows(self) -> Groups:
        """The rows at the root."""

    @abstractmethod
    def agrees(self, groups: Groups) -> bool:
        """Do the rows all have the same target?"""

    @abstractmethod
    def leaf(self, groups: Groups) -> Leaf:
        """The leaf for the rows. A node takes its label and counts from one too."""

    @abstractmethod
    def counts(self, groups: Groups) -> Counts:
        """Label counts for the definition's measures, which do not depend on the unit of weight."""

    @abstractmethod
    def ideal_halves(self, groups: Groups) -> Halves | None:
        """The division of the rows in two that beats every other, if that is easy to see."""


def target_of(problem: Problem, criterion: Criterion, weighing: Weighing) -> CodedTarget:
    """The target of a problem, as the criterion takes it.

    >>> from id3ref.family.criteria import CART, REGRESSION
    >>> from id3ref.table.problem import pose
    >>> problem, weighing = pose([{"y": 1}, {"y": 1}, {"y": 4}], "y"), Weighing(3, None, 1, 0)
    >>> targets = [target_of(problem, each, weighing) for each in (CART, REGRESSION)]
    >>> [(target.all_rows(), target.leaf(target.all_rows()).label) for target in targets]
    [({0: [0, 1], 1: [2]}, 1), ({0: [0, 1, 2]}, 2)]
    """
    if criterion.outcome is AMOUNTS:
        return _AmountTarget(problem, weighing)
    return _ClassTarget(problem, criterion, weighing)


def majority_leaves(problem: Problem) -> LeafMaker:
    """Makes a leaf from label codes and their weights. Deep trees repeat a few, so it keeps them.

    >>> from id3ref.table.problem import pose
    >>> majority_leaves(pose([{"y": "no"}, {"y": "yes"}], "y"))((0, 1), (5, 9))
    Leaf(label='yes', counts={'no': 5, 'yes': 9})
    """
    values, weights = problem.values(problem.target), problem.weights

    @cache
    def leaf(codes: tuple[int, ...], totals: tuple[int, ...]) -> Leaf:
        labels = pick(values, codes)
        counts = map(weights.real, totals) if weights else totals
        return Leaf(labels[totals.index(max(totals))], FrozenMap(zip(labels, counts)))

    return leaf


class _ClassTarget(CodedTarget):
    """The rows are grouped by label."""

    def __init__(self, problem: Problem, criterion: Criterion, weighing: Weighing) -> None:
        super().__init__(problem)
        self.most_groups = len(self.column.values)
        self._leaf = majority_leaves(problem)
        self._pure: list[dict[int, Leaf]] = [{} for _ in range(self.most_groups)]
        if criterion.impurity is ENTROPY:
            self.scorer = EntropyScorer(weighing)
        elif self.most_groups == 2:
            self.scorer = TwoLabelScorer(weighing)
        else:
            self.scorer = GiniScorer(weighing)

    def all_rows(self) -> Groups:
        codes = self.column.codes
        bins = binned(range(len(codes)), codes, self.most_groups)
        return {label: rows for label, rows in enumerate(bins) if rows}

    def agrees(self, groups: Groups) -> bool:
        return len(groups) == 1

    def leaf(self, groups: Groups) -> Leaf:
        if self.weights:
            return self._leaf(tuple(groups), tuple(self.scorer.totals(groups)))
        if len(groups) > 1:
            return self._leaf(tuple(groups), tuple(map(len, groups.values())))
        [label] = groups  # most leaves are pure, and this way takes a third of the time
        by_size, size = self._pure[label], len(groups[label])
        if size not in by_size:
            by_size[size] = self._leaf((label,), (size,))
        return by_size[size]

    def counts(self, groups: Groups) -> Counts:
        return dict(zip(groups, self.scorer.totals(groups)))

    def ideal_halves(self, groups: Groups) -> Halves | None:
        return Halves(*groups.values()) if len(groups) == 2 else None


class _AmountTarget(CodedTarget):
    """The rows are one group. The targets are whole numbers of some unit, so sums are exact."""

    def __init__(self, problem: Problem, weighing: Weighing) -> None:
        super().__init__(problem)
        self.most_groups = 1
        self._targets, self._unit = problem.targets()
        lowest = min(self._targets)
        self.scorer = AmountScorer(weighing, [target - lowest for target in self._targets])
        self._leaf_of_one = cache(self._leaf_of_one_row)

    def all_rows(self) -> Groups:
        return {ONLY: list(range(len(self._targets)))}

    def agrees(self, groups: Groups) -> bool:
        rows, targets = groups[ONLY], self._targets
        if targets[rows[0]] != targets[rows[-1]]:  # this is enough at most nodes
            return False
        return len(rows) == 1 or len(set(pick(targets, rows))) == 1

    def leaf(self, groups: Groups) -> Leaf:
        rows = groups[ONLY]
        if len(rows) == 1 and not self.weights:  # half of an unpruned tree is such leaves
            return self._leaf_of_one(self._targets[rows[0]])
        targets = pick(self._targets, rows)
        if not self.weights:
            return self._mean_leaf(len(rows), len(rows), targets, targets)
        weights = pick(self.weights.whole, rows)
        size, weighted = sum(weights), list(map(mul, weights, targets))
        return self._mean_leaf(size, self.weights.real(size), weighted, targets)

    def _leaf_of_one_row(self, target: int) -> Leaf:
        mean = plain_number(target / self._unit)
        return Leaf(mean, Spread({mean: 1}, 0.0))

    def _mean_leaf(
        self, size: int, count: float, weighted: Sequence[int], targets: Sequence[int]
    ) -> Leaf:
        total, squares = sum(weighted), sum(map(mul, weighted, targets))
        scale = size * self._unit
        mean = plain_number(total / scale)
        variance = (size * squares - total * total) / (scale * scale)
        return Leaf(mean, Spread({mean: count}, variance))

    def counts(self, groups: Groups) -> Counts:
        rows = groups[ONLY]
        by_code = tallied(rows, self.column.codes, self.scorer.weights)
        return {self.column.values[code]: weight for code, weight in by_code.items()}

    def ideal_halves(self, groups: Groups) -> Halves | None:
        rows = groups[ONLY]
        if len(rows) == 2:
            return Halves(rows[:1], rows[1:])
        return None if self.weights else ideal_halves(rows, self._targets)
