"""The candidates at a node, against a listing of them that shares none of their running sums."""

from fractions import Fraction
from itertools import combinations
from math import inf
from random import Random

import pytest

from id3ref.branches import ABSENT, PRESENT, Split, sides
from id3ref.family.candidates import Candidate, candidates
from id3ref.family.choosing import (
    best_candidates,
    best_single_values,
    contenders,
    winners,
)
from id3ref.family.criteria import CART, GAIN, GAIN_RATIO, GINI_GAIN, REGRESSION, Criterion
from id3ref.family.splits import halves
from tests.support import regroup

FEWEST_ERRORS = Criterion(
    "score", lambda parts: -sum(sum(p.values()) - max(p.values()) for p in parts)
)
CRITERIA = [GAIN, GAIN_RATIO, GINI_GAIN, CART, REGRESSION, FEWEST_ERRORS]
AMOUNTS = [
    [0, 1, 2],
    [1000000000.1, 1000000000.2, 1000000000.3],
    [-1e300, 0.5, 1e300],
    [1e-300, 2e-300, 3e-300],
    [5e-324, 1e-323, 4.4e-323],
    [7],
]


def drawn(random, values, labels, weights):
    return {
        value: {
            label: random.choice(weights)
            for label in sorted(random.sample(labels, random.randint(1, len(labels))))
        }
        for value in values
    }


def listed(criterion, counts, numeric):
    known = [value for value in counts if value is not None]
    gaps = None in counts
    if not numeric and criterion.binary:
        values = list(counts)
        parts = [part for n in range(1, len(values)) for part in combinations(values, n)]
        return [Split("x", halves(values, part)) for part in parts]
    if not numeric or (gaps and len(known) == 1 and not criterion.binary):
        return [Split("x")] * (len(counts) > 1)
    missing = [">", "<="] if gaps and criterion.binary else [""]
    cuts = [Split("x", sides(value + 0.5, side)) for value in known[:-1] for side in missing]
    return cuts + [Split("x", (PRESENT, ABSENT))] * (len(missing) == 2 and bool(known))


@pytest.mark.parametrize("criterion", CRITERIA, ids=repr)
def test_the_best_are_those_that_trying_every_split_finds(criterion):
    random = Random(1)
    for _ in range(70):
        numeric, min_leaf = random.random() < 0.7, random.choice([0, 0, 3])
        values = [*range(random.randint(0, 4)), random.choice([None, None, "last"])]
        values = [len(values) - 1 if value == "last" else value for value in values]
        weights = random.choice([[1], [1, 2], [10**17, 10**17 + 1], [1, 10**400]])
        counts = drawn(random, values, random.choice(AMOUNTS), weights)
        tables = {split: regroup(counts, split) for split in listed(criterion, counts, numeric)}
        gains = {
            split: criterion.gain(list(table.values()))
            for split, table in tables.items()
            if all(sum(part.values()) >= min_leaf for part in table.values())
        }
        greatest = max(gains.values(), default=None)
        expected = [split for split in gains if not greatest > gains[split]]
        best = best_candidates(criterion, "x", counts, numeric, min_leaf)
        if numeric:
            every = candidates(criterion, "x", counts, numeric, min_leaf)
            assert [each.split for each in every] == list(gains)
            assert [each.split for each in best] == expected
        assert bool(best) == bool(expected)
        for each in best:
            assert each.split in expected
            assert list(each.table.items()) == list(tables[each.split].items())


@pytest.mark.parametrize("criterion", CRITERIA[:-1], ids=repr)
def test_the_winners_are_those_of_greatest_exact_score(criterion):
    random = Random(2)
    for _ in range(25):
        weights = random.choice([[1, 2], [10**17, 10**17 + 1], [1, 10**400]])
        counts = drawn(random, range(4), random.choice(AMOUNTS), weights)
        rivals = list(candidates(criterion, "x", counts, numeric=True))
        greatest = max(each.score for each in rivals)
        assert winners(rivals) == [each for each in rivals if not greatest > each.score]
        assert winners(rivals[:1]) == rivals[:1]


@pytest.mark.parametrize("criterion", CRITERIA, ids=repr)
def test_an_estimate_is_near_the_score(criterion):
    table = {"a": {10: 2, 30: 3}, "b": {30: 4}, "c": {10: 3, 30: 2}}
    candidate = Candidate(Split("x"), table, criterion)
    assert candidate.estimate.value == pytest.approx(float(candidate.score), rel=1e-12)
    assert (candidate.estimate.error == inf) == (criterion is FEWEST_ERRORS)


def test_few_of_many_thresholds_are_scored_exactly():
    counts = {x: {x + (1e6 if x >= 1500 else 0): 10**30} for x in range(4000)}
    [best] = best_candidates(REGRESSION, "x", counts, numeric=True)
    assert best.split.branches[0].at == 1499.5
    assert best.gain == Fraction(3, 8) * Fraction(5, 8) * 1_002_000**2


def test_many_values_are_parted_by_their_labels():
    counts = {f"v{n:04}": {n % 2: 1 + n % 3} for n in range(3000)}
    [best] = best_candidates(CART, "x", counts, numeric=False)
    assert [len(part) for part in best.table.values()] == [1, 1]


def test_one_value_against_the_rest():
    counts = {"p": {"N": 2}, "q": {"N": 2}, "r": {"Y": 2}, "s": {"Y": 3}}
    [best] = best_single_values(CART, "x", counts)
    assert list(best.table.values()) == [{"N": 4, "Y": 2}, {"Y": 3}]
    assert best_single_values(CART, "x", {"p": counts["p"]}) == []
    assert len(best_single_values(CART, "x", {"p": {"N": 1}, "q": {"Y": 1}})) == 1


def test_splits_tie_if_their_gains_are_equal_whatever_their_counts():
    def split(*parts):
        return Candidate(Split("x"), dict(enumerate(parts)), GAIN)

    perfect = split({"N": 2}, {"Y": 2})
    assert perfect.ties_with(split({"Y": 2}, {"N": 2}))
    assert perfect.ties_with(split({"N": 1}, {"N": 1}, {"Y": 2}))
    assert not perfect.ties_with(split({"N": 1}, {"N": 1, "Y": 2}))


@pytest.mark.parametrize("criterion", [GAIN, GINI_GAIN, CART, REGRESSION], ids=repr)
def test_no_best_attribute_is_ruled_out_and_most_others_are(criterion):
    random, kept, best = Random(2), 0, 0
    for _ in range(40):
        labels, weight = random.choice(AMOUNTS[:4]), random.choice([1, 10**17])
        cells = [[0, 1, 2], [0, 1, None], [0, None], [0, 1, 2, 3]]
        rows = [([*map(random.choice, cells)], random.choice(labels)) for _ in range(8)]
        tallies, numeric = {}, random.sample("abcd", 2)
        for column, name in enumerate("abcd"):
            parts = {v: [y for row, y in rows if row[column] == v] for v in cells[column]}
            counts = {v: {y: ys.count(y) * weight for y in ys} for v, ys in parts.items() if ys}
            if len(counts) > 1:
                tallies[name] = counts
        gains = {
            name: max(
                criterion.gain(list(regroup(counts, split).values()))
                for split in listed(criterion, counts, name in numeric)
            )
            for name, counts in tallies.items()
        }
        expected = {name for name in gains if not max(gains.values()) > gains[name]}
        found = contenders(criterion, tallies, numeric)
        assert expected <= set(found)
        kept, best = kept + len(found), best + len(expected)
    assert kept < 1.2 * best
