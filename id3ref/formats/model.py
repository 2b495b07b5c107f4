"""The saved model: a flat, versioned JSON list of nodes. `docs/files.md` describes it."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time
from itertools import count
from math import inf
from typing import TypeVar

from attrs import asdict, evolve

from id3ref.branches import Branch, Split, Subset, Threshold, values_of
from id3ref.errors import Id3Error
from id3ref.formats.files import JSON, Source, name_of, opened, parsing_json, replace_file
from id3ref.frozen_map import Spread
from id3ref.schema import Layout, Reading, Schema, layout_of
from id3ref.tree import Leaf, Node, Tree
from id3ref.values import KINDS, Counts, Value, canonical, kind_of
from id3ref.walking import Fork, require_tree, unfold, walk

VERSION = 2

Key = TypeVar("Key")
Described = TypeVar("Described", Reading, Layout)

_LEAF, _NODE = {"label", "counts"}, {"label", "counts", "attribute", "branches"}
_CHOICES = {"kind": tuple(KINDS.values()), "decimal": (".", ",")}


def save(tree: Tree, path: Source) -> None:
    """Write a tree to a file. The same tree gives the same bytes; a failure leaves the old file.

    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     save(Leaf("yes", {"yes": 4}), f"{folder}/model.json")
    ...     print(Path(folder, "model.json").read_text(), end="")
    {"format": "id3ref", "version": 2, "nodes": [
    {"label": "yes", "counts": [["yes", 4]]}
    ]}
    """
    require_tree(tree)
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_written).encode
    nodes = ",\n".join(map(encode, _records(tree)))
    schema = f'"schema": {encode(_described(tree.schema))}, ' if tree.schema else ""
    text = f'{{"format": "id3ref", "version": {VERSION}, {schema}"nodes": [\n{nodes}\n]}}\n'
    replace_file(path, text.encode("utf-8", "backslashreplace"))


def load(path: Source) -> Tree:
    """Read a tree that `save` wrote. No code is run, and a damaged file is refused.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     save(Leaf("yes"), f"{folder}/model.json")
    ...     load(f"{folder}/model.json")
    Leaf(label='yes', counts={})
    """
    with opened(path) as stream:
        text = stream.read().removeprefix("\ufeff")
    with parsing_json(name_of(path)):
        document = JSON.decode(text)
    return from_document(document, name_of(path))


def from_document(document: object, name: str) -> Tree:
    """The tree in a parsed model file."""
    match document:
        case {"format": "id3ref", "version": int(version)} if version > VERSION:
            raise Id3Error(f"{name} has model format {version}; upgrade id3ref to open it")
        case {"format": "id3ref", "version": 1 | 2, "nodes": list(nodes), **rest}:
            try:
                return evolve(_tree(nodes), schema=_schema(rest.get("schema")))
            except Id3Error as error:
                raise Id3Error(f"{name} is damaged: {error}; fit and save it again") from None
    raise Id3Error(f"{name} is not an id3ref model; make one with: id3ref fit DATA --save MODEL")


def _described(schema: Schema) -> dict[str, object]:
    """Only what is not the default, and the layout just once."""
    columns = {name: _unusual(evolve(r, layout=Layout())) for name, r in schema.columns.items()}
    majority = {} if schema.majority is None else {"majority": schema.majority}
    layout = _unusual(layout_of(schema.columns))
    return {"target": schema.target, **majority, **layout, "columns": columns}


def _unusual(record: Reading | Layout) -> dict[str, object]:
    return asdict(record, recurse=False, filter=lambda field, value: value != field.default)


def _records(tree: Tree) -> list[dict[str, object]]:
    records: list[dict[str, object]] = []
    links: list[list[object]] = []  # the branches of each node on the current path
    for here, depth, parent, branch in walk(tree):
        del links[depth:]
        if parent is not None:
            links[-1].append((branch, len(records)))
        records.append({"label": here.label, "counts": list(here.counts.items())})
        if isinstance(here.counts, Spread):
            records[-1]["variance"] = here.counts.variance
        if isinstance(here, Node):
            links.append([])
            records[-1] |= {"attribute": here.attribute, "branches": links[-1]}
            if here.blend:
                records[-1]["blend"] = True
    return records


def _written(item: object) -> dict[str, object]:
    """What JSON has no form of its own for."""
    match item:
        case Threshold(sign, at, missing, slack):
            return {sign: None if at == inf else at, "missing": missing, "slack": slack}
        case Subset(values):
            return {"in": values}
        case date() | time():
            return {"time" if isinstance(item, time) else "date": item.isoformat()}
    raise Id3Error(f"a tree that holds {item!r} cannot be saved")


def _tree(nodes: list[object]) -> Tree:
    # Nodes are stored in reading order, so a cycle or a dangling or shared child is out of turn.
    turns = count()

    def read(position: object) -> Leaf | Fork[object]:
        turn = next(turns)
        if position != turn or turn >= len(nodes):
            raise Id3Error(f"a branch leads to node {position!r}, which is absent or out of turn")
        try:
            return _step(nodes[turn])
        except Id3Error as error:
            raise Id3Error(f"node {turn}: {error}") from None

    root: object = 0
    tree = unfold(read, root)
    if (unused := next(turns)) < len(nodes):
        raise Id3Error(f"no branch leads to node {unused}")
    return tree


def _step(record: object) -> Leaf | Fork[object]:
    if isinstance(record, dict) and record.keys() - {"variance", "blend"} in (_LEAF, _NODE):
        leaf = Leaf(_value(record["label"]), _counts(record["counts"], record.get("variance")))
        if "branches" not in record:
            return leaf
        match record["attribute"], record.get("blend", False):
            case str(name), bool(blend):
                return Split(name, blend=blend), leaf, _links(record["branches"])
    raise Id3Error("it is neither a leaf nor a split")


def _pairs(items: object, read: Callable[[object], Key]) -> dict[Key, object]:
    if not (isinstance(items, list) and all(type(i) is list and len(i) == 2 for i in items)):
        raise Id3Error("counts and branches must be lists of pairs")
    pairs = {read(key): value for key, value in items}
    if len(pairs) < len(items):
        raise Id3Error("a label or a branch is repeated")
    return pairs


def _counts(items: object, variance: object) -> Counts:
    pairs = _pairs(items, _value)
    counts = {key: n for key, n in pairs.items() if isinstance(n, int | float) and 0 < n < 1e100}
    if len(counts) < len(pairs):
        raise Id3Error("each label must have a count above zero")
    if variance is None:
        return counts
    one_mean = list(map(kind_of, counts)) == ["number"]
    if not (isinstance(variance, int | float) and 0 <= variance < inf and one_mean):
        raise Id3Error("a variance must be 0 or more, and go with one mean")
    return Spread(counts, variance)


def _links(items: object) -> dict[Branch, object]:
    links = _pairs(items, _branch)
    present = [branch for branch in links if branch is not None]
    forms = {type(branch) if isinstance(branch, Threshold | Subset) else None for branch in present}
    kinds = {kind_of(value) for branch in present for value in values_of(branch)} - {None}
    if not links or len(forms) > 1 or len(kinds) > 1:
        raise Id3Error("its branches are absent, or of mixed kinds")
    return links


def _branch(written: object) -> Branch:
    match written:
        case {"in": list(values)}:
            return Subset(tuple(map(_value, values)))
        case {"missing": bool(missing), "slack": int(slack) | float(slack), **side}:
            for sign in ("<=", ">"):
                at = _value(side.get(sign))
                if sign in side and not isinstance(at, str) and 0 <= slack < 1:
                    return Threshold(sign, inf if at is None else at, missing, slack)
    return _value(written)


def _value(written: object) -> Value:
    with suppress(ValueError):
        match written:
            case {"date": str(text)}:
                return canonical(datetime.fromisoformat(text))
            case {"time": str(text)}:
                return canonical(time.fromisoformat(text))
    return canonical(written)


def _schema(written: object) -> Schema | None:
    match written:
        case None:
            return None
        case {"target": str(target), "columns": dict(columns), **rest}:
            majority = _value(rest.pop("majority", None))
            layout = _amended(Layout(), rest)
            readings = {n: _amended(Reading(layout=layout), each) for n, each in columns.items()}
            return Schema(target, readings, majority)
    raise Id3Error("its schema needs a target and columns")


def _amended(default: Described, written: object) -> Described:
    """A default with the fields that are written, each of which must be of its type."""
    usual = asdict(default, recurse=False)
    if not isinstance(written, dict):
        raise Id3Error("a column in its schema is not understood")
    for name, value in written.items():
        texts = name != "missing" or (type(value) is list and set(map(type, value)) <= {str})
        value = tuple(map(_value, value)) if type(value) is list else value
        typed = name in usual and type(value) is type(usual[name]) and texts
        if not (value in _CHOICES[name] if name in _CHOICES else typed) or name not in usual:
            raise Id3Error(f"{name} in its schema is not understood")
        usual[name] = value
    return evolve(default, **usual)
