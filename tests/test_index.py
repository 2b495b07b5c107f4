"""The index gives the plain form's trees, and its shortcuts are sound."""

from fractions import Fraction
from functools import cache, reduce
from itertools import pairwise, product
from math import fsum, prod
from operator import add
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from id3ref import build, choose_best, entropy, gini, id3_by, render
from id3ref.counting import sample
from id3ref.counting.encoding import to_frame
from id3ref.counting.floats import float_error, n_log2_n
from id3ref.counting.frame import Column
from id3ref.counting.packed import EXACT_ROWS, EXACT_TERMS, Packed
from id3ref.counting.plain import plain
from id3ref.counting.problem import pose
from id3ref.counting.sweeps import ENTROPY, GINI
from tests.support import ALGORITHMS, from_counts, mixed_tables


def drawn(seed, rows, widths, labels, noise=0.3):
    random = Random(seed)

    def row():
        cells = [random.randrange(width) for width in widths]
        label = (random.randrange(labels) if random.random() < noise else sum(cells[:2])) % labels
        return {**{f"a{at}": f"v{cell}" for at, cell in enumerate(cells)}, "y": label}

    return [row() for _ in range(rows)]


def assert_same(rows, **options):
    assert repr(build(rows, "y", **options)) == repr(build(plain(pose(rows, "y")), "y", **options))


@given(
    mixed_tables(), st.sampled_from([*ALGORITHMS.values(), id3_by("gini"), id3_by("gain_ratio")])
)
@settings(max_examples=150)
def test_small_tables(rows, algorithm):
    one = build(rows, "y", algorithm=algorithm)
    assert render(one) == render(build(plain(pose(rows, "y")), "y", algorithm=algorithm))


@given(
    st.integers(0, 999),
    st.sampled_from([2, 14, 15, 16, 31, 32, 127, 128, 255, 256, 257, 600]),
    st.lists(st.sampled_from([1, 2, 2, 3, 7, 32, 33, 300]), min_size=1, max_size=6),
    st.sampled_from([2, 3, 26]),
)
def test_every_size_at_which_the_index_changes_its_method(seed, rows, widths, labels):
    assert_same(drawn(seed, rows, widths, labels))


@given(
    st.integers(0, 999), st.sampled_from([(70_000, [3, 2, 2], 2), (3000, [400, 2, 40_000], 300)])
)
@settings(max_examples=3)
def test_past_255_values_and_65535_rows(seed, size):
    assert_same(drawn(seed, *size))


@pytest.mark.parametrize("rows", [20, 100, 250, 1000])
def test_close_calls_among_many_useless_attributes(rows):
    assert_same(drawn(rows, rows, [2] * 60, 2, noise=1), max_depth=3)


@pytest.mark.parametrize("count", [2, 4, 14, 100, 255, 1000])
def test_the_packed_counters_settle_a_clear_case_alone(count):
    labels = bytes(row % 2 for row in range(count))
    columns = {"constant": Column("ab", bytes(count)), "good": Column("ab", labels)}
    assert Packed(columns).least([list(range(first, count, 2)) for first in (0, 1)]) == "good"


def test_the_packed_counters_settle_small_ties_alone():
    good, constant = Column("ab", bytes([0, 1] * 7)), Column("ab", bytes(14))
    groups = [list(range(first, 14, 2)) for first in (0, 1)]
    assert Packed({"k": constant, "first": good, "second": good}).least(groups) == "first"


def test_a_float_error_bound_covers_a_long_sum():
    counts = [10**9 + 7 * step for step in range(3000)]
    naive = reduce(add, map(n_log2_n, counts))
    assert abs(naive - fsum(map(n_log2_n, counts))) < float_error(sum(counts), len(counts))
    assert n_log2_n(0) == 0 and float_error(2, 1) > 2**-48 and float_error(2, 99) > 99 * 2**-47


