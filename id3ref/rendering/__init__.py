"""Pure functions from a tree to text."""

from importlib import import_module
from typing import Literal, TypeAlias, get_args

from id3ref.errors import Id3Error, unknown
from id3ref.tree import Tree

Dialect: TypeAlias = Literal["standard", "spark"]
Format: TypeAlias = Literal[
    "text", "rules", "dict", "weka", "dot", "mermaid", "svg", "python", "sql"
]

_VIEWS = ("text", "dot", "mermaid", "svg")
_MODULES = {"dict": "text", "dot": "graphs", "mermaid": "graphs"}  # the others are named alike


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
    if format not in get_args(Format):
        raise unknown("format", format, get_args(Format))
    if depth is not None and (format not in _VIEWS or depth < 0):
        raise Id3Error(f"depth is 0 or more, and only for the formats {', '.join(_VIEWS)}")
    # Only the writer that is asked for is imported.
    write = getattr(import_module(f"{__name__}.{_MODULES.get(format, format)}"), f"to_{format}")
    options = (depth,) if format in _VIEWS else (dialect, complete_rows) if format == "sql" else ()
    return str(write(tree, *options))
