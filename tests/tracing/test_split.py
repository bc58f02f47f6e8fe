"""Regions from a screenshot or a heightmap."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw
from shapely import box

from mapkit.derive.evidence import Evidence
from mapkit.errors import MapkitError
from mapkit.files.heightmaps import read_heights
from mapkit.game.graph import Graph, border_lengths
from mapkit.geometry.shapes import roomiest
from mapkit.model import Crossing, Heightmap, Map, Print
from mapkit.progress import silent
from mapkit.tracing.relief import shaded_relief
from mapkit.tracing.sources import from_colours, from_heightmap
from tests.drawn_lines import assert_exact_borders, iou, shapes_of

ROOMS = [(100, 100, 350, 300), (350, 100, 700, 300), (100, 300, 450, 500), (450, 300, 700, 500)]


def pictured(folder, rooms=ROOMS, colours=("#c87850", "#5078c8", "#a0a0a0", "#785028"), **keys):
    image = Image.new("RGB", (800, 600), "#202020")
    for (left, top, right, bottom), colour in zip(rooms, colours, strict=False):
        ImageDraw.Draw(image).rectangle((left, top, right - 1, bottom - 1), colour)
    image.save(folder / "level.png")
    return Map(picture=folder / "level.png", **keys)


def surveyed(folder, floors, **settings):
    """A board with a heightmap of boxes, each at a height. The rest has no height."""
    heights = np.zeros((600, 800), np.uint16)
    for (left, top, right, bottom), height in floors.items():
        heights[top:bottom, left:right] = height
    Image.fromarray(heights).save(folder / "heights.png")
    return Map(size=(800, 600), heightmap=Heightmap(folder / "heights.png", nodata=0, **settings))


def from_heights(board, count):
    return from_heightmap(board, count, silent)[0]


def region_like(board, room):
    overlap, id_ = max((iou(box(*room), r.shape), r.id) for r in board.regions.values())
    assert overlap > 0.9
    return board.regions[id_]


def test_regions_follow_the_edges_in_a_picture_that_is_stretched_over_the_board(tmp_path):
    board = from_colours(pictured(tmp_path, size=(1600, 900)), 4, silent)
    rooms = np.multiply(ROOMS, (2, 1.5, 2, 1.5))
    assert len({region_like(board, room).id for room in rooms}) == len(board.regions) == 4
    assert_exact_borders(shapes_of(board))


@pytest.mark.parametrize("count", [1, 12])
def test_plain_ground_is_split_into_compact_regions_of_like_size(tmp_path, count):
    shapes = shapes_of(from_colours(pictured(tmp_path, [(100, 100, 700, 500)]), count, silent))
    areas = shapely.area(shapes)
    assert len(shapes) == count
    assert iou(shapely.union_all(shapes), box(100, 100, 700, 500)) > 0.98
    assert areas.max() < 3 * areas.min()
    assert (areas / shapely.area(shapely.convex_hull(shapes))).min() > 0.8
    assert shapely.get_num_coordinates(shapes).mean() < 10


def test_every_region_fits_the_pin_even_if_that_means_fewer(tmp_path):
    board = from_colours(pictured(tmp_path, print=Print(width=100, pin=12)), 40, silent)
    assert 4 < len(board.regions) < 30
    assert min(2 * roomiest(shape)[1] for shape in shapes_of(board)) >= 12 * 800 / 100


def test_a_level_with_no_room_for_a_pin_is_refused(tmp_path):
    with pytest.raises(MapkitError, match="room for a pin"):
        from_colours(pictured(tmp_path, print=Print(width=20, pin=12)), 5, silent)


def test_a_crack_between_two_rooms_is_a_wall_to_walkers_and_to_sight(tmp_path):
    rooms = [(100, 100, 397, 500), (403, 100, 700, 500)]
    board = from_colours(pictured(tmp_path, rooms), 2, silent)
    assert [edge.crossing for edge in Graph(board).edges] == [Crossing.BLOCKED]
    assert Evidence(board, silent).exposure_of(*board.regions) == 0


def test_levels_are_picked_between_the_floors_and_each_region_lies_on_one(tmp_path):
    floors = dict(zip(ROOMS, (10, 110, 210, 10), strict=True))
    board = from_heights(surveyed(tmp_path, floors), 12)
    low, high = board.heightmap.levels
    assert 10 < low < 110 < high < 210
    for region in board.regions.values():
        share, room = max(((region.shape & box(*r)).area / region.shape.area, r) for r in ROOMS)
        assert share > 0.97
        assert region.elevation == floors[room] // 100


def test_borders_follow_a_ledge_within_one_level(tmp_path):
    floors = {(100, 100, 330, 500): 10, (330, 100, 700, 500): 45}
    board = from_heights(surveyed(tmp_path, floors, levels=(60, 160), step=10), 2)
    region_like(board, (100, 100, 330, 500))


@pytest.mark.parametrize("door", [3, 30])
def test_rooms_part_at_their_doorway_and_stay_neighbours(tmp_path, door):
    rooms = [(100, 100, 300, 500), (330, 100, 700, 500)]
    floors = dict.fromkeys([*rooms, (300, 280, 330, 280 + door)], 10)
    board = from_heights(surveyed(tmp_path, floors), 2)
    assert list(border_lengths(board)) == [tuple(region_like(board, room).id for room in rooms)]


def test_a_crate_is_part_of_its_yard(tmp_path):
    floors = {(100, 100, 700, 500): 10, (200, 200, 212, 212): 210, (400, 300, 412, 312): 0}
    board = from_heights(surveyed(tmp_path, floors, levels=(60, 160)), 1)
    assert [len(shape.interiors) for shape in shapes_of(board)] == [0]


def test_anchors_place_the_regions(tmp_path):
    board = surveyed(
        tmp_path, {(0, 0, 400, 600): 10}, anchors=((200, 0, 0, 0), (600, 300, 800, 600))
    )
    region_like(from_heights(replace(board, size=(900, 400)), 1), (200, 0, 400, 300))


def test_the_relief_is_lighter_where_the_ground_is_higher_and_dark_off_it(tmp_path):
    board = surveyed(tmp_path, dict(zip(ROOMS, (10, 110, 210, 10), strict=True)))
    relief = shaded_relief(read_heights(board), board.size).convert("L").resize((800, 600))
    tones = [relief.getpixel(spot) for spot in [(30, 30), (220, 200), (520, 200), (270, 400)]]
    assert tones == sorted(set(tones))


def test_rocks_are_left_out_and_stairs_are_not(tmp_path):
    stairs = {(400 + 8 * n, 100, 408 + 8 * n, 500): 10 + 8 * n for n in range(12)}
    heights = np.random.default_rng(0).integers(150, 250, 400).tolist()
    crags = {
        (150 + n % 20 * 6, 200 + n // 20 * 6, 156 + n % 20 * 6, 206 + n // 20 * 6): height
        for n, height in enumerate(heights)
    }
    floors = {(100, 100, 400, 500): 10, (496, 100, 700, 500): 106, **stairs, **crags}
    board = from_heights(surveyed(tmp_path, floors, levels=(60, 160), step=10), 6)
    ground = shapely.union_all(shapes_of(board))
    assert iou(ground, box(100, 100, 700, 500) - box(150, 200, 270, 320)) > 0.96
    assert ground.contains(box(400, 110, 496, 490))
