"""What is to be learned from which rows: settled once, before any counting."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from attrs import evolve, frozen

from id3ref.counting.encoding import require_columns, to_frame
from id3ref.counting.frame import Frame
from id3ref.errors import Id3Error
from id3ref.values import Row, Value, is_code

MAX_ROWS = 10**15  # counts stay exact as doubles


class Options(TypedDict, total=False):
    """The keyword options of every function that counts rows."""

    weight: str | None  # a column that says how many times each row occurs
    labels: Sequence[Value] | None  # the order in which tied labels win
    numeric: Sequence[str]  # columns to split at thresholds
    nominal: Sequence[str]  # columns to split by value


@frozen
class Problem:
    """Checked rows, every one with a label and a positive weight."""

    frame: Frame
    target: str
    attributes: tuple[str, ...]
    numeric: frozenset[str]
    weights: Sequence[int] | None
    given: Frame  # with the unlabelled rows too, which J48 looks at
    given_rows: int

    def values(self, name: str) -> Sequence[Value]:
        """A column's values in order, with any that are declared but unused."""
        return self.frame.columns[name].values


def pose(
    rows: Iterable[Row],
    target: str,
    attributes: Iterable[str] | None = None,
    *,
    weight: str | None = None,
    labels: Sequence[Value] | None = None,
    numeric: Sequence[str] = (),
    nominal: Sequence[str] = (),
) -> Problem:
    """Check the rows and the options, and settle the kind of each column.

    >>> pose([{"code": 1, "size": 25, "y": "no"}], "y").numeric
    frozenset({'size'})
    """
    roles = [target] if weight is None else [target, weight]
    kinds = [*_names(numeric, "numeric"), *_names(nominal, "nominal")]
    chosen = None if attributes is None else _names(attributes, "attributes")
    _require_distinct(roles + (chosen or []), "as attribute, target or weight")
    _require_distinct(kinds, "as numeric or nominal")
    frame = to_frame(rows, None if chosen is None else list(dict.fromkeys(chosen + roles + kinds)))
    require_columns(roles + kinds, frame.columns)
    given = weighty(frame, weight)
    frame = _in_label_order(labelled(given, target), target, labels)
    names = [name for name in frame.columns if name not in roles] if chosen is None else chosen
    measured = [
        name for name in names if name not in nominal and _is_numeric(frame, name, name in numeric)
    ]
    weights, total = weights_in(frame, weight), sum(weights_in(given, weight) or [len(given)])
    return Problem(frame, target, tuple(names), frozenset(measured), weights, given, total)


def weighty(frame: Frame, weight: str | None) -> Frame:
    """Without the rows whose weight is zero."""
    return _without(frame, weight, 0) if weight is not None and weights_in(frame, weight) else frame


def labelled(frame: Frame, target: str) -> Frame:
    """Without the rows whose label is missing."""
    return _without(frame, target, None)


def _without(frame: Frame, name: str, value: Value) -> Frame:
    column = frame.columns[name]
    if value not in column.values:
        return frame
    keep = [cell != value for cell in column]
    if not any(keep):
        state = "missing" if value is None else value
        raise Id3Error(f"no row counts, since {name!r} is {state} in all of them; fill it in")
    return frame.where(keep)


def weights_in(frame: Frame, name: str | None) -> list[int] | None:
    """The weight of each row, if a column is named."""
    if name is None:
        return None
    column = frame.columns[name]
    for value in column.values:
        if type(value) is not int or value < 0:
            raise Id3Error(
                f"{frame.locate(column.first_row(value))}, column {name!r}: the weight {value!r} "
                "is not a count of rows; use a whole number, 0 or more"
            )
    weights = [value for value in column if isinstance(value, int)]
    if sum(weights) > MAX_ROWS:
        raise Id3Error(f"the weights in {name!r} add up to more than {MAX_ROWS:.0e}; rescale them")
    return weights


def _in_label_order(frame: Frame, target: str, labels: Sequence[Value] | None) -> Frame:
    column = frame.columns[target]
    for label in column.values:
        if isinstance(label, float) and not label.is_integer():
            raise Id3Error(
                f"{frame.locate(column.first_row(label))}, column {target!r}: the label {label} "
                "asks for regression, but these trees classify; choose another target, "
                "or group the numbers into named classes"
            )
        if labels is not None and label not in labels:
            raise Id3Error(f"labels leaves out {label!r}; list every label of {target!r}")
    if labels is None:
        return frame
    own = {label: label for label in column.values}
    ordered = column.recoded(column.values, [own.get(label, label) for label in labels])
    return evolve(frame, columns={**frame.columns, target: ordered})


def _is_numeric(frame: Frame, name: str, demanded: bool) -> bool:
    """Numbers are split at thresholds, unless they all look like category codes."""
    column = frame.columns[name]
    present = [value for value in column.values if value is not None]
    if present and isinstance(present[0], str | bool):
        if demanded:
            raise Id3Error(f"column {name!r} cannot be numeric: it holds {present[0]!r}")
        return False
    return demanded or name in frame.declared or not all(map(is_code, present))


def _names(names: Iterable[str], option: str) -> list[str]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise Id3Error(f"{option} takes a list of column names, such as [{names!r}]")
    return list(names)


def _require_distinct(names: Sequence[str], how: str) -> None:
    seen = set()
    for name in names:
        if not isinstance(name, str):
            raise Id3Error(f"a column is named by text, not by {name!r}")
        if name in seen:
            raise Id3Error(f"column {name!r} is named twice {how}; name it once")
        seen.add(name)
