"""A tree as JSON or as a printed Python dict. It is parsed, and never run."""

import ast
import re
import warnings
from collections.abc import Iterator

from attrs import frozen

from id3ref.errors import Id3Error
from id3ref.oracle.trees.claims import claim_of, labels_in, require_well_formed
from id3ref.oracle.trees.keys import Vocabulary
from id3ref.oracle.trees.names import is_numbered, require_named
from id3ref.oracle.trees.sightings import Doubt, Sighting
from id3ref.reading.json_text import JSON

MOST_NESTING = 800  # brackets, which is 400 levels of a tree; Python's own parser stops at 200
_QUOTED = r""" "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' """
_ROOT = re.compile(rf"\{{ \s*+ (?: {_QUOTED} | [^{{}}:]*+ ) \s*+ : \s*+ \{{", re.VERBOSE)
_BRACKET = re.compile(rf"{_QUOTED} | (?P<opens>[\[{{]) | (?P<closes>[\]}}])", re.VERBOSE)


@frozen
class _Extent:
    end: int
    depth: int


def dicts(text: str, words: Vocabulary) -> Iterator[Sighting | Doubt]:
    """Every dict in a text that starts as a tree does. A printed row or list of gains does not.

    >>> from id3ref.table.frame import Column
    >>> words = Vocabulary({"a": Column("pq", []), "y": Column("NY", [])}, "y")
    >>> [each.tree for each in dicts("Row: {'a': 'p'} Tree: {'a': {'p': 'N', 'q': 'Y'}}", words)]
    [{'a': {'p': 'N', 'q': 'Y'}}]
    """
    position = 0
    while root := _ROOT.search(text, position):
        position = _extent(text, root.start()).end
        written, first = text[root.start() : position], text.count("\n", 0, root.start()) + 1
        lines = range(first, first + written.count("\n") + 1)
        try:
            yield _sighting(literal(written), lines, words)
        except Id3Error as error:
            is_about_table = any(name in root[0] for name in words.columns)
            yield Doubt(f"line {first}: {error}", lines, is_serious=is_about_table)


def _sighting(tree: object, lines: range, words: Vocabulary) -> Sighting:
    if is_numbered(tree, words.columns):
        return Sighting(tree, lines)
    root = claim_of(tree)
    require_well_formed(root)
    require_named(root, words.columns)
    # Without a label, it may be a program's note of the entropy in each branch.
    has_label = any(words.is_cell(words.target, label) for label in labels_in(root))
    return Sighting(tree, lines, is_weak=not has_label)


def literal(text: str) -> object:
    """The value that a text spells. numpy prints its scalars as np.str_('a'), and NaN as nan.

    >>> literal("{'a': np.str_('p'), 'b': nan}"), literal('{"a": null}')
    ({'a': 'p', 'b': None}, {'a': None})
    """
    if _extent(text, 0).depth > MOST_NESTING:
        raise Id3Error(f"it nests more than {MOST_NESTING} deep, which is the limit")
    try:
        return JSON.decode(text)
    except (ValueError, RecursionError) as error:
        complaint = str(error)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _value(ast.parse(text, mode="eval").body)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError, OverflowError):
        raise Id3Error(
            f"this is not JSON ({complaint}), nor a printed Python dict of up to 99 levels "
            "with no key twice"
        ) from None


def _extent(text: str, start: int) -> _Extent:
    """Where the first bracket closes, and how deep the brackets inside it go."""
    depth = deepest = 0
    for found in _BRACKET.finditer(text, start):
        depth += bool(found["opens"]) - bool(found["closes"])
        deepest = max(deepest, depth)
        if found["closes"] and depth == 0:
            return _Extent(found.end(), deepest)
    return _Extent(len(text), deepest)


def _value(node: ast.expr | None) -> object:
    match node:
        case ast.Dict(keys, values):
            pairs = {_value(key): _value(value) for key, value in zip(keys, values)}
            if len(pairs) == len(keys):
                return pairs
        case ast.Call(ast.Attribute(ast.Name("np")), [argument], []):
            return _value(argument)
        case ast.Attribute(ast.Name("np"), "True_" | "False_" as truth):
            return truth == "True_"
        case ast.Name("nan"):
            return None
        case ast.expr():
            return ast.literal_eval(node)
    raise ValueError
