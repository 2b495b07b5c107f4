"""A mistake gets its own name, or none."""

from math import log2

import pytest

from id3ref.oracle import check
from id3ref.oracle.diagnosis.wrong_scores import WRONG_ENTROPIES, WRONG_GAINS
from tests.oracle.programs import Textbook, faulty, stopping
from tests.oracle.samples import HOMEWORK, changed, defined


def mistakes(program):
    return list(check(program, cases=["classroom"], shrink=False).mistakes)


@pytest.mark.parametrize("error", [AttributeError("no iteritems"), TypeError("no subscript")])
def test_a_slip_in_the_vote_is_not_called_a_missing_leaf(error):
    def majority(self, rows):
        if len(self.counts(rows)) > 1:
            raise error
        return rows[0][self.target]

    [mistake] = mistakes(faulty(majority=majority, zero_gain="constant"))
    assert "attributes run out" in mistake and repr(error) in mistake and "no leaf" not in mistake


def test_a_crash_on_every_tree_of_one_leaf_is_called_that():
    dividing = "attributes = [name for name in attributes if len(parts(rows, name)) > 1]"
    id3 = defined(changed(HOMEWORK, "if not attributes:", f"{dividing}\n    if not attributes:"))[
        "id3"
    ]

    def program(cases):
        trees = (id3(case.rows, case.attributes, case.target) for case in cases)
        return ({"tree": t} if isinstance(t, dict) else {"error": "no children"} for t in trees)

    assert mistakes(program) == ["it fails when the whole tree is a single leaf: no children"]


def test_a_choice_among_no_attributes_is_called_a_missing_leaf():
    program = faulty(
        stops=lambda self, rows, names, depth: len(self.counts(rows)) == 1,
        choose=lambda self, rows, names: max(names, key=lambda name: self.gain(rows, name)),
    )
    [mistake] = mistakes(program)
    assert "there is no leaf for mixed rows" in mistake


@pytest.mark.parametrize("zero_gain", ["split", "stop"])
def test_a_missing_minus_sign_is_among_the_causes_named(zero_gain):
    program = faulty(impurity=lambda s, rows: -Textbook.impurity(s, rows), zero_gain=zero_gain)
    [mistake] = mistakes(program)
    assert "either" in mistake and "entropy lacks its minus sign" in mistake


@pytest.mark.parametrize("cap", [4, 7])
def test_the_classroom_finds_a_depth_cap(cap):
    assert mistakes(stopping(lambda s, rows, names, depth: depth >= cap)) == [
        f"a depth cap: nothing is split below depth {cap}"
    ]


def figure(models, words, counts):
    [model] = [models[name] for name in models if all(word in name for word in words.split("&"))]
    return model(counts)


@pytest.mark.parametrize(
    "words, expected",
    [
        ("minus sign", 1 / 4 * log2(1 / 4) + 3 / 4 * log2(3 / 4)),
        ("Gini", 3 / 8),
        ("error rate", 1 / 4),
        ("one short", 1 / 2),
        ("each row", 1 / 2 + 9 / 4 * log2(4 / 3)),
        ("one label's&return", 1 / 2),
        ("one label's&+=", 3 / 4 * log2(4 / 3)),
        ("not multiplied", 2 + log2(4 / 3)),
        ("in place of shares", -3 * log2(3)),
    ],
)
def test_wrong_entropies(words, expected):
    assert figure(WRONG_ENTROPIES, words, {"no": 1, "yes": 3}) == pytest.approx(expected)


@pytest.mark.parametrize(
    "words, expected",
    [  # from Quinlan's figures for outlook: 0.940 before, and 0.971, 0 and 0.971 in the branches
        ("plain mean", 0.940 - 2 * 0.971 / 3),
        ("added up", 0.940 - 2 * 0.971),
        ("gain ratio", 0.156),
        ("attribute's values", 1.577),
        ("sign is wrong", -0.247),
        ("instead of the gain", 0.694),
        ("is added,", 0.940 + 0.694),
        ("one branch's&+=", 0.940 - 5 / 14 * 0.971),
    ],
)
def test_wrong_gains(words, expected):
    parts = [{"no": 3, "yes": 2}, {"yes": 4}, {"yes": 3, "no": 2}]
    assert figure(WRONG_GAINS, words, parts) == pytest.approx(expected, abs=0.0015)


def test_stopping_one_attribute_early_is_named_even_if_the_root_may_use_its_last():
    source = changed(HOMEWORK, "if not attributes:", "if len(attributes) <= is_below:")
    source = changed(
        source, "id3(rows, attributes, target)", "id3(rows, attributes, target, is_below=0)"
    )
    learn = defined(changed(source, "rest, target)", "rest, target, 1)"))["id3"]

    def program(cases):
        return ({"tree": learn(case.rows, case.attributes, case.target)} for case in cases)

    assert "one attribute early" in check(program, cases=["classroom"], shrink=False).mistakes[0]
