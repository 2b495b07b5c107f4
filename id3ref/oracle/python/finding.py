"""Finding a function among the modules of a submission: by its name, or as the learner."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from inspect import isfunction
from types import ModuleType

from attrs import frozen

from id3ref.errors import Id3Error, unknown
from id3ref.oracle.python.routines import LEARNING_METHODS, Routine, routine_of

_MEASURES = r"(?i)^log\d*$|entrop|gain|gini|impur|varian"


@frozen
class _Global:
    """A name in a module. It is looked up at each use, since the module may be loaded again."""

    module: str
    name: str

    def value(self) -> object:
        return vars(sys.modules[self.module]).get(self.name)

    def routine(self, method: str = "") -> Routine:
        return routine_of(f"{self.name}.{method}" if method else self.name, self.value, method)


def named(modules: Sequence[ModuleType], mains: Sequence[ModuleType], name: str) -> Routine:
    """The function, class or method of this name. Capitals and underscores need not match.

    >>> import json
    >>> named([json], [json], "JsonEncoder.encode").name
    'JSONEncoder.encode'
    """
    head, _, method = name.partition(".")
    for scope in (mains, modules):
        exact = _globals(scope, lambda each: each == head)
        found = exact or _globals(scope, lambda each: _folded(each) == _folded(head))
        if found:
            return _only(found, name).routine(method)
    owners = [each for each in _definitions(modules) if name in _methods(each.value())]
    if owners:
        return _only(owners, name).routine(name)
    for module in mains:
        if head in vars(module):
            return _Global(module.__name__, head).routine(method)  # It will say what that is.
    raise unknown("function or class", head, [each.name for each in _definitions(modules)])


def may_be_named(modules: Sequence[ModuleType], name: str) -> bool:
    """Has anything in these modules, or any method of their classes, a name like this?

    >>> import json
    >>> may_be_named([json.encoder], "iterEncode"), may_be_named([json.encoder], "predict")
    (True, False)
    """
    names = [each for module in modules for each in vars(module)]
    names += [method for each in _definitions(modules) for method in _methods(each.value())]
    return _folded(name.partition(".")[0]) in map(_folded, names)


def _folded(name: str) -> str:
    return name.casefold().replace("_", "")


def _only(found: Sequence[_Global], name: str) -> _Global:
    if len(found) > 1:
        places = " and ".join(each.routine().place() or each.name for each in found)
        raise Id3Error(f"there is more than one {name}: {places}; name one file")
    return found[0]


def _globals(modules: Sequence[ModuleType], is_wanted: Callable[[str], bool]) -> list[_Global]:
    """The functions and classes that have such names. One that has several counts once."""
    by_identity: dict[int, _Global] = {}
    for module in modules:
        for name, value in vars(module).items():
            if callable(value) and is_wanted(name):
                by_identity.setdefault(id(value), _Global(module.__name__, name))
    return list(by_identity.values())


def _definitions(modules: Sequence[ModuleType]) -> list[_Global]:
    """The functions and classes that the submission itself defines."""
    own = {module.__name__ for module in modules}
    every = _globals(modules, lambda name: True)
    return [each for each in every if getattr(each.value(), "__module__", None) in own]


def _methods(thing: object) -> list[str]:
    names = vars(thing) if isinstance(thing, type) else {}
    return [name for name in names if isfunction(getattr(thing, name, None))]


def possible_learners(
    modules: Sequence[ModuleType], used: Mapping[str, set[str]]
) -> Iterator[Routine]:
    """What leads to recursion is worth trying, and so is a class whose `fit` measures splits.

    >>> from id3ref import id3
    >>> used = {"build": {"build", "gain"}, "gain": {"entropy"}}
    >>> [routine.name for routine in possible_learners([id3], used)]
    ['build']
    """
    recursive = {name for name in used if name in reached_from(name, used)}

    def recurses(name: str) -> bool:
        return bool(reached_from(name, used) & recursive)

    for each in _definitions(modules):
        value = each.value()
        has_fit = isinstance(value, type) and any(hasattr(value, m) for m in LEARNING_METHODS)
        is_whole = has_fit or not isinstance(value, type)
        may_use_a_queue = has_fit and measures_splits(each.name, used)
        if may_use_a_queue or (is_whole and recurses(each.name)):
            yield each.routine()
        elif not is_whole:
            for method in filter(recurses, _methods(value)):
                yield each.routine("" if method == "__init__" else method)


def measures_splits(name: str, used: Mapping[str, set[str]]) -> bool:
    """Does a definition lead to a logarithm, or to a name such as `gini`? A printer does not.

    >>> used = {"build": {"build", "score"}, "score": {"log2"}, "show": {"show", "print"}}
    >>> measures_splits("build", used), measures_splits("show", used)
    (True, False)
    """
    mentioned = (word for each in {name, *reached_from(name, used)} for word in used.get(each, ()))
    return any(re.search(_MEASURES, word) for word in mentioned)


def reached_from(name: str, used: Mapping[str, set[str]]) -> set[str]:
    """The definitions that one may call, by itself or through others.

    >>> sorted(reached_from("fit", {"fit": {"grow", "print"}, "grow": {"gain"}, "gain": set()}))
    ['gain', 'grow']
    """
    reached: set[str] = set()
    waiting = [name]
    while waiting:
        new = used.get(waiting.pop(), set()).intersection(used) - reached
        reached |= new
        waiting += new
    return reached
