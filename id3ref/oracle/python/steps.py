"""A budget of steps, which ends an endless loop at the same point on every machine.

A step is one turn of a loop, or one call of a function, in the program's own files. Their code
is compiled with a call to a `StepCounter` at each such point. A clock would give different marks
on a slow or busy machine.
"""

import __future__

import ast
import pickle
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import inf
from types import CodeType

STEP = "__step__"  # the global name by which their code calls the counter
SPARE_DEPTH = 8  # calls within calls that are allowed, beyond one for each row and each column


class _Halt(BaseException):
    """Carries an error out through the program, whose `except Exception` cannot catch it."""


class StepCounter:
    """Counts the steps that a program takes, and halts it when it has had its share.

    >>> counter = StepCounter()
    >>> code = counting(ast.parse("while True: pass").body[0], "loop.py")
    >>> with counter.allowing(1000):
    ...     exec(code, {STEP: counter.step})
    Traceback (most recent call last):
    TimeoutError: it never ends: it was still running after 1,000 steps
    """

    def __init__(self) -> None:
        self.taken = 0
        self._most_steps = self._most_depth = self._next_look = inf

    @contextmanager
    def allowing(self, steps: float, depth: float = inf) -> Iterator[None]:
        """Allow so many steps, and so many unfinished calls of any one function."""
        outer_steps, outer_depth = self._most_steps, self._most_depth
        self.taken = self._next_look = 0
        self._most_steps, self._most_depth = steps, depth
        try:
            yield
        except _Halt as halt:
            raise halt.args[0].with_traceback(halt.__traceback__) from None
        finally:
            self._most_steps, self._most_depth = outer_steps, outer_depth
            if outer_steps < inf:  # One file has imported another, and now goes on.
                self.taken = self._next_look = 0

    def step(self) -> bool:
        """Count one step. It gives True, so that it can be a condition in a comprehension."""
        self.taken += 1
        if self.taken > self._next_look:
            self._look()
        return True

    def _look(self) -> None:
        """Looking down the stack is slow, so it is done ever more rarely. Each call is a step."""
        if self.taken > self._most_steps:
            why = f"it never ends: it was still running after {self._most_steps:,} steps"
            raise _Halt(TimeoutError(why))
        if self.taken > self._most_depth and _deepest_recursion() > self._most_depth:
            raise _Halt(RecursionError("it calls itself without end"))
        self._next_look = min(self._most_steps, 16 + self.taken * 1.2)


def _deepest_recursion() -> int:
    """The most unfinished calls that any one of the program's functions has just now."""
    frames = [frame for frame, _line in traceback.walk_stack(sys._getframe())]
    calls = Counter(frame.f_code for frame in frames if STEP in frame.f_globals)
    return max(calls.values(), default=0)


def counting(statement: ast.stmt, file: str) -> CodeType:
    """Compile a statement so that it counts its steps.

    >>> code = counting(ast.parse("for n in range(2): pass").body[0], "loop.py")
    >>> exec(code, {STEP: lambda: print("step")})
    step
    step
    """
    return _compiled(pickle.dumps(statement), file)


@lru_cache(maxsize=1000)  # A file may be run again for each case.
def _compiled(pickled: bytes, file: str) -> CodeType:
    """A pickle serves as a key for the cache, and gives a copy that we may change."""
    module = ast.Module([pickle.loads(pickled)], [])
    for node in list(ast.walk(module)):
        step = ast.Call(ast.Name(STEP, ast.Load()), [], [])
        # A comprehension over a variable, such as the rows, is the hottest loop, and has an end.
        if isinstance(node, ast.comprehension) and not isinstance(node.iter, ast.Name):
            node.ifs.insert(0, step)
        elif isinstance(node, ast.For | ast.While):
            node.body.insert(0, ast.Expr(step))
        elif isinstance(node, ast.FunctionDef):
            has_docstring = ast.get_docstring(node) is not None
            node.body.insert(1 if has_docstring else 0, ast.Expr(step))
    # Each statement is compiled by itself, so a file's own __future__ import would not reach it.
    flags = __future__.annotations.compiler_flag
    ast.fix_missing_locations(module)
    code: CodeType = compile(module, file, "exec", flags, dont_inherit=True)
    return code
