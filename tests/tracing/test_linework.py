"""Walls and ledges are found in pictures whose lines are known."""

import pytest
import shapely
from PIL import Image, ImageDraw

from mapkit.tracing.foreground import level_mask
from mapkit.tracing.linework.finding import find_linework
from mapkit.tracing.screenshot import read_screenshot
from tests.boards import ROOT
from tests.overheads import random_overhead, share_near


def lines_of(picture, extent=None):
    return find_linework(picture, level_mask(picture), extent or picture.size)


@pytest.mark.parametrize(
    ("seed", "size", "how"),
    [
        (20, 1500, {}),
        (21, 1500, {"width": 5}),
        (22, 1500, {"plan": True}),
        (31, 3000, {}),
        (32, 5000, {}),
    ],
)
def test_solid_and_dashed_lines_are_told_from_each_other_and_from_clutter(seed, size, how):
    drawn = random_overhead(seed, size, **how)
    found = lines_of(drawn.picture)
    for truth, lines in ((drawn.walls, found.walls), (drawn.ledges, found.ledges)):
        assert share_near(truth, lines, size / 500) > 0.9
        assert share_near(lines, truth, size / 500) > 0.9
    assert shapely.get_num_coordinates(found.walls).sum() < 250
    assert found.width == pytest.approx(drawn.width, rel=0.2)


def test_lines_are_in_the_boards_pixels():
    drawn = random_overhead(23, 1200)
    halved = shapely.transform(drawn.walls, lambda xy: xy * (0.5, 0.25))
    assert share_near(lines_of(drawn.picture, (600, 300)).walls, halved, 1.5) > 0.9


@pytest.mark.parametrize(
    "picture",
    [
        lambda: random_overhead(24, 1500, lines=False).picture,
        lambda: Image.open(ROOT / "source_images" / "dry_gulch.jpg"),
        lambda: Image.new("RGB", (300, 200), "white"),
        lambda: Image.new("RGB", (3, 2)),
    ],
    ids=["kerbs and lettering", "road markings", "blank", "tiny"],
)
def test_a_picture_that_draws_no_lines_gives_none(picture):
    found = lines_of(picture())
    assert found.walls == found.ledges == ()


def test_a_frame_is_no_wall_and_a_plain_floor_is_searched_all_over(tmp_path):
    picture, wall = Image.new("RGB", (1200, 900), "#505058"), [(200, 200), (1000, 200), (1000, 700)]
    pen = ImageDraw.Draw(picture)
    pen.rectangle((10, 10, 1189, 889), outline="white", width=3)
    pen.rectangle((400, 400, 560, 560), fill="#a06030")
    pen.line(wall, "white", 3)
    picture.save(tmp_path / "plain.png")
    (found,) = read_screenshot(tmp_path / "plain.png", picture.size).lines.walls
    assert found.hausdorff_distance(shapely.LineString(wall)) < 3
