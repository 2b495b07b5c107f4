"""Blocks as Markdown, with formulas in LaTeX and pictures in Mermaid."""

import re
from collections.abc import Iterable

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

_SIGNS = {
    "log₂": r"\log_2 ",
    "·": r" \cdot ",
    "−": "-",
    "…": r"\dots",
    "÷": r"\div",
    "²": "^2",
    "√": r"\surd",
    BLANK: r"\underline{\hspace{20em}}",
}


def as_markdown(blocks: Iterable[Block]) -> str:
    """A handout.

    >>> print(as_markdown([Formula("H = −(1/2)·log₂(1/2)")]))
    $$\\text{H} = -\\frac{1}{2} \\cdot \\log_2 \\frac{1}{2}$$
    """
    return "\n\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_literal(text)}"
        case Grid(header, rows):
            lines = [header, ["---"] * len(header), *rows]
            return "\n".join(f"| {' | '.join(map(_literal, cells))} |" for cells in lines)
        case Formula(text):
            return f"$${_latex(text)}$$"
        case Picture(tree):
            return _fenced(render(tree, "mermaid"), "mermaid")
        case Preformatted(text):
            return _fenced(text, "text")
        case Room():
            return "\n\n".join(["&nbsp;"] * 6)
        case Idea(text) | str(text):
            return _literal(text)


def _fenced(text: str, language: str) -> str:
    """The fence is longer than any run of backticks inside it."""
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{language}\n{text}\n{fence}"


def _literal(text: str) -> str:
    """Escape what Markdown, its tables, its mathematics or its bare links would act on."""
    return re.sub(r"[\\`*_\[\]<>&|$#~!@^{}]|:(?=\S)|(?<=www)\.", r"\\\g<0>", text)


def _latex(text: str) -> str:
    words = r"\b(?!log₂)[A-Za-z]+( [A-Za-z]+)*"
    squared_fraction = r"\([\d./]+\)(?=²)"
    fraction = r"\(([\d.]+)/([\d.]+)\)"
    text = re.sub(words, r"\\text{\g<0>}", text)
    text = re.sub(squared_fraction, r"\\left(\g<0>\\right)", text)
    text = re.sub(fraction, r"\\frac{\1}{\2}", text)
    return re.sub("|".join(_SIGNS), lambda sign: _SIGNS[sign.group()], text)
