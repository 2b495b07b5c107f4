"""A tree as a picture, drawn without any outside program."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from math import fsum
from typing import NamedTuple

from id3ref._toolz import groupby
from id3ref.rendering.layout import centres
from id3ref.rendering.picture import Box, boxes, caption, colours, legend, tint
from id3ref.rendering.words import tally, width
from id3ref.tree import Leaf, Tree
from id3ref.values import Counts, Value, size
from id3ref.walking import is_regression

_TITLE, _SMALL = 15, 12  # font sizes
_GAP, _MARGIN = 14, 12
_WIDEST = 1300  # a tree wider than a slide is drawn from left to right
_LONGEST = 48  # characters; the whole text is in the tooltip
_LINE = 'fill="none" stroke="#777" stroke-width="1.3"'


class Place(NamedTuple):
    """The middle of a box, and its size."""

    x: float
    y: float
    width: float
    height: float
    stem: float = 42  # the last stretch of the line to it, which carries the branch's words


def to_svg(tree: Tree, depth: int | None = None, gains: bool = False) -> str:
    """Tests in boxes and labels in ovals, each with a bar of its label shares.

    >>> to_svg(Leaf("yes")).startswith("<svg")
    True
    """
    drawn, colour = boxes(tree, depth, gains), colours(tree)
    height = 67 if gains else 52
    places = _downward(drawn, height)
    sideways = max(place.x for place in places) > _WIDEST
    if sideways:
        places = _sideways(drawn, height)
    right = max(place.x + max(place.width, _label(box)) / 2 for box, place in zip(drawn, places))
    right = max(320, right, _length(caption(tree), _TITLE))
    bottom = max(place.y + place.height / 2 for place in places)
    key, right, bottom = _legend(legend(tree, colour), right, bottom + 26)
    parts = [_edge(box, places[box.parent], to, sideways) for box, to in zip(drawn[1:], places[1:])]
    parts += [*key, *(_box(box, place, colour) for box, place in zip(drawn, places))]
    top = -_MARGIN - (30 if tree.schema else 0)
    if tree.schema:
        parts.append(_text(caption(tree), 0, -17, f'font-size="{_TITLE}" text-anchor="start"'))
    wide, high = round(right + 2 * _MARGIN), round(bottom + _MARGIN - top)
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}" '
        f'viewBox="{-_MARGIN} {top} {wide} {high}" font-size="{_SMALL}" fill="#111" '
        'font-family="Helvetica, Arial, sans-serif" text-anchor="middle">',
        f'<rect x="{-_MARGIN}" y="{top}" width="{wide}" height="{high}" fill="#fff"/>',
        *parts,
        "</svg>",
    ])  # fmt: skip


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


@lru_cache(maxsize=1024)  # a large tree repeats the same few words
def _length(text: str, font: float) -> float:
    """A generous guess, since we cannot measure the reader's font."""
    return font * fsum(
        1.05 if width(c) == 2 or c in "MW@%m…" else 0.78 if c.isupper() or c == "w" else 0.58
        for c in _cut(text)
    )


def _breadth(box: Box) -> float:
    words = max(36, _length(box.lines[0], _TITLE), *(_length(t, _SMALL) for t in box.lines[1:]))
    return words + (32 if isinstance(box.tree, Leaf) else 20)


def _label(box: Box) -> float:
    return _length(box.edge, _SMALL + 1) + 8


def _downward(drawn: Sequence[Box], height: int) -> list[Place]:
    room = [max(_breadth(box), _label(box)) + _GAP for box in drawn]
    xs = centres([box.parent for box in drawn[1:]], room)
    return [
        Place(x, height / 2 + box.depth * (height + 56), _breadth(box), height)
        for box, x in zip(drawn, xs)
    ]


def _sideways(drawn: Sequence[Box], height: int) -> list[Place]:
    ys = iter(centres([box.parent for box in drawn[1:]], [height + 6] * len(drawn)))
    places, turn = list[Place](), 0.0
    for depth, level in groupby(lambda box: box.depth, drawn).items():
        stem = 22 + max(map(_label, level)) if depth else 0
        breadths = list(map(_breadth, level))
        places += [Place(turn + stem + each / 2, next(ys), each, height, stem) for each in breadths]
        turn += stem + max(breadths) + 14
    return places


def _edge(box: Box, start: Place, to: Place, sideways: bool) -> str:
    """An elbow, so that each branch has a stretch of its own to carry its words."""
    if sideways:
        turn = to.x - to.width / 2 - to.stem
        route, x, y = f"H{turn:.1f}V{to.y:.1f}H{to.x:.1f}", turn + to.stem / 2, to.y
    else:
        turn = to.y - to.height / 2 - to.stem
        route, x, y = f"V{turn:.1f}H{to.x:.1f}V{to.y:.1f}", to.x, turn + to.stem / 2
    line = f'<path d="M{start.x:.1f} {start.y:.1f}{route}" {_LINE}/>'
    backing = _rectangle(Place(x, y, _label(box), 18), 'fill="#fff"')
    text = _text(box.edge, x, y + 4.5, f'font-size="{_SMALL + 1}"')
    return f'{line}\n<g class="edge"><title>{escape(box.edge)}</title>{backing}{text}</g>'


def _box(box: Box, place: Place, colour: Mapping[Value, str]) -> str:
    (title, *details), tree, x = box.lines, box.tree, place.x
    style = 'rx="4" fill="#fff" stroke="#333"' + ("" if tree else ' stroke-dasharray="4"')
    if isinstance(tree, Leaf):
        style = f'rx="26" fill="{tint(colour[tree.label])}" stroke="{colour[tree.label]}"'
    barred = tree.counts if tree and not is_regression(tree) else {}
    y = place.y + 5 - 7.5 * len(details) - (4 if barred else 0)
    tooltip = f"{title}: {tally(tree.counts)}" if tree and tree.counts else title
    parts = [
        f"<title>{escape(tooltip)}</title>",
        _rectangle(place, f'{style} stroke-width="1.5"'),
        _text(title, x, y, f'font-size="{_TITLE}" font-weight="bold"'),
        *(_text(line, x, y + 15 * number) for number, line in enumerate(details, 1)),
        *_bar(barred, Place(x, place.y + place.height / 2 - 9, place.width - 36, 5), colour),
    ]
    return f'<g class="box">{"".join(parts)}</g>'


def _bar(counts: Counts, place: Place, colour: Mapping[Value, str]) -> Iterator[str]:
    left, rows = place.x - place.width / 2, size(counts)
    for label, count in counts.items():
        length = place.width * count / rows
        part = Place(left + length / 2, place.y, length, place.height)
        yield _rectangle(part, f'fill="{colour[label]}" stroke="#fff" stroke-width="0.5"')
        left += length


def _legend(key: list[tuple[str, str]], right: float, y: float) -> tuple[list[str], float, float]:
    """The key to the colours, and the picture's right and lower edges with it."""
    parts, x = [], 0.0
    for words, fill in key:
        length = 30 + _length(words, _SMALL)
        if x and x + length > right:
            x, y = 0, y + 20
        parts.append(_rectangle(Place(x + 6, y - 4, 12, 12), f'fill="{fill}"'))
        parts.append(_text(words, x + 17, y, 'text-anchor="start"'))
        x, right = x + length, max(right, x + length)
    return parts, right, y


def _rectangle(place: Place, style: str) -> str:
    x, y = place.x - place.width / 2, place.y - place.height / 2
    extent = f'width="{place.width:.1f}" height="{place.height}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {extent} {style}/>'


def _text(text: str, x: float, y: float, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(_cut(text))}</text>'
