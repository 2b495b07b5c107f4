"""The lesson of C4.5: gain ratio, and rows that are shared among branches."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice

from attrs import frozen

from id3ref.explaining import cost_pruning, formulas
from id3ref.explaining.arithmetic import GAIN_RATIO_IDEA, Arithmetic
from id3ref.explaining.blocks import Block, Heading, Idea
from id3ref.explaining.c45_pruning import by_grown_node, figures_of, how_it_prunes, origins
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
from id3ref.explaining.formulas import Formatter, Operand, Share
from id3ref.explaining.known_gain import FOR_A_CHOICE, KnownGain, known_gain
from id3ref.explaining.lesson import Lesson, Working, uncut
from id3ref.explaining.nodes import GrownNode
from id3ref.family.c45.choosing import J48, NEARLY_AVERAGE
from id3ref.family.c45.gains import C45Candidate
from id3ref.family.c45.pruning import PessimisticPruning, PruningDecision
from id3ref.family.c45.tolerance import exceeds
from id3ref.family.cost_complexity import Pruning
from id3ref.family.criteria import ENTROPY
from id3ref.rendering.words import amount, as_figure, plural, shown
from id3ref.tree import Node
from id3ref.values import add_up, size

_PENALTY_IDEA = Idea(
    "A column of numbers is cut in two. The best of many cuts gains something by luck, so it pays "
    "a penalty: log₂ of the number of cuts that were allowed, divided by the rows."
)


@frozen(slots=False, eq=False)
class C45Lesson(Lesson):
    """The figures are J48's own, in doubles.

    >>> from id3ref import c45, explain
    >>> from id3ref.examples import weather
    >>> "gain ratio = 0.2467 ÷ 1.5774 = 0.156" in explain(weather(), "play", algorithm=c45())
    True
    """

    j48: J48
    pruning: PessimisticPruning | None
    log: tuple[PruningDecision, ...]
    capping: Pruning  # from C4.5's own pruned tree to one that meets `max_leaves`

    def kept(self) -> frozenset[int]:
        grown_as = origins(self.log)
        return frozenset(
            id(grown_as[id(node)]) for node in uncut(self.capping.grown, self.finished)
        )

    def why_this_size(self, formatter: Formatter) -> Iterator[Block]:
        yield from how_it_prunes(self.grown, self.capping.grown, self.pruning, formatter)
        yield from cost_pruning.how_it_prunes(self.capping, formatter)

    def pruning_at(self, node: GrownNode, formatter: Formatter) -> Iterator[Block]:
        decision = self._decisions[id(node.tree)]
        yield from figures_of(decision, size(node.tree.counts), self.pruning, formatter)
        split = decision.as_split.tree
        yield from cost_pruning.figures_at(self.capping, split, self.problem, formatter)

    @cached_property
    def _decisions(self) -> Mapping[int, PruningDecision]:
        return by_grown_node(self.log)

    def working(self, node: GrownNode, formatter: Formatter) -> Working:
        impurity = tuple(Arithmetic(formatter, ENTROPY).mixture(node.rows.counts))
        limit = limit_reached(self.limits, node)
        if not limit and self.j48.too_few(size(node.rows.counts)):
            limit = f"it has too few rows for two branches of {amount(self.j48.min_leaf)}"
        if limit:
            return Working(impurity, decision=(leaf_because(node, limit),))
        found = self.j48.tests(node.rows)
        needed = self.j48.gain_needed(found)
        best = self.j48.best(found) if isinstance(node.tree, Node) else None
        scored = [
            ScoredSplit(
                self.j48.split(each),
                (each.gain, each.ratio),
                _remark(each, best, needed),
                partial(self._trial, node, each, formatter),
            )
            for each in found
        ]
        decision = tuple(self._decision(node, found, scored, formatter))
        return Working(impurity, tuple(trials(scored, formatter)), decision)

    def _trial(self, node: GrownNode, tried: C45Candidate, formatter: Formatter) -> Iterator[Block]:
        found, cut = KnownGain(tried.gain, tried.ratio), tried.cut
        if cut:
            terms = [[str(cut.among), str(size(node.rows.counts))]]
            working = _PENALTY_IDEA, formatter.line("penalty", FOR_A_CHOICE, terms, cut.penalty)
            found = KnownGain(tried.gain, tried.ratio, cut.penalty, working)
        return known_gain(node.rows, self.j48.split(tried), found, formatter)

    def _decision(
        self,
        node: GrownNode,
        found: Sequence[C45Candidate],
        scored: Sequence[ScoredSplit],
        formatter: Formatter,
    ) -> Iterator[Block]:
        refusals = list(islice(self._refusals(node, found, formatter), formatter.most))
        if not found:
            yield from without_candidates(node, refusals)
            return
        yield Heading("Compare", 3)
        yield Arithmetic(formatter, ENTROPY).gain_idea
        yield GAIN_RATIO_IDEA
        yield scores(["gain", "gain ratio"], scored, formatter)
        yield from self._average(found, formatter)
        yield from refusals
        best = self.j48.best(found)
        if best is None:
            yield leaf_because(node, "no split has both a gain ratio above zero and average gain")
        elif not self.limits.admits(best.ratio):
            least = self.limits.min_gain
            yield leaf_because(node, f"the best gain ratio is below min_gain = {least}")
        else:
            split = named(self.j48.split(best))
            yield f"Split on {split}: it has the greatest gain ratio of those."
            yield from close_calls(scored, "to within J48's tolerance", formatter)

    def _average(self, found: Sequence[C45Candidate], formatter: Formatter) -> Iterator[Block]:
        """The gain that a candidate needs to compete."""
        needed, many_valued = self.j48.gain_needed(found), self.j48.many_valued
        if needed is None:
            return
        gains = [as_figure(each.gain) for each in found if each.attribute not in many_valued]
        if len(gains) > 1:
            terms: list[list[Operand]] = [[Share(1, len(gains)), gain] for gain in gains]
            yield formatter.line("average gain", formulas.MEAN, terms, needed + NEARLY_AVERAGE)
        least = formatter.fixed(max(needed, 0))
        yield f"Only gains of at least {least} compete: the average gain, less {NEARLY_AVERAGE}."
        skipped = [shown(each.attribute) for each in found if each.attribute in many_valued]
        if skipped:
            yield f"The average leaves out {formatter.some(skipped)}, for having too many values."

    def _refusals(
        self, node: GrownNode, found: Sequence[C45Candidate], formatter: Formatter
    ) -> Iterator[Block]:
        """The attributes that divide the rows, but in no way that is allowed."""
        offered = {each.attribute for each in found}
        for name in self.problem.attributes:
            sizes = [] if name in offered else _sizes_by_value(node, name)
            if len(sizes) > 1:
                if name in self.problem.numeric:
                    yield _PENALTY_IDEA
                yield f"No split on {shown(name)}: {self._obstacle(node, name, sizes, formatter)}."

    def _obstacle(
        self, node: GrownNode, name: str, sizes: Sequence[float], formatter: Formatter
    ) -> str:
        if name not in self.problem.numeric:
            need = f"two branches need {plural(self.j48.min_leaf, 'row')} each"
            return f"{need}, and its branches have {formatter.some(list(map(amount, sizes)))}"
        tried = self.j48.attempt(node.rows, name, size(node.rows.counts))
        if tried is None or tried.cut is None:
            return f"no cut leaves {plural(self.j48.least(add_up(sizes)), 'row')} on each side"
        gain = formatter.fixed(tried.gain + tried.cut.penalty)
        choice = f"log₂({tried.cut.among}) ÷ {amount(size(node.rows.counts))}"
        penalty = f"{choice} = {formatter.fixed(tried.cut.penalty)}"
        return f"its best cut gains {gain}, but the penalty for a choice of cuts is {penalty}"


def _sizes_by_value(node: GrownNode, name: str) -> list[float]:
    tally = node.rows.tally(name)
    return [size(counts) for value, counts in tally.items() if value is not None]


def _remark(candidate: C45Candidate, best: C45Candidate | None, needed: float | None) -> str:
    if candidate is best:
        return CHOSEN
    if needed is None:
        return "too many values"
    if candidate.gain < needed:
        return "gain below average"
    return TIE if best and not exceeds(best.ratio, candidate.ratio) else ""
