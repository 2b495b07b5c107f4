"""Asking a program's own `predict` for the labels of some rows."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from inspect import ismethod
from itertools import permutations, product
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from id3ref._toolz import valmap
from id3ref.oracle.python.calling import Form, as_number, table_in
from id3ref.oracle.python.errors import FAILURES, described
from id3ref.oracle.python.host import Host
from id3ref.oracle.python.layout import plain
from id3ref.oracle.python.routines import Returned, Routine, parameters_of, required
from id3ref.oracle.running.case import Case
from id3ref.values import Row, Value

RowForm: TypeAlias = Literal["dict", "list", "series"]
# Given what the learner returned, a function that uses it, such as `predict`.
Finder: TypeAlias = Callable[[Returned], Callable[..., object]]

USUAL_NAMES = ("predict", "classify")
_ROLE_SETS = [("row",), ("tree", "row"), ("row", "attributes"), ("tree", "row", "attributes")]


@frozen
class Grown:
    """What a learner returned for a case."""

    case: Case
    returned: Returned
    root: object  # its top node
    labels: Mapping[Value, Value]  # the case's label for each of the program's words
    as_numbers: bool = False  # as in its `Call`


@frozen
class Asking:
    """One way to call a function that predicts."""

    name: str
    find: Finder
    roles: tuple[str, ...]
    form: RowForm | Form  # of one row, or of a whole table of rows
    no_answer: Value = None  # what it says of a value that it has not seen, such as "Unknown"

    def __str__(self) -> str:
        words = [self.form if role == "row" else role for role in self.roles]
        return f"{self.name}({', '.join(words)})"

    def reaches_the_tree(self, returned: Returned) -> bool:
        """A plain function that is given only a row may follow some other, global tree."""
        function = self.find(returned)
        return "tree" in self.roles or ismethod(function) or function is returned.result

    def answers(self, host: Host, grown: Grown, queries: Sequence[Row]) -> list[object]:
        """A label for each query, or else an error."""
        if grown.as_numbers:
            queries = [valmap(as_number, query) for query in queries]
        try:
            given = host.run(lambda: self._all(grown, queries), grown.case)
        except FAILURES as error:
            return [{"error": described(error)} for _ in queries]
        meaning = {self.no_answer: None, **grown.labels}
        return [meaning.get(each, each) if isinstance(each, Value) else each for each in given]

    def _all(self, grown: Grown, queries: Sequence[Row]) -> list[object]:
        try:
            return self._together(grown, queries)
        except FAILURES as error:
            if len(queries) == 1:
                return [{"error": described(error)}]
        # To find the rows that are to blame, each is asked by itself.
        return [answer for query in queries for answer in self._all(grown, [query])]

    def _together(self, grown: Grown, queries: Sequence[Row]) -> list[object]:
        ask = partial(self._call, grown)
        match self.form:
            case "dict":
                return [plain(ask(dict(query))) for query in queries]
            case "list":
                return [plain(ask(list(query.values()))) for query in queries]
            case "series":
                return [plain(ask(import_module("pandas").Series(dict(q)))) for q in queries]
        cells = [list(query.values()) for query in queries]
        given = ask(table_in(self.form, cells, grown.case.attributes))
        answers = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
        if len(answers) != len(queries):
            raise TypeError("it does not give one label for each row")
        return list(map(plain, answers))

    def _call(self, grown: Grown, row: object) -> object:
        arguments = {"row": row, "tree": grown.root, "attributes": list(grown.case.attributes)}
        return self.find(grown.returned)(*(arguments[role] for role in self.roles))


def askings(host: Host, returned: Returned, names: Sequence[str], form: Form) -> Iterator[Asking]:
    """The ways to call whatever predicts under one of these names, the likeliest first.

    >>> [str(each) for each in askings(Host(), Returned(lambda row: "N"), [], "lists")][:2]
    ['the function that it returns(list)', 'the function that it returns(dict)']
    """
    found = finders(host, returned, names)
    if callable(returned.result):
        found = {"the function that it returns": partial(_method, "__call__")}
    for name, find in found.items():
        count = max(1, len(required(parameters_of(find(returned)))))
        orders = [order for roles in _ROLE_SETS for order in permutations(roles)]
        for row_form, roles in product(_row_forms(form), orders):
            if len(roles) == count:
                yield Asking(name, find, roles, row_form)


def finders(host: Host, returned: Returned, names: Sequence[str]) -> Mapping[str, Finder]:
    """The first of these names that is a method of the model or of its tree, or is a function.

    >>> list(finders(Host(), Returned({"a": {}}), ["predict", "get", "keys"]))
    ['get']
    """
    for name in names:
        method = name.rpartition(".")[-1]
        if any(callable(getattr(owner, method, None)) for owner in _owners(returned)):
            return {method: partial(_method, method)}
        routine = host.function(name)
        if routine and not routine.method:
            return {routine.name: partial(_function, routine)}
    return {}


def _function(routine: Routine, _returned: Returned) -> Callable[..., object]:
    return routine.find()


def _owners(returned: Returned) -> list[object]:
    return [returned.instance, returned.result]


def _method(name: str, returned: Returned) -> Callable[..., object]:
    if name == "__call__" and callable(returned.result):
        return returned.result
    owner = next((each for each in _owners(returned) if hasattr(each, name)), returned.result)
    method: Callable[..., object] = getattr(owner, name)
    return method


def _row_forms(form: Form) -> list[RowForm | Form]:
    """A program is likely to take rows in the form of the table that it learns from."""
    match form:
        case "dataframe":
            return ["dict", "series", "dataframe", "list", "rows"]
        case "array":
            return ["list", "dict", "array"]
        case "lists" | "lists under a header":
            return ["list", "dict", "lists"]
    return ["dict", "list", "rows"]


def best_asking(
    host: Host, grown: Grown, ways: Iterable[Asking], expected: Sequence[object]
) -> Asking | None:
    """The way to ask that we can be sure of, if there is one.

    That is a way that gives the expected answers, or that at least gives different labels to
    different rows. If every way gives every row the same, then how we ask is not to blame,
    so long as it has the tree that was just grown.

    >>> case = Case("tiny", ["a"], "y", [{"a": "p", "y": "N"}], [{"a": "p"}])
    >>> returned = Returned(lambda cells: {"p": "N"}[cells[0]])
    >>> ways = askings(Host(), returned, [], "rows")
    >>> best_asking(Host(), Grown(case, returned, None, {}), ways, ["N"]).form
    'list'
    """
    answers_by_way = []
    for way in ways:
        answers = way.answers(host, grown, grown.case.queries)
        if answers == list(expected):
            return _with_no_answer(host, grown, way)
        answers_by_way.append((way, answers))
    labels = list(grown.case.root.counts)
    responsive = [way for way, answers in answers_by_way if all(y in answers for y in labels)]
    if responsive:
        return _with_no_answer(host, grown, responsive[0])
    said = [answers for way, answers in answers_by_way if way.form in ("dict", "list")]
    distinct = {repr(answer): answer for answers in said for answer in answers}
    match list(distinct.values()):
        case [str() | int() | float()]:
            first_way, _answers = answers_by_way[0]
            return first_way if first_way.reaches_the_tree(grown.returned) else None
    return None


def _with_no_answer(host: Host, grown: Grown, way: Asking) -> Asking:
    """A program may decline an unseen value with a word of its own, where we would say None."""
    [answer] = way.answers(host, grown, [dict.fromkeys(grown.case.attributes, "unseen")])
    if isinstance(answer, Value) and answer not in grown.case.root.counts:
        return evolve(way, no_answer=answer)
    return way
