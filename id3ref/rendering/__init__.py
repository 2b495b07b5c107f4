"""Pure functions from a tree to text."""

from typing import Literal, TypeAlias, get_args

from id3ref.errors import Id3Error, unknown
from id3ref.rendering.graphs import to_dot, to_mermaid
from id3ref.rendering.python import to_python
from id3ref.rendering.rules import to_rules
from id3ref.rendering.sql import Dialect, to_sql
from id3ref.rendering.svg import to_svg
from id3ref.rendering.text import to_literal, to_text
from id3ref.rendering.weka import to_weka
from id3ref.tree import Tree

Format: TypeAlias = Literal[
    "text", "rules", "dict", "weka", "dot", "mermaid", "svg", "python", "sql"
]


def render(
    tree: Tree,
    format: Format = "text",
    *,
    depth: int | None = None,
    dialect: Dialect = "standard",
    complete_rows: bool = False,
) -> str:
    """A tree as text, rules, a picture or a program.

    `depth` cuts text and pictures short. `dialect` and `complete_rows` are for SQL.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> print(render(build(weather(), "play"), depth=1))
    all rows  (no 5, yes 9)
    ├── outlook = overcast → yes  (yes 4)
    ├── outlook = rainy … 2 leaves  (no 2, yes 3)
    └── outlook = sunny … 2 leaves  (no 3, yes 2)
    """
    views = {"text": to_text, "dot": to_dot, "mermaid": to_mermaid, "svg": to_svg}
    exports = {"rules": to_rules, "dict": to_literal, "weka": to_weka, "python": to_python}
    if format not in get_args(Format):
        raise unknown("format", format, get_args(Format))
    if depth is not None and (format not in views or depth < 0):
        raise Id3Error(f"depth is 0 or more, and only for the formats {', '.join(views)}")
    if format in views:
        return views[format](tree, depth)
    return exports[format](tree) if format in exports else to_sql(tree, dialect, complete_rows)
