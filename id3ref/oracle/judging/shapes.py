"""What a tree's own splits and leaves say of the algorithm that it should be judged as."""

from collections.abc import Collection, Iterable

from attrs import evolve, frozen

from id3ref.branches import Subset, Threshold
from id3ref.errors import Id3Error
from id3ref.family.criteria import CART, GAIN, GAIN_RATIO, GINI_GAIN, REGRESSION, Criterion
from id3ref.oracle.judging.declared import judged
from id3ref.oracle.judging.leaves import leaf_rule
from id3ref.oracle.judging.place import Task
from id3ref.oracle.trees.claims import Claim, labels_in, splits_in
from id3ref.table.frame import Column
from id3ref.values import is_code, kind_of

_TRUTHS = {"false": 0, "true": 1}


@frozen
class TreeShape:
    """The kinds of split and leaf in a tree of a table."""

    tree: Claim
    task: Task
    cut: frozenset[str]  # the attributes that it tests at thresholds
    listed: frozenset[str]  # those whose values it lists
    is_binary: bool  # it has a split that no ID3 makes
    has_subsets: bool

    def our_criteria(self) -> list[Criterion]:
        """Those by which `build` may have grown it, the likeliest first."""
        if self.is_binary:
            return [CART]
        if self.cut:
            return [GAIN, CART, GINI_GAIN, GAIN_RATIO]
        return [GAIN, GINI_GAIN, GAIN_RATIO, CART]

    def strangers_criteria(self) -> list[Criterion]:
        """Those that another program's tree may be right by. A tree by value must be plain ID3."""
        found = [] if self.is_binary else [GAIN]
        if self.cut or self.is_binary:
            found += [CART, judged(CART, "gain", None)]
        if self._kind(self.task.target) == "number" and (self._has_means or len(found) > 1):
            found.append(REGRESSION)
        if self.has_subsets:  # where there are two values, `!= high` only means `normal`
            found.append(GAIN)
        return found

    def our_tasks(self, criterion: Criterion, measured: Collection[str]) -> list[Task]:
        """Our own trees say which columns were measurements."""
        return self._tasks(criterion, [self._ordered & self.cut.union(measured)])

    def strangers_tasks(self, criterion: Criterion, measured: Collection[str]) -> list[Task]:
        """One for each set of columns that another program may have cut at thresholds."""
        if criterion.binary:
            return self._tasks(criterion, [self._ordered])
        codes = {name for name in self._ordered if _holds_codes(self.task.columns[name])}
        usual = self._ordered - (codes - self.cut.union(measured))
        return self._tasks(criterion, [usual, self._ordered] if self.cut else [frozenset(), usual])

    def _tasks(self, criterion: Criterion, numeric: Iterable[frozenset[str]]) -> list[Task]:
        task = evolve(self.task, criterion=criterion)
        if not leaf_rule(task).has_labels and self._kind(task.target) != "number":
            raise Id3Error(f"regression predicts numbers, but column {task.target!r} holds none")
        texts = sorted(name for name in self.cut if self._kind(name) == "text")
        if texts:
            raise Id3Error(f"the tree cuts {texts[0]!r} at a threshold, but that column holds text")
        return [evolve(task, numeric=sorted(names)) for names in dict.fromkeys(numeric)]

    @property
    def _ordered(self) -> frozenset[str]:
        """The attributes that could be cut, unless the tree only ever lists their values."""
        names = frozenset(self.task.attributes) - (self.listed - self.cut)
        return frozenset(name for name in names if self._kind(name) in ("number", "date", "time"))

    @property
    def _has_means(self) -> bool:
        """Has it a leaf that is no label?"""
        task = self.task
        return not all(task.words.is_cell(task.target, leaf) for leaf in labels_in(self.tree))

    def _kind(self, name: str) -> str | None:
        return kind_of(self.task.columns[name].values[0])


def shape_of(tree: Claim, task: Task) -> TreeShape:
    """Look over every node and leaf of a tree.

    >>> from id3ref.oracle.trees.claims import claim_of
    >>> task = Task({"x": Column([10, 20], [0, 1]), "y": Column("NY", [0, 1])}, ["x"], "y")
    >>> shape_of(claim_of({"x": {"<= 15": "N", "> 15": "Y"}}), task).cut
    frozenset({'x'})
    """
    cut, listed, is_binary, has_subsets = set[str](), set[str](), False, False
    for split in splits_in(tree):
        name = split.attribute
        branches = [task.match(name, key) for key in split.branches if name in task.columns]
        is_binary |= any(map(_is_only_in_cart, branches))
        has_subsets |= any(isinstance(branch, Subset) for branch in branches)
        if any(isinstance(branch, Threshold) for branch in branches):
            cut.add(name)
        elif len(branches) - branches.count(None) > 1:
            listed.add(name)
    columns = {**task.columns, **{name: _as_numbers(task.columns[name]) for name in cut}}
    task = evolve(task, columns=columns)
    return TreeShape(tree, task, frozenset(cut), frozenset(listed), is_binary, has_subsets)


def _is_only_in_cart(branch: object) -> bool:
    if isinstance(branch, Threshold):
        return branch.missing or bool(branch.slack)  # only scikit-learn's thresholds have slack
    return isinstance(branch, Subset)


def _holds_codes(column: Column) -> bool:
    return all(not value or is_code(value) for value in column.values)


def _as_numbers(column: Column) -> Column:
    """scikit-learn cuts True and False as numbers."""
    bits = [_TRUTHS.get(str(value).lower()) for value in column.values]
    return column if None in bits else column.recoded(bits)
