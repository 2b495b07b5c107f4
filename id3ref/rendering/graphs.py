"""A tree for Graphviz and for Mermaid."""

import re

from id3ref.rendering.picture import boxes, colours, tint
from id3ref.tree import Leaf, Tree


def to_dot(tree: Tree, depth: int | None = None) -> str:
    """A graph for `dot -Tpdf`.

    >>> to_dot(Leaf('6" nail')).splitlines()[-2]
    '  n0 [label="6\\\\" nail", shape=ellipse, fillcolor="#F8E7BF"];'
    """
    colour = colours(tree)
    lines = [
        "digraph tree {",
        '  node [shape=box, style=filled, fillcolor=white, fontname="sans-serif"];',
    ]
    lines.append('  edge [fontname="sans-serif", fontsize=12];')
    for number, box in enumerate(boxes(tree, depth)):
        words = "\\n".join(map(_dot_text, filter(None, [box.title, box.detail])))
        oval = f', shape=ellipse, fillcolor="{tint(colour[box.tree.label])}"'
        lines.append(f'  n{number} [label="{words}"{oval * isinstance(box.tree, Leaf)}];')
        if box.parent is not None:
            lines.append(f'  n{box.parent} -> n{number} [label="{_dot_text(box.edge)}"];')
    return "\n".join([*lines, "}"])


def _dot_text(text: str) -> str:
    escaped = text[:2000].replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return escaped + "…" * (len(text) > 2000)  # dot refuses a very long string


def to_mermaid(tree: Tree, depth: int | None = None) -> str:
    """A flowchart for a Markdown page.

    >>> to_mermaid(Leaf("a<b")).splitlines()[1]
    '  n0(["a#60;b"])'
    """
    colour = colours(tree)
    lines = ["flowchart TD"]
    for number, box in enumerate(boxes(tree, depth)):
        words = "<br>".join(map(_mermaid_text, filter(None, [box.title, box.detail])))
        if isinstance(box.tree, Leaf):
            fill = colour[box.tree.label]
            lines.append(f'  n{number}(["{words}"])')
            lines.append(f"  style n{number} fill:{tint(fill)},stroke:{fill},color:#000")
        else:
            lines.append(f'  n{number}["{words}"]')
        if box.parent is not None:
            lines.append(f'  n{box.parent} -->|"{_mermaid_text(box.edge)}"| n{number}')
    return "\n".join(lines)


def _mermaid_text(text: str) -> str:
    """Mermaid reads labels as Markdown and HTML, so punctuation goes by number."""
    marks = r"[^\w ,.\x80-\U0010ffff]|_|[ﬂ°¶ß]|\.(?!\d)|(?<=direction) "
    return re.sub(marks, lambda found: f"#{ord(found[0])};", text)
