"""The tree in all that a program printed, spelt as the table spells its cells."""

from id3ref.formats.nested import key_of
from id3ref.oracle.judging.place import Task
from id3ref.oracle.trees.keys import Vocabulary


def read_printed(text: str, task: Task) -> object:
    """The nested tree in a program's output. An `Id3Error` says why we cannot be sure of one.

    >>> from id3ref.oracle.running.case import Case
    >>> case = Case("", ["windy"], "y", [{"windy": "TRUE", "y": "N"}, {"windy": "FALSE", "y": "Y"}])
    >>> read_printed("Tree: {'windy': {True: 'N', False: 'Y'}}\\nAccuracy: 1.0", case.root.task)
    {'windy': {'TRUE': 'N', 'FALSE': 'Y'}}
    """
    # Most programs return their tree, so a check does not wait for these readers to load.
    from id3ref.oracle.judging.rounded import first_right, unrounded
    from id3ref.oracle.judging.verdict import Interpretation
    from id3ref.oracle.trees.names import is_numbered, respelt, with_names
    from id3ref.oracle.trees.tree_files import parse_tree

    words = Vocabulary(task.columns, task.target)
    tree = parse_tree(text, "its output", task.columns, task.target)
    named = with_names(tree, task.attributes, words) if is_numbered(tree, task.columns) else [tree]
    trees = [unrounded(task.root, respelt(each, words)) for each in named]
    meant = first_right(trees, lambda each: Interpretation(each, task).is_right())
    return respelt(meant, words, key_of)
