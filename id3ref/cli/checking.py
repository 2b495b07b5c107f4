"""The commands that judge other programs."""

import csv
import io
import json
import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from id3ref.cli.command import Command, Printout
from id3ref.cli.declared import add_algorithm, algorithm_of
from id3ref.cli.progress import note, stage
from id3ref.errors import Id3Error


def _add_shared(command: ArgumentParser, level: str) -> None:
    add = command.add_argument
    add(
        "--stage",
        action="append",
        default=[],
        metavar="STAGE=NAME",
        help="check the function NAME by itself; STAGE is entropy, gain, choose or predict",
    )
    add(
        "--input",
        choices=["rows", "lists", "dataframe"],
        help="the form of table that the learner takes (found by trying)",
    )
    add("--arguments", metavar="WORDS", help='to run it with, as in "{csv} {csv} 0"')
    add("--answers", metavar="WORDS", help='to type at its prompts, as in "{csv} yes"')
    add(
        "--case",
        action="append",
        default=[],
        metavar="PATTERN",
        help=f"run only the cases with this id (tie-*), rule or level ({level})",
    )
    add("--skip", action="append", default=[], metavar="PATTERN", help="leave such cases out")
    add("--timeout", type=float, default=10, metavar="SECONDS", help="to wait for a reply (10)")
    add_algorithm(command)


def _stages(arguments: Namespace) -> dict[str, str]:
    stages = {}
    for given in arguments.stage:
        stage_name, equals, function = given.partition("=")
        if not equals or stage_name in stages:
            raise Id3Error(f"give each stage once, as in --stage gain=info_gain; not {given!r}")
        stages[stage_name] = function
    return stages


def _check_arguments(command: ArgumentParser) -> None:
    add = command.add_argument
    add(
        "program",
        nargs="*",
        metavar="PROGRAM",
        help="a source file, notebook or folder; or, after --, a command, where {csv} is a table",
    )
    add(
        "--function",
        metavar="FILE[:NAME]",
        help="or a Python file, with the name of the function or class that learns",
    )
    _add_shared(command, "default")
    add("--exact", action="store_true", help="demand id3ref's own tree, on the near ties too")
    add("--random", type=int, default=0, metavar="N", help="add N generated tables")
    add("--seed", type=int, default=0, metavar="S", help="for the generated tables (0)")
    add("--no-shrink", action="store_true", help="show a failing table as it is, not cut down")
    add("--json", action="store_true", help="print the report as JSON")


def check(arguments: Namespace) -> Printout:
    """Find out whether an ID3 program is right.

    >>> from id3ref.cli import main
    >>> main(["check", "--function", "docs/adapters/learner.py", "--case", "majority-*"])
    PASS: 8 of 8 cases passed.
    ...
    0
    """
    from id3ref import oracle

    if bool(arguments.function) == bool(arguments.program):
        raise Id3Error("give either a file, such as trees.py, or -- and then a command")
    where = arguments.function or _submission_in(arguments.program)
    if not where and (arguments.input or arguments.stage):
        raise Id3Error("--input and --stage go with --function, not with a command")
    if not where and (arguments.arguments or arguments.answers):
        raise Id3Error("--arguments and --answers go with a file or a folder, not with a command")
    program = arguments.program
    if where:
        program = oracle.function(
            where,
            input=arguments.input,
            timeout=arguments.timeout,
            stages=_stages(arguments),
            arguments=arguments.arguments,
            answers=arguments.answers,
        )
    _exit_on_signals()
    stage("checking")
    report = oracle.check(
        program,
        cases=arguments.case,
        skip=arguments.skip,
        algorithm=algorithm_of(arguments),
        criterion=arguments.criterion,
        max_depth=arguments.max_depth,
        one_against_rest=arguments.one_against_rest,
        exact=arguments.exact,
        random=arguments.random,
        seed=arguments.seed,
        shrink=not arguments.no_shrink,
        timeout=arguments.timeout,
    )
    text = json.dumps(report.as_json()) if arguments.json else str(report)
    return Printout(text, 0 if report.ok else 1)


def _submission_in(words: list[str]) -> str:
    """A folder or a source file by itself is no command, unless it is a script that can be one."""
    from id3ref.oracle.scripts.languages import LANGUAGES

    path = Path(words[0])
    if len(words) > 1 or not (path.is_dir() or path.suffix.lower() in LANGUAGES):
        return ""
    is_command = path.is_file() and os.access(path, os.X_OK) and path.read_bytes().startswith(b"#!")
    return "" if is_command else words[0]


