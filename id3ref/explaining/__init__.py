"""The work shown: how a tree was grown, and why a row got its label."""

from collections.abc import Iterable
from typing import Literal, Unpack

from attrs import evolve

from id3ref.algorithm import Algorithm, Limits, unchanged
from id3ref.counting import Options
from id3ref.counting.index import indexed
from id3ref.counting.plain import plain
from id3ref.counting.problem import pose
from id3ref.errors import Id3Error, unknown
from id3ref.explaining.document import as_markdown, as_text
from id3ref.explaining.page import as_page
from id3ref.explaining.solution import Solution
from id3ref.id3 import ID3, build
from id3ref.values import Row


def explain(
    rows: Iterable[Row],
    target: str,
    *,
    format: Literal["text", "markdown", "html"] = "text",
    digits: int = 3,
    max_nodes: int = 40,
    max_items: int = 12,
    attributes: Iterable[str] | None = None,
    algorithm: Algorithm = ID3,
    max_depth: int | None = None,
    min_rows: float = 0,
    min_gain: float = 0,
    zero_gain: Literal["split", "stop"] = "split",
    **options: Unpack[Options],
) -> str:
    """The worked solution for the tree that `build` grows with the same options.

    It covers `max_nodes` nodes, and at each `max_items` attributes, branches and labels.

    >>> from id3ref.examples import weather
    >>> "gain = 0.940 − 0.694 = 0.247" in explain(weather(), "play")
    True
    """
    if format not in ("text", "markdown", "html"):
        raise unknown("format", format, ["text", "markdown", "html"])
    if not (0 <= digits <= 17 and max_nodes > 0 and max_items > 0):
        raise Id3Error("digits must be from 0 to 17, and max_nodes and max_items 1 or more")
    problem = pose(rows, target, attributes, **options)
    limits, everything = Limits(max_depth, min_rows, min_gain, zero_gain), indexed(problem)
    grown = build(everything, target, algorithm=evolve(limits.on(algorithm), finish=unchanged))
    finished = algorithm.finish(grown, everything)
    solution = Solution(
        plain(problem), grown, finished, algorithm, limits, digits, max_nodes, max_items
    )
    if format == "html":
        return as_page(solution)
    return (as_text if format == "text" else as_markdown)(solution.blocks())
