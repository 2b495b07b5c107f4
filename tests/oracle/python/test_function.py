"""A function is checked as it stands in its file."""

import json

import pytest

from id3ref import Id3Error
from id3ref.oracle.python.layout import layouts
from id3ref.testing import assert_conforms
from tests.oracle.samples import FEW, HOMEWORK, LISTS, changed, mostly_slow, report_on
from tests.support import ROOT

SOME = ["--case", "generated-0[0-2]?", "--case", "weather"]
OBJECT = "from types import SimpleNamespace as Node\n"


SHAPES = {
    "objects": OBJECT
    + """
def leaf(label): return Node(test=None, kids={}, answer=label)
def node(name, at, below): return Node(test=name, kids=below, answer=None)""",
    "a list of children, and a position": OBJECT
    + """
def leaf(label): return Node(on=-1, kids=[], value=None, answer=label)
def node(name, at, below):
    for value, kid in below.items(): kid.value = value
    return Node(on=at, kids=list(below.values()), value=None, answer=None)""",
    "edges, in a model that keeps its rows": OBJECT
    + """
def node(name, at, below): return Node(on=name, edges=[Node(on=v, to=t) for v, t in below.items()])
def learn(table, names): return Node(count=0, table=table, root=grow(table, names))""",
    "tuples": "def node(name, at, below): return (name, list(below.items()))",
    "wrapped leaves": "def leaf(label): return {'result': label}",
    "a class": """
class learn:
    def fit(self, X, y):
        self.root = grow([[*x, z] for x, z in zip(X, y)], [f"x{n}" for n in range(len(X[0]))])""",
    "its own name for the target": """
def learn(examples, default):
    names = [name for name in examples[0] if name != "Class"]
    return grow([[row[name] for name in [*names, "Class"]] for row in examples], names)""",
    "its own name for the target, taken out of a list": """
def learn(rows):
    names = list(rows[0])
    names.remove("Class")
    return grow([list(row.values()) for row in rows], names)""",
    "a header row": "def learn(table): return grow(table[1:], table[0][:-1])",
    "answers alone": """
def learn(rows, attributes, target):
    tree = grow([list(row.values()) for row in rows], attributes)
    def predict(row, here=tree):
        if not isinstance(here, dict): return here
        [(name, below)] = here.items()
        return predict(row, below.get(row[name]))
    return predict""",
}


@pytest.mark.parametrize("shape", mostly_slow(SHAPES, ["a class", "answers alone"]))
def test_its_call_and_its_tree_are_found(shape, file):
    name = "learn" if " learn" in SHAPES[shape] else "grow"
    report = report_on(file, LISTS + SHAPES[shape], name)
    assert report.ok, str(report)


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["a class", "edges, in a model that keeps its rows"])
def test_a_mistake_is_seen_through_any_shape(shape, file):
    source = LISTS.replace("at = min", "at = max") + SHAPES[shape]
    assert "least gain" in report_on(file, source, "learn", ["classroom"]).mistakes[0]


def test_a_program_for_yes_and_no_is_given_them_and_the_rest_is_unsupported(file):
    two = """
def entropy(table):
    yes = sum(row[-1] == "yes" for row in table)
    return -sum(n * math.log(n / len(table)) for n in (yes, len(table) - yes) if n)"""
    report = report_on(file, LISTS + two)
    assert report.ok and set(report.not_judged) == {"three-labels", "tie-below"}


@pytest.mark.parametrize(
    "source, complaint",
    [
        ("print 'hello'", "not Python 3"),
        (LISTS.replace("def grow", "def grown"), "did you mean 'grown'"),
        (
            LISTS.replace("import math", "import no_such as math"),
            "needs math, but trees.py, line 2 was passed over",
        ),
        (
            LISTS.replace("labels.count(y) *", "labels.tally(y) *"),
            "(?s)no attribute 'tally'.*line 6",
        ),
        ("import os\ndef grow(rows): os._exit(7)", "how to call it, it ended with status 7"),
        ("import os\nos.write(3, b'hello\\n')" + LISTS, "wrote among the checker's own"),
        ("def grow(rows): print(rows)", "returned None"),
        ("class Tree: pass\ndef grow(rows): return Tree()", "returned an object of class Tree,"),
    ],
    ids=range(8),
)
@pytest.mark.slow
def test_what_cannot_be_run_gets_no_verdict(source, complaint, file):
    with pytest.raises(Id3Error, match=complaint):
        report_on(file, source)


