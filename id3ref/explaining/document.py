"""The few kinds of block that a worked solution is made of, as text and as Markdown."""

import re
from collections.abc import Iterable, Sequence
from textwrap import indent
from typing import TypeAlias

from attrs import frozen

from id3ref.rendering.words import aligned, width


@frozen
class Heading:
    text: str
    level: int


@frozen
class Formula:
    """Arithmetic in plain characters, such as −(5/14)·log₂(5/14). It holds no user's text."""

    text: str


@frozen
class Grid:
    rows: Sequence[Sequence[str]]  # the first is the header
    bars: Sequence[float] = ()  # a length for each other row, where bars can be drawn


@frozen
class Listing:
    text: str


Block: TypeAlias = Heading | Formula | Grid | Listing | str


def as_text(blocks: Iterable[Block]) -> str:
    """For a terminal.

    >>> print(as_text([Heading("Node 1", 2), "Pure.", Formula("H = 0")]))
    Node 1
    ──────
    Pure.
      H = 0
    """
    return "\n".join(map(_text, blocks)).strip("\n")


def _text(block: Block) -> str:
    match block:
        case Heading(text, 3):
            return f"\n{text}"
        case Heading(text, level):
            return f"\n\n{text}\n{('═' if level == 1 else '─') * min(width(text), 100)}"
        case Grid(rows):
            return indent(aligned(rows), "  ")
        case Formula(text) | Listing(text):
            return indent(text, "  ")
    return block


def as_markdown(blocks: Iterable[Block]) -> str:
    """For a handout, with the arithmetic in LaTeX.

    >>> print(as_markdown([Formula("H = −(1/2)·log₂(1/2)")]))
    $$H = -\\frac{1}{2} \\cdot \\log_2 \\frac{1}{2}$$
    """
    return "\n\n".join(map(_markdown, blocks))


def _markdown(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_literal(text)}"
        case Grid([header, *rows]):
            lines = [
                map(_literal, header),
                ["---"] * len(header),
                *(map(_literal, r) for r in rows),
            ]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        case Formula(text):
            return f"$${_latex(text)}$$"
        case Listing(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"{fence}text\n{text}\n{fence}"
    return _literal(str(block))


def _literal(text: str) -> str:
    """Escape what Markdown, its tables, its mathematics or its bare links would act on."""
    return re.sub(r"[\\`*_\[\]<>&|$#~!@^{}]|:(?=\S)|(?<=www)\.", r"\\\g<0>", text)


def _latex(text: str) -> str:
    text = re.sub(r"[A-Za-z][a-z]+( [a-z]+)*(?![a-z₂])", r"\\text{\g<0>}", text)
    text = re.sub(r"\(([\d.]+)/([\d.]+)\)²", r"\\left(\\frac{\1}{\2}\\right)^2", text)
    text = re.sub(r"\(([\d.]+)/([\d.]+)\)", r"\\frac{\1}{\2}", text)
    signs = {"log₂": r"\log_2 ", "·": r" \cdot ", "−": "-", "…": r"\dots", "÷": r"\div"}
    return re.sub("|".join(signs), lambda found: signs[found[0]], text)
