"""The errors to expect that C5.0's local pruning compares at one node."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from id3ref.branches import Branch
from id3ref.explaining import formulas
from id3ref.explaining.blocks import Block, Grid, Idea, left_out
from id3ref.explaining.c45_pruning import BELOW_FIRST_IDEA
from id3ref.explaining.formulas import Formatter
from id3ref.family.c50.estimates import deviate, is_small, leaf_estimate
from id3ref.family.c50.local_pruning import MARGIN, LocalDecision, Placement, placed_below
from id3ref.family.c50.terms import C50Settings, errors_of
from id3ref.family.c50.thresholds import with_table_thresholds
from id3ref.rendering.words import amount, as_figure, condition, plural, shown
from id3ref.table.problem import Problem
from id3ref.tree import Leaf, Tree
from id3ref.values import Counts, merged, size
from id3ref.walking import as_leaf, fold

EXPECTED_ERRORS_IDEA = Idea(
    "A leaf was chosen to suit its own rows, so it will get more of the new rows wrong. C5.0 "
    "therefore adds some extra errors to those that it saw. The sum is the errors to expect."
)
LOCAL_IDEA = Idea(
    "Local pruning works from the leaves up. It weighs each split against one leaf in its place, "
    "and against the largest split just below it, moved up to take all the rows. The one with the "
    f"fewest errors to expect wins, but a simpler one may be up to {MARGIN} worse."
)
_CHOICES = {
    "leaf": "The leaf wins, so local pruning replaces this split by a leaf.",
    "raised": "The branch wins, so local pruning replaces this split by that branch.",
    "regrown": "The branch wins. It gains many rows, so all below its first split is grown again.",
    "kept": "The split wins, so local pruning keeps it.",
}


def local_figures(
    decision: LocalDecision, settings: C50Settings, problem: Problem, formatter: Formatter
) -> Iterator[Block]:
    """The errors to expect of each form that a node could take, and the winner.

    >>> from id3ref.examples import weather
    >>> from id3ref.explaining.c50_history import history_of
    >>> from id3ref.table.problem import pose
    >>> problem = pose(weather(), "play")
    >>> history = history_of(problem, C50Settings())
    >>> decision = history.nodes[id(history.grown)].local
    >>> list(local_figures(decision, history.settings, problem, Formatter()))[-2]
    'The errors to expect are 6.795 for one leaf, 5.392 for the split, ...'
    """
    yield from (EXPECTED_ERRORS_IDEA, LOCAL_IDEA, BELOW_FIRST_IDEA)
    forms = [
        _Form("one leaf", as_leaf(decision.node), decision.as_leaf),
        _Form("the split", decision.node, decision.as_is),
    ]
    if decision.main:
        name = f"the branch that tests {shown(decision.main.attribute)}"
        forms.append(_Form(name, decision.main, decision.as_raised))
    rows = decision.place.rows._replace(problem=problem)
    for form in forms:
        place = Placement(with_table_thresholds(form.tree, problem), rows)
        yield from _expected(form, _estimated_parts(place, settings), settings, formatter)
    figures = [f"{formatter.fixed(form.errors)} for {form.name}" for form in forms]
    compared = f"{', '.join(figures[:-1])}, and {figures[-1]}"
    yield f"The errors to expect are {compared}. {_CHOICES[decision.choice]}"
    yield _extra_formula(settings.confidence)


class _Form(NamedTuple):
    """One thing that could stand in a node's place, and the errors to expect of it."""

    name: str
    tree: Tree
    errors: float


class _EstimatedPart(NamedTuple):
    """A leaf, or the small branches of one split, which count as a leaf."""

    title: str
    counts: Counts


def _estimated_parts(top: Placement, settings: C50Settings) -> list[_EstimatedPart]:
    def title(place: Placement) -> str:
        turns = [condition(turn.attribute, turn.branch) for turn in place.path[-2:]]
        return ", ".join(["…", *turns] if len(place.path) > 2 else turns) or "all its rows"

    def parts(place: Placement, below: dict[Branch, list[_EstimatedPart]]) -> list[_EstimatedPart]:
        if isinstance(place.tree, Leaf):
            return [_EstimatedPart(title(place), place.rows.counts)]
        large: list[_EstimatedPart] = []
        small: list[_EstimatedPart] = []
        for own in below.values():
            is_pooled = is_small(merged(part.counts for part in own), settings)
            (small if is_pooled else large).extend(own)
        if len(small) < 2:
            return large + small
        name = (
            f"the branches of {shown(place.tree.attribute)} under {amount(settings.min_leaf)} rows"
        )
        return [*large, _EstimatedPart(name, merged(part.counts for part in small))]

    return fold(top, placed_below, parts)


def _expected(
    form: _Form, parts: list[_EstimatedPart], settings: C50Settings, formatter: Formatter
) -> Iterator[Block]:
    lines, terms = [], []
    for part in islice(parts, formatter.most + 1):
        wrong, expected = errors_of(part.counts), leaf_estimate(part.counts, settings.confidence)
        figures = map(formatter.fixed, [expected - wrong, expected])
        lines.append(
            [part.title, amount(size(part.counts)), amount(wrong, formatter.digits), *figures]
        )
        terms.append([as_figure(expected)])
    yield Grid([form.name, "rows", "wrong", "extra", "to expect"], lines[: formatter.most])
    if len(parts) > formatter.most:
        yield left_out(plural(len(parts) - formatter.most, "more leaf", "more leaves"), "max_items")
    if len(parts) > 1:
        yield formatter.line("in all", formulas.TOTAL, terms, form.errors)


def _extra_formula(confidence: float) -> Idea:
    return Idea(
        f"For N rows with none wrong, the extra errors are N·(1 − {confidence}^(1/N)). With E "
        "wrong, they are N·(h + z²/2 + z·√(h·(1 − h/N) + z²/4)) ÷ (N + z²) − E, where h = E + 0.5 "
        f"and z = {deviate(confidence):.4f}. If E is between 0 and 1, they lie on the straight "
        "line between the two. If h is N or more, they are 0.67·(N − E)."
    )
