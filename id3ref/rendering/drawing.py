"""What every picture of a tree shows: its boxes, their words and their colours."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from id3ref.branches import Branch, Subset, Threshold
from id3ref.observed import observed
from id3ref.rendering.colours import Colouring, Paint, Stripe, Swatch
from id3ref.rendering.looks import Look, look_of
from id3ref.rendering.words import answer, grouped, hidden, listed, shown
from id3ref.tree import Leaf, Node, Tree
from id3ref.values import Value, size
from id3ref.walking import count_leaves, require_counts, subtrees

MOST_BOXES, MOST_BRANCHES = 150, 30  # in a picture and at a node, unless a depth is given
LONGEST_LIST = 32  # characters, in the values on a branch


class Position(NamedTuple):
    """Where a box hangs in the picture. One with no tree stands for branches that do not fit."""

    tree: Tree | None
    parent: int = 0  # its index among the boxes; the root is its own parent
    depth: int = 0
    edge: str = ""  # the words on the line that leads to it
    full_edge: str = ""  # the same, with nothing left out
    first_leaf: int = 1  # the number of the first leaf in its tree
    is_end: bool = False  # nothing is drawn below it


class Box(NamedTuple):
    """A leaf or a node, ready to be drawn."""

    position: Position
    lines: tuple[str, ...]  # the first is its title
    tooltip: str
    paint: Paint
    bar: tuple[Stripe, ...] = ()

    @property
    def is_leaf(self) -> bool:
        """A leaf is drawn as an oval."""
        return isinstance(self.position.tree, Leaf)


class Drawing(NamedTuple):
    """All that is in a picture. The boxes come level by level."""

    caption: str
    boxes: tuple[Box, ...]
    legend: tuple[Swatch, ...]


def drawing_of(
    tree: Tree, depth: int | None = None, gains: bool = False, probability: Value = None
) -> Drawing:
    """The picture of a tree down to `depth`, or else of as many levels as fit.

    >>> drawing_of(Leaf("no", {"no": 3, "yes": 1})).boxes[0].lines
    ('yes: 25%', 'predicts no', 'leaf 1: no 3, yes 1')
    """
    if gains:
        require_counts(tree)
    root = observed(tree)
    positions = list(_positions(root, depth))
    ends = [position.tree for position in positions if position.tree and position.is_end]
    look = look_of(root).about(probability, ends)
    colouring = look.colouring(ends)
    boxes = tuple(_box(position, look, colouring, gains) for position in positions)
    caption = f"Predicting {shown(root.schema.target)}" if root.schema else ""
    return Drawing(caption, boxes, colouring.legend())


def _positions(root: Tree, depth: int | None) -> Iterator[Position]:
    level, before = [Position(root)], 0
    is_limited = depth is None
    while level:
        parents = [] if level[0].depth == depth else enumerate(level, before)
        below = [child for index, parent in parents for child in _below(parent, index, is_limited)]
        before += len(level)
        if is_limited and before + len(below) > MOST_BOXES:
            below = []
        for position in level:
            yield position._replace(is_end=not below or not isinstance(position.tree, Node))
        level = below


def _below(parent: Position, index: int, is_limited: bool) -> Iterator[Position]:
    branches = subtrees(parent.tree) if parent.tree else {}
    kept = _largest(branches) if is_limited else set(branches)
    depth, first_leaf = parent.depth + 1, parent.first_leaf
    rest = _catch_all(list(branches))
    for branch, subtree in branches.items():
        if branch in kept:
            words = "any other" if branch in rest else edge(branch)
            yield Position(subtree, index, depth, words, answer(branch), first_leaf)
        first_leaf += count_leaves(subtree)
    if len(kept) < len(branches):
        words = f"{len(branches) - len(kept):,} smaller branches"
        yield Position(None, index, depth, words, words)


def _largest(branches: Mapping[Branch, Tree]) -> set[Branch]:
    if len(branches) <= MOST_BRANCHES:
        return set(branches)
    return set(nlargest(MOST_BRANCHES - 1, branches, lambda branch: size(branches[branch].counts)))


def _catch_all(branches: Sequence[Branch]) -> list[Subset]:
    """The subset with most values, if it is too long to list and there are other branches."""
    subsets = [branch for branch in branches if isinstance(branch, Subset)]
    if not subsets or len(branches) == 1:
        return []
    longest = max(reversed(subsets), key=lambda subset: len(subset.values))
    return [longest] if _how_many_fit(longest.values) < len(longest.values) else []


def _how_many_fit(values: Sequence[Value]) -> int:
    """The first value is always named."""
    fitting = 1
    while fitting < len(values) and len(listed(values[: fitting + 1])) <= LONGEST_LIST:
        fitting += 1
    return fitting


def edge(branch: Branch) -> str:
    """The words on the line that leads to a box.

    >>> edge(Threshold("<=", 125000)), edge(Threshold(">", 2015))
    ('≤ 125,000', '> 2015')
    >>> edge(Subset(("Manager", "Research Director", "Sales Executive", "Scientist")))
    'Manager, Research Director and 2 more'
    """
    if isinstance(branch, Threshold):
        words = answer(branch).replace("<=", "≤")
        is_large = isinstance(branch.at, int | float) and abs(branch.at) >= 10_000  # so no year
        return grouped(words) if is_large else words
    if isinstance(branch, Subset) and len(branch.values) > 1:
        return listed(branch.values, _how_many_fit(branch.values))
    return answer(branch)


def _box(position: Position, look: Look, colouring: Colouring, gains: bool) -> Box:
    tree = position.tree
    if tree is None:
        return Box(position, ("not drawn",), position.edge, Paint())
    title = _title(tree, look, position.is_end)
    paint = colouring.paint(tree) if position.is_end else Paint()
    if not tree.counts:
        return Box(position, (title,), title, paint)
    if isinstance(tree, Leaf):
        lines = [*look.leaf_lines(tree), f"leaf {position.first_leaf}: {look.rows(tree)}"]
    else:
        lines = [title, look.headline(tree), look.rows(tree)]
    if gains:
        lines.append(look.gains(tree))
    return Box(position, tuple(lines), f"{title}: {look.tally(tree)}", paint, colouring.bar(tree))


def _title(tree: Tree, look: Look, is_end: bool) -> str:
    if isinstance(tree, Leaf):
        return look.title(tree)
    return f"{shown(tree.attribute)} {hidden(tree)}" if is_end else shown(tree.attribute)
