"""Taking a row down a tree."""

from collections.abc import Iterator, Mapping
from reprlib import repr as shortened

from id3ref.branches import branch_for, kind_tested
from id3ref.counting import merged
from id3ref.counting.blending import TOLERANCE
from id3ref.errors import Id3Error, unknown
from id3ref.tree import Node, Tree, require_counts, require_tree
from id3ref.values import Counts, Row, Value, kind_of, size

# Finding one of these among the branches proves nothing: the key may be absent, or True may be 1.
_DOUBTFUL = frozenset([None, 0, 1])


def follow(node: Node, row: Row) -> Tree | None:
    """The subtree that a row belongs in, if the node has one for it.

    >>> from id3ref.tree import Leaf
    >>> follow(Node("windy", {"no": Leaf("play")}, "stay"), {"windy": "no"}).label
    'play'
    """
    try:
        value, find = row.get(node.attribute), node.branches.find
        subtree = find(value)
        if subtree is not None and value not in _DOUBTFUL:
            return subtree
    except (TypeError, AttributeError):
        require_tree(node)  # or else it is not a row, or not a value; `tested_value` says which
    return node.branches.find(branch_for(node.branches, tested_value(node, row)))


def tested_value(node: Node, row: Row) -> Value:
    """The row's value for a node's attribute, which must be there and of the right kind."""
    name = node.attribute
    if not isinstance(row, (dict, Mapping)):
        raise Id3Error(f"a row is a dict from column to value, not {shortened(row)}")
    if name not in row:
        raise Id3Error(f"the tree needs {name!r}, but in this row {unknown('key', name, row)}")
    kind, expected = kind_of(row[name]), kind_tested(node.branches)
    if kind and expected and kind != expected:
        raise Id3Error(
            f"{name!r} is {shortened(row[name])} ({kind}), but the tree learned it as {expected}; "
            "convert it, or use read_table(path, like=tree)"
        )
    return row[name] if kind else None


def blends(node: Node, row: Row) -> bool:
    """Does the row go down every branch of this node, as in C4.5 when its value is missing?"""
    return node.blend and tested_value(node, row) is None


def fallback(node: Node, row: Row) -> Value:
    """The label for a row that no single branch takes."""
    return best_first(probabilities(node, row)) if blends(node, row) else node.label


def best_first(counts: Counts) -> Value:
    """J48's majority: a later label must win by more than the tolerance.

    >>> best_first({"no": 0.5, "yes": 0.5000001})
    'no'
    """
    best = next(iter(counts))
    for label, count in counts.items():
        if count - counts[best] > TOLERANCE:
            best = label
    return best


def probabilities(tree: Tree, row: Row) -> dict[Value, float]:
    """The share of each label among the training rows that ended where this row does.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> probabilities(build(weather(), "play", max_depth=1), {"outlook": "sunny"})
    {'no': 0.6, 'yes': 0.4}
    """
    require_counts(tree)
    parts = [
        {label: weight * count / size(end.counts) for label, count in end.counts.items()}
        for end, weight in ends(tree, row)
    ]
    return dict(merged([dict.fromkeys(tree.counts, 0.0), *parts]))


def ends(tree: Tree, row: Row) -> Iterator[tuple[Tree, float]]:
    """Each place where a row stops, and how much of the row gets there."""
    stack = [(tree, 1.0)]
    while stack:
        here, weight = stack.pop()
        if not isinstance(here, Node):
            yield here, weight
        elif blends(here, row):
            stack += [(child, weight * share) for child, share in reversed(shares(here))]
        elif (child := follow(here, row)) and child.counts:
            stack.append((child, weight))
        else:
            yield here, weight


def shares(node: Node) -> list[tuple[Tree, float]]:
    """The subtrees that have rows, each with its share of the node's rows."""
    children = [child for child in node.branches.values() if child.counts]
    return [(child, size(child.counts) / size(node.counts)) for child in children]
