import json

import pytest
from pytest import approx

from mapkit.errors import MapkitError
from mapkit.game.graph import border_lengths
from tests.files.drawings.samples import hex_tmx, png, spots, tile_layer, tmx

TURNED_XML = tmx(
    '<group offsetx="100" offsety="10"><objectgroup offsetx="5" offsety="20">'
    '<object name="a" x="30" y="40" rotation="90"><polygon points="0,0 60,0 60,20"/></object>'
    "</objectgroup></group>"
)
TURNED = {
    "name": "a",
    "x": 30,
    "y": 40,
    "rotation": 90,
    "polygon": spots((0, 0), (60, 0), (60, 20)),
}
LAYER = {"type": "objectgroup", "offsetx": 5, "offsety": 20, "objects": [TURNED]}
TURNED_JSON = json.dumps(
    {"width": 10, "height": 10, "tilewidth": 40, "tileheight": 40}
    | {"layers": [{"type": "group", "offsetx": 100, "offsety": 10, "layers": [LAYER]}]}
)


def objects(body, **keys):
    return tmx(f"<objectgroup>{body}</objectgroup>", **keys)


@pytest.mark.parametrize("text", [TURNED_XML, TURNED_JSON], ids=["tmx", "tmj"])
def test_a_group_s_offset_a_layer_s_offset_and_a_rotation_all_apply(bring, text):
    got = bring(text)
    corners = set(got.board.regions["a"].shape.exterior.coords)
    assert corners == {(135, 70), (135, 130), (115, 130)}
    assert got.board.size == (400, 400)


def test_boxes_and_ellipses_are_regions_and_the_rest_is_reported(bring):
    got = bring(
        objects(
            '<object id="1" x="10" y="10" width="30" height="20"/>'
            '<object id="2" x="100" y="10" width="60" height="40"><ellipse/></object>'
            '<object id="3" name="Start" x="9" y="9"><point/></object>'
            '<object id="4" gid="7" width="40" height="40"/><object id="5" template="gone.tx"/>'
        )
    )
    assert got.bounds("object_1") == (10, 10, 40, 30)
    assert got.bounds("object_2") == (100, 10, 160, 50)
    for words in ("1 point: Start", "1 tile object", "1 unresolved template"):
        assert f"skipped {words}" in got.notes


def test_a_polyline_that_ends_where_it_began_is_a_region(bring):
    loop = '<object name="a" x="5" y="5"><polyline points="0,0 90,0 90,60 0,0"/></object>'
    assert bring(objects(loop)).board.regions["a"].shape.area == 2700


def test_an_orientation_is_read_in_any_case_and_never_guessed(bring):
    assert bring(hex_tmx().replace('"hexagonal"', '"Hexagonal "')).board.hex
    with pytest.raises(MapkitError, match="orientation"):
        bring(tmx("", orientation="round"))


def test_a_template_gives_what_its_instance_does_not_say(bring, workspace):
    keys = '<properties><property name="elevation" value="2"/></properties>'
    (workspace / "hut.tx").write_text(
        f'<template><object name="Hut" width="30" height="20">{keys}</object></template>'
    )
    got = bring(objects('<object id="1" template="hut.tx" x="50" y="60" width="45"/>'))
    assert got.bounds("hut") == (50, 60, 95, 80)
    assert got.board.regions["hut"].elevation == 2


def test_on_an_isometric_map_one_tile_is_a_diamond(bring):
    tile = '<object name="a" x="32" y="0" width="32" height="32"/>'
    got = bring(objects(tile, orientation="isometric", tilewidth=64, tileheight=32))
    # The first tile's top is at the middle, 320; the next along x is half a tile right and down.
    corners = set(got.board.regions["a"].shape.exterior.coords)
    assert corners == {(352, 16), (384, 32), (352, 48), (320, 32)}


def test_an_image_layer_is_the_picture_and_shapes_stay_on_their_ground(bring, workspace):
    (workspace / "shot.png").write_bytes(png(380, 300))
    image = '<imagelayer offsetx="10" offsety="25"><image source="shot.png"/></imagelayer>'
    box = '<objectgroup><object name="a" x="50" y="50" width="30" height="20"/></objectgroup>'
    got = bring(tmx(image + box))
    assert got.board.picture == workspace / "source_images/shot.png"
    assert got.bounds("a") == approx((40, 25, 70, 45))


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("index", ["odd", "even"])
def test_hexes_have_the_neighbours_that_they_have_in_tiled(bring, axis, index):
    board = bring(hex_tmx(width=4, height=3, staggeraxis=axis, staggerindex=index)).board
    assert board.hex.orientation == {"x": "flat", "y": "pointy"}[axis]

    def centre(column, row):
        along, across = (column, row) if axis == "x" else (row, column)
        return complex(along * 0.866, across + (along % 2 == (index == "odd")) / 2)

    cells = [centre(column, row) for row in range(3) for column in range(4)]
    places = dict(zip(board.regions, cells, strict=True))
    near = {(a, b) for a in places for b in places if a < b and abs(places[a] - places[b]) < 1.1}
    assert set(border_lengths(board)) == near


@pytest.mark.parametrize("packed", [False, True])
def test_layers_paint_the_ground_and_the_spires(bring, packed):
    text = hex_tmx(
        tile_layer("Ground", "111 011", packed) + tile_layer("Spires", "010 000", packed)
    )
    got = bring(text)
    assert (got.board.hex.spires, got.board.hex.omit) == (("B1",), ())
    assert "kept 1 hex with no tile" in got.notes
    assert list(bring(text, layers="ground", replace=True).board.regions) == [
        "A1",
        "C1",
        "B2",
        "C2",
    ]


def test_an_infinite_hex_map_is_as_large_as_its_tiles(bring):
    chunk = '<chunk x="-4" y="-2" width="4" height="2">0,0,1,1,0,0,0,1</chunk>'
    text = hex_tmx(f'<layer name="g"><data encoding="csv">{chunk}</data></layer>', infinite=1)
    assert list(bring(text, layers="g").board.regions) == ["A1", "B1", "B2"]


def test_hexes_and_outlines_replace_each_other_only_when_told(bring):
    bring(TURNED_XML)
    with pytest.raises(MapkitError, match="replace=True"):
        bring(hex_tmx())
    assert len(bring(hex_tmx(), replace=True).board.regions) == 6
    with pytest.raises(MapkitError, match="replace=True"):
        bring(TURNED_XML)
    assert bring(TURNED_XML, replace=True).board.hex is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (hex_tmx(width=9000, height=9000), "past the limit"),
        (hex_tmx(tile_layer("g", "111 11")), 'layer "g" are damaged'),
        (hex_tmx(tile_layer("g", "111 111", True).replace("zlib", "lzma")), "format to CSV"),
    ],
    ids=["huge", "short", "zstd"],
)
def test_a_hex_map_that_cannot_be_read_says_why(bring, text, words):
    with pytest.raises(MapkitError, match=words):
        bring(text)
