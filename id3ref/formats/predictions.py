"""A file's rows with a model's predictions, as CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Iterator
from itertools import repeat
from types import SimpleNamespace
from typing import Unpack

from id3ref.batch import each_answer, leaf_numbers, predict
from id3ref.model import Model, gives_probabilities, predictor, require_model
from id3ref.reading.files import Source
from id3ref.reading.numbers import is_number
from id3ref.reading.options import ReadOptions
from id3ref.reading.pattern import pattern_of
from id3ref.reading.sheet import Sheet
from id3ref.reading.spelling import BARE_NA
from id3ref.reading.table import read_sheet
from id3ref.table.encoding import fresh_name
from id3ref.table.frame import Column, Frame
from id3ref.values import Row, Value

# A writer gives back what its file's `write` gives, so this one gives the line itself.
_line = csv.writer(SimpleNamespace(write=str), lineterminator="\r\n").writerow


def predictions_csv(
    tree: Model, source: Source, *, leaf: bool = False, **options: Unpack[ReadOptions]
) -> str:
    """The file's cells as written, then the predicted label and the probability of each label.

    With `leaf`, a last column has the number of the row's leaf.

    >>> from tempfile import TemporaryDirectory
    >>> from id3ref import Leaf
    >>> with TemporaryDirectory() as folder, open(f"{folder}/table.csv", "w") as file:
    ...     print("sum", "=1+1", sep="\\n", file=file, flush=True)
    ...     predictions_csv(Leaf("yes", {"no": 1, "yes": 3}), file.name).splitlines()
    ['sum,predicted,p(no),p(yes)', "'=1+1,yes,0.25,0.75"]
    """
    require_model(tree)
    return "".join(prediction_lines(tree, read_sheet(source, pattern_of(tree), **options), leaf))


def tested(sheet: Sheet) -> Frame:
    """The columns that the model tests; and the rest too if one is absent, for the message.

    >>> from id3ref import from_dict
    >>> pattern = pattern_of(from_dict({"size": {1: "no", 2: "yes"}}))
    >>> list(tested(read_sheet([{"name": "Ann", "size": "2"}], pattern)))
    [{'size': 2}]
    """
    names = sheet.pattern.known.keys() - {sheet.pattern.target}
    rows = sheet.values(only=names)
    if not names or not names <= rows.columns.keys():
        return rows
    return Frame({name: rows.columns[name] for name in names}, {}, rows.locate)


def prediction_lines(model: Model, sheet: Sheet, leaf: bool = False) -> Iterator[str]:
    """One line at a time, since many labels make the whole far larger than the table.

    >>> from id3ref import Leaf
    >>> sheet = read_sheet([{"name": "Ann"}], pattern_of(Leaf("yes")))
    >>> [line.rstrip() for line in prediction_lines(Leaf("yes"), sheet)]
    ['name,predicted', 'Ann,yes']
    """
    rows, columns = tested(sheet), sheet.cells.columns
    labels = predict(model, rows)  # any error comes before the first line
    classes = model.counts if gives_probabilities(model) else {}
    headings = ["predicted", *(f"p({label})" for label in classes)]
    leaf_cells: Iterable[list[int | None]] = repeat([])
    if leaf:
        headings.append("leaf")
        leaf_cells = ([number] for number in leaf_numbers(model, rows))
    added = [fresh_name(heading, columns) for heading in headings]
    yield _line(map(inert, [*columns, *added]))

    def shares(row: Row) -> list[str]:
        return list(map(str, predictor(model).probabilities(row).values())) if classes else []

    cells = [Column(list(map(inert, each.values)), each.codes) for each in columns.values()]
    answers = zip(labels, each_answer(model, list(rows), shares), leaf_cells)
    for written, (label, probabilities, leaf_cell) in zip(zip(*cells), answers):
        yield _line([*written, inert(label), *probabilities, *leaf_cell])


def inert(cell: Value) -> Value:
    """A spreadsheet takes a cell that starts with an apostrophe as text.

    >>> print(inert("=1+1"), inert("-1.5"))
    '=1+1 -1.5
    """
    if not isinstance(cell, str):
        return cell
    if cell == BARE_NA:
        return "NA"
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))
    return f"'{cell}" if is_formula and not is_number(cell) else cell
