"""CART (Breiman and others, 1984): every split has two branches, chosen by Gini impurity."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate, combinations

from id3ref.algorithm import Algorithm, scored
from id3ref.branches import Split, Subset
from id3ref.counting import Sample, merged
from id3ref.counting.sweeps import GINI
from id3ref.errors import Id3Error
from id3ref.family.cost_complexity import prune_by_cost
from id3ref.family.criteria import gini_gain
from id3ref.thresholds import Criterion, best_threshold, numeric_shortlist
from id3ref.values import Counts, Value, size

MOST_FOR_ALL_SUBSETS = 10  # 511 subsets
MOST_ORDERS = 10
_GINI = Criterion(gini_gain, GINI, binary=True)


def cart(*, alpha: float = 0) -> Algorithm:
    """CART for classification. A positive `alpha` prunes, like scikit-learn's `ccp_alpha`.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> [subset.values for subset in build(weather(), "play", algorithm=cart()).branches]
    [('overcast',), ('rainy', 'sunny')]
    """
    if not alpha >= 0:
        raise Id3Error(f"alpha must be 0 or more, not {alpha}")
    score = partial(scored, _split, gini_gain)
    return Algorithm("cart", _candidates, _split, score, lambda tree, _: prune_by_cost(tree, alpha))


def _candidates(rows: Sample) -> list[str]:
    numeric, close = rows.problem.numeric, numeric_shortlist(rows, _GINI)
    return [
        name
        for name in rows.problem.attributes
        if (name in close if name in numeric else len(rows.table(name)) > 1)
    ]


def _split(rows: Sample, attribute: str) -> Split:
    if attribute in rows.problem.numeric:
        return best_threshold(rows, attribute, _GINI)
    table = rows.table(attribute)
    if len(table) < 2:
        return Split(attribute)
    chosen = set(_best_subset(table, rows.leaf.counts))
    first = next(iter(table)) in chosen
    left = tuple(value for value in table if (value in chosen) == first)
    right = tuple(value for value in table if (value in chosen) != first)
    return Split(attribute, (Subset(left), Subset(right)))


def _best_subset(table: Mapping[Value, Counts], whole: Counts) -> Sequence[Value]:
    _, values, end = max(_subsets(table, whole), key=lambda subset: _purity(subset[0], whole))
    return values[:end]


def _subsets(
    table: Mapping[Value, Counts], whole: Counts
) -> Iterator[tuple[Counts, Sequence[Value], int]]:
    """The subsets worth trying, each as its label counts and a prefix of a list of values.

    With two labels, some best subset is a prefix of the values in order of a label's share.
    With more labels we try all subsets of a few values, or else those prefixes for the
    commonest labels.
    """
    if len(whole) > 2 and len(table) <= MOST_FOR_ALL_SUBSETS:
        first, *rest = table
        for length in range(len(rest)):
            for values in [(first, *others) for others in combinations(rest, length)]:
                yield merged([table[value] for value in values]), values, len(values)
        return
    for label in sorted(whole, key=lambda label: -whole[label])[:MOST_ORDERS]:
        order = sorted(table, key=lambda value: _share(table[value], label))
        running = accumulate([table[value] for value in order[:-1]], lambda *two: merged(two))
        yield from ((counts, order, end) for end, counts in enumerate(running, 1))


def _share(counts: Counts, label: Value) -> Fraction:
    return Fraction(int(counts.get(label, 0)), int(size(counts)))


def _purity(part: Counts, whole: Counts) -> Fraction:
    """Σ c²/n on both sides, which ranks splits as `gini_gain` does at a tenth of the cost."""
    inside, outside = size(part), size(whole) - size(part)
    near = sum([count**2 for count in part.values()])
    far = sum([(count - part.get(label, 0)) ** 2 for label, count in whole.items()])
    return Fraction(int(near * outside + far * inside), int(inside * outside))
