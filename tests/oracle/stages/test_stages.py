"""Each stage's function is checked by itself, however it takes its table."""

import json

import pytest

from id3ref import Id3Error
from id3ref.oracle.python.host import Host
from id3ref.oracle.python.in_process import routine_for
from id3ref.oracle.stages.functions import checked_stage
from id3ref.testing import assert_conforms
from tests.oracle.samples import FEW, HOMEWORK, PREDICT, changed, defined

HELPERS = """
from collections import Counter
from itertools import groupby
from math import log, log2, log10
def E(counts, log=log2): return -sum(n / sum(counts) * log(n / sum(counts)) for n in counts if n)
def L(labels): return E(Counter(labels).values())
def G(column, labels):
    parts = [[y for x, y in zip(column, labels) if x == v] for v in set(column)]
    return L(labels) - sum(len(part) * L(part) for part in parts) / len(labels)
def C(table, at): return [row[at] for row in table]
"""


def outcome(stage, text):
    return checked_stage(Host(), stage, routine_for(defined(f"{HELPERS}f = {text}")["f"]))


@pytest.mark.parametrize("at", [0, 1, 2, 3, -1, -2])
def test_an_entropy_of_rows_never_passes_by_one_letter_of_each_label(at):
    found = outcome(
        "entropy", f"lambda labels: L([word[{at}] + word[:0].upper() for word in labels])"
    )
    assert found.verdict != "PASS"


@pytest.mark.parametrize(
    "stage, text, called",
    [
        ("entropy", "lambda labels: L([y + '' for y in labels])", "(labels)"),
        ("entropy", "lambda data: L(C(data, -1))", "(lists)"),
        ("entropy", "lambda t, data: L(row.get(t) for row in data)", "(target, rows)"),
        ("entropy", "lambda data: L(C(data, 'Play'))", "(rows), with the target named 'Play'"),
        ("entropy", "lambda counts: E(counts, log)", "(counts)"),
        ("entropy", "lambda counts: E(counts.values(), log10)", "(counts by label)"),
        ("entropy", "lambda ps: -sum(p * log2(p) for p in ps)", "(shares)"),
        ("entropy", "lambda p, n: E([p, n])", "(first count, second count)"),
        ("entropy", "lambda p, total: E([p, total - p])", "(first count, size)"),
        ("entropy", "lambda y: E([y.count('yes'), y.count('no')])", "labels 'no' and 'yes'"),
        ("gain", "lambda data, at: G(C(data, at), C(data, -1))", "(lists, position)"),
        ("gain", "lambda d, attr, label: G(C(d, attr), C(d, label))", "(rows, attribute, target)"),
        ("gain", "lambda d, attr, label='y': G(C(d, attr), C(d, label))", "label=target)"),
        ("gain", "lambda y, x: G(x, y)", "(labels, column)"),
        (
            "choose",
            "lambda t: max(range(len(t[0]) - 1), key=lambda a: G(C(t, a), C(t, -1)))",
            "(li",
        ),
        ("choose", "lambda d, cols, y: max((G(C(d, a), C(d, y)), a) for a in cols)", "(rows, at"),
        (
            "choose",
            "lambda d, cols, y: max([(1e-9, None), *((G(C(d, a), C(d, y)), a) for a in cols)])",
            "(rows, at",
        ),
    ],
)
def test_a_right_function_passes_whatever_it_takes(stage, text, called):
    found = outcome(stage, text)
    assert found.verdict == "PASS" and called in found.called, str(found)


@pytest.mark.parametrize(
    "stage, text, message, mistake",
    [
        (
            "entropy",
            "lambda y: -L(y)",
            "stay 1, stray 1 it gives -1, but the entropy is 1.",
            "minus",
        ),
        (
            "entropy",
            "lambda y: round(L(y), 3)",
            "gives 0.918, but the entropy is 0.918296",
            "round",
        ),
        ("entropy", "lambda y: L(y) ** 2 + 1", "stay 1 it gives 1, but the entropy is 0.", ""),
        (
            "entropy",
            "lambda y: E([*Counter(y).values()][:2], log)",
            "is 1.09861 in base 2.72",
            "",
        ),
        ("entropy", "lambda p: -p * log2(p) - (1 - p) * log2(1 - p)", "1 it raises ValueError", ""),
        (
            "entropy",
            "lambda y: E([len([*run]) for _, run in groupby(y)])",
            "stay 2, stray 1 it",
            "",
        ),
        (
            "choose",
            "lambda d, cols, y: max((g, a) for a in cols if (g := G(C(d, a), C(d, y))) > 1e-9)",
            "raises ValueError",
            "",
        ),
        # Each of the next three is right unless one certain label is missing.
        (
            "entropy",
            "lambda p, n: n and (-p * log2(p) - n * log2(n)) / (p + n) + log2(p + n)",
            "stray 3 it raises",
            "",
        ),
        (
            "entropy",
            "lambda p, n: p and (-p * log2(p) - n * log2(n)) / (p + n) + log2(p + n)",
            "stay 1 it raises",
            "",
        ),
        (
            "entropy",
            "lambda y: E([y.count('yes'), y.count('no')]) + (not y.count('no'))",
            "yes 3 it gives 1",
            "",
        ),
        ("gain", "lambda x, y: L(y) - G(x, y)", "(stray 1), (stay 1) it gives 0, but", "remains"),
        (
            "choose",
            "lambda d, cols, y: min(cols, key=lambda a: G(C(d, a), C(d, y)))",
            "has",
            "least",
        ),
    ],
)
def test_a_wrong_one_is_shown_its_smallest_input(stage, text, message, mistake):
    found = outcome(stage, text)
    assert found.verdict == "FAIL" and message in found.message, str(found)
    assert [mistake in each for each in found.mistakes] == ([True] if mistake else [])
    assert found.place == "<string>, line 11"


