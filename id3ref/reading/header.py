"""Which of a file's first lines names its columns."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import count, pairwise, zip_longest
from unicodedata import category

from id3ref.reading.likeness import SAMPLE, Fit, Written, fits, oddness, words_in
from id3ref.reading.spelling import folded

_YEARS = frozenset(map(str, range(1800, 2200)))
_CLEAR = 2  # a line that is so odd is no row of data
_FEW_ROWS = 3  # fewer than this cannot show what their columns are like


def filled(cells: Written) -> int:
    """How many cells there are before the trailing empty ones.

    >>> filled(["a", "", "b", " ", ""])
    3
    """
    size = len(cells)
    while size and not cells[size - 1].strip():
        size -= 1
    return size


def is_a_remark(cells: Written) -> bool:
    """A title or a note fills only the first of several cells.

    >>> is_a_remark(["Provisional", "", ""]), is_a_remark(["Ash", "", "good"])
    (True, False)
    """
    return filled(cells) == 1 < len(cells)


def usual(widths: Iterable[int]) -> int:
    """The width of the lines that hold most of the cells, though there be more lines of notes.

    >>> usual([1, 3, 3, 1, 1, 1])
    3
    """
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width] * width, width), default=0)


def names_among(cells: Written, names: Collection[str]) -> int:
    """How many of these names, which are folded, a line has.

    >>> names_among(["Outlook", "notes"], {"outlook", "windy"})
    1
    """
    return len(set(map(folded, cells)).intersection(names)) if names else 0


def header_index(lines: Sequence[Written]) -> int:
    """Where the table begins, below any titles.

    >>> header_index([["Towns"], [], ["name", "size"], ["Mill", "20"]])
    2
    """
    widths = list(map(filled, lines))
    table_width = usual(filter(None, widths))
    full = next(at for at, width in enumerate(widths) if width >= table_width)
    above = [at for at in range(full) if widths[at]]
    if not above or _names_every_column(lines[full], lines[above[-1]], lines[full + 1 :]):
        return full
    return next((at for at in above if not _is_title(lines[at], lines[at + 1 : full + 1])), full)


def is_header(line: Written, below: Sequence[Written], markers: Collection[str] = ()) -> bool:
    """A first line must show that it names the columns, by being unlike them.

    >>> below = [["Bob", "Rome"], ["Cy", "Oslo"], ["Di", "Bern"]]
    >>> is_header(["name", "city"], below), is_header(["Ann", "Paris"], below)
    (True, False)
    """
    if is_clearly_header(line, below, markers):
        return True
    # Names are written alike, and are all new. A row of data is seldom both.
    if len(set(map(_case, words_in(line)))) > 1 or _points(line, below, markers) < 0:
        return False
    are_letters = set(map(len, words_in(line))) == {1}  # such as x and y
    return are_letters or _lack_new_values(below)


def is_clearly_header(
    line: Written, below: Sequence[Written], markers: Collection[str] = ()
) -> bool:
    """Is it unlike its columns? If its words leave that open, their capital letters decide.

    >>> is_clearly_header(["kg"], [["5"]]), is_clearly_header(["town"], [["ash"]])
    (True, False)
    """
    points = _points(line, below, markers)
    columns = zip_longest(*below, fillvalue="")
    heads_an_index = not line[0] and all(row[0] for row in below)
    stands_out = heads_an_index or any(map(_stands_out, line, columns))
    return points >= _CLEAR or (points >= 0 and stands_out)


def _stands_out(cell: str, column: Written) -> bool:
    """Does it begin with a capital where most of the column does not, or the reverse?"""
    return cell.strip()[:1].isalpha() and 2 * list(map(_case, column)).count(_case(cell)) < len(
        column
    )


def _lack_new_values(rows: Sequence[Written]) -> bool:
    """Would a row of all new values be rare? If the rows are too few to tell, suppose so."""
    counts = [Counter(column).values() for column in zip_longest(*rows, fillvalue="")]
    half_repeat = 2 * sum(max(each) > 1 for each in counts) >= len(counts)
    return len(rows) < _FEW_ROWS or half_repeat or max(map(min, counts)) > 1


def _points(line: Written, below: Sequence[Written], markers: Collection[str] = ()) -> int:
    found = fits(line, below, markers)
    if _has_headings(line, below):
        found = [Fit.NEW if fit is Fit.SIMILAR else fit for fit in found]
    return oddness(found)


def _case(cell: str) -> str:
    """Whether it begins with a capital, a small letter or something else, in Unicode's terms."""
    return category(cell.strip().ljust(1)[0])


def _has_headings(line: Written, below: Sequence[Written]) -> bool:
    """Numbers name columns if they count from 0, rise by one step, or are years over others."""
    texts = [cell for cell in words_in(line) if cell[0].isdecimal()]
    whole = [int(text) for text in texts if text.isdecimal() and len(text) < 20]
    steps = {later - earlier for earlier, later in pairwise(whole)}
    are_a_scale = 2 < len(whole) == len(texts) < len(line) and len(steps) == 1 and min(steps) > 0
    under = {cell.strip() for row in below for top, cell in zip(line, row) if top.strip() in _YEARS}
    are_years = _YEARS.issuperset(texts) and not _YEARS.issuperset(under)
    return are_a_scale or are_years or texts == list(map(str, range(max(len(texts), 2))))


def _names_every_column(line: Written, above: Written, below: Sequence[Written]) -> bool:
    """The lower of two header rows leaves blank what the upper one names. A title names none."""
    names = [] if is_a_remark(above) else above
    leaves_blank = any(upper.strip() and not cell.strip() for upper, cell in zip(names, line))
    return not leaves_blank and is_clearly_header(line, list(filter(filled, below))[:SAMPLE])


def _is_title(line: Written, down_to_table: Sequence[Written]) -> bool:
    """A comment is, and so is a line of one cell, or of a few that an empty line sets off."""
    *between, full = down_to_table
    if line[0].startswith("#"):
        return True
    if len(words_in(line)) == 1:  # but "x," just above "1,a" is a header with a blank name
        return bool(between) or len(line) < filled(full)
    names = 1 + len(words_in(full[1:]))  # an index needs no name
    return not all(map(filled, between)) and len(words_in(line)) < names


def numbered(names: Sequence[str]) -> list[str]:
    """A name for every column, and a number after each twin.

    >>> numbered(["", "other", "other"])
    ['column 1', 'other', 'other 2']
    """
    taken: dict[str, None] = {}  # a set that keeps its order
    given, numbers = set(names), {name: count(2) for name in names}
    for position, name in enumerate(names, 1):
        new = name or f"column {position}"
        while new in taken or (new != name and new in given):
            new = f"{name or 'column'} {next(numbers[name])}"
        taken[new] = None
    return list(taken)
