"""The page matches lint's advice by its phrases, so a reworded hint must not slip past it."""

import re
from random import Random

import pytest

from mapkit.editor.wording import for_the_page
from mapkit.lint.check import check
from tests.lint.faults import FAULTS
from tests.lint.linting import document_of, playable

FOR_A_TERMINAL = re.compile(r"`|--\w|\[\w+\]| = |\bvision_loss\b")
ONLY_IN_THE_FILE = {"unused-ignore"}


@pytest.mark.parametrize("rule", sorted(FAULTS.keys() - ONLY_IN_THE_FILE))
def test_advice_names_no_command_flag_or_key(rule):
    clean, random = playable(4, 0), Random(0)
    board, _ = next(filter(None, (FAULTS[rule](clean, random) for _ in range(200))))
    (finding,) = check(document_of(board), slow=False)
    assert not FOR_A_TERMINAL.search(for_the_page(finding.hint))
