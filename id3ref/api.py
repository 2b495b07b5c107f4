"""The functions at the top level. Each checks its input, then asks the engine or the definition."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Literal, Unpack

from id3ref import id3
from id3ref.engine.groups import binned
from id3ref.engine.growing import grouped
from id3ref.engine.learning import Learning
from id3ref.engine.search import Search
from id3ref.errors import Id3Error, caution, unknown
from id3ref.family.algorithm import ID3, Algorithm, Limits, amount, id3_by, require_algorithm
from id3ref.family.measures import gini_of
from id3ref.identifiers import caution_about
from id3ref.table.encoding import to_frame
from id3ref.table.frame import pick
from id3ref.table.problem import Options, pose
from id3ref.table.records import Rows, columns_of, converter, records
from id3ref.tree import Tree
from id3ref.values import Counts, Row, Value, merged


class Growth(Options, total=False):
    """The keyword options of `build`."""

    attributes: Iterable[str] | None  # the columns to learn from, in the order that breaks ties
    algorithm: Algorithm
    max_depth: int | None
    min_rows: float
    min_leaf: float
    min_gain: float
    zero_gain: Literal["split", "stop"]


def entropy(rows: Rows, target: str | None = None, *, weight: str | None = None) -> float:
    """How mixed the labels are, in bits. With no target, `rows` are the labels themselves.

    >>> from id3ref.examples import weather
    >>> entropy(weather(), "play"), entropy([3, 1, 5, 8])
    (0.940285958670631, 2.0)
    """
    return float(id3.entropy_of(_label_counts(rows, target, weight)))


def gini(rows: Rows, target: str | None = None, *, weight: str | None = None) -> float:
    """The Gini impurity of the labels. With no target, `rows` are the labels themselves.

    >>> gini(["yes", "yes", "yes", "no"])
    0.375
    """
    return float(gini_of(_label_counts(rows, target, weight)))


def partition(rows: Rows, attribute: str) -> dict[Value, list[Row]]:
    """The rows that have each value of an attribute.

    >>> from id3ref.examples import weather
    >>> {value: len(part) for value, part in partition(weather(), "outlook").items()}
    {'overcast': 4, 'rainy': 5, 'sunny': 5}
    """
    listed = list(records(rows))
    column = to_frame(listed, [attribute]).columns[attribute]
    parts = binned(range(len(listed)), column.codes, len(column.values))
    return {value: list(pick(listed, part)) for value, part in zip(column.values, parts) if part}


def gain(rows: Rows, attribute: str, target: str, **options: Unpack[Options]) -> float:
    """How much entropy a split on the attribute removes, in bits.

    >>> from id3ref.examples import weather
    >>> gain(weather(), "outlook", "play")
    0.24674981977443916
    """
    return _score(ID3, rows, attribute, target, options)


def gain_ratio(rows: Rows, attribute: str, target: str, **options: Unpack[Options]) -> float:
    """Gain divided by split information, which holds back attributes with many values.

    >>> from id3ref.examples import weather
    >>> round(gain_ratio(weather(), "outlook", "play"), 6)
    0.156428
    """
    return _score(id3_by("gain_ratio"), rows, attribute, target, options)


def choose_best(
    rows: Rows,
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
    require_options(options, Options.__annotations__)
    problem = pose(rows, target, attributes, require_algorithm(algorithm), **options)
    return Learning(problem, algorithm, Limits()).choice()


def build(rows: Rows, target: str, **options: Unpack[Growth]) -> Tree:
    """Grow the tree that predicts `target` from the other columns: `id3.build`, fast, with options.

    The options are attributes, algorithm, max_depth, min_rows, min_leaf, min_gain, zero_gain,
    weight, class_weight, labels, numeric and nominal.

    >>> from id3ref.examples import weather
    >>> tree = build(weather(), "play")
    >>> tree.attribute, tree.branches["overcast"]
    ('outlook', Leaf(label='yes', counts={'yes': 4}))
    """
    require_options(options, Growth.__annotations__)
    work = learning(rows, target, **options)
    caution_about(work.problem, work.algorithm, options.get("nominal", ()))
    return work.finished


def predict(tree: Tree, rows: Rows) -> list[Value]:
    """The label of each row. An Id3Warning counts the rows that met no branch.

    >>> from id3ref.examples import weather
    >>> predict(build(weather(), "play"), weather()[:3])
    ['no', 'no', 'yes']
    """
    from id3ref.engine.routing import answers

    labels, unmatched = answers(tree, rows)
    caution_unmatched(unmatched, len(labels))
    return labels


def caution_unmatched(unmatched: Mapping[str, int], rows: int) -> None:
    """Say how many rows met no branch, and in which columns."""
    if unmatched:
        where = ", ".join(f"{count} at {name!r}" for name, count in sorted(unmatched.items()))
        caution(
            f"{sum(unmatched.values())} of {rows} rows met no branch for their value ({where}), "
            "and got the answer of the node where they stopped"
        )


def learning(
    rows: Rows,
    target: str,
    *,
    attributes: Iterable[str] | None = None,
    algorithm: Algorithm = ID3,
    max_depth: int | None = None,
    min_rows: float = 0,
    min_leaf: float = 0,
    min_gain: float = 0,
    zero_gain: Literal["split", "stop"] = "split",
    **options: Unpack[Options],
) -> Learning:
    """All that `build` is given, checked."""
    if zero_gain not in ("split", "stop"):
        raise Id3Error(f"`zero_gain=` must be 'split' or 'stop', not {zero_gain!r}")
    depth = None if max_depth is None else amount("max_depth", max_depth)
    min_rows, min_gain = amount("min_rows", min_rows), amount("min_gain", min_gain)
    limits = Limits(depth, min_rows, min_gain, zero_gain, amount("min_leaf", min_leaf))
    problem = pose(rows, target, attributes, require_algorithm(algorithm), **options)
    return Learning(problem, algorithm, limits)


def require_options(given: Iterable[str], known: Collection[str]) -> None:
    """Refuse a keyword here, where the message can speak of the caller's own call."""
    for name in given:
        if name not in known:
            raise unknown("option", name, known)


