"""A lesson as text, as Markdown and as a page. `peers/` opens the page in browsers."""

import html
import re
from argparse import ArgumentParser
from inspect import signature

import pytest

from id3ref import Id3Error, build, c45, cart, evaluate, explain, why
from id3ref.cli import teaching
from id3ref.examples import weather
from id3ref.rendering.words import width
from tests.explaining.samples import lesson
from tests.support import AWKWARD, drawn, shape, table, textbook


def boxes(page, view):
    """The words in each box of one of the page's trees."""
    tree = page.partition(f'id="{view}"')[2].partition('<p class="key">')[0]
    links = re.findall("<a .*?</a>", tree)
    return [" ".join(html.unescape(re.sub("<[^>]*>", "", link)).split()) for link in links]


def test_a_handout_has_the_table_the_formulas_and_a_picture():
    handout = lesson(weather(), format="markdown")
    assert "| sunny | hot | high | FALSE | no |" in handout and "```mermaid\nflowchart" in handout
    assert r"-\frac{5}{14} \cdot \log_2 \frac{5}{14}" in handout


def test_a_handout_gives_each_rows_own_weight():
    rows = [{"n": n, **row} for n, row in zip([0.5, 2], table("a,y: p,N q,Y"))]
    assert "| 0.5 | p | N |\n| 2 | q | Y |" in lesson(rows, weight="n", format="markdown")


def test_the_page_opens_with_the_finished_tree_and_keeps_the_grown_one_apart():
    rows, algorithm = drawn(0, 80, [2, 2, 2], 2), cart(alpha=0.01)
    page = lesson(rows, algorithm=algorithm, format="html")
    splits, leaves, _ = shape(build(rows, "y", algorithm=algorithm))
    assert page.index('id="finished"') < page.index('id="grown"') < page.index("<section")
    assert len(boxes(page, "finished")) == splits + leaves < len(boxes(page, "grown"))
    assert not any("pruned" in box for box in boxes(page, "finished"))
    assert any("pruned: now a leaf that says “" in box for box in boxes(page, "grown"))
    assert sum("y = " in box for box in boxes(page, "finished")) == leaves  # no bare numbers
    assert 'id="grown"' not in lesson(rows, format="html")


def test_the_page_follows_the_first_row():
    page = lesson(weather(), format="html")
    assert html.escape(why(build(weather(), "play"), weather()[0])) in page


def test_the_page_shows_real_rows_under_class_weights():
    page = lesson(table("a,y: p,sick*2 p,well*8 q,well*40"), class_weight="balanced", format="html")
    assert boxes(page, "finished")[1].startswith("p sick sick 2, well 8")
    assert "<p>50 rows: sick 2, well 48.</p>" in page and "sick 25, well 25" in page


def test_a_very_deep_tree_is_drawn_no_deeper_than_a_browser_can_nest():
    rows = [{"x": at + 0.5, "y": at % 2} for at in range(120)]
    page = lesson(rows, format="html", max_nodes=20, max_items=1)
    assert max(map(int, re.findall(r'aria-level="(\d+)"', page))) == 101
    assert "20 leaves below" in " ".join(boxes(page, "finished"))


def test_a_notebook_shows_formatted_text():
    rows = [{"a<b": "p", "y": "N"}, {"a<b": "q", "y": "<Y>"}]
    tree = build(rows, "y")
    for thing in (explain(rows, "y"), why(tree, rows[1]), evaluate(tree, rows, "y")):
        shown = re.fullmatch("<pre>([^<]*)</pre>", thing._repr_html_())
        assert html.unescape(shown[1]) == str(thing)
    handout, page = (explain(rows, "y", format=each) for each in ("markdown", "html"))
    assert handout._repr_markdown_() == handout and handout._repr_html_() is None
    assert html.unescape(re.search('srcdoc="([^"]*)"', page._repr_html_())[1]) == page


def test_columns_line_up_in_chinese():
    lines = lesson(textbook("loan")).partition("Compare\n")[2].splitlines()[1:5]
    assert len({width(line[: line.index("0.")]) for line in lines}) == 1


def test_users_text_stays_text():
    rows = [{"<b>|x": word, "<i>y": word} for word in AWKWARD]
    page = lesson(rows, format="html")
    assert page.count("</script>") == page.count("<script>") == 2 and "a&lt;b&amp;c" in page
    assert "<b>|x" not in page and "<i>y" not in page
    handout = lesson(rows, format="markdown")
    assert r"| \`\$x\$\`\|\*\_\#; |" in handout and r"### Try \<b\>\|x" in handout


