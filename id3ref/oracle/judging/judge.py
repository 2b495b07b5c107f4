"""Judging a tree node by node. Correct programs differ, so no reference tree is involved."""

from collections.abc import Collection, Iterator, Mapping
from reprlib import repr as shortened
from typing import NamedTuple

from id3ref.branches import Branch, Split, Subset, Threshold
from id3ref.errors import Id3Error
from id3ref.frozen_map import FrozenMap
from id3ref.oracle.judging.choosing import judge_choice
from id3ref.oracle.judging.findings import Fault, Finding, FreeChoice, Observation
from id3ref.oracle.judging.leaves import (
    either,
    falls_short,
    fits,
    labels_allowed,
    leaf_rule,
)
from id3ref.oracle.judging.place import Place
from id3ref.oracle.trees.claims import (
    Claim,
    ClaimedLeaf,
    ClaimedSplit,
    Malformed,
    claim_of,
    is_empty,
)
from id3ref.rendering.words import answer, condition
from id3ref.values import Value, in_order


class Division(NamedTuple):
    """A claimed split, read against the rows at a place."""

    split: Split
    subtrees: Mapping[Branch, Claim]  # under each branch that the tree has
    parts: Mapping[Branch, Place]  # under each branch that rows take

    @property
    def reached(self) -> list[Branch]:
        """The tree's branches that rows take, in the tree's order."""
        return [branch for branch in self.subtrees if branch in self.parts]


class Examination(NamedTuple):
    """The findings at one place, and its division if the subtrees can be judged."""

    findings: tuple[Finding, ...]
    division: Division | None = None

    @property
    def is_right(self) -> bool:
        """Is there no fault here? There may be some below."""
        return not any(isinstance(each, Fault) for each in self.findings)


def judge(place: Place, tree: object) -> Iterator[Finding]:
    """The findings in a nested tree, in reading order.

    Each subtree is judged on the rows that reach it, so one fault is never the cause of another.

    >>> from id3ref.oracle.running.case import Case
    >>> root = Case("", ["a"], "y", [{"a": "p", "y": "N"}, {"a": "q", "y": "Y"}]).root
    >>> [each.rule for each in judge(root, "N") if isinstance(each, Fault)]
    ['no-early-leaf']
    """
    stack, tested = [(place, claim_of(tree))], frozenset[str]()
    while stack:
        place, claim = stack.pop()
        yield Observation(place, claim, tested)
        examination = examine(place, claim)
        yield from examination.findings
        division = examination.division
        if division:
            tested |= {division.split.attribute}
            stack += [(division.parts[b], division.subtrees[b]) for b in reversed(division.reached)]


def examine(place: Place, claim: Claim) -> Examination:
    """Judge what a tree claims at one place, but not its subtrees.

    >>> from id3ref.oracle.running.case import Case
    >>> root = Case("", ["a"], "y", [{"a": "p", "y": "N"}, {"a": "q", "y": "Y"}]).root
    >>> examine(root, claim_of({"a": {"p": "wrong", "q": "wrong"}})).is_right
    True
    """
    match claim:
        case ClaimedLeaf(label):
            return Examination((*_stopping(place), *_labelling(place, label)))
        case Malformed(complaint=complaint):
            return Examination(
                (Fault("tree-shape", f"{complaint}; a leaf is a bare label", place),)
            )
        case ClaimedSplit():
            return _examine_split(place, claim)


def divide(place: Place, claim: ClaimedSplit) -> Division:
    """The split that a node's keys spell, with the subtree and the rows of each branch.

    >>> from id3ref.oracle.running.case import Case
    >>> root = Case("", ["a"], "y", [{"a": "p", "y": "N"}, {"a": "q", "y": "Y"}]).root
    >>> divide(root, claim_of({"a": {"q": "Y", "unseen": "Y"}})).reached
    ['q']
    """
    name = claim.attribute
    subtrees = place.task.words.matched(name, claim.branches)
    split = Split(name, tuple([key for key in subtrees if isinstance(key, Threshold | Subset)]))
    if split.branches:
        _require_apart(place, split, subtrees)
    return Division(split, FrozenMap(subtrees), FrozenMap(place.parts(split)))


def _require_apart(place: Place, split: Split, keys: Collection[Branch]) -> None:
    """Which of two overlapping branches a row takes is not for us to guess."""
    groups = [key for key in keys if isinstance(key, Threshold | Subset)]
    for value in dict.fromkeys(place.cells(split.attribute)):
        if sum([value in group for group in groups]) + (value in keys) > 1:
            raise Id3Error(
                f"two branches of one split take the rows with {condition(split.attribute, value)}"
            )


