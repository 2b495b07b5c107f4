"""Putting cases to a Python learner, once it is known how to call it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import asdict, evolve, frozen

from id3ref.errors import Id3Error
from id3ref.oracle.python.asking import Grown, askings
from id3ref.oracle.python.connecting import Connection, Connector
from id3ref.oracle.python.errors import described, is_unfinished, their_lines, unfinished_part
from id3ref.oracle.python.host import Host
from id3ref.oracle.python.routines import Returned, Routine, defined_at
from id3ref.oracle.python.showing import TreePrinter, is_printable
from id3ref.oracle.python.trying import outcome_of
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.trial_table import Resemblance, right_answers, tree_resemblance
from id3ref.oracle.stages.outcome import AWAITS_THE_TREE, StageOutcome
from id3ref.values import Row

if TYPE_CHECKING:  # The process that runs a submission starts sooner without this module.
    from id3ref.oracle.running.protocol import Reply

LEAVES_STATE = (
    "one call leaves something behind for the next, so the same table gives another tree the "
    "second time. Look for a default argument such as `tree={}`, or for a list or a dict "
    "outside the function, or in the body of a class, that it changes"
)
_LABEL_IN_DOUBT = "a leaf has a label, but not where its others have; a `predict` would settle it"


@frozen
class Examinee:
    """A learner that is ready to be given cases."""

    host: Host
    learner: Routine
    connection: Connection
    keeps_state: bool = False
    predictor: StageOutcome | None = None  # what is known of its `predict` before any case

    def reply(self, case: Case) -> Reply:
        """Its reply to a case, with what we know of it besides."""
        if self.keeps_state:  # So that this one fault does not fail every other rule.
            self.host.reload()
        reply = {**self.bare_reply(case), "called": f"{self.learner.name}{self.connection.call}"}
        if self.keeps_state:
            reply["state"] = LEAVES_STATE
        if self.predictor:
            reply["predictor"] = asdict(self.predictor)
        return reply

    def bare_reply(self, case: Case) -> Reply:
        """Its tree or its predictions, or why there are none."""
        call = self.connection.call
        if not call.suits(case):
            return {"unsupported": call.why_not(case)}
        outcome = outcome_of(self.host, self.learner, call, case)
        if isinstance(outcome, Returned):
            return self._read(outcome, case)
        if is_unfinished(outcome):
            return {"unfinished": unfinished_part(outcome)}
        if excuse := self.host.excuse(outcome):
            return {"refused": f"no verdict: {excuse}"}
        if isinstance(outcome, TimeoutError):
            return {"error": str(outcome), "hung": True, "traceback": their_lines(outcome, 1)}
        return {"error": f"it raised {described(outcome)}", "traceback": their_lines(outcome, 3)}

    def _read(self, returned: Returned, case: Case) -> Reply:
        grown, asking = self.connection.grown(returned, case), self.connection.asking
        reply = self._tree(grown)
        if not asking or ("tree" in reply and case.is_large):
            return reply
        answers = asking.answers(self.host, grown, case.queries)
        # Beside a tree, the answers are a stage of their own. Without one, they are all we have.
        return {**reply, "answers": answers} if "tree" in reply else {"predictions": answers}

    def _tree(self, grown: Grown) -> Reply:
        if self.connection.printer:
            return self._printed(self.connection.printer, grown)
        if not self.connection.layout:
            return {"unread": "neither its tree nor its predictions can be read"}
        tree = self.connection.tree(grown.returned, grown.case)
        if self._is_in_doubt(tree, grown.returned, grown.case):
            return {"unread": _LABEL_IN_DOUBT}
        return {"tree": tree}

    def _printed(self, printer: TreePrinter, grown: Grown) -> Reply:
        if grown.case.is_large or not is_printable(grown.case):
            return {"unsupported": "its tree is read as it prints it, so tables must be plain"}
        try:
            return {"tree": printer.tree(self.host, grown)}
        except Id3Error as error:
            return {"unread": str(error)}

    def _is_in_doubt(self, tree: object, returned: Returned, case: Case) -> bool:
        """Is the tree wrong as we read it, where a leaf may keep its label in another field?"""
        if not self.connection.layout or self.connection.layout.label is None:
            return False
        if tree == self.connection.tree(returned, case, is_lenient=True):
            return False
        return tree_resemblance(case, tree) != Resemblance.RIGHT


def examinee(
    connector: Connector, connection: Connection, demands_predict: bool, was_right: bool = False
) -> Examinee:
    """Get a learner ready: find its `predict`, measure its needs, and see if it keeps state.

    `was_right` says whether it got the easy table right when it was first called.

    >>> from id3ref import build
    >>> from id3ref.oracle.python.calling import Call
    >>> from id3ref.oracle.running.trial_table import easy_case
    >>> connector = Connector(Host(), Routine("build", lambda: build), easy_case())
    >>> ready = examinee(connector, Connection(Call("rows", ("table", "target"))), False)
    >>> ready.reply(Case("tiny", ["a"], "y", [{"a": "p", "y": "N"}]))
    {'tree': 'N', 'called': 'build(rows, target)'}
    """
    host, learner, easy = connector.host, connector.learner, connector.easy
    keeps_state = _keeps_state(Examinee(host, learner, connection), easy, was_right)
    if keeps_state:
        host.reload()
    outcome = outcome_of(host, learner, connection.call, easy)
    returned = outcome if isinstance(outcome, Returned) else Returned(None)
    if not connection.asking:
        connection = evolve(connection, asking=connector.asking_for(connection, returned, easy))
    predictor = _predictor(connector, connection, returned, demands_predict)
    ready = Examinee(host, learner, connection, keeps_state, predictor)
    if keeps_state:
        host.reload()
    host.calibrate(lambda: ready.bare_reply(easy))
    return ready


def _keeps_state(learner: Examinee, easy: Case, was_right: bool) -> bool:
    """Does its reply to a table depend on the tables that it was given before?"""
    reply, reload, other = learner.bare_reply, learner.host.reload, _with_columns_swapped(easy)
    after_easy = reply(other)
    if not reload():
        # The table has no ties, so a right program can give only one reply, even if it draws lots.
        return was_right and not _is_right(reply(easy), easy)
    fresh = reply(other)
    if fresh == after_easy:
        return False
    reload()  # Our own wrong calls may have made the difference, so we look again without them.
    reply(easy)
    if reply(other) == fresh:
        return False
    reload()
    return reply(other) == fresh  # If not, it is merely random.


def _is_right(reply: Reply, easy: Case) -> bool:
    if "tree" in reply:
        return tree_resemblance(easy, reply["tree"]) == Resemblance.RIGHT
    return reply.get("predictions") == right_answers(easy)


def _with_columns_swapped(easy: Case) -> Case:
    """A table of the same size and names, but with another tree. A cache would confuse the two."""
    first, second, _third = easy.attributes
    swap = {first: second, second: first}

    def swapped(row: Row) -> Row:
        return {name: row[swap.get(name, name)] for name in row}

    return evolve(easy, rows=map(swapped, easy.rows), queries=map(swapped, easy.queries))


def _predictor(
    connector: Connector, connection: Connection, returned: Returned, is_demanded: bool
) -> StageOutcome | None:
    """A program that has no `predict` has no such stage, unless one was named."""
    if callable(returned.result) and not is_demanded:
        return None
    if asking := connection.asking:
        return StageOutcome("predict", "PASS", str(asking), defined_at(asking.find(returned)))
    ways = askings(connector.host, returned, connector.predict_names, connection.call.form)
    way = next(ways, None)
    if way and connection.is_one_answer(returned, connector.easy):
        return AWAITS_THE_TREE
    if way:
        why = (
            f"no call of {way.name} gave the labels of its own tree. It should take the tree "
            "(unless it is a method) and a row as a dict or a list, and return the label."
        )
        return StageOutcome("predict", "ERROR" if is_demanded else "NOT TESTED", message=why)
    if is_demanded:
        why = f"there is no {connector.predict_names[0]} that takes a tree and a row."
        return StageOutcome("predict", "ERROR", message=why)
    return None