def test_the_page_follows_a_row_with_no_missing_value_if_it_can():
    rows = [{"a": None, "y": "N"}, *table("a,y: q,Y*5 p,N*5")]
    page = lesson(rows, algorithm=c45(), format="html")
    assert "the training row with a = q." in page and "this row has y = Y." in page


def test_all_boxes_count_their_rows_in_the_same_way():
    rows = table("a,y: p,conservative*100 p,republican*100 q,conservative*9 q,republican*1")
    found = boxes(lesson(rows, format="html"), "finished")
    assert [re.search(r"(\d+) rows", box)[1] for box in found] == ["210", "200", "10"]


def test_the_page_counts_the_empty_leaves_that_the_grown_tree_lacks():
    rows = table("a,b,y: p,u,N*4 p,v,Y*4 q,u,Z*9 q,v,Z*9 q,w,Z")
    page = lesson(rows, algorithm=c45(), format="html")
    assert "has 4 leaves (1 with no rows)" in page and "That gave 3 leaves." in page


def test_a_table_of_rows_says_when_a_single_row_is_left_out():
    rows = table("a,y: p,N*3 q,Y*2")  # one item makes room for four rows
    assert "Left out: 1 row." in lesson(rows, format="markdown", max_items=1)


def test_a_nodes_rows_have_a_heading_below_the_nodes_own():
    assert lesson(weather(), format="html").count("<h3>Rows</h3>") == 8


@pytest.mark.parametrize("option", ["max_items", "max_nodes"])
def test_a_lesson_with_room_for_nothing_is_refused(option):
    with pytest.raises(Id3Error, match="1 or more"):
        lesson(weather(), **{option: 0})


def test_the_command_has_the_defaults_of_the_function():
    parser = ArgumentParser()
    teaching._explain_arguments(parser)
    for name in ("format", "digits", "max_nodes", "max_items"):
        assert parser.get_default(name) == signature(explain).parameters[name].default


def test_labels_that_are_numbers_are_not_listed_beside_counts():
    rows = [{"a": a, "y": y} for a, y in zip("pppq", [0, 0, 1, 1])]
    assert boxes(lesson(rows, format="html"), "finished")[0].startswith("a 4 rows")


def test_only_the_page_of_a_pruned_tree_points_to_what_was_removed():
    pointer = "To see what was removed"
    assert pointer in lesson(weather(), algorithm=cart(alpha=0.1), format="html")
    assert pointer not in lesson(weather(), format="html")


def test_a_box_counts_the_branches_that_are_not_drawn_only_if_there_are_any():
    rows = [{"a": f"v{number}", "y": number % 2} for number in range(6)]
    assert "more branches" not in lesson(rows, format="html")
    assert re.findall(r"(\d+) more branches</span>", lesson(rows, format="html", max_items=1)) == [
        "2"  # one item makes room for four
    ]


def test_a_mixed_leaf_gives_a_rate_and_a_pure_one_does_not():
    _, mixed, pure = boxes(lesson(table("a,y: p,N*3 p,Y q,N*4"), format="html"), "finished")
    assert mixed.endswith("Y: 25%") and "%" not in pure


def test_the_scores_have_bars_in_proportion():
    root = lesson(weather(), format="html").partition('<div class="scores">')[2]
    widths = re.findall(r'class="bar" style="width: ([\d.]+)%', root)[:4]
    quinlans = [0.2467, 0.1518, 0.0481, 0.0292]
    expected = [100 * gain / quinlans[0] for gain in quinlans]
    assert list(map(float, widths)) == pytest.approx(expected, abs=0.1)


def test_a_table_of_rows_has_two_columns_for_each_item():
    rows = [{**dict.fromkeys("abcdefghi", y), "y": y} for y in "NY"]
    handout = lesson(rows, format="markdown", max_items=3)
    assert "| a | b | c | d | e | f | y |" in handout and "Left out: 3 columns." in handout


def test_a_fence_is_just_longer_than_the_backticks_inside_it():
    assert "\n````text\n" in lesson(
        [{"a": "p", "y": "N"}, {"a": "```", "y": "Y"}], format="markdown"
    )
