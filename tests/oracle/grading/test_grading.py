"""Every submission gets a row, and its marks fall under what it broke."""

import csv
import io
import json
import sys
from pathlib import Path

import pytest

from tests.oracle.samples import HOMEWORK, LISTS, PREDICT, changed

CASES = ["--case", "weather", "--case", "majority-local", "--case", "one-split"]
WRONG_VOTE = changed(HOMEWORK, "most_common(1)[0]", "most_common()[-1]")


def marks(result):
    return {Path(row["file"]).name: row for row in csv.DictReader(io.StringIO(result.out))}


@pytest.mark.slow
def test_a_class_as_it_arrives(run, file, tmp_path):
    (tmp_path / "dee" / "src").mkdir(parents=True)
    file("import helper\nhelper.VOTE = max", "dee/src/main.py")
    capped = changed(LISTS, "leaf(max(", "leaf(VOTE(").replace("grow", "id3")
    file("VOTE = min" + capped, "dee/src/helper.py")
    by_mode = "def vote(rows, target): return mode(row[target] for row in rows)"
    file("from statistics import mode" + HOMEWORK + by_mode, "ann.py")
    file(WRONG_VOTE.replace("id3", "ID3") + PREDICT, "statistics.py")
    file(HOMEWORK + "def vote(rows, target): raise NotImplementedError", "todo.py")
    file("def id3(", "broken.py")
    file("class ID3 {}", "ID3.java")
    file("a,y", "weather.csv")
    notes = tmp_path / "notes"
    notes.mkdir()
    rows = marks(run("grade", tmp_path, "--function", "id3", "--feedback", notes, *CASES))
    assert {name: (row["verdict"], row["passed"]) for name, row in rows.items()} == {
        "ID3.java": ("ERROR", "0"),
        "ann.py": ("PASS", "3"),
        "broken.py": ("ERROR", "0"),
        "dee": ("PASS", "3"),
        "statistics.py": ("FAIL", "2"),
        "todo.py": ("INCOMPLETE", "2"),
    }
    assert [rows[name]["lost to majority-label"] for name in ("ann.py", "statistics.py")] == [
        "0",
        "1",
    ]
    assert [rows[name]["predict"] for name in ("ann.py", "statistics.py")] == ["NOT TESTED", "PASS"]
    assert "no main function" in rows["ID3.java"]["likely mistake"]
    assert "not Python 3" in rows["broken.py"]["likely mistake"]
    assert sorted(path.name for path in notes.iterdir()) == [f"{name}.txt" for name in sorted(rows)]
    assert (notes / "todo.py.txt").read_text("utf-8").startswith("INCOMPLETE")


def test_gradescopes_results(run, file, tmp_path):
    file(WRONG_VOTE, "hw.py")
    stages = ["--stage", "entropy=H", "--stage", "gain=missing"]
    results = json.loads(run("grade", tmp_path, "--json", "--function", "id3", *stages, *CASES).out)
    assert [(test["name"], test["score"], test["max_score"]) for test in results["tests"]] == [
        ("stage entropy", 10, 10),
        ("stage gain", 0, 10),
        ("cases that passed", 2, 2),
        ("rule majority-label", 0, 1),
    ]
    assert results["score"] == 12 and results["output"].startswith("FAIL")
    assert run("grade", "--json", "a.py", "b.py").status == 2


def test_a_pattern_is_expanded_without_a_shell_and_a_name_is_no_formula(
    run, file, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    for name in ("=1+1.java", "b.java", "c.txt"):
        file("", name)
    rows = run("grade", "--case", "fish", "*.java").out.splitlines()[1:]
    assert [row.split(",")[:2] for row in rows] == [["'=1+1.java", "ERROR"], ["b.java", "ERROR"]]


@pytest.mark.parametrize("words", [["grade", "a.py"], ["check", "--", "python"]], ids=str)
def test_a_python_without_processes_gives_a_message(words, run, monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    result = run(words[0], "--case", "fish", *words[1:])
    assert result.status == 2 and "cannot start other programs" in result.err
