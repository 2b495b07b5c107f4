"""A command loads only the code that it runs."""

import subprocess
import sys

import pytest

_PROGRAM = "import sys, id3ref.cli; id3ref.cli.main(sys.argv[1:]); print(*sys.modules)"
_WEATHER = "golden/tables/weather.csv"
_LEARNER = "docs/adapters/learner.py:id3"


@pytest.mark.parametrize(
    ("words", "needed", "needless"),
    [
        (["fit", _WEATHER], "engine.search", ["algorithms.c45", "family.candidates"]),
        (
            ["fit", _WEATHER, "--algorithm", "c45"],
            "family.c45.pruning",
            ["engine.search", "algorithms.c50", "family.costs"],
        ),
        (
            ["predict", "tests/models/version-3-weighted.json", _WEATHER],
            "engine.routing",
            ["engine.search", "algorithms.base"],
        ),
        (
            ["check", "--function", _LEARNER, "--case", "xor"],
            "oracle.judging.judge",
            ["reading.table", "oracle.trees.tree_files", "model"],
        ),
    ],
)
def test_a_command_leaves_out_what_it_does_not_run(words, needed, needless):
    output = subprocess.check_output([sys.executable, "-c", _PROGRAM, *words], encoding="utf-8")
    loaded = {name.removeprefix("id3ref.") for name in output.splitlines()[-1].split()}
    assert needed in loaded
    assert loaded.isdisjoint(needless)


def test_importing_the_package_is_enough_to_reach_the_definition():
    program = "import id3ref; print(id3ref.branches.Threshold('<=', 2), id3ref.id3.gain.__name__)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "<= 2 gain\n"
