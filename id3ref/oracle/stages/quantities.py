"""Entropy and gain as homework: the tables that they are asked of, and the right answers."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import TypeAlias

from attrs import frozen

from id3ref import id3
from id3ref.branches import Split
from id3ref.oracle.diagnosis.wrong_scores import WRONG_ENTROPIES, WRONG_GAINS
from id3ref.oracle.running.case import Case
from id3ref.values import Counts, Row

TableFigure: TypeAlias = Callable[[Case], float]  # a figure for a table, in bits
# How many rows have each label, for each value of the attribute.
PartSizes: TypeAlias = Sequence[Sequence[int]]

ATTRIBUTE = "colour"  # whose gain is wanted
# A function that expects rows may be given labels, and take a letter of each for a cell. The first
# two begin and end alike, and at every position some are alike, so such a function cannot pass.
LABELS = ("stay", "stray", "sway", "start", "stop")
_VALUES = ("red", "green", "blue", "grey", "pink")
_OTHER_COLUMNS = {"form": ("round", "square"), "bulk": ("big", "small", "tiny")}


@frozen
class Quantity:
    """What a function should work out."""

    stage: str
    role_sets: Sequence[Sequence[str]]  # what it may take
    easy: Sequence[PartSizes]  # These have two labels and no pure part, and no two look alike.
    # Each is the first easy table with one column changed: its labels, or its attribute.
    altered: Sequence[PartSizes]
    others: Sequence[PartSizes]
    right: TableFigure
    wrong: Mapping[str, TableFigure]  # by the mistake


def table_of(parts: PartSizes, variant: int = 0) -> Case:
    """A table in which the attribute makes these parts.

    Variants differ in all that must not matter: the order of the rows, the place of the
    attribute, and the cells of two other columns. So a function cannot be right by luck.

    >>> case = table_of([[1, 0], [0, 2]], variant=1)
    >>> list(case.attributes), sorted((row["colour"], row["verdict"]) for row in case.rows)
    (['form', 'colour', 'bulk'], [('green', 'stray'), ('green', 'stray'), ('red', 'stay')])
    """
    lots = Random(variant)
    names = list(_OTHER_COLUMNS)
    names.insert(variant % 3, ATTRIBUTE)

    def row_of(value: str, label: str) -> Row:
        others = {name: lots.choice(values) for name, values in _OTHER_COLUMNS.items()}
        cells = {**others, ATTRIBUTE: value}
        return {**{name: cells[name] for name in names}, "verdict": label}

    rows = [
        row_of(value, label)
        for value, counts in zip(_VALUES, parts)
        for label, count in zip(LABELS, counts)
        for _ in range(count)
    ]
    return Case("stage", names, "verdict", lots.sample(rows, len(rows)))


def tables_of(sizes: Sequence[PartSizes]) -> list[Case]:
    """A table for each, and each of another variant.

    >>> [case.attributes.index("colour") for case in tables_of([[[1]], [[2]]])]
    [0, 1]
    """
    return [table_of(parts, variant) for variant, parts in enumerate(sizes)]


def _of_labels(formula: Callable[[Counts], float], case: Case) -> float:
    return formula(case.root.counts)


def _of_parts(formula: Callable[[Sequence[Counts]], float], case: Case) -> float:
    return formula(list(case.root.table(Split(ATTRIBUTE)).values()))


ENTROPY = Quantity(
    "entropy",
    role_sets=[
        *(["table"], ["y"], ["counts"], ["shares"], ["counts by label"], ["first share"]),
        *(["table", "target"], ["table", "target's position"], ["X", "y"]),
        *(["first count", "second count"], ["first count", "size"], ["counts", "size"]),
        *(["first share", "second share"], ["first count", "second count", "size"]),
        ["table", "attributes + [target]", "target"],
    ],
    easy=[[[9, 5]], [[1, 3]], [[2, 9]]],
    altered=[[[12, 2]]],
    others=[
        *([[1]], [[1, 1]], [[3]], [[0, 3]], [[1, 2]], [[2, 1]], [[2, 2]], [[1, 99]], [[60, 40]]),
        *([[1, 1, 1]], [[1, 2, 3]], [[1, 1, 1, 1]], [[5, 1, 4, 2, 3]]),
    ],
    right=lambda case: float(id3.entropy(case.rows, case.target)),
    wrong={mistake: partial(_of_labels, model) for mistake, model in WRONG_ENTROPIES.items()},
)
GAIN = Quantity(
    "gain",
    role_sets=[
        *(["table", "attribute"], ["table", "position"], ["column", "y"]),
        *(["table", "attribute", "target"], ["table", "position", "target's position"]),
        *(["X", "y", "attribute"], ["X", "y", "position"]),
        *(["y", "labels of each part"], ["labels of each part"]),
        *(["counts", "counts of each part"], ["counts of each part"]),
        ["table", "attributes", "attribute"],
        ["table", "attributes + [target]", "attribute", "target"],
    ],
    easy=[[[5, 1], [1, 3]], [[1, 6], [4, 1], [2, 1]], [[8, 1], [1, 2]]],
    altered=[[[4, 2], [1, 3]], [[2, 1], [4, 3]]],
    others=[
        *([[1, 0], [0, 1]], [[1, 1]], [[1, 0], [1, 0]], [[1, 1], [1, 0]], [[1, 1], [1, 1]]),
        *([[2, 0], [1, 1]], [[0, 1], [2, 1]], [[1, 0], [0, 1], [1, 0]], [[2, 1], [1, 2]]),
        *([[2, 3], [4, 0], [3, 2]], [[1, 2], [2, 0], [0, 3], [3, 1], [1, 1]], [[40, 9], [1, 30]]),
        *([[1, 0, 0], [0, 1, 1]], [[1, 2, 3], [3, 1, 0]], [[1, 0, 2, 1], [0, 3, 1, 1]]),
    ],
    right=lambda case: float(id3.gain(case.rows, ATTRIBUTE, case.target)),
    wrong={mistake: partial(_of_parts, model) for mistake, model in WRONG_GAINS.items()},
)
