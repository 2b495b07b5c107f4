"""The engine grows the trees of the definition, at every size where it changes its method."""

from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from math import log2, nextafter, prod
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from id3ref import (
    Id3Error,
    Leaf,
    build,
    c45,
    cart,
    choose_best,
    engine,
    gain,
    id3,
    id3_by,
    read_table,
    regression,
    to_dict,
)
from id3ref.api import job
from id3ref.engine import bitsets, growing
from id3ref.engine.entropy import EXACT_ROWS, EXACT_TERMS, EntropyScorer, TermCache
from id3ref.engine.search import Search
from id3ref.engine.squares import SquaresScorer
from id3ref.family.limits import Limits
from id3ref.progress import listening
from id3ref.walking import walk
from tests import reference
from tests.engine.samples import EXACT, assert_defined, every_exact, mixed, suited
from tests.support import drawn, from_counts, last, mixed_tables, outside, tally

LIMITS = st.fixed_dictionaries(
    {},
    optional={
        "min_leaf": st.sampled_from([2, 3, 4.5]),
        "min_rows": st.sampled_from([3, 8]),
        "max_depth": st.integers(0, 3),
        "min_gain": st.sampled_from([0.01, 0.25]),
        "zero_gain": st.just("stop"),
    },
)


@given(mixed_tables(kinds=("text", "awkward", "flag", "code"), max_rows=40))
def test_nominal_tables_give_the_tree_of_the_six_functions(rows):
    assert repr(build(rows, "y")) == repr(id3.build(rows, "y"))


@given(
    st.integers(0, 999),
    st.sampled_from([2, 14, 15, 16, 31, 32, 127, 128, 255, 256, 257]),
    st.lists(st.sampled_from([1, 2, 2, 3, 7, 64, 65, 300]), min_size=1, max_size=5),
    st.sampled_from([2, 3, 26]),
)
@settings(max_examples=30)
def test_every_size_at_which_counting_changes_its_method(seed, count, widths, labels):
    rows = drawn(seed, count, widths, labels)
    packed = build(rows, "y", max_depth=99)  # with a limit, bitsets are not used
    assert repr(build(rows, "y")) == repr(packed) == repr(id3.build(rows, "y"))


@every_exact
@given(mixed_tables(), LIMITS)
@settings(max_examples=40)
def test_small_tables(algorithm, rows, limits):
    assert_defined(suited(rows, algorithm), algorithm, **limits)


@every_exact
@pytest.mark.parametrize("seeds", [range(25), pytest.param(range(25, 300), marks=pytest.mark.slow)])
def test_mixed_tables(algorithm, seeds):
    for seed in seeds:
        rows = mixed(seed, [3, 6, 12, 20, 40][seed % 5], [2, 2, 3, 5][seed % 4])
        assert_defined(suited(rows, algorithm), algorithm, min_leaf=[0, 0, 3][seed % 3])


@pytest.mark.slow
@every_exact
def test_larger_tables(algorithm):
    for seed in range(6):
        assert_defined(suited(mixed(seed, 300, 2 + seed % 2), algorithm), algorithm, max_depth=3)


@every_exact
@pytest.mark.parametrize("unit", [1, Fraction(1, 10), 10**12, Fraction(1, 10**19)], ids=str)
def test_weights_give_the_tree_of_the_expanded_table(algorithm, unit):
    for seed in range(12):
        rows = suited(mixed(seed, 12, 2 + seed % 2), algorithm)
        copies = [1 + (seed + at * at) % 4 for at in range(len(rows))]
        weighted = [{**row, "n": n * unit} for row, n in zip(rows, copies)]
        expanded = [row for row, n in zip(rows, copies) for _ in range(n)]
        least = [0, 0, 4][seed % 3]
        problem = job(weighted, "y", {"weight": "n", "algorithm": algorithm}).problem
        found = engine.grow(problem, algorithm.criterion, Limits(min_leaf=least * unit))
        expected = build(expanded, "y", algorithm=algorithm, min_leaf=least)
        assert to_dict(found) == to_dict(expected)
        for (one, *_), (other, *_) in zip(walk(found), walk(expected)):
            assert dict(one.counts) == {y: float(n * unit) for y, n in other.counts.items()}


