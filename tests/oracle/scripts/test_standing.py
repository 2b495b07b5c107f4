"""A program that reads its own table and prints a tree is judged as it stands."""

import json
import sys
from pathlib import Path

import pytest
from attrs import evolve

from id3ref import Id3Error
from id3ref.oracle import check, function
from id3ref.oracle.routes import report_for_marks
from id3ref.oracle.running.corpus import corpus
from id3ref.oracle.running.fitting import TableShape
from id3ref.oracle.running.generate import is_fair
from id3ref.oracle.running.syllabus import Syllabus
from id3ref.oracle.scripts.places import TablePlace
from id3ref.oracle.scripts.runs import Output
from id3ref.oracle.scripts.standing import report_on_runner
from id3ref.oracle.scripts.tables import tables_in, tables_typed_in
from tests.oracle.samples import HOMEWORK, changed, defined

WEATHER = Path("golden/tables/weather.csv").read_text("utf-8")
YES_AND_NO = "Alt,Bar,Full,Wait\n" + "Yes,No,Yes,Yes\nNo,Yes,No,No\n" * 3
BITS = "XA,XB,XC,Class\n" + "0,1,0,1\n1,0,1,0\n" * 3
FEW = ["weather", "xor", "one-row", "majority-local", "majority-not-first"]
WRONG_VOTE = changed(HOMEWORK, "most_common(1)[0]", "most_common()[-1]")


def outline(node, branch, leaf, margin="  "):
    def lines(tree, depth=0):
        if not isinstance(tree, dict):
            return [margin * depth + leaf.format(tree)]
        [(name, branches)] = tree.items()
        found = [margin * depth + node.format(name)]
        for value, below in branches.items():
            found += [margin * depth + branch.format(value), *lines(below, depth + 1)]
        return found

    return lines


def child_first(tree, value="", depth=0):
    [(name, branches)] = tree.items() if isinstance(tree, dict) else [(tree, {})]
    below = [line for key in branches for line in child_first(branches[key], key, depth + 1)]
    return ["  " * depth + (f"{name} ({value})" if value else name), *below]


SPANISH = outline("Atributo: {}", "Valor: {}", "Clase: {}")
FLAT = outline("Split on {}", "case {}", "answer {}", margin="")


def judged(show=SPANISH, table=WEATHER, source=HOMEWORK, used=list, skip=0, cases=FEW):
    """The report on a script that also prints its rows, its working and a prediction."""
    program = defined(source)

    def output(trial):
        header, *lines = trial.files.get("t.csv", table).split()
        *names, target = header.split(",")
        rows = used([dict(zip([*names, target], line.split(","))) for line in lines])
        working = [f"Trying {name} = {rows[0][name]} gives {rows[-1][target]}" for name in names]
        tree = program["id3"](rows, names[skip:], target)
        return Output("\n".join([*lines, *working, *show(tree), f"Guess: {rows[0][target]}"]))

    [own] = tables_in(table)
    places = [TablePlace(own, (Path("t.csv"),), "t.csv")]
    return report_on_runner("it", lambda trials: map(output, trials), places, corpus(cases), False)


def with_accuracy(tree):
    """Its last line has the margin of a branch."""

    def lines(node, margin=""):
        [(name, branches)] = node.items()
        for value, below in branches.items():
            is_leaf = not isinstance(below, dict)
            yield f"{margin}{name} = {value}" + (f" : {below}" if is_leaf else "")
            yield from [] if is_leaf else lines(below, margin + "   ")

    return [*(lines(tree) if isinstance(tree, dict) else [tree]), "   The accuracy is : 100.0"]


@pytest.mark.parametrize(
    ("show", "table"),
    [(SPANISH, YES_AND_NO), (FLAT, BITS), (child_first, WEATHER), (with_accuracy, BITS)],
)
def test_the_tree_is_told_from_the_working_in_any_style(show, table):
    assert judged(show, table).passed == len(FEW)
    assert {each.fault.rule for each in judged(show, table, WRONG_VOTE).failures} == {
        "majority-label"
    }


