"""What pruning by cost did, and by which figures. It serves `alpha` and `max_leaves`."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from math import floor, inf, log10
from typing import NamedTuple

from attrs import evolve

from id3ref.explaining import formulas
from id3ref.explaining.blocks import Block, Grid, Idea, left_out
from id3ref.explaining.formulas import Formatter, Operand, Share, Sum
from id3ref.explaining.nodes import ends_of
from id3ref.explaining.sizes import choosing_the_size
from id3ref.explaining.targets import words_for
from id3ref.family.charges import (
    FREE_VALUES,
    ROWS_PER_SPLIT,
    ROWS_PER_VALUE,
    charged_rows,
    count_rows,
    count_values,
)
from id3ref.family.cost_complexity import Pruning
from id3ref.family.costs import CostTree, cut_back, removals, risk
from id3ref.family.outcomes import outcome_of
from id3ref.family.squared_error import own_error
from id3ref.rendering.words import amount, as_figure, plural
from id3ref.table.problem import Problem
from id3ref.tree import Node, Tree
from id3ref.values import size
from id3ref.walking import as_leaf, count_leaves, nodes_of

CHARGE_IDEA = Idea(
    "A column of many values can be parted in so many ways that one will look good by luck. So "
    f"its split pays a charge: the impurity of {ROWS_PER_VALUE} rows for each value past the "
    f"first {FREE_VALUES}."
)
_LUCK_IDEA = Idea(
    "Even a random column lowers the error a little, by luck. So every split pays a charge: the "
    f"impurity that is left in its branches, times {ROWS_PER_SPLIT}, divided by all the rows."
)
_ALPHA_IDEA = Idea(
    "Each leaf has a price, called alpha. A split stays only if it lowers the tree's error by more "
    "than alpha for each leaf that it adds. So the higher alpha is, the smaller the tree."
)


def charge_in_growing(
    values: int, rows: float, impurity: Decimal, paid: Fraction, formatter: Formatter
) -> Iterator[Block]:
    """What a split of so many values pays at a node of so many rows.

    >>> list(charge_in_growing(8, 30, Decimal("0.5"), Fraction(1, 10), Formatter()))[-1].text
    'charge = (6/30)·0.500 = 0.100'
    """
    yield CHARGE_IDEA
    yield f"It has {values} values here, so it pays for {charged_rows(values)} rows."
    terms: list[list[Operand]] = [[Share(charged_rows(values), rows), impurity]]
    yield formatter.line("charge", formulas.MEAN, terms, paid)


def how_it_prunes(pruning: Pruning, formatter: Formatter) -> Iterator[Block]:
    """The method, and how alpha was chosen. There is nothing to say if nothing asked for it.

    >>> from id3ref.api import job
    >>> from id3ref.examples import weather
    >>> algorithm, problem, limits = job(weather(), "play", {"max_leaves": 2})
    >>> lesson = algorithm.lesson(problem, limits)
    >>> list(how_it_prunes(lesson.pruning, Formatter()))[-2].rows
    (('before', '5', '0.000', '0.574'), ('finished', '1', '0.459', '0.574'))
    """
    if pruning.costs is None:
        return
    formatter, most = _fine_enough(formatter, pruning.alpha), pruning.limits.max_leaves
    yield _error_idea(pruning.grown)
    yield _ALPHA_IDEA
    if pruning.trials:
        yield _LUCK_IDEA
        yield from choosing_the_size(pruning, formatter)
        return
    alpha = f"Here alpha is {formatter.fixed(pruning.alpha)}"
    if most is None:
        yield f"{alpha}, as it was given."
    else:
        yield f"{alpha}. It was raised, if need be, until the tree kept to max_leaves = {most}."
    trees = {"before": pruning.grown, "finished": pruning.finished}
    lines = [[name, *_cost(tree, pruning.alpha, formatter)] for name, tree in trees.items()]
    yield Grid(["tree", "leaves", "error", "error + alpha × leaves"], lines)
    yield "No way of pruning gives a lower figure in the last column than the finished tree's."


def _cost(tree: Tree, alpha: float, formatter: Formatter) -> list[str]:
    error, leaves = _error(tree, size(tree.counts)), count_leaves(tree)
    return [str(leaves), formatter.fixed(error), formatter.fixed(error + alpha * leaves)]


def figures_at(
    pruning: Pruning, node: Tree, problem: Problem, formatter: Formatter
) -> Iterator[Block]:
    """Every step from a node's rows to the saving that is compared with alpha.

    >>> from id3ref.api import job
    >>> from id3ref.examples import weather
    >>> algorithm, problem, limits = job(weather(), "play", {"max_leaves": 2})
    >>> lesson = algorithm.lesson(problem, limits)
    >>> list(figures_at(lesson.pruning, lesson.grown, problem, Formatter()))[-2].text
    'saving for each added leaf = (0.459 − 0.000) ÷ 4 = 0.115'
    """
    splits = (each.split for each in removals(pruning.costs)) if pruning.costs else ()
    costs = next((split for split in splits if split.tree is node), None)
    if costs is None:
        return
    formatter, rows = _fine_enough(formatter, pruning.alpha), size(pruning.grown.counts)
    subtree = _with_branches_pruned(costs, pruning.alpha)
    added = count_leaves(subtree) - 1
    yield _error_idea(node)
    yield _ALPHA_IDEA
    yield f"With the splits below it that pruning keeps, this split has {added + 1} leaves."
    yield from _errors(subtree, rows, formatter)
    charges = _charges(subtree, problem) if pruning.charged else []
    paid = sum((each.paid for each in charges), Fraction())
    if paid:
        yield _LUCK_IDEA
        if any(map(_rows_for_values, nodes_of(subtree))):
            yield CHARGE_IDEA
        yield formatter.line("charges", formulas.MEAN, [each.terms for each in charges], paid)
    yield _saving(costs.risk, _error(subtree, rows), paid, added, formatter)
    alpha = formatter.fixed(pruning.alpha)
    if costs.alpha > pruning.alpha:
        yield f"That is more than alpha = {alpha}, so this split is worth its leaves."
    else:
        yield f"That is no more than alpha = {alpha}, so pruning replaces this split by a leaf."


def _saving(
    as_one: Fraction, as_split: Fraction, paid: Fraction, added: int, formatter: Formatter
) -> Block:
    term = "({0} − {1} − {2}) ÷ {3}" if paid else "({0} − {1}) ÷ {3}"
    form = Sum(term, lambda one, split, charges, leaves: (one - split - charges) / leaves)
    operands: list[Operand] = [*map(as_figure, [as_one, as_split, paid]), str(added)]
    saving = (as_one - as_split - paid) / added
    return formatter.line("saving for each added leaf", form, [operands], saving)


def _with_branches_pruned(costs: CostTree, alpha: float) -> Tree:
    assert isinstance(costs.tree, Node), "only a split has a saving"
    branches = {branch: cut_back(below, alpha) for branch, below in costs.below.items()}
    return evolve(costs.tree, branches=branches)


def _errors(subtree: Tree, rows: float, formatter: Formatter) -> Iterator[Block]:
    """The error of a subtree as one leaf, and as it is. Each is a share of the whole tree's."""
    ends, impurity = ends_of(subtree), words_for(outcome_of(subtree)).impurity
    lines = [
        [end.title, amount(size(end.leaf.counts)), formatter.fixed(own_error(end.leaf.counts))]
        for end in [*ends_of(as_leaf(subtree)), *ends[: formatter.most]]
    ]
    yield Grid(["leaf", "rows", impurity], lines)
    if len(ends) > formatter.most:
        yield left_out(plural(len(ends) - formatter.most, "more leaf", "more leaves"), "max_items")
    for name, tree in {"error as one leaf": as_leaf(subtree), "error as split": subtree}.items():
        leaves = [end.leaf.counts for end in ends_of(tree)]
        terms: list[list[Operand]] = [
            [Share(size(counts), rows), as_figure(own_error(counts))] for counts in leaves
        ]
        yield formatter.line(name, formulas.MEAN, terms, _error(tree, rows))


