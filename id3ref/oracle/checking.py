"""Checking a program: which cases it is given, and how it is run."""

from collections.abc import Sequence

from id3ref.algorithms.base import Algorithm
from id3ref.errors import Id3Error
from id3ref.oracle.judging.declared import criterion_of, judged
from id3ref.oracle.python.submission import Submission
from id3ref.oracle.routes import report_on, report_on_command
from id3ref.oracle.running.adapter import Adapter
from id3ref.oracle.running.printing import Script
from id3ref.oracle.running.processes import require_timeout
from id3ref.oracle.running.protocol import Program
from id3ref.oracle.running.report import Report
from id3ref.oracle.running.run import run
from id3ref.oracle.running.start import PLACEHOLDER
from id3ref.oracle.running.syllabus import Syllabus


def check(
    command: Sequence[str] | Program,
    *,
    cases: Sequence[str] = (),
    skip: Sequence[str] = (),
    algorithm: Algorithm | None = None,
    criterion: str | None = None,
    max_depth: int | None = None,
    one_against_rest: bool = False,
    exact: bool = False,
    random: int = 0,
    seed: int = 0,
    shrink: bool = True,
    timeout: float = 10,
) -> Report:
    """Judge a command, or a `function`, on each case, as `id3ref check` does.

    >>> import sys
    >>> always_yes = [sys.executable, "-c", "print('{\\"tree\\": \\"yes\\"}')"]
    >>> check(always_yes, cases=["weather"], shrink=False).failures[0].fault.rule
    'no-early-leaf'
    """
    program = command if callable(command) else _program_of(command, timeout)
    claimed = judged(criterion_of(algorithm), criterion, max_depth)
    syllabus = Syllabus(cases, skip, claimed, max_depth, one_against_rest, exact, random, seed)
    if isinstance(program, Script | Adapter):
        return report_on_command(program, syllabus, shrink)
    if not isinstance(program, Submission):
        return run(program, syllabus.cases, shrink)
    report = report_on(program, syllabus, shrink)
    if report.verdict == "ERROR":
        raise Id3Error(str(report) if report.stages else report.refusal)
    return report


def _program_of(command: Sequence[str], timeout: float) -> Program:
    if isinstance(command, str) or not command:
        raise Id3Error("give the program and its arguments as words: check -- python my_id3.py")
    require_timeout(timeout)
    words = tuple(map(str, command))
    reads_a_file = any(PLACEHOLDER in word for word in words)
    return Script(words, timeout) if reads_a_file else Adapter(words, timeout)
