"""The result of a whole run, for people and for CI."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

from attrs import asdict, field, frozen

from id3ref._toolz import groupby
from id3ref.frozen_map import FrozenMap
from id3ref.oracle.judging.wording import profile_text
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.failure import Failure
from id3ref.oracle.running.results import HARMLESS
from id3ref.oracle.stages.outcome import StageOutcome, Standing
from id3ref.rendering.words import plural

MOST_NAMES = 4  # of cases, in one line
WIDTH = 96  # of a list of all their names


@frozen
class Report:
    """The result of `check`. `str` gives the summary that the command line prints.

    >>> print(Report(cases=1, not_judged=FrozenMap({"xor": "unfinished"})))
    INCOMPLETE: 0 of 1 case passed; 1 not judged.
      unfinished in 1: xor
    """

    cases: int = 0
    passes: tuple[Case, ...] = field(default=(), repr=False)
    failures: tuple[Failure, ...] = ()
    not_judged: Mapping[str, str] = FrozenMap()  # why not, by case
    reasons: Mapping[str, str] = FrozenMap()  # the same in full
    profile: Mapping[str, str] = FrozenMap()
    mistakes: tuple[str, ...] = ()
    examples: tuple[Failure, ...] = ()  # the smallest failure of each distinct fault
    called: str = ""  # how a Python function was called
    stages: tuple[StageOutcome, ...] = ()  # the earliest first
    notes: tuple[str, ...] = ()  # why cases were not judged, and statements were passed over
    refusal: str = ""  # why there is no verdict on the tree
    crash: str = ""  # how it fails, so that no case could be run
    doubts: tuple[str, ...] = ()  # what may be a fault, or could not be tested
    needs_every_case: bool = False  # For a mark, it is not enough to fail none.

    @property
    def passed(self) -> int:
        """How many cases passed."""
        return len(self.passes)

    @property
    def not_run(self) -> int:
        """A run is given up after many crashes or a few time-outs."""
        return self.cases - self.passed - len(self.failures) - len(self.not_judged)

    @property
    def example(self) -> Failure | None:
        """The first of the examples."""
        return next(iter(self.examples), None)

    @property
    def verdict(self) -> Standing:
        """FAIL if anything is wrong, and ERROR if we cannot tell. Else PASS, or INCOMPLETE."""
        of_stages = [stage.verdict for stage in self.stages]
        if self.failures or self.crash or "FAIL" in of_stages:
            return "FAIL"
        if self.refusal or "ERROR" in of_stages:
            return "ERROR"
        if self._has_gaps or self.doubts or "INCOMPLETE" in of_stages:
            return "INCOMPLETE"
        return "PASS"

    @property
    def _has_gaps(self) -> bool:
        if self.passed == self.cases:
            return False
        if self.needs_every_case or self.passed == 0:
            return True
        return any(excuse not in HARMLESS for excuse in self.not_judged.values())

    @property
    def ok(self) -> bool:
        """Is the verdict PASS?"""
        return self.verdict == "PASS"

    def __str__(self) -> str:
        troubled = [stage for stage in self.stages if stage.verdict != "PASS"]
        paragraphs = [
            "\n".join(self.summary()),
            *(str(stage) for stage in troubled if stage.stage != "predict"),
            self.crash,
            self.refusal,
            self.unmarked() if self.needs_every_case else "",
            *(f"Likely mistake: {each}." for each in self.mistakes),
            *map(str, self.examples),
            *(str(stage) for stage in troubled if stage.stage == "predict"),
            profile_text(self.profile) if self.passes or self.failures else "",
        ]
        return "\n\n".join(filter(None, paragraphs))

    def unmarked(self) -> str:
        """Which cases neither passed nor failed, and why. A student has lost their marks."""
        if not self.reasons:
            return ""
        count = plural(len(self.reasons), "case")
        lines = [f"{count} could not be judged. Only a case that passes earns a mark."]
        for reason, names in groupby(self.reasons.__getitem__, self.reasons).items():
            listed = textwrap.wrap(", ".join(names), WIDTH, break_on_hyphens=False)
            lines += [f"  Why: {reason}.", *(f"    {line}" for line in listed)]
        return "\n".join(lines)

    def summary(self) -> Iterator[str]:
        """The first lines of the report: the verdict, and what it rests on."""
        yield f"{self.verdict}: {'; '.join(self._counts())}."
        for stage in self.stages:
            was_called = stage.called and stage.verdict != "ERROR"
            called = f", called as {stage.called}" if was_called else ""
            yield f"  stage {stage.stage}: {stage.verdict}{called}"
        for rule, failures in groupby(lambda each: each.fault.rule, self.failures).items():
            yield _listing(f"{rule} fails", [each.case.id for each in failures])
        for excuse, names in groupby(self.not_judged.__getitem__, self.not_judged).items():
            yield _listing(excuse, names)
        if {each.case.rule for each in self.failures} == {"exact-text"}:
            yield "It fails only on awkward text, which --skip exact-text leaves out."
        if self.ok and self.not_judged:
            yield "In `id3ref grade`, a case that is not judged earns no mark."
        if self.called:
            yield f"It was called as {self.called}."
        yield from (f"Note: {note}." for note in [*self.doubts, *self.notes])

    def _counts(self) -> Iterator[str]:
        failing = [stage.stage for stage in self.stages if stage.verdict == "FAIL"]
        if failing and not (self.failures and failing == ["predict"]):
            yield f"the first stage that fails is {failing[0]}"
        if not self.cases:
            passing = sum(stage.verdict == "PASS" for stage in self.stages)
            yield f"{passing} of {plural(len(self.stages), 'stage')} passed"
        elif self.crash:
            yield "it crashes, so no case could be run"
        elif self.refusal:
            yield "the tree could not be judged"
        else:
            yield f"{self.passed} of {plural(self.cases, 'case')} passed"
            if self.not_judged:
                yield f"{len(self.not_judged)} not judged"
            if self.not_run:
                yield f"gave up with {self.not_run} not run"

    def as_json(self) -> dict[str, object]:
        """The same as plain data, for CI."""
        examples = [each.as_json(whole=True) for each in self.examples]
        return {
            "ok": self.ok,
            "verdict": self.verdict,
            "cases": self.cases,
            "passed": self.passed,
            "failed": len(self.failures),
            "not_run": self.not_run,
            "not_judged": dict(self.not_judged),
            "stages": [asdict(stage) for stage in self.stages],
            "notes": [*filter(None, [self.crash, self.refusal]), *self.doubts, *self.notes],
            "profile": dict(self.profile),
            "mistakes": list(self.mistakes),
            "called": self.called,
            "example": next(iter(examples), None),
            "examples": examples,
            "failures": [each.as_json() for each in self.failures],
        }


def _listing(what: str, names: Sequence[str]) -> str:
    more = ["..."] if len(names) > MOST_NAMES else []
    return f"  {what} in {len(names)}: {', '.join([*names[:MOST_NAMES], *more])}"
