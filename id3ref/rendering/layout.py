"""A tidy layout: subtrees sit as close as their outlines allow, each parent over its middle."""

from collections.abc import Sequence
from operator import sub


def centres(parents: Sequence[int], breadths: Sequence[float]) -> list[float]:
    """The centre of each box along its level, from 0. `parents` are those of all but the root.

    >>> centres([0, 0], [10, 20, 40])
    [25.0, 10.0, 40.0]
    """
    children: list[list[int]] = [[] for _ in breadths]
    for box, parent in enumerate(parents, 1):
        children[parent].append(box)
    offsets = [0.0] * len(breadths)  # from the parent's centre
    outlines: dict[int, tuple[list[float], list[float]]] = {}  # a subtree's two ends at each level
    for box in reversed(range(len(breadths))):
        starts, ends, shift = list[float](), list[float](), 0.0
        for child in children[box]:
            lows, highs = outlines.pop(child)
            offsets[child] = shift = max(map(sub, ends, lows), default=0)
            starts += [low + shift for low in lows[len(starts) :]]
            ends[: len(highs)] = [high + shift for high in highs]
        half, middle = breadths[box] / 2, shift / 2
        for child in children[box]:
            offsets[child] -= middle
        outlines[box] = [-half, *(x - middle for x in starts)], [half, *(x - middle for x in ends)]
    found = [-min(outlines[0][0])]
    for parent, offset in zip(parents, offsets[1:]):
        found.append(found[parent] + offset)
    return found
