"""A package's names, each imported when it is first used. So a program loads only what it needs."""

import sys
from collections.abc import Mapping, Sequence
from importlib import import_module


def imported(package: str, homes: Mapping[str, Sequence[str]], name: str) -> object:
    """What a package's `__getattr__` gives. `homes` lists the names in each of its modules.

    >>> imported("id3ref", {"tree": ["Leaf", "Node"]}, "Leaf")
    <class 'id3ref.tree.Leaf'>
    """
    for module, names in homes.items():
        if name in names:
            found = getattr(import_module(f"{package}.{module}"), name)
            setattr(sys.modules[package], name, found)  # so that the next use does not come here
            return found
    raise AttributeError(f"module {package!r} has no attribute {name!r}")
