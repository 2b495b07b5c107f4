"""What is to be learned from which rows: settled once, before any counting."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TypedDict

from attrs import evolve, frozen

from id3ref.errors import Id3Error
from id3ref.schema import Reading, Schema
from id3ref.table.encoding import require_columns, to_frame
from id3ref.table.frame import Frame
from id3ref.table.kinds import in_label_order, is_ordered, require_amounts, require_classes
from id3ref.table.records import Rows
from id3ref.table.weights import (
    ClassWeight,
    Scaled,
    class_factors,
    combined,
    label_totals,
    row_weights,
    scaled,
)
from id3ref.values import Value, as_decimal, kind_of

TARGET_DIGITS = 80  # with more, the engine's squared errors would not fit in a double


class Options(TypedDict, total=False):
    """The keyword options of every function that counts rows."""

    weight: str | None  # a column that says how much each row counts
    counts: bool  # the weights are numbers of rows, as after GROUP BY
    class_weight: ClassWeight  # a further factor for each label
    labels: Iterable[object] | None  # the order in which tied labels win
    numeric: Sequence[str]  # columns to split at thresholds
    nominal: Sequence[str]  # columns to split by value


@frozen(slots=False, eq=False, repr=False)
class Problem:
    """Checked rows, every one with a label and a positive weight."""

    frame: Frame
    target: str
    attributes: tuple[str, ...]
    numeric: frozenset[str]  # the attributes that are split at thresholds
    weight: str | None
    copies: Scaled | None  # the numbers in that column
    factors: Scaled | None  # the class weight of each row
    given: Frame  # with the unlabelled rows too, which J48 looks at
    given_rows: float  # their weight
    counted: bool = False  # the copies of a row are separate rows, which folds may part
    nominal: frozenset[str] = frozenset()  # the columns that the caller said hold categories

    @cached_property
    def weights(self) -> Scaled | None:
        """How much each row counts in all; None if each counts once."""
        return combined(self.copies, self.factors)

    @property
    def unit(self) -> int:
        """The whole number that a weight of 1 is kept as."""
        return self.weights.unit if self.weights else 1

    @property
    def row_weight(self) -> Fraction:
        """The weight that a limit takes for one row. Weights with a mean under 1 are no counts."""
        return min(self.weights.mean, Fraction(1)) if self.weights else Fraction(1)

    def scaled_up(self) -> "Problem":
        """The same problem, with its weights raised to a mean of 1 if they fall short of that."""
        problem = self
        if self.copies and self.copies.mean < 1:
            factor = 1 / self.copies.mean
            rows = float(factor * Fraction(self.given_rows))
            problem = evolve(self, copies=self.copies.times(factor), given_rows=rows)
        if problem.factors and problem.row_weight < 1:
            problem = evolve(problem, factors=problem.factors.times(1 / problem.row_weight))
        return problem

    @property
    def schema(self) -> Schema:
        """What a model keeps of the table."""
        readings = {name: self._reading(name) for name in [*self.attributes, self.target]}
        if not self.factors:
            return Schema(self.target, readings)
        labels = self.frame.columns[self.target]
        totals = label_totals(labels, self.copies)
        commonest = labels.values[totals.index(max(totals))]
        by_code = dict(zip(labels.codes, self.factors.whole))
        weights = {
            labels.values[code]: self.factors.real(by_code[code]) for code in sorted(by_code)
        }
        return Schema(self.target, readings, commonest, weights)

    def values(self, name: str) -> Sequence[Value]:
        """A column's values in order, with any that are declared but unused."""
        return self.frame.columns[name].values

    def targets(self) -> Scaled:
        """Each row's target, which in regression is a number."""
        column = self.frame.columns[self.target]
        targets = scaled(list(map(as_decimal, column.values)), column.codes)
        largest = max(targets.unit, max(targets.whole), -min(targets.whole))
        if largest > 10**TARGET_DIGITS:
            raise Id3Error(
                f"the values of {self.target!r} need over {TARGET_DIGITS} digits, largest to "
                "finest; round or rescale them"
            )
        return targets

    def _reading(self, name: str) -> Reading:
        kind, measured = kind_of(self.values(name)[0]), name in self.numeric
        nominal = kind == "number" and name in self.nominal and name != self.target
        given = self.frame.readings.get(name)
        if given is None:
            return Reading(kind, measured=measured, nominal=nominal)
        measured, nominal = given.measured or measured, given.nominal or nominal
        return evolve(given, kind=given.kind or kind, measured=measured, nominal=nominal)


