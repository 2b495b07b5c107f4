"""Taking many rows down a tree: `classify`, with each node's test laid out for a tight loop."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from math import nan

from id3ref.branches import Branch, Subset, Threshold
from id3ref.errors import Id3Error
from id3ref.frozen_map import FrozenMap
from id3ref.prediction import blends, branch_of, fallback, refuse_fraction
from id3ref.table.frame import Frame, Locate, row_number
from id3ref.table.records import Rows, as_row, records
from id3ref.tree import Node, Tree
from id3ref.values import LARGEST, Row, Value
from id3ref.walking import nodes_of, require_tree, subtrees

_NO_VALUES: Mapping[object, Stop] = FrozenMap()


class Stop:
    """One position in a tree. A leaf may be shared by many branches, but a stop never is.

    Its test is laid out only when a row reaches it, so a few rows cost little in a large tree.
    """

    __slots__ = (
        "below",
        "by_value",
        "high",
        "high_above",
        "low",
        "low_up_to",
        "name",
        "seen",
        "tree",
    )

    low: Stop  # where a number goes if it is `low_up_to` or less
    high: Stop  # and where it goes if it is more than `high_above`
    seen: dict[tuple[type, object], Stop]  # other cells; by type too, since True equals 1

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.name = tree.attribute if type(tree) is Node else None
        self.low_up_to = self.high_above = nan  # no number is on either side of that
        self.by_value = _NO_VALUES
        self.below: dict[Branch, Stop] | None = None

    def opened(self) -> dict[Branch, Stop]:
        """The stop at the end of each branch."""
        if self.below is not None:
            return self.below
        self.below, self.seen = {}, {}
        by_value: dict[object, Stop] = {}
        for branch, subtree in subtrees(self.tree).items():
            self.below[branch] = stop = Stop(subtree)
            if type(branch) is Threshold:
                self._lay_out_side(branch, stop)
                continue
            for value in branch.values if type(branch) is Subset else [branch]:
                if type(value) is not bool:  # the number 1 would find it
                    by_value[value] = stop
        self.by_value = by_value
        return self.below

    def _lay_out_side(self, side: Threshold, stop: Stop) -> None:
        """Dates are left to `following`, and so are numbers that lie within C4.5's slack."""
        if not isinstance(side.at, (float, int)):
            return
        if side.sign == "<=":
            self.low, self.low_up_to = stop, side.at
        else:
            self.high, self.high_above = stop, side.at + 2 * side.slack

    def following(self, row: Row, cell: object) -> Stop:
        """The careful way on, which checks the cell. It is this stop if no branch takes the row."""
        if self.name not in row or not _can_be_remembered(cell):
            return self._checked(row)
        key = (type(cell), cell)
        if key not in self.seen:
            self.seen[key] = self._checked(row)
        return self.seen[key]

    def _checked(self, row: Row) -> Stop:
        assert isinstance(self.tree, Node)
        return self.opened().get(branch_of(self.tree, row), self)


def _can_be_remembered(cell: object) -> bool:
    """Two moments with time zones can be equal to Python, and yet be different values to us."""
    return cell is None or (isinstance(cell, Hashable) and getattr(cell, "tzinfo", None) is None)


def stops(tree: Tree) -> Stop:
    """The stop at the root, which leads to all the others.

    >>> from id3ref import Leaf
    >>> stops(Node("windy", {"no": Leaf("play")}, "stay")).opened()["no"].tree.label
    'play'
    """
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
            # A call costs as much as a whole step, so text and numbers are tested in place.
            while stop.name is not None:
                cell = cells.get(stop.name)
                if type(cell) is str:
                    if known := stop.by_value.get(cell):
                        stop = known
                        continue
                elif type(cell) is float or type(cell) is int:
                    if cell <= stop.low_up_to and cell >= least:
                        stop = stop.low
                        continue
                    if cell > stop.high_above and cell <= most:
                        stop = stop.high
                        continue
                    if known := stop.by_value.get(cell):
                        stop = known
                        continue
                if stop.below is None:  # this is the first row to get here
                    stop.opened()
                    continue
                following = stop.following(cells, cell)
                if following is stop:
                    refuse_fraction(stop.tree, cells, root.tree.schema)
                    break
                stop = following
            ends.append(stop)
    except Id3Error as error:
        raise Id3Error(f"{locate(len(ends))}: {error}") from None
    return ends


def answers(
    tree: Tree, rows: Rows, locate: Locate = row_number
) -> tuple[list[Value], Counter[str]]:
    """Each row's label; and for each attribute, how many rows met no branch at a test of it.

    >>> from id3ref import Leaf
    >>> answers(Node("windy", {"no": Leaf("play")}, "stay"), [{"windy": "no"}, {"windy": "yes"}])
    (['play', 'stay'], Counter({'windy': 1}))
    """
    root = stops(tree)
    locate = rows.locate if isinstance(rows, Frame) else locate
    listed: Sequence[Row] = list(records(_tested_columns(tree, rows)))
    ends = route(root, listed, locate)
    labels = [end.tree.label for end in ends]
    unmatched: Counter[str] = Counter()
    stopped_short = [index for index, end in enumerate(ends) if end.name is not None]
    for index in stopped_short:
        node, row = ends[index].tree, as_row(listed[index])
        assert isinstance(node, Node)
        if blends(node, row):
            labels[index] = fallback(node, row)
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
