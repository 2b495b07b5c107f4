"""The corpus, which is `golden/` in a checkout and is copied into the wheel."""

import json
import shutil
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple, NotRequired, TypedDict

from id3ref.errors import Id3Error, unknown
from id3ref.frozen_map import FrozenMap
from id3ref.oracle.running.case import Case
from id3ref.reading.files import Source
from id3ref.values import Value

LEVELS = ("classroom", "default", "exact", "numeric", "regression")


class StoredCase(TypedDict):
    """The fields of a stored case that a checker needs."""

    id: str
    level: str
    classroom: bool
    rule: str
    attributes: list[str]
    target: str
    rows: list[list[Value]]
    repeat: NotRequired[list[int]]
    queries: list[list[Value]]


class _Entry(NamedTuple):
    """A stored case, and what it can be selected by."""

    id: str
    groups: tuple[str | None, ...]
    line: bytes


def _folder() -> Path:
    package = Path(__file__).parents[2]
    return package / "golden" if (package / "golden").is_dir() else package.parent / "golden"


def corpus(select: Sequence[str] = ("default",), skip: Sequence[str] = ()) -> list[Case]:
    """The cases whose id, rule or level matches a pattern in `select`, and none in `skip`.

    >>> [len(case.rows) for case in corpus(["weather", "fish"])]
    [14, 5]
    """
    entries = _entries()
    for pattern in [*select, *skip]:
        if not any(_matches(entry, [pattern]) for entry in entries):
            raise unknown("case", pattern, [*LEVELS, *(entry.id for entry in entries)])
    selected = [each for each in entries if _matches(each, select)]
    return [as_case(json.loads(each.line)) for each in selected if not _matches(each, skip)]


@cache
def _entries() -> list[_Entry]:
    """The files have one case to a line, between a first line and a last."""
    files = [_folder() / name for name in ("corpus.json", "corpus-family.json")]
    lines = [line for file in files for line in file.read_bytes().splitlines()[1:-1]]
    return [_entry(line.removesuffix(b",")) for line in lines]


def _entry(line: bytes) -> _Entry:
    """The table is not parsed yet, since a classroom needs only a fifteenth of the corpus."""
    head = json.loads(line[: line.index(b',"attributes":')] + b"}")
    groups = head["rule"], head["level"], "classroom" if head["classroom"] else None
    return _Entry(head["id"], groups, line)


def _matches(entry: _Entry, patterns: Sequence[str]) -> bool:
    return any(pattern in entry.groups or fnmatchcase(entry.id, pattern) for pattern in patterns)


def as_case(entry: StoredCase) -> Case:
    """A stored case, with each row repeated as often as it says.

    >>> stored = {"id": "", "rule": "", "attributes": [], "target": "y", "queries": []}
    >>> as_case({**stored, "rows": [["N"]], "repeat": [2]}).rows
    ({'y': 'N'}, {'y': 'N'})
    """
    names = [*entry["attributes"], entry["target"]]
    rows = [FrozenMap(zip(names, cells)) for cells in entry["rows"]]
    if "repeat" in entry:
        rows = [copy for row, times in zip(rows, entry["repeat"]) for copy in [row] * times]
    queries = [dict(zip(names, cells)) for cells in entry["queries"]]
    return Case(
        entry["id"], entry["attributes"], entry["target"], rows, queries, rule=entry["rule"]
    )


def copy_corpus(folder: Source) -> None:
    """Copy the corpus, its schema and the textbook tables into a new folder.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as parent:
    ...     copy_corpus(f"{parent}/golden")
    ...     Path(parent, "golden", "corpus.json").exists()
    True
    """
    try:
        is_empty = Path(folder).is_dir() and not any(Path(folder).iterdir())
        shutil.copytree(_folder(), folder, dirs_exist_ok=is_empty)
    except OSError as error:
        raise Id3Error(f"cannot copy to {folder}: {error.strerror}; name a new folder") from None
