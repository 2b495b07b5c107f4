"""Users' text stays text in Graphviz, Mermaid, Markdown and the browser."""

import html
import json
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from id3ref import build, explain, render
from id3ref.examples import weather
from id3ref.rendering.words import shown
from tests.support import AWKWARD

WORDS = [
    *AWKWARD,
    "&amp;",
    "#35;",
    r"\N\l",
    "<img src=x>",
    "**b**",
    "1. end",
    "%%{init}%%",
    "fa:fa-car",
    "[a](b)",
    "direction LR",
]
ROWS = [{'"<a>\\': word, "y": word} for word in WORDS]
EXPECTED = {'"<a>\\', *map(shown, WORDS)}
MERMAID = Path(__file__).parent / "node_modules" / "mermaid" / "dist" / "mermaid.min.js"


@pytest.fixture
def browse(tmp_path):
    """What an async script returns, once it has run at the end of a page."""

    def browse(page, script):
        report = "value => document.body.append(`RESULT${JSON.stringify(value)}` + 'END')"
        probe = f"<script>(async () => {{ {script} }})().catch(String).then({report})</script>"
        (tmp_path / "page.html").write_text(page + probe, "utf-8")
        flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
        flags += " disable-component-update disable-sync virtual-time-budget=9000 dump-dom"
        flags += " no-sandbox" * (os.geteuid() == 0)
        command = ["chromium", *(f"--{flag}" for flag in flags.split())]
        command += [f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "page.html").as_uri()]
        dom = subprocess.run(command, check=True, capture_output=True, timeout=90).stdout.decode()
        return json.loads(html.unescape(re.findall(r"RESULT([^$].*)END", dom)[-1]))

    return browse


def test_dot():
    drawn = subprocess.check_output(
        ["dot", "-Tsvg"], input=render(build(ROWS, "y"), "dot").encode()
    )
    texts = ElementTree.fromstring(drawn).iter("{http://www.w3.org/2000/svg}text")
    assert {each.text for each in texts} >= EXPECTED


def test_mermaid(browse):
    source = json.dumps(render(build(ROWS, "y"), "mermaid"))
    texts = browse(
        f'<meta charset="utf-8"><div id="out"></div><script src="{MERMAID.as_uri()}"></script>',
        f"""out.innerHTML = (await mermaid.render("tree", {source})).svg;
        return [...out.querySelectorAll(".edgeLabel, .node")].map(each => each.textContent);""",
    )
    assert set(map(shown, WORDS)) <= set(texts)
    assert all(f"{shown(word)}1 row" in texts for word in WORDS)


def test_markdown():
    page = (
        MarkdownIt("commonmark")
        .enable("table")
        .render(explain(ROWS, "y", format="markdown", max_items=30))
    )
    assert set(map(shown, WORDS)) <= set(map(html.unescape, re.findall("<td>([^<]*)</td>", page)))


def test_choosing_a_node_shows_its_rows_and_arithmetic(browse):
    script = """const seen = () => document.querySelector("article").innerText, before = seen();
    document.querySelector('[data-box="5"]').dispatchEvent(new Event("click"));
    const bars = [...document.querySelectorAll("section.chosen .bar")].map(bar => bar.offsetWidth);
    return [before, seen(), bars, performance.getEntriesByType("resource").length];"""
    before, after, bars, fetched = browse(explain(weather(), "play", format="html"), script)
    assert "Node: all rows" in before and "Node: outlook" not in before
    assert (
        "Node: outlook = sunny" in after
        and "overcast" not in after
        and after.count("\nsunny\t") == 5
    )
    assert [bar / bars[0] for bar in bars] == pytest.approx(
        [1, 0.571 / 0.971, 0.02 / 0.971], abs=0.01
    )
    assert fetched == 0


def test_words_stay_text_and_fit_their_boxes_in_the_browser(browse):
    script = """const boxes = [...document.querySelectorAll(".box")];
    const width = (box, tag) =>
      Math.max(...[...box.querySelectorAll(tag)].map(each => each.getBBox().width));
    return [[...document.querySelectorAll("svg text")].map(each => each.textContent),
      document.images.length, boxes.every(box => width(box, "text") < width(box, "rect"))];"""
    texts, images, fits = browse(explain(ROWS, "y", format="html"), script)
    assert set(texts) >= EXPECTED and images == 0 and fits
