"""A tree as indented lines: typed by a student, or printed by us, Weka or scikit-learn.

A branch is `outlook = sunny`, or just `sunny` below a line that says `outlook`. Its label follows
a colon or an arrow, or stands on a line below.
"""

import re
from collections.abc import Iterator, Mapping
from reprlib import repr as shortened
from typing import NamedTuple

from attrs import evolve

from id3ref.branches import PRESENT
from id3ref.errors import Id3Error
from id3ref.formats.spelling import folded
from id3ref.oracle.keys import matcher, threshold, unquoted
from id3ref.table.frame import Column

_MARGIN = re.compile(r"(?:[\s|│├└─•]|[`+]?--+(?!>)|[-*+](?=\s+[^\s:→])|\d+[.)](?=\s))*")
_SIGN = re.compile(r"\s*(<=|>=|==?(?!>)|[<>≤≥＝]|(?<=\s)(?:is|in)(?=\s))\s*")
_ARROW = re.compile(r"\s*(?:→|⇒|-+>|=+>|[:：]|(?<=\s)then\b|(?<=\s)[-–—=](?=\s))\s*", re.IGNORECASE)
_NOTE = re.compile(r"\s+[(\[]")
_RULE = re.compile(r"(?i)if .* and (.*) then ")
_SCIKIT_LEAF = re.compile(r"(?:weights: \[.*?\] )?class: (.*)|value: \[(.*)\]")
_LONE_LEAF = re.compile(f": |all rows →|{_SCIKIT_LEAF.pattern}")


class Line(NamedTuple):
    """A line without its margin, and the lines that are indented below it."""

    number: int
    indent: int
    text: str
    below: list["Line"]


