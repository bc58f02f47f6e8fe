"""What matches say of a symmetric board. Its cells are 10 m across."""

from dataclasses import replace

import pytest
from shapely import LineString, box

import mapkit
from mapkit.edits.borders import change_border
from mapkit.game.sight import Sightlines
from mapkit.model import Crossing, Region, Wall
from mapkit.model.symmetry import Symmetry
from tests.boards import drawn
from tests.matches.cells import (
    cross,
    crossings,
    derived,
    elevations,
    findings,
    pace,
    rules,
    terraces,
)

MIRROR = Symmetry(mirror=(250, 0, 250, 100))


def test_on_a_symmetric_board_what_players_do_on_one_side_holds_for_both(played):
    """Players keep to the west: a is high, b has a door to c, and a is shot from d."""
    walls = {
        f"w{x}": Wall(f"w{x}", LineString([(x, 0), (x, 100)]), traced=True) for x in (200, 300)
    }
    shots = [(200 + 9 * n, f"s{n}", 35, 0, 9, 5, 4, 9) for n in range(2)]
    ramp = cross((18, 0, 5), (14, 0, 5), (6, 4, 5), (2, 4, 5), start=130)
    rows = terraces(4, 0, 0) + cross((11, 0, 5), (29, 0, 5)) + ramp + shots
    blind = drawn("abcde", **{id_: {"zones": (n,)} for n, id_ in enumerate("abcde", 1)})
    blind = played(blind, rows, walls=walls, symmetry=MIRROR)
    blind = replace(blind, sight=replace(blind.sight, sees=0.9, hidden=0.8))
    assert [f.regions for f in findings(blind) if f.rule == "forbidden-shots"] == [("d", "a")]
    board = derived(blind)
    assert elevations(board) == [1, 0, 0, 0, 1]
    assert crossings(board) == dict.fromkeys(("ab", "bc", "cd", "de"), "black")
    assert board.walls["w300"].shape.length == pytest.approx(board.walls["w200"].shape.length)
    assert "a" in Sightlines(board).sees("d") and "e" in Sightlines(board).sees("b")
    assert "asymmetry" not in rules(board)
    assert [mapkit.query_map(board, a, to=b)["to"]["shots"] for a, b in ("ad", "be")] == [2, 0]
    assert "border-drift" in rules(change_border(board, "d", "e", crossing=Crossing.CLIMB))


def test_a_passage_on_one_side_of_a_symmetric_board_is_linked_on_both(played):
    rows = pace(0, 0) + pace(20, 0, start=30) + cross((1, 0, 5), (29, 0, 5))
    board = derived(played(drawn("a.b.c"), rows, symmetry=Symmetry(turn=(250, 50))))
    assert crossings(board) == {"ab": "black", "bc": "black"}


@pytest.mark.parametrize(("start", "traced"), [(0, False), (30, True)])
def test_a_door_is_not_mirrored_into_the_designers_wall_or_one_with_no_twin(played, start, traced):
    west = Wall("west", LineString([(200, 0), (200, 100)]), traced=True)
    east = Wall("east", LineString([(300, start), (300, 100)]), traced=traced)
    rows = terraces(0, 0, 0) + cross((11, 0, 5), (29, 0, 5))
    walls = {"west": west, "east": east}
    board = derived(played(drawn("abcde"), rows, walls=walls, symmetry=MIRROR))
    assert board.walls["east"] == east and board.walls["west"] != west
    assert crossings(board)["cd"] == ("black" if start else "red")


def test_twins_seen_on_different_sides_are_put_on_one_scale(played):
    rows = pace(0, 0) + pace(10, 0, start=30) + pace(30, 0, start=60) + pace(40, -3, start=90)
    rows += pace(50, 0, start=120) + pace(60, 0, start=150)
    board = derived(
        played(drawn("abcdefg / hijklmn"), rows, symmetry=Symmetry(mirror=(350, 0, 350, 9)))
    )
    assert board.rise("a", "b") == 0 and "asymmetry" not in rules(board)


def test_unvisited_decks_rise_with_the_twin_streets_beneath_them(played):
    board = drawn("abcde")
    decks = {
        id_: Region(id_, box(x, 0, x + 100, 50), elevation=1, over=(street,))
        for id_, x, street in (("p", 100, "b"), ("q", 300, "d"))
    }
    board = played(
        replace(board, regions=board.regions | decks), terraces(0, 4, 0), symmetry=MIRROR
    )
    assert elevations(derived(board)) == [0, 1, 0, 1, 0, 2, 2]


def test_a_twin_does_not_follow_heights_that_a_lock_overrules(played):
    board = played(drawn("abcde", a={"locked": ("elevation",)}), terraces(4, 0, 0), symmetry=MIRROR)
    assert elevations(derived(board)) == [0] * 5


def test_derive_tells_of_twins_whose_players_stood_at_different_heights(played):
    rows = terraces(4, 0, 0, 0) + pace(40, 0, players="a", start=200)[:12]
    done = mapkit.derive_map(played(drawn("abcde"), rows, symmetry=MIRROR))
    assert elevations(done.board) == [1, 0, 0, 0, 1]
    assert any('heights in "e" were overruled' in remark for remark in done.remarks)
