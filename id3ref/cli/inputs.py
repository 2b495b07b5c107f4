"""From arguments to what the library takes: a table, its columns, and an algorithm."""

from argparse import Namespace
from collections.abc import Collection, Iterable
from typing import Literal

from attrs import frozen

import id3ref
from id3ref.algorithm import Algorithm
from id3ref.cli.progress import note, stage
from id3ref.counting import Options
from id3ref.counting.encoding import require_columns
from id3ref.counting.frame import Frame
from id3ref.errors import Id3Error, unknown
from id3ref.formats.sheet import Sheet
from id3ref.formats.table import ReadOptions, read_sheet
from id3ref.id3 import ID3
from id3ref.identifiers import identifiers, nearly_identifies
from id3ref.values import Value, spell

_OWNERS = {
    "criterion": "id3",
    "unpruned": "c45",
    "confidence": "c45",
    "min_leaf": "c45",
    "alpha": "cart",
}


class Growth(Options):
    """The options of `build`."""

    attributes: list[str]
    algorithm: Algorithm
    max_depth: int | None
    min_rows: float
    min_gain: float
    zero_gain: Literal["split", "stop"]


@frozen
class Training:
    """A table, and the part that each column plays."""

    rows: Frame
    target: str
    attributes: list[str]
    names: list[str]  # every column of the file, used or not


def read_options(arguments: Namespace) -> ReadOptions:
    """How the user wants files read."""
    return {
        "encoding": arguments.encoding,
        "separator": "\t" if arguments.separator in ("\\t", "tab") else arguments.separator,
        "decimal": arguments.decimal,
        "missing": arguments.missing,
        "verbatim": arguments.verbatim,
        "note": note,
    }


def sheet(arguments: Namespace, source: str) -> Sheet:
    """A file's cells."""
    stage("reading")
    return read_sheet(source, **read_options(arguments))


def training(arguments: Namespace, cells: Sheet, keep: Collection[str] = ()) -> Training:
    """Pick the target and the attributes, and say what was picked or left out unasked."""
    names = list(cells.cells.columns)
    target = names[-1] if arguments.target is None else arguments.target
    roles = [target] if arguments.weight is None else [target, arguments.weight]
    if arguments.target is None and target == arguments.weight and len(names) > 1:
        target = roles[0] = names[-2]
    require_columns(roles, names)
    if arguments.target is None:
        note(f"predicting {target!r}; choose another column with --target")
    ignored = listed(arguments.ignore, names)
    chosen = listed(arguments.attributes, names) or [name for name in names if name not in roles]
    attributes = [name for name in chosen if name not in ignored]
    used = {*attributes, *roles}
    cells = cells.nominal(listed(arguments.nominal, names))
    rows = cells.only([name for name in names if name in used]).values()
    if not arguments.attributes and arguments.weight is None:  # a weighted row stands for many
        spared = {*keep, *listed(arguments.numeric + arguments.nominal, names)}
        attributes = _describing(rows, attributes, spared)
    note_unlabelled(rows, target)
    return Training(rows, target, attributes, names)


def _describing(rows: Frame, attributes: list[str], spared: Collection[str]) -> list[str]:
    """Without the identifiers, and with a word about columns that are nearly as bad."""
    dropped = [name for name in identifiers(rows, attributes) if name not in spared]
    for name in attributes:
        if name in dropped:
            note(f"left out {name!r}, which differs in every row; --attributes can include it")
        elif name not in spared and nearly_identifies(rows.columns[name]):
            note(f"{name!r} is text that seldom repeats, so ID3 will favour it; see --ignore")
    return [name for name in attributes if name not in dropped]


def note_unlabelled(rows: Frame, target: str) -> None:
    """Say how many rows have no label."""
    require_columns([target], rows.columns)
    if None in rows.columns[target].values:
        count = list(rows.columns[target]).count(None)
        note(f"left out {count} of {len(rows)} rows, which have no {target!r}")


def listed(given: Iterable[str], known: Collection[str], what: str = "column") -> list[str]:
    """The names in repeated or comma-separated options. A name may itself hold a comma."""
    names = [name for text in given for name in ([text] if text in known else text.split(","))]
    names = [name if name in known else name.strip() for name in names]
    for name in names:
        if name not in known:
            raise unknown(what, name, known)
    return names


def growth(arguments: Namespace, table: Training) -> Growth:
    """The options of `build`, as the user gave them."""
    labels: dict[str, Value] = {
        spell(each): each for each in table.rows.columns[table.target].values
    }

    def among_attributes(given: list[str]) -> list[str]:
        return [name for name in listed(given, table.names) if name in table.attributes]

    return {
        "attributes": table.attributes,
        "weight": arguments.weight,
        "labels": [labels[text] for text in listed(arguments.labels, labels, "label")] or None,
        "numeric": among_attributes(arguments.numeric),
        "nominal": among_attributes(arguments.nominal),
        "algorithm": _algorithm(arguments),
        "max_depth": arguments.max_depth,
        "min_rows": arguments.min_rows,
        "min_gain": arguments.min_gain,
        "zero_gain": arguments.zero_gain,
    }


def _algorithm(arguments: Namespace) -> Algorithm:
    given = {name: getattr(arguments, name) for name in _OWNERS}
    given = {name: value for name, value in given.items() if value is not None}
    for name in given:
        if _OWNERS[name] != arguments.algorithm:
            raise Id3Error(f"--{name.replace('_', '-')} goes with --algorithm {_OWNERS[name]}")
    if arguments.algorithm == "c45":
        return id3ref.c45(prune=not given.pop("unpruned", False), **given)
    if arguments.algorithm == "cart":
        return id3ref.cart(**given)
    return id3ref.id3_by(**given) if given else ID3
