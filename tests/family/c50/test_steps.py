"""The steps of C5.0 that small tables do not reach, and what must hold on any table."""

import struct
from datetime import datetime, timedelta
from math import comb, factorial, inf, log2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from id3ref import Id3Error, Leaf, Node, build, c50, choose_best, classify, probabilities
from id3ref.branches import Split
from id3ref.family.c45.inherited import single
from id3ref.family.c50.estimates import deviate, extra_errors
from id3ref.family.c50.global_pruning import global_rounds
from id3ref.family.c50.grouping import nominal_candidate, partition_counts
from id3ref.family.c50.local_pruning import prune_locally
from id3ref.family.c50.terms import C50Settings, divide
from id3ref.progress import listening
from id3ref.table.problem import pose
from id3ref.table.sample import sample, weighted_sample
from id3ref.values import size
from id3ref.walking import count_leaves, nodes_of, walk
from tests.peers.r import KINDS
from tests.support import drawn, mixed_tables, textbook

NOISY = drawn(2, 300, [5, 2, 4, 3], 4, noise=0.2)


@given(st.floats(1e-30, 1e30) | st.integers(-(2**30), 2**30))
@settings(max_examples=50)
def test_single_rounds_as_the_machine_does(number):
    assert (single(number),) == struct.unpack("f", struct.pack("f", number))


def test_partitions_are_counted_as_by_inclusion_and_exclusion():
    def stirling(n, k):
        return sum((-1) ** i * comb(k, i) * (k - i) ** n for i in range(k + 1)) // factorial(k)

    assert partition_counts(12, 12) == tuple(stirling(12, k) for k in range(13))
    assert partition_counts(1100, 2)[2] == inf


def test_partitions_too_many_to_count_are_charged_by_an_estimate():
    rows = [{"x": f"v{value}", "y": value % 2} for value in range(1100)] * 4
    found = nominal_candidate(sample(pose(rows, "y")), "x", min_leaf=2)
    assert len(found.split.branches) == 2
    assert found.charge == pytest.approx((1100 - 2 + 1) * log2(2) / 4400)


def test_the_extra_errors_at_their_edges():
    assert [deviate(level) for level in (0.001, 0.15, 1)] == pytest.approx([3.09, 1.06, 0])
    assert extra_errors(0.8, 0.4, 0.25) == pytest.approx(0.67 * 0.4)
    halfway = (extra_errors(5, 0, 0.25) + extra_errors(5, 1, 0.25)) / 2
    assert extra_errors(5, 0.5, 0.25) == pytest.approx(halfway)


def test_a_branch_that_would_get_too_little_is_empty():
    problem = pose([{"x": x, "y": "no"} for x in "abc"], "y")
    assert list(divide(weighted_sample(problem, [1, 0.04, 0.05]), Split("x"))) == ["a", "c"]


def comb_of(name, wrong, leaves):
    """A node whose cut would add so many errors, and save all but one of so many leaves."""
    branches = {number: Leaf("no", {"no": 50}) for number in range(1, leaves)}
    branches[0] = Leaf("yes", {"yes": wrong})
    return Node(name, branches, "no", {"no": 50 * (leaves - 1), "yes": wrong})


@pytest.mark.parametrize(
    ("wrong", "leaves", "first_cut"),
    [(1, 3, ["p", "q"]), (1, 4, ["q"]), (5, 7, ["p"])],  # 1/3 is rounded up, and 5/6 down
)
def test_links_tie_only_if_their_rate_is_exact_in_single_precision(wrong, leaves, first_cut):
    twins = {name: comb_of(name, wrong, leaves) for name in "pq"}
    tree = Node("top", twins, "no", {"no": 1000, "yes": 1000})
    assert [link.node.attribute for link in next(global_rounds(tree, 20)).weakest] == first_cut


