"""An exercise has one right tree, by arithmetic that shares nothing with the product's."""

import csv
import os
import re
import subprocess
import sys
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from itertools import islice
from math import log2
from random import Random

import pytest

from id3ref import Id3Error, build, classify, render, to_dict
from id3ref.exercising import exercise
from id3ref.exercising.pools import THEMES, Theme, themed
from id3ref.exercising.setting import homework
from tests.support import drawn, table


def entropy(rows, target):
    shares = [n / len(rows) for n in Counter(row[target] for row in rows).values()]
    return round(-sum(p * log2(p) for p in shares), 3)


def by_hand(rows, names, target, weighted=True, everything=None):
    """A student's tree and its depth, with every figure rounded. If `weighted`, none is close."""
    if len({row[target] for row in rows}) == 1:
        return rows[0][target], 0

    def parts(name, rows=rows):
        return {row[name]: [r for r in rows if r[name] == row[name]] for row in rows}

    def gain(name):
        each = parts(name).values()
        weights = [len(part) / len(rows) if weighted else 1 / len(each) for part in each]
        after = sum(round(w * entropy(part, target), 3) for w, part in zip(weights, each))
        return entropy(rows, target) - after

    best, *rest = sorted([name for name in names if len(parts(name)) > 1], key=gain, reverse=True)
    if weighted:
        assert gain(best) - max(map(gain, rest), default=0) > 0.005
        assert parts(best).keys() == parts(best, everything or rows).keys()
    below = {
        v: by_hand(p, rest, target, weighted, everything or rows) for v, p in parts(best).items()
    }
    return {best: {v: tree for v, (tree, _) in below.items()}}, 1 + max(
        d for _, d in below.values()
    )


def assert_fair(text):
    rows = list(csv.DictReader(text.splitlines()))
    *names, target = rows[0]
    tree, depth = by_hand(rows, names, target)
    assert 6 <= len(rows) <= 14 and depth in (2, 3) and tree == to_dict(build(rows, target))
    for order in (names, names[::-1]):
        assert by_hand(rows, order, target, weighted=False)[0] != tree
    return rows


@cache
def made(**options):
    return exercise(**options)


@pytest.mark.parametrize("theme", THEMES)
def test_each_theme_is_fair_and_reads_back_as_it_was_set(theme, run, file):
    text = made(theme=theme, format="csv")
    rows = assert_fair(text)
    assert run("fit", file(text)).out == render(build(rows, THEMES[theme].target)) + "\n"


@pytest.mark.slow
def test_many_seeds_are_fair_and_differ():
    texts = {made(seed=seed, format="csv") for seed in range(40)}
    assert len(list(map(assert_fair, texts))) == 40


def test_the_worksheet_and_the_key_are_of_one_table():
    rows = assert_fair(made(theme="films", format="csv"))
    tree = build(rows, "enjoyed")
    sheet, key = (made(theme="films", answers=each, format="markdown") for each in (False, True))
    for row in rows:
        line = f"| {' | '.join(row.values())} |"
        assert line in sheet and line in key
    assert render(tree) in key and "```mermaid" in key
    questions = re.findall(r"^## \d\. .*", sheet, re.M)
    assert len(questions) == 5 and re.findall(r"^## \d\. .*", key, re.M) == questions
    new = key.partition(questions[-1])[2].partition("##")[0].strip().splitlines()[2:]
    answered = [line.strip("| ").split(" | ") for line in new]
    for cells in answered:
        assert cells[-1] == classify(tree, dict(zip(rows[0], cells)))
        assert f"| {' | '.join(cells[:-1])} | \\_" in sheet
    assert len(answered) == 3 and {cells[-1] for cells in answered} == {"no", "yes"}


def test_the_worksheet_has_a_name_and_formulas_and_gives_nothing_away():
    sheet = made(seed=7)
    assert "Name: ___" in sheet and "entropy = −p·log₂(p)" in sheet and "0." not in sheet


def assert_the_key_is_the_students_working(seed):
    """The student rounds each line to three decimals, and goes on with the rounded figure."""

    def rounded(number):
        return Decimal(number).quantize(Decimal("0.001"), ROUND_HALF_UP)

    rows, key = assert_fair(made(seed=seed, format="csv")), made(seed=seed, answers=True)
    *names, target = rows[0]
    trials = re.findall(r"^(?:At (.*), try|Try) (\w+)\n(?:  .*\n)*  gain = .* = (\S+)$", key, re.M)
    assert len(trials) > len(names)
    for node, name, gain in trials:
        here = [r for r in rows if all(r[a] == v for a, v in re.findall(r"(\w+) = (\w+)", node))]
        parts = [[r for r in here if r[name] == value] for value in {r[name] for r in here}]
        remainder = sum(len(part) * rounded(entropy(part, target)) for part in parts) / len(here)
        assert Decimal(gain) == rounded(entropy(here, target)) - rounded(remainder)
    return key


