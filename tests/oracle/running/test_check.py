"""The checker passes every correct program and fails every faulty one."""

import json
import os
import signal
import subprocess
import sys
import time
from functools import cache, partial
from itertools import product

import pytest
from attrs import evolve

from id3ref import Id3Error, build, cart, classify, id3_by, regression
from id3ref.oracle import check
from id3ref.oracle.checking import Syllabus
from id3ref.oracle.running.corpus import corpus
from id3ref.oracle.running.protocol import Trouble
from id3ref.oracle.running.results import results
from id3ref.oracle.running.run import run as run_cases
from id3ref.testing import assert_conforms
from tests import reference
from tests.oracle.programs import (
    FAULTY,
    IN_THE_GAIN,
    Textbook,
    answering,
    below_the_root,
    endless,
    faulty,
    plain_mean,
    predicting,
)
from tests.oracle.samples import mostly_slow, ours
from tests.support import ROOT

ADAPTER = ROOT / "docs" / "adapters" / "adapter.py"
SMALL = ["classroom"]
slow = pytest.mark.slow
POLICIES = ["first", "last", "random"]
CHOICES = list(
    product(POLICIES, POLICIES, ["split", "stop", "constant"], ["absent", "null", "majority"])
)


@cache
def ready(level):
    return Syllabus([level], ["choice-*", "generated-[01][4-9]?", "generated-1*"]).cases


def run_on(program, level):
    return run_cases(program, ready(level), shrink=False)


@pytest.mark.parametrize("number", mostly_slow(range(0, len(CHOICES), 4), [0, 40, 80]))
def test_combinations_of_choices_pass(number):
    choices = dict(zip(["attribute_tie", "label_tie", "zero_gain", "empty"], CHOICES[number]))
    program = Textbook(**choices, base=[2, 10, 2.718][number % 3])
    report = run_on(program, "default" if number == 12 else "classroom")
    assert report.ok, str(report)
    assert number % 8 or run_on(answering(program), "classroom").ok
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


QUICK = ["plain mean", "index -1, under the last name", "endless recursion", "reduced position"]


@pytest.mark.parametrize("name", mostly_slow(FAULTY, QUICK))
def test_every_faulty_program_fails_and_known_mistakes_are_named(name):
    program, words = FAULTY[name]
    report = run_on(program, "classroom")
    if report.ok or (words and not report.mistakes):  # it takes a larger or an awkward table
        report = run_on(program, "default")
    assert not report.ok
    assert [words in each for each in report.mistakes] == ([True] if words else []), report.mistakes


@pytest.mark.parametrize("name", mostly_slow(IN_THE_GAIN, ["leaves ? out"]))
def test_a_fault_that_lives_only_in_the_gain_fails_at_the_root_and_below(name):
    caps = {"16": "count-65536", "25": "labels-?", "1,": "values-?", "5,": "rows-?"}
    pattern = caps.get(name[:2], "[vlj]*-[0-9]")
    cases = corpus([f"choice-{pattern}", f"choice-{pattern}-below"])
    for program in (IN_THE_GAIN[name], below_the_root(IN_THE_GAIN[name])):
        assert any(result.kind == "greatest-gain" for result in results(program, cases))


SHOWN_BY_ANSWERS = [
    "plain mean",
    "gain ratio",
    "last attribute skipped",
    "first row's label",
    "unseen gives 0",
]


@pytest.mark.parametrize("name", mostly_slow(SHOWN_BY_ANSWERS, ["plain mean"]))
def test_answers_alone_get_the_right_name(name):
    program, words = FAULTY[name]
    report = check(answering(program), cases=SMALL, shrink=False)
    assert [words in each for each in report.mistakes] == [True]


@slow
@pytest.mark.parametrize("name", ["names consumed", "reduced position"])
def test_answers_that_cannot_show_their_mistake_fail_and_get_no_name(name):
    report = check(answering(FAULTY[name][0]), cases=SMALL, shrink=False)
    assert report.verdict == "FAIL" and report.mistakes == ()


