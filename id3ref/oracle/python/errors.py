"""Telling a program's own code from ours and its libraries', and describing what it raises."""

import re
import traceback
from functools import cache
from pathlib import Path

from id3ref.oracle.python.sources import place_of

_OURS = Path(__file__).parents[2]
_STANDARD_LIBRARY = Path(traceback.__file__).parent
# What a program may raise without ending the check. A script often calls `exit()` on bad input.
FAILURES = (Exception, SystemExit)
_REMOVED = re.compile(
    r"has no attribute '(iteritems|iterkeys|itervalues|has_key|ix|as_matrix)'"
    r"|module '(numpy|pandas)' has no attribute|was removed in the NumPy"
)
_OTHER_VERSION = "If it ran for its author, that may have been with an older Python or library."


@cache
def is_theirs(file: str) -> bool:
    """Does this file of code belong to the program that is checked?

    >>> is_theirs("homework.py"), is_theirs(traceback.__file__)
    (True, False)
    """
    path = Path(file)
    is_installed = "site-packages" in path.parts or "dist-packages" in path.parts
    is_pythons = file.startswith("<frozen") or path.is_relative_to(_STANDARD_LIBRARY)
    is_compiled = path.suffix in (".pyx", ".pxi")  # Their tracebacks give no whole path.
    return not (is_installed or is_pythons or is_compiled or path.is_relative_to(_OURS))


def described(error: BaseException) -> str:
    """An exception in one line.

    >>> described(KeyError("play"))
    "KeyError: 'play'"
    """
    first_line = str(error).strip().partition("\n")[0][:200]
    return f"{type(error).__name__}: {first_line}" if first_line else type(error).__name__


def _their_frames(error: BaseException) -> list[traceback.FrameSummary]:
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if is_theirs(frame.filename)]


def their_lines(error: BaseException, most: int) -> str:
    """The last lines of the program's own on the way to an error, as a traceback gives them.

    >>> try:
    ...     {}["play"]
    ... except KeyError as error:
    ...     print(their_lines(error, most=1))
      File "<doctest ...>", line 2, in <module>
        {}["play"]
    """
    frames = [] if isinstance(error, RecursionError) else _their_frames(error)[-most:]
    return "".join(
        f'  File "{Path(frame.filename).name}", line {frame.lineno}, in {frame.name}\n'
        + (f"    {frame.line}\n" if frame.line else "")
        for frame in frames
    )


def uses_a_removed_feature(error: object) -> bool:
    """Did the program ask for a method that nothing has now, or for a name that numpy has lost?

    No other call of ours, and no other table, could have made that line work.

    >>> try:
    ...     {}.iteritems()
    ... except AttributeError as error:
    ...     uses_a_removed_feature(error)
    True
    """
    if not isinstance(error, AttributeError) or not _REMOVED.search(str(error)):
        return False
    frames = traceback.extract_tb(error.__traceback__)
    # numpy and pandas raise such an error from a `__getattr__` of their own.
    asking = [frame for frame in frames if frame.name != "__getattr__"]
    return any(is_theirs(frame.filename) for frame in asking[-1:])


def crash_text(error: BaseException) -> str:
    """An error with its lines, and whether an older library might have run them.

    >>> crash_text(KeyError("play"))
    "it raised KeyError: 'play'"
    """
    crash = f"it raised {described(error)}\n{their_lines(error, 2)}".rstrip()
    frames = traceback.extract_tb(error.__traceback__)
    is_in_a_library = any("site-packages" in frame.filename for frame in frames[-1:])
    may_be_old = is_in_a_library or uses_a_removed_feature(error)
    return f"{crash}\n{_OTHER_VERSION}" if may_be_old else crash


def is_unfinished(error: object) -> bool:
    """Did the program itself, and not a library that it misused, raise NotImplementedError?

    >>> is_unfinished(KeyError("play"))
    False
    """
    if not isinstance(error, NotImplementedError):
        return False
    return is_theirs(traceback.extract_tb(error.__traceback__)[-1].filename)


def unfinished_part(error: BaseException) -> str:
    """Which function raised NotImplementedError, in words.

    >>> def vote(rows): raise NotImplementedError
    >>> try:
    ...     vote([])
    ... except NotImplementedError as error:
    ...     unfinished_part(error)
    'vote (..., line 1) raised NotImplementedError'
    """
    frame = _their_frames(error)[-1]
    return f"{frame.name} ({place_of(frame.filename, frame.lineno or 0)}) raised {described(error)}"
