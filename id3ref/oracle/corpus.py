"""The corpus, which is `golden/` in a checkout and is copied into the wheel."""

import json
import shutil
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NotRequired, TypedDict

from id3ref.errors import Id3Error, unknown
from id3ref.formats.files import Source
from id3ref.oracle.case import Case


class Entry(TypedDict):
    """The fields of a stored case that a checker needs."""

    id: str
    level: str
    rule: str
    attributes: list[str]
    target: str
    rows: list[list[str]]
    repeat: NotRequired[list[int]]
    queries: list[list[str]]


def _folder() -> Path:
    package = Path(__file__).parents[1]
    return package / "golden" if (package / "golden").is_dir() else package.parent / "golden"


def corpus(select: Sequence[str] = (), exact: bool = False) -> list[Case]:
    """The cases whose id, rule or level matches a pattern; with none, those of the default run.

    >>> [len(case.rows) for case in corpus(["weather", "fish"])]
    [14, 5]
    """
    entries: list[Entry] = json.loads((_folder() / "corpus.json").read_bytes())["cases"]
    patterns = select or ["*" if exact else "default"]
    for pattern in patterns:
        if not any(_matches(entry, pattern) for entry in entries):
            raise unknown("case", pattern, [entry["id"] for entry in entries])
    return [as_case(each) for each in entries if any(_matches(each, one) for one in patterns)]


def _matches(entry: Entry, pattern: str) -> bool:
    return fnmatchcase(entry["id"], pattern) or pattern in (entry["rule"], entry["level"])


def as_case(entry: Entry) -> Case:
    """A stored case, with each row as a dict and repeated as often as it says."""
    names = [*entry["attributes"], entry["target"]]
    rows = [dict(zip(names, cells)) for cells in entry["rows"]]
    if "repeat" in entry:
        rows = [copy for row, times in zip(rows, entry["repeat"]) for copy in [row] * times]
    queries = [dict(zip(names, cells)) for cells in entry["queries"]]
    return Case(entry["id"], entry["attributes"], entry["target"], rows, queries)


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
