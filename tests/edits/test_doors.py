"""A door takes out the stretch that was dragged along, whatever is near it."""

from dataclasses import replace

import pytest
import shapely
from shapely import LineString, box
from shapely.affinity import rotate

from mapkit.edits.walls import cut_door
from mapkit.errors import MapkitError
from mapkit.model import Map, Wall


def opened(shapes, start, end):
    """What the door took out of each wall."""
    board = replace(Map(), walls={str(i): Wall(str(i), s) for i, s in enumerate(shapes)})
    left = cut_door(board, start, end).walls
    return [s - left[str(i)].shape.buffer(0.02) for i, s in enumerate(shapes)]


@pytest.mark.parametrize("degrees", [0, 33, 90, 200])
def test_a_door_by_a_corner_of_a_thick_wall_goes_through_that_side_alone(degrees):
    ring, gap = box(0, 0, 400, 50) - box(10, 10, 390, 40), box(10, 0, 130, 10)
    drag = LineString([(10, 0), (130, 0)])
    ring, gap, drag = (rotate(shape, degrees, (0, 0)) for shape in (ring, gap, drag))
    (taken,) = opened([ring], *drag.coords)
    assert (taken ^ gap).area < 0.02 * gap.area


def test_a_loose_drag_opens_the_nearer_wall_of_a_corridor():
    walls = [LineString([(0, y), (400, y)]) for y in (0, 24)]
    near, far = opened(walls, (100, 3), (220, 9))
    assert (near.length, far.length) == (pytest.approx(120, abs=1), 0)


def test_a_door_across_the_join_of_two_walls_opens_both_and_not_one_that_meets_them():
    lines = [(0, 0), (200, 0)], [(200, 0), (400, 0)], [(200, 0), (200, 100)]
    taken = opened([LineString(line) for line in lines], (150, 0), (230, 0))
    assert [shape.length for shape in taken] == pytest.approx([50, 30, 0], abs=0.1)


def test_a_door_follows_a_curved_wall():
    tower = shapely.Point(0, 0).buffer(100).boundary
    (taken,) = opened([tower], (-50, 86.6), (50, 86.6))
    assert taken.length == pytest.approx(2 * 3.1416 * 100 / 6, abs=1)


def test_a_drag_across_a_wall_opens_nothing():
    with pytest.raises(MapkitError, match="no wall here"):
        opened([LineString([(0, 0), (400, 0)])], (100, -40), (100, 40))
