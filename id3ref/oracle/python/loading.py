"""Running a submission's files as Python would import them.

Coursework loads data, draws and prompts as soon as it is imported. So a top-level statement that
fails, prompts or takes too long is passed over, and the rest of the file still runs.
"""

import ast
import builtins
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from itertools import takewhile
from math import inf
from pathlib import Path
from types import ModuleType

from attrs import frozen

from id3ref.errors import Id3Error
from id3ref.oracle.python.errors import FAILURES, described, is_theirs
from id3ref.oracle.python.sources import Statement, names_set, statements_of
from id3ref.oracle.python.steps import STEP, StepCounter, counting

MOST_STEPS = 2_000_000  # for one top-level statement


@frozen
class PassedOver:
    """A top-level statement that did not run to its end."""

    statement: Statement
    why: str
    error: BaseException | None = None

    @property
    def names(self) -> set[str]:
        """Those that it should have set."""
        return set(names_set(self.statement.node))

    def __str__(self) -> str:
        return f"{self.statement.place} was passed over: {self.why}"


@frozen
class Surroundings:
    """What the loader needs of the process that it runs in."""

    counter: StepCounter
    watched: Callable[[Statement], AbstractContextManager[None]]  # for the time that one takes
    in_scratch: Callable[[Path], Path]  # the copy of a file
    too_slow: frozenset[str] = frozenset()  # places that took too long in an earlier process
    depth: float = inf  # the most calls of one function within itself


class Loader:
    """Loads a submission's main files, and any module of its own that they import."""

    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        self._too_slow = set(surroundings.too_slow)
        self.modules: list[ModuleType] = []
        self.statements: list[Statement] = []
        self.passed_over: list[PassedOver] = []

    def install(self) -> None:
        """From now on, `import` comes here for the submission's own modules."""
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def forget(self) -> None:
        """Drop every module that was loaded, so that it will be run again."""
        for module in self.modules:
            sys.modules.pop(module.__name__, None)
        self.modules, self.statements, self.passed_over = [], [], []

    def load(self, path: Path, is_main: bool = False) -> ModuleType:
        """Run a main file. Unless it is to be `__main__`, it gets a name that can hide no other."""
        module = ModuleType("__main__" if is_main else f"submission_{len(self.modules)}")
        module.__package__ = ".".join(folder.name for folder in reversed(packages_of(path)))
        if path.suffix == ".ipynb":
            vars(builtins).setdefault("display", print)  # Jupyter provides this.
        sys.modules[module.__name__] = module
        self.run(path, module)
        return module

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Python calls this for each import. A library's modules are left to Python."""
        spec = PathFinder.find_spec(name, path)
        if not spec or not isinstance(spec.loader, SourceFileLoader):
            return None
        if is_theirs(spec.loader.path):
            spec.loader = _ByStatement(name, spec.loader.path, self)
        return spec

    def run(self, path: Path, module: ModuleType) -> None:
        """Run a file's statements in a module, one by one."""
        statements = statements_of(path)
        self.modules.append(module)
        self.statements += statements
        module.__file__ = str(self._surroundings.in_scratch(path))
        vars(module)[STEP] = self._surroundings.counter.step
        for statement in statements:
            failure = self._failure_of(statement, module)
            if failure:
                self.passed_over.append(failure)

    def _failure_of(self, statement: Statement, module: ModuleType) -> PassedOver | None:
        """Run one statement. If it does not run to its end, say why."""
        if statement.place in self._too_slow:
            return PassedOver(statement, "it took too long")
        counter, watched = self._surroundings.counter, self._surroundings.watched
        node = _shown(statement) if module.__name__ == "__main__" else statement.node
        try:
            with watched(statement), counter.allowing(MOST_STEPS, self._surroundings.depth):
                exec(counting(node, statement.file), vars(module))
        except TimeoutError as error:
            self._too_slow.add(statement.place)
            return PassedOver(statement, "it took too long", error)
        except EOFError as error:
            return PassedOver(statement, "it asks for input", error)
        except FAILURES as error:
            return PassedOver(statement, f"it raised {described(error)}", error)
        return None


def _shown(statement: Statement) -> ast.stmt:
    """An expression at the end of a cell prints its value, as in Jupyter."""
    node = statement.node
    if not statement.ends_a_cell or not isinstance(node, ast.Expr):
        return node
    show = ast.parse("__import__('sys').displayhook", mode="eval").body
    return ast.copy_location(ast.Expr(ast.Call(show, [node.value], [])), node)


def excuse_for(error: BaseException, passed_over: Sequence[PassedOver]) -> str:
    """Why an error may be no fault: a name that it misses is one that a statement should have set.

    >>> excuse_for(ModuleNotFoundError(name="graphviz"), [])
    'it needs graphviz, which is not installed'
    """
    if isinstance(error, ModuleNotFoundError):
        return f"it needs {error.name}, which is not installed"
    wanted: list[str | None] = []
    if isinstance(error, NameError):
        wanted = [error.name, "*"]  # An import of * may have set any name.
    elif isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        wanted = [error.name]
    causes = [each for name in wanted for each in passed_over if name in each.names]
    return f"it needs {wanted[0]}, but {causes[0]}" if causes else ""


class _ByStatement(SourceFileLoader):
    def __init__(self, name: str, path: str, loader: Loader) -> None:
        super().__init__(name, path)
        self._loader = loader

    def exec_module(self, module: ModuleType) -> None:
        try:
            self._loader.run(Path(self.path), module)
        except Id3Error as error:
            raise ImportError(f"{Path(self.path).name}: {error}") from None


def packages_of(path: Path) -> list[Path]:
    """The packages that a file lies in, from the innermost.

    >>> [folder.name for folder in packages_of(Path("id3ref/oracle/checking.py"))]
    ['oracle', 'id3ref']
    """
    return list(takewhile(lambda folder: (folder / "__init__.py").exists(), path.parents))
