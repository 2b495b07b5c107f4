"""A tree in a notation that we do not know, read from the order of the table's own words.

Whatever marks a program prints, it names an attribute, then a value, and then a label or the next
attribute. Without the marks we cannot tell a missing branch from one that we failed to read, so
only a complete tree counts: one that has a branch for every row.
"""

import re
from collections.abc import Iterator, Sequence

from attrs import define, field

from id3ref.oracle.trees.mentions import NO_LABEL, Lexicon, Mention
from id3ref.oracle.trees.paths import LeafPath, PathTest, tree_of
from id3ref.oracle.trees.sightings import Doubt, Sighting, TextLine, Unreadable, span
from id3ref.values import Value

# The order of words cannot show a test that is denied, has an alternative, or is a threshold.
_CHANGES_MEANING = re.compile(
    r"""
      \b(?: not | unless | except | ne | neq )\b | n't\b | [!~] [=(\w] | <> | /= | [¬≠∉]
    | \b or \b | \|\| | ∨
    | [<>]= | [≤≥] | \bw \s* < \s* ["']? w\b
    """,
    re.IGNORECASE | re.VERBOSE,
)


@define
class _Open:
    """A node that is still being read."""

    attribute: str
    path: tuple[PathTest, ...]
    rows: Sequence[int]
    below: dict[Value, "_Open | None"] = field(factory=dict)  # None stands for a leaf
    indent: int | None = None  # of the line that has its first value


class _Reader:
    """It takes one word after another, for as long as they can belong to one tree."""

    def __init__(self, lexicon: Lexicon, root: str) -> None:
        self._lexicon, self._columns = lexicon, lexicon.words.columns
        self._root = _Open(root, (), range(len(self._columns[root].codes)))
        self._open = [self._root]  # from the root down to the node that was last spoken of
        self._is_named = True  # that node's attribute was the last word
        self._value: Mention | None = None  # the value that is waiting for its subtree
        self._reached = 0  # how many rows have a leaf so far
        self._is_default = False  # the last word was None, as a key for all other values
        self.paths: list[LeafPath] = []
        self.leaves = 0  # how many have been read, with those for all other values

    def take(self, mention: Mention) -> bool:
        """Can this be the next word of the tree?"""
        if self._value:
            value, self._value = self._value, None
            return self._take_subtree(value, mention)
        if self._is_default:
            self._is_default = False
            self.leaves += 1
            return self._lexicon.is_label(mention.word)
        if node := self._owner(mention):
            self._close_below(node)
            node.indent = mention.line.indent if node.indent is None else node.indent
            self._value, self._is_named = mention, False
            return True
        if mention.word in NO_LABEL:
            self._is_default = True
            return True
        named = [
            node for node in self._open if node.attribute == self._lexicon.column(mention.word)
        ]
        if named:
            self._close_below(named[-1])
            self._is_named = True
        return bool(named)

    @property
    def is_complete(self) -> bool:
        """Do the paths so far lead every row to a leaf? One path alone may be any list of words."""
        return len(self.paths) > 1 and self._reached == len(self._root.rows) > 0

    def _take_subtree(self, value: Mention, mention: Mention) -> bool:
        node, word, lexicon = self._open[-1], mention.word, self._lexicon
        key = lexicon.cell(node.attribute, value.word)
        path, name = (*node.path, PathTest(node.attribute, key)), lexicon.column(word)
        rows = [row for row in node.rows if self._cell(node.attribute, row) == key]
        if not rows and self._is_next_branch(mention):  # A branch with no rows needs no label.
            node.below[key] = None
            return self.take(mention)
        if name and name != lexicon.words.target:
            # A program that prints one path to a line comes this way more than once.
            child = node.below.setdefault(key, _Open(name, path, rows))
            if child is None or child.attribute != name:
                return False
            self._open.append(child)
            self._is_named = True
            return True
        if key in node.below or not (lexicon.is_label(word) or word in NO_LABEL):
            return False
        label = lexicon.cell(lexicon.words.target, word) if lexicon.is_label(word) else None
        node.below[key] = None
        self._reached += len(rows)
        self.leaves += 1
        self.paths.append(LeafPath(path, label, mention.line))
        return True

    def _is_next_branch(self, mention: Mention) -> bool:
        lexicon, word = self._lexicon, mention.word
        tested = [node.attribute for node in self._open]
        is_theirs = lexicon.column(word) in tested or any(lexicon.is_in(a, word) for a in tested)
        return is_theirs and not lexicon.is_label(word)

    def _owner(self, mention: Mention) -> _Open | None:
        """The node that a value is a branch of: by its indentation, and then by need."""
        lexicon, word = self._lexicon, mention.word
        if self._is_named:
            return self._open[-1] if lexicon.is_in(self._open[-1].attribute, word) else None
        nodes = [node for node in reversed(self._open) if lexicon.is_in(node.attribute, word)]
        free = [node for node in nodes if lexicon.cell(node.attribute, word) not in node.below]
        aligned = [node for node in free if node.indent == mention.line.indent] or free
        return next(filter(self._lacks_a_branch, aligned), next(iter(aligned), None))

    def _lacks_a_branch(self, node: _Open) -> bool:
        return any(self._cell(node.attribute, row) not in node.below for row in node.rows)

    def _close_below(self, node: _Open) -> None:
        self._open = self._open[: len(node.path) + 1]

    def _cell(self, name: str, row: int) -> Value:
        return self._columns[name].values[self._columns[name].codes[row]]


