"""A tree as an outline, and as a Python literal."""

import json

from id3ref.branches import Branch
from id3ref.formats.nested import Key, key_of
from id3ref.rendering.words import condition, hidden, shown, tally
from id3ref.tree import Leaf, Tree, fold, subtrees, walk


def to_text(tree: Tree, depth: int | None = None) -> str:
    """One line for each branch, with its label counts.

    >>> to_text(Leaf("yes", {"yes": 2}))
    'all rows → yes  (yes 2)'
    """
    lines = []
    indents = [""]
    remaining: list[int] = []  # how many branches are still to come at each level
    for here, level, parent, branch in walk(tree, depth):
        line = "all rows"
        del remaining[level:], indents[max(level, 1) :]
        if parent is not None:
            remaining[-1] -= 1
            line = indents[-1] + ("├── " if remaining[-1] else "└── ")
            line += condition(parent.attribute, branch)
            indents.append(indents[-1] + ("│   " if remaining[-1] else "    "))
        remaining.append(len(subtrees(here)))
        if isinstance(here, Leaf):
            line += f" → {shown(here.label)}"
        elif level == depth:
            line += f" {hidden(here)}"
        lines.append(f"{line}  ({tally(here.counts)})" if tree.counts else line)
    return "\n".join(lines)


def to_literal(tree: Tree) -> str:
    """`to_dict` as a Python literal, which is also JSON when all keys and labels are text.

    >>> from id3ref import from_dict
    >>> print(to_literal(from_dict({"windy": {"FALSE": "yes", "TRUE": "no"}})))
    {"windy": {"FALSE": "yes", "TRUE": "no"}}
    """

    def write(here: Tree, below: dict[Branch, str]) -> str:
        if isinstance(here, Leaf):
            return _literal(here.label)
        parts = ", ".join(f"{_literal(key_of(branch))}: {text}" for branch, text in below.items())
        return f"{{{_literal(here.attribute)}: {{{parts}}}}}"

    return fold(tree, subtrees, write)


def _literal(key: Key) -> str:
    return json.dumps(key, ensure_ascii=False) if isinstance(key, str) else repr(key)
