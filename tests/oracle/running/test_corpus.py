"""The corpus is well-formed, fair, reproducible, and agrees with `build`."""

import hashlib
import json
import re

import jsonschema
import pytest
from attrs import evolve

from id3ref.oracle.judging.findings import Fault
from id3ref.oracle.running.corpus import as_case, corpus
from id3ref.oracle.running.generate import is_fair
from id3ref.oracle.running.replies import findings
from tests import reference
from tests.corpus import RELATIVES, corpus_files
from tests.oracle.samples import ours
from tests.support import GOLDEN, ROOT

DOCUMENT = json.loads((GOLDEN / "corpus.json").read_bytes())
CASES = DOCUMENT["cases"]
FAMILY = json.loads((GOLDEN / "corpus-family.json").read_bytes())["cases"]


def test_it_fits_its_schema():
    schema = json.loads((GOLDEN / "corpus.schema.json").read_bytes())
    jsonschema.validate({**DOCUMENT, "cases": CASES[:60] + CASES[-3:]}, schema)
    assert len({case["id"] for case in CASES + FAMILY}) == len(CASES + FAMILY)


@pytest.mark.slow
def test_regeneration_is_byte_identical():
    """To regenerate: python -m tests.corpus"""
    jsonschema.validate(DOCUMENT, json.loads((GOLDEN / "corpus.schema.json").read_bytes()))
    changed = [
        name for name, made in corpus_files().items() if made != (GOLDEN / name).read_bytes()
    ]
    assert changed == []


def id_line(case):
    fields = [case.get(name) for name in ["attributes", "target", "rows", "repeat", "queries"]]
    return f"{case['id']} {hashlib.sha256(json.dumps(fields).encode()).hexdigest()[:8]}"


def test_ids_are_permanent():
    """A new case adds a line to the list; no line ever changes."""
    listed = (ROOT / "tests" / "corpus" / "ids.txt").read_text().splitlines()
    assert set(map(id_line, CASES + FAMILY)) == set(listed)


def test_every_rule_has_a_case_and_every_case_a_rule():
    tables = re.findall(
        r"^\| rule .*?\n\n", (ROOT / "docs/spec.md").read_text("utf-8"), re.M | re.S
    )
    rules = re.findall(r"^\| `([a-z-]+)` \|", "".join(tables), re.M)
    # No one table can show that a program keeps state.
    assert set(rules) - {"no-state"} == {case["rule"] for case in CASES + FAMILY}


def test_the_classroom_is_small_and_plain():
    for case in corpus(["classroom"]):
        assert case.attributes and case.cells <= 400
        assert all(re.fullmatch(r"[\w -]+", cell) for row in case.rows for cell in row.values())


@pytest.mark.slow
def test_the_default_level_is_fair_and_the_exact_level_is_not():
    assert [case.id for case in corpus() if not is_fair(case)] == []
    assert not any(map(is_fair, corpus(["exact"])))


@pytest.mark.parametrize(
    "levels", [["classroom"], pytest.param(["default", "exact"], marks=pytest.mark.slow)]
)
def test_the_engine_and_the_naive_id3_give_the_definitions_answers(levels):
    stored, cases = {case["id"]: case for case in CASES}, corpus(levels, skip=["choice-count-6*"])
    for case, reply in zip(cases, ours(cases), strict=True):
        rows, target, expected = case.rows, case.target, stored[case.id]
        tree = reference.id3(rows, case.attributes, target)
        naive = {
            "tree": tree,
            "gains": {name: reference.gain(rows, name, target) for name in case.attributes},
            "predictions": [reference.predict(tree, rows, target, q) for q in case.queries],
        }
        assert reply == naive == {field: expected[field] for field in naive}, case.id


def test_the_relatives_trees_pass_and_the_naive_id3_agrees():
    for stored in FAMILY[::3]:
        case = as_case(stored)
        for name, tree in stored["trees"].items():
            algorithm = RELATIVES[stored["level"]][name]
            found = findings(evolve(case, criterion=algorithm.criterion), {"tree": tree})
            assert not isinstance(found[-1], Fault), (case.id, name)
        if "gain" in stored["trees"]:
            naive = reference.id3(case.rows, case.attributes, "y", case.root.task.numeric)
            assert naive == stored["trees"]["gain"]


def test_unique_marks_the_cases_with_one_right_tree():
    unique = {case["id"]: case["unique"] for case in CASES}
    assert unique["weather"] and unique["fish"] and unique["contradiction-below"]
    assert not any(
        unique[name] for name in ["tie-below", "tie-labels", "xor", "constant-attribute"]
    )


def test_reading_line_by_line_gives_every_case_of_the_files():
    assert corpus(["*"]) == list(map(as_case, CASES + FAMILY))
