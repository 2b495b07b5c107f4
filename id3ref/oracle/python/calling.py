"""One way to call a function: which arguments it is given, and in what form the table is."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from typing import Literal, TypeAlias, get_args

from attrs import frozen

from id3ref.errors import Id3Error
from id3ref.frozen_map import FrozenMap
from id3ref.oracle.running.case import Case
from id3ref.values import Value

Input: TypeAlias = Literal["rows", "lists", "dataframe"]
Form: TypeAlias = Literal[Input, "array", "columns", "lists under a header"]

_CONSTANTS = {"None": None, "0": 0, "1000": 1000}


@frozen
class Call:
    """Each argument has a role, such as "table" or "target". X is the table without y, its labels.

    >>> call = Call("lists", ("table", "attributes"))
    >>> str(call), call.arguments(Case("tiny", ["a"], "y", [{"a": "p", "y": "N"}]))
    ('(lists, attributes)', [[['p', 'N']], ['a']])
    """

    form: Form
    roles: tuple[str, ...]
    keywords: Mapping[str, str] = FrozenMap()  # the role of each argument that is passed by name
    target: str | int | None = None  # the name that the program takes the target to have
    labels: tuple[Value, ...] = ()  # the two that the program takes the labels to be
    as_numbers: bool = False  # The cells are digits, and it is given them as numbers.

    def __str__(self) -> str:
        names = {"table": self.form, "X": f"{self.form} without labels", "y": "labels"}
        words = [names.get(role, role) for role in self.roles]
        words += [f"{keyword}={role}" for keyword, role in self.keywords.items()]
        parts = [f"({', '.join(words)})"]
        if self.target:
            parts.append(f"with the target named {self.target!r}")
        if self.labels:
            parts.append(f"with the labels {' and '.join(map(repr, self.labels))}")
        return ", ".join(parts)

    def suits(self, case: Case) -> bool:
        """Can the case be put under the program's own name for the target, and its own labels?"""
        if self.target in case.attributes:
            return False
        if not self.labels:
            return True
        labels = case.root.counts
        return len(labels) <= len(self.labels) and all(str(label).isalnum() for label in labels)

    def why_not(self, case: Case) -> str:
        """Why it does not suit a case."""
        if self.target in case.attributes:
            return f"it takes the target to be {self.target!r}, and such a case has that attribute"
        labels = " and ".join(map(repr, self.labels))
        return f"it works only with the two labels {labels}, and such a case needs others"

    def spelling(self, case: Case) -> Mapping[Value, Value]:
        """The program's word for each label of the case."""
        labels = case.root.task.columns[case.target].values
        return dict(zip(labels, self.labels or labels))

    def arguments(self, case: Case) -> list[object]:
        """Those that are passed in order. They are made afresh, for the program to change."""
        return [self.argument(role, case) for role in self.roles]

    def named_arguments(self, case: Case) -> dict[str, object]:
        """Those that are passed by name."""
        return {name: self.argument(role, case) for name, role in self.keywords.items()}

    def argument(self, role: str, case: Case) -> object:
        """The argument that has one role."""
        names = list(case.attributes)
        target = self.target or case.target
        match role:
            case "table":
                rows = zip(self._cells(case), self.labels_in(case))
                return table_in(self.form, [[*cells, y] for cells, y in rows], [*names, target])
            case "X":
                return table_in(self.form, self._cells(case), names)
            case "y":
                return column_in(self.form, self.labels_in(case), target)
            case "target":
                return target
            case "attributes":
                return names
            case "attributes + [target]":
                return [*names, target]
            case "positions":
                return list(range(len(names)))
            case "[]":
                return []
        return _CONSTANTS[role]

    def labels_in(self, case: Case) -> list[Value]:
        """The label of each row, in the program's words."""
        spelling = self.spelling(case)
        return [spelling[row[case.target]] for row in case.rows]

    def _cells(self, case: Case) -> list[list[Value]]:
        cells = [[row[name] for name in case.attributes] for row in case.rows]
        return [list(map(as_number, row)) for row in cells] if self.as_numbers else cells


def as_number(cell: Value) -> Value:
    """The number that a cell of digits spells. Any other cell stays as it is.

    >>> as_number("1"), as_number("unseen")
    (1, 'unseen')
    """
    return int(cell) if isinstance(cell, str) and cell.isdecimal() else cell


def table_in(form: Form, rows: list[list[Value]], names: Sequence[str | int]) -> object:
    """A table in one of the forms that programs take.

    >>> table_in("columns", [["p", "N"], ["q", "Y"]], ["a", "y"])
    {'a': ['p', 'q'], 'y': ['N', 'Y']}
    """
    match form:
        case "rows":
            return [dict(zip(names, cells)) for cells in rows]
        case "columns":
            return dict(zip(names, map(list, zip(*rows))))
        case "lists under a header":
            return [list(names), *rows]
        case "dataframe":
            return _copier_of_frame(json.dumps([rows, names]))()
        case "array":
            return import_module("numpy").array(rows, dtype=object)
        case "lists":
            return rows


@lru_cache(maxsize=16)
def _copier_of_frame(table_as_json: str) -> Callable[[], object]:
    """The easy table is given in hundreds of calls, and a copy takes a tenth of the time."""
    rows, names = json.loads(table_as_json)
    copy: Callable[[], object] = import_module("pandas").DataFrame(rows, columns=names).copy
    return copy


def column_in(form: Form, cells: Sequence[Value], name: str | int) -> object:
    """One column, as it would be taken from a table of that form.

    >>> column_in("rows", ("N", "Y"), "y")
    ['N', 'Y']
    """
    if form == "dataframe":
        return import_module("pandas").Series(cells, name=name)
    if form == "array":
        return import_module("numpy").array(cells)
    return list(cells)


def documented(form: str) -> Call:
    """The call that `input=` names.

    >>> str(documented("lists")), str(documented("rows"))
    ('(lists, attributes)', '(rows, attributes, target)')
    """
    for known in get_args(Input):
        if form == known:
            target = () if form == "lists" else ("target",)  # In lists, it is the last cell.
            return Call(known, ("table", "attributes", *target))
    raise Id3Error(f"`input=` takes rows, lists or dataframe, not {form!r}")
