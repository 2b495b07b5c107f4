"""Running a Python script or a notebook many times, without starting Python each time."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from attrs import asdict

from id3ref.errors import Id3Error
from id3ref.oracle.python.orders import PATIENCE
from id3ref.oracle.running.processes import python_running
from id3ref.oracle.running.protocol import Trouble, too_late
from id3ref.oracle.scripts.runs import Bench, Output, RunInput, Runner, laid_out
from id3ref.oracle.scripts.servers import Server


@contextmanager
def python_runner(bench: Bench, main: Path) -> Iterator[Runner]:
    """One process runs the program again and again, so that pandas is imported once.

    >>> from tempfile import TemporaryDirectory
    >>> from threading import Event
    >>> with TemporaryDirectory() as name:
    ...     home, main = Path(name), Path(name, "id3.py")
    ...     _size = main.write_text("print(input('Say:'))", "utf-8")
    ...     with python_runner(Bench(home, home, 60, Event()), main) as runner:
    ...         next(runner([RunInput({}, typed="hello")])).text
    'Say:\\nhello\\n'
    """
    setup = [str(main), str(bench.root), str(bench.has_classmates)]
    words = [*python_running("id3ref.oracle.scripts.as_main"), *setup]
    seconds = bench.timeout * PATIENCE

    def output(trial: RunInput) -> Output:
        with laid_out(trial, bench.root) as saved:
            try:
                reply = server.reply(json.dumps(asdict(trial)).encode(), seconds)
            except TimeoutError:
                return Output(troubles=(too_late(seconds),))
            if reply is None:
                return Output(troubles=(Trouble("it ended its process"),))
            return _output_in(reply, saved())

    def outputs(trials: Sequence[RunInput]) -> Iterator[Output]:
        return map(output, trials)

    with closing(Server(bench, words)) as server:
        yield outputs


def _output_in(reply: bytes, saved: str) -> Output:
    try:
        fields = json.loads(reply)
        troubles = tuple(Trouble(**each) for each in fields["troubles"])
        return Output(fields["text"] + saved, troubles, fields["own_crash"])
    except (ValueError, TypeError, LookupError):
        raise Id3Error("no verdict: it wrote among the checker's own messages") from None
