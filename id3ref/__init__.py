"""The reference implementation of ID3 decision trees. Start reading at `id3.py`."""

from importlib import import_module
from typing import TYPE_CHECKING

from id3ref.errors import Id3Error
from id3ref.id3 import build, choose_best, classify, entropy, gain, partition
from id3ref.prediction import probabilities
from id3ref.tree import Leaf, Node, Tree

__version__ = "1.0.0"

# The rest is imported when first used, so that a program pays only for what it needs.
_LATER = {
    "c45": "family.c45",
    "cart": "family.cart",
    "cross_validate": "evaluation",
    "evaluate": "evaluation",
    "explain": "explaining",
    "from_dict": "formats.nested",
    "gain_ratio": "family.criteria",
    "gini": "family.criteria",
    "id3_by": "family.criteria",
    "importance": "family.importance",
    "load": "formats.model",
    "prune": "family.pruning",
    "read_table": "formats.table",
    "render": "rendering",
    "save": "formats.model",
    "to_dict": "formats.nested",
    "verify": "oracle.verifying",
    "why": "explaining.path",
}

if TYPE_CHECKING:
    from id3ref.evaluation import cross_validate, evaluate
    from id3ref.explaining import explain
    from id3ref.explaining.path import why
    from id3ref.family.c45 import c45
    from id3ref.family.cart import cart
    from id3ref.family.criteria import gain_ratio, gini, id3_by
    from id3ref.family.importance import importance
    from id3ref.family.pruning import prune
    from id3ref.formats.model import load, save
    from id3ref.formats.nested import from_dict, to_dict
    from id3ref.formats.table import read_table
    from id3ref.oracle.verifying import verify
    from id3ref.rendering import render
else:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module 'id3ref' has no attribute {name!r}")
        return getattr(import_module(f"id3ref.{_LATER[name]}"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Id3Error",
    "Leaf",
    "Node",
    "Tree",
    "build",
    "c45",
    "cart",
    "choose_best",
    "classify",
    "cross_validate",
    "entropy",
    "evaluate",
    "explain",
    "from_dict",
    "gain",
    "gain_ratio",
    "gini",
    "id3_by",
    "importance",
    "load",
    "partition",
    "probabilities",
    "prune",
    "read_table",
    "render",
    "save",
    "to_dict",
    "verify",
    "why",
]  # fmt: skip
