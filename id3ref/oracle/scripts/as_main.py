"""The process that runs a Python script or a notebook from its top, once for each trial."""

import ast
import builtins
import io
import json
import os
import re
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stdout, suppress
from pathlib import Path

from attrs import asdict

from id3ref.errors import Id3Error
from id3ref.oracle.python.errors import (
    crash_text,
    described,
    is_theirs,
    their_lines,
    uses_a_removed_feature,
)
from id3ref.oracle.python.finding import reached_from
from id3ref.oracle.python.loading import Loader, PassedOver, Surroundings, excuse_for
from id3ref.oracle.python.quiet import seed, silence
from id3ref.oracle.python.sources import Statement, names_used
from id3ref.oracle.python.steps import StepCounter
from id3ref.oracle.running.protocol import Trouble
from id3ref.oracle.scripts.runs import MOST_PRINTED, Output, RunInput

# These come of what the machine lacks or of what no one typed. They are not a learner's faults.
_NOT_ITS_FAULT = (ImportError, OSError, EOFError, SystemExit)
_FETCHES = re.compile(r"open|read|load|input|argv")


def _main() -> None:
    """Reply to each trial on standard input with a line of JSON."""
    main, root, has_classmates = Path(sys.argv[-3]), Path(sys.argv[-2]), sys.argv[-1] == "True"
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    silence()
    _end_each_prompt()
    # Python looks in a script's folder first. But a classmate's statistics.py must hide no library.
    sys.path.insert(len(sys.path) if has_classmates else 0, str(main.parent))
    sys.path.append(str(root))
    for request in requests:
        output = _output(main, RunInput(**json.loads(request)))
        print(json.dumps(asdict(output)), file=replies, flush=True)
    os._exit(0)  # A thread that the program started must not keep this process alive.


def _end_each_prompt() -> None:
    """Make `input` end its line, as the Enter key would, so that the tree starts on a new one."""
    real_input = builtins.input

    def ask(prompt: object = "") -> str:
        print(prompt)
        return real_input()

    vars(builtins)["input"] = ask


def _output(main: Path, trial: RunInput) -> Output:
    surroundings = Surroundings(StepCounter(), lambda _: nullcontext(), Path, depth=trial.depth)
    loader, printed = Loader(surroundings), io.StringIO()
    os.chdir(main.parent)
    sys.argv, sys.stdin = [main.name, *trial.arguments], io.StringIO(trial.typed)
    seed()
    loader.install()
    try:
        with redirect_stdout(printed), _closing_its_files():
            loader.load(main, is_main=True)
        troubles = tuple(_troubles(loader.passed_over))
        text = printed.getvalue()[:MOST_PRINTED]
        return Output(text, troubles, _own_crash(loader, has_printed=bool(text.strip())))
    except Id3Error as error:
        return Output(troubles=(Trouble(str(error)),))
    finally:
        loader.forget()
        sys.meta_path.remove(loader)


@contextmanager
def _closing_its_files() -> Iterator[None]:
    """Python would close them as it ends. Until then, what they hold may not be written."""
    real_open, opened = builtins.open, ExitStack()
    vars(builtins)["open"] = lambda *given, **named: opened.enter_context(
        real_open(*given, **named)
    )
    try:
        yield
    finally:
        vars(builtins)["open"] = real_open
        with suppress(OSError, ValueError):
            opened.close()


def _troubles(passed_over: Sequence[PassedOver]) -> Iterator[Trouble]:
    for each in passed_over:
        if each.error and not isinstance(each.error, EOFError):
            lines = their_lines(each.error, 3)
            yield Trouble(f"it raised {described(each.error)}", lines or each.statement.place)


def _own_crash(loader: Loader, has_printed: bool) -> str:
    """The first failure but an import's, if it is the learner's or has kept it from starting."""
    failures = [each for each in loader.passed_over if not each.statement.is_import]
    error = failures[0].error if failures else None
    if not error or isinstance(error, _NOT_ITS_FAULT) or excuse_for(error, loader.passed_over):
        return ""
    if uses_a_removed_feature(error) and not has_printed:
        return crash_text(error)
    if any(map(_may_hide_a_lack, loader.statements)) or not _is_in_recursion(error, loader):
        return ""
    return crash_text(error)


def _may_hide_a_lack(statement: Statement) -> bool:
    """It may catch the error of a missing file, answer or argument, and go on with no rows."""
    attempts = [node for node in ast.walk(statement.node) if isinstance(node, ast.Try)]
    guarded = [line for each in attempts if each.handlers for line in each.body]
    return any(_FETCHES.search(ast.unparse(line)) for line in guarded)


def _is_in_recursion(error: BaseException, loader: Loader) -> bool:
    """Did it pass through a recursive function, or one that such a function calls?"""
    used = names_used(loader.statements)
    recursive = [name for name in used if name in reached_from(name, used)]
    # A menu that calls itself again leads to every function, and is no learner.
    learning = [name for name in recursive if "input" not in used[name]]
    suspects = {each for name in learning for each in reached_from(name, used)}
    frames = traceback.extract_tb(error.__traceback__)
    return any(frame.name in suspects and is_theirs(frame.filename) for frame in frames)
