"""The players' pages, hex boards, text in every script, and the SVG and PNG."""

import io
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from shapely import LineString

from mapkit.api.maps import save
from mapkit.api.render import render_map
from mapkit.game.hexes import with_hex_regions
from mapkit.model import Hex, Map
from mapkit.render.overlays import Flag, Trace, View, Wash
from mapkit.render.views import views_png
from tests.boards import EXAMPLE, drawn
from tests.render.printouts import (
    MM,
    pixels_of,
    printed,
    sheets_of,
    sized,
    text_of,
    window_of,
    with_picture,
)

pytestmark = pytest.mark.usefixtures("workspace")

NAMES = ("Łódź", "Крыша", "屋上", '<b>&"x"')
NAMED = sized(drawn("abcd", **{i: {"name": n} for i, n in zip("abcd", NAMES, strict=True)}), 260)


def page_called(document, heading):
    (mark,) = [mark for mark in document.get_toc() if mark.get_title() == heading]
    return document[mark.get_dest().get_index()]


def words_of(page):
    return " ".join(text_of(page).split())


def hexes(**keys):
    return with_hex_regions(Map(hex=Hex(radius=2, spires=("C3",), **keys)))


def test_names_in_any_script_print_as_typed():
    (sheet,) = sheets_of(printed(NAMED)).values()
    assert all(name in text_of(sheet) for name in NAMES)
    assert render_map("board", "board.svg").warnings == ()
    shown = [element.text for element in ElementTree.parse("board.svg").iterfind(".//{*}text")]
    assert set(NAMES) <= set(shown)


def test_a_glyph_that_no_font_has_is_reported_and_control_characters_are_harmless():
    save(sized(drawn("ab", a={"name": "Lair 🐉"}, b={"name": "x\x01\ny"}), 200), "board")
    (warning,) = render_map("board", "board.svg").warnings
    assert "U+1F409" in warning and "Lair" in warning
    assert "x y" in [
        " ".join(t.split()) for t in ElementTree.parse("board.svg").getroot().itertext()
    ]


def test_the_cover_has_the_credit_and_every_sheet_in_its_grid():
    document = printed(sized(replace(NAMED, name="Gulch", credit="Art: CC BY 4.0"), 700))
    cover = words_of(document[0])
    assert all(word in cover for word in ("Gulch", "Art: CC BY 4.0", *sheets_of(document)))


def test_the_reference_lists_who_is_in_each_zone_and_the_index_where_they_are():
    board = drawn(
        "abcd",
        a={"name": "Arch", "zones": (7,)},
        b={"name": "Barn", "zones": (7, 9), "elevation": 2},
        c={"name": "Cave", "zones": (7,), "vision_loss": True},
        d={"name": "Dock", "zones": (9,)},
    )
    document = printed(sized(board, 500))
    reference = words_of(page_called(document, "Sightlines"))
    assert (
        "7 West, round Arch Arch, Barn" in reference
        and "9 Centre, round Dock Barn, Dock" in reference
        and "Cave" not in reference
    )
    sheet = next(name for name, page in sheets_of(document).items() if "Dock" in text_of(page))
    assert f"Dock {sheet} 0 9" in words_of(page_called(document, "Regions"))


def test_the_aid_gives_the_hit_check_for_every_pair_of_levels():
    aid = words_of(page_called(printed(NAMED), "Player aid"))
    for line in ("attacker 0 0 +1 +2", "attacker 1 −1 0 +1", "attacker 2 −2 −1 0"):
        assert line in aid


@pytest.mark.parametrize("paper", ["A4", "A3", "148x210mm"])
def test_pins_are_their_true_size_on_any_paper(paper):
    page = page_called(printed(NAMED, pins=True, paper=paper), "Pins")
    sizes = [np.subtract(o.get_bounds()[2:], o.get_bounds()[:2]) * MM for o in page.get_objects()]
    assert sum(np.allclose(size, 12, atol=0.05) for size in sizes) == 12


