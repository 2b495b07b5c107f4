"""Tables whose trees are plain to see, in the words of a program's own table."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import TypeAlias

from attrs import frozen

from id3ref.oracle.scripts.places import TablePlace
from id3ref.oracle.trees.keys import is_missing
from id3ref.reading.numbers import number

RowCells: TypeAlias = Mapping[int, str]  # a row, by the positions of its columns
Probe: TypeAlias = Sequence[RowCells]

MOST_VALUES = 5  # that are used of a column
SHORT = 10  # rows
MOST_FIXED_ROWS = 40  # A program may be written for just as many rows as its own table has.
_NEW_LABELS = ("maybe", "seldom", "often")


@frozen
class Probes:
    """The probes for a table in one place, if its labels are in one column.

    >>> from id3ref.oracle.scripts.tables import tables_in
    >>> [table] = tables_in("p,u,N\\nq,v,Y\\n" * 2)
    >>> print(table.text(Probes(TablePlace(table, (), ""), target=2).told_by(1)))
    p,u,N
    p,v,Y
    q,u,N
    q,v,Y
    """

    place: TablePlace
    target: int

    def values(self, column: int) -> tuple[str, ...]:
        """Those that are used. A program may treat a missing value in a way of its own."""
        known = [value for value in self.place.table.values[column] if not is_missing(value)]
        return tuple(known[:MOST_VALUES])

    @property
    def attributes(self) -> list[int]:
        """The columns that may be attributes."""
        columns = range(len(self.place.table.values))
        return [at for at in columns if at != self.target and len(self.values(at)) > 1]

    @property
    def labels(self) -> tuple[str, ...]:
        """Its own labels, and then new ones like them."""
        own = self.values(self.target)
        greatest = number(own[-1])
        new = _NEW_LABELS if greatest is None else [f"{greatest + n:g}" for n in (1, 2, 3)]
        return tuple(dict.fromkeys([*own, *new]))[:MOST_VALUES]

    @property
    def size(self) -> int:
        """How many rows it is sure to take."""
        own = len(self.place.table.rows)
        return own if own <= MOST_FIXED_ROWS else SHORT

    def told_by(self, column: int, width: int = 2) -> Probe:
        """Only this column, with so many values, tells the labels apart."""
        pairs = list(zip(self.values(column)[:width], cycle(self.labels[:2])))
        return self._sized(
            [
                {**self._row(side), column: value, self.target: label}
                for side in (0, 1)
                for value, label in pairs
            ]
        )

    def told_by_both(self, upper: int, lower: int, side: int) -> Probe:
        """One branch of the upper column, on this side, must be split by the lower one."""
        other = 1 - side

        def row(of_upper: int, of_lower: int, of_label: int) -> RowCells:
            positions = {upper: of_upper, lower: of_lower, self.target: of_label}
            return {**self._row(0), **{at: self.values(at)[n] for at, n in positions.items()}}

        mixed_branch = [row(side, side, side), row(side, other, other)]
        pure_branch = [row(other, side, other), row(other, other, other)]
        return self._sized(mixed_branch + pure_branch)

    def two_kinds(self, size: int, odd: range, labels: Sequence[str] = ()) -> Probe:
        """The odd rows differ from the others in every column."""
        words = labels or self.labels
        sides = [int(index in odd) for index in range(size)]
        return [{**self._row(side), self.target: words[side]} for side in sides]

    def each_row_odd(self, size: int) -> list[Probe]:
        """Each row in turn is the only one of its kind, so the tree shows whether it counted."""
        return [self.two_kinds(size, odd=range(at, at + 1)) for at in range(size)]

    def _row(self, side: int) -> RowCells:
        """Every attribute has its first value on side 0, and its second on side 1."""
        return {column: self.values(column)[side] for column in self.attributes}

    def _sized(self, rows: Probe) -> Probe:
        return list(islice(cycle(rows), self.size))


def probes_for(place: TablePlace) -> list[Probes]:
    """With the labels in the last column that varies, and in the first.

    >>> from id3ref.oracle.scripts.tables import tables_in
    >>> [table] = tables_in("p,u,N,\\nq,v,Y,\\n" * 2)
    >>> [each.target for each in probes_for(TablePlace(table, (), ""))]
    [2, 0]
    """
    varied = Probes(place, target=-1).attributes
    return [Probes(place, varied[-1]), Probes(place, varied[0])] if len(varied) > 2 else []
