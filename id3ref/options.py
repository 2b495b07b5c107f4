"""Checking the options that a caller gives, and describing them for the command line."""

from collections.abc import Callable, Collection, Iterable
from math import inf
from typing import NamedTuple

from id3ref.errors import Id3Error, unknown
from id3ref.values import canonical


class Flag(NamedTuple):
    """How the command line spells one keyword option.

    >>> depth = Flag("max_depth", "split no deeper than this", int, "N")
    >>> depth.spelling, depth.value("3")
    ('--max-depth', 3)
    """

    name: str  # with underscores, where the command line has hyphens
    help: str
    parse: Callable[[str], object] | None = None  # a flag without one is a switch
    metavar: str = ""
    negates: str = ""  # the keyword that this switch sets to False, if it has another name

    @property
    def spelling(self) -> str:
        """As it is typed."""
        return "--" + self.name.replace("_", "-")

    @property
    def keyword(self) -> str:
        """As Python spells it."""
        return self.negates or self.name

    def value(self, text: str) -> object:
        """The keyword's value, when the flag is given with this text."""
        if self.parse is None:
            return not self.negates
        try:
            return self.parse(text)
        except ValueError:
            raise Id3Error(f"{self.spelling} cannot take {text!r}; see --help") from None


def amount(name: str, given: object, least: float = 0) -> float:
    """An option that must be a number.

    >>> amount("max_depth", -1)
    Traceback (most recent call last):
    id3ref.errors.Id3Error: `max_depth=` must be a number, 0 or more, not -1
    """
    try:
        number = given if given == inf else canonical(given)
    except ValueError:
        number = None
    if not isinstance(number, int | float) or number < least:
        raise Id3Error(f"`{name}=` must be a number, {least} or more, not {given!r}")
    return number


def require_options(given: Iterable[str], known: Collection[str]) -> None:
    """Refuse an unknown keyword here, where the message can speak of the caller's own call.

    >>> require_options(["max_dept"], ["max_depth"])
    Traceback (most recent call last):
    id3ref.errors.Id3Error: there is no option 'max_dept'; did you mean 'max_depth'?
    """
    for name in given:
        if name not in known:
            raise unknown("option", name, known)
