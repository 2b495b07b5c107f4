"""A table that is typed into the source as a dict of columns, as pandas takes it."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from id3ref.oracle.python.sources import code_cells
from id3ref.oracle.scripts.tables import FEWEST_COLUMNS, FEWEST_ROWS, OwnTable

# As in `"wind": ["weak", "strong"]`. In a notebook, a backslash comes before each `"` and `n`.
_COLUMN = re.compile(r"""\\?["'](?P<name>[^"'\\\n]+)\\?["']\s*:\s*\[(?P<cells>[^\[\]{}()#]+)\]""")
_DICT = re.compile(r"\{[^{}]+\}")


@frozen(slots=False)
class TableByColumns(OwnTable):
    """Each of its lists is a column.

    >>> [table] = columns_typed_in('{"a": [0, 1, 0, 1], "b": [2, 3, 3, 2], "y": [4, 4, 5, 5]}')
    >>> table.text([{0: "1", 2: "5"}])
    '{"a": [1], "b": [2], "y": [5]}'
    """

    openings: tuple[str, ...]  # the text that leads up to each list, from the end of the last

    def text(self, rows: Sequence[Mapping[int, str]]) -> str:
        """The file with other rows."""
        columns = zip(*map(self.written, rows))
        lists = [opening + ", ".join(cells) for opening, cells in zip(self.openings, columns)]
        return "".join(lists) + self.after


def columns_typed_in(text: str) -> Iterator[TableByColumns]:
    """Each dict whose lists are all as long as each other.

    >>> list(columns_typed_in('{"a": [0, 1, 0, 1], "b": [2, 3], "y": [4, 4, 5, 5]}'))
    []
    """
    for braces in _DICT.finditer(text):
        found = list(_COLUMN.finditer(text, braces.start(), braces.end()))
        columns = [_cells(each["cells"]) for each in found]
        lengths = set(map(len, columns))
        if len(found) >= FEWEST_COLUMNS and len(lengths) == 1 and min(lengths) >= FEWEST_ROWS:
            ends = [0, *(each.end("cells") for each in found)]
            yield TableByColumns(
                before="",
                header=tuple(each["name"] for each in found),
                rows=tuple(zip(*columns)),
                separator=",",
                joint="",
                after=text[ends[-1] :],
                openings=tuple(text[end : each.start("cells")] for end, each in zip(ends, found)),
            )


def _cells(listed: str) -> list[str]:
    cells = [cell.strip() for cell in listed.replace("\\n", " ").split(",")]
    return [cell for cell in cells if cell]  # A list may end with a comma.


def with_whole_cells(notebook: str) -> str:
    """The code of a notebook, with one JSON string for each cell in place of one for each line.

    >>> with_whole_cells('{"cells": [{"cell_type": "code", "source": ["a = ", "1"]}]}')
    '{"cells": [{"cell_type": "code", "source": "a = 1"}]}'
    """
    cells = [{"cell_type": "code", "source": code} for code in code_cells(notebook.encode())]
    return json.dumps({"cells": cells}, ensure_ascii=False)
