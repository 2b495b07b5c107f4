"""Notes on stderr, and signs of life on a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

_ERASE = "\r\x1b[K"
_stage = ["working"]


def note(message: str) -> None:
    """Tell the user something that is not part of the result."""
    print(f"{_ERASE * sys.stderr.isatty()}id3ref: {message}", file=sys.stderr)


def stage(doing: str) -> None:
    """Say what the progress line should show from now on."""
    _stage[0] = doing


@contextmanager
def progress() -> Iterator[None]:
    """On a terminal, keep a line up to date once the work has taken a second."""
    if not sys.stderr.isatty():
        yield
        return
    done, start = Event(), time.monotonic()

    def tick() -> None:
        while not done.wait(1):
            line = f"{_stage[0]}, {time.monotonic() - start:.0f} s"
            print(_ERASE + line, end="", file=sys.stderr, flush=True)

    ticker = Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
        print(_ERASE, end="", file=sys.stderr, flush=True)