@pytest.mark.parametrize("used", [lambda rows: rows[1:], lambda rows: rows[: len(rows) * 4 // 5]])
def test_a_program_that_holds_rows_back_gets_no_verdict(used):
    with pytest.raises(Id3Error, match="learns from every row"):
        judged(used=used)


def test_a_program_that_ignores_a_column_cannot_pass_unless_that_holds_ids():
    report = judged(skip=1)
    assert report.verdict == "INCOMPLETE" and "no split on outlook" in str(report)
    with_ids = "".join(f"d{n},{line}\n" for n, line in enumerate(WEATHER.split()))
    assert judged(table=with_ids, skip=1).ok


def test_a_program_for_just_fourteen_rows_is_given_fourteen():
    report = judged(used=lambda rows: (rows + rows[:1] * 14)[:14] if len(rows) == 14 else rows[:1])
    assert report.ok and {len(case.rows) for case in report.passes} == {14}


def test_fitting_keeps_the_gains_of_a_case_that_has_room_and_makes_the_others_fair():
    values = {"p": tuple("abc"), "q": tuple("de"), "r": tuple("fgh")}
    shape = TableShape(values, "go", ("no", "yes"))
    for turn, case in enumerate(corpus(["best-*", "not-*", "margin-04-*"])):
        fitted = shape.fitted(case, turn)
        gains = [sorted(map(c.root.score, c.root.dividing)) for c in (case, fitted)]
        assert shape.holds(fitted) and gains[0] == gains[1]
    assert is_fair(shape.fitted(*corpus(["generated-015"])))
    assert not shape.holds(shape.fitted(*corpus(["three-labels"])))


# No call of this learner is among those that we try.
GLOBAL = changed(HOMEWORK, "def id3(rows, attributes, target):", "def id3(*, rows, attributes):")
GLOBAL = changed(GLOBAL, "id3(part, rest, target)", "id3(rows=part, attributes=rest)")
READ = """
import csv
rows = list(csv.DictReader(open(r"C:\\Users\\ann\\Weather.csv")))
*names, target = rows[0]
"""
GROW = "id3(rows=rows, attributes=names)"


def report_on(path):
    return check(function(str(path)), cases=FEW, shrink=False)


def test_a_notebook_that_shows_its_tree_finds_its_file_and_leaves_it_as_it_was(file):
    table = file(WEATHER, "weather.csv")
    cells = [{"cell_type": "code", "source": text} for text in (GLOBAL, READ, GROW)]
    report = report_on(file(json.dumps({"cells": cells}), "hw.ipynb"))
    assert report.passed == len(FEW) and "nor were its predictions" in str(report)
    assert table.read_text("utf-8") == WEATHER


@pytest.mark.slow
def test_a_table_in_the_source_is_replaced_too(file):
    typed = [line.split(",") for line in WEATHER.split()]
    read = f"head, *cells = {typed}\nrows = [dict(zip(head, r)) for r in cells]\n"
    source = changed(GLOBAL, "most_common(1)[0]", "most_common()[-1]")
    report = report_on(file(f"{source}{read}*names, target = head\nprint({GROW})", "hw.py"))
    assert report.example.fault.rule == "majority-label"


@pytest.mark.slow
def test_a_crash_on_its_own_table_is_a_fault_unless_something_is_missing(file):
    script = file(changed(GLOBAL, "len(p) /", "p.size /") + READ + f"print({GROW})", "hw.py")
    with pytest.raises(Id3Error, match="no verdict"):
        report_on(script)
    file(WEATHER, "weather.csv")
    report = report_on(script)
    assert report.verdict == "FAIL" and "p.size" in str(report)
    with pytest.raises(Id3Error, match="no verdict"):
        report_on(
            file("from absent import log2" + GLOBAL.replace("from math", "#") + READ + GROW, "b.py")
        )


@pytest.mark.slow
def test_a_learner_that_needs_numbers_is_given_0_and_1(file):
    numeric = changed(HOMEWORK, "if r[name] == v", "if r[name] - v == 0")
    report = report_on(file(numeric, "hw.py"))
    assert report.passed == len(FEW) and "only 0 and 1" in str(report)


@pytest.mark.slow
def test_a_command_with_no_placeholder_is_given_cases_in_its_own_file(file, tmp_path, monkeypatch):
    file(WEATHER, "weather.csv")
    file(GLOBAL + READ + f"print({GROW})", "hw.py")
    monkeypatch.chdir(tmp_path)
    assert check([sys.executable, "-IS", "hw.py"], cases=FEW).passed == len(FEW)


def test_a_program_that_learns_from_its_first_rows_gets_no_longer_table():
    report = judged(used=lambda rows: rows[:12])
    assert report.ok and max(len(case.rows) for case in report.passes) == 10


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("if not attributes:", "if len(attributes) < 2:"),
        (
            "id3(part, rest, target)",
            "id3(part, rest, target) if rest or not H(part, target) else vote(rows, target)",
        ),
    ],
)
def test_constant_columns_hide_no_fault_at_the_last_attribute(old, new):
    assert judged(source=changed(HOMEWORK, old, new)).verdict == "FAIL"


@pytest.mark.slow
def test_a_tree_in_a_file_that_is_never_closed_is_read(file):
    file(WEATHER, "weather.csv")
    saving = f"out = open('tree.txt', 'w')\nprint({GROW}, file=out)"
    assert report_on(file(GLOBAL + READ + saving, "hw.py")).passed == len(FEW)


@pytest.mark.slow
def test_a_learner_with_thresholds_is_not_failed_for_its_answers_on_words(file):
    source = """
def grow(rows, target):
    labels = [row[target] for row in rows]
    cuts = [(a, min(row[a] for row in rows)) for a in rows[0] if a != target]
    sides = {cut: [[r for r in rows if (r[cut[0]] > cut[1]) == s] for s in (0, 1)] for cut in cuts}
    cuts = [cut for cut in cuts if all(sides[cut])]
    if len(set(labels)) == 1 or not cuts:
        return lambda row: max(labels, key=labels.count)
    name, threshold = min(cuts, key=lambda cut: sum(len(p) * H(p, target) for p in sides[cut]))
    below = [grow(part, target) for part in sides[name, threshold]]
    return lambda row: below[row[name] > threshold](row)
"""
    report = check(function(f"{file(HOMEWORK + source, 'hw.py')}:grow"), cases=FEW)
    assert report.ok and "only 0 and 1" in str(report)


@pytest.mark.slow
@pytest.mark.parametrize(
    "ending",
    [
        "try: rows = load('survey.xlsx')\nexcept Exception: rows = None\nprint(GROW)",
        "def menu():\n    sys.argv[1]\n    if input(): menu()\nimport sys\nmenu()",
    ],
)
def test_a_crash_for_want_of_a_file_or_an_argument_is_no_fault(file, ending):
    source = f"{GLOBAL}names = target = ''\n{ending.replace('GROW', GROW)}"
    with pytest.raises(Id3Error, match="no verdict"):
        report_on(file(source, "hw.py"))


@pytest.mark.slow
def test_a_program_that_asks_for_its_file_and_its_target_is_answered(file):
    file(WEATHER, "weather.csv")
    asks = """
import csv
rows = list(csv.DictReader(open(input("File? "))))
target = input("Column to predict? ")
names = list(rows[0])
names.remove(target)
"""
    report = report_on(file(f"{GLOBAL}{asks}print({GROW})", "hw.py"))
    assert report.passed == len(FEW) and "we typed weather.csv, play" in str(report)


@pytest.mark.slow
def test_a_learner_that_lacks_the_name_is_marked_as_it_stands_but_does_not_pass(file):
    file(WEATHER, "weather.csv")
    path = file(f"{GLOBAL}{READ}print({GROW})", "hw.py")
    report = report_for_marks(function(f"{path}:grow"), Syllabus(FEW))
    assert (report.verdict, report.passed) == ("INCOMPLETE", len(FEW))
    assert "we could not call grow" in str(report)
    with pytest.raises(Id3Error, match="grow"):
        report_on(f"{path}:grow")


def test_the_feedback_names_each_case_that_earns_no_mark_and_gives_each_reason():
    def two_labels_and_no_lone_leaf(tree):
        return SPANISH(tree) if isinstance(tree, dict) and "maybe" not in str(tree) else []

    report = judged(two_labels_and_no_lone_leaf, cases=["xor", "one-row", "three-labels"])
    assert report.ok and "earns no mark" in str(report)
    marked = evolve(report, needs_every_case=True)
    assert marked.verdict == "INCOMPLETE"
    assert "a single leaf.\n    one-row" in str(marked)
    assert "only 2 labels, and such a case has more.\n    three-labels" in str(marked)


def test_a_program_that_knows_only_two_labels_to_be_pure_is_given_no_third():
    source = changed(HOMEWORK, "len({row[target] for row in rows}) == 1", "is_pure(rows, target)")
    source += "def is_pure(rows, y): return {row[y] for row in rows} in ({'yes'}, {'no'})"
    report = judged(source=source, cases=["weather", "three-labels"])
    assert report.ok and list(report.not_judged) == ["three-labels"]


@pytest.mark.slow
def test_a_dict_of_columns_in_a_notebook_is_replaced(file):
    columns = {name: cells for name, *cells in zip(*(row.split(",") for row in WEATHER.split()))}
    typed = f"columns = {json.dumps(columns, indent=1)}\n*names, target = columns\n"
    typed += "rows = [dict(zip(columns, cells)) for cells in zip(*columns.values())]"
    cells = [{"cell_type": "code", "source": t.splitlines(True)} for t in (GLOBAL, typed, GROW)]
    assert report_on(file(json.dumps({"cells": cells}, indent=1), "hw.ipynb")).passed == len(FEW)


@pytest.mark.slow
def test_its_own_module_hides_a_library_and_a_missing_table_may_have_tabs(file, tmp_path):
    file(GLOBAL, "colorsys.py")
    read = READ.replace('.csv")', '.csv"), delimiter="\\t"')
    file(f"import colorsys{read}colorsys.target = target\nprint(colorsys.{GROW})", "hw.py")
    assert report_on(tmp_path).passed == len(FEW)


@pytest.mark.slow
def test_a_method_that_nothing_has_any_more_is_a_fault_however_it_is_called(file):
    report = report_on(file(changed(HOMEWORK, "best).items()", "best).iteritems()"), "hw.py"))
    assert report.verdict == "FAIL" and "best).iteritems()" in report.crash


@pytest.mark.slow
def test_the_line_break_after_an_answer_hides_no_such_fault(file):
    path = file("name = input()\nfor pair in {}.iteritems(): print(pair)\n", "hw.py")
    report = check(function(str(path), answers="{csv}"), cases=FEW)
    assert report.verdict == "FAIL" and "iteritems()" in report.crash


@pytest.mark.slow
def test_such_a_method_in_a_draft_that_is_never_called_is_no_fault(file):
    file(WEATHER, "weather.csv")
    draft = "def build(rows):\n    for _ in {}.iteritems(): build(rows), H(rows, 'y')\n"
    assert report_on(file(f"{GLOBAL}{draft}{READ}print({GROW})", "hw.py")).passed == len(FEW)


# Its nodes hold an attribute, a value and a subtree in turn, which no layout of ours describes.
ALTERNATING = """
class Node:
    def __init__(self, label, children=()):
        self.label, self.children = label, list(children)

def grow(rows, attributes, target):
    labels = {row[target] for row in rows}
    if labels in ({0}, {1}) or not attributes:
        return Node(vote(rows, target))
    best = pick(rows, attributes, target)
    rest = [name for name in attributes if name != best]
    return Node(best, [Node(v, [grow(p, rest, target)]) for v, p in parts(rows, best).items()])
"""


@pytest.mark.slow
def test_values_of_0_and_1_are_not_misread_as_the_labels_of_leaves(file):
    with pytest.raises(Id3Error, match="cannot be read as a tree"):
        report_on(f"{file(HOMEWORK + ALTERNATING, 'hw.py')}:grow")


def test_names_beside_a_typed_table_are_no_row_and_no_row_is_left_behind():
    rows = '{"p", "u", "N"}, {"q", "v", "Y"}, ' * 3
    [table] = tables_typed_in(f'names = {{"a", "b", "y"}}; rows = {{{rows}}};')
    assert len(table.rows) == 6 and "names" in table.before
    assert not list(tables_typed_in(rows + '/* late */ {"p", "v", "N"}'))
