"""A model as a module that needs nothing else, in any language that has a `Syntax`.

The module has two halves. The first is copied from the language's template, and holds what is the
same for every model of a kind. The second is written here: the trees as nested ifs, or the rules.
"""

import re
from collections.abc import Sequence
from importlib.resources import files

from attrs import frozen

from id3ref.family.c50.classifying import TIE
from id3ref.family.c50.rule_set import Rule, RuleSet
from id3ref.model import Model, gives_probabilities
from id3ref.observed import observed
from id3ref.rendering.exports.comparisons import comparison
from id3ref.rendering.exports.ifs import NestedIfs
from id3ref.rendering.exports.stops import kind_needed, tests_in, voters
from id3ref.rendering.exports.syntax import Syntax
from id3ref.tree import Tree
from id3ref.values import TOLERANCE, Value
from id3ref.walking import nodes_of


@frozen
class _Module:
    """The sections that a model needs from the template, and its own definitions."""

    sections: tuple[str, ...]
    definitions: tuple[str, ...]


def to_program(model: Model, syntax: Syntax) -> str:
    """A module with `classify(row)`, and `probabilities(row)` if the model has any.

    >>> from id3ref.rendering.exports.python import PYTHON
    >>> from id3ref.tree import Leaf
    >>> print(to_program(Leaf("yes"), PYTHON).split("\\n\\n\\n")[-1])
    def _tree(row):
        return _Stop(1, 'yes')
    """
    if isinstance(model, RuleSet):
        module = _rule_set(model, syntax)
    elif isinstance(model, Tree) and not voters(model):
        module = _tree(model, syntax)
    else:
        module = _voting(voters(model), syntax)
    sections = _sections(syntax.template)
    copied = [sections[name] for name in ("reading", *module.sections)]
    return syntax.gap.join([*copied, *module.definitions])


def _sections(template: str) -> dict[str, str]:
    """In a template, a line such as `== reading` begins each section."""
    text = files(__package__).joinpath(template).read_text("utf-8")
    _, *parts = re.split(r"(?m)^== (\w+)$", text)
    return {name: body.strip() for name, body in zip(parts[::2], parts[1::2])}


def _tree(tree: Tree, syntax: Syntax) -> _Module:
    if not gives_probabilities(tree):
        functions = NestedIfs(syntax, "_tree", tree.schema, has_counts=False).functions(tree)
        return _Module(("stops", "leaf_number", "classify"), functions)
    labels = syntax.constant.format("LABELS", syntax.row(map(syntax.literal, tree.counts)))
    definitions = (labels, *NestedIfs(syntax, "_tree", tree.schema).functions(observed(tree)))
    if not any(node.blend for node in nodes_of(tree)):
        return _Module(("stops", "leaf_number", "classify", "probabilities"), definitions)
    tolerance = syntax.constant.format("_TOLERANCE", TOLERANCE)
    definitions = (*definitions, *_weighted(tree, syntax), tolerance)
    return _Module(("stops", "leaf_number", "ends", "blending"), definitions)


def _weighted(tree: Tree, syntax: Syntax) -> tuple[str, ...]:
    """A blend chooses its label with the class weights, which probabilities leave out."""
    if tree.schema and tree.schema.class_weights:
        return NestedIfs(syntax, "_weighted_tree").functions(tree)
    return (syntax.constant.format("_weighted_tree", "_tree"),)


def _voting(trees: Sequence[Tree], syntax: Syntax) -> _Module:
    functions: list[str] = []
    entries = []
    for number, tree in enumerate(trees, 1):
        name = "_tree" if len(trees) == 1 else f"_tree_{number}"
        functions += NestedIfs(syntax, name).functions(tree)
        entries.append(f"_Voter({name}, {syntax.literal(tree.label)}, {syntax.table(tree.counts)})")
    listing = syntax.constant.format("_VOTERS", syntax.column(entries))
    own = ("leaf_number", "lone_voter") if len(trees) == 1 else ("committee",)
    definitions = (syntax.constant.format("_TIE", TIE), *functions, listing)
    return _Module(("stops", "ends", "winner", "voting", *own), definitions)


def _rule_set(rule_set: RuleSet, syntax: Syntax) -> _Module:
    kinds: dict[Value, Value] = {node.attribute: kind_needed(node) for node in tests_in(rule_set)}
    entries = syntax.column(_rule(rule, syntax) for rule in rule_set.rules)
    body = syntax.result.format(entries).split("\n")
    definitions = (
        syntax.constant.format("LABELS", syntax.row(map(syntax.literal, rule_set.counts))),
        syntax.constant.format("_DEFAULT", syntax.literal(rule_set.label)),
        syntax.constant.format("_TIE", TIE),
        syntax.constant.format("_COLUMNS", syntax.table(kinds)),
        "\n".join(syntax.block(syntax.function.format("_rules"), body)),
    )
    return _Module(("winner", "rule_set"), definitions)


def _rule(rule: Rule, syntax: Syntax) -> str:
    tests = []
    for condition in rule.conditions:
        value = f"row[{syntax.literal(condition.attribute)}]"
        tests.append(comparison(condition.test, syntax.comparisons(value)))
    applies = f" {syntax.both} ".join(tests) or syntax.literal(True)
    return f"_Rule({syntax.literal(rule.label)}, {rule.vote}, {rule.covered}, {applies})"
