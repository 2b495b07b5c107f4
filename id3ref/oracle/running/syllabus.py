"""Which cases a program is given."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from attrs import evolve, frozen

from id3ref.errors import Id3Error
from id3ref.family.criteria import GAIN, Criterion
from id3ref.family.outcomes import AMOUNTS
from id3ref.oracle.judging.declared import require_binary
from id3ref.oracle.running.case import Case, with_queries
from id3ref.oracle.running.corpus import corpus
from id3ref.oracle.running.generate import generated
from id3ref.oracle.running.trial_table import has_amounts


@frozen(slots=False)
class Syllabus:
    """The options that choose the cases, and say what a program should make of them.

    >>> [len(case.queries) for case in Syllabus(["xor"]).cases]
    [4]
    """

    patterns: Sequence[str] = ()
    skip: Sequence[str] = ()
    criterion: Criterion = GAIN
    max_depth: int | None = None
    one_against_rest: bool = False
    exact: bool = False
    random: int = 0  # how many generated tables to add
    seed: int = 0
    level: str = "default"  # of the cases that a plain ID3 gets, if there are no patterns

    def __attrs_post_init__(self) -> None:
        if isinstance(self.patterns, str) or isinstance(self.skip, str):
            raise Id3Error("`cases=` and `skip=` take lists of patterns, such as ['tie-*']")
        if self.random < 0:
            raise Id3Error("`random=` must be 0 or more")
        if self.exact and self.criterion != GAIN:
            raise Id3Error("`exact=True` goes with plain ID3 only")
        if self.one_against_rest:
            require_binary(self.criterion)

    @cached_property
    def cases(self) -> Sequence[Case]:
        """The cases, ready to be sent."""
        return self._chosen(self.level)

    @cached_property
    def fewer_cases(self) -> Sequence[Case]:
        """Those for a program that must be run from its top for each."""
        return self.cases if self.level == "classroom" else self._chosen("classroom")

    def _chosen(self, level: str) -> Sequence[Case]:
        stored = corpus(self.patterns or self._levels(level), self.skip)
        found = [*stored, *islice(generated(self.seed), self.random)]
        suitable = [case for case in found if has_amounts(case) == self._is_regression]
        if not suitable:
            raise Id3Error("no case is left; those of the regression level go with regression only")
        return tuple(with_queries(self._declared(case)) for case in suitable)

    @property
    def _is_regression(self) -> bool:
        return self.criterion.outcome is AMOUNTS

    def _levels(self, level: str) -> list[str]:
        if self._is_regression:
            return ["regression"]
        if self.criterion.binary:
            return ["classroom", "numeric"]
        return [level, "exact"] if self.exact else [level]

    def _declared(self, case: Case) -> Case:
        return evolve(
            case,
            criterion=self.criterion,
            max_depth=self.max_depth,
            one_against_rest=self.one_against_rest,
            exact=self.exact,
        )
