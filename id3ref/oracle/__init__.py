"""Is this ID3 right? `verify` judges one tree, and `check` a program. See `docs/spec.md`."""

from typing import TYPE_CHECKING

from id3ref.lazy import imported

# The process that runs a student's program needs little of this package, and starts often.
_HOMES = {
    "checking": ["check"],
    "judging.verdict": ["Verdict"],
    "judging.verifying": ["verify"],
    "python.submission": ["function"],
    "running.corpus": ["copy_corpus"],
    "running.report": ["Report"],
}

if TYPE_CHECKING:
    from id3ref.oracle.checking import check
    from id3ref.oracle.judging.verdict import Verdict
    from id3ref.oracle.judging.verifying import verify
    from id3ref.oracle.python.submission import function
    from id3ref.oracle.running.corpus import copy_corpus
    from id3ref.oracle.running.report import Report
else:

    def __getattr__(name: str) -> object:
        return imported(__name__, _HOMES, name)

    def __dir__() -> list[str]:
        return __all__


__all__ = ["Report", "Verdict", "check", "copy_corpus", "function", "verify"]
