"""How C5.0 chose the split at one node."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import islice
from math import log2

from attrs import frozen

from id3ref.branches import Split
from id3ref.explaining import formulas
from id3ref.explaining.arithmetic import GAIN_RATIO_IDEA, Arithmetic
from id3ref.explaining.blocks import Block, Heading, Idea
from id3ref.explaining.c50_trial import C50Trial
from id3ref.explaining.comparing import (
    CHOSEN,
    ScoredSplit,
    leaf_because,
    limit_reached,
    named,
    scores,
    trials,
    without_candidates,
)
from id3ref.explaining.formulas import Formatter, Operand, Share, Sum
from id3ref.explaining.nodes import GrownNode
from id3ref.family.c45.inherited import least_side
from id3ref.family.c50 import growing
from id3ref.family.c50.growing import NEARLY
from id3ref.family.c50.terms import C50Candidate, C50Settings, known_tallies
from id3ref.family.c50.thresholds import threshold_mover
from id3ref.family.criteria import ENTROPY
from id3ref.rendering.words import amount, as_figure, plural, shown
from id3ref.table.sample import Sample
from id3ref.values import add_up, size

_NEAR_TIE = Idea(
    "The columns are met in order, and one takes the lead if its gain ratio is greater. It also "
    f"does if its ratio is above {NEARLY} times the leader's and it is narrower, or as narrow with "
    "a greater gain. A split of groups is as wide as it has branches, and any other has width 3."
)
_BAR = Sum(
    "{}·((1 − {})·{} + {}·0.9·log₂({}) ÷ {})",
    lambda nearly, f, mean, _, tried, rows: (
        nearly * ((1 - f) * mean + f * as_figure(0.9 * log2(tried)) / rows)
    ),
)


@frozen(slots=False, eq=False)
class C50Choice:
    """The candidates at one node, and the words for them."""

    node: GrownNode
    rows: Sample  # the node's rows, in the table as C5.0 sees it
    settings: C50Settings
    formatter: Formatter

    def trials(self) -> Iterator[Block]:
        """The arithmetic of the strongest candidates."""
        if not self._stopped_by:
            yield from trials(self._scored, self.formatter)

    def decision(self) -> Iterator[Block]:
        """The candidates side by side, and what follows from them."""
        if self._stopped_by:
            yield leaf_because(self.node, self._stopped_by)
            return
        refusals = list(islice(self._refusals(), self.formatter.most))
        if not self._found:
            yield from without_candidates(self.node, refusals)
            return
        yield Heading("Compare", 3)
        yield from (Arithmetic(self.formatter, ENTROPY).gain_idea, GAIN_RATIO_IDEA)
        yield scores(["gain", "gain ratio"], self._scored, self.formatter)
        yield from self._required_gain()
        yield from refusals
        yield from self._verdict()

    @cached_property
    def _stopped_by(self) -> str:
        reason = growing.reason_to_stop(self.rows, self.settings)
        if reason == "pure":
            return f"one label has {NEARLY:.1%} of its rows or more"
        if reason == "few":
            return f"it has too few rows for two branches of {amount(self.settings.min_leaf)}"
        return limit_reached(self.settings.limits, self.node)

    @cached_property
    def _found(self) -> list[C50Candidate]:
        return growing.candidates(self.rows, self.settings)

    @cached_property
    def _best(self) -> C50Candidate | None:
        return growing.choose(self.rows, self._found)

    @cached_property
    def _moved(self) -> Callable[[Split], Split]:
        return threshold_mover(self.node.rows.problem)

    @property
    def _trial(self) -> C50Trial:
        return C50Trial(self.node, self.rows, self.settings.min_leaf, self.formatter)

    @cached_property
    def _scored(self) -> list[ScoredSplit]:
        return [
            ScoredSplit(
                self._moved(each.split),
                (each.gain, each.ratio),
                self._remark(each),
                partial(self._trial.arithmetic, each, self._moved(each.split)),
            )
            for each in self._found
        ]

    @cached_property
    def _needed(self) -> float:
        return growing.required_gain(self.rows, self._found)

    def _remark(self, candidate: C50Candidate) -> str:
        if candidate is self._best and self.settings.limits.admits(candidate.ratio):
            return CHOSEN
        return "gain too low" if candidate.gain < self._needed else ""

    def _required_gain(self) -> Iterator[Block]:
        found, formatter, problem = self._found, self.formatter, self.rows.problem
        if len(found) == 1:
            return
        mean = add_up([each.gain for each in found]) / len(found)
        terms: list[list[Operand]] = [[Share(1, len(found)), as_figure(c.gain)] for c in found]
        yield formatter.line("average gain", formulas.MEAN, terms, mean)
        large = growing.largeness(len(problem.frame), len(problem.values(problem.target)))
        if not large:
            least = formatter.fixed(self._needed)
            yield f"Only gains of at least {least} compete: that is {NEARLY} times the average."
            return
        yield Idea(
            "In a large table, a split need not reach the average gain. It need only pay for being "
            "picked from the candidates. The share f of that rule rises from 0 at 500 rows for "
            f"each label to 1 at 1,000. Here f = {amount(large, 3)}."
        )
        f, rows = str(large), str(size(self.rows.counts))
        operands: list[Operand] = [str(NEARLY), f, as_figure(mean), f, str(len(found)), rows]
        yield formatter.line("gain needed", _BAR, [operands], self._needed)

    def _verdict(self) -> Iterator[Block]:
        best, limits = self._best, self.settings.limits
        if best is None:
            yield leaf_because(self.node, "no split gains enough")
        elif not limits.admits(best.ratio):
            reason = f"the best gain ratio is below min_gain = {limits.min_gain}"
            yield leaf_because(self.node, reason)
        else:
            yield from self._why_it_wins(best)

    def _why_it_wins(self, best: C50Candidate) -> Iterator[Block]:
        split = named(self._moved(best.split))
        others = [each for each in self._found if each is not best and each.gain >= self._needed]
        close = [shown(each.split.attribute) for each in others if each.ratio > NEARLY * best.ratio]
        if close:
            yield _NEAR_TIE
            yield f"Split on {split}: it wins a near tie with {self.formatter.some(close)}."
        else:
            yield f"Split on {split}: it has the greatest gain ratio of those that compete."

    def _refusals(self) -> Iterator[Block]:
        """The attributes that divide the rows, but in no way that is allowed."""
        offered = {each.split.attribute for each in self._found}
        for name in self.rows.problem.attributes:
            if name not in offered and self.rows.variety(name) > 1:
                tried = growing.candidate(self.rows, name, self.settings.min_leaf)
                if tried and tried.charge:
                    yield from self._trial.charge(tried)
                yield f"No split on {shown(name)}: {self._obstacle(name, tried)}."

    def _obstacle(self, name: str, tried: C50Candidate | None) -> str:
        problem, fixed, min_leaf = self.rows.problem, self.formatter.fixed, self.settings.min_leaf
        if tried and tried.charge:
            return f"it gains {fixed(tried.plain_gain)}, but its charge is {fixed(tried.charge)}"
        if tried:
            return f"it gains less than {growing.LEAST_GAIN}"
        if name not in problem.numeric:
            return f"too few of its values have {plural(min_leaf, 'row')} or more"
        known = add_up(known_tallies(self.rows, name).totals)
        least = least_side(known, len(problem.values(problem.target)), min_leaf)
        return f"no cut leaves {plural(least, 'row')} on each side"
