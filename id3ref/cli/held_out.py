"""A second file of labelled rows, to test or prune a model by."""

from argparse import Namespace
from typing import NamedTuple

from id3ref.cli.columns import Training, note_unlabelled
from id3ref.cli.inputs import sheet
from id3ref.cli.progress import note
from id3ref.reading.files import name_of
from id3ref.reading.pattern import Pattern, pattern_of
from id3ref.table.encoding import to_frame
from id3ref.table.frame import Frame


class HeldOut(NamedTuple):
    """The rows, and their column of weights if they have it."""

    rows: Frame
    weight: str | None


def like_training(arguments: Namespace, source: str, table: Training) -> HeldOut:
    """Read as the training rows were. It need not have their weights.

    >>> from id3ref.cli.columns import training
    >>> from id3ref.cli import parsed
    >>> arguments = parsed(["fit", "golden/tables/weather.csv"])
    >>> table = training(arguments, sheet(arguments, arguments.data))
    >>> len(like_training(arguments, arguments.data, table).rows)
    14
    """
    used = to_frame(table.rows, [*table.attributes, table.target])
    rows, weight = by_pattern(arguments, source, pattern_of(used, table.target))
    if weight and weight not in rows.columns:
        note(f"{name_of(source)} has no {weight!r}, so each of its rows counts once")
        return HeldOut(rows, None)
    return HeldOut(rows, weight)


def by_pattern(arguments: Namespace, source: str, pattern: Pattern) -> HeldOut:
    """Only the columns that the pattern knows become values, and the weights.

    >>> from id3ref import load
    >>> from id3ref.cli import parsed
    >>> arguments = parsed(["fit", "golden/tables/weather.csv"])
    >>> pattern = pattern_of(load("tests/models/version-3-weighted.json"))
    >>> len(by_pattern(arguments, arguments.data, pattern).rows)
    14
    """
    weight = arguments.weight
    names = {*pattern.known, weight} if weight else {*pattern.known}
    rows = sheet(arguments, source, pattern).values(names)
    note_unlabelled(rows, str(pattern.target))
    return HeldOut(rows, weight)