@every_exact
def test_floats_only_rule_splits_out(algorithm):
    """With no trust in floats at all, the definition is asked about everything."""
    for seed in range(8):
        rows = suited(mixed(seed, 20, 2 + seed % 2), algorithm)
        expected = build(rows, "y", algorithm=algorithm)
        with (
            patch.object(EntropyScorer, "margin", lambda *_: 1e40),
            patch.object(SquaresScorer, "margin", lambda *_: 1e40),
        ):
            assert build(rows, "y", algorithm=algorithm) == expected


@pytest.mark.slow
@pytest.mark.parametrize("size", [(70_000, [3, 2, 2], 2), (3000, [400, 2, 40_000], 300)])
def test_past_255_values_and_65535_rows(size):
    rows = drawn(0, *size)
    assert repr(build(rows, "y")) == repr(id3.build(rows, "y"))


@pytest.mark.parametrize("count", [20, 100, 250, 1000])
def test_close_calls_among_many_useless_attributes(count):
    assert_defined(drawn(count, count, [2] * 60, 2, noise=1), id3_by("gain"), max_depth=2)


@pytest.mark.parametrize("name", "mushroom nursery car kr-vs-kp tic-tac-toe vote soybean".split())  # noqa: SIM905
def test_uci_tables_give_the_tree_of_the_six_functions(name):
    rows = read_table(outside(f"uci/{name}.csv"))
    assert repr(build(rows, last(rows))) == repr(id3.build(rows, last(rows)))


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", EXACT[:4], ids=lambda each: each.name)
@pytest.mark.parametrize("name", ["iris.csv", "vote.csv", "credit-g.csv"])
def test_uci_tables_give_the_trees_of_the_family(name, algorithm):
    rows = read_table(outside(f"uci/{name}"))[:: 8 if name == "credit-g.csv" else 1]
    assert_defined(rows, algorithm, last(rows))


def test_rounding_never_decides_a_tie_between_unlike_tables():
    tied = from_counts([[0, 3], [3, 4]], [[1, 6], [2, 1]])  # equal only through prime factors
    for times, order in product(range(1, 26), ["ABk", "BAk", "kAB", "kBA"]):
        rows = [{**row, "k": "c"} for row in tied] * times
        assert choose_best(rows, list(order), "y") == order.strip("k")[0]
        assert build(rows, "y", attributes=list(order)).attribute == order.strip("k")[0]


def test_rounded_logarithms_rank_every_small_table_exactly():
    def partitions(n, most):
        if n == 0:
            yield ()
        for first in range(min(n, most), 0, -1):
            yield from ((first, *rest) for rest in partitions(n - first, first))

    @cache
    def costs(n):
        """2 to the power of the true cost, with the rounded cost, of every table of n rows."""
        branches = [(k, cells) for k in range(1, n + 1) for cells in partitions(k, k)]
        return {
            (
                true * Fraction(k**k, prod(c**c for c in cells)),
                rounded + EXACT_TERMS[k] - sum(EXACT_TERMS[c] for c in cells),
            )
            for k, cells in branches
            for true, rounded in costs(n - k)
        } or {(Fraction(1), 0)}

    # A smaller table is a larger one with pure branches added, so this covers them all.
    ranked = sorted(costs(EXACT_ROWS))
    assert len(ranked) > 900
    assert all(low[0] < high[0] and low[1] < high[1] for low, high in pairwise(ranked))
    assert min(log2(high[0] / low[0]) for low, high in pairwise(ranked)) > 1e-4


