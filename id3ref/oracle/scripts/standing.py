"""Judging a program as it stands: it reads its own table, and prints a tree."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import evolve, frozen

from id3ref.errors import Id3Error
from id3ref.oracle.python.submission import Submission
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.protocol import Answer, Trouble
from id3ref.oracle.running.report import Report
from id3ref.oracle.running.run import run
from id3ref.oracle.running.start import Start
from id3ref.oracle.scripts.folders import bring_home, scratch_copy, text_of, write_text
from id3ref.oracle.scripts.habits import Habits
from id3ref.oracle.scripts.java import under_its_own_name
from id3ref.oracle.scripts.languages import (
    is_named_id3,
    language_of,
    mains_in,
    runner_of,
    sources_of,
)
from id3ref.oracle.scripts.places import TablePlace, places_of, with_answers
from id3ref.oracle.scripts.runs import Bench, CommandRunner, Runner
from id3ref.oracle.scripts.searching import SAY_HOW_TO_START, habits_in, without_a_tree
from id3ref.oracle.scripts.starts import likely_starts
from id3ref.rendering.words import plural

IF_COMPILED = 4  # If each table must be compiled, only one case in so many is run.


@frozen
class OwnTableProgram:
    """A program that is given each case in the place of its own table."""

    runner: Runner
    habits: Habits

    def __call__(self, cases: Sequence[Case]) -> Iterator[Answer]:
        """An answer for each case, which its shape has fitted."""
        habits = self.habits
        suitable = filter(habits.shape.holds, cases)
        outputs = self.runner([habits.place.trial(habits.cells(case)) for case in suitable])
        for case in cases:
            if not habits.shape.holds(case):
                yield {"unsupported": habits.shape.why_not(case)}
                continue
            answer = habits.reader.answer(case, next(outputs))
            if isinstance(answer, Trouble) and answer.kind == "hang" and case.is_large:
                yield {"out of time": answer.message}  # It is large only for its idle columns.
            else:
                yield answer


def report_as_it_stands(submission: Submission, cases: Sequence[Case], shrink: bool) -> Report:
    """The report on a file or a folder, in any language that we know how to run.

    >>> from id3ref.oracle import function
    >>> from id3ref.oracle.running.corpus import corpus
    >>> report_as_it_stands(function("docs/adapters/script.py"), corpus(["fish"]), False).verdict
    'PASS'
    """
    path = Path(submission.orders.path).resolve()
    refusals, mains = [], mains_in(path)
    for main in mains:
        try:
            report = _report_from(main, submission, cases, shrink)
            _require_meant_as_id3(report, main, mains)
        except Id3Error as error:
            name = main.relative_to(path).as_posix() if path.is_dir() else main.name
            refusals.append(f"no verdict on {name} as it stands: {error}")
        else:
            return report
    raise Id3Error("\n".join(refusals))


def _require_meant_as_id3(report: Report, main: Path, mains: Sequence[Path]) -> None:
    """Beside its ID3, a folder may have a program that prunes, or that splits at random."""
    named_id3 = list(filter(is_named_id3, mains))
    if mains == [main] or named_id3 == [main]:
        return
    if _broken(report) & {"greatest-gain", "no-early-leaf"}:
        raise Id3Error(
            "it splits or stops otherwise than ID3 does, but it is one of several programs here, "
            "and may be meant to. To have it judged, name this file in place of its folder"
        )


def _broken(report: Report) -> set[str]:
    return {each.fault.rule for each in report.failures}


def _report_from(
    original: Path, submission: Submission, cases: Sequence[Case], shrink: bool
) -> Report:
    """The report on a submission, if it is started from this file."""
    orders, path = submission.orders, Path(submission.orders.path).resolve()
    folder = path if path.is_dir() else path.parent
    with scratch_copy(folder) as root:
        copy = root / original.relative_to(folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        write_text(copy, text_of(original))  # It may be among those that found no room.
        main = under_its_own_name(copy)
        home = root if language_of(main).is_compiled else main.parent
        bench = Bench(root, home, orders.timeout, submission.stop, orders.has_classmates)
        sources = [main] if orders.has_classmates else sources_of(main, root)
        places = _places(sources, bench, submission.start)
        with runner_of(sources, bench, root.parent) as runner:
            return report_on_runner(original.name, runner, places, cases, shrink)


def _places(sources: Sequence[Path], bench: Bench, given: Start | None) -> list[TablePlace]:
    """Each place where its table may be, with each way to start it, unless one was given."""
    named = bring_home(sources, bench.home, bench.root)
    if given:
        return list(places_of(sources, named, bench, [given]))
    code = "\n".join(map(text_of, sources))
    places = list(places_of(sources, named, bench, list(likely_starts(code))))
    return [*places, *with_answers(places, code)]


def report_on_runner(
    name: str, runner: Runner, places: Sequence[TablePlace], cases: Sequence[Case], shrink: bool
) -> Report:
    """The report on a program that is ready to run, and whose table is in one of these places.

    >>> from id3ref.oracle.scripts.runs import Output
    >>> report_on_runner("id3.py", lambda trials: (Output() for _ in trials), [], [], False)
    Traceback (most recent call last):
    id3ref.errors.Id3Error: ... With nothing changed, it prints nothing
    """
    habits = habits_in(runner, places)
    if not habits:
        return without_a_tree(name, runner, places, len(cases))
    program = OwnTableProgram(runner, habits)
    doubts = list(habits.doubts)
    chosen = cases
    if isinstance(runner, CommandRunner) and runner.must_build(habits.place.trial([])):
        chosen, shrink = cases[::IF_COMPILED], False
        doubts.append("it must be compiled again for each table, so only some cases were run")
    report = run(program, [habits.shape.fitted(case, n) for n, case in enumerate(chosen)], shrink)
    _refuse_to_fail_on_a_guess(report, habits.place)
    notes = (*_how_it_was_run(name, habits), *report.notes)
    return evolve(report, cases=len(cases), notes=notes, doubts=tuple(doubts))


def _refuse_to_fail_on_a_guess(report: Report, place: TablePlace) -> None:
    """A number or an answer that we made up may limit the tree, or choose another algorithm."""
    if place.start.is_guessed and report.failures:
        rules = ", ".join(sorted(_broken(report)))
        how = " and ".join(_how_it_was_started(place))
        raise Id3Error(
            f"it seems to have a fault ({rules}), but {how}. That was our guess, and may be why. "
            f"{SAY_HOW_TO_START}"
        )


def _how_it_was_run(name: str, habits: Habits) -> Iterator[str]:
    place, shape = habits.place, habits.shape
    table = f"its table in {place.name}"
    if place.is_stand_in:
        table = "a data file that was not handed in"
    yield f"{name} was run as it stands, with each case in the place of {table}"
    yield from _how_it_was_started(place)
    widest = max(map(len, shape.values.values()))
    sizes = f"{shape.sizes[0]} to {shape.sizes[-1]} rows"
    yield (
        f"the cases were fitted to {plural(len(shape.values), 'attribute')} of up to {widest} "
        f"values, with {sizes}. Other tables were not tested, and nor were its predictions"
    )


def _how_it_was_started(place: TablePlace) -> Iterator[str]:
    start = place.start
    if start.arguments:
        yield f"its arguments were {' '.join(start.arguments_for(place.name))}"
    if start.answers:
        yield f"at its prompts, we typed {', '.join(start.answers_for(place.name))}"
    if start.is_piped:
        yield "it was given the table on its standard input"
