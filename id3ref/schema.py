"""What the columns of a table are. It is decided once, and goes with the tree."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from attrs import field, frozen

from id3ref.frozen_map import FrozenMap
from id3ref.values import Kind, Value

Mark: TypeAlias = Literal[".", ","]


@frozen
class Layout:
    """How the file that a column came from is written."""

    encoding: str = "utf-8"
    separator: str = ","
    headless: int = 0  # if it has no header, how many columns it has
    verbatim: bool = False


@frozen
class Reading:
    """What one column is. The spellings of its values are those on the tree's branches.

    >>> Reading("number", missing=("-999",), decimal=",", unit="€").kind
    'number'
    """

    kind: Kind | None = None  # None if every cell is missing
    declared: tuple[Value, ...] = ()  # the values in the order that an ARFF header gives
    measured: bool = False  # split at thresholds, even if its numbers look like category codes
    nominal: bool = False  # said to hold categories, whatever they look like
    missing: tuple[str, ...] = ()  # cells that mean missing, besides an empty one and ?
    decimal: Mark | None = None  # None if no cell showed it
    unit: str = ""  # a currency or per cent sign
    date_format: str = ""  # as for strptime; empty if the dates can be read in only one way
    twins: bool = False  # some values, such as 250.1 and 250.10, differ only in spelling
    layout: Layout = Layout()


def layout_of(readings: Mapping[str, Reading]) -> Layout:
    """That of the file which these columns came from; a program may have added others.

    >>> layout_of({"mine": Reading(), "read": Reading(layout=Layout("gbk"))}).encoding
    'gbk'
    """
    usual = Layout()
    return next((each.layout for each in readings.values() if each.layout != usual), usual)


def _frozen(columns: Mapping[str, Reading]) -> Mapping[str, Reading]:
    return FrozenMap(columns)


@frozen
class Schema:
    """The table that a tree was grown from: its target, and its attributes in column order."""

    target: str
    columns: Mapping[str, Reading] = field(converter=_frozen, hash=False)  # the target's too
    majority: Value = None  # the commonest label, if class weights may hide it from the root
