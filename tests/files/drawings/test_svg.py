import math

import pytest
from pytest import approx
from shapely import Point

from mapkit.api.maps import save
from mapkit.errors import MapkitError
from mapkit.game.graph import border_lengths
from mapkit.model import Map
from tests.files.drawings.samples import b64, png, svg


def rect(x=0, name=None, more=""):
    return f'<rect x="{x}" width="20" height="20" {f"id={name!r}" if name else ""} {more}/>'


def with_picture(workspace, width, height):
    (workspace / "shot.png").write_bytes(png(width, height))
    save(Map(picture=workspace / "shot.png"), "m")


NESTED = svg(
    '<g transform="translate(60 30)"><g transform="scale(2) rotate(90)">'
    '<rect id="a" x="5" y="-20" width="10" height="15"/></g></g>',
    'width="100mm" height="50mm" viewBox="50 20 100 50"',
)


def test_shapes_land_where_the_svg_draws_them_scaled_to_the_picture(bring, workspace):
    # Turned: x 5..20, y 5..15. Doubled and moved: 70..100, 40..60. Less the view box's corner.
    with_picture(workspace, 1000, 500)
    assert bring(NESTED).bounds("a") == approx((200, 200, 500, 400))


def test_with_no_picture_the_page_is_the_board_at_96_px_an_inch(bring):
    got, mm = bring(NESTED), 96 / 25.4
    assert got.board.size == approx((100 * mm, 50 * mm), abs=0.01)
    assert got.bounds("a") == approx((20 * mm, 20 * mm, 50 * mm, 40 * mm), abs=0.01)


def test_a_page_of_another_shape_is_not_stretched(bring, workspace):
    with_picture(workspace, 800, 800)
    got = bring(svg(rect(name="a")))
    assert got.bounds("a") == (0, 0, 40, 40)
    assert "check that it lines up" in got.notes


@pytest.mark.parametrize(
    ("rule", "bounds"),
    [
        ("xMidYMid", (100, 0, 140, 40)),
        ("xMaxYMin meet", (200, 0, 240, 40)),
        ("none", (0, 0, 80, 40)),
        ("xMinYMin slice", (0, 0, 80, 80)),
    ],
)
def test_a_view_box_is_fitted_as_it_asks(bring, rule, bounds):
    page = f'width="400" height="200" viewBox="0 0 100 100" preserveAspectRatio="{rule}"'
    assert bring(svg(rect(name="a"), page)).bounds("a") == bounds


@pytest.mark.parametrize(
    ("element", "area"),
    [
        ('circle cx="99" cy="99" r="50"', math.pi * 2500),
        ('ellipse cx="99" cy="99" rx="50" ry="20"', math.pi * 1000),
        ('rect width="25%" height="1in" rx="10"', 9600 - (4 - math.pi) * 100),
        ('path d="M0 0Q50 100 100 0z"', 100 * 50 * 2 / 3),
        ('path d="M0 0C0 100 100 100 100 0z"', 6000),
        ('path d="M0 50a50 50 0 01100 0z"', math.pi * 1250),
        ('polyline points="0,0 90,0 90,60"', 2700),
        ('path fill="none" d="M0 0H90V60L0 0"', 2700),
        ('path d="M0 0h90v90h-90zM30 30h30v30h-30z"', 8100),
        ('path d="M0 0h90v90h-90zM30 30v30h30v-30z"', 7200),
        ('path style="fill-rule:evenodd" d="M0 0h90v90h-90zM30 30h30v30h-30z"', 7200),
    ],
)
def test_a_region_is_the_area_that_is_painted(bring, element, area):
    assert bring(svg(f'<{element} id="a"/>')).board.regions["a"].shape.area == approx(area, 0.005)


def test_a_curve_that_two_shapes_share_leaves_no_gap(bring):
    left = '<path id="a" d="M0 0H100C160 30 40 70 100 100H0z"/>'
    right = '<path id="b" d="M100 100C40 70 160 30 100 0H200V100z"/>'
    a, b = (region.shape for region in bring(svg(left + right)).board.regions.values())
    assert (a | b).area == approx(20000) == a.area + b.area


def test_each_program_s_names_are_read(bring):
    body = (
        rect(0, "rect12", 'inkscape:label="Old Mill"')
        + rect(30, "Bar__x26__Grill")
        + rect(60, "x", 'data-name="Łódź"')
        + '<rect x="90" width="20" height="20" id="path4"><title>Well</title></rect>'
        + f'<g inkscape:groupmode="layer" inkscape:label="Barn">{rect(120, "path9")}</g>'
        + rect(150, "Vector_2")
        + rect(180, "path3", 'inkscape:label="Circle"')
        + rect(210, "Yard_00000016782937461_")
    )
    titles = [region.title for region in bring(svg(body)).board.regions.values()]
    assert titles == [
        "Old Mill",
        "Bar_&_Grill",
        "Łódź",
        "Well",
        "Barn",
        "vector_2",
        "Circle",
        "Yard",
    ]


