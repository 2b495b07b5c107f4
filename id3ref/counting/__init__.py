"""The rows at a node, in two forms that give the same answers: `Plain` and `Indexed`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias, Unpack

from id3ref._toolz import frequencies, groupby, merge_with, valmap
from id3ref.branches import Split, Table
from id3ref.counting.encoding import to_frame
from id3ref.counting.index import Indexed, indexed
from id3ref.counting.plain import Plain
from id3ref.counting.problem import Options, labelled, pose, weights_in, weighty
from id3ref.errors import Id3Error
from id3ref.values import Counts, Row, Value, add_up

__all__ = ["Options", "Sample", "count_labels", "merged", "regroup", "sample", "values_in"]

Sample: TypeAlias = Indexed | Plain


def sample(
    rows: Iterable[Row] | Sample,
    target: str,
    attributes: Iterable[str] | None = None,
    **options: Unpack[Options],
) -> Sample:
    """Rows checked and ready for counting. A sample is that already.

    >>> sample([{"y": "no"}, {"y": None}], "y").leaf
    Leaf(label='no', counts={'no': 1})
    """
    if isinstance(rows, Sample):
        return rows
    return indexed(pose(rows, target, attributes, **options))


def values_in(rows: Iterable[Row], name: str) -> Sequence[Value]:
    """The values of one column, checked and in order.

    >>> values_in([{"windy": "yes"}, {"windy": None}, {"windy": "no"}], "windy")
    ('no', 'yes', None)
    """
    return to_frame(rows, [name]).columns[name].values


def count_labels(
    rows: Iterable[Row] | Iterable[Value], target: str | None, weight: str | None = None
) -> Counts:
    """How often each label occurs, in a column of rows or in a bare sequence.

    >>> count_labels("aab", None), count_labels([{"y": "a", "n": 5}], "y", weight="n")
    ({'a': 2, 'b': 1}, {'a': 5})
    """
    if isinstance(rows, Mapping):
        raise Id3Error(
            "give rows or labels, not a dict; for counts, use Counter(counts).elements()"
        )
    if target is None:
        return count_labels(map(_as_row, rows), "values", weight)
    frame = to_frame(_rows(rows), [target] if weight is None else [target, weight])
    frame = labelled(weighty(frame, weight), target)
    labels, weights = frame.columns[target], weights_in(frame, weight)
    if weights is None:
        return frequencies(labels)
    return merged({label: count} for label, count in zip(labels, weights))


def _as_row(value: Row | Value) -> Row:
    if isinstance(value, Mapping):
        raise Id3Error("these are rows, not values; name the column that holds their labels")
    return {"values": value}


def _rows(items: Iterable[Row] | Iterable[Value]) -> Iterator[Row]:
    for item in items:
        if not isinstance(item, (dict, Mapping)):
            raise Id3Error(f"{item!r} is not a row; give dicts, or bare values and no target")
        yield item


def merged(parts: Iterable[Counts]) -> Counts:
    """The label counts of several parts together.

    >>> merged([{"no": 3, "yes": 2}, {"yes": 4}])
    {'no': 3, 'yes': 6}
    """
    return merge_with(add_up, parts)


def regroup(table: Mapping[Value, Counts], split: Split) -> Table:
    """From the label counts for each value to those for each branch of a split.

    >>> from id3ref.branches import Subset
    >>> regroup({"a": {"no": 1}, "b": {"no": 2}}, Split("x", (Subset(("a", "b")),)))
    {Subset(values=('a', 'b')): {'no': 3}}
    """
    if not split.branches:
        return dict(table.items())
    parts = groupby(split.branch, table)
    return valmap(lambda values: merged([table[value] for value in values]), parts)
