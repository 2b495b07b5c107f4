"""Judging the choice of a split: its attribute, and then its threshold or subset."""

from collections.abc import Iterator, Mapping

from id3ref.branches import Branch, Split
from id3ref.family.candidates import Candidate
from id3ref.oracle.judging.findings import Fault, Finding, FreeChoice
from id3ref.oracle.judging.leaves import either, falls_short
from id3ref.oracle.judging.place import Place
from id3ref.rendering.words import condition


def judge_choice(place: Place, split: Split, parts: Mapping[Branch, Place]) -> Iterator[Finding]:
    """Is this the best split? If not, by how much does it fall short?

    >>> from id3ref.oracle.running.case import Case
    >>> root = Case("", "ab", "y", [dict(zip("aby", cells)) for cells in ["puN", "quY"]]).root
    >>> [fault.message for fault in judge_choice(root, Split("b"), root.parts(Split("b")))]
    ["it splits on 'b', but the gain of 'a' is greater"]
    """
    name, criterion = split.attribute, place.task.criterion
    if len(parts) == 1 and not place.can_gain:
        return _free_choices(place, name)
    if name in place.best and name in place.task.by_value:
        return _free_choices(place, name)
    table = {branch: part.counts for branch, part in parts.items()}
    theirs = Candidate(split, table, criterion)
    if name in place.best and theirs.ties_with(place.candidate(name)):
        return _free_choices(place, name)
    return _second_best(place, theirs)


def _free_choices(place: Place, name: str) -> Iterator[FreeChoice]:
    """Those that a right split shows."""
    best = place.best
    if not place.can_gain:
        has_constants = len(place.dividing) < len(place.unused)
        if has_constants and name in place.task.by_value:
            policy = "never splits" if name in best else "splits"
            yield FreeChoice("constant-split", [policy], place)
        if name in best:
            yield FreeChoice("zero-gain", ["splits"], place)
    if name in best and len(best) > 1:
        policies = {
            "first column": best[0],
            "last column": best[-1],
            "first name": min(best),
            "last name": max(best),
        }
        fitting = [policy for policy in policies if policies[policy] == name]
        yield FreeChoice("attribute-tie", fitting, place)


def _second_best(place: Place, theirs: Candidate) -> Iterator[Finding]:
    """A split may lose to the best attribute, or to the best split on its own attribute."""
    name = theirs.split.attribute
    ours, greatest = place.candidate(name), place.score(place.best[0])
    is_constant = name not in place.dividing  # it is no candidate, whatever it would score
    is_own_measure = place.task.criterion.impurity is None
    if is_constant and is_own_measure:
        message = (
            f"it splits on {name!r}, which has one value here; allowed is {either(place.best)}"
        )
        yield Fault("greatest-gain", message, place, name)
    elif name not in place.best and falls_short(place, theirs.score, greatest):
        score = f"the {place.task.criterion.name} of {either(place.best)}"
        yield Fault("greatest-gain", f"it splits on {name!r}, but {score} is greater", place, name)
    elif falls_short(place, theirs.gain, ours.gain):
        given, better = [condition(name, next(iter(each.table))) for each in (theirs, ours)]
        message = f"it divides the rows by {given}, but {better} gains more"
        yield Fault("best-division", message, place, name)
    elif greatest > theirs.score:
        yield FreeChoice("rounding", ["picks a gain just below the best"], place)
