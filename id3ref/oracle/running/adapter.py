"""A command that reads each case as a line of JSON, and replies with another."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from attrs import evolve, frozen

from id3ref.errors import Id3Error
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.processes import Launch, Patience, execute
from id3ref.oracle.running.protocol import Answer, Reply, Trouble, request, trouble_of
from id3ref.reading.json_text import JSON

_FIELDS = {"tree", "predictions", "error", "unsupported"}  # A reply has at least one of these.
_PLAINLY_NO_REPLY = re.compile(rb'(?m)^(?![ \t\r]*$|(\xef\xbb\xbf)?\s*\{\s*").*\n')


@frozen
class _Replies:
    """The replies of one run that can be trusted: all of them, or fewer and the trouble."""

    trusted: Sequence[Reply]
    trouble: Trouble | None = None


@frozen
class Adapter:
    """A program that speaks the protocol on its standard streams.

    >>> import sys
    >>> adapter = Adapter((sys.executable, "docs/adapters/adapter.py"), timeout=60)
    >>> list(adapter([Case("tiny", [], "y", [{"y": "N"}])]))
    [{'tree': 'N'}]
    """

    arguments: tuple[str, ...]
    timeout: float  # seconds without a reply

    def __call__(self, cases: Sequence[Case]) -> Iterator[Answer]:
        """An answer for each case, from as few processes as will do."""
        requests = [request(case) for case in cases]
        while requests:
            run = self._run(requests)
            yield from run.trusted
            is_certain = len(requests) == 1
            requests = requests[len(run.trusted) :]
            if run.trouble:
                answers = [run.trouble] if is_certain else self._one_by_one(requests, run.trouble)
                yield from answers
                requests = requests[len(answers) :]

    def require_reply(self, easy: Case) -> None:
        """A command that has no reply even to an easy table may be no adapter at all."""
        ending = execute(Launch(self.arguments, self.timeout, request(easy)), self._patience(1))
        lines = [line for line in ending.stdout.split(b"\n") if line.strip()]
        if any(map(_reply, lines)):
            return
        trouble = trouble_of(ending, self.timeout) or Trouble("it printed nothing")
        did = f"it printed {_quoted(lines[0])}" if lines else trouble.message
        raise Id3Error(
            f"no verdict: the command never replied, even to an easy table: {did}. If it reads a "
            "CSV file, put {csv} in the command, as in: check -- java ID3 {csv}. If it is an "
            f"adapter, it must print only its replies.\n{ending.stderr}".rstrip()
        )

    def _one_by_one(self, requests: Sequence[bytes], trouble: Trouble) -> Sequence[Answer]:
        """Replies may have died in the program's buffer, so the next case need not be to blame."""
        answers: list[Answer] = []
        for each in requests:
            run = self._run([each])
            if run.trouble:
                return [*answers, run.trouble]
            answers += run.trusted
        if trouble.kind == "hang":  # The program is merely slow, and buffers its output.
            return answers
        blamed = evolve(trouble, message=f"{trouble.message}, but only among other cases")
        return [blamed, *answers[1:]]

    def _run(self, requests: Sequence[bytes]) -> _Replies:
        due = len(requests)
        launch = Launch(self.arguments, self.timeout, b"".join(requests))
        ending = execute(launch, self._patience(due))
        trouble = trouble_of(ending, self.timeout)
        lines = [line for line in ending.stdout.split(b"\n", 4 * due) if line.strip()]
        replies = list(takewhile(bool, map(_reply, lines)))
        strays = lines[len(replies) :]
        is_cut_short = trouble and len(strays) == 1 and not ending.stdout.endswith(b"\n")
        if strays and not is_cut_short:
            return _Replies(replies[:due][:-1], _stray(strays[0], ending.stderr))
        if trouble:
            return _Replies(replies[: due - 1] if len(lines) <= due else [], trouble)
        if len(replies) != due:  # The line too few or too many could be anywhere.
            return _Replies([], Trouble(f"it wrote {len(replies)} lines, not {due}", ending.stderr))
        return _Replies(replies)

    def _patience(self, due: int) -> Patience:
        """Each line that is due earns a new time-out. A line that is no reply ends the run."""
        received = 0

        def seconds_after(lines: bytes) -> float | None:
            nonlocal received
            if received >= due:
                return None
            received += lines.count(b"\n")
            return 0 if _PLAINLY_NO_REPLY.search(lines) else self.timeout

        return seconds_after


def _reply(line: bytes) -> Reply:
    """The reply on a line, or an empty one if the line holds none."""
    try:
        reply = JSON.decode(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return {}
    if not isinstance(reply, dict):
        return {}
    return reply if _FIELDS & set(reply) else {}


def _quoted(line: bytes) -> str:
    return repr(line.decode(errors="replace")[:80])


def _stray(line: bytes, stderr: str) -> Trouble:
    message = (
        f"it printed {_quoted(line)}, which is not a JSON object with a tree or predictions. "
        "Print all else to stderr or, if it reads a CSV file and prints a tree, "
        "put {csv} in the command"
    )
    return Trouble(message, stderr, "stray")
