"""Checking a function for entropy or for gain against the definition."""

from collections.abc import Iterator, Sequence
from math import e, isnan, log2
from typing import SupportsFloat

from attrs import evolve, frozen

from id3ref.branches import Split
from id3ref.oracle.python.errors import described, is_unfinished, their_lines
from id3ref.oracle.python.guessing import likely_forms
from id3ref.oracle.python.host import Host
from id3ref.oracle.python.layout import sketch
from id3ref.oracle.python.routines import Returned, Routine
from id3ref.oracle.python.trying import Attempt, attempt, outcome_of
from id3ref.oracle.running.case import Case
from id3ref.oracle.stages.arguments import MeasureCall, aptness, measure_calls
from id3ref.oracle.stages.outcome import StageOutcome
from id3ref.oracle.stages.quantities import (
    ATTRIBUTE,
    LABELS,
    Quantity,
    TableFigure,
    table_of,
    tables_of,
)
from id3ref.oracle.stages.searching import with_likely_labels, without_verdict
from id3ref.rendering.words import tally

TOLERANCE = 1e-6  # enough for single precision
ROUNDED = 6e-3  # A figure this near the right one has been rounded.
BASES = (2, e, *range(3, 17))
_USUAL_FORMS = {
    "entropy": "takes the rows and the target, or a list of labels, and returns a number",
    "gain": "takes the rows, an attribute and the target, and returns a number",
}


@frozen
class _Figures:
    """What one call of the function gives for each easy table."""

    call: MeasureCall
    values: Sequence[float]


@frozen
class _Miss:
    """A table on which the function does not give the right figure."""

    case: Case
    outcome: Returned | BaseException


def checked_measure(host: Host, routine: Routine, quantity: Quantity) -> StageOutcome:
    """It passes if one way to call it gives the right figure for every table, in one base.

    >>> from id3ref.oracle.stages.quantities import ENTROPY
    >>> upside_down = Routine("H", lambda: lambda shares: sum(p * log2(p) for p in shares))
    >>> print(checked_measure(Host(), upside_down, ENTROPY).message)
    for the labels stay 1, stray 1 it gives -1, but the entropy is 1.
    """
    examiner = _MeasureExaminer(host, routine, quantity, tables_of(quantity.easy))
    forms = likely_forms(host.source())
    calls = list(measure_calls(routine.parameters(), quantity.role_sets, forms))
    attempts: list[Attempt] = []
    found: list[_Figures] = []
    for call in with_likely_labels(host, calls):
        if call.labels and examiner.reads_letters(call):
            continue
        attempts.append(attempt(host, routine, call, examiner.easy[0]))
        if isinstance(attempts[-1].outcome, TimeoutError):
            break
        if figures := examiner.figures(evolve(call, target=attempts[-1].call.target), attempts[-1]):
            found.append(figures)
            if examiner.fits(figures, quantity.right) and not examiner.first_miss(figures):
                return examiner.outcome(figures)
        # If it reads any labels, then labels of its own would only hide the harder tables.
        if call == calls[-1] and any(examiner.fits(each, quantity.right) for each in found):
            break
    if sure := examiner.surest(found):
        return examiner.outcome(sure)
    return without_verdict(host, routine, quantity.stage, attempts, _USUAL_FORMS[quantity.stage])