def test_two_bugs_get_an_example_each_with_the_programs_tree_beside_ours():
    report = check(faulty(gain=plain_mean, majority=lambda s, rows: rows[0][s.target]), cases=SMALL)
    assert {each.fault.rule for each in report.examples} == {"greatest-gain", "majority-label"}
    assert len(report.mistakes) == 2 and all(each.case.attributes for each in report.examples)
    assert str(report).count("its tree") == str(report).count("a right tree") == 2


def test_a_split_that_has_all_its_branches_is_not_put_down_to_an_early_return():
    program = faulty(gain=lambda s, rows, name: s.random.random(), grow=endless)
    assert [each[:17] for each in run_on(program, "classroom").mistakes] == ["endless recursion"]


def test_a_fault_with_no_name_is_told_by_what_its_failures_share():
    def vote(self, rows):
        ranked = self.counts(rows).most_common()
        return ranked[len(ranked) > 2][0]

    report = check(faulty(majority=vote), cases=["majority-*", "generated-*"], shrink=False)
    assert not report.mistakes
    assert f"all {len(report.failures)} such failures are at a mixed node" in str(report)
    assert "more than two labels" in report.example.in_common


@pytest.mark.parametrize("name", ["plain mean"])
def test_no_row_or_column_of_a_shrunk_table_can_be_dropped(name):
    program = FAULTY[name][0]
    example = check(program, cases=SMALL).example
    case = example.case

    def fails(smaller):
        return next(results(program, [smaller])).kind == example.fault.rule

    assert fails(case) and case.cells <= 27
    for at in range(len(case.rows)):
        assert not fails(evolve(case, rows=case.rows[:at] + case.rows[at + 1 :]))
    for dropped in case.attributes:
        assert not fails(evolve(case, attributes=[a for a in case.attributes if a != dropped]))


def test_slow_is_not_wrong_and_unsupported_is_not_passed():
    tried = []

    def program(cases):
        for case, reply in zip(cases, Textbook()(cases)):
            tried.append(case.id)
            if len(case.rows) > 2000:
                yield Trouble("late", kind="hang")
            else:
                yield {"unsupported": "labels"} if case.id == "three-labels" else reply

    report = check(program, cases=["fish", "three-labels", "long-rare-*", "deep-12"])
    assert (report.ok, report.passed, report.failures) == (True, 2, ())
    assert "too slow in 4" in str(report) and "unsupported in 1: three-labels" in str(report)
    assert "long-rare-last" not in tried
    assert not check(program, cases=["three-labels"]).ok


def growing(algorithm, **options):
    def learn(rows, attributes, target):
        numeric = [name for name in attributes if not isinstance(rows[0][name], str)]
        return build(rows, target, algorithm=algorithm, numeric=numeric, **options)

    return learn


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "algorithm", mostly_slow([id3_by("gain_ratio"), cart(), regression()], [cart()]), ids=repr
)
def test_the_family(algorithm):
    cases = ["cut-*", "subset-*", "mean-*", "error-*", "*c-[45]?", "regression-[45]?"]
    options = {"algorithm": algorithm, "cases": cases}
    assert_conforms(growing(algorithm, max_depth=2), max_depth=2, **options)
    assert_conforms(lambda *table: partial(classify, growing(algorithm)(*table)), **options)
    with pytest.raises(AssertionError, match="depth-limit"):
        assert_conforms(growing(algorithm), max_depth=1, **options)


@pytest.mark.filterwarnings("ignore")
def test_one_relative_is_not_another():
    with pytest.raises(AssertionError, match="best-division"):
        assert_conforms(
            growing(cart()), algorithm=cart(), criterion="gain", cases=["numeric-[0-3]?"]
        )
    with pytest.raises(AssertionError, match="should part its values in two"):
        assert_conforms(reference.id3, algorithm=cart(), cases=["three-values"])


