"""Which program of a folder is run, and with what arguments and answers."""

import csv
import io
from pathlib import Path
from uuid import uuid4

import pytest

from id3ref import Id3Error
from id3ref.cli import main
from id3ref.oracle import check, function
from id3ref.oracle.running.start import Start
from id3ref.oracle.scripts.places import TablePlace
from id3ref.oracle.scripts.runs import MOST_PRINTED, Output
from id3ref.oracle.scripts.standing import report_on_runner
from id3ref.oracle.scripts.starts import likely_starts
from id3ref.oracle.scripts.tables import tables_in
from tests.oracle.samples import HOMEWORK, changed

WEATHER = Path("golden/tables/weather.csv").read_text("utf-8")
FEW = ["weather", "xor", "one-row", "majority-local", "best-last"]
# No call of this learner is among those that we try, so it can only be run as it stands.
LEARNER = changed(HOMEWORK, "def id3(rows, attributes, target):", "def id3(*, rows, attributes):")
LEARNER = changed(LEARNER, "id3(part, rest, target)", "id3(rows=part, attributes=rest)")
GROW = """
*names, target = rows[0]
print(id3(rows=rows, attributes=names))
"""


def script(opening, learner=LEARNER):
    return f"{learner}\nimport csv, sys\n{opening}{GROW}"


def report_on(path, **start):
    return check(function(str(path), **start), cases=FEW, shrink=False)


@pytest.mark.parametrize(
    ("code", "arguments"),
    [
        ("read(args[0]); Double.parseDouble(args[3]);", "{csv} {csv} {csv} 0"),
        ("parseInt(args[0]); parseInt( args[1] ); args[5].equals(x)", "0 0 {csv} {csv} {csv} yes"),
        ("fopen(argv[2]); atoi(argv[1]);", "0 {csv}"),
        ("open(sys.argv[1]), float(sys.argv[2])", "{csv} 0"),
    ],
)
def test_an_argument_that_is_read_as_a_number_is_0(code, arguments):
    guessed = [start for start in likely_starts(code) if start.is_guessed]
    assert [" ".join(start.arguments) for start in guessed] == [arguments]


def test_a_program_that_takes_no_arguments_is_given_none():
    assert list(likely_starts("void main(String args[]) { parseInt(line); }")) == [Start()]


# It splits a node only if that has so many rows, plus 6.
LIMITED = changed(LEARNER, "if not attributes:", "if not attributes or len(rows) < least + 6:")
WITH_A_LIMIT = "least = int(sys.argv[2])\nrows = list(csv.DictReader(open(sys.argv[1])))"


@pytest.mark.slow
def test_a_right_program_passes_with_the_number_that_we_made_up(file):
    file(WEATHER, "weather.csv")
    report = report_on(file(script(WITH_A_LIMIT), "hw.py"))
    assert report.passed == len(FEW) and "arguments were weather.csv 0" in str(report)


@pytest.mark.slow
def test_an_early_leaf_is_a_fault_only_if_the_user_gave_the_number(file):
    file(WEATHER, "weather.csv")
    path = file(script(WITH_A_LIMIT, LIMITED), "hw.py")
    with pytest.raises(Id3Error, match=r"no-early-leaf\), but its arguments were weather.csv 0"):
        report_on(path)
    assert report_on(path, arguments="{csv} 0").example.fault.rule == "no-early-leaf"
    assert report_on(path, arguments="{csv} -6").passed == len(FEW)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("other_mode", "rule"),
    [
        ("attributes[0]", "greatest-gain"),
        ("pick(rows, attributes, target) if len(attributes) > 3 else 1 / mode", "reply"),
    ],
)
def test_a_mode_that_we_chose_fails_no_one(file, other_mode, rule):
    by_gain = "pick(rows, attributes, target)"
    learner = changed(LEARNER, f"best = {by_gain}", f"best = {by_gain} if mode else {other_mode}")
    file(WEATHER, "weather.csv")
    path = file(script(WITH_A_LIMIT.replace("least", "mode"), learner), "hw.py")
    with pytest.raises(Id3Error, match=rf"{rule}.*That was our guess"):
        report_on(path)
    assert report_on(path, arguments="{csv} 1").passed == len(FEW)


