"""C4.5's fractional rows: one with a missing value goes down every branch, in part."""

from collections.abc import Mapping
from typing import Protocol, Self, TypeVar

from id3ref.branches import Branch, Split
from id3ref.tree import Leaf
from id3ref.values import add_up, size

TOLERANCE = 1e-6  # J48 takes numbers that are closer than this to be equal


class _Rows(Protocol):
    @property
    def leaf(self) -> Leaf: ...
    def shared(self, share: float, others: Self | None) -> Self: ...


Rows = TypeVar("Rows", bound=_Rows)


def blend(parts: Mapping[Branch, Rows], split: Split) -> Mapping[Branch, Rows]:
    """Share the part whose value is missing among the other parts, by their sizes."""
    if None not in parts:
        return parts
    sizes: dict[Branch, float] = {key: size(part.leaf.counts) for key, part in parts.items()}
    del sizes[None]
    sizes = sizes or dict.fromkeys(split.branches, 1)
    known = add_up(sizes.values())
    return {
        branch: parts[None].shared(rows / known, parts.get(branch))
        if rows / known > TOLERANCE
        else parts[branch]
        for branch, rows in sizes.items()
    }
