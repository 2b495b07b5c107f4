"""The lesson of C5.0: grouped values, two kinds of pruning, and what is made of the tree."""

from collections.abc import Iterator
from functools import cached_property

from attrs import frozen

from id3ref.explaining import cost_pruning
from id3ref.explaining.arithmetic import Arithmetic
from id3ref.explaining.blocks import Block, Grid, Heading, Idea, left_out
from id3ref.explaining.c50_choice import C50Choice
from id3ref.explaining.c50_estimates import local_figures
from id3ref.explaining.c50_history import C50History
from id3ref.explaining.c50_pruning import figures_of, how_it_prunes
from id3ref.explaining.formulas import Formatter
from id3ref.explaining.lesson import Lesson, Working, uncut
from id3ref.explaining.nodes import GrownNode, ends_of
from id3ref.explaining.path import premise
from id3ref.family.c50.classifying import winner
from id3ref.family.c50.committee import Committee
from id3ref.family.c50.rule_set import WHOLE_VOTE, RuleSet
from id3ref.family.criteria import ENTROPY
from id3ref.model import Model
from id3ref.rendering.words import fixed, plural, shown
from id3ref.tree import Leaf, Node, Tree
from id3ref.walking import count_leaves

_RULES = Idea(
    "Each path in the tree becomes a rule, and drops the conditions that do not make it more "
    "accurate. C5.0 keeps the rules that together describe the labels most briefly. All the rules "
    "that apply to a row vote on it. A rule's vote is (right + 1) ÷ (covered + 2)."
)
_BOOSTING = Idea(
    "Boosting makes more trees in the same way. Before each, it moves weight from the rows that "
    "the last tree got right to those that it got wrong. Each tree then votes for the label that "
    "it predicts, with the probability that it gives that label."
)


@frozen(slots=False, eq=False)
class C50Lesson(Lesson):
    """For a rule set or a committee, it works through the tree that they start from.

    >>> from id3ref import c50, explain
    >>> from id3ref.examples import weather
    >>> "gain ratio = 0.2467 ÷ 1.5774 = 0.156" in explain(weather(), "play", algorithm=c50())
    True
    """

    history: C50History
    learned: Model

    @property
    def model(self) -> Model:
        return self.learned

    def kept(self) -> frozenset[int]:
        return self._kept

    @cached_property
    def _kept(self) -> frozenset[int]:
        left = set(map(id, uncut(self.history.capping.grown, self.finished)))
        return frozenset(key for key, own in self.history.nodes.items() if id(own.tidied) in left)

    def working(self, node: GrownNode, formatter: Formatter) -> Working:
        history, settings = self.history, self.history.settings
        impurity = tuple(Arithmetic(formatter, ENTROPY).mixture(node.rows.counts))
        choice = C50Choice(node, node.rows._replace(problem=history.table), settings, formatter)
        decision = list(choice.decision())
        replaced = history.nodes[id(node.tree)].replaced
        if replaced and isinstance(node.tree, Node):
            decision.append("That split was grown first, but it did not survive local pruning.")
            decision += local_figures(replaced, settings, self.problem, formatter)
            decision.append(f"So this node splits on {shown(node.tree.attribute)} instead.")
        return Working(impurity, tuple(choice.trials()), tuple(decision))

    def why_this_size(self, formatter: Formatter) -> Iterator[Block]:
        if isinstance(self.grown, Node):
            yield from how_it_prunes(self.history, formatter)
            yield from cost_pruning.how_it_prunes(self.history.capping, formatter)

    def pruning_at(self, node: GrownNode, formatter: Formatter) -> Iterator[Block]:
        yield from figures_of(node.tree, self.history, self.problem, formatter)
        tidied = self.history.nodes[id(node.tree)].tidied
        if tidied:
            yield from cost_pruning.figures_at(
                self.history.capping, tidied, self.problem, formatter
            )

    def afterword(self, formatter: Formatter) -> Iterator[Block]:
        if isinstance(self.learned, RuleSet):
            yield from _about_rules(self.learned, formatter)
            return
        yield from _about_ties(self.finished)
        if isinstance(self.learned, Committee):
            yield from _about_committee(self.learned, formatter)


def _about_ties(tree: Tree) -> Iterator[Block]:
    """C5.0 breaks a tie in one way when it labels a leaf, and in another when it predicts."""
    leaves = [end.leaf for end in ends_of(tree)]
    if any(winner(leaf.counts, tree.label) != leaf.label for leaf in leaves):
        yield (
            f"Where labels tie in a leaf, the leaf shows the first. But if {shown(tree.label)} is "
            "among them, C5.0 predicts that, since it is the commonest label of all the rows."
        )


def _about_rules(rule_set: RuleSet, formatter: Formatter) -> Iterator[Block]:
    yield Heading("The rules that are made of the tree", 2)
    yield "These rules make the predictions. The tree was only the way to find them."
    yield _RULES
    lines = [
        [
            str(number),
            premise(rule),
            shown(rule.label),
            str(rule.covered),
            str(rule.correct),
            fixed(rule.vote / WHOLE_VOTE, 3),
        ]
        for number, rule in enumerate(rule_set.rules[: formatter.most_lines], start=1)
    ]
    if lines:
        yield Grid(["rule", "if", "then", "covered", "right", "vote"], lines)
    if len(rule_set.rules) > len(lines):
        yield left_out(plural(len(rule_set.rules) - len(lines), "more rule"), "max_items")
    yield f"A row to which no rule applies gets the default class, {shown(rule_set.label)}."


def _about_committee(committee: Committee, formatter: Formatter) -> Iterator[Block]:
    yield Heading("The committee that starts with this tree", 2)
    yield _BOOSTING
    if len(committee.trees) == 1:
        yield (
            "Here only this tree is kept. Boosting stops when a tree is right or wrong on too many "
            "rows to go on from, and it needs three trees for a vote."
        )
        return
    lines = [
        [
            str(number),
            "" if isinstance(tree, Leaf) else shown(tree.attribute),
            str(count_leaves(tree)),
        ]
        for number, tree in enumerate(committee.trees[: formatter.most_lines], start=1)
    ]
    yield Grid(["tree", "first split", "leaves"], lines)
    if len(committee.trees) > len(lines):
        yield left_out(plural(len(committee.trees) - len(lines), "more tree"), "max_items")
