"""One tree, judged on the user's own table."""

import json
import pickle
from collections import namedtuple
from datetime import date
from itertools import product

import pytest
from attrs import evolve
from hypothesis import given, settings

from id3ref import (
    Id3Error,
    Leaf,
    Node,
    build,
    c45,
    cart,
    id3,
    id3_by,
    read_table,
    regression,
    render,
    to_dict,
    verify,
)
from id3ref.examples import weather
from id3ref.family.candidates import candidates
from tests import reference
from tests.support import GOLDEN, drawn, mixed_tables, outside, regroup, table, tally, textbook

pytestmark = pytest.mark.filterwarnings("ignore::id3ref.Id3Warning")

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
    assert verify(tree, rows, "y")
    with pytest.raises(Id3Error):
        verify("no such label", rows, "y")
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


def test_twin_keys_are_refused():
    rows = [{"x": 10, "y": "N"}, {"x": 20, "y": "Y"}]
    with pytest.raises(Id3Error, match="spell the same cell"):
        verify({"x": {"10": "N", "10.0": "N", "20": "Y"}}, rows, "y")


@pytest.mark.parametrize(
    "data, tree",
    [
        ("x,y\na,p\nb,?\nc,q\n", {"x": {"a": "p", "b": "?", "c": "q"}}),
        ("x,y\na,Yes\nb,yes\nc,no\n", {"x": {"a": "Yes", "b": "yes", "c": "no"}}),
        ("x,y\na,Yes\nb,yes\n", {"x": {"a": "Yes", "b": "yes"}}),
        ("x,y\n?,p\n,q\nc,q\n", {"x": {"?": "p", "": "q", "c": "q"}}),
        ("x,y\na,p\n a,q\n", {"x": {"a": "p", " a": "q"}}),
        ("x,y\n1,p\n1.0,q\n2,q\n", {"x": {"1": "p", "1.0": "q", "2": "q"}}),
        ("x,y\nAaBb,p\nAABB,q\n", {"x": {"AaBb": "p", "AABB": "q"}}),
        ("x,y\n$5,p\n$6,q\n$7,p\n", {"x": {"$5": "p", "$6": "q", "$7": "p"}}),
        ("x,y\n<= 30,p\n> 30,q\n", {"x": {"<= 30": "p", "> 30": "q"}}),
    ],
)
def test_a_tree_of_the_file_as_written_is_right(data, tree, run, file):
    assert run("verify", file(json.dumps(tree), "tree"), file(data)).status == 0
    wrong = {"x": dict.fromkeys(tree["x"], "q" if "q" in data else "no")}
    has_label = "q" in data or "no" in data  # a tree with none of the labels gets no verdict
    status = run("verify", file(json.dumps(wrong), "tree"), file(data)).status
    assert status == (1 if has_label else 2)


@pytest.mark.parametrize("encoding", ["utf-16", "gbk"])
def test_tree_files_in_other_encodings(encoding, run, file, tmp_path):
    text, tree = "色泽,瓜\n青绿,好\n浅白,坏\n", "{'色泽': {'青绿': '好', '浅白': '坏'}}"
    data, theirs = file(text.encode(encoding)), file(tree.encode(encoding), "tree")
    assert run("verify", theirs, data, "--encoding", encoding).status == 0
    assert "--tree-encoding" in run("verify", theirs, file(text, "plain.csv")).err
    assert run("verify", theirs, file(text, "plain.csv"), "--tree-encoding", encoding).status == 0
    run("fit", data, "--encoding", encoding, "--save", tmp_path / "model.json")
    assert run("verify", tmp_path / "model.json", data, "--encoding", encoding).status == 0


