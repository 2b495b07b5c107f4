"""Reading a tree out of a program's own objects, whatever it calls their fields."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from reprlib import repr as shortened
from typing import Literal, TypeAlias, get_args

from attrs import evolve, frozen

from id3ref.branches import Subset, Threshold
from id3ref.formats.nested import key_of, to_dict
from id3ref.tree import Tree
from id3ref.values import Value, canonical

FieldName: TypeAlias = object  # a name or an index; None stands for the object itself
Naming: TypeAlias = Literal["name", "position", "position among the unused"]

MOST_FIELDS = 30  # of a node. What has more is data, and would take us minutes to search.
MOST_DEPTH = 9  # to which the first branches are followed, in search of a leaf
_UPWARD = "(?i)parent|father|root|prev"  # names of fields that lead up a tree


@frozen
class _Edge:
    """One branch of a node."""

    value: object
    child: object


@frozen
class NodeLayout:
    """Where the parts of a tree are. By default it is `{attribute: {value: subtree}}`.

    >>> node = {"on": 0, "edges": [("p", "N"), ("q", "Y")]}
    >>> NodeLayout(None, "on", "edges", values=0, below=1, naming="position").read(node, ["a"], {})
    {'a': {'p': 'N', 'q': 'Y'}}
    """

    root: FieldName = None
    attribute: FieldName = None
    children: FieldName = None  # a dict by value, or a list
    values: FieldName = None  # for a list: a list beside it, or a field of each item
    below: FieldName = None  # for a list of edges: the field of each that holds its subtree
    naming: Naming = "name"
    label: FieldName = None
    is_lenient: bool = False  # Where a leaf's label is empty, any field with a label will do.

    def read(self, result: object, names: Sequence[str], labels: Mapping[Value, Value]) -> object:
        """The nested form, in JSON's types. `labels` gives the label for each of its own words."""

        def nested(node: object, unused: Sequence[str]) -> object:
            if self._is_leaf(node):
                return self._label_of(node, labels)
            numbered = names if self.naming == "position" else unused
            name = self._name(plain(self.attribute_of(node)), numbered)
            rest = [each for each in unused if each != name]
            return {name: {key_text(e.value): nested(e.child, rest) for e in self.edges(node)}}

        return nested(self.root_of(to_dict(result) if isinstance(result, Tree) else result), names)

    def root_of(self, result: object) -> object:
        """The top node, which a model may hold in one of its fields."""
        return _fields(result).get(self.root, result)

    def attribute_of(self, node: object) -> object:
        """What a node tests, in its own terms."""
        if self.children is not None:
            return _fields(node).get(self.attribute)
        return next(iter(node)) if isinstance(node, Mapping) and _is_nested(node) else None

    def edges(self, node: object) -> list[_Edge]:
        """A node's branches. A leaf has none."""
        parts = _fields(node)
        children = parts.get(self.attribute_of(node) if self.children is None else self.children)
        if isinstance(children, Mapping):
            return list(map(_Edge, children.keys(), children.values()))
        if not isinstance(children, list | tuple):
            return []
        subtrees = [_fields(child).get(self.below, child) for child in children]
        beside = parts.get(self.values)
        if self.below is None and isinstance(beside, list | tuple):
            return list(map(_Edge, beside, subtrees))
        return list(map(_Edge, [_fields(child).get(self.values) for child in children], subtrees))

    def stops_short(self, result: object) -> bool:
        """Does what we take for a leaf hold an object of its own class, other than its parent?

        >>> from types import SimpleNamespace as Node
        >>> layout = NodeLayout(None, "on", "kids", label="says")
        >>> layout.stops_short(Node(on="a", kids={"p": Node(says="N", parent=Node())}))
        False
        >>> layout.stops_short(Node(on="a", kids={"p": Node(says="N", below=[Node()])}))
        True
        """

        def hides_a_node(node: object) -> bool:
            if not self._is_leaf(node):
                return any(hides_a_node(edge.child) for edge in self.edges(node))
            fields = _node_fields(node)
            held = [fields[name] for name in fields if not re.search(_UPWARD, str(name))]
            held += [item for each in held for item in _items(each)]
            return hasattr(node, "__dict__") and any(type(each) is type(node) for each in held)

        return hides_a_node(self.root_of(result))

    def _is_leaf(self, node: object) -> bool:
        if self.children is None:
            return self.attribute_of(node) is None
        return not self.edges(node)

    def _label_of(self, leaf: object, labels: Mapping[Value, Value]) -> object:
        label = plain(_fields(leaf).get(self.label, leaf))
        if self.is_lenient and label not in list(labels):
            held = [plain(part) for part in _fields(leaf).values()]
            label = next((each for each in held if each in list(labels)), label)
        return labels.get(label, label) if isinstance(label, Value) else label

    def _name(self, given: object, names: Sequence[str]) -> str:
        numbered = re.fullmatch(r"\D*?(-?\d+)", str(given))
        if self.naming == "name" or not numbered:
            return str(given)
        position = int(numbered.group(1))
        return names[position] if -len(names) <= position < len(names) else str(given)