def test_a_group_among_places_is_one_place_unless_asked_for_as_a_layer(bring):
    text = svg(f'<g>{rect(0, "a")}{rect(30, "b")}<g id="Isles">{rect(60)}{rect(90)}</g></g>')
    assert bring(text).bounds("isles") == (60, 0, 110, 20)
    assert len(bring(text, layers="Isles", replace=True).board.regions) == 2


def test_a_layer_of_unnamed_shapes_is_not_one_place(bring):
    layers = (f'<g id="{n}">{rect(60 * i)}{rect(60 * i + 30)}</g>' for i, n in enumerate("abc"))
    assert len(bring(svg("".join(layers))).board.regions) == 6


def test_a_group_of_rooms_that_share_walls_is_not_one_place(bring):
    groups = (f'<g id="{n}">{rect(60 * i)}{rect(60 * i + 20)}</g>' for i, n in enumerate("abc"))
    assert len(bring(svg(f'<g id="Layer_1">{"".join(groups)}</g>')).board.regions) == 6


@pytest.mark.parametrize("stroke", ['fill="none" stroke="red"', 'mask="url(#path-1-inside-1)"'])
def test_a_fill_and_its_separate_stroke_are_one_region(bring, stroke):
    assert list(bring(svg(f'<g id="Yard">{rect()}{rect(more=stroke)}</g>')).board.regions) == [
        "yard"
    ]


def test_an_outer_wall_is_not_the_background_s_stroke(bring):
    body = '<rect width="400" height="200"/><path fill="none" d="M1 1H399V199H1z"/>'
    assert bring(svg(body), walls=True).board.walls["wall_1"].shape.area == 0


def test_a_group_s_keys_go_to_its_shapes(bring):
    body = rect(0, "a") + rect(30, "b", 'data-elevation="1"')
    regions = bring(svg(f'<g data-elevation="2">{body}</g>')).board.regions
    assert [region.elevation for region in regions.values()] == [2, 1]


@pytest.mark.parametrize(
    ("origin", "bounds"),
    [("20px 20px", (20, 20, 40, 40)), ("center", (380, 180, 400, 200))],
)
def test_a_shape_turns_about_its_transform_origin(bring, origin, bounds):
    style = f'style="transform: rotate(180deg); transform-origin: {origin}"'
    assert bring(svg(rect(0, "a", style))).bounds("a") == bounds


def test_a_shape_scaled_to_nothing_does_not_spoil_the_file(bring):
    assert list(bring(svg(rect(0, "a") + rect(9, "b", 'transform="scale(0)"'))).board.regions) == [
        "a"
    ]


def test_a_page_of_a_few_units_is_enlarged_so_that_its_borders_count(bring):
    body = '<rect id="a" width="2" height="2"/><rect id="b" x="2" width="2" height="2"/>'
    assert border_lengths(bring(svg(body, 'viewBox="0 0 10 5"')).board) == {("a", "b"): 200}


def test_what_is_hidden_comes_in_only_if_asked_for(bring):
    off = 'class="off"'
    text = svg(
        f'<style>.x, .off {{ display: none }}</style><g id="Shown">{rect(0, "a")}'
        f'{rect(90, "c", off)}</g><g id="Old" {off}>{rect(30, "b")}</g><defs>{rect(60, "d")}</defs>'
    )
    got = bring(text)
    assert list(got.board.regions) == ["a"]
    assert "skipped 2 hidden shapes" in got.notes
    assert list(bring(text, layers=["Old", "Shown"], replace=True).board.regions) == ["a", "b"]


def test_the_page_s_background_text_and_open_lines_are_reported(bring):
    others = '<rect width="400" height="200"/><text>Hi</text><line id="Fence" x2="9"/>'
    got = bring(svg(others + rect(name="a")))
    assert list(got.board.regions) == ["a"]
    for words in ("1 background", "1 text", "1 open line: Fence"):
        assert f"skipped {words}" in got.notes


def test_clones_are_placed(bring):
    got = bring(
        svg(
            f'<defs>{rect(name="box")}<symbol id="s" viewBox="0 0 20 20">{rect()}</symbol></defs>'
            '<use id="a" xlink:href="#box" x="10" transform="scale(2)"/>'
            '<use id="b" href="#s" x="100" y="50" width="60" height="60"/>'
        )
    )
    assert (got.bounds("a"), got.bounds("b")) == ((20, 0, 60, 40), (100, 50, 160, 110))


def test_endless_clones_are_refused(bring):
    with pytest.raises(MapkitError, match="clone of itself"):
        bring(svg('<g id="a"><use href="#a"/></g>'))
    tenfold = (f'<g id="g{i + 1}">' + f'<use href="#g{i}"/>' * 10 + "</g>" for i in range(12))
    with pytest.raises(MapkitError, match="past the limit"):
        bring(svg(rect(name="g0") + "".join(tenfold)))


