"""With `ledges`, painted elevations and walls class the borders."""

from dataclasses import replace

import pytest
from shapely import LineString, box

from mapkit.derive.evidence import Evidence
from mapkit.model import Crossing, Map, Region, Wall


def two_rooms(high=0, walls=()):
    regions = [Region("a", box(0, 0, 100, 100)), Region("b", box(100, 0, 200, 100), elevation=high)]
    drawn = [Wall(f"w{n}", shape, top) for n, (shape, top) in enumerate(walls)]
    return Map(regions={r.id: r for r in regions}, walls={w.id: w for w in drawn}, ledges=True)


def upright(start, stop, x=100):
    return LineString([(x, start), (x, stop)])


@pytest.mark.parametrize(
    ("high", "walls", "colour"),
    [
        (0, [], "black"),
        (1, [], "blue"),
        (2, [(upright(0, 50), None)], "blue"),
        (0, [(upright(0, 100), None)], "red"),
        (1, [(upright(-50, 150), None)], "red"),
        (0, [(upright(0, 100, x=102), None)], "red"),
        (0, [(upright(0, 100, x=110), None)], "black"),
        (0, [(upright(0, 50), None), (upright(51, 100), None)], "red"),
        (0, [(upright(0, 45), None), (upright(55, 100), None)], "black"),
        (0, [(upright(0, 100), 1)], "blue"),
        (0, [(upright(0, 50), None), (upright(50, 100), 1)], "blue"),
        (0, [(upright(0, 50), 1)], "black"),
        (0, [(LineString([(0, 50), (200, 50)]), None)], "black"),
        (0, [(box(80, -10, 120, 110), None)], "red"),
        (0, [(box(80, 30, 120, 60), 2)], "black"),
    ],
)
def test_a_border_is_classed_by_its_elevations_and_the_walls_all_along_it(high, walls, colour):
    assert Evidence(two_rooms(high, walls)).crossings["a", "b"].colour == colour


def test_without_the_key_borders_are_the_designers():
    assert Evidence(two_rooms(1)).crossings == {("a", "b"): Crossing.CLIMB}
    assert Evidence(replace(two_rooms(1), ledges=False)).crossings == {}
