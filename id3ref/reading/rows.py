"""From the lines below a header to a table of cells, with every line accounted for."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from id3ref.errors import Id3Error
from id3ref.reading.header import filled
from id3ref.reading.likeness import Written
from id3ref.reading.lines import NO_END, Skipping
from id3ref.table.encoding import encode_records
from id3ref.table.frame import Frame

_MOST_NAMED = 30  # a message offers to skip no more rows than this for their width


class Body(NamedTuple):
    """The rows of a file, each made as wide as its header, and what was odd about them."""

    cells: Frame
    starts: Sequence[int]  # the line on which each row starts
    breaks: Collection[int]  # the rows that come after an empty line
    short: Mapping[int, int]  # the rows with too few cells, and how many each has
    long: Mapping[int, int]  # and those with too many
    headers: Sequence[int]  # the rows that repeat the header
    empty: Sequence[int]  # the lines that were left out because they have only separators

    def row(self, index: int) -> Written:
        return [str(column.cell(index)).strip() for column in self.cells.columns.values()]

    def lines_of(self, rows: Iterable[int]) -> list[range]:
        """The lines that each of these rows takes up, with the empty ones after it."""
        starts = [*self.starts, NO_END]
        return [range(starts[row], starts[row + 1]) for row in rows]


def read_body(
    lines: Iterable[tuple[int, list[str]]], names: list[str], name: str, spare: int = 0
) -> Body:
    """Encode the rows, but for those that are empty.

    The last `spare` names may be only trailing separators. They are columns if a row fills them.

    >>> body = read_body([(2, ["p", "N"]), (3, ["q"])], ["a", "y"], "a file")
    >>> list(body.cells), body.short
    ([{'a': 'p', 'y': 'N'}, {'a': 'q', 'y': ''}], {1: 1})
    """
    width, needed, starts = len(names), len(names) - spare, array("Q")
    short, long = dict[int, int](), dict[int, int]()
    breaks, headers, empty = set[int](), list[int](), list[int]()

    unusual = ("", names[0])  # as a first cell

    def rows() -> Iterator[list[str]]:
        for line, cells in lines:
            if len(cells) == width and cells[0].strip() not in unusual:
                starts.append(line)  # nearly every row is of this kind, so it is tested for first
                yield cells
            elif not "".join(cells).strip():
                breaks.add(len(starts))
                if max(len(cells), 1) >= needed:  # an empty line is no row at all
                    empty.append(line)
            else:
                if len(cells) < needed:
                    short[len(starts)] = len(cells)
                elif "".join(cells[width:]).strip():
                    long[len(starts)] = len(cells)
                elif cells[:needed] == names[:needed] and needed > 1:
                    headers.append(len(starts))
                starts.append(line)
                yield cells[:width] + [""] * (width - len(cells))

    frame = encode_records(rows(), names, lambda row: f"{name}, line {starts[row]}")
    return Body(_without_unused(frame, needed), starts, breaks, short, long, headers, empty)


def _without_unused(frame: Frame, needed: int) -> Frame:
    """Without the last columns, past those that are needed, if they are empty in every row."""
    texts = ["".join(map(str, each.values)) for each in list(frame.columns.values())[needed:]]
    kept = islice(frame.columns.items(), needed + filled(texts))
    return evolve(frame, columns=dict(kept))


def refuse_misfits(body: Body, pad: bool, skipping: Skipping) -> None:
    """Every row must have a cell for each name. With `pad`, it may lack the last ones.

    >>> refuse_misfits(read_body([(2, ["p"])], ["a", "y"], "a file"), True, Skipping())
    """
    if body.long:
        misfits, cure = body.long, "quote a cell that holds the separator"
    elif body.short and not pad:
        misfits, cure = body.short, "use `pad=True` if the last values are missing"
    else:
        return
    if len(misfits) <= min(_MOST_NAMED, len(body.cells) / 2):
        cure += f", or leave such lines out with {skipping.advice(body.lines_of(misfits))}"
    first, width = min(misfits), len(body.cells.columns)
    raise Id3Error(
        f"{body.cells.locate(first)} has {misfits[first]} cells, but the header has {width}; {cure}"
    )
