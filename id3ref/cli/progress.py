"""Notes on standard error, and signs of life on a terminal."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread


class _Screen:
    """What this run has put on standard error."""

    def __init__(self) -> None:
        self.doing = ""  # for the progress line; with nothing, there is no line
        self.width = 0  # of the progress line that stands there now
        self.said: set[str] = set()  # so that no note is given twice

    def draw(self, line: str) -> None:
        """Replace the progress line. Spaces erase it, since not every console knows escapes."""
        if line or self.width:
            blank = f"\r{' ' * self.width}\r"
            print(blank + line, end="", file=sys.stderr, flush=True)
        self.width = len(line)


_screen = _Screen()


def note(message: str) -> None:
    """Tell the user something that is not part of the result.

    >>> from contextlib import redirect_stderr
    >>> with redirect_stderr(sys.stdout):
    ...     note("to make it smaller, give `max_depth=`")
    id3ref: to make it smaller, give --max-depth
    """
    if message not in _screen.said:
        _screen.draw("")
        print(f"id3ref: {as_flags(message)}", file=sys.stderr)
        _screen.said.add(message)


def as_flags(message: str) -> str:
    """The library names its options as Python does, in backticks. Here they are flags.

    >>> print(as_flags("set `max_depth=`, `header=False`, `numeric=['a b']` or `decimal=','`"))
    set --max-depth, --no-header, --numeric "a b" or --decimal ","
    >>> print(as_flags("give `missing=['-999']` or `missing=['-INF']`"))
    give --missing -999 or --missing=-INF
    """
    return re.sub(r"`([a-z_]+)=([^`]*)`", _flag, message)


def _flag(found: re.Match[str]) -> str:
    name, value = found[1].replace("_", "-"), found[2].removesuffix("()")
    if value == "False":
        return f"--no-{name}"
    if value in ("", "True"):
        return f"--{name}"
    is_quoted = value[0] in "['\""
    text = value.strip("[]")[1:-1] if is_quoted else value
    looks_like_a_flag = re.match(r"-(?!\d*$)", text)  # a lone dash and a whole number do not
    return f"--{name}{'=' if looks_like_a_flag else ' '}{quoted(text)}"


def quoted(text: str) -> str:
    """One word, as it can be typed in the shells of Windows as well as in others.

    >>> print(quoted("age"), quoted("%d/%m/%Y"), quoted("a, b"), quoted("US$"))
    age %d/%m/%Y "a, b" 'US$'
    """
    if re.fullmatch(r"[\w%+=:./-]+", text):
        return text
    if set(text).isdisjoint('"$`\\!'):  # some shell acts on each of these inside double quotes
        return f'"{text}"'
    import shlex

    return shlex.quote(text)


def stage(doing: str) -> None:
    """Say what the progress line should show from now on; with nothing, it is not shown.

    >>> stage("reading")
    >>> _screen.doing
    'reading'
    """
    _screen.doing = doing
    if not doing:
        _screen.draw("")


@contextmanager
def progress() -> Iterator[None]:
    """On a terminal, keep a line up to date once the work has taken a second.

    >>> with progress():
    ...     print(_screen.doing)
    working
    """
    _screen.said.clear()
    stage("working")
    if not sys.stderr.isatty():
        yield
        return
    done, start = Event(), time.monotonic()

    def tick() -> None:
        while not done.wait(1):
            if _screen.doing:
                _screen.draw(f"{_screen.doing}, {time.monotonic() - start:.0f} s")

    ticker = Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
        _screen.draw("")
