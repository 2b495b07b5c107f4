"""What a model, or some rows that were read before, say of the columns of a new file."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from attrs import evolve

from id3ref._toolz import groupby
from id3ref.branches import values_of
from id3ref.errors import nearest
from id3ref.frozen_map import FrozenMap
from id3ref.model import Model, splits_of
from id3ref.reading.spelling import folded
from id3ref.schema import Layout, Mark, Reading, layout_of
from id3ref.table.encoding import to_frame
from id3ref.table.frame import Frame
from id3ref.table.records import Rows
from id3ref.values import Value, kind_of


class Pattern(NamedTuple):
    """How a model's table, or some other rows, were read."""

    readings: Mapping[str, Reading] = FrozenMap()
    known: Mapping[str, frozenset[Value]] = FrozenMap()  # the values of the columns that matter
    target: str | None = None
    layout: Layout = Layout()

    @property
    def marks(self) -> frozenset[Mark]:
        """The decimal marks of its columns."""
        return frozenset(each.decimal for each in self.readings.values() if each.decimal)

    @property
    def folded_names(self) -> frozenset[str]:
        return frozenset(map(folded, self.readings))

    def needs(self, name: str) -> bool:
        """Must this column be read? A model needs only those that it tests."""
        return not self.readings or name in self.known.keys() - {self.target}

    def knows(self, value: Value) -> bool:
        return any(value in values for values in self.known.values())

    def renamed(self, frame: Frame) -> Frame:
        """With our spelling for each column whose name differs from just one of ours in no more."""
        wanted = groupby(folded, [name for name in self.known if name not in frame.columns])
        offered = groupby(folded, [name for name in frame.columns if name not in self.readings])
        new = {
            names[0]: wanted[key][0]
            for key, names in offered.items()
            if len(names) == len(wanted.get(key, ())) == 1
        }
        columns = {new.get(name, name): column for name, column in frame.columns.items()}
        readings = {new.get(name, name): reading for name, reading in frame.readings.items()}
        return Frame(columns, readings, frame.locate)

    def absent_from(self, names: Collection[str]) -> list[str]:
        """The tested columns that are not among these, but for those that seem to be mistyped."""
        spare = sorted(set(names).difference(self.readings))
        lacking = sorted(self.known.keys() - {self.target, *names})
        return [name for name in lacking if not nearest(name, spare)]


def pattern_of(like: Model | Rows | None, target: str | None = None) -> Pattern:
    """What a model or some rows say of each column. `target` is for a tree that has no schema.

    >>> pattern_of([{"size": 1.5}]).readings["size"].kind
    'number'
    """
    if like is None:
        return Pattern()
    if isinstance(like, Model):
        readings = like.schema.columns if like.schema else {}
        target = target or (like.schema.target if like.schema else None)
        known = _values_in(like, target)
    else:
        frame = to_frame(like)
        readings = frame.readings
        known = {name: frozenset(column.values) for name, column in frame.columns.items()}
    # The values have the last word, since a program may have changed the rows that it read.
    kinds = {name: next(filter(None, map(kind_of, each)), None) for name, each in known.items()}
    own = {n: evolve(readings.get(n, Reading()), kind=kind) for n, kind in kinds.items() if kind}
    return Pattern(FrozenMap({**readings, **own}), FrozenMap(known), target, layout_of(readings))


def _values_in(model: Model, target: str | None) -> dict[str, frozenset[Value]]:
    """By column, the values on a model's branches, and its labels."""
    known: dict[str, set[Value]] = {}
    for split in splits_of(model):
        known.setdefault(split.attribute, set()).update(*map(values_of, split.branches))
    if target:
        known[target] = {model.label, *model.counts}
    return {name: frozenset(values) for name, values in known.items()}
