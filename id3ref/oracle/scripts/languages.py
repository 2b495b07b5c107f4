"""The one usual way to build and run a program in each language."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import product
from pathlib import Path
from typing import TypeVar

from attrs import frozen

from id3ref.errors import Id3Error
from id3ref.oracle.python.orders import PATIENCE
from id3ref.oracle.python.sources import SUFFIXES, files_in, is_python, main_files
from id3ref.oracle.scripts.folders import bare_code, related, text_of
from id3ref.oracle.scripts.java import MAIN, JavaProgram
from id3ref.oracle.scripts.python import python_runner
from id3ref.oracle.scripts.runs import Bench, CommandRunner, Runner

Buildable = TypeVar("Buildable", CommandRunner, JavaProgram)

MOST_MAINS = 3  # that are tried in one folder
_MEASURES = re.compile(r"(?i)\blog(2|10)?\s*\(|entrop|gain")


@frozen
class Language:
    """How to know a language's files, and what it needs."""

    suffixes: tuple[str, ...]
    tool: str = ""  # the program that must be installed
    main: str = ""  # a pattern that a main file has; only a compiled language has one

    @property
    def is_compiled(self) -> bool:
        """Must a program be compiled before it is run?"""
        return bool(self.main)


PYTHON = Language(SUFFIXES)
JAVA = Language((".java",), "javac", MAIN)
C = Language((".c",), "cc", r"\bmain\s*\(")
CPP = Language((".cpp", ".cc", ".cxx"), "c++", r"\bmain\s*\(")
JAVASCRIPT = Language((".js", ".mjs", ".cjs"), "node")
LANGUAGES = {
    suffix: language
    for language in (PYTHON, JAVA, C, CPP, JAVASCRIPT)
    for suffix in language.suffixes
}


def mains_in(submission: Path) -> list[Path]:
    """The files that a submission may be started from. Those with ID3 in their names come first.

    >>> [file.name for file in mains_in(Path("tests/peers/outside"))][:2]
    ['pypi_id3_fork.py', 'weka_id3.py']
    """
    files = list(files_in(submission)) if submission.is_dir() else [submission]
    sources = [file for file in files if file.suffix.lower() in LANGUAGES]
    if not sources:
        raise Id3Error(
            "it has no program in Python, Java, C, C++ or JavaScript. Unpack an archive first. "
            "For another language, run this in its folder: id3ref check -- COMMAND"
        )
    python = main_files(submission) if is_python(submission) else []
    others = [file for file in sources if language_of(file) is not PYTHON and _has_main(file)]
    if not python and not others:
        raise Id3Error("it has no main function, so it cannot be run")
    mains = sorted([*python, *others], key=is_named_id3, reverse=True)
    learning = [main for main in mains if len(mains) > 1 and _may_learn(main, submission)]
    return (learning or mains)[:MOST_MAINS]


def is_named_id3(main: Path) -> bool:
    """Does the name of a file say that it is ID3?

    >>> is_named_id3(Path("MyID3.java")), is_named_id3(Path("id3/Forest.java"))
    (True, False)
    """
    return "id3" in main.name.lower()


def _may_learn(main: Path, root: Path) -> bool:
    """A script that only draws a plot, or makes up a table, has no logarithm and no gain."""
    texts = map(text_of, sources_of(main, root))
    return is_named_id3(main) or any(map(_MEASURES.search, texts))


def language_of(file: Path) -> Language:
    """The language of a source file.

    >>> language_of(Path("ID3.java")).tool
    'javac'
    """
    return LANGUAGES[file.suffix.lower()]


def _has_main(file: Path) -> bool:
    return bool(re.search(language_of(file).main, bare_code(file)))


def sources_of(main: Path, root: Path) -> list[Path]:
    """A main file, and the files of its language under `root` that it uses.

    >>> [file.name for file in sources_of(Path("docs/adapters/adapter.mjs"), Path("docs"))]
    ['adapter.mjs', 'learner.mjs']
    """
    language = language_of(main)
    alike = [file for file in files_in(root) if file.suffix.lower() in language.suffixes]
    nearest = sorted(alike, key=lambda file: file.parent != main.parent)
    if not language.is_compiled:
        return related(main, [file for file in nearest if file.suffix != ".ipynb"])
    if language is JAVA:
        return related(main, nearest)
    # In C, the name of a function does not tell which file has it.
    return [main, *(file for file in nearest if not _has_main(file))]


def runner_of(sources: Sequence[Path], bench: Bench, built: Path) -> AbstractContextManager[Runner]:
    """Compile a program into the folder `built`, if it needs that. Its main file comes first.

    >>> from threading import Event
    >>> with runner_of([Path("id3.py")], Bench(Path(), Path(), 10, Event()), Path()) as runner:
    ...     list(runner([]))
    []
    """
    main, language = sources[0], language_of(sources[0])
    if language is PYTHON:
        return python_runner(bench, main)
    if not shutil.which(language.tool):
        raise Id3Error(f"it needs {language.tool}, which is not installed")
    if language is JAVASCRIPT:
        return nullcontext(CommandRunner(bench, ["node", str(main)]))
    if language is JAVA:
        return _first_to_compile(_java(sources, bench, built), bench).runner()
    return nullcontext(_first_to_compile(_native(sources, bench, built), bench))


def _first_to_compile(ways: Iterator[Buildable], bench: Bench) -> Buildable:
    failures = []
    for way in ways:
        ending = bench.execute(way.build, patience=PATIENCE)
        if ending.status == 0:
            return way
        failures.append(ending.stderr)
    # The compiler's first complaint, and the next line, which shows the code.
    complaint = re.search(r"[^/\\\n]*(?:error|undefined).*\n?.*", failures[0])
    reason = complaint[0] if complaint else "no reason is given"
    raise Id3Error(f"it does not compile here: {reason}")


def _native(sources: Sequence[Path], bench: Bench, built: Path) -> Iterator[CommandRunner]:
    """One file may include the others. An older program may use a name that is now taken."""
    language, program = language_of(sources[0]), str(built / "program.exe")
    older = "-std=gnu99" if language is C else "-std=gnu++11"
    for standard, files in product([[], [older]], dict.fromkeys([tuple(sources), (sources[0],)])):
        build = [language.tool, *standard, "-w", "-o", program, *map(str, files), "-lm"]
        yield CommandRunner(bench, [program], build)


def _java(sources: Sequence[Path], bench: Bench, built: Path) -> Iterator[JavaProgram]:
    """A class need not have a file of its own, so any other file may be needed too."""
    others = [f for f in files_in(bench.root) if f.suffix == ".java" and not _has_main(f)]
    for files in dict.fromkeys([tuple(sources), tuple(dict.fromkeys([*sources, *others]))]):
        yield JavaProgram(bench, files, built)
