"""Floats only shortlist cuts: the exact scores decide."""

from random import Random

import pytest

from id3ref import build, cart, choose_best, classify, to_dict
from id3ref.branches import sides
from tests.engine.samples import assert_defined, every_exact, suited
from tests.support import ALGORITHMS, shape

# The label counts at three numbers. Cutting above the second gains 2.7e-18 more than below it.
NEAR_TIE = [(34252, 4972), (688, 504), (14089, 45495)]


def counted(counts, numbers):
    return [
        {"x": x, "y": y, "n": n} for x, pair in zip(numbers, counts) for y, n in enumerate(pair)
    ]


@pytest.mark.parametrize("numbers, at", [([10, 20, 30], 25), ([30, 20, 10], 15)])
def test_a_near_tie_between_cuts(numbers, at):
    rows = counted(NEAR_TIE, numbers)
    for extra in ([], [{"x": None, "y": 2, "n": 7}]):
        assert next(iter(build(rows + extra, "y", weight="n").branches)).at == at


def test_only_a_perfect_split_ends_the_search():
    rows = [dict(zip("aby", row)) for row in [(10, 10, "N"), (20, 10, "N"), (20, 20, "Y")]]
    assert choose_best(rows, ["a", "b"], "y", algorithm=cart()) == "b"  # a costs just 1
    heavy = [{**row, "n": n} for row, n in zip(rows, [10**14, 1, 1])]
    assert choose_best(heavy, ["a", "b"], "y", weight="n") == "b"


def test_depth_counts_thresholds_too():
    rows = [{"x": x, "y": x % 2} for x in range(20)]
    assert [shape(build(rows, "y", max_depth=depth))[2] for depth in (1, 2, 3)] == [1, 2, 3]


def test_a_midpoint_that_rounds_down_is_the_lower_number():
    assert list(to_dict(build([{"x": 2**60, "y": 0}, {"x": 2**60 + 2, "y": 1}], "y"))["x"]) == [
        f"<= {float(2**60)}",
        f"> {float(2**60)}",
    ]


def test_slack_moves_both_sides_together():
    low, high = sides(1, slack=0.5)
    assert [(x in low, x in high) for x in (1.25, 1.5)] == [(True, False), (False, True)]
    rows = [{"x": x, "y": x > 15} for x in (10, 10, 20, 20)]
    assert not classify(build(rows, "y", algorithm=ALGORITHMS["c45"]), {"x": 10.0000009})


@every_exact
@pytest.mark.parametrize("common", [0.0, None])
def test_columns_in_which_most_rows_are_zero_or_missing(algorithm, common):
    random = Random(4)

    def cell():
        return common if random.random() < 0.7 else random.randrange(1, 200) + 0.5

    rows = [{"a": cell(), "b": cell(), "c": cell()} for _ in range(150)]
    rows = [row | {"y": int(((row["a"] or 0) > 90) != (random.random() < 0.2))} for row in rows]
    assert_defined(suited(rows, algorithm), algorithm)
    assert_defined(suited(rows, algorithm), algorithm, min_leaf=6)
