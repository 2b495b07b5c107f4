"""What the judge finds, and what it says, node by node."""

import pytest

from id3ref.oracle.case import Case
from id3ref.oracle.judge import Fault, judge
from id3ref.oracle.replies import findings
from tests.support import from_counts, table

T = "a,b,y: p,u,N p,v,Y*2 q,u,N q,v,N*3 q,w,N"
B = {"b": {"u": "N", "v": "Y"}}
SPLIT, ONE = "a,y: p,N q,Y", {"a": {"p": "N", "q": "Y"}}
TIED = "m,z,a,b,y: p,p,p,p,N q,q,q,q,Y"
NEAR = from_counts([[8, 11], [9, 11], [29, 32]], [[7, 9], [9, 12], [30, 33]])  # B by 6.5e-13


def found(rows, tree, ask=(), exact=False, **extra):
    """Each finding as "rule @ path: words"."""
    rows = table(rows) if isinstance(rows, str) else rows
    names = list(rows[0])[:-1]
    case = Case("", names, "y", rows, [dict(zip(names, query)) for query in ask])

    def line(each):
        path = "-" if each.place is None else "".join(value for _, value in each.place.path)
        words = each.message if isinstance(each, Fault) else " | ".join(each.policies)
        return f"{each.rule} @ {path}: {words}"

    return list(map(line, findings(case, {"tree": tree, **extra}, exact)))


def under_p(subtree):
    return {"a": {"p": subtree, "q": "N"}}


def with_w(subtree):
    return under_p({"b": B["b"] | {"w": subtree}})


@pytest.mark.parametrize(
    "tree, expected",
    [
        (under_p(B), "absent-value @ p: no branch"),
        (with_w(None), "absent-value @ p: null"),
        (with_w("Y"), "absent-value @ p: the parent's majority"),
        (
            with_w("N"),
            "empty-branch @ p: no row takes its branch 'w', which gives 'N' but should be absent, null or 'Y'",
        ),
        (
            with_w({}),
            "empty-branch @ p: no row takes its branch 'w', which gives {} but should be absent, null or 'Y'",
        ),
        (under_p({"b": {}}), "every-value @ p: it has no branch for b = 'u', which rows here have"),
        (
            under_p({"a": {"p": "Y"}}),
            "fresh-attribute @ p: it splits on 'a', which is tested above; allowed is 'b'",
        ),
        (
            under_p({"y": {}}),
            "fresh-attribute @ p: it splits on 'y', which is not an attribute; allowed is 'b'",
        ),
        (under_p("Y"), "no-early-leaf @ p: it is a leaf, but could gain by a split on 'b'"),
        (
            under_p(["Y"]),
            "tree-shape @ p: a node is {attribute: {value: subtree}}, not ['Y']; a leaf is a bare label",
        ),
        ({"a": {"q": B, "p": "Y"}}, "pure-leaf @ q: it splits on 'b', but should be the leaf 'N'"),
        ({"a": {"q": "Y", "p": "Y"}}, "majority-label @ q: its label is 'Y', but should be 'N'"),
        ({"a": {"q": None, "p": B}}, "majority-label @ q: its label is None, but should be 'N'"),
        (B, "greatest-gain @ : it splits on 'b', but the gain of 'a' is greater"),
    ],
)
def test_one_finding(tree, expected):
    assert found(T, tree) == [expected]


@pytest.mark.parametrize(
    "rows, tree, expected",
    [
        (SPLIT, ONE, []),
        ("a,y: p,Y q,Y", "Y", []),
        (
            "a,y: 1,0 true,1",
            {"a": {1: 0}},
            ["every-value @ : it has no branch for a = 'true', which rows here have"],
        ),
        (
            "a,y: 2,0 true,1",
            {"a": {2: 0, True: 1, "zz": 0}},
            ["absent-value @ : the parent's majority"],
        ),
        (
            "a,y: 1,N 2,Y",
            {"a": {1: "N", "1": "N"}},
            [
                "tree-shape @ -: two of the keys [1, '1'] under 'a' spell the same cell; if the program keeps them apart, use --verbatim"
            ],
        ),
        ("a,y: (),N 2,Y", {"a": {(): "N", 2: "Y"}}, []),
        (
            "y: N Y*2",
            {"y": {}},
            [
                "fresh-attribute @ : it splits on 'y', which is not an attribute; allowed is nothing: this should be a leaf"
            ],
        ),
        (
            "y: " + " ".join("abcdefgh"),
            "z",
            [
                "majority-label @ : its label is 'z', but should be "
                + " or ".join(map(repr, "abcdefgh"))
            ],
        ),
        (
            "y: " + " ".join("abcdefghi"),
            "z",
            [
                "majority-label @ : its label is 'z', but should be "
                + " or ".join([*map(repr, "abcdefgh"), "..."])
            ],
        ),
        (TIED, {"m": ONE["a"]}, ["attribute-tie @ : first column"]),
        (TIED, {"z": ONE["a"]}, ["attribute-tie @ : last name"]),
        (TIED, {"a": ONE["a"]}, ["attribute-tie @ : first name"]),
        (TIED, {"b": ONE["a"]}, ["attribute-tie @ : last column"]),
        ("a,b,y: p,p,N q,q,Y", ONE, ["attribute-tie @ : first column | first name"]),
        ("y: M Z A B", "M", ["label-tie @ : first seen"]),
        ("y: M Z A B", "Z", ["label-tie @ : last in sorted order"]),
        ("y: M Z A B", "A", ["label-tie @ : first in sorted order"]),
        ("y: M Z A B", "B", ["label-tie @ : last seen"]),
        ("y: A B", "A", ["label-tie @ : first in sorted order | first seen"]),
        ("a,y: p,N p,Y*2 q,N q,Y*2", "Y", ["zero-gain @ : stops"]),
        ("k,y: c,N c,Y*2", "Y", []),
        ("k,y: c,N c,Y*2", {"k": {"c": "Y"}}, ["constant-split @ : splits"]),
        (
            "k,a,y: c,p,N c,p,Y*2 c,q,N c,q,Y*2",
            {"a": {"p": "Y", "q": "Y"}},
            ["constant-split @ : never splits", "zero-gain @ : splits"],
        ),
        (
            "k,a,y: c,p,N c,q,Y",
            {"k": {"c": ONE}},
            ["greatest-gain @ : it splits on 'k', but the gain of 'a' is greater"],
        ),
    ],
)
def test_choices_and_spellings(rows, tree, expected):
    assert found(rows, tree) == expected


