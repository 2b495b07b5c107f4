"""Plain ID3 among a few rows with two labels. Most nodes of a deep tree are like that.

Both counts of a value then fit in one packed field, four bits each. So one look-up gives the cost
of every value, and among so few rows the rounded costs rank the attributes exactly.
"""

from itertools import product
from operator import itemgetter

from id3ref.branches import Branch
from id3ref.engine.entropy import EXACT_ROWS, EXACT_TERMS
from id3ref.engine.leaves import Majorities
from id3ref.engine.search import Search
from id3ref.tree import Node, Tree

_COSTS = "".join(
    chr(EXACT_TERMS[a + b] - EXACT_TERMS[a] - EXACT_TERMS[b] if a + b <= EXACT_ROWS else 0)
    for a, b in product(range(16), repeat=2)
)


def twig(search: Search, leaves: Majorities, rows: list[int]) -> Tree:
    """The tree of up to `EXACT_ROWS` rows, in label order, that no wide attribute divides."""
    labels = search.labels.codes
    ones = itemgetter(*rows)(labels).count(first := labels[rows[0]])
    leaf = leaves.counted((first, labels[rows[-1]]), [ones, len(rows) - ones])
    if (at := _best(search, rows, ones)) is None:
        return leaf
    codes, values = search.columns[at].codes, search.columns[at].values
    parts: dict[int, list[int]] = {}
    for row in rows:
        parts.setdefault(codes[row], []).append(row)
    branches: dict[Branch, Tree] = {}
    for code in sorted(parts):
        part = parts[code]
        if (label := labels[part[0]]) != labels[part[-1]]:
            branches[values[code]] = twig(search, leaves, part)
        else:
            known = leaves.pure[label].get(len(part))
            branches[values[code]] = known or leaves.counted([label], [len(part)])
    return Node(search.names[at], branches, leaf.label, leaf.counts)


def _best(search: Search, rows: list[int], ones: int) -> int | None:
    """The attribute to split on, when so many `ones` have the first label."""
    own, others = itemgetter(*rows), len(rows) - ones
    if len(rows) > 2 and (packed := search.nominal.packed):
        each = own(packed.rows)
        costs = packed.folded(packed.looked_up(16 * sum(each[:ones]) + sum(each[ones:]), _COSTS))
        if (least := min(costs)) < ord(_COSTS[16 * ones + others]):
            return search.nominal.narrow[costs.index(least)]
    for at, column in enumerate(search.columns):  # all that divide the rows are equally good
        if len({*own(column.codes)}) > 1:
            return at
    return None
