"""How a lesson prints its figures, and how it counts what it has no room for."""

import re
from decimal import Decimal

from id3ref import c45, c50, cart
from id3ref.examples import weather
from id3ref.explaining.blocks import BLANK, Formula
from id3ref.explaining.document import written
from id3ref.explaining.formulas import MEAN, Formatter, Share
from tests.explaining.samples import lesson, nodes, result
from tests.support import table


def test_a_leaf_speaks_of_a_tie_only_if_it_has_one():
    found = nodes(lesson(table("a,y: p,N*2 p,Y q,N q,Y")))
    assert "It takes the majority label." in found["a = p"]
    assert "2 labels tie for the majority" in found["a = q"]


def test_branches_are_left_out_only_if_there_are_too_many():
    rows = table("a,y: p,N q,Y r,N")
    assert "more branch" not in lesson(rows, max_items=3)
    assert "Left out: 1 more branch." in lesson(rows, max_items=2)


def test_pruning_counts_the_leaves_that_it_does_not_list():
    rows = table("a,y: p,A*9 q,B*9 r,C*9 s,D*9 t,E*9")
    root = nodes(lesson(rows, algorithm=cart(alpha=0.01), max_items=2))["all rows"]
    assert "Left out: 3 more leaves." in root


def test_c45_works_out_the_average_of_two_gains_but_not_of_one():
    text = lesson(weather(), algorithm=c45(), attributes=["outlook", "humidity"], max_nodes=1)
    assert "average gain = (1/2)·0.2467 + (1/2)·0.1518 = 0.199" in text
    assert "average gain =" not in lesson(weather(), algorithm=c45(), attributes=["outlook"])


def test_a_gain_with_no_penalty_shows_none():
    assert "\n  gain = 0.940 − 0.892 = 0.048\n" in lesson(weather(), algorithm=c45())


def test_a_figure_keeps_its_zeros_and_a_number_of_the_table_does_not():
    terms = [[Share(1, 2), Decimal("0.5")], [Share(1, 2), "2.50"]]
    assert Formatter().line("m", MEAN, terms, 1.5).text == "m = (1/2)·0.500 + (1/2)·2.5 = 1.500"
    whole = Formatter(digits=0).line("m", MEAN, [[Share(1, 2), "100"]], 50)
    assert whole.text == "m = (1/2)·100 = 50"


def test_a_fraction_of_rows_has_two_decimals_if_they_are_enough():
    line = Formatter(digits=1).line("m", MEAN, [[Share(4 / 3, 8 / 3), "1"]], 0.5)
    assert line.text == "m = (1.33/2.67)·1 = 0.5"


def test_c50_says_how_large_a_table_is():
    """With 661 rows for each label, f is (661 − 500) / 500."""
    text = lesson(table("a,b,y: p,u,N*600 p,v,N*61 q,u,Y*61 q,v,Y*600"), algorithm=c50())
    assert re.search(r"Here\s+f\s+=\s+0.322\.", text)
    assert result(text, "gain needed") < result(text, "average gain")


def test_a_line_to_write_on_leaves_room_for_a_sum():
    assert written([Formula(f"gain = {BLANK}")], "text") == "  gain = " + "_" * 48
