"""ID3, by information gain or by any other measure of a split."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from attrs import frozen

from id3ref import engine
from id3ref.algorithms.base import Algorithm, finished
from id3ref.errors import unknown
from id3ref.family.criteria import BY_NAME, GAIN, Criterion
from id3ref.family.limits import Limits
from id3ref.family.measures import Measure
from id3ref.table.problem import Problem
from id3ref.tree import Tree

if TYPE_CHECKING:
    from id3ref.explaining.lesson import Lesson


@frozen(repr=False)
class Id3(Algorithm):
    """A branch for each value, a threshold for numbers, and no pruning."""

    _name: str
    criterion: Criterion

    @property
    def name(self) -> str:
        return self._name

    def learn(self, problem: Problem, limits: Limits) -> Tree:
        return finished(self._grown(problem, limits), problem, limits)

    def _grown(self, problem: Problem, limits: Limits) -> Tree:
        if engine.knows(self.criterion):
            return engine.grow(problem, self.criterion, limits)
        from id3ref.family import growing

        return growing.grow(problem, self.criterion, limits)

    def choose(self, problem: Problem) -> str | None:
        if engine.knows(self.criterion):
            return engine.choose(problem, self.criterion)
        from id3ref.family import growing
        from id3ref.table.sample import sample_in_units

        best = growing.choose(sample_in_units(problem), self.criterion)
        return best.split.attribute if best else None

    def lesson(self, problem: Problem, limits: Limits) -> Lesson:
        from id3ref.explaining.criterion import criterion_lesson
        from id3ref.family.cost_complexity import pruned

        pruning = pruned(self._grown(problem, limits), 0, limits)
        return criterion_lesson("ID3", problem, self.criterion, pruning)

    @property
    def has_codes(self) -> bool:
        return True

    @property
    def judged_by(self) -> Criterion:
        return self.criterion

    @property
    def pruning_advice(self) -> str:
        return "`algorithm=cart()` `alpha=auto`"


ID3 = Id3("gain", GAIN)


def id3_by(criterion: Literal["gain", "gain_ratio", "gini"] | Measure = "gain") -> Algorithm:
    """ID3 with another measure of splits: one of ours by its name, or any function.

    A function is given the label counts of each part, and the split with the greatest score wins.
    It places thresholds too. Under our own gain ratio, gain places them.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> def fewest_branches(parts):
    ...     return -len(parts)
    >>> build(weather(), "play", algorithm=id3_by(fewest_branches)).attribute
    'humidity'
    >>> id3_by("gini")
    <algorithm gini>
    """
    if callable(criterion):
        return _by_function(criterion)
    if not isinstance(criterion, str) or criterion not in BY_NAME:
        raise unknown("criterion", criterion, BY_NAME)
    return Id3(criterion, BY_NAME[criterion])


def _by_function(measure: Measure) -> Algorithm:
    for name, known in BY_NAME.items():
        if measure is known.gain:  # it is one of ours, which the engine can grow
            return Id3(name, known)
    name = getattr(measure, "__name__", "")
    name = name if name.isidentifier() else "score"  # a lambda has no name to print
    return Id3(name, Criterion(name, measure))
