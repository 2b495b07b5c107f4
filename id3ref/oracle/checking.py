"""Running the corpus against a program."""

import time
from collections.abc import Iterator, Sequence
from itertools import islice

from attrs import evolve

from id3ref._toolz import frequencies
from id3ref.errors import Id3Error
from id3ref.oracle.case import Case
from id3ref.oracle.corpus import corpus
from id3ref.oracle.generate import generated
from id3ref.oracle.judge import Fault, Finding
from id3ref.oracle.mistakes import CONSUMED, UNSEEN, diagnose
from id3ref.oracle.protocol import Command, Program, Trouble
from id3ref.oracle.replies import findings
from id3ref.oracle.report import Failure, Report, profile
from id3ref.oracle.shrink import smaller

MOST_CRASHES = 20
MOST_HANGS = 2
SHRINK_SECONDS = 60


def check(
    command: Sequence[str] | Program,
    *,
    cases: Sequence[str] = (),
    exact: bool = False,
    random: int = 0,
    seed: int = 0,
    shrink: bool = True,
    timeout: float = 10,
) -> Report:
    """Judge a command's reply to each case. The options are those of `id3ref check`.

    >>> import sys
    >>> always_yes = [sys.executable, "-c", "print('{\\"tree\\": \\"yes\\"}')"]
    >>> check(always_yes, cases=["weather"], shrink=False).failures[0].fault.rule
    'no-early-leaf'
    """
    if isinstance(command, str) or not command:
        raise Id3Error("give the program and its arguments as words: check -- python my_id3.py")
    if random < 0 or not timeout > 0 or isinstance(cases, str):
        raise Id3Error("random must be 0 or more, timeout above 0, and cases a list of patterns")
    program = command if callable(command) else Command(command, timeout)
    chosen = [*corpus(cases, exact), *islice(generated(seed), random)]
    results = list(_until_hopeless(_try(program, chosen, exact)))
    failures = [failure for _, failure in results if failure]
    policies = profile(finding for found, _ in results for finding in found)
    report = Report(len(chosen), len(results) - len(failures), failures, policies)
    if not failures:
        return report
    example, note = _example(failures), "not shrunk"
    passed = {case.id for case, (_, failure) in zip(chosen, results) if not failure}
    mistakes = diagnose([each.fault for each in failures], passed) + _of_crashes(program, failures)
    if shrink and not example.hung:
        example, note = _shrunk(program, example, exact)
    return evolve(
        report, mistakes=list(dict.fromkeys(mistakes)), example=example, example_note=note
    )


Result = tuple[list[Finding], Failure | None]


def _try(program: Program, cases: Sequence[Case], exact: bool) -> Iterator[Result]:
    for case, answer in zip(cases, program(cases)):
        if isinstance(answer, Trouble):
            yield [], Failure(case, Fault(answer.rule, answer.message), answer.stderr, answer.hung)
            continue
        found = findings(case, answer.fields, exact)
        fault = found[-1] if found else None
        yield found, Failure(case, fault, answer.stderr) if isinstance(fault, Fault) else None


def _until_hopeless(results: Iterator[Result]) -> Iterator[Result]:
    crashes = hangs = 0
    for found, failure in results:
        yield found, failure
        crashes += bool(failure and failure.fault.rule == "reply")
        hangs += bool(failure and failure.hung)
        if crashes == MOST_CRASHES or hangs == MOST_HANGS:
            return


def _example(failures: Sequence[Failure]) -> Failure:
    """The smallest case that breaks the rule that is broken most."""
    rules = frequencies(failure.fault.rule for failure in failures)
    return min(failures, key=lambda each: (each.hung, -rules[each.fault.rule], _cells(each.case)))


def _cells(case: Case) -> int:
    return len(case.rows) * (len(case.attributes) + 1)


def _of_crashes(program: Program, failures: Sequence[Failure]) -> list[str]:
    """A crash that goes away with the queries lies in prediction."""
    if any(failure.fault.rule == "no-mutation" for failure in failures):
        return [CONSUMED]
    crashed = [each.case for each in failures if each.fault.rule == "reply" and not each.hung]
    for case in [case for case in crashed if case.queries][:1]:
        seen = [{name: row[name] for name in case.attributes} for row in case.rows]
        as_sent, unasked, familiar = [
            isinstance(next(program([evolve(case, queries=queries)])), Trouble)
            for queries in (case.queries, [], seen)
        ]
        if as_sent and not unasked:
            return [CONSUMED + ", or prediction has some other fault" if familiar else UNSEEN]
    return []


def _shrunk(program: Program, failure: Failure, exact: bool) -> tuple[Failure, str]:
    [(_, alone)] = _try(program, [failure.case], exact)
    if alone is None:
        return failure, "which passes when sent alone: the program keeps state, or is random"
    failure, deadline = alone, time.monotonic() + SHRINK_SECONDS
    candidates = smaller(failure.case)
    while batch := list(islice(candidates, max(1, min(32, 20000 // _cells(failure.case))))):
        if time.monotonic() > deadline:
            return failure, f"shrunk for {SHRINK_SECONDS} seconds"
        for _, found in _try(program, batch, exact):
            # Shrinking a wrong answer into a crash would change the subject.
            if found and (found.fault.rule == "reply") == (failure.fault.rule == "reply"):
                failure, candidates = found, smaller(found.case)
                break
    return failure, "shrunk until no row or column can be dropped"
