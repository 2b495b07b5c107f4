"""What J48 does to a grown tree: it collapses it, then prunes it and raises subtrees."""

from collections.abc import Mapping
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from id3ref.branches import Branch, Threshold, sides
from id3ref.family.c45.estimates import expected_errors, training_errors
from id3ref.family.c45.tolerance import at_most
from id3ref.prediction import best_first
from id3ref.table.problem import Problem
from id3ref.table.sample import Sample
from id3ref.tree import Leaf, Node, Tree
from id3ref.values import Counts, add_up, size
from id3ref.walking import fold, split_of, subtrees

LEEWAY = 0.1  # a simpler tree wins unless it is expected to make this many more errors
_LEAST_SAVING = 1e-3  # a subtree that saves fewer training errors than this is collapsed

PrunedForm: TypeAlias = Literal["leaf", "split", "largest branch"]


class Assessed(NamedTuple):
    """A subtree, and the errors of its leaves."""

    tree: Tree
    errors: float


class PruningDecision(NamedTuple):
    """The forms that were weighed for one node, and the form that it was given."""

    node: Node  # as it stood before
    by: Literal["training errors", "expected errors"]
    chosen: PrunedForm
    as_leaf: Assessed
    as_split: Assessed  # the same split, over subtrees that are pruned already
    as_largest_branch: Assessed | None = None  # that branch alone, with all the node's rows


class PrunedSubtree(NamedTuple):
    """A pruned subtree, with the decisions that led to it in the order that they were made."""

    tree: Tree
    errors: float
    log: tuple[PruningDecision, ...] = ()


class _Reached(NamedTuple):
    """A subtree, and the rows that reach it."""

    tree: Tree
    rows: Sample


def collapse(tree: Tree, problem: Problem) -> PrunedSubtree:
    """Make a leaf of each subtree that gets no more of the training rows right than a leaf would.

    >>> from id3ref.table.problem import pose
    >>> problem = pose([{"a": "p", "y": "N"}, {"a": "q", "y": "N"}], "y")
    >>> leaf = Leaf("N", {"N": 1})
    >>> collapse(Node("a", {"p": leaf, "q": leaf}, "N", {"N": 2}), problem).tree
    Leaf(label='N', counts={'N': 2})
    """
    collapsed: PrunedSubtree = fold(tree, subtrees, partial(_collapsed, problem))
    return collapsed


def _collapsed(
    problem: Problem, tree: Tree, below: Mapping[Branch, PrunedSubtree]
) -> PrunedSubtree:
    as_leaf = Assessed(_leaf(tree.counts), training_errors(tree.counts))
    if isinstance(tree, Leaf):
        return PrunedSubtree(as_leaf.tree, as_leaf.errors)
    as_split = _joined(tree.attribute, _every_branch(tree, problem), tree.counts, below)
    saves_errors = as_split.errors < as_leaf.errors - _LEAST_SAVING
    chosen: PrunedForm = "split" if saves_errors else "leaf"
    decision = PruningDecision(tree, "training errors", chosen, as_leaf, as_split)
    # Either way, the node above is weighed against the errors of the leaves as they were grown.
    result = as_split if saves_errors else as_leaf
    return PrunedSubtree(result.tree, as_split.errors, (*_logs(below), decision))


def _every_branch(node: Node, problem: Problem) -> tuple[Branch, ...]:
    """A grown node lacks the branches that none of its rows take."""
    first = next(iter(node.branches))
    if isinstance(first, Threshold):
        return sides(first.at, slack=first.slack)
    return tuple(value for value in problem.values(node.attribute) if value is not None)


