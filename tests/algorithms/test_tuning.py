"""`alpha="auto"` against the definition, brute force, and what a user would expect of it."""

from itertools import pairwise
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from id3ref import build, cart, classify, probabilities, regression
from id3ref.algorithms.tuning import tuned
from id3ref.algorithms.tuning.folds import held_out_folds
from id3ref.api import job
from id3ref.evaluation import pruning_table
from id3ref.family import charges
from id3ref.family.costs import cost_tree, cut_back, path_of
from id3ref.family.criteria import CART, REGRESSION
from id3ref.family.growing import grow
from id3ref.family.limits import Limits
from id3ref.progress import listening
from id3ref.walking import count_leaves, nodes_of
from tests.support import mixed_tables
from tests.table.samples import noisy

both = pytest.mark.parametrize("algorithm", [cart, regression])


def posed(rows, **options):
    return job(rows, "y", {"algorithm": cart(), **options}).problem


@both
@pytest.mark.parametrize("weight", [None, "n"])
def test_the_pruning_table_by_the_definition_and_brute_force(algorithm, weight):
    random = Random(0)
    rows = noisy(5, 130, algorithm is regression)
    for row in rows:  # some of these words are in one fold only, and meet no branch
        row |= {"word": f"w{row['x'] // 9}{random.random() < 0.1}", "n": random.choice([1, 2.5])}
        if row["z"] > 60:  # a second rule makes the path longer
            row["y"] = row["y"] + 6 if algorithm is regression else "N"
    problem = posed(rows, algorithm=algorithm(), attributes=["word", "z"], weight=weight)
    criterion, limits = algorithm().criterion, Limits(min_leaf=3)
    pruning = tuned(problem, criterion, limits)

    def costs(part):
        return cost_tree(grow(part, criterion, limits, charges.choose), len(part.frame))

    def error(tree, row):
        if algorithm is regression:
            return (classify(tree, row) - row["y"]) ** 2
        chances = {row["y"]: 0} | probabilities(tree, row)
        return sum((chance - (label == row["y"])) ** 2 for label, chance in chances.items())

    def total(tree, part):
        return sum(row.get(weight, 1) * error(tree, row) for row in part.frame)

    folds = [(costs(training), test) for training, test in held_out_folds(problem)]
    whole, size = costs(problem), sum(row.get(weight, 1) for row in rows)
    middles = [(low.alpha * high.alpha) ** 0.5 for low, high in pairwise(pruning.trials)] + [1e9]
    assert len(middles) > 2 and whole.charge > 0
    for trial, middle in zip(pruning.trials, middles):
        held_out = sum(
            total(cut_back(each, max(middle, each.risk / 2000)), test) for each, test in folds
        )
        tree = cut_back(whole, trial.alpha)
        assert trial.held_out == pytest.approx(held_out / size)
        assert trial.training == pytest.approx(total(tree, problem) / size)
        assert (trial.leaves, trial.chosen) == (count_leaves(tree), tree == pruning.finished)