@slow
@pytest.mark.filterwarnings("ignore")
def test_exact_demands_our_tree():
    assert check(ours, exact=True, skip=["every-row"], random=30, seed=5).ok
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
        assert_conforms(lambda *_: 1 / 0, cases=["fish"])
    with pytest.raises(AssertionError, match="names is consumed"):
        assert_conforms(
            lambda rows, names, target: (reference.id3(rows, names, target), names.clear())[0],
            cases=["fish"],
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
        ("print('debugging')", "it printed 'debugging'"),
        ("print(json.dumps({'tree': 'no'}))", "2 lines"),
        ("print('[' * 100_000); continue", "not a JSON object"),
        pytest.param("time.sleep(60)", "within 2 seconds", marks=slow),
        pytest.param("while True: print('x' * 10**6, end='')", "more than 64 MiB", marks=slow),
        pytest.param(
            "while True: print('x' * 10**6, file=sys.stderr)", "more than 64 MiB", marks=slow
        ),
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


def only_when_easy(otherwise):
    source = f"import time\nif 'easy' in input(): print('{{\"tree\": 0}}')\nelse: {otherwise}"
    return [sys.executable, "-IS", "-c", source]


def test_a_debugging_line_is_quoted_at_once():
    chatty = only_when_easy("print('entering build', flush=True); time.sleep(60)")
    report = check(chatty, cases=SMALL, timeout=30)
    assert "it printed 'entering build'" in str(report) and len(report.failures) == 3


@pytest.mark.parametrize(
    "source, did",
    [
        ("import sys; open(sys.argv[1])", "status 1.*IndexError"),
        ("print('usage: id3 FILE')", "it printed 'usage: id3 FILE'"),
        ("", "it printed nothing"),
    ],
)
def test_a_command_that_never_replies_gets_no_verdict(source, did):
    with pytest.raises(Id3Error, match=f"(?s)no verdict.*{did}") as refusal:
        check([sys.executable, "-IS", "-c", source], cases=["fish"], shrink=False)
    assert "put {csv} in the command" in str(refusal.value)


@slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")
@pytest.mark.parametrize("way", ["check", "grade"])
def test_a_hung_program_is_stopped_with_its_children_when_the_terminal_closes(way, tmp_path):
    child = (
        f"import os, time; os.mkdir({str(tmp_path)!r} + '/%d.pid' % os.getpid()); time.sleep(60)"
    )
    file = tmp_path / "hangs.py"
    file.write_text(
        f"import subprocess, sys\ndef id3(rows): subprocess.run([sys.executable, '-c', {child!r}])"
    )
    words = (
        ["grade", file, "--function", "id3"]
        if way == "grade"
        else ["check", "--function", f"{file}:id3"]
    )
    (tmp_path / "temporary").mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "id3ref", *words, "--case", "fish"],
        env=os.environ | {"TMPDIR": str(tmp_path / "temporary")},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as checker:
        while checker.poll() is None and not list(tmp_path.glob("*.pid")):
            time.sleep(0.05)
        checker.send_signal(signal.SIGHUP)
        assert checker.wait(30) == 129
    time.sleep(0.2)
    states = [os.popen(f"ps -o stat= -p {p.stem}").read().strip() for p in tmp_path.glob("*.pid")]
    assert states and all(state[:1] in "Z" for state in states)
    assert list((tmp_path / "temporary").iterdir()) == []


def test_a_failing_exit_status_is_never_a_pass():
    assert not check(script("pass", after="sys.exit(1)"), cases=["fish", "loan"], shrink=False).ok


@slow
def test_the_command_line(run):
    passed = run(
        "check",
        "--json",
        "--case",
        "tie-*",
        "--skip",
        "label-tie",
        "--random",
        3,
        "--",
        sys.executable,
        ADAPTER,
    )
    report = json.loads(passed.out)
    assert (passed.status, report["ok"], report["passed"]) == (
        0,
        True,
        len(corpus(["tie-*"])) - 4 + 3,
    )
    failed = run("check", "--json", "--case", "fish", "--", *script("case['attributes'].clear()"))
    assert failed.status == 1 and len(json.loads(failed.out)["example"]["rows"]) == 2
    silent = run(
        "check", "--no-shrink", "--case", "generated-0[0-2]?", "--", *only_when_easy("pass")
    )
    assert silent.status == 1 and "not run" in silent.out
    assert run("check", "--", "python adapter.py").status == run("check").status == 2
