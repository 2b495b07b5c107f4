"""CART, for classes and for amounts: two branches at every node, and pruning by cost."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from attrs import evolve, frozen

from id3ref import engine
from id3ref.algorithms.base import Algorithm
from id3ref.errors import Id3Error
from id3ref.family.cost_complexity import Pruning, pruned
from id3ref.family.criteria import CART, REGRESSION, Criterion
from id3ref.family.limits import Limits
from id3ref.family.outcomes import Outcome
from id3ref.options import amount
from id3ref.table.problem import Problem
from id3ref.tree import Tree

if TYPE_CHECKING:
    from id3ref.explaining.lesson import Lesson

Alpha: TypeAlias = float | Literal["auto"]


@frozen(repr=False)
class Cart(Algorithm):
    """`alpha` is the price of a leaf: a split stays only if it removes more impurity than that."""

    _name: str
    title: str
    criterion: Criterion
    alpha: Alpha

    @property
    def name(self) -> str:
        return self._name

    def learn(self, problem: Problem, limits: Limits) -> Tree:
        tree = self.pruning(problem, limits, whole=False).finished
        return evolve(tree, schema=problem.schema)

    def pruning(self, problem: Problem, limits: Limits, whole: bool = True) -> Pruning:
        """The tree as grown and as pruned. It is quicker if the first need not be `whole`."""
        if self.alpha == "auto":
            from id3ref.algorithms.tuning import tuned

            return tuned(problem, self.criterion, limits, whole)
        return pruned(engine.grow(problem, self.criterion, limits), self.alpha, limits)

    def choose(self, problem: Problem) -> str | None:
        return engine.choose(problem, self.criterion)

    def lesson(self, problem: Problem, limits: Limits) -> Lesson:
        from id3ref.explaining.criterion import criterion_lesson

        return criterion_lesson(self.title, problem, self.criterion, self.pruning(problem, limits))

    @property
    def outcome(self) -> Outcome:
        return self.criterion.outcome

    @property
    def charges_for_values(self) -> bool:
        return self.alpha == "auto"

    @property
    def judged_by(self) -> Criterion | None:
        return None if self.alpha else self.criterion

    @property
    def pruning_advice(self) -> str:
        return "" if self.alpha else "`alpha=auto`"


def cart(*, alpha: Alpha = 0) -> Algorithm:
    """CART. A positive `alpha` prunes, like scikit-learn's `ccp_alpha`; "auto" finds a good one.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> [subset.values for subset in build(weather(), "play", algorithm=cart()).branches]
    [('overcast',), ('rainy', 'sunny')]
    """
    return Cart("cart", "CART", CART, _checked(alpha))


def regression(*, alpha: Alpha = 0) -> Algorithm:
    """CART for a target that is a number: splits lower the squared error, and leaves give means.

    >>> from id3ref import build, classify
    >>> rows = [{"rooms": 1, "rent": 500}, {"rooms": 1, "rent": 600}, {"rooms": 3, "rent": 900}]
    >>> classify(build(rows, "rent", algorithm=regression()), {"rooms": 1})
    550
    """
    return Cart("regression", "a regression tree", REGRESSION, _checked(alpha))


def _checked(alpha: object) -> Alpha:
    if isinstance(alpha, str) and alpha == "auto":
        return "auto"
    try:
        return amount("alpha", alpha)
    except Id3Error:
        raise Id3Error(f"`alpha=` must be 'auto' or a number, 0 or more, not {alpha!r}") from None
