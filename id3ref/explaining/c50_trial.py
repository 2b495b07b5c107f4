"""The arithmetic of one of C5.0's candidates at a node."""

from collections.abc import Iterator

from attrs import frozen

from id3ref.branches import Split, Subset
from id3ref.explaining import formulas
from id3ref.explaining.blocks import Block, Grid, Idea, left_out
from id3ref.explaining.comparing import CHOSEN
from id3ref.explaining.formulas import Formatter
from id3ref.explaining.known_gain import FOR_A_CHOICE, KnownGain, known_gain
from id3ref.explaining.nodes import GrownNode
from id3ref.family.c45.inherited import known_values
from id3ref.family.c50 import grouping
from id3ref.family.c50.terms import C50Candidate, known_tallies
from id3ref.rendering.words import amount, as_figure, listed, plural, shown
from id3ref.table.sample import Sample
from id3ref.values import add_up, size

_CUT_CHARGE = Idea(
    "A column of numbers is cut in two. The best of many cuts gains something by luck, so it pays "
    "a charge: log₂ of the number of choices, divided by the rows. The choices are the cuts that "
    "were allowed, or if that is less, the range of the numbers divided by the gap at the cut."
)
_GROUPING = Idea(
    "Values can share a branch. C5.0 starts with each value alone, and joins the two groups that "
    "are most alike, again and again. The best of many groupings gains something by luck, so it "
    "pays a charge in bits: log₂ of the number of ways to make so many groups. The grouping of "
    "greatest merit wins, where merit = (gain − bits ÷ rows) ÷ split information."
)


@frozen(eq=False)
class C50Trial:
    """Writes out the figures of the candidates at one node."""

    node: GrownNode
    rows: Sample  # the node's rows, in the table as C5.0 sees it
    min_leaf: float
    formatter: Formatter

    def arithmetic(self, tried: C50Candidate, moved: Split) -> Iterator[Block]:
        """From the rows in each branch to the gain ratio. `moved` has the table's own threshold."""
        if isinstance(moved.branches[0], Subset):
            yield from self._groupings(moved.attribute)
        gain = tried.plain_gain - tried.charge  # with all its digits, so that lines can be redone
        working = tuple(self.charge(tried)) if tried.charge else ()
        found = KnownGain(gain, gain / tried.split_information, tried.charge, working)
        yield from known_gain(self.node.rows, moved, found, self.formatter)

    def charge(self, tried: C50Candidate) -> Iterator[Block]:
        """What a candidate pays for having been picked from many."""
        line = self.formatter.line
        if tried.cuts is None:
            yield _GROUPING
            known = add_up(known_tallies(self.rows, tried.split.attribute).totals)
            bits = as_figure(tried.charge * known)
            yield line("charge", formulas.RATIO, [[bits, str(known)]], tried.charge)
            return
        yield _CUT_CHARGE
        name = shown(tried.split.attribute)
        allowed, gaps = plural(tried.cuts.allowed, "cut is", "cuts are"), amount(tried.cuts.gaps)
        yield f"For {name}, {allowed} allowed, and the range is {gaps} times the gap."
        operands = [str(min(tried.cuts)), str(size(self.rows.counts))]
        yield line("charge", FOR_A_CHOICE, [operands], tried.charge)

    def _groupings(self, name: str) -> Iterator[Block]:
        """The chain of partitions, if there is a choice."""
        formatter, values = self.formatter, known_values(self.rows.problem, name)
        alone = grouping.each_alone(self.rows, name)
        chain = list(grouping.groupings(alone, self.min_leaf))
        if len(chain) == 1:
            return
        best = grouping.of_greatest_merit(chain)

        def line(each: grouping.Grouping) -> list[str]:
            subsets = grouping.subsets_of(each, values)[: len(each.groups)]
            groups = [f"{{{listed(subset.values, 4)}}}" for subset in subsets]
            figures = [each.gain, each.bits, each.split_information, each.merit]
            remark = CHOSEN if each is best else ""
            return [formatter.some(groups), *map(formatter.fixed, figures), remark]

        strongest = sorted(chain, key=lambda each: -each.merit)[: formatter.most]
        yield _GROUPING
        header = ["groups", "gain", "bits", "split information", "merit", ""]
        yield Grid(header, [line(each) for each in chain if each in strongest])
        if len(chain) > formatter.most:
            yield left_out("the groupings of least merit", "max_items")
