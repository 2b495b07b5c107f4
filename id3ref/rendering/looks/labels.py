"""What a view says of a tree that predicts classes."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from attrs import frozen

from id3ref.id3 import entropy_of, gain_of
from id3ref.rendering import words
from id3ref.rendering.words import fixed, grouped, percent, plural, shown
from id3ref.tree import Leaf, Tree
from id3ref.values import Value, merged, size
from id3ref.walking import subtrees

if TYPE_CHECKING:  # only pictures need colours, so an outline does not wait for them to load
    from id3ref.rendering.colours import Colouring


@frozen(eq=False, repr=False)
class LabelLook:
    """For classes: each part of the tree is described by its own label.

    >>> leaf = Leaf("yes", {"no": 1, "yes": 3})
    >>> LabelLook(leaf).tally(leaf), LabelLook(leaf).headline(leaf)
    ('no 1, yes 3', 'yes: 75%')
    """

    root: Tree

    def about(self, label: Value, ends: Sequence[Tree]) -> "LabelLook":
        """The look that follows one label's rate through the `ends`, where the view stops.

        With no label given, it is the rarer of two. Rates say nothing if every end is pure.
        """
        counts = self.root.counts
        if label is not None:
            return RateLook(self.root, label)
        if len(counts) == 2 and any(len(end.counts) > 1 for end in ends):
            first, second = counts
            return RateLook(self.root, first if counts[first] < counts[second] else second)
        return self

    def answer(self, tree: Tree) -> str:
        """What a leaf predicts."""
        return shown(tree.label)

    def title(self, tree: Tree) -> str:
        """The answer, as rules and pictures give it."""
        return self.answer(tree)

    def tally(self, tree: Tree) -> str:
        """Its training rows, for an outline."""
        return words.tally(tree.counts)

    def headline(self, tree: Tree) -> str:
        """The one figure that a picture gives first."""
        return self._rate(tree, tree.label)

    def leaf_lines(self, leaf: Leaf) -> list[str]:
        """What a picture says of a leaf, the main thing first."""
        return [self.title(leaf), self.headline(leaf)]

    def rows(self, tree: Tree) -> str:
        """Its training rows, for a picture: by label only while that is easy to read."""
        is_small = size(self.root.counts) < 1000 and len(self.tally(tree)) <= 30
        if is_small and len(tree.counts) > 1:
            return self.tally(tree)
        return grouped(plural(size(tree.counts), "row"))

    def gains(self, tree: Tree) -> str:
        """How mixed it is, and how much of that its split removes."""
        entropy = f"entropy {fixed(entropy_of(tree.counts), 3)}"
        parts = [below.counts for below in subtrees(tree).values() if below.counts]
        return f"{entropy}, gain {fixed(gain_of(parts), 3)}" if parts else entropy

    def fit(self, leaf: Leaf) -> str:
        """How well a rule fits its rows, beside the whole table."""
        return f"confidence {self._against_overall(leaf, leaf.label)}"

    def likeness(self, leaf: Leaf) -> Hashable:
        """Leaves may share a rule if this is equal: their label, and the rate of every label."""
        rows = Fraction(size(leaf.counts))
        rates = frozenset((label, Fraction(n) / rows) for label, n in leaf.counts.items())
        return leaf.label, rates

    def pooled(self, leaves: Sequence[Leaf]) -> Leaf:
        """One leaf for several that are alike."""
        return Leaf(leaves[0].label, merged(leaf.counts for leaf in leaves))

    def colouring(self, ends: Sequence[Tree]) -> "Colouring":
        """The colours for a picture that stops at these leaves and nodes."""
        from id3ref.rendering.colours import by_label

        return by_label(
            label for tree in [self.root, *ends] for label in [*tree.counts, tree.label]
        )

    def _rate(self, tree: Tree, label: Value) -> str:
        return f"{self._named(label)}: {percent(rate(tree, label), digits=1)}"

    def _against_overall(self, tree: Tree, label: Value) -> str:
        return f"{percent(rate(tree, label))} against {percent(rate(self.root, label))} overall"

    def _named(self, label: Value) -> str:
        """A label such as 1 says nothing beside a rate, so the target's name goes with it."""
        schema = self.root.schema
        if schema is None or not words.looks_numeric(label):
            return shown(label)
        is_the_event = label == 1 and set(self.root.counts) == {0, 1}
        return shown(schema.target) if is_the_event else words.condition(schema.target, label)


@frozen(eq=False, repr=False)
class RateLook(LabelLook):
    """For classes of which one matters: each part of the tree is described by that label's rate.

    >>> leaf = Leaf("no", {"no": 3, "yes": 1})
    >>> LabelLook(leaf).about(None, [leaf]).headline(leaf)
    'yes: 25%'
    """

    label: Value

    def headline(self, tree: Tree) -> str:
        return self._rate(tree, self.label)

    def leaf_lines(self, leaf: Leaf) -> list[str]:
        return [self.headline(leaf), f"predicts {self.title(leaf)}"]

    def fit(self, leaf: Leaf) -> str:
        confidence = percent(rate(leaf, leaf.label))
        compared = self._against_overall(leaf, self.label)
        return f"confidence {confidence}; {self._named(self.label)}: {compared}"

    def colouring(self, ends: Sequence[Tree]) -> "Colouring":
        from id3ref.rendering.colours import by_level

        return by_level(lambda tree: rate(tree, self.label), self.headline, self.root, ends)


def rate(tree: Tree, label: Value) -> float:
    """The share of its rows that have the label.

    >>> rate(Leaf("no", {"no": 3, "yes": 1}), "yes")
    0.25
    """
    return tree.counts.get(label, 0) / size(tree.counts)