def _exit_on_signals() -> None:
    """Exiting in the ordinary way lets the checker stop the programs that it started."""
    for name in {"SIGTERM", "SIGHUP", "SIGQUIT"} & set(vars(signal)):
        if signal.getsignal(signal.Signals[name]) == signal.SIG_DFL:  # nohup is respected.
            signal.signal(signal.Signals[name], lambda number, _: sys.exit(128 + number))


def _grade_arguments(command: ArgumentParser) -> None:
    add = command.add_argument
    add(
        "files",
        nargs="+",
        metavar="PATH",
        help="submissions, or a folder of them; they run with your rights",
    )
    add("--function", metavar="NAME", help="the function or class that learns (found by trying)")
    add("--feedback", metavar="FOLDER", help="write a report for each submission here")
    add("--json", action="store_true", help="for one submission, print Gradescope's results.json")
    _add_shared(command, "classroom")


def grade(arguments: Namespace) -> Printout:
    """Check a class's programs, and print a line of CSV for each.

    >>> from id3ref.cli import main
    >>> main(["grade", "docs/adapters/learner.py", "--case", "majority-*"])
    file,verdict,passed,failed,...
    ...learner.py,PASS,8,0,...
    0
    """
    from id3ref.formats.predictions import inert
    from id3ref.oracle.grading.marking import reports_on, write_feedback
    from id3ref.oracle.grading.marks import gradescope_results, table_of_marks
    from id3ref.oracle.grading.roll import submissions_in
    from id3ref.oracle.judging.declared import criterion_of, judged
    from id3ref.oracle.python.submission import submission
    from id3ref.oracle.running.start import given_start
    from id3ref.oracle.running.syllabus import Syllabus
    from id3ref.oracle.stages.outcome import in_order_of_stages

    if arguments.json and len(arguments.files) > 1:
        raise Id3Error("--json is for one submission: give one file, or one student's folder")
    depth, stages = arguments.max_depth, in_order_of_stages(_stages(arguments))
    criterion = judged(criterion_of(algorithm_of(arguments)), arguments.criterion, depth)
    syllabus = Syllabus(
        arguments.case,
        arguments.skip,
        criterion,
        depth,
        arguments.one_against_rest,
        level="classroom",
    )
    paths = (
        arguments.files if arguments.json else submissions_in(arguments.files, arguments.feedback)
    )
    name, form, timeout = arguments.function or "", arguments.input, arguments.timeout
    start = given_start(arguments.arguments, arguments.answers)
    submissions = [
        submission(path, name, form, timeout, stages, start, has_classmates=Path(path).is_file())
        for path in paths
    ]
    if arguments.feedback:  # This comes first, so that a bad folder wastes no run.
        Path(arguments.feedback).mkdir(parents=True, exist_ok=True)
    _exit_on_signals()
    stage("grading")
    reports = reports_on(submissions, syllabus)
    if arguments.feedback:
        write_feedback(reports, Path(arguments.feedback))
    if arguments.json:
        [report] = reports.values()
        return Printout(json.dumps(gradescope_results(report, list(stages)), indent=2))
    text, marks = io.StringIO(), table_of_marks(reports, list(stages))
    csv.writer(text, lineterminator="\n").writerows(map(inert, row) for row in marks)
    return Printout(text.getvalue())


def _corpus_arguments(command: ArgumentParser) -> None:
    command.add_argument("folder", metavar="FOLDER", help="a new or empty folder")


def corpus(arguments: Namespace) -> Printout:
    """Copy the corpus and the textbook tables to a new folder.

    >>> from tempfile import TemporaryDirectory
    >>> from id3ref.cli import main
    >>> with TemporaryDirectory() as folder:
    ...     main(["corpus", f"{folder}/copy"])
    0
    """
    from id3ref.oracle import copy_corpus

    copy_corpus(arguments.folder)
    note(f"copied the corpus to {arguments.folder}")
    return Printout()


_CHECK_EXAMPLES = [
    "ID3.java",
    "--function trees.py:createTree",
    "--function homework.ipynb --stage entropy=H --stage gain=info_gain",
    "-- java ID3 {csv}",
]
_GRADE_EXAMPLES = [
    "submissions --function id3 --feedback notes",
    'submissions --arguments "{csv} {csv} 0"',
    "/autograder/submission --json --output /autograder/results/results.json",
]
COMMANDS = [
    Command(check, _check_arguments, _CHECK_EXAMPLES),
    Command(grade, _grade_arguments, _GRADE_EXAMPLES),
    Command(corpus, _corpus_arguments, ["golden"]),
]
