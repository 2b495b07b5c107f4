"""Every command's arguments and help."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from typing import get_args

from id3ref import __version__
from id3ref.rendering import Dialect, Format

_DATA = "a CSV, TSV, ARFF, JSON or JSON Lines file, or - for standard input"

# What each command does, and examples of it.
_COMMANDS = {
    "fit": ("grow a tree and print it", "weather.csv --save m.json", "iris.csv --algorithm c45"),
    "predict": ("label new rows", "m.json new.csv", "m.json new.csv --explain"),
    "show": ("print or export a saved tree", "m.json --format svg > tree.svg"),
    "explain": ("show the arithmetic at every node", "weather.csv --format html > work.html"),
    "evaluate": ("test on rows not learned from", "iris.csv --folds 5", "a.csv --test b.csv"),
    "verify": ("judge a tree from any ID3 program", "tree.json weather.csv"),
    "check": ("run the corpus against an ID3 program", "-- python my_id3.py"),
    "corpus": ("copy the corpus and the textbook tables to a new folder", "golden"),
}


def parser() -> ArgumentParser:
    """The parser for `id3ref`."""
    top = ArgumentParser(
        prog="id3ref",
        description="Exact ID3 decision trees, and a checker for other ID3 programs.",
        epilog=_examples([f"{name} {texts[1]}" for name, texts in _COMMANDS.items()])
        + "\n\nexit status: 0 success, 1 verify or check found a fault, 2 bad input",
        formatter_class=RawDescriptionHelpFormatter,
    )
    top.add_argument("--version", action="version", version=f"id3ref {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    adders = [_fit, _predict, _show, _explain, _evaluate, _verify, _check, _corpus]
    for add, (name, (summary, *examples)) in zip(adders, _COMMANDS.items()):
        epilog = _examples([f"{name} {example}" for example in examples])
        layout = RawDescriptionHelpFormatter
        add(
            commands.add_parser(
                name, help=summary, description=summary, epilog=epilog, formatter_class=layout
            )
        )
    return top


def _examples(lines: list[str]) -> str:
    return "\n  id3ref ".join(["examples:", *lines])


def _fit(command: ArgumentParser) -> None:
    _training(command)
    command.add_argument("--save", metavar="MODEL", help="save the tree as JSON")
    command.add_argument("--prune-with", metavar="DATA", help="held-out rows to prune by")
    _rendering(command)


def _predict(command: ArgumentParser) -> None:
    command.add_argument("model", metavar="MODEL", help="a file from fit --save")
    _reading(command)
    output = command.add_mutually_exclusive_group().add_argument
    output("--explain", action="store_true", help="say why each row gets its label")
    output("--csv", action="store_true", help="write the rows with their labels and probabilities")


def _show(command: ArgumentParser) -> None:
    command.add_argument("model", metavar="MODEL", help="a file from fit --save")
    _rendering(command)


def _explain(command: ArgumentParser) -> None:
    _training(command)
    add = command.add_argument_group("output").add_argument
    add("--format", choices=["text", "markdown", "html"], default="text")
    add("--digits", type=int, default=3, metavar="N", help="decimals to print (3)")
    add("--max-nodes", type=int, default=40, metavar="N", help="nodes to work through (40)")
    add("--max-items", type=int, default=12, metavar="N", help="attributes and branches (12)")


def _evaluate(command: ArgumentParser) -> None:
    _training(command, weighted=False)
    method = command.add_mutually_exclusive_group().add_argument
    method("--test", metavar="DATA", help="test on these rows")
    method("--folds", type=int, metavar="K", help="cross-validate (the default, with 10)")
    command.add_argument("--seed", type=int, default=0, help="for dealing rows into folds (0)")


def _verify(command: ArgumentParser) -> None:
    forms = "nested JSON, a printed Python dict, a saved model, or Weka's Id3 text"
    command.add_argument("tree", metavar="TREE", help=forms)
    _columns(command)
    _reading(command)


def _check(command: ArgumentParser) -> None:
    add = command.add_argument
    add("program", nargs="+", metavar="COMMAND", help="the program and its arguments, after --")
    add(
        "--case",
        action="append",
        default=[],
        metavar="PATTERN",
        help="ids (tie-*), a rule or a level",
    )
    add("--exact", action="store_true", help="demand our own tree, on the near ties too")
    add("--random", type=int, default=0, metavar="N", help="add N generated tables")
    add("--seed", type=int, default=0, metavar="S", help="for the generated tables (0)")
    add("--no-shrink", action="store_true", help="show a failing table as it is")
    add("--timeout", type=float, default=10, metavar="SECONDS", help="to wait for a reply (10)")
    add("--json", action="store_true", help="print a report for CI")


def _corpus(command: ArgumentParser) -> None:
    command.add_argument("folder", metavar="FOLDER")


def _reading(command: ArgumentParser) -> None:
    command.add_argument("data", metavar="DATA", help=_DATA)
    add = command.add_argument_group("reading the file").add_argument
    add("--encoding", default="utf-8", metavar="NAME", help="such as cp1252 or gbk (utf-8)")
    add("--separator", metavar="CHARACTER", help="between cells, if it is not found")
    add("--decimal", choices=[".", ","], metavar="MARK", help=". or , as the decimal mark")
    add("--missing", action="append", default=[], metavar="TEXT", help="a cell that means missing")
    add(
        "--verbatim",
        action="store_true",
        help="take cells as written: trim, respell and guess nothing",
    )


def _columns(command: ArgumentParser, kinds: bool = False, weighted: bool = False) -> None:
    add = command.add_argument_group("columns (NAMES are separated by commas)").add_argument
    add("--target", metavar="COLUMN", help="the column to predict (the last)")
    lists = {"attributes": "use these, in this order", "ignore": "leave these out"}
    if kinds:
        lists |= {"numeric": "split these at thresholds", "nominal": "split these by value"}
        lists |= {"labels": "the order in which tied labels win (sorted)"}
    for name, meaning in lists.items():
        add(f"--{name}", action="append", default=[], metavar="NAMES", help=meaning)
    if weighted:
        add("--weight", metavar="COLUMN", help="how many times each row occurs")
    command.set_defaults(weight=None, numeric=[], nominal=[], labels=[])


def _training(command: ArgumentParser, weighted: bool = True) -> None:
    _columns(command, kinds=True, weighted=weighted)
    add = command.add_argument_group("growing the tree").add_argument
    add("--algorithm", choices=["id3", "c45", "cart"], default="id3")
    add("--max-depth", type=int, metavar="N", help="split no deeper than this")
    add("--min-rows", type=float, default=0, metavar="N", help="split no node with fewer rows")
    add("--min-gain", type=float, default=0, metavar="G", help="make no split that scores less")
    add("--zero-gain", choices=["split", "stop"], default="split", help="if nothing gains (split)")
    add("--criterion", choices=["gain", "gain_ratio", "gini"], help="id3: what to go by (gain)")
    add("--unpruned", action="store_true", default=None, help="c45: do not prune")
    add("--confidence", type=float, metavar="C", help="c45: lower prunes more (0.25)")
    add("--min-leaf", type=int, metavar="N", help="c45: rows needed in two branches (2)")
    add("--alpha", type=float, metavar="A", help="cart: the price of a leaf in pruning (0)")
    _reading(command)


def _rendering(command: ArgumentParser) -> None:
    add = command.add_argument_group("output").add_argument
    add("--format", choices=get_args(Format), default="text")
    add("--depth", type=int, metavar="N", help="show text or a picture only this deep")
    add("--dialect", choices=get_args(Dialect), default="standard", help="of SQL")
    add("--complete-rows", action="store_true", help="SQL for C4.5: NULL if a value is missing")