@pytest.mark.parametrize("values", [255, 256, 257, 900])
def test_columns_keep_their_cells_past_one_byte_of_codes(values):
    cells = [f"v{at % values}" for at in range(1500)]
    column = to_frame({"a": cell} for cell in cells).columns["a"]
    assert list(column) == cells
    assert list(column.recoded([value[:2] for value in column.values])) == [c[:2] for c in cells]


def test_weighted_tables_and_an_empty_sweep():
    rows = [{**row, "n": 1 + at % 5} for at, row in enumerate(drawn(0, 200, [3], 2))]
    assert sample(rows, "y", weight="n").table("a0") == plain(pose(rows, "y", weight="n")).table(
        "a0"
    )
    assert sample([{"x": None, "y": 0}], "y").sweep("x", ENTROPY) == ([], [], [], 0)


def test_rounding_never_decides_a_tie_between_unlike_tables():
    tied = from_counts([[0, 3], [3, 4]], [[1, 6], [2, 1]])  # equal only through prime factors
    for times, order in product(range(1, 26), ["ABk", "BAk", "kAB", "kBA"]):
        rows = [{**row, "k": "c"} for row in tied] * times
        assert choose_best(rows, list(order), "y") == order.strip("k")[0]


@given(st.integers(0, 999), st.integers(3, 14), st.just([3, 2, 4]))
@example(0, 13, [1])  # only the term for 13 is odd
def test_small_costs_are_the_sums_of_their_terms(seed, count, widths):
    here = sample(drawn(seed, count, widths, 3, noise=1), "y")

    def cost(counts):
        return ord(EXACT_TERMS[sum(counts.values())]) - sum(
            ord(EXACT_TERMS[n]) for n in counts.values()
        )

    expected = [sum(map(cost, here.table(name).values())) for name in here.problem.attributes]
    assert list(here.index.packed._rounded_costs(here.groups.values(), EXACT_TERMS)) == expected


def test_the_shortlist_is_short():
    """A generous one would give the same trees, slowly."""
    for count in [3, 14, 15, 40, 255, 256, 900]:
        for widths in ([3, 3, 2, 5], [3, 3, 2, 40]):
            rows = [{**row, "twin": row["a0"]} for row in drawn(count, count, widths, 3)]
            assert sample(rows, "y").shortlist() == [choose_best(plain(pose(rows, "y")), None, "y")]


@pytest.mark.parametrize("impurity", [ENTROPY, GINI], ids=["entropy", "gini"])
@pytest.mark.parametrize("values", [3, 40])
def test_sweeps_cost_each_cut_as_the_textbook_does(impurity, values):
    rows = [{"x": int(row["a0"][1:]) + 10, "y": row["y"]} for row in drawn(1, 60, [values], 3)]

    def cost(part):
        return len(part) * (entropy if impurity is ENTROPY else gini)(part, "y")

    numbers = sorted({row["x"] for row in rows})
    lows = [[row for row in rows if row["x"] <= at] for at in numbers]
    costs = [cost(low) + cost([row for row in rows if row not in low]) for low in lows[:-1]]
    for form in (sample(rows, "y"), plain(pose([*rows, {"x": None, "y": 0}], "y"))):
        found = form.sweep("x", impurity)
        assert (list(found.values), found.sizes) == (numbers, list(map(len, lows)))
        assert [*found.costs, found.uncut] == pytest.approx([*costs, cost(rows)])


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
                rounded + ord(EXACT_TERMS[k]) - sum(ord(EXACT_TERMS[c]) for c in cells),
            )
            for k, cells in branches
            for true, rounded in costs(n - k)
        } or {(Fraction(1), 0)}

    # A smaller table is a larger one with pure branches added, so this covers them all.
    ranked = sorted(costs(EXACT_ROWS))
    assert len(ranked) > 900
    assert all(low[0] < high[0] and low[1] < high[1] for low, high in pairwise(ranked))
