"""Single lines, against scenes worked by hand, plain geometry and GDAL."""

from dataclasses import replace

import numpy as np
import pytest
import shapely

from mapkit.derive.evidence import Evidence
from mapkit.derive.sight.screens import Screens
from mapkit.derive.sight.terrain import Terrain
from mapkit.edits.borders import change_border
from mapkit.edits.regions import change_region
from mapkit.files.heightmaps import read_heights
from mapkit.model import Heightmap, Map, Pit
from tests.boards import drawn, real_data, shaped
from tests.terrains import on_heights, sighted, walled
from tests.viewsheds import gdal_python, viewsheds


def traced(board, a="a", b="b"):
    """Which lines are clear, and for any x, each line's share of its way and its y there."""
    lines = Evidence(board).lines_between(a, b)
    (x0, y0), (x1, y1) = lines.ends.transpose(1, 2, 0)

    def at(x):
        share = (x - x0) / (x1 - x0)
        return share, y0 + share * (y1 - y0)

    assert len(lines.clear) == 24 * 24
    return lines.clear, at


def is_exactly(clear, expected):
    return 0 < expected.sum() < len(expected) and (clear == expected).all()


def test_a_sign_stops_the_lines_that_pass_below_its_top():
    board = drawn("ab", a={"elevation": 0}, b={"elevation": 1})
    clear, at = traced(sighted(walled(board, (100, 0, 100, 100), top=2.503), eye=2))
    assert is_exactly(clear, 2 + at(100)[0] > 2.503)


@pytest.mark.parametrize("heightmap", [False, True])
def test_a_ledge_hides_those_who_stand_back_from_it(tmp_path, heightmap):
    board = sighted(drawn("ab", a={"elevation": 2}), eye=0.603)
    if heightmap:
        board = on_heights(board, np.tile(np.repeat([2, 0], 100), (100, 1)), tmp_path)
    clear, at = traced(board)
    assert is_exactly(clear, 2.603 - 2 * at(100)[0] > 2)


def test_only_lines_through_a_doorway_pass_a_wall():
    clear, at = traced(walled(drawn("ab"), (100, 0, 100, 40.2), (100, 60.2, 100, 100)))
    assert is_exactly(clear, (at(100)[1] > 40.2) & (at(100)[1] < 60.2))


def test_a_doorway_in_the_heightmap(tmp_path):
    heights = np.zeros((100, 300))
    heights[:, 150:152] = 50
    heights[40:60, 150:152] = 0
    clear, at = traced(on_heights(drawn("a.b"), heights, tmp_path))
    assert is_exactly(clear, (abs(at(150)[1] - 50) < 10) & (abs(at(152)[1] - 50) < 10))


def test_a_bridge_stops_only_the_lines_through_its_floor():
    board = shaped(a=(0, 0, 100, 100), road=(100, 0, 300, 100), b=(300, 0, 400, 100))
    board = replace(board, regions=board.regions | shaped(bridge=(120, 0, 180, 100)).regions)
    board = change_region(board, "bridge", over=("road",), elevation=1)
    assert traced(board)[0].all()
    clear, at = traced(change_region(board, "b", elevation=2))
    # From 0.6 to 2.6, a line meets the floor at a fifth of its way, and b's cliff below 0.7.
    through_floor = (at(120)[0] < 0.2) & (at(180)[0] > 0.2)
    assert is_exactly(clear, ~through_floor & (at(300)[0] > 0.7))


@pytest.mark.parametrize("mirrored", [False, True])
def test_no_line_slips_through_a_diagonal_wall_one_pixel_thick(mirrored):
    heights = np.eye(200, dtype=np.float32)[:: -1 if mirrored else 1] * 9
    # Half-pixel ends make many lines run through the very corners of cells.
    x, y = np.random.default_rng(0).integers(1, 400, (2, 2, 20_000)) / 2
    side = (200 - y if mirrored else y) - x
    start, end = (np.array([x[i], y[i], np.ones(20_000)]) for i in (0, 1))
    clear = Terrain(np.ascontiguousarray(heights)).clear(start, end)
    standing = (np.abs(side) > 1).all(axis=0)
    assert is_exactly(clear[standing], (side[0] * side[1] > 0)[standing])


@pytest.mark.parametrize(
    "walls",
    [
        [(100, 0, 100, 49.5), (100, 50.5, 100, 100)],
        [(100, 1, 100, 50), (101, 51, 101, 99)],
        [shapely.box(98, 0, 102, 49.5), shapely.box(98, 50.5, 102, 100)],
        [(100, 50.5, 100, 120, -20, 120, -20, -20, 100, -20, 100, 49.5)],
    ],
)
def test_no_line_slips_between_walls_that_end_a_pixel_apart(walls):
    assert not traced(walled(drawn("ab"), *walls))[0].any()


