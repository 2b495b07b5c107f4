"""For the tests of your own ID3 in Python."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from id3ref.formats.nested import to_dict
from id3ref.oracle import check
from id3ref.oracle.case import Case
from id3ref.oracle.protocol import Answer, Reply, Trouble
from id3ref.tree import Tree

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

# Takes rows, attributes and target; gives {attribute: {value: subtree}}, a bare label, or a Tree.
Learner: TypeAlias = Callable[[list[dict[str, str]], list[str], str], object]


def assert_conforms(
    learn: Learner,
    *,
    cases: Sequence[str] = (),
    exact: bool = False,
    random: int = 0,
    seed: int = 0,
) -> None:
    """Run the corpus against `learn(rows, attributes, target)`, as `id3ref check` would.

    >>> from id3ref import build
    >>> assert_conforms(lambda rows, attributes, target: build(rows, target), cases=["tie-*"])
    """
    __tracebackhide__ = True  # pytest then points at the caller's line
    report = check(partial(_answers, learn), cases=cases, exact=exact, random=random, seed=seed)
    if not report.ok:
        raise AssertionError(str(report))


def _answers(learn: Learner, cases: Sequence[Case]) -> Iterator[Answer]:
    for case in cases:
        rows = [{name: str(cell) for name, cell in row.items()} for row in case.rows]
        attributes = list(case.attributes)
        try:
            tree = learn(rows, attributes, case.target)
        except Exception as error:
            yield Trouble(f"it raised {type(error).__name__}", traceback.format_exc(-4))
            continue
        if rows != case.rows or attributes != case.attributes:
            yield Trouble("it changed the rows or attributes it was given", rule="no-mutation")
        else:
            yield Reply({"tree": to_dict(tree) if isinstance(tree, Tree) else tree})


def tables(
    *, max_rows: int = 30, max_attributes: int = 5, max_values: int = 4, max_labels: int = 3
) -> SearchStrategy[list[dict[str, str]]]:
    """A hypothesis strategy for tables of text, whose last column is "label".

    >>> from hypothesis import find
    >>> find(tables(), lambda rows: True)
    [{'a0': 'v0', 'label': 'c0'}]
    """
    from hypothesis import strategies

    def rows(widths: list[int]) -> SearchStrategy[list[dict[str, str]]]:
        names = [*(f"a{column}" for column in range(len(widths))), "label"]
        values = [[f"v{code}" for code in range(width)] for width in widths]
        values.append([f"c{code}" for code in range(max_labels)])
        cells = strategies.tuples(*map(strategies.sampled_from, values))
        row = cells.map(lambda drawn: dict(zip(names, drawn)))
        return strategies.lists(row, min_size=1, max_size=max_rows)

    width = strategies.integers(1, max_values)
    return strategies.lists(width, min_size=1, max_size=max_attributes).flatmap(rows)
