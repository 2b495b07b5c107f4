"""The decisions of `alpha="auto"`: the leaf sizes to try, the least alpha, and the tree to take."""

from collections.abc import Sequence
from math import isqrt, sqrt

from id3ref.family.cost_complexity import Trial
from id3ref.family.outcomes import AMOUNTS, Outcome
from id3ref.values import Counts, size

ENOUGH_FOR_A_MEAN = 4  # rows
NEGLIGIBLE = 0.0005  # of the root's error; a leaf that saves no more is not worth reading


def leaf_sizes(rows: int, labels: int, outcome: Outcome) -> list[int]:
    """The least leaves to try, in rows, largest first. Noise needs large ones, and detail small.

    >>> from id3ref.family.outcomes import CLASSES
    >>> leaf_sizes(1600, 2, CLASSES), leaf_sizes(1600, 3, CLASSES), leaf_sizes(1600, 99, AMOUNTS)
    ([40, 10, 2], [40, 5, 1], [20, 4])
    """
    root = isqrt(rows)
    if outcome is AMOUNTS:
        sizes = [root // 2, min(root // 2, ENOUGH_FOR_A_MEAN)]
    else:
        sizes = [root, root // (4 * _rates(labels)), root // (16 * _rates(labels))]
    return sorted({max(each, 1) for each in sizes}, reverse=True)


def negligible_share(labels: int, outcome: Outcome) -> float:
    """The least alpha, as a share of the root's error. Many labels divide that error among them.

    >>> from id3ref.family.outcomes import CLASSES
    >>> negligible_share(2, CLASSES), negligible_share(6, CLASSES), negligible_share(6, AMOUNTS)
    (0.0005, 0.0001, 0.0005)
    """
    return NEGLIGIBLE if outcome is AMOUNTS else NEGLIGIBLE / _rates(labels)


def _rates(labels: int) -> int:
    """How many rates a tree must tell apart. The last label's follows from the others."""
    return max(labels - 1, 1)


def telling_rows(tested: float, counts: Counts, outcome: Outcome) -> int:
    """How many of the tested rows tell trees apart, in a table with these label counts.

    A common label's rows count only up to the number of all the others, which make the errors.

    >>> from id3ref.family.outcomes import CLASSES
    >>> [telling_rows(500, {"no": 100 - yes, "yes": yes}, CLASSES) for yes in (50, 5)]
    [500, 50]
    """
    if outcome is AMOUNTS:
        return round(tested)
    others = 1 - max(counts.values()) / size(counts)
    return round(tested * min(2 * others, 1))


def tie_share(rows: float) -> float:
    """By what share a mean error can be off, when it rests on so many rows.

    >>> tie_share(100), tie_share(2500)
    (0.1, 0.02)
    """
    return 1 / sqrt(max(rows, 1))


def chosen_trial(trials: Sequence[Trial], tie: float, max_leaves: float | None = None) -> Trial:
    """The largest tree whose held-out error is within a share `tie` of the least.

    Its splits have all paid for luck, so they stay unless the held-out rows show that they harm.

    >>> errors = {9: 0.3, 5: 0.201, 2: 0.2, 1: 0.5}
    >>> trials = [Trial(0, leaves, 0, error) for leaves, error in errors.items()]
    >>> chosen_trial(trials, 0.01).leaves, chosen_trial(trials, 0.01, max_leaves=4).leaves
    (5, 2)
    """
    allowed = [each for each in trials if max_leaves is None or each.leaves <= max_leaves]
    least = min(each.held_out for each in allowed)
    tied = [each for each in allowed if each.held_out <= least * (1 + tie)]
    return max(tied, key=lambda each: each.leaves)
