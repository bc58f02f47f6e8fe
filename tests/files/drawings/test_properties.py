"""What other tools say of a shape besides its outline, and outlines that are easily misread."""

import base64
import json

import imagecodecs
import pytest
import shapely

from mapkit.api.pictures import import_picture
from mapkit.errors import MapkitError
from mapkit.game.graph import border_lengths
from tests.files.drawings.samples import hex_tmx, png, tmx


def table(*rows, shapes=None):
    shapes = shapes or [shapely.box(200 * i, 0, 200 * i + 200, 200) for i in range(len(rows))]
    features = [
        {"type": "Feature", "properties": row, "geometry": shape.__geo_interface__}
        for row, shape in zip(rows, shapes, strict=True)
    ]
    return json.dumps({"type": "FeatureCollection", "features": features})


@pytest.mark.parametrize("column", ["NAME_1", "nom"])
def test_a_tables_one_column_of_words_names_its_regions(bring, column):
    rows = ({"id": i, "NAME_0": "France", column: n} for i, n in enumerate(["Quay", "Shed"], 1))
    assert [*bring(table(*rows)).board.regions] == ["quay", "shed"]


def test_of_several_columns_the_others_are_named_and_an_option_picks_one(bring, run):
    text = table({"nom": "Quai", "english": "Quay"}, {"nom": "Hangar", "english": "Shed"})
    assert '`name_from` would take "english"' in bring(text).notes
    assert [*bring(text, name_from="English", replace=True).board.regions] == ["quay", "shed"]
    said = run("import", "regions", "n", "drawing.dat", "--name-from", "englsh", status=2).stderr
    assert 'did you mean "english"' in said


def test_a_property_that_is_nearly_a_key_is_named(bring):
    got = bring(table({"name": "a", "elevaton": 2, "Vision Loss": True, "area": 7}))
    assert (got.board.regions["a"].elevation, got.board.regions["a"].vision_loss) == (0, True)
    assert 'skipped the property "elevaton": did you mean "elevation"?' in got.notes
    assert '"vision loss"' in got.notes
    assert '"area"' in got.notes


def test_a_feature_on_each_line_and_a_shapefiles_short_columns_are_read(bring):
    features = json.loads(table({"name": "a", "vision_los": 1}, {"name": "b"}))["features"]
    regions = bring("\n".join(map(json.dumps, features))).board.regions
    assert [(r.id, r.vision_loss) for r in regions.values()] == [("a", True), ("b", False)]


@pytest.mark.parametrize(
    ("start", "kind"), [(b"\0\0\x27\x0a", "shapefile"), (b"%PDF-1.6", "PDF"), (b"return {", "Lua")]
)
def test_a_neighbouring_format_is_refused_by_name(bring, start, kind):
    with pytest.raises(MapkitError, match=kind):
        bring(start + bytes(40))


def test_cells_in_degrees_are_refused_by_name(bring):
    cells = [shapely.box(10 + 1.5 * i, 40, 11.5 + 1.5 * i, 41.5) for i in range(4)]
    with pytest.raises(MapkitError, match="degrees"):
        bring(table({}, {}, {}, {}, shapes=cells))


def test_tiny_regions_on_a_page_of_fixed_size_keep_their_borders(bring, workspace):
    (workspace / "tiny.png").write_bytes(png(400, 400))
    import_picture("m", "tiny.png")
    cells = [shapely.box(300 + 4 * i, 200, 304 + 4 * i, 204) for i in range(4)]
    assert len(border_lengths(bring(table({}, {}, {}, {}, shapes=cells)).board)) == 3


def test_walls_that_qgis_traced_lie_on_the_picture(bring, workspace):
    (workspace / "pic.png").write_bytes(png(400, 200))
    import_picture("m", "pic.png")
    line = shapely.MultiLineString([[(100, -50), (300, -80)]])
    got = bring(table({"name": "fence"}, shapes=[line]), walls=True)
    assert got.bounds("fence") == (100, 50, 300, 80)


LISTS_XML = tmx(
    '<objectgroup><object name="a" width="99" height="99"><properties>'
    '<property name="tags" type="list"><item value="objective"/></property>'
    '<property name="zones" type="list"><item type="int" value="1"/><item type="int" value="2"/>'
    '</property><property name="room" type="class"><properties>'
    '<property name="elevation" type="int" value="2"/></properties></property>'
    "</properties></object></objectgroup>"
)
LISTS = [
    {"name": "tags", "type": "list", "value": [{"type": "string", "value": "objective"}]},
    {"name": "zones", "type": "list", "value": [{"type": "int", "value": n} for n in (1, 2)]},
    {"name": "room", "type": "class", "value": {"elevation": 2}},
]
LAYER = {
    "type": "objectgroup",
    "objects": [{"name": "a", "width": 99, "height": 99, "properties": LISTS}],
}
LISTS_JSON = json.dumps(
    {"width": 9, "height": 9, "tilewidth": 32, "tileheight": 32, "layers": [LAYER]}
)


@pytest.mark.parametrize("text", [LISTS_XML, LISTS_JSON], ids=["xml", "json"])
def test_tileds_lists_and_classes_are_read(bring, text):
    region = bring(text).board.regions["a"]
    assert (region.tags, region.zones, region.elevation) == (("objective",), (1, 2), 2)


def test_an_objects_own_outline_replaces_its_templates(bring, workspace):
    (workspace / "t.tx").write_text(
        '<template><object name="fence"><polygon points="0,0 50,0 50,50"/></object></template>'
    )
    own = '<object template="t.tx" x="64" y="64"><polyline points="0,0 300,20"/></object>'
    assert bring(tmx(f"<objectgroup>{own}</objectgroup>"), walls=True).bounds("fence") == (
        64,
        64,
        364,
        84,
    )


def test_an_oblique_map_is_refused_by_name(bring):
    with pytest.raises(MapkitError, match="is oblique"):
        bring('<map orientation="oblique" width="9" height="9" tilewidth="32" tileheight="32"/>')


@pytest.mark.parametrize("kind", ["infinite", "hexagonal"])
def test_a_badge_is_not_the_picture(bring, workspace, kind):
    (workspace / "badge.png").write_bytes(png(64, 64))
    badge = '<imagelayer offsetx="300"><image source="badge.png"/></imagelayer>'
    room = '<objectgroup><object name="a" width="320" height="320"/></objectgroup>'
    got = bring(
        hex_tmx(badge, width=12, height=12)
        if kind == "hexagonal"
        else tmx(badge + room, infinite=1)
    )
    assert (got.board.picture, "1 small picture" in got.notes) == (None, True)


def test_tiles_compressed_with_zstandard_are_read(bring):
    packed = base64.b64encode(imagecodecs.zstd_encode(b"\1\0\0\0" + bytes(20))).decode()
    data = f'<data encoding="base64" compression="zstd">{packed}</data>'
    got = bring(hex_tmx(f'<layer name="Spires" width="3" height="2">{data}</layer>'))
    assert got.board.hex.spires == ("A1",)


def test_triplea_allows_commas_between_points(bring):
    text = "Peru < (0,0) (90,0) (90,60) (0,60) >\nChile < (0,60), (90,60), (90,120), (0,120) >"
    assert border_lengths(bring(text).board) == {("chile", "peru"): 90}
