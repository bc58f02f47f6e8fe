"""Large boards cast shadows, and small ones test each line. They must see the same."""

import random

import pytest

from mapkit.edits.hexes import set_spires
from mapkit.game.hexes import grid_of
from mapkit.game.sight import Sightlines, spire_sight
from mapkit.game.spires import Outcome
from mapkit.model import Hex, Map


def scattered(spires, seed, **layout):
    bare = Map(hex=Hex(**layout))
    return set_spires(bare, random.Random(seed).sample(list(grid_of(bare).cells), spires))


@pytest.mark.parametrize("spires", [1, 8, 30, 90])
@pytest.mark.parametrize("orientation", ["flat", "pointy"])
def test_shadows_hide_what_testing_every_line_does(monkeypatch, fuzz_seed, spires, orientation):
    board = scattered(spires, fuzz_seed, columns=15, rows=11, orientation=orientation, sight="line")
    by_lines = spire_sight(board).table()
    monkeypatch.setattr("mapkit.game.spires._MOST_PAIRS", 0)
    assert (spire_sight(board).table() == by_lines).all()
    assert (by_lines == Outcome.BLOCKED).any()


def test_a_row_of_outcomes_says_what_the_sets_do():
    board = scattered(6, 0, radius=3)
    sight = Sightlines(board)
    for id_ in board.regions:
        row = dict(zip(board.regions, sight.outcomes(id_), strict=True))
        assert {other for other in row if row[other] == Outcome.CLEAR} == sight.sees(id_)
        assert {other for other in row if row[other] == Outcome.ROLL} == sight.rolls(id_)
