"""A tree as if-then rules, one for each leaf, or for sibling leaves that agree."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import TypeAlias

from attrs import evolve

from id3ref._toolz import groupby
from id3ref.branches import PRESENT, Branch, Subset, Threshold, values_of
from id3ref.frozen_map import Spread
from id3ref.rendering.words import amount, condition, rounded, shown, verdict
from id3ref.tree import Leaf, Tree
from id3ref.values import add_up, magnitude, merged, size
from id3ref.walking import fold, subtrees, walk

# What is known of a row: each attribute's bounds by their signs, or the values that it is "in".
Conditions: TypeAlias = Mapping[str, Mapping[str, Branch]]


def to_rules(tree: Tree) -> str:
    """Support is the training rows that a rule covers; confidence, the share it gets right.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> to_rules(build(weather(), "play")).splitlines()[1]
    'IF outlook = rainy AND windy = FALSE THEN yes  (support 3, confidence 100%)'
    """
    rules = []
    above: list[Conditions] = [{}]
    for here, depth, parent, branch in walk(fold(tree, subtrees, _merged)):
        if parent is not None:
            known, name = above[depth - 1], parent.attribute
            above[depth:] = [{**known, name: _narrowed(known.get(name, {}), branch)}]
        if isinstance(here, Leaf):
            rules.append(_rule(here, above[depth]))
    return "\n".join(rules)


def _merged(tree: Tree, below: dict[Branch, Tree]) -> Tree:
    """With one leaf for each answer. If only one is left, it takes the node's place."""
    if isinstance(tree, Leaf):
        return tree
    places = {key: at.label if isinstance(at, Leaf) else (key,) for key, at in below.items()}
    groups = groupby(places.__getitem__, below).values()
    branches = {_either(keys): _pooled([below[key] for key in keys]) for keys in groups}
    only, *others = branches.values()
    return only if isinstance(only, Leaf) and not others else evolve(tree, branches=branches)


def _either(branches: Sequence[Branch]) -> Branch:
    if len(branches) == 1:
        return branches[0]
    sides = [branch for branch in branches if isinstance(branch, Threshold)]
    if sides:  # beside them there can be only the branch for missing values
        return PRESENT if len(sides) == 2 else evolve(sides[0], missing=True)
    return Subset(tuple(value for branch in branches for value in values_of(branch)))


def _pooled(leaves: Sequence[Tree]) -> Tree:
    if len(leaves) == 1:
        return leaves[0]
    parts = [leaf.counts for leaf in leaves]
    counts = merged(parts)
    if errors := [size(part) * part.variance for part in parts if isinstance(part, Spread)]:
        counts = Spread(counts, add_up(errors) / size(counts))  # they have one mean
    return Leaf(leaves[0].label, counts)


def _narrowed(known: Mapping[str, Branch], branch: Branch) -> Mapping[str, Branch]:
    key = branch.sign if isinstance(branch, Threshold) else "in"
    earlier = known.get(key, branch)
    if isinstance(branch, Threshold) and isinstance(earlier, Threshold):
        tightest = min if branch.sign == "<=" else max
        tighter = tightest(earlier, branch, key=lambda side: magnitude(side.at))
        branch = evolve(tighter, missing=earlier.missing and branch.missing)
    elif earlier != branch:
        allowed = set(values_of(earlier))
        branch = Subset(tuple(value for value in values_of(branch) if value in allowed))
    return {**known, key: branch}


def _rule(leaf: Leaf, known: Conditions) -> str:
    tests = " AND ".join(map(_test, known, known.values()))
    opening = f"IF {tests} THEN" if tests else "ALWAYS"
    return f"{opening} {verdict(leaf)}  (support {amount(size(leaf.counts))}, {_fit(leaf)})"


def _fit(leaf: Leaf) -> str:
    if isinstance(leaf.counts, Spread):
        return f"sd {rounded(sqrt(leaf.counts.variance))}"
    if not (rows := size(leaf.counts)):
        return "confidence undefined"
    share = leaf.counts.get(leaf.label, 0) / rows
    return f"confidence {amount(min(100 * share, 99.99) if share < 1 else 100)}%"


def _test(name: str, known: Mapping[str, Branch]) -> str:
    low, high = known.get(">"), known.get("<=")
    if not (isinstance(low, Threshold) and isinstance(high, Threshold)) or "in" in known:
        return " AND ".join(_grouped(name, branch) for branch in known.values())
    missing = low.missing and high.missing
    if missing and magnitude(low.at) >= magnitude(high.at):
        return condition(name, None)
    if high.at == PRESENT.at:
        return _grouped(name, evolve(low, missing=missing))
    between = f"{low.at} < {shown(name)} <= {high.at}"
    return f"({between} or missing)" if missing else between


def _grouped(name: str, branch: Branch) -> str:
    text = condition(name, branch)
    return f"({text})" if text.endswith(" or missing") and isinstance(branch, Threshold) else text