def pose(
    rows: Rows,
    target: str,
    attributes: Iterable[str] | None = None,
    options: Options | None = None,
    *,
    amounts: bool = False,
    codes: bool = True,
) -> Problem:
    """Check the rows and the options, and settle which columns are split at thresholds.

    With `amounts` the target is a number. With `codes`, small whole numbers are categories.

    >>> pose([{"code": 1, "size": 25, "y": "no"}], "y").numeric
    frozenset({'size'})
    """
    options = options or {}
    weight, class_weight = options.get("weight"), options.get("class_weight")
    numeric = _names(options.get("numeric", ()), "numeric")
    nominal = _names(options.get("nominal", ()), "nominal")
    _require_distinct(numeric + nominal, "as numeric or nominal")
    roles = [target] if weight is None else [target, weight]
    everything, names = _frame_and_attributes(rows, attributes, roles, numeric + nominal)

    given = weighty(everything, weight)
    frame = _with_checked_target(labelled(given, target), target, options, amounts)
    ordered = [name for name in names if is_ordered(frame, name, numeric, nominal, codes)]

    copies = row_weights(frame, weight)
    given_copies = copies if len(given) == len(frame) else row_weights(given, weight)
    return Problem(
        frame=frame,
        target=target,
        attributes=tuple(names),
        numeric=frozenset(ordered),
        weight=weight,
        copies=copies,
        factors=class_factors(frame.columns[target], copies, class_weight),
        given=given,
        given_rows=given_copies.real(sum(given_copies.whole)) if given_copies else len(given),
        counted=are_counts(options.get("counts", False), weight, copies),
        nominal=frozenset(nominal),
    )


def are_counts(counts: bool, weight: str | None, copies: Scaled | None) -> bool:
    """The option `counts`, which needs a column of whole weights.

    >>> are_counts(True, "n", Scaled([1, 5]))
    True
    """
    if not counts:
        return False
    if copies is None:
        raise Id3Error("`counts=True` says that the weights count rows; name them with `weight=`")
    if copies.unit > 1:
        raise Id3Error(f"`counts=True` needs whole numbers of rows, but {weight!r} has fractions")
    return True


def _frame_and_attributes(
    rows: Rows, attributes: Iterable[str] | None, roles: list[str], mentioned: list[str]
) -> tuple[Frame, list[str]]:
    """Only the columns that are named are read, so the others may hold anything."""
    chosen = [] if attributes is None else _names(attributes, "attributes")
    _require_distinct(roles + chosen, "as attribute, target or weight")
    if attributes is not None:
        return to_frame(rows, list(dict.fromkeys(chosen + roles + mentioned))), chosen
    frame = to_frame(rows)
    require_columns(roles + mentioned, frame.columns)
    return frame, [name for name in frame.columns if name not in roles]


def _with_checked_target(frame: Frame, target: str, options: Options, amounts: bool) -> Frame:
    labels = options.get("labels")
    if amounts:
        require_amounts(frame, target)
        if options.get("class_weight") or labels:
            raise Id3Error(
                "regression has no classes, so `class_weight=` and `labels=` cannot apply"
            )
    elif target not in options.get("nominal", ()):
        require_classes(frame, target)
    return frame if labels is None else in_label_order(frame, target, labels)


def weighty(frame: Frame, weight: str | None) -> Frame:
    """Without the rows whose weight is zero.

    >>> list(weighty(to_frame([{"n": 0}, {"n": 2}]), "n"))
    [{'n': 2}]
    """
    if weight is None or 0 not in frame.columns[weight].values:
        return frame
    row_weights(frame, weight)  # False equals 0, so first refuse what is no weight
    return _without(frame, weight, 0)


def labelled(frame: Frame, target: str) -> Frame:
    """Without the rows whose label is missing.

    >>> list(labelled(to_frame([{"y": None}, {"y": "no"}]), "y"))
    [{'y': 'no'}]
    """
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
