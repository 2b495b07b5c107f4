"""How a finished C5.0 tree answers for a row.

Its thresholds are values of the training table, so a plain comparison sends each of those values
the way that it went in training. Single precision plays no part here.
"""

from collections.abc import Mapping
from typing import NamedTuple

from id3ref.frozen_map import FrozenMap
from id3ref.prediction import ends
from id3ref.tree import Tree
from id3ref.values import Counts, Row, Value, size

TIE = 1e-9  # scores that are closer than this differ only by rounding


class Vote(NamedTuple):
    """A predicted label, and the probability that the tree gives it."""

    label: Value
    confidence: float


class Evidence(NamedTuple):
    """What the places that a row reaches say of it, before any smoothing."""

    shares: Counts  # p(c), for every label at the root
    rows: float  # n, the weight of the training rows behind those shares


def evidence(tree: Tree, row: Row) -> Evidence:
    """The mean of the places that a row reaches, weighted by how much of it gets to each.

    >>> from id3ref.tree import Leaf
    >>> evidence(Leaf("yes", {"no": 1, "yes": 3}), {})
    Evidence(shares={'no': 0.25, 'yes': 0.75}, rows=4.0)
    """
    shares, rows = dict.fromkeys(tree.counts, 0.0), 0.0
    for end, part in ends(tree, row):
        weight = size(end.counts)
        rows += part * weight
        for label, count in end.counts.items():
            shares[label] = shares.get(label, 0.0) + part * count / weight
    return Evidence(FrozenMap(shares), rows)


def smoothed(found: Evidence, root: Counts) -> dict[Value, float]:
    """(n·p + q) / (n + 1): as if one more row had come, with the label shares q of the root.

    >>> smoothed(Evidence({"no": 0, "yes": 1}, 3), {"no": 5, "yes": 5})
    {'no': 0.125, 'yes': 0.875}
    """
    everything = size(root)
    return {
        label: (found.rows * share + root.get(label, 0) / everything) / (found.rows + 1)
        for label, share in found.shares.items()
    }


def winner(scores: Mapping[Value, float], default: Value) -> Value:
    """The label of greatest score. A tie goes to `default` if it is in the tie, else to the first.

    >>> winner({"a": 2, "b": 2, "c": 1}, "b"), winner({"a": 2, "b": 2, "c": 1}, "c")
    ('b', 'a')
    """
    greatest = max(scores.values())
    best = [label for label, score in scores.items() if score >= greatest - TIE]
    return default if default in best else best[0]


def classify(tree: Tree, row: Row) -> Value:
    """The label with the greatest share where the row ends. The root's label wins a tie.

    >>> from id3ref.tree import Leaf, Node
    >>> tied, pure = Leaf("no", {"no": 1, "yes": 1}), Leaf("yes", {"yes": 3})
    >>> classify(Node("x", {"p": tied, "q": pure}, "yes", {"no": 1, "yes": 4}, True), {"x": "p"})
    'yes'
    """
    return winner(evidence(tree, row).shares, tree.label)


def probabilities(tree: Tree, row: Row) -> dict[Value, float]:
    """The label shares where the row ends, moved a little towards those of the root.

    >>> from id3ref.tree import Leaf, Node
    >>> no, yes = Leaf("no", {"no": 3}), Leaf("yes", {"yes": 3})
    >>> probabilities(Node("x", {"p": no, "q": yes}, "no", {"no": 3, "yes": 3}, True), {"x": "q"})
    {'no': 0.125, 'yes': 0.875}
    """
    return smoothed(evidence(tree, row), tree.counts)


def vote(tree: Tree, row: Row) -> Vote:
    """The label that `classify` gives, with its probability.

    >>> from id3ref.tree import Leaf
    >>> vote(Leaf("yes", {"no": 1, "yes": 3}), {})
    Vote(label='yes', confidence=0.75)
    """
    found = evidence(tree, row)
    label = winner(found.shares, tree.label)
    return Vote(label, smoothed(found, tree.counts)[label])