OUTLINES = [
    """outlook
    sunny
        humidity
            high: no
            normal: yes
    overcast: yes
    rainy
        windy
            TRUE: no
            FALSE: yes""",
    """Homework 3

Outlook?
- Sunny -> Humidity?
  - High -> No
  - Normal -> Yes (2 rows)

- Overcast -> Yes
- Rainy: Windy
  * true => No
  * false => Yes
""",
    """outlook = sunny:\r\n\thumidity = high\r\n\t\tno\r\n\thumidity = normal\r\n\t\tyes\r
outlook = overcast:\r\n\tyes\r\noutlook = rainy:\r\n\twindy=TRUE:no\r\n\twindy=FALSE:yes""",
    """if outlook == "sunny":
  if humidity == "high" then no
  if humidity == "normal" then yes
elif outlook == "overcast": play = yes
elif outlook == "rainy":
  windy is true → no
  windy is false → yes""",
    """[outlook] (gain 0.247)
|-- overcast - yes
|-- rainy
|   `-- [windy]
|       |-- FALSE - yes
|       `-- TRUE - no
`-- sunny
    `-- [humidity]
        |-- high - no
        `-- normal - yes""",
    """outlook
•\tsunny – humidity
\to\thigh – no
\to\tnormal – yes
•\tovercast – yes
•\trainy – windy
\ta) TRUE ->  ['no']
\tb) FALSE ->  ['yes']""",
    """outlook: sunny
  humidity: high -> no
  humidity: normal -> yes
outlook: overcast
  return "yes"
outlook: rainy
  windy: TRUE -> no
  windy: FALSE -> yes""",
    """Attribute: outlook
  Value: overcast
    Leaf: yes
  Value: sunny
    Attribute: humidity
      Value: high -> no
      Value: normal -> yes
  Value: rainy
    Attribute: windy
      Value: TRUE -> no
      Value: FALSE -> yes""",
]


@pytest.mark.parametrize("text", OUTLINES, ids=range(len(OUTLINES)))
def test_an_outline_as_a_student_types_it(text, run, file):
    assert run("verify", file(text, "tree"), WEATHER).status == 0
    wrong = verify(text.replace("yes", "no").replace("Yes", "No"), weather(), "play")
    assert [fault.rule for fault in wrong.faults] == ["majority-label"] * 3


def test_every_independent_fault_is_listed_and_no_consequence_of_one():
    text = """outlook
      sunny: no
      rainy
        humidity
          high
            windy
              TRUE: no
              FALSE: yes
          normal
            windy
              TRUE: yes
              FALSE: yes"""
    verdict = verify(text, weather(), "play")
    assert [(fault.rule, [value for _, value in fault.place.path]) for fault in verdict.faults] == [
        ("every-value", []),
        ("no-early-leaf", ["sunny"]),
        ("greatest-gain", ["rainy"]),
        ("majority-label", ["rainy", "normal", "TRUE"]),
    ]
    assert verdict.fault == verdict.faults[0] and "It has 4 faults" in str(verdict)


@pytest.mark.parametrize(
    "text, complaint",
    [
        ("outlook\n  sunny\n    humidty\n      high: no\n", "line 3: 'humidty' names no column"),
        ("outlook\n  sunny\n  rainy: no\n", "line 2: 'sunny' needs a label"),
        ("outlook = sunny: no\nwindy = TRUE: no\n", "line 2: .* the same column"),
        ("outlook\n  sunny: no\n  sunny: yes\n", "line 3: .* repeats a branch"),
        ("outlok\n sunny\n  windy\n   TRUE: no\n rainy: no", "line 1: 'outlok' names no column"),
        ("outlok = sunny\n windy = TRUE: no\noutlook = rainy: no", "line 1: .* names no column"),
        ("outlook\n  suny: no\n  rainy: no\n", "line 2: .* no value 'suny'; did you mean 'sunny'"),
        ("outlook\n  not sunny: no\n  sunny: no\n", "line 2: .* no value 'not sunny'"),
        ("outlook\n  sunny: no\n  rainy: we play\n", "line 3: .* in 'play', there is no value"),
        ("outlook\n sunny: no\n rainy: no\nAccuracy: 1.0", "line 4: .* is no branch of 'outlook'"),
        ("".join(f"outlook=sunny^n={n}=>no\n" for n in range(4)), "line 1: .* cannot be read"),
        ("1:outlook=sunny no\n1:outlook=rainy no\n", "no tree that we can .* one of .'outlook'"),
    ],
)
def test_a_slip_in_an_outline_is_pointed_out(text, complaint):
    with pytest.raises(Id3Error, match=complaint):
        verify(text, weather(), "play")


FAMILY = [id3_by("gain"), id3_by("gain_ratio"), id3_by("gini"), cart(), regression()]


def for_algorithm(rows, algorithm):
    amounts = {label: at * 1.3 for at, label in enumerate({row["y"]: 0 for row in rows})}
    return [{**row, "y": amounts[row["y"]]} for row in rows] if algorithm == regression() else rows


