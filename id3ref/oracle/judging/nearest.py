"""The right tree that is nearest to a claimed one, to show beside it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from id3ref.branches import Branch, Split
from id3ref.errors import Id3Error
from id3ref.formats.nested import key_of
from id3ref.frozen_map import FrozenMap
from id3ref.oracle.judging.findings import Fault
from id3ref.oracle.judging.judge import Division, examine
from id3ref.oracle.judging.leaves import fits, leaf_rule
from id3ref.oracle.judging.place import Place
from id3ref.oracle.trees.claims import Claim, ClaimedLeaf, claim_of, is_empty
from id3ref.values import in_order
from id3ref.walking import fold

_NOTHING = ClaimedLeaf(None)
_MENDED_IN_PLACE = ("every-value", "empty-branch")  # these leave the split itself right


class _Mended(NamedTuple):
    """A right node or leaf, whose subtrees are still to be mended."""

    place: Place
    label: object = None
    division: Division | None = None


def nearest_tree(root: Place, claimed: object) -> object:
    """A right nested tree that keeps every split and leaf of the claimed tree that it can.

    >>> from id3ref.oracle.running.case import Case
    >>> rows = [dict(zip("aby", cells)) for cells in ["puN", "qvY"]]
    >>> nearest_tree(Case("", ["a", "b"], "y", rows).root, {"b": {"u": "N", "v": "N"}})
    {'b': {'u': 'N', 'v': 'Y'}}
    """
    return fold(_mended(root, claim_of(claimed)), _subtrees, _nested)


def _mended(place: Place, claim: Claim) -> _Mended:
    with suppress(Id3Error):  # keys that cannot be read are no better than a wrong split
        examination = examine(place, claim)
        broken = {each.rule for each in examination.findings if isinstance(each, Fault)}
        if examination.division and broken.issubset(_MENDED_IN_PLACE):
            return _Mended(place, division=examination.division)
        is_leaf = isinstance(claim, ClaimedLeaf) and claim is not _NOTHING
        if is_leaf and "no-early-leaf" not in broken:
            return _Mended(place, claim.given if fits(place, claim.given) else _our_label(place))
    if place.must_stop or not place.best:
        return _Mended(place, _our_label(place))
    return _Mended(place, division=_division(place, place.candidate(place.best[0]).split))


def _our_label(place: Place) -> object:
    return in_order(leaf_rule(place.task).right_answers(place))[0]


def _division(place: Place, split: Split) -> Division:
    return Division(split, FrozenMap(), FrozenMap(place.parts(split)))


def _subtrees(here: _Mended) -> Mapping[Branch, _Mended]:
    if here.division is None:
        return {}
    parts, claims = here.division.parts, here.division.subtrees
    mended = {branch: _mended(parts[branch], claims.get(branch, _NOTHING)) for branch in parts}
    for branch, claim in claims.items():
        if branch not in parts:  # no row takes it, so it has its parent's label or none
            is_right = is_empty(claim) or fits(here.place, claim.given)
            mended[branch] = _Mended(
                here.place, claim.given if is_right else _our_label(here.place)
            )
    return mended


def _nested(here: _Mended, subtrees: dict[Branch, object]) -> object:
    if here.division is None:
        return here.label
    return {here.division.split.attribute: {key_of(b): below for b, below in subtrees.items()}}
