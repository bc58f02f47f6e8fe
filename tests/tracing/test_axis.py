"""The axis of a picture that looks symmetric."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from shapely import LineString, Point

import mapkit
from mapkit.tracing.axis import find_symmetry


def clutter(seed):
    picture, chance = Image.new("L", (600, 400), 90), np.random.default_rng(seed)
    for x, y, across, down, grey in chance.integers(
        (0, 0, 15, 15, 0), (560, 360, 90, 90, 255), (70, 5)
    ).tolist():
        ImageDraw.Draw(picture).rectangle((x, y, x + across, y + down), grey)
    return picture


def framed(level):
    picture = Image.new("L", (800, 600), 20)
    picture.paste(level, (60, 110))
    return picture


@pytest.mark.parametrize("degrees", [0, 25])
def test_a_mirror_is_found_off_centre_and_at_a_slant(degrees):
    level = clutter(1)
    level.paste(ImageOps.mirror(level).crop((300, 0, 600, 400)), (300, 0))
    picture = framed(level).rotate(degrees, center=(360, 310), fillcolor=20)
    found = LineString(np.reshape(find_symmetry(picture, (800, 600)).mirror, (2, 2)))
    for along in (-150, 150):
        point = 360 + along * np.sin(np.radians(degrees)), 310 + along * np.cos(np.radians(degrees))
        assert found.distance(Point(point)) < 5


def test_a_half_turn_is_found_and_mirror_takes_it(run, workspace):
    level = clutter(2)
    level.paste(level.rotate(180).crop((300, 0, 600, 400)), (300, 0))
    framed(level).save("level.png")
    board = mapkit.import_picture(mapkit.Map(), "level.png").board
    mapkit.save(mapkit.edits.draw_region(board, [(70, 120), (200, 120), (200, 300)]), "m")
    assert "Turned about" in run("mirror", "m").stderr
    assert mapkit.load("m").symmetry.turn == pytest.approx((360, 310), abs=4)
    assert len(mapkit.load("m").regions) == 2


@pytest.mark.parametrize("seed", range(3))
def test_a_picture_with_no_symmetry_gets_no_offer(seed):
    assert find_symmetry(framed(clutter(seed)), (800, 600)) is None
