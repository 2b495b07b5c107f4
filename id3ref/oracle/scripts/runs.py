"""Running a program many times in a scratch folder, each time with other text in its files."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event
from typing import TypeAlias

from attrs import field, frozen

from id3ref.oracle.python.orders import PATIENCE
from id3ref.oracle.python.sources import files_in
from id3ref.oracle.running.processes import STEADY, Ending, Launch, execute
from id3ref.oracle.running.protocol import Trouble, trouble_of
from id3ref.oracle.scripts.folders import text_of, write_text

LONG_AGO = 10**9  # seconds after 1970
MOST_PRINTED = 200_000  # characters that are kept of one run
_JAVA_ERROR = re.compile(r'(?m)^(Exception in thread "main" )?(?P<name>[\w.]+(Exception|Error))\b')


@frozen
class RunInput:
    """What one run of a program is given."""

    files: Mapping[str, str]  # the text to put at each path
    arguments: Sequence[str] = ()
    typed: str = ""  # in answer to its prompts
    depth: int = 1000  # the most calls of one function within itself that its table could need


def _without_colours(text: str) -> str:
    return re.sub(r"\x1b\[[\d;]*m", "", text)


@frozen
class Output:
    """What came of one run."""

    text: str = field(default="", converter=_without_colours)  # printed, and then saved
    troubles: tuple[Trouble, ...] = ()  # A Python program goes on after a statement that fails.
    own_crash: str = ""  # the first of them, in words, if only its own functions can be to blame

    @property
    def is_hung(self) -> bool:
        """Did it have to be stopped?"""
        return any(trouble.kind == "hang" for trouble in self.troubles)


Runner: TypeAlias = Callable[[Sequence[RunInput]], Iterator[Output]]  # an output for each trial


@frozen
class Bench:
    """Where a program runs, and for how long it may."""

    root: Path  # the scratch copy of its folder
    home: Path  # the folder in that which is its current one
    timeout: float
    stop: Event
    has_classmates: bool = False  # The files beside it are other students' work.

    def execute(self, words: Sequence[str], typed: str = "", patience: int = 1) -> Ending:
        """Run a command there."""
        seconds = self.timeout * patience
        stdin, most = typed.encode(), 20 * MOST_PRINTED
        return execute(Launch(words, seconds, stdin, STEADY, self.stop, self.home, most))


@contextmanager
def laid_out(trial: RunInput, root: Path) -> Iterator[Callable[[], str]]:
    """Write a trial's files, and put all back afterwards. It gives a reader of what was saved.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as name, laid_out(RunInput({}), Path(name)) as saved:
    ...     write_text(Path(name, "tree.txt"), "yes")
    ...     saved()
    '\\nyes'
    """
    originals = {file: text_of(file) for file in map(Path, trial.files) if file.exists()}
    existing = {*files_in(root), *originals}
    for path, text in trial.files.items():
        write_text(Path(path), text)
    # A file that is written at once may otherwise keep the time that it has.
    for file in {*existing, *map(Path, trial.files)}:
        os.utime(file, (LONG_AGO, LONG_AGO))

    def written() -> list[Path]:
        return [file for file in files_in(root) if file.stat().st_mtime != LONG_AGO]

    try:
        yield lambda: "".join(f"\n{text}" for text in map(_saved_text, written()) if text)
    finally:
        for file in {*written(), *map(Path, trial.files)}:
            # A program that appends to a file must not find an earlier case's tree there.
            write_text(file, originals.get(file, ""))
            if file not in existing:
                with suppress(PermissionError):  # Windows keeps a file that Java has left open.
                    file.unlink()


def _saved_text(file: Path) -> str:
    """A picture or a pickle has none."""
    text = text_of(file, MOST_PRINTED)
    return "" if "\0" in text else text


@frozen
class CommandRunner:
    """It starts a process for each trial.

    >>> import sys
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as name:
    ...     bench = Bench(Path(name), Path(name), 60, Event())
    ...     runner = CommandRunner(bench, [sys.executable, "-c", "print(input())"])
    ...     next(runner([RunInput({}, typed="hello")])).text
    'hello\\n'
    """

    bench: Bench
    words: Sequence[str]
    build: Sequence[str] = ()  # the command that compiles it

    def __call__(self, trials: Sequence[RunInput]) -> Iterator[Output]:
        return map(self._output, trials)

    def must_build(self, trial: RunInput) -> bool:
        """Does the trial change one of the files that it is compiled from?"""
        return any(path in self.build for path in trial.files)

    def _output(self, trial: RunInput) -> Output:
        with laid_out(trial, self.bench.root) as saved:
            if self.must_build(trial):
                building = self.bench.execute(self.build, patience=PATIENCE)
                if building.status != 0:  # It is our table that does not compile.
                    return Output()
            ending = self.bench.execute([*self.words, *trial.arguments], trial.typed)
            return output_of(ending, self.bench.timeout, saved())


def output_of(ending: Ending, timeout: float, saved: str = "") -> Output:
    """What came of a process that ran a program once.

    >>> output_of(Ending(b"", "java.io.IOException", 0, False), 10).troubles[0].message
    'it raised java.io.IOException'
    """
    trouble = _raised(ending) or trouble_of(ending, timeout)
    if ending.is_flood:
        trouble = Trouble("it prints without end", ending.stderr)
    printed = ending.stdout[:MOST_PRINTED].decode(errors="replace")
    return Output(printed + saved, (trouble,) if trouble else ())


def _raised(ending: Ending) -> Trouble | None:
    """A Java program often catches every exception, prints it, and ends as if all were well."""
    found = _JAVA_ERROR.search(ending.stderr)
    if not found or ending.status is None:
        return None
    # Java's own lines do not help a student, and nor does the line at which the stack ran out.
    idle = "\tat " if "StackOverflow" in found["name"] else "\tat java."
    lines = [line for line in ending.stderr.splitlines() if not line.startswith(idle)]
    return Trouble(f"it raised {found['name']}", "\n".join(lines).expandtabs(2))