def test_the_key_agrees_with_the_working_that_the_sheet_asks_for():
    mistakes = assert_the_key_is_the_students_working(7).partition("common mistakes")[2]
    assert "plain mean" in mistakes and "└── " in mistakes and "{" not in mistakes


@pytest.mark.slow
def test_many_keys_agree_with_it_and_ask_for_both_answers():
    for seed in range(8):
        queries = assert_the_key_is_the_students_working(seed).partition("5. What")[2]
        assert set(re.findall(r"(\w+)$", queries.partition("\n\n")[0], re.M)) >= {"no", "yes"}


def test_the_same_seed_gives_the_same_bytes():
    command = [sys.executable, "-m", "id3ref", "exercise", "--seed", "1", "--theme", "films"]
    given = subprocess.check_output(
        [*command, "--format=csv"], env=os.environ | {"PYTHONHASHSEED": "5"}
    )
    assert given.decode() == made(theme="films", format="csv")


@pytest.mark.slow
def test_a_teachers_own_rows_stay_theirs_and_stay_text():
    rows = [
        {
            "a": r["a0"],
            "<b>": "=" + r["a1"],
            "size": 10.5 * int(r["a2"][1]),
            "id": f"r{at}",
            "y": r["y"],
        }
        for at, r in enumerate(drawn(0, 90, [3, 3, 3], 2))
    ]
    chosen = assert_fair(exercise(rows, "y", format="csv"))
    real = {(row["a"], "'" + row["<b>"], str(row["y"])) for row in rows}
    assert {(row["a"], row["<b>"], row["y"]) for row in chosen} <= real
    assert {row["size"] for row in chosen} <= {"low", "medium", "high"} and "id" not in chosen[0]
    page = exercise(rows, "y", format="html", seed="<i>x")
    assert "<b>" not in page and "<i>x" not in page and "<script" not in page


@pytest.mark.parametrize(
    "options, message",
    [
        ({"theme": "flim"}, "did you mean 'films'"),
        ({"format": "csv", "answers": True}, "bare table"),
        ({"rows": table("a,y: p,N")}, "rows and their target"),
        ({"rows": table("a,y: p,N q,Y"), "target": "y"}, "needs 3 columns"),
        ({"rows": table("a,b,c,y: p,p,p,N q,q,q,Y"), "target": "y"}, "found no rows"),
    ],
)
def test_what_cannot_be_set(options, message):
    with pytest.raises(Id3Error, match=message):
        exercise(**options)


def test_the_command_names_every_theme_and_wants_a_file_for_a_target(run):
    assert all(theme in run("exercise", "--help").out for theme in THEMES)
    assert "go with a file" in run("exercise", "--target", "y").err


def test_decimals_may_be_the_classes_as_the_message_says(run, file):
    text = (
        exercise(theme="films", format="csv").replace(",yes\n", ",1.5\n").replace(",no\n", ",2.5\n")
    )
    assert "--nominal enjoyed" in run("exercise", file(text)).err
    assert run("exercise", file(text), "--nominal", "enjoyed").status == 0


def test_the_default_seed_is_one():
    assert exercise() == exercise(seed=1)


def test_a_row_with_as_much_for_it_as_against_it_is_labelled_no():
    theme = Theme("", "likes", {"a": ["low", "high"], "b": ["low", "high"]})
    rows = next(themed(theme, lambda: 0.5))  # both columns matter as much
    assert [row["likes"] for row in rows] == ["no", "no", "no", "yes"]


def test_no_column_of_an_exercise_has_only_one_value():
    draw = Random(1).random
    pools = ([{"same": "x", **row} for row in pool] for pool in themed(THEMES["films"], draw))
    with pytest.raises(Id3Error, match="found no rows"):
        homework(islice(pools, 150), draw)


def test_a_worksheet_gives_its_page_a_title():
    assert "<title>Exercise 7</title>" in exercise(seed=7, format="html")


def test_a_row_is_liked_if_its_values_are_at_all_above_the_middle():
    theme = Theme("", "likes", {"size": ["small", "large"]})
    assert [row["likes"] for row in next(themed(theme, lambda: 0.0))] == ["no", "yes"]
