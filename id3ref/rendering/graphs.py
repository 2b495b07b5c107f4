"""A tree for Graphviz and for Mermaid."""

import re

from id3ref.errors import caution
from id3ref.rendering.picture import boxes, caption, colours, tint
from id3ref.tree import Leaf, Tree


def to_dot(tree: Tree, depth: int | None = None, gains: bool = False) -> str:
    """A graph for `dot -Tpdf`.

    >>> to_dot(Leaf('6" nail')).splitlines()[-2]
    '  n0 [label="6\\\\" nail", shape=ellipse, fillcolor="#F8E7BF"];'
    """
    colour = colours(tree)
    lines = [
        "digraph tree {",
        '  node [shape=box, style=filled, fillcolor=white, fontname="sans-serif"];',
        '  edge [fontname="sans-serif", fontsize=12];',
    ]
    if tree.schema:
        title = _dot_text(caption(tree))
        lines.append(f'  graph [label="{title}", labelloc=t, fontname="sans-serif"];')
    for number, box in enumerate(boxes(tree, depth, gains)):
        words = "\\n".join(map(_dot_text, box.lines))
        fill = tint(colour[box.tree.label]) if isinstance(box.tree, Leaf) else None
        oval = f', shape=ellipse, fillcolor="{fill}"' if fill else ""
        lines.append(f'  n{number} [label="{words}"{oval}];')
        if box.depth:
            lines.append(f'  n{box.parent} -> n{number} [label="{_dot_text(box.edge)}"];')
    return "\n".join([*lines, "}"])


def _dot_text(text: str) -> str:
    short = text if len(text) <= 2000 else text[:2000] + "…"  # dot refuses a very long string
    return short.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def to_mermaid(tree: Tree, depth: int | None = None, gains: bool = False) -> str:
    """A flowchart for a Markdown page.

    >>> to_mermaid(Leaf("a<b")).splitlines()[1]
    '  n0(["a#60;b"])'
    """
    drawn, colour, lines = boxes(tree, depth, gains), colours(tree), ["flowchart TD"]
    if len(drawn) > 500:
        caution("Mermaid draws only 500 boxes unless its maxEdges is raised; leave out `depth=`")
    if tree.schema:
        lines.append(f'  target["{_mermaid_text(caption(tree))}"] ~~~ n0')
        lines.append("  style target fill:none,stroke:none")
    for number, box in enumerate(drawn):
        words = "<br>".join(map(_mermaid_text, box.lines))
        if isinstance(box.tree, Leaf):
            fill = colour[box.tree.label]
            lines.append(f'  n{number}(["{words}"])')
            lines.append(f"  style n{number} fill:{tint(fill)},stroke:{fill},color:#000")
        else:
            lines.append(f'  n{number}["{words}"]')
        if box.depth:
            lines.append(f'  n{box.parent} -->|"{_mermaid_text(box.edge)}"| n{number}')
    return "\n".join(lines)


def _mermaid_text(text: str) -> str:
    """Mermaid reads labels as Markdown and HTML, so punctuation goes by number."""
    marks = r"[^\w ,.\x80-\U0010ffff]|_|[ﬂ°¶ß]|\.(?!\d)|(?<=direction) "
    return re.sub(marks, lambda found: f"#{ord(found[0])};", text)
