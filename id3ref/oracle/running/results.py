"""Putting cases to a program, and what came of each."""

from collections.abc import Iterator, Sequence

from attrs import field, frozen

from id3ref.errors import Id3Error
from id3ref.frozen_map import FrozenMap
from id3ref.oracle.judging.findings import Fault, Finding
from id3ref.oracle.judging.place import Place
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.protocol import Answer, Program, Reply, Trouble
from id3ref.oracle.running.replies import findings

TOO_SLOW = "too slow"
# A reply with one of these keys is not judged. Its value gives the reason.
_EXCUSES = ("unsupported", "unfinished", "unread", "out of time")
# A program can pass although cases with these excuses were not judged.
HARMLESS = ("unsupported", TOO_SLOW)
_RULE_BROKEN_BY = {"mutation": "no-mutation", "state": "no-state"}


def frozen_reply(reply: Reply) -> Reply:
    """A copy of a reply whose fields cannot be changed.

    >>> frozen_reply({"tree": "N"}).clear()
    Traceback (most recent call last):
    TypeError: this mapping is frozen; ...
    """
    return FrozenMap(reply)


@frozen(eq=False)
class Result:
    """A case, and what the program made of it."""

    case: Case
    reply: Reply = field(default=FrozenMap(), converter=frozen_reply)
    found: tuple[Finding, ...] = ()
    trouble: Trouble | None = None
    excuse: str = ""  # why it was not judged

    @property
    def fault(self) -> Fault | None:
        """The first fault, if any. The findings end with it."""
        last = self.found[-1] if self.found else None
        return last if isinstance(last, Fault) else None

    @property
    def is_pass(self) -> bool:
        """Was it judged, and found right?"""
        return not self.fault and not self.excuse

    @property
    def reason(self) -> str:
        """Why it was not judged, in words."""
        if self.excuse == TOO_SLOW:
            return "it ran past --timeout on such a case, or on a smaller one"
        if self.excuse == "unread":  # The details differ from case to case.
            return "we could not be sure what its tree is; the note above has an example"
        return str(self.reply.get(self.excuse) or self.excuse)

    @property
    def place(self) -> Place | None:
        """Where the fault is, if it is in a tree."""
        return self.fault.place if self.fault else None

    @property
    def kind(self) -> str:
        """What two failures must share to be the same fault; nothing if this is no failure."""
        if self.trouble:
            return self.trouble.signature
        return self.fault.rule if self.fault else ""


def results(program: Program, cases: Sequence[Case]) -> Iterator[Result]:
    """A result for each case, the small cases first.

    >>> case = Case("tiny", [], "y", [{"y": "N"}])
    >>> [result.kind for result in results(lambda cases: iter([{"tree": "Y"}]), [case])]
    ['majority-label']
    """
    small = [case for case in cases if not case.is_large]
    large = [case for case in cases if case.is_large]
    yield from map(result_of, small, program(small))
    yield from _until_too_slow(program, sorted(large, key=lambda case: case.cells))


def _until_too_slow(program: Program, cases: Sequence[Case]) -> Iterator[Result]:
    """After a time-out, no case is tried that is as large in every way."""
    for done, result in enumerate(map(result_of, cases, program(cases)), start=1):
        yield result
        if result.excuse == TOO_SLOW:
            hopeless = [case for case in cases[done:] if _is_as_large(case, result.case)]
            hopeful = [case for case in cases[done:] if not _is_as_large(case, result.case)]
            yield from (Result(case, excuse=TOO_SLOW) for case in hopeless)
            yield from _until_too_slow(program, hopeful)
            return


def _is_as_large(one: Case, other: Case) -> bool:
    def sizes(case: Case) -> list[int]:
        most_values = max(len(column.values) for column in case.root.task.columns.values())
        magnitude = most_values.bit_length() // 3
        return [len(case.rows), len(case.attributes), magnitude]

    return all(mine >= theirs for mine, theirs in zip(sizes(one), sizes(other)))


def result_of(case: Case, answer: Answer) -> Result:
    """Judge one answer.

    >>> result_of(Case("tiny", [], "y", [{"y": "N"}]), {"unsupported": "text"}).excuse
    'unsupported'
    """
    if isinstance(answer, Trouble):
        return troubled(case, {}, answer)
    if "refused" in answer:
        raise Id3Error(str(answer["refused"]))
    for excuse in _EXCUSES:
        if excuse in answer:
            return Result(case, answer, excuse=excuse)
    if "error" in answer:
        message, traceback = str(answer["error"]), str(answer.get("traceback", ""))
        trouble = Trouble(message, traceback, "hang" if answer.get("hung") else "crash")
        return troubled(case, answer, trouble)
    return Result(case, answer, tuple(findings(case, answer)))


def troubled(case: Case, reply: Reply, trouble: Trouble) -> Result:
    """The result of a case on which a program misbehaved.

    >>> troubled(Case("tiny", [], "y", [{"y": "N"}]), {}, Trouble("it crashed")).fault.rule
    'reply'
    """
    if trouble.kind == "hang" and case.is_large:
        return Result(case, excuse=TOO_SLOW)
    fault = Fault(_RULE_BROKEN_BY.get(trouble.kind, "reply"), trouble.message)
    return Result(case, reply, (fault,), trouble)
