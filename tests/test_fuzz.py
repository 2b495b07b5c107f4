"""Whatever is in a file, nothing but Id3Error escapes."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from id3ref import (
    Id3Error,
    build,
    classify,
    from_dict,
    load,
    probabilities,
    read_table,
    render,
    to_dict,
    verify,
)
from id3ref.examples import weather
from id3ref.oracle.corpus import corpus
from id3ref.oracle.judge import Fault
from id3ref.oracle.mistakes import diagnose
from id3ref.oracle.replies import findings
from id3ref.oracle.report import fault_text
from id3ref.oracle.tree_files import read_tree
from tests.support import ROOT
from tests.test_reading import SAME

PIECES = [*"\"',;\t\n\r{}[]():%@?|\\ -.e019\0\ufeff", "null", "true", "1e999", "NaN", "9" * 5000]
TREE = build(weather(), "play")
MODELS = [path.read_text("utf-8") for path in sorted((ROOT / "tests" / "models").iterdir())]
[CASE] = corpus(["weather"])

words = st.sampled_from(
    ["outlook", "windy", "play", "sunny", "rainy", "overcast", "yes", "<= 1", ""]
)
scalars = words | st.none() | st.booleans() | st.floats() | st.integers()
anything = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3)
)


@st.composite
def mangled(draw, samples):
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = (
            text[:start]
            + draw(st.sampled_from(["", *PIECES]))
            + text[start + draw(st.integers(0, 6)) :]
        )
    return text


@given(content=mangled(list(SAME.values())) | st.binary(), verbatim=st.booleans())
@settings(max_examples=500)
def test_tables(file, content, verbatim):
    with suppress(Id3Error):
        rows = read_table(file(content, "table"), verbatim=verbatim)
        assert rows and all(list(row) == list(rows[0]) for row in rows)
        assert read_table(file(content, "table"), like=build(rows, list(rows[0])[-1]))


@given(
    content=mangled(MODELS),
    format_=st.sampled_from(["text", "rules", "weka", "svg", "python", "sql"]),
)
@settings(max_examples=500)
def test_models(file, content, format_):
    with suppress(Id3Error):
        tree = load(file(content))
        assert render(tree, format_)
        row = dict.fromkeys(["outlook", "humidity", "windy"])
        classify(tree, row), probabilities(tree, row)


@given(
    content=mangled(
        [render(TREE, "dict"), render(TREE, "dict").replace('"', "'"), render(TREE, "weka")]
    )
)
@settings(max_examples=400)
def test_tree_files(file, content):
    with suppress(Id3Error):
        tree = read_tree(file(content), weather()[0], ["yes", "no"])
        assert str(verify(tree, weather(), "play")).startswith(("RIGHT", "WRONG"))


@pytest.mark.parametrize("field", ["tree", "gains", "predictions"])
@given(value=anything)
@settings(max_examples=150)
def test_replies(field, value):
    with suppress(Id3Error):
        from_dict(value)
    tree = {"outlook": {"overcast": "yes", "sunny": value, "rainy": value}}
    for reply in [{"tree": tree}, {"tree": to_dict(TREE), field: value}]:
        faults = [each for each in findings(CASE, reply, exact=False) if isinstance(each, Fault)]
        assert all(fault_text(fault).startswith("Rule") for fault in faults)
        diagnose(faults)