@pytest.mark.parametrize(("rows", "folds"), [(2, 2), (51, 3), (2247, 3), (2250, 2), (4500, 1)])
def test_thirds_are_held_out_until_enough_rows_are_tested(rows, folds):
    found = held_out_folds(posed([{"x": x, "y": x % 2} for x in range(rows)]))
    assert [len(test.frame) for _, test in found] == [max(rows // 3, 1)] * folds


def test_a_weighted_row_stays_whole_unless_the_weights_are_counts():
    def shared(**options):
        rows = [{"x": 10 + x, "n": 30, "y": x % 2} for x in range(10)]
        folds = held_out_folds(posed(rows, weight="n", **options))
        assert all(sum(one.copies.whole) + sum(other.copies.whole) == 300 for one, other in folds)
        return any(row in list(one.frame) for one, other in folds for row in other.frame)

    assert shared(counts=True) and not shared()


@both
def test_the_order_of_the_rows_and_the_scale_of_the_weights_do_not_matter(algorithm):
    rows = noisy(2, 200, algorithm is regression)
    table = pruning_table(rows, "y", algorithm=algorithm())
    assert pruning_table(Random(0).sample(rows, 200), "y", algorithm=algorithm()) == table
    heavy = [{**row, "w": 1024} for row in rows]
    scaled = pruning_table(heavy, "y", algorithm=algorithm(), weight="w")
    assert [(each.leaves, each.chosen) for each in scaled] == [(t.leaves, t.chosen) for t in table]


def test_a_rare_outcome_is_ranked_and_surnames_are_passed_over():
    random = Random(1)
    rows = [{"name": f"n{random.randrange(900)}", "age": random.randrange(99)} for _ in range(1500)]
    rows = [{**row, "y": random.random() < (0.25 if row["age"] > 70 else 0.01)} for row in rows]
    assert build(rows, "y", algorithm=cart(), max_depth=1).attribute == "name"
    tree = build(rows, "y", algorithm=cart(alpha="auto"))
    assert {node.attribute for node in nodes_of(tree)} == {"age"}
    old, young = [
        mean(probabilities(tree, {"age": age})[True] for age in ages)
        for ages in (range(71, 99), range(71))
    ]
    assert old > 0.2 and young < 0.03


def leaves_tried(rows, **limits):
    pruning = tuned(posed(rows), CART, Limits(**limits))
    return [each.min_leaf for each in pruning.leaf_trials], pruning.limits.min_leaf


def test_smaller_leaves_are_tried_while_they_help():
    """Stripes of 12 rows need leaves of under 10. One threshold is as good with any leaf."""
    assert leaves_tried([{"x": x, "y": x // 12 % 9 == 0} for x in range(1600)]) == ([40, 10, 2], 2)
    plain = [{"x": 10 + x % 4, "y": x % 4 == 0} for x in range(1600)]
    assert leaves_tried(plain) == ([40, 10], 40)
    assert leaves_tried(plain, min_leaf=7) == ([7], 7)


def test_the_error_of_a_leaf_size_is_the_least_at_any_alpha():
    problem = posed(noisy(3, 300))
    pruning = tuned(problem, CART, Limits())
    for min_leaf, held_out in pruning.leaf_trials:
        limits = Limits(min_leaf=min_leaf)
        folds = [
            (cost_tree(grow(part, CART, limits, charges.choose), len(part.frame)), test)
            for part, test in held_out_folds(problem)
        ]
        alphas = {step.alpha for costs, _ in folds for step in path_of(costs)}
        totals = [
            sum(
                brier(cut_back(costs, max(alpha, costs.risk / 2000)), test.frame)
                for costs, test in folds
            )
            for alpha in alphas
        ]
        assert held_out == pytest.approx(min(totals) / 300)
    assert len(pruning.leaf_trials) > 1


def test_a_common_label_counts_only_up_to_the_others():
    def telling(rows, labels, criterion=CART):
        table = [{"x": x, "y": labels(x)} for x in range(rows)]
        return tuned(posed(table), criterion, Limits()).telling_rows

    assert telling(600, lambda x: x % 20 == 0) == 30 + 30
    assert telling(600, lambda x: x % 3) == 600
    assert telling(600, lambda x: int(x % 20 == 0), REGRESSION) == 600
    assert telling(6000, lambda x: x < 1500) == 500 + 500  # one fold is tested


def brier(tree, rows):
    """With two labels, both probabilities are off by the same amount."""
    return sum(2 * (1 - probabilities(tree, row).get(row["y"], 0)) ** 2 for row in rows)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_true_groups_are_found_and_a_random_column_is_left_alone(seed):
    draw = Random(seed).random
    rows = [{"x": int(100 * draw()), "z": int(100 * draw())} for _ in range(300)]
    rows = [{**row, "y": (row["x"] > 50) != (draw() < 1 / 7)} for row in rows]
    tree = build(rows, "y", algorithm=cart(alpha="auto"))
    assert (tree.attribute, count_leaves(tree)) == ("x", 2)


def test_a_leaf_must_save_a_two_thousandth_of_the_error():
    """Halving k equal steps of a straight line saves 3/4 of 1/k³ of the whole line's variance."""
    assert 3 / 4 / 8**3 > 0.0005 > 3 / 4 / 16**3
    rows = [{"x": x, "y": x} for x in range(512)]
    [first, *_] = pruning_table(rows, "y", algorithm=regression())
    assert (first.leaves, first.alpha) == (16, pytest.approx(0.0005 * (512**2 - 1) / 12))


@both
@pytest.mark.parametrize("weight", [None, 0.25, 30])
def test_splits_that_are_sure_to_be_cut_need_not_be_grown(algorithm, weight):
    random = Random(0)
    rows = [{"x": x, "y": x + random.randrange(150), "w": weight} for x in range(500)]
    if algorithm is cart:
        rows = [row | {"y": row["y"] // 150 % 2} for row in rows]
    problem = posed(rows, algorithm=algorithm(), attributes=["x"], weight=weight and "w")
    criterion, limits = algorithm().criterion, Limits(min_leaf=2 * (weight or 1))
    whole, quick = [tuned(problem, criterion, limits, whole) for whole in (True, False)]
    assert quick.trials[0].leaves == count_leaves(quick.grown) < count_leaves(whole.grown)
    assert (quick.finished, quick.trials) == (whole.finished, whole.trials)


FIRST_STEPS = ["14, fold 1", "14, fold 2", "14, fold 3", "3, fold 1"]  # √200 and a quarter of it


def test_max_leaves_and_progress():
    said = []
    with listening(said.append):
        tree = build(noisy(2, 200), "y", algorithm=cart(alpha="auto"), max_leaves=2)
    assert (tree.attribute, count_leaves(tree)) == ("x", 2)
    assert said[:4] == [f"trying min_leaf {each} of 3" for each in FIRST_STEPS]


@given(mixed_tables(max_rows=12), st.sampled_from([1, 3, 0.5]))
@settings(max_examples=30)
def test_any_table_has_one_chosen_tree(rows, weight):
    weighted = [{**row, "n": weight} for row in rows]
    trials = pruning_table(weighted, "y", weight="n", class_weight="balanced")
    assert sum(trial.chosen for trial in trials) == 1 and trials[-1].leaves == 1
