"""Whether a tree that was read from text has a branch for every row of the table.

If it has not, we may have failed to read a part of it.
"""

from collections.abc import Mapping, Sequence

from id3ref.branches import Branch, Subset, Threshold
from id3ref.oracle.trees.claims import Claim, ClaimedSplit, claim_of
from id3ref.oracle.trees.keys import Vocabulary, gist, is_missing, ordered, threshold
from id3ref.table.frame import Column
from id3ref.values import Value, spell


def covers_every_row(tree: object, words: Vocabulary) -> bool:
    """Does every row reach a leaf? Missing values are left for the judge.

    >>> words = Vocabulary({"a": Column("pq", [0, 1]), "y": Column("NY", [0, 1])}, "y")
    >>> [covers_every_row({"a": below}, words) for below in ({"p": "N", "q": "Y"}, {"p": "N"})]
    [True, False]
    """
    every_row = range(len(words.columns[words.target].codes))
    stack: list[tuple[Claim, Sequence[int]]] = [(claim_of(tree), every_row)]
    while stack:
        claim, rows = stack.pop()
        if not isinstance(claim, ClaimedSplit) or claim.attribute not in words.columns:
            continue
        column = words.columns[claim.attribute]
        codes = {column.codes[row] for row in rows}
        unplaced = {code for code in codes if not is_missing(column.values[code])}
        for key, subtree in claim.branches.items():
            branch = words.match(claim.attribute, key)
            taking = {code for code in codes if _may_take(branch, column.values[code])}
            stack.append((subtree, [row for row in rows if column.codes[row] in taking]))
            unplaced -= taking
        if unplaced:
            return False
    return True


def by_value(tree: object, columns: Mapping[str, Column]) -> object:
    """The same nested tree, with values for the sides of a threshold that lies between two.

    A column of two values is split in the same way by a threshold as by a branch for each.

    >>> by_value({"a": {"<= 0.5": "N", "> 0.5": "Y"}}, {"a": Column("01", [])})
    {'a': {'0': 'N', '1': 'Y'}}
    """
    claim = claim_of(tree)
    if not isinstance(claim, ClaimedSplit) or claim.attribute not in columns:
        return tree
    values = columns[claim.attribute].values

    def value_of(key: object) -> object:
        side = None if key in values else threshold(str(key))
        taken = [value for value in values if side and _may_take(side, value)]
        return taken[0] if len(taken) == 1 and len(values) == 2 else key

    below = {value_of(key): by_value(each.given, columns) for key, each in claim.branches.items()}
    return {claim.attribute: below} if len(below) == len(claim.branches) else tree


def _may_take(branch: Branch, cell: Value) -> bool:
    """The cell may still be the text of a file. If we cannot order it, it may go either way."""
    if isinstance(branch, Threshold):
        amount = ordered(spell(cell))
        return not is_missing(cell) if amount is None else amount in branch
    values = branch.values if isinstance(branch, Subset) else [branch]
    return cell in values or gist(cell) in map(gist, values)
