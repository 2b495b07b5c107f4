"""The corpus is well-formed, fair, reproducible, and agrees with `build`."""

import hashlib
import json
import re

import jsonschema

from id3ref.oracle.corpus import corpus
from id3ref.oracle.generate import is_fair
from tests.corpus import corpus_bytes
from tests.support import GOLDEN, ROOT
from tests.test_check import ours

DOCUMENT = json.loads((GOLDEN / "corpus.json").read_bytes())
CASES = DOCUMENT["cases"]


def test_it_fits_its_schema():
    jsonschema.validate(DOCUMENT, json.loads((GOLDEN / "corpus.schema.json").read_bytes()))
    assert len({case["id"] for case in CASES}) == len(CASES)


def test_regeneration_is_byte_identical():
    """To regenerate: python -m tests.corpus"""
    same = corpus_bytes() == (GOLDEN / "corpus.json").read_bytes()
    assert same


def test_ids_are_permanent():
    """A new case adds a line to the list; no line ever changes."""
    fields = ["attributes", "target", "rows", "repeat", "queries"]
    digests = [hashlib.sha256(json.dumps([c.get(f) for f in fields]).encode()) for c in CASES]
    found = {f"{case['id']} {digest.hexdigest()[:8]}" for case, digest in zip(CASES, digests)}
    assert found == set((ROOT / "tests" / "corpus" / "ids.txt").read_text().splitlines())


def test_every_rule_has_a_case_and_every_case_a_rule():
    rules = re.findall(r"^\| `([a-z-]+)` \|", (ROOT / "docs" / "spec.md").read_text("utf-8"), re.M)
    assert set(rules) == {case["rule"] for case in CASES}


def test_the_default_level_is_fair_and_the_exact_level_is_not():
    assert [case.id for case in corpus() if not is_fair(case)] == []
    assert not any(map(is_fair, corpus(["exact"])))


def test_build_gives_the_reference_answers():
    for stored, reply in zip(CASES, ours(corpus(exact=True)), strict=True):
        assert reply.fields == {field: stored[field] for field in reply.fields}, stored["id"]


def test_unique_marks_the_cases_with_one_right_tree():
    unique = {case["id"]: case["unique"] for case in CASES}
    assert unique["weather"] and unique["fish"] and unique["contradiction-below"]
    assert not any(
        unique[name] for name in ["tie-below", "tie-labels", "xor", "constant-attribute"]
    )
