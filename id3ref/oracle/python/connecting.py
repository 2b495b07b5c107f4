"""Finding out how a learner is called and what it returns, by trying it on one easy table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from attrs import evolve, frozen

from id3ref.errors import Id3Error
from id3ref.oracle.python.asking import Asking, Grown, askings, best_asking
from id3ref.oracle.python.calling import Call
from id3ref.oracle.python.errors import is_unfinished
from id3ref.oracle.python.guessing import likely_labels, likely_targets
from id3ref.oracle.python.host import Host
from id3ref.oracle.python.layout import NESTED, NodeLayout, layouts
from id3ref.oracle.python.routines import Returned, Routine
from id3ref.oracle.python.showing import TreePrinter, printer_of
from id3ref.oracle.python.trying import Attempt, attempt, outcome_of
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.trial_table import (
    ATTRIBUTES,
    Resemblance,
    followed,
    has_only_labels,
    leaves,
    right_answers,
    tiny_case,
    tree_resemblance,
    with_labels_swapped,
)
from id3ref.oracle.trees.coverage import by_value
from id3ref.values import Value

MOST_ALTERNATIVES = 8  # other calls to try, once one has given a tree that is not right
_SURE_ROLES = {"table", "attributes", "target"}


@frozen
class Connection:
    """How to call a learner, how to read its tree, and how to ask it for predictions."""

    call: Call
    layout: NodeLayout | None = NESTED  # None if we cannot read its nodes
    asking: Asking | None = None
    printer: TreePrinter | None = None

    def grown(self, returned: Returned, case: Case) -> Grown:
        """What it returned, with all that is needed to ask it for predictions."""
        labels = {word: label for label, word in self.call.spelling(case).items()}
        root = (self.layout or NESTED).root_of(returned.result)
        return Grown(case, returned, root, labels, self.call.as_numbers)

    def tree(self, returned: Returned, case: Case, is_lenient: bool = False) -> object:
        """Its tree in the nested form. A tree that contains itself has none."""
        layout = evolve(self.layout or NESTED, is_lenient=is_lenient)
        try:
            tree = layout.read(returned.result, case.attributes, self.grown(returned, case).labels)
            return by_value(tree, case.root.task.columns) if self.call.as_numbers else tree
        except RecursionError:
            return ["a tree that contains itself"]

    def is_one_answer(self, returned: Returned, case: Case) -> bool:
        """Do its leaves all agree? A wrong call of `predict` would then look like a right one."""
        if not self.layout:
            return False
        return len(set(map(repr, leaves(self.tree(returned, case))))) < 2


@frozen
class CallFit:
    """How well one call, and the best way to read its result, did on a table."""

    attempt: Attempt
    connection: Connection
    resemblance: Resemblance

    @property
    def is_final(self) -> bool:
        """Is no other call worth trying? Another could only get less far, or waste more time."""
        outcome = self.attempt.outcome
        return is_unfinished(outcome) or isinstance(outcome, TimeoutError)

    def promise(self) -> tuple[int, int]:
        """A key by which the greatest is the most like a right answer, or else got furthest."""
        return self.resemblance, self.attempt.lines


@frozen
class Connector:
    """Tries calls on one learner.

    >>> from id3ref import build
    >>> from id3ref.oracle.running.trial_table import easy_case
    >>> calls = [Call("lists", ("table", "target")), Call("rows", ("table", "target"))]
    >>> best = Connector(Host(), Routine("build", lambda: build), easy_case()).best_of(calls)
    >>> str(best.connection.call), best.resemblance.name
    ('(rows, target)', 'RIGHT')
    """

    host: Host
    learner: Routine
    easy: Case
    predict_names: Sequence[str] = ()

    def best_of(self, calls: Sequence[Call]) -> CallFit:
        """The call whose result is most like a right one or, failing that, gets furthest."""
        fits = []
        for call in calls:
            fits.append(self._fit(call, self.easy))
            if fits[-1].is_final:
                return fits[-1]
            if fits[-1].resemblance >= Resemblance.A_TREE:
                break
        best = max(fits, key=CallFit.promise)
        if best.resemblance < Resemblance.RIGHT:
            best = self._improved(best, self._alternatives(fits, untried=calls[len(fits) :]))
        return self._confirmed(best) if best.resemblance >= Resemblance.A_TREE else best

    def _alternatives(self, fits: Sequence[CallFit], untried: Iterable[Call]) -> Iterator[Call]:
        """A wrong tree may be our doing, if the program has fixed its labels or its target."""
        ranked = sorted(fits, key=CallFit.promise, reverse=True)
        best, *others = [fit.connection.call for fit in ranked]
        source = self.host.source()
        pairs = list(likely_labels(source))
        yield from (evolve(best, labels=pair) for pair in pairs)
        if not best.target:
            yield from (evolve(best, target=name) for name in likely_targets(source))
        yield from islice((each for each in untried if each.form == best.form), MOST_ALTERNATIVES)
        if ranked[0].resemblance == Resemblance.NOTHING:
            for call in others[:MOST_ALTERNATIVES]:
                yield from (evolve(call, labels=pair) for pair in pairs)

    def _improved(self, best: CallFit, others: Iterable[Call]) -> CallFit:
        for other in others:
            fit = self._fit(other, self.easy)
            if fit.resemblance > max(best.resemblance, Resemblance.SOMETHING):
                best = fit
            if best.resemblance == Resemblance.RIGHT:
                break
        return best

    def _confirmed(self, best: CallFit) -> CallFit:
        """It may expect a header row, or the target among the attributes. A tiny table tells."""
        call, tiny = best.connection.call, tiny_case(self.easy)

        def is_right_on_tiny(each: Call) -> bool:
            return self._fit(each, tiny).resemblance == Resemblance.RIGHT

        if is_right_on_tiny(call):
            return best
        for other in filter(is_right_on_tiny, _near(call)):
            fit = self._fit(other, self.easy)
            if fit.resemblance >= best.resemblance:
                return fit
        return best

    def _fit(self, call: Call, case: Case) -> CallFit:
        tried = attempt(self.host, self.learner, call, case)
        if not isinstance(tried.outcome, Returned):
            return CallFit(tried, Connection(tried.call), Resemblance.NOTHING)
        best = CallFit(tried, Connection(tried.call), Resemblance.NOTHING)
        for layout in layouts(tried.outcome.result):
            connection = Connection(tried.call, layout)
            resemblance = _resemblance(connection, tried.outcome, case)
            if resemblance > best.resemblance:
                fit = CallFit(tried, connection, resemblance)
                best = best if self._may_be_misread(fit, tried.outcome, case) else fit
            if resemblance == Resemblance.RIGHT:
                break
        if best.resemblance >= Resemblance.A_TREE or isinstance(tried.outcome.result, Value):
            return best
        by_printing = self._by_printing(tried, tried.outcome, case)
        by_answers = self._by_answers(tried, tried.outcome, case)
        return max(best, by_printing, by_answers, key=CallFit.promise)

    def _may_be_misread(self, fit: CallFit, returned: Returned, case: Case) -> bool:
        """A right tree proves that we read its own nodes rightly. A wrong one needs more proof.

        What we take for its leaves must have no nodes below them, and must change with the labels.
        """
        connection = fit.connection
        if fit.resemblance != Resemblance.A_TREE or connection.layout == NESTED:
            return False
        if connection.layout and connection.layout.stops_short(returned.result):
            return True
        tree, swapped = self._read(connection, returned, case), with_labels_swapped(case)
        again = outcome_of(self.host, self.learner, connection.call, swapped)
        return isinstance(again, Returned) and self._read(connection, again, swapped) == tree

    def _read(self, connection: Connection, returned: Returned, case: Case) -> object:
        if connection.layout:
            return connection.tree(returned, case)
        if connection.printer:
            with suppress(Id3Error):
                return connection.printer.tree(self.host, connection.grown(returned, case))
        return None

    def _by_printing(self, tried: Attempt, returned: Returned, case: Case) -> CallFit:
        """Where its nodes cannot be read, a program may print them in a form that can."""
        connection = Connection(tried.call, None, printer=printer_of(self.host, returned))
        tree = self._read(connection, returned, case)
        fit = CallFit(tried, connection, tree_resemblance(case, tree))
        is_in_doubt = self._may_be_misread(fit, returned, case)
        return evolve(fit, resemblance=Resemblance.NOTHING) if is_in_doubt else fit

    def _by_answers(self, tried: Attempt, returned: Returned, case: Case) -> CallFit:
        """Failing that too, it is known by its predictions."""
        asking = self.asking_for(Connection(tried.call, None), returned, case)
        connection = Connection(tried.call, None, asking)
        if not asking:
            return CallFit(tried, connection, Resemblance.NOTHING)
        answers = asking.answers(self.host, connection.grown(returned, case), case.queries)
        if answers == right_answers(case):
            return CallFit(tried, connection, Resemblance.RIGHT)
        # Wrong answers may come of a wrong call, unless it was written to return a function.
        resemblance = Resemblance.SOMETHING if callable(returned.result) else Resemblance.NOTHING
        return CallFit(tried, connection, resemblance)

    def asking_for(self, connection: Connection, returned: Returned, case: Case) -> Asking | None:
        """How to ask for predictions, if it makes any and we can be sure of the way."""
        expected: Sequence[object] = right_answers(case)
        if connection.is_one_answer(returned, case):
            return None
        if connection.layout and not case.root.task.numeric:
            expected = [followed(connection.tree(returned, case), row) for row in case.queries]
        ways = askings(self.host, returned, self.predict_names, connection.call.form)
        return best_asking(self.host, connection.grown(returned, case), ways, expected)


def _near(call: Call) -> Iterator[Call]:
    """The calls that differ from this one only in what the easy table cannot show."""
    if "attributes" in call.roles:
        roles = ["attributes + [target]" if role == "attributes" else role for role in call.roles]
        yield evolve(call, roles=tuple(roles))
    if call.form == "lists":
        yield evolve(call, form="lists under a header")


def _resemblance(connection: Connection, returned: Returned, case: Case) -> Resemblance:
    tree = connection.tree(returned, case)
    resemblance = tree_resemblance(case, tree)
    if resemblance > Resemblance.NOTHING or connection.layout != NESTED:
        return resemblance
    if isinstance(tree, Mapping):
        return Resemblance.SOMETHING if set(tree) <= set(ATTRIBUTES) else Resemblance.NOTHING
    # A lone leaf may be our own doing, if we have made up a depth or a default.
    is_leaf = tree is not None and has_only_labels(case, tree)
    is_sure = set(connection.call.roles) <= _SURE_ROLES
    return Resemblance.SOMETHING if is_leaf and is_sure else Resemblance.NOTHING
