"""The colours of a picture: one for each label, or a scale for rates and means."""

from collections.abc import Callable, Iterable, Mapping
from itertools import cycle
from math import sqrt
from typing import NamedTuple, TypeAlias

from attrs import frozen

from id3ref.frozen_map import FrozenMap
from id3ref.rendering.words import shown
from id3ref.tree import Tree
from id3ref.values import Value, size

# Okabe and Ito's colours, which colour-blind readers can tell apart. Labels are written out too.
ORANGE, BLUE = "#E69F00", "#0072B2"
PALETTE = (ORANGE, BLUE, "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#555555")
WHITE, GREY, BLACK = "#FFFFFF", "#777777", "#000000"
MOST_SWATCHES = 24  # past that, the colours repeat


class Paint(NamedTuple):
    """The colours of a box. Its fill is pale enough to write on."""

    fill: str = WHITE
    line: str = "#333333"


class Swatch(NamedTuple):
    """One entry in the legend."""

    words: str
    colour: str


class Stripe(NamedTuple):
    """One part of the bar that shows the shares of the labels in a box."""

    share: float
    colour: str


@frozen
class LabelColours:
    """Each label has a colour. The purer a box is, the stronger its fill.

    >>> from id3ref.tree import Leaf
    >>> by_label(["no", "yes"]).paint(Leaf("yes", {"yes": 4}))
    Paint(fill='#B2D4E7', line='#0072B2')
    """

    colours: Mapping[Value, str]

    def paint(self, tree: Tree) -> Paint:
        """The colours of a leaf, or of a node that is cut off."""
        colour = self.colours[tree.label]
        purity = tree.counts.get(tree.label, 0) / size(tree.counts) if tree.counts else 1
        return Paint(mixed(WHITE, colour, 0.3 * purity), colour)

    def bar(self, tree: Tree) -> tuple[Stripe, ...]:
        """A stripe for each label of a box."""
        rows = size(tree.counts)
        return tuple(Stripe(n / rows, self.colours[label]) for label, n in tree.counts.items())

    def legend(self) -> tuple[Swatch, ...]:
        """What the colours mean."""
        swatches = [Swatch(shown(label), colour) for label, colour in self.colours.items()]
        more = len(swatches) - MOST_SWATCHES
        rest = [Swatch(f"and {more:,} more", WHITE)] if more > 0 else []
        return (*swatches[:MOST_SWATCHES], *rest)


def by_label(labels: Iterable[Value]) -> LabelColours:
    """The palette, then its darker colours, then its paler ones.

    >>> by_label(["no", "yes"]).colours
    {'no': '#E69F00', 'yes': '#0072B2'}
    """
    darker = [mixed(colour, BLACK, 0.45) for colour in PALETTE]
    paler = [mixed(colour, WHITE, 0.55) for colour in PALETTE]
    return LabelColours(FrozenMap(zip(dict.fromkeys(labels), cycle([*PALETTE, *darker, *paler]))))


@frozen
class LevelColours:
    """A rate or a mean is orange above that of the whole table, and blue below it."""

    level: Callable[[Tree], float]
    words: Callable[[Tree], str]
    lowest: Tree
    overall: Tree
    highest: Tree

    def paint(self, tree: Tree) -> Paint:
        """The colours of a leaf, or of a node that is cut off."""
        middle = self.level(self.overall)
        distance = self.level(tree) - middle if tree.counts else 0
        if distance == 0:
            return Paint(WHITE, GREY)
        colour, extreme = (ORANGE, self.highest) if distance > 0 else (BLUE, self.lowest)
        reach = max(abs(self.level(extreme) - middle), abs(distance))
        # The square root keeps moderate boxes apart when one box is far beyond the rest.
        strength = sqrt(abs(distance) / reach)
        deepest = 0.8 if colour == ORANGE else 0.4  # black words are hard to read on a deep blue
        return Paint(mixed(WHITE, colour, deepest * strength), colour)

    def bar(self, tree: Tree) -> tuple[Stripe, ...]:
        """There is none, since the fill says the same."""
        return ()

    def legend(self) -> tuple[Swatch, ...]:
        """The two ends of the scale, and its middle."""
        middle = Swatch(f"{self.words(self.overall)} overall", WHITE)
        return (*self._end(self.lowest), middle, *self._end(self.highest))

    def _end(self, tree: Tree) -> list[Swatch]:
        if self.level(tree) == self.level(self.overall):
            return []
        return [Swatch(self.words(tree), self.paint(tree).fill)]


def by_level(
    level: Callable[[Tree], float], words: Callable[[Tree], str], root: Tree, ends: Iterable[Tree]
) -> LevelColours:
    """The scale that reaches from the lowest of the `ends` to the highest.

    >>> from id3ref.tree import Leaf
    >>> low, root, high = [Leaf(mean, {mean: 1}) for mean in (1, 2, 9)]
    >>> scale = by_level(lambda tree: tree.label, lambda tree: str(tree.label), root, [high, low])
    >>> [swatch.words for swatch in scale.legend()]
    ['1', '2 overall', '9']
    """
    boxes = [root, *(end for end in ends if end.counts)]
    return LevelColours(level, words, min(boxes, key=level), root, max(boxes, key=level))


Colouring: TypeAlias = LabelColours | LevelColours


def mixed(colour: str, other: str, share: float) -> str:
    """A colour with a share of another in it.

    >>> mixed(WHITE, BLACK, 0.25)
    '#BFBFBF'
    """
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]))
    return "#" + bytes(int(own + (goal - own) * share) for own, goal in pairs).hex().upper()
