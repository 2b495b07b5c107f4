"""The arguments that a function for entropy or gain may take, and the calls that give them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from inspect import Parameter
from itertools import permutations, product

from attrs import frozen

from id3ref._toolz import frequencies, groupby
from id3ref.frozen_map import FrozenMap
from id3ref.oracle.python.calling import Call, Form, column_in
from id3ref.oracle.python.routines import required
from id3ref.oracle.running.case import Case
from id3ref.oracle.stages.quantities import ATTRIBUTE, LABELS
from id3ref.values import Value

# A function that takes one of these has a parameter for each label, so it knows only two.
_OF_TWO_LABELS = {"first count", "second count", "first share", "second share"}
_NUMBERS = _OF_TWO_LABELS | {"size", "counts", "shares", "counts by label", "counts of each part"}
# The roles that suit a parameter, by the first pattern that its name has.
_HINTS = {
    "target|label|class|^y": {"target", "target's position", "y"},
    "attr|feat|col|split|axis|ind": {"attribute", "position", "column"},
}


@frozen
class MeasureCall(Call):
    """A call for entropy or gain, on a table that `table_of` has made.

    >>> from id3ref.oracle.stages.quantities import table_of
    >>> call = MeasureCall("rows", ("first count", "second count", "labels of each part"))
    >>> call.arguments(table_of([[0, 2]]))
    [0, 2, [['stray', 'stray']]]
    """

    @property
    def takes_numbers(self) -> bool:
        """Is it given counts or shares, in place of rows or labels?"""
        return bool(_NUMBERS.intersection(self.roles))

    def suits(self, case: Case) -> bool:
        """As for any call; and a call with a parameter for each label suits only two labels."""
        knows_only_two = bool(_OF_TWO_LABELS.intersection(self.roles))
        return super().suits(case) and not (knows_only_two and len(case.root.counts) > 2)

    def spelling(self, case: Case) -> Mapping[Value, Value]:
        """A label has the same word in every table, so that each word is seen to be missing."""
        return dict(zip(LABELS, self.labels or LABELS))

    def argument(self, role: str, case: Case) -> object:
        """The argument that has one role."""
        size, first = len(case.rows), case.root.counts.get(LABELS[0], 0)
        counts = frequencies(self.labels_in(case))
        match role:
            case "attribute":
                return ATTRIBUTE
            case "position":
                return case.attributes.index(ATTRIBUTE)
            case "target's position":
                return len(case.attributes)
            case "column":
                return column_in(self.form, [row[ATTRIBUTE] for row in case.rows], ATTRIBUTE)
            case "labels of each part":
                return [column_in(self.form, part, case.target) for part in self._parts(case)]
            case "counts of each part":
                return [[part.count(label) for label in counts] for part in self._parts(case)]
            case "counts":
                return column_in(self.form, list(counts.values()), "count")
            case "shares":
                return column_in(self.form, [count / size for count in counts.values()], "share")
            case "counts by label":
                return counts
        numbers = {"size": size, "first count": first, "second count": size - first}
        shares = {"first share": first / size, "second share": (size - first) / size}
        return {**numbers, **shares}[role] if role in _NUMBERS else super().argument(role, case)

    def _parts(self, case: Case) -> list[list[Value]]:
        labels = self.labels_in(case)
        by_value = groupby(lambda index: case.rows[index][ATTRIBUTE], range(len(labels)))
        return [[labels[index] for index in part] for part in by_value.values()]


def measure_calls(
    parameters: Sequence[Parameter], role_sets: Sequence[Sequence[str]], forms: Sequence[Form]
) -> Iterator[MeasureCall]:
    """Each order of each set of roles that has as many as the function needs, in each form.

    >>> from id3ref.oracle.python.routines import parameters_of
    >>> parameters = parameters_of(lambda data, target="play": 0)
    >>> [str(call) for call in measure_calls(parameters, [["table"]], ["rows"])]
    ['(rows, target=target)', '(rows)']
    """
    needed = required(parameters) or parameters[:1]
    optional = [each.name for each in parameters if each not in needed]
    targets = [name for name in optional if "target" in _suited_to(name)]
    fitting = [roles for roles in role_sets if len(roles) == len(needed)]
    for form, roles in product(forms, fitting):
        for order in sorted(permutations(roles), key=lambda each: -aptness(needed, each)):
            if targets and "table" in order and "target" not in order:
                yield MeasureCall(form, order, FrozenMap({targets[0]: "target"}))
            yield MeasureCall(form, order)


def aptness(parameters: Sequence[Parameter], roles: Sequence[str]) -> int:
    """How many parameters have a role that suits their name.

    >>> from id3ref.oracle.python.routines import parameters_of
    >>> aptness(parameters_of(lambda df, feature, label: 0), ["table", "attribute", "target"])
    2
    """
    return sum(role in _suited_to(each.name) for each, role in zip(parameters, roles))


def _suited_to(name: str) -> set[str]:
    suited = (roles for pattern, roles in _HINTS.items() if re.search(pattern, name.lower()))
    return next(suited, set())
