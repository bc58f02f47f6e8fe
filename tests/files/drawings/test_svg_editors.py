"""SVG as particular editors write it: their names, frames and pages."""

import pytest

from mapkit.errors import MapkitError
from mapkit.game.graph import border_lengths
from tests.files.drawings.samples import b64, png

SPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:serif="http://www.serif.com/" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
    'xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"'
)
PAGES = (
    '<sodipodi:namedview><inkscape:page x="0" y="0" width="400" height="200"/>'
    '<inkscape:page x="420" y="0" width="400" height="200" inkscape:label="Upper floor"/>'
    "</sodipodi:namedview>"
)


def svg(body, box="0 0 400 200"):
    return f'<svg {SPACES} viewBox="{box}">{body}</svg>'


def room(x, name=None, more=""):
    return f'<rect x="{x}" width="200" height="200" {f"id={name!r}" if name else ""} {more}/>'


def test_a_group_of_two_pieces_among_single_provinces_is_one_province(bring):
    strait = '<g id="strait"><path d="M200 0H400V120H200Z"/><path d="M200 120H400V200H200Z"/></g>'
    body = f'<g id="provinces">{room(0, "west")}{strait}{room(400, "east")}</g>'
    assert [*bring(svg(body, "0 0 600 200")).board.regions] == ["west", "strait", "east"]


def test_the_text_on_an_unnamed_shape_names_it(bring):
    html = '<foreignObject><div xmlns="http://www.w3.org/1999/xhtml">Long<br/>quay</div></foreignObject>'
    first = f'<switch>{html}<text x="100" y="104" text-anchor="middle">Long...</text></switch>'
    second = '<text transform="translate(200)"><tspan x="80" y="104">Shed</tspan></text>'
    got = bring(svg(room(0) + room(200) + first + second))
    assert [region.name for region in got.board.regions.values()] == ["Long quay", "Shed"]
    assert "skipped" not in got.notes


def test_letters_that_were_turned_into_paths_are_no_regions(bring):
    letter = '<path id="glyph0-1" d="M90 90h6v9h-6z"/>'
    inkscape = f'<g aria-label="Quay" style="font-size:20px">{letter}</g>'
    got = bring(svg(room(0) + room(200) + inkscape + '<use href="#glyph0-1" x="200"/>'))
    assert [(r.id, r.shape.area) for r in got.board.regions.values()] == [
        ("quay", 40_000),
        ("region_1", 40_000),
    ]


def test_one_line_of_text_across_two_shapes_names_neither(bring):
    text = '<text font-size="20"><tspan x="70 85 270 285" y="100">AbCd</tspan></text>'
    assert [*bring(svg(room(0) + room(200) + text)).board.regions] == ["region_1", "region_2"]


def test_much_small_decoration_does_not_enlarge_the_page(bring):
    dots = "".join(f'<circle cx="{9 * i}" cy="50" r="2"/>' for i in range(2, 20))
    board = bring(svg(room(0) + room(200) + dots)).board
    assert (board.size, board.tolerance) == ((400, 200), 2)


def test_a_shape_with_two_texts_on_it_takes_neither(bring):
    texts = '<text x="20" y="40">Crates</text><text x="20" y="90">Well</text>'
    got = bring(svg(room(0) + texts))
    assert ([*got.board.regions], "skipped 2 texts" in got.notes) == (["region_1"], True)


@pytest.mark.parametrize("name", ["Artboard1", "Ground"])
def test_affinitys_artboard_is_no_region(bring, name):
    frame = f'<rect id="{name}" width="400" height="200" style="fill:none;"/>'
    rooms = room(0, "Great-hall", 'serif:id="Great hall"') + room(200, "Yard")
    got = bring(svg(f'{frame}<g id="{name}1" serif:id="{name}">{rooms}</g>'))
    assert [region.name for region in got.board.regions.values()] == ["Great hall", "Yard"]


@pytest.mark.parametrize("name", ["Artboard 1", "Ebene_1", "Page-1", "Rectangle-Copy-2", "Curves"])
def test_an_editors_default_name_is_no_name(bring, name):
    assert [*bring(svg(f'<g id="{name}">{room(0)}</g>')).board.regions] == ["region_1"]


def test_each_further_page_is_a_panel_with_its_own_picture_and_walls(bring):
    embedded = f"data:image/png;base64,{b64(png(800, 400))}"
    art = f'<image x="420" width="400" height="200" href="{embedded}"/>'
    rooms = room(0, "Hall") + room(200, "Yard") + room(420, "Loft") + room(620, "Roof")
    text = svg(PAGES + art + rooms + '<path id="rail" d="M520 0V100" fill="none"/>')
    got = bring(text)
    assert [*border_lengths(got.board)] == [("hall", "yard"), ("loft", "roof")]
    assert (got.board.regions["loft"].panel, got.bounds("loft")) == (
        "upper_floor",
        (0, 0, 400, 400),
    )
    assert (got.board.picture, got.board.panels["upper_floor"].picture.is_file()) == (None, True)
    assert bring(text, replace=True).board == got.board
    walled = bring(text, walls=True, match="rail")
    assert (walled.board.walls["rail"].panel, walled.bounds("rail")) == (
        "upper_floor",
        (200, 0, 200, 200),
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('<mask id="m"/>' + room(0, "a", 'mask="url(#m)"'), "took 1 shape whole"),
        (room(0, "a", 'clip-path="circle(40%)"'), "took 1 shape whole"),
        ("<style>@media (min-width: 9px){rect{display:none}}</style>" + room(0, "a"), "@media"),
        ("<style>@import url(x.css);</style>" + room(0, "a"), "@import"),
    ],
)
def test_what_may_hide_a_shape_and_is_not_read_is_named(bring, body, words):
    assert words in bring(svg(body)).notes


def test_cells_of_two_units_keep_their_borders(bring):
    cells = (
        f'<rect x="{x}" y="{y}" width="2" height="2"/>' for x in (0, 2, 4, 6) for y in (0, 2, 4)
    )
    assert len(border_lengths(bring(svg("".join(cells), "0 0 60 40")).board)) == 3 * 3 + 4 * 2


def test_groups_may_be_exactly_100_deep(bring):
    inside = room(0, "a", "").replace("/>", "><desc>Deep</desc></rect>")
    assert bring(svg("<g>" * 100 + inside + "</g>" * 100)).bounds("a") == (0, 0, 200, 200)
    with pytest.raises(MapkitError, match="limit of 100"):
        bring(svg("<g>" * 101 + inside + "</g>" * 101), replace=True)
