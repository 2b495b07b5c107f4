"""The tables and scalars of pandas, polars and numpy, which id3ref reads without importing."""

import subprocess
import sys
from datetime import date

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn import metrics

from id3ref import (
    Id3Error,
    as_rows,
    build,
    c45,
    c50,
    cart,
    classify,
    entropy,
    evaluate,
    predict,
    probabilities,
    to_dict,
)
from id3ref.estimators import TreeClassifier
from id3ref.evaluation import stratified_folds
from id3ref.examples import weather
from tests.support import ROOT, outside
from tests.table.samples import LISTS, NAMES, TREE, assert_is_weather

FRAME = pd.DataFrame(weather())
TYPED = """
import csv
from dataclasses import dataclass
from functools import partial
from typing import TypedDict

import pandas as pd

import id3ref
from id3ref import Algorithm, Evaluation, Leaf, Node, Row, Tree, Value, Verdict, id3


class Day(TypedDict):
    outlook: str
    play: bool


@dataclass
class Night:
    outlook: str


def leaves(tree: Tree) -> int:
    match tree:
        case Leaf():
            return 1
        case Node(_, branches):
            return sum(map(leaves, branches.values()))


days: list[Day] = [{"outlook": "sunny", "play": True}]
plain = [{"outlook": "sunny", "size": 1.5}]
frame = pd.DataFrame(days)
algorithm: Algorithm = id3ref.cart(alpha="auto")
weights = {"yes": 2}
tree = id3ref.build(days, "play", algorithm=algorithm, class_weight=weights, max_depth=2)
id3ref.build(frame, "play"), id3ref.build(frame.to_dict("records"), "play")
id3ref.build(csv.DictReader([]), "play"), id3ref.build(plain, "size")
label: Value = id3ref.classify(tree, days[0])
labels: list[Value] = id3ref.predict(tree, [Night("clear")])
id3ref.why(tree, frame.iloc[0]), id3ref.probabilities(tree, plain[0])
rows: list[Row] = [*id3ref.as_rows([["sunny", 1]], columns=["outlook", "play"])]
bits: float = float(id3.gain(rows, "outlook", "play")) + id3ref.entropy(frame["play"])
result: Evaluation = id3ref.cross_validate(days, "play", learn=partial(id3ref.build, min_leaf=2))
verdict: Verdict = id3ref.verify(tree, days, "play")
id3ref.explain(frame, "play", algorithm=id3ref.c45()), id3ref.prune(tree, frame, "play")
"""


@pytest.mark.parametrize(
    "rows, first",
    [
        (FRAME, FRAME.iloc[0]),
        (FRAME.astype("category").set_axis(range(14, 0, -1)), weather()[0]),
        (pl.DataFrame(weather()), pl.DataFrame(weather()).row(0, named=True)),
        (FRAME.to_records(index=False), FRAME.to_records(index=False)[0]),
        (list(FRAME.itertuples(index=False)), next(FRAME.itertuples())),
        ([row for _, row in FRAME.iterrows()], FRAME.iloc[0]),
    ],
    ids=["pandas", "categories", "polars", "numpy records", "itertuples", "iterrows"],
)
def test_tables(rows, first):
    assert_is_weather(rows, first)


def test_arrays_and_series():
    assert build(as_rows(np.array(LISTS), columns=FRAME.columns), "play") == TREE
    assert as_rows(pd.DataFrame(LISTS))[0] == dict(zip("01234", LISTS[0]))
    assert as_rows(FRAME, columns=NAMES[3:])[0] == {"windy": "FALSE", "play": "no"}
    for labels in (FRAME["play"], FRAME["play"].to_numpy(), pl.DataFrame(weather())["play"]):
        assert round(entropy(labels), 3) == 0.94


@pytest.mark.parametrize(
    "cells, plain",
    [
        (np.array([10, 20], dtype="uint8"), [10, 20]),
        (np.array([0.5, 1.5, np.nan], dtype="float32"), [0.5, 1.5, None]),
        (np.array([False, True]), [False, True]),
        (np.array(["p", "q"]), ["p", "q"]),
        (
            np.array(["2024-03-01", "2024-03-04", "NaT"], dtype="datetime64[ns]"),
            [date(2024, 3, 1), date(2024, 3, 4), None],
        ),
        (
            pd.to_datetime(["2024-03-01", "2024-03-04", None]),
            [date(2024, 3, 1), date(2024, 3, 4), None],
        ),
        (pd.array([0, 1, None], dtype="Int64"), [0, 1, None]),
        (pd.array([False, True, None], dtype="boolean"), [False, True, None]),
        (pd.array(["p", "q", None], dtype="string"), ["p", "q", None]),
    ],
    ids=lambda each: str(getattr(each, "dtype", "")),
)
def test_scalars(cells, plain):
    labels = np.arange(len(plain))
    expected = build([{"x": x, "y": y} for y, x in enumerate(plain)], "y")
    rows = [{"x": x, "y": y} for x, y in zip(cells, labels)]
    for table in (rows, pd.DataFrame({"x": cells, "y": labels})):
        assert repr(build(table, "y")) == repr(expected)
        assert predict(expected, table) == list(labels)
    assert [classify(expected, row) for row in rows] == list(labels)


