"""Figures from books, and tables on which floats go wrong."""

import json
from itertools import permutations

import pytest

import id3ref
from id3ref import (
    Leaf,
    build,
    choose_best,
    classify,
    entropy,
    gain,
    gain_ratio,
    gini,
    id3,
    partition,
    read_table,
    render,
    to_dict,
)
from id3ref.family.c45.choosing import J48
from id3ref.family.c45.estimates import expected_errors
from id3ref.family.measures import gain_ratio_of, gini_of, remaining, split_information_of
from id3ref.table.problem import pose
from id3ref.table.sample import sample
from tests.support import ALGORITHMS, GOLDEN, from_counts, last, outside, shape, tally, textbook

FIGURES = json.loads((GOLDEN / "figures.json").read_bytes())
TRAPS = json.loads((GOLDEN / "traps.json").read_bytes())["cases"]


def binary_gini(rows, attribute, target):
    tree = build(rows, target, algorithm=ALGORITHMS["cart"], max_depth=1)
    assert tree.attribute == attribute
    parts = partition(rows, attribute).values()
    return sum(len(part) / len(rows) * gini(part, target) for part in parts)


MEASURES = {
    "entropy": lambda rows, _, target: entropy(rows, target),
    "gini": lambda rows, _, target: gini(rows, target),
    "split_information": lambda rows, attribute, _: entropy(rows, attribute),
    "gain": gain,
    "gain_ratio": gain_ratio,
    "binary_gini": binary_gini,
}


DEFINED = {
    "entropy": lambda rows, _, target: id3.entropy(rows, target),
    "gini": lambda rows, _, target: gini_of(id3.count_labels(rows, target)),
    "split_information": lambda *given: split_information_of(tally(*given).values()),
    "gain": id3.gain,
    "gain_ratio": lambda *given: gain_ratio_of(tally(*given).values()),
    "binary_gini": lambda *given: remaining(gini_of, tally(*given).values()),
}


@pytest.mark.parametrize("library", [id3, id3ref], ids=["definition", "top level"])
def test_the_founding_tutorials(library):
    weather, fish = textbook("weather"), textbook("fish")
    assert f"{library.entropy(weather, 'play'):.3f}" == "0.940"
    assert f"{library.gain(weather, 'outlook', 'play'):.3f}" == "0.247"
    assert f"{library.entropy(fish, 'fish'):.3f}" == "0.971"
    assert library.choose_best(weather, ["windy", "outlook", "humidity"], "play") == "outlook"
    assert list(map(len, library.partition(fish, "no surfacing").values())) == [2, 3]
    assert to_dict(library.build(fish, "fish")) == {
        "no surfacing": {0: "no", 1: {"flippers": {0: "no", 1: "yes"}}}
    }
    tree = library.build(weather, "play")
    assert to_dict(tree)["outlook"] == {
        "overcast": "yes",
        "rainy": {"windy": {"FALSE": "yes", "TRUE": "no"}},
        "sunny": {"humidity": {"high": "no", "normal": "yes"}},
    }
    asked = read_table(GOLDEN / "tables" / "weather-test.csv", like=tree)
    assert [library.classify(tree, row) for row in asked] == ["yes", "no", "yes"]


@pytest.mark.parametrize("measures", [DEFINED, MEASURES], ids=["definition", "top level"])
@pytest.mark.parametrize("figure", FIGURES["figures"])
def test_textbook_figure(figure, measures):
    rows = textbook(figure["table"])
    for name, value in figure.get("where", {}).items():
        rows = partition(rows, name)[value]
    found = float(measures[figure["measure"]](rows, figure.get("attribute"), last(rows)))
    digits = len(figure["true"].partition(".")[2])
    assert abs(found - float(figure["true"])) <= max(1e-15, 0.5 * 10**-digits)
    assert all(abs(found - float(printed)) < 0.001 for printed in figure.get("printed", []))


def test_every_figure_comes_from_the_definition(monkeypatch):
    """With entropy in the definition doubled, it is doubled everywhere."""
    rows, true = textbook("weather"), id3.log2
    monkeypatch.setattr(id3, "log2", lambda x: 2 * true(x))
    assert (round(entropy(rows, "play"), 3), round(gain(rows, "outlook", "play"), 3)) == (
        1.881,
        0.493,
    )
    assert "= 0.493" in id3ref.explain(rows, "play")
    assert "0.493500" in str(id3ref.verify({"windy": {"FALSE": "yes", "TRUE": "no"}}, rows, "play"))


def test_the_definition_settles_the_engines_close_calls(monkeypatch):
    [trap] = [trap for trap in TRAPS if trap["id"] == "near_tie_2"]
    rows, true = from_counts(*trap["tables"].values()), id3.log2
    monkeypatch.setattr(id3, "log2", lambda x: -1 * true(x))
    assert choose_best(rows, ["A", "B"], "y") == {"A": "B", "B": "A"}[trap["answer"]]


def test_bare_lists():
    for figure in FIGURES["lists"]:
        assert entropy(figure["values"]) == pytest.approx(figure["entropy"], abs=1e-15)
    for figure in FIGURES["list_splits"]:
        rows = [{"a": at, "y": y} for at, part in enumerate(figure["parts"]) for y in part]
        assert gain(rows, "a", "y") == pytest.approx(figure["gain"], abs=1e-15)


