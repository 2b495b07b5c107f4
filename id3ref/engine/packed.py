"""Counting every attribute at once, with one big integer as a row of counters.

Each row becomes an integer with one *field* for each value of each attribute: 1 for the values
that the row has, and 0 for the rest. A sum of rows is then their count for every value. The
fields lie in planes: the first value of every attribute, then every second value, and so on.
"""

from codecs import charmap_decode, utf_16_le_encode
from collections.abc import Collection, Sequence
from itertools import accumulate
from operator import itemgetter, mul
from struct import Struct

from id3ref.engine.criteria import Vectors
from id3ref.engine.entropy import EXACT_ROWS, EXACT_TERMS, n_log2_n
from id3ref.table.frame import Column, pick

MOST_VALUES = 64  # wider columns would cost more to pack than to count

_ROOM = 55000  # costs are looked up as characters, which must stay below the surrogates


def _scaled_terms(most: int) -> str:
    scale = _ROOM / n_log2_n(most)
    return "".join([chr(round(scale * n_log2_n(n))) for n in range(most + 1)]).ljust(256)


# n·log n for each count, as finely as 16 bits allow for a node of that many rows.
_EXACT = "".join(map(chr, EXACT_TERMS)).ljust(256)
_TERMS = {bits: _scaled_terms(2**bits - 1) for bits in range(4, 9)}
_ONLY = [bytes(code) + b"\1" + bytes(255 - code) for code in range(MOST_VALUES)]
_from_bytes = int.from_bytes  # looking up a class method costs as much as calling it


def field_size(masses: Sequence[int] | None) -> int:
    """The bytes in a field that can hold all the masses. Plain rows are added 255 at a time.

    >>> field_size(None), field_size([1, 2]), field_size([10**6])
    (1, 2, 4)
    """
    if masses is None:
        return 1
    needed = sum(masses).bit_length() // 8 + 1
    return next((size for size in (2, 4, 8) if size >= needed), needed)


class Packed:
    """Some columns of one table, packed once for each layer of masses; None counts rows.

    >>> useless, perfect = Column("ab", b"\\0\\1\\0\\1"), Column("ab", b"\\0\\0\\1\\1")
    >>> Packed([useless, perfect], [None]).shortlist([[0, 1], [2, 3]], 4)
    [1]
    """

    def __init__(self, columns: Sequence[Column], layers: Sequence[Sequence[int] | None]) -> None:
        widths = [len(column.values) for column in columns]
        widest_first = sorted(range(len(widths)), key=lambda at: -widths[at])
        self._slot_of = sorted(range(len(widths)), key=widest_first.__getitem__)
        planes = [sum(map(code.__lt__, widths)) for code in range(max(widths))]
        *starts, self._width = accumulate(planes, initial=0)
        self._fields = [[at + slot for at in starts[:n]] for slot, n in zip(self._slot_of, widths)]
        self.of_column = [itemgetter(*fields) for fields in self._fields]
        self._planes = [(16 * start, 2 ** (16 * size) - 1) for start, size in zip(starts, planes)]
        self._slots = Struct(f"<{len(columns)}H")
        self._permuted = self._slot_of != sorted(self._slot_of)
        self._layers = [self._layer(columns, masses) for masses in layers]
        self.rows = self._layers[0][0]

    def _layer(
        self, columns: Sequence[Column], masses: Sequence[int] | None
    ) -> tuple[list[int], int, Struct | None]:
        """The packed rows, the bytes in a field, and how to take a sum apart."""
        if masses is None:
            return self._pack(columns, 1), 1, None
        size = field_size(masses)
        form = {2: "H", 4: "I", 8: "Q"}.get(size, f"{size}s")
        weighted = list(map(mul, self._pack(columns, size), masses))
        return weighted, size, Struct("<" + form * self._width)

    def _pack(self, columns: Sequence[Column], size: int) -> list[int]:
        rows: list[int] = []
        width = self._width * size
        step = max(512, 2**17 // width)
        for start in range(0, len(columns[0].codes), step):
            parts = [bytes(column.codes[start : start + step]) for column in columns]
            matrix = bytearray(width * len(parts[0]))
            for part, fields in zip(parts, self._fields):
                for only, field in zip(_ONLY, fields):
                    matrix[width - 1 - field * size :: width] = part.translate(only)
            rows += map(int.from_bytes, Struct(f"{width}s" * len(parts[0])).unpack(matrix))
        return rows

    def vectors(self, groups: Collection[list[int]]) -> Vectors:
        """For each layer and group, the mass in every field."""
        found: list[Sequence[int]] = []
        for packed, size, form in self._layers:
            for rows in groups:
                if form is not None:
                    masses = form.unpack(sum(pick(packed, rows)).to_bytes(form.size, "little"))
                    found.append(
                        [_from_bytes(each, "little") for each in masses] if size > 8 else masses
                    )
                elif len(rows) < 256:
                    found.append(sum(pick(packed, rows)).to_bytes(self._width, "little"))
                else:  # a field of one byte holds only 255 rows
                    sums = [
                        sum(pick(packed, rows[at : at + 255])) for at in range(0, len(rows), 255)
                    ]
                    found.append(
                        list(map(sum, zip(*[n.to_bytes(self._width, "little") for n in sums])))
                    )
        return found

    def shortlist(self, groups: Collection[list[int]], rows: int) -> Sequence[int]:
        """Among up to 255 plain rows, the columns that may be the first of greatest gain."""
        terms = _EXACT if rows <= EXACT_ROWS else _TERMS[rows.bit_length()]
        packed, sizes, cells = self.rows, 0, 0
        for members in groups:
            if len(members) == 1:  # its terms are all 0
                sizes += packed[members[0]]
            else:
                counts = sum(itemgetter(*members)(packed))
                sizes += counts
                cells += self.looked_up(counts, terms)
        # Σ T(n_v) − Σ T(n_vc) is least where the gain is greatest, and 0 only for pure parts.
        costs = self.folded(self.looked_up(sizes, terms) - cells)
        least = min(costs)
        if not least or (rows <= EXACT_ROWS and least < max(costs)):
            return [costs.index(least)]
        # Each count above 1 errs by half a unit at most, in either of two costs.
        limit = least + min(rows, len(self._planes) * (len(groups) + 1))
        return [at for at, cost in enumerate(costs) if cost <= limit]

    def looked_up(self, fields: int, terms: str) -> int:
        """With a 16-bit term for each 8-bit field. Decoding does that without a loop in Python."""
        text = charmap_decode(fields.to_bytes(self._width, "little"), None, terms)[0]
        return _from_bytes(utf_16_le_encode(text)[0], "little")

    def folded(self, fields: int) -> Sequence[int]:
        """The sum of each column's 16-bit fields."""
        total = 0
        for shift, mask in self._planes:
            total += fields >> shift & mask
        slots = self._slots.unpack(total.to_bytes(self._slots.size, "little"))
        return pick(slots, self._slot_of) if self._permuted else slots
