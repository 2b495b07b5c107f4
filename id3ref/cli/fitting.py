"""The command that grows a tree."""

from argparse import ArgumentParser, Namespace
from typing import assert_never

import id3ref
from id3ref._toolz import partition_all
from id3ref.cli.columns import training
from id3ref.cli.command import Command, Printout
from id3ref.cli.growth import add_training, algorithm_of, growth
from id3ref.cli.inputs import sheet
from id3ref.cli.output import require_writable, stream
from id3ref.cli.progress import note, stage
from id3ref.cli.showing import add_rendering, rendered_lines
from id3ref.errors import Id3Error
from id3ref.family.c50.committee import Committee
from id3ref.family.c50.rule_set import RuleSet
from id3ref.model import Model
from id3ref.observed import unweighted
from id3ref.rendering.words import plural
from id3ref.tree import Leaf, Node, Tree
from id3ref.values import Counts, size
from id3ref.walking import count_leaves, walk

MANY_LEAVES = 50  # a smaller tree can be read, so its reader can see any noise in it
FEW_ROWS = 3  # a leaf with no more rows than this says little


def _add_arguments(command: ArgumentParser) -> None:
    add_training(command)
    command.add_argument("--save", metavar="MODEL", help="save the model as JSON")
    command.add_argument("--prune-with", metavar="DATA", help="prune by these held-out rows")
    add_rendering(command)


def fit(arguments: Namespace) -> Printout:
    """Grow a tree and print it.

    >>> from id3ref.cli import main
    >>> main(["fit", "golden/tables/weather.csv", "--max-depth", "0"])
    all rows → yes  (no 5, yes 9)
    0
    """
    if arguments.save == "-":
        raise Id3Error("--save takes a file name; use --format to print the tree")
    if arguments.save is not None:
        require_writable(arguments, "save")
    table = training(arguments, sheet(arguments, arguments.data), algorithm_of(arguments))
    stage("growing")
    model: Model = id3ref.build(table.rows, table.target, **growth(arguments, table))
    if arguments.prune_with is not None:
        from id3ref.cli.held_out import like_training

        rows, weight = like_training(arguments, arguments.prune_with, table)
        stage("pruning")
        model = id3ref.prune(model, rows, table.target, weight=weight)
    stage("writing")
    lines = rendered_lines(model, arguments)  # a wrong format stops us before we save
    if arguments.save is not None:
        id3ref.save(model, arguments.save)
    stream("\n".join(some) + "\n" for some in partition_all(1000, lines))
    note(_summary(model, _pruning_advice(arguments)))
    return Printout()


def _pruning_advice(arguments: Namespace) -> str:
    """What would prune the tree, unless it is pruned already."""
    if arguments.prune_with or arguments.max_leaves:
        return ""
    if not (arguments.algorithm or arguments.criterion or arguments.alpha):
        return "--alpha auto"  # which, given alone, chooses CART
    return algorithm_of(arguments).pruning_advice


def _summary(model: Model, advice: str) -> str:
    rows = plural(size(_real(model, model.counts)), "row")
    match model:
        case Leaf() | Node():
            return f"{rows}, {_shape(model, advice)}"
        case RuleSet(rules):
            return f"{rows}, {plural(len(rules), 'rule')}"
        case Committee(trees):
            leaves = plural(sum(map(count_leaves, trees)), "leaf", "leaves")
            return f"{rows}, {plural(len(trees), 'tree')}, {leaves} in all"
        case _:
            assert_never(model)


def _shape(tree: Tree, advice: str) -> str:
    """The size of a tree; and the advice, if it is large and has mostly memorised its rows."""
    ends = [visit for visit in walk(tree) if isinstance(visit.tree, Leaf)]
    leaves, depth = [end.tree for end in ends], max(end.depth for end in ends)
    shape = f"{plural(len(leaves), 'leaf', 'leaves')}, depth {depth}"
    if not advice or len(leaves) < MANY_LEAVES:
        return shape
    small = [leaf for leaf in leaves if sum(_real(tree, leaf.counts).values()) <= FEW_ROWS]
    if 2 * len(small) <= len(leaves):
        return shape
    noise = f"most leaves hold {FEW_ROWS} rows or fewer, which may be noise"
    return f"{shape}; {noise}: {advice} prunes them"


def _real(model: Model, counts: Counts) -> Counts:
    return unweighted(counts, model.schema.class_weights if model.schema else {})


_EXAMPLES = ["weather.csv --save m.json", "titanic.csv --target Survived --alpha auto"]
COMMANDS = [Command(fit, _add_arguments, _EXAMPLES)]
