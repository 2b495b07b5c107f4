"""A lesson shows every step between the figures that pruning compares."""

import pytest

from id3ref import Leaf, build, c45, cart, explain, probabilities, regression
from id3ref.examples import weather
from id3ref.explaining.document import written
from id3ref.explaining.formulas import Formatter
from id3ref.explaining.sizes import choosing_the_size
from id3ref.family.auto import chosen_trial
from id3ref.family.cost_complexity import Pruning, Trial
from id3ref.family.limits import NO_LIMITS
from tests.explaining.samples import (
    RENTS,
    assert_every_line_can_be_redone,
    grid,
    lesson,
    nodes,
    prose,
    result,
)
from tests.support import drawn, shape, table


def upper_limit(errors, rows, z=0.6744897501960817):
    """The formula of Witten and Frank's book, with J48's half an error added."""
    f = (errors + 0.5) / rows
    root = (f / rows - f * f / rows + z * z / 4 / rows**2) ** 0.5
    return (f + z * z / 2 / rows + z * root) / (1 + z * z / rows)


def test_c45_gives_the_rate_and_the_errors_of_each_leaf():
    text = lesson(table("a,y: p,N*4 p,Y*2 q,Y*2 q,N r,N*4 r,Y*2"), algorithm=c45())
    lines = [*grid(text, "one leaf"), *grid(text, "the split")]
    for line, (errors, rows) in zip(lines, [(6, 15), (2, 6), (1, 3), (2, 6)], strict=True):
        assert (int(line["wrong"]), int(line["rows"])) == (errors, rows)
        assert float(line["cautious rate"]) == pytest.approx(upper_limit(errors, rows), abs=1e-4)
        assert line["to expect"] == f"{rows * upper_limit(errors, rows):.3f}"
    assert result(text, "in all") == round(12 * upper_limit(2, 6) + 3 * upper_limit(1, 3), 3)
    assert "The leaf wins" in text and "a leaf that says “N”" in text
    totals = [list(line.values())[:3] for line in grid(text, "tree")]
    assert totals == [["as grown", "3", "5"], ["pruned", "1", "6"]]


def test_c45_judges_the_largest_branch_on_all_the_nodes_rows():
    lines = grid(lesson(weather(), algorithm=c45()), "its largest branch")
    assert [(line["rows"], line["wrong"]) for line in lines] == [("7", "3"), ("7", "1")]


def test_c45_says_why_a_split_is_collapsed():
    text = lesson(table("a,y: n,D*6 y,D*9 u,R u,D"), algorithm=c45())
    assert "leaves get 1 training row wrong, and one leaf would get 1 wrong" in text
    assert "cautious rate  " not in nodes(text)["all rows"]


def test_a_leaf_that_is_moved_up_says_what_it_says_in_the_finished_tree():
    rows = drawn(14, 60, [2, 2, 2, 3], 2, noise=0.8)
    tree = build(rows, "y", algorithm=c45())
    leaf = tree.branches["v2"]
    assert (tree.attribute, leaf) == ("a3", Leaf(0, {0: 10, 1: 8}))
    part = nodes(lesson(rows, algorithm=c45()))["a2 = v1, a3 = v2"]
    assert "Leaf 1:" in part and "18 rows: 0: 10, 1: 8. So it says “0”" in part
    assert "with more rows, now “0”" in lesson(rows, algorithm=c45(), format="html")


@pytest.mark.parametrize(
    "options",
    [{"algorithm": c45()}, {"algorithm": cart(alpha=0.004)}, {"algorithm": c45(), "max_leaves": 5}],
)
def test_the_finished_trees_nodes_come_first_and_the_rest_are_marked(options):
    raised = 0
    for seed in range(4):
        rows = drawn(seed, 120, [2, 2, 2, 2, 2], 2, noise=0.6)
        parts = nodes(lesson(rows, max_nodes=999, max_items=1, **options)).values()
        gone = ["not in the finished tree" in part for part in parts]
        stay = [part for part, out in zip(parts, gone) if not out and "Split on" in part]
        kept = [part for part in stay if "This split was pruned" not in part]
        assert gone == sorted(gone) and any(gone)
        assert len(kept) == shape(build(rows, "y", **options))[0]
        assert [part for part in stay if "pruning replaces" not in part] == kept
        raised += sum("A branch was moved up" in part for part in stay)
    assert raised or options["algorithm"].name == "cart"


def test_a_saving_is_weighted_by_the_nodes_share_of_the_rows():
    rows = [*RENTS, {"rooms": 2, "rent": 700}]
    found = nodes(lesson(rows, algorithm=regression(alpha=4000)))
    # The rents 500, 600 and 700 have a variance of 20000/3, and a split leaves 5000/3 of it.
    small = found["rooms <= 2.5"]
    assert result(small, "variance drop") == 5000
    assert "error as one leaf = (3/4)·6666.667 = 5000.000" in small
    assert result(small, "error as split") == 1250
    assert result(small, "saving for each added leaf") == 3750
    assert "no more than alpha = 4000" in small and "says “600”" in small
    assert result(found["all rows"], "saving for each added leaf") == 21875 - 5000
    assert "is more than alpha = 4000" in found["all rows"]


