"""Other people's files, against the facts recorded with them."""

import json

import pytest
from pytest import approx
from shapely.geometry import shape

from mapkit.files.pictures import board_size
from mapkit.game.graph import border_lengths
from mapkit.model import id_from, pair
from tests.boards import real_data

BRAZIL = "country_south_america_brazil"
COUNTRIES = "^(Africa|Asia|Europe|Northmerica|Country-)(?!BG)."
FACTS = [
    ("svg/teg-inkscape.svg", {"match": COUNTRIES}, 46, BRAZIL, (622.1, 756.9, 855.3, 949.9)),
    ("svg/risk-inkscape.svg", {"match": "Country-*"}, 42, BRAZIL, (100.4, 531.7, 285.8, 767.9)),
    ("svg/world-inkscape-mm.svg", {}, 100, "path26", (178.3, 420.9, 237.0, 528.3)),
    ("svg/diplomacy-godip.svg", {"layers": "provinces"}, 81, "sev", (1063.9, 531.7, 1523, 1047.4)),
    ("svg/georgia-districts-illustrator.svg", {}, 14, "rustavi", (38.8, 226.0, 109.6, 294.9)),
    ("svg/seoul-figma.svg", {}, 26, "guro", (112, 567, 316, 692)),
    ("svg/world-offset-viewbox.svg", {}, 180, "mn", (566.7, 131.5, 635.3, 164.2)),
    ("tiled/orthogonal-outside.tmx", {}, 3, "unreachable", (2, 41, 121, 248)),
    ("tiled/platform.tmx", {}, 23, "object_8", (607.8, 1150.0, 899.1, 1417.3)),
    ("tiled/group_layers.tmx", {}, 4, "object_8", (30.7, 102.9, 168.5, 235.1)),
    ("tiled/formosa-base64.tmx", {}, 4, "object_7", (19.1, 16.0, 48.1, 58.7)),
    ("tiled/formosa.json", {}, 4, "castle", (192, 16, 240, 48)),
    ("tiled/example-city.tmj", {}, 7, "star", (233.9, 106.6, 279.1, 145.8)),
    ("tiled/excalibur-test.json", {}, 8, "object_18", (32, 275, 440, 473)),
    ("labelme/2011_000006.json", {"keep_overlaps": True}, 7, "person", (92.9, 108.6, 242.9, 329.6)),
    ("labelme/apc2016_obj3.json", {}, 4, "shelf", (7.9, 80.8, 1181.9, 733.8)),
    ("labelme/primitives.json", {}, 5, "polygon", (45, 318, 198, 406)),
    (
        "uvtt/headmasters-quarters.dd2vtt",
        {"walls": True},
        12,
        "wall_1",
        (880.2, 128, 1181.9, 285.9),
    ),
    ("triplea/diplomacy/polygons.txt", {}, 84, "portugal", (107, 1363, 302, 1610)),
]


@pytest.mark.parametrize(
    ("file", "options", "count", "id_", "bounds"), FACTS, ids=[f[0] for f in FACTS]
)
def test_shapes_are_where_their_source_has_them(bring, file, options, count, id_, bounds):
    got = bring(real_data(file), **options)
    assert len(got.board.regions | got.board.walls) == count
    assert got.bounds(id_) == approx(bounds, abs=0.3)


def test_only_the_walls_of_a_cropped_dungeon_s_own_picture_are_taken(bring):
    got = bring(real_data("uvtt/red-tower-base.dd2vtt"), walls=True, layers="walls")
    # Seven touch the picture, but one of those begins and ends at (1280, 512).
    assert (len(got.board.walls), board_size(got.board)) == (6, (1280, 1536))
    assert "skipped 2 points: wall_26" in got.notes


@pytest.mark.parametrize(
    ("file", "orientation"),
    [("hexagonal-mini.tmx", "pointy"), ("test_hexagonal_tile_60x60x30.tmx", "flat")],
)
def test_tiled_s_hexagonal_examples_are_hex_boards(bring, file, orientation):
    board = bring(real_data("tiled", file)).board
    assert (board.hex.columns, board.hex.rows, board.hex.orientation) == (20, 20, orientation)
    assert len(board.regions) == 400


@pytest.mark.parametrize(
    ("name", "count", "id_", "bounds"),
    [
        ("world_war_ii_revised", 143, "germany", (876, 430, 1192, 762)),
        ("new_world_order", 258, "berlin", (2027, 960, 2099, 1032)),
        ("capture_the_flag", 29, "flag", (260, 259, 339, 338)),
    ],
)
def test_borders_match_the_connections_that_triplea_s_authors_entered(
    bring, name, count, id_, bounds
):
    got = bring(real_data("triplea", name, "polygons.txt"))
    assert (len(got.board.regions), got.bounds(id_)) == (count, bounds)
    entered = json.loads(real_data("triplea", name, "connections.json").read_text())
    truth = {pair(id_from(a), id_from(b)) for a, b in entered}
    found = set(border_lengths(got.board))
    assert len(found & truth) >= 0.97 * max(len(found), len(truth))


@pytest.mark.parametrize("name", ["de_dust2", "de_nuke"])
def test_floors_that_lie_over_each_other_keep_all_their_ground(bring, name):
    file = real_data("counter-strike", name, "regions.geojson")
    got = bring(file)
    for feature in json.loads(file.read_text())["features"]:
        region = got.board.region(feature["properties"]["name"])
        assert (region.shape ^ shape(feature["geometry"])).area < 0.01
    assert "as drawn" in got.notes


def test_every_way_through_dust_ii_is_a_border(bring):
    folder = real_data("counter-strike", "de_dust2")
    ways = json.loads((folder / "walkable.json").read_text())
    truth = {pair(id_from(way["from"]), id_from(way["to"])) for way in ways}
    assert len(truth) == 38
    assert truth <= set(border_lengths(bring(folder / "regions.geojson").board))


def test_every_way_through_nuke_that_the_tolerance_shuts_is_named(bring):
    got = bring(real_data("counter-strike", "de_nuke", "regions.geojson"))
    for door in ("bombsiteb/decon", "catwalk/heaven", "tunnels/vents"):
        assert door in got.notes
