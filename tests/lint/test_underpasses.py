"""Underpasses and clues that later edits have left behind."""

from dataclasses import replace

from shapely import Point, box

from mapkit.edits.regions import change_region
from mapkit.edits.underpasses import add_underpass
from mapkit.model import Clue
from tests.boards import drawn
from tests.lint.linting import found, mended, zoned

BOARD = zoned(add_underpass(drawn("awb / awb"), (50, 50), (250, 50)))


def strays(board):
    return [finding for finding in found(board) if finding.startswith("stray")]


def test_an_underpass_must_lie_below_its_walkway_and_meet_both_ends():
    assert strays(BOARD) == []
    assert strays(change_region(BOARD, "w", elevation=0)) == ["stray-underpass a b w"]
    moved = change_region(BOARD, "b", shape=box(200, 100, 300, 200))
    assert strays(moved) == ["stray-underpass a b"] and mended(moved, unsafe=True).links == ()


def test_a_clue_off_the_picture_is_reported_and_removed():
    kept, lost = Clue(Point(20, 20), "pit"), Clue(Point(-20, 20), "pit")
    board = replace(BOARD, size=(300, 200), clues=(kept, lost))
    assert strays(board) == ["stray-clue"] and mended(board).clues == (kept,)