class PessimisticPruning(NamedTuple):
    """Pruning by the errors to expect on new rows. The lower the confidence, the more is pruned."""

    confidence: float
    raising: bool  # a node may be replaced by its largest branch
    recounting: bool = False  # the log gives that branch its new counts, which only a lesson needs

    def prune(self, tree: Tree, rows: Sample) -> PrunedSubtree:
        """Send the rows down a tree, and prune it from the leaves up.

        >>> from id3ref.table.problem import pose
        >>> from id3ref.table.sample import sample
        >>> rows = sample(pose([{"a": "p", "y": "N"}, {"a": "q", "y": "N"}], "y"))
        >>> tree = Node("a", {"p": Leaf("N"), "q": Leaf("N")}, "N")
        >>> pruned = PessimisticPruning(0.25, raising=True).prune(tree, rows)
        >>> pruned.tree, pruned.errors, pruned.log[-1].as_split.errors
        (Leaf(label='N', counts={'N': 2}), 1.0, 1.5)
        """
        return fold(_Reached(tree, rows), _reached_below, self._pruned)

    def _pruned(self, here: _Reached, below: Mapping[Branch, PrunedSubtree]) -> PrunedSubtree:
        node, rows = here.tree, here.rows
        as_leaf = self._as_leaf(rows.counts)
        if isinstance(node, Leaf):
            return PrunedSubtree(as_leaf.tree, as_leaf.errors)
        as_split = _joined(node.attribute, tuple(node.branches), rows.counts, below)
        largest = _largest_branch(as_split.tree)
        raised = self._assess(largest, rows) if self.raising else None
        chosen = _simplest(as_leaf, as_split, raised)
        decision = PruningDecision(node, "expected errors", chosen, as_leaf, as_split, raised)
        log = (*_logs(below), decision)
        if chosen == "largest branch":  # it has more rows now, so it is pruned afresh
            again = self.prune(largest, rows)
            return PrunedSubtree(again.tree, again.errors, log + again.log)
        result = as_leaf if chosen == "leaf" else as_split
        return PrunedSubtree(result.tree, result.errors, log)

    def _assess(self, tree: Tree, rows: Sample) -> Assessed:
        """A subtree, and the errors that it would have with these rows."""

        def errors(here: _Reached, below: Mapping[Branch, float]) -> float:
            if isinstance(here.tree, Leaf):
                return expected_errors(here.rows.counts, self.confidence)
            return add_up(list(below.values()))

        def recounted(here: _Reached, below: Mapping[Branch, Assessed]) -> Assessed:
            if isinstance(here.tree, Leaf):
                return self._as_leaf(here.rows.counts)
            return _joined(here.tree.attribute, tuple(below), here.rows.counts, below)

        if self.recounting:
            return fold(_Reached(tree, rows), _reached_below, recounted)
        return Assessed(tree, fold(_Reached(tree, rows), _reached_below, errors))

    def _as_leaf(self, counts: Counts) -> Assessed:
        return Assessed(_leaf(counts), expected_errors(counts, self.confidence))


def _simplest(as_leaf: Assessed, as_split: Assessed, raised: Assessed | None) -> PrunedForm:
    """The simplest form that is about as good as any."""
    fewest = min(as_split.errors, raised.errors) if raised else as_split.errors
    if at_most(as_leaf.errors, fewest + LEEWAY):
        return "leaf"
    if raised and at_most(raised.errors, as_split.errors + LEEWAY):
        return "largest branch"
    return "split"


def _joined(
    attribute: str,
    branches: tuple[Branch, ...],
    counts: Counts,
    below: Mapping[Branch, Assessed | PrunedSubtree],
) -> Assessed:
    """A node over some subtrees. A branch that no row takes is a leaf with the node's label."""
    label = best_first(counts)
    trees = {branch: below[branch].tree if branch in below else Leaf(label) for branch in branches}
    errors = add_up([subtree.errors for subtree in below.values()])
    return Assessed(Node(attribute, trees, label, counts, blend=True), errors)


def _logs(below: Mapping[Branch, PrunedSubtree]) -> tuple[PruningDecision, ...]:
    return tuple(decision for subtree in below.values() for decision in subtree.log)


def _reached_below(here: _Reached) -> dict[Branch, _Reached]:
    if isinstance(here.tree, Leaf):
        return {}
    parts = here.rows.divide(split_of(here.tree))
    return {branch: _Reached(here.tree.branches[branch], rows) for branch, rows in parts.items()}


def _largest_branch(tree: Tree) -> Tree:
    """The subtree with the most rows; the last, if several have as many."""
    largest, *rest = subtrees(tree).values()
    for subtree in rest:
        if at_most(size(largest.counts), size(subtree.counts)):
            largest = subtree
    return largest


def _leaf(counts: Counts) -> Leaf:
    return Leaf(best_first(counts), counts)
