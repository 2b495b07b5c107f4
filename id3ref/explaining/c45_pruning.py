"""What C4.5's pruning did, and by which figures."""

from collections.abc import Iterator, Sequence
from math import ceil, log10

from id3ref.explaining import formulas
from id3ref.explaining.blocks import Block, Grid, Idea, left_out
from id3ref.explaining.formulas import Formatter
from id3ref.explaining.nodes import ends_of
from id3ref.family.c45.estimates import deviate, expected_errors, training_errors
from id3ref.family.c45.pruning import LEEWAY, Assessed, PessimisticPruning, PruningDecision
from id3ref.rendering.words import amount, as_figure, fixed, plural
from id3ref.tree import Node, Tree
from id3ref.values import add_up, size

COLLAPSING_IDEA = Idea(
    "A split is removed at once if its leaves get as many training rows wrong as one leaf would."
)
BELOW_FIRST_IDEA = Idea("When a split is judged, the splits below it have been pruned already.")
_EXPECTED_ERRORS = Idea(
    "A leaf was chosen to suit its own rows, so it will get more of the new rows wrong. C4.5 "
    "therefore gives each leaf a cautious error rate, higher than the one that it saw, and much "
    "higher if the leaf has few rows. That rate times its rows is the errors to expect."
)
_WINNERS = {
    "leaf": "The leaf wins, so pruning replaces this split by a leaf.",
    "largest branch": "The largest branch wins, so pruning replaces this split by that branch.",
    "split": "The split wins, so pruning keeps it.",
}


def origins(log: Sequence[PruningDecision]) -> dict[int, Node]:
    """Pruning works on copies. By the `id` of each copy, this gives the node as it was grown.

    >>> from id3ref import c45
    >>> from id3ref.api import job
    >>> from id3ref.examples import weather
    >>> algorithm, problem, limits = job(weather(), "play", {"algorithm": c45()})
    >>> lesson = algorithm.lesson(problem, limits)
    >>> origins(lesson.log)[id(lesson.finished)] is lesson.grown
    True
    """
    grown_as: dict[int, Node] = {}
    for decision in log:
        grown_as[id(decision.as_split.tree)] = grown_as.get(id(decision.node), decision.node)
    return grown_as


def by_grown_node(log: Sequence[PruningDecision]) -> dict[int, PruningDecision]:
    """By the `id` of each grown node, the last decision about it.

    >>> from id3ref import c45
    >>> from id3ref.api import job
    >>> from id3ref.examples import weather
    >>> algorithm, problem, limits = job(weather(), "play", {"algorithm": c45()})
    >>> lesson = algorithm.lesson(problem, limits)
    >>> by_grown_node(lesson.log)[id(lesson.grown)].chosen
    'split'
    """
    grown_as = origins(log)
    return {id(grown_as[id(decision.as_split.tree)]): decision for decision in log}


def how_it_prunes(
    grown: Tree, pruned: Tree, pruning: PessimisticPruning | None, formatter: Formatter
) -> Iterator[Block]:
    """The method, and what it did to the whole tree.

    >>> from id3ref.tree import Leaf
    >>> leaf = Leaf("yes", {"yes": 6})
    >>> list(how_it_prunes(leaf, leaf, PessimisticPruning(0.25, True), Formatter()))[-3].rows[1]
    ('pruned', '1', '0', '1.238')
    """
    yield COLLAPSING_IDEA
    if pruning is None:
        yield "No other pruning was asked for."
        return
    yield _EXPECTED_ERRORS
    yield _rule(pruning)
    trees = {"as grown": grown, "pruned": pruned}
    lines = [[name, *_totals(tree, pruning, formatter)] for name, tree in trees.items()]
    yield Grid(["tree", "leaves with rows", "training rows wrong", "errors to expect"], lines)
    yield "So C4.5 goes by the last column, even if more of the training rows are then wrong."
    yield f"The option confidence, here {pruning.confidence}, sets the caution. Lower prunes more."


def _totals(tree: Tree, pruning: PessimisticPruning, formatter: Formatter) -> list[str]:
    leaves = [end.leaf.counts for end in ends_of(tree)]
    wrong = add_up([training_errors(counts) for counts in leaves])
    expected = add_up([expected_errors(counts, pruning.confidence) for counts in leaves])
    return [str(len(leaves)), amount(wrong), formatter.fixed(expected)]


