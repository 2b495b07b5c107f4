"""A short cut for the smallest nodes, which are most of a deep tree.

If one division of the rows is better than every other, the first attribute that can make it wins,
and nothing needs to be scored.
"""

from collections.abc import Sequence
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from id3ref.engine.groups import Choice, halved

FEW_ROWS = 6  # among more, an attribute seldom makes the ideal division


class Attribute(NamedTuple):
    """What the short cut needs of a column."""

    codes: Sequence[int]
    ordered: bool
    missing: int  # the code of the missing value, or -1


def ideal_halves(rows: list[int], targets: Sequence[int]) -> tuple[list[int], list[int]] | None:
    """The one division of plain rows that lowers their squared error most, if no other ties.

    It parts the low targets from the high ones. Dividing whole numbers rounds correctly, so a
    gain that is greater as a float is truly greater.

    >>> ideal_halves([0, 1, 2], [9, 1, 2]), ideal_halves([0, 1, 2], [3, 1, 2])
    (([1, 2], [0]), None)
    """
    order, size = sorted(rows, key=targets.__getitem__), len(rows)
    *sums, whole = accumulate(itemgetter(*order)(targets))
    gains = [(size * s - n * whole) ** 2 / (n * (size - n)) for n, s in enumerate(sums, 1)]
    best = max(gains)
    cut = gains.index(best) + 1
    return (order[:cut], order[cut:]) if gains.count(best) == 1 else None


def separating(
    attributes: Sequence[Attribute], one: list[int], other: list[int], binary: bool
) -> Choice | None:
    """The first attribute that parts two lists of rows; None if there is none, or if in doubt.

    >>> columns = [Attribute([0, 0, 1], False, -1), Attribute([5, 2, 3], True, -1)]
    >>> separating(columns, [0], [1, 2], binary=True)
    (1, (3, 0, 5))
    """
    cells, count, first, last = itemgetter(*one, *other), len(one), one[0], other[0]
    for at, (codes, ordered, missing) in enumerate(attributes):
        if codes[first] == codes[last]:
            continue
        own = cells(codes)
        left, right = own[:count], own[count:]
        if not ordered:
            if (subset := set(left)).isdisjoint(right):
                return at, halved(0, subset, set(right)) if binary else ()
        elif missing in own:
            if missing not in left or missing not in right:
                return None  # the search knows where missing values may go
        elif (low := max(left)) < (high := min(right)) or (low := max(right)) < (high := min(left)):
            return at, (low, 0, high)
    return None
