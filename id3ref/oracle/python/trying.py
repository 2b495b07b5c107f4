"""Making one call of a program's function, to see how far it gets."""

import sys
from types import FrameType
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from id3ref.oracle.python.calling import Call
from id3ref.oracle.python.errors import FAILURES, described, is_theirs, their_lines
from id3ref.oracle.python.host import Host
from id3ref.oracle.python.layout import sketch
from id3ref.oracle.python.routines import Returned, Routine
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.trial_table import WORDS

if TYPE_CHECKING:
    from _typeshed import TraceFunction


@frozen(eq=False)
class Attempt:
    """What came of one call."""

    call: Call
    outcome: Returned | BaseException
    lines: int  # How many different lines of the program ran shows how far it got.

    def __str__(self) -> str:
        if isinstance(self.outcome, Returned):
            return f"returned {sketch(self.outcome.result)}"
        return f"raised {described(self.outcome)}\n{their_lines(self.outcome, 1)}".rstrip()


def outcome_of(host: Host, routine: Routine, call: Call, case: Case) -> Returned | BaseException:
    """What a function returns or raises, when it is called on a case.

    >>> case = Case("tiny", [], "y", [{"y": "N"}])
    >>> outcome_of(Host(), Routine("len", lambda: len), Call("rows", ("table",)), case).result
    1
    """
    arguments, keywords = call.arguments(case), call.named_arguments(case)
    try:
        return host.run(lambda: routine(*arguments, **keywords), case)
    except FAILURES as error:
        return error


def attempt(host: Host, routine: Routine, call: Call, case: Case) -> Attempt:
    """Make a call. If it misses a column, try that as the program's own name for the target.

    >>> first_label = Routine("first_label", lambda: lambda rows: rows[0]["Play"])
    >>> case = Case("tiny", [], "y", [{"y": "N"}])
    >>> attempt(Host(), first_label, Call("rows", ("table",)), case).call.target
    'Play'
    """
    first = _traced(host, routine, call, case)
    missed = _missed_column(first)
    if call.target or missed is None:
        return first
    second = _traced(host, routine, evolve(call, target=missed), case)
    got_further = isinstance(second.outcome, Returned) or second.lines > first.lines
    is_past_that = second.lines == first.lines and _missed_column(second) != missed
    return second if got_further or is_past_that else first


def _traced(host: Host, routine: Routine, call: Call, case: Case) -> Attempt:
    lines: set[int] = set()

    def record(frame: FrameType, _event: str, _detail: object) -> "TraceFunction | None":
        """It follows each line of the program's own, and lets a library run at full speed."""
        file = frame.f_code.co_filename
        if not is_theirs(file) or file.startswith("<"):  # Libraries make code that has no file.
            return None
        lines.add(frame.f_lineno)
        return record

    earlier = sys.gettrace()
    sys.settrace(record)
    try:
        outcome = outcome_of(host, routine, call, case)
    finally:
        sys.settrace(earlier)
    return Attempt(call, outcome, len(lines))


def _missed_column(failed: Attempt) -> str | int | None:
    """The key in `row["Play"]` or `row[4]`, or the name in `frame.Play`, that was not there."""
    match failed.outcome:
        case KeyError(args=(str(name),)) | AttributeError(name=str(name)) if name not in WORDS:
            return name
        case KeyError(args=(int(position),)) if position > 0 and failed.call.form == "rows":
            return position
    return None