def test_categories_of_pandas():
    codes, labels = [10001, 60601, 94103] * 4, list("NYN") * 4
    frame = pd.DataFrame({"zip": pd.Categorical(codes), "y": labels})
    halves = [training for training, _ in stratified_folds(frame, "y", folds=2)]
    for rows in (frame, as_rows(frame), *halves):
        assert to_dict(build(rows, "y", algorithm=c45(prune=False, min_leaf=1))) == {
            "zip": {10001: "N", 60601: "Y", 94103: "N"}
        }
    for X in (frame[["zip"]], frame[["zip"]].set_axis([0], axis=1)):
        assert list(TreeClassifier("id3").fit(X, labels).tree_.branches) == codes[:3]
    doses = build(frame.assign(y=pd.Categorical([1.5, 2.5, 1.5] * 4)), "y")
    assert (doses.label, doses.schema.columns["zip"].kind) == (1.5, "number")
    ordered = frame.assign(zip=frame["zip"].cat.as_ordered())
    assert list(to_dict(build(ordered, "y"))["zip"]) == ["<= 35301", "> 35301"]


def test_numpy_options():
    options = {"max_depth": np.int64(1), "min_gain": np.float32(0), "min_leaf": np.uint8(2)}
    tree = build(FRAME, np.str_("play"), algorithm=cart(alpha=np.float32(0.01)), **options)
    assert to_dict(tree) == {"outlook": {("overcast",): "yes", ("rainy", "sunny"): "no"}}


def test_neither_is_imported():
    code = (
        "import sys, id3ref; [getattr(id3ref, name) for name in id3ref.__all__];"
        "print({'numpy', 'pandas', 'polars', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    "checker", [["mypy", "--strict", "--config-file="], ["pyright", "--pythonpath", sys.executable]]
)
def test_ordinary_typed_code_passes(checker, file):
    command = [sys.executable, "-m", *checker, file(TYPED, "user.py")]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_what_pandas_makes_of_a_frame_is_taken_for_what_it_is():
    frame = pd.DataFrame(weather())
    assert as_rows(frame.to_dict()) == as_rows(frame.to_dict("series")) == weather()
    for counts in (frame.play.value_counts(), frame.groupby("play").size()):
        with pytest.raises(Id3Error, match="look like counts"):
            entropy(counts)
    assert entropy(frame.set_index("outlook").play) == entropy(weather(), "play")


def test_bins_are_categories_however_a_row_is_taken():
    ages = pd.Series([1, 4, 7, 9, None])
    frame = pd.DataFrame({"age": pd.cut(ages, [-np.inf, 5, 10]), "y": list("aabbc")})
    tree = build(frame, "y")
    assert to_dict(tree) == {"age": {"(-inf, 5]": "a", "(5, 10]": "b", None: "c"}}
    assert classify(tree, {"age": pd.Interval(5, 10)}) == classify(tree, frame.iloc[2]) == "b"
    assert len(build(frame.assign(age=pd.qcut(ages, 2)), "y").branches) == 3


def test_masked_cells_are_missing():
    cells = np.ma.array([[1, 5], [2, 6]], mask=[[0, 1], [0, 0]])
    rows = [{"a": 1, "b": None}, {"a": 2, "b": 6}]
    assert as_rows(cells, columns=["a", "b"]) == as_rows(dict(zip("ab", cells.T))) == rows


def test_arrow_tables_and_duckdb_relations():
    shuffled = pd.DataFrame(weather()).iloc[[3, 0, 7]]
    assert as_rows(pa.Table.from_pandas(shuffled)) == as_rows(shuffled)
    with pytest.raises(Id3Error, match="have one name"):
        as_rows(pa.table([[1], [2]], names=["a", "a"]))
    relation = duckdb.sql("select * from (values ('p', 1), ('q', 2)) as t(a, y)")
    assert to_dict(build(relation, "y")) == {"a": {"p": 1, "q": 2}}
    assert predict(build(relation, "y"), relation) == [1, 2]


def test_the_ranking_figures_are_scikit_learns():
    frame = pd.read_csv(outside("real/stroke.csv")).drop(columns="id")
    tree = build(frame[::2], "stroke", algorithm=cart(), max_depth=4, class_weight="balanced")
    result, true = evaluate(tree, frame[1::2], "stroke"), frame.stroke[1::2]
    risks = [probabilities(tree, row)[1] for row in as_rows(frame[1::2])]
    assert result.auc(1) == pytest.approx(metrics.roc_auc_score(true, risks))
    assert result.brier == pytest.approx(metrics.brier_score_loss(true, risks))


@pytest.mark.parametrize("algorithm", [c45(), c50(), cart()], ids=repr)
def test_a_float32_is_one_number_however_its_row_is_taken_from_the_frame(algorithm):
    """`to_dict` leaves no trace of the type, so rounding a float32 would part it from its row."""
    numbers, labels = [99.1, 100.3, 101.1, 102.1] * 6, list("aabb" * 6)
    frame = pd.DataFrame({"x": np.array(numbers, "float32"), "y": labels})
    tree = build(frame, "y", algorithm=algorithm)
    scalars = [{"x": x} for x in frame["x"].to_numpy()]
    for rows in frame, scalars, frame.to_dict("records"):
        assert predict(tree, rows) == labels