def test_an_opaque_border_is_an_endless_wall():
    assert not traced(change_border(drawn("ab"), "a", "b", opaque=True))[0].any()


@pytest.mark.parametrize("heightmap", [False, True])
@pytest.mark.parametrize(
    ("gap", "keys", "pit", "sees"),
    [
        (2, {}, False, True),
        (3, {}, False, False),
        (5, {"crack": 5}, False, True),
        (6, {"crack": 5}, False, False),
        (40, {"outside": "open"}, False, True),
        (40, {}, True, True),
    ],
)
def test_ground_with_no_height_is_a_wall(tmp_path, heightmap, gap, keys, pit, sees):
    board = sighted(shaped(a=(0, 0, 100, 100), b=(100 + gap, 0, 200, 100)), **keys)
    if pit:
        board = replace(board, pits={"p": Pit("p", shapely.box(100, 0, 100 + gap, 100))})
    if heightmap:
        heights = np.zeros((100, 200))
        heights[:, 100 : 100 + gap] = np.nan
        board = on_heights(board, heights, tmp_path)
    assert set(traced(board)[0]) == {sees}


def test_terrain_agrees_with_clipping_each_line_to_each_cell():
    random = np.random.default_rng(1)
    heights = (random.random((45, 70)) ** 40 * 6).astype(np.float32)
    start, end = random.random((2, 3, 1500)) * [[70], [45], [3]]
    for point in (start, end):
        point[2] += heights[point[1].astype(int), point[0].astype(int)]
    corners = np.argwhere(heights >= 0)[:, ::-1, None]
    one, other = ((corners + side - start[:2]) / (end - start)[:2] for side in (0, 1))
    enters = np.minimum(one, other).max(axis=1).clip(0)
    leaves = np.maximum(one, other).min(axis=1).clip(max=1)
    lowest = start[2] + np.minimum(enters * (end - start)[2], leaves * (end - start)[2])
    stopped = ((enters < leaves) & (heights.reshape(-1, 1) > lowest)).any(axis=0)
    assert is_exactly(Terrain(heights).clear(start, end), ~stopped)


def test_walls_agree_with_shapely():
    random = np.random.default_rng(2)
    corners = random.random((60, 1, 2)) * 500 + random.normal(0, 25, (60, 2, 2))
    walls = list(zip(shapely.linestrings(corners), random.choice([1, 2, np.inf], 60), strict=True))
    near, far = random.random((2, 6, 1, 3)) * (400, 400, 0) + random.random((2, 6, 24, 3)) * (
        90,
        90,
        3,
    )
    ends = np.stack(np.broadcast_arrays(near[:, :, None], far[:, None]), axis=3).reshape(-1, 2, 3)
    lines, stopped = shapely.linestrings(ends[..., :2]), np.zeros(len(ends), bool)
    grazing = shapely.dwithin(lines, shapely.multipoints(corners.reshape(-1, 2)), 0.02)
    for wall, top in walls:
        hit = shapely.intersects(lines, wall)
        share = shapely.line_locate_point(
            lines[hit], shapely.intersection(lines[hit], wall), normalized=True
        )
        stopped[hit] |= ends[hit, 0, 2] + share * (ends[hit, 1, 2] - ends[hit, 0, 2]) < top
    assert is_exactly(Screens(walls).clear(near, far).ravel()[~grazing], ~stopped[~grazing])


@pytest.mark.parametrize("eye", [30, 300])
def test_lines_agree_with_gdals_viewshed_on_a_real_heightmap(tmp_path, eye):
    heightmap = Heightmap(real_data("heightmaps", "grey16_metres.png"))
    if gdal_python() is None:
        pytest.skip("GDAL's Python bindings are not installed")
    heights = read_heights(Map(size=(512, 512), heightmap=heightmap))
    # GDAL's lines run between the centres of cells.
    spots = np.random.default_rng(0).integers(0, 512, (120, 2)) + 0.5
    eyes = np.c_[spots, heights.at(spots) + eye].T
    near, far = np.triu_indices(len(spots), 1)
    ours = Terrain(heights.values).clear(eyes[:, near], eyes[:, far])
    theirs = viewsheds(heights.values, spots, eye, tmp_path)[0]
    assert 0.04 < ours.mean() < 0.8
    assert np.mean(ours == theirs[near, far]) >= 0.97
