"""Close calls in plain ID3, where the counts of the close attributes are at hand."""

from collections.abc import Hashable, Mapping, Sequence

from id3ref.engine.criteria import Criterion, Vectors
from id3ref.id3 import gain_of
from id3ref.values import Counts


def first_best(tables: Mapping[int, Vectors], totals: Sequence[int], floats: Criterion) -> int:
    """The first attribute of greatest gain, given each one's counts by label and value.

    Most close calls are between tables with the same impure parts in another order, and those tie.

    >>> from id3ref.engine.entropy import Entropy
    >>> tables = {3: [[2, 1], [1, 1]], 5: [[3, 0], [1, 1]], 8: [[0, 3], [1, 1]]}
    >>> first_best(tables, [3, 2], Entropy(5, None, 2, 1))
    5
    """
    firsts: dict[Hashable, int] = {}
    for at, vectors in tables.items():
        impure = [tuple(sorted(part)) for part in zip(*vectors) if max(part) < sum(part)]
        firsts.setdefault(tuple(sorted(impure)), at)
    close = list(firsts.values())
    if len(close) > 1:
        gains = {at: floats.gain(tables[at], totals) for at in close}
        floor = max(gains.values()) - floats.margin(totals, 0)
        close = [at for at in close if gains[at] >= floor]
    if len(close) == 1 or floats.resolves(totals):
        return close[0]
    return max(close, key=lambda at: gain_of(_parts(tables[at])))


def _parts(vectors: Vectors) -> list[Counts]:
    return [{at: n for at, n in enumerate(part) if n} for part in zip(*vectors) if any(part)]
