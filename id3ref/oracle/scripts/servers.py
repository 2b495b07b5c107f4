"""A process of ours that stays alive, and runs a program again for each request.

Starting Java, or importing pandas, takes far longer than growing a small tree.
"""

import os
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from subprocess import DEVNULL, PIPE, Popen

from id3ref.errors import Id3Error
from id3ref.oracle.running.processes import MOST_OUTPUT, STEADY, ending_all_of, require_processes
from id3ref.oracle.scripts.runs import Bench

GLANCE = 0.05  # seconds between two looks at the clock


class Server:
    """It replies to a line with a line. It starts when it is asked, and again after it has died.

    >>> import sys
    >>> from contextlib import closing
    >>> from pathlib import Path
    >>> from threading import Event
    >>> words = [sys.executable, "-c", "print(input().upper())"]
    >>> with closing(Server(Bench(Path(), Path(), 60, Event()), words)) as server:
    ...     [server.reply(line, seconds=60) for line in (b"one", b"two", b"three")]
    [b'ONE', None, b'THREE']
    """

    def __init__(self, bench: Bench, words: Sequence[str]) -> None:
        self._bench = bench
        self._words = words
        self._process: Popen[bytes] | None = None
        self._cleanup = ExitStack()

    def reply(self, request: bytes, seconds: float) -> bytes | None:
        """Its reply, or None if it has ended. If it takes too long, this raises `TimeoutError`."""
        self._process = self._process or self._cleanup.enter_context(self._started())
        line = b""
        with ThreadPoolExecutor(1) as pool:  # On Windows, no read from a pipe can time out.
            try:
                exchange = pool.submit(_exchange, self._process, request)
                deadline = time.monotonic() + seconds
                while not wait([exchange], GLANCE).done:
                    self._require_time(deadline)
                line = exchange.result()
            finally:
                if not line.endswith(b"\n"):
                    self.close()  # This also frees the thread that waits for it.
        return line.rstrip(b"\r\n") if self._process else None

    def close(self) -> None:
        """End the process, with all that it has started."""
        self._process = None
        self._cleanup.close()

    def _require_time(self, deadline: float) -> None:
        if self._bench.stop.is_set():
            raise Id3Error("the run was stopped")
        if time.monotonic() > deadline:
            raise TimeoutError

    @contextmanager
    def _started(self) -> Iterator[Popen[bytes]]:
        require_processes()
        try:
            process = Popen(
                self._words,
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                env={**os.environ, **STEADY},
                cwd=self._bench.home,
                start_new_session=True,
            )
        except OSError as error:
            raise Id3Error(f"cannot start {self._words[0]!r}: {error}") from None
        # Closing the pipe to a process that has died may fail.
        with suppress(OSError), process, ending_all_of(process):
            yield process


def _exchange(process: Popen[bytes], request: bytes) -> bytes:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(request + b"\n")
        process.stdin.flush()
        return process.stdout.readline(MOST_OUTPUT)
    except OSError:  # It has ended.
        return b""
