"""Every algorithm, by the name that the command line and the estimators know it by."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import NamedTuple

from id3ref.algorithms.base import Learner
from id3ref.errors import Id3Error, unknown
from id3ref.model import Model
from id3ref.options import Flag


class Member(NamedTuple):
    """Where an algorithm is made, and its options. The module is imported only if it is used."""

    module: str
    function: str
    flags: tuple[Flag, ...]


def _auto_or_number(text: str) -> str | float:
    return text if text == "auto" else float(text)


CRITERION = Flag("criterion", "go by gain (the default), gain_ratio or gini", str, "NAME")
UNPRUNED = Flag("unpruned", "do not prune", negates="prune")
CONFIDENCE = Flag("confidence", "a lower one prunes more (0.25)", float, "C")
RULES = Flag("rules", "turn the tree into a set of rules")
TRIALS = Flag("trials", "boost: grow up to this many trees, which vote (1)", int, "N")
ALPHA = Flag("alpha", "prune: auto, or the price of a leaf", _auto_or_number, "A")

MEMBERS = {
    "id3": Member("id3ref.algorithms.id3", "id3_by", (CRITERION,)),
    "c45": Member("id3ref.algorithms.c45", "c45", (UNPRUNED, CONFIDENCE)),
    "c50": Member("id3ref.algorithms.c50", "c50", (RULES, TRIALS, CONFIDENCE)),
    "cart": Member("id3ref.algorithms.cart", "cart", (ALPHA,)),
    "regression": Member("id3ref.algorithms.cart", "regression", (ALPHA,)),
}


def flags() -> list[Flag]:
    """The options of all the algorithms, each once.

    >>> flags()[0].spelling
    '--criterion'
    """
    return list(dict.fromkeys(flag for member in MEMBERS.values() for flag in member.flags))


def owners(option: str) -> list[str]:
    """The algorithms that have an option.

    >>> owners("alpha")
    ['cart', 'regression']
    """
    having = {name: [flag.name for flag in member.flags] for name, member in MEMBERS.items()}
    return [name for name, options in having.items() if option in options]


def make(name: str, given: Mapping[Flag, object]) -> Learner[Model]:
    """The algorithm of this name, with the options that were given, which must be its own.

    >>> make("c45", {CONFIDENCE: 0.1}).confidence
    0.1
    """
    if name not in MEMBERS:
        raise unknown("algorithm", name, MEMBERS)
    member = MEMBERS[name]
    for flag in given:
        if flag not in member.flags:
            others = " or ".join(owners(flag.name))
            raise Id3Error(f"`{flag.name}=` goes with `algorithm=` {others}, not {name}")
    maker: Callable[..., Learner[Model]] = getattr(import_module(member.module), member.function)
    return maker(**{flag.keyword: value for flag, value in given.items()})
