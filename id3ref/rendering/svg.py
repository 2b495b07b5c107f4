"""A tree as a picture, drawn without any outside program."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from math import fsum
from typing import NamedTuple

from id3ref._toolz import groupby
from id3ref.rendering.colours import Stripe, Swatch
from id3ref.rendering.drawing import Box, Drawing, drawing_of
from id3ref.rendering.layout import centres
from id3ref.rendering.words import width
from id3ref.tree import Tree
from id3ref.values import Value

# Lengths are in pixels.
_TITLE, _EDGE, _SMALL = 15, 13, 12  # font sizes
_LEADING = 15  # from one line of words to the next
_GAP, _MARGIN = 14, 12
_STEM = 42  # in a picture that grows downward
_NARROWEST, _WIDEST = 400, 1300  # a tree wider than a slide is drawn from left to right
_LONGEST = 48  # characters; the whole text is in the tooltip


class _Rectangle(NamedTuple):
    """Its middle, and its size."""

    x: float
    y: float
    width: float
    height: float

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width / 2

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height / 2

    def drawn(self, style: str) -> str:
        extent = f'width="{self.width:.1f}" height="{self.height:.1f}"'
        return f'<rect x="{self.left:.1f}" y="{self.top:.1f}" {extent} {style}/>'


class _Placed(NamedTuple):
    """A box on the page. The line to it has an elbow, so that its words have their own stretch."""

    box: Box
    frame: _Rectangle
    label: _Rectangle  # behind the words on the line
    route: str  # of the line, from the middle of the parent


def to_svg(
    tree: Tree, depth: int | None = None, gains: bool = False, probability: Value = None
) -> str:
    """Tests in boxes and answers in ovals.

    >>> from id3ref.tree import Leaf
    >>> to_svg(Leaf("yes")).startswith("<svg")
    True
    """
    drawing = drawing_of(tree, depth, gains, probability)
    placed = list(_downward(drawing.boxes))
    if max(each.frame.x for each in placed) > _WIDEST:
        placed = list(_sideways(drawing.boxes))
    return _page(drawing, placed)


def _page(drawing: Drawing, placed: Sequence[_Placed]) -> str:
    shapes = [shape for each in placed for shape in (each.frame, each.label)]
    right = max(_NARROWEST, _length(drawing.caption, _TITLE), *(shape.right for shape in shapes))
    entries = list(_legend(drawing.legend, right, max(shape.bottom for shape in shapes) + 22))
    right = max(right, *(entry.right for entry in entries))
    top = -_MARGIN - (30 if drawing.caption else 0)
    wide, high = round(right + 2 * _MARGIN), round(entries[-1].bottom + _MARGIN - top)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}" '
        f'viewBox="{-_MARGIN} {top} {wide} {high}" font-size="{_SMALL}" fill="#111" '
        'font-family="Helvetica, Arial, sans-serif" text-anchor="middle">',
        f'<rect x="{-_MARGIN}" y="{top}" width="{wide}" height="{high}" fill="#fff"/>',
        *(_edge(placed[each.box.position.parent], each) for each in placed[1:]),
        *map(_box, placed),
        *map(_swatch, drawing.legend, entries),
    ]
    if drawing.caption:
        parts.append(_text(drawing.caption, 0, -17, f'font-size="{_TITLE}" text-anchor="start"'))
    return "\n".join([*parts, "</svg>"])


def _downward(boxes: Sequence[Box]) -> Iterator[_Placed]:
    height = _height(boxes)
    room = [max(_breadth(box), _label_breadth(box)) + _GAP for box in boxes]
    for box, x in zip(boxes, centres(_parents(boxes), room)):
        top = box.position.depth * (height + _GAP + _STEM)
        frame = _Rectangle(x, top + height / 2, _breadth(box), height)
        label = _Rectangle(x, top - _STEM / 2, _label_breadth(box), 18)
        yield _Placed(box, frame, label, f"V{top - _STEM:.1f}H{x:.1f}V{frame.y:.1f}")


def _sideways(boxes: Sequence[Box]) -> Iterator[_Placed]:
    height = _height(boxes)
    ys = iter(centres(_parents(boxes), [height + 6] * len(boxes)))
    turn = 0.0  # where the lines to a level bend
    for depth, level in groupby(lambda box: box.position.depth, boxes).items():
        stem = 22 + max(map(_label_breadth, level)) if depth else 0
        for box, y in zip(level, ys):
            frame = _Rectangle(turn + stem + _breadth(box) / 2, y, _breadth(box), height)
            label = _Rectangle(turn + stem / 2, y, _label_breadth(box), 18)
            yield _Placed(box, frame, label, f"H{turn:.1f}V{y:.1f}H{frame.x:.1f}")
        turn += stem + max(map(_breadth, level)) + _GAP


def _parents(boxes: Sequence[Box]) -> list[int]:
    return [box.position.parent for box in boxes[1:]]


def _height(boxes: Sequence[Box]) -> float:
    return max(_LEADING * len(box.lines) + (22 if box.bar else 14) for box in boxes)


def _breadth(box: Box) -> float:
    title, *details = box.lines
    words = max(36, _length(title, _TITLE), *[_length(line, _SMALL) for line in details])
    return words + (24 if box.is_leaf else 16)


def _label_breadth(box: Box) -> float:
    return _length(box.position.edge, _EDGE) + 8


def _legend(swatches: Sequence[Swatch], right: float, y: float) -> Iterator[_Rectangle]:
    """The room for each entry, in lines that break at `right`."""
    left = 0.0
    for swatch in swatches:
        length = 30 + _length(swatch.words, _SMALL)
        if left and left + length > right:
            left, y = 0, y + 20
        yield _Rectangle(left + length / 2, y, length, 12)
        left += length


def _swatch(swatch: Swatch, room: _Rectangle) -> str:
    square = _Rectangle(room.left + 6, room.y, 12, 12)
    words = _text(swatch.words, room.left + 17, room.y + 4, 'text-anchor="start"')
    return square.drawn(f'fill="{swatch.colour}" stroke="#777" stroke-width="0.5"') + words


def _edge(parent: _Placed, child: _Placed) -> str:
    route = f"M{parent.frame.x:.1f} {parent.frame.y:.1f}{child.route}"
    line = f'<path d="{route}" fill="none" stroke="#777" stroke-width="1.3"/>'
    position, label = child.box.position, child.label
    backing = label.drawn('fill="#fff"')
    words = _text(position.edge, label.x, label.y + 4.5, f'font-size="{_EDGE}"')
    return (
        f'{line}\n<g class="edge"><title>{escape(position.full_edge)}</title>{backing}{words}</g>'
    )


def _box(placed: _Placed) -> str:
    box, frame = placed.box, placed.frame
    title, *details = box.lines
    style = f'rx="{22 if box.is_leaf else 4}" fill="{box.paint.fill}" stroke="{box.paint.line}"'
    dashes = "" if box.position.tree else ' stroke-dasharray="4"'
    y = frame.y + 5 - _LEADING * len(details) / 2 - (4 if box.bar else 0)
    parts = [
        f"<title>{escape(box.tooltip)}</title>",
        frame.drawn(f'{style} stroke-width="1.5"{dashes}'),
        _text(title, frame.x, y, f'font-size="{_TITLE}" font-weight="bold"'),
        *(_text(line, frame.x, y + _LEADING * number) for number, line in enumerate(details, 1)),
        *_bar(box.bar, _Rectangle(frame.x, frame.bottom - 9, frame.width - 36, 5)),
    ]
    return f'<g class="box">{"".join(parts)}</g>'


def _bar(stripes: Sequence[Stripe], room: _Rectangle) -> Iterator[str]:
    left = room.left
    for stripe in stripes:
        length = room.width * stripe.share
        part = _Rectangle(left + length / 2, room.y, length, room.height)
        yield part.drawn(f'fill="{stripe.colour}" stroke="#fff" stroke-width="0.5"')
        left += length


def _text(text: str, x: float, y: float, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(_cut(text))}</text>'


def _cut(text: str) -> str:
    """Long words lose their middle, since a rate or the number of hidden values ends them."""
    if len(text) <= _LONGEST:
        return text
    return text[: _LONGEST - 17] + "…" + text[-16:]


@lru_cache(maxsize=1024)  # a large tree repeats the same few words
def _length(text: str, font: float) -> float:
    """A generous guess, since we cannot measure the reader's font."""
    return font * fsum(map(_ems, _cut(text)))


def _ems(character: str) -> float:
    if width(character) == 2 or character in "MW@%m…":
        return 1.05
    return 0.78 if character.isupper() or character == "w" else 0.58
