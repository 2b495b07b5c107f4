"""The sums at a node that every algorithm shares, written out with the definition's figures."""

from collections.abc import Collection, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import islice, repeat
from typing import SupportsFloat

from attrs import frozen

from id3ref.branches import Table
from id3ref.explaining import formulas
from id3ref.explaining.blocks import Block, Formula, Grid, Idea, left_out
from id3ref.explaining.formulas import Formatter, Share, shares_of
from id3ref.explaining.targets import words_for
from id3ref.family.candidates import Candidate
from id3ref.family.criteria import ENTROPY, GINI, VARIANCE, Impurity
from id3ref.family.measures import Score, mean_of, split_information_of
from id3ref.family.outcomes import CLASSES, Outcome
from id3ref.rendering.words import amount, answer, as_figure, plural
from id3ref.values import Counts, Value, size

_MEANINGS = {
    ENTROPY: "Entropy says how mixed the labels are. It is 0 if all the rows have one label, "
    "and 1 if two labels are equally common.",
    GINI: "Gini impurity says how mixed the labels are. It is 0 if all the rows have one label, "
    "and 0.5 if two labels are equally common.",
    VARIANCE: "The variance says how much the targets differ. It is their mean squared distance "
    "from their mean.",
}
GAIN_RATIO_IDEA = Idea(
    "A split into many small branches gains by luck. The gain ratio holds it back: it is the gain "
    "divided by the split information, which is the entropy of the branches' sizes."
)


@frozen
class Arithmetic:
    """Writes out one kind of impurity, for counts in which one row is `unit`.

    >>> sums = Arithmetic(Formatter(), GINI)
    >>> list(sums.mixture({"no": 1, "yes": 3}))[-1].text
    'Gini = 1 − (1/4)² − (3/4)² = 0.375'
    """

    formatter: Formatter
    impurity: Impurity
    unit: int = 1
    outcome: Outcome = CLASSES

    def of(self, counts: Counts) -> Decimal:
        """The impurity of some rows."""
        return as_figure(_impurity(self.impurity, tuple(counts.items())))

    def left_by(self, split: Candidate, counts: Counts) -> Decimal:
        """The remainder. Where fractions can be subtracted, the rows need not be read again."""
        before = _impurity(self.impurity, tuple(counts.items()))
        if isinstance(before, Fraction) and isinstance(split.gain, Fraction):
            return as_figure(before - split.gain)
        return as_figure(self.impurity.remainder(split.parts))

    def mixture(self, counts: Counts) -> Iterator[Block]:
        """How mixed some rows are, with the fractions."""
        line, name = self.formatter.line, self.impurity.name
        shares = shares_of([count / self.unit for count in counts.values()])
        yield Idea(_MEANINGS[self.impurity])
        if self.impurity is VARIANCE:
            mean, targets = as_figure(mean_of(counts)), list(map(str, counts))
            yield line("mean", formulas.MEAN, zip(shares, targets), mean)
            terms = zip(shares, targets, repeat(mean))
            yield line(name, formulas.VARIANCE, terms, self.of(counts))
        else:
            form = formulas.GINI if self.impurity is GINI else formulas.ENTROPY
            yield line(name, form, zip(shares), self.of(counts))

    @property
    def gain_idea(self) -> Idea:
        """What the remainder and the gain are."""
        name, gain = self.impurity.name, self.impurity.gain_name
        return Idea(
            f"The {gain} of a split is the {name} before it, less the remainder. The remainder "
            f"is the mean {name} of its branches, each weighted by its share of the rows."
        )

    def branches(self, table: Table) -> Iterator[Block]:
        """What a split puts in each branch, and how mixed that is."""
        return branches(table, self.formatter, self.unit, self.outcome, self)

    def remainder(self, parts: Collection[Counts], result: SupportsFloat) -> Formula:
        """The impurity that is left after a split."""
        terms = zip(self._sizes(parts), map(self.of, parts))
        return self.formatter.line("remainder", formulas.MEAN, terms, result)

    def gain_ratio(
        self, parts: Collection[Counts], gain: SupportsFloat, ratio: SupportsFloat
    ) -> Iterator[Block]:
        """From a split's gain to its gain ratio."""
        line, information = self.formatter.line, as_figure(split_information_of(parts))
        yield GAIN_RATIO_IDEA
        yield line("split information", formulas.ENTROPY, zip(self._sizes(parts)), information)
        yield line("gain ratio", formulas.RATIO, [[as_figure(gain), information]], ratio)

    def _sizes(self, parts: Collection[Counts]) -> list[Share]:
        return shares_of([size(part) / self.unit for part in parts])


@lru_cache(maxsize=32)
def _impurity(impurity: Impurity, counts: tuple[tuple[Value, float], ...]) -> Score:
    """The definition is slow, and neighbouring lines ask it about the same rows."""
    return impurity.of(dict(counts))


def branches(
    table: Table,
    formatter: Formatter,
    unit: int = 1,
    outcome: Outcome = CLASSES,
    sums: Arithmetic | None = None,
) -> Iterator[Block]:
    """The rows in each branch of a split, with their impurity if there is one.

    >>> next(branches({"sunny": {"no": 3, "yes": 2}}, Formatter())).rows
    (('sunny', '5', 'no 3, yes 2'),)
    """
    words, lines = words_for(outcome), []
    for branch, counts in islice(table.items(), formatter.most):
        line = [answer(branch), amount(size(counts) / unit)]
        line.append(words.in_branch(counts, unit, formatter))
        lines.append([*line, formatter.fixed(sums.of(counts))] if sums else line)
    header = ["branch", "rows", words.column]
    yield Grid([*header, sums.impurity.name] if sums else header, lines)
    if len(table) > formatter.most:
        yield left_out(
            plural(len(table) - formatter.most, "more branch", "more branches"), "max_items"
        )
