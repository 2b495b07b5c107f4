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
    from difflib import get_close_matches

    names = {str(other).casefold(): other for other in known}
    nearest = get_close_matches(str(name).casefold(), names, n=1)
    listed = ", ".join(map(shortened, list(names.values())[:30]))
    cure = f"did you mean {names[nearest[0]]!r}?" if nearest else f"there are: {listed or 'none'}"
    return Id3Error(f"there is no {what} {name!r}; {cure}")
