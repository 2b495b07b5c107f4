"""Taking one row down a tree."""

import pytest

import id3ref
from id3ref import Id3Error, Leaf, Node, classify, prediction
from id3ref.branches import Threshold


def test_a_number_that_no_threshold_takes_gets_the_majority():
    low_only = Node("size", {Threshold("<=", 2): Leaf("small")}, "usual")
    assert [classify(low_only, {"size": size}) for size in (2, 3)] == ["small", "usual"]


def test_only_small_whole_numbers_are_codes():
    def node(*values):
        return Node("size", dict.fromkeys(values, Leaf("no")), "no")

    assert prediction.tests_codes(node(1, 2, None))
    assert not prediction.tests_codes(node(1, 200))
    assert not prediction.tests_codes(node("S", "M"))


SIZES = [{"size": size, "y": y} for size, y in zip([1, 1, 2, 2, 2], "NNYYY")]
HALF = {"size": 2.5}


def exported(tree, row):
    module = {}
    exec(id3ref.render(tree, "python"), module)
    return module["classify"](row)


@pytest.mark.parametrize("algorithm", [id3ref.id3_by("gain"), id3ref.c45(prune=False)], ids=repr)
def test_a_fraction_among_declared_categories_is_only_an_unseen_value(algorithm, tmp_path):
    grown = id3ref.build(SIZES, "y", algorithm=algorithm, nominal=["size"])
    id3ref.save(grown, tmp_path / "m.json")
    for tree in grown, id3ref.load(tmp_path / "m.json"):
        assert list(tree.branches) == [1, 2]
        assert classify(tree, HALF) == exported(tree, HALF) == "Y"
        assert id3ref.predict(tree, id3ref.read_table([{"size": "2.5"}], like=tree)) == ["Y"]
        assert id3ref.probabilities(tree, HALF) == {"N": 2 / 5, "Y": 3 / 5}
        assert id3ref.leaf_number(tree, HALF) is None
        assert "size = 2.5 has no branch here" in id3ref.why(tree, HALF)
        assert "round(" not in id3ref.render(tree, "sql", dialect="duckdb", **_complete(tree))


def _complete(tree):
    return {"complete_rows": True} if tree.blend else {}


def _predict(tree, row):
    return id3ref.predict(tree, [row])


@pytest.mark.parametrize(
    "ask", [classify, _predict, id3ref.probabilities, id3ref.leaf_number, id3ref.why]
)
def test_a_fraction_among_undeclared_codes_is_refused(ask):
    with pytest.raises(Id3Error, match=r"'size' is 2.5.*numeric=.*nominal="):
        ask(id3ref.build(SIZES, "y"), HALF)
