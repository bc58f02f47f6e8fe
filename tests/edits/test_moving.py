"""Blocking out: regions move, turn and are copied with what stands on them."""

import pytest
from shapely import box

from mapkit import MapkitError, edits
from mapkit.game.graph import border_lengths
from mapkit.game.underpasses import underpasses_of
from mapkit.model import Stage
from tests.boards import classed, drawn, shaped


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


@pytest.mark.parametrize("copy", [False, True])
def test_a_region_that_a_move_splits_keeps_both_pieces(copy):
    board = shaped(region_1=(0, 0, 300, 100), region_2=(400, 0, 500, 100))
    board = edits.set_stages(board, Stage(route=("region_2", "region_1")))
    board = edits.move_regions(board, "region_2", (-300, 0), copy=copy)
    lefts = sorted(region.shape.bounds[0] for region in board.regions.values())
    assert lefts == [0, 100, 200, 400][: 3 + copy]


@pytest.mark.parametrize("copy", [False, True])
def test_an_underpass_and_an_enclosed_pit_go_with_their_regions(copy):
    board = edits.add_underpass(drawn("abccc / abccc"), [(50, 50), (250, 50)])
    board = edits.draw_pit(board, box(350, 80, 400, 120), lethal=True)
    board = edits.move_regions(board, list("abc"), (0, 250), copy=copy)
    assert [way.link.under.bounds[1] for way in underpasses_of(board)] == [50, 300][not copy :]
    found = [(pit.shape.bounds[1], pit.lethal) for pit in board.pits.values()]
    assert found == [(80, True), (330, True)][not copy :]


def test_a_floor_that_is_moved_under_a_roof_leaves_the_roof_whole():
    board = edits.draw_region(drawn("aab"), box(50, 0, 150, 100), "roof", over=True)
    board = edits.move_regions(board, "b", (-80, 0))
    assert board.regions["roof"].shape.equals(box(50, 0, 150, 100))
