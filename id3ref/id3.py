"""ID3 (Quinlan, 1986) in six pure functions.

A table is a list of dicts. A `Sample` is the rows at one node, checked and ready for counting.
`Bits` is a number held exactly, so that rounding never decides between two attributes.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, Unpack, overload

from id3ref._toolz import groupby, pipe
from id3ref.algorithm import Algorithm, Limits, by_gain
from id3ref.branches import Branch, Split, Table
from id3ref.counting import Options, Sample, count_labels, merged, sample, values_in
from id3ref.exact import Bits, n_log_n, total
from id3ref.prediction import fallback, follow
from id3ref.tree import Fork, Leaf, Tree, unfold
from id3ref.values import Counts, Row, Value, canonical, size


def information(counts: Counts) -> Bits:
    """n·H, the bits needed to give the labels of all n rows: -Σ c·log(c/n), rearranged."""
    return n_log_n([size(counts)]) - n_log_n(counts.values())


def exact_entropy(counts: Counts) -> Bits:
    """H = -Σ p·log p, where p is the share of each label."""
    return information(counts) / size(counts)


def exact_remainder(table: Table) -> Bits:
    """Σ |Sᵥ|/|S|·H(Sᵥ), the mean entropy of the branches, weighted by their sizes."""
    return total(map(information, table.values())) / sum(map(size, table.values()))


def exact_gain(table: Table) -> Bits:
    """The entropy before a split, less the entropy that remains after it."""
    return exact_entropy(merged(table.values())) - exact_remainder(table)


ID3 = by_gain(exact_gain)


def entropy(
    rows: Iterable[Row] | Iterable[Value], target: str | None = None, *, weight: str | None = None
) -> float:
    """How mixed the labels are, in bits. With no target, `rows` are the labels themselves.

    >>> from id3ref.examples import weather
    >>> entropy(weather(), "play"), entropy([3, 1, 5, 8])
    (0.940285958670631, 2.0)
    """
    return pipe(count_labels(rows, target, weight), exact_entropy, float)


@overload
def partition(rows: Iterable[Row], attribute: str) -> dict[Value, list[Row]]: ...
@overload
def partition(rows: Sample, attribute: Split) -> Mapping[Branch, Sample]: ...
def partition(rows: Iterable[Row] | Sample, attribute: str | Split) -> object:
    """The rows that have each value of an attribute.

    >>> from id3ref.examples import weather
    >>> {value: len(part) for value, part in partition(weather(), "outlook").items()}
    {'overcast': 4, 'rainy': 5, 'sunny': 5}
    """
    split = attribute if isinstance(attribute, Split) else Split(attribute)
    if isinstance(rows, Sample):
        return rows.divide(split)
    rows = list(rows)
    values = values_in(rows, split.attribute)
    parts = groupby(lambda row: canonical(row[split.attribute]), rows)
    return {value: parts[value] for value in values if value in parts}


def gain(rows: Iterable[Row], attribute: str, target: str, **options: Unpack[Options]) -> float:
    """How much entropy a split on the attribute removes, in bits.

    >>> from id3ref.examples import weather
    >>> gain(weather(), "outlook", "play")
    0.24674981977443916
    """
    return float(ID3.score(sample(rows, target, [attribute], **options), attribute))


def choose_best(
    rows: Iterable[Row] | Sample,
    attributes: Iterable[str] | None,
    target: str,
    *,
    algorithm: Algorithm = ID3,
    **options: Unpack[Options],
) -> str | None:
    """The first attribute of greatest gain, or None if no attribute divides the rows.

    >>> from id3ref.examples import weather
    >>> choose_best(weather(), ["windy", "outlook"], "play")
    'outlook'
    """
    here = sample(rows, target, attributes, **options)
    candidates = algorithm.candidates(here)
    if len(candidates) == 1:
        return candidates[0]
    return max(candidates, key=lambda attribute: algorithm.score(here, attribute), default=None)


def build(
    rows: Iterable[Row] | Sample,
    target: str,
    *,
    attributes: Iterable[str] | None = None,
    algorithm: Algorithm = ID3,
    max_depth: int | None = None,
    min_rows: float = 0,
    min_gain: float = 0,
    zero_gain: Literal["split", "stop"] = "split",
    **options: Unpack[Options],
) -> Tree:
    """Grow the tree that predicts `target` from the other columns.

    >>> from id3ref.examples import weather
    >>> tree = build(weather(), "play")
    >>> tree.attribute, tree.branches["overcast"]
    ('outlook', Leaf(label='yes', counts={'yes': 4}))
    """
    algorithm = Limits(max_depth, min_rows, min_gain, zero_gain).on(algorithm)

    def grow(rows: Sample) -> Leaf | Fork[Sample]:
        if len(rows.leaf.counts) == 1:  # all the rows have one label
            return rows.leaf
        best = choose_best(rows, attributes, target, algorithm=algorithm)
        if best is None:  # nothing tells the rows apart, so take the majority
            return rows.leaf
        split = algorithm.split(rows, best)
        return split, rows.leaf, partition(rows, split)  # and `unfold` grows each part

    everything = sample(rows, target, attributes, **options)
    return algorithm.finish(unfold(grow, everything), everything)


def classify(tree: Tree, row: Row) -> Value:
    """The label at the end of a row's path. A value with no branch gets its node's majority.

    >>> from id3ref.examples import weather
    >>> classify(build(weather(), "play"), {"outlook": "sunny", "humidity": "high"})
    'no'
    """
    while type(tree) is not Leaf:
        subtree = follow(tree, row)
        if subtree is None:
            return fallback(tree, row)
        tree = subtree
    return tree.label
