"""What the rest of id3ref asks of the engine."""

from id3ref.engine.bitsets import Bitsets, suits
from id3ref.engine.growing import grow_rows
from id3ref.engine.search import Search
from id3ref.engine.splits import ByValue
from id3ref.engine.trimming import trimmed
from id3ref.family.charges import row_weight
from id3ref.family.criteria import BY_NAME, CART, REGRESSION, Criterion
from id3ref.family.limits import Limits
from id3ref.table.problem import Problem
from id3ref.tree import Tree


def knows(criterion: Criterion) -> bool:
    """Can the engine grow trees by this criterion? The definition can by any.

    >>> knows(CART), knows(Criterion("branches", len))
    (True, False)
    """
    return criterion in (*BY_NAME.values(), CART, REGRESSION)


def grow(
    problem: Problem,
    criterion: Criterion,
    limits: Limits,
    charged: bool = False,
    negligible: float = 0,
) -> Tree:
    """The tree of `family.growing.grow`. If `charged`, it chooses as `family.charges` does.

    It saves time by leaving out splits that cannot pay their charges and a `negligible` share of
    the root's squared error. That is for a caller who would prune them anyway.

    >>> from id3ref.examples import weather
    >>> from id3ref.table.problem import pose
    >>> grow(pose(weather(), "play"), CART, Limits()).attribute
    'outlook'
    """
    search = Search(problem, criterion, limits.min_leaf, charged)
    if suits(search, limits):
        return Bitsets(search).grow()
    tree = grow_rows(search, limits, search.all_rows(), negligible)
    if not negligible:
        return tree
    return trimmed(tree, negligible, float(row_weight(problem) / problem.unit))


def choose(problem: Problem, criterion: Criterion) -> str | None:
    """The attribute that is best for all the rows, even if their labels agree.

    >>> from id3ref.examples import weather
    >>> from id3ref.table.problem import pose
    >>> choose(pose(weather(), "play"), CART)
    'outlook'
    """
    search = Search(problem, criterion)
    groups = search.all_rows()
    if search.target.agrees(groups):  # nothing can be gained, so the first that divides wins
        dividing = (each.name for each in search.attributes if len(set(each.codes)) > 1)
        return next(dividing, None)
    split = search.best_at_root(groups)
    return search.attributes[split.attribute].name if split else None


def score(problem: Problem, criterion: Criterion) -> float:
    """The score of a problem's only attribute: by value, or at its best threshold.

    >>> from id3ref.examples import weather
    >>> from id3ref.table.problem import pose
    >>> round(score(pose(weather(), "play", ["windy"]), BY_NAME["gain"]), 3)
    0.048
    """
    search = Search(problem, criterion)
    groups = search.all_rows()
    if not search.attributes or search.target.agrees(groups):
        return 0.0
    split = search.best_at_root(groups) if problem.numeric else None
    return float(search.ties.score(criterion.measure, groups, split or ByValue(0)))
