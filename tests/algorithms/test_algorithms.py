"""What holds for every member of the family."""

import pickle
from copy import deepcopy

import pytest

from id3ref import (
    Id3Error,
    Leaf,
    build,
    c45,
    cart,
    choose_best,
    cross_validate,
    evaluate,
    gain_ratio,
    id3_by,
    importance,
    regression,
)
from id3ref.evaluation import stratified_split
from id3ref.examples import weather
from tests.support import ALGORITHMS, table


def test_each_criterion_makes_its_own_choice():
    for criterion, text in {
        "gain_ratio": "a,b,y: p,u,N q,v,Y r,u,N r,u,Y",
        "gini": "a,b,y: p,v,N p,v,Y*2 q,u,N q,v,Y*2 r,u,Y",
    }.items():
        assert build(table(text), "y").attribute == "a"
        assert build(table(text), "y", algorithm=id3_by(criterion)).attribute == "b"


def test_an_algorithm_shows_its_name():
    assert [repr(each) for each in ALGORITHMS.values()] == [
        f"<algorithm {n}>" for n in ("gain", "c45", "cart")
    ]


def test_gain_ratio_ties_and_zeros():
    rows = table("a,b,y: p,u,N p,u,N q,v,Y r,v,M")  # each is a function of the label: ratio 1
    for order in (["a", "b"], ["b", "a"]):
        assert (
            build(rows, "y", attributes=order, algorithm=id3_by("gain_ratio")).attribute == order[0]
        )
    assert gain_ratio(table("a,y: p,N p,Y"), "a", "y") == 0
    xor = table("a,b,y: f,f,N f,t,Y t,f,Y t,t,N")
    assert build(xor, "y", algorithm=id3_by("gain_ratio"), zero_gain="stop") == Leaf(
        "N", {"N": 2, "Y": 2}
    )


def test_importance_of_weather():
    # 14 × 0.2467 bits at the root and 5 × 0.9710 at each node below, of 14 × 0.9403 in all.
    expected = {"outlook": 0.26242, "humidity": 0.36879, "windy": 0.36879}
    assert importance(build(weather(), "play")) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    "call",
    [
        lambda: c45(confidence=0.6),
        lambda: c45(min_leaf=0),
        lambda: cart(alpha=-1),
        lambda: cart(alpha=[1]),
        lambda: importance(Leaf(1, {1: 1}), criterion="error"),
        lambda: id3_by("entropy"),
        lambda: cross_validate(weather(), "play", folds=15),
        lambda: stratified_split(weather(), "play", test=0.001),
        lambda: evaluate(Leaf("1"), [{"y": 1}], "y"),
        lambda: evaluate(Leaf("1"), [{"y": None}], "y"),
    ],
)
def test_bad_options(call):
    with pytest.raises(Id3Error):
        call()


def test_choose_best_under_each_algorithm():
    for algorithm in ALGORITHMS.values():
        assert choose_best(weather(), None, "play", algorithm=algorithm) == "outlook"
        assert choose_best(table("a,y: p,N p,Y"), None, "y", algorithm=algorithm) is None


def test_both_ends_of_the_range_of_confidence_are_allowed():
    assert [c45(confidence=level).confidence for level in (1e-9, 0.5)] == [1e-9, 0.5]


@pytest.mark.parametrize("copied", [deepcopy, lambda given: pickle.loads(pickle.dumps(given))])
def test_a_copy_of_regression_still_predicts_means(copied):
    rows = [{"x": "a", "y": 1}, {"x": "a", "y": 1}, {"x": "a", "y": 4}]
    assert build(rows, "y", algorithm=copied(regression())).label == 2
