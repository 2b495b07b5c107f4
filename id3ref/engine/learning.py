"""The engine's front door: one problem, one algorithm, and what can be asked about them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from heapq import nlargest
from math import fsum, log2
from operator import mul
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from id3ref.branches import Table
from id3ref.engine.bitsets import Bitsets, suits
from id3ref.engine.groups import Groups, How
from id3ref.engine.growing import grouped, grow
from id3ref.engine.rows import Sample, sample
from id3ref.engine.search import Search
from id3ref.family.algorithm import Algorithm, Limits
from id3ref.family.measures import Measure, Score
from id3ref.table.frame import pick
from id3ref.table.problem import Problem
from id3ref.tree import Node, Tree
from id3ref.values import Counts
from id3ref.walking import nodes_of, subtrees

if TYPE_CHECKING:  # these are imported only when they are used
    from id3ref.engine.c45 import J48, Test
    from id3ref.engine.c45_pruning import Minutes, Ruling
    from id3ref.engine.tuning import Trial


@frozen(slots=False, eq=False)
class Offer:
    """An attribute's best split at a node. The exact work waits until it is asked for."""

    attribute: str
    rough: float  # ranks the offers at one node, but cannot tell close ones apart
    _table: Callable[[], Table]
    _measure: Measure
    test: Test | None = None  # C4.5's own figures, which are J48's

    @cached_property
    def table(self) -> Table:
        """The counts in each branch, in the form of `Learning.counts`."""
        return self._table()

    @cached_property
    def score(self) -> Score:
        """Its figure by the definition, or by J48."""
        return self.test.ratio if self.test else self._measure(self.table.values())


