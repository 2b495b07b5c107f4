"""R quotes all text, so there "NA" is Namibia, and NA without quotes is a missing value."""

import re
from collections.abc import Iterable, Iterator

from id3ref.reading.spelling import BARE_NA

_NOT_TEXT = frozenset(["NA", "NaN", "Inf", "TRUE", "FALSE"])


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
    inside = 0  # it is 1 if the line begins inside a quoted cell
    for line in lines:
        if "NA" in line:
            pieces = line.split('"')
            outside = pieces[inside::2]
            if _NOT_TEXT.issuperset(re.findall(r"[^\W\d]{2,}", " ".join(outside))):
                pieces[inside::2] = [piece.replace("NA", BARE_NA) for piece in outside]
            line = '"'.join(pieces)
        inside = (inside + line.count('"')) % 2
        yield line