@pytest.mark.parametrize("figure", FIGURES["trees"], ids=lambda each: each["table"])
def test_textbook_tree(figure):
    rows = textbook(figure["table"])
    tree = build(rows, last(rows), algorithm=ALGORITHMS[figure["algorithm"]])
    assert shape(tree)[1] == figure["leaves"]
    if "tree" in figure:
        assert json.loads(json.dumps(to_dict(tree))) == figure["tree"]
    if "test" in figure:
        asked = read_table(GOLDEN / "tables" / f"{figure['test']}.csv", like=tree)
        assert [classify(tree, row) for row in asked] == figure["predictions"]


def test_fish_partition():
    parts = partition(textbook("fish"), "no surfacing")
    labels = {value: [row["fish"] for row in part] for value, part in parts.items()}
    assert labels == {0: ["no", "no"], 1: ["yes", "yes", "no"]}


@pytest.mark.parametrize("trap", TRAPS, ids=lambda trap: trap["id"])
def test_trap(trap):
    names = list(trap["tables"])
    orders = [
        [dict(zip([*names, "y"], row)) for row in rows] for rows in trap.get("row_orders", [])
    ]
    for rows in [from_counts(*trap["tables"].values()), *orders]:
        assert [gain(rows, a, "y") for a in names] == [float(trap["gains"][a]) for a in names]
        for order in permutations(names):
            winner = trap["answer"] if trap["answer"] in names else order[0]
            assert choose_best(rows, order, "y") == winner
            assert (
                id3.choose_best(rows, order, "y")
                == winner
                == build(rows, "y", attributes=order).attribute
            )
        assert isinstance(build(rows, "y", zero_gain="stop"), Leaf) == (trap["answer"] == "zero")


@pytest.mark.parametrize(
    "name, rows, root, root_gain, expected",
    [
        ("mushroom", 8124, "odor", 0.906075, (5, 24, 4)),
        ("nursery", 12960, "health", 0.958775, (320, 839, 8)),
        ("car", 1728, "safety", 0.262184, (112, 296, 6)),
        ("kr-vs-kp", 3196, "rimmx", 0.198267, (46, 49, 16)),
        ("tic-tac-toe", 958, "middle-middle-square", 0.087187, (125, 218, 7)),
        ("vote", 435, "physician-fee-freeze", 0.740033, (24, 35, 8)),
        ("soybean", 683, "fruit-spots", 1.563600, (60, 112, 10)),
    ],
)
def test_real_table(name, rows, root, root_gain, expected):
    data = read_table(outside(f"uci/{name}.csv"))
    tree = build(data, last(data))
    assert (len(data), tree.attribute, shape(tree)) == (rows, root, expected)
    assert round(gain(data, root, last(data)), 6) == root_gain
    assert build(reversed(data), last(data)) == tree


def test_restaurant():
    rows = read_table(outside("books/restaurant.csv"))
    assert round(gain(rows, "Patrons", "WillWait"), 6) == 0.540852
    assert repr(gain(rows, "Type", "WillWait")) == "0.0"
    tree = build(rows, "WillWait")
    assert list(tree.branches) == ["Full", "None", "Some"]
    assert tree.branches["Full"].attribute == "Hungry"


def test_watermelon():
    rows = read_table(outside("books/watermelon.csv"))
    gains = [round(gain(rows, name, "好瓜"), 6) for name in list(rows[0])[:-1]]
    assert round(entropy(rows, "好瓜"), 6) == 0.997503
    assert gains == [0.108125, 0.142675, 0.140781, 0.380592, 0.289159, 0.006046]
    rule = "IF 纹理 = 清晰 AND 根蒂 = 稍蜷 AND 色泽 = 乌黑 AND 触感 = 硬滑 THEN 是"
    assert rule in render(build(rows, "好瓜"), "rules")


@pytest.mark.parametrize(
    "name, bits, at", [("密度", 0.262439, 0.3815), ("含糖率", 0.349294, 0.126)]
)
def test_watermelon_thresholds(name, bits, at):
    rows = read_table(outside("books/watermelon-numeric.csv"))
    assert round(gain(rows, name, "好瓜"), 6) == bits
    assert {side.at for side in build(rows, "好瓜", attributes=[name]).branches} == {at}


def test_watermelon_with_missing_values():
    rows = sample(pose(read_table(outside("books/watermelon-missing.csv")), "好瓜"))
    gains = [round(test.gain, 6) for test in J48(rows.problem, 2).tests(rows)]
    assert gains == [0.251966, 0.171178, 0.144803, 0.423560, 0.288825, 0.005713]


@pytest.mark.parametrize(
    "rows, errors, extra",
    [(6, 0, 1.2377968441), (16, 1, 1.4757146318), (3, 0.5, 1.0772143819), (1.2, 0.4, 0.573214211)],
)
def test_estimated_errors_are_j48s(rows, errors, extra):
    estimate = expected_errors({"a": rows - errors, "b": errors}, 0.25)
    assert estimate == pytest.approx(errors + extra, abs=1e-10)
