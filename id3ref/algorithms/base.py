"""What every algorithm must be able to do. Nothing else in id3ref asks which one is running."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Generic, TypeVar

from attrs import evolve

from id3ref.errors import Id3Error
from id3ref.family.outcomes import CLASSES, Outcome
from id3ref.tree import Tree

if TYPE_CHECKING:  # the judge imports this module, and must not import the engine through it
    from id3ref.explaining.lesson import Lesson
    from id3ref.family.criteria import Criterion
    from id3ref.family.limits import Limits
    from id3ref.table.problem import Problem

Learned = TypeVar("Learned", covariant=True)


class Learner(ABC, Generic[Learned]):
    """Something that `build` can learn a model with."""

    @property
    @abstractmethod
    def name(self) -> str:
        """One word for it."""

    @abstractmethod
    def learn(self, problem: Problem, limits: Limits) -> Learned:
        """The finished model, with the problem's schema."""

    @abstractmethod
    def choose(self, problem: Problem) -> str | None:
        """The attribute that it would test first, even if all the labels agree."""

    @abstractmethod
    def lesson(self, problem: Problem, limits: Limits) -> Lesson:
        """The same learning, with all that `explain` needs to show it."""

    @property
    def outcome(self) -> Outcome:
        """What it predicts."""
        return CLASSES

    @property
    def has_codes(self) -> bool:
        """Does it take small whole numbers for categories?"""
        return False

    @property
    def takes_declared_columns(self) -> bool:
        """Does it learn from every column that an ARFF file declares, even one that names rows?"""
        return False

    @property
    def charges_for_values(self) -> bool:
        """Does it allow for the chance gains of a column that has many values?"""
        return False

    @property
    def counts_rows(self) -> bool:
        """Do its own rules take a weight of 1 for one row, so that tiny weights stop it?"""
        return False

    @property
    def judged_by(self) -> Criterion | None:
        """The criterion that alone decides its trees. Without one, they cannot be judged."""
        return None

    @property
    def pruning_advice(self) -> str:
        """The options that would prune its tree, unless that is pruned already."""
        return ""

    def cautions(self, problem: Problem) -> Iterable[str]:
        """Warnings of what it will do with this problem that a caller may not expect."""
        return ()

    def __repr__(self) -> str:
        return f"<algorithm {self.name}>"


class Algorithm(Learner[Tree]):
    """A member of the ID3 family that grows one tree, to hand to `build`."""


def finished(tree: Tree, problem: Problem, limits: Limits) -> Tree:
    """A tree with the problem's schema, and cut back if it has more than `limits.max_leaves`.

    >>> from id3ref import Leaf
    >>> from id3ref.family.limits import Limits
    >>> from id3ref.table.problem import pose
    >>> finished(Leaf("no"), pose([{"ill": "no"}], "ill"), Limits()).schema.target
    'ill'
    """
    if limits.max_leaves is not None:
        from id3ref.family.cost_complexity import within

        tree = within(tree, limits.max_leaves)
    return evolve(tree, schema=problem.schema)


def require_algorithm(algorithm: object) -> None:
    """Refuse what is not an algorithm, such as its name.

    >>> require_algorithm("c45")
    Traceback (most recent call last):
    id3ref.errors.Id3Error: algorithm takes a value such as id3ref.c45(), not 'c45'
    """
    if not isinstance(algorithm, Learner):
        raise Id3Error(f"algorithm takes a value such as id3ref.c45(), not {algorithm!r}")
