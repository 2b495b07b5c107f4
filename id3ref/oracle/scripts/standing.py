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
from id3ref.oracle.scripts.folders import bring_home, scratch_copy, text_of, write_text
from id3ref.oracle.scripts.habits import Habits, habits_of
from id3ref.oracle.scripts.java import under_its_own_name
from id3ref.oracle.scripts.languages import (
    LANGUAGES,
    language_of,
    mains_in,
    runner_of,
    sources_of,
)
from id3ref.oracle.scripts.places import NAMELESS, TablePlace, places_of, with_answers
from id3ref.oracle.scripts.probes import probes_for
from id3ref.oracle.scripts.runs import MOST_PRINTED, Bench, CommandRunner, Output, RunInput, Runner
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
    refusals = []
    for main in mains_in(Path(submission.orders.path).resolve()):
        try:
            return _report_from(main, submission, cases, shrink)
        except Id3Error as error:
            refusals.append(f"no verdict on {main.name} as it stands: {error}")
    raise Id3Error(refusals[0])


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
        places = list(places_of(sources, bring_home(sources, home, root), bench))
        prompted = list(with_answers(places, "\n".join(map(text_of, sources))))
        with runner_of(sources, bench, root.parent) as runner:
            return report_on_runner(original.name, runner, places + prompted, cases, shrink)


def report_on_runner(
    name: str, runner: Runner, places: Sequence[TablePlace], cases: Sequence[Case], shrink: bool
) -> Report:
    """The report on a program that is ready to run, and whose table is in one of these places.

    >>> report_on_runner("id3.py", lambda trials: (Output() for _ in trials), [], [], False)
    Traceback (most recent call last):
    id3ref.errors.Id3Error: ... With nothing changed, it prints nothing
    """
    habits = _habits(runner, places)
    if not habits:
        return _without_a_tree(name, runner, places, len(cases))
    program = OwnTableProgram(runner, habits)
    doubts = list(habits.doubts)
    chosen = cases
    if isinstance(runner, CommandRunner) and runner.must_build(habits.place.trial([])):
        chosen, shrink = cases[::IF_COMPILED], False
        doubts.append("it must be compiled again for each table, so only some cases were run")
    report = run(program, [habits.shape.fitted(case, n) for n, case in enumerate(chosen)], shrink)
    if habits.place.answers and {each.fault.rule for each in report.failures} == {"no-early-leaf"}:
        raise Id3Error("it stops early, but that may come of what we typed at its prompts")
    notes = (*_how_it_was_run(name, habits), *report.notes)
    return evolve(report, cases=len(cases), notes=notes, doubts=tuple(doubts))


def _habits(runner: Runner, places: Sequence[TablePlace]) -> Habits | None:
    """The place is one whose rows change what it prints. The labels are last there, or first."""
    for place in filter(probes_for, places):
        outputs = runner(_two_trials(place))
        one = next(outputs)
        if one.is_hung:
            raise Id3Error(
                f"with a table of ours in {place.name}, {one.troubles[0].message}. "
                "It may loop on such a table, or wait for a key or a window"
            )
        if len(one.text) >= MOST_PRINTED or one.text == next(outputs).text:
            continue
        for probes in probes_for(place):
            if habits := habits_of(runner, probes):
                return habits
    return None


def _two_trials(place: TablePlace) -> list[RunInput]:
    probes = probes_for(place)[0]
    return [place.trial(probes.told_by(column)) for column in probes.attributes[-2:]]


def _how_it_was_run(name: str, habits: Habits) -> Iterator[str]:
    place, shape = habits.place, habits.shape
    table = f"its table in {place.name}"
    if place.is_stand_in:
        table = "a data file that was not handed in"
    yield f"{name} was run as it stands, with each case in the place of {table}"
    if place.answers:
        yield f"at its prompts, we typed {', '.join(place.answers)}"
    widest = max(map(len, shape.values.values()))
    sizes = f"{shape.sizes[0]} to {shape.sizes[-1]} rows"
    yield (
        f"the cases were fitted to {plural(len(shape.values), 'attribute')} of up to {widest} "
        f"values, with {sizes}. Other tables were not tested, and nor were its predictions"
    )


def _without_a_tree(name: str, runner: Runner, places: Sequence[TablePlace], due: int) -> Report:
    """Its run with nothing changed may show a crash of its own. Else it shows why we are stuck."""
    own = [place for place in places if not place.is_stand_in]
    # A source that we have changed must be compiled again as it was.
    sources = [file for place in own for file in place.files if file.suffix.lower() in LANGUAGES]
    arguments = [*own, *places][0].arguments if places else ()
    [output] = runner([RunInput({str(file): text_of(file) for file in sources}, arguments)])
    missing = [place.name for place in places if place.is_stand_in and place.name != NAMELESS]
    if output.own_crash and not missing:
        crash = f"Run as it stands, on its own table, {name} fails: {output.own_crash}"
        return Report(due, crash=crash)
    advice = "It must print one in a form that `id3ref verify` reads."
    if missing:
        advice += f" If it reads {missing[0]}, hand that file in too."
    raise Id3Error(
        "whichever table we put in the place of its own, we could read no tree of it. "
        f"{advice} {_last_words(output)}"
    )


def _last_words(output: Output) -> str:
    lines, summary = output.text.strip().splitlines()[-6:], "With nothing changed, "
    if output.troubles:
        first = output.troubles[0]
        lines += first.stderr.splitlines()[:3]
        summary += first.message
    else:
        summary += "it runs to its end" if lines else "it prints nothing"
    shown = [line[:100] if line.expandtabs().isprintable() else repr(line[:100]) for line in lines]
    return "\n".join([summary, *(f"    {line}" for line in shown)])