def test_a_short_plain_entity_is_read(bring):
    head = (
        """<!DOCTYPE svg [<!ENTITY a "yard"><!ENTITY st0 'font-family:"Myriad";display:none'>]>"""
    )
    hidden = '<rect id="b" style="&st0;" x="50" width="20" height="20"/>'
    assert [*bring(head + svg(rect(name="&a;") + hidden)).board.regions] == ["yard"]


@pytest.mark.parametrize(
    ("declared", "uses"),
    [
        ('<!ENTITY b "yard"><!ENTITY a "&b;&b;">', 1),
        ('<!ENTITY a SYSTEM "other.txt">', 1),
        (f'<!ENTITY a "{"x" * 2000}">', 1),
        (f'<!ENTITY a "{"x" * 900}">', 9000),
    ],
    ids=["nested", "external", "long", "many"],
)
def test_other_entities_are_refused(bring, declared, uses):
    with pytest.raises(MapkitError, match="entities"):
        bring(f"<!DOCTYPE svg [{declared}]>" + svg(rect(name="&a;" * uses)))


@pytest.mark.parametrize(
    "made_up",
    [
        'id="_Path_" data-name="&lt;Path&gt;"',
        'id="_Compound_Path_2" data-name="&lt;Compound Path&gt;"',
        'id="_Pfad_-2" data-name="&lt;Pfad&gt;"',
        'id="_x3C_Rectangle_x3E__3_"',
    ],
)
def test_a_shape_that_illustrator_named_takes_its_groups_name(bring, made_up):
    hall = f'<g id="Hall"><rect {made_up} width="20" height="20"/></g>'
    assert list(bring(svg(hall + rect(x=20, name="yard"))).board.regions) == ["hall", "yard"]


def test_illustrator_s_namespace_entities_do_no_harm(bring):
    head = '<!DOCTYPE svg [\n\t<!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">\n]>'
    assert bring(head + svg(rect(name="a"), 'xmlns:i="&ns_ai;"')).bounds("a") == (0, 0, 20, 20)


def test_xml_in_the_code_page_that_it_names_is_read(bring):
    text = '<?xml version="1.0" encoding="ISO-8859-1"?>' + svg(rect(name="Café"))
    assert list(bring(text.encode("latin-1")).board.regions) == ["café"]


@pytest.mark.parametrize(
    "element",
    ['path d="M0 0L9"', 'path d="M0 0L9 9 ? 5 0z"', 'rect width="9,5"', 'g transform="shove(3)"'],
)
def test_a_damaged_shape_is_named_and_not_guessed_at(bring, element):
    with pytest.raises(MapkitError, match='id="a"> is damaged'):
        bring(svg(f'<{element} id="a"/>'))


DATA = f"data:image/png;base64,{b64(png(400, 200))}"
INKSCAPE = f'<image x="100" y="50" width="100" height="50" xlink:href="{DATA}"/>'
FIGMA = (
    '<rect x="100" y="50" width="100" height="50" fill="url(#p)"/><defs>'
    '<pattern id="p" patternContentUnits="objectBoundingBox" width="1" height="1">'
    '<use xlink:href="#i" transform="scale(0.0025 0.005)"/></pattern>'
    f'<image id="i" width="400" height="200" xlink:href="{DATA}"/></defs>'
)


@pytest.mark.parametrize("image", [INKSCAPE, FIGMA], ids=["Inkscape", "Figma"])
def test_shapes_are_put_in_the_pixels_of_the_picture_they_were_drawn_on(bring, image):
    got = bring(svg(image + '<rect id="a" x="110" y="60" width="20" height="20"/>'))
    assert got.board.picture.read_bytes() == png(400, 200)
    assert list(got.board.regions) == ["a"]
    assert got.bounds("a") == approx((40, 40, 120, 120))


def test_the_map_s_own_picture_stands_in_for_a_link_that_is_broken(bring, workspace):
    with_picture(workspace, 400, 200)
    body = (
        INKSCAPE.replace(DATA, "gone.png") + '<rect id="a" x="110" y="60" width="20" height="20"/>'
    )
    assert bring(svg(body)).bounds("a") == approx((40, 40, 120, 120))


def test_an_icon_is_not_the_picture(bring):
    got = bring(svg(INKSCAPE + rect(name="a")))
    assert got.board.picture is None
    assert "skipped 1 small picture" in got.notes


def test_a_wall_is_solid_only_if_it_is_closed_and_filled(bring):
    body = (
        rect(0, "pillar", 'data-top="11"')
        + rect(50, "room", 'fill="none"')
        + '<polyline id="corner" points="100,0 150,0 150,50"/><line id="sign" x2="9" y2="9"/>'
    )
    walls = bring(svg(body), walls=True).board.walls
    assert walls["pillar"].shape.contains(Point(10, 10))
    assert walls["pillar"].top == 11
    assert (walls["room"].shape.length, walls["room"].shape.area) == (80, 0)
    assert walls["corner"].shape.wkt == "LINESTRING (100 0, 150 0, 150 50)"
    assert walls["sign"].shape.wkt == "LINESTRING (0 0, 9 9)"
