"""Where a program may get its table from. Trying each place shows which one it is."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from attrs import evolve, field, frozen

from id3ref.oracle.python.steps import SPARE_DEPTH
from id3ref.oracle.running.start import PLACEHOLDER, Start
from id3ref.oracle.scripts.columns import columns_typed_in, with_whole_cells
from id3ref.oracle.scripts.folders import MOST_CHARACTERS, data_files_in, text_of
from id3ref.oracle.scripts.runs import Bench, RunInput
from id3ref.oracle.scripts.starts import prompted_starts
from id3ref.oracle.scripts.tables import OwnTable, tables_in, tables_typed_in
from id3ref.oracle.scripts.tennis import stand_ins

NAMELESS = "its-table.csv"  # for a program that has no data file, and names none
MOST_TABLES = 3  # of each kind, that are tried
MOST_PROMPTED = 4  # places that are tried with answers to prompts


@frozen
class TablePlace:
    """A table, the files in which to replace it, and how the program is told of them.

    >>> [table] = tables_in("p,u,N\\nq,v,Y\\n" * 2)
    >>> TablePlace(table, (Path("a.csv"),), "a.csv").trial([{0: "q"}]).files
    {'a.csv': 'q,u,N\\n'}
    """

    table: OwnTable
    files: tuple[Path, ...]  # Its files of test rows get the case too, so that they fit.
    name: str  # of the first file, from the program's current folder
    start: Start = field(factory=Start)
    is_stand_in: bool = False  # The program came without its file.

    def trial(self, rows: Sequence[Mapping[int, str]]) -> RunInput:
        """A run with these rows for the table's."""
        text = self.table.text(rows)
        depth = len(rows) + len(self.table.values) + SPARE_DEPTH
        files = {str(file): text for file in self.files}
        start = self.start
        return RunInput(files, start.arguments_for(self.name), start.typed(self.name, text), depth)


def places_of(
    sources: Sequence[Path], named: Sequence[Path], bench: Bench, starts: Sequence[Start]
) -> Iterator[TablePlace]:
    """The likeliest first: a file that it names, any other, its source, and a missing file.

    >>> from threading import Event
    >>> tables = Path("golden/tables")
    >>> bench = Bench(tables, tables, 10, Event())
    >>> next(places_of([], [tables / "loan.csv"], bench, [Start()])).name
    'loan.csv'
    """
    code = "\n".join(map(text_of, sources))
    present = [file for file in named if file.is_file()]
    by_size = sorted(data_files_in(bench.root), key=lambda file: -file.stat().st_size)
    tables = {file: table for file in [*present, *by_size] for table in _tables_of(file)}
    is_told = any(PLACEHOLDER in word for s in starts for word in (*s.arguments, *s.answers))

    def places(table: OwnTable, files: Sequence[Path], is_stand_in: bool) -> Iterator[TablePlace]:
        name = _relative(files[0], bench.home)
        return (TablePlace(table, tuple(files), name, start, is_stand_in) for start in starts)

    groups = _alike(tables)
    is_named = any(file in tables for file in present)
    for files in groups[:MOST_TABLES]:
        if files[0] in present or is_told or not is_named:
            yield from places(tables[files[0]], files, is_stand_in=False)
    for source in sources:
        for table in _tables_in_source(source):
            yield TablePlace(table, (source,), source.name, starts[0])
    missing = [file for file in named if not file.exists()]
    if not is_named:
        for table in stand_ins(code):
            yield from places(table, missing or [bench.home / NAMELESS], is_stand_in=True)
    elif missing:  # Its test rows may have been handed in without its training rows.
        yield from places(tables[groups[0][0]], [*missing, *groups[0]], is_stand_in=True)


def with_answers(places: Sequence[TablePlace], code: str) -> Iterator[TablePlace]:
    """The likeliest places again, for a program that reads its standard input.

    >>> [table] = tables_in("p,u,N\\nq,v,Y\\n" * 2)
    >>> list(with_answers([TablePlace(table, (), "a.csv")], "input()"))[1].start.answers
    ('{csv}', '2')
    """
    for place in [each for each in places if len(each.start.arguments) < 2][:MOST_PROMPTED]:
        target, last = "".join(place.table.header[-1:]), len(place.table.values) - 1
        for start in prompted_starts(place.start, code, target, last):
            yield evolve(place, start=start)


def _tables_of(file: Path) -> Iterator[OwnTable]:
    text = text_of(file, MOST_CHARACTERS)
    return tables_typed_in(text) if file.suffix.lower() == ".json" else tables_in(text)


def _tables_in_source(source: Path) -> list[OwnTable]:
    text = text_of(source)
    code = with_whole_cells(text) if source.suffix == ".ipynb" else text
    return [*tables_typed_in(text), *columns_typed_in(code)][:MOST_TABLES]


def _alike(tables: Mapping[Path, OwnTable]) -> list[list[Path]]:
    """The files, in groups that have the same columns."""
    groups: list[list[Path]] = []
    for file, table in tables.items():
        group = next((each for each in groups if tables[each[0]].is_like(table)), None)
        if group:
            group.append(file)
        else:
            groups.append([file])
    return groups


def _relative(file: Path, home: Path) -> str:
    return str(file.relative_to(home) if file.is_relative_to(home) else file)