@pytest.mark.parametrize("algorithm", FAMILY, ids=repr)
@given(rows=mixed_tables())
@settings(max_examples=20)
def test_every_tree_of_ours_passes_as_itself_as_text_and_nested(algorithm, rows):
    rows = for_algorithm(rows, algorithm)
    tree = build(rows, "y", algorithm=algorithm)
    assert verify(tree, rows, "y").ok
    for form in (tree, render(tree), to_dict(tree)):
        verdict = verify(form, rows, "y", algorithm=algorithm)
        assert verdict.ok, str(verdict)
    assert verify(build(rows, "y", algorithm=algorithm, max_depth=1), rows, "y", max_depth=1).ok


@pytest.mark.parametrize("algorithm", FAMILY, ids=repr)
@given(rows=mixed_tables(max_rows=14))
@settings(max_examples=12)
def test_a_split_passes_exactly_when_the_definition_finds_none_better(algorithm, rows):
    rows = for_algorithm(rows, algorithm)
    stump = build(rows, "y", algorithm=algorithm, max_depth=1)
    numeric = [name for name, column in stump.schema.columns.items() if column.measured]
    tallies = {name: tally(rows, name, "y") for name in list(rows[0])[:-1]}
    splits = {
        a: [c.split for c in candidates(algorithm.criterion, a, tallies[a], a in numeric)]
        for a in tallies
    }

    def figure(measure, split):
        return round(float(measure(regroup(tallies[split.attribute], split).values())), 11)

    def is_best_cut(split):
        return figure(algorithm.criterion.gain, split) == max(
            figure(algorithm.criterion.gain, s) for s in splits[split.attribute]
        )

    rivals = [
        min(figure(algorithm.criterion.measure, s) for s in each if is_best_cut(s))
        for each in splits.values()
        if each
    ]
    for split in [s for each in splits.values() for s in each] if len(stump.counts) > 1 else []:
        branches = dict.fromkeys(regroup(tallies[split.attribute], split), Leaf(None))
        tree = Node(split.attribute, branches, None, schema=stump.schema)
        faults = verify(tree, rows, "y", algorithm=algorithm, max_depth=1).faults
        is_right = is_best_cut(split) and figure(algorithm.criterion.measure, split) >= max(rivals)
        assert all(fault.place.path for fault in faults) == is_right


@pytest.mark.parametrize("widths, labels", [([7, 9], 4), ([14, 30], 4), ([14, 30], 2), ([12], 13)])
def test_cart_on_many_values(widths, labels):
    rows = drawn(1, 150, widths, labels)
    assert verify(build(rows, "y", algorithm=cart(), nominal=["y"]), rows, "y", algorithm=cart()).ok


def test_any_cut_that_makes_the_best_division_passes():
    rows = [{"x": x, "y": y} for x, y in zip([10, 20, 30, 40], "NNYY")]
    for low, high, rules in [
        ("<= 20", "> 20", []),
        ("<=29.9", ">29.9", []),
        ("< 30", ">= 30", []),
        ("<= 30", "> 30", ["best-division", "no-early-leaf"]),
        ("<= 40", "> 40", ["split-kind"]),
        ("<= 10", "> 20", ["split-kind"]),
    ]:
        verdict = verify({"x": {low: "N", high: "Y"}}, rows, "y")
        assert [fault.rule for fault in verdict.faults] == rules


def test_dates_and_records(run, file):
    Day = namedtuple("Day", "day result")
    rows = [Day(date(2024, 3, day), "win" if day > 4 else "loss") for day in (1, 2, 3, 4, 8, 9)]
    tree = build(rows, "result")
    assert all(verify(form, rows, "result").ok for form in (tree, render(tree), to_dict(tree)))
    assert not verify({"day": {"<= 2024-03-02": "loss", "> 2024-03-02": "win"}}, rows, "result")
    data = file("day,result\n" + "".join(f"{day},{result}\n" for day, result in rows))
    assert run("verify", file(run("fit", data).out, "tree"), data).status == 0


def test_a_regression_leaf_is_the_mean():
    rows = [{"x": x, "y": y} for x, y in [(10, 1), (10, 1), (10, 2), (20, 9)]]
    for mean, is_right in [
        (4 / 3, True),
        ("1.33", True),
        (1.33, False),
        (1, False),
        ("1.4", False),
    ]:
        tree = {"x": {"<= 15": mean, "> 15": 9}}
        assert verify(tree, rows, "y", algorithm=regression()).ok == is_right


