"""`alpha="auto"`: the leaf size and the pruning whose answers are best on rows not seen.

1. Deal the rows into folds. Grow a tree with large leaves without each fold, and charge its splits
   for what they gain by luck.
2. Prune those trees at each alpha, and add up their squared errors on the rows that they lack.
3. Do the same with smaller leaves, for as long as that lowers the error.
4. Grow a tree from all the rows, with the best leaf size.
5. Prune it at the alpha that `family.auto` chooses by those errors.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import fsum, inf, sqrt
from typing import NamedTuple

from attrs import evolve

from id3ref import engine
from id3ref.algorithms.tuning.errors import (
    HeldOutErrors,
    errors_at,
    held_out_errors,
    least_error,
    together,
)
from id3ref.algorithms.tuning.folds import FOLDS, HeldOutFold, held_out_folds, row_weights
from id3ref.family.auto import chosen_trial, leaf_sizes, negligible_share, telling_rows, tie_share
from id3ref.family.charges import count_rows, row_weight
from id3ref.family.cost_complexity import LeafTrial, Pruning, Trial
from id3ref.family.costs import CostTree, PathStep, cost_tree, cut_back, path_of
from id3ref.family.criteria import Criterion
from id3ref.family.limits import Limits
from id3ref.progress import report
from id3ref.table.problem import Problem
from id3ref.values import plain_number


class _Recipe(NamedTuple):
    """How a tree is grown."""

    criterion: Criterion
    limits: Limits
    negligible: float  # the share of the root's error that a leaf must save


class _Tested(NamedTuple):
    recipe: _Recipe
    errors: HeldOutErrors
    least: float  # the summed error at the best alpha


def tuned(problem: Problem, criterion: Criterion, limits: Limits, whole: bool = True) -> Pruning:
    """Grow a tree and prune it by cross-validation.

    Unless it is wanted `whole`, the grown tree lacks some splits that pruning is sure to cut.

    >>> from id3ref.family.criteria import CART
    >>> from id3ref.table.problem import pose
    >>> rows = [{"x": x, "y": x > 60 or x % 10 == 0} for x in range(100)]
    >>> tuned(pose(rows, "y"), CART, Limits()).finished.attribute
    'x'
    """
    folds = held_out_folds(problem)
    tested_weight = fsum([fsum(row_weights(each.test)) for each in folds]) or 1
    tried = list(_while_better(_recipes(problem, criterion, limits), folds))
    recipe, errors, _ = min(tried, key=lambda each: each.least)

    costs = _grown(problem, recipe._replace(negligible=0) if whole else recipe)
    path = _from_alpha(path_of(costs), recipe.negligible * costs.risk)
    trials = _trials(path, errors, tested_weight)
    tested = float(sum(count_rows(each.test) for each in folds))
    telling = telling_rows(tested, costs.tree.counts, criterion.outcome)
    best = chosen_trial(trials, tie_share(telling), limits.max_leaves)
    return Pruning(
        grown=costs.tree,
        finished=cut_back(costs, best.alpha),
        limits=recipe.limits,
        costs=costs,
        alpha=best.alpha,
        charged=True,
        trials=tuple(trial._replace(chosen=trial is best) for trial in trials),
        leaf_trials=tuple(
            LeafTrial(each.recipe.limits.min_leaf, each.least / tested_weight) for each in tried
        ),
        telling_rows=telling,
        folds=FOLDS,
        tested_folds=len(folds),
    )


def _recipes(problem: Problem, criterion: Criterion, limits: Limits) -> list[_Recipe]:
    """One for each least leaf that is tried. A "row" in a leaf has the average weight."""
    labels = len(set(problem.frame.columns[problem.target].codes))
    given = _Recipe(criterion, limits, negligible_share(labels, criterion.outcome))
    if limits.min_leaf:
        return [given]
    one_row = row_weight(problem) / problem.unit
    sizes = leaf_sizes(int(count_rows(problem)), labels, criterion.outcome)
    weights = [plain_number(Limits(min_leaf=rows).per_row(one_row).min_leaf) for rows in sizes]
    return [given._replace(limits=evolve(limits, min_leaf=weight)) for weight in weights]


def _while_better(recipes: Sequence[_Recipe], folds: Sequence[HeldOutFold]) -> Iterator[_Tested]:
    """Test one recipe after another, until one is no better than the last."""
    last = inf
    for recipe in recipes:
        tested = _tested(recipe, folds)
        yield tested
        if tested.least >= last:
            return
        last = tested.least


def _tested(recipe: _Recipe, folds: Sequence[HeldOutFold]) -> _Tested:
    """Grow a tree without each fold, and test it on that fold."""
    errors = []
    for number, (training, test) in enumerate(folds, 1):
        report(f"trying min_leaf {recipe.limits.min_leaf:g}, fold {number} of {len(folds)}")
        costs = _grown(training, recipe)
        errors.append(held_out_errors(costs, test, recipe.negligible * costs.risk))
    summed = together(errors)
    return _Tested(recipe, summed, least_error(summed))


def _grown(problem: Problem, recipe: _Recipe) -> CostTree:
    criterion, limits, negligible = recipe
    tree = engine.grow(problem, criterion, limits, charged=True, negligible=negligible)
    return cost_tree(tree, count_rows(problem))


def _from_alpha(path: Sequence[PathStep], least: float) -> list[PathStep]:
    """The part of a pruning path from some alpha on."""
    passed = [step for step in path if step.alpha <= least]
    return [passed[-1]._replace(alpha=least), *path[len(passed) :]]


def _trials(path: Sequence[PathStep], errors: HeldOutErrors, weight: float) -> list[Trial]:
    """Each tree is best over a range of alphas. The folds are pruned at its geometric middle."""
    middles = [sqrt(low.alpha) * sqrt(high.alpha) for low, high in pairwise(path)] + [inf]
    return [
        Trial(step.alpha, step.leaves, step.impurity, error / weight)
        for step, error in zip(path, errors_at(errors, middles))
    ]