@frozen(slots=False)
class Learning:
    """Each stage is worked out when it is first asked for.

    >>> from id3ref.examples import weather
    >>> from id3ref.family.algorithm import ID3
    >>> from id3ref.table.problem import pose
    >>> learning = Learning(pose(weather(), "play"), ID3, Limits())
    >>> [round(offer.score, 3) for offer in learning.offers(learning.rows)]
    [0.247, 0.029, 0.152, 0.048]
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
        if suits(self._search, self.limits):
            return Bitsets(self._search).grow()
        groups = grouped(self._search, range(len(self.problem.frame)))
        return grow(self._search, self.limits, groups)

    @cached_property
    def trials(self) -> list[Trial]:
        """What cross-validation makes of each tree on the pruning path."""
        from id3ref.engine.tuning import trials

        return trials(self.problem, self._search, self.limits, self.grown, self.alphas)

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

    def offers(self, rows: Sample, most: int = 0, chosen: str | None = None) -> list[Offer]:
        """The best split of each attribute that offers one, in column order.

        Given `most`, it may leave out any but so many of the best, and the `chosen` one.
        """
        if self.j48:
            return [self._tested(self.j48, rows, test) for test in self.j48.tests(rows)]
        search = self._apart
        groups = grouped(search, rows.numbers)
        nominal = self._promising(groups, most, chosen) if most else search.nominal.wide
        found = list(search.each(groups, search.numeric.lanes(groups), nominal))
        ranks = self._gridded(groups, [gain for _, _, gain, _ in found])
        return [self._offer(groups, at, how, rank) for (at, how, _, _), rank in zip(found, ranks)]

    def counts(self, rows: Sample) -> Counts:
        """Counts that are exact, and quick for the definition to measure. One row is a `unit`."""
        return rows.counts if self.j48 else self._counts(grouped(self._apart, rows.numbers))

    @cached_property
    def unit(self) -> int:
        """What a row of weight 1 comes to in `counts`."""
        if self.j48:
            return 1
        weights, targets = self._apart.weights, self._apart.targets
        return (weights.unit if weights else 1) * (2 * targets.unit**2 if targets else 1)

    def choice(self) -> str | None:
        """The attribute that is best for all the rows, even if their labels agree."""
        if self.j48:
            best = self.j48.best(self.j48.tests(self.rows))
            return best.attribute if best else None
        search, count = self._search, len(self.problem.frame)
        if len({*search.labels.codes}) == 1:  # nothing can be gained, so the first to divide wins
            return next(iter(search.names), None)
        groups = grouped(search, range(count))
        totals, lanes = search.criterion.totals(groups), search.numeric.lanes(groups)
        choice = search.best(groups, count, totals, lanes, search.nominal.wide)
        return search.names[choice[0]] if choice else None

    def _promising(self, groups: Groups, most: int, chosen: str | None) -> Sequence[int]:
        """The nominal attributes that may be among the best. No split beats the one by value."""
        search, nominal = self._apart, self._search.nominal
        if len(nominal.narrow) <= 2 * most or not nominal.packed:
            return search.nominal.wide
        totals = search.criterion.totals(groups)
        bounds = nominal.bounds(nominal.packed, nominal.packed.vectors(groups.values()), totals)
        ranks = dict(zip(nominal.narrow, self._gridded(groups, bounds)))
        first = nlargest(most, ranks, ranks.__getitem__)
        gains = [gain for _, _, gain, _ in search.each(groups, [], first)]
        floor = min(self._gridded(groups, gains, max(bounds))) if len(gains) == most else -1
        rest = [at for at, rank in ranks.items() if rank > floor or search.names[at] == chosen]
        return sorted({*nominal.wide, *first, *rest})

    def _gridded(self, groups: Groups, gains: Sequence[float], best: float = 0) -> list[int]:
        """On a grid far coarser than their errors, floats rank alike in every Python."""
        criterion = self._apart.criterion
        grid = 1000 * criterion.margin(criterion.totals(groups), max([best, *gains])) or 1
        return [round(gain / grid) for gain in gains]

    def _offer(self, groups: Groups, at: int, how: How, gain: float) -> Offer:
        search, measure = self._apart, self.algorithm.measure
        if measure is not self.algorithm.drop:  # it is a gain ratio
            parts = search.divide(groups, at, how).values()
            sizes = [sum(search.criterion.totals(part)) for part in parts]
            gain /= fsum(rows * log2(sum(sizes) / rows) for rows in sizes)
        return Offer(search.names[at], gain, partial(self._table, groups, at, how), measure)

    def _tested(self, j48: J48, rows: Sample, test: Test) -> Offer:
        def table() -> Table:
            parts = rows.divide(evolve(j48.split(test), blend=False))
            return {branch: part.counts for branch, part in parts.items()}

        return Offer(test.attribute, test.ratio, table, self.algorithm.measure, test)

    def _table(self, groups: Groups, at: int, how: How) -> Table:
        parts = self._apart.divide(groups, at, how)
        branches = self._apart.branches(at, how, parts)
        return {branches[number]: self._counts(parts[number]) for number in sorted(parts)}

    def _counts(self, groups: Groups) -> Counts:
        search = self._apart
        if not search.targets:
            labels = pick(search.labels.values, list(groups))
            return dict(zip(labels, search.criterion.totals(groups)))
        # A mean and a variance depend only on Σ1, Σy and Σy². The labels −1, 0 and 1 stand in for
        # any number of others, if their counts (which may be negative) give the same three sums.
        (whole, unit), rows = search.targets, groups[0]
        targets = pick(whole, rows)
        masses = pick(search.weights.whole, rows) if search.weights else [1] * len(rows)
        weighted = list(map(mul, masses, targets))
        first, second = sum(weighted) * unit, sum(map(mul, weighted, targets))
        return {-1: second - first, 0: 2 * (sum(masses) * unit**2 - second), 1: second + first}

    @cached_property
    def _search(self) -> Search:
        return Search(self.problem, self.algorithm, self.limits.min_leaf, self.problem.weights)

    @cached_property
    def _apart(self) -> Search:
        problem = self.problem
        return Search(problem, self.algorithm, self.limits.min_leaf, problem.weights, apart=True)

    @cached_property
    def _pessimistic(self) -> tuple[Tree, Minutes]:
        from id3ref.engine.c45_pruning import Minutes, Pruning, finish

        chosen, minutes = self.algorithm.pessimism, Minutes()
        pruning = Pruning(chosen.confidence, chosen.raising) if chosen and chosen.prune else None
        return finish(pruning, self.grown, self.rows, minutes), minutes
