"""Why one row got its label."""

from id3ref.branches import branch_for
from id3ref.explaining.document import Text
from id3ref.prediction import blends, classify, ends, probabilities, tested_value
from id3ref.rendering.words import condition, shown, tally, verdict
from id3ref.table.records import as_row
from id3ref.tree import Leaf, Node, Tree
from id3ref.values import Row
from id3ref.walking import is_regression


def why(tree: Tree, row: object) -> str:
    """The row's label, then each step of its path with the training rows that took it.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> print(why(build(weather(), "play"), {"outlook": "sunny", "humidity": "damp"}))
    no, because
      all rows  (no 5, yes 9)
      outlook = sunny  (no 3, yes 2)
      humidity = damp has no branch here, so the label is this node's majority
    """
    label, row = classify(tree, row), as_row(row)
    usual = "mean" if is_regression(tree) else "majority"
    lines = [f"{verdict(Leaf(label, tree.counts))}, because", "all rows" + _counts(tree)]
    while isinstance(tree, Node):
        value = tested_value(tree, row)
        branch, fact = branch_for(tree.branches, value), condition(tree.attribute, value)
        if blends(tree, row):
            lines.append(_blended(tree, row))
            break
        if branch not in tree.branches or (tree.counts and not tree.branches[branch].counts):
            joint = ", which" if value is None else ""
            lines.append(f"{fact}{joint} has no branch here, so the label is this node's {usual}")
            break
        if branch != value and condition(tree.attribute, branch) != fact:
            fact += f", so {condition(tree.attribute, branch)}"
        tree = tree.branches[branch]
        lines.append(fact + _counts(tree))
    return Text("\n  ".join(lines))


def _counts(tree: Tree) -> str:
    mean = f"mean {verdict(tree)}, " if is_regression(tree) else ""
    return f"  ({mean}{tally(tree.counts)})" if tree.counts else ""


def _blended(node: Node, row: Row) -> str:
    shares = ", ".join(f"{shown(label)} {p:.1%}" for label, p in probabilities(node, row).items())
    return (
        f"{condition(node.attribute, None)}, so the row goes down every branch in proportion; "
        f"the {len(list(ends(node, row)))} leaves it reaches give {shares}"
    )
