"""The engine's front door: one problem, one algorithm, and what can be asked about them."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from id3ref.engine.bitsets import Bitsets, suits
from id3ref.engine.growing import grouped, grow
from id3ref.engine.rows import Sample, sample
from id3ref.engine.search import Search
from id3ref.family.algorithm import Algorithm, Limits
from id3ref.table.problem import Problem
from id3ref.tree import Node, Tree
from id3ref.walking import nodes_of, subtrees

if TYPE_CHECKING:  # these are imported only when they are used
    from id3ref.engine.c45 import J48
    from id3ref.engine.c45_pruning import Minutes, Ruling
    from id3ref.engine.tuning import Trial


@frozen(slots=False)
class Learning:
    """Each stage is worked out when it is first asked for.

    >>> from id3ref.examples import weather
    >>> from id3ref.family.algorithm import ID3
    >>> from id3ref.table.problem import pose
    >>> Learning(pose(weather(), "play"), ID3, Limits()).finished.attribute
    'outlook'
    """

    problem: Problem
    algorithm: Algorithm
    limits: Limits

    @cached_property
    def rows(self) -> Sample:
        """All the rows."""
        return sample(self.problem)

    @cached_property
    def j48(self) -> J48 | None:
        """C4.5's choices, if that is the algorithm."""
        if self.algorithm.pessimism is None:
            return None
        from id3ref.engine.c45 import J48

        return J48(self.problem, self.limits.min_leaf or self.algorithm.pessimism.min_leaf)

    @cached_property
    def grown(self) -> Tree:
        """The tree before any pruning."""
        if self.j48:
            return self.j48.grow(self.rows, self.limits)
        if suits(self.search, self.limits):
            return Bitsets(self.search).grow()
        groups = grouped(self.search, range(len(self.problem.frame)))
        return grow(self.search, self.limits, groups)

    @cached_property
    def trials(self) -> list[Trial]:
        """What cross-validation makes of each tree on the pruning path."""
        from id3ref.engine.tuning import trials

        return trials(self.problem, self.search, self.limits, self.grown, self.alphas)

    @cached_property
    def alphas(self) -> dict[int, float]:
        """By `id`, the price of a leaf at which each grown node is pruned."""
        from id3ref.family.cost_complexity import weakest_links

        return weakest_links(self.grown)[0]

    @cached_property
    def price(self) -> float:
        """The price of a leaf, as it was given or found."""
        alpha = self.algorithm.alpha
        return next(t.alpha for t in self.trials if t.chosen) if alpha == "auto" else alpha

    @cached_property
    def finished(self) -> Tree:
        """The tree after pruning, with its schema."""
        tree = self._pessimistic[0] if self.j48 else self.grown
        if self.algorithm.alpha:
            from id3ref.family.cost_complexity import cut_back

            tree = cut_back(tree, self.alphas, self.price)
        return evolve(tree, schema=self.problem.schema)

    @cached_property
    def kept(self) -> set[int]:
        """The `id` of each grown node whose split is in the finished tree."""
        if self.j48:
            tree, minutes = self._pessimistic
            return {minutes.origins[id(node)] for node in nodes_of(tree)}
        kept, pairs = set(), [(self.grown, self.finished)]
        for grown, finished in pairs:
            if isinstance(finished, Node):
                kept.add(id(grown))
                pairs += zip(subtrees(grown).values(), finished.branches.values())
        return kept

    def ruling(self, node: Node) -> Ruling | None:
        """What C4.5's pruning made of a grown node, if it looked at it."""
        return self._pessimistic[1].rulings.get(id(node))

    def choice(self) -> str | None:
        """The attribute that is best for all the rows, even if their labels agree."""
        if self.j48:
            best = self.j48.best(self.j48.tests(self.rows))
            return best.attribute if best else None
        search, count = self.search, len(self.problem.frame)
        if len({*search.labels.codes}) == 1:  # nothing can be gained, so the first to divide wins
            return next(iter(search.names), None)
        groups = grouped(search, range(count))
        totals, lanes = search.criterion.totals(groups), search.numeric.lanes(groups)
        choice = search.best(groups, count, totals, lanes, search.nominal.wide)
        return search.names[choice[0]] if choice else None

    @cached_property
    def search(self) -> Search:
        """What chooses the splits, unless the algorithm is C4.5."""
        return Search(self.problem, self.algorithm, self.limits.min_leaf, self.problem.weights)

    @cached_property
    def _pessimistic(self) -> tuple[Tree, Minutes]:
        from id3ref.engine.c45_pruning import Minutes, Pruning, finish

        chosen, minutes = self.algorithm.pessimism, Minutes()
        pruning = Pruning(chosen.confidence, chosen.raising) if chosen and chosen.prune else None
        return finish(pruning, self.grown, self.rows, minutes), minutes