def trees_by_word_order(lines: Sequence[TextLine], lexicon: Lexicon) -> Iterator[Sighting | Doubt]:
    """Every complete tree, or a doubt where the words around one may belong to it.

    >>> from id3ref.oracle.trees.keys import Vocabulary
    >>> from id3ref.table.frame import Column
    >>> words = Vocabulary({"a": Column("pq", [0, 1]), "y": Column("NY", [0, 1])}, "y")
    >>> lines = [TextLine(1, 0, "(a (p N) (q Y))")]
    >>> [each.tree for each in trees_by_word_order(lines, Lexicon(words))]
    [{'a': {'p': 'N', 'q': 'Y'}}]
    """
    every = [each for line in lines for each in lexicon.mentions(line)]
    mentions = [each for each in every if not _only_names_target(each.word, lexicon)]
    start = 0
    while start < len(mentions):
        root, end = lexicon.column(mentions[start].word), start + 1
        if root and root != lexicon.words.target:
            reader = _Reader(lexicon, root)
            end = _read(reader, mentions, start)
            if reader.is_complete:
                yield _sighting(reader.paths, mentions, range(start, end), lines, lexicon)
        start = end


def _sighting(
    paths: Sequence[LeafPath],
    mentions: Sequence[Mention],
    used: range,
    lines: Sequence[TextLine],
    lexicon: Lexicon,
) -> Sighting | Doubt:
    first, last = mentions[used[0]].line, mentions[used[-1]].line
    hangs = used.start > 0 and _hangs_from(mentions[used.start - 1], first, lines, lexicon)
    runs_on = used.stop < len(mentions) and _runs_on(mentions[used.stop], first, last, lexicon)
    if hangs or runs_on:
        complaint = "may be part of a larger tree; put blank lines before and after the tree"
        return Doubt(str(Unreadable(first, complaint)), span(first, last), is_serious=True)
    # A list of rows gives every attribute for every label.
    names = [lexicon.column(mentions[index].word) for index in used]
    may_be_rows = all(
        names.count(name) >= len(paths)
        for name in set(lexicon.words.columns) - {lexicon.words.target}
    )
    for line in lines:
        if line.number in span(first, last) and _CHANGES_MEANING.search(lexicon.marks(line)):
            complaint = "has a test that we cannot read; write each as `outlook = sunny`"
            doubt = str(Unreadable(line, complaint))
            return Doubt(doubt, span(line, line), is_serious=not may_be_rows)
    return Sighting(tree_of(paths), span(first, last), is_weak=may_be_rows)


def _only_names_target(word: str, lexicon: Lexicon) -> bool:
    is_cell = lexicon.is_label(word) or lexicon.is_value(word)
    return lexicon.column(word) == lexicon.words.target and not is_cell


def _read(reader: _Reader, mentions: Sequence[Mention], start: int) -> int:
    """Give the reader words while it takes them. The result is the index after its last leaf."""
    end = start + 1
    for index in range(start + 1, len(mentions)):
        leaves = reader.leaves
        if not reader.take(mentions[index]):
            break
        if reader.leaves > leaves:
            end = index + 1
    return end


def _hangs_from(
    before: Mention, first: TextLine, lines: Sequence[TextLine], lexicon: Lexicon
) -> bool:
    """May the word before a tree be the branch, or the label, of a larger one?"""
    between = [line for line in lines if before.line.number < line.number < first.number]
    is_below = before.line.indent < first.indent and all(line.text for line in between)
    if between:
        return is_below and lexicon.is_value(before.word)
    return is_below or lexicon.is_value(before.word) or lexicon.is_label(before.word)


def _runs_on(after: Mention, first: TextLine, last: TextLine, lexicon: Lexicon) -> bool:
    """May the word after a tree be part of it, in a way that we did not understand?"""
    if after.line.number > last.number + 1:
        return False
    if after.line == last or after.line.indent > first.indent:
        return True
    return lexicon.is_value(after.word) and not lexicon.is_label(after.word)
