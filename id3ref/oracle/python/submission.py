"""A Python file, a notebook or a student's folder, as a program that the checker can run."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from attrs import asdict, evolve, field, frozen

from id3ref.errors import Id3Error
from id3ref.frozen_map import FrozenMap
from id3ref.oracle.python.calling import documented
from id3ref.oracle.python.orders import OUR_OWN_WORK, Activity, CertainCrash, Orders
from id3ref.oracle.python.sources import is_python
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.processes import (
    STEADY,
    Ending,
    Launch,
    execute,
    python_running,
    require_timeout,
)
from id3ref.oracle.running.protocol import Answer, Reply, Trouble, request, trouble_of
from id3ref.oracle.running.start import Start, given_start
from id3ref.oracle.stages.outcome import StageOutcome, in_order_of_stages

MOST_RESTARTS = 5  # for top-level statements that stall or end the process
_NAME = r"\w+(\.\w+)?"
_ACTIVITY = b'{"doing"'  # how a line begins that is no reply


def function(
    where: str,
    *,
    input: str | None = None,
    timeout: float = 10,
    stages: Mapping[str, str] | None = None,
    arguments: str | None = None,
    answers: str | None = None,
) -> "Submission":
    """The learner that `FILE:NAME` names, as a program for `check`. `FILE` alone finds it.

    >>> from id3ref.oracle import check
    >>> check(function("docs/adapters/learner.py:id3"), cases=["weather"]).called
    'id3(rows, attributes, target)'
    """
    path, _, name = where.rpartition(":")
    if not path or not re.fullmatch(_NAME, name) or Path(where).exists():
        path, name = where, ""
    return submission(path, name, input, timeout, stages or {}, given_start(arguments, answers))


def submission(
    path: str,
    name: str,
    input: str | None,
    timeout: float,
    stages: Mapping[str, str],
    start: Start | None = None,
    has_classmates: bool = False,
) -> "Submission":
    """A submission, once its options have been checked.

    >>> submission("trees.py", "grow()", None, 10, {})
    Traceback (most recent call last):
    id3ref.errors.Id3Error: 'grow()' is not the name of a function, such as id3 or Tree.fit
    """
    require_timeout(timeout)
    for each in [*filter(None, [name]), *stages.values()]:
        if not re.fullmatch(_NAME, each):
            raise Id3Error(f"{each!r} is not the name of a function, such as id3 or Tree.fit")
    if start and (name or input or stages):
        raise Id3Error(
            "`arguments=` and `answers=` are for a program that is run as it stands, "
            "so name no function, stage or input"
        )
    form = documented(input).form if input else ""
    ordered = FrozenMap(in_order_of_stages(stages))
    return Submission(Orders(path, name, form, ordered, timeout, has_classmates), start)


@frozen
class _Session:
    """What one process replied, and what it was doing when it ended."""

    replies: Sequence[Reply]
    last: Activity
    ending: Ending


@frozen
class Submission:
    """A program in Python, which runs in a child process."""

    orders: Orders
    start: Start | None = None  # If the user has said how to start it, it is run as it stands.
    stop: Event = field(factory=Event)  # Another thread sets this to end the run.

    @property
    def has_a_tree(self) -> bool:
        """If stages are named and no learner is, then only those stages are checked."""
        stages = self.orders.stages
        return bool(self.orders.name) or not stages or "predict" in stages

    def __call__(self, cases: Sequence[Case]) -> Iterator[Answer]:
        """An answer for each case."""
        for case, answer in zip(cases, self._answers([request(case) for case in cases])):
            is_late = isinstance(answer, Trouble) and answer.kind == "hang"
            if is_late and not case.is_large:  # A busy machine may be to blame.
                yield {"out of time": "it waited or worked for too long inside a library"}
            else:
                yield answer

    def stages(self) -> list[StageOutcome]:
        """The outcome of each stage that is checked without a tree."""
        names = [stage for stage in self.orders.stages if stage != "predict"]
        if not is_python(Path(self.orders.path)):
            why = "only a Python function can be checked by itself."
            return [StageOutcome(name, "ERROR", message=why) for name in self.orders.stages]
        requests = [json.dumps({"stage": stage}).encode() + b"\n" for stage in names]
        return list(map(_stage_outcome, names, self._answers(requests)))

    def _answers(self, requests: Sequence[bytes]) -> Iterator[Answer]:
        """A process that stalls or dies is replaced by another, which goes on past that point."""
        orders = self.orders
        while requests:
            session = self._session(orders, requests)
            for reply in session.replies:
                if "certain crash" in reply:
                    raise CertainCrash(str(reply["certain crash"]))
                if "refused" in reply:
                    raise Id3Error(f"{orders.path}: {reply['refused']}")
                yield reply
            requests = requests[len(session.replies) :]
            if not requests:
                return
            trouble = trouble_of(session.ending, orders.timeout) or Trouble("it ended its process")
            if session.last.doing == "call":
                yield trouble
                requests = requests[1:]
            elif session.last.doing == "statement" and len(orders.too_slow) < MOST_RESTARTS:
                orders = evolve(orders, too_slow=(*orders.too_slow, session.last.place))
            else:
                why = f"while we were finding out how to call it, {trouble.message}"
                yield {"refused": f"{orders.path}: no verdict: {why}\n{trouble.stderr}".rstrip()}
                requests = requests[1:]

    def _session(self, orders: Orders, requests: Sequence[bytes]) -> _Session:
        command = python_running("id3ref.oracle.python.child")
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            first = json.dumps(asdict(evolve(orders, scratch=str(Path(scratch).resolve()))))
            stdin = b"".join([first.encode(), b"\n", *requests])
            launch = Launch(command, OUR_OWN_WORK.seconds, stdin, STEADY, self.stop)
            ending = execute(launch, lambda lines: _last_activity(lines.splitlines()).seconds)
        *lines, _unfinished = ending.stdout.split(b"\n")
        replies = [_message(line) for line in lines if not line.startswith(_ACTIVITY)]
        return _Session(replies, _last_activity(lines), ending)


def _stage_outcome(stage: str, answer: Answer) -> StageOutcome:
    if isinstance(answer, Trouble):
        return StageOutcome(stage, "ERROR", message=answer.message)
    if "refused" in answer:
        return StageOutcome(stage, "ERROR", message=str(answer["refused"]))
    return StageOutcome.from_json(answer)


def _message(line: bytes) -> Reply:
    """A program that writes to streams it did not open must not end a whole class's run."""
    try:
        return dict(json.loads(line))
    except (ValueError, TypeError, RecursionError):
        return {"refused": "no verdict: it wrote among the checker's own messages"}


def _last_activity(lines: Sequence[bytes]) -> Activity:
    if lines and lines[-1].startswith(_ACTIVITY):
        return Activity(**json.loads(lines[-1]))
    return OUR_OWN_WORK
