"""The lesson of C5.0."""

import re

import pytest
from attrs import evolve

from id3ref import build, c50, classify, explain
from id3ref.api import job
from id3ref.explaining.formulas import Formatter
from id3ref.explaining.nodes import foremost
from id3ref.walking import nodes_of
from tests.support import drawn, table, textbook


def holed(rows):
    """With some values missing, and one column of numbers."""
    return [
        {**row, "a1": None if number % 9 == 0 else row["a1"], "a3": 1.5 * int(row["a3"][1:])}
        for number, row in enumerate(rows)
    ]


def lesson_of(rows, **options):
    algorithm, problem, limits = job(rows, "y", {"algorithm": c50(), **options})
    return algorithm.lesson(problem, limits)


def words(rows, target="y", **options):
    return " ".join(explain(rows, target, **{"algorithm": c50(), **options}).split())


@pytest.mark.parametrize("limits", [{}, {"max_leaves": 5}])
@pytest.mark.parametrize("seed", range(6))
def test_the_lesson_accounts_for_every_split_of_the_tree_that_build_gives(seed, limits):
    rows = holed(drawn(seed, 120, [4, 3, 5, 9], 2))
    lesson, tree = lesson_of(rows, **limits), build(rows, "y", algorithm=c50(), **limits)
    assert evolve(lesson.finished, schema=None) == tree
    nodes = foremost(lesson.root, 1000)
    kept = [node.tree.attribute for node in nodes if id(node.tree) in lesson.kept()]
    assert kept == [node.attribute for node in nodes_of(tree)]
    for node in nodes:
        if id(node.tree) in lesson.kept():
            said = [each for each in lesson.pruning_at(node, Formatter()) if isinstance(each, str)]
            assert "local pruning keeps it" in " ".join(said)
            assert "global pruning keeps it" in " ".join(said).lower()


def test_the_figures_of_the_weather_table():
    text = words(textbook("weather-numeric"), "play")
    assert "{overcast}, {rainy, sunny} 0.226 1.585 0.863 0.131" in text  # log₂ 3 bits
    assert "For humidity, 2 cuts are allowed, and the range is 1.67 times the gap." in text  # 25/15
    assert "outlook = overcast 4 0 1.172 1.172" in text  # 4·(1 − 0.25^(1/4))
    assert "rate = (5 − 0) ÷ (5 − 1) = 1.250" in text


def test_global_pruning_shows_its_budget_and_what_it_bought():
    text = words(table("x,y: p,N*60 p,Y*20 q,N*1 q,Y*5"))
    assert "local pruning keeps it" in text
    assert "budget = √(21·(1 − 21 ÷ 86)) = 3.984" in text
    assert "So cutting it adds 4 errors" in text and "only 3.984 is left" in text
    text = words(table("x,y: p,N*60 p,Y*22 q,N*1 q,Y*5"))
    assert "while 4.122 of the budget was left, so global pruning cuts it" in text


def test_a_split_that_is_undone_says_why():
    text = words(table("x,y: p,N*9 q,N*3 q,Y*2"))
    assert "Its leaves get 2 training rows wrong, and one leaf would get 2 wrong." in text


def test_a_part_that_was_grown_again_is_shown_with_its_reason():
    tables = (holed(drawn(seed, 120, [4, 3, 5, 9], 2)) for seed in range(50))
    rows = next(t for t in tables if any(n.replaced for n in lesson_of(t).history.nodes.values()))
    text = words(rows, max_nodes=500)
    assert re.search(r"is grown again\..*? So this node splits on a\d instead", text)
    assert "<section" in explain(rows, "y", algorithm=c50(), format="html")


def test_rules_and_committees_follow_their_tree():
    rules = words(textbook("weather"), "play", algorithm=c50(rules=True))
    assert "outlook = overcast yes 4 4 0.833" in rules
    committee = words(drawn(1, 150, [4, 3], 3), algorithm=c50(trials=3), max_nodes=1)
    assert re.search(r"tree first split leaves 1 a\d \d+ 2 a\d \d+ 3 a\d \d+", committee)


def test_a_tied_leaf_says_that_it_predicts_another_label_than_it_shows():
    rows = table("x,z,y: p,u,A*6 p,u,B*6 q,u,B*40 q,v,B*5 p,v,C*20")
    tree = build(rows, "y", algorithm=c50())
    assert classify(tree, rows[0]) == "B"
    assert "if B is among them, C5.0 predicts that" in words(rows)
    assert "labels tie in a leaf" not in words(rows[1:])


def test_a_step_of_global_pruning_gives_the_figures_of_its_rate():
    text = words(table("x,y: p,N*60 p,Y*22 q,N*1 q,Y*5"))
    assert "4.122 x (88 rows) 4.000 1 4.000 cut" in text and "joining" not in text


def test_leaves_that_are_joined_say_so():
    """The shares of p and q differ too much for one group, but both say A."""
    text = words(table("x,y: p,A*50 p,B*40 q,A*50 q,C*40 r,B*50 r,C*40"))
    assert text.count("Together they have 180 rows: A 100, B 40, C 40.") == 2
    assert "after joining leaves 2 120" in text


def test_a_split_that_keeps_its_own_rows_is_not_said_to_have_moved():
    assert "A branch was moved up" not in words(textbook("weather"), "play")
