"""A read-only mapping. `MappingProxyType` would do, but it neither hashes nor pickles."""

from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class FrozenMap(Mapping[K, V]):
    """An ordered, hashable copy of a mapping.

    >>> FrozenMap({"yes": 9}) == {"yes": 9}
    True
    """

    __slots__ = ("_items", "find")

    def __init__(self, items: Mapping[K, V]) -> None:
        self._items = dict(items)
        self.find = self._items.get  # `get` without a call in Python, for the hottest loop

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)

    def __reduce__(self) -> tuple[object, ...]:
        return FrozenMap, (self._items,)

    # Mapping would supply these, several times slower.
    def items(self) -> ItemsView[K, V]:
        return self._items.items()

    def values(self) -> ValuesView[V]:
        return self._items.values()
