"""What a run's output says of a case: its tree, its crash, or that we cannot be sure."""

from collections.abc import Mapping, Sequence

from attrs import evolve, field, frozen

from id3ref.errors import Id3Error
from id3ref.frozen_map import FrozenMap
from id3ref.oracle.judging.place import Task
from id3ref.oracle.judging.printed import read_printed
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.protocol import Answer, Reply, Trouble
from id3ref.oracle.scripts.runs import Output
from id3ref.oracle.scripts.styles import PrintStyle, kind_of, words_in
from id3ref.oracle.trees.claims import claim_of, splits_in
from id3ref.oracle.trees.coverage import by_value, covers_every_row
from id3ref.oracle.trees.keys import Vocabulary
from id3ref.oracle.trees.mentions import NO_LABEL, Lexicon
from id3ref.table.frame import Column

_NO_LONE_LEAF = "it prints no tree where the tree is a single leaf"


@frozen
class _PrintedPath:
    """Some tests, and the labels that are printed after them."""

    tests: Mapping[str, object]  # the value of each attribute
    labels: frozenset[object]


@frozen
class OutputReader:
    """It knows the words of a program's own table, and how the program prints and ends.

    >>> case = Case("", ["sky"], "go", [{"sky": "sun", "go": "yes"}, {"sky": "rain", "go": "no"}])
    >>> lexicon = Lexicon(Vocabulary(case.root.task.columns, "go"))
    >>> OutputReader(lexicon).answer(case, Output("sky (sun yes) (rain no)"))
    {'tree': {'sky': {'sun': 'yes', 'rain': 'no'}}}
    """

    lexicon: Lexicon
    style: PrintStyle = field(factory=PrintStyle)
    usual_troubles: frozenset[str] = frozenset()  # It has these even where its tree is right.

    def answer(self, case: Case, output: Output) -> Answer:
        """A crash after the whole tree is printed, as on a row to predict, is not the tree's."""
        try:
            answer: Reply = {"tree": self.tree(case, output)}
        except Id3Error as error:
            answer = self._one_path(case, self._lines(output)) or {"unread": str(error)}
        tree = answer.get("tree")
        if is_whole(tree, case) or _is_right_leaf(tree, case):
            return answer
        return self.new_trouble(output) or answer

    def tree(self, case: Case, output: Output) -> object:
        """The tree that it printed or saved. An `Id3Error` says why we are sure of none."""
        text, task = "\n".join(self._lines(output)), case.root.task
        try:
            tree = read_printed(text, task)
        except Id3Error:  # It may print a branch for each value that it knows of.
            tree = read_printed(text, self._with_every_value(task))
        tree = by_value(tree, task.columns)
        for split in splits_in(claim_of(tree)):
            for key in split.branches:
                if key not in self.lexicon.words.cells.get(split.attribute, ()):
                    raise Id3Error(f"it has a branch {key!r}, which is no value of its attribute")
        return tree

    def new_trouble(self, output: Output) -> Trouble | None:
        """The first thing to go wrong that does not always."""
        new = (each for each in output.troubles if each.signature not in self.usual_troubles)
        return next(new, None)

    def _lines(self, output: Output) -> list[str]:
        return list(map(self._decided, self.style.tree_lines(output.text, self.lexicon)))

    def _decided(self, line: str) -> str:
        """A leaf that only lists its rows' labels, as in `play = {yes, no}`, has no label."""
        lexicon = self.lexicon
        words = [w for w in words_in(line, lexicon) if lexicon.column(w) != lexicon.words.target]
        is_list = len(set(words)) == len(words) > 1 and not any(map(str.isdigit, line))
        if not is_list or kind_of(line, lexicon) not in self.style.kept:
            return line
        are_labels = all(lexicon.is_label(w) and not lexicon.is_value(w) for w in words)
        before_them, _, _ = line.partition(words[0])
        return before_them.rstrip("{[(\"'") + "null" if are_labels else line

    def _with_every_value(self, task: Task) -> Task:
        def widened(name: str, column: Column) -> Column:
            values = dict.fromkeys([*column.values, *self.lexicon.words.columns[name].values])
            return Column(tuple(values), column.codes)

        return evolve(task, columns={name: widened(name, c) for name, c in task.columns.items()})

    def _one_path(self, case: Case, lines: Sequence[str]) -> Reply | None:
        """A tree with one leaf has no shape to know it by: only its tests, and then its label."""
        path = self._path_in(lines, case)
        if not path:
            return None
        if not path.tests and not path.labels and not case.root.can_gain:
            return {"unsupported": _NO_LONE_LEAF}
        if len(path.labels) != 1 or any(name in case.root.dividing for name in path.tests):
            return None
        [tree] = path.labels
        is_familiar = all(kind_of(line, self.lexicon) in {None, *self.style.kept} for line in lines)
        if not is_familiar and not _is_right_leaf(tree, case):
            return None  # A line of a new kind may say something else.
        for name, value in reversed(list(path.tests.items())):
            tree = {name: {value: tree}}
        return {"tree": tree}

    def _path_in(self, lines: Sequence[str], case: Case) -> _PrintedPath | None:
        """The tests and the labels in some lines, or None if a word is left over."""
        lexicon = self.lexicon
        tests: dict[str, object] = {}
        labels: set[object] = set()
        waiting = None  # an attribute whose value has not yet come
        for word in (word for line in lines for word in words_in(line, lexicon)):
            if lexicon.column(word) in case.attributes:
                waiting = lexicon.column(word)
            elif waiting and lexicon.is_in(waiting, word) and not labels:
                tests[waiting] = lexicon.cell(waiting, word)
                waiting = None
            elif lexicon.is_label(word):
                labels.add(lexicon.cell(case.target, word))
            elif word in NO_LABEL:
                labels.add(None)
            elif not lexicon.column(word):
                return None
        if waiting and (tests or labels):
            return None
        return _PrintedPath(FrozenMap(tests), frozenset(labels))


def _is_right_leaf(tree: object, case: Case) -> bool:
    return tree in list(case.root.majority) and not case.root.can_gain


def is_whole(tree: object, case: Case) -> bool:
    """Is it a split, in which every row reaches a leaf?

    >>> case = Case("", ["a"], "y", [{"a": "p", "y": "N"}, {"a": "q", "y": "Y"}])
    >>> is_whole({"a": {"p": "N", "q": "N"}}, case), is_whole({"a": {"p": "N"}}, case)
    (True, False)
    """
    words = Vocabulary(case.root.task.columns, case.target)
    return isinstance(tree, Mapping) and covers_every_row(tree, words)