NESTED = NodeLayout()


def _items(thing: object) -> list[object]:
    return list(_fields(thing).values()) if isinstance(thing, list | tuple | Mapping) else []


def _is_nested(node: Mapping[object, object]) -> bool:
    return len(node) == 1 and all(isinstance(part, Mapping) for part in node.values())


def layouts(result: object) -> Iterator[NodeLayout]:
    """Every way in which this might be a tree whose root is a split.

    >>> node = {"test": "a", "kids": {"p": "N", "q": "Y"}}
    >>> {"a": {"p": "N", "q": "Y"}} in [each.read(node, ["a"], {}) for each in layouts(node)]
    True
    """
    yield NESTED
    for root, node in [(None, result), *_node_fields(result).items()]:
        for layout in _split_layouts(root, _node_fields(node)):
            if _are_branches(layout.edges(node)):
                for naming, label in product(get_args(Naming), _label_fields(layout, node)):
                    yield evolve(layout, naming=naming, label=label)


def _split_layouts(root: FieldName, parts: Mapping[FieldName, object]) -> Iterator[NodeLayout]:
    """Each choice of a field for the attribute, and of another for the children."""
    yield NodeLayout(root)
    scalars = [name for name, part in parts.items() if _is_scalar(part)]
    for attribute, children in product(scalars, parts):
        match parts[children]:
            case Mapping():
                yield NodeLayout(root, attribute, children)
            case list([first, *_]) | tuple([first, *_]):
                inner = _node_fields(first)
                for values, below in product([*parts, *inner], [None, *inner]):
                    yield NodeLayout(root, attribute, children, values, below)


def _label_fields(layout: NodeLayout, root: object) -> list[FieldName]:
    """The fields of the first leaf. One that splits fill in too is likely to be only a fallback."""
    leaf = root
    for _ in range(MOST_DEPTH):
        edges = layout.edges(leaf)
        if _are_branches(edges):
            leaf = edges[0].child
    return sorted(_fields(leaf), key=lambda name: bool(plain(_fields(root).get(name)))) or [None]


def _are_branches(edges: Sequence[_Edge]) -> bool:
    """A model may keep its training rows, whose values repeat as those of branches cannot."""
    if not edges or not all(_is_scalar(edge.value) for edge in edges):
        return False
    return len({key_text(edge.value) for edge in edges}) == len(edges)


def _node_fields(thing: object) -> Mapping[FieldName, object]:
    parts = _fields(thing)
    return parts if len(parts) <= MOST_FIELDS else {}


def _fields(thing: object) -> Mapping[FieldName, object]:
    """The parts of a dict, a list or an object."""
    if isinstance(thing, list | tuple):
        return dict(enumerate(thing))
    slots = {name: getattr(thing, name, None) for name in getattr(thing, "__slots__", ())}
    items = thing if isinstance(thing, Mapping) else {}
    own = {**getattr(thing, "__dict__", {}), **slots, **items}
    return {name: part for name, part in own.items() if name is not None}


def plain(thing: object) -> object:
    """A label as text or a number. What is no label goes in a list, which no leaf may be.

    >>> plain("yes"), plain({"yes"})
    ('yes', ["{'yes'}"])
    """
    if getattr(thing, "shape", None) == (1,) and hasattr(thing, "item"):  # as numpy's unique gives
        thing = thing.item()
    try:
        value = canonical(thing)
    except (ValueError, TypeError):
        if not isinstance(thing, list):
            return [sketch(thing)]
        return [str(each) if isinstance(each, Value) else sketch(each) for each in thing]
    return value if isinstance(value, str | int | float | None) else str(value)


def sketch(thing: object) -> str:
    """A short `repr`. Python's default would show an address, and our name for the module.

    >>> sketch(object())
    'an object of class object'
    """
    is_default = type(thing).__repr__ is object.__repr__
    is_of_pandas = type(thing).__module__.startswith("pandas")  # Its repr is long, and very slow.
    if is_default or is_of_pandas:
        return f"an object of class {type(thing).__name__}"
    return shortened(thing)


def _is_scalar(thing: object) -> bool:
    if thing is None or isinstance(thing, list | Mapping) or len(getattr(thing, "shape", ())) > 1:
        return False
    return isinstance(plain(thing), Value)


def key_text(value: object) -> str:
    """The value on a branch, as a key in JSON.

    >>> key_text("sunny"), key_text(("p", "q"))
    ('sunny', '["p", "q"]')
    """
    value = key_of(value) if isinstance(value, Threshold | Subset) else value
    key = list(map(plain, value)) if isinstance(value, tuple | frozenset) else plain(value)
    return key if isinstance(key, str) else json.dumps(key)
