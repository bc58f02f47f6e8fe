"""labelme and Universal VTT, and the pictures that files bring."""

import io

import pytest
from PIL import Image
from pytest import approx

from mapkit.api.maps import save
from mapkit.errors import MapkitError
from mapkit.files.pictures import picture_size
from mapkit.model import Map
from tests.files.drawings.samples import SAMPLES, UVTT, b64, labelme, png

YARD = {"label": "yard", "points": [[90, 60], [10, 20]], "shape_type": "rectangle"}


def test_labelme_s_shapes(bring):
    mask = Image.new("L", (30, 30))
    mask.paste(1, (5, 10, 25, 20))
    mask.save(content := io.BytesIO(), "PNG")
    got = bring(
        labelme(
            YARD,
            {"label": "well", "points": [[200, 60], [230, 100]], "shape_type": "circle"},
            {"label": "mask", "points": [[300, 100], [329, 129]], "shape_type": "mask"}
            | {"mask": b64(content.getvalue())},
            {"label": "isles", "points": [[0, 150], [20, 150], [20, 170]], "group_id": 0},
            {"label": "isles", "points": [[50, 150], [70, 150], [70, 170]], "group_id": 0},
        )
    )
    assert [got.bounds(id_) for id_ in got.board.regions] == [
        (10, 20, 90, 60),
        (150, 10, 250, 110),
        (305, 110, 325, 120),
        (0, 150, 70, 170),
    ]


@pytest.mark.parametrize(
    "reference", ["my shot.png", "MY SHOT.PNG", "my%20shot.png", r"C:\Users\me\my shot.png"]
)
def test_the_picture_beside_a_file_is_copied_in(bring, workspace, reference):
    (workspace / "my shot.png").write_bytes(png(400, 200))
    board = bring(labelme(YARD, imagePath=reference)).board
    assert board.picture == workspace / "source_images/my shot.png"


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("https://example.invalid/shot.png", "only local files"),
        ("file://example.invalid/shot.png", "only local files"),
        (r"\\example.invalid\share\shot.png", "only local files"),
        ("notes.txt", "not a picture"),
        ("gone.png", "no such file"),
    ],
)
def test_only_a_local_picture_is_ever_taken(bring, workspace, reference, cause):
    (workspace / "shot.png").write_bytes(png(400, 200))
    (workspace / "notes.txt").write_text("my notes")
    got = bring(labelme(YARD, imagePath=reference))
    assert cause in got.notes
    assert (got.board.picture, got.board.size) == (None, (400, 200))
    assert not (workspace / "source_images").exists()


def test_a_photo_on_its_side_is_stored_upright(bring):
    (exif := Image.Exif())[0x0112] = 6
    Image.new("RGB", (200, 400)).save(content := io.BytesIO(), "JPEG", exif=exif)
    got = bring(labelme(YARD, imageData=b64(content.getvalue())))
    with Image.open(got.board.picture) as stored:
        assert stored.size == (400, 200)
    assert got.bounds("yard") == (10, 20, 90, 60)


def test_the_map_s_own_picture_stays_and_sets_the_scale(bring, workspace):
    (workspace / "big.png").write_bytes(png(800, 400))
    save(Map(picture=workspace / "big.png"), "m")
    got = bring(labelme(YARD, imageData=b64(png(400, 200))))
    assert got.board.picture == workspace / "big.png"
    assert got.bounds("yard") == (20, 40, 180, 120)


def test_triplea_s_tiles_are_joined_and_cut_to_the_map_s_size(bring, workspace):
    (workspace / "baseTiles").mkdir()
    (workspace / "baseTiles/0_0.png").write_bytes(png(256, 256, "red"))
    (workspace / "baseTiles/1_0.png").write_bytes(png(256, 256, "blue"))
    (workspace / "map.properties").write_text("#map.width=9\nmap.width=300\nmap.height=200\n")
    with Image.open(bring(SAMPLES["triplea"]).board.picture) as picture:
        assert picture.size == (300, 200)
        assert picture.convert("RGB").getpixel((256, 0)) == (0, 0, 255)


def test_universal_vtt_s_walls_and_closed_doors_land_on_its_picture(bring):
    got = bring(UVTT, walls=True)
    assert picture_size(got.board.picture) == (200, 100)
    assert {id_: wall.shape.wkt for id_, wall in got.board.walls.items()} == {
        "wall_1": "LINESTRING (0 50, 50 50, 50 100)",
        "object_1": "LINESTRING (150 25, 175 25)",
        "door_1": "LINESTRING (50 50, 100 50)",
    }
    assert "skipped 1 wall off the board: wall_2" in got.notes
    assert '"windows" (1)' in got.notes


def test_walls_are_replaced_only_when_told(bring):
    bring(UVTT, walls=True)
    with pytest.raises(MapkitError, match="replace=True"):
        bring(UVTT, walls=True)
    got = bring(UVTT, walls=True, layers="windows", replace=True)
    assert list(got.board.walls) == ["window_1"]
    assert got.bounds("window_1") == approx((100, 50, 150, 50))
