"""C4.5, as Weka's J48: gain ratio, shared rows for missing values, and pessimistic pruning."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from attrs import frozen

from id3ref.algorithms.base import Algorithm, finished
from id3ref.errors import Id3Error
from id3ref.family.c45.choosing import J48
from id3ref.family.c45.pruning import PessimisticPruning, PrunedSubtree, collapse
from id3ref.family.limits import Limits
from id3ref.options import amount
from id3ref.table.problem import Problem
from id3ref.table.sample import Sample, sample
from id3ref.tree import Tree

if TYPE_CHECKING:
    from id3ref.explaining.lesson import Lesson


@frozen(repr=False)
class C45(Algorithm):
    """The options of `c45`, checked."""

    prune: bool
    confidence: float
    min_leaf: float
    raising: bool

    @property
    def name(self) -> str:
        return "c45"

    def learn(self, problem: Problem, limits: Limits) -> Tree:
        rows = sample(problem)
        grown = self._j48(problem, limits).grow(rows, limits)
        return finished(self._pruned(grown, rows, recounting=False).tree, problem, limits)

    def choose(self, problem: Problem) -> str | None:
        j48 = J48(problem, self.min_leaf)
        best = j48.best(j48.tests(sample(problem)))
        return best.attribute if best else None

    def lesson(self, problem: Problem, limits: Limits) -> Lesson:
        from id3ref.explaining.c45 import C45Lesson
        from id3ref.family.cost_complexity import pruned

        rows, j48 = sample(problem), self._j48(problem, limits)
        grown = j48.grow(rows, limits)
        own = self._pruned(grown, rows, recounting=True)
        capping = pruned(own.tree, 0, limits)
        return C45Lesson(
            "C4.5", problem, limits, grown, capping.finished, j48, self._pruning, own.log, capping
        )

    @property
    def takes_declared_columns(self) -> bool:
        return True

    @property
    def counts_rows(self) -> bool:
        return True

    @property
    def pruning_advice(self) -> str:
        return "" if self.prune else "C4.5 with its default options"

    def cautions(self, problem: Problem) -> Iterator[str]:
        rows = len(problem.given)
        if not problem.counted and problem.given_rows > 2 * rows:
            yield (
                f"C4.5 takes the weights for counts, so these {rows} rows are "
                f"{problem.given_rows:.0f} to it, and it will keep splits that are only noise; "
                "scale the weights to a mean of 1, or say `counts=True` if they do count rows"
            )

    def _j48(self, problem: Problem, limits: Limits) -> J48:
        return J48(problem, limits.min_leaf or self.min_leaf)

    @property
    def _pruning(self) -> PessimisticPruning | None:
        return PessimisticPruning(self.confidence, self.raising) if self.prune else None

    def _pruned(self, grown: Tree, rows: Sample, recounting: bool) -> PrunedSubtree:
        """A tree is always collapsed, even when it is not pruned."""
        collapsed = collapse(grown, rows.problem)
        if self._pruning is None:
            return collapsed
        result = self._pruning._replace(recounting=recounting).prune(collapsed.tree, rows)
        return PrunedSubtree(result.tree, result.errors, collapsed.log + result.log)


def c45(
    *, prune: bool = True, confidence: float = 0.25, min_leaf: float = 2, raising: bool = True
) -> Algorithm:
    """C4.5 as Weka's J48. The options are J48's -U, -C, -M and -S.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> build(weather(), "play", algorithm=c45()).attribute
    'outlook'
    """
    level = amount("confidence", confidence)
    if not 1e-9 <= level <= 0.5:
        raise Id3Error(f"`confidence=` must be from 1e-9 to 0.5, not {confidence}")
    return C45(bool(prune), level, amount("min_leaf", min_leaf, least=1), bool(raising))
