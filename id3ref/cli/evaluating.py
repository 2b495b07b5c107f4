"""The command that tests a model on rows that it did not learn from."""

import json
from argparse import ArgumentParser, Namespace
from itertools import count
from typing import NamedTuple

import id3ref
from id3ref.cli.columns import Training, training
from id3ref.cli.command import Command, Printout
from id3ref.cli.growth import add_training, algorithm_of, growth
from id3ref.cli.held_out import by_pattern, like_training
from id3ref.cli.inputs import read_options, sheet
from id3ref.cli.progress import stage
from id3ref.errors import Id3Error
from id3ref.evaluation.report import Evaluation
from id3ref.model import Model
from id3ref.progress import listening
from id3ref.reading.files import name_of
from id3ref.reading.pattern import pattern_of
from id3ref.table.frame import Frame
from id3ref.table.problem import labelled, weighty
from id3ref.table.records import Rows

USUAL_FOLDS = 10


class _Tested(NamedTuple):
    method: str  # how the rows were held out, in words
    result: Evaluation


def _add_arguments(command: ArgumentParser) -> None:
    add_training(command)
    add = command.add_mutually_exclusive_group().add_argument
    add("--test", metavar="DATA", help="test on these rows")
    add("--model", metavar="MODEL", help="test this saved model on DATA, and grow none")
    add("--folds", type=int, metavar="K", help="cross-validate (the default, with 10)")
    command.add_argument("--seed", type=int, default=0, help="for dealing rows into folds (0)")
    command.add_argument("--json", action="store_true", help="print the figures for a program")


def evaluate(arguments: Namespace) -> Printout:
    """Test a model on rows that it did not learn from.

    >>> from id3ref.cli import main
    >>> main(["evaluate", "golden/tables/weather.csv", "--folds", "2"])
    2-fold cross-validation, seed 0
    ...
    0
    """
    method, result = _tested(arguments)
    if arguments.json:
        return Printout(json.dumps({"method": method, **result.as_json()}, ensure_ascii=False))
    return Printout(f"{method}\n\n{result}")


def _tested(arguments: Namespace) -> _Tested:
    if arguments.model is not None:
        return _saved_model(arguments)
    table = training(arguments, sheet(arguments, arguments.data), algorithm_of(arguments))
    if arguments.test is not None:
        return _on_test_file(arguments, table)
    return _cross_validated(arguments, table)


def _saved_model(arguments: Namespace) -> _Tested:
    _refuse_growing_options(arguments)
    model = id3ref.load(arguments.model)
    pattern = pattern_of(model, arguments.target)
    if pattern.target is None:
        raise Id3Error(f"{arguments.model} does not say what it predicts; name it with --target")
    rows, weight = by_pattern(arguments, arguments.data, pattern)
    stage("testing")
    result = id3ref.evaluate(model, rows, pattern.target, weight=weight)
    caveat = "This is a test only if the model did not learn from these rows."
    return _Tested(f"{arguments.model} on {name_of(arguments.data)}\n{caveat}", result)


def _refuse_growing_options(arguments: Namespace) -> None:
    growing = ArgumentParser()
    add_training(growing)
    defaults = vars(growing.parse_args(["-"]))
    still_apply = {"data", "target", "weight", "counts", *read_options(arguments)}
    for name, default in defaults.items():
        if name not in still_apply and getattr(arguments, name) != default:
            raise Id3Error(f"`{name}=` is for growing a tree, so it cannot go with --model")


def _on_test_file(arguments: Namespace, table: Training) -> _Tested:
    options = growth(arguments, table)
    rows, weight = like_training(arguments, arguments.test, table)
    stage("growing")
    model = id3ref.build(table.rows, table.target, **options)
    stage("testing")
    return _Tested(_overlap(table, rows), id3ref.evaluate(model, rows, table.target, weight=weight))


def _overlap(table: Training, rows: Frame) -> str:
    """A test is honest only as far as its rows are new."""
    names = [name for name in (*table.attributes, table.target) if name in rows.columns]
    known = set(zip(*(table.rows.columns[name] for name in names)))
    seen = sum(row in known for row in zip(*(rows.columns[name] for name in names)))
    if seen == len(rows):
        return "Training accuracy, NOT a test: every one of these rows is among the training rows"
    return f"Held-out test; {seen} of its rows also occur in training" if seen else "Held-out test"


def _cross_validated(arguments: Namespace, table: Training) -> _Tested:
    options, seed = growth(arguments, table), arguments.seed
    folds = _usual_folds(arguments, table) if arguments.folds is None else arguments.folds
    numbers = count(1)

    def learn(rows: Rows, target: str) -> Model:
        fold = f"fold {next(numbers)} of {folds}"
        stage(fold)
        with listening(lambda doing: stage(f"{fold}, {doing}")):
            model: Model = id3ref.build(rows, target, **options)
        return model

    stage("dealing the rows into folds")
    weight, counts = arguments.weight, arguments.counts
    result = id3ref.cross_validate(
        table.rows, table.target, folds=folds, seed=seed, weight=weight, counts=counts, learn=learn
    )
    method = f"{folds}-fold cross-validation, seed {seed}"
    if weight and not counts:
        method += "; a weighted row stays whole (use --counts only if each weight is so many rows)"
    return _Tested(method, result)


def _usual_folds(arguments: Namespace, table: Training) -> int:
    """A table of fewer rows than that has a fold for each."""
    rows = labelled(weighty(table.rows, arguments.weight), table.target)
    if not arguments.counts or arguments.weight is None:
        return min(USUAL_FOLDS, len(rows))
    copies = [each for each in rows.columns[arguments.weight] if isinstance(each, int)]
    return min(USUAL_FOLDS, sum(copies))


_EXAMPLES = ["iris.csv --folds 5", "new.csv --model m.json"]
COMMANDS = [Command(evaluate, _add_arguments, _EXAMPLES)]
