"""The verdicts that the docs give on other programs."""

from tests.support import ROOT
from tests.test_docs import assert_sessions_hold


def test_the_docs_give_the_real_verdicts(tmp_path):
    assert_sessions_hold(ROOT / "docs" / "outside-programs.md", tmp_path)


def test_the_javascript_adapter(run):
    assert run("check", "--", "node", ROOT / "docs" / "adapters" / "adapter.mjs").status == 0
