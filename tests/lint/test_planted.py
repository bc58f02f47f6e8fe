"""Seeded faults: each is found by its rule, on its line, and gives no other finding."""

from functools import cache
from random import Random

import pytest

from mapkit.files.document import Document
from mapkit.lint.check import check
from mapkit.lint.fixing import apply_fixes
from tests.boards import EXAMPLE
from tests.lint.faults import FAULTS
from tests.lint.linting import document_of, line_of, play, playable

IN_EXAMPLE, IN_GENERATED = 3, 10


@cache
def clean(seed):
    if seed is None:
        return Document.open(EXAMPLE)
    document = document_of(playable(4 + seed % 2, seed))
    lines = [
        f"{line}  # note {n}" if "=" in line else line
        for n, line in enumerate(document.text.split("\n"))
    ]
    return Document.parse(document.path, "\n".join(lines).encode())


def planted(rule, seed, number):
    """The faulty document, and the line of its fault."""
    random = Random(f"{rule} {seed} {number}")
    attempts = (FAULTS[rule](clean(seed).board, random) for _ in range(200))
    board, place = next(filter(None, attempts))
    document = clean(seed).changed(board)
    return document, line_of(document.text, *place)


def quick(document):
    return check(document, slow=False)


@pytest.mark.parametrize("seed", [None, *range(IN_GENERATED)])
def test_the_clean_boards_give_nothing(seed):
    assert quick(clean(seed)) == []


@pytest.mark.parametrize("rule", FAULTS)
def test_a_planted_fault_gives_one_finding_on_its_line(rule):
    places = [(None, number) for number in range(IN_EXAMPLE)] * (rule != "open-cliff")
    for seed, number in places + [(seed, 0) for seed in range(IN_GENERATED)]:
        document, line = planted(rule, seed, number)
        assert [(f.rule, f.line) for f in quick(document)] == [(rule, line)], (seed, number)


@pytest.mark.parametrize("unsafe", [False, True])
@pytest.mark.parametrize("rule", FAULTS)
def test_fixes_settle_and_lose_nothing(rule, unsafe):
    before, _ = planted(rule, len(rule) % IN_GENERATED, 0)
    after, mended, left = apply_fixes(before, quick, unsafe=unsafe)
    assert apply_fixes(after, quick, unsafe=unsafe)[0].content == after.content
    assert list(after.board.regions) == list(before.board.regions)
    assert set(after.positions.comments().values()) == set(before.positions.comments().values())
    assert not (mended and rule in {finding.rule for finding in left})
    assert unsafe or play(after.board) == play(before.board)
