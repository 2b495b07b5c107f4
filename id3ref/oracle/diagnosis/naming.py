"""Naming a program's mistakes in growing a tree. A wrong name is worse than none.

A mistake is named only if its model gives nearly all the faults of one kind, and the program
hardly ever does right where the model would not.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import evolve

from id3ref._toolz import groupby
from id3ref.family.criteria import GAIN
from id3ref.oracle.diagnosis.evidence import contradicts, explains, places_of
from id3ref.oracle.diagnosis.mistakes import MISTAKES, Crash, Mistake
from id3ref.oracle.diagnosis.wrong_scores import gains
from id3ref.oracle.judging.answers import Behaviour
from id3ref.oracle.judging.place import Place
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.results import Result

NEARLY_ALL = 0.9
FAULTS_PER_CONTRADICTION = 20
SAMPLE = 60  # of the faults of one kind
FEWEST_CASES = 20  # in a shorter run, too little could contradict a model
FEWEST_ALIKE = 5  # fewer failures may share a trait by chance
_TRAITS: Mapping[str, Callable[[Place], bool]] = {
    "a node with one label": lambda place: len(place.counts) == 1,
    "a mixed node with no attribute left": lambda p: len(p.counts) > 1 and not p.unused,
    "a mixed node with no positive gain": lambda p: len(p.counts) > 1 and not p.can_gain,
    "a node with more than 100 rows": lambda place: len(place.rows) > 100,
    "a node with more than two labels": lambda place: len(place.counts) > 2,
    "a node below the root": lambda place: len(place.path) > 0,
}


def diagnose(found: Sequence[Result]) -> list[Mistake]:
    """The mistakes in a program's learning, the one behind most failures first.

    >>> from id3ref.oracle.running.corpus import corpus
    >>> from id3ref.oracle.running.results import results
    >>> def program(cases):
    ...     return ({"tree": case.root.majority[0]} for case in cases)
    >>> diagnose(list(results(program, corpus(["classroom"]))))[0].description[:15]
    'it never splits'
    """
    telling = [result for result in found if not result.excuse and _is_plain(result.case)]
    if len(telling) < FEWEST_CASES:
        return []
    if all(result.trouble for result in telling):  # then nothing about a table is to blame
        return []
    telling.sort(key=lambda result: result.case.cells)
    named: list[Mistake] = []
    for group in _worst_first(telling):
        if any(_count_explained(known, group) for known in named):
            continue
        mistake = _mistake_behind(group[0].kind, telling)
        if mistake:
            named.append(_with_its_error(mistake, group))
    return named


def in_common(group: Sequence[Result]) -> str:
    """What every one of these faults shares, if they are enough to tell. It is no diagnosis.

    >>> from id3ref.oracle.running.corpus import corpus
    >>> from id3ref.oracle.running.results import results
    >>> def program(cases):
    ...     return ({"tree": case.root.majority[0]} for case in cases)
    >>> in_common(list(results(program, corpus(["three-labels"]) * 5)))
    'all 5 such failures are at a node with more than two labels'
    """
    if len(group) < FEWEST_ALIKE or group[0].case.criterion != GAIN:
        return ""
    if all(each.case.rule == "exact-text" for each in group):  # then no shape is to blame
        return ""
    shared = [words for words, has in _TRAITS.items() if all(_shows(has, each) for each in group)]
    where = "on tables that lead to" if group[0].trouble else "at"
    return f"all {len(group)} such failures are {where} {'; '.join(shared)}" if shared else ""


def by_kind(found: Sequence[Result]) -> Mapping[str, Sequence[Result]]:
    """The failures, gathered by the rule that was broken or the way that the program crashed.

    >>> from id3ref.oracle.running.corpus import corpus
    >>> from id3ref.oracle.running.results import results
    >>> def program(cases):
    ...     return ({"tree": case.root.majority[0]} for case in cases)
    >>> list(by_kind(list(results(program, corpus(["one-row", "weather"])))))
    ['no-early-leaf']
    """
    return groupby(lambda result: result.kind, [result for result in found if result.fault])


def _is_plain(case: Case) -> bool:
    """Is it plain ID3? Awkward text has faults of its own, which would hide the general ones."""
    if case.criterion != GAIN or case.max_depth is not None or case.rule == "exact-text":
        return False
    return bool(case.attributes) and not case.root.task.numeric


def _worst_first(found: Sequence[Result]) -> list[Sequence[Result]]:
    """A wrong score comes first, since it may account for early leaves too."""
    return sorted(by_kind(found).values(), key=lambda g: (g[0].kind != "greatest-gain", -len(g)))


def _mistake_behind(kind: str, found: Sequence[Result]) -> Mistake | None:
    """A second mistake may blur this one on large tables, or on those of many labels."""
    small = [result for result in found if not result.case.is_large]
    two_labels = [result for result in small if len(result.case.root.counts) <= 2]
    return _best_fit(kind, found) or _best_fit(kind, small) or _best_fit(kind, two_labels)


def _best_fit(kind: str, found: Sequence[Result]) -> Mistake | None:
    """Of the mistakes that account for the faults of one kind, that which accounts for most."""
    group = by_kind(found).get(kind, [])
    early_leaves = [each.place for each in group if each.place and kind == "no-early-leaf"]
    support = {}
    for mistake in (*MISTAKES, *_stopping_rules(early_leaves)):
        explained = _count_explained(mistake, group) if mistake.shown_by in ("", kind) else 0
        if explained >= mistake.evidence:
            against = sum(contradicts(mistake, result) for result in found)
            if against * FAULTS_PER_CONTRADICTION <= explained:
                support[mistake] = explained - against
    return max(support, key=lambda mistake: support[mistake], default=None)


def _count_explained(mistake: Mistake, group: Sequence[Result]) -> int:
    """How many of a sample of these faults the mistake gives, or 0 unless that is nearly all."""
    sample, misses = group[:: len(group) // SAMPLE + 1], 0
    for result in sample:
        misses += not explains(mistake, result)
        if misses > len(sample) * (1 - NEARLY_ALL):
            return 0
    return len(sample) - misses


def _stopping_rules(early_leaves: Sequence[Place]) -> Iterator[Mistake]:
    """Each with the bound that these leaves suggest."""
    if not early_leaves:
        return
    depth = min(len(place.path) for place in early_leaves)
    rows = max(len(place.rows) for place in early_leaves)
    purity, gain = min(map(_purity, early_leaves)), max(map(_greatest_gain, early_leaves))
    never = (
        "it never splits: either no gain comes out positive, as when entropy lacks its minus "
        "sign, or a test for stopping is always true"
    )
    yield Mistake(
        f"a depth cap: nothing is split below depth {depth}" if depth else never,
        Behaviour(stops=lambda place: len(place.path) >= depth),
        evidence=1,
    )
    yield Mistake(
        f"a minimum size: {rows} rows or fewer stay a leaf",
        Behaviour(stops=lambda place: len(place.rows) <= rows),
    )
    yield Mistake(
        f"a purity threshold near {purity:.2%}",
        Behaviour(stops=lambda place: _purity(place) >= purity),
    )
    yield Mistake(
        f"a minimum gain of {gain:.2g} or more",
        Behaviour(stops=lambda place: _greatest_gain(place) <= gain),
    )


def _purity(place: Place) -> float:
    return max(place.counts.values()) / len(place.rows)


def _greatest_gain(place: Place) -> float:
    return max(gains(place).values(), default=0)


def _with_its_error(mistake: Mistake, group: Sequence[Result]) -> Mistake:
    """If we know only where a program crashes, its own error and line must say why."""
    trouble = group[0].trouble
    if trouble is None or not isinstance(mistake.model, Crash) or mistake.model.error:
        return mistake
    line = re.search(r"line \d+|\w+\.java:\d+", trouble.signature)
    where = f", at {line[0]}" if line and line[0] not in trouble.message else ""
    return evolve(mistake, description=f"{mistake.description}: {trouble.message}{where}")


def _shows(has: Callable[[Place], bool], result: Result) -> bool:
    if result.trouble:
        return any(map(has, places_of(result.case)))
    return result.place is not None and has(result.place)