def _rule(pruning: PessimisticPruning) -> Idea:
    rivals = "one leaf in its place"
    if pruning.raising:
        rivals += ", and against its largest branch moved up to take all the rows"
    return Idea(
        f"From the leaves up, each split is weighed against {rivals}. The one with the fewest "
        f"errors to expect wins, but a simpler one may be up to {LEEWAY} worse."
    )


def _rate_formula(confidence: float) -> Idea:
    return Idea(
        f"For N rows with none wrong, the cautious rate is 1 − {confidence}^(1/N). With E wrong, "
        "it is (f + z²/(2N) + z·√(f·(1 − f)/N + z²/(4N²))) ÷ (1 + z²/N), where f = (E + 0.5)/N "
        f"and z = {deviate(confidence):.4f}. If E is between 0 and 1, it lies on the straight line "
        "between the two. It is never above 1."
    )


def figures_of(
    decision: PruningDecision,
    rows_as_grown: float,
    pruning: PessimisticPruning | None,
    formatter: Formatter,
) -> Iterator[Block]:
    """Every step from a node's rows to the decision about its split.

    >>> from id3ref import c45
    >>> from id3ref.api import job
    >>> from id3ref.examples import weather
    >>> algorithm, problem, limits = job(weather(), "play", {"algorithm": c45()})
    >>> lesson = algorithm.lesson(problem, limits)
    >>> list(figures_of(lesson.log[-1], 14, lesson.pruning, Formatter()))[-2]
    'The split wins, so pruning keeps it.'
    """
    if pruning is None or decision.by == "training errors":
        yield COLLAPSING_IDEA
        yield (
            f"Its leaves get {plural(decision.as_split.errors, 'training row')} wrong, and one "
            f"leaf would get {amount(decision.as_leaf.errors)} wrong."
        )
        yield _WINNERS[decision.chosen]
        return
    rows = amount(size(decision.as_leaf.tree.counts))
    if rows != amount(rows_as_grown):
        yield f"A branch was moved up and took more rows, so this split is judged on {rows} rows."
    yield _EXPECTED_ERRORS
    yield _rule(pruning)
    yield BELOW_FIRST_IDEA
    forms = {"one leaf": decision.as_leaf, "the split": decision.as_split}
    raised = decision.as_largest_branch
    if raised and isinstance(raised.tree, Node):  # if it is a leaf, it is the same as one leaf
        forms["its largest branch"] = raised
    for name, form in forms.items():
        yield from _expected(name, form, pruning.confidence, formatter)
    figures = [f"{formatter.fixed(form.errors)} for {name}" for name, form in forms.items()]
    yield f"The errors to expect are {', '.join(figures)}."
    winner = {"leaf": decision.as_leaf, "largest branch": raised}.get(decision.chosen)
    if winner and any(form.errors < winner.errors for form in forms.values()):
        yield f"The {decision.chosen} is simpler, and within {LEEWAY} of the best."
    yield _WINNERS[decision.chosen]
    yield _rate_formula(pruning.confidence)


def _expected(
    name: str, form: Assessed, confidence: float, formatter: Formatter
) -> Iterator[Block]:
    """The errors to expect of each leaf of a subtree, and their sum."""
    ends, lines, errors = ends_of(form.tree), [], []
    for end in ends[: formatter.most + 1]:
        counts = end.leaf.counts
        rows, expected = size(counts), expected_errors(counts, confidence)
        # The rate is multiplied by the rows, so it needs as many more decimals as they have digits.
        rate = fixed(expected / rows, formatter.digits + ceil(log10(rows + 1)))
        wrong = amount(training_errors(counts))
        lines.append([end.title, amount(rows), wrong, rate, formatter.fixed(expected)])
        errors.append([as_figure(expected)])
    yield Grid([name, "rows", "wrong", "cautious rate", "to expect"], lines[: formatter.most])
    if len(ends) > formatter.most:
        yield left_out(plural(len(ends) - formatter.most, "more leaf", "more leaves"), "max_items")
    if len(ends) > 1:
        yield formatter.line("in all", formulas.TOTAL, errors, form.errors)