class Outline:
    """A reader of outlines. The table's own words settle where a name, value or label ends.

    >>> columns = {"windy": Column(["no", "yes"], []), "play": Column(["go", "stay"], [])}
    >>> Outline("", columns, "play").read("Windy?\\n - no -> go\\n - yes\\n     stay")
    {'windy': {'no': 'go', 'yes': 'stay'}}
    """

    def __init__(self, name: str, columns: Mapping[str, Column], target: str) -> None:
        self._name, self._target, self._columns = name, target, columns
        self._match = matcher(columns, target, loose=True)
        self._cells = {name: set(column.values) for name, column in columns.items()}
        numbered = {f"feature_{at}": a for at, a in enumerate(a for a in columns if a != target)}
        self._names = numbered | {folded(name): name for name in columns}

    def read(self, text: str) -> object:
        """The nested form, or None if no line tests a column."""
        roots = self._forest(text.rpartition("=== Classifier model")[2])
        if not roots:
            return None
        is_rounded = text.lstrip().startswith("|--- ")  # as scikit-learn prints thresholds
        top: dict[object, object] = {}
        stack: list[tuple[dict[object, object], object, list[Line], str | None]]
        stack = [(top, None, roots, None)]
        while stack:
            parent, key, lines, attribute = stack.pop()
            first = lines[0]
            if len(lines) == 1 and first.below and (named := self._column(first.text)):
                stack.append((parent, key, first.below, named))
            elif len(lines) == 1 and not attribute and not self._condition(first.text)[0]:
                parent[key] = self._leaf(first)
            else:
                branches: dict[object, object] = {}
                attribute = attribute or self._condition(first.text)[0]
                parent[key] = {attribute: branches}
                for line in lines:
                    value, outcome = self._branch(line, attribute, is_rounded)
                    if value in branches:
                        raise self._error(line, "repeats a branch")
                    branches[value] = outcome
                    stack += [(branches, value, line.below, outcome)] if line.below else []
        return top[None]

    def _forest(self, text: str) -> list[Line]:
        """The tree's own lines, out of all that a program prints around them."""
        path, gap = [Line(0, -1, "", [])], False
        for number, whole in enumerate(re.split(r"\r\n?|\n", text.expandtabs(4)), 1):
            margin = _MARGIN.match(whole)
            indent = margin.end() if margin else 0
            line = Line(number, indent, whole[indent:].rstrip(), [])
            is_test = bool(self._condition(line.text)[0])
            if line.text.startswith("```"):
                continue
            if (rule := _RULE.match(line.text)) and self._condition(rule[1])[0]:
                raise self._error(line, "is a rule; write the tree as an indented outline")
            if len(path) == 1:
                if not (is_test or _LONE_LEAF.match(line.text) or self._column(line.text)):
                    continue
            elif line.text and gap and indent <= path[1].indent and not is_test:
                break
            if not (gap := not line.text):
                while path[-1].indent >= indent:
                    path.pop()
                path[-1].below.append(line)
                path.append(line)
        return path[0].below

    def _column(self, text: str) -> str | None:
        """The attribute that is all there is to a line, but for marks and a note."""
        for each in _without_notes(text):
            bare = re.sub(r"(?i)^(root:|split on|test) +", "", each).strip("[]<>*?:：？ ")
            for name in (each, unquoted(each), bare):
                found = name if name in self._columns else self._names.get(folded(name))
                if found is not None and found != self._target:
                    return found
        return None

    def _condition(self, text: str) -> tuple[str | None, str]:
        """The attribute that a line tests, if it names one, and the rest as a key begins."""
        for sign in _SIGN.finditer(text):
            before, rest = text[: sign.start()], text[sign.end() :]
            name = self._column(before) or self._column(re.sub(r"(?i)^(el|else )?if ", "", before))
            if name:
                return name, f"{sign[1]} {rest}" if sign[1][0] in "<>≤≥" else rest
        return None, text

    def _branch(
        self, line: Line, attribute: str | None, is_rounded: bool
    ) -> tuple[object, str | None]:
        """The key, and either the label or the attribute that the lines below test."""
        name, rest = self._condition(line.text)
        if attribute is None or name not in (None, attribute):
            raise self._error(line, "should test the same column as the lines beside it")
        rest = rest if name else rest.removeprefix("= ")
        rest = re.sub(rf"(?i)(?<=[:>→n] ){re.escape(self._target)} ?= ?", "", rest)  # : play = yes
        cuts = [(rest[: at.start()], rest[at.end() :]) for at in _ARROW.finditer(rest)][::-1]

        def likelihood(cut: tuple[str, str]) -> tuple[bool, ...]:
            value, label = cut
            is_arrow = "→" in rest[len(value) :]
            return self._word(self._target, label)[0], self._word(attribute, value)[0], is_arrow

        if line.below:
            ways = [(v, self._column(end)) for v, end in cuts if not end or self._column(end)]
            is_whole = not ways or self._word(attribute, rest)[0]
            value, outcome = (rest, None) if is_whole else ways[0]
        elif cuts:
            value, label = max(cuts, key=likelihood)
            outcome = self._label(label)
        else:
            raise self._error(line, "needs a label, as in `sunny: no`, or lines below it")
        is_cell, key = self._word(attribute, value)
        if is_rounded and (side := threshold(key)):
            return evolve(side, slack=0.5 / 10 ** len(key.partition(".")[2])), outcome
        return key if is_cell else {"missing": None, "present": PRESENT}.get(key, key), outcome

    def _leaf(self, line: Line) -> str | None:
        if line.below:
            raise self._error(line, "names no column of the table")
        if line.text.startswith("truncated branch"):
            raise self._error(line, "is cut short; give export_text a greater max_depth")
        if found := _SCIKIT_LEAF.fullmatch(line.text):
            return found[1] or found[2]
        ends = [line.text[at.end() :] for at in _ARROW.finditer(line.text)]
        tried = [line.text, line.text.partition("=")[2].strip(), *ends]
        known = [text for text in tried if self._word(self._target, text)[0]]
        return self._label([*known, *ends, line.text][0])

    def _label(self, text: str) -> str | None:
        is_cell, label = self._word(self._target, text)
        return None if label == "null" and not is_cell else label

    def _word(self, column: str, text: str) -> tuple[bool, str]:
        """Is it one of the column's cells? And the word, without quotes or a note of counts."""
        for each in _without_notes(text):
            for word in (each, unquoted(each), each.strip("[]()*")):
                if word and self._match(column, word) in self._cells[column]:
                    return True, word
        return False, unquoted(re.sub(r"(  \(.*| [(\[][^(\[]*\d[^(\[]*)[)\]]$", "", text))

    def _error(self, line: Line, complaint: str) -> Id3Error:
        return Id3Error(f"{self._name}, line {line.number}: {shortened(line.text)} {complaint}")


def _without_notes(text: str) -> Iterator[str]:
    """The text, and then each way to leave off something in brackets at its end."""
    yield text
    if text.endswith((")", "]")):
        yield from reversed([text[: note.start()] for note in _NOTE.finditer(text)])