@frozen
class _MeasureExaminer:
    host: Host
    routine: Routine
    quantity: Quantity
    easy: Sequence[Case]

    def figures(self, call: MeasureCall, first: Attempt) -> _Figures | None:
        """What the call gives for the easy tables, if those are numbers and not all the same."""
        if _number(first.outcome) is None:
            return None
        values = [self._value(call, case) for case in self.easy]
        numbers = [value for value in values if value is not None]
        return _Figures(call, numbers) if numbers == values and len(set(numbers)) > 1 else None

    def reads_letters(self, call: MeasureCall) -> bool:
        """It has failed on our labels. If others that differ in every letter do, it reads one."""
        unlike = evolve(call, labels=("first", "second"))
        values = [self._value(unlike, case) for case in self.easy]
        numbers = [value for value in values if value is not None]
        return numbers == values and self.fits(_Figures(unlike, numbers), self.quantity.right)

    def _value(self, call: MeasureCall, case: Case) -> float | None:
        return _number(outcome_of(self.host, self.routine, call, case))

    def _distances(self, figures: _Figures, formula: TableFigure) -> dict[float, float]:
        """For each base, how far its worst figure is from the formula's."""
        pairs = list(zip(figures.values, map(formula, self.easy)))
        return {
            base: max(abs(value - bits / log2(base)) for value, bits in pairs) for base in BASES
        }

    def _base(self, figures: _Figures, formula: TableFigure) -> float:
        distances = self._distances(figures, formula)
        return min(distances, key=distances.__getitem__)

    def fits(self, figures: _Figures, formula: TableFigure, tolerance: float = ROUNDED) -> bool:
        """Does the formula give these figures, in some base?"""
        return min(self._distances(figures, formula).values()) <= tolerance

    def surest(self, found: Sequence[_Figures]) -> _Figures | None:
        """The call that is plainly the one that the function was written for, if any is."""
        for figures in found:
            if self.fits(figures, self.quantity.right):
                return figures
        for figures in found:
            if self._mistake_behind(figures):
                return figures
        reading = list(filter(self._reads_the_table, found))
        aptnesses = [aptness(self.routine.parameters(), each.call.roles) for each in reading]
        aptest = [each for each, score in zip(reading, aptnesses) if score == max(aptnesses)]
        distinct = {tuple(round(value, 6) for value in each.values) for each in aptest}
        return aptest[0] if len(distinct) == 1 else None

    def _reads_the_table(self, figures: _Figures) -> bool:
        """Do its figures follow the labels and the attribute, and nothing else?"""
        if figures.call.takes_numbers or len(set(figures.values)) < len(figures.values):
            return False

        def is_unchanged(case: Case) -> bool:
            value = self._value(figures.call, case)
            return value is not None and abs(value - figures.values[0]) <= TOLERANCE

        rearranged = table_of(self.quantity.easy[0], variant=1)
        altered = map(table_of, self.quantity.altered)
        return is_unchanged(rearranged) and not any(map(is_unchanged, altered))

    def _mistake_behind(self, figures: _Figures) -> str:
        models = self.quantity.wrong.items()
        return next((name for name, model in models if self.fits(figures, model, TOLERANCE)), "")

    def _base_used(self, figures: _Figures) -> float:
        """That of the formula that the function follows, whether it is right or not."""
        if self.fits(figures, self.quantity.right):
            return self._base(figures, self.quantity.right)
        mistake = self._mistake_behind(figures)
        return self._base(figures, self.quantity.wrong[mistake]) if mistake else 2

    def first_miss(self, figures: _Figures) -> _Miss | None:
        """The smallest table on which it is wrong."""
        return next(self._misses(figures, self.quantity.right), None)

    def _mistakes(self, figures: _Figures) -> Iterator[str]:
        """Those that give its figure for every table."""
        for mistake, model in self.quantity.wrong.items():
            if self.fits(figures, model) and not any(self._misses(figures, model)):
                yield mistake
        if not any(self._misses(figures, self.quantity.right, ROUNDED)):
            yield "its figures are a little off, as when they are rounded or a constant is added"

    def _misses(
        self, figures: _Figures, formula: TableFigure, tolerance: float = TOLERANCE
    ) -> Iterator[_Miss]:
        cases = [*tables_of(self.quantity.others), *self.easy]
        unit = log2(self._base_used(figures))
        for case in sorted(filter(figures.call.suits, cases), key=lambda case: len(case.rows)):
            outcome = outcome_of(self.host, self.routine, figures.call, case)
            value = _number(outcome)
            if value is None or abs(value - formula(case) / unit) > tolerance:
                yield _Miss(case, outcome)

    def outcome(self, figures: _Figures) -> StageOutcome:
        """The verdict on the function, as this call shows it."""
        called = f"{self.routine.name}{figures.call}"
        passed = StageOutcome(self.quantity.stage, "PASS", called, self.routine.place())
        miss = self.first_miss(figures)
        if not miss:
            return passed
        return evolve(
            passed,
            verdict="INCOMPLETE" if is_unfinished(miss.outcome) else "FAIL",
            message=self._described(miss, figures),
            mistakes=tuple(self._mistakes(figures))[:1],
        )

    def _described(self, miss: _Miss, figures: _Figures) -> str:
        root, words = miss.case.root, figures.call.spelling(miss.case)
        parts = root.table(Split(ATTRIBUTE)).values()
        counts = [tally({words[y]: part[y] for y in LABELS if y in part}) for part in parts]
        table = f"the labels {counts[0]}"
        if self.quantity.stage == "gain":
            table = f"a split into the parts ({'), ('.join(counts)})"
        base = self._base_used(figures)
        right = f"{self.quantity.right(miss.case) / log2(base):.6g}"
        in_base = "" if base == 2 else f" in base {base:.3g}"
        truth = f"but the {self.quantity.stage} is {right}{in_base}."
        if isinstance(miss.outcome, BaseException):
            lines = their_lines(miss.outcome, 2)
            return f"for {table} it raises {described(miss.outcome)}, {truth}\n{lines}".rstrip()
        value = _number(miss.outcome)
        given = sketch(miss.outcome.result) if value is None else f"{value:.6g}"
        return f"for {table} it gives {given}, {truth}"


def _number(outcome: Returned | BaseException) -> float | None:
    """The figure that a call returned, if it did. Some return it first, with more after it."""
    result = outcome.result if isinstance(outcome, Returned) else None
    if isinstance(result, tuple) and result:
        result = result[0]
    if not isinstance(result, SupportsFloat):
        return None
    try:
        return None if isnan(result) else float(result)
    except (TypeError, ValueError):  # It is a whole array.
        return None
