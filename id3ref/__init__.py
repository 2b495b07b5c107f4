"""The reference implementation of ID3 decision trees. Start reading at `id3.py`."""

from importlib import import_module
from typing import TYPE_CHECKING

from id3ref.lazy import imported

__version__ = "3.0.0"

# Each name is imported when first used, so that a program pays only for what it needs.
_HOMES = {
    "algorithms.base": ["Algorithm"],
    "algorithms.c45": ["c45"],
    "algorithms.c50": ["c50"],
    "algorithms.cart": ["cart", "regression"],
    "algorithms.id3": ["id3_by"],
    "api": [
        "build",
        "choose_best",
        "entropy",
        "explain",
        "gain",
        "gain_ratio",
        "gini",
        "partition",
    ],
    "batch": ["predict"],
    "errors": ["Id3Error", "Id3Warning"],
    "evaluation": ["cross_validate", "evaluate"],
    "evaluation.reduced_error": ["prune"],
    "evaluation.report": ["Evaluation"],
    "exercising": ["exercise"],
    "explaining.path": ["why"],
    "family.c50.committee": ["Committee"],
    "family.c50.rule_set": ["RuleSet"],
    "formats.model": ["load", "save"],
    "formats.nested": ["from_dict", "to_dict"],
    "importances": ["importance"],
    "model": ["Model", "classify", "leaf_number", "probabilities"],
    "oracle.judging.verifying": ["Verdict", "verify"],
    "reading.table": ["read_table"],
    "rendering.entry": ["render"],
    "table.encoding": ["as_rows"],
    "tree": ["Leaf", "Node", "Tree"],
    "values": ["Row", "Value"],
}
# `import id3ref` is enough to reach the definition, and the modules that it is built on.
_DEFINITION = ["id3", "branches", "errors", "exact", "schema", "tree", "values", "walking"]

if TYPE_CHECKING:  # a type checker cannot follow that, so it is given the same names here
    from id3ref import id3
    from id3ref.algorithms.base import Algorithm
    from id3ref.algorithms.c45 import c45
    from id3ref.algorithms.c50 import c50
    from id3ref.algorithms.cart import cart, regression
    from id3ref.algorithms.id3 import id3_by
    from id3ref.api import (
        build,
        choose_best,
        entropy,
        explain,
        gain,
        gain_ratio,
        gini,
        partition,
    )
    from id3ref.batch import predict
    from id3ref.errors import Id3Error, Id3Warning
    from id3ref.evaluation import cross_validate, evaluate
    from id3ref.evaluation.reduced_error import prune
    from id3ref.evaluation.report import Evaluation
    from id3ref.exercising import exercise
    from id3ref.explaining.path import why
    from id3ref.family.c50.committee import Committee
    from id3ref.family.c50.rule_set import RuleSet
    from id3ref.formats.model import load, save
    from id3ref.formats.nested import from_dict, to_dict
    from id3ref.importances import importance
    from id3ref.model import Model, classify, leaf_number, probabilities
    from id3ref.oracle.judging.verifying import Verdict, verify
    from id3ref.reading.table import read_table
    from id3ref.rendering.entry import render
    from id3ref.table.encoding import as_rows
    from id3ref.tree import Leaf, Node, Tree
    from id3ref.values import Row, Value
else:

    def __getattr__(name: str) -> object:
        if name in _DEFINITION:
            return import_module(f"id3ref.{name}")
        return imported(__name__, _HOMES, name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Algorithm",
    "Committee",
    "Evaluation",
    "Id3Error",
    "Id3Warning",
    "Leaf",
    "Model",
    "Node",
    "Row",
    "RuleSet",
    "Tree",
    "Value",
    "Verdict",
    "as_rows",
    "build",
    "c45",
    "c50",
    "cart",
    "choose_best",
    "classify",
    "cross_validate",
    "entropy",
    "evaluate",
    "exercise",
    "explain",
    "from_dict",
    "gain",
    "gain_ratio",
    "gini",
    "id3",
    "id3_by",
    "importance",
    "leaf_number",
    "load",
    "partition",
    "predict",
    "probabilities",
    "prune",
    "read_table",
    "regression",
    "render",
    "save",
    "to_dict",
    "verify",
    "why",
]
