"""Reports as marks: a table for a whole class, or Gradescope's results for one submission."""

from collections.abc import Iterator, Mapping, Sequence

from id3ref._toolz import groupby
from id3ref.oracle.judging.wording import fault_line
from id3ref.oracle.running.failure import Failure
from id3ref.oracle.running.report import Report
from id3ref.oracle.stages.outcome import STAGES, StageOutcome

POINTS_FOR_A_STAGE = 10  # Each case is worth one.


def table_of_marks(reports: Mapping[str, Report], named: Sequence[str]) -> list[list[str | int]]:
    """A header, and a row for each submission. `named` holds the stages that were asked for.

    >>> header, row = table_of_marks({"ann.py": Report(3, refusal="it is empty")}, ["gain"])
    >>> header
    ['file', 'verdict', 'passed', 'failed', 'not judged', 'cases', 'gain', 'predict', ...]
    >>> row
    ['ann.py', 'ERROR', 0, 0, 3, 3, 'NOT TESTED', 'NOT TESTED', 'it is empty']
    """
    stages = [stage for stage in STAGES if stage in named or stage == "predict"]
    rules = sorted({rule for report in reports.values() for rule in _failures_by_rule(report)})
    counts = ["passed", "failed", "not judged", "cases"]
    lost = [f"lost to {rule}" for rule in rules]
    rows = [list(_row(path, report, stages, rules)) for path, report in reports.items()]
    return [["file", "verdict", *counts, *stages, *lost, "likely mistake"], *rows]


def _row(
    path: str, report: Report, stages: Sequence[str], rules: Sequence[str]
) -> Iterator[str | int]:
    failed = len(report.failures)
    verdicts = {outcome.stage: outcome.verdict for outcome in report.stages}
    by_rule = _failures_by_rule(report)
    yield from [_one_line(path), report.verdict]
    yield from [report.passed, failed, report.cases - report.passed - failed, report.cases]
    yield from (verdicts.get(stage, "NOT TESTED") for stage in stages)
    yield from (len(by_rule.get(rule, [])) for rule in rules)
    yield _one_line("; ".join(_remarks(report)))


def _failures_by_rule(report: Report) -> Mapping[str, list[Failure]]:
    return groupby(lambda failure: failure.fault.rule, report.failures)


def _remarks(report: Report) -> list[str]:
    """The mistakes, the earliest stage's first; or else a fault, or why there is no verdict."""
    of_stages = [mistake for outcome in report.stages for mistake in outcome.mistakes]
    mistakes = list(dict.fromkeys([*of_stages, *report.mistakes]))
    reasons = [str(each) for each in report.stages if each.verdict in ("ERROR", "INCOMPLETE")]
    if report.example and not mistakes:
        reasons.append(fault_line(report.example.fault))
    # The feedback has the indented lines too, which quote the program's code and its output.
    lines = [*report.crash.splitlines(), *report.refusal.splitlines()]
    reasons += [line.rstrip(".") for line in lines if line and not line[0].isspace()]
    if report.verdict == "INCOMPLETE":
        reasons += [*report.doubts, *report.notes]
    return [*mistakes, *reasons]


def _one_line(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in " ".join(text.split()))


def gradescope_results(report: Report, named: Sequence[str]) -> dict[str, object]:
    """The contents of results.json. The most that can be scored is the same for every student.

    >>> gradescope_results(Report(3, refusal="it is empty"), [])["tests"]
    [{'name': 'cases that were not judged', 'score': 0, 'max_score': 3, 'output': 'it is empty'}]
    """
    outcomes = {outcome.stage: outcome for outcome in report.stages}
    tests = [_stage_test(outcomes.get(name, StageOutcome(name, "NOT TESTED"))) for name in named]
    tests += _case_tests(report)
    stages_passed = sum(outcomes[name].verdict == "PASS" for name in named if name in outcomes)
    return {
        "score": report.passed + POINTS_FOR_A_STAGE * stages_passed,
        "output": str(report),
        "tests": tests,
    }


def _stage_test(outcome: StageOutcome) -> dict[str, object]:
    score = POINTS_FOR_A_STAGE if outcome.verdict == "PASS" else 0
    output = "It could not be tested." if outcome.verdict == "NOT TESTED" else str(outcome)
    return _test(f"stage {outcome.stage}", score, POINTS_FOR_A_STAGE, output)


def _case_tests(report: Report) -> Iterator[dict[str, object]]:
    if report.passed:
        yield _test("cases that passed", report.passed, report.passed, "")
    for rule, failures in _failures_by_rule(report).items():
        examples = [each for each in report.examples if each.fault.rule == rule]
        yield _test(f"rule {rule}", 0, len(failures), str([*examples, *failures][0]))
    unjudged = report.cases - report.passed - len(report.failures)
    if unjudged:
        why = report.crash or report.refusal or "\n".join([report.unmarked(), *report.doubts])
        yield _test("cases that were not judged", 0, unjudged, why)


def _test(name: str, score: int, most: int, output: str) -> dict[str, object]:
    return {"name": name, "score": score, "max_score": most, "output": output}