@pytest.mark.parametrize("count, widths", [(40, [2, 3, 2, 4]), (400, [3] * 7), (500, [9, 8] * 4)])
def test_bitsets_alone_or_handing_over_to_packed_rows(count, widths, monkeypatch):
    rows = [{**row, "twin": row["a1"]} for row in drawn(count, count, widths, 3, noise=0.7)]
    expected = repr(id3.build(rows, "y"))
    assert repr(build(rows, "y")) == expected
    for limit in ("LEAST_ROWS", "LEAST_BITS", "PACKING_PASSES"):
        monkeypatch.setattr(bitsets, limit, 0)
    monkeypatch.setattr(bitsets, "BITS_PER_ROW", bitsets.MOST_COUNTS)  # all but the top is small
    for limit in ("LARGE_TABLE", "BITS_PER_ROW"):
        monkeypatch.setattr(bitsets, limit, 0)
        assert repr(build(rows, "y")) == expected


@pytest.mark.parametrize("widths", [[2] * 6, [3, 1, 2, 3], [2, 3, 200]])
@pytest.mark.parametrize("labels", [2, 4])
def test_ties_in_deep_noisy_trees(widths, labels, monkeypatch):
    monkeypatch.setattr(bitsets, "MOST_COUNTS", 0)
    rows = [{**row, "twin": row["a1"]} for row in drawn(labels, 240, widths, labels, noise=1)]
    assert repr(build(rows, "y")) == repr(id3.build(rows, "y"))


