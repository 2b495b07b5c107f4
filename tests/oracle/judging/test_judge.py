"""What the judge finds, and what it says, node by node."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from id3ref.oracle.judging.findings import Fault, Observation
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.replies import findings
from tests import reference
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
    case = Case("", names, "y", rows, [dict(zip(names, query)) for query in ask], exact=exact)

    def line(each):
        path = "-" if each.place is None else "".join(value for _, value in each.place.path)
        words = each.message if isinstance(each, Fault) else " | ".join(each.policies)
        return f"{each.rule} @ {path}: {words}"

    reply = extra if tree is ... else {"tree": tree, **extra}
    return [line(each) for each in findings(case, reply) if not isinstance(each, Observation)]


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
            "empty-branch @ p: no row takes its branch w, which gives 'N' but should be absent, null or 'Y'",
        ),
        (
            with_w({}),
            "empty-branch @ p: no row takes its branch w, which gives {} but should be absent, null or 'Y'",
        ),
        (under_p({"b": {}}), "every-value @ p: it has no branch for b = u, which rows here have"),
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
            ["every-value @ : it has no branch for a = true, which rows here have"],
        ),
        (
            "a,y: 2,0 true,1",
            {"a": {2: 0, True: 1, "zz": 0}},
            ["absent-value @ : the parent's majority"],
        ),
        (
            "a,y: 1,N 2,Y",
            {"a": {1: "N", "1": "N"}},
            ["tree-shape @ -: two of the keys [1, '1'] under 'a' spell the same cell"],
        ),
        (
            SPLIT,
            {"a": {("p", "q"): "N"}},
            ["split-kind @ : a split on 'a' should have a branch for each value"],
        ),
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
                "prediction @ -: for the row a = p, b = u it predicts 'Y', but its own tree gives 'N'"
            ],
        ),
        (
            ["pu"],
            [None],
            [
                "prediction @ -: for the row a = p, b = u it predicts no label, but its own tree gives 'N'"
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
                "prediction @ p: for the row a = p, b = z it predicts 'N'; 'z' has no branch, so allowed is that node's majority, 'Y', or null"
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


def test_answers_alone_show_a_row_its_answer_and_the_answers_allowed():
    assert (
        found(T, ..., ["pu", "pv", "qw", "pw", "pz"], predictions=["N", "Y", "N", "Y", None]) == []
    )
    assert found(T, ..., ["pu", "pv"], predictions=["N", "N"]) == [
        "answers @ : for the row a = p, b = v it predicts 'N', but a right tree gives 'Y'"
    ]
    assert found(T, ..., ["pw"], predictions=["N"]) == [
        "prediction @ : for the row a = p, b = w it predicts 'N', but a right tree gives 'Y' or None"
    ]


def test_answers_must_come_from_one_tree():
    twins = "a,b,y: p,u,N q,v,Y"  # either attribute will do, but not each for one row
    assert found(twins, ..., ["pv", "qu"], predictions=["N", "Y"]) == []
    assert found(twins, ..., ["pv", "qu"], predictions=["Y", "N"]) == []
    [fault] = found(twins, ..., ["pv", "qu"], predictions=["N", "N"])
    assert fault.endswith("a right tree that gives its earlier answers gives 'Y'")


def right_trees(rows, names):
    """Every conforming tree, by the naive arithmetic. A split is (name, branches, majority)."""
    counts = Counter(row["y"] for row in rows)
    majority = [label for label in counts if counts[label] == max(counts.values())]
    gains = {name: reference.gain(rows, name, "y") for name in names}
    most = max(gains.values(), default=0)
    yield from [] if most else majority
    for name in [name for name in names if gains[name] == most and len(counts) > 1]:
        parts, rest = reference.groups(rows, name), [each for each in names if each != name]
        for below in product(*(list(right_trees(part, rest)) for part in parts.values())):
            yield name, dict(zip(parts, below)), majority


def allowed(tree, query):
    while isinstance(tree, tuple):
        name, branches, majority = tree
        if query[name] not in branches:
            return [*majority, None]
        tree = branches[query[name]]
    return [tree]


@given(st.lists(st.tuples(*map(st.sampled_from, ["pq", "uv", "NY"])), min_size=1, max_size=6))
@settings(max_examples=15)
def test_answers_pass_exactly_when_some_right_tree_gives_them(cells):
    rows, ask = [dict(zip("aby", row)) for row in cells], ["pu", "pv", "qu", "qv"]
    trees = list(right_trees(rows, ["a", "b"]))
    right = {one for t in trees for one in product(*(allowed(t, dict(zip("ab", q))) for q in ask))}
    every = product(["N", "Y", None], repeat=len(ask))
    assert {one for one in every if not found(rows, ..., ask, predictions=list(one))} == right


@pytest.mark.parametrize("gain", [1.00001, 0.99999, "1", True, float("nan")])
def test_wrong_gains(gain):
    assert found(SPLIT, ONE, gains={"a": gain}) == [
        f"gain-value @ : it gives the gain of 'a' as {gain!r}, not 1.000000000"
    ]


def test_gains():
    for gain in [1, 1 + 1e-6, 1 - 1e-6]:
        assert found(SPLIT, ONE, gains={"a": gain}) == []
    for gains in [{"y": 1}, ["a"]]:
        assert found(SPLIT, ONE, gains=gains) == [
            f"gain-value @ -: gains must map attributes to numbers, not {gains}"
        ]
