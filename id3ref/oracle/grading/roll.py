"""Who has handed in what: from the paths that a teacher gives to the submissions in them."""

from collections.abc import Sequence
from glob import glob
from pathlib import Path

from id3ref.oracle.python.sources import is_clutter

# Beside the submissions, these are tables for them to read, or an earlier run's marks.
_DATA = (".csv", ".tsv", ".arff", ".data", ".names", ".json", ".xls", ".xlsx", ".pyc")


def submissions_in(paths: Sequence[str], feedback: str | None = None) -> list[str]:
    """A file is one submission. A folder stands for each file and each folder in it.

    >>> [Path(each).name for each in submissions_in(["docs/adapters/*.py"])]
    ['adapter.py', 'homework.py', 'learner.py', 'mistaken.py', 'script.py']
    """
    found = [each for path in paths for match in _matches(path) for each in _inside(match)]
    if feedback:  # The reports of an earlier run are no student's work.
        found = [each for each in found if Path(each).resolve() != Path(feedback).resolve()]
    return list(dict.fromkeys(found))


def _matches(pattern: str) -> list[str]:
    """No shell on Windows expands a pattern. A path that matches nothing still gets its row."""
    if Path(pattern).exists():
        return [pattern]
    return sorted(glob(pattern)) or [pattern]  # noqa: PTH207 (Path.glob takes no absolute pattern)


def _inside(path: str) -> list[str]:
    entries = sorted(Path(path).iterdir()) if Path(path).is_dir() else []
    works = [each for each in entries if not is_clutter(each) and each.suffix.lower() not in _DATA]
    return [str(each) for each in works] or [path]
