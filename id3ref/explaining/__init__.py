"""The work shown: how a tree was grown, and why a row got its label."""

from typing import Unpack, get_args

from id3ref.api import Growth, learning, require_options
from id3ref.errors import Id3Error, unknown
from id3ref.explaining.document import Style, written
from id3ref.explaining.page import as_page
from id3ref.explaining.solution import opening, solution, table
from id3ref.explaining.steps import foremost
from id3ref.table.records import Rows


def explain(
    rows: Rows,
    target: str,
    *,
    format: Style = "text",
    digits: int = 3,
    max_nodes: int = 40,
    max_items: int = 12,
    **options: Unpack[Growth],
) -> str:
    """The worked solution for the tree that `build` grows with the same options.

    It covers `max_nodes` nodes, and at each `max_items` attributes, branches and labels.

    >>> from id3ref.examples import weather
    >>> "gain = 0.940 − 0.892 = 0.048" in explain(weather(), "play")
    True
    """
    if format not in get_args(Style):
        raise unknown("format", format, get_args(Style))
    whole = all(isinstance(number, int) for number in (digits, max_nodes, max_items))
    if not (whole and 0 <= digits <= 17 and max_nodes > 0 and max_items > 0):
        raise Id3Error("`digits=` is from 0 to 17, and `max_nodes=` and `max_items=` are 1 or more")
    own = ["format", "digits", "max_nodes", "max_items"]
    require_options(options, [*Growth.__annotations__, *own])
    steps = foremost(learning(rows, target, **options), digits, max_nodes, max_items)
    if format == "html":
        return as_page(steps)
    given = table(steps[0]) if format == "markdown" else []
    return written([*opening(steps), *given, *solution(steps)], format)
