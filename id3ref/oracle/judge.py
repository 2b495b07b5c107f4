"""Judging a tree node by node. Correct programs differ, so no reference tree is involved."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from reprlib import repr as shortened
from typing import TypeAlias

from attrs import evolve, frozen

from id3ref.errors import Id3Error
from id3ref.formats.nested import node_parts
from id3ref.oracle.case import Case, Place
from id3ref.rendering.words import shown
from id3ref.values import Value, in_order

ROUNDING = 1e-9  # bits: a choice this near the best is put down to floating point

# Given a column and a key or label from the tree, the cell that it spells.
Match: TypeAlias = Callable[[str, Value], Value]


@frozen
class Fault:
    """A rule of the specification, broken at one place."""

    rule: str
    message: str
    place: Place | None = None
    claim: object = None  # what the program put there
    earlier: frozenset[str] = frozenset()  # the attributes tested before it, in reading order


@frozen
class Choice:
    """A free choice that the program made, with each policy that would have made it."""

    rule: str
    policies: Sequence[str]
    place: Place


Finding: TypeAlias = Fault | Choice
Below: TypeAlias = list[tuple[Place, object]]  # the subtrees that rows reach


def judge(case: Case, tree: object, match: Match) -> Iterator[Finding]:
    """The choices in a nested tree, in reading order, up to and including its first fault."""
    stack = [(Place(case, case.rows), tree)]
    tested: set[str] = set()
    while stack:
        place, claim = stack.pop()
        for found in _examine(place, claim, match):
            if isinstance(found, Fault):
                yield evolve(found, place=place, claim=claim, earlier=frozenset(tested))
                return
            if isinstance(found, Choice):
                yield found
            else:
                tested.add(found[0][0].path[-1][0])
                stack += reversed(found)


def _examine(place: Place, claim: object, match: Match) -> Iterator[Finding | Below]:
    """What is found at one node, then what lies below it. Nothing is asked for after a fault."""
    if isinstance(claim, Value):
        yield from _leaf(place, None if claim is None else match(place.case.target, claim))
        return
    try:
        attribute, branches = node_parts(claim)
    except Id3Error as error:
        yield Fault("tree-shape", f"{error}; a leaf is a bare label")
        return
    yield from _split(place, attribute)
    parts, subtrees = place.parts(attribute), keyed(branches, attribute, match)
    yield from _branches(place, attribute, parts, subtrees, match)
    yield [(parts[value], subtree) for value, subtree in subtrees.items() if value in parts]


def keyed(branches: Mapping[object, object], attribute: str, match: Match) -> dict[Value, object]:
    """The branches under the cells that their keys spell."""
    keys = [key if isinstance(key, Value) else str(key) for key in branches]
    found = {match(attribute, key): subtree for key, subtree in zip(keys, branches.values())}
    if len(found) < len(branches):
        raise Id3Error(
            f"two of the keys {shortened(keys)} under {attribute!r} spell the same cell; "
            "if the program keeps them apart, use --verbatim"
        )
    return found


def _leaf(place: Place, label: Value) -> Iterator[Finding]:
    if len(place.counts) > 1:
        if place.greatest and float(place.greatest) > ROUNDING:
            yield Fault(
                "no-early-leaf", f"it is a leaf, but could gain by a split on {either(place.best)}"
            )
        elif place.greatest:
            yield Choice("rounding", ["takes a tiny gain for zero"], place)
        elif place.candidates:
            yield Choice("zero-gain", ["stops"], place)
    if label not in place.majority:
        yield Fault(
            "majority-label", f"its label is {label!r}, but should be {either(place.majority)}"
        )
    yield from label_tie(place, label)


def label_tie(place: Place, label: Value) -> Iterator[Choice]:
    """How a tie between labels was broken, if there was one."""
    seen, ordered = place.majority, in_order(place.majority)
    if len(seen) > 1:
        policies = {"first in sorted order": ordered[0], "last in sorted order": ordered[-1]}
        policies |= {"first seen": seen[0], "last seen": seen[-1]}
        yield Choice("label-tie", [name for name in policies if policies[name] == label], place)


def _split(place: Place, attribute: str) -> Iterator[Finding]:
    if len(place.counts) == 1:
        yield Fault(
            "pure-leaf",
            f"it splits on {attribute!r}, but should be the leaf {either(place.majority)}",
        )
    if attribute not in place.unused:
        why = "is tested above" if attribute in dict(place.path) else "is not an attribute"
        allowed = either(place.best) if place.best else "nothing: this should be a leaf"
        yield Fault(
            "fresh-attribute", f"it splits on {attribute!r}, which {why}; allowed is {allowed}"
        )
    if attribute not in place.best:
        if float(place.greatest - place.gains[attribute]) > ROUNDING:
            yield Fault(
                "greatest-gain",
                f"it splits on {attribute!r}, but the gain of {either(place.best)} is greater",
            )
        yield Choice("rounding", ["picks a gain just below the best"], place)
        return
    if len(place.candidates) < len(place.best):
        constant = attribute not in place.candidates
        yield Choice("constant-split", ["splits" if constant else "never splits"], place)
    if attribute in place.candidates and not place.greatest:
        yield Choice("zero-gain", ["splits"], place)
    if attribute in place.candidates and len(tied := place.candidates) > 1:
        policies = {"first column": tied[0], "last column": tied[-1]}
        policies |= {"first name": min(tied), "last name": max(tied)}
        yield Choice(
            "attribute-tie", [name for name in policies if policies[name] == attribute], place
        )


def _branches(
    place: Place,
    attribute: str,
    parts: Mapping[Value, Place],
    subtrees: Mapping[Value, object],
    match: Match,
) -> Iterator[Finding]:
    if absent := [value for value in parts if value not in subtrees]:
        yield Fault(
            "every-value",
            f"it has no branch for {shown(attribute)} = {absent[0]!r}, which rows here have",
        )
    empty = {value: subtree for value, subtree in subtrees.items() if value not in parts}
    for value, subtree in empty.items():
        label = match(place.case.target, subtree) if isinstance(subtree, Value) else subtree
        if subtree is not None and label not in place.majority:
            allowed = f"absent, null or {either(place.majority)}"
            wrong = f"no row takes its branch {value!r}, which gives {shortened(subtree)}"
            yield Fault("empty-branch", f"{wrong} but should be {allowed}")
        yield Choice(
            "absent-value", ["null" if subtree is None else "the parent's majority"], place
        )
    if not empty and len(parts) < len(place.case.values[attribute]):
        yield Choice("absent-value", ["no branch"], place)


def either(allowed: Sequence[Value]) -> str:
    """Alternatives in words.

    >>> either(["no", "yes"])
    "'no' or 'yes'"
    """
    return " or ".join([*map(repr, allowed[:8]), *["..."] * (len(allowed) > 8)])