def _score(
    algorithm: Algorithm, rows: Rows, attribute: str, target: str, options: Options
) -> float:
    require_options(options, Options.__annotations__)
    problem = pose(rows, target, [attribute], **options)
    search = Search(problem, algorithm, 0, problem.weights, apart=True)
    if not search.names:
        return 0.0
    groups = grouped(search, range(len(problem.frame)))
    # Numbers are divided at their best threshold, and anything else by value.
    cuts = search.each(groups, search.numeric.lanes(groups), ())
    how = next((how for _, how, _, _ in cuts), ())
    return float(search.score(algorithm.measure, search.divide(groups, 0, how)))


def _label_counts(rows: Rows, target: str | None, weight: str | None) -> Counts:
    if target is None:
        return _label_counts([{"values": label} for label in _labels(rows)], "values", weight)
    problem = pose(rows, target, [], weight=weight, nominal=[target])
    labels, weights = problem.frame.columns[target].codes, problem.weights
    if weights is None:
        return dict(Counter(labels).items())
    return merged({label: mass} for label, mass in zip(labels, weights.whole))


def _labels(labels: Rows) -> Iterable[object]:
    if isinstance(labels, Mapping):
        raise Id3Error(
            "give rows or labels, not a dict; for counts, use Counter(counts).elements()"
        )
    if not isinstance(labels, Iterable):
        raise Id3Error(f"give a list of labels, or rows and their target, not {labels!r}")
    is_table = columns_of(labels) is not None
    listed = [] if is_table else list(labels)
    if is_table or (listed and (isinstance(listed[0], Mapping) or converter(listed[0]))):
        raise Id3Error("these are rows, not values; name the column that holds their labels")
    return listed
