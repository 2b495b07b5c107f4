"""Why one row got its label."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TypeAlias

from attrs import frozen

from id3ref.branches import branch_for
from id3ref.explaining.document import Text
from id3ref.family.c50.committee import Committee
from id3ref.family.c50.rule_set import WHOLE_VOTE, Rule, RuleSet
from id3ref.family.outcomes import outcome_of
from id3ref.model import Model, classify, require_model
from id3ref.observed import observed
from id3ref.prediction import blends, ends, probabilities, tested_value
from id3ref.rendering.looks import Look, look_of
from id3ref.rendering.words import condition, fixed, plural, shown
from id3ref.table.records import as_row
from id3ref.tree import Leaf, Node, Tree
from id3ref.values import Row, Value

Reasons: TypeAlias = Callable[[Row], Iterator[str]]  # the answer for a row, and then the reasons


def why(tree: Model, row: object) -> str:
    """The row's label, then each step of its path with the training rows that took it.

    For a rule set the steps are the rules that apply, and for a committee its trees' votes.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> print(why(build(weather(), "play"), {"outlook": "sunny", "humidity": "damp"}))
    no, because
      all rows  (no 5, yes 9)
      outlook = sunny  (no 3, yes 2)
      humidity = damp has no branch here, so the label is this node's majority
    """
    return why_for(tree)(row)


def why_for(model: Model) -> Callable[[object], str]:
    """`why` for many rows. What depends only on the model is worked out once.

    >>> print(why_for(Leaf("yes", {"yes": 4}))({}))
    yes, because
      all rows  (yes 4)
    """
    require_model(model)
    lines = _lines_of(model)

    def for_row(row: object) -> str:
        answer, *reasons = lines(as_row(row))
        return Text("\n  ".join([f"{answer}, because", *reasons]))

    return for_row


def _lines_of(model: Model) -> Reasons:
    if isinstance(model, RuleSet):
        return partial(_by_rules, model)
    if isinstance(model, Committee):
        return partial(_by_votes, model)
    real = observed(model)
    return _PathWriter(model, real, look_of(real)).lines


@frozen
class _PathWriter:
    """Follows rows down one tree."""

    tree: Tree
    real: Tree  # the same with the counts of real rows, whatever the class weights
    look: Look

    def lines(self, row: Row) -> Iterator[str]:
        label, here = classify(self.tree, row), self.real
        yield self.look.answer(Leaf(label))
        yield "all rows" + self._counts(here)
        while isinstance(here, Node):
            if blends(here, row):
                yield self._blended(here, row)
                break
            value = tested_value(here, row)
            branch = branch_for(here.branches, value)
            below = here.branches.get(branch)
            if below is None or (here.counts and not below.counts):
                yield self._no_branch(here, value)
                break
            fact, test = condition(here.attribute, value), condition(here.attribute, branch)
            yield (fact if fact == test else f"{fact}, so {test}") + self._counts(below)
            here = below
        yield from self._surprises(here, row, label)

    def _counts(self, tree: Tree) -> str:
        return f"  ({self.look.tally(tree)})" if tree.counts else ""

    def _no_branch(self, node: Node, value: Value) -> str:
        fact = condition(node.attribute, value) + (", which" if value is None else "")
        return f"{fact} has no branch here, so the label is this node's {outcome_of(node).usual}"

    def _blended(self, node: Node, row: Row) -> str:
        """These are the leaves' own shares, which decide the label, before C5.0 smooths them."""
        chances = probabilities(self.tree, row).items()
        shares = ", ".join(f"{shown(label)} {chance:.1%}" for label, chance in chances)
        leaves = plural(len(list(ends(node, row))), "leaf", "leaves")
        return (
            f"{condition(node.attribute, None)}, so the row goes down every branch in proportion; "
            f"the {leaves} it reaches give {shares}"
        )

    def _surprises(self, end: Tree, row: Row, label: Value) -> Iterator[str]:
        """Why the label is not the one that the last line leads a reader to expect."""
        is_blended = isinstance(end, Node) and blends(end, row)
        counts = probabilities(self.tree, row) if is_blended else end.counts
        is_outnumbered = counts.get(label, 0) < max(counts.values(), default=0)
        if is_outnumbered and self.tree.schema and self.tree.schema.class_weights:
            yield f"{shown(label)} is outnumbered there, but the class weights favour it"
        elif not is_blended and label != end.label:
            yield f"the labels tie there, and {shown(label)} is the majority of all rows"


def premise(rule: Rule) -> str:
    """When a rule applies.

    >>> premise(Rule([], "no", covered=4, correct=3))
    'it always applies'
    """
    tests = [condition(each.attribute, each.test) for each in rule.conditions]
    return " and ".join(tests) or "it always applies"


def _by_rules(rule_set: RuleSet, row: Row) -> Iterator[str]:
    label, applying = rule_set.classify(row), rule_set.applying(row)
    yield shown(label)
    if not applying:
        yield f"no rule applies, and {shown(label)} is the default class"
        return
    for rule in applying:
        vote = f"votes {fixed(rule.vote / WHOLE_VOTE, 3)} for {shown(rule.label)}"
        yield f"rule {rule_set.rules.index(rule) + 1} {vote}: {premise(rule)}"
    totals = rule_set.totals(applying)
    yield _in_all({each: total / WHOLE_VOTE for each, total in totals.items()})


def _by_votes(committee: Committee, row: Row) -> Iterator[str]:
    yield shown(committee.classify(row))
    for number, vote in enumerate(committee.votes(row), start=1):
        yield f"tree {number} votes {fixed(vote.confidence, 3)} for {shown(vote.label)}"
    yield _in_all(committee.totals(row))


def _in_all(totals: Mapping[Value, float]) -> str:
    sums = [f"{fixed(total, 3)} for {shown(label)}" for label, total in totals.items() if total]
    return f"the votes add up to {', '.join(sums)}"
