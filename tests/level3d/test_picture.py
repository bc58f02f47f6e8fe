"""The pictures of a level, which are drawn in tiles and from few rays."""

import numpy as np
import pytest
import trimesh
from PIL import Image

import mapkit
from mapkit.level3d import picture
from mapkit.level3d.placing import picture_matrix
from mapkit.level3d.section import Section
from mapkit.level3d.survey import survey_level
from tests.greybox import box, bridge_yard, write, yard


@pytest.fixture
def level(workspace):
    """A yard with a house, a crate and a round platform."""
    platform = trimesh.creation.cylinder(2, segment=[(15, 0, 6), (15, 0.5, 6)])
    parts = {"house": box((3, 8), (0, 20), (3, 9)), "crate": box((10, 11), (0, 1), (2, 3))}
    return write(workspace / "a.glb", yard(20, 12) | parts | {"platform": platform})


def test_no_seam_shows_between_tiles(level, monkeypatch):
    def drawn(name, tile):
        monkeypatch.setattr(picture, "_TILE", tile)
        return np.asarray(Image.open(mapkit.import_level(name, level).board.picture), int)

    assert np.abs(drawn("whole", 4000) - drawn("tiled", 52)).max() <= 3


def test_casting_rays_only_near_edges_finds_what_a_ray_at_each_pixel_does(level):
    board = mapkit.import_level("m", level).board
    survey, (width, height) = survey_level(board.level), map(round, board.size)
    section = Section(survey, 0, picture_matrix(survey, board.level))
    y, x = np.indices((height, width)).reshape(2, -1)
    wrong = section.find_shown(np.s_[0:height, 0:width]).ravel() != section._look(x, y)
    assert wrong.mean() < 0.001


def test_a_house_is_filled_in_and_the_outside_is_not(level):
    board = mapkit.import_level("m", level).board
    matrix = picture_matrix(survey_level(board.level), board.level)
    image = Image.open(board.picture)
    house, outside = (image.getpixel(tuple(matrix[:2] @ (x, 6, 1))) for x in (5.5, -1.1))
    assert house == pytest.approx((150, 152, 158), abs=3)
    assert min(outside) > 250


def test_an_import_that_is_stopped_at_its_last_storey_leaves_nothing(workspace):
    def stop(job, done, total):
        if done == 1:
            raise KeyboardInterrupt

    file = write(workspace / "a.glb", bridge_yard())
    with pytest.raises(KeyboardInterrupt):
        mapkit.import_level("m", file, progress=stop)
    assert not [*workspace.glob("source_images/*"), *workspace.glob("levels/*")]
