"""Putting the cases to a program, and making a report of what is wrong with it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from attrs import evolve, frozen

from id3ref._toolz import groupby
from id3ref.frozen_map import FrozenMap
from id3ref.oracle.diagnosis.afterwards import afterwards
from id3ref.oracle.diagnosis.evidence import explains
from id3ref.oracle.diagnosis.mistakes import Mistake
from id3ref.oracle.diagnosis.naming import diagnose, in_common
from id3ref.oracle.judging.wording import profile
from id3ref.oracle.running.adapter import Adapter
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.failure import Failure
from id3ref.oracle.running.protocol import Program, Trouble
from id3ref.oracle.running.report import Report
from id3ref.oracle.running.results import Result, results, troubled
from id3ref.oracle.running.shrink import shrunk
from id3ref.oracle.stages.predicting import checked_predictions

MOST_EXAMPLES = 4
MOST_SETBACKS = {"crash": 20, "hang": 2, "stray": 3, "out of time": 2}  # Each costs a process.


@frozen
class _Cause:
    """A kind of failure, and the mistake behind it if that is known."""

    kind: str
    mistake: Mistake | None


def run(program: Program, cases: Sequence[Case], shrink: bool) -> Report:
    """Put the cases to a program, and say what is wrong with it.

    >>> case = Case("tiny", ["a"], "y", [{"a": "p", "y": "N"}])
    >>> run(lambda cases: iter([{"tree": "N"}]), [case], shrink=False).verdict
    'PASS'
    """
    judged = list(_until_hopeless(results(program, cases), program))
    mistakes = diagnose(judged) if any(result.fault for result in judged) else []
    names = [*(mistake.description for mistake in mistakes), *afterwards(program, judged)]
    found = _with_state_blamed(judged)
    failed = [result for result in found if result.fault]
    return Report(
        cases=len(cases),
        passes=tuple(result.case for result in found if result.is_pass),
        failures=tuple(map(Failure.of, failed)),
        not_judged=FrozenMap({result.case.id: result.excuse for result in found if result.excuse}),
        reasons=FrozenMap({result.case.id: result.reason for result in found if result.excuse}),
        profile=FrozenMap(profile(each for result in judged for each in result.found)),
        mistakes=tuple(dict.fromkeys(names)),
        examples=tuple(islice(_examples(program, failed, mistakes, shrink), MOST_EXAMPLES)),
        called=next((str(each.reply["called"]) for each in found if "called" in each.reply), ""),
        stages=tuple(checked_predictions(program, judged)),
        notes=tuple(_notes(found)),
    )


def _until_hopeless(found: Iterable[Result], program: Program) -> Iterator[Result]:
    """Give up on a program that keeps wasting time. Only an adapter's crashes waste much."""
    left = dict(MOST_SETBACKS)
    if not isinstance(program, Adapter):
        del left["crash"]
    for result in found:
        yield result
        has_died = result.trouble is not None and not result.reply
        setback = result.trouble.kind if result.trouble and has_died else result.excuse
        if setback in left:
            left[setback] -= 1
            if not left[setback]:
                return


def _with_state_blamed(found: Sequence[Result]) -> Sequence[Result]:
    """State that one call leaves for the next is one fault, so it costs one case."""
    stateful = [result for result in found if "state" in result.reply]
    if not stateful:
        return found
    blamed = next((result for result in stateful if result.is_pass), stateful[0])
    trouble = Trouble(str(blamed.reply["state"]), kind="state")
    return [troubled(each.case, each.reply, trouble) if each is blamed else each for each in found]


def _notes(found: Sequence[Result]) -> Iterable[str]:
    """The first reason given for each excuse, and what is known of how the program was run."""
    excused = [result for result in found if result.reply.get(result.excuse)]
    by_excuse = groupby(lambda result: result.excuse, excused)
    reasons = [f"{excuse}: {first.reply[excuse]}" for excuse, (first, *_) in by_excuse.items()]
    given = next((each.reply["notes"] for each in found if "notes" in each.reply), None)
    return [*reasons, *map(str, given)] if isinstance(given, list) else reasons


def _examples(
    program: Program, failed: Sequence[Result], mistakes: Sequence[Mistake], shrink: bool
) -> Iterator[Failure]:
    """The smallest failure for each mistake; then for each other kind, with what they share."""

    def cause_of(result: Result) -> _Cause:
        return _Cause(result.kind, next((m for m in mistakes if explains(m, result)), None))

    def urgency(cause: _Cause) -> tuple[bool, bool, int]:
        return cause.kind == "state", cause.mistake is not None, len(by_cause[cause])

    by_cause = groupby(cause_of, failed)
    shown: list[Mistake | str] = []
    for cause in sorted(by_cause, key=urgency, reverse=True):
        alike = [each for each in failed if each.kind == cause.kind]
        # A few failures that a named mistake just misses are most likely its doing too.
        is_leftover = not cause.mistake and len(by_cause[cause]) * 10 < len(alike)
        if is_leftover or (cause.mistake or cause.kind) in shown:
            continue
        shown.append(cause.mistake or cause.kind)
        least = _without_idle_queries(min(by_cause[cause], key=_size))
        example = shrunk(program, least, cause_of) if shrink else Failure.of(least)
        yield example if cause.mistake else evolve(example, in_common=in_common(alike))


def _size(result: Result) -> tuple[bool, int]:
    """A table with no attributes is small, but it is a poor example."""
    return not result.case.attributes, result.case.cells


def _without_idle_queries(result: Result) -> Result:
    is_in_the_tree = bool(result.reply) and result.kind not in ("prediction", "answers")
    if is_in_the_tree and "predictions" not in result.reply:
        return evolve(result, case=evolve(result.case, queries=[]))
    return result
