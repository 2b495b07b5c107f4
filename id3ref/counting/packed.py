"""Counting every attribute at once, with one big integer as a row of counters.

Each row becomes an integer with one byte for each value of each attribute: 1 for the values that
the row has, and 0 for the rest. The sum of up to 255 rows is then their count for every value.
The bytes lie in planes: the first value of every attribute, then every second value, and so on.

The *cost* of an attribute is n times the entropy that remains after splitting on it, which is
Σ n_v·log n_v − Σ n_vc·log n_vc. The least cost is the greatest gain.
"""

from codecs import charmap_decode, utf_16_le_encode
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate
from math import log2
from operator import itemgetter, sub
from struct import Struct

from id3ref.counting.floats import Cells, float_error, n_log2_n
from id3ref.counting.frame import Column, pick

MOST_VALUES = 32  # wider columns would cost more to pack than to count

# Up to 14 rows, logarithms of primes rounded to 1/684 bit rank all costs exactly as the true ones
# do, ties included. A test tries every table of that size.
EXACT_ROWS = 14
_EXACT_SCALE = 684
_ROOM = 55000  # costs are looked up as characters, which must stay below the surrogates


def _rounded_log(n: int) -> int:
    prime = next((prime for prime in range(2, n + 1) if n % prime == 0), None)
    return round(_EXACT_SCALE * log2(prime)) + _rounded_log(n // prime) if prime else 0


def _scaled_terms(most: int) -> str:
    scale = _ROOM / n_log2_n(most)
    return "".join([chr(round(scale * n_log2_n(n))) for n in range(most + 1)]).ljust(256)


# n·log n for each count, as finely as 16 bits allow for a node of that many rows.
EXACT_TERMS = "".join([chr(n * _rounded_log(n)) for n in range(EXACT_ROWS + 1)]).ljust(256)
_TERMS = {bits: _scaled_terms(2**bits - 1) for bits in range(4, 9)}
_ONLY = [bytes(code) + b"\1" + bytes(255 - code) for code in range(MOST_VALUES)]
_from_bytes = int.from_bytes  # looking up a class method costs as much as calling it


class Packed:
    """Some columns of one table, packed.

    >>> useless, perfect = Column("ab", b"\\0\\1\\0\\1"), Column("ab", b"\\0\\0\\1\\1")
    >>> Packed({"useless": useless, "perfect": perfect}).least([[0, 1], [2, 3]])
    'perfect'
    """

    def __init__(self, columns: Mapping[str, Column]) -> None:
        self._names = list(columns)
        self._codes = [(name, column.codes) for name, column in columns.items()]
        widths = {name: len(column.values) for name, column in columns.items()}
        slots = {name: slot for slot, name in enumerate(sorted(widths, key=lambda n: -widths[n]))}
        planes = [sum(map(code.__lt__, widths.values())) for code in range(max(widths.values()))]
        *starts, self._width = accumulate(planes, initial=0)
        self._fields = {
            name: [at + slots[name] for at in starts[: widths[name]]] for name in widths
        }
        self._planes = [(16 * start, 2 ** (16 * size) - 1) for start, size in zip(starts, planes)]
        self._slots = Struct(f"<{len(columns)}H")
        self._slot_of = [slots[name] for name in columns]
        self._permuted = self._slot_of != sorted(self._slot_of)
        self._rows = self._pack(columns)
        self._terms = _Terms()

    def _pack(self, columns: Mapping[str, Column]) -> list[int]:
        rows: list[int] = []
        width, step = self._width, max(512, 2**17 // self._width)
        for start in range(0, len(columns[self._names[0]].codes), step):
            parts = [bytes(column.codes[start : start + step]) for column in columns.values()]
            matrix = bytearray(width * len(parts[0]))
            for part, fields in zip(parts, self._fields.values()):
                for only, field in zip(_ONLY, fields):
                    matrix[width - 1 - field :: width] = part.translate(only)
            rows += map(int.from_bytes, Struct(f"{width}s" * len(parts[0])).unpack(matrix))
        return rows

    def least(self, groups: Collection[list[int]]) -> str | dict[str, Cells]:
        """The first column of least cost if that is certain, or else the contenders' counts."""
        rows = sum(map(len, groups))
        if len(groups) == 1:  # with one label, every cost is zero
            return self._cells(self._names, groups)
        if rows == 2:  # the first column in which they differ is perfect
            [one], [other] = groups
            for name, codes in self._codes:
                if codes[one] != codes[other]:
                    return name
            return {}
        costs: Sequence[float]
        if rows > 255:
            costs, error = self._float_costs(groups), float_error(rows, self._width * len(groups))
        elif rows > EXACT_ROWS:
            costs = self._rounded_costs(groups, _TERMS[rows.bit_length()])
            # Each count above 1 errs by half a unit at most, in either of two costs.
            error = min(rows, len(self._planes) * (len(groups) + 1))
        else:
            costs, error = self._rounded_costs(groups, EXACT_TERMS), 0
        # A column that beats another cannot be constant. Exact costs need only beat the worst.
        ranked = sorted(costs)
        if len(ranked) > 1 and ranked[0] + error < ranked[1 if error else -1]:
            return self._names[costs.index(ranked[0])]
        limit = ranked[0] + error
        return self._cells([name for name, n in zip(self._names, costs) if n <= limit], groups)

    def _cells(self, names: Iterable[str], groups: Collection[list[int]]) -> dict[str, Cells]:
        cells = list(zip(*map(self._count, groups)))
        return {name: pick(cells, self._fields[name]) for name in names}

    def _rounded_costs(self, groups: Collection[list[int]], terms: str) -> Sequence[int]:
        packed, sizes, costs = self._rows, 0, 0
        for rows in groups:
            if len(rows) == 1:
                sizes += packed[rows[0]]
            else:
                counts = sum(itemgetter(*rows)(packed))
                sizes += counts
                costs -= self._look_up(counts, terms)
        costs += self._look_up(sizes, terms)
        folded = 0
        for shift, mask in self._planes:
            folded += costs >> shift & mask
        slots = self._slots.unpack(folded.to_bytes(self._slots.size, "little"))
        return pick(slots, self._slot_of) if self._permuted else slots

    def _look_up(self, counts: int, terms: str) -> int:
        """Replace every 8-bit count by its 16-bit term, without a loop in Python."""
        text = charmap_decode(counts.to_bytes(self._width, "little"), None, terms)[0]
        return _from_bytes(utf_16_le_encode(text)[0], "little")

    def _float_costs(self, groups: Collection[list[int]]) -> list[float]:
        counts = list(map(self._count, groups))
        sizes = pick(self._terms, list(map(sum, zip(*counts))))
        cells = map(sum, zip(*[pick(self._terms, of_label) for of_label in counts]))
        costs = list(map(sub, sizes, cells))
        return [sum(map(costs.__getitem__, fields)) for fields in self._fields.values()]

    def _count(self, rows: list[int]) -> Sequence[int]:
        parts = [
            sum(pick(self._rows, rows[start : start + 255])).to_bytes(self._width, "little")
            for start in range(0, len(rows), 255)
        ]
        return parts[0] if len(parts) == 1 else list(map(sum, zip(*parts)))


class _Terms(dict[int, float]):
    def __missing__(self, n: int) -> float:
        self[n] = n_log2_n(n)
        return self[n]