class _Charge(NamedTuple):
    """One charge, as a share of the whole tree's error, and the factors of that."""

    paid: Fraction
    terms: tuple[Operand, ...]


def _charges(subtree: Tree, problem: Problem) -> list[_Charge]:
    charges, observed = [], count_rows(problem)
    for node in nodes_of(subtree):
        rows = size(node.counts)
        remainder = sum((risk(each.counts, rows) for each in node.branches.values()), Fraction())
        charges.append(_charge(ROWS_PER_SPLIT, remainder, observed))
        charges.append(_charge(_rows_for_values(node), own_error(node.counts), observed))
    return [each for each in charges if each.paid]


def _rows_for_values(node: Node) -> int:
    return charged_rows(count_values(tuple(node.branches)))


def _charge(rows: int, impurity: Fraction, observed: Fraction) -> _Charge:
    return _Charge(impurity * rows / observed, (Share(rows, float(observed)), as_figure(impurity)))


def _error(tree: Tree, rows: float) -> Fraction:
    return sum((risk(end.leaf.counts, rows) for end in ends_of(tree)), Fraction())


def _error_idea(tree: Tree) -> Idea:
    words = words_for(outcome_of(tree))
    return Idea(
        f"The error of a leaf is its {words.impurity}, which says {words.impurity_says}, times its "
        "share of all the rows. The error of a tree is that of its leaves, added up."
    )


def _fine_enough(formatter: Formatter, alpha: float) -> Formatter:
    """Alpha is often tiny, and the figures that are compared with it must not all print as 0."""
    zeros = -floor(log10(alpha)) - 1 if 0 < alpha < inf else 0
    return evolve(formatter, digits=max(formatter.digits, zeros + 3))
