"""Costs in floating point, and how far they can be trusted."""

from collections.abc import Collection, Mapping, Sequence
from math import log2
from typing import TypeAlias

Cells: TypeAlias = Sequence[Collection[float]]  # for each value, the count of each label


def n_log2_n(n: float) -> float:
    """n·log₂ n in floating point.

    >>> n_log2_n(0), n_log2_n(8)
    (0.0, 24.0)
    """
    return n * log2(n) if n else 0.0


def float_error(rows: float, cells: float) -> float:
    """A bound on the error in the difference of two costs, each summed over so many cells.

    No term or partial sum exceeds n·log₂ n, and each step errs by a few parts in 2⁵³ of that.

    >>> float_error(1000, 10) < 1e-9
    True
    """
    return n_log2_n(rows) * (cells + 1) * 2**-48


def least_costly(tables: Mapping[str, Cells]) -> list[str]:
    """The attributes that divide the rows and may be the first of greatest gain.

    >>> least_costly({"a": [[1, 2], [3, 0]], "twin": [[3, 0], [2, 1]], "worse": [[2, 1], [2, 1]]})
    ['a']
    """
    # Pure branches cost nothing, so attributes with the same impure branches are tied.
    firsts: dict[tuple[tuple[float, ...], ...], str] = {}
    rows = 0.0
    for name, cells in tables.items():
        filled = [counts for branch in cells if (counts := sorted(filter(None, branch)))]
        if len(filled) > 1:
            rows = rows or sum(map(sum, filled))
            firsts.setdefault(tuple(sorted([tuple(c) for c in filled if len(c) > 1])), name)
    if len(firsts) < 2:
        return list(firsts.values())
    costs = {name: sum(map(_cost, impure)) for impure, name in firsts.items()}
    limit = min(costs.values()) + float_error(rows, max(sum(map(len, key)) for key in firsts))
    return [name for name, cost in costs.items() if cost <= limit]


def _cost(counts: Collection[float]) -> float:
    return n_log2_n(sum(counts)) - sum(map(n_log2_n, counts))
