"""R quotes all text, so there "NA" is Namibia, and NA without quotes is a missing value."""

import re
from collections.abc import Iterable, Iterator

from id3ref.reading.spelling import BARE_NA

_BARE_WORD = r"\b(?!(NA|NaN|Inf|TRUE|FALSE)\b)[^\W\d]{2}"  # R writes no other word without quotes


def quotes_every_name(header: str) -> bool:
    """Does a file begin as R's do?

    >>> quotes_every_name('"","land"\\n'), quotes_every_name('"land, name",y\\n')
    (True, False)
    """
    return bool(re.fullmatch(r'"[^"]*+"(\W"[^"]*+")*+\s*', header))


def with_bare_na_marked(lines: Iterable[str]) -> Iterator[str]:
    """A CSV reader forgets which cells had quotes, so mark each NA in a line that quotes its text.

    >>> list(with_bare_na_marked(['"NA",NA', "Canada,NA"])) == [f'"NA",{BARE_NA}', "Canada,NA"]
    True
    """
    has_bare_word = re.compile(_BARE_WORD).search
    inside = 0  # it is 1 if the line begins inside a quoted cell
    for line in lines:
        if "NA" in line:
            pieces = line.split('"')
            outside = '"'.join(pieces[inside::2])
            if "NA" in outside and not has_bare_word(outside):
                pieces[inside::2] = outside.replace("NA", BARE_NA).split('"')
                line = '"'.join(pieces)
        inside = (inside + line.count('"')) % 2
        yield line
