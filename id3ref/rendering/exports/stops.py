"""What every export needs to know of a model: where a row can stop, and what it must hold."""

from collections.abc import Iterator, Mapping
from itertools import count

from attrs import evolve, frozen

from id3ref.branches import Branch, kind_tested
from id3ref.family.c50.committee import Committee
from id3ref.frozen_map import FrozenMap
from id3ref.model import Model, answers_by_leaf, splits_of
from id3ref.prediction import tests_codes
from id3ref.schema import Schema
from id3ref.tree import Leaf, Node, Tree
from id3ref.values import Counts, size
from id3ref.walking import fold, subtrees


@frozen(eq=False)
class RowStop:
    """A leaf or a node, with the answer for a row that ends there."""

    tree: Tree
    number: int  # of a leaf among the leaves, or of a node among the nodes
    counts: Counts  # its own; or, if no training row got here, its parent's
    below: Mapping[Branch, "RowStop"]
    share: float = 1.0  # of its parent's rows


def stops_of(tree: Tree) -> RowStop:
    """The stop at the root, with all the others below it.

    >>> tree = Node("x", {"p": Leaf("no", {"no": 2}), "q": Leaf("no")}, "no", {"no": 2})
    >>> [(stop.number, stop.counts, stop.share) for stop in stops_of(tree).below.values()]
    [(1, {'no': 2}, 1.0), (2, {'no': 2}, 0.0)]
    """
    leaves, nodes = count(1), count(1)  # `fold` finishes the leaves in reading order

    def finish(here: Tree, below: dict[Branch, RowStop]) -> RowStop:
        number = next(leaves if isinstance(here, Leaf) else nodes)
        placed = FrozenMap((branch, _under(here, stop)) for branch, stop in below.items())
        return RowStop(here, number, here.counts, placed)

    return fold(tree, subtrees, finish)


def _under(parent: Tree, stop: RowStop) -> RowStop:
    if not stop.counts or not parent.counts:
        return evolve(stop, counts=parent.counts, share=0.0)
    return evolve(stop, share=size(stop.counts) / size(parent.counts))


def voters(model: Tree | Committee) -> tuple[Tree, ...]:
    """The trees that answer by C5.0's rules. Any other algorithm's tree has none.

    >>> voters(Leaf("yes")), voters(Committee([Leaf("yes")]))
    ((), (Leaf(label='yes', counts={}),))
    """
    if isinstance(model, Committee):
        return model.trees
    return () if answers_by_leaf(model) else (model,)


def tests_in(model: Model) -> Iterator[Node]:
    """Every test that a model makes, even in a rule, as a node with nothing below it.

    >>> [node.attribute for node in tests_in(Node("x", {"p": Leaf("no")}, "no"))]
    ['x']
    """
    for split in splits_of(model):
        branches = dict.fromkeys(split.branches, Leaf(None))
        yield Node(split.attribute, branches, None, blend=split.blend)


def kind_needed(node: Node, schema: Schema | None = None) -> str:
    """What `classify` accepts at a node: a kind of value, a `whole number`, or `anything`.

    >>> kind_needed(Node("x", {1: Leaf("no"), 2: Leaf("yes")}, "no"))
    'whole number'
    """
    kind = kind_tested(node.branches)
    return "whole number" if kind == "number" and tests_codes(node, schema) else kind or "anything"
