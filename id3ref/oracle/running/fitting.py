"""Putting a case into the columns, values and labels that a program can take."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from math import ceil

from attrs import evolve, frozen

from id3ref.oracle.running.case import Case, with_queries
from id3ref.oracle.running.generate import is_fair
from id3ref.oracle.running.trial_table import has_amounts
from id3ref.values import Row, Value, in_order

ANY_SIZE = range(1, 1001)
BITS = ("0", "1")
# These cases are about the last attribute, which constant columns would keep from being the last.
# Each is made anew to need every column. These are the positions of the labels in its last leaf.
_LAST_LEAVES = {
    "last-attribute": (1,),
    "only-attribute": (0,),
    "contradiction-below": (1, 1, 0),
    "majority-local": (0, 1, 0),
    "duplicates-vote": (0, 1, 1),
}


@frozen
class TableShape:
    """What all the tables that a program is given must have in common.

    >>> shape = TableShape({"sky": ("sun", "rain"), "wind": ("low", "high")}, "go", ("no", "yes"))
    >>> case = Case("tiny", ["a"], "y", [{"a": "p", "y": "N"}, {"a": "q", "y": "Y"}])
    >>> [" ".join(row.values()) for row in shape.fitted(case).rows]
    ['sun low no', 'rain low yes']
    """

    values: Mapping[str, tuple[str, ...]]  # of each attribute
    target: str
    labels: tuple[str, ...]
    sizes: range = ANY_SIZE  # how many rows a table may have

    def fitted(self, case: Case, turn: int = 0) -> Case:
        """A table of this shape that is as like the case as it can be.

        The case's attributes take the columns that have room for their values, and the other
        columns are constant. What finds no room is left out, or merged with other values.
        Each `turn` prefers other columns, so that all of them are used.
        """
        if not self._can_stand_for(case):
            return case
        rows = self._renamed(case, self._columns_for(case, turn))
        if case.id in _LAST_LEAVES and len(self.values) > len(case.attributes):
            rows = self._needing_every_column(_LAST_LEAVES[case.id])
        whole = evolve(case, attributes=self.values, target=self.target, queries=[])
        shorter = (evolve(whole, rows=self.sized(rows[:n])) for n in range(len(rows), 0, -1))
        return next(filter(is_fair, shorter))  # Merging may have brought two gains too close.

    def _can_stand_for(self, case: Case) -> bool:
        """With other words, fewer labels or far fewer rows, some cases would test nothing."""
        is_about_cells = case.rule == "exact-text" or case.root.task.numeric or has_amounts(case)
        has_room = len(case.root.counts) <= len(self.labels) and len(case.rows) in ANY_SIZE
        return has_room and not is_about_cells and not case.criterion.binary

    def holds(self, case: Case) -> bool:
        """Has a table this shape?"""
        has_columns = case.attributes == tuple(self.values) and case.target == self.target
        has_labels = set(case.root.counts) <= set(self.labels)
        return has_columns and has_labels and len(case.rows) in self.sizes

    def why_not(self, case: Case) -> str:
        """Why a case could not be fitted to it."""
        if len(case.root.counts) > len(self.labels):
            return f"we saw it take only {len(self.labels)} labels, and such a case has more"
        if len(case.rows) not in ANY_SIZE:
            return f"it is given no table of more than {ANY_SIZE[-1]:,} rows"
        return "such a case needs words or numbers of its own, which its table does not have"

    def sized(self, rows: Sequence[Row]) -> list[Row]:
        """The rows, repeated or cut short to make a size that is allowed."""
        whole_copies = ceil(self.sizes[0] / len(rows)) * len(rows)
        return list(islice(cycle(rows), min(whole_copies, self.sizes[-1])))

    def _needing_every_column(self, last_leaf: Sequence[int]) -> list[Row]:
        """Each column parts two rows from the rest. They would outvote the last leaf's majority."""
        plain = {name: values[0] for name, values in self.values.items()}
        minority = self.labels[1 - max(last_leaf, key=last_leaf.count)]
        parted = [{**plain, name: self.values[name][1], self.target: minority} for name in plain]
        leaf = [{**plain, self.target: self.labels[position]} for position in last_leaf]
        return [*leaf, *parted, *parted]

    def _columns_for(self, case: Case, turn: int) -> dict[str, str]:
        """The attribute of the case that each column holds."""
        names = list(self.values)
        start = turn % len(names)
        free = names[start:] + names[:start]
        widths = {name: len(case.root.task.columns[name].values) for name in case.attributes}
        held = {}
        for name in sorted(case.attributes[: len(free)], key=widths.__getitem__, reverse=True):
            rooms = [min(widths[name], len(self.values[column])) for column in free]
            held[free.pop(rooms.index(max(rooms)))] = name
        return held

    def _renamed(self, case: Case, held: Mapping[str, str]) -> list[Row]:
        def cells(name: str, words: Sequence[str]) -> list[Value]:
            old = [row[name] for row in case.rows]
            word_for = dict(zip(in_order(old), cycle(words)))
            return [word_for[cell] for cell in old]

        columns: dict[str, Sequence[Value]] = {
            column: cells(held[column], words) if column in held else [words[0]] * len(case.rows)
            for column, words in self.values.items()
        }
        columns[self.target] = cells(case.target, self.labels)
        return [dict(zip(columns, row)) for row in zip(*columns.values())]


def in_bits(case: Case) -> Case:
    """The case fitted to the values and labels 0 and 1, with its own names.

    >>> in_bits(Case("tiny", ["a"], "y", [{"a": "p", "y": "N"}, {"a": "q", "y": "Y"}])).rows
    ({'a': '0', 'y': '0'}, {'a': '1', 'y': '1'})
    """
    shape = TableShape(dict.fromkeys(case.attributes, BITS), case.target, BITS)
    return with_queries(shape.fitted(case)) if case.attributes else case
