"""A gain as C4.5 and C5.0 work it out: on the rows that have a value, and less a penalty."""

from collections.abc import Iterator
from math import log2
from typing import NamedTuple

from id3ref.branches import Split, Table, Threshold
from id3ref.explaining.arithmetic import Arithmetic
from id3ref.explaining.blocks import Block, Idea
from id3ref.explaining.formulas import Formatter, Operand, Share, Sum
from id3ref.family.criteria import ENTROPY
from id3ref.id3 import remainder_of
from id3ref.rendering.words import amount, as_figure
from id3ref.table.sample import Sample
from id3ref.values import merged, size

FOR_A_CHOICE = Sum("log₂({}) ÷ {}", lambda choices, rows: as_figure(log2(choices)) / rows)
_MISSING_IDEA = Idea(
    "The gain is worked out on the rows that have a value, and multiplied by their share of the "
    "rows. In the split information, the other rows count as one more branch."
)


class KnownGain(NamedTuple):
    """The figures that an algorithm found for one split."""

    gain: float  # after the penalty
    ratio: float
    penalty: float = 0
    penalty_working: tuple[Block, ...] = ()


def known_gain(
    rows: Sample, split: Split, found: KnownGain, formatter: Formatter
) -> Iterator[Block]:
    """Every step from the rows in each branch to the gain ratio.

    >>> from id3ref.examples import weather
    >>> from id3ref.table.problem import pose
    >>> from id3ref.table.sample import sample
    >>> rows, found = sample(pose(weather(), "play")), KnownGain(gain=0.24675, ratio=0.15643)
    >>> list(known_gain(rows, Split("outlook", ("rainy",)), found, Formatter()))[-1].text
    'gain ratio = 0.2468 ÷ 1.5774 = 0.156'
    """
    sums, weight = Arithmetic(formatter, ENTROPY), size(rows.counts)
    parts: Table = {branch: part.counts for branch, part in rows.parts(split).items()}
    known: Table = {branch: counts for branch, counts in parts.items() if branch is not None}
    whole, remainder = merged(known.values()), as_figure(remainder_of(known.values()))
    if isinstance(split.branches[0], Threshold):
        yield "Of all cuts that leave enough rows on both sides, this has the greatest gain."
    yield from sums.branches(known)
    if None in parts:
        yield f"The value is known for {amount(size(whole))} of {amount(weight)} rows."
        yield _MISSING_IDEA
        yield from sums.mixture(whole)
    yield sums.gain_idea
    yield sums.remainder(known.values(), remainder)
    if found.penalty:
        yield from found.penalty_working
    share, penalty = Share(size(whole), weight), as_figure(found.penalty)
    operands: list[Operand] = [share, sums.of(whole), remainder, penalty]
    form = _gain_form(has_missing=None in parts, has_penalty=found.penalty > 0)
    yield formatter.line("gain", form, [operands], found.gain)
    yield from sums.gain_ratio(parts.values(), found.gain, found.ratio)


def _gain_form(has_missing: bool, has_penalty: bool) -> Sum:
    """A share of 1 and a penalty of 0 are not printed."""
    drop = "{0}·({1} − {2})" if has_missing else "{1} − {2}"
    term = drop + " − {3}" if has_penalty else drop
    return Sum(term, lambda share, before, after, penalty: share * (before - after) - penalty)