MOMENTS = [datetime(2024, 3, 1, 9) + timedelta(seconds=n) for n in (1, 2)]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "pair", [(100.7, 100.8), (0.1, 0.3), (1e-60, 2e-60), (1e99, 2e99), MOMENTS]
)
def test_a_typed_value_takes_the_side_that_it_took_in_training(kind, pair):
    rows = [{"x": x, "y": y} for x, y in zip(pair, "ab")] * 9
    model = build(rows, "y", algorithm=c50(**KINDS[kind]))
    assert [classify(model, {"x": x}) for x in pair] == ["a", "b"]


def test_numbers_that_are_one_in_single_precision_stay_together():
    rows = [{"x": x, "y": y} for x, y in [(2**24, "a"), (2**24 + 1, "a"), (2**25, "b")]] * 9
    assert next(iter(build(rows, "y", algorithm=c50()).branches)).at == 2**24 + 1


@given(mixed_tables(), st.sampled_from(list(KINDS)))
@settings(max_examples=60, deadline=None, derandomize=True)
def test_any_table_gives_a_model_whose_probabilities_add_up(rows, kind):
    model = build(rows * 3, "y", algorithm=c50(**KINDS[kind]))
    assert size(model.counts) == 3 * len(rows)
    for row in rows:
        assert size(probabilities(model, row)) == pytest.approx(1)
        assert classify(model, row) in model.counts


def test_the_limits_are_obeyed_by_every_tree():
    def trees(**limits):
        return build(NOISY, "y", algorithm=c50(trials=4), **limits).trees

    assert count_leaves(trees()[0]) > 6
    assert max(visit.depth for tree in trees(max_depth=1) for visit in walk(tree)) == 1
    assert 1 < max(map(count_leaves, trees(max_leaves=6))) <= 6
    assert min(size(node.counts) for tree in trees(min_rows=90) for node in nodes_of(tree)) >= 90
    assert trees(min_gain=0.9) == (Leaf(trees()[0].label, trees()[0].counts),)
    assert trees(min_leaf=40) == build(NOISY, "y", algorithm=c50(trials=4, min_leaf=40)).trees
    assert trees(min_leaf=40) != trees()


def test_choose_best_is_the_first_split():
    assert choose_best(textbook("weather"), None, "play", algorithm=c50()) == "outlook"
    assert choose_best([{"x": "a", "y": "no"}], None, "y", algorithm=c50()) is None


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("weights", [{"weight": "n"}, {"class_weight": {"yes": 2}}])
def test_weights_are_refused(kind, weights):
    rows = [{**row, "n": 2} for row in textbook("weather")]
    with pytest.raises(Id3Error, match="takes no weights"):
        build(rows, "play", algorithm=c50(**KINDS[kind]), **weights)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rules": True, "trials": 2}, "not both"),
        ({"trials": 2.5}, "whole number"),
        ({"trials": True}, "whole number"),
        ({"trials": 0}, "1 or more"),
        ({"confidence": 0}, "above 0"),
        ({"confidence": 25}, "at most 1"),
        ({"min_leaf": 0}, "1 or more"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(Id3Error, match=words):
        c50(**options)


def test_boosting_shows_progress():
    heard = []
    with listening(heard.append):
        build(NOISY, "y", algorithm=c50(trials=3))
    assert "tree 3 of 3: pruning" in heard


@pytest.mark.parametrize("others, can_rise", [(36, True), (37, False)])
def test_a_branch_needs_a_tenth_of_the_rows_to_be_raised(others, can_rise):
    small = [{"a": "p", "b": b, "y": b == "u"} for b in "uuvv"]
    rows = sample(pose([*small, *[{"a": "q", "b": "u", "y": False}] * others], "y"))
    below = Node("b", {"u": Leaf(True), "v": Leaf(False)}, False, blend=True)
    tree = Node("a", {"p": below, "q": Leaf(False)}, False, blend=True)
    *_, at_root = prune_locally(tree, rows, C50Settings()).decisions
    assert (at_root.main is not None) == can_rise
