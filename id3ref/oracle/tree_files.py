"""Other programs' trees: JSON, a printed Python dict, a saved model, or Weka's Id3 text."""

import ast
import re
import warnings
from collections.abc import Collection, Sequence
from itertools import accumulate, takewhile
from reprlib import repr as shortened

from id3ref.errors import Id3Error
from id3ref.formats.files import JSON, Source, name_of, read_text
from id3ref.formats.model import from_document

MOST_NESTING = 800  # braces, which is 400 levels of a tree; Python's own parser stops at 200
_TEXT = re.compile(r'"(?:[^"\\]|\\.)*+"')


def read_tree(source: Source, columns: Collection[str], labels: Collection[str]) -> object:
    """A saved model as a tree, and anything else in the nested form."""
    text, name = read_text(source).strip(), name_of(source)
    if not text:
        raise Id3Error(f"{name} is empty; it should hold a tree")
    if text in labels:
        return text
    if text[0] != "{" and (lines := _weka_lines(text, columns)):
        return _weka(lines, columns, labels, name)
    brackets = re.findall(r"[][{}]", _TEXT.sub("", text))
    if max(accumulate(1 if each in "[{" else -1 for each in brackets), default=0) > MOST_NESTING:
        raise Id3Error(f"{name} nests more than {MOST_NESTING} deep, which is the limit")
    try:
        document: object = JSON.decode(text)
    except (ValueError, RecursionError) as error:
        return _python(text, name, str(error))
    is_model = isinstance(document, dict) and document.get("format") == "id3ref"
    return from_document(document, name) if is_model else document


def _python(text: str, name: str, json_error: str) -> object:
    """Parsed, never run. numpy prints its scalars as np.str_('a'), and NaN as nan."""

    def value(node: ast.expr | None) -> object:
        match node:
            case ast.Dict(keys, values):
                pairs = {value(key): value(item) for key, item in zip(keys, values)}
                if len(pairs) == len(keys):
                    return pairs
            case ast.Call(ast.Attribute(ast.Name("np")), [argument], []):
                return value(argument)
            case ast.Attribute(ast.Name("np"), "True_" | "False_" as truth):
                return truth == "True_"
            case ast.Name("nan"):
                return None
            case ast.expr():
                return ast.literal_eval(node)
        raise ValueError

    try:
        with warnings.catch_warnings(action="ignore"):
            return value(ast.parse(text, mode="eval").body)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError, OverflowError):
        raise Id3Error(
            f"{name} is not a tree: as JSON, {json_error}; nor is it a printed Python dict "
            "(of up to 99 levels, with no key twice) or Weka's Id3 text for these columns"
        ) from None


def _weka_lines(text: str, columns: Collection[str]) -> list[str]:
    """The tree's own lines, out of all that Weka prints."""
    lines = text.splitlines()
    openings = (": ", *(f"{name} = " for name in columns))
    start = next((at for at, line in enumerate(lines) if line.startswith(openings)), len(lines))
    return list(takewhile(str.strip, lines[start:]))


def _weka(
    lines: Sequence[str], columns: Collection[str], labels: Collection[str], name: str
) -> object:
    if lines[0].startswith(": "):
        return _outcome(lines[0], labels)[1]
    tests = [re.sub(r"^(\| +)*", "", line) for line in lines]
    depths = [line.removesuffix(test).count("|") for line, test in zip(lines, tests)]
    root: dict[str, dict[str, object]] = {}
    path = [root]
    for test, depth, following in zip(tests, depths, [*depths[1:], 0]):
        attribute = max(
            (each for each in columns if test.startswith(f"{each} = ")), key=len, default=None
        )
        if attribute is None or depth >= len(path) or (following <= depth and ": " not in test):
            raise Id3Error(
                f"{name}: {shortened(test)} is not a line of an Id3 tree for these columns"
            )
        rest = test[len(attribute) + 3 :]
        subtree: dict[str, dict[str, object]] = {}
        value, below = (rest, subtree) if following > depth else _outcome(rest, labels)
        path[depth].setdefault(attribute, {})[value] = below
        path[depth + 1 :] = [subtree]
    return root


def _outcome(text: str, labels: Collection[str]) -> tuple[str, str | None]:
    """The value and the label in `value: label`, either of which may hold a colon."""
    for whole in (text, text.rstrip(), re.sub(r" \([\d./]+\)\s*$", "", text)):
        if label := max(
            (each for each in labels if whole.endswith(f": {each}")), key=len, default=""
        ):
            return whole[: -len(label) - 2], label
    value, _, label = text.rstrip().rpartition(": ")
    return value, None if label == "null" else label
