"""Known mistakes, each as a model of what a program that makes it would do."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial

from attrs import evolve, frozen

from id3ref.branches import Split
from id3ref.formats.nested import Key, Nested
from id3ref.oracle.diagnosis.slips import FAULTS_NEEDED, SLIPS, Slip
from id3ref.oracle.diagnosis.wrong_scores import (
    CHOOSING,
    CHOOSING_IF_SORTED,
    TAUGHT,
    distinct,
    gains,
)
from id3ref.oracle.judging.answers import Behaviour, Labels
from id3ref.oracle.judging.place import Place
from id3ref.oracle.running.case import Case
from id3ref.values import Row, Value, in_order

USUAL_EVIDENCE = 3


@frozen
class Crash:
    """Where a program gives no answer."""

    at: Callable[[Place], bool]
    error: str = ""  # a pattern that its error must have; without one, we know where but not why


@frozen
class Mistake:
    """A mistake, and a model of it. Only a whole `Behaviour` can account for answers alone."""

    description: str
    model: Behaviour | Slip | Crash
    evidence: int = USUAL_EVIDENCE  # how many faults it takes to rule out coincidence
    shown_by: str = ""  # the only kind of fault that is evidence of it


def mistaken_trees(
    rows: Sequence[Row], attributes: Sequence[str], target: str
) -> dict[str, Nested]:
    """The tree that each of the taught mistakes grows.

    >>> rows = [dict(zip("aby", cells)) for cells in ["pvY", "pvY", "ruY", "rvN"]]
    >>> mistaken_trees(rows, ["a", "b"], "y")["plain mean"]
    {'b': {'u': 'Y', 'v': {'a': {'p': 'Y', 'r': 'N'}}}}
    """
    by_value = evolve(Case("", attributes, target, rows).root.task, numeric=())
    return {name: _grown(by_value.root, Behaviour(scores)) for name, scores in TAUGHT.items()}


def _grown(place: Place, behaviour: Behaviour) -> Nested:
    best = next((name for name in behaviour.attributes(place) if name in place.dividing), None)
    if best is None:
        return in_order(place.majority)[0]
    parts, values = place.parts(Split(best)), in_order(place.cells(best))
    branches: dict[Key, Nested] = {value: _grown(parts[value], behaviour) for value in values}
    return {best: branches}


def _is_mixed(place: Place) -> bool:
    return len(place.counts) > 1


def _of_choosing() -> Iterator[Mistake]:
    for description, scores in [*CHOOSING.items(), *CHOOSING_IF_SORTED.items()]:
        yield Mistake(description, Behaviour(scores))


def _of_stopping() -> Iterator[Mistake]:
    def has_same_ends(place: Place) -> bool:
        return place.labels[0] == place.labels[-1]

    def labels(place: Place) -> list[Value]:
        return [place.labels[0], *place.majority] if has_same_ends(place) else place.majority

    early = "it stops one attribute early: the last unused attribute is never tested"
    yield Mistake(early, Behaviour(stops=lambda place: len(place.unused) == 1))
    # It counts the target among the attributes, but drops that from the list at the root.
    yield Mistake(early, Behaviour(stops=lambda p: len(p.unused) == 1 and len(p.path) > 0))
    yield Mistake(
        "rows are taken for pure when the first and the last have the same label",
        Behaviour(stops=has_same_ends, labels=labels),
    )


def _rarest(place: Place) -> list[Value]:
    least = min(place.counts.values())
    return [label for label, count in place.counts.items() if count == least]


def _from_parent(pick: Labels, place: Place) -> Collection[Value]:
    return pick(place.above or place)


def _from_root(pick: Labels, place: Place) -> Collection[Value]:
    return pick(place.task.root)


def _parents_majority(place: Place) -> list[Value]:
    return (place.above or place).majority


def _parents_majority_at_last(place: Place) -> list[Value]:
    return [] if place.unused else _parents_majority(place)


def _if_mixed(labels: Labels) -> Behaviour:
    return Behaviour(labels=lambda place: labels(place) if _is_mixed(place) else ())


def _mixed_leaf(words: str, labels: Labels) -> Mistake:
    return Mistake(f"a mixed leaf {words} instead of its own majority", _if_mixed(labels))


def _of_leaves() -> Iterator[Mistake]:
    picks: Mapping[str, Labels] = {
        "the first row's label": lambda place: place.labels[:1],
        "the last row's label": lambda place: place.labels[-1:],
        "the label that sorts first": lambda place: in_order(place.counts)[:1],
        "the label that sorts last": lambda place: in_order(place.counts)[-1:],
        "the rarest label": _rarest,
    }
    for which, pick in picks.items():
        yield _mixed_leaf(f"takes {which}", pick)
        yield _mixed_leaf(f"takes, from its parent's rows, {which}", partial(_from_parent, pick))
        yield _mixed_leaf(f"takes, from the whole table, {which}", partial(_from_root, pick))
    yield _mixed_leaf("has no label", lambda _: [None])
    yield _mixed_leaf("gives 0, the position of a label,", lambda _: ["0"])
    yield _mixed_leaf("takes the whole table's majority", lambda place: place.task.root.majority)
    yield _mixed_leaf("takes its parent's majority", _parents_majority)
    at_last = "when the attributes run out, a leaf takes its parent's majority instead of its own"
    yield Mistake(at_last, Behaviour(labels=_parents_majority_at_last))
    yield Mistake(at_last, _if_mixed(_parents_majority_at_last))
    yield Mistake(
        "every leaf takes its parent's majority, as when the labels are not divided with the rows",
        Behaviour(labels=_parents_majority),
    )
    yield Mistake(
        "duplicate rows are dropped",
        Behaviour(lambda p: gains(distinct(p)), labels=lambda p: distinct(p).majority),
        shown_by="greatest-gain",  # it ties most votes, so that any label would fit
    )


def _of_nodes() -> Iterator[Mistake]:
    for description, slip in SLIPS.items():
        yield Mistake(description, slip, FAULTS_NEEDED.get(slip, USUAL_EVIDENCE))


def _has_branch_without_label(place: Place) -> bool:
    parts = (part for name in place.dividing for part in place.tally(name).values())
    return any(len(part) < len(place.counts) for part in parts)


def _of_crashes() -> Iterator[Mistake]:
    """Any typing slip in a rare case crashes there too. So only the error can show a cause."""

    def crash(description: str, at: Callable[[Place], bool], error: str = "") -> Mistake:
        return Mistake(description, Crash(lambda place: _is_mixed(place) and at(place), error))

    endless, empty = "Recursion|RangeError|StackOverflow", "empty (sequence|iterable)|is empty"
    no_leaf = "there is no leaf for mixed rows that no attribute can divide; give their majority"
    no_gain = "when no gain is positive"
    yield crash(f"endless recursion: {no_leaf}", lambda place: not place.dividing, endless)
    yield crash(f"endless recursion {no_gain}; make a leaf", lambda p: not p.can_gain, endless)
    yield crash(f"it chooses among no attributes: {no_leaf}", lambda p: not p.unused, empty)
    yield crash("it fails on mixed rows when the attributes run out", lambda p: not p.unused)
    yield crash("it fails on rows that contradict", lambda place: not place.dividing)
    yield crash(f"it fails {no_gain}", lambda place: not place.can_gain)
    yield crash(f"it fails {no_gain}", lambda place: bool(place.unused) and not place.can_gain)
    yield crash("it fails on more than two labels", lambda place: len(place.counts) > 2)
    yield crash("it fails on a branch that lacks a label", _has_branch_without_label)
    yield Mistake("it fails on a table with one label", Crash(lambda place: not _is_mixed(place)))
    yield Mistake("it fails when the whole tree is a single leaf", Crash(_is_a_lone_leaf))


def _is_a_lone_leaf(place: Place) -> bool:
    return not place.path and not (_is_mixed(place) and place.dividing)


# Of two mistakes that fit equally well, the earlier is named.
MISTAKES = (*_of_choosing(), *_of_stopping(), *_of_leaves(), *_of_nodes(), *_of_crashes())
