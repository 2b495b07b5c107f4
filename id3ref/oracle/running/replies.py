"""Judging a program's reply: its tree, its predictions and its gains, whichever it gave."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from reprlib import repr as shortened

from attrs import frozen

from id3ref.branches import Branch
from id3ref.errors import Id3Error
from id3ref.oracle.judging.answers import RIGHT, Prediction, by_branch
from id3ref.oracle.judging.findings import Fault, Finding, FreeChoice
from id3ref.oracle.judging.judge import Division, divide, judge, label_tie
from id3ref.oracle.judging.leaves import MOST_LISTED, either, fits, labels_allowed, leaf_rule
from id3ref.oracle.judging.place import Place
from id3ref.oracle.judging.wording import OPEN_QUESTIONS
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.protocol import Reply
from id3ref.oracle.trees.claims import Claim, ClaimedSplit, claim_of, is_empty
from id3ref.rendering.words import condition
from id3ref.values import Value

GAIN_TOLERANCE = 1e-6  # bits: enough for single precision


@frozen
class WrongGain:
    """The claim of a `gain-value` fault."""

    given: object
    true: float


def findings(case: Case, reply: Reply) -> list[Finding]:
    """What is found in a reply, up to and including its first fault.

    >>> case = Case("", ["a"], "y", [{"a": "p", "y": "N"}, {"a": "q", "y": "Y"}])
    >>> findings(case, {"tree": {"a": {"p": "N", "q": "N"}}})[-1].message
    "its label is 'N', but should be 'Y'"
    """
    if case.exact and "tree" not in reply:
        return [Fault("tree-shape", "--exact demands a tree, which predictions alone do not show")]
    found: list[Finding] = []
    try:
        for finding in _all_findings(case, reply):
            found.append(_held_to_ours(finding) if case.exact else finding)
            if isinstance(found[-1], Fault):
                break
    except Id3Error as error:
        found.append(Fault("tree-shape", str(error)))
    return found


def answered(case: Case, reply: Reply) -> list[Prediction]:
    """Each query with its answer, but for those on which the program crashed.

    >>> case = Case("", ["a"], "y", [], queries=[{"a": "p"}, {"a": "q"}])
    >>> answered(case, {"predictions": ["N", {"error": "KeyError"}]})
    [Prediction(query={'a': 'p'}, given='N')]
    """
    return [each for each in _predictions(case, reply) if not _is_crash(each)]


def _predictions(case: Case, reply: Reply) -> list[Prediction]:
    answers = reply.get("predictions")
    return list(map(Prediction, case.queries, answers)) if isinstance(answers, list) else []


def _is_crash(prediction: Prediction) -> bool:
    return isinstance(prediction.given, Mapping)


def _all_findings(case: Case, reply: Reply) -> Iterator[Finding]:
    root, answers = case.root, reply.get("predictions")
    tree = claim_of(reply["tree"]) if "tree" in reply else None
    if tree:
        yield from judge(root, tree)
    if reply.get("gains") is not None:
        yield from _gains(root, reply["gains"])
    if tree and answers is None:
        return
    if not isinstance(answers, list) or len(answers) != len(case.queries):
        yield Fault("prediction", f"predictions must be a list of {len(case.queries)} labels")
    elif tree:
        found = _followed(root, tree, _predictions(case, reply))
        # A fault with no place is about a value that the tree has, which is the plainer kind.
        yield from sorted(found, key=lambda each: each.place is not None)
    else:
        yield from _wrong_answer(root, answered(case, reply))
        yield from _crashes(root, list(filter(_is_crash, _predictions(case, reply))))


def _held_to_ours(finding: Finding) -> Finding:
    if not isinstance(finding, FreeChoice):
        return finding
    ours, theirs = OPEN_QUESTIONS[finding.rule].ours, " or ".join(finding.policies) or "another"
    if ours in finding.policies:
        return finding
    message = f"--exact demands our choice ({ours}), not this one ({theirs})"
    return Fault(finding.rule, message, finding.place)


def _gains(root: Place, gains: object) -> Iterator[Fault]:
    if not isinstance(gains, Mapping) or not set(gains) <= set(root.unused):
        yield Fault("gain-value", f"gains must map attributes to numbers, not {shortened(gains)}")
        return
    for name, given in gains.items():
        true = float(root.score(name))
        is_number = type(given) in (int, float)
        if not (is_number and true - GAIN_TOLERANCE <= given <= true + GAIN_TOLERANCE):
            message = f"it gives the gain of {name!r} as {shortened(given)}, not {true:.9f}"
            yield Fault("gain-value", message, root, WrongGain(given, true))


def _said(prediction: Prediction) -> str:
    query, given = prediction.query, prediction.given
    row = ", ".join(condition(name, query[name]) for name in islice(query, MOST_LISTED))
    row += ", ..." if len(query) > MOST_LISTED else ""
    error = given.get("error") if isinstance(given, Mapping) else None
    if isinstance(error, str):
        return f"for the row {row} it raised {error}"
    if given is None:  # It may have a word of its own for that, such as "Unknown".
        return f"for the row {row} it predicts no label"
    return f"for the row {row} it predicts {shortened(given)}"


def _followed(
    place: Place, tree: Claim, asked: Sequence[Prediction]
) -> Iterator[Fault | FreeChoice]:
    """Hold predictions to the program's own tree, which has passed already."""
    if not isinstance(tree, ClaimedSplit):
        for each in asked:
            if not _is_same_answer(place, each.given, tree.given):
                yield Fault("prediction", f"{_said(each)}, but its own tree gives {tree.given!r}")
        return
    division = divide(place, tree)
    for branch, group in by_branch(division.split, asked).items():
        subtree = division.subtrees.get(branch)
        if subtree and not is_empty(subtree):
            yield from _followed(division.parts.get(branch, place), subtree, group)
        else:
            for each in group:
                yield from _unseen(place, division, branch, each)


