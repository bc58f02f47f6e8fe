import json
import math
from itertools import combinations

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString, Point, Polygon, box

from mapkit.geometry.boxes import touching_boxes
from mapkit.geometry.neighbours import neighbourhood
from mapkit.geometry.shapes import roomiest
from tests.boards import real_data


def lengths(tolerance=2.0, **shapes):
    areas = {k: box(*v) if isinstance(v, tuple) else v for k, v in shapes.items()}
    return {a + b: length for (a, b), length in neighbourhood(areas, tolerance).lengths.items()}


def test_neighbours_need_share_no_vertex():
    found = lengths(a=(0, 0, 200, 100), b=(0, 100, 80, 200), c=(80, 100, 200, 200))
    assert found == {"ab": 80, "ac": 120, "bc": 100}


@given(st.lists(st.floats(-0.5, 0.5), min_size=32, max_size=32))
def test_regions_that_meet_at_a_corner_are_not_neighbours(moves):
    cells = [box(x, y, x + 100, y + 100) for x in (0, 100) for y in (0, 100)]
    corners = np.array([cell.exterior.coords[:4] for cell in cells]) + np.reshape(moves, (4, 4, 2))
    found = lengths(**dict(zip("abcd", map(Polygon, corners), strict=True)))
    assert found == pytest.approx(dict.fromkeys(["ab", "ac", "bd", "cd"], 100), abs=3)


def test_each_slice_of_a_pie_borders_only_the_next():
    rim = [(200 * math.cos(i * math.pi / 6), 200 * math.sin(i * math.pi / 6)) for i in range(12)]
    slices = {name: Polygon([(0, 0), rim[i - 1], rim[i]]) for i, name in enumerate("abcdefghijkl")}
    expected = ["ab", "bc", "cd", "de", "ef", "fg", "gh", "hi", "ij", "jk", "kl", "al"]
    assert lengths(**slices) == pytest.approx(dict.fromkeys(expected, 200))


@pytest.mark.parametrize(
    ("gap", "touch"), [(1, True), (-1, True), (2, True), (2.1, False), (5, False)]
)
def test_a_gap_within_the_tolerance_is_a_border(gap, touch):
    found = lengths(a=(0, 0, 100, 100), b=(100 + gap, 0, 200, 100))
    assert found == ({"ab": 100} if touch else {})


@pytest.mark.parametrize(
    ("tolerance", "door", "touch"), [(0, 3, False), (0, 4, True), (7, 7, False), (7, 8, True)]
)
def test_a_border_must_be_longer_than_the_tolerance_and_three_pixels(tolerance, door, touch):
    found = lengths(tolerance, a=(0, 0, 100, 100), b=(100, 100 - door, 200, 200))
    assert found == ({"ab": door} if touch else {})


def test_only_the_first_region_met_is_bordered():
    found = lengths(6, a=(0, 0, 100, 100), b=(101, 0, 103, 60), c=(104, 0, 200, 100))
    assert found == {"ab": 60, "bc": 60, "ac": 40}


@pytest.mark.parametrize("order", [1, -1])
def test_an_island_borders_the_region_round_it(order):
    island = box(40, 40, 60, 60)
    shapes = [("a", box(0, 0, 100, 100) - island), ("b", island)]
    assert lengths(**dict(shapes[::order])) == {"ab": 80}


@pytest.mark.parametrize("inner", [(40, 40, 60, 60), (0, 0, 20, 20), (0, 0, 100, 100)])
def test_regions_that_overlap_widely_are_neighbours(inner):
    assert set(lengths(a=(0, 0, 100, 100), b=inner)) == {"ab"}


def test_both_halves_of_a_bow_tie_have_neighbours():
    bow_tie = Polygon([(0, 0), (100, 100), (100, 0), (0, 100)])
    assert lengths(a=bow_tie, b=(-50, 0, 0, 100), c=(100, 0, 150, 100)) == {"ab": 100, "ac": 100}


def test_no_shapes_have_no_neighbours():
    assert lengths() == {}
    assert neighbourhood({}, 2).lines == {}


def walked_total(shapes, a, b, tolerance, step=0.25):
    """The rule as worded, tried at points along a's outline."""
    ring, total = shapely.orient_polygons(shapes[a]).exterior, 0
    for along in np.arange(step / 2, ring.length, step):
        here, ahead = (np.array(ring.interpolate(along + d).coords[0]) for d in (0, 1e-5))
        out = (ahead - here)[::-1] * (1e5, -1e5)
        ray = LineString([here + out * 1e-4, here + out * tolerance])
        met = {k: Point(here).distance(ray & s) for k, s in shapes.items() if ray.intersects(s)}
        total += step * (b in met and met[b] <= min(met.values()) + 1e-6)
    return total


@pytest.mark.parametrize("seed", range(3))
def test_lengths_match_a_slow_walk_round_the_outlines(seed):
    random = np.random.default_rng(seed)
    frame = np.array([(0, 0), (15, 0), (30, 0), (30, 15), (30, 30), (15, 30), (0, 30), (0, 15)])
    places = {"a": (0, 0), "b": (32, 0), "c": (14, 32)}
    shapes = {k: Polygon(frame + at + random.uniform(-3, 3, (8, 2))) for k, at in places.items()}
    found = lengths(4, **shapes)
    for a, b in combinations(shapes, 2):
        expected = min(walked_total(shapes, a, b, 4), walked_total(shapes, b, a, 4))
        assert found.get(a + b, 4) == pytest.approx(max(expected, 4), abs=0.8)


def test_border_lines_and_free_lines_make_up_the_outline():
    lines = neighbourhood({"a": box(0, 0, 200, 100), "b": box(50, 101, 120, 200)}, 2).lines
    assert lines["a", "b"].bounds == pytest.approx((50, 100, 120, 100))
    assert lines["a", None].length == pytest.approx(600 - 70)


def test_the_same_shapes_are_worked_out_once():
    assert neighbourhood({"a": box(0, 0, 9, 9)}, 2) is neighbourhood({"a": box(0, 0, 9, 9)}, 2)


@given(st.integers(0, 10_000))
def test_touching_boxes_agree_with_a_tree(seed):
    random = np.random.default_rng(seed)
    first, second = (
        np.hstack([at, at + random.integers(1, 4, (40, 2)) ** 3]).astype(float)
        for at in random.integers(-40, 40, (2, 40, 2))
    )
    expected = shapely.STRtree(shapely.box(*second.T)).query(shapely.box(*first.T))
    found = np.array(touching_boxes(first, second))
    assert sorted(found.T.tolist()) == sorted(expected.T.tolist())


@pytest.mark.parametrize("bite", [box(20, 20, 80, 80), box(20, 20, 100, 80)])
def test_the_roomiest_spot_of_a_ring_or_a_c_is_inside_it(bite):
    shape = box(0, 0, 100, 100) - bite
    centre, radius = roomiest(shape)
    assert radius >= 9.9
    assert shape.contains(Point(centre).buffer(radius * 0.99))


def test_every_walkable_pair_of_dust_ii_is_a_pair_of_neighbours():
    folder = real_data("counter-strike", "de_dust2")
    features = json.loads((folder / "regions.geojson").read_text())["features"]
    shapes = {f["properties"]["name"]: shapely.geometry.shape(f["geometry"]) for f in features}
    ways = json.loads((folder / "walkable.json").read_text())
    walkable = {tuple(sorted((way["from"], way["to"]))) for way in ways}
    assert len(walkable) == 38
    assert walkable <= set(neighbourhood(shapes, 7).lengths)
