"""The command that judges one tree."""

from __future__ import annotations

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import id3ref
from id3ref.cli.columns import add_columns, listed, with_classes
from id3ref.cli.command import Command, Printout
from id3ref.cli.declared import add_algorithm, algorithm_of
from id3ref.cli.inputs import add_reading, sheet
from id3ref.cli.progress import note, stage
from id3ref.errors import Id3Error
from id3ref.identifiers import identifiers
from id3ref.reading.files import name_of, opened
from id3ref.reading.json_text import JSON, parsing_json
from id3ref.reading.pattern import pattern_of
from id3ref.reading.sheet import Sheet
from id3ref.table.encoding import require_columns
from id3ref.table.frame import Frame
from id3ref.tree import Tree

_TREE_FORMS = "a file with an outline, rules, nested JSON, a program's output or a saved model"


def _verify_arguments(command: ArgumentParser) -> None:
    command.add_argument("tree", metavar="TREE", help=_TREE_FORMS)
    command.add_argument(
        "--tree-encoding", metavar="NAME", help="the encoding of TREE, if it is not that of DATA"
    )
    add_algorithm(command, "found from the tree")
    add_columns(command)
    add_reading(command)


class _TreeFile(NamedTuple):
    text: str = ""
    model: Tree | None = None  # if the file is a saved model


class _Roles(NamedTuple):
    target: str
    attributes: tuple[str, ...]


def verify(arguments: Namespace) -> Printout:
    """Judge a tree from any program, or from a student's hand.

    >>> from tempfile import TemporaryDirectory
    >>> from id3ref.cli import main
    >>> with TemporaryDirectory() as folder:
    ...     _ = Path(folder, "tree.json").write_text('{"windy": {"FALSE": "yes", "TRUE": "no"}}')
    ...     main(["verify", f"{folder}/tree.json", "golden/tables/weather.csv"])
    WRONG: this is not an ID3 tree of the table...
    1
    """
    file = _tree_file(arguments)
    cells = sheet(arguments, arguments.data, pattern_of(file.model))
    roles = _roles(arguments, list(cells.cells.columns), file.model)
    tree = file.model or _parsed(file.text, name_of(arguments.tree), cells.cells, roles)
    stage("judging")
    wrong = []
    for verdict in _verdicts(arguments, tree, cells, roles):
        if verdict.ok:
            return Printout(str(verdict))
        wrong.append(verdict)
    if file.model:
        note("a model does not record its limits or pruning; only --max-depth is judged")
    if arguments.encoding and not (arguments.tree_encoding or file.text.isascii()):
        note(f"read the tree as {arguments.encoding} too; see --tree-encoding")
    nearest = min(wrong, key=lambda verdict: len(verdict.faults))
    return Printout(str(nearest), status=1)


def _tree_file(arguments: Namespace) -> _TreeFile:
    """A saved model is always UTF-8."""
    name, encoding = name_of(arguments.tree), arguments.tree_encoding or arguments.encoding
    with opened(arguments.tree) as stream:
        content = stream.buffer.read()
    is_model = re.search(rb'"format"\s*:\s*"id3ref"\s*,', content)
    try:
        text = content.decode("utf-8" if is_model else encoding or "utf-8").removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise Id3Error(f"cannot read {name} ({error}); give its --tree-encoding") from None
    return _TreeFile(model=_saved_tree(text, name)) if is_model else _TreeFile(text)


def _saved_tree(text: str, name: str) -> Tree:
    from id3ref.formats.model import from_document
    from id3ref.oracle.judging.declared import UNJUDGED

    with parsing_json(name):
        document: object = JSON.decode(text)
    model = from_document(document, name)
    if not isinstance(model, Tree):
        raise Id3Error(UNJUDGED)
    return model


def _roles(arguments: Namespace, names: list[str], model: Tree | None) -> _Roles:
    """The target and the attributes: as given, as the model has them, or as the file does."""
    schema = model.schema if model else None
    target = arguments.target or (schema.target if schema else names[-1])
    if not arguments.target and not schema:
        note(f"predicting {target!r}; choose another column with --target")
    chosen = listed(arguments.attributes, names) or list(schema.columns if schema else names)
    require_columns([target, *chosen], names)
    left_out = [target, *listed(arguments.ignore, names)]
    unused = [name for name in names if name not in chosen + left_out]
    if unused and not arguments.attributes:
        note(f"judging without {', '.join(map(repr, unused))}, which the model was not given")
    return _Roles(target, tuple(name for name in chosen if name not in left_out))


def _parsed(text: str, name: str, cells: Frame, roles: _Roles) -> object:
    """The attributes come first, since scikit-learn calls them feature_0 and so on."""
    from id3ref.oracle.trees.tree_files import parse_tree

    columns = {column: cells.columns[column] for column in [*roles.attributes, *cells.columns]}
    return parse_tree(text, name, columns, roles.target)


def _verdicts(
    arguments: Namespace, tree: object, cells: Sheet, roles: _Roles
) -> Iterator[id3ref.Verdict]:
    """We tidy a table as we read it, but another program may have seen it as it is written."""
    tidy = cache(partial(cells.values, [*roles.attributes, roles.target]))
    readings: list[Callable[[], Frame]] = [tidy]
    if not isinstance(tree, Tree):
        readings.append(lambda: with_classes(tidy(), cells, roles.target))
        readings.append(partial(_as_written, arguments, cells))
    tried, errors, is_judged = list[Frame](), list[Id3Error](), False
    for read in readings:
        try:
            rows = read()
            if rows not in tried:
                tried.append(rows)
                yield _verdict(arguments, tree, rows, roles)
                is_judged = True
        except Id3Error as error:
            errors.append(error)
    if not is_judged:
        raise errors[0]


def _as_written(arguments: Namespace, cells: Sheet) -> Frame:
    """Even the spaces before cells, if the file can be read again and is laid out the same."""
    tidy = exact = cells.cells
    if Path(arguments.data).is_file():
        with suppress(Id3Error):
            exact = sheet(Namespace(**vars(arguments) | {"verbatim": True}), arguments.data).cells
    is_alike = len(exact) == len(tidy) and len(exact.columns) == len(tidy.columns)
    columns = (exact if is_alike else tidy).columns.values()
    return Frame(dict(zip(tidy.columns, columns))).ordered({})


def _verdict(arguments: Namespace, tree: object, rows: Frame, roles: _Roles) -> id3ref.Verdict:
    are_named = arguments.attributes or (isinstance(tree, Tree) and tree.schema)
    left_out = [] if are_named else _untested_identifiers(tree, rows, roles)
    if left_out:
        note(f"left out {', '.join(map(repr, left_out))} as an id; --attributes can include it")
    return id3ref.verify(
        tree,
        rows,
        roles.target,
        attributes=[name for name in roles.attributes if name not in left_out],
        algorithm=algorithm_of(arguments),
        criterion=arguments.criterion,
        max_depth=arguments.max_depth,
        one_against_rest=arguments.one_against_rest,
    )


def _untested_identifiers(tree: object, rows: Frame, roles: _Roles) -> list[str]:
    """The columns that `fit` would leave out, unless the tree tests them."""
    from id3ref.oracle.trees.names import tested_columns

    nested = id3ref.to_dict(tree) if isinstance(tree, Tree) else tree
    tested = tested_columns(nested, roles.attributes, rows.columns, roles.target)
    return [name for name in identifiers(rows, roles.attributes) if name not in tested]


COMMANDS = [
    Command(verify, _verify_arguments, ["tree.txt weather.csv"]),
]
