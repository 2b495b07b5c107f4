"""The protocol: a reply for each case, or the finding of which case made the program fail."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile
from reprlib import repr as shortened
from typing import TypeAlias

from attrs import frozen

from id3ref.formats.files import JSON
from id3ref.oracle.case import Case
from id3ref.oracle.process import execute


@frozen
class Trouble:
    """Why there is no reply to judge."""

    message: str
    stderr: str = ""
    hung: bool = False
    rule: str = "reply"


@frozen
class Reply:
    """A JSON object with a tree in it."""

    fields: Mapping[str, object]
    stderr: str = ""


Answer: TypeAlias = Reply | Trouble
Program: TypeAlias = Callable[[Sequence[Case]], Iterator[Answer]]


@frozen
class Command:
    """A program that speaks the protocol on its standard streams."""

    arguments: Sequence[str]
    timeout: float  # seconds without a reply

    def __call__(self, cases: Sequence[Case]) -> Iterator[Answer]:
        """An answer for each case, from as few processes as will do."""
        requests = list(map(_request, cases))
        while requests:
            replies, trouble = self._run(requests)
            yield from replies
            requests = requests[len(replies) :]
            if trouble is None:
                return
            if len(requests) == 1 and not replies:
                yield trouble
                return
            answers = self._one_by_one(requests, trouble)
            yield from answers
            requests = requests[len(answers) :]

    def _one_by_one(self, requests: Sequence[bytes], trouble: Trouble) -> list[Answer]:
        """Replies may have died in the program's buffer, so the next case need not be to blame."""
        answers: list[Answer] = []
        for request in requests:
            replies, own = self._run([request])
            if own:
                return [*answers, own]
            answers += replies
        if not trouble.hung:  # if it was, the program is merely slow and buffers its output
            answers[0] = Trouble(f"{trouble.message}, but only among other cases", trouble.stderr)
        return answers

    def _run(self, requests: Sequence[bytes]) -> tuple[list[Reply], Trouble | None]:
        """The replies that can be trusted: all of them, or fewer and the trouble."""
        run = execute(self.arguments, requests, self.timeout)
        parsed = list(takewhile(bool, map(_reply, run.lines[: len(requests)])))
        replies, problem = [Reply(fields, run.stderr) for fields in parsed], run.problem
        if not problem and len(replies) < min(len(run.lines), len(requests)):
            line = shortened(run.lines[len(replies)].decode(errors="replace"))
            problem = f'its reply {line} is not a JSON object with a "tree"'
        if not problem and len(run.lines) != len(requests):
            problem = f"it wrote {len(run.lines)} lines, not {len(requests)}"
        if not problem:
            return replies, None
        # Unless the program was cut short, a line too few or too many could be anywhere.
        in_step = (
            len(run.lines) <= len(requests) if run.problem else len(run.lines) == len(requests)
        )
        trusted = replies[: len(requests) - 1] if in_step else []
        return trusted, Trouble(problem, run.stderr, run.hung)


def _request(case: Case) -> bytes:
    fields = {"id": case.id, "attributes": case.attributes, "target": case.target}
    return json.dumps(fields | {"rows": case.rows, "queries": case.queries}).encode() + b"\n"


def _reply(line: bytes) -> Mapping[str, object]:
    try:
        reply = JSON.decode(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return {}
    return reply if isinstance(reply, dict) and "tree" in reply else {}