def test_rounding_is_a_choice_only_within_a_billionth_of_a_bit():
    assert found(NEAR, {"A": {}})[0] == "rounding @ : picks a gain just below the best"
    tiny = from_counts([[100, 101], [101, 102]])  # 4.3e-10
    assert found(tiny, "c1") == ["rounding @ : takes a tiny gain for zero"]
    assert found(from_counts([[70, 71], [71, 72]]), "c1")[0].startswith("no-early-leaf")  # 1.8e-9


def test_a_fault_knows_its_claim_and_what_was_tested_before():
    case = Case("", ["a", "b"], "y", table(T))
    *_, fault = findings(case, {"tree": {"a": {"p": B, "q": "Y"}}}, exact=False)
    assert (fault.claim, fault.earlier) == ("Y", {"a", "b"})
    [fault] = findings(case, {"tree": under_p(B), "gains": {"a": 5}}, exact=False)[1:]
    assert fault.claim == ("a", 5)


def test_keys_and_labels_are_matched_in_their_own_columns():
    case = Case("", ["a"], "y", table("a,y: a1,y1*2 a2,y2"))
    tree = {"a": {1: 1, 2: 2, 3: 1}}
    [choice] = judge(case, tree, lambda column, key: f"{column}{key}")
    assert choice.policies == ["the parent's majority"]


def test_exact_holds_choices_to_ours():
    assert found("y: B A", "A", exact=True) == ["label-tie @ : first in sorted order | last seen"]
    demand = "label-tie @ : --exact demands our choice (first in sorted order), not this one"
    assert found("y: B A", "B", exact=True) == [f"{demand} (last in sorted order or first seen)"]
    assert found("y: A B C", "B", exact=True) == [f"{demand} (another)"]
    assert found(SPLIT, "N", exact=True)[0].startswith("no-early-leaf")


@pytest.mark.parametrize(
    "ask, predictions, expected",
    [
        (["pu", "qz"], ["N", "N"], []),
        (
            ["pu"],
            ["Y"],
            [
                "prediction @ -: for {'a': 'p', 'b': 'u'} it predicts 'Y', but its own tree gives 'N'"
            ],
        ),
        (
            ["pu"],
            [None],
            [
                "prediction @ -: for {'a': 'p', 'b': 'u'} it predicts None, but its own tree gives 'N'"
            ],
        ),
        (["pu"], [], ["prediction @ -: predictions must be a list of 1 labels"]),
        (["pu"], "N", ["prediction @ -: predictions must be a list of 1 labels"]),
        (
            ["pz", "pw"],
            ["Y", None],
            ["unseen-value @ p: the node's majority", "unseen-value @ p: null"],
        ),
        (
            ["pz"],
            ["N"],
            [
                "prediction @ p: for {'a': 'p', 'b': 'z'} it predicts 'N'; 'z' has no branch, so allowed is that node's majority, 'Y', or null"
            ],
        ),
    ],
)
def test_predictions(ask, predictions, expected):
    assert found(T, under_p(B), ask, predictions=predictions)[1:] == expected


def test_predictions_match_by_spelling_and_show_label_ties():
    rows, tree = "a,y: p,1 q,2", {"a": {"p": 1, "q": "2"}}
    assert found(rows, tree, ["p", "q"], predictions=["1", 2]) == []
    assert found(rows, tree, ["z"], predictions=[2])[1:] == [
        "label-tie @ : last in sorted order | last seen"
    ]
    assert found(rows, tree, ["z"], predictions=[None]) == ["unseen-value @ : null"]


@pytest.mark.parametrize("given", [1.00001, 0.99999, "1", True, float("nan")])
def test_wrong_gains(given):
    assert found(SPLIT, ONE, gains={"a": given}) == [
        f"gain-value @ : it gives the gain of 'a' as {given!r}, not 1.000000000 bits"
    ]


def test_gains():
    for given in [1, 1 + 1e-6, 1 - 1e-6]:
        assert found(SPLIT, ONE, gains={"a": given}) == []
    for gains in [{"y": 1}, ["a"]]:
        assert found(SPLIT, ONE, gains=gains) == [
            f"gain-value @ -: gains must map attributes to numbers, not {gains}"
        ]
