"""Taking many rows down a tree: `classify`, with each node's test laid out for a tight loop."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from math import nan

from id3ref.branches import Branch, Subset, Threshold
from id3ref.errors import Id3Error
from id3ref.prediction import blends, branch_of, fallback
from id3ref.table.encoding import Locate
from id3ref.table.frame import Frame, row_number
from id3ref.table.records import Rows, as_row, records
from id3ref.tree import Node, Tree
from id3ref.values import LARGEST, Row, Value
from id3ref.walking import nodes_of, require_tree, subtrees


class Stop:
    """One place in a tree. Unlike a leaf, which may be shared, it stands in that place alone."""

    __slots__ = ("above", "at", "below", "high", "known", "low", "name", "others", "tree")

    def __init__(self, tree: Tree) -> None:
        self.tree, self.name = tree, tree.attribute if type(tree) is Node else None
        self.at = self.above = nan  # no number is on either side of that
        self.known: Mapping[object, Stop] = _NOTHING  # by text or number
        self.below: dict[Branch, Stop] | None = None

    def opened(self) -> dict[Branch, Stop]:
        """The stop at the end of each branch. The test is laid out only when a row needs it."""
        if self.below is not None:
            return self.below
        self.below, known = {}, dict[object, Stop]()
        self.others: dict[tuple[type, object], Stop] = {}  # by type too, since True equals 1
        for branch, subtree in subtrees(self.tree).items():
            self.below[branch] = stop = Stop(subtree)
            if type(branch) is not Threshold:
                for value in branch.values if type(branch) is Subset else [branch]:
                    if type(value) is not bool:
                        known[value] = stop
            elif isinstance(branch.at, (float, int)) and branch.sign == "<=":
                self.low, self.at = stop, branch.at
            elif isinstance(branch.at, (float, int)):
                self.high, self.above = stop, branch.at + 2 * branch.slack
        self.known = known
        return self.below

    def following(self, row: Row, cell: object) -> Stop:
        """The careful way, which checks the cell. It gives this stop if no branch takes the row."""
        key, hashable = (type(cell), cell), cell is None or isinstance(cell, Hashable)
        if self.name not in row or not hashable or key not in self.others:
            assert isinstance(self.tree, Node)
            self.others[key] = self.opened().get(branch_of(self.tree, row), self)
        return self.others[key]


_NOTHING: Mapping[object, Stop] = {}


def stops(tree: Tree) -> Stop:
    """The stop at the root, which leads to all the others."""
    require_tree(tree)
    return Stop(tree)


def route(root: Stop, rows: Iterable[Row], locate: Locate = row_number) -> list[Stop]:
    """Where each row ends: at a leaf, or at a node where no single branch takes it.

    >>> from id3ref import Leaf
    >>> tree = Node("windy", {"no": Leaf("play")}, "stay")
    >>> [end.tree.label for end in route(stops(tree), [{"windy": "no"}, {"windy": "yes"}])]
    ['play', 'stay']
    """
    ends: list[Stop] = []
    least, most = -LARGEST, LARGEST  # a number beyond these goes the careful way, and is refused
    try:
        for row in rows:
            stop, cells = root, row if type(row) is dict else as_row(row, "it")
            while (name := stop.name) is not None:
                cell = cells.get(name)
                if type(cell) is str:
                    if known := stop.known.get(cell):
                        stop = known
                        continue
                elif type(cell) is float or type(cell) is int:
                    if cell <= stop.at and cell >= least:
                        stop = stop.low
                        continue
                    if cell > stop.above and cell <= most:
                        stop = stop.high
                        continue
                    if known := stop.known.get(cell):
                        stop = known
                        continue
                if stop.below is None:
                    stop.opened()
                elif stop is (stop := stop.following(cells, cell)):
                    break
            ends.append(stop)
    except Id3Error as error:
        raise Id3Error(f"{locate(len(ends))}: {error}") from None
    return ends


def answers(
    tree: Tree, rows: Rows, locate: Locate = row_number
) -> tuple[list[Value], Counter[str]]:
    """Each row's label; and for each attribute, how many rows met no branch at a test of it."""
    root = stops(tree)
    locate = rows.locate if isinstance(rows, Frame) else locate
    listed: Sequence[Row] = list(records(_tested_columns(tree, rows)))
    ends = route(root, listed, locate)
    labels = [end.tree.label for end in ends]
    unmatched: Counter[str] = Counter()
    for at in [at for at, end in enumerate(ends) if end.name is not None]:
        node, row = ends[at].tree, as_row(listed[at])
        assert isinstance(node, Node)
        if blends(node, row):
            labels[at] = fallback(node, row)
        else:
            unmatched[node.attribute] += 1
    return labels, unmatched


def _tested_columns(tree: Tree, rows: Rows) -> Rows:
    """A table that is held by column need not spell out the columns that the tree ignores."""
    if not isinstance(rows, Frame):
        return rows
    names = {node.attribute for node in nodes_of(tree)}
    if not names or not names <= set(rows.columns):
        return rows
    return Frame({name: rows.columns[name] for name in names})
