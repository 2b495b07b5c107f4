"""Seeing how a program reads its table and prints its tree, by running it on probes.

A verdict rests on what they show: which column has the labels, which columns and values it splits
on, that it learns from every row, and that we read its trees rightly.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from attrs import evolve, frozen

from id3ref.errors import Id3Error
from id3ref.frozen_map import FrozenMap
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.fitting import TableShape
from id3ref.oracle.running.trial_table import followed, has_only_labels
from id3ref.oracle.scripts.outputs import OutputReader, is_whole
from id3ref.oracle.scripts.places import TablePlace
from id3ref.oracle.scripts.probes import SHORT, Probe, Probes, RowCells
from id3ref.oracle.scripts.runs import Output, Runner
from id3ref.oracle.scripts.styles import names_printed, styles_of
from id3ref.oracle.trees.claims import claim_of, splits_in
from id3ref.oracle.trees.keys import Vocabulary
from id3ref.oracle.trees.mentions import Lexicon
from id3ref.reading.numbers import number
from id3ref.table.frame import Column

TEXTBOOK = 14  # rows
LONG = 100  # rows, as in the longest classroom case
ROUNDS = 3  # A program that holds rows back at random is unlikely to be lucky so often.
_HOLDS_ROWS_BACK = (
    "we could not see that it learns from every row of its table, so we cannot tell which tree is "
    "right. It may keep some rows for testing, skip one, or print only part of its tree. Let it "
    "print the whole tree of all the rows"
)
_ONLY_STUMPS = (
    "we can read its trees of one split, but not those of two. Print a line such as "
    "`outlook = sunny: no` for each branch, and indent each subtree"
)


@frozen
class Habits:
    """What has been seen of the way in which a program works."""

    place: TablePlace
    names: Mapping[int, str]  # of the attributes and the target
    shape: TableShape
    reader: OutputReader
    doubts: tuple[str, ...]  # columns that it does not use in full, by mistake or by design

    def cells(self, case: Case) -> list[RowCells]:
        """The rows of a case that has its shape."""
        return [{at: str(row[name]) for at, name in self.names.items()} for row in case.rows]


@frozen
class _Sample:
    """A probe, and what the program made of it."""

    probe: Probe
    output: Output


def _samples(runner: Runner, probes: Probes, tables: Sequence[Probe]) -> list[_Sample]:
    return list(map(_Sample, tables, runner([probes.place.trial(rows) for rows in tables])))


def habits_of(runner: Runner, probes: Probes) -> Habits | None:
    """What a program makes of these probes, or None if it prints no trees of them.

    >>> from id3ref.oracle.scripts.tables import tables_in
    >>> [table] = tables_in("p,u,N\\nq,v,Y\\n" * 2)
    >>> habits_of(lambda trials: (Output() for _ in trials), Probes(TablePlace(table, (), ""), 2))
    """
    samples = _samples(runner, probes, list(map(probes.told_by, probes.attributes)))
    stumps = dict(zip(probes.attributes, samples))
    middle = len(samples) // 2  # A column at either end is the likeliest to be left out.
    for names in _namings(probes, samples):
        reader = OutputReader(_lexicon(probes, names))
        observer = _Observer(runner, probes, names, reader).taught(samples[middle - 1 : middle + 1])
        if observer:
            used = {at: each for at, each in stumps.items() if observer.is_right(each)}
            if len(used) > len(stumps) / 2:
                return observer.habits(used)
    return None


def _lexicon(probes: Probes, names: Mapping[int, str]) -> Lexicon:
    """Every word that a tree of its table may have."""
    values, target = probes.place.table.values, names[probes.target]
    columns = {name: Column(values[at], ()) for at, name in names.items()}
    labels = tuple(dict.fromkeys([*values[probes.target], *probes.labels]))
    return Lexicon(Vocabulary({**columns, target: Column(labels, ())}, target))


def _namings(probes: Probes, stumps: Sequence[_Sample]) -> Iterator[Mapping[int, str]]:
    """The names in its header; those that it is seen to print; and none, if it prints numbers."""
    table, target = probes.place.table, probes.target
    numbered = {at: f"column {at + 1}" for at in [*probes.attributes, target]}
    every_value = {value for values in table.values for value in values}
    printed = names_printed([each.output.text for each in stumps], every_value)
    for given in [dict(enumerate(table.header)), dict(zip(probes.attributes, printed))]:
        names = {at: given.get(at) or numbered[at] for at in numbered}
        if any(given.values()) and len(set(names.values())) == len(names):
            yield names
    yield numbered


@frozen
class _Observer:
    """It reads the trees of probes, with one set of names for the columns."""

    runner: Runner
    probes: Probes
    names: Mapping[int, str]
    reader: OutputReader

    def _case(self, sample: _Sample) -> Case:
        *attributes, target = self.names.values()
        rows = [{name: row[at] for at, name in self.names.items()} for row in sample.probe]
        return Case("probe", attributes, target, rows)

    def _tree(self, sample: _Sample) -> object:
        case = self._case(sample)
        try:
            tree = self.reader.tree(case, sample.output)
        except Id3Error:
            return None
        return tree if has_only_labels(case, tree) else None

    def is_right(self, sample: _Sample) -> bool:
        """Did it print a tree that gives each row its label? It need not be the best tree."""
        case, tree = self._case(sample), self._tree(sample)
        return all(followed(tree, row) == row[case.target] for row in case.rows)

    def taught(self, samples: Sequence[_Sample]) -> "_Observer | None":
        """The same, with the first style of printing by which all these trees are right."""
        for style in styles_of([each.output.text for each in samples], self.reader.lexicon):
            other = evolve(self, reader=evolve(self.reader, style=style))
            if all(map(other.is_right, samples)) and other._differ(*samples[:2]):
                return other
        return None

    def _differ(self, one: _Sample, other: _Sample) -> bool:
        """A list of rows and their predictions reads as a tree, but always has the same tests."""
        return self._tested(one) != self._tested(other)

    def _tested(self, sample: _Sample) -> list[str]:
        return [split.attribute for split in splits_in(claim_of(self._tree(sample)))]

    def habits(self, used: Mapping[int, _Sample]) -> Habits:
        """`used` has the stump of each column that it was seen to split on."""
        probes, names = self.probes, self.names
        usual = frozenset(t.signature for each in used.values() for t in each.output.troubles)
        observer = evolve(self, reader=evolve(self.reader, usual_troubles=usual))._deepened(used)
        widths = {at: observer._width(at) for at in used}
        values = FrozenMap({names[at]: probes.values(at)[:width] for at, width in widths.items()})
        shape = TableShape(values, names[probes.target], observer._labels(), observer._sizes())
        needed = FrozenMap({at: names[at] for at in [*used, probes.target]})
        return Habits(probes.place, needed, shape, observer.reader, tuple(self._doubts(widths)))

    def _width(self, column: int) -> int:
        """How many of a column's values it is seen to give a branch to: all of them, or two."""
        every = len(self.probes.values(column))
        return every if every > 2 and self._passes([self.probes.told_by(column, every)]) else 2

    def _passes(self, tables: Sequence[Probe]) -> bool:
        return all(map(self.is_right, _samples(self.runner, self.probes, tables)))

    def _deepened(self, used: Mapping[int, _Sample]) -> "_Observer":
        """Taught by deeper trees too. If those are wrong, they must at least be whole, or crash."""
        upper, lower, *_ = used
        tables = [self.probes.told_by_both(upper, lower, side) for side in (0, 1)]
        deep = _samples(self.runner, self.probes, tables)
        if taught := self.taught([used[upper], used[lower], *deep]):
            return taught
        for each in deep:
            has_crashed = self.reader.new_trouble(each.output)
            if not has_crashed and not is_whole(self._tree(each), self._case(each)):
                raise Id3Error(_ONLY_STUMPS)
        return self

    def _sizes(self) -> range:
        """The numbers of rows that it is seen to learn from in full."""
        probes = self.probes
        tiny = probes.two_kinds(2, odd=range(1))
        samples = _samples(self.runner, probes, [tiny, *probes.each_row_odd(SHORT) * ROUNDS])
        takes_tiny, *counted = map(self.is_right, samples)
        # If it misses the odd row wherever that is, it stops early, and the cases will show that.
        is_calm = not any(self.reader.new_trouble(each.output) for each in samples)
        stops_early = takes_tiny and is_calm and not any(counted)
        if all(counted) or stops_early:
            return range(1 if takes_tiny else SHORT, self._most_rows() + 1)
        if probes.size != SHORT and self._passes(probes.each_row_odd(probes.size)):
            return range(probes.size, probes.size + 1)
        raise Id3Error(_HOLDS_ROWS_BACK)

    def _most_rows(self) -> int:
        """It may read only so many rows, or have room for no more."""
        probes = self.probes
        tables = [probes.each_row_odd(size)[-1] for size in (TEXTBOOK, probes.size)]
        # One odd row in so many would be lost on a program that stops early.
        tables.append(probes.two_kinds(LONG, odd=range(80, LONG)))
        return max([SHORT, *(len(table) for table in tables if self._passes([table]))])

    def _labels(self) -> tuple[str, ...]:
        """Its first two labels, and each further one that it treats just as it treats those."""
        probes = self.probes
        first, second, *further = probes.labels

        def sample(labels: Sequence[str]) -> _Sample:
            return _samples(self.runner, probes, [probes.two_kinds(probes.size, range(2), labels)])[
                0
            ]

        # One that is written for two labels may not see that rows of a third are pure, and go on.
        usual_splits = len(self._tested(sample([first, second])))

        def is_told_apart(label: str) -> bool:
            samples = [sample([first, label]), sample([label, second])]
            return all(self.is_right(s) and len(self._tested(s)) == usual_splits for s in samples)

        return first, second, *takewhile(is_told_apart, further)

    def _doubts(self, widths: Mapping[int, int]) -> Iterator[str]:
        """It may leave out a column of ids, and cut numbers at a threshold."""
        table = self.probes.place.table
        for column in self.probes.attributes:
            values, name = self.probes.values(column), self.names[column]
            if column not in widths:
                if len(table.values[column]) < len(table.rows):
                    yield f"we saw no split on {name}, even where nothing else would do"
            elif widths[column] < len(values) and number(values[0]) is None:
                yield f"we did not see a branch for each value of {name}"
