"""The leaf sizes and the choice of a tree, against figures worked out by hand."""

import pytest

from id3ref.family.auto import chosen_trial, leaf_sizes, tie_share
from id3ref.family.cost_complexity import Trial
from id3ref.family.outcomes import AMOUNTS, CLASSES


@pytest.mark.parametrize(
    ("errors", "most", "leaves"),
    [
        ({30: 1, 20: 1, 10: 2, 1: 3}, None, 30),  # the largest tree wins a tie
        ({30: 2.021, 20: 2.019, 15: 2, 1: 3}, None, 20),  # a tie here is 1% of the least error
        ({30: 1, 20: 1.5, 10: 1.4, 1: 3}, 20, 10),
        ({30: 1, 20: 1.41, 10: 1.4, 1: 3}, 20, 20),
        ({5: 0, 4: 0, 1: 3}, None, 5),
        ({4: 3.2, 2: 3.1, 1: 3}, None, 1),
    ],
)
def test_the_chosen_tree(errors, most, leaves):
    trials = [Trial(0, size, 0, error) for size, error in errors.items()]
    assert chosen_trial(trials, 0.01, most).leaves == leaves


def test_a_tie_is_one_over_the_root_of_the_rows_tested():
    assert [tie_share(rows) for rows in (0, 4, 400)] == [1, 0.5, 0.05]


def test_the_leaf_sizes():
    sizes = (1, 3, 100, 10_000)
    assert [leaf_sizes(rows, 2, CLASSES) for rows in sizes] == [[1], [1], [10, 2, 1], [100, 25, 6]]
    assert [leaf_sizes(rows, 9, AMOUNTS) for rows in sizes] == [[1], [1], [5, 4], [50, 4]]
    assert leaf_sizes(49, 9, AMOUNTS) == [3]
    assert [leaf_sizes(10_000, labels, CLASSES) for labels in (1, 4)] == [[100, 25, 6], [100, 8, 2]]
