"""A head start for tables of a few words: one code book for all columns, and one look-up a batch.

The cells are then read in the order that they lie in memory, and no batch is transposed.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, islice
from typing import TypeVar

from id3ref.table.frame import Encoder, pick
from id3ref.values import Value

Item = TypeVar("Item")

_BATCH_CELLS = 4096  # they stay in the cache
_WORDS = {str, type(None)}  # among other types, cells of different kinds can be equal


def encode_words(
    rows: Iterator[Item], width: int, cells_of: Callable[[list[Item]], Iterable[Sequence[Value]]]
) -> tuple[list[Encoder], Iterator[Item]]:
    """An encoder for each column, and the rows that are left from the first that do not suit.

    >>> (first, second), left = encode_words(iter(["ab", "bb"]), 2, iter)
    >>> first.column(), second.column().values, list(left)
    (Column(values=('a', 'b'), codes=b'\\x00\\x01'), ('b',), [])
    """
    book, codes = defaultdict[Value, int](count().__next__), bytearray()
    while batch := list(islice(rows, min(256, _BATCH_CELLS // width + 1) if codes else 8)):
        known, cells = len(book), list[Value]()
        try:
            for row in cells_of(batch):
                cells += row
            more = bytearray(pick(book, cells))
        except (LookupError, TypeError, ValueError):  # a bad row or cell, or a 257th word
            break
        if len(book) > known and not _WORDS.issuperset(map(type, book)):
            break
        codes += more
    words = list(book)
    return [_encoder(words, codes[at::width]) for at in range(width)], chain(batch, rows)


def _encoder(words: Sequence[Value], codes: bytearray) -> Encoder:
    """With a book of its own. Deleting the words that are known soon leaves no more to find."""
    own, rest = b"", codes
    while rest:
        own += bytes(dict.fromkeys(rest[:24]))
        rest = rest.translate(None, own)
    renumbered = codes.translate(bytes.maketrans(own, bytes(range(len(own)))))
    return Encoder(pick(words, own), renumbered)
