"""The saved model: versioned JSON, with a line for each node or rule. See `docs/models.md`."""

import json
from collections.abc import Iterable, Mapping
from typing import assert_never

from attrs import evolve

from id3ref.errors import Id3Error
from id3ref.family.c50.committee import Committee
from id3ref.family.c50.rule_set import RuleSet
from id3ref.formats.saved_nodes import node_records, read_tree
from id3ref.formats.saved_rules import read_rule_set, rule_records
from id3ref.formats.saved_schema import read_schema, schema_record
from id3ref.formats.saved_values import written
from id3ref.model import Model, gives_probabilities, require_model
from id3ref.reading.files import Source, name_of, opened, replace_file
from id3ref.reading.json_text import JSON, parsing_json
from id3ref.tree import Leaf, Node

VERSION = 3

_encode = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, check_circular=False, default=written
).encode


def save(tree: Model, path: Source) -> None:
    """Write a model to a file. The same model gives the same bytes; a failure keeps the old file.

    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     save(Leaf("yes", {"yes": 4}), f"{folder}/model.json")
    ...     print(Path(folder, "model.json").read_text("utf-8"), end="")
    {"format": "id3ref", "version": 3, "nodes": [
    {"label": "yes", "counts": [["yes", 4]]}
    ]}
    """
    require_model(tree)
    schema = f'"schema": {_encode(schema_record(tree.schema))}, ' if tree.schema else ""
    text = f'{{"format": "id3ref", "version": {VERSION}, {schema}{_body(tree)}}}\n'
    replace_file(path, text.encode("utf-8", "backslashreplace"))


def _body(model: Model) -> str:
    match model:
        case Leaf() | Node():
            return f'"nodes": {_lines(node_records(model))}'
        case Committee(trees):
            listed = ", ".join(_lines(node_records(tree)) for tree in trees)
            return f'"trees": [{listed}]'
        case RuleSet():
            label, counts = _encode(model.label), _encode(list(model.counts.items()))
            return f'"label": {label}, "counts": {counts}, "rules": {_lines(rule_records(model))}'
        case _:
            assert_never(model)


def _lines(records: Iterable[object]) -> str:
    return "[\n" + ",\n".join(map(_encode, records)) + "\n]"


def load(path: Source) -> Model:
    """Read a model that `save` wrote. No code is run, and a damaged file is refused.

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


def from_document(document: object, name: str) -> Model:
    """The model in a parsed file, which messages call by this name.

    >>> from_document({"format": "id3ref", "version": 9}, "m.json")
    Traceback (most recent call last):
    id3ref.errors.Id3Error: m.json has model format 9; upgrade id3ref to open it
    """
    match document:
        case {"format": "id3ref", "version": int(version)} if version > VERSION:
            raise Id3Error(f"{name} has model format {version}; upgrade id3ref to open it")
        case {"format": "id3ref", "version": 1 | 2 | 3, **rest}:
            try:
                return _with_schema(_read_body(rest), rest.get("schema"))
            except Id3Error as error:
                raise Id3Error(f"{name} is damaged: {error}; fit and save it again") from None
    raise Id3Error(f"{name} is not an id3ref model; make one with: id3ref fit DATA --save MODEL")


def _read_body(body: Mapping[object, object]) -> Model:
    match body:
        case {"nodes": nodes}:
            return read_tree(nodes)
        case {"rules": rules, "label": label, "counts": counts}:
            return read_rule_set(rules, label, counts)
        case {"trees": [first, *rest]}:
            return _committee([first, *rest])
    raise Id3Error("it holds no nodes, rules or trees")


def _committee(listed: Iterable[object]) -> Committee:
    committee = Committee(map(read_tree, listed))
    for tree in committee.trees:
        if not gives_probabilities(tree) or not tree.counts.keys() <= committee.counts.keys():
            raise Id3Error("each of its trees must count rows, with the labels of the first")
    return committee


def _with_schema(model: Model, record: object) -> Model:
    schema = read_schema(record)
    needs_counts = schema is not None and (schema.smoothed or schema.class_weights)
    if needs_counts and not gives_probabilities(model):
        raise Id3Error("its schema is that of a model that counts labels, but it counts none")
    return evolve(model, schema=schema)
