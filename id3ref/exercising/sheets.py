"""An exercise as a worksheet with blanks, and as its key. Both have the same numbered questions."""

from collections.abc import Iterator, Sequence

from id3ref import id3
from id3ref.exercising.by_hand import DECIMALS, HandNode, HandTrial, worked_by_hand
from id3ref.exercising.setting import MISTAKES, Homework
from id3ref.explaining.blocks import (
    BLANK,
    Block,
    Formula,
    Grid,
    Heading,
    Picture,
    Preformatted,
    Room,
)
from id3ref.explaining.formulas import ENTROPY, Formatter, shares_of
from id3ref.formats.nested import from_dict
from id3ref.rendering.entry import render
from id3ref.rendering.words import shown, tally
from id3ref.values import Row, size

_ENTROPY = Heading("1. How mixed are the labels?", 2)
_ROOT = Heading("2. Which attribute goes at the root?", 2)
_FURTHER = Heading("3. Go on until the labels agree in every branch", 2)
_TREE = Heading("4. What is the tree?", 2)
_QUERIES = Heading("5. What does the tree say for these rows?", 2)

_BRANCH_COLUMNS = ("branch", "rows", "labels", "entropy")
_FURTHER_LINES = 6  # enough for nearly any tree, so that the lines do not give its size away
_ROUNDING = (
    f"Do not round inside a line. Round its result to {DECIMALS} decimals, with a half rounded "
    "up, and go on with the rounded figure."
)
_FORMULAS: tuple[Block, ...] = (
    "For rows in which the labels have the shares p, q and so on:",
    Formula("entropy = −p·log₂(p) − q·log₂(q) − …"),
    "For a split of n rows into branches of a rows, b rows and so on:",
    Formula("remainder = (a ÷ n)·(entropy of the first) + (b ÷ n)·(entropy of the second) + …"),
    Formula("gain = entropy before the split − remainder"),
    "A label with no rows adds nothing. On a calculator, log₂(p) is ln(p) ÷ ln(2).",
)
_FORM = from_dict({"colour": {"green": "go", "amber": {"speed": {"fast": "go", "slow": "stop"}}}})


def worksheet(work: Homework) -> Iterator[Block]:
    """The table and the questions, which give away nothing of the tree's shape.

    >>> from id3ref import exercise
    >>> "Name: ____" in exercise(seed=7)
    True
    """
    *names, target = work.rows[0]
    root, *further = worked_by_hand(work.tree, work.rows)
    yield Formula(f"Name: {BLANK}")
    yield f"Use ID3 to grow the tree that predicts {shown(target)}. The best gain is never tied."
    yield _table(work.rows)
    yield from (Heading("Formulas", 2), *_FORMULAS, _ROUNDING)
    yield from (_ENTROPY, Formula(f"entropy = {BLANK}"), _ROOT)
    for trial in root.trials:
        lines = [[shown(branch.value), BLANK, BLANK, BLANK] for branch in trial.branches]
        yield Heading(f"Try {shown(trial.attribute)}", 3)
        yield Grid(_BRANCH_COLUMNS, lines)
        yield from (Formula(f"remainder = {BLANK}"), Formula(f"gain = {BLANK}"))
    yield Formula(f"Split on {BLANK}")
    yield _FURTHER
    yield "Give each attribute's gain at each further node. You may not need every line."
    header = _further_columns(names)
    yield Grid(header, [[BLANK] * len(header)] * max(_FURTHER_LINES, len(further)))
    yield from (_TREE, "Draw it, or type it in this form:", Preformatted(render(_FORM)), Room())
    if work.queries:
        yield from (_QUERIES, _table([{**row, target: BLANK} for row in work.queries], blank=True))


def key(work: Homework) -> Iterator[Block]:
    """The answer to each question, and how to tell what a student did wrong.

    >>> from id3ref import exercise
    >>> "Split on " in exercise(seed=7, answers=True)
    True
    """
    *names, target = work.rows[0]
    root, *further = worked_by_hand(work.tree, work.rows)
    yield from (_table(work.rows), _ROUNDING)
    yield "A student who keeps more decimals on the way may differ by 0.001."
    yield from (_ENTROPY, *_entropy(root), _ROOT)
    for trial in root.trials:
        yield from _trial(root, trial, f"Try {shown(trial.attribute)}")
    yield f"Split on {shown(root.chosen)}."
    yield from (_FURTHER, Grid(_further_columns(names), [_gains(node, names) for node in further]))
    for node in further:
        yield from (Heading(f"At {node.title}", 3), *_entropy(node))
        for trial in node.trials:
            yield from _trial(node, trial, f"At {node.title}, try {shown(trial.attribute)}")
    yield from (_TREE, Picture(work.tree), Preformatted(render(work.tree)))
    if work.queries:
        answered = [{**row, target: id3.classify(work.tree, row)} for row in work.queries]
        yield from (_QUERIES, _table(answered))
    yield Heading("What the common mistakes give", 2)
    for name, tree in work.mistaken.items():
        yield from (f"{MISTAKES[name].capitalize()}:", Preformatted(render(tree)))


def _entropy(node: HandNode) -> Iterator[Block]:
    terms = zip(shares_of(node.counts.values()))
    yield f"{size(node.counts)} rows: {tally(node.counts)}."
    yield Formatter(DECIMALS).line("entropy", ENTROPY, terms, node.entropy)


def _trial(node: HandNode, trial: HandTrial, title: str) -> Iterator[Block]:
    lines = [
        [shown(each.value), str(each.rows), tally(each.counts), str(each.entropy)]
        for each in trial.branches
    ]
    terms = [f"({each.rows}/{size(node.counts)})·{each.entropy}" for each in trial.branches]
    yield Heading(title, 3)
    yield Grid(_BRANCH_COLUMNS, lines)
    yield Formula(f"remainder = {' + '.join(terms)} = {trial.remainder}")
    yield Formula(f"gain = {node.entropy} − {trial.remainder} = {trial.gain}")


def _further_columns(names: Sequence[str]) -> list[str]:
    return ["node", "entropy", *map(shown, names), "split on"]


def _gains(node: HandNode, names: Sequence[str]) -> list[str]:
    """An attribute that has one value at a node gains nothing."""
    gains = {trial.attribute: str(trial.gain) for trial in node.trials}
    figures = [gains.get(name, "0") for name in names]
    return [node.title, str(node.entropy), *figures, shown(node.chosen)]


def _table(rows: Sequence[Row], blank: bool = False) -> Grid:
    lines = [map(shown, row.values()) for row in rows]
    return Grid(map(shown, rows[0]), lines, is_data=not blank)
