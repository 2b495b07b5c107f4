"""Finding the place from which a program takes its table, or saying why we found none."""

from collections import Counter
from collections.abc import Sequence

from id3ref.errors import Id3Error
from id3ref.oracle.running.report import Report
from id3ref.oracle.scripts.folders import text_of
from id3ref.oracle.scripts.habits import Habits, habits_of
from id3ref.oracle.scripts.languages import LANGUAGES
from id3ref.oracle.scripts.places import NAMELESS, TablePlace
from id3ref.oracle.scripts.probes import probes_for
from id3ref.oracle.scripts.runs import MOST_PRINTED, Output, RunInput, Runner

SAY_HOW_TO_START = "Say how to start it with --arguments or --answers"


def habits_in(runner: Runner, places: Sequence[TablePlace]) -> Habits | None:
    """The place is one whose rows change what it prints. The labels are last there, or first.

    >>> habits_in(lambda trials: (Output() for _ in trials), places=[]) is None
    True
    """
    room = MOST_PRINTED  # To look for a tree takes time in proportion to what is printed.
    for place in filter(probes_for, places):
        text = _printed_of(runner, place)
        if not 0 < len(text) < room:
            continue
        room -= len(text)
        for probes in probes_for(place):
            if habits := habits_of(runner, probes):
                return habits
    return None


def _printed_of(runner: Runner, place: TablePlace) -> str:
    """What it prints of a table in this place, unless another table gives the same words."""
    probes = probes_for(place)[0]
    one, other = (place.trial(probes.told_by(column)) for column in probes.attributes[-2:])
    outputs = runner([one, other, one])
    first = next(outputs)
    if first.is_hung:
        raise Id3Error(
            f"with a table of ours in {place.name}, {first.troubles[0].message}. "
            "It may loop on such a table, or wait for a key or a window"
        )
    own_words = _words(first) - _words(next(outputs))
    # Some words, such as the time that it took, are new in each run.
    return first.text if own_words and own_words & _words(next(outputs)) else ""


def _words(output: Output) -> Counter[str]:
    return Counter(output.text.split())


def without_a_tree(name: str, runner: Runner, places: Sequence[TablePlace], due: int) -> Report:
    """Its run with nothing changed may show a crash of its own. Else it shows why we are stuck.

    >>> crashed = Output(own_crash="it raised KeyError")
    >>> without_a_tree("id3.py", lambda trials: iter([crashed]), [], due=5).crash
    'Run as it stands, on its own table, id3.py fails: it raised KeyError'
    """
    [output] = runner([_as_it_came(places)])
    missing = [place.name for place in places if place.is_stand_in and place.name != NAMELESS]
    if output.own_crash and not missing:
        crash = f"Run as it stands, on its own table, {name} fails: {output.own_crash}"
        return Report(due, crash=crash)
    advice = "It must print one in a form that `id3ref verify` reads."
    if missing:
        advice += f" If it reads {missing[0]}, hand that file in too."
    if len({place.start for place in places}) > 1:
        advice += f" {SAY_HOW_TO_START}."
    raise Id3Error(
        "whichever table we put in the place of its own, we could read no tree of it. "
        f"{advice} {_last_words(output)}"
    )


def _as_it_came(places: Sequence[TablePlace]) -> RunInput:
    """A run on its own table. A source that we have changed must be compiled again as it was."""
    if not places:
        return RunInput({})
    own = [place for place in places if not place.is_stand_in]
    sources = [file for place in own for file in place.files if file.suffix.lower() in LANGUAGES]
    first = [*own, *places][0]
    answers = "".join(f"{answer}\n" for answer in first.start.answers_for(first.name))
    files = {str(file): text_of(file) for file in sources}
    return RunInput(files, first.start.arguments_for(first.name), answers)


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