def graded(seed, count, labels):
    """Numbers of few values, some of them rare, beside a twin, a finer column and a word."""
    random = Random(seed)
    rows = []
    for _ in range(count):
        a, b = 10 + random.choice([0, 1, 1, 2, 5, 5, 5, 6]), 10 + int(random.random() ** 3 * 7)
        label = (a + b // 2) % labels if random.random() < 0.7 else random.randrange(labels)
        fine, word = 10 + random.randrange(40) / 2, random.choice("pqr")
        rows.append({"fine": fine, "a": a, "word": word, "b": b, "twin": -a, "y": label})
    return rows


@every_exact
@pytest.mark.parametrize("min_leaf", [0, 25])
def test_numbers_of_few_values_are_packed_in_large_nodes_and_swept_in_small(algorithm, min_leaf):
    for labels in (2, 3):
        rows = graded(labels, 130, labels)
        assert_defined(rows, algorithm, min_leaf=min_leaf, max_depth=3)
        doubled = [{**row, "n": 2} for row in rows]
        weighted = build(doubled, "y", weight="n", algorithm=algorithm, min_leaf=2 * min_leaf)
        assert weighted == build(rows * 2, "y", algorithm=algorithm, min_leaf=2 * min_leaf)


def test_fields_too_wide_to_pack_leave_the_numbers_to_be_swept():
    rows = [{**row, "w": 1 + at / 977} for at, row in enumerate(graded(0, 130, 2))]
    options = {"attributes": ["a", "b"], "algorithm": regression()}
    problems = [job(rows, "y", {**options, "weight": weight}).problem for weight in (None, "w")]
    plain, weighted = (Search(each, regression().criterion) for each in problems)
    assert len(plain.packed_cuts.columns) == 2 and not weighted.packed_cuts.columns


def test_a_packed_cut_lies_midway_between_the_values_that_reach_its_node():
    rows = [{"word": "p", "x": 10, "y": "N"}, {"word": "p", "x": 16, "y": "Y"}] * 30
    rows += [{"word": "q", "x": x, "y": "M"} for x in range(10, 17)] * 10
    assert to_dict(build(rows, "y"))["word"]["p"] == {"x": {"<= 13": "N", "> 13": "Y"}}


@every_exact
def test_cuts_that_all_gain_nothing_or_tie(algorithm):
    paired = [{"x": 10 + x, "y": y} for x in range(12) for y in "NY"]
    only_missing_tells = [{"x": x if x % 3 else None, "y": "NY"[not x % 3]} for x in range(10, 40)]
    ends_tie = [{"x": x, "y": y} for x, y in enumerate("N" * 12 + "Y" * 12 + "N" * 12)]
    for rows in (paired, only_missing_tells, ends_tie):
        assert_defined(suited(rows, algorithm), algorithm)


@pytest.mark.parametrize("criterion", ["gain", "gini"])
def test_many_values_with_the_same_counts_have_the_gain_of_the_definition(criterion):
    rows = drawn(3, 300, [100, 90], 3, noise=1)
    algorithm = id3_by(criterion)
    figure = float(algorithm.criterion.gain(tally(rows, "a0", "y").values()))
    assert build(rows, "y", attributes=["a0"], algorithm=algorithm, min_gain=figure).attribute
    assert isinstance(
        build(rows, "y", attributes=["a0"], algorithm=algorithm, min_gain=nextafter(figure, 9)),
        Leaf,
    )
    assert gain(rows, "a0", "y") == reference.gain(rows, "a0", "y")


def test_a_least_leaf_beyond_every_double():
    rows = [{"x": 10 + at, "n": 1e-19, "y": "NY"[at % 2]} for at in range(4)]
    assert isinstance(build(rows, "y", weight="n", min_leaf=float("inf")), Leaf)


def test_c45_with_a_least_leaf_below_its_own_tolerance():
    cells = [(1.5, "a", 1e-6), (2.5, "b", 1e-25), (None, "a", 5), (None, "b", 5)]
    rows = [dict(zip("xyw", each)) for each in cells]
    tree = build(rows, "y", algorithm=c45(), weight="w", min_leaf=1e-9)
    assert tree == Leaf("a", {"a": 5.000001, "b": 5})


def test_a_long_sweep_with_a_tie_where_the_best_cut_would_be():
    rows = [{"x": 10 + at - (at == 700), "y": "NY"[at >= 700]} for at in range(1100)]
    low, _ = build(rows, "y", algorithm=cart(), max_depth=1).branches
    assert low.at == 708.5  # that leaves an impurity of 2·400/401, and 710 leaves 2·700/701


def test_cart_when_every_row_has_its_own_label():
    rows = [{"x": (7 * at) % 30, "c": "pqr"[at % 3], "y": f"c{at}"} for at in range(30)]
    assert_defined(rows, cart())


def test_the_depth_limit_and_progress(monkeypatch):
    rows, said = [{"x": x, "y": x % 2} for x in range(301)], []
    monkeypatch.setattr(growing, "MAX_DEPTH", 300)
    with listening(said.append):
        build(rows, "y", algorithm=cart())
    assert said == ["growing, 256 splits"]
    with pytest.raises(Id3Error, match="levels deep"):
        build([*rows, {"x": 301, "y": 1}], "y")


def test_remembered_terms_may_be_forgotten():
    terms = TermCache()
    assert [terms[n] for n in range(70_000)][2**16] == 2**20 and len(terms) < 2**16


def test_hundreds_of_labels_and_nothing_to_split_on():
    rows = [{"a": "p", "y": at % 300} for at in range(301)]
    assert build(rows, "y") == id3.build(rows, "y")


@pytest.mark.parametrize("algorithm", [id3_by("gini"), cart()], ids=["gini", "cart"])
@pytest.mark.parametrize("min_leaf", [0, 20])
def test_a_wide_column_with_one_common_value(algorithm, min_leaf):
    rows = [{"a": f"v{at}", "b": "pq"[at % 3 == 0], "y": at % 2} for at in range(70)]
    rows += [{"a": "common", "b": "pq"[at % 2], "y": at % 2} for at in range(200)]
    assert_defined(rows, algorithm, min_leaf=min_leaf, max_depth=2)
    assert_defined(rows, algorithm, min_leaf=100, max_depth=1)


def test_nothing_is_gained_where_the_labels_agree():
    rows = [{"k": "p", "a": value, "y": "N"} for value in "pq"]
    assert choose_best(rows, ["k", "a"], "y") == "a" and gain(rows, "a", "y") == 0
