"""The PlayTennis table, which stands in for a data file that was not handed in.

Nothing is taken on trust: a program is judged only if it is then seen to read that table.
"""

import re
from collections.abc import Iterator, Sequence

from id3ref.oracle.scripts.tables import OwnTable, tables_in

# The usual words for each name and value. The first is used unless the program has another.
_COLUMNS = (
    ("Outlook", "Sunny", "Overcast|Cloudy", "Rain|Rainy"),
    ("Temperature|Temp", "Hot", "Mild", "Cool|Cold"),
    ("Humidity", "High", "Normal"),
    ("Wind|Windy", "Weak", "Strong"),
    (r"PlayTennis|Play[ _]?(Tennis|Golf|Ball)?|Answer|Decision|Class|Label|Target", "No", "Yes"),
)
ROWS = 14


def stand_ins(code: str) -> Iterator[OwnTable]:
    """The table as a CSV file; with spaces or tabs for commas; with no header; and in 0 and 1.

    >>> next(stand_ins("rows['answer'] == 'yes'")).header
    ('Outlook', 'Temperature', 'Humidity', 'Wind', 'answer')
    """
    columns = [[_as_quoted(words, code) for words in column] for column in _COLUMNS]
    header = [name for name, *_values in columns]
    rows = [[values[row % len(values)] for _name, *values in columns] for row in range(ROWS)]
    bits = [[str(row % 2)] * len(header) for row in range(ROWS)]
    yield from _table([header, *rows], ",")
    yield from _table([header, *rows], " ")
    yield from _table([header, *rows], "\t")
    yield from _table(rows, ",")
    yield from _table([header, *bits], ",")


def _as_quoted(words: str, code: str) -> str:
    for word in re.split(r"\|(?![^(]*\))", words):
        if found := re.search(rf"""(?i)(?<=["']){word}(?=\\?["'])""", code):
            return found[0]
    return words.partition("|")[0]


def _table(lines: Sequence[Sequence[str]], separator: str) -> Iterator[OwnTable]:
    return tables_in("".join(separator.join(line) + "\n" for line in lines))
