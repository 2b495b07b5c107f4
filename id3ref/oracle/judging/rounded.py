"""Thresholds that were rounded for printing, as scikit-learn rounds them to two decimals.

Such a threshold has a `slack`, and stands for any best cut that lies within it.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from id3ref.branches import Branch, Split, Threshold, sides
from id3ref.oracle.judging.judge import divide, examine
from id3ref.oracle.judging.place import Place
from id3ref.oracle.trees.claims import Claim, ClaimedSplit, claim_of, splits_in
from id3ref.values import magnitude
from id3ref.walking import fold

T = TypeVar("T")

_SINGLE_PRECISION = 1e-6  # scikit-learn places its thresholds between float32 values


class _Subtree(NamedTuple):
    claim: Claim
    place: Place | None  # None if no row gets here


def unrounded(root: Place, tree: object) -> object:
    """The same nested tree with exact thresholds, chosen so that it is right if it can be.

    >>> from id3ref.oracle.running.case import Case
    >>> root = Case("", ["x"], "y", [{"x": 0.001, "y": "N"}, {"x": 0.003, "y": "Y"}]).root
    >>> printed = dict(zip(sides(0.00, slack=0.005), "NY"))
    >>> [str(side) for side in unrounded(root, {"x": printed})["x"]]
    ['<= 0.002', '> 0.002']
    """
    claim = claim_of(tree)
    if not any(map(_rounded_threshold, splits_in(claim))):
        return tree
    search = _Search()
    return fold(search.settled(root, claim), search.below, _nested)


def first_right(guesses: Sequence[T], is_right: Callable[[T], bool]) -> T:
    """The first guess that is right, or else the first of all. A lone guess need not be tested.

    >>> first_right(["a", "B"], str.isupper), first_right(["a", "b"], str.isupper)
    ('B', 'a')
    """
    return guesses[0] if len(guesses) == 1 else next(filter(is_right, guesses), guesses[0])


class _Search:
    """Looks for the exact thresholds under which a tree is right."""

    def __init__(self) -> None:
        self._known: dict[tuple[Claim, Sequence[int]], bool] = {}  # or each level doubles the work

    def settled(self, place: Place | None, claim: Claim) -> _Subtree:
        """The subtree, with an exact threshold at its top."""
        if place is None:
            return _Subtree(claim, None)
        meant = first_right(_readings(place, claim), partial(self._is_right, place))
        return _Subtree(meant, place)

    def below(self, here: _Subtree) -> Mapping[Branch, _Subtree]:
        """The same for each of its branches."""
        if here.place is None or not isinstance(here.claim, ClaimedSplit):
            return {}
        if here.claim.attribute not in here.place.task.columns:
            return {}
        division = divide(here.place, here.claim)
        subtrees = division.subtrees.items()
        return {side: self.settled(division.parts.get(side), claim) for side, claim in subtrees}

    def _is_right(self, place: Place, claim: Claim) -> bool:
        examination = examine(place, claim)
        if not examination.is_right or examination.division is None:
            return examination.is_right
        parts, subtrees = examination.division.parts, examination.division.subtrees
        return all(self._can_be_right(parts[side], subtrees[side]) for side in parts)

    def _can_be_right(self, place: Place, claim: Claim) -> bool:
        key = claim, place.rows
        if key not in self._known:
            self._known[key] = any(self._is_right(place, each) for each in _readings(place, claim))
        return self._known[key]


def _nested(here: _Subtree, subtrees: dict[Branch, object]) -> object:
    if isinstance(here.claim, ClaimedSplit) and subtrees:
        return {here.claim.attribute: subtrees}
    return here.claim.given


def _readings(place: Place, claim: Claim) -> list[Claim]:
    """The claim with each threshold that it may stand for."""
    if not isinstance(claim, ClaimedSplit):
        return [claim]
    printed = _rounded_threshold(claim)
    if printed is None:
        return [claim]
    is_numeric = claim.attribute in place.task.numeric
    best = place.best_splits(claim.attribute) if is_numeric else []
    cuts = [each.split.branches for each in best if _is_near(each.split, printed)]
    return [claim.rekeyed(cut) for cut in cuts or [sides(printed.at)]]


def _rounded_threshold(claim: ClaimedSplit) -> Threshold | None:
    match list(claim.branches):
        case [Threshold() as first, _] if first.slack:
            return first
    return None


def _is_near(split: Split, printed: Threshold) -> bool:
    at = magnitude(printed.at)
    cuts = [magnitude(side.at) for side in split.branches if isinstance(side, Threshold)]
    return any(
        cut == at or abs(cut - at) <= printed.slack + _SINGLE_PRECISION * abs(at) for cut in cuts
    )
