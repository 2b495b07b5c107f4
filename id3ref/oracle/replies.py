"""Judging a program's reply: its tree, and its predictions and gains if it gave any."""

import json
from collections.abc import Iterator, Mapping
from reprlib import repr as shortened

from id3ref.errors import Id3Error
from id3ref.formats.nested import node_parts
from id3ref.oracle.case import Case, Place
from id3ref.oracle.judge import Choice, Fault, Finding, either, judge, keyed, label_tie
from id3ref.values import Row, Value

GAIN_TOLERANCE = 1e-6  # bits: enough for single precision

OUR_CHOICES = {
    "attribute-tie": "first column",
    "label-tie": "first in sorted order",
    "zero-gain": "splits",
    "constant-split": "never splits",
    "absent-value": "no branch",
    "unseen-value": "the node's majority",
    "rounding": "none",
}


def findings(case: Case, reply: Mapping[str, object], exact: bool) -> list[Finding]:
    """The choices in a reply, then its first fault if it has one."""
    found: list[Finding] = []
    try:
        for finding in _all_findings(case, reply):
            found.append(_held_to_ours(finding) if exact else finding)
            if isinstance(found[-1], Fault):
                break
    except Id3Error as error:
        found.append(Fault("tree-shape", str(error)))
    return found


def _all_findings(case: Case, reply: Mapping[str, object]) -> Iterator[Finding]:
    yield from judge(case, reply["tree"], _as_text)
    if reply.get("gains") is not None:
        yield from _gains(Place(case, case.rows), reply["gains"])
    predictions = reply.get("predictions")
    if isinstance(predictions, list) and len(predictions) == len(case.queries):
        root = Place(case, case.rows)
        for query, prediction in zip(case.queries, predictions):
            yield from _prediction(root, reply["tree"], query, prediction)
    elif predictions is not None:
        yield Fault("prediction", f"predictions must be a list of {len(case.queries)} labels")


def _as_text(_column: str, key: Value) -> Value:
    return key if isinstance(key, str) else json.dumps(key)


def _held_to_ours(finding: Finding) -> Finding:
    if isinstance(finding, Fault) or OUR_CHOICES[finding.rule] in finding.policies:
        return finding
    theirs = " or ".join(finding.policies) or "another"
    message = f"--exact demands our choice ({OUR_CHOICES[finding.rule]}), not this one ({theirs})"
    return Fault(finding.rule, message, finding.place)


def _gains(root: Place, gains: object) -> Iterator[Fault]:
    if not isinstance(gains, Mapping) or not set(gains) <= set(root.gains):
        yield Fault("gain-value", f"gains must map attributes to numbers, not {shortened(gains)}")
        return
    for name, given in gains.items():
        true = float(root.gains[name])
        if (
            type(given) not in (int, float)
            or not true - GAIN_TOLERANCE <= given <= true + GAIN_TOLERANCE
        ):
            message = f"it gives the gain of {name!r} as {shortened(given)}, not {true:.9f} bits"
            yield Fault("gain-value", message, root, (name, given))


def _prediction(place: Place, tree: object, query: Row, given: object) -> Iterator[Finding]:
    """The tree has passed already, so this only follows it."""
    label = _as_text("", given) if isinstance(given, Value) and given is not None else given
    asked = f"for {shortened(query)} it predicts {shortened(given)}"
    path: list[str] = []
    while isinstance(tree, Mapping):
        attribute, branches = node_parts(tree)
        subtree = keyed(branches, attribute, _as_text).get(query[attribute])
        if subtree is None:
            for step in path:
                place = place.parts(step)[query[step]]
            if given is not None and label not in place.majority:
                allowed = f"that node's majority, {either(place.majority)}, or null"
                yield Fault(
                    "prediction",
                    f"{asked}; {query[attribute]!r} has no branch, so allowed is {allowed}",
                    place,
                )
            yield Choice(
                "unseen-value", ["null" if given is None else "the node's majority"], place
            )
            yield from label_tie(place, label) if isinstance(label, str) else ()
            return
        tree = subtree
        path.append(attribute)
    if isinstance(tree, Value) and label != _as_text("", tree):
        yield Fault("prediction", f"{asked}, but its own tree gives {tree!r}")
