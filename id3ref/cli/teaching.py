"""The commands for teachers and students."""

from argparse import ArgumentParser, Namespace

import id3ref
from id3ref.cli.columns import add_columns, training
from id3ref.cli.command import Command, Printout
from id3ref.cli.growth import add_training, algorithm_of, growth
from id3ref.cli.inputs import add_reading, sheet
from id3ref.cli.progress import stage
from id3ref.errors import Id3Error

_STYLES = "text (the default), markdown for a handout, or html for a page to explore"
_SHEETS = "text (the default), markdown or html for a worksheet; csv for the table alone"
_ITEMS = "at each node, work through N attributes, branches and labels (12)"


def _explain_arguments(command: ArgumentParser) -> None:
    add_training(command)
    add = command.add_argument_group("output").add_argument
    add("--format", choices=["text", "markdown", "html"], default="text", help=_STYLES)
    add("--digits", type=int, default=3, metavar="N", help="print N decimals (3)")
    add("--max-nodes", type=int, default=40, metavar="N", help="work through N nodes (40)")
    add("--max-items", type=int, default=12, metavar="N", help=_ITEMS)


def explain(arguments: Namespace) -> Printout:
    """Show the arithmetic at every node.

    >>> from id3ref.cli import main
    >>> main(["explain", "golden/tables/weather.csv"])
    Predicting play with ID3
    ...
    0
    """
    table = training(arguments, sheet(arguments, arguments.data), algorithm_of(arguments))
    stage("working it out")
    text = id3ref.explain(
        table.rows,
        table.target,
        format=arguments.format,
        digits=arguments.digits,
        max_nodes=arguments.max_nodes,
        max_items=arguments.max_items,
        **growth(arguments, table),
    )
    return Printout(text)


def _exercise_arguments(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--seed", default="1", metavar="S", help="a number or word that picks the table (1)")
    add("--answers", action="store_true", help="print the key instead of the worksheet")
    add("--format", choices=["text", "markdown", "html", "csv"], default="text", help=_SHEETS)
    add("--theme", metavar="NAME", help="cycling, films, flats, lunch or seedlings; or give DATA")
    add("--nominal", action="append", metavar="NAMES", help="read these columns of DATA as words")
    add_columns(command)
    add_reading(command, optional=True)


def exercise(arguments: Namespace) -> Printout:
    """Set homework that has one right answer.

    >>> from id3ref.cli import main
    >>> main(["exercise", "--seed", "7", "--format", "html"])
    <!DOCTYPE html>
    ...
    0
    """
    from id3ref import exercising

    table = None
    if arguments.data is not None:
        table = training(arguments, sheet(arguments, arguments.data))
    elif arguments.target or arguments.attributes or arguments.ignore:
        raise Id3Error("--target, --attributes and --ignore go with a file; name one")
    text = exercising.exercise(
        table.rows if table else None,
        table.target if table else None,
        attributes=table.attributes if table else None,
        theme=arguments.theme,
        seed=arguments.seed,
        answers=arguments.answers,
        format=arguments.format,
    )
    return Printout(text)


COMMANDS = [
    Command(explain, _explain_arguments, ["weather.csv --format html --output lesson.html"]),
    Command(
        exercise, _exercise_arguments, ["--seed 7", "--seed 7 --answers", "car.csv --seed Ada"]
    ),
]
