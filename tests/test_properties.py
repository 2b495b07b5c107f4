"""What holds for every table."""

from copy import deepcopy
from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from id3ref import build, choose_best, classify, entropy, from_dict, gain, gini, partition, to_dict
from id3ref.testing import tables
from tests import reference
from tests.support import ALGORITHMS, mixed_tables

every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS.values(), ids=ALGORITHMS)


@given(mixed_tables())
def test_bounds(rows):
    labels = len({row["y"] for row in rows})
    assert 0 <= entropy(rows, "y") <= log2(labels) + 1e-15
    assert all(0 <= gain(rows, name, "y") <= entropy(rows, "y") for name in list(rows[0])[:-1])


@given(tables())
def test_figures_are_the_nearest_doubles(rows):
    assert entropy(rows, "label") == reference.entropy(rows, "label")
    assert gain(rows, "a0", "label") == reference.gain(rows, "a0", "label")


@given(mixed_tables())
def test_a_partition_loses_no_row(rows):
    name = next(iter(rows[0]))
    parts = partition(iter(rows), name)
    assert list(parts.items()) == list(reference.groups(rows, name).items())
    assert sorted(id(row) for part in parts.values() for row in part) == sorted(map(id, rows))


@given(mixed_tables(kinds=("text", "flag", "code", "size"), max_rows=40))
def test_build_equals_the_naive_id3(rows):
    names = list(rows[0])[:-1]
    numeric = [name for name in names if name.startswith("size")]
    rows = [{k: None if v == 1e22 else v for k, v in row.items()} for row in rows]
    assert to_dict(build(rows, "y")) == reference.id3(rows, names, "y", numeric)


@given(tables(max_labels=1) | tables(max_labels=2), st.sampled_from([1, 9, 300]))
def test_choose_best_is_the_first_candidate_of_greatest_gain(rows, times):
    names = list(rows[0])[:-1]
    candidates = [name for name in names if len(reference.groups(rows, name)) > 1]
    best = max(candidates, key=lambda name: reference.gain(rows, name, "label"), default=None)
    assert choose_best(rows * times, names, "label") == best


@given(mixed_tables(), st.sampled_from(["id3", "cart"]))
def test_consistent_rows_are_fitted_perfectly(rows, name):
    rows = list({tuple(row.values())[:-1]: row for row in rows}.values())
    tree = build(rows, "y", algorithm=ALGORITHMS[name])
    assert [classify(tree, row) for row in rows] == [row["y"] for row in rows]


@every_algorithm
@given(mixed_tables(), st.randoms())
def test_row_order_is_irrelevant(algorithm, rows, random):
    shuffled = random.sample(rows, len(rows))
    assert repr(build(shuffled, "y", algorithm=algorithm)) == repr(
        build(rows, "y", algorithm=algorithm)
    )


@given(mixed_tables(), st.sampled_from([2, 7, 30]))
def test_repeating_the_table_is_irrelevant(rows, times):
    assert to_dict(build(rows * times, "y")) == to_dict(build(rows, "y"))


@given(tables())
def test_renaming_values_in_order_is_irrelevant(rows):
    renamed = [{name: cell.replace("v", "Z") for name, cell in row.items()} for row in rows]
    assert repr(build(renamed, "label")) == repr(build(rows, "label")).replace("'v", "'Z")


@every_algorithm
@given(mixed_tables(), st.data())
def test_weights_equal_expansion(algorithm, rows, data):
    weights = [data.draw(st.integers(at == 0, 4)) for at in range(len(rows))]
    weighted = [{**row, "n": n} for row, n in zip(rows, weights)]
    expanded = [row for row, n in zip(rows, weights) for _ in range(n)]
    one, other = (
        build(weighted, "y", weight="n", algorithm=algorithm),
        build(expanded, "y", algorithm=algorithm),
    )
    assert to_dict(one) == to_dict(other) if algorithm.name == "c45" else one == other
    for measure in (entropy, gini):
        assert measure(weighted, "y", weight="n") == measure(expanded, "y")


@every_algorithm
@given(mixed_tables())
def test_nothing_is_mutated(algorithm, rows):
    names = list(rows[0])[:-1]
    before = deepcopy((rows, names))
    tree = build(rows, "y", attributes=names, algorithm=algorithm)
    choose_best(rows, names, "y"), partition(rows, names[0]), classify(tree, rows[0])
    assert (rows, names) == before


@given(mixed_tables(), st.sampled_from(["id3", "cart"]))
def test_the_nested_form_predicts_the_training_rows_alike(rows, name):
    tree = build(rows, "y", algorithm=ALGORITHMS[name])
    again = from_dict(to_dict(tree))
    assert [classify(again, row) for row in rows] == [classify(tree, row) for row in rows]
