"""Running every submission, and writing a report for each."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePath
from threading import Event

from attrs import evolve

from id3ref import progress
from id3ref.oracle.python.submission import Submission
from id3ref.oracle.routes import report_for_marks
from id3ref.oracle.running.processes import require_processes
from id3ref.oracle.running.report import Report
from id3ref.oracle.running.syllabus import Syllabus


def reports_on(submissions: Sequence[Submission], syllabus: Syllabus) -> dict[str, Report]:
    """A report for each submission, by its path, whatever becomes of it.

    >>> from id3ref.oracle import function
    >>> reports = reports_on([function("docs/adapters/learner.py")], Syllabus(["fish"]))
    >>> reports["docs/adapters/learner.py"].verdict
    'PASS'
    """
    require_processes()
    syllabus.cases  # noqa: B018 (A bad pattern stops the run here, not in each row.)
    stop, reports = Event(), []

    def marked(submission: Submission) -> Report:
        return report_for_marks(evolve(submission, stop=stop), syllabus)

    with ThreadPoolExecutor(os.cpu_count()) as pool:  # The threads mostly wait for processes.
        try:
            for report in pool.map(marked, submissions):
                reports.append(report)
                progress.report(f"grading, {len(reports)} of {len(submissions)} done")
        finally:
            stop.set()  # After an interruption, some are still running.
    return {submission.orders.path: report for submission, report in zip(submissions, reports)}


def write_feedback(reports: Mapping[str, Report], folder: Path) -> None:
    """Write one text file for each submission.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as notes:
    ...     write_feedback({"ann.py": Report(1, refusal="it is empty")}, Path(notes))
    ...     Path(notes, "ann.py.txt").read_text("utf-8").split()[0]
    'ERROR:'
    """
    paths = [Path(os.path.abspath(path)) for path in reports]  # noqa: PTH100 (links stay apart)
    for name, report in zip(feedback_names(paths), reports.values()):
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{report}\n", encoding="utf-8", errors="backslashreplace")


def feedback_names(paths: Sequence[PurePath]) -> list[str]:
    """Each is named by as much of its whole path as tells it from the others.

    >>> from pathlib import PureWindowsPath
    >>> feedback_names([PureWindowsPath("C:/hw/ann.py"), PureWindowsPath("C:/hw/late/bo.py")])
    ['ann.py.txt', 'late/bo.py.txt']
    >>> feedback_names([PureWindowsPath("C:/ann.py"), PureWindowsPath("D:/ann.py")])
    ['C/ann.py.txt', 'D/ann.py.txt']
    """
    shared = 0
    for folders in zip(*(path.parent.parts for path in paths)):
        if len(set(folders)) > 1:
            break
        shared += 1
    # A drive such as C:\ becomes a folder C.
    own_parts = [[part.strip(":\\") for part in path.parts[shared:]] for path in paths]
    return ["/".join(parts) + ".txt" for parts in own_parts]