def test_a_function_that_never_splits_or_is_known_to_crash_fails(file):
    lazy = "def grow(rows, attributes, target): return rows[0][target]"
    assert report_on(file, lazy, input="rows").example.fault.rule in (
        "no-early-leaf",
        "majority-label",
    )
    crashing = report_on(file, "def grow(table, names): 1 / 0", input="lists")
    assert "ZeroDivisionError" in crashing.example.fault.message


def test_assert_conforms_takes_the_same_forms():
    names = {}
    exec(LISTS + SHAPES["objects"], names)
    assert_conforms(names["grow"], input="lists", cases=FEW)


def test_the_command_line(run, file):
    where = f"{file(LISTS.replace('at = min', 'at = max'), 'trees.py')}:grow"
    result = run("check", "--function", where, "--input", "lists", *SOME, "--json")
    report = json.loads(result.out)
    assert result.status == 1 and "least gain" in report["mistakes"][0]
    assert len(report["example"]["rows"]) == 2 and report["example"]["tree"]
    assert run("check", "--function", "trees.py").status == 2


def test_a_function_that_fails_on_every_table_has_no_mistake_named(run, file):
    where = file("def grow(table, names):\n    return [row[40] for row in table]\n", "fixed.py")
    result = run("check", "--function", f"{where}:grow", "--input", "lists", *SOME, "--no-shrink")
    assert "IndexError" in result.out + result.err and "Likely mistake" not in result.out


@pytest.mark.parametrize("expects_target", [True, False])
def test_a_target_among_the_attributes_is_told_from_stopping_one_early(expects_target, file):
    source = (ROOT / "docs/adapters/learner.py").read_text()
    source = source.replace("not attributes", "len(attributes) == 1")
    if expects_target:
        source = source.replace("min(attributes,", "min([a for a in attributes if a != target],")
    report = report_on(file, source, "id3")
    assert (report.ok, "[target]" in report.called) == (expects_target, expects_target)


@pytest.mark.slow
def test_a_header_row_is_not_mistaken_for_a_lost_first_row(file):
    source = LISTS + "def learn(table, names): return grow(table[1:], names)"
    assert "lists under a header" in report_on(file, source, "learn").called


def test_a_long_list_is_not_searched_for_a_tree():
    assert len(list(layouts([*range(40), *[["p", "N"]] * 40]))) == 1


def test_the_learner_is_found_without_its_name_and_a_wrapper_is_preferred(file):
    wrapper = "def train(rows, target): return id3(rows, list(rows[0])[:-1], target)"
    assert report_on(file, HOMEWORK + wrapper, name="").called == "train(rows, target)"


def test_a_class_that_grows_its_tree_with_a_queue_is_found_too(file):
    source = (
        HOMEWORK.partition("def id3")[0]
        + """
class Grower:
    def fit(self, rows, attributes, target):
        top = {}
        queue = [(top, "root", rows, attributes)]
        for above, key, part, rest in queue:
            if not rest or not H(part, target):
                above[key] = vote(part, target)
                continue
            best, below = pick(part, rest, target), {}
            above[key], rest = {best: below}, [name for name in rest if name != best]
            queue += [(below, value, each, rest) for value, each in parts(part, best).items()]
        return top["root"]
"""
    )
    report = report_on(file, source, name="")
    assert report.ok and report.called.startswith("Grower")


@pytest.mark.slow
def test_two_learners_or_none_are_not_told_apart(file):
    with pytest.raises(Id3Error, match=r"one learner, grow \(\w+.py, line \d+\) and id3"):
        report_on(file, LISTS + changed(HOMEWORK, "parts", "groups"), name="")
    with pytest.raises(Id3Error, match=r"python SCRIPT \{csv\}"):
        report_on(file, "def entropy(rows): return 0", name="")
