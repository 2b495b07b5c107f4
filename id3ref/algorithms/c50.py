"""C5.0, as R's package C50: a tree with grouped values, a set of rules, or boosted trees."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeVar, overload

from attrs import evolve, frozen

from id3ref.algorithms.base import Algorithm, Learner
from id3ref.errors import Id3Error
from id3ref.family.c50.boosting import boost
from id3ref.family.c50.committee import Committee
from id3ref.family.c50.growing import candidates, choose
from id3ref.family.c50.rule_set import RuleSet
from id3ref.family.c50.selecting import make_rules
from id3ref.family.c50.terms import C50Settings, prepared
from id3ref.family.c50.thresholds import with_table_thresholds
from id3ref.family.c50.trees import make_tree
from id3ref.family.limits import NO_LIMITS, Limits
from id3ref.options import amount
from id3ref.schema import Schema
from id3ref.table.problem import Problem
from id3ref.table.sample import sample
from id3ref.tree import Tree

if TYPE_CHECKING:
    from id3ref.explaining.lesson import Lesson

Made = TypeVar("Made", Tree, RuleSet, Committee)


@frozen(repr=False, slots=False)
class _C50(Learner[Made]):
    """What the three kinds of C5.0 have in common."""

    confidence: float
    min_leaf: float

    @property
    def name(self) -> str:
        return "c50"

    @property
    def takes_declared_columns(self) -> bool:
        return True

    def choose(self, problem: Problem) -> str | None:
        settings, rows = self._settings(problem, NO_LIMITS), sample(prepared(problem))
        best = choose(rows, candidates(rows, settings))
        return best.split.attribute if best else None

    def lesson(self, problem: Problem, limits: Limits) -> Lesson:
        from id3ref.explaining.c50 import C50Lesson
        from id3ref.explaining.c50_history import history_of

        history = history_of(problem, self._settings(problem, limits))
        finished, model = history.capping.finished, self.learn(problem, limits)
        return C50Lesson("C5.0", problem, limits, history.grown, finished, history, model)

    def _settings(self, problem: Problem, limits: Limits) -> C50Settings:
        if problem.weights:
            raise Id3Error(
                "C5.0 takes no weights here; leave out `weight=` and `class_weight=`, "
                "or use `algorithm=c45()` or `algorithm=cart()`"
            )
        return C50Settings(limits.min_leaf or self.min_leaf, self.confidence, limits)

    def _tree(self, problem: Problem, limits: Limits) -> Tree:
        settings = self._settings(problem, limits)
        return with_table_thresholds(make_tree(sample(prepared(problem)), settings), problem)


class C50Tree(_C50[Tree], Algorithm):
    """C5.0's tree."""

    def learn(self, problem: Problem, limits: Limits) -> Tree:
        return evolve(self._tree(problem, limits), schema=_schema(problem))


class C50Rules(_C50[RuleSet]):
    """The rules that C5.0 makes of its tree."""

    def learn(self, problem: Problem, limits: Limits) -> RuleSet:
        tree, min_leaf = self._tree(problem, limits), self._settings(problem, limits).min_leaf
        rules = make_rules(tree, problem, prepared(problem), min_leaf)
        return evolve(rules, schema=_schema(problem))


@frozen(repr=False, slots=False)
class C50Boosted(_C50[Committee]):
    """Several of C5.0's trees, which vote."""

    trials: int

    def learn(self, problem: Problem, limits: Limits) -> Committee:
        trees = boost(prepared(problem), self._settings(problem, limits), self.trials)
        finished = [with_table_thresholds(tree, problem) for tree in trees]
        return Committee(finished, schema=_schema(problem))


def _schema(problem: Problem) -> Schema:
    return evolve(problem.schema, smoothed=True)


@overload
def c50(
    *,
    rules: Literal[False] = False,
    trials: Literal[1] = 1,
    confidence: float = 0.25,
    min_leaf: float = 2,
) -> Algorithm: ...
@overload
def c50(
    *, rules: Literal[True], trials: Literal[1] = 1, confidence: float = 0.25, min_leaf: float = 2
) -> Learner[RuleSet]: ...
@overload
def c50(
    *, rules: Literal[False] = False, trials: int, confidence: float = 0.25, min_leaf: float = 2
) -> Learner[Tree | Committee]: ...
@overload
def c50(
    *, rules: bool = False, trials: int = 1, confidence: float = 0.25, min_leaf: float = 2
) -> Learner[Tree | RuleSet | Committee]: ...
def c50(
    *, rules: bool = False, trials: int = 1, confidence: float = 0.25, min_leaf: float = 2
) -> Learner[Tree | RuleSet | Committee]:
    """C5.0 as R's package C50, where `confidence` is CF and `min_leaf` is minCases.

    `build` gives a `Tree`; with `rules=True` a `RuleSet`; with `trials` above 1 a `Committee`.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> build(weather(), "play", algorithm=c50()).attribute
    'outlook'
    >>> len(build(weather(), "play", algorithm=c50(rules=True)).rules)
    5
    """
    level, least = amount("confidence", confidence), amount("min_leaf", min_leaf, least=1)
    if not 0 < level <= 1:
        raise Id3Error(f"`confidence=` must be above 0 and at most 1, not {confidence}")
    count = amount("trials", trials, least=1)
    if isinstance(count, bool) or not isinstance(count, int):
        raise Id3Error(f"`trials=` must be a whole number, such as 10, not {trials!r}")
    if rules and count > 1:
        raise Id3Error("rule sets cannot be boosted here; give `rules=True` or `trials=`, not both")
    if rules:
        return C50Rules(level, least)
    return C50Boosted(level, least, count) if count > 1 else C50Tree(level, least)
