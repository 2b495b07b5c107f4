"""Dropping the splits that `alpha="auto"` is sure to cut, before exact pruning spends time on them.

In a noisy table those are nine splits in ten.
"""

from typing import NamedTuple

from id3ref.branches import Branch
from id3ref.family.charges import ROWS_PER_SPLIT
from id3ref.frozen_map import Spread
from id3ref.tree import Leaf, Node, Tree
from id3ref.values import Counts
from id3ref.walking import fold, subtrees

DOUBT = 0.01  # of the price; the rounding of floats is far less


class _Trimmed(NamedTuple):
    tree: Tree
    error: float  # as one leaf
    profit: float  # the most that its splits can save, after their charges and prices


def summed_error(counts: Counts) -> float:
    """A leaf's squared error on its own rows, in floats.

    >>> summed_error({"no": 1, "yes": 3}), summed_error(Spread({2: 4}, 3.0))
    (1.5, 12.0)
    """
    weight = sum(counts.values())
    if isinstance(counts, Spread):
        return weight * counts.variance
    return sum([count * (weight - count) for count in counts.values()]) / weight


def trimmed(tree: Tree, negligible: float, row_weight: float) -> Tree:
    """Without the subtrees that cannot pay their charges for luck, and a price for each split.

    The price is a `negligible` share of the root's error.

    >>> halves = {"p": Leaf("no", {"no": 6, "yes": 4}), "q": Leaf("yes", {"no": 4, "yes": 6})}
    >>> trimmed(Node("a", halves, "no", {"no": 10, "yes": 10}), 0.0005, row_weight=1)
    Leaf(label='no', counts={'no': 10, 'yes': 10})
    """
    price = (1 - DOUBT) * negligible * summed_error(tree.counts)

    def weigh(here: Tree, below: dict[Branch, _Trimmed]) -> _Trimmed:
        error = summed_error(here.counts)
        if not isinstance(here, Node):
            return _Trimmed(here, error, 0)
        left = sum([child.error for child in below.values()])
        charge = ROWS_PER_SPLIT * row_weight * left / sum(here.counts.values())
        profit = error - left - charge - price + sum([child.profit for child in below.values()])
        if profit < 0:
            return _Trimmed(Leaf(here.label, here.counts), error, 0)
        branches = {branch: child.tree for branch, child in below.items()}
        return _Trimmed(Node(here.attribute, branches, here.label, here.counts), error, profit)

    return fold(tree, subtrees, weigh).tree