def test_a_strangers_tree_by_value_is_held_to_plain_id3():
    rows = table("a,b,y: p,v,N p,v,Y*2 q,u,N q,v,Y*2 r,u,Y")
    tree = build(rows, "y", algorithm=id3_by("gini"))
    assert "by Gini" in str(verify(tree, rows, "y")) and not verify(to_dict(tree), rows, "y")
    assert verify(to_dict(tree), rows, "y", criterion="gini").ok


def test_what_lies_outside_the_specification_is_refused():
    for tree, algorithm in [
        (build(weather(), "play", algorithm=c45()), None),
        (RIGHT, cart(alpha=1)),
    ]:
        with pytest.raises(Id3Error, match="not judged"):
            verify(tree, weather(), "play", algorithm=algorithm)


@pytest.mark.parametrize("algorithm", FAMILY, ids=repr)
@pytest.mark.parametrize("option", [{"weight": "n"}, {"min_leaf": 2}, {"min_leaf": 5}], ids=str)
def test_a_tree_with_weights_or_min_leaf_is_never_called_wrong(algorithm, option):
    refusals = 0
    for seed in range(4):
        rows = [
            {"x": 1.5 * (at * seed % 11), "n": 1 + at % 4 * 2.5, **row}
            for at, row in enumerate(for_algorithm(drawn(seed, 40, [2, 3, 4], 3), algorithm))
        ]
        names = [name for name in rows[0] if name not in ("n", "y")]
        tree = build(rows, "y", attributes=names, algorithm=algorithm, **option)
        try:
            assert verify(tree, rows, "y").ok
        except Id3Error as error:
            assert next(iter(option)) in str(error)
            refusals += 1
    assert refusals


def test_what_weights_and_min_leaf_cannot_account_for_is_still_wrong():
    tree = build(weather(), "play")
    flipped = [{**row, "play": "yes" if row["play"] == "no" else "no"} for row in weather()]
    assert not verify(tree, flipped, "play")
    sunny = Leaf("no", tree.branches["sunny"].counts)  # its split leaves as many rows as rainy's
    assert not verify(evolve(tree, branches={**tree.branches, "sunny": sunny}), weather(), "play")
    assert not verify(to_dict(build(weather(), "play", min_leaf=3)), weather(), "play")
    rows = table("a,b,c,y: p,u,x,N*9 p,v,x,N*3 p,v,z,Y q,u,x,Y*2")  # at a = p, b leaves enough
    assert not verify(build(rows, "y", max_depth=1), rows, "y")


def test_a_saved_model_with_weights_or_min_leaf_gets_the_cause(run, file, tmp_path):
    model, data = tmp_path / "model.json", file("x,n,y\na,9,p\na,1,q\na,1,q\nb,1,q\n")
    run("fit", data, "--weight", "n", "--target", "y", "--save", model)
    assert "counts p 9, q 3, but the table has" in run("verify", model, data).err
    run("fit", WEATHER, "--min-leaf", 3, "--save", model)
    result = run("verify", model, WEATHER)
    assert result.status == 2 and "--min-leaf" in result.err


def test_a_broken_formula_in_the_definition_breaks_the_judge(monkeypatch):
    wrong = {"windy": {"FALSE": "yes", "TRUE": "no"}}
    assert verify(wrong, weather(), "play").fault.rule == "greatest-gain"
    monkeypatch.setattr(id3, "remainder_of", lambda parts: id3.entropy_of({}))
    assert verify(wrong, weather(), "play").fault.rule != "greatest-gain"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["anneal", "car", "colic", "credit-g", "glass", "soybean", "zoo"])
@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_what_fit_prints_and_saves_is_right(name, algorithm, run, file, tmp_path):
    data, model = outside(f"uci/{name}.arff"), tmp_path / "model.json"
    text = run("fit", data, "--algorithm", algorithm).out
    run("fit", data, "--algorithm", algorithm, "--save", model)
    assert [run("verify", tree, data).status for tree in (model, file(text, "tree"))] == [0, 0]


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
@pytest.mark.parametrize(
    "table",
    [
        "x,y\n1.5,10%\n2.5,20%\n",
        "x,y\n1.5,2024-03\n2.5,2024-04\n",
        "x,y\n1.5,3/25/2024\n2.5,3/26/2024\n",
        'city,y\n"Washington, DC",a\nWashington,a\nBoston,a\nDenver,b\n',
        'why,y\n"""Health""",a\nMoney,a\nLove,b\nWar,b\n',
        "a) score,b) score,y\np,p,N\np,q,N\nq,p,Y\nq,q,Y\n",
        "1. Age,a) Job,y\nold,p,N\nold,q,Y\nyoung,p,Y\nyoung,q,Y\n",
        "x,y\n1.5, a\n2.5,a \n3.5,b\n",
    ],
)
def test_what_a_terminal_shows_of_fit_is_right(table, algorithm, run, file):
    shown = run("fit", data := file(table), "--algorithm", algorithm)
    assert run("verify", file(shown.out + shown.err, "tree"), data).status == 0