@pytest.mark.slow
def test_a_class_is_graded_with_the_answers_of_its_homework(file, tmp_path, capsys):
    asks = "assert input() == 'by gain'\nrows = list(csv.DictReader(open(input())))"
    file(WEATHER, "weather.csv")
    file(script(asks), "ann.py")
    file(script(asks, changed(LEARNER, "most_common(1)[0]", "most_common()[-1]")), "bo.py")
    cases = [word for case in FEW for word in ("--case", case)]
    assert main(["grade", str(tmp_path), "--answers", "'by gain' {csv}", *cases]) == 0
    marks = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert [row["verdict"] for row in marks] == ["PASS", "FAIL"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["hw.py", "--answers", "'open"], "No closing quotation"),
        (["--function", "hw.py:id3", "--arguments", "0"], "name no function"),
        (["--arguments", "0", "--", "java", "ID3"], "not with a command"),
    ],
)
def test_arguments_and_answers_that_cannot_be_used_are_refused(words, message, capsys):
    assert main(["check", *words]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.slow
def test_a_program_may_read_its_table_from_standard_input(file):
    file(WEATHER, "weather.in")
    report = report_on(file(script("rows = list(csv.DictReader(sys.stdin))"), "hw.py"))
    assert report.passed == len(FEW) and "on its standard input" in str(report)


IN_LINES = """
def show(tree, indent):
    [(name, branches)] = tree.items()
    for value, below in branches.items():
        is_leaf = isinstance(below, str)
        print(f"{indent}{name} = {value}" + (f": {below}" if is_leaf else ""))
        if not is_leaf:
            show(below, indent + "|  ")
rows = list(csv.DictReader(open(input("The name of your file "))))
*names, target = rows[0]
tree = id3(rows=rows, attributes=names)
print(tree) if isinstance(tree, str) else show(tree, "")
"""


@pytest.mark.slow
def test_a_prompt_is_no_part_of_the_first_line_of_the_tree(file):
    file(WEATHER, "weather.csv")
    path = file(f"{LEARNER}\nimport csv\n{IN_LINES}", "hw.py")
    assert report_on(path, answers="{csv}").passed == len(FEW)


READ = "rows = list(csv.DictReader(open('weather.csv')))"
FIRST_COLUMN = changed(LEARNER, "best = pick(rows, attributes, target)", "best = attributes[0]")


@pytest.mark.slow
def test_another_algorithm_in_the_folder_does_not_earn_the_student_a_fail(file, tmp_path):
    file(WEATHER, "weather.csv")
    bonus = file(script(READ, FIRST_COLUMN), "bonus.py")
    file(f"{LEARNER}\nprint('accuracy: 93%')", "trees.py")
    with pytest.raises(Id3Error, match=r"bonus.py as it stands: .* one of several programs"):
        report_on(tmp_path)
    assert report_on(bonus).verdict == "FAIL"
    file(script(READ), "trees.py")
    assert report_on(tmp_path).passed == len(FEW)


@pytest.mark.slow
def test_a_script_that_measures_nothing_is_no_rival_of_the_learner(file, tmp_path):
    file(WEATHER, "weather.csv")
    file("print('a plot')", "a_plot.py")
    file(script(READ, FIRST_COLUMN), "trees.py")
    assert report_on(tmp_path).verdict == "FAIL"


@pytest.mark.slow
def test_the_reason_for_no_verdict_begins_with_a_file_that_is_not_python_3(file, tmp_path):
    file("print 'tree'", "learn.py")
    file("def show(tree): show(tree)", "show.py")
    with pytest.raises(Id3Error, match=r"^[^\n]*not Python 3[^\n]*learn.py"):
        report_on(tmp_path)


def runs_in_search_of_a_tree(printed, places):
    trials = []

    def output(trial):
        trials.append(trial)
        return Output(printed(trial))

    [table] = tables_in(WEATHER)
    place = TablePlace(table, (Path("t.csv"),), "t.csv")
    with pytest.raises(Id3Error, match="could read no tree"):
        report_on_runner("it", lambda some: map(output, some), [place] * places, [], False)
    return len(trials)


def test_words_that_are_new_in_each_run_do_not_show_that_it_read_our_table():
    three_for_each_place_and_one_as_it_came = 3 * 5 + 1
    runs = runs_in_search_of_a_tree(lambda trial: f"node {uuid4()}", places=5)
    assert runs == three_for_each_place_and_one_as_it_came


def test_a_program_that_prints_very_much_is_searched_in_one_place_only():
    def printed(trial):
        return f"{hash(trial.files.get('t.csv'))} {'x' * (MOST_PRINTED * 2 // 3)}"

    one, several = (runs_in_search_of_a_tree(printed, places) for places in (1, 5))
    assert several == one + 3 * 4
