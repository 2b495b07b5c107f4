"""The ways to walk, fold and unfold a tree.

Threshold trees can be far deeper than Python's call stack, so nothing here recurses.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

from id3ref.branches import Branch, Split, Subset, Threshold
from id3ref.errors import Id3Error
from id3ref.frozen_map import Spread
from id3ref.tree import Leaf, Node, Tree
from id3ref.tree import assemble as assemble  # stored pickles of trees name it in this module

MAX_DEPTH = 2000
TOO_DEEP = (
    f"the tree is more than {MAX_DEPTH} levels deep, which is the limit; "
    "set `max_depth=`, or leave out a column that numbers the rows"
)

Own = TypeVar("Own")
Seed = TypeVar("Seed")
Result = TypeVar("Result")


class Visit(NamedTuple):
    """A place in a tree, and how it was reached."""

    tree: Tree
    depth: int = 0
    parent: Node | None = None
    branch: Branch = None


def walk(tree: Tree) -> Iterator[Visit]:
    """Every node and leaf in reading order: a node, then each of its subtrees.

    >>> [visit.depth for visit in walk(Node("a", {"p": Leaf("Y"), "q": Leaf("N")}, "N"))]
    [0, 1, 1]
    """
    stack = [Visit(tree)]
    while stack:
        visit = stack.pop()
        yield visit
        node, depth = visit.tree, visit.depth
        if isinstance(node, Node):
            below = [Visit(child, depth + 1, node, key) for key, child in node.branches.items()]
            stack += reversed(below)


def nodes_of(tree: Tree) -> Iterator[Node]:
    """The nodes alone, in reading order.

    >>> [node.attribute for node in nodes_of(Node("a", {"p": Leaf("Y")}, "Y"))]
    ['a']
    """
    stack = [tree]
    while stack:
        here = stack.pop()
        if isinstance(here, Node):
            yield here
            stack += reversed(list(here.branches.values()))


def subtrees(tree: Tree) -> Mapping[Branch, Tree]:
    """The branches of a node; a leaf has none.

    >>> subtrees(Leaf("yes"))
    {}
    """
    return tree.branches if isinstance(tree, Node) else {}


class _Unfinished(NamedTuple, Generic[Own, Seed, Result]):
    """What a recursive call would keep while it waits for the calls below it."""

    branch: Branch  # that leads here
    own: Own
    waiting: Iterator[tuple[Branch, Seed]]
    finished: dict[Branch, Result]


def fold(
    seed: Seed,
    children: Callable[[Seed], Mapping[Branch, Seed]],
    combine: Callable[[Seed, dict[Branch, Result]], Result],
) -> Result:
    """Work from the leaves up: `combine` is given each seed and its children's results.

    >>> tree = Node("a", {"p": Leaf("Y"), "q": Leaf("N")}, "N")
    >>> fold(tree, subtrees, lambda here, leaves: sum(leaves.values()) if leaves else 1)
    2
    """
    stack: list[_Unfinished[Seed, Seed, Result]]
    stack = [_Unfinished(None, seed, iter(children(seed).items()), {})]
    while True:
        top = stack[-1]
        following = next(top.waiting, None)
        if following is not None:
            branch, child = following
            stack.append(_Unfinished(branch, child, iter(children(child).items()), {}))
            continue
        result = combine(top.own, top.finished)
        stack.pop()
        if not stack:
            return result
        stack[-1].finished[top.branch] = result


class Fork(NamedTuple, Generic[Seed]):
    """A node in the making: its split, the leaf that it would otherwise be, and further seeds."""

    split: Split
    leaf: Leaf
    seeds: Mapping[Branch, Seed]


def unfold(grow: Callable[[Seed], Leaf | Fork[Seed]], seed: Seed) -> Tree:
    """Work from the root down: `grow` turns a seed into a leaf, or a fork with further seeds.

    >>> def halve(n):
    ...     return Leaf(n) if n < 2 else Fork(Split("half"), Leaf(n), {"low": n // 2})
    >>> [visit.tree.label for visit in walk(unfold(halve, 8))]
    [8, 4, 2, 1]
    """
    root = grow(seed)
    if isinstance(root, Leaf):
        return root
    stack: list[_Unfinished[Fork[Seed], Seed, Tree]]
    stack = [_Unfinished(None, root, iter(root.seeds.items()), {})]
    while len(stack) <= MAX_DEPTH:
        top = stack[-1]
        for branch, child in top.waiting:
            grown = grow(child)
            if not isinstance(grown, Leaf):
                stack.append(_Unfinished(branch, grown, iter(grown.seeds.items()), {}))
                break  # the rest of these branches wait until this one is finished
            top.finished[branch] = grown
        else:
            split, leaf, _ = top.own
            node = Node(split.attribute, top.finished, leaf.label, leaf.counts, split.blend)
            stack.pop()
            if not stack:
                return node
            stack[-1].finished[top.branch] = node
    raise Id3Error(TOO_DEEP)


def split_of(node: Node) -> Split:
    """The split that a node makes.

    >>> split_of(Node("a", {"p": Leaf("Y"), "q": Leaf("N")}, "N"))
    Split(attribute='a', branches=('p', 'q'), blend=False)
    """
    return Split(node.attribute, tuple(node.branches), node.blend)


def splits_by_value(node: Node) -> bool:
    """Is it a split of plain ID3, where a row takes the branch of its own value or none?

    >>> splits_by_value(Node("a", {"p": Leaf("Y"), "q": Leaf("N")}, "N"))
    True
    """
    tests = [branch for branch in node.branches if isinstance(branch, Threshold | Subset)]
    return not tests and not node.blend


def as_leaf(tree: Tree) -> Leaf:
    """The leaf that is left when a tree is pruned away.

    >>> as_leaf(Node("a", {"p": Leaf("Y")}, "Y", {"Y": 1}))
    Leaf(label='Y', counts={'Y': 1})
    """
    return Leaf(tree.label, tree.counts)


def count_leaves(tree: Tree) -> int:
    """How many leaves a tree has. Each split puts a leaf for each branch in the place of one.

    >>> count_leaves(Node("a", {"p": Leaf("Y"), "q": Leaf("N")}, "N"))
    2
    """
    return 1 + sum([len(node.branches) - 1 for node in nodes_of(tree)])


def is_regression(tree: Tree) -> bool:
    """Do its leaves give means?

    >>> is_regression(Leaf(2.5, Spread({2.5: 4}, 1.25))), is_regression(Leaf("yes"))
    (True, False)
    """
    return isinstance(tree.counts, Spread)


def require_tree(tree: object) -> Tree:
    """Refuse what is not one tree, such as a rule set or the nested form.

    >>> require_tree({"windy": {"no": "play"}})
    Traceback (most recent call last):
    id3ref.errors.Id3Error: a dict is not a tree; use build, load or from_dict
    """
    if isinstance(tree, Tree):
        return tree
    is_other_model = hasattr(tree, "splits")
    cure = (
        "this needs a model that is one tree" if is_other_model else "use build, load or from_dict"
    )
    raise Id3Error(f"a {type(tree).__name__} is not a tree; {cure}")


def require_counts(tree: Tree) -> None:
    """Refuse a tree that does not know its training rows.

    >>> require_counts(Leaf("yes", {"yes": 4}))
    """
    require_tree(tree)
    if not tree.counts:
        raise Id3Error("this tree has no label counts; use one from build or load, not from_dict")