@pytest.mark.parametrize(
    "stage, text",
    [
        ("entropy", "lambda table: L([row.pop(0) for row in table])"),  # Its labels come first.
        ("entropy", "lambda node: L(node.rows.labels)"),
        ("entropy", "lambda a, b, c, d: 0.5"),
        ("entropy", "lambda odds: E([odds, 1])"),
        ("gain", "lambda table, attribute, value: 0"),
        ("choose", "lambda table: 'Outlook'"),
        # These two would be right if the other columns told nothing, and came first.
        ("entropy", "lambda rows: L(tuple(row.values()) for row in rows)"),
        ("gain", "lambda table, at: G(C(table, max(at, 2)), C(table, -1))"),
        # These are right, but take what we do not give: a list of the labels, the entropy of
        # the whole, the gains, and pairs of a row and its label.
        (
            "choose",
            "lambda d, y, class_list: min(set(d[0]) - {y}, key=lambda a: sum("
            "len(p) * E([p.count(c) for c in class_list]) "
            "for p in [[r[y] for r in d if r[a] == v] for v in set(C(d, a))]))",
        ),
        (
            "choose",
            "lambda d, cols, y, whole: max(cols, key=lambda a: "
            "max(0, whole - L(C(d, y)) + G(C(d, a), C(d, y))))",
        ),
        ("choose", "lambda gains: max(gains, key=gains.get)"),
        (
            "gain",
            "lambda pairs, names, at: G([at in x and x[at] for x in C(pairs, 0)], C(pairs, 1)) "
            "if isinstance(pairs[0][0], dict) else L(C(pairs, 1))",
        ),
        ("gain", "lambda pairs, at: G([x[at] for x, *_ in pairs], C(pairs, 1))"),
    ],
)
def test_one_that_we_may_have_called_wrongly_gets_no_verdict(stage, text):
    found = outcome(stage, text)
    assert found.verdict == "ERROR" and "a function that takes" in found.message, str(found)


def test_assert_conforms_takes_stages_with_or_without_a_learner():
    names = defined(HOMEWORK + PREDICT + "def todo(rows, target): raise NotImplementedError")
    stages = {"predict": names["predict"], "gain": names["info_gain"], "choose": names["pick"]}
    assert_conforms(names["id3"], stages=stages, cases=FEW)
    with pytest.raises(AssertionError, match="INCOMPLETE: 1 of 2 stages passed"):
        assert_conforms(stages={"entropy": names["todo"], "gain": names["info_gain"]})
    with pytest.raises(AssertionError, match="first stage that fails is predict"):
        assert_conforms(names["id3"], stages={"predict": lambda tree, row: "yes"}, cases=FEW)
    with pytest.raises(Id3Error, match="no stage 'gian'; did you mean 'gain'"):
        assert_conforms(stages={"gian": names["info_gain"]})
    with pytest.raises(Id3Error, match="give the learner"):
        assert_conforms(stages={"predict": names["predict"]})


def test_the_report_leads_with_the_earliest_stage_that_fails(run, file):
    path = file(changed(HOMEWORK, "return -sum", "return sum"), "hw.py")
    stages = ["--stage", "gain=info_gain", "--stage", "entropy=H"]
    result = run("check", "--function", f"{path}:id3", *stages, "--case", "fish", "--no-shrink")
    assert result.status == 1
    assert result.out.startswith("FAIL: the first stage that fails is entropy; 0 of 1 case passed")
    assert result.out.split("\n\n")[1].startswith("Stage entropy, H(rows, target) at hw.py, line 5")


@pytest.mark.slow
def test_stages_alone_need_no_learner(run, file):
    path = file(HOMEWORK.partition("def pick")[0], "hw.py")
    result = run("check", "--function", path, "--stage", "entropy=H", "--json")
    assert result.status == 0 and json.loads(result.out)["stages"][0]["verdict"] == "PASS"
    missing = run("check", "--function", path, "--stage", "choose=pick")
    assert missing.status == 2 and "no function or class 'pick'" in missing.err
    assert run("check", "--function", path, "--stage", "entropy").status == 2
