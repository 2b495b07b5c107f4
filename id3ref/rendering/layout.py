"""A tidy layout: subtrees sit as close as their outlines allow, each parent over its middle."""

from collections.abc import Sequence
from typing import NamedTuple


class _Contour(NamedTuple):
    """Where some boxes begin and end on each level, from their top level down."""

    starts: tuple[float, ...] = ()
    ends: tuple[float, ...] = ()

    def moved(self, distance: float) -> "_Contour":
        starts = tuple(start + distance for start in self.starts)
        return _Contour(starts, tuple(end + distance for end in self.ends))

    def clearance(self, following: "_Contour") -> float:
        """How far another contour must move to be past this one on every level."""
        return max((end - start for end, start in zip(self.ends, following.starts)), default=0)

    def beside(self, following: "_Contour") -> "_Contour":
        """The two together. Below the shallower one, the deeper gives both edges."""
        starts = self.starts + following.starts[len(self.starts) :]
        return _Contour(starts, following.ends + self.ends[len(following.ends) :])

    def under(self, breadth: float) -> "_Contour":
        """With one more box on top, whose centre is at 0."""
        return _Contour((-breadth / 2, *self.starts), (breadth / 2, *self.ends))


def centres(parents: Sequence[int], breadths: Sequence[float]) -> list[float]:
    """The centre of each box along its level, from 0.

    `parents` are those of all boxes but the root, and a box comes after its parent.

    >>> centres([0, 0], [10, 20, 40])
    [25.0, 10.0, 40.0]
    """
    children: list[list[int]] = [[] for _ in breadths]
    for box, parent in enumerate(parents, 1):
        children[parent].append(box)

    contours: dict[int, _Contour] = {}
    offsets: dict[int, float] = {}  # from the centre of the parent
    for box in reversed(range(len(breadths))):
        row, shifts = _packed([contours.pop(child) for child in children[box]])
        middle = shifts[-1] / 2 if shifts else 0
        offsets |= {child: shift - middle for child, shift in zip(children[box], shifts)}
        contours[box] = row.moved(-middle).under(breadths[box])

    found = [-min(contours[0].starts)]
    for box, parent in enumerate(parents, 1):
        found.append(found[parent] + offsets[box])
    return found


def _packed(subtrees: Sequence[_Contour]) -> tuple[_Contour, list[float]]:
    """Subtrees side by side, and how far each has moved."""
    row, shifts = _Contour(), []
    for subtree in subtrees:
        shifts.append(row.clearance(subtree))
        row = row.beside(subtree.moved(shifts[-1]))
    return row, shifts
