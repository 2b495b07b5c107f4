"""The nested form that most home-made ID3 programs use: {attribute: {value: subtree}}."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from math import inf
from reprlib import repr as shortened
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from attrs import evolve

from id3ref.branches import Branch, Split, Subset, Threshold, sides
from id3ref.errors import Id3Error
from id3ref.reading.numbers import number
from id3ref.tree import Leaf, Tree
from id3ref.values import Counts, Ordered, Value, add_up, canonical, in_order, merged, size
from id3ref.walking import Fork, fold, require_tree, subtrees, unfold

if TYPE_CHECKING:
    from id3ref.model import Model

Key: TypeAlias = Value | tuple[Value, ...]
Nested: TypeAlias = "Value | dict[str, dict[Key, Nested]]"


class _Text(str):
    """A text value, such as the age band "<= 30", that must not be taken for a threshold."""

    __slots__ = ()


def to_dict(tree: Model) -> Nested:
    """A tree as nested dicts, with a bare label for a leaf. The label counts are left out.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> to_dict(build(weather(), "play", max_depth=1))
    {'outlook': {'overcast': 'yes', 'rainy': 'yes', 'sunny': 'no'}}
    """

    def nest(here: Tree, below: dict[Branch, Nested]) -> Nested:
        if isinstance(here, Leaf):
            return here.label
        return {here.attribute: {_marked_key(branch): below[branch] for branch in below}}

    return fold(require_tree(tree), subtrees, nest)


def from_dict(nested: object) -> Tree:
    """A tree from nested dicts. A value with no branch gets the label of most leaves below.

    >>> from_dict({"windy": {"FALSE": "yes", "TRUE": "no"}}).branches["TRUE"]
    Leaf(label='no', counts={})
    """
    return fold(unfold(_step, nested), subtrees, _labelled).tree


def key_of(branch: Branch) -> Key:
    """A branch as a plain dict key.

    >>> [key_of(branch) for branch in ("sunny", Threshold("<=", 75), Subset(("a", "b")))]
    ['sunny', '<= 75', ('a', 'b')]
    """
    if isinstance(branch, Threshold):
        return str(branch)
    return branch.values if isinstance(branch, Subset) else branch


def node_parts(nested: object) -> tuple[str, Mapping[object, object]]:
    """The attribute and the branches of a nested node.

    >>> node_parts({"windy": {"no": "go"}})
    ('windy', {'no': 'go'})
    """
    match list(nested.items()) if isinstance(nested, Mapping) else None:
        case [(str(attribute), Mapping() as branches)]:
            return attribute, branches
    raise Id3Error(f"a node is {{attribute: {{value: subtree}}}}, not {shortened(nested)}")


def _marked_key(branch: Branch) -> Key:
    if isinstance(branch, str) and branch.startswith("<= "):
        return _Text(branch)
    return key_of(branch)


def _step(nested: object) -> Leaf | Fork[object]:
    if not isinstance(nested, Mapping):
        return Leaf(canonical(nested))
    attribute, below = node_parts(nested)
    pairs = zip(_branches(below), below.values())
    parts = {branch: part for branch, part in pairs if part is not None}  # None: an empty branch
    if not parts:
        raise Id3Error(f"the node for {attribute!r} has no branches; make it a leaf")
    return Fork(Split(attribute), Leaf(None), parts)


def _branches(below: Mapping[object, object]) -> list[Branch]:
    """Keys are values, unless they are tuples, or spell both sides of one threshold."""
    tuples = [key for key in below if isinstance(key, tuple)]
    if len(tuples) == len(below):
        return [Subset(tuple(map(canonical, key))) for key in tuples]
    spelt = _sides_spelt_by([key for key in below if key is not None])
    if spelt:
        return [spelt.get(key) for key in below]
    return [canonical(key) for key in below]


def _sides_spelt_by(keys: Sequence[object]) -> Mapping[object, Threshold]:
    """Both sides of a threshold by their keys, if these keys are just what `to_dict` writes."""
    if len(keys) != 2 or _Text in map(type, keys):
        return {}
    at = _threshold_in(str(keys[0]))
    if not isinstance(at, Ordered):
        return {}
    for missing in ("", "<=", ">"):
        spelt: dict[object, Threshold] = {str(side): side for side in sides(at, missing)}
        if set(spelt) == set(keys):
            return spelt
    return {}


def _threshold_in(key: str) -> Value:
    found = re.fullmatch(r"(?:<=|>) (?P<at>.+?)( or missing)?", key)
    if found is None:
        return None
    from id3ref.reading.dates import moment

    return inf if found["at"] == "inf" else moment(found["at"]) or number(found["at"])


class _LabelledTree(NamedTuple):
    tree: Tree
    leaves: Counts  # how many of its leaves have each label


def _labelled(tree: Tree, below: dict[Branch, _LabelledTree]) -> _LabelledTree:
    if isinstance(tree, Leaf):
        return _LabelledTree(tree, {tree.label: 1})
    leaves = merged(each.leaves for each in below.values())
    branches = {branch: each.tree for branch, each in below.items()}
    return _LabelledTree(evolve(tree, branches=branches, label=_usual_label(leaves)), leaves)


def _usual_label(leaves: Counts) -> Value:
    """The commonest, or the mean if they are the means of a regression tree."""
    if not any(isinstance(label, float) for label in leaves):
        return max(in_order(leaves), key=lambda label: leaves[label])
    sums = [mean * count for mean, count in leaves.items() if isinstance(mean, int | float)]
    return add_up(sums) / size(leaves)
