"""A submission, loaded in a process of its own, in a scratch copy of its folder."""

import ast
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from math import inf
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from id3ref.errors import Id3Error
from id3ref.oracle.python.finding import may_be_named, named
from id3ref.oracle.python.host import Host
from id3ref.oracle.python.loading import Loader, PassedOver, Surroundings, excuse_for, packages_of
from id3ref.oracle.python.orders import OUR_OWN_WORK, PATIENCE, Activity, Orders
from id3ref.oracle.python.quiet import seed
from id3ref.oracle.python.routines import Routine
from id3ref.oracle.python.sources import Statement, copy_files, main_files, names_used
from id3ref.oracle.python.steps import SPARE_DEPTH, StepCounter
from id3ref.oracle.running.case import Case

T = TypeVar("T")

UNMEASURED_STEPS = 500_000  # for one call, until it is known what the program needs
LEAST_STEPS = 250  # No program is taken to need fewer than this for the easy table.


class Workspace(Host):
    """The host for a program that is given as a file or a folder."""

    def __init__(self, orders: Orders, announce: Callable[[Activity], None]) -> None:
        submission = Path(orders.path).resolve()
        self._files = main_files(submission)
        self._folder = submission if submission.is_dir() else submission.parent
        self._scratch = Path(orders.scratch)
        self._timeout = orders.timeout
        self._announce = announce
        self._activity = OUR_OWN_WORK
        self._counter = StepCounter()
        self._most_steps_taken = 0
        self._steps_for_easy: int | None = None
        self._mains: list[ModuleType] = []
        self.unloaded: list[Id3Error] = []  # why some of its files could not be run
        too_slow = frozenset(orders.too_slow)
        self._loader = Loader(Surroundings(self._counter, self._watched, self._copy_of, too_slow))
        self._move_in(orders.has_classmates)
        self._loader.install()
        self.reload()

    def _move_in(self, has_classmates: bool) -> None:
        """Work among copies of its files, and import as a script in its place would."""
        own = list(dict.fromkeys(str(file.parent) for file in self._files))
        packages = [str(top.parent) for file in self._files for top in packages_of(file)[-1:]]
        if has_classmates:  # Their files come last, so that statistics.py hides no library.
            sys.path += own
        else:
            sys.path[:0] = own
        sys.path += [*packages, str(self._folder), str(Path.cwd())]
        sys.argv = [str(self._files[0])]
        home = self._copy_of(self._files[0]).parent
        home.mkdir(parents=True, exist_ok=True)
        os.chdir(home)

    def _copy_of(self, file: Path) -> Path:
        if not file.is_relative_to(self._folder) or file.is_relative_to(self._scratch):
            return file
        return self._scratch / file.relative_to(self._folder)

    def reload(self) -> bool:
        """Run its files again, in new modules. In a folder, one broken file spoils no other."""
        copy_files(self._folder, self._scratch)
        self._loader.forget()
        self._mains, self.unloaded = [], []
        for file in self._files:
            seed()
            try:
                self._mains.append(self._loader.load(file))
            except Id3Error as error:
                self.unloaded.append(error)
        if not self._mains:
            raise self.unloaded[0]
        return True

    def run(self, action: Callable[[], T], case: Case) -> T:
        """Run some of its code, within the steps and the depth that this case could need."""
        seconds = self._timeout if case.is_large else self._timeout * PATIENCE
        depth = len(case.rows) + len(case.attributes) + SPARE_DEPTH
        seed()
        is_trial = self._steps_for_easy is None
        with self._doing(Activity("trial" if is_trial else "call", seconds)):
            try:
                with self._counter.allowing(self._steps_for(case), depth):
                    return action()
            finally:
                self._most_steps_taken = max(self._most_steps_taken, self._counter.taken)

    def calibrate(self, action: Callable[[], object]) -> None:
        """A step takes a thousand times longer with pandas, so each program is its own measure."""
        self._most_steps_taken = 0
        action()
        self._steps_for_easy = max(LEAST_STEPS, self._most_steps_taken)

    def _steps_for(self, case: Case) -> float:
        """Even the smallest table is allowed twenty times what the easy one, of 48 rows, took."""
        if case.is_large:  # A right program may be too slow for it, so only the clock ends it.
            return inf
        if self._steps_for_easy is None:
            return UNMEASURED_STEPS
        return self._steps_for_easy * (20 + case.cells * len(case.root.counts))

    def _watched(self, statement: Statement) -> AbstractContextManager[None]:
        # A large library is slow to load, through no fault of the program.
        seconds = self._timeout * (PATIENCE if statement.is_import else 1)
        return self._doing(Activity("statement", seconds, statement.place))

    @contextmanager
    def _doing(self, activity: Activity) -> Iterator[None]:
        """Tell the checker whose code is running, so that ours is never timed as theirs."""
        outer, self._activity = self._activity, activity
        self._announce(activity)
        try:
            yield
        finally:
            self._activity = outer
            self._announce(outer)

    @property
    def modules(self) -> list[ModuleType]:
        """Its own modules, the main ones first."""
        return list(dict.fromkeys([*self._mains, *self._loader.modules]))

    @property
    def statements(self) -> list[Statement]:
        """The top-level statements of those."""
        return self._loader.statements

    def source(self) -> str:
        """Its text, without comments."""
        return "\n".join(ast.unparse(statement.node) for statement in self.statements)

    def find(self, name: str) -> Routine:
        """Its function, class or method of this name. An error says why there is none."""
        try:
            return named(self.modules, self._mains, name)
        except Id3Error as error:
            head = name.partition(".")[0]
            causes = [e for e in self._loader.passed_over if head in e.names or "Syntax" in e.why]
            raise Id3Error("; ".join(map(str, [error, *causes[:1]]))) from None

    def function(self, name: str) -> Routine | None:
        """The same, or None."""
        if not may_be_named(self.modules, name):  # An error's advice takes long to work out.
            return None
        try:
            return self.find(name)
        except Id3Error:
            return None

    def excuse(self, error: BaseException) -> str:
        """A name that it misses may be one that a statement should have set."""
        return excuse_for(error, self._loader.passed_over)

    def passed_over_that_matter(self) -> list[PassedOver]:
        """Those that would have changed a value which exists, and which a definition uses."""
        used = set().union(*names_used(self.statements).values())
        existing = {name for module in self.modules for name in vars(module)}
        changing = [each for each in self._loader.passed_over if each.statement.is_assignment]
        return [each for each in changing if each.names & used & existing]
