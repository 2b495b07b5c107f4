"""Reduced-error pruning, for any tree."""

from collections.abc import Iterable
from typing import TypeAlias

from attrs import evolve

from id3ref._toolz import groupby
from id3ref.branches import Branch, branch_for
from id3ref.counting import values_in
from id3ref.errors import Id3Error
from id3ref.id3 import classify
from id3ref.prediction import tested_value
from id3ref.tree import Leaf, Node, Tree, as_leaf, fold, require_tree
from id3ref.values import Row, kind_of

Tried: TypeAlias = tuple[Tree, list[Row]]  # a subtree, and the held-out rows that reach it


def prune(tree: Tree, rows: Iterable[Row], target: str) -> Tree:
    """Reduced-error pruning: a subtree becomes a leaf unless it does better on held-out rows.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> held_out = [{"outlook": "sunny", "humidity": "high", "play": "yes"}]
    >>> prune(build(weather(), "play"), held_out, "play")
    Leaf(label='yes', counts={'no': 5, 'yes': 9})
    """
    labelled = labelled_like(tree, rows, target)

    def reduce(tried: Tried, below: dict[Branch, tuple[Tree, int]]) -> tuple[Tree, int]:
        here, rows = tried
        errors = sum(row[target] != here.label for row in rows)
        if isinstance(here, Leaf):
            return here, errors
        node = evolve(here, branches={branch: pruned for branch, (pruned, _) in below.items()})
        stray = [row for row in rows if _branch(node, row) not in node.branches]
        kept = sum(wrong for _, wrong in below.values())
        kept += sum(row[target] != classify(node, row) for row in stray)
        return (as_leaf(here), errors) if errors <= kept else (node, kept)

    return fold((tree, labelled), _tried_below, reduce)[0]


def labelled_like(tree: Tree, rows: Iterable[Row], target: str) -> list[Row]:
    """The rows that have a label, which must be of the same kind as the tree's."""
    require_tree(tree)
    rows = list(rows)
    label = values_in(rows, target)[0]
    labelled = [row for row in rows if kind_of(row[target])]
    if not labelled:
        raise Id3Error(f"no row has a label in {target!r}, so there is nothing to test against")
    if kind_of(label) != kind_of(tree.label):
        raise Id3Error(f"{target!r} has labels like {label!r}, the tree like {tree.label!r}")
    return labelled


def _branch(node: Node, row: Row) -> Branch:
    return branch_for(node.branches, tested_value(node, row))


def _tried_below(tried: Tried) -> dict[Branch, Tried]:
    node, rows = tried
    if isinstance(node, Leaf):
        return {}
    parts = groupby(lambda row: _branch(node, row), rows)
    return {branch: (subtree, parts.get(branch, [])) for branch, subtree in node.branches.items()}