def test_max_leaves_names_the_alpha_that_it_needs():
    text = prose(lesson(weather(), max_leaves=2))
    assert "Here alpha is 0.115" in text and "max_leaves = 2" in text  # 90/196 for 4 leaves
    assert "kept 0 of the 3 splits" in text


def test_the_table_of_sizes_marks_the_tree_that_is_built():
    rows = drawn(0, 200, [2, 2, 3, 3, 3], 2)
    text = lesson(rows, algorithm=cart(alpha="auto"), max_nodes=1)
    tree, sizes = build(rows, "y", algorithm=cart(alpha="auto")), grid(text, "leaves")
    [chosen] = [line for line in sizes if line.get("remark") == "← chosen"]
    errors = [
        (chance - (label == row["y"])) ** 2
        for row in rows
        for label, chance in probabilities(tree, row).items()
    ]
    assert float(chosen["training error"]) == pytest.approx(sum(errors) / 200, abs=5e-4)
    assert f"why the tree has {shape(tree)[1]} leaves" in text
    assert chosen["leaves"] == str(shape(tree)[1]) and "cross-validation" in text


@pytest.mark.parametrize(
    "errors, leaves, reason",
    [
        ({40: 0.3, 20: 0.2, 7: 0.3, 1: 0.5}, 20, "is 0.200, with 20 leaves. That is why"),
        ({40: 0.3, 20: 0.201, 7: 0.2, 1: 1.2}, 20, "1/√400 = 5.0%. Errors up to 0.210 therefore"),
    ],
)
def test_the_reason_for_a_size_is_the_one_that_decided(errors, leaves, reason):
    tried = [Trial(0, size, 0, error) for size, error in errors.items()]
    assert chosen_trial(tried, 0.05).leaves == leaves
    trials = tuple(each._replace(chosen=each.leaves == leaves) for each in tried)
    pruning = Pruning(Leaf("no"), Leaf("no"), NO_LIMITS, trials=trials, telling_rows=400)
    text = written(choosing_the_size(pruning, Formatter(most=1)), "text")
    assert f"why the tree has {leaves} leaves" in text and reason in prose(text)
    best = min(errors, key=errors.get)
    remarks = {int(line["leaves"]): line.get("remark") for line in grid(text, "leaves")}
    assert remarks == {1: None, 40: None, best: "least", leaves: "← chosen"}


def test_the_leaf_sizes_that_were_tried_are_listed():
    stripes = [{"x": x, "y": x // 5 % 9 == 0} for x in range(400)]
    tried = grid(explain(stripes, "y", algorithm=cart(alpha="auto")), "min_leaf")
    assert [line["min_leaf"] for line in tried] == ["20", "5", "1"]
    least = min(tried, key=lambda line: float(line["held-out error"]))
    assert [line for line in tried if line.get("remark")] == [least] != tried[:1]
    assert "First min_leaf" not in explain(stripes, "y", algorithm=cart(alpha="auto"), min_leaf=9)


def test_a_tiny_alpha_gets_decimals_enough_to_be_seen():
    assert "alpha = 0.0000400," in lesson(weather(), algorithm=cart(alpha=0.00004))


def test_c45_says_when_the_simpler_form_wins_though_it_is_worse():
    """J48 gives 5.487 for 9 rows with 4 wrong, and prefers that to a split within 0.1 of it."""
    text = prose(lesson(drawn(10, 40, [2, 3, 3], 2, 0.8), algorithm=c45()))
    assert f"{9 * upper_limit(4, 9):.3f}" == "5.487"
    assert "5.487 for one leaf, 5.394 for the split. The leaf is simpler" in text


def test_a_charge_for_many_values_is_shown_in_growing_and_in_pruning():
    rows = [{"name": f"n{at % 10}", "odd": at % 2, "y": at % 10 < 5} for at in range(100)]
    text = explain(rows, "y", algorithm=cart(alpha="auto"))
    name = grid(text, "attribute")[0]
    # Ten values pay for 2·(10 − 5) of the 100 rows, whose Gini impurity is a half.
    figures = [name[heading] for heading in ("Gini gain", "charge", "Gini gain less charge")]
    assert figures == ["0.500", "0.050", "0.450"]
    assert (result(text, "charges"), result(text, "saving for each added leaf")) == (0.05, 0.45)
    assert_every_line_can_be_redone(text)


def test_the_charge_for_luck_is_six_rows_of_the_impurity_that_is_left():
    text = explain(table("a,y: p,N*45 p,Y*5 q,N*5 q,Y*45"), "y", algorithm=cart(alpha="auto"))
    assert result(text, "charges") == pytest.approx(6 / 100 * 0.18, abs=5e-4)
    assert result(text, "saving for each added leaf") == pytest.approx(0.32 - 0.0108, abs=5e-4)
    assert "by luck" in prose(text) and "many values" not in prose(text)
    assert_every_line_can_be_redone(text)


def test_a_tree_that_is_not_pruned_says_so():
    text = lesson(weather())
    assert "was not pruned" in text and "worth keeping" not in text
