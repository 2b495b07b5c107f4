"""The few kinds of block that a lesson is made of, as text, as Markdown and as HTML."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from textwrap import indent
from typing import Literal, NamedTuple, Protocol, TypeAlias

from id3ref.rendering.graphs import to_mermaid
from id3ref.rendering.svg import to_svg
from id3ref.rendering.words import aligned, width
from id3ref.tree import Tree

Style: TypeAlias = Literal["text", "markdown", "html"]

# The brackets and the slash are not drawn, but they are there to be read aloud or copied.
_FRACTION = r'<span class="fraction"><i>(</i><span>\1</span><i>/</i><span>\2</span><i>)</i></span>'


class Heading(NamedTuple):
    text: str
    level: int


class Formula(NamedTuple):
    """Arithmetic in plain characters, such as −(5/14)·log₂(5/14). It holds no user's text."""

    text: str


class Grid(NamedTuple):
    rows: Sequence[Sequence[str]]  # the first is the header
    bars: Sequence[float] = ()  # a length for each other row, where bars can be drawn
    data: bool = False  # it is the user's table, with the labels last


class Picture(NamedTuple):
    tree: Tree
    outline: str  # the same as text


Block: TypeAlias = Heading | Formula | Grid | Picture | str


class _Printer(Protocol):
    def text(self, text: str, /) -> None: ...


class Text(str):
    """A `str` that a notebook shows as it would be printed, without quotes or escapes."""

    def _repr_pretty_(self, printer: _Printer, _: bool) -> None:
        printer.text(self)

    def _repr_html_(self) -> str | None:
        return f"<pre>{escape(self)}</pre>"


class Markdown(Text):
    """A `str` that a notebook typesets."""

    def _repr_html_(self) -> None:
        return None

    def _repr_markdown_(self) -> str:
        return str(self)


class Html(Text):
    """A `str` that a notebook shows as a page, in a frame that keeps its style to itself."""

    def _repr_html_(self) -> str:
        return f'<iframe srcdoc="{escape(self)}" width="100%" height="700"></iframe>'


def left_out(what: str, option: str) -> str:
    """What there was no room for, and the cure in Python and on the command line."""
    return f"Left out: {what}. To see more, raise {option} (--{option.replace('_', '-')})."


def written(blocks: Iterable[Block], style: Style) -> Text:
    """For a terminal; for a handout, with LaTeX and Mermaid; or for a browser.

    >>> print(written([Heading("Node 1", 2), "Pure.", Formula("H = 0")], "text"))
    Node 1
    ──────
    Pure.
      H = 0
    >>> print(written([Formula("H = −(1/2)·log₂(1/2)")], "markdown"))
    $$\\text{H} = -\\frac{1}{2} \\cdot \\log_2 \\frac{1}{2}$$
    """
    if style == "text":
        return Text("\n".join(map(_text, blocks)).strip("\n"))
    if style == "markdown":
        return Markdown("\n\n".join(map(_markdown, blocks)))
    return web_page(as_html(blocks))


def _text(block: Block) -> str:
    match block:
        case Heading(text, 3):
            return f"\n{text}"
        case Heading(text, level):
            return f"\n\n{text}\n{('═' if level == 1 else '─') * min(width(text), 100)}"
        case Grid(rows):
            return indent(aligned(rows), "  ")
        case Formula(text) | Picture(_, text):
            return indent(text, "  ")
    return block


def _markdown(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_literal(text)}"
        case Grid([header, *rows]):
            lines = [header, ["---"] * len(header), *rows]
            return "\n".join(f"| {' | '.join(map(_literal, cells))} |" for cells in lines)
        case Formula(text):
            return f"$${_latex(text)}$$"
        case Picture(tree, text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"```mermaid\n{to_mermaid(tree)}\n```\n\n{fence}text\n{text}\n{fence}"
    return _literal(str(block))


def _literal(text: str) -> str:
    """Escape what Markdown, its tables, its mathematics or its bare links would act on."""
    return re.sub(r"[\\`*_\[\]<>&|$#~!@^{}]|:(?=\S)|(?<=www)\.", r"\\\g<0>", text)


def _latex(text: str) -> str:
    text = re.sub(r"\b(?!log₂)[A-Za-z]+( [a-z]+)*", r"\\text{\g<0>}", text)
    text = re.sub("_+", r"\\underline{\\qquad\\qquad}", text)
    text = re.sub(r"\([\d./]+\)(?=²)", r"\\left(\g<0>\\right)", text)
    text = re.sub(r"\(([\d.]+)/([\d.]+)\)", r"\\frac{\1}{\2}", text)
    signs = {"log₂": r"\log_2 ", "·": r" \cdot ", "−": "-", "…": r"\dots", "÷": r"\div", "²": "^2"}
    return re.sub("|".join(signs), lambda found: signs[found[0]], text)


def web_page(body: str, script: bool = False) -> Html:
    """One file, titled by its main heading. The style and the script lie beside this module."""
    title = body.partition("<h1>")[2].partition("</h1>")[0]
    style = files(__package__).joinpath("page.css").read_text("utf-8")
    code = files(__package__).joinpath("page.js").read_text("utf-8")
    ending = f"<script>\n{code}</script>\n</html>" if script else "</html>"
    return Html(
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n<body>\n{body}\n{ending}"
    )


def as_html(blocks: Iterable[Block]) -> str:
    """Part of a page.

    >>> as_html([Heading("a<b", 2)])
    '<h2>a&lt;b</h2>'
    """
    return "\n".join(map(_html, blocks))


def _html(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{escape(text)}</h{level}>"
        case Picture(tree, text):
            return f'<figure aria-hidden="true">{to_svg(tree)}</figure><pre>{escape(text)}</pre>'
        case Formula(text):
            phrased = _phrases(text, r" (?=[+−=] [^()]*(?:\(|$))")
            bracketed = re.sub(r"\([\d./]+\)(?=²)", r"(\g<0>)", phrased)
            stacked = re.sub(r"\(([\d.]+)/([\d.]+)\)", _FRACTION, bracketed)
            return f'<p class="formula">{stacked}</p>'
        case Grid():
            return _table(block)
    return f"<p>{escape(block)}</p>"


def _phrases(text: str, gap: str) -> str:
    """Text that a narrow screen breaks at these gaps first."""
    parts = re.split(gap, escape(text))
    if len(parts) == 1:
        return parts[0]
    return " ".join(f'<span class="phrase">{part}</span>' for part in parts)


def _table(grid: Grid) -> str:
    header, *rows = [[_phrases(cell, "(?<=,) ") for cell in row] for row in grid.rows]
    longest = max(grid.bars, default=0) or 1
    for row, length in zip(rows, grid.bars):
        row[-2] += f'<div class="bar" style="width: {length / longest:.1%}"></div>'
    head = "".join(f"<th>{cell}</th>" for cell in header)
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    if grid.data:
        return f'<div class="data" tabindex="0" role="group" aria-label="Rows">{table}</div>'
    return f'<div class="{"scores" if grid.bars else "grid"}">{table}</div>'
