"""The process that runs a submission. It replies to each request with a line of JSON."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from attrs import asdict, evolve, frozen

from id3ref.errors import Id3Error
from id3ref.oracle.python.asking import USUAL_NAMES
from id3ref.oracle.python.calling import documented
from id3ref.oracle.python.connecting import CallFit, Connector
from id3ref.oracle.python.errors import crash_text, is_unfinished, uses_a_removed_feature
from id3ref.oracle.python.examining import Examinee, examinee
from id3ref.oracle.python.finding import measures_splits, possible_learners, reached_from
from id3ref.oracle.python.guessing import likely_calls, likely_forms
from id3ref.oracle.python.orders import Activity, CertainCrash, Orders
from id3ref.oracle.python.quiet import silence
from id3ref.oracle.python.routines import Returned, Routine
from id3ref.oracle.python.sources import names_used
from id3ref.oracle.python.workspace import Workspace
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.fitting import BITS, in_bits
from id3ref.oracle.running.trial_table import Resemblance, easy_case
from id3ref.oracle.stages.outcome import StageOutcome

_MOST_CALLS_IN_BITS = 24
_NEEDS_MORE_THAN_BITS = "it is given only 0 and 1, and such a case needs other labels or values"
_NAMES_OF_LEARNERS = "id3|build|create|grow|learn"
_ADVICE = (
    "That call may not be the one that it was written for. If so, name the right function, or add "
    "a function of (rows, attributes, target) that makes the right call and returns "
    "{attribute: {value: subtree}}."
)


@frozen
class _Contender:
    """A function that may be the learner, and its best call."""

    connector: Connector
    fit: CallFit

    @property
    def name(self) -> str:
        return self.connector.learner.name

    @property
    def grows_a_tree(self) -> bool:
        return self.fit.resemblance >= Resemblance.A_TREE

    @property
    def cannot_work(self) -> bool:
        return uses_a_removed_feature(self.fit.attempt.outcome)


def _main() -> None:
    """Serve the requests on standard input. What the program reads or prints goes elsewhere."""
    orders_line, *requests = sys.stdin.buffer.read().splitlines()
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")

    def send(message: Mapping[str, object]) -> None:
        replies.write(json.dumps(message) + "\n")  # The next announcement will flush it.

    def announce(activity: Activity) -> None:
        send(asdict(activity, recurse=False))
        replies.flush()

    silence()
    orders = Orders(**json.loads(orders_line))
    unloaded: Sequence[Id3Error] = ()
    try:
        workspace = Workspace(orders, announce)
        unloaded = workspace.unloaded
        for reply in _replies(workspace, orders, requests):
            send(reply)
    except CertainCrash as crash:
        send({"certain crash": str(crash)})
    except Id3Error as error:  # The learner may be in a file that could not be loaded.
        send({"refused": "\n".join(map(str, [*unloaded[:1], error]))})
    replies.flush()
    os._exit(0)  # A thread that the program started must not keep this process alive.


def _replies(
    workspace: Workspace, orders: Orders, requests: Iterable[bytes]
) -> Iterator[Mapping[str, object]]:
    ready = None
    notes = [str(each) for each in workspace.passed_over_that_matter()]
    for request in map(json.loads, requests):
        if "stage" in request:
            yield asdict(_stage(workspace, orders, request["stage"]))
        else:
            case = Case(**request)
            ready = ready or _examinee(workspace, orders, _easy_case(orders, case))
            cells = (cell for row in case.rows for cell in row.values())
            if orders.in_bits and any(cell not in BITS for cell in cells):
                yield {"unsupported": _NEEDS_MORE_THAN_BITS}
            else:
                yield {**ready.reply(case), "notes": notes}


def _easy_case(orders: Orders, like: Case) -> Case:
    if not orders.in_bits:
        return easy_case(like)
    easy = easy_case()  # Without its third colour, it has two values in each column.
    return in_bits(evolve(easy, rows=[row for row in easy.rows if row["colour"] != "blue"]))


def _stage(workspace: Workspace, orders: Orders, stage: str) -> StageOutcome:
    from id3ref.oracle.stages.functions import checked_stage  # Most processes have no need of it.

    try:
        return checked_stage(workspace, stage, workspace.find(orders.stages[stage]))
    except Id3Error as error:
        return StageOutcome(stage, "ERROR", message=str(error))


def _examinee(workspace: Workspace, orders: Orders, easy: Case) -> Examinee:
    predict = orders.stages.get("predict")
    forms = [documented(orders.form).form] if orders.form else likely_forms(workspace.source())

    def contender(learner: Routine) -> _Contender | None:
        connector = Connector(workspace, learner, easy, [predict] if predict else USUAL_NAMES)
        calls = likely_calls(learner.parameters(), forms)
        if orders.in_bits:
            likely = calls[:_MOST_CALLS_IN_BITS]
            calls = [evolve(call, labels=(0, 1), as_numbers=True) for call in likely] + likely
        return _Contender(connector, connector.best_of(calls)) if calls else None

    chosen = contender(workspace.find(orders.name)) if orders.name else _found(workspace, contender)
    if not chosen:
        raise Id3Error(f"{orders.name} takes no table. {_ADVICE}")
    _require_connected(workspace, chosen, is_form_known=bool(orders.form))
    if orders.is_by_value and not easy.root.task.numeric:
        _require_no_thresholds(workspace, chosen)
    return examinee(chosen.connector, chosen.fit.connection, demands_predict=bool(predict))


def _require_no_thresholds(workspace: Workspace, chosen: _Contender) -> None:
    """With thresholds between words, its answers would differ from ID3's, though it be right."""
    connection = chosen.fit.connection
    is_known_by_answers = not connection.layout and not connection.printer
    if is_known_by_answers and "threshold" in workspace.source().lower():
        raise Id3Error(
            f"no verdict: {chosen.name} may split text at thresholds, and we cannot read its "
            "nodes. To check it on numbers, give --case numeric"
        )


