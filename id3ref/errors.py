"""The one exception, and the wording that several modules share."""

from collections.abc import Iterable
from reprlib import repr as shortened


class Id3Error(ValueError):
    """Raised on purpose, with a message that says where the trouble is and what to do."""


def unknown(what: str, name: object, known: Iterable[object]) -> Id3Error:
    """The error for a name that is not among `known`, with the nearest one that is.

    >>> print(unknown("column", "paly", ["outlook", "play"]))
    there is no column 'paly'; did you mean 'play'?
    """
    names = list(known)
    listed = ", ".join(map(shortened, names[:30])) or "none"
    close = nearest(name, names)
    cure = f"did you mean {close[0]!r}?" if close else f"there are: {listed}"
    return Id3Error(f"there is no {what} {name!r}; {cure}")


def nearest(name: object, known: Iterable[object]) -> list[object]:
    """The one known name that this may be a slip for, if any."""
    from difflib import get_close_matches

    names = {str(other).casefold(): other for other in known}
    return [names[key] for key in get_close_matches(str(name).casefold(), names, n=1)]
