"""Where a command's result goes: to standard output, or with --output to a file."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress

from id3ref.cli.progress import stage
from id3ref.errors import Id3Error

# The arguments of any command that name a file which it reads or writes.
_FILES = ("data", "model", "tree", "test", "prune_with", "save", "function", "files", "program")


def stream(lines: Iterable[str]) -> None:
    """Print lines as they are made.

    >>> stream(["no\\n", "yes\\n"])
    no
    yes
    """
    stage("" if sys.stdout.isatty() else "writing")  # on one screen, the two would mix
    sys.stdout.writelines(lines)
    sys.stdout.flush()


@contextmanager
def destination(arguments: Namespace) -> Iterator[None]:
    """Send what is printed in this block to the file of --output. An error leaves the old file.

    >>> with destination(Namespace(output="-")):
    ...     print("yes")
    yes
    """
    path = arguments.output
    if path in (None, "-"):
        yield
        return
    from id3ref.reading.files import replace_file

    require_writable(arguments, "output")
    with redirect_stdout(io.StringIO(newline="\n")) as printed:
        yield
    replace_file(path, printed.getvalue().encode("utf-8", "backslashreplace"))


def require_writable(arguments: Namespace, option: str) -> None:
    """Before any long work, refuse a file that the command also uses, or that has no folder.

    >>> require_writable(Namespace(data="iris.csv", save="iris.csv"), "save")
    Traceback (most recent call last):
    id3ref.errors.Id3Error: --save would overwrite the input iris.csv; choose another name
    """
    path = getattr(arguments, option)
    if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
        raise Id3Error(f"cannot write {path}: its folder does not exist")
    for name in _FILES:
        if name != option and any(_same_file(other, path) for other in _paths(arguments, name)):
            raise Id3Error(f"--{option} would overwrite the input {path}; choose another name")


def _paths(arguments: Namespace, name: str) -> list[str]:
    given = getattr(arguments, name, None) or []
    words = [given] if isinstance(given, str) else given
    return [*words, *(word.rpartition(":")[0] for word in words if ":" in word)]  # FILE:NAME


def _same_file(source: str, path: str) -> bool:
    with suppress(OSError, ValueError):
        if source == "-":
            return os.path.samestat(os.fstat(sys.stdin.fileno()), os.stat(path))
        if os.path.realpath(source) == os.path.realpath(path):  # neither need exist yet
            return True
        return os.path.samefile(source, path)
    return False