def _is_same_answer(place: Place, given: object, label: object) -> bool:
    spelt = partial(place.task.match, place.task.target)
    if isinstance(given, Value) and spelt(given) == spelt(label):
        return True
    return not leaf_rule(place.task).has_labels and fits(place, given)


def _unseen(
    place: Place, division: Division, branch: Branch, prediction: Prediction
) -> Iterator[Fault | FreeChoice]:
    """Judge the answer for a row that meets no branch."""
    given = prediction.given
    if place.task.one_against_rest and _follows_the_rest(division, prediction):
        yield FreeChoice("unseen-value", ["follows the rest"], place)
    elif given is None:
        yield FreeChoice("unseen-value", ["null"], place)
    elif fits(place, given):
        yield FreeChoice("unseen-value", ["the node's majority"], place)
        yield from label_tie(place, given)
    else:
        allowed = f"allowed is that node's majority, {labels_allowed(place)}, or null"
        message = f"{_said(prediction)}; {branch!r} has no branch, so {allowed}"
        yield Fault("prediction", message, place, given)


def _follows_the_rest(division: Division, prediction: Prediction) -> bool:
    """Is it the answer of a branch whose neighbour holds a single value?"""
    one, other = division.reached
    for single, rest in [(one, other), (other, one)]:
        if len(set(division.parts[single].cells(division.split.attribute))) == 1:
            found = _followed(division.parts[rest], division.subtrees[rest], [prediction])
            if not any(isinstance(each, Fault) for each in found):
                return True
    return False


def _wrong_answer(root: Place, asked: Sequence[Prediction]) -> Iterator[Fault]:
    """Blame an answer that is wrong by itself, or else the first that conflicts with others."""
    could = partial(RIGHT.could_answer, root)
    if could(asked):
        return
    wrong = next((each for each in asked if not could([each])), None)
    earlier, tree = asked[:0], "a right tree"
    if wrong is None:
        first = bisect_left(range(len(asked)), True, key=lambda last: not could(asked[: last + 1]))
        wrong, earlier = asked[first], asked[:first]
        tree = "a right tree that gives its earlier answers"
    labels = [*root.counts, None] if leaf_rule(root.task).has_labels else [None]
    possible = [label for label in labels if could([*earlier, Prediction(wrong.query, label)])]
    message = f"{_said(wrong)}, but {tree} gives {either(possible) or 'another mean'}"
    rule = "prediction" if could(asked, lenient=True) else "answers"
    yield Fault(rule, message, root, wrong.given)


def _crashes(root: Place, crashed: Sequence[Prediction]) -> Iterator[Fault]:
    """First those on rows that every right tree has a leaf for, and then those on unseen values."""
    for each in crashed:
        if not RIGHT.could_answer(root, [Prediction(each.query, None)]):
            yield Fault("prediction", _said(each), None, each.given)
    for each in crashed:
        yield Fault("prediction", f"{_said(each)}; a value there has no branch", root, each.given)
