"""Taking one row down a tree."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from reprlib import repr as shortened
from typing import TypeAlias

from id3ref.branches import Branch, Subset, Threshold, branch_for, kind_tested
from id3ref.errors import Id3Error, unknown
from id3ref.observed import unweighted
from id3ref.schema import Schema
from id3ref.table.records import as_row
from id3ref.tree import Leaf, Node, Tree
from id3ref.values import (
    KINDS,
    LARGEST,
    TOLERANCE,
    Counts,
    Row,
    Value,
    canonical,
    is_code,
    merged,
    size,
)
from id3ref.walking import is_regression, require_counts, require_tree

Recount: TypeAlias = Callable[[Counts], Counts]


def classify(tree: Tree, row: object) -> Value:
    """The label at the end of a row's path. A value with no branch gets its node's majority.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> classify(build(weather(), "play"), {"outlook": "sunny", "humidity": "high"})
    'no'
    """
    cells = row if type(row) is dict else as_row(row)
    here = tree
    while type(here) is Node:
        subtree = _subtree_for(here, cells)
        if subtree is None:
            refuse_fraction(here, cells, tree.schema)
            return fallback(here, cells)
        here = subtree
    return here.label if type(here) is Leaf else require_tree(here).label


def _subtree_for(node: Node, row: Row) -> Tree | None:
    """The subtree that a row goes on to, if one branch takes it.

    Plain text and plain numbers need no checking if they find a branch. Exact types are compared,
    because True is an int and would find the branch for 1.
    """
    cell, found = row.get(node.attribute), None
    if type(cell) is str:
        found = node.branches.get(cell) or _by_subset(node.branches, cell)
    elif (type(cell) is float or type(cell) is int) and abs(cell) <= LARGEST:
        found = _by_number(node.branches, cell)
    return found or node.branches.get(branch_of(node, row))


def _by_subset(branches: Mapping[Branch, Tree], text: str) -> Tree | None:
    for branch, subtree in branches.items():
        if type(branch) is not Subset:
            return None
        if text in branch:
            return subtree
    return None


def _by_number(branches: Mapping[Branch, Tree], number: float) -> Tree | None:
    for branch, subtree in branches.items():
        if type(branch) is int:
            return branches.get(number)
        if type(branch) is not Threshold or type(branch.at) not in (float, int):
            return None
        if number in branch:
            return subtree
    return None


def branch_of(node: Node, row: Row) -> Branch:
    """The branch that a row takes, which the node may lack.

    >>> branch_of(Node("windy", {"no": Leaf("play")}, "stay"), {"windy": "yes"})
    'yes'
    """
    return branch_for(node.branches, tested_value(node, row))


def tested_value(node: Node, row: Row) -> Value:
    """The row's value for a node's attribute, which must be there and of the right kind.

    >>> tested_value(Node("size", {1: Leaf("no"), 2: Leaf("yes")}, "no"), {"size": 2.0})
    2
    """
    return checked_value(node.attribute, node.branches, row)


def checked_value(attribute: str, branches: Collection[Branch], row: Row) -> Value:
    """The same for any test of an attribute, such as a condition of a rule.

    >>> checked_value("size", [1, 2], {"size": "big"})
    Traceback (most recent call last):
    id3ref.errors.Id3Error: 'size' is 'big' (text), but the tree learned it as number; ...
    """
    if attribute not in row:
        absent = unknown("key", attribute, row)
        raise Id3Error(f"the tree needs {attribute!r}, but in this row {absent}")
    value = canonical(row[attribute])
    kind, expected = KINDS.get(type(value)), kind_tested(branches)
    if kind and expected and kind != expected:
        raise Id3Error(
            f"{attribute!r} is {shortened(value)} ({kind}), but the tree learned it as {expected}; "
            "convert it, or use read_table(path, like=tree)"
        )
    return value


def refuse_fraction(stop: Tree, row: Row, schema: Schema | None) -> None:
    """A row that stops for a fraction among codes shows that they were amounts after all.

    >>> refuse_fraction(Node("size", {1: Leaf("no"), 2: Leaf("yes")}, "no"), {"size": 2.5}, None)
    Traceback (most recent call last):
    id3ref.errors.Id3Error: 'size' is 2.5, but the tree learned its small whole numbers as ...
    """
    if isinstance(stop, Leaf):
        return
    name, value = stop.attribute, tested_value(stop, row)
    if type(value) is float and tests_codes(stop, schema):
        raise Id3Error(
            f"{name!r} is {value}, but the tree learned its small whole numbers as categories; "
            f"grow it with `numeric=[{name!r}]` if they are amounts, or else `nominal=[{name!r}]`"
        )


def tests_codes(node: Node, schema: Schema | None = None) -> bool:
    """Are its branches small whole numbers, which ID3 took for categories without being told?

    >>> tests_codes(Node("size", {1: Leaf("no"), 2: Leaf("yes")}, "no"))
    True
    """
    reading = schema.columns.get(node.attribute) if schema else None
    if node.blend or (reading and reading.nominal):  # C4.5 and C5.0 must always be told
        return False
    present = [branch for branch in node.branches if branch is not None]
    values = [branch for branch in present if not isinstance(branch, Threshold | Subset)]
    return len(values) == len(present) > 1 and all(map(is_code, values))


def blends(node: Node, row: Row) -> bool:
    """Does the row go down every branch of this node, as in C4.5 when its value is missing?

    >>> blends(Node("windy", {"no": Leaf("play")}, "stay", blend=True), {"windy": None})
    True
    """
    return node.blend and tested_value(node, row) is None


def fallback(node: Node, row: Row) -> Value:
    """The label for a row that no single branch takes.

    >>> fallback(Node("windy", {"no": Leaf("play")}, "stay"), {"windy": "yes"})
    'stay'
    """
    return best_first(label_shares(node, row)) if blends(node, row) else node.label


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


def probabilities(tree: Tree, row: object) -> dict[Value, float]:
    """The share of each label among the training rows that ended where this row does.

    These are the rows as the table had them, whatever the class weights.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> probabilities(build(weather(), "play", max_depth=1), {"outlook": "sunny"})
    {'no': 0.6, 'yes': 0.4}
    """
    require_counts(tree)
    if is_regression(tree):
        raise Id3Error("a regression tree gives means, not probabilities; use classify or predict")
    class_weights = tree.schema.class_weights if tree.schema else {}
    return label_shares(tree, as_row(row), partial(unweighted, class_weights=class_weights))


def label_shares(tree: Tree, row: Row, recount: Recount = dict) -> dict[Value, float]:
    """The share of each label where a row ends, by the tree's own counts or by a `recount`.

    >>> label_shares(Leaf("yes", {"no": 1, "yes": 3}), {})
    {'no': 0.25, 'yes': 0.75}
    """
    parts = []
    for end, weight in ends(tree, row, recount):
        counts = recount(end.counts)
        rows = size(counts)
        parts.append({label: weight * count / rows for label, count in counts.items()})
    return dict.fromkeys(tree.counts, 0.0) | dict(parts[0] if len(parts) == 1 else merged(parts))


def ends(tree: Tree, row: Row, recount: Recount = dict) -> Iterator[tuple[Tree, float]]:
    """Each place where a row stops, and how much of the row gets there.

    >>> low, high = Leaf("no", {"no": 1}), Leaf("yes", {"yes": 3})
    >>> tree = Node("x", {"low": low, "high": high}, "yes", {"no": 1, "yes": 3}, blend=True)
    >>> [(end.label, share) for end, share in ends(tree, {"x": None})]
    [('no', 0.25), ('yes', 0.75)]
    """
    stack = [(tree, 1.0)]
    while stack:
        here, weight = stack.pop()
        subtree = _subtree_for(here, row) if isinstance(here, Node) else None
        if subtree and subtree.counts:
            stack.append((subtree, weight))
        elif isinstance(here, Node) and blends(here, row):
            stack += [(child, weight * share) for child, share in reversed(shares(here, recount))]
        else:
            refuse_fraction(here, row, tree.schema)
            yield here, weight


def shares(node: Node, recount: Recount = dict) -> list[tuple[Tree, float]]:
    """The subtrees that have rows, each with its share of the node's rows.

    >>> shares(Node("x", {"p": Leaf("no", {"no": 2}), "q": Leaf("no")}, "no", {"no": 2}))
    [(Leaf(label='no', counts={'no': 2}), 1.0)]
    """
    rows = size(recount(node.counts))
    children = [child for child in node.branches.values() if child.counts]
    return [(child, size(recount(child.counts)) / rows) for child in children]
