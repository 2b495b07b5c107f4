"""Starting someone's program, waiting for it, and ending it with all that it started."""

import os
import shutil
import signal
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby
from pathlib import Path
from subprocess import Popen, TimeoutExpired
from tempfile import TemporaryDirectory
from threading import Event
from typing import TypeAlias

from attrs import field, frozen

from id3ref.errors import Id3Error
from id3ref.frozen_map import FrozenMap

MOST_OUTPUT = 64 * 2**20  # bytes on either stream in one run
STDERR_KEPT = 2000  # bytes
# With this environment, a Python program does the same in every run and on every system.
STEADY = FrozenMap(
    {
        "PYTHONHASHSEED": "0",  # Sets have the same order in every run.
        "PYTHONUTF8": "1",  # Data files are read in the same way on every system.
        "MPLBACKEND": "Agg",  # Drawing opens no window.
        "OPENBLAS_NUM_THREADS": "1",  # numpy has no threads to start.
    }
)

# Given the lines that a program has just printed, how many more seconds it may take.
# None leaves its deadline as it was.
Patience: TypeAlias = Callable[[bytes], float | None]


@frozen
class Ending:
    """What a program printed, and how it ended."""

    stdout: bytes
    stderr: str  # only its two ends, if it is long
    status: int | None  # None if we stopped it
    is_flood: bool  # it printed more than we keep


@frozen
class Launch:
    """One run of a program."""

    arguments: Sequence[str]
    seconds: float  # how long it may take, unless its output earns it more
    stdin: bytes = b""
    environment: Mapping[str, str] = FrozenMap()  # besides ours
    stop: Event = field(factory=Event)  # Another thread sets this to end the run.
    folder: Path | None = None  # its current folder, if that is not ours
    most_output: int = MOST_OUTPUT


def python_running(module: str) -> list[str]:
    """The command that calls `_main` in one of our own modules.

    >>> python_running("id3ref.oracle.python.child")[0] == sys.executable
    True
    """
    # Importing makes no garbage, so looking for some would only waste time.
    start = (
        "import gc, sys; sys.path[0] = sys.argv[1]; gc.disable(); "
        f"from {module} import _main; gc.freeze(); gc.enable(); _main()"
    )
    return [sys.executable, "-B", "-c", start, str(Path(__file__).parents[3])]


def require_processes() -> None:
    """Stop with a message where Python cannot start a program, as in a browser.

    >>> require_processes()
    """
    if sys.platform in ("emscripten", "wasi"):
        raise Id3Error(
            "this Python cannot start other programs, which check and grade need; "
            "id3ref.testing.assert_conforms checks a function without starting one"
        )


def require_timeout(seconds: float) -> None:
    """Refuse a time-out that would let no program run.

    >>> require_timeout(0)
    Traceback (most recent call last):
    id3ref.errors.Id3Error: `timeout=` must be above 0
    """
    if not seconds > 0:
        raise Id3Error("`timeout=` must be above 0")


def execute(launch: Launch, patience: Patience = lambda lines: None) -> Ending:
    """Run a program until it ends, floods its output or is out of time.

    >>> execute(Launch([sys.executable, "-c", "print(input())"], 60, b"hello")).stdout
    b'hello\\n'
    """
    require_processes()
    # Files, unlike pipes, cannot deadlock, whenever the program chooses to read or write.
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        stdout, stderr = folder / "stdout", folder / "stderr"
        process = _start(launch, folder)
        with ending_all_of(process):
            status = _wait(process, launch, patience, folder)
        said = gist_of(_read(stderr, 0))
        return Ending(
            _read(stdout, 0).replace(b"\r\n", b"\n"), said, status, _is_flood(folder, launch)
        )


def gist_of(stderr: bytes) -> str:
    """Python names an error last. Java names it first, and then may repeat one line 1,000 times.

    >>> gist_of(b"StackOverflowError" + b"\\nat grow" * 1000 + b"\\n").split()
    ['StackOverflowError', 'at', 'grow']
    """
    lines = stderr[-STDERR_KEPT * 100 :].decode(errors="replace").splitlines(keepends=True)
    text, half = "".join(line for line, _repeats in groupby(lines)), STDERR_KEPT // 2
    return text if len(text) <= STDERR_KEPT else f"{text[:half]}\n...\n{text[-half:]}"


def _start(launch: Launch, folder: Path) -> Popen[bytes]:
    name, *rest = launch.arguments
    program = shutil.which(name) or name  # On Windows, this finds npm.cmd for npm.
    (folder / "stdin").write_bytes(launch.stdin)
    with (
        (folder / "stdin").open("rb") as stdin,
        (folder / "stdout").open("ab") as stdout,
        (folder / "stderr").open("ab") as stderr,
    ):
        try:
            return Popen(
                [program, *rest],
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                env={**os.environ, **launch.environment},
                cwd=launch.folder,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise Id3Error(
                f"cannot start {name!r}: {error}. No shell is used, so give the program "
                "and its arguments as separate words, as in: check -- python my_id3.py"
            ) from None


def _wait(process: Popen[bytes], launch: Launch, patience: Patience, folder: Path) -> int | None:
    """The program's exit status, or None if it has to be stopped."""
    seen = 0
    deadline = time.monotonic() + launch.seconds
    while not _is_flood(folder, launch):
        if launch.stop.is_set():
            raise Id3Error("the run was stopped")
        with suppress(TimeoutExpired):
            return process.wait(0.02)
        lines, newline, _unfinished = _read(folder / "stdout", seen).rpartition(b"\n")
        seen += len(lines + newline)
        seconds = patience(lines + newline) if newline else None
        if seconds is not None:
            deadline = time.monotonic() + seconds
        if time.monotonic() >= deadline:
            break
    return None


def _is_flood(folder: Path, launch: Launch) -> bool:
    sizes = [(folder / name).stat().st_size for name in ("stdout", "stderr")]
    return max(sizes) > launch.most_output


def _read(path: Path, start: int) -> bytes:
    with path.open("rb") as file:
        file.seek(start)
        return file.read(min(MOST_OUTPUT, path.stat().st_size - start))


@contextmanager
def ending_all_of(process: Popen[bytes]) -> Iterator[None]:
    """On the way out, end the process and every process that it has started.

    >>> process = Popen([sys.executable, "-c", "while True: pass"], start_new_session=True)
    >>> with ending_all_of(process):
    ...     process.poll()
    >>> process.poll() is None
    False
    """
    end_family = _family_of(process)
    try:
        yield
    finally:
        end_family()
        process.kill()
        process.wait()


if sys.platform == "win32":

    def _family_of(process: Popen[bytes]) -> Callable[[], None]:
        """Windows keeps a process and its descendants together in a job."""
        import ctypes
        from ctypes.wintypes import HANDLE

        system = ctypes.WinDLL("kernel32")
        system.CreateJobObjectW.restype = system.OpenProcess.restype = HANDLE
        job = HANDLE(system.CreateJobObjectW(None, None))
        rights = 0x0100 | 0x0001  # PROCESS_SET_QUOTA and PROCESS_TERMINATE
        member = HANDLE(system.OpenProcess(rights, False, process.pid))
        system.AssignProcessToJobObject(job, member)
        system.CloseHandle(member)

        def end() -> None:
            system.TerminateJobObject(job, 1)
            system.CloseHandle(job)

        return end

else:

    def _family_of(process: Popen[bytes]) -> Callable[[], None]:
        """Other systems keep them together in the group that the process leads."""

        def end() -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)

        return end
