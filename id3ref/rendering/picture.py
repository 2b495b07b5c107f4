"""What every picture of a tree shows: boxes, their words and their colours."""

from collections.abc import Iterator, Mapping
from heapq import nlargest
from itertools import cycle
from typing import NamedTuple

from id3ref.branches import Branch
from id3ref.frozen_map import Spread
from id3ref.id3 import entropy_of, gain_of
from id3ref.rendering.words import answer, fixed, hidden, plural, rounded, shown, tally, verdict
from id3ref.tree import Leaf, Node, Tree
from id3ref.values import Value, add_up, size
from id3ref.walking import is_regression, subtrees, walk

# Okabe and Ito's colours, which colour-blind readers can tell apart. Labels are written out too.
PALETTE = ("#E69F00", "#0072B2", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#555555")
MOST_BOXES, MOST_BRANCHES = 150, 30  # in a picture and at a node, unless a depth is given


class Box(NamedTuple):
    """A node, a leaf or, with no tree, the branches that there is no room for."""

    tree: Tree | None
    parent: int = 0  # its position in the list of boxes; the root is its own
    depth: int = 0
    edge: str = ""
    lines: tuple[str, ...] = ("not drawn",)  # the first is its title


def boxes(tree: Tree, depth: int | None, gains: bool = False) -> list[Box]:
    """The boxes level by level, down to `depth`, or else as many as fit.

    >>> boxes(Node("a", {"p": Leaf("Y"), "q": Leaf("N")}, "N"), None)[2].lines
    ('N',)
    """
    drawn: list[Box] = []
    level, limited = [Box(tree)], depth is None
    while level:
        parents = [] if level[0].depth == depth else enumerate(level, len(drawn))
        below = [child for at, box in parents for child in _below(box, at, limited)]
        if limited and len(drawn) + len(level) + len(below) > MOST_BOXES:
            below = []
        for box in level:
            drawn.append(box._replace(lines=lines(box.tree, not below, gains)) if box.tree else box)
        level = below
    return drawn


def _below(box: Box, number: int, limited: bool) -> Iterator[Box]:
    every = subtrees(box.tree) if box.tree else {}
    kept = set(every)
    if limited and len(every) > MOST_BRANCHES:
        kept = set(nlargest(MOST_BRANCHES - 1, every, lambda key: size(every[key].counts)))
    yield from (Box(every[key], number, box.depth + 1, edge(key)) for key in every if key in kept)
    if more := len(every) - len(kept):
        yield Box(None, number, box.depth + 1, f"{more} smaller branches")


def edge(branch: Branch) -> str:
    """The words on the line that leads to a box.

    >>> from id3ref.branches import sides
    >>> edge(sides(75)[0])
    '≤ 75'
    """
    return answer(branch) if isinstance(branch, str) else answer(branch).replace("<=", "≤", 1)


def lines(tree: Tree, cut: bool = False, gains: bool = False) -> tuple[str, ...]:
    """The words in a box. A node that is `cut` says what it hides.

    >>> lines(Leaf("yes", {"no": 1, "yes": 3}), gains=True)
    ('yes', 'no 1, yes 3', 'entropy 0.811')
    """
    if isinstance(tree, Leaf):
        title = verdict(tree)
    else:
        title = f"{shown(tree.attribute)} {hidden(tree)}" if cut else shown(tree.attribute)
    if not tree.counts:
        return (title,)
    return (title, _detail(tree), _figures(tree)) if gains else (title, _detail(tree))


def _detail(tree: Tree) -> str:
    counts, rows = tree.counts, plural(size(tree.counts), "row")
    if isinstance(counts, Spread):
        return f"{rows}, mean {verdict(tree)}" if isinstance(tree, Node) else rows
    if isinstance(tree, Leaf) and len(counts) == 1:
        return rows
    if len(counts) <= 4 and len(tally(counts)) <= 30:
        return tally(counts)
    share = f"{counts.get(tree.label, 0) / size(counts):.0%}"
    return f"{rows}, {share if isinstance(tree, Leaf) else plural(len(counts), 'label')}"


def _figures(tree: Tree) -> str:
    parts = [below.counts for below in subtrees(tree).values() if below.counts]
    if not isinstance(tree.counts, Spread):
        entropy = f"entropy {fixed(entropy_of(tree.counts), 3)}"
        return f"{entropy}, gain {fixed(gain_of(parts), 3)}" if parts else entropy
    own = tree.counts.variance
    left = add_up([size(part) * part.variance for part in parts if isinstance(part, Spread)])
    gain = f", gain {rounded(max(own - left / size(tree.counts), 0))}" if parts else ""
    return f"variance {rounded(own)}{gain}"


def caption(tree: Tree) -> str:
    """What a picture is of. A tree that does not know its target has no caption.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> caption(build(weather(), "play"))
    'Predicting play'
    """
    return f"Predicting {shown(tree.schema.target)}" if tree.schema else ""


def colours(tree: Tree) -> Mapping[Value, str]:
    """A colour for each label: the palette, then darker, then paler. Past 24 labels they repeat.

    Means, in order, are shaded from orange to blue.

    >>> colours(Leaf("yes", {"no": 1, "yes": 3}))
    {'no': '#E69F00', 'yes': '#0072B2'}
    """
    labels = dict.fromkeys(label for at, *_ in walk(tree) for label in (*at.counts, at.label))
    if is_regression(tree):
        means = sorted(mean for mean in labels if isinstance(mean, int | float))
        span = means[-1] - means[0] or 1
        return {mean: _mixed(PALETTE[0], PALETTE[1], (mean - means[0]) / span) for mean in means}
    darker = [_mixed(colour, "#000000", 0.45) for colour in PALETTE]
    paler = [_mixed(colour, "#FFFFFF", 0.55) for colour in PALETTE]
    return dict(zip(labels, cycle([*PALETTE, *darker, *paler])))


def legend(tree: Tree, colour: Mapping[Value, str]) -> list[tuple[str, str]]:
    """The words for each colour; for means, only the two ends.

    >>> legend(Leaf("yes"), {"yes": "#E69F00"})
    [('yes', '#E69F00')]
    """
    if not is_regression(tree):
        return [(shown(label), fill) for label, fill in colour.items()][:40]
    means = [mean for mean in colour if isinstance(mean, int | float)]
    return [(f"mean {rounded(mean)}", colour[mean]) for mean in sorted({means[0], means[-1]})]


def tint(colour: str) -> str:
    """A colour pale enough to write on.

    >>> tint("#000000")
    '#BFBFBF'
    """
    return _mixed(colour, "#FFFFFF", 0.75)


def _mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]))
    return "#" + bytes(int(own + (goal - own) * share) for own, goal in pairs).hex().upper()