def test_a_team_called_blue_prints_blue():
    document = printed(sized(drawn("a", a={"spawn": "blue"}), 100), pins=True, reference=False)
    for page, box in zip(document, ((20, 20, 100, 100), (10, 30, 200, 100)), strict=True):
        red, _, blue = np.moveaxis(window_of(page, box, 2), -1, 0)
        assert (blue > red + 80).any() and not (red > blue + 80).any()


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
@pytest.mark.parametrize("rule", ["edge", "line"])
def test_a_hex_board_has_its_names_and_an_aid_with_its_rules_three_outcomes(rule, orientation):
    board = hexes(sight=rule, orientation=orientation)
    document = printed(board)
    (sheet,) = sheets_of(document).values()
    assert {*board.regions, "C3"} <= set(text_of(sheet).split())
    aid = words_of(page_called(document, "Player aid"))
    assert f"THE{rule.upper()}RULE" in aid.replace(" ", "")
    assert aid.index("Clear") < aid.index("Roll a d6") < aid.rindex("Blocked")
    assert "Sightlines" not in [mark.get_title() for mark in document.get_toc()]


def test_counters_come_with_a_bare_board():
    def spire_ink(page):
        return (np.abs(pixels_of(page) - (0x3D, 0x36, 0x50)).max(axis=2) < 6).sum()

    (with_spire,) = sheets_of(printed(hexes())).values()
    document = printed(hexes(), "bare.pdf", counters=True)
    (bare,) = sheets_of(document).values()
    assert spire_ink(bare) < spire_ink(with_spire) / 4
    assert spire_ink(page_called(document, "Spire counters")) > 8 * spire_ink(with_spire)


def test_the_svg_in_a_browser_looks_like_the_pdf(browser):
    render_map(EXAMPLE, "board.svg", width=381)
    (sheet,) = pypdfium2.PdfDocument(render_map(EXAMPLE, "a.pdf", width=381, paper="poster").path)
    box = (0, 0, 381, sheet.get_height() * MM)
    ours = Image.fromarray(window_of(sheet, box, 96 / 25.4).astype(np.uint8))
    with browser.new_page(viewport={"width": ours.width, "height": ours.height}) as page:
        page.goto(Path("board.svg").absolute().as_uri())
        page.evaluate("document.fonts.ready")
        theirs = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    apart = np.abs(np.asarray(ours.reduce(4), int) - np.asarray(theirs.reduce(4), int)).max(axis=2)
    assert apart.mean() < 4 and (apart > 64).mean() < 0.001


def test_a_png_knows_its_size_on_paper():
    save(NAMED, "board")
    image = Image.open(render_map("board", "board.png", dpi=127, labels=False).path)
    assert image.size == (1300, 325) and image.info["dpi"][0] == pytest.approx(127, abs=0.1)


def test_a_view_draws_its_overlays_where_they_belong_on_an_upright_picture():
    halves = np.array([[(255, 0, 0)], [(0, 0, 255)]], np.uint8).repeat(100, 0).repeat(200, 1)
    board = sized(with_picture(drawn("ab / cd"), halves), None, background="full")
    overlays = [
        Wash(board.regions["b"].shape, "#00ff00", 1.0),
        Trace(LineString([(110, 150), (190, 150)]), "#ffff00", 4),
        Flag((20, 20), "x", "#000000"),
    ]
    image = Image.open(io.BytesIO(views_png([View(board, overlays=overlays, labels=False)], 800)))
    found = [image.getpixel(at) for at in ((250, 250), (600, 200), (200, 600), (580, 582))]
    assert image.width == 800
    assert (
        np.abs(np.array(found) - [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]).max() < 9
    )


def test_views_go_in_rows_and_an_empty_board_is_one_too():
    views = [View(drawn("ab"), "Before", key=[("#ff0000", "gone")])] * 3 + [View(Map())]
    wide, tall = (Image.open(io.BytesIO(views_png(views, 600, n))) for n in (4, 1))
    assert wide.width == tall.width == 600 and tall.height > 6 * wide.height
