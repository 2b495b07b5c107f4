"""What every lesson says of the tree as a whole."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from attrs import asdict, evolve, frozen

from id3ref.explaining.blocks import Block, Heading, Idea, Picture, Preformatted, left_out
from id3ref.explaining.formulas import Formatter
from id3ref.explaining.lesson import Lesson
from id3ref.explaining.path import why
from id3ref.explaining.sections import PRUNING_IDEA, SHARING_IDEA
from id3ref.explaining.targets import words_for
from id3ref.family.limits import FLAGS, NO_LIMITS
from id3ref.family.outcomes import outcome_of
from id3ref.model import splits_of
from id3ref.rendering.text import text_lines
from id3ref.rendering.words import condition, plural, shown
from id3ref.tree import Tree
from id3ref.values import Row
from id3ref.walking import count_leaves, nodes_of, walk

_EXAMPLES_TRIED = 100  # rows


@frozen
class Overview:
    """The parts of a lesson that are about no single node.

    >>> from id3ref.api import job
    >>> from id3ref.examples import weather
    >>> algorithm, problem, limits = job(weather(), "play", {})
    >>> next(Overview(algorithm.lesson(problem, limits), Formatter()).how_to_read())
    'The tree predicts play. It was learned from 14 training rows, and has 5 leaves.'
    """

    lesson: Lesson
    formatter: Formatter

    def title(self) -> Heading:
        """What is predicted, and by which algorithm."""
        target = shown(self.lesson.problem.target)
        return Heading(f"Predicting {target} with {self.lesson.title}", 1)

    def method(self, worked: int) -> Iterator[Block]:
        """How a tree is grown, and how to read the figures of the `worked` nodes."""
        yield Idea(
            "All the training rows start in one node. Each attribute (a column) is tried, the best "
            "one splits the rows into branches, and the same is done in each branch. A node that "
            "is not split is a leaf."
        )
        digits = plural(self.formatter.digits, "decimal")
        yield f"Figures are rounded to {digits} for print only, or to more where a line needs them."
        if self.lesson.problem.copies:
            yield "Each row counts in proportion to its weight."
        if self.lesson.class_weights:
            yield (
                f"The class weights are {self.formatter.tally(self.lesson.class_weights)}. In the "
                "arithmetic, each row is multiplied by the weight of its label. The tree shows "
                "the real rows."
            )
        nodes = sum(1 for _ in walk(self.lesson.grown))
        if nodes > worked:
            yield left_out(f"the arithmetic of {nodes - worked} of the {nodes} nodes", "max_nodes")

    def how_to_read(self) -> Iterator[Block]:
        """What the finished tree is, for a reader who has not met one."""
        problem, tree = self.lesson.problem, self.lesson.finished
        words = words_for(outcome_of(tree))
        yield (
            f"The tree predicts {shown(problem.target)}. It was learned from "
            f"{plural(len(problem.frame), 'training row')}, and has {_leaves(tree)}."
        )
        yield (
            "Start at the first box. A square box is a split, and names a column: follow the "
            "branch that fits your row's value there. A rounded box is a leaf, and gives the "
            f"prediction: {words.leaf_gives}."
        )
        yield f"The small figures count the training rows that reach a box. {words.box_figure}"
        if self.lesson.class_weights:
            yield "The leaves go by the class weights, so one may give an outnumbered label."
        if any(not visit.tree.counts for visit in walk(tree)):
            yield "A leaf that no training row reached gives the answer of the box above it."
        sharing = {node.attribute for node in nodes_of(tree) if node.blend}
        if any(problem.values(name)[-1] is None for name in sharing):
            yield SHARING_IDEA

    def one_row(self) -> Iterator[Block]:
        """The prediction for one of the training rows, step by step."""
        problem, model = self.lesson.problem, self.lesson.model
        tested = list(dict.fromkeys(split.attribute for split in splits_of(model)))
        row = _example(problem.frame, tested)
        facts = [condition(name, row[name]) for name in tested]
        which = f"the training row with {self.formatter.some(facts)}" if facts else "a training row"
        yield Heading("What it predicts for one row", 2)
        yield f"Take {which}. The prediction for {shown(problem.target)} is:"
        yield Preformatted(why(model, row))
        if isinstance(model, Tree):
            yield "Each line is one step down. In brackets are the training rows that took it too."
        yield f"In truth, this row has {condition(problem.target, row[problem.target])}."

    def size(self) -> Iterator[Block]:
        """Where growing stopped, and what pruning did then."""
        stop = "its rows agreed, or no split was left that the algorithm allows"
        unset, given = asdict(NO_LIMITS), asdict(self.lesson.limits)
        yield Heading("Why the tree has this size", 2)
        yield f"Each branch was grown until {stop}. That gave {_leaves(self.lesson.grown)}."
        for flag in FLAGS:
            if given[flag.name] != unset[flag.name]:
                yield f"One limit was {flag.name} = {given[flag.name]}: {flag.help}."
        splits, kept = self.lesson.splits_grown, self.lesson.splits_kept
        if kept < splits:
            yield PRUNING_IDEA
            yield (
                f"Here pruning kept {kept} of the {plural(splits, 'split')}, "
                f"so the finished tree has {_leaves(self.lesson.finished)}."
            )
        yield from self.lesson.why_this_size(self.formatter)

    def finished_tree(self, most_lines: int) -> Iterator[Block]:
        """The tree as a picture and as an outline."""
        tree = evolve(self.lesson.finished, schema=self.lesson.problem.schema)
        lines = self.lesson.splits_kept + count_leaves(tree)
        yield Heading("The tree", 2)
        yield Picture(tree)
        yield Preformatted("\n".join(islice(text_lines(tree), most_lines)))
        if lines > most_lines:
            yield left_out(plural(lines - most_lines, "more line"), "max_nodes")


def _example(rows: Iterable[Row], tested: Sequence[str]) -> Row:
    """The first row with the fewest missing values, since a whole row is the easiest to follow."""
    first = islice(rows, _EXAMPLES_TRIED)
    return min(first, key=lambda row: sum(row[name] is None for name in tested))


def _leaves(tree: Tree) -> str:
    """Only a finished tree has empty leaves, so it may seem larger than the tree as grown."""
    leaves = count_leaves(tree)
    empty = sum(not below.counts for node in nodes_of(tree) for below in node.branches.values())
    return plural(leaves, "leaf", "leaves") + (f" ({empty} with no rows)" if empty else "")
