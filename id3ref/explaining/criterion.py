"""The lesson of ID3 and CART, which grow by a criterion and are pruned, if at all, by cost."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from heapq import nlargest
from itertools import islice
from typing import TypeAlias

from attrs import frozen

from id3ref.branches import Threshold
from id3ref.explaining import cost_pruning, formulas
from id3ref.explaining.arithmetic import GAIN_RATIO_IDEA, Arithmetic, branches
from id3ref.explaining.blocks import Block, Grid, Heading, Idea
from id3ref.explaining.comparing import (
    CHOSEN,
    TIE,
    ScoredSplit,
    close_calls,
    leaf_because,
    limit_reached,
    named,
    scores,
    trials,
    without_candidates,
)
from id3ref.explaining.formulas import Formatter
from id3ref.explaining.lesson import NOT_PRUNED, Lesson, Working
from id3ref.explaining.nodes import GrownNode
from id3ref.family.candidates import Candidate, candidates
from id3ref.family.charges import charge, count_values, row_weight
from id3ref.family.cost_complexity import Pruning
from id3ref.family.criteria import GAIN_RATIO, Criterion
from id3ref.family.growing import best_of_each, in_units
from id3ref.family.measures import Score
from id3ref.rendering.words import answer, shown
from id3ref.table.problem import Problem
from id3ref.table.sample import Sample, sample_in_units
from id3ref.tree import Node
from id3ref.values import size

Charges: TypeAlias = Mapping[Candidate, Fraction]  # what each pays for having many values


@frozen(slots=False, eq=False)
class CriterionLesson(Lesson):
    """At each node, the split with the greatest score wins."""

    criterion: Criterion
    pruning: Pruning

    def rows(self) -> Sample:
        return sample_in_units(self.problem)

    @property
    def unit(self) -> int:
        return self.problem.unit

    def why_this_size(self, formatter: Formatter) -> Iterable[Block]:
        if self.pruning.costs is None:
            return [NOT_PRUNED]
        return cost_pruning.how_it_prunes(self.pruning, formatter)

    def pruning_at(self, node: GrownNode, formatter: Formatter) -> Iterable[Block]:
        return cost_pruning.figures_at(self.pruning, node.tree, self.problem, formatter)

    def working(self, node: GrownNode, formatter: Formatter) -> Working:
        sums = self._sums(formatter)
        impurity = tuple(sums.mixture(node.rows.counts)) if sums else ()
        limit = limit_reached(self.limits, node)
        if limit:
            return Working(impurity, decision=(leaf_because(node, limit),))
        scored = self._scored(node, formatter)
        decision = tuple(self._decision(node, scored, formatter))
        return Working(impurity, tuple(trials(scored, formatter)), decision)

    def _sums(self, formatter: Formatter) -> Arithmetic | None:
        """A measure of one's own has no arithmetic that we know of."""
        impurity = self.criterion.impurity
        if impurity is None:
            return None
        return Arithmetic(formatter, impurity, self.unit, self.criterion.outcome)

    def _scored(self, node: GrownNode, formatter: Formatter) -> list[ScoredSplit]:
        """The strongest candidates, in column order."""
        found = best_of_each(node.rows, self.criterion, self.limits.min_leaf)
        charges = {each: self._charge(node, each) for each in found}
        tested = node.tree.attribute if isinstance(node.tree, Node) else None
        best = next((each for each in found if each.split.attribute == tested), None)
        is_charged = any(charges.values())
        return [
            ScoredSplit(
                each.split,
                _charged_figures(each, charges[each]) if is_charged else (each.score,),
                _remark(each, best, charges),
                partial(self._trial, node, each, each is best, formatter),
            )
            for each in _strongest(charges, best, formatter.most_lines)
        ]

    def _charge(self, node: GrownNode, candidate: Candidate) -> Fraction:
        return charge(node.rows, candidate) if self.pruning.charged else Fraction()

    def _trial(
        self, node: GrownNode, candidate: Candidate, wins: bool, formatter: Formatter
    ) -> Iterator[Block]:
        if isinstance(next(iter(candidate.split.branches), None), Threshold):
            yield from self._cuts(node, candidate, wins, formatter)
        sums = self._sums(formatter)
        if sums is None:
            yield from branches(candidate.table, formatter, self.unit)
            score = formatter.fixed(candidate.score)
            yield f"For these counts, {self.criterion.name} gives {score}."
            return
        parts = candidate.parts
        before, after = sums.of(node.rows.counts), sums.left_by(candidate, node.rows.counts)
        yield from sums.branches(candidate.table)
        yield sums.gain_idea
        yield sums.remainder(parts, after)
        name = sums.impurity.gain_name
        yield formatter.line(name, formulas.DIFFERENCE, [[before, after]], candidate.gain)
        if self.criterion == GAIN_RATIO:
            yield from sums.gain_ratio(parts, candidate.gain, candidate.score)
        paid = self._charge(node, candidate)
        if paid:
            values = count_values(candidate.split.branches)
            rows = float(size(node.rows.counts) / row_weight(self.problem))
            yield from cost_pruning.charge_in_growing(values, rows, before, paid, formatter)

    def _cuts(
        self, node: GrownNode, best: Candidate, wins: bool, formatter: Formatter
    ) -> Iterator[Block]:
        """How a threshold was found. A few cuts are listed, if it wins or the table is small."""
        impurity, name = self.criterion.impurity, best.split.attribute
        gain = impurity.gain_name if impurity else "score"
        allowed = " that leave enough rows on both sides" if self.limits.min_leaf else ""
        yield Idea("A column of numbers is cut in two. A cut is tried between each two neighbours.")
        yield f"Of all cuts{allowed}, this has the greatest {gain}."
        is_wanted = wins or len(self.problem.frame) <= formatter.most_lines
        if is_wanted and 2 < node.rows.variety(name) <= formatter.most + 1:
            criterion, counts = self.criterion.per(self.unit), node.rows.tally(name)
            least = in_units(self.limits.min_leaf, self.problem)
            every = candidates(criterion, name, counts, numeric=True, min_leaf=least)
            lines = [[answer(cut.split.branches[0]), formatter.fixed(cut.gain)] for cut in every]
            yield Grid(["cut", gain], lines)

    def _decision(
        self, node: GrownNode, scored: Sequence[ScoredSplit], formatter: Formatter
    ) -> Iterator[Block]:
        # If the list of scores is cut short, an attribute may be absent for being weak.
        is_whole = len(scored) < formatter.most_lines
        refusals = list(islice(self._refusals(node, scored), formatter.most)) if is_whole else []
        if not scored:
            yield from without_candidates(node, refusals)
            return
        yield Heading("Compare", 3)
        yield from self._score_ideas(formatter)
        columns = [self._score_name]
        is_charged = any(len(each.figures) > 1 for each in scored)
        if is_charged:
            yield cost_pruning.CHARGE_IDEA
            columns += ["charge", f"{self._score_name} less charge"]
        yield scores(columns, scored, formatter)
        yield from refusals
        best = next((each for each in scored if each.remark == CHOSEN), None)
        if best is None:
            yield leaf_because(node, self._why_no_split())
            return
        yield f"Split on {named(best.split)}: it has the greatest {columns[-1]}."
        yield from close_calls(scored, "exactly", formatter)
        if self.criterion.impurity and not best.score:
            yield "Nothing is gained here, but the split may let one below it gain, as in XOR."

    @property
    def _score_name(self) -> str:
        return self.criterion.name if self.criterion.impurity else "score"

    def _score_ideas(self, formatter: Formatter) -> Iterator[Idea]:
        sums = self._sums(formatter)
        if sums is None:
            yield Idea(
                f"A split's score is what the function {self.criterion.name} gives for the label "
                "counts of its branches."
            )
            return
        yield sums.gain_idea
        if self.criterion == GAIN_RATIO:
            yield GAIN_RATIO_IDEA

    def _refusals(self, node: GrownNode, scored: Sequence[ScoredSplit]) -> Iterator[str]:
        """The attributes that divide the rows, but in no way that is allowed."""
        least = self.limits.min_leaf
        if not least:
            return
        offered = {each.split.attribute for each in scored}
        for name in self.problem.attributes:
            if name not in offered and node.rows.variety(name) > 1:
                obstacle = f"a branch would be smaller than min_leaf = {least}"
                yield f"No split on {shown(name)}: {obstacle}."

    def _why_no_split(self) -> str:
        if self.limits.min_gain:
            return f"the best {self._score_name} is below min_gain = {self.limits.min_gain}"
        return f"the best {self._score_name} is zero, and zero_gain is set to stop"


