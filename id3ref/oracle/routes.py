"""The ways to put cases to a program, in the order in which they are tried.

The later ways are imported only when they are needed, which keeps most checks quick to start.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeAlias

from attrs import evolve

from id3ref.errors import Id3Error
from id3ref.oracle.python.orders import CertainCrash
from id3ref.oracle.python.sources import is_python
from id3ref.oracle.python.submission import Submission
from id3ref.oracle.running.adapter import Adapter
from id3ref.oracle.running.fitting import in_bits
from id3ref.oracle.running.printing import Script
from id3ref.oracle.running.report import Report
from id3ref.oracle.running.run import run
from id3ref.oracle.running.syllabus import Syllabus
from id3ref.oracle.running.trial_table import easy_case
from id3ref.oracle.stages.outcome import StageOutcome

Route: TypeAlias = Callable[[], Report]  # It raises `Id3Error` if it leads to no verdict.

_IN_BITS = "it takes only 0 and 1, so the cases were fitted to those. Other values were not tested"


def report_on(submission: Submission, syllabus: Syllabus, shrink: bool) -> Report:
    """Its stages and its tree. What cannot be judged has a reason, and spoils nothing else.

    >>> from id3ref.oracle import function
    >>> report_on(function("nowhere.py:id3"), Syllabus(["xor"]), shrink=False).refusal
    'nowhere.py: cannot read it: No such file or directory'
    """
    stages: list[StageOutcome] = []
    try:
        stages = submission.stages()
        report = _best(_routes(submission, syllabus, shrink)) if submission.has_a_tree else Report()
    except Id3Error as error:
        report = Report(len(syllabus.cases) if submission.has_a_tree else 0, refusal=str(error))
    return evolve(report, stages=(*stages, *report.stages))


def report_for_marks(submission: Submission, syllabus: Syllabus) -> Report:
    """The same for one of a class. If we cannot call the named learner, it runs as it stands.

    >>> from id3ref.oracle import function
    >>> report_for_marks(function("docs/adapters/script.py:grow"), Syllabus(["fish"])).passed
    1
    """
    report, orders = report_on(submission, syllabus, shrink=False), submission.orders
    if report.refusal and orders.name and _may_run_as_it_stands(submission, syllabus):
        with suppress(Id3Error):
            standing = _as_it_stands(submission, syllabus, shrink=False)
            why = report.refusal.splitlines()[0].removeprefix(f"{orders.path}: ").rstrip(".")
            doubt = f"we could not call {orders.name}, which was asked for ({why})"
            report = evolve(standing, stages=report.stages, doubts=(doubt, *standing.doubts))
    return evolve(report, needs_every_case=True)


def _may_run_as_it_stands(submission: Submission, syllabus: Syllabus) -> bool:
    """Is it Python that a printed tree, with a branch for each value, can tell us enough about?"""
    path = Path(submission.orders.path)
    is_enough = not syllabus.criterion.binary and "predict" not in submission.orders.stages
    return is_enough and path.exists() and is_python(path)


def _routes(submission: Submission, syllabus: Syllabus, shrink: bool) -> Iterator[Route]:
    orders = submission.orders
    if submission.start or not is_python(Path(orders.path)):
        yield partial(_as_it_stands, submission, syllabus, shrink)
        return
    is_by_value = not syllabus.criterion.binary
    by_calls = evolve(submission, orders=evolve(orders, is_by_value=is_by_value))
    yield partial(_by_calls, by_calls, syllabus, shrink)
    if not orders.name and _may_run_as_it_stands(submission, syllabus):
        yield partial(_as_it_stands, submission, syllabus, shrink)
    if is_by_value and Path(orders.path).exists():
        yield partial(_in_bits, submission, syllabus, shrink)


def _best(routes: Iterator[Route]) -> Report:
    """The first report in which it gets a split right. Short of that, another way may suit it."""
    reports, refusals = [], []
    for route in routes:
        try:
            reports.append(route())
        except Id3Error as error:
            refusals.append(str(error))
        if reports and _settles_it(reports[-1]):
            return reports[0] if reports[-1].crash else reports[-1]
    if reports:
        return reports[0]
    raise Id3Error("\n".join(filter(None, refusals)))


def _settles_it(report: Report) -> bool:
    if report.crash or any(case.root.can_gain for case in report.passes):
        return True
    return not any(each.case.root.can_gain for each in report.failures)


def _by_calls(submission: Submission, syllabus: Syllabus, shrink: bool) -> Report:
    try:
        return run(submission, syllabus.cases, shrink)
    except CertainCrash as crash:
        # The function that we found may be an old draft, which the program never calls.
        if not submission.orders.name and _may_run_as_it_stands(submission, syllabus):
            with suppress(Id3Error):
                return _as_it_stands(submission, syllabus, shrink)
        return Report(len(syllabus.cases), crash=str(crash))


def _as_it_stands(submission: Submission, syllabus: Syllabus, shrink: bool) -> Report:
    from id3ref.oracle.scripts.standing import report_as_it_stands

    return report_as_it_stands(submission, syllabus.fewer_cases, shrink)


def _in_bits(submission: Submission, syllabus: Syllabus, shrink: bool) -> Report:
    """It says nothing if it fails, since the first way has said why."""
    in_numbers = evolve(submission, orders=evolve(submission.orders, in_bits=True))
    try:
        report = run(in_numbers, list(map(in_bits, syllabus.fewer_cases)), shrink)
    except Id3Error:
        raise Id3Error("") from None
    if not any(case.root.can_gain for case in report.passes):
        raise Id3Error("")
    return evolve(report, notes=(_IN_BITS, *report.notes))


def report_on_command(program: Script | Adapter, syllabus: Syllabus, shrink: bool) -> Report:
    """A command that makes nothing of the cases as we give them may read a table of its own.

    >>> import sys
    >>> script = Script((sys.executable, "docs/adapters/script.py", "{csv}"), timeout=60)
    >>> report_on_command(script, Syllabus(["fish"]), shrink=False).verdict
    'PASS'
    """

    def as_we_give_them() -> Report:
        if isinstance(program, Script):
            return run(program, list(map(program.respelt, syllabus.fewer_cases)), shrink)
        report = run(program, syllabus.cases, shrink)
        if not report.passes and {each.fault.rule for each in report.failures} == {"reply"}:
            program.require_reply(easy_case(syllabus.cases[0]))
        return report

    try:
        return as_we_give_them()
    except Id3Error as refusal:
        from id3ref.oracle.scripts.commands import report_in_this_folder

        try:
            cases = syllabus.fewer_cases
            return report_in_this_folder(program.arguments, cases, shrink, program.timeout)
        except Id3Error as error:
            raise Id3Error(f"{refusal}\nNor is there a verdict as it stands: {error}") from None
