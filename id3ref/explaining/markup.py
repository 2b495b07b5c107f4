"""Blocks as HTML. The style and the script of a page lie beside this module."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

from id3ref.explaining.blocks import (
    BLANK,
    Block,
    Formula,
    Grid,
    Heading,
    Idea,
    Picture,
    Preformatted,
    Room,
)
from id3ref.rendering.entry import render

# The brackets and the slash are not drawn, but they are there to be read aloud or copied.
_FRACTION = r'<span class="fraction"><i>(</i><span>\1</span><i>/</i><span>\2</span><i>)</i></span>'
# This comes first, so that a browser does not lay out the sections that the script will hide.
_GO_LIVE = '<script>document.body.classList.add("live")</script>'
_BEFORE_A_TERM = r" (?=[+−=] [^()]*(?:\(|$))"  # a sign that is not inside brackets
_AFTER_A_COMMA = r"(?<=,) "


def web_page(body: str, script: bool = False) -> str:
    """One file that works offline, titled by its main heading.

    >>> "<title>Weather</title>" in web_page("<h1>Weather</h1>")
    True
    """
    title = body.partition("<h1>")[2].partition("</h1>")[0]
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>",
        f"<style>\n{_source('page.css')}</style>",
        "<body>",
    ]
    if script:
        lines += [_GO_LIVE, body, f"<script>\n{_source('page.js')}</script>"]
    else:
        lines.append(body)
    return "\n".join([*lines, "</html>"])


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def as_html(blocks: Iterable[Block]) -> str:
    """Part of a page.

    >>> as_html([Heading("a<b", 2)])
    '<h2>a&lt;b</h2>'
    """
    return "\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{escape(text)}</h{level}>"
        case Idea(text):
            return f'<p class="idea">{escape(text)}</p>'
        case Formula(text):
            return _formula(text)
        case Grid():
            return _table(block)
        case Preformatted(text):
            return f"<pre>{escape(text)}</pre>"
        case Picture(tree):
            return f'<figure aria-hidden="true">{render(tree, "svg")}</figure>'
        case Room():
            return '<div class="room"></div>'
        case str():
            return f"<p>{escape(block)}</p>"


def _formula(text: str) -> str:
    if BLANK in text:
        blanked = escape(text).replace(BLANK, '<span class="blank"></span>')
        return f'<p class="formula to-fill">{blanked}</p>'
    phrased = _phrases(text, _BEFORE_A_TERM)
    bracketed = re.sub(r"\([\d./]+\)(?=²)", r"(\g<0>)", phrased)
    stacked = re.sub(r"\(([\d.]+)/([\d.]+)\)", _FRACTION, bracketed)
    return f'<p class="formula">{stacked}</p>'


def _phrases(text: str, gap: str) -> str:
    """Text that a narrow screen breaks at these gaps first."""
    parts = re.split(gap, escape(text))
    if len(parts) == 1:
        return parts[0]
    return " ".join(f'<span class="phrase">{part}</span>' for part in parts)


def _table(grid: Grid) -> str:
    has_blanks = not grid.is_data and any(BLANK in cells for cells in grid.rows)
    head = "".join(f"<th>{escape(cell)}</th>" for cell in grid.header)
    body = "".join(map(_row, grid.rows, _bars(grid)))
    if has_blanks:  # there, the cell's own frame is the place to write
        body = body.replace(f"<td>{BLANK}</td>", "<td></td>")
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    if grid.is_data:
        return f'<div class="data" tabindex="0" role="group" aria-label="Rows">{table}</div>'
    if has_blanks:
        return f'<div class="grid to-fill">{table}</div>'
    return f'<div class="{"scores" if grid.bars else "grid"}">{table}</div>'


def _bars(grid: Grid) -> list[str]:
    if not grid.bars:
        return [""] * len(grid.rows)
    longest = max(grid.bars) or 1
    return [f'<div class="bar" style="width: {bar / longest:.1%}"></div>' for bar in grid.bars]


def _row(texts: Sequence[str], bar: str) -> str:
    cells = [_phrases(text, _AFTER_A_COMMA) for text in texts]
    if bar:
        cells[-2] += bar
    return f"<tr><td>{'</td><td>'.join(cells)}</td></tr>"
