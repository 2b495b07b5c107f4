"""The checker passes every correct program and fails every faulty one."""

import json
import os
import sys
import time
from itertools import product

import pytest
from attrs import evolve

from id3ref import Id3Error, build, classify, gain, to_dict
from id3ref.oracle import check
from id3ref.oracle.checking import _try
from id3ref.oracle.corpus import corpus
from id3ref.oracle.protocol import Reply
from id3ref.testing import assert_conforms
from tests import reference
from tests.programs import FAULTY, Textbook, predicting
from tests.support import ROOT

ADAPTER = ROOT / "docs" / "adapters" / "adapter.py"
SMALL = [
    case.id
    for case in corpus()
    if len(case.rows) * len(case.attributes) < 150 and len(case.rows) < 150
]
POLICIES = ["first", "last", "random"]
CHOICES = list(
    product(POLICIES, POLICIES, ["split", "stop", "constant"], ["absent", "null", "majority"])
)


@pytest.mark.parametrize("number", range(len(CHOICES)), ids=map("-".join, CHOICES))
def test_every_combination_of_choices_passes(number):
    choices = dict(zip(["attribute_tie", "label_tie", "zero_gain", "empty"], CHOICES[number]))
    program = Textbook(**choices, base=[2, 10, 2.718][number % 3])
    report = check(program, cases=SMALL if number % 10 else (), shrink=False)
    assert report.ok, str(report)
    profile = report.profile
    assert profile["attribute-tie"].startswith(
        {"first": "first column", "last": "last column", "random": "varies"}[program.attribute_tie]
    )
    assert profile["label-tie"].startswith(
        {"first": "first seen", "last": "last seen", "random": "varies"}[program.label_tie]
    )
    assert profile["zero-gain"].startswith("stops" if program.zero_gain == "stop" else "splits")
    assert profile["absent-value"].startswith(
        {"absent": "no branch", "null": "null", "majority": "the parent's"}[program.empty]
    )


@pytest.mark.parametrize("name", FAULTY)
def test_every_faulty_program_fails_and_known_mistakes_are_named(name):
    program, words = FAULTY[name]
    report = check(program, shrink=False)
    assert not report.ok
    assert [words in mistake for mistake in report.mistakes] == [True] * bool(words), (
        report.mistakes
    )


@pytest.mark.parametrize(
    "name", ["gini", "depth 3", "root gains", "unseen crashes", "trims", "three decimals"]
)
def test_no_row_or_column_of_a_shrunk_table_can_be_dropped(name):
    program = FAULTY[name][0]
    case = check(program, cases=SMALL).example.case

    def fails(smaller):
        return next(_try(program, [smaller], exact=False))[1] is not None

    assert fails(case)
    for at in range(len(case.rows) if len(case.rows) > 1 else 0):
        assert not fails(evolve(case, rows=case.rows[:at] + case.rows[at + 1 :]))
    for dropped in case.attributes:
        assert not fails(evolve(case, attributes=[a for a in case.attributes if a != dropped]))


def ours(cases):
    for case in cases:
        tree = build(case.rows, case.target)
        yield Reply({
            "tree": to_dict(tree),
            "predictions": [classify(tree, query) for query in case.queries],
            "gains": {name: gain(case.rows, name, case.target) for name in case.attributes},
        })  # fmt: skip


def test_exact_demands_our_tree():
    assert check(ours, exact=True, random=30, seed=5).ok
    for change, rule in [
        ({"attribute_tie": "last"}, "attribute-tie"),
        ({}, "label-tie"),
        ({"zero_gain": "stop"}, "zero-gain"),
        ({"zero_gain": "constant"}, "constant-split"),
        ({"empty": "null"}, "absent-value"),
    ]:
        report = check(Textbook(**change), cases=[rule], exact=True, shrink=False)
        assert rule in {failure.fault.rule for failure in report.failures}


def test_near_ties_are_rounding_unless_exact():
    assert "rounding" in check(Textbook(zero_gain="stop"), cases=["near-tie-2"]).profile
    assert check(Textbook(), cases=["near-tie-2"]).ok
    assert not check(Textbook(), cases=["near-tie-2"], exact=True, shrink=False).ok


