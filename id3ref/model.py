"""A model is a tree, a rule set or a committee. This is all that its users need to know of it.

Each has a `schema`, the label `counts` of its training rows and a default `label`. For the rest,
`predictor` gives one small interface, so that predicting and evaluating are written only once.
"""

from collections.abc import Iterator
from typing import NamedTuple, Protocol, TypeAlias, TypeGuard

from id3ref import prediction
from id3ref.branches import Split
from id3ref.family.c50 import classifying
from id3ref.family.c50.committee import Committee
from id3ref.family.c50.rule_set import RuleSet
from id3ref.table.records import as_row
from id3ref.tree import Leaf, Node, Tree
from id3ref.values import Value
from id3ref.walking import count_leaves, is_regression, nodes_of, require_tree, split_of

Model: TypeAlias = Tree | RuleSet | Committee


class Predictor(Protocol):
    """What every kind of model can do."""

    def splits(self) -> Iterator[Split]:
        """Every test that it makes of a row."""

    def classify(self, row: object) -> Value:
        """Its label for a row."""

    def probabilities(self, row: object) -> dict[Value, float]:
        """Its probability of each label for a row."""


class _CountingTree(NamedTuple):
    """A tree whose probabilities are the shares of the labels in its leaves."""

    tree: Tree

    def splits(self) -> Iterator[Split]:
        return map(split_of, nodes_of(self.tree))

    def classify(self, row: object) -> Value:
        return prediction.classify(self.tree, row)

    def probabilities(self, row: object) -> dict[Value, float]:
        return prediction.probabilities(self.tree, row)


class _SmoothedTree(_CountingTree):
    """A tree of C5.0, which moves those shares a little towards the root's."""

    def classify(self, row: object) -> Value:
        return classifying.classify(self.tree, as_row(row))

    def probabilities(self, row: object) -> dict[Value, float]:
        return classifying.probabilities(self.tree, as_row(row))


def predictor(model: Model) -> Predictor:
    """The interface of a model. Anything else, such as the nested form, is refused.

    >>> predictor(Leaf("yes", {"no": 1, "yes": 3})).probabilities({})
    {'no': 0.25, 'yes': 0.75}
    """
    if isinstance(model, RuleSet | Committee):
        return model
    tree = require_tree(model)
    return _CountingTree(tree) if answers_by_leaf(tree) else _SmoothedTree(tree)


def require_model(model: object) -> None:
    """Refuse what is no model.

    >>> require_model({"windy": {"no": "play"}})
    Traceback (most recent call last):
    id3ref.errors.Id3Error: a dict is not a tree; use build, load or from_dict
    """
    if not isinstance(model, RuleSet | Committee):
        require_tree(model)


def answers_by_leaf(model: Model) -> TypeGuard[Tree]:
    """Is it a tree that gives each row the very label of its leaf? C5.0 may break a tie otherwise.

    >>> answers_by_leaf(Leaf("yes"))
    True
    """
    if not isinstance(model, (Node, Leaf)):
        return False
    return model.schema is None or not model.schema.smoothed


def classify(tree: Model, row: object) -> Value:
    """A model's label for one row. A value with no branch gets the majority of its node.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> classify(build(weather(), "play"), {"outlook": "sunny", "humidity": "high"})
    'no'
    """
    if answers_by_leaf(tree):  # a service calls this for every request, so it skips a step
        return prediction.classify(tree, row)
    return predictor(tree).classify(row)


def probabilities(tree: Model, row: object) -> dict[Value, float]:
    """A model's probability of each label for one row.

    In a tree, these are the shares of the labels among the training rows that ended where this
    row does. They are the rows as the table had them, whatever the class weights.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> probabilities(build(weather(), "play", max_depth=1), {"outlook": "sunny"})
    {'no': 0.6, 'yes': 0.4}
    """
    return predictor(tree).probabilities(row)


def leaf_number(tree: Model, row: object) -> int | None:
    """Which leaf a row reaches, counting from 1 in the order in which they are printed.

    It is None for a row that reaches no single leaf, because one of its values has no branch.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> tree = build(weather(), "play")
    >>> leaf_number(tree, {"outlook": "rainy", "windy": "TRUE"})
    3
    >>> print(leaf_number(tree, {"outlook": "foggy"}))
    None
    """
    here, cells, leaves_before = require_tree(tree), as_row(row), 0
    while isinstance(here, Node):
        taken = prediction.branch_of(here, cells)
        if taken not in here.branches:
            prediction.refuse_fraction(here, cells, tree.schema)
            return None
        earlier = list(here.branches.values())[: list(here.branches).index(taken)]
        leaves_before += sum(map(count_leaves, earlier))
        here = here.branches[taken]
    return leaves_before + 1


def splits_of(model: Model) -> Iterator[Split]:
    """Every test that a model makes of a row.

    >>> [split.attribute for split in splits_of(Node("windy", {"no": Leaf("play")}, "play"))]
    ['windy']
    """
    return predictor(model).splits()


def gives_amounts(model: Model) -> bool:
    """Is it a regression tree?

    >>> gives_amounts(Leaf("yes", {"yes": 4}))
    False
    """
    return isinstance(model, Tree) and is_regression(model)


def gives_probabilities(model: Model) -> bool:
    """Does it predict classes, and know its training rows? A tree from `from_dict` does not.

    >>> gives_probabilities(Leaf("yes", {"yes": 4})), gives_probabilities(Leaf("yes"))
    (True, False)
    """
    return bool(model.counts) and not gives_amounts(model)
