"""CART's pruning: trade the Gini impurity of the leaves against their number."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from attrs import evolve

from id3ref.branches import Branch
from id3ref.family.criteria import exact_gini
from id3ref.tree import Leaf, Tree, as_leaf, fold, require_counts, subtrees
from id3ref.values import size


class Step(NamedTuple):
    """From this alpha on, the pruned tree has this many leaves and this impurity."""

    alpha: float
    leaves: int
    impurity: float


class _Cut(NamedTuple):
    """At this alpha a subtree loses so many leaves, and gains alpha in impurity for each."""

    alpha: Fraction
    leaves: int


class _Subtree(NamedTuple):
    tree: Tree  # pruned at the alpha that was asked for
    leaves: int  # before any pruning
    impurity: Fraction  # before any pruning
    cuts: list[_Cut]  # by rising alpha


def prune_by_cost(tree: Tree, alpha: float) -> Tree:
    """The smallest subtree of least impurity + alpha × leaves. An alpha of 0 prunes nothing.

    >>> from id3ref import build, cart
    >>> from id3ref.examples import weather
    >>> prune_by_cost(build(weather(), "play", algorithm=cart()), 0.5)
    Leaf(label='yes', counts={'no': 5, 'yes': 9})
    """
    return _analyse(tree, alpha).tree if alpha else tree


def pruning_path(tree: Tree) -> list[Step]:
    """Each alpha at which cost-complexity pruning changes the tree, starting with the whole.

    >>> from id3ref import build, cart
    >>> from id3ref.examples import weather
    >>> [step.leaves for step in pruning_path(build(weather(), "play", algorithm=cart()))]
    [7, 3, 1]
    """
    _, leaves, impurity, cuts = _analyse(tree, 0)
    steps = [Step(0.0, leaves, float(impurity))]
    for alpha, same in groupby(cuts, lambda cut: cut.alpha):
        lost = sum(cut.leaves for cut in same)
        leaves, impurity = leaves - lost, impurity + alpha * lost
        if alpha:
            steps.append(Step(float(alpha), leaves, float(impurity)))
    return steps


def _analyse(tree: Tree, alpha: float) -> _Subtree:
    require_counts(tree)
    rows = Fraction(size(tree.counts))

    def weigh(here: Tree, below: dict[Branch, _Subtree]) -> _Subtree:
        return _weigh(rows, alpha, here, below)

    return fold(tree, subtrees, weigh)


def _weigh(rows: Fraction, alpha: float, tree: Tree, below: dict[Branch, _Subtree]) -> _Subtree:
    own = (
        Fraction(size(tree.counts)) / rows * exact_gini(tree.counts) if tree.counts else Fraction()
    )
    if isinstance(tree, Leaf):
        return _Subtree(tree, 1, own, [])
    leaves = sum(child.leaves for child in below.values())
    impurity = sum((child.impurity for child in below.values()), Fraction())
    cuts: list[_Cut] = []
    spare, rise = leaves - 1, own - impurity
    for cut in sorted(cut for child in below.values() for cut in child.cuts):
        if cut.alpha * spare >= rise:  # this whole subtree goes before that cut is reached
            break
        cuts.append(cut)
        spare, rise = spare - cut.leaves, rise - cut.alpha * cut.leaves
    cuts.append(_Cut(rise / max(spare, 1), spare))
    # Compared as doubles, so that an alpha from `pruning_path` takes its own step.
    if float(cuts[-1].alpha) <= alpha:
        return _Subtree(as_leaf(tree), leaves, impurity, cuts)
    branches = {branch: child.tree for branch, child in below.items()}
    return _Subtree(evolve(tree, branches=branches), leaves, impurity, cuts)
