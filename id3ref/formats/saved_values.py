"""Values, branches and counts as a saved model holds them."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time
from math import inf
from typing import TypeVar

from id3ref.branches import Branch, Subset, Threshold
from id3ref.errors import Id3Error
from id3ref.frozen_map import Spread
from id3ref.values import Counts, Value, canonical, kind_of

Key = TypeVar("Key")

LARGEST_COUNT = 1e100  # no table gives more, and sums of such counts stay finite


def written(item: object) -> dict[str, object]:
    """What JSON has no form of its own for.

    >>> written(date(2024, 3, 1)), written(Subset(("a", "b")))
    ({'date': '2024-03-01'}, {'in': ('a', 'b')})
    """
    match item:
        case Threshold(sign, at, missing, slack):
            return {sign: None if at == inf else at, "missing": missing, "slack": slack}
        case Subset(values):
            return {"in": values}
        case date() | time():
            return {"time" if isinstance(item, time) else "date": item.isoformat()}
    raise Id3Error(f"a tree that holds {item!r} cannot be saved")


def read_pairs(items: object, read: Callable[[object], Key]) -> dict[Key, object]:
    """A mapping whose keys need not be text, which is saved as a list of pairs.

    >>> read_pairs([[0, 5], [1, 9]], read_value)
    {0: 5, 1: 9}
    """
    if not isinstance(items, list) or not all(map(_is_pair, items)):
        raise Id3Error("counts and branches must be lists of pairs")
    pairs = {read(key): value for key, value in items}
    if len(pairs) < len(items):
        raise Id3Error("a label or a branch is repeated")
    return pairs


def _is_pair(item: object) -> bool:
    return isinstance(item, list) and len(item) == 2


def read_counts(items: object, variance: object) -> Counts:
    """The counts of a node. Those of a regression tree come with a variance.

    >>> read_counts([["yes", 4]], None), read_counts([[2.5, 4]], 1.25)
    ({'yes': 4}, Spread({2.5: 4}, 1.25))
    """
    pairs = read_pairs(items, read_value)
    counts = {label: n for label, n in pairs.items() if isinstance(n, (int, float))}
    if len(counts) < len(pairs) or not all(0 < n < LARGEST_COUNT for n in counts.values()):
        raise Id3Error("each label must have a count above zero")
    if variance is None:
        return counts
    one_mean = list(map(kind_of, counts)) == ["number"]
    if not (isinstance(variance, (int, float)) and 0 <= variance < inf and one_mean):
        raise Id3Error("a variance must be 0 or more, and go with one mean")
    return Spread(counts, variance)


def read_branch(item: object) -> Branch:
    """A subset, one side of a threshold, or a value.

    >>> print(read_branch({"<=": 75, "missing": True, "slack": 0}))
    <= 75 or missing
    """
    match item:
        case {"in": list(values)}:
            return Subset(tuple(map(read_value, values)))
        case {"missing": bool(missing), "slack": int(slack) | float(slack), **side}:
            for sign in ("<=", ">"):
                at = read_value(side.get(sign))
                if sign in side and not isinstance(at, str) and 0 <= slack < 1:
                    return Threshold(sign, inf if at is None else at, missing, slack)
    return read_value(item)


def read_value(item: object) -> Value:
    """A label, or the value on a branch.

    >>> read_value({"date": "2024-03-01"}), read_value("2024-03-01")
    (datetime.date(2024, 3, 1), '2024-03-01')
    """
    if not isinstance(item, dict):
        return canonical(item)
    with suppress(ValueError):
        match item:
            case {"date": str(text)}:
                return canonical(datetime.fromisoformat(text))
            case {"time": str(text)}:
                return canonical(time.fromisoformat(text))
    return canonical(item)
