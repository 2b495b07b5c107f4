"""Which attributes a tree owes most to."""

from typing import Literal

from id3ref.counting.sweeps import ENTROPY, GINI, cost
from id3ref.errors import unknown
from id3ref.tree import Node, Tree, require_counts, walk


def importance(tree: Tree, *, criterion: Literal["gain", "gini"] = "gain") -> dict[str, float]:
    """Each tested attribute's share of all the impurity that the tree removes, greatest first.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> {name: round(share, 3) for name, share in importance(build(weather(), "play")).items()}
    {'humidity': 0.369, 'windy': 0.369, 'outlook': 0.262}
    """
    measures = {"gain": ENTROPY, "gini": GINI}
    if criterion not in measures:
        raise unknown("criterion", criterion, measures)
    require_counts(tree)
    removed: dict[str, float] = {}
    for node, *_ in walk(tree):
        if isinstance(node, Node):
            parts = [child.counts for child in node.branches.values() if child.counts]
            before, *after = [cost(counts, measures[criterion]) for counts in [node.counts, *parts]]
            removed[node.attribute] = removed.get(node.attribute, 0) + max(before - sum(after), 0)
    total = sum(removed.values()) or 1
    ranked = sorted(removed, key=lambda name: (-removed[name], name))
    return {name: removed[name] / total for name in ranked}