def label_tie(place: Place, given: object) -> Iterator[FreeChoice]:
    """How a tie between labels was broken, if there was one.

    >>> from id3ref.oracle.running.case import Case
    >>> root = Case("", ["a"], "y", [{"a": "p", "y": "N"}, {"a": "q", "y": "Y"}]).root
    >>> [choice.policies for choice in label_tie(root, "Y")]
    [('last in sorted order', 'last seen')]
    """
    tied = leaf_rule(place.task).right_answers(place)
    if len(tied) > 1:
        ordered, label = in_order(tied), place.task.match(place.task.target, given)
        policies = {
            "first in sorted order": ordered[0],
            "last in sorted order": ordered[-1],
            "first seen": tied[0],
            "last seen": tied[-1],
        }
        yield FreeChoice("label-tie", [name for name in policies if policies[name] == label], place)


def _stopping(place: Place) -> Iterator[Finding]:
    """May there be a leaf here?"""
    if place.must_stop or not place.best:
        return
    has_zero = place.task.criterion.impurity is not None  # a measure of one's own may have none
    if not place.can_gain:
        yield FreeChoice("zero-gain", ["stops"], place)
    elif has_zero and not falls_short(place, 0.0, place.score(place.best[0])):
        yield FreeChoice("rounding", ["takes a tiny gain for zero"], place)
    else:
        message = f"it is a leaf, but could gain by a split on {either(place.best)}"
        yield Fault("no-early-leaf", message, place)


def _labelling(place: Place, label: Value) -> Iterator[Finding]:
    if not fits(place, label):
        message = f"its label is {shortened(label)}, but should be {labels_allowed(place)}"
        yield Fault(leaf_rule(place.task).name, message, place, label)
    elif len(place.counts) > 1:
        yield from label_tie(place, label)


def _examine_split(place: Place, claim: ClaimedSplit) -> Examination:
    name = claim.attribute
    forbidden = _forbidden(place, name)
    if forbidden:
        return Examination((forbidden,))
    division = divide(place, claim)
    remedy = _wrong_kind(place, division)
    if remedy:
        fault = Fault("split-kind", f"a split on {name!r} should {remedy}", place, name)
        return Examination((fault,))
    choice = judge_choice(place, division.split, division.parts)
    return Examination((*choice, *_branching(place, division)), division)


def _forbidden(place: Place, name: str) -> Fault | None:
    if place.must_stop:
        rule = "pure-leaf" if len(place.counts) == 1 else "depth-limit"
        why = f"but should be the leaf {labels_allowed(place)}"
    elif name not in place.unused:
        allowed = either(place.best) or "nothing: this should be a leaf"
        state = "is tested above" if name in dict(place.path) else "is not an attribute"
        rule, why = "fresh-attribute", f"which {state}; allowed is {allowed}"
    else:
        return None
    return Fault(rule, f"it splits on {name!r}, {why}", place, name)


def _wrong_kind(place: Place, division: Division) -> str:
    """If it is the wrong kind of split, what the right kind does; or else nothing."""
    task, name, parts = place.task, division.split.attribute, division.parts
    values = len(set(place.codes(name)))
    if name in task.by_value:
        return "have a branch for each value" if len(parts) < values else ""
    if name in task.numeric:
        sides = [branch for branch in parts if task.criterion.binary or branch is not None]
        is_cut = all(isinstance(branch, Threshold | None) for branch in parts)
        # Between two values there is only one cut, however it is written.
        is_right = values == len(parts) == 2 or (is_cut and 2 in (len(sides), len(parts)))
        return "" if is_right else "cut its rows at one threshold"
    if len(parts) != 2:
        return "part its values in two"
    if task.one_against_rest and all(len(set(part.codes(name))) > 1 for part in parts.values()):
        return "test one value against the rest"
    return ""


def _branching(place: Place, division: Division) -> Iterator[Finding]:
    """Has it a branch for every row, and what does it give in branches that no row takes?"""
    name = division.split.attribute
    empty = [branch for branch in division.subtrees if branch not in division.parts]
    absent = [branch for branch in division.parts if branch not in division.subtrees]
    if absent:
        message = f"it has no branch for {condition(name, absent[0])}, which rows here have"
        slip = f"; no row takes its branch {answer(empty[0])}" if empty else ""
        yield Fault("every-value", message + slip, place, name)
    elif empty:
        yield from (_empty_branch(place, name, each, division.subtrees[each]) for each in empty)
    elif name in place.task.by_value and len(division.parts) < len(place.task.columns[name].values):
        yield FreeChoice("absent-value", ["no branch"], place)


def _empty_branch(place: Place, name: str, branch: Branch, claim: Claim) -> Finding:
    if is_empty(claim):
        return FreeChoice("absent-value", ["null"], place)
    if fits(place, claim.given):
        return FreeChoice("absent-value", ["the parent's majority"], place)
    wrong = f"no row takes its branch {answer(branch)}, which gives {shortened(claim.given)}"
    allowed = f"absent, null or {labels_allowed(place)}"
    return Fault("empty-branch", f"{wrong} but should be {allowed}", place, name)
