"""How `alpha="auto"` chose among the sizes of a tree."""

from collections.abc import Collection, Iterator, Sequence

from id3ref.explaining.blocks import Block, Grid, Idea, left_out
from id3ref.explaining.comparing import CHOSEN
from id3ref.explaining.formulas import Formatter
from id3ref.explaining.targets import words_for
from id3ref.family.auto import tie_share
from id3ref.family.cost_complexity import Pruning, Trial
from id3ref.family.outcomes import outcome_of
from id3ref.rendering.words import amount, plural
from id3ref.walking import count_leaves


def choosing_the_size(pruning: Pruning, formatter: Formatter) -> Iterator[Block]:
    """Cross-validation, the size that it led to, and the sizes that were tried.

    >>> from id3ref.family.limits import NO_LIMITS
    >>> from id3ref.tree import Leaf
    >>> trials = (Trial(0, 9, 0.1, 0.6), Trial(0.05, 1, 0.5, 0.5, chosen=True))
    >>> pruning = Pruning(Leaf("no"), Leaf("no"), NO_LIMITS, trials=trials)
    >>> list(choosing_the_size(pruning, Formatter()))[-1].rows[0]
    ('1', '0.050', '0.500', '0.500', '← chosen')
    """
    yield from _method(pruning)
    yield from _leaf_sizes(pruning, formatter)
    most = pruning.limits.max_leaves
    allowed = [trial for trial in pruning.trials if most is None or trial.leaves <= most]
    least = min(allowed, key=lambda trial: (trial.held_out, trial.leaves))
    chosen = next(trial for trial in allowed if trial.chosen)
    if len(allowed) < len(pruning.trials):
        yield f"Only the sizes up to max_leaves = {most} compete."
    largest = max(pruning.trials, key=lambda trial: trial.leaves)
    if largest.leaves < count_leaves(pruning.grown):
        yield (
            f"Even the least alpha, with the charges, cuts the tree to {_leaves(largest)}. "
            "So no larger tree is tried."
        )
    yield from _reason(least, chosen, pruning.telling_rows, formatter)
    listed = _thinned(pruning.trials[::-1], formatter.most + 1, always=[least, chosen])
    remarks = {least: "least", chosen: CHOSEN}
    lines = [[*_figures(trial, formatter), remarks.get(trial, "")] for trial in listed]
    header = ["leaves", "alpha", "training error", "held-out error", ""]
    yield Grid(header, lines, bars=tuple(trial.held_out for trial in listed))
    if len(listed) < len(pruning.trials):
        yield left_out(plural(len(pruning.trials) - len(listed), "other size"), "max_items")


def _method(pruning: Pruning) -> Iterator[Block]:
    row_error = words_for(outcome_of(pruning.grown)).error_on_a_row
    yield Idea(
        "Here alpha is found from the rows. So is min_leaf, unless it was given. "
        "The lowest alpha that is tried is a very small share of the error of "
        "one leaf, since a leaf that saves less is not worth reading."
    )
    yield Idea(
        "A larger tree always has less error on its training rows, so they cannot choose alpha. "
        f"Instead the rows are dealt into {pruning.folds} parts. One part is held out: a tree is "
        "grown without it, pruned at each alpha, and tested on it. Doing that for several parts "
        f"in turn (here {pruning.tested_folds}) is called cross-validation."
    )
    yield Idea(
        "The held-out error is the mean error of the rows that were held out, so it shows how a "
        f"size does on new rows. A row's error is {row_error}."
    )


def _leaf_sizes(pruning: Pruning, formatter: Formatter) -> Iterator[Block]:
    if len(pruning.leaf_trials) < 2:
        return
    yield (
        "First min_leaf is chosen. Large leaves are tried first, and then smaller ones, for as "
        "long as that lowers the held-out error at the best alpha."
    )
    remarks = {pruning.limits.min_leaf: CHOSEN}
    lines = [
        [amount(min_leaf), formatter.fixed(held_out), remarks.get(min_leaf, "")]
        for min_leaf, held_out in pruning.leaf_trials
    ]
    yield Grid(["min_leaf", "held-out error", ""], lines)


def _reason(least: Trial, chosen: Trial, rows: int, formatter: Formatter) -> Iterator[Block]:
    """Each step from the size of least held-out error to the size that was chosen."""
    fixed, tie = formatter.fixed, tie_share(rows)
    yield f"The least held-out error is {fixed(least.held_out)}, with {_leaves(least)}."
    if chosen != least:
        yield (
            f"It rests on {rows} of the held-out rows, so it may be off by about "
            f"1/√{rows} = {tie:.1%}. Errors up to {fixed(least.held_out * (1 + tie))} "
            "therefore count as ties. The largest tree that ties wins: its "
            "splits have all paid their charge for luck, and they sort the rows into finer groups."
        )
    yield f"That is why the tree has {_leaves(chosen)}. Its alpha is {fixed(chosen.alpha)}."


def _leaves(trial: Trial) -> str:
    return plural(trial.leaves, "leaf", "leaves")


def _figures(trial: Trial, formatter: Formatter) -> list[str]:
    return [str(trial.leaves), *map(formatter.fixed, [trial.alpha, trial.training, trial.held_out])]


def _thinned(trials: Sequence[Trial], most: int, always: Collection[Trial]) -> list[Trial]:
    """Small trees differ most, so the sizes that are shown thin out as they grow."""
    growing_gaps = [round(len(trials) ** (step / (most - 1))) - 1 for step in range(most)]
    shown = {max(step, index) for step, index in enumerate(growing_gaps)}
    return [trial for index, trial in enumerate(trials) if index in shown or trial in always]
