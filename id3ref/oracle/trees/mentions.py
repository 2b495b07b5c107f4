"""The table's own words in a line of text, whatever stands between them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from attrs import evolve, frozen

from id3ref.frozen_map import FrozenMap
from id3ref.oracle.trees.keys import Vocabulary
from id3ref.oracle.trees.sightings import TextLine
from id3ref.values import Value, spell

NO_LABEL = ("null", "None", "undefined")  # as programs print an empty branch
_PIECE = re.compile(r"\w+(?:\.\w+)*|\S")
_MOST_PIECES = 24  # in one name or cell


@frozen
class Mention:
    """One of the table's names or cells, where it stands in the text."""

    word: str
    line: TextLine


@frozen(slots=False, eq=False)
class Lexicon:
    """It finds a table's words, and says what each of them is.

    >>> from id3ref.table.frame import Column
    >>> columns = {"sky": Column(["clear", "light rain"], []), "go": Column(["no", "yes"], [])}
    >>> line = TextLine(1, 0, 'if (sky == "light rain") { return No; }')
    >>> [each.word for each in Lexicon(Vocabulary(columns, "go")).mentions(line)]
    ['sky', 'light rain', 'No']
    """

    words: Vocabulary

    @cached_property
    def _names(self) -> Mapping[str, Value]:
        return _by_spelling(self.words.columns)

    @cached_property
    def _cells(self) -> Mapping[str, Mapping[str, Value]]:
        columns = self.words.columns
        return FrozenMap({name: _by_spelling(columns[name].values) for name in columns})

    @cached_property
    def _every_word(self) -> frozenset[str]:
        return frozenset(NO_LABEL).union(self._names, *self._cells.values())

    @cached_property
    def _most_pieces(self) -> int:
        return min(_MOST_PIECES, max(len(_PIECE.findall(word)) for word in self._every_word))

    def mentions(self, line: TextLine) -> list[Mention]:
        """From left to right, taking the longest word at each point."""
        pieces, found, position = list(_PIECE.finditer(line.text)), [], 0
        for index, first in enumerate(pieces):
            if first.start() >= position:
                lasts = reversed(pieces[index : index + self._most_pieces])
                texts = (line.text[first.start() : last.end()] for last in lasts)
                word = next(filter(self._is_word, texts), "")
                if word:
                    found.append(Mention(word, line))
                    position = first.start() + len(word)
        return found

    def _is_word(self, text: str) -> bool:
        return text in self._every_word or _folded(text) in self._every_word

    def column(self, word: str) -> str | None:
        """The column that a word names, if any."""
        name = self._names.get(word) or self._names.get(_folded(word))
        return name if isinstance(name, str) else None

    def is_in(self, column: str, word: str) -> bool:
        """Is it one of a column's cells?"""
        return word in self._cells[column] or _folded(word) in self._cells[column]

    def cell(self, column: str, word: str) -> Value:
        """The cell that it is."""
        cells = self._cells[column]
        return cells[word] if word in cells else cells[_folded(word)]

    def is_label(self, word: str) -> bool:
        """Is it a cell of the target?"""
        return self.is_in(self.words.target, word)

    def is_value(self, word: str) -> bool:
        """Is it a cell of any attribute?"""
        return any(self.is_in(name, word) for name in self._cells if name != self.words.target)

    def marks(self, line: TextLine) -> str:
        """The notation of a line, with `w` in place of each of the table's words."""
        text = line.text
        for each in self.mentions(line):
            text = re.sub(rf"(?<!\w){re.escape(each.word)}(?!\w)", "w", text, count=1)
        return text

    def has_label(self, line: TextLine) -> bool:
        """Does a line mention a label?"""
        return any(self.is_label(each.word) for each in self.mentions(line))

    def has_value(self, line: TextLine) -> bool:
        """Does a line mention a value of an attribute?"""
        return any(self.is_value(each.word) for each in self.mentions(line))

    def without_the_table(self, lines: Sequence[TextLine]) -> list[TextLine]:
        """With blank lines in place of a copy of the table, which many programs print first."""
        echoed = set[int]()
        for index, line in enumerate(lines):
            rows = self._rows_from(lines[index + 1 :]) if self._is_header(line) else []
            if rows:
                echoed.update(each.number for each in [line, *rows])
        return [evolve(line, text="") if line.number in echoed else line for line in lines]

    def _is_header(self, line: TextLine) -> bool:
        if self.words.target not in line.text:
            return False
        names = [self.column(each.word) for each in self.mentions(line)]
        return len(names) == len(self._cells) > 1 and set(names) == set(self._cells)

    def _rows_from(self, lines: Iterable[TextLine]) -> list[TextLine]:
        rows = []
        for line in lines:
            words = [each.word for each in self.mentions(line)]
            if len(words) >= len(self._cells) and not any(map(self.column, words)):
                rows.append(line)
            elif words:
                break
        return rows


def _folded(word: str) -> str:
    """In a single letter, case tells the column `y` from the label `Y`."""
    return word.lower() if len(word) > 1 else word


def _by_spelling(values: Iterable[Value]) -> Mapping[str, Value]:
    exact = {spell(value).strip(): value for value in values}
    return FrozenMap({**{_folded(word): value for word, value in exact.items()}, **exact})
