"""Building a Java program, and running it many times without starting Java each time."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from attrs import frozen

from id3ref.oracle.running.processes import STEADY, Ending, Launch, execute, gist_of
from id3ref.oracle.scripts.folders import text_of, write_text
from id3ref.oracle.scripts.runs import Bench, CommandRunner, Output, RunInput, laid_out, output_of

MAIN = r"\bvoid\s+main\s*\("
# A run is short, so Java is told to start quickly, and not to prepare for a long one.
_QUICK = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")
_JAVA = ("java", *_QUICK, "-Djava.awt.headless=true", "-Dfile.encoding=UTF-8")
_JAVAC = ("javac", *(f"-J{option}" for option in _QUICK))
_RERUN = Path(__file__).with_name("Id3refRerun.java")
_WRITES_FILES = re.compile(r"(File|Print)Writer|FileOutputStream|new PrintStream|Files\.(wr|new)")


@frozen
class JavaRunner:
    """Whatever one process cannot do for all the trials, it leaves to a process for each.

    >>> from threading import Event
    >>> source = Path("tests/peers/outside/WekaId3.java")
    >>> JavaRunner(Bench(Path(), Path(), 10, Event()), [source], Path("built")).main_class
    'WekaId3'
    """

    bench: Bench
    sources: Sequence[Path]  # its main file first
    built: Path

    @property
    def main_class(self) -> str:
        """The last class that begins before `main`, of those that are inside no other."""
        remarks = r"""(?s)//[^\n]*|/\*.*?\*/|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'"""
        above = re.split(MAIN, re.sub(remarks, "", text_of(self.sources[0])))[0]
        names = [
            found[1]
            for found in re.finditer(r"\bclass\s+(\w+)", above)
            if above.count("{", 0, found.start()) == above.count("}", 0, found.start())
        ]
        package = re.findall(r"\bpackage\s+([\w.]+)\s*;", above)
        return ".".join([*package[:1], [self.sources[0].stem, *names][-1]])

    @property
    def _options(self) -> list[str]:
        quick = ["-nowarn", "-proc:none", "-XDstringConcat=inline"]
        return [*quick, "-encoding", "UTF-8", "-d", str(self.built), *map(str, self.sources)]

    @property
    def build(self) -> Sequence[str]:
        """The command that compiles it."""
        return [*_JAVAC, *self._options, str(_RERUN)]

    def __call__(self, trials: Sequence[RunInput]) -> Iterator[Output]:
        writes_files = any(_WRITES_FILES.search(text_of(source)) for source in self.sources)
        outputs = self._together(trials) if trials and not writes_files else []
        yield from outputs
        words = [*_JAVA, "-cp", str(self.built), self.main_class]
        yield from CommandRunner(self.bench, words, self.build)(trials[len(outputs) :])

    def _together(self, trials: Sequence[RunInput]) -> list[Output]:
        """The outputs up to the first run that calls `System.exit`, or does not end."""
        bench, built = self.bench, str(self.built)
        words = [*_JAVA, "-cp", built, _RERUN.stem, built, self.main_class, *self._options]
        outputs: list[Output] = []
        for _files, alike in groupby(trials, lambda trial: list(trial.files)):
            batch = list(alike)
            requests = b"".join(map(_request, batch))
            launch = Launch(words, bench.timeout, requests, STEADY, bench.stop, bench.home)
            with laid_out(batch[0], bench.root):
                *lines, _unfinished = execute(launch, lambda _: bench.timeout).stdout.split(b"\n")
            outputs += [output_of(_ending(line), bench.timeout) for line in lines]
            if len(lines) < len(batch):
                break
        return outputs


def _request(trial: RunInput) -> bytes:
    files = [text for pair in trial.files.items() for text in pair]
    fields = [trial.typed, "\n".join(trial.arguments), *files]
    return b" ".join(b64encode(field.encode()) for field in fields) + b"\n"


def _ending(line: bytes) -> Ending:
    status, stdout, stderr = line.split(b" ")
    return Ending(b64decode(stdout), gist_of(b64decode(stderr)), int(status), is_flood=False)


def under_its_own_name(main: Path) -> Path:
    """Java wants a file to have its public class's name, which a course's web site may change.

    >>> under_its_own_name(Path("id3.py")).name
    'id3.py'
    """
    text = text_of(main) if main.suffix == ".java" else ""
    public = re.search(r"(?m)^public\s+(?:final\s+)?class\s+(\w+)", text)
    if not public:
        return main
    renamed = main.with_name(f"{public[1]}.java")
    write_text(renamed, text)
    return renamed
