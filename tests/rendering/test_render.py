"""Which formats take which models and options, and what holds for all of them."""

import ast
import json
from typing import get_args

import pytest

from id3ref import (
    Id3Error,
    Leaf,
    Node,
    build,
    cart,
    from_dict,
    regression,
    render,
)
from id3ref.examples import weather
from id3ref.family.c50.committee import Committee
from id3ref.family.c50.rule_set import RuleSet
from id3ref.rendering.formats import FORMATS, Dialect, Format
from tests.rendering.samples import (
    HOSTILE,
)

TREE = build(weather(), "play")
MEANS = build([{"x": 1, "y": 0.5}], "y", algorithm=regression())
RULES, COMMITTEE = RuleSet([], "no", {"no": 1}), Committee([TREE, TREE])


def test_the_type_names_every_format():
    assert list(get_args(Format)) == list(FORMATS)


@pytest.mark.parametrize(
    ("model", "format_", "options", "message"),
    [
        (TREE, "svgg", {}, "did you mean 'svg'"),
        (TREE, "text", {"dept": 1}, "did you mean 'depth'"),
        (TREE, "sql", {"depth": 0}, "`depth=` is only for the formats text, svg, dot, mermaid$"),
        (TREE, "rules", {"gains": True}, "`gains=True` is only for the formats svg, dot, mermaid"),
        (TREE, "python", {"dialect": "mysql"}, "`dialect=` is only for the format sql"),
        (
            TREE,
            "text",
            {"probability": False},
            "only for the formats rules, svg, dot, mermaid, sql",
        ),
        (TREE, "text", {"depth": -1}, "whole number, 0 or more, not -1"),
        (TREE, "text", {"depth": 1.5}, "whole number"),
        (TREE, "rules", {"probability": "yess"}, "did you mean 'yes'"),
        (MEANS, "sql", {"probability": 0.5}, "means, not probabilities"),
        (Leaf("no"), "rules", {"probability": "no"}, "no label counts"),
        (Leaf("no"), "svg", {"gains": True}, "no label counts"),
        ({"a": {"p": "no"}}, "text", {}, "a dict is not a tree"),
        (RULES, "svg", {}, "a rule set; these can: text, rules, python, javascript, sql"),
        (RULES, "text", {"depth": 1}, "`depth=` is not for a rule set"),
        (COMMITTEE, "rules", {}, "a committee; these can: text, python, javascript, sql"),
    ],
)
def test_refusals(model, format_, options, message):
    with pytest.raises(Id3Error, match=message):
        render(model, format_, **options)


@pytest.mark.parametrize("format_", FORMATS)
def test_a_tree_made_by_hand_may_have_counts_only_in_its_leaves(format_):
    tree = Node("x", {"p": Leaf("Yes", {"No": 1, "Yes": 2}), "q": Leaf("Maybe")}, "Yes")
    options = {"dialect": "standard"} if format_ == "sql" else {}
    assert "Maybe" in render(tree, format_, **options)


def test_an_option_at_its_default_is_no_option():
    assert render(TREE, "dict", depth=None, gains=False, dialect=None) == render(TREE, "dict")


def test_control_characters_never_pass_raw():
    tree = build([{"x": text, "y": text} for text in HOSTILE], "y", algorithm=cart())
    written = [render(tree, format_) for format_ in FORMATS if format_ != "sql"]
    written += [render(tree, "sql", dialect=dialect) for dialect in get_args(Dialect)]
    for text in written:
        assert not set(text) & set("\x1b\u202e\r\x7f\x9b\u200b")
    nested = {"\x1b": dict(zip(HOSTILE, HOSTILE))}
    literal = render(from_dict(nested), "dict")
    assert literal.replace("\xa0", "").isprintable()
    assert json.loads(literal) == ast.literal_eval(literal) == nested
