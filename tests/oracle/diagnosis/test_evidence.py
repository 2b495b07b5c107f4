"""What counts against a mistake, and what is still named when the evidence is mixed."""

import pytest

from id3ref.oracle import check
from id3ref.oracle.diagnosis.evidence import contradicts
from id3ref.oracle.diagnosis.mistakes import Crash, Mistake
from id3ref.oracle.running.case import Case
from id3ref.oracle.running.results import results
from tests.oracle.programs import faulty, plain_mean, stopping
from tests.support import table


@pytest.mark.parametrize(
    "rows, is_contradicted",
    [
        ("a,y: p,N p,Y q,Y", True),  # every right tree has a mixed node below the root
        ("a,y: p,N q,Y", False),  # none has
        ("a,y: p,N p,Y q,N q,Y", False),  # a right tree may stop at the root, where nothing gains
    ],
)
def test_answers_contradict_a_crash_only_if_no_right_tree_avoids_it(rows, is_contradicted):
    def only_answers(cases):
        return ({"predictions": ["Y"] * len(case.queries)} for case in cases)

    crash = Mistake("it crashes below the root", Crash(lambda place: bool(place.path)))
    case = Case("", ["a"], "y", table(rows), queries=[{"a": "q"}])
    [result] = results(only_answers, [case])
    assert contradicts(crash, result) == is_contradicted


def test_a_mistake_is_named_though_another_blurs_it_on_tables_of_many_labels():
    def gain(self, rows, name):
        if len(self.counts(self.case.rows)) > 2:
            return sum(map(ord, name + repr(rows[0]))) % 7 + 1
        return plain_mean(self, rows, name)

    mistakes = check(faulty(gain=gain), cases=["classroom"], shrink=False).mistakes
    assert any("plain mean" in mistake for mistake in mistakes)


def test_a_depth_cap_is_named_though_one_table_gets_a_level_more():
    def is_capped(self, rows, names, depth):
        return depth >= (2 if self.case.id == "multiplexer-3" else 1)

    mistakes = check(stopping(is_capped), cases=["classroom"], shrink=False).mistakes
    assert list(mistakes) == ["a depth cap: nothing is split below depth 1"]
