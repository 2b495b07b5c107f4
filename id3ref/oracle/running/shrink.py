"""Cutting a failing case down until nothing more can go."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import ceil
from typing import TypeVar

from attrs import evolve

from id3ref.oracle.running.case import Case
from id3ref.oracle.running.failure import Failure
from id3ref.oracle.running.protocol import Program
from id3ref.oracle.running.results import Result, results

T = TypeVar("T")

SECONDS = 20  # for each example
MOST_AT_ONCE = 32  # smaller cases, which one process is given
MOST_CELLS_AT_ONCE = 20_000


def shrunk(program: Program, result: Result, cause: Callable[[Result], object]) -> Failure:
    """The smallest failure with the same cause. Its note says how far the search went.

    >>> def always_no(cases): return iter([{"tree": "N"}] * len(cases))
    >>> case = Case("", ["a"], "y", [{"a": "p", "y": "N"}, {"a": "q", "y": "Y"}] * 3)
    >>> len(shrunk(always_no, next(results(always_no, [case])), lambda r: r.kind).case.rows)
    2
    """
    if result.trouble and result.trouble.kind in ("hang", "stray", "state"):
        return Failure.of(result, "not shrunk")
    wanted, deadline = cause(result), time.monotonic() + SECONDS
    batches = _batches(result.case)
    # The case itself leads the first batch. It is then as if sent alone, and costs no process.
    leading = [] if result.case.is_large else next(batches, [])
    outcomes = results(program, [result.case, *leading])
    if cause(next(outcomes)) != wanted:
        note = "which goes otherwise when sent alone: the program keeps state, or is random"
        return Failure.of(result, note)
    while True:
        alike = next((each for each in outcomes if cause(each) == wanted), None)
        if alike:
            result, batches = alike, _batches(alike.case)
        batch = next(batches, None)
        if not batch:
            break
        if time.monotonic() > deadline:
            return Failure.of(result, f"shrunk for {SECONDS} seconds")
        outcomes = results(program, batch)
    return Failure.of(result, "shrunk until no row or column can be dropped")


def _batches(case: Case) -> Iterator[list[Case]]:
    candidates = _smaller(case)
    size = max(1, min(MOST_AT_ONCE, MOST_CELLS_AT_ONCE // case.cells))
    while batch := list(islice(candidates, size)):
        yield batch


def _smaller(case: Case) -> Iterator[Case]:
    """Big cuts first, and in the end every single row, column and query. One row and column stay.

    >>> case = Case("", ["a"], "y", [{"a": "p", "y": "N"}, {"a": "q", "y": "Y"}])
    >>> [list(each.rows) for each in _smaller(case)]
    [[{'a': 'q', 'y': 'Y'}], [{'a': 'p', 'y': 'N'}]]
    """
    longest = max(len(case.rows), len(case.attributes), len(case.queries))
    for halvings in range(longest.bit_length() + 1):
        for queries in _without_parts(case.queries, halvings):
            yield evolve(case, queries=queries)
        for names in filter(None, _without_parts(case.attributes, halvings)):
            rows = [{name: row[name] for name in [*names, case.target]} for row in case.rows]
            queries = [{name: row[name] for name in names} for row in case.queries]
            yield evolve(case, attributes=names, rows=rows, queries=queries)
        for kept in filter(None, _without_parts(case.rows, halvings)):
            yield evolve(case, rows=kept)


def _without_parts(items: Sequence[T], halvings: int) -> Iterator[list[T]]:
    """The items with one part left out, for each of the parts that so many halvings make."""
    if not items or halvings > (len(items) - 1).bit_length():
        return
    size = ceil(len(items) / 2**halvings)
    for start in range(0, len(items), size):
        # Within a run of equal rows, every cut leaves the same table.
        repeats_the_last = start > 0 and items[start : start + size] == items[start - size : start]
        if not repeats_the_last:
            yield [*items[:start], *items[start + size :]]
