"""A pit leaves no sliver."""

import pytest
import shapely
from shapely import box

from mapkit.edits.pits import draw_pit
from mapkit.geometry.shapes import roomiest
from tests.boards import drawn


def test_a_strip_too_thin_for_a_pin_joins_its_neighbour():
    board = draw_pit(drawn("abc"), box(112, -10, 200, 110).exterior.coords)
    assert list(board.regions) == ["a", "c"]
    assert board.regions["a"].shape.equals(box(0, 0, 112, 100))


def test_a_strip_with_no_neighbour_falls_in():
    board = draw_pit(drawn("ab"), box(140, -10, 188, 110).exterior.coords)
    assert board.regions["b"].shape.equals(box(100, 0, 140, 100))
    assert board.pits["pit_1"].shape.covers(box(140, 0, 200, 100))


@pytest.mark.parametrize("left", range(5, 200, 23))
def test_wherever_a_pit_is_drawn_every_region_has_room_and_no_ground_is_lost(left):
    before = drawn("abc / def")
    board = draw_pit(before, box(left, 15, left + 95, 188).exterior.coords)
    assert min(roomiest(region.shape)[1] for region in board.regions.values()) > 17
    shapes = [part.shape for part in (*board.regions.values(), *board.pits.values())]
    assert shapely.union_all(shapes).area == pytest.approx(60_000)
    assert shapely.area(shapes).sum() == pytest.approx(60_000)
