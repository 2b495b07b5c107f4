"""CART's pruning: trade the impurity of the leaves against their number.

Alpha is the price of a leaf. `costs.py` works out the alpha at which each split goes.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from attrs import frozen

from id3ref.family.costs import CostTree, PathStep, cost_tree, cut_back, path_of
from id3ref.family.limits import Limits
from id3ref.options import amount
from id3ref.tree import Tree
from id3ref.walking import count_leaves, require_tree

if TYPE_CHECKING:
    from id3ref.model import Model


class Trial(NamedTuple):
    """One tree on the pruning path, with its mean squared errors."""

    alpha: float
    leaves: int
    training: float
    held_out: float
    chosen: bool = False


class LeafTrial(NamedTuple):
    """A least leaf that was tried, and its mean held-out error at the best alpha."""

    min_leaf: float
    held_out: float


@frozen
class Pruning:
    """A tree before and after pruning, and the figures that lie between."""

    grown: Tree
    finished: Tree
    limits: Limits  # as they were used; `alpha="auto"` sets a least leaf
    costs: CostTree | None = None  # None if nothing asked for pruning
    alpha: float = 0  # as it was given, found, or raised to meet `limits.max_leaves`
    charged: bool = False  # did splits pay for what they gain by luck?
    trials: tuple[Trial, ...] = ()  # if alpha was found, the trees that were tried
    leaf_trials: tuple[LeafTrial, ...] = ()  # and the least leaves
    telling_rows: int = 0  # of those that were held out
    folds: int = 0  # into how many parts the rows were dealt
    tested_folds: int = 0  # and how many of those were held out, each in turn


def pruned(tree: Tree, alpha: float, limits: Limits) -> Pruning:
    """Prune at `alpha`, or at the least alpha above it that meets `limits.max_leaves`.

    >>> from id3ref import build, cart
    >>> from id3ref.examples import weather
    >>> tree = build(weather(), "play", algorithm=cart())
    >>> round(pruned(tree, 0.01, Limits(max_leaves=4)).alpha, 3)
    0.057
    """
    most = limits.max_leaves
    too_many = most is not None and count_leaves(tree) > most
    if not alpha and not too_many:
        return Pruning(tree, tree, limits)
    costs = cost_tree(tree)
    if most is not None:
        alpha = max(alpha, min(step.alpha for step in path_of(costs) if step.leaves <= most))
    return Pruning(tree, cut_back(costs, alpha), limits, costs, alpha)


def prune_by_cost(tree: Model, alpha: float) -> Tree:
    """The smallest subtree of least impurity + alpha × leaves. An alpha of 0 prunes nothing.

    >>> from id3ref import build, cart
    >>> from id3ref.examples import weather
    >>> prune_by_cost(build(weather(), "play", algorithm=cart()), 0.5)
    Leaf(label='yes', counts={'no': 5, 'yes': 9})
    """
    return pruned(require_tree(tree), amount("alpha", alpha), Limits()).finished


def within(tree: Tree, max_leaves: float | None) -> Tree:
    """The largest tree on the pruning path with at most so many leaves. None sets no limit.

    >>> from id3ref import build, cart
    >>> from id3ref.examples import weather
    >>> count_leaves(within(build(weather(), "play", algorithm=cart()), 4))
    3
    """
    return pruned(tree, 0, Limits(max_leaves=max_leaves)).finished


def pruning_path(tree: Model) -> list[PathStep]:
    """Each alpha at which cost-complexity pruning changes the tree, starting with the whole.

    >>> from id3ref import build, cart
    >>> from id3ref.examples import weather
    >>> [step.leaves for step in pruning_path(build(weather(), "play", algorithm=cart()))]
    [7, 3, 1]
    """
    tree = require_tree(tree)
    first, *rest = path_of(cost_tree(tree))
    return [first._replace(leaves=count_leaves(tree)), *rest]
