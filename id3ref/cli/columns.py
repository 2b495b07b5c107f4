"""From arguments to the part that each column plays: the target, an attribute, or none."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from attrs import evolve

from id3ref.algorithms.base import Learner
from id3ref.algorithms.id3 import ID3
from id3ref.cli.progress import note
from id3ref.errors import Id3Error, unknown
from id3ref.family.outcomes import CLASSES
from id3ref.identifiers import amounts_as_classes, identifiers
from id3ref.model import Model
from id3ref.reading.sheet import Sheet
from id3ref.schema import Reading
from id3ref.table.encoding import require_columns, to_frame
from id3ref.table.frame import Frame


class Training(NamedTuple):
    """A table, and the part that each column plays."""

    rows: Frame
    target: str
    attributes: list[str]
    numeric: list[str]
    nominal: list[str]


def add_columns(command: ArgumentParser, growing: bool = False) -> None:
    """The options that give each column its part.

    >>> command = ArgumentParser()
    >>> add_columns(command)
    >>> command.parse_args(["--ignore", "id"]).ignore
    ['id']
    """
    command.add_argument("--target", metavar="COLUMN", help="the column to predict (the last)")
    add = command.add_argument_group("columns (NAMES are separated by commas)").add_argument
    lists = {"attributes": "use these, in this order", "ignore": "leave these out"}
    if growing:
        lists |= {"numeric": "split these at thresholds", "nominal": "split these by value"}
        lists |= {"labels": "the order in which tied labels win (sorted)"}
    for name, meaning in lists.items():
        add(f"--{name}", action="append", default=[], metavar="NAMES", help=meaning)
    if growing:
        add("--weight", metavar="COLUMN", help="how much each row counts")
    command.set_defaults(weight=None, numeric=[], nominal=[], labels=[])


def training(arguments: Namespace, cells: Sheet, algorithm: Learner[Model] = ID3) -> Training:
    """Pick the target and the attributes, and say what was picked or left out unasked.

    >>> from id3ref.cli import parsed
    >>> from id3ref.cli.inputs import sheet
    >>> arguments = parsed(["fit", "golden/tables/weather.csv", "--ignore", "windy"])
    >>> training(arguments, sheet(arguments, arguments.data)).attributes
    ['outlook', 'temperature', 'humidity']
    """
    notes: list[str] = []  # held back, since those on a column that is left out would only confuse
    table = _as_asked(arguments, cells, notes.append)
    left_out = _naming_rows(arguments, table, cells.format == "arff", algorithm)
    about_left_out = tuple(f"column {name!r}:" for name in left_out)
    for message in notes:
        if not message.startswith(about_left_out):
            note(message)
    if left_out:
        note(f"left out {', '.join(map(repr, left_out))}: an id, or text that seldom repeats")
    rows = table.rows
    if algorithm.outcome is CLASSES and table.target not in table.nominal:
        complaint = "" if _counts(arguments) else amounts_as_classes(rows, table.target)
        if complaint:
            raise Id3Error(complaint)
        rows = with_classes(rows, cells.given(note=notes.append), table.target)
    note_unlabelled(rows, table.target)
    attributes = [name for name in table.attributes if name not in left_out]
    return table._replace(rows=rows, attributes=attributes)


def _as_asked(arguments: Namespace, cells: Sheet, tell: Callable[[str], object]) -> Training:
    """The table with the columns that the options ask for. The others may hold anything."""
    names, weight = list(cells.cells.columns), arguments.weight
    target = _target(arguments, names)
    others = [name for name in names if name not in (target, weight)]
    chosen, ignored = listed(arguments.attributes, names), listed(arguments.ignore, names)
    attributes = [name for name in chosen or others if name not in ignored]
    wanted = {*attributes, target, weight}
    used = [name for name in names if name in wanted]
    numeric, nominal = listed(arguments.numeric, names), listed(arguments.nominal, names)
    cells = evolve(cells, pattern=cells.pattern._replace(target=target))
    rows = cells.given(numeric=numeric, nominal=nominal, note=tell).values(set(used))
    return Training(
        to_frame(rows, used),
        target,
        attributes,
        numeric=[name for name in numeric if name in wanted],
        nominal=[name for name in nominal if name in wanted],
    )


def _naming_rows(
    arguments: Namespace, table: Training, is_arff: bool, algorithm: Learner[Model]
) -> list[str]:
    """The attributes that only name the rows, unless the user has asked for them."""
    if arguments.attributes:
        return []
    rows, as_declared = table.rows, algorithm.takes_declared_columns
    if is_arff and not as_declared:  # then to be declared numeric does not make an id a measure
        rows = evolve(rows, readings={})
    naming = identifiers(
        rows,
        table.attributes,
        weight=_counts(arguments),
        as_declared=as_declared,
        charged=algorithm.charges_for_values,
    )
    return [name for name in naming if name not in table.numeric + table.nominal]


def _counts(arguments: Namespace) -> str | None:
    """The column of weights, if the user says that they count rows."""
    return arguments.weight if vars(arguments).get("counts") else None


def _target(arguments: Namespace, names: list[str]) -> str:
    """As given, or else the last column that is not the weights."""
    require_columns([n for n in (arguments.target, arguments.weight) if n is not None], names)
    if arguments.target is not None:
        return str(arguments.target)
    *_, target = [name for name in names if name != arguments.weight] or names
    note(f"predicting {target!r}; choose another column with --target")
    return target


def with_classes(rows: Frame, cells: Sheet, target: str) -> Frame:
    """With such classes as 10% or 2024-03 kept as they are written.

    >>> from id3ref.reading.pattern import Pattern
    >>> from id3ref.reading.table import read_sheet
    >>> cells = read_sheet([{"tax": "10%"}], Pattern())
    >>> list(with_classes(cells.values(), cells, "tax"))
    [{'tax': '10%'}]
    """
    reading = rows.readings.get(target, Reading())
    fractions = any(type(label) is float for label in rows.columns[target].values)
    if fractions or not (reading.unit or reading.kind in ("date", "time")):
        return rows
    own = cells.given(nominal=[target], date_format=None).values({target})
    columns = {**rows.columns, target: own.columns[target]}
    return evolve(rows, columns=columns, readings={**rows.readings, target: own.readings[target]})


def note_unlabelled(rows: Frame, target: str) -> None:
    """Say how many rows have no label.

    >>> import contextlib, sys
    >>> with contextlib.redirect_stderr(sys.stdout):
    ...     note_unlabelled(to_frame([{"ill": "no"}, {"ill": None}]), "ill")
    id3ref: left out 1 of 2 rows, which have no 'ill'
    """
    require_columns([target], rows.columns)
    if None in rows.columns[target].values:
        count = list(rows.columns[target]).count(None)
        note(f"left out {count} of {len(rows)} rows, which have no {target!r}")


def listed(given: Iterable[str], known: Collection[str], what: str = "column") -> list[str]:
    """The names in repeated or comma-separated options. A name may itself hold a comma.

    >>> listed(["a, b", "c,d"], ["a", "b", "c,d"])
    ['a', 'b', 'c,d']
    """
    # A message prints a line break in a name as \n, and that must work when it is pasted.
    as_printed = {repr(name)[1:-1]: name for name in known} | {name: name for name in known}
    texts = [as_printed.get(text, text) for text in given]
    names = [name for text in texts for name in ([text] if text in known else text.split(","))]
    names = [name if name in known else name.strip() for name in names]
    for name in names:
        if name not in known:
            raise unknown(what, name, known)
    return names
