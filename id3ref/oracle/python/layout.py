"""Reading a tree out of a program's own objects, whatever it calls their fields."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from reprlib import repr as shortened
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from id3ref.branches import Subset, Threshold
from id3ref.formats.nested import key_of, to_dict
from id3ref.tree import Tree
from id3ref.values import Value, canonical

Field: TypeAlias = object  # a name or an index; None stands for the object itself


@frozen
class Layout:
    """Where the parts of a tree are. By default it is `{attribute: {value: subtree}}`.

    >>> node = {"on": 0, "edges": [("p", "N"), ("q", "Y")]}
    >>> Layout(None, "on", "edges", values=0, below=1, naming="position").read(node, ["a"], {})
    {'a': {'p': 'N', 'q': 'Y'}}
    """

    root: Field = None
    attribute: Field = None
    children: Field = None  # a dict by value, or a list
    values: Field = None  # for a list: a list beside it, or a field of each item
    below: Field = None  # for a list of edges: the field of each that holds its subtree
    naming: Literal["name", "position", "position among the unused"] = "name"
    label: Field = None

    def read(self, result: object, names: Sequence[str], labels: Mapping[Value, Value]) -> object:
        """The nested form, in JSON's types, with labels translated."""

        def nested(node: object, unused: Sequence[str]) -> object:
            attribute, branches = self.split(node)
            if not branches and (self.children is not None or attribute is None):
                label = plain(fields(node).get(self.label, node))
                return labels.get(label, label) if isinstance(label, Value) else label
            name = self._name(plain(attribute), names if self.naming == "position" else unused)
            rest = [each for each in unused if each != name]
            return {name: {_key(value): nested(child, rest) for value, child in branches}}

        result = to_dict(result) if isinstance(result, Tree) else result
        return nested(fields(result).get(self.root, result), names)

    def split(self, node: object) -> tuple[object, list[tuple[object, object]]]:
        """A node's attribute, and each value with its subtree; none if it is a leaf."""
        parts = fields(node)
        if self.children is None:
            match list(node.items()) if isinstance(node, Mapping) else None:
                case [(attribute, Mapping() as branches)]:
                    return attribute, list(branches.items())
            return None, []
        attribute, children = parts.get(self.attribute), parts.get(self.children)
        if not isinstance(children, list | tuple):
            return attribute, list(children.items()) if isinstance(children, Mapping) else []
        subtrees = [fields(child).get(self.below, child) for child in children]
        if self.below is None and isinstance(values := parts.get(self.values), list | tuple):
            return attribute, list(zip(values, subtrees))
        return attribute, list(zip((fields(each).get(self.values) for each in children), subtrees))

    def _name(self, given: object, names: Sequence[str]) -> str:
        position = re.fullmatch(r"\D*?(-?\d+)", str(given)) if self.naming != "name" else None
        if position and -len(names) <= int(position[1]) < len(names):
            return names[int(position[1])]
        return str(given)


NESTED = Layout()


def layouts(result: object) -> Iterator[Layout]:
    """Every way in which this might be a tree whose root is a split."""
    yield NESTED
    for root, node in [(None, result), *fields(result).items()]:
        for shape in _shapes(root, fields(node)):
            leaf, depth = node, 0
            while depth < 9 and _are_branches(branches := shape.split(leaf)[1]):
                leaf, depth = branches[0][1], depth + 1
            # A field that splits fill in too may hold a fallback, not the leaf's own label.
            labels = sorted(fields(leaf), key=lambda name: bool(plain(fields(node).get(name))))
            for naming in ("name", "position", "position among the unused") if depth else ():
                yield from (evolve(shape, naming=naming, label=label) for label in labels or [None])


def _shapes(root: Field, parts: Mapping[Field, object]) -> Iterator[Layout]:
    yield Layout(root)
    for attribute, (children, items) in product(parts, parts.items()):
        if _is_scalar(parts[attribute]) and isinstance(items, Mapping):
            yield Layout(root, attribute, children)
        elif _is_scalar(parts[attribute]) and isinstance(items, list | tuple) and items:
            ways = product([*parts, *fields(items[0])], [None, *fields(items[0])])
            yield from (Layout(root, attribute, children, *way) for way in ways)


def _are_branches(pairs: Sequence[tuple[object, object]]) -> bool:
    """A model may keep its training rows, whose values repeat as those of branches cannot."""
    values = [value for value, _ in pairs]
    return all(map(_is_scalar, values)) and 0 < len(values) == len(set(map(_key, values)))


def fields(thing: object) -> Mapping[Field, object]:
    """The parts of a dict, a list or an object."""
    if isinstance(thing, list | tuple):
        return dict(enumerate(thing))
    slots = {name: getattr(thing, name, None) for name in getattr(thing, "__slots__", ())}
    items = thing if isinstance(thing, Mapping) else {}
    own = {**getattr(thing, "__dict__", {}), **slots, **items}
    return {name: part for name, part in own.items() if name is not None}


def plain(thing: object) -> object:
    """A label as text or a number. What is none goes in a list, which no leaf may be."""
    with suppress(ValueError, TypeError):
        is_single = getattr(thing, "shape", None) == (1,)  # as numpy's unique gives
        value = canonical(thing.item() if is_single and hasattr(thing, "item") else thing)
        return value if isinstance(value, str | int | float | None) else str(value)
    return list(map(str, thing)) if isinstance(thing, list) else [sketch(thing)]


def sketch(thing: object) -> str:
    """A short `repr`. Python's default would show an address, and our name for the module."""
    is_default = type(thing).__repr__ is object.__repr__
    return f"an object of class {type(thing).__name__}" if is_default else shortened(thing)


def _is_scalar(thing: object) -> bool:
    return thing is not None and isinstance(plain(thing), Value)


def _key(value: object) -> str:
    value = key_of(value) if isinstance(value, Threshold | Subset) else value
    key = list(map(plain, value)) if isinstance(value, tuple | frozenset) else plain(value)
    return key if isinstance(key, str) else json.dumps(key)