def test_a_program_may_decline_to_predict_an_unseen_value():
    assert check(predicting(lambda _: None), cases=SMALL).profile["unseen-value"].startswith("null")


def test_assert_conforms():
    assert_conforms(reference.id3, cases=SMALL, exact=True)
    with pytest.raises(AssertionError, match="Rule no-early-leaf"):
        assert_conforms(lambda rows, _, target: reference.majority(rows, target), cases=["fish"])
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        assert_conforms(lambda *_: 1 / 0)
    with pytest.raises(AssertionError, match="names is consumed"):
        assert_conforms(
            lambda rows, names, target: (reference.id3(rows, names, target), names.clear())[0]
        )


def test_running_no_case_is_an_error():
    with pytest.raises(Id3Error, match="no case 'wether'; did you mean 'weather'"):
        check(ours, cases=["wether"])


def script(at_fish, after=""):
    """A correct program that buffers its output, and does something odd at one case."""
    source = f"""
import json, os, subprocess, sys, time
sys.path.insert(0, {str(ADAPTER.parent)!r})
from learner import id3
for number, line in enumerate(sys.stdin):
    case = json.loads(line)
    if case["id"] == "fish":
        {at_fish}
    print(json.dumps({{"tree": id3(case["rows"], case["attributes"], case["target"])}}))
{after}
"""
    return [sys.executable, "-I", "-c", source]


@pytest.mark.parametrize(
    "oddity, message",
    [
        ("raise ValueError('gills')", "status 1"),
        ("os._exit(3)", "status 3"),
        ("sys.exit()", "0 lines"),
        ("continue", "0 lines"),
        ("print('debugging')", "'debugging' is not a JSON object"),
        ("print(json.dumps({'tree': 'no'}))", "2 lines"),
        ("print('[' * 100_000); continue", "not a JSON object"),
        ("time.sleep(60)", "within 2 seconds"),
        ("while True: print('x' * 10**6, end='')", "more than 64 MiB"),
        ("while True: print('x' * 10**6, file=sys.stderr)", "more than 64 MiB"),
        ("assert number == 0", "only among other cases"),
    ],
)
def test_trouble_fails_the_case_that_caused_it(oddity, message):
    report = check(
        script(oddity),
        cases=["weather", "fish", "loan"],
        shrink=False,
        timeout=2 if "sleep" in oddity else 10,
    )
    [failure] = report.failures
    assert (failure.case.id, report.passed) == ("fish", 2)
    assert message in failure.fault.message
    assert ("gills" in str(report)) == ("gills" in oddity)


def test_a_hung_programs_children_are_stopped(tmp_path):
    child = f"import os, time; os.mkdir({str(tmp_path)!r} + '/%d' % os.getpid()); time.sleep(60)"
    assert not check(
        script(f"subprocess.run([sys.executable, '-c', {child!r}])"), cases=["fish"], timeout=2
    ).ok
    time.sleep(0.2)
    states = [os.popen(f"ps -o stat= -p {path.name}").read().strip() for path in tmp_path.iterdir()]
    assert states and all(state[:1] in "Z" for state in states)


def test_a_failing_exit_status_is_never_a_pass():
    assert not check(script("pass", after="sys.exit(1)"), cases=["fish", "loan"], shrink=False).ok


def test_the_command_line(run):
    passed = run("check", "--json", "--random", 3, "--", sys.executable, ADAPTER)
    report = json.loads(passed.out)
    assert (passed.status, report["ok"], report["passed"]) == (0, True, len(corpus()) + 3)
    failed = run("check", "--json", "--case", "fish", "--", *script("case['attributes'].clear()"))
    assert failed.status == 1 and len(json.loads(failed.out)["example"]["rows"]) == 2
    silent = run("check", "--no-shrink", "--", sys.executable, "-c", "")
    assert silent.status == 1 and "not run" in silent.out
    assert run("check", "--", "python adapter.py").status == 2
