"""Numeric attributes of few values, in large nodes. Each cut is packed as a column of its own.

One sum of rows then counts both sides of every cut, and no row is sorted or swept.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import add

from id3ref.engine.criteria import Criterion
from id3ref.engine.groups import Contender, Groups
from id3ref.engine.packed import Packed
from id3ref.table.frame import Column


class Grades:
    """Takes the columns that suit it, by position. It pays in nodes of over `most_swept` rows."""

    def __init__(self, columns: Mapping[int, Column], criterion: Criterion) -> None:
        most = 32 if criterion.layers == [None] else 8  # sums of masses need wider fields
        self._criterion = criterion
        self.columns = {
            at: column
            for at, column in columns.items()
            if len(column.values) <= most and column.values[-1] is not None
        }
        self._cuts = [
            (at, low) for at, c in self.columns.items() for low in range(len(c.values) - 1)
        ]
        self.most_swept = (
            30 + 3 * len(self._cuts) // len(self.columns) if self.columns else criterion.rows
        )

    @cached_property
    def _packed(self) -> Packed:
        sides = [
            Column(
                (False, True),
                bytes(self.columns[at].codes).translate(bytes(low + 1).ljust(256, b"\1")),
            )
            for at, low in self._cuts
        ]
        return Packed(sides, self._criterion.layers)

    def contenders(self, groups: Groups, totals: Sequence[int]) -> list[Contender]:
        """The cuts that come near the best of them."""
        criterion, cuts = self._criterion, self._cuts
        vectors = self._packed.vectors(groups.values())
        constant, terms = criterion.by_value(vectors, totals)
        lefts = criterion.sizes([vector[: len(cuts)] for vector in vectors])
        least, most = criterion.least, criterion.size(totals) - criterion.least
        gains = {
            place: constant + gain
            for place, gain in enumerate(map(add, terms, terms[len(cuts) :]))
            if least <= lefts[place] <= most
        }
        best = max(gains.values(), default=0)
        floor = best - criterion.margin(totals, best)
        found: list[Contender] = []
        for place in [place for place, gain in gains.items() if gain >= floor]:
            at, low = cuts[place]
            own = [
                *lefts[place - low : place - low + len(self.columns[at].values) - 1],
                most + least,
            ]
            if own.index(own[low]) == low:  # else no row here has this value
                high = low + own.count(own[low])
                detail = criterion.parted([vector[place] for vector in vectors], totals)[1]
                found.append((at, (low, 0, high), gains[place], detail))
        return found
