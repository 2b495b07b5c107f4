"""What the checker asks of any program, and what it may get back."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, TypeAlias

from attrs import frozen

from id3ref.oracle.running.case import Case
from id3ref.oracle.running.processes import MOST_OUTPUT, Ending


@frozen
class Trouble:
    """Why there is no reply to judge."""

    message: str
    stderr: str = ""
    kind: Literal["crash", "hang", "stray", "mutation", "state"] = "crash"

    @property
    def signature(self) -> str:
        """What crashes with one cause have in common: the kind of error, and its line.

        >>> Trouble("it raised KeyError", 'File "a.py", line 7, in grow').signature
        'crash KeyError line 7,'
        """
        text = f"{self.stderr}\n{self.message}"
        errors = re.findall(r"\w*(?:Error|Exception)\b", text)
        lines = re.findall(r"line \d+,", text) or re.findall(r"\w+\.java:\d+", text)[::-1]
        return " ".join([self.kind, *errors[-1:], *lines[-1:]])


Reply: TypeAlias = Mapping[str, object]  # a JSON object, as docs/spec.md describes it
Answer: TypeAlias = Reply | Trouble
Program: TypeAlias = Callable[[Sequence[Case]], Iterator[Answer]]  # an answer for each case


def request(case: Case) -> bytes:
    """A case as one line of JSON.

    >>> request(Case("tiny", [], "y", [{"y": "N"}]))
    b'{"id": "tiny", "attributes": [], "target": "y", "rows": [{"y": "N"}], "queries": []}\\n'
    """
    names = {"id": case.id, "attributes": case.attributes, "target": case.target}
    return json.dumps({**names, "rows": case.rows, "queries": case.queries}).encode() + b"\n"


def trouble_of(ending: Ending, timeout: float) -> Trouble | None:
    """What is wrong with the way in which a program ended, if anything.

    >>> trouble_of(Ending(b"", "", 3, is_flood=False), timeout=10).message
    'it ended with status 3'
    """
    if ending.is_flood:
        return Trouble(f"it wrote more than {MOST_OUTPUT // 2**20} MiB", ending.stderr)
    if ending.status is None:
        return too_late(timeout, ending.stderr)
    if ending.status != 0:
        return Trouble(f"it ended with status {ending.status}", ending.stderr)
    return None


def too_late(timeout: float, stderr: str = "") -> Trouble:
    """The trouble with a program that had to be stopped.

    >>> too_late(10).kind
    'hang'
    """
    message = f"it neither replied nor ended within {timeout:g} seconds (see --timeout)"
    return Trouble(message, stderr, "hang")
