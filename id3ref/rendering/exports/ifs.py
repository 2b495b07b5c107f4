"""A tree as nested ifs."""

from collections.abc import Iterator

from attrs import frozen

from id3ref.rendering.exports.comparisons import comparison
from id3ref.rendering.exports.stops import RowStop, kind_needed, stops_of
from id3ref.rendering.exports.syntax import Syntax
from id3ref.schema import Schema
from id3ref.tree import Leaf, Node, Tree

_NESTING = 40  # Python allows 100 levels of indentation, so a deeper subtree gets its own function


@frozen
class NestedIfs:
    """Writes one tree as functions. Each gives the row's stop, or the next function.

    >>> from id3ref.rendering.exports.python import PYTHON
    >>> print(*NestedIfs(PYTHON, "_tree").functions(Leaf("yes", {"yes": 4})))
    def _tree(row):
        return _Stop(1, 'yes', {'yes': 4})
    """

    syntax: Syntax
    name: str  # of the root's function
    schema: Schema | None = None  # the tree's
    has_counts: bool = True

    def functions(self, tree: Tree) -> tuple[str, ...]:
        """The root's function, and then any others."""
        root = stops_of(tree)
        written = [self._function(self.name, root)]
        stack = [(root, 0)]
        while stack:
            stop, depth = stack.pop()
            if depth and _is_apart(stop, depth):
                written.append(self._function(self._reference(stop), stop))
            stack += [(below, depth + 1) for below in reversed(list(stop.below.values()))]
        return tuple(written)

    def _function(self, name: str, stop: RowStop) -> str:
        return "\n".join(self.syntax.block(self.syntax.function.format(name), self._body(stop, 0)))

    def _body(self, stop: RowStop, depth: int) -> Iterator[str]:
        syntax = self.syntax
        if depth and _is_apart(stop, depth):
            yield syntax.result.format(self._reference(stop))
            return
        if isinstance(stop.tree, Node):
            yield from self._tests(stop, stop.tree, depth)
        yield syntax.result.format(self._stop(stop))

    def _tests(self, stop: RowStop, node: Node, depth: int) -> Iterator[str]:
        syntax, value = self.syntax, self.syntax.comparisons("value")
        name, kind = syntax.literal(node.attribute), syntax.literal(kind_needed(node, self.schema))
        yield syntax.assignment.format("value", f"_value(row, {name}, {kind})")
        if node.blend:
            blend = syntax.result.format(self._blend(stop))
            yield from syntax.block(syntax.condition.format(value.missing), [blend])
        for branch, below in stop.below.items():
            opening = syntax.condition.format(comparison(branch, value))
            yield from syntax.block(opening, self._body(below, depth + 1))

    def _stop(self, stop: RowStop) -> str:
        number = stop.number if isinstance(stop.tree, Leaf) else None
        fields = [self.syntax.literal(number), self.syntax.literal(stop.tree.label)]
        if self.has_counts:
            fields.append(self.syntax.table(stop.counts))
        return f"_Stop({', '.join(fields)})"

    def _blend(self, stop: RowStop) -> str:
        parts = [below for below in stop.below.values() if below.share]
        pairs = [self.syntax.row([repr(part.share), self._reference(part)]) for part in parts]
        return f"_Blend({self.syntax.row(pairs)})"

    def _reference(self, stop: RowStop) -> str:
        return f"{self.name}_at_{stop.number}" if isinstance(stop.tree, Node) else self._stop(stop)


def _is_apart(stop: RowStop, depth: int) -> bool:
    """Does it have a function of its own? A blend must be able to begin at any node."""
    return isinstance(stop.tree, Node) and (stop.tree.blend or depth % _NESTING == 0)
