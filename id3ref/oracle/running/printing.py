"""A command in any language that reads a table from a CSV file, and prints its tree."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

from attrs import evolve, frozen

from id3ref.errors import Id3Error
from id3ref.oracle.judging.printed import read_printed
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.processes import STEADY, Ending, Launch, execute
from id3ref.oracle.running.protocol import Answer, trouble_of
from id3ref.oracle.running.start import PLACEHOLDER
from id3ref.oracle.running.trial_table import Resemblance, easy_case, tree_resemblance
from id3ref.oracle.trees.claims import claim_of, splits_in
from id3ref.values import Value

TARGET = "class"
# No word here is part of another, and none is likely in what a program prints of its own accord.
_ATTRIBUTES = ("colour", "flavour", "texture", "origin", "season", "fabric", "habitat", "climate")
_VALUES = (
    *("amber", "birch", "cedar", "daisy", "ember", "fern", "grape", "hazel", "ivy", "juniper"),
    *("kelp", "lilac", "maple", "nutmeg", "olive", "pecan", "quince", "rowan", "sage", "thyme"),
)
_LABELS = ("drop", "keep", "lend", "mend", "sell", "swap")
# A program that does not work with any labels may work with one of these pairs.
_FIXED_LABELS = (("no", "yes"), ("No", "Yes"), ("0", "1"))
_GIVEN_IDS = "it never tests its first column, so it was given one that numbers the rows"
_ONE_LEAF = (
    "no verdict: for an easy table, all that we could read in what the command printed is one "
    "label. If that is its whole tree, it never splits: check the sign of its entropy. If not, "
    "print the tree in a form that `id3ref verify` reads, such as `colour = amber: keep`"
)


@frozen
class _Rehearsal:
    """What came of running the command on the easy table, written in one way."""

    labels: Sequence[str]
    has_ids: bool  # The first column numbers the rows.
    ending: Ending
    resemblance: Resemblance = Resemblance.NOTHING
    tested: frozenset[str] = frozenset()  # the attributes in its tree
    is_one_leaf: bool = False


@frozen(slots=False)
class Script:
    """A program that is run once for each case, with the name of a CSV file in place of {csv}."""

    arguments: tuple[str, ...]
    timeout: float  # seconds for one run

    def respelt(self, case: Case) -> Case:
        """The case in plain words, each with one meaning, so that no printed tree is in doubt."""
        if case.rule == "exact-text":  # Its spelling is what such a case is for.
            return evolve(case, queries=[])
        labels = self._rehearsal.labels if self._knows_labels_of(case) else _LABELS
        return in_plain_words(case, labels)

    def __call__(self, cases: Sequence[Case]) -> Iterator[Answer]:
        """An answer for each case, which `respelt` has made ready."""
        return map(self._answer, cases)

    def _knows_labels_of(self, case: Case) -> bool:
        labels = self._rehearsal.labels
        return labels == _LABELS or len(case.root.counts) <= len(labels)

    def _answer(self, case: Case) -> Answer:
        labels = self._rehearsal.labels
        if labels != _LABELS and not set(case.root.counts) <= set(labels):
            return {"unsupported": f"it knows only the labels {' and '.join(labels)}"}
        ending = self._run(case, self._rehearsal.has_ids)
        trouble = trouble_of(ending, self.timeout)
        # Some programs always end badly after they print the tree, as when they ask for a row.
        if trouble and (ending.status is None or ending.status != self._rehearsal.ending.status):
            return trouble
        try:
            notes = [_GIVEN_IDS] if self._rehearsal.has_ids else []
            return {"tree": _tree_in(ending, case), "notes": notes}
        except Id3Error as error:
            return {"unread": f"no tree could be read from what it printed: {error}"}

    @cached_property
    def _rehearsal(self) -> _Rehearsal:
        """The file with which it does best on the easy table. It must print a tree of that."""
        tried = []
        for has_ids, labels in product([False, True], [_LABELS, *_FIXED_LABELS]):
            tried.append(self._rehearse(labels, has_ids))
            if tried[-1].resemblance == Resemblance.RIGHT or tried[-1].ending.status is None:
                break
        best = max(tried, key=lambda rehearsal: rehearsal.resemblance)
        if best.resemblance < Resemblance.A_TREE:
            raise Id3Error(_ONE_LEAF if best.is_one_leaf else self._refusal(best.ending))
        if _ATTRIBUTES[0] in best.tested:
            return best
        # It may be wrong in some other way, and still expect row numbers in its first column.
        alike = [each for each in tried if each.resemblance == best.resemblance]
        return next((each for each in alike if each.has_ids), best)

    def _rehearse(self, labels: Sequence[str], has_ids: bool) -> _Rehearsal:
        easy = in_plain_words(easy_case(), labels)
        ending = self._run(easy, has_ids)
        try:
            tree = _tree_in(ending, easy)
        except Id3Error:
            return _Rehearsal(labels, has_ids, ending)
        tested = frozenset(split.attribute for split in splits_in(claim_of(tree)))
        return _Rehearsal(labels, has_ids, ending, tree_resemblance(easy, tree), tested, not tested)

    def _run(self, case: Case, has_ids: bool) -> Ending:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, "table.csv")
            _write(case, path, has_ids)
            arguments = [word.replace(PLACEHOLDER, str(path)) for word in self.arguments]
            return execute(Launch(arguments, self.timeout, environment=STEADY))

    def _refusal(self, ending: Ending) -> str:
        trouble = trouble_of(ending, self.timeout)
        lines = (ending.stdout[-2000:].decode(errors="replace") + ending.stderr).splitlines()
        shown = [line if line.replace("\t", "").isprintable() else repr(line) for line in lines]
        return (
            "no verdict: we could read no tree of an easy table in what the command printed"
            + (f", and {trouble.message}" if trouble else "")
            + (". Its last lines were:\n" if lines else ". It printed nothing.")
            + indent("\n".join(shown[-12:]), "    ")
            + f"\nIt must read the file that {PLACEHOLDER} names, which has a header row and the "
            f"labels in its last column, {TARGET!r}. It must then print the tree in a form that "
            "`id3ref verify` reads, such as an indented line `colour = amber: keep` for each "
            "branch. Values are words, and an attribute may have more than two. If it needs "
            "numbers or another kind of file, or if it prompts, check it through an adapter"
        )


def _write(case: Case, path: Path, has_ids: bool) -> None:
    names = [*case.attributes, case.target]
    lines: list[list[Value]] = [list(names), *([row[name] for name in names] for row in case.rows)]
    if has_ids:
        ids = ["id", *(f"r{number}" for number in range(1, len(lines)))]
        lines = [[first, *line] for first, line in zip(ids, lines)]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(lines)


def _tree_in(ending: Ending, case: Case) -> object:
    return read_printed(ending.stdout.decode(errors="replace"), case.root.task)


def in_plain_words(case: Case, labels: Sequence[str]) -> Case:
    """The same table with other words for its names, values and labels. Numbers stay as they are.

    >>> case = Case("tiny", ["a"], "y", [{"a": "1", "y": "a"}])
    >>> list(in_plain_words(case, ["no", "yes"]).rows)
    [{'colour': 'amber', 'class': 'no'}]
    """
    names = _renaming(case.attributes, _ATTRIBUTES)
    value_words = _renaming(_texts(case, case.attributes), _VALUES)
    label_words = _renaming(_texts(case, [case.target]), labels)
    rows = [
        {
            **{names[name]: value_words.get(row[name], row[name]) for name in case.attributes},
            TARGET: label_words.get(row[case.target], row[case.target]),
        }
        for row in case.rows
    ]
    return evolve(case, attributes=list(names.values()), target=TARGET, rows=rows, queries=[])


def _texts(case: Case, columns: Sequence[str]) -> list[str]:
    cells = {row[name] for row in case.rows for name in columns}
    return sorted(cell for cell in cells if isinstance(cell, str))


def _renaming(old: Sequence[str], words: Sequence[str]) -> Mapping[Value, str]:
    """A word for each old one. When the words run out, they are used again with a number."""

    def word(index: int) -> str:
        round_number, position = divmod(index, len(words))
        return f"{words[position]}_{round_number}" if round_number else words[position]

    return {text: word(index) for index, text in enumerate(old)}
