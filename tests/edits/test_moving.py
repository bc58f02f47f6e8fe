"""Blocking out: regions move, turn and are copied with what stands on them."""

import pytest
from shapely import box

from mapkit import MapkitError, edits
from mapkit.game.graph import border_lengths
from tests.boards import classed, drawn


def test_a_moved_region_takes_its_cover_and_the_ground_that_it_lands_on():
    board = edits.draw_cover(drawn("a.bb"), box(10, 10, 40, 40), top=1)
    board = edits.move_regions(board, "a", (150, 0))
    assert board.regions["a"].shape.equals(box(150, 0, 250, 100))
    assert board.regions["b"].shape.equals(box(250, 0, 400, 100))
    assert [wall.shape.bounds for wall in board.walls.values()] == [(160, 10, 190, 40)]


def test_a_turn_is_clockwise_about_the_middle_and_keeps_inner_borders():
    board = edits.move_regions(
        classed(drawn("abb / ccc"), ab="climb", bc="blocked"), ["a", "b"], (0, -200), turn=90
    )
    assert board.regions["a"].shape.bounds == (100, -300, 200, -200)
    assert [border.between for border in board.borders] == [("a", "b")]


def test_a_copy_is_a_new_place_with_the_same_heights_and_borders():
    board = classed(drawn("ab", a={"name": "Ledge", "elevation": 1, "spawn": "red"}), ab="climb")
    board = edits.move_regions(board, ["a", "b"], (0, 100), copy=True)
    copy = board.regions["a_2"]
    assert (copy.name, copy.elevation, copy.spawn) == ("Ledge 2", 1, None)
    assert {border.between for border in board.borders} == {("a", "b"), ("a_2", "b_2")}
    assert ("a", "a_2") in border_lengths(board)


def test_a_move_that_would_bury_a_region_or_fill_a_pit_is_refused():
    with pytest.raises(MapkitError, match='nothing of "b"'):
        edits.move_regions(drawn("ab"), "a", (100, 0))
    with pytest.raises(MapkitError, match="in a pit"):
        edits.move_regions(edits.draw_pit(drawn("a"), box(100, 0, 200, 100)), "a", (50, 0))


def test_what_a_script_draws_it_can_delete():
    board = edits.draw_pit(
        edits.draw_cover(drawn("aab"), box(0, 0, 20, 20), look="crate"),
        box(50, 50, 90, 90),
        look="lava",
    )
    assert [part.look for part in (*board.walls.values(), *board.pits.values())] == [
        "crate",
        "lava",
    ]
    board = edits.delete_regions(
        edits.delete_pit(edits.delete_wall(board, "cover_1"), "pit_1"), "b"
    )
    assert (list(board.regions), board.walls, board.pits) == (["a"], {}, {})
