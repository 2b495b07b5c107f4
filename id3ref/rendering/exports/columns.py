"""How an SQL expression asks about the columns of a table."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import floor, inf, nextafter

from attrs import frozen

from id3ref._toolz import groupby
from id3ref.branches import Branch, kind_tested
from id3ref.frozen_map import FrozenMap
from id3ref.model import Model
from id3ref.rendering.exports.comparisons import Comparisons, comparison
from id3ref.rendering.exports.dialects import SqlDialect
from id3ref.rendering.exports.stops import kind_needed, tests_in
from id3ref.values import EXACT, Kind, Ordered, Value

_LARGEST_INTEGER = 1e38  # that any engine can hold


@frozen
class SqlColumns:
    """The columns that a model tests, in one engine.

    >>> from id3ref import from_dict
    >>> from id3ref.rendering.exports.dialects import DIALECTS
    >>> tree = from_dict({"windy": {"FALSE": "yes", "TRUE": "no"}})
    >>> print(columns_of(tree, DIALECTS["standard"]).test("windy", "TRUE"))
    "windy" = 'TRUE'
    """

    dialect: SqlDialect
    kinds: Mapping[str, Kind | None] = FrozenMap()
    codes: frozenset[str] = frozenset()  # those whose small whole numbers are categories

    def test(self, name: str, branch: Branch) -> str:
        """What is true just for the rows that take a branch."""
        dialect, column = self.dialect, self.dialect.column(name)
        nan = dialect.is_nan.format(column) if self.kinds[name] in ("number", None) else ""
        missing = f"{column} IS NULL OR {nan}" if nan else f"{column} IS NULL"
        comparisons = Comparisons(
            missing=missing,
            present=f"NOT ({missing})",
            among=partial(dialect.compare, column, "="),
            side=partial(_side, dialect, column),
            guard=lambda sign: f"NOT {nan}" if nan and sign == ">" else "",
            both="AND",
            either="OR",
        )
        return comparison(branch, comparisons)

    def checks(self, any_result: Value) -> Iterator[str]:
        """WHENs that raise an error for what `classify` refuses, where the engine would not."""
        for name, kind in self.kinds.items():
            column = self.dialect.column(name)
            needs = self._needs(name, column)
            if needs and self.dialect.failure:
                wrong = f"{column} IS NOT NULL AND NOT ({' AND '.join(needs)})"
                what = "whole numbers" if name in self.codes else f"{kind} values"
                message = self.dialect.literal(f"column {name} must hold {what}")
                yield self.dialect.failure.format(wrong, message, self.dialect.literal(any_result))

    def _needs(self, name: str, column: str) -> Sequence[str]:
        holds = self.dialect.holds.get(self.kinds[name])
        needs = [holds.format(column)] if holds else []
        return [*needs, f"{column} = round({column})"] if name in self.codes else needs


def columns_of(model: Model, dialect: SqlDialect) -> SqlColumns:
    """What each tested column must hold.

    >>> from id3ref import from_dict
    >>> from id3ref.rendering.exports.dialects import DIALECTS
    >>> columns_of(from_dict({"doors": {2: "no", 4: "yes"}}), DIALECTS["sqlite"]).kinds
    {'doors': 'number'}
    """
    kinds: dict[str, Kind | None] = {}
    codes = set()
    for name, nodes in groupby(lambda node: node.attribute, tests_in(model)).items():
        tested = kind_tested(branch for node in nodes for branch in node.branches)
        # A test of whether a value is missing shows no kind, but the schema may know it.
        kinds[name] = tested or (model.schema.columns[name].kind if model.schema else None)
        if all(kind_needed(node, model.schema) == "whole number" for node in nodes):
            codes.add(name)
    return SqlColumns(dialect, FrozenMap(kinds), frozenset(codes))


def _side(dialect: SqlDialect, column: str, sign: str, at: Ordered) -> str:
    if not (isinstance(at, int | float) and EXACT <= abs(at) < _LARGEST_INTEGER):
        return dialect.compare(column, sign, [at])
    # Here not every integer is a double, so each type of column gets a bound of its own.
    as_integer = dialect.compare(column, sign, [floor(at)])
    if not dialect.is_floating:
        return as_integer
    double = float(at) if float(at) <= at else nextafter(at, -inf)
    as_double = dialect.compare(column, sign, [double])
    return f"CASE WHEN {dialect.is_floating.format(column)} THEN {as_double} ELSE {as_integer} END"
