"""Building a Java program, and running it many times without starting Java each time."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from attrs import frozen

from id3ref.oracle.running.processes import Ending, gist_of
from id3ref.oracle.scripts.folders import bare_code, text_of, write_text
from id3ref.oracle.scripts.runs import (
    Bench,
    CommandRunner,
    Output,
    RunInput,
    Runner,
    laid_out,
    output_of,
)
from id3ref.oracle.scripts.servers import Server

MAIN = r"\bvoid\s+main\s*\("
# A run is short, so Java is told to start quickly, and not to prepare for a long one.
_QUICK = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")
_JAVA = ("java", *_QUICK, "-Djava.awt.headless=true", "-Dfile.encoding=UTF-8")
_JAVAC = ("javac", *(f"-J{option}" for option in _QUICK))
_RERUN = Path(__file__).with_name("Id3refRerun.java")


@frozen
class JavaProgram:
    """The sources of a Java program, and how to compile and run them.

    >>> from threading import Event
    >>> source = Path("tests/peers/outside/WekaId3.java")
    >>> JavaProgram(Bench(Path(), Path(), 10, Event()), [source], Path("built")).main_class
    'WekaId3'
    """

    bench: Bench
    sources: Sequence[Path]  # its main file first
    built: Path

    @property
    def main_class(self) -> str:
        """The last class that begins before `main`, of those that are inside no other."""
        above = re.split(MAIN, bare_code(self.sources[0]))[0]
        outermost = [
            found[1]
            for found in re.finditer(r"\bclass\s+(\w+)", above)
            if above.count("{", 0, found.start()) == above.count("}", 0, found.start())
        ]
        name = outermost[-1] if outermost else self.sources[0].stem
        package = re.search(r"\bpackage\s+([\w.]+)\s*;", above)
        return f"{package[1]}.{name}" if package else name

    @property
    def _options(self) -> list[str]:
        quick = ["-nowarn", "-proc:none", "-XDstringConcat=inline"]
        return [*quick, "-encoding", "UTF-8", "-d", str(self.built), *map(str, self.sources)]

    @property
    def build(self) -> Sequence[str]:
        """The command that compiles it."""
        return [*_JAVAC, *self._options, str(_RERUN)]

    @property
    def _alone(self) -> CommandRunner:
        """A run in a process of its own."""
        words = [*_JAVA, "-cp", str(self.built), self.main_class]
        return CommandRunner(self.bench, words, self.build)

    @contextmanager
    def runner(self) -> Iterator[Runner]:
        """After a run that calls `System.exit` or does not end, each has a process of its own."""
        alone, built = self._alone, str(self.built)
        words = [*_JAVA, "-cp", built, _RERUN.stem, built, self.main_class, *self._options]

        def outputs(trials: Sequence[RunInput]) -> Iterator[Output]:
            for done, trial in enumerate(trials):
                output = self._served(server, trial, alone.must_build(trial))
                if output is None:
                    yield from alone(trials[done:])
                    return
                yield output

        with closing(Server(self.bench, words)) as server:
            yield outputs

    def _served(self, server: Server, trial: RunInput, must_build: bool) -> Output | None:
        fields = [trial.typed, "\n".join(trial.arguments), "compile" if must_build else ""]
        request = b" ".join(b64encode(field.encode()) for field in fields)
        # A line that is no reply has come from the program, or from Java itself.
        with laid_out(trial, self.bench.root) as saved, suppress(TimeoutError, ValueError):
            reply = server.reply(request, self.bench.timeout) or b""
            return output_of(_ending(reply), self.bench.timeout, saved())
        server.close()
        return None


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
