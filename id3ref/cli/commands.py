"""One function for each command. Each gives its output and its exit status.

They import what only they need when they run, so that `fit` does not wait for the oracle.
"""

import json
import os
import signal
import sys
from argparse import Namespace
from contextlib import suppress
from itertools import count
from typing import TypeAlias

from attrs import evolve

import id3ref
from id3ref.algorithm import Algorithm
from id3ref.branches import Split
from id3ref.cli.inputs import Training, growth, note_unlabelled, read_options, sheet, training
from id3ref.cli.progress import note, stage
from id3ref.counting import Sample
from id3ref.counting.encoding import to_frame
from id3ref.counting.frame import Frame
from id3ref.counting.problem import labelled
from id3ref.errors import Id3Error
from id3ref.tree import Tree
from id3ref.values import printable, spell

Outcome: TypeAlias = tuple[str, int]


def fit(arguments: Namespace) -> Outcome:
    for source in filter(None, [arguments.data, arguments.prune_with]):
        if arguments.save is not None and _same_file(source, arguments.save):
            raise Id3Error(
                f"--save would overwrite the input {arguments.save}; choose another name"
            )
    if arguments.save == "-":
        raise Id3Error("--save takes a file name; use --format to print the tree")
    table = training(arguments, sheet(arguments, arguments.data))
    options = growth(arguments, table)
    options["algorithm"] = _watched(options["algorithm"])
    tree = id3ref.build(table.rows, table.target, **options)
    if arguments.prune_with:
        tree = id3ref.prune(tree, _held_out(arguments, arguments.prune_with, table), table.target)
    text = _rendered(tree, arguments)
    if arguments.save is not None:
        id3ref.save(tree, arguments.save)
    return text, 0


def predict(arguments: Namespace) -> Outcome:
    from id3ref.formats.predictions import for_each_row, predictions_csv

    tree = id3ref.load(arguments.model)
    if arguments.csv:
        return predictions_csv(tree, arguments.data, **read_options(arguments)), 0
    rows = sheet(arguments, arguments.data).values(like=tree)
    stage("predicting")
    if arguments.explain:
        reasons = for_each_row(id3ref.why, tree, rows)
        return "\n".join(f"row {number}: {text}" for number, text in enumerate(reasons, 1)), 0
    labels = map(spell, for_each_row(id3ref.classify, tree, rows))
    return "".join(f"{text if printable(text) else repr(text)}\n" for text in labels), 0


def show(arguments: Namespace) -> Outcome:
    return _rendered(id3ref.load(arguments.model), arguments), 0


def explain(arguments: Namespace) -> Outcome:
    table = training(arguments, sheet(arguments, arguments.data))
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
    return text, 0


def evaluate(arguments: Namespace) -> Outcome:
    from id3ref.rendering.scores import report

    table = training(arguments, sheet(arguments, arguments.data))
    options = growth(arguments, table)
    options["algorithm"] = _watched(options["algorithm"])
    if arguments.test is None:
        folds = (
            min(10, len(labelled(table.rows, table.target)))
            if arguments.folds is None
            else arguments.folds
        )
        result = id3ref.cross_validate(
            table.rows,
            table.target,
            folds=folds,
            seed=arguments.seed,
            learn=lambda rows, target: id3ref.build(rows, target, **options),
        )
        return f"{folds}-fold cross-validation, seed {arguments.seed}\n\n{report(result)}", 0
    rows = _held_out(arguments, arguments.test, table)
    result = id3ref.evaluate(id3ref.build(table.rows, table.target, **options), rows, table.target)
    return f"{_test_heading(table, rows)}\n\n{report(result)}", 0


def verify(arguments: Namespace) -> Outcome:
    from id3ref.oracle.tree_files import read_tree
    from id3ref.oracle.verifying import spelt_in

    cells = sheet(arguments, arguments.data)
    columns = cells.cells.columns
    labels = columns.get(arguments.target or list(columns)[-1])
    spellings = {spell(label).strip() for label in labels.values} if labels else set()
    tree = read_tree(arguments.tree, columns, spellings)
    table = training(arguments, cells.nominal(columns), keep=spelt_in(tree, columns))
    stage("judging")
    verdict = id3ref.verify(tree, table.rows, table.target, attributes=table.attributes)
    return str(verdict), 0 if verdict.ok else 1


def check(arguments: Namespace) -> Outcome:
    from id3ref import oracle

    # Exiting in the ordinary way lets the checker stop the program that it started.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    stage("checking")
    report = oracle.check(
        arguments.program,
        cases=arguments.case,
        exact=arguments.exact,
        random=arguments.random,
        seed=arguments.seed,
        shrink=not arguments.no_shrink,
        timeout=arguments.timeout,
    )
    return json.dumps(report.as_json()) if arguments.json else str(report), 0 if report.ok else 1


def corpus(arguments: Namespace) -> Outcome:
    from id3ref.oracle import copy_corpus

    copy_corpus(arguments.folder)
    note(f"copied the corpus to {arguments.folder}")
    return "", 0


def _rendered(tree: Tree, arguments: Namespace) -> str:
    return id3ref.render(
        tree,
        arguments.format,
        depth=arguments.depth,
        dialect=arguments.dialect,
        complete_rows=arguments.complete_rows,
    )


def _watched(algorithm: Algorithm) -> Algorithm:
    """The same algorithm, counting its splits on the progress line."""
    splits = count(1)

    def split(rows: Sample, attribute: str) -> Split:
        stage(f"growing, {next(splits):,} splits")
        return algorithm.split(rows, attribute)

    stage("growing")
    return evolve(algorithm, split=split) if sys.stderr.isatty() else algorithm


def _held_out(arguments: Namespace, source: str, table: Training) -> Frame:
    like = to_frame(table.rows, [*table.attributes, table.target])
    rows = sheet(arguments, source).values(like=like)
    note_unlabelled(rows, table.target)
    return rows


def _test_heading(table: Training, rows: Frame) -> str:
    names = [name for name in (*table.attributes, table.target) if name in rows.columns]
    known = set(zip(*(table.rows.columns[name] for name in names)))
    seen = sum(row in known for row in zip(*(rows.columns[name] for name in names)))
    if seen == len(rows):
        return "Training accuracy, NOT a test: every one of these rows is among the training rows"
    return "Held-out test" + f"; {seen} of its rows also occur in training" * bool(seen)


def _same_file(source: str, other: str) -> bool:
    with suppress(OSError, ValueError):
        status = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)  # noqa: PTH116
        return os.path.samestat(status, os.stat(other))  # noqa: PTH116
    return False
