import os

import pytest

from mapkit.lint.manual import rules_page
from mapkit.lint.registry import all_rules
from tests.boards import ROOT


def test_the_rules_page_is_up_to_date():
    page = ROOT / "docs" / "rules.md"
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(rules_page(), encoding="utf-8", newline="\n")
    assert page.read_text(encoding="utf-8") == rules_page(), "run this test with UPDATE_DOCS=1"


@pytest.mark.parametrize("name", all_rules())
def test_every_rule_explains_itself(run, name):
    summary, _, advice = all_rules()[name].manual.partition("\n\n")
    assert advice
    assert summary in run("rule", name).stdout
    assert set(all_rules()[name].follows) <= set(all_rules())


def test_the_list_has_every_rule_and_a_slip_is_named(run):
    assert [row.split()[0] for row in run("rule").stdout.splitlines()[1:]] == list(all_rules())
    assert 'did you mean "no-zone"' in run("rule", "nozone", status=2).stderr
