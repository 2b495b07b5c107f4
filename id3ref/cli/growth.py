"""The options that say how a tree is grown. Each is declared beside the code that obeys it."""

from argparse import ArgumentParser, Namespace, _ArgumentGroup
from collections.abc import Iterable
from typing import Any

from id3ref.algorithms.base import Learner
from id3ref.algorithms.table import MEMBERS, flags, make, owners
from id3ref.cli.columns import Training, add_columns, listed
from id3ref.cli.command import add_flag, given_flags
from id3ref.cli.inputs import add_reading
from id3ref.errors import Id3Error
from id3ref.family import limits
from id3ref.model import Model
from id3ref.options import Flag
from id3ref.table.weights import ClassWeight
from id3ref.values import Value, spell

_COMMONEST = ("alpha", "max_depth", "max_leaves", "min_leaf")


def add_training(command: ArgumentParser) -> None:
    """The arguments of a command that grows a tree from a file, the commonest first.

    >>> command = ArgumentParser()
    >>> add_training(command)
    >>> command.parse_args(["iris.csv", "--algorithm", "c45"]).algorithm
    'c45'
    """
    every = [*flags(), *limits.FLAGS]
    group = command.add_argument_group("choosing the tree")
    group.add_argument("--algorithm", choices=MEMBERS, help="id3, or cart if --alpha is given")
    _add_flags(group, [flag for flag in every if flag.name in _COMMONEST])
    add_columns(command, growing=True)
    group = command.add_argument_group("finer control of the tree")
    group.add_argument("--counts", action="store_true", help="each --weight is a number of rows")
    group.add_argument("--class-weight", metavar="WEIGHTS", help="balanced, or such as no=1,yes=5")
    _add_flags(group, [flag for flag in every if flag.name not in _COMMONEST])
    add_reading(command)


def _add_flags(group: _ArgumentGroup, chosen: Iterable[Flag]) -> None:
    for flag in chosen:
        names = " and ".join(owners(flag.name))
        add_flag(group, flag, f"for {names}" if names else "")


def algorithm_of(arguments: Namespace) -> Learner[Model]:
    """The algorithm that the user chose, with its own options.

    >>> algorithm_of(Namespace(alpha="auto")).name
    'cart'
    """
    given = given_flags(arguments, flags())
    wants_pruning = any(flag.name == "alpha" for flag in given)
    name = getattr(arguments, "algorithm", None) or ("cart" if wants_pruning else "id3")
    return make(name, given)


def growth(arguments: Namespace, table: Training) -> dict[str, Any]:
    """The keywords of `build`, as the user gave them. It checks them, as argparse cannot.

    >>> from id3ref.cli.columns import training
    >>> from id3ref.cli.inputs import sheet
    >>> from id3ref.cli import parsed
    >>> arguments = parsed(["fit", "golden/tables/weather.csv", "--max-depth", "2"])
    >>> growth(arguments, training(arguments, sheet(arguments, arguments.data)))["max_depth"]
    2
    """
    labels = {spell(label): label for label in table.rows.columns[table.target].values}
    given = given_flags(arguments, limits.FLAGS)
    return {
        **{flag.keyword: value for flag, value in given.items()},
        "algorithm": algorithm_of(arguments),
        "attributes": table.attributes,
        "numeric": table.numeric,
        "nominal": table.nominal,
        "weight": arguments.weight,
        "counts": arguments.counts,
        "class_weight": _class_weight(arguments.class_weight, labels),
        "labels": [labels[text] for text in listed(arguments.labels, labels, "label")] or None,
    }


def _class_weight(text: str | None, labels: dict[str, Value]) -> ClassWeight:
    if text is None:
        return None
    if text == "balanced":
        return "balanced"
    weights: dict[Value, float] = {}
    for pair in text.split(","):
        name, _, factor = pair.rpartition("=")
        if not name:
            raise Id3Error(f"--class-weight takes balanced, or such as no=1,yes=5; not {text!r}")
        [label] = listed([name], labels, "label")
        try:
            weights[labels[label]] = float(factor)
        except ValueError:
            raise Id3Error(f"--class-weight needs a number for {label}, not {factor!r}") from None
    return weights
