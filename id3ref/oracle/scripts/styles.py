"""Which lines of a program's output are its tree, and which are its working or its predictions.

Lines of one kind have the same words of the program's own around those of the table. Tables whose
trees we know show which kinds make up the tree.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from attrs import frozen

from id3ref.oracle.trees.mentions import Lexicon
from id3ref.oracle.trees.sightings import TextLine

LineKind: TypeAlias = frozenset[str]

MOST_KINDS = 14  # that are tried in every combination of up to three
MOST_READ = 2_000_000  # characters, in all the styles that are tried on some outputs
_ROW: LineKind = frozenset(["(a row of the table)"])
_OWN_WORD = re.compile(r"[^\W\d]+|</|(?<=\d)\.(?=\d)")  # also a closing tag and a decimal point
_WORD = re.compile(r"\w[\w-]*")


@frozen
class PrintStyle:
    """How a program prints its tree.

    >>> from id3ref.oracle.trees.keys import Vocabulary
    >>> from id3ref.table.frame import Column
    >>> columns = {"sky": Column(["sun"], []), "wind": Column([], []), "go": Column(["no"], [])}
    >>> style = PrintStyle(left_out=frozenset([frozenset(["Best"])]), has_child_first=True)
    >>> style.tree_lines("Best: sky\\nsky\\n  no (sun)", Lexicon(Vocabulary(columns, "go")))
    ['sky', '  (sun) no']
    """

    kept: frozenset[LineKind] = frozenset()  # the kinds that are seen in its trees
    left_out: frozenset[LineKind] = frozenset()  # those that are not needed to read them
    has_child_first: bool = False  # as in `yes (sunny)`, where the branch's value comes last

    def tree_lines(self, text: str, lexicon: Lexicon) -> list[str]:
        """The lines that may be the tree's. One of a kind that is new to us stays."""
        lines = [line for line in text.splitlines() if kind_of(line, lexicon) not in self.left_out]
        lines = ["" if self._is_a_count(line, lexicon) else line for line in lines]
        return [_turned(line, lexicon) for line in lines] if self.has_child_first else lines

    def _is_a_count(self, line: str, lexicon: Lexicon) -> bool:
        """Such as `Accuracy: 100.0`, which could be read as a branch if it has the same margin."""
        if words_in(line, lexicon):
            return False
        own_words = frozenset(_OWN_WORD.findall(line))
        return bool(own_words) and own_words in self.left_out


@lru_cache(maxsize=10_000)  # Each line is looked at for each style.
def words_in(line: str, lexicon: Lexicon) -> Sequence[str]:
    """The table's names and cells in a line.

    >>> from id3ref.oracle.trees.keys import Vocabulary
    >>> from id3ref.table.frame import Column
    >>> words_in("Class: no", Lexicon(Vocabulary({"go": Column(["no"], [])}, "go")))
    ('no',)
    """
    return tuple(each.word for each in lexicon.mentions(TextLine(0, 0, line)))


@lru_cache(maxsize=10_000)
def kind_of(line: str, lexicon: Lexicon) -> LineKind | None:
    """The program's own words in a line. A line with none of the table's has no kind.

    >>> from id3ref.oracle.trees.keys import Vocabulary
    >>> from id3ref.table.frame import Column
    >>> columns = {"sky": Column([], []), "go": Column(["no"], [])}
    >>> kind_of("Gain(sky) = 1", Lexicon(Vocabulary(columns, "go")))
    frozenset({'Gain'})
    """
    words = words_in(line, lexicon)
    if not words:
        return None
    if _is_row(words, lexicon):
        return _ROW
    return frozenset(_OWN_WORD.findall(line)) - frozenset(_OWN_WORD.findall(" ".join(words)))


def _is_row(words: Sequence[str], lexicon: Lexicon) -> bool:
    """Is it the header, or has it a value for each attribute and no name?"""
    names = {lexicon.column(word) for word in words}
    if len(words) < len(lexicon.words.columns) - 1 or len(words) < 2:
        return False
    return names == {None} or names == set(lexicon.words.columns)


def _turned(line: str, lexicon: Lexicon) -> str:
    first, *others = words_in(line, lexicon) or [""]
    if not others:
        return line
    margin, _, rest = line.partition(first)
    return f"{margin}{rest.lstrip()} {first}"


def styles_of(texts: Sequence[str], lexicon: Lexicon) -> Iterator[PrintStyle]:
    """Each choice of the kinds of line that may make up a tree: the fewest first, then the last.

    >>> from id3ref.oracle.trees.keys import Vocabulary
    >>> from id3ref.table.frame import Column
    >>> lexicon = Lexicon(Vocabulary({"sky": Column([], []), "go": Column(["no"], [])}, "go"))
    >>> next(styles_of(["Best: sky\\nTree: sky no"], lexicon)).left_out
    frozenset({frozenset({'Best'})})
    """
    lines = [line for text in texts for line in text.splitlines()]
    every = [kind_of(line, lexicon) for line in lines]
    # In another run, `Leaves: 2` may have a number that is one of the table's words.
    counting = [frozenset(_OWN_WORD.findall(line)) for line in lines if re.search(r"\d", line)]
    kinds = [kind for kind in dict.fromkeys(every) if kind is not None]
    likely = [kind for kind in reversed(kinds) if kind != _ROW][:MOST_KINDS]
    few = [chosen for count in (1, 2, 3) for chosen in combinations(likely, count)]
    neighbours = [
        likely[start : start + count]
        for count in range(4, len(likely) + 1)
        for start in range(len(likely) - count + 1)
    ]
    # Each style reads the texts again, so a program that prints very much is tried in few.
    choices = [*few, *neighbours][: MOST_READ // max(sum(map(len, texts)), 1)]
    for has_child_first in (False, True):
        for kept in map(frozenset, [*choices, kinds]):
            yield PrintStyle(kept, frozenset([*kinds, *counting]) - kept, has_child_first)


def names_printed(texts: Sequence[str], values: Collection[str]) -> list[str]:
    """What a program calls each column, from a tree for each that tests only that column.

    The name is made of the words that the column's text has more often than any other has.

    >>> names_printed(["Tree: sky colour 0 1", "Tree: wind 0 1"], ["0", "1"])
    ['sky colour', 'wind']
    """
    counts = [Counter(_WORD.findall(text)) for text in texts]

    def name_in(text: str, own: Counter[str]) -> str:
        others = [each for each in counts if each is not own]
        rising = [w for w in own if w not in values and all(own[w] > each[w] for each in others)]
        word = "|".join(map(re.escape, rising))
        names = [found[0] for found in re.finditer(rf"\b(?:{word})(?: (?:{word}))*\b", text)]
        return max(names, key=len, default="")

    return list(map(name_in, texts, counts))
