"""Paths, small tables and strategies that many tests use."""

import os
from pathlib import Path
from random import Random

import pytest
from hypothesis import strategies as st
from toolz import groupby, valmap

from id3ref import Node, c45, cart, id3_by, read_table
from id3ref.id3 import count_labels, partition
from id3ref.values import merged
from id3ref.walking import walk

ROOT = Path(__file__).parents[1]
GOLDEN = ROOT / "golden"
SHARED = Path(os.environ.get("ID3REF_DATA", ROOT.parent / "shared"))
ALGORITHMS = {"id3": id3_by("gain"), "c45": c45(), "cart": cart()}
ARFF = """
anneal breast-cancer car colic credit-g diabetes glass hypothyroid iris kr-vs-kp labor letter
mushroom nursery segment soybean tic-tac-toe vote zoo
""".split()  # noqa: SIM905
AWKWARD = ['6" nail', "O'Neil", "C:\\new", "a<b&c", "two\nlines", "</script>", "`$x$`|*_#;", "好瓜"]


def outside(name):
    """A table that is not ours to commit."""
    if not (SHARED / "data").is_dir():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("needs the outside tables in ../shared/data")
    return SHARED / "data" / name


def textbook(name):
    return read_table(GOLDEN / "tables" / f"{name}.csv")


def table(text):
    """Rows from "a,b,y: p,u,N q,v,Y*2", in which *2 repeats a row."""
    header, _, body = text.partition(": ")
    rows = []
    for word in body.split():
        cells, _, times = word.partition("*")
        rows += [dict(zip(header.split(","), cells.split(","))) for _ in range(int(times or 1))]
    return rows


def from_counts(*tables):
    """Columns A, B, ... in which tables[i][value][label] rows have that value and label."""
    rows = []
    for label in range(len(tables[0][0])):
        columns = [[f"v{v}" for v, n in enumerate(t) for _ in range(n[label])] for t in tables]
        rows += [{**dict(zip("ABC", cells)), "y": f"c{label}"} for cells in zip(*columns)]
    return rows


def drawn(seed, rows, widths, labels, noise=0.3):
    random = Random(seed)

    def row():
        cells = [random.randrange(width) for width in widths]
        label = (random.randrange(labels) if random.random() < noise else sum(cells[:2])) % labels
        return {**{f"a{at}": f"v{cell}" for at, cell in enumerate(cells)}, "y": label}

    return [row() for _ in range(rows)]


def last(rows):
    return list(rows[0])[-1]


def shape(tree):
    """Splits, leaves and depth."""
    visits = list(walk(tree))
    splits = sum(isinstance(visit.tree, Node) for visit in visits)
    return splits, len(visits) - splits, max(visit.depth for visit in visits)


CELLS = {
    "text": st.sampled_from(["p", "q", "r", None]),
    "awkward": st.sampled_from(AWKWARD),
    "flag": st.sampled_from([True, False, None]),
    "code": st.sampled_from([0, 1, 2, None]),
    "size": st.sampled_from([0.1, 0.7, 0.4, -2.5, 10, 11, 1e-7, 1e22, None]),
}


@st.composite
def mixed_tables(draw, kinds=tuple(CELLS), max_rows=25):
    """Columns named for their kinds, with missing values, and a label y."""
    chosen = draw(st.lists(st.sampled_from(kinds), min_size=1, max_size=4))
    names = [*(f"{kind}{at}" for at, kind in enumerate(chosen)), "y"]
    labels = st.sampled_from(draw(st.sampled_from([["N", "Y"], [0, 1, 2], AWKWARD[:3]])))
    row = st.tuples(*(CELLS[kind] for kind in chosen), labels)
    count = draw(st.integers(1, max_rows))
    return [
        dict(zip(names, cells)) for cells in draw(st.lists(row, min_size=count, max_size=count))
    ]


def tally(rows, attribute, target):
    """The label counts for each value of an attribute."""
    return valmap(lambda part: count_labels(part, target), partition(rows, attribute))


def regroup(counts, split):
    """The label counts in each branch of a split."""
    return valmap(lambda values: merged([counts[v] for v in values]), groupby(split.branch, counts))
