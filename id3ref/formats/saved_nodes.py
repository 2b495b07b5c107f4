"""A tree as a saved model holds it: a flat list of nodes, in reading order."""

from functools import partial
from itertools import count

from id3ref.branches import Branch, Split, Subset, Threshold, values_of
from id3ref.errors import Id3Error
from id3ref.formats.saved_values import read_branch, read_counts, read_pairs, read_value
from id3ref.frozen_map import Spread
from id3ref.tree import Leaf, Node, Tree
from id3ref.values import Kind, kind_of
from id3ref.walking import Fork, is_regression, nodes_of, unfold, walk

_LEAF_KEYS = {"label", "counts"}
_NODE_KEYS = {"label", "counts", "attribute", "branches"}
_OPTIONAL_KEYS = {"variance", "blend"}


def node_records(tree: Tree) -> list[dict[str, object]]:
    """A record for each node and leaf. A branch holds the position of its subtree's record.

    >>> node_records(Node("a", {"p": Leaf("Y")}, "Y"))[0]
    {'label': 'Y', 'counts': [], 'attribute': 'a', 'branches': [('p', 1)]}
    """
    _require_fitting(tree)  # or it could be saved, and then never be loaded
    records: list[dict[str, object]] = []
    above: list[list[object]] = []  # the branches so far of each node on the path to this one
    for visit in walk(tree):
        here = visit.tree
        del above[visit.depth :]
        if above:
            above[-1].append((visit.branch, len(records)))
        record: dict[str, object] = {"label": here.label, "counts": list(here.counts.items())}
        if isinstance(here.counts, Spread):
            record["variance"] = here.counts.variance
        if isinstance(here, Node):
            branches: list[object] = []
            above.append(branches)
            record |= {"attribute": here.attribute, "branches": branches}
            if here.blend:
                record["blend"] = True
        records.append(record)
    return records


def read_tree(nodes: object) -> Tree:
    """Undo `node_records`, refusing whatever no tree could have given.

    >>> read_tree([{"label": "yes", "counts": [["yes", 4]]}])
    Leaf(label='yes', counts={'yes': 4})
    """
    if not isinstance(nodes, list):
        raise Id3Error("a tree must be a list of nodes")
    # The nodes are in reading order, so a cycle, or a dangling or shared child, is out of turn.
    turns = count()

    def read(position: object) -> Leaf | Fork[object]:
        turn = next(turns)
        if position != turn or turn >= len(nodes):
            raise Id3Error(f"a branch leads to node {position!r}, which is absent or out of turn")
        try:
            return _read_node(nodes[turn])
        except Id3Error as error:
            raise Id3Error(f"node {turn}: {error}") from None

    root: object = 0
    tree = unfold(read, root)
    unused = next(turns)
    if unused < len(nodes):
        raise Id3Error(f"no branch leads to node {unused}")
    _require_fitting(tree)
    return tree


def _read_node(record: object) -> Leaf | Fork[object]:
    keys = record.keys() - _OPTIONAL_KEYS if isinstance(record, dict) else set()
    if isinstance(record, dict) and keys in (_LEAF_KEYS, _NODE_KEYS):
        counts = read_counts(record["counts"], record.get("variance"))
        leaf = Leaf(read_value(record["label"]), counts)
        if keys == _LEAF_KEYS:
            return leaf
        match record["attribute"], record.get("blend", False):
            case str(name), bool(blend):
                return Fork(Split(name, blend=blend), leaf, _read_branches(record["branches"]))
    raise Id3Error("it is neither a leaf nor a split")


def _read_branches(pairs: object) -> dict[Branch, object]:
    """The position that each branch leads to."""
    positions = read_pairs(pairs, read_branch)
    present = [branch for branch in positions if branch is not None]
    forms = {
        type(branch) if isinstance(branch, (Threshold, Subset)) else None for branch in present
    }
    kinds = {kind_of(value) for branch in present for value in values_of(branch)} - {None}
    if not positions or len(forms) > 1 or len(kinds) > 1:
        raise Id3Error("its branches are absent, or of mixed kinds")
    return positions


def _require_fitting(tree: Tree) -> None:
    if not tree.counts:  # a tree that was made by hand need not count its rows
        return
    kind = kind_of(next(iter(tree.counts)))
    fits = _mean_fits if is_regression(tree) else partial(_labels_fit, kind)
    below = (fits(child, node) for node in nodes_of(tree) for child in node.branches.values())
    if fits(tree, tree) and all(below):
        return
    for position, visit in enumerate(walk(tree)):  # this is slower, but it can say where
        if not fits(visit.tree, visit.parent or tree):
            raise Id3Error(f"node {position}: its label or counts do not fit the tree")


def _mean_fits(here: Tree, _: Tree) -> bool:
    return is_regression(here) and here.label in here.counts


def _labels_fit(kind: Kind | None, here: Tree, parent: Tree) -> bool:
    """Could its rows be some of the parent's?"""
    if is_regression(here) or kind_of(here.label) != kind:
        return False
    return here.counts.keys() <= parent.counts.keys()
