from dataclasses import replace

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from mapkit.derive.evidence import Evidence
from mapkit.geometry.raster import masks_of
from mapkit.geometry.shapes import repair_shape
from mapkit.model import Heightmap
from tests.boards import drawn, mosaic, real_data, shaped
from tests.dust import dust
from tests.terrains import derived, on_heights


def strips(*heights, width=100):
    return np.tile(np.repeat(np.array(heights, float), width), (100, 1))


def elevations(board):
    return {id_: r.elevation for id_, r in derived(board, only=["elevation"])[0].regions.items()}


def test_heights_are_cut_to_levels_before_they_are_averaged(tmp_path):
    board = on_heights(drawn("a"), strips(0, 0, 0, 100, 100, width=20), tmp_path)
    assert elevations(board) == {"a": 1}


def test_a_height_exactly_at_a_level_is_in_the_upper_one_and_halves_round_up(tmp_path):
    heights = strips(9.99, 9.99, 10, 10, 20, 20, 0, 10, 10, 20, width=50)
    found = elevations(on_heights(drawn("abcde"), heights, tmp_path))
    assert found == {"a": 0, "b": 1, "c": 2, "d": 1, "e": 2}


@pytest.mark.parametrize(("void", "keys"), [(np.nan, {}), (-32768, {"nodata": -32768})])
def test_voids_count_for_nothing(tmp_path, void, keys):
    board = on_heights(drawn("a"), strips(void, void, void, 25, width=25), tmp_path, **keys)
    assert elevations(board) == {"a": 2}


def test_a_region_with_no_height_keeps_its_elevation_and_is_named(tmp_path):
    board = on_heights(drawn("ab", b={"elevation": 2}), strips(15, np.nan), tmp_path)
    new, notes = derived(board, only=["elevation"])
    assert [r.elevation for r in new.regions.values()] == [1, 2]
    assert 'does not show "b"' in notes[-1]


def test_a_locked_elevation_stays(tmp_path):
    board = on_heights(drawn("ab", a={"locked": ("elevation",)}), strips(25, 25), tmp_path)
    assert elevations(board) == {"a": 0, "b": 2}


def test_what_lies_under_a_roof_does_not_take_the_roofs_height(tmp_path):
    board = shaped(road=(0, 0, 300, 100), garage=(100, 0, 200, 100), roof=(50, 0, 250, 100))
    board.regions["roof"] = replace(board.regions["roof"], over=("road", "garage"))
    heights = strips(0, 25, 25, 25, 25, 0, width=50)
    assert elevations(on_heights(board, heights, tmp_path)) == {"road": 0, "garage": 0, "roof": 2}


@given(st.lists(st.tuples(st.floats(-9, 49), st.floats(-9, 39)), min_size=3, max_size=9))
def test_a_pixel_counts_if_its_centre_is_in_the_shape(corners):
    shape = repair_shape(shapely.Polygon(corners))
    x, y = np.meshgrid(np.arange(40) + 0.5, np.arange(30) + 0.5)
    off_the_line = ~shapely.dwithin(shape.boundary, shapely.points(x, y), 1e-6)
    assert (masks_of([shape], (30, 40))[0] == shapely.contains_xy(shape, x, y))[off_the_line].all()


def test_neighbours_share_out_every_pixel_once():
    shapes = [region.shape for region in mosaic(9).regions.values()]
    assert (masks_of(shapes, (300, 300)).sum(axis=0) == 1).all()


def test_elevations_match_a_count_of_pixels_on_a_stretched_heightmap(tmp_path):
    heights = np.add.outer(np.arange(77), np.arange(131)) * 0.15
    board = on_heights(replace(mosaic(16), size=(400, 400)), heights, tmp_path)
    x, y = np.meshgrid((np.arange(131) + 0.5) * 400 / 131, (np.arange(77) + 0.5) * 400 / 77)
    levels = np.digitize(heights.astype(np.float32), [10, 20])
    means = {k: levels[shapely.contains_xy(r.shape, x, y)].mean() for k, r in board.regions.items()}
    assert elevations(board) == {id_: int(mean + 0.5) for id_, mean in means.items()}


@pytest.mark.parametrize(
    ("floors", "levels", "expected"),
    [
        ((0, 0, 0, 4, 8), (2, 6), [0, 0, 0, 1, 2]),
        ((100, 100, 100, 103, 103), (101.5, 104.5), [0, 0, 0, 1, 1]),
        ((7, 7, 7, 7, 7), (7.5, 8.5), [0, 0, 0, 0, 0]),
        ((0.001, 0.002, 0.003, 0.003, 0.001), (0.0015, 0.0025), [0, 1, 2, 2, 0]),
    ],
)
def test_picked_levels_put_each_floor_in_the_middle_of_one(tmp_path, floors, levels, expected):
    heights = strips(*floors)
    heights[:5, :5] = 1000  # A mast is not a floor.
    new, _ = derived(on_heights(drawn("abcde"), heights, tmp_path, levels=None), only=["elevation"])
    assert new.heightmap.levels == levels
    assert [region.elevation for region in new.regions.values()] == expected


@pytest.mark.parametrize(("floors", "expected"), [((5, 5, 5), [0, 0, 0]), ((5, 5, 9), [0, 0, 1])])
def test_rough_ground_is_not_taken_for_floors(tmp_path, floors, expected):
    heights = strips(*floors) + np.random.default_rng(0).normal(0, 0.1, (100, 300))
    board = on_heights(drawn("abc"), heights, tmp_path, levels=None)
    assert list(elevations(board).values()) == expected


def test_a_16_bit_heightmap_that_uses_few_of_its_values_gives_three_levels():
    heightmap = Heightmap(real_data("heightmaps", "grey16_metres.png"))
    assert set(elevations(replace(mosaic(36), heightmap=heightmap)).values()) == {0, 1, 2}


def test_dust_ii_elevations():
    found = Evidence(dust(real_data("counter-strike", "de_dust2"))).elevations
    assert [found[name] for name in ("BombsiteA", "TRamp", "Side", "ShortStairs")] == [1, 2, 1, 0]
