"""The verdict on one tree, which may be read in several ways."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve, field, frozen

from id3ref.family.criteria import CART, GAIN, REGRESSION
from id3ref.oracle.judging.findings import Fault, Finding, FreeChoice, Observation
from id3ref.oracle.judging.judge import judge
from id3ref.oracle.judging.leaves import leaf_rule
from id3ref.oracle.judging.place import Task
from id3ref.oracle.judging.rounded import unrounded
from id3ref.oracle.judging.wording import fault_line, fault_text, profile, profile_text

MOST_WORKED = 5  # faults that are shown with their arithmetic


@frozen
class Verdict:
    """The result of `verify`. `str` gives what the command line prints.

    >>> print(Verdict((), {}, Task({}, [], "y")))
    RIGHT: this is an ID3 tree of the table.
    """

    faults: tuple[Fault, ...]  # in reading order; none is the cause of another
    profile: Mapping[str, str]
    task: Task = field(repr=False, eq=False)  # what the tree was judged against
    cause: str = ""  # of all the faults, if we know of one

    @property
    def fault(self) -> Fault | None:
        """The first fault, if any."""
        return next(iter(self.faults), None)

    @property
    def ok(self) -> bool:
        """Is the tree right?"""
        return not self.faults

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        what = _kind_of_tree(self.task)
        if self.ok:
            parts = [f"RIGHT: this is {what}.", profile_text(self.profile)]
        else:
            count = f" It has {len(self.faults)} faults." if len(self.faults) > 1 else ""
            worked = map(fault_text, self.faults[:MOST_WORKED])
            rest = "\n".join(map(fault_line, self.faults[MOST_WORKED:]))
            parts = [f"WRONG: this is not {what}.{count}", self.cause, *worked, rest]
        return "\n\n".join(filter(None, parts))


@frozen
class Interpretation:
    """One way to understand a tree: its nested form, and what it is meant to be a tree of."""

    tree: object
    task: Task

    def findings(self) -> Iterator[Finding]:
        """What the judge finds, if it is understood so."""
        return judge(self.task.root, unrounded(self.task.root, self.tree))

    def faults(self) -> Iterator[Fault]:
        """The faults alone."""
        return (each for each in self.findings() if isinstance(each, Fault))

    def is_right(self) -> bool:
        """Has it no fault? This looks no further than the first."""
        return next(self.faults(), None) is None

    def observations(self) -> Iterator[Observation]:
        """What stands at each place that the judge gets to."""
        return (each for each in self.findings() if isinstance(each, Observation))


def verdict_on(interpretations: Sequence[Interpretation]) -> Verdict:
    """By the first interpretation that has no fault, or else the one whose first fault is latest.

    >>> from id3ref.table.frame import Column
    >>> task = Task({"y": Column("N", [0])}, [], "y")
    >>> verdict_on([Interpretation("Y", task), Interpretation("N", task)]).ok
    True
    """
    progress = []
    for each in interpretations:
        attempt = _attempt(each, most_faults=1)
        if attempt.verdict.ok:
            return attempt.verdict
        progress.append(attempt.places)
    nearest = interpretations[progress.index(max(progress))]
    return _attempt(nearest, most_faults=None).verdict


class _Progress(NamedTuple):
    verdict: Verdict
    places: int  # how many were looked at


def _attempt(interpretation: Interpretation, most_faults: int | None) -> _Progress:
    task, places = interpretation.task, 0
    faults, choices = list[Fault](), list[FreeChoice]()
    for finding in interpretation.findings():
        match finding:
            case Observation():
                places += 1
            case FreeChoice():  # its own place would keep the figures of a whole large tree alive
                choices.append(evolve(finding, place=task.root))
            case Fault():
                faults.append(finding)
        if len(faults) == most_faults:
            break
    return _Progress(Verdict(tuple(faults), profile(choices), task), places)


def _kind_of_tree(task: Task) -> str:
    criterion = task.criterion
    if not leaf_rule(task).has_labels:
        words = ["a regression tree of the table"]
    else:
        words = [f"{'a CART' if criterion.binary else 'an ID3'} tree of the table"]
    if criterion not in (GAIN, CART, REGRESSION):
        words.append(f"by {criterion.name}")
    if task.numeric and not criterion.binary:
        words.append("with numbers split at thresholds")
    if task.one_against_rest:
        words.append("with one value tested against the rest")
    return ", ".join(words)
