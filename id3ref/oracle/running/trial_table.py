"""The easy table, on which a program is tried to find out how to call it and how to read it."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

from attrs import evolve

from id3ref.errors import Id3Error
from id3ref.family.criteria import GAIN, REGRESSION
from id3ref.oracle.judging.findings import Fault
from id3ref.oracle.judging.judge import judge
from id3ref.oracle.running.case import Case
from id3ref.oracle.trees.claims import ClaimedLeaf, ClaimedSplit, claim_of
from id3ref.values import Row, Value

ATTRIBUTES = ("form", "colour", "bulk")
TARGET = "verdict"
# How often each row occurs. The table has no tie, no contradiction and no thin branch, and its
# tree needs all three attributes.
_COPIES = {
    ("round", "red", "big", "keep"): 6,
    ("round", "red", "small", "keep"): 6,
    ("square", "red", "big", "drop"): 2,
    ("square", "red", "small", "drop"): 2,
    ("round", "green", "big", "drop"): 6,
    ("square", "green", "big", "drop"): 6,
    ("round", "green", "small", "keep"): 2,
    ("square", "green", "small", "keep"): 2,
    ("round", "blue", "big", "drop"): 4,
    ("round", "blue", "small", "drop"): 8,
    ("square", "blue", "big", "drop"): 2,
    ("square", "blue", "small", "drop"): 2,
}
_NUMBERS = {
    **{"round": 0.0, "square": 10.0},
    **{"red": 0.0, "green": 10.0, "blue": 20.0},
    **{"big": 0.0, "small": 10.0},
    **{"keep": 0.0, "drop": 10.0},
}
WORDS = frozenset([*ATTRIBUTES, TARGET, *_NUMBERS])
# These faults may mean no more than that we have read its tree in the wrong way.
_MISREAD = {"tree-shape", "fresh-attribute", "split-kind", "every-value", "empty-branch"}


class Resemblance(IntEnum):
    """How like a right answer a program's result is."""

    NOTHING = 0
    SOMETHING = 1  # a lone leaf, a broken tree, or wrong labels
    A_TREE = 2  # a tree of this table, though not a right one
    RIGHT = 3


def easy_case(like: Case | None = None) -> Case:
    """The easy table. It has numbers for its values or its labels if the other case has.

    >>> len(easy_case().rows), easy_case().root.best
    (48, ...'colour'...)
    """
    is_regression = like is not None and has_amounts(like)
    numeric = list(ATTRIBUTES) if like and like.root.task.numeric else []
    numeric += [TARGET] if is_regression else []

    def row_of(words: Sequence[str]) -> Row:
        cells = dict(zip([*ATTRIBUTES, TARGET], words))
        return {name: _NUMBERS[word] if name in numeric else word for name, word in cells.items()}

    rows = [row_of(words) for words, copies in _COPIES.items() for _ in range(copies)]
    queries = [{name: row_of(words)[name] for name in ATTRIBUTES} for words in _COPIES]
    return Case("easy", ATTRIBUTES, TARGET, rows, queries, REGRESSION if is_regression else GAIN)


def has_amounts(case: Case) -> bool:
    """Are its labels numbers, as in regression?

    >>> has_amounts(easy_case())
    False
    """
    return not isinstance(case.rows[0][case.target], str)


def right_answers(case: Case) -> list[Value]:
    """The label of each query, in a table that holds them all and has no contradiction.

    >>> right_answers(easy_case())[:3]
    ['keep', 'keep', 'drop']
    """
    label_of = {tuple(row[name] for name in case.attributes): row[case.target] for row in case.rows}
    return [label_of[tuple(query.values())] for query in case.queries]


def tiny_case(easy: Case) -> Case:
    """Two rows and one attribute of the easy table. A program that loses any gets it wrong.

    >>> list(tiny_case(easy_case()).rows)
    [{'form': 'round', 'verdict': 'keep'}, {'form': 'square', 'verdict': 'drop'}]
    """
    rows = [{"form": row["form"], TARGET: row[TARGET]} for row in (easy.rows[0], easy.rows[12])]
    queries = [{"form": row["form"]} for row in rows]
    return evolve(easy, attributes=["form"], rows=rows, queries=queries)


def with_labels_swapped(case: Case) -> Case:
    """A table of two labels, with the other label in each row.

    >>> right_answers(with_labels_swapped(easy_case()))[:3]
    ['drop', 'drop', 'keep']
    """
    one, other = case.root.counts
    swap = {one: other, other: one}
    return evolve(case, rows=[{**row, case.target: swap[row[case.target]]} for row in case.rows])


def tree_resemblance(case: Case, tree: object) -> Resemblance:
    """How like a right tree of the case a nested tree is. A lone leaf counts for nothing.

    >>> tree_resemblance(easy_case(), {"form": {"round": "keep", "square": "drop"}}).name
    'A_TREE'
    """
    if not isinstance(tree, Mapping) or not has_only_labels(case, tree):
        return Resemblance.NOTHING
    try:
        broken = {each.rule for each in judge(case.root, tree) if isinstance(each, Fault)}
    except Id3Error:
        return Resemblance.NOTHING
    if broken & _MISREAD:
        return Resemblance.NOTHING
    return Resemblance.A_TREE if broken else Resemblance.RIGHT


def has_only_labels(case: Case, tree: object) -> bool:
    """Is each leaf of a nested tree a label of the case, or else empty?

    >>> has_only_labels(easy_case(), {"form": {"round": "keep", "square": "big"}})
    False
    """
    given = [leaf for leaf in leaves(tree) if leaf is not None]
    if has_amounts(case):
        return all(isinstance(leaf, Value) for leaf in given)
    return all(leaf in list(case.root.counts) for leaf in given)


def followed(tree: object, row: Row) -> object:
    """The leaf that a row of text reaches in a nested tree, or None if it meets no branch.

    >>> followed({"a": {"p": "N", "q": "Y"}}, {"a": "q"})
    'Y'
    """
    claim = claim_of(tree)
    while isinstance(claim, ClaimedSplit):
        claim = claim.branches.get(row.get(claim.attribute), ClaimedLeaf(None))
    return claim.given


def leaves(tree: object) -> Iterator[object]:
    """Whatever stands at the ends of nested dicts.

    >>> list(leaves({"a": {"p": "N", "q": {"b": {"u": "Y"}}}}))
    ['N', 'Y']
    """
    if isinstance(tree, Mapping):
        for part in tree.values():
            yield from leaves(part)
    else:
        yield tree