def criterion_lesson(
    title: str, problem: Problem, criterion: Criterion, pruning: Pruning
) -> Lesson:
    """The lesson of a tree that was grown by this criterion. Its pruning may have cut nothing.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> from id3ref.family.criteria import GAIN
    >>> from id3ref.family.limits import NO_LIMITS
    >>> from id3ref.table.problem import pose
    >>> tree, problem = build(weather(), "play"), pose(weather(), "play")
    >>> lesson = criterion_lesson("ID3", problem, GAIN, Pruning(tree, tree, NO_LIMITS))
    >>> lesson.working(lesson.root, Formatter()).impurity[-1].text
    'entropy = −(5/14)·log₂(5/14) − (9/14)·log₂(9/14) = 0.940'
    """
    limits, grown, finished = pruning.limits, pruning.grown, pruning.finished
    return CriterionLesson(title, problem, limits, grown, finished, criterion, pruning)


def _strongest(charges: Charges, best: Candidate | None, most: int) -> list[Candidate]:
    """Exact scores are slow, so in a wide table estimates pick the candidates that are printed."""
    if len(charges) <= most:
        return list(charges)
    printed = nlargest(most, charges, key=lambda each: each.estimate.value - charges[each])
    return [each for each in charges if each is best or each in printed]


def _charged_figures(candidate: Candidate, paid: Fraction) -> tuple[Score, ...]:
    return candidate.score, paid, _less(candidate.score, paid)


def _remark(candidate: Candidate, best: Candidate | None, charges: Charges) -> str:
    if candidate is best:
        return CHOSEN
    if best is None:
        return ""
    is_beaten = _less(best.score, charges[best]) > _less(candidate.score, charges[candidate])
    return "" if is_beaten else TIE


def _less(score: Score, paid: Fraction) -> Score:
    """Only Gini and variance are ever charged, and their scores are fractions."""
    return score - paid if isinstance(score, Fraction) else score
