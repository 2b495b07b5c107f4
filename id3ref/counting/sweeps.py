"""The cost, in floats, of every cut of a numeric column: size times impurity on both sides."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate, compress, count
from operator import add, ne, sub, truediv
from typing import NamedTuple

from id3ref.counting.floats import n_log2_n
from id3ref.counting.frame import Column, pick
from id3ref.values import Counts, Value


class Impurity(NamedTuple):
    """The cost of n rows is term(n) − Σ term(count of each label), perhaps divided by n."""

    term: Callable[[float], float]
    divided: bool


ENTROPY = Impurity(n_log2_n, divided=False)
GINI = Impurity(lambda n: n * n, divided=True)


class Sweep(NamedTuple):
    """The known values at a node, in order, and a cut after each but the last."""

    values: Sequence[Value]
    sizes: Sequence[float]  # the rows up to and including each value
    costs: Sequence[float]  # the least is the greatest gain
    uncut: float  # the cost of all those rows together


def cost(counts: Counts, impurity: Impurity) -> float:
    """Size times impurity.

    >>> cost({"no": 2, "yes": 2}, ENTROPY), cost({"no": 2, "yes": 2}, GINI)
    (4.0, 2.0)
    """
    return _running([counts], impurity)[1][0]


def sweep(table: Mapping[Value, Counts], impurity: Impurity) -> Sweep:
    """Sweep through a table in the order given.

    >>> sweep({10: {"no": 2}, 20: {"yes": 2}, 30: {"yes": 4}}, ENTROPY).costs
    [0.0, 4.0]
    """
    parts = list(table.values())
    (sizes, lows), (_, highs) = _running(parts, impurity), _running(parts[:0:-1], impurity)
    return Sweep(list(table), sizes, list(map(add, lows, reversed(highs))), lows[-1] if lows else 0)


def _running(parts: Iterable[Counts], impurity: Impurity) -> tuple[list[float], list[float]]:
    """The size and the cost of the first part, of the first two, and so on."""
    term = impurity.term
    seen: dict[Value, tuple[float, float]] = {}
    rows = terms = 0.0
    sizes, costs = [], []
    for counts in parts:
        for label, added in counts.items():
            before, old = seen.get(label, (0, 0))
            seen[label] = _, new = before + added, term(before + added)
            terms += new - old
            rows += added
        sizes.append(rows)
        costs.append(term(rows) - terms)
    return sizes, list(map(truediv, costs, sizes)) if impurity.divided else costs


class RowSweeper:
    """The same for rows of weight 1, with every loop in C. It pays when few rows share a value."""

    def __init__(self, labels: Column, impurity: Impurity) -> None:
        self._labels, self._divided = labels.codes, impurity.divided
        self._terms = list(map(impurity.term, range(1, len(labels.codes) + 1)))
        self._steps = list(map(sub, self._terms, [0, *self._terms]))

    def sweep(self, column: Column, rows: Iterable[int]) -> Sweep:
        """The rows must all have a value."""
        order = sorted(rows, key=column.codes.__getitem__)
        codes, labels = pick(column.codes, order), pick(self._labels, order)
        lows, highs = self._running(labels), self._running(labels[:0:-1])
        ends = [*map(ne, codes, codes[1:]), True]
        costs = list(compress(map(add, lows, reversed(highs)), ends))
        values = pick(column.values, list(compress(codes, ends)))
        return Sweep(values, list(compress(count(1), ends)), costs, lows[-1])

    def _running(self, labels: Sequence[int]) -> list[float]:
        # The k-th row with a label adds the k-th step to that label's term.
        steps = {label: iter(self._steps) for label in set(labels)}
        costs = map(sub, self._terms, accumulate(map(next, pick(steps, labels))))
        return list(map(truediv, costs, count(1)) if self._divided else costs)
