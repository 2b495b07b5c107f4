"""One tree, judged on the user's own table."""

import json
from itertools import product

import pytest
from hypothesis import given

from id3ref import Id3Error, build, read_table, render, to_dict, verify
from id3ref.examples import weather
from tests import reference
from tests.support import GOLDEN, mixed_tables, outside, textbook

WEATHER = GOLDEN / "tables" / "weather.csv"
RIGHT = to_dict(build(weather(), "play"))
WEKA = """
Id3


outlook = sunny
|  humidity = high: no
|  humidity = normal: yes
|  humidity = damp: null
outlook = overcast: yes
outlook = rainy
|  windy = TRUE: no
|  windy = FALSE: yes

Time taken to build model: 0 seconds
"""


@given(mixed_tables(kinds=("text", "awkward", "flag", "code")))
def test_our_trees_pass_in_any_spelling(rows):
    tree = build(rows, "y")
    assert verify(tree, rows, "y") and not verify("no such label", rows, "y")
    assert verify(json.loads(json.dumps(to_dict(tree))), rows, "y").ok


def test_restaurant_has_28_right_trees():
    rows = read_table(outside("books/restaurant.csv"))
    names = list(rows[0])[:-1]

    def trees(rows):
        if len(reference.groups(rows, "WillWait")) == 1:
            yield rows[0]["WillWait"]
            return
        gains = {name: reference.gain(rows, name, "WillWait") for name in names}
        for name in [name for name in names if gains[name] == max(gains.values())]:
            parts = reference.groups(rows, name)
            for below in product(*map(list, map(trees, parts.values()))):
                yield {name: dict(zip(parts, below))}

    assert [verify(tree, rows, "WillWait").ok for tree in trees(rows)] == [True] * 28


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RIGHT),
        repr(RIGHT),
        repr(RIGHT)
        .replace("'TRUE'", "np.True_")
        .replace("'FALSE'", "False")
        .replace("'no'", "np.str_('no')"),
        WEKA,
        WEKA.replace("\n", "\r\n"),
        render(build(weather(), "play"), "weka"),
    ],
    ids=range(6),
)
def test_every_form_of_tree(text, run, file):
    assert run("verify", file(text, "tree"), WEATHER).status == 0
    assert run("verify", file(text.replace("yes", "no", 1), "tree"), WEATHER).status == 1


def test_a_saved_model_and_a_lone_leaf(run, file, tmp_path):
    run("fit", WEATHER, "--save", tmp_path / "model.json")
    assert run("verify", tmp_path / "model.json", WEATHER).out.startswith("RIGHT")
    for text in ['"Y"', "'Y'", "Y", "Id3\n\n: Y"]:
        assert run("verify", "-", file("a,y\np,Y\n"), stdin=text.encode()).status == 0


def test_a_fault_shows_its_arithmetic(run, file):
    wrong = json.dumps(RIGHT).replace('"humidity"', '"windy"')
    result = run("verify", file(wrong, "tree"), WEATHER)
    expected = ["at outlook = sunny", "no 3, yes 2", "0.970951 (greatest)", "0.570951", "0.019973"]
    assert result.status == 1 and all(text in result.out for text in expected)


def test_an_identifier_counts_only_if_the_tree_tests_it(run, file):
    data = GOLDEN / "tables" / "weather-id.csv"
    by_id = to_dict(build(textbook("weather-id"), "play"))
    assert [run("verify", file(json.dumps(t), "tree"), data).status for t in (by_id, RIGHT)] == [
        0,
        0,
    ]


@pytest.mark.parametrize(
    "text",
    ["", "{'a': print('run')}", "{'a': 1, 'a': 2}", '{"a":' * 5000, "outlook = sunny", "words"],
    ids=range(6),
)
def test_what_is_no_tree_is_bad_input(text, run, file):
    result = run("verify", file(text, "tree"), WEATHER)
    assert (result.status, result.out) == (2, "")


@pytest.mark.parametrize(
    "data, tree, status",
    [
        ("a,y\nnone,N\n,Y\nsome,N\n", {"a": {"none": "N", "some": "N", "null": "Y"}}, 0),
        ("a,y\nNone,N\nsome,Y\n", {"a": {"NaN": "N", "some": "Y"}}, 0),
        ("\ufeffa, y\np, N\nq, Y\n", {"\ufeffa": {"p": " N", "q": " Y"}}, 0),
        ("a,y\n0.50,N\n1.5,Y\n", {"a": {"0.5": "N", "1.5": "Y"}}, 0),
        ("a,y\np,none\nq,soft\n", {"a": {"p": "undefined", "q": "soft"}}, 1),
    ],
)
def test_spellings_that_other_readers_give(data, tree, status, run, file):
    assert run("verify", file(json.dumps(tree), "tree"), file(data)).status == status


def test_thresholds_and_twin_keys_are_refused():
    rows = [{"x": 10, "y": "N"}, {"x": 20, "y": "Y"}]
    with pytest.raises(Id3Error, match="by value only"):
        verify(build(rows, "y"), rows, "y")
    with pytest.raises(Id3Error, match="spell the same cell"):
        verify({"x": {"10": "N", "10.0": "N", "20": "Y"}}, rows, "y")
