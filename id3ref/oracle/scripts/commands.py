"""Judging a command that reads a table of its own, in a copy of the current folder."""

import os
from collections.abc import Sequence
from pathlib import Path
from threading import Event

from id3ref.oracle.running.case import Case
from id3ref.oracle.running.report import Report
from id3ref.oracle.running.start import Start
from id3ref.oracle.scripts.folders import (
    DATA_SUFFIXES,
    bring_home,
    scratch_copy,
    text_of,
    write_text,
)
from id3ref.oracle.scripts.languages import LANGUAGES
from id3ref.oracle.scripts.places import places_of
from id3ref.oracle.scripts.runs import Bench, CommandRunner
from id3ref.oracle.scripts.standing import report_on_runner


def report_in_this_folder(
    words: Sequence[str], cases: Sequence[Case], shrink: bool, timeout: float
) -> Report:
    """The report on a command, which runs in a copy of the current folder.

    >>> import sys
    >>> from contextlib import chdir
    >>> from id3ref.oracle.running.corpus import corpus
    >>> with chdir("docs/adapters"):
    ...     words = [sys.executable, "script.py", "../../golden/tables/loan.csv"]
    ...     report_in_this_folder(words, corpus(["fish"]), False, 60).verdict
    'PASS'
    """
    with scratch_copy(Path.cwd()) as root:
        bench = Bench(root, root, timeout, Event())
        moved = [_moved(word, root) for word in words]
        given = [root / word for word in moved if word.lower().endswith(DATA_SUFFIXES)]
        sources = [file for file in sorted(root.rglob("*.*")) if file.suffix in LANGUAGES]
        named = [file for file in given if file.is_relative_to(root)]
        named += bring_home(sources, root, root)
        places = list(places_of(sources, named, bench, [Start(tuple(moved[1:]))]))
        runner = CommandRunner(bench, moved[:1])
        return report_on_runner(" ".join(words), runner, places, cases, shrink)


def _moved(word: str, root: Path) -> str:
    """A word of a command, as it must be in the scratch copy. A table elsewhere is copied there."""
    if not os.path.exists(word):  # noqa: PTH110 (it never raises, however long the word is)
        return word
    path = Path(word).parent.resolve() / Path(word).name  # A link, such as python, stays one.
    is_here = path.is_relative_to(Path.cwd())
    copy = root / path.relative_to(Path.cwd()) if is_here else path
    is_copied = is_here and copy.exists()
    if path.is_file() and path.suffix.lower() in DATA_SUFFIXES and not is_copied:
        write_text(root / path.name, text_of(path))
        return path.name
    if not Path(word).parent.parts and not path.suffix and not word.startswith("."):
        return word  # It may be a class or a program that only has the name of a folder.
    return str(copy if is_copied else path)