def _found(workspace: Workspace, contender: Callable[[Routine], _Contender | None]) -> _Contender:
    """The one function that grows a tree, leaving aside any that another such function calls."""
    used = names_used(workspace.statements)
    tried = _tried(list(possible_learners(workspace.modules, used)), used, contender)
    if not tried:
        raise Id3Error(
            "no function in it both takes a table and calls itself, as a learner does. Name the "
            "learner or, for a script that reads a file, use: check -- python SCRIPT {csv}"
        )
    learners = [each for each in tried if each.grows_a_tree]
    outermost = [each for each in learners if not _is_called_by(learners, each, used)] or learners
    if len(outermost) > 1:
        names = " and ".join(f"{e.name} ({e.connector.learner.place()})" for e in outermost)
        raise Id3Error(f"it has more than one learner, {names}; name the one to check")
    # If none grows a tree, the message is best about one whose name says that it should.
    named_so = [each for each in tried if re.search(_NAMES_OF_LEARNERS, each.name.lower())]
    return max(outermost or named_so or tried, key=lambda each: each.fit.promise())


def _tried(
    routines: Sequence[Routine],
    used: Mapping[str, set[str]],
    contender: Callable[[Routine], _Contender | None],
) -> list[_Contender]:
    """Those that measure no split, as printers do not, are tried only if the rest show nothing."""
    likely = [each for each in routines if measures_splits(_defined_as(each.name), used)]
    tried = list(filter(None, map(contender, likely)))
    if not any(each.grows_a_tree or each.cannot_work for each in tried):
        tried += filter(None, (contender(each) for each in routines if each not in likely))
    return tried


def _is_called_by(
    others: Sequence[_Contender], one: _Contender, used: Mapping[str, set[str]]
) -> bool:
    callers = {_defined_as(each.name) for each in others} - {_defined_as(one.name)}
    return any(_defined_as(one.name) in reached_from(caller, used) for caller in callers)


def _defined_as(name: str) -> str:
    """`Tree.fit` is defined as `fit`."""
    return name.rpartition(".")[-1]


def _require_connected(workspace: Workspace, chosen: _Contender, is_form_known: bool) -> None:
    """If no call gave a tree, we may have called it wrongly, so there is no verdict."""
    attempt = chosen.fit.attempt
    outcome = attempt.outcome
    if chosen.fit.resemblance > Resemblance.NOTHING or is_unfinished(outcome):
        return
    if not isinstance(outcome, Returned):
        if excuse := workspace.excuse(outcome):
            raise Id3Error(f"no verdict on {chosen.name}: {excuse}")
        if chosen.cannot_work:
            raise CertainCrash(f"Called as {chosen.name}{attempt.call}, {crash_text(outcome)}")
        if is_form_known:  # The user has said what it takes, so a crash is its own fault.
            return
    unreadable = ", which cannot be read as a tree" if isinstance(outcome, Returned) else ""
    raise Id3Error(
        f"no verdict: no call gave a tree of an easy table. {chosen.name}{attempt.call} got "
        f"furthest, and {attempt}{unreadable}\n{_ADVICE}"
    )
