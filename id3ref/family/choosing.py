"""The best of the candidates at a node.

Exact scores are slow. So floats first rule out the candidates that are clearly worse, and exact
scores decide among the rest. The answer is the one that scoring them all exactly would give.

The *remainder* is the impurity that a split leaves, as in `id3.remainder_of`. At one node, the
split with the least remainder has the greatest gain.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from id3ref.family.candidates import Candidate, candidates, candidates_in, is_by_value, orderings
from id3ref.family.criteria import Criterion
from id3ref.family.estimates import Estimator, estimator
from id3ref.family.measures import Score
from id3ref.family.splits import Ordering, Tally, one_against_rest


def best_candidates(
    criterion: Criterion, attribute: str, counts: Tally, numeric: bool, min_leaf: float = 0
) -> list[Candidate]:
    """Those `candidates` of one attribute whose gain is exactly the greatest, in the same order.

    >>> from id3ref.family.criteria import GAIN
    >>> counts = {1: {"no": 1}, 2: {"yes": 1}, 4: {"yes": 1}}
    >>> [each.split.branches[0].at for each in best_candidates(GAIN, "x", counts, numeric=True)]
    [1.5]
    """
    if criterion.impurity is None or _has_one_split(criterion, counts, numeric):
        return _best(candidates(criterion, attribute, counts, numeric, min_leaf))
    floats = estimator(criterion.impurity, counts.values())
    return _best(_survey(floats, criterion, attribute, counts, numeric, min_leaf).close)


def best_single_values(criterion: Criterion, attribute: str, counts: Tally) -> list[Candidate]:
    """The best splits of one value against the rest, which are all that some CARTs try.

    >>> from id3ref.family.criteria import CART
    >>> counts = {"a": {"no": 1}, "b": {"yes": 1}, "c": {"no": 2}}
    >>> [half.values for half in best_single_values(CART, "x", counts)[0].split.branches]
    [('a', 'c'), ('b',)]
    """
    found = one_against_rest(attribute, counts)
    return winners(list(candidates_in(found, criterion, counts, numeric=False)))


def winners(rivals: Sequence[Candidate]) -> list[Candidate]:
    """Those candidates at one node whose score is exactly the greatest, in the order given.

    >>> from id3ref.branches import Split
    >>> from id3ref.family.criteria import GAIN
    >>> useless = Candidate(Split("a"), {1: {"no": 1, "yes": 1}, 2: {"no": 1, "yes": 1}}, GAIN)
    >>> perfect = Candidate(Split("b"), {1: {"no": 2}, 2: {"yes": 2}}, GAIN)
    >>> [each.split.attribute for each in winners([useless, perfect])]
    ['b']
    """
    if _have_same_counts(rivals):
        return list(rivals)
    leader = max(each.estimate for each in rivals)
    close = [each for each in rivals if not leader.surely_beats(each.estimate)]
    return _greatest(close, lambda each: each.score)


def contenders(
    criterion: Criterion, tallies: Mapping[str, Tally], numeric: Container[str]
) -> dict[str, list[Candidate]]:
    """The `best_candidates` of each attribute that floats cannot rule out as the best.

    >>> from id3ref.family.criteria import GAIN
    >>> useless = {1: {"no": 1, "yes": 1}, 2: {"no": 1, "yes": 1}}
    >>> list(contenders(GAIN, {"a": useless, "b": {1: {"no": 2}, 2: {"yes": 2}}}, numeric=[]))
    ['b']
    """
    impurity = criterion.impurity
    if impurity is None or criterion.measure is not impurity.gain or len(tallies) < 2:
        return {a: best_candidates(criterion, a, tallies[a], a in numeric) for a in tallies}
    # The tally with the most counts has the greatest error, so its estimator will do for all.
    longest = max(tallies.values(), key=lambda counts: sum(map(len, counts.values())))
    floats = estimator(impurity, longest.values())
    surveys = {a: _survey(floats, criterion, a, tallies[a], a in numeric) for a in tallies}
    limit = floats.limit(min([survey.least for survey in surveys.values()]))
    return {a: _best(surveys[a].close) for a in tallies if surveys[a].least <= limit}


class _Survey(NamedTuple):
    """What floats say of one attribute's splits."""

    least: float  # of their remainders
    close: Iterable[Candidate]  # those that may have it; they are made only if they are read


def _survey(
    floats: Estimator,
    criterion: Criterion,
    attribute: str,
    counts: Tally,
    numeric: bool,
    min_leaf: float = 0,
) -> _Survey:
    if _has_one_split(criterion, counts, numeric):
        only = candidates(criterion, attribute, counts, numeric, min_leaf)
        return _Survey(floats.remainder(counts.values()), only)
    every = orderings(criterion, attribute, counts, numeric, min_leaf)
    remainders = [_remainders(ordering, counts, floats) for ordering in every]
    least = min(map(min, remainders), default=inf)
    close = map(partial(_up_to, floats.limit(least)), every, remainders)
    return _Survey(least, candidates_in(close, criterion, counts, numeric))


def _has_one_split(criterion: Criterion, counts: Tally, numeric: bool) -> bool:
    return len(counts) == 2 or is_by_value(criterion, counts, numeric)


def _up_to(limit: float, ordering: Ordering, remainders: Sequence[float]) -> Ordering:
    """Without the cuts that leave more than the limit."""
    cuts = [cut for cut, remainder in zip(ordering.cuts, remainders) if remainder <= limit]
    return ordering._replace(cuts=tuple(cuts))


def _remainders(ordering: Ordering, counts: Tally, floats: Estimator) -> list[float]:
    """The remainder at each cut, by one pass from the left and one from the right."""
    parts, cuts = [counts[value] for value in ordering.values], ordering.cuts
    of_first = floats.running_terms(parts[: cuts[-1]])
    of_last = floats.running_terms(reversed(parts[cuts[0] :]))
    apart = floats.remainder([counts[value] for value in ordering.apart])
    return [of_first[cut] + of_last[len(parts) - cut] + apart for cut in cuts]


def _best(close: Iterable[Candidate]) -> list[Candidate]:
    return _greatest(list(close), lambda each: each.gain)


def _greatest(close: list[Candidate], figure: Callable[[Candidate], Score]) -> list[Candidate]:
    if _have_same_counts(close):
        return close
    greatest = max(map(figure, close))
    return [each for each in close if not greatest > figure(each)]


def _have_same_counts(rivals: Sequence[Candidate]) -> bool:
    return all(each.has_same_counts(rivals[0]) for each in rivals[1:])