@pytest.mark.parametrize(
    "text, status, words",
    [
        ("IF a = True AND b = u THEN 1\nIF a = False THEN 0\n", 1, "pure-leaf"),
        ("```\na = True: 1\na = False: 0\n```\n", 0, "RIGHT"),
        ("a = Ture: 1\na = False: 0\n", 2, "did you mean 'True'?"),
        ("a = True: 1\na = False: 0\na = Unsure: 0\n", 0, "RIGHT"),
        ("a = True: 1\na = False: 0\na = Unsure: 7\n", 1, "no row takes its branch Unsure"),
        ("|--- a <= 0.50\n|   |--- class: 0\n|--- a >  0.50\n|   |--- class: 1\n", 0, "RIGHT"),
        ("|--- a <= 0.50\n|   |--- class: 1\n|--- a >  0.50\n|   |--- class: 0\n", 1, "WRONG"),
    ],
)
def test_rules_fences_slips_and_cut_booleans(text, status, words, run, file):
    result = run("verify", file(text, "tree"), file("a,b,y\nFalse,u,0\nTrue,u,1\n"))
    assert result.status == status and words in result.out + result.err


@pytest.mark.parametrize("algorithm", [id3_by("gain"), cart()], ids=repr)
def test_a_verdict_is_a_value(algorithm):
    trees = build(weather(), "play", algorithm=algorithm), {"windy": {"FALSE": "no", "TRUE": "no"}}
    right, wrong = verdicts = [verify(tree, weather(), "play") for tree in trees]
    assert verdicts == [verify(tree, weather(), "play") for tree in trees] and right != wrong
    copies = pickle.loads(pickle.dumps(verdicts))
    assert copies == verdicts and list(map(str, copies)) == list(map(str, verdicts))


@pytest.mark.parametrize(
    "table, text, status",
    [
        ("x,y\np,good\nq,v. good\n", "x = p\n  good\nx = q\n  v. good", 0),
        ("x,y\np,good\nq,v. good\n", "x = p\n  v. good\nx = q: v. good", 1),
        ("sky,windy,y\nsunny,no,Y\nwindy,no,N\n", "sky\n  sunny: Y\n  windy: N", 0),
        ("sky,y\nsun,Y\nrain,N\n", "Attribute: sky\nsky = sun: Y\nsky = rain: N\n\nsky: sun", 0),
        (
            "a,tax return,y\np,u,N\np,v,Y\nq,u,Y\nq,v,Y\n",
            "a\n p: tax return\n  u: N\n  v: Y\n q: Y",
            0,
        ),
    ],
)
def test_the_tables_own_words_are_never_taken_for_notation(table, text, status, run, file):
    assert run("verify", file(text, "tree"), file(table)).status == status


def test_a_dict_among_other_output(run, file):
    text = f"Gains: {{'outlook': 0.25}}\nThe tree: {to_dict(build(weather(), 'play'))}\nDone.\n"
    assert run("verify", file(text, "tree"), WEATHER).status == 0


def test_cuts_that_all_print_as_zero_are_not_tried_in_every_combination():
    """Either end is as good as the other to cut off, at each of 40 levels."""
    rows = [{"x": (at + 1) / 10**5, "y": "NY"[at % 2]} for at in range(41)]
    lines = []
    for level, row in enumerate(rows[:-1]):
        margin = "|   " * level
        lines += [f"{margin}|--- x <= 0.00", f"{margin}|   |--- class: {row['y']}"]
        lines += [f"{margin}|--- x >  0.00"]
    assert verify("\n".join([*lines, "|   " * 40 + "|--- class: N"]), rows, "y").ok


def test_the_target_is_announced_only_if_it_was_guessed(run, file, tmp_path):
    text, model = file(WEKA, "tree"), tmp_path / "model.json"
    run("fit", WEATHER, "--save", model)
    assert "predicting 'play'" in run("verify", text, WEATHER).err
    assert "predicting" not in run("verify", text, WEATHER, "--target", "play").err
    assert "predicting" not in run("verify", model, WEATHER).err
