"""What a graphic designer would check: tints, badges, turned pictures, slivers and seams."""

import itertools
import re
from dataclasses import replace

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from mapkit.api.render import render_map
from mapkit.edits.regions import change_region
from mapkit.model import Link
from mapkit.render import palette, printing
from mapkit.render.board.borders import Linework
from mapkit.render.board.plan import Plan
from mapkit.render.paper import sheets
from tests.boards import drawn, shaped
from tests.render.printouts import MM, cut_box, printed, sheets_of, sized, text_of, with_picture
from tests.render.test_board import DOTS, at, look
from tests.render.test_pages import hexes, page_called

pytestmark = pytest.mark.usefixtures("workspace")

LEVELS = drawn("abc", b={"elevation": 1}, c={"elevation": 2})


def grey(pixels):
    return pixels @ (0.299, 0.587, 0.114)


def test_the_picture_keeps_four_fifths_of_its_contrast_inside_a_raised_region():
    stripes = np.tile(np.repeat(np.uint8([40, 210]), 20), (400, 30))
    pixels = grey(look(with_picture(LEVELS, stripes), 300, labels=True, background="full"))
    plain, *raised = (pixels[48:100, x * DOTS : (x + 60) * DOTS].std() for x in (20, 120, 220))
    assert min(raised) > 0.8 * plain


@pytest.mark.parametrize("shade", [40, 130, 220])
def test_each_level_has_its_own_edge_in_grey_on_any_picture(shade):
    board = with_picture(
        drawn("zabc", b={"elevation": 1}, c={"elevation": 2}), Image.new("L", (400, 100), shade)
    )
    pixels = grey(look(board, 400, labels=True, background="full"))
    edges = [pixels[40:360, x * DOTS + 5 : (x + 5) * DOTS] for x in (100, 200, 300)]
    assert np.ptp(edges[0]) < 10 and min(np.ptp(edge) for edge in edges[1:]) > 80
    assert all((np.abs(a - b) > 40).mean() > 0.05 for a, b in itertools.combinations(edges, 2))


def test_no_solid_band_walls_off_two_regions_of_one_level():
    pixels = grey(look(drawn("abc", b={"elevation": 1}, c={"elevation": 1}), 300, labels=True))
    step, level = (pixels[20 * DOTS, (x + 2) * DOTS] for x in (100, 200))
    assert step < 125 and level > 150


def test_no_two_of_300_zones_have_one_colour_and_the_first_twenty_keep_theirs():
    assert len({palette.zone_colour(zone) for zone in range(300)}) == 300
    assert [palette.zone_colour(zone) for zone in (1, 20)] == ["#bb0044", "#80a526"]


def test_a_turned_screenshot_fills_the_page_and_loses_its_slanted_frame():
    shot = Image.new("RGBA", (400, 400), (90, 90, 90, 255))
    shot.paste((30, 30, 34, 255), (8, 8, 392, 392))
    shot.paste((200, 60, 60, 255), (170, 170, 230, 230))
    turned = shot.rotate(30, Image.Resampling.BICUBIC, expand=True).crop((33, 153, 513, 393))
    board = replace(shaped(a=(90, 40, 110, 60)), size=(200, 100))
    pixels = look(with_picture(board, turned), background="full")
    assert at(pixels, 100, 50) == pytest.approx((200, 60, 60), abs=8)
    for side in (pixels[2:-2, 2 : 70 * DOTS], pixels[2:-2, 130 * DOTS : -2]):
        assert np.abs(side - (30, 30, 34)).max() < 12


def test_a_link_takes_no_letter_that_names_a_place():
    board = drawn("a.b.c", a={"name": "Point A"}, b={"name": "B site"}, c={"name": "Cave"})
    board = replace(board, links=(Link(("a", "b")), Link(("b", "c"))))
    assert list(Linework(Plan(board, 500)).lettered.values()) == ["C", "D"]


def test_a_column_slides_down_rather_than_spend_a_sheet_on_a_sliver():
    # Upright A4 holds 181 × 251 mm. The second column is no taller than that, but begins lower.
    board = sized(shaped(a=(0, 0, 175, 245), b=(175, 60, 355, 275)), 355)
    board = change_region(
        board, "b", shape=shapely.box(175, 60, 355, 275) - shapely.box(0, 245, 190, 300)
    )
    pages = sheets_of(printed(board))
    assert list(pages) == ["A1", "B1"]
    assert "glue onto A1" in text_of(pages["B1"])


def test_a_cut_moves_aside_rather_than_spend_a_sheet_on_a_scrap():
    # Either end fits upright A4, but a cut at 181 mm leaves a first column 265 mm tall.
    ink = shapely.box(0, 0, 90, 240) | shapely.box(0, 30, 285, 240)
    ink |= shapely.box(120, 30, 285, 265)
    left, right = (sheet.tile for sheet in sheets.layout(ink.bounds, ink, "A4").sheets)
    assert 90 <= left[2] == right[0] <= 120


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(*[st.integers(0, 700)] * 2, *[st.integers(5, 300)] * 2), min_size=1, max_size=5
    )
)
def test_the_sheets_hold_all_the_ink_once_and_fit_their_paper(boxes):
    ink = shapely.union_all([shapely.box(x, y, x + w, y + h) for x, y, w, h in boxes])
    found = sheets.layout((0, 0, *ink.bounds[2:]), ink, "A4", [shapely.box(170, 0, 275, 9)])
    tiles = [shapely.box(*sheet.tile) for sheet in found.sheets]
    paper = shapely.union_all(tiles)
    assert (ink - paper).area < 1e-6
    assert paper.area == pytest.approx(sum(tile.area for tile in tiles))
    for sheet in found.sheets:
        left, top, right, bottom = sheet.tile
        right += 8 * bool(found.beside(sheet, 1, 0))
        bottom += 8 * bool(found.beside(sheet, 0, 1))
        assert right - left <= found.page[0] - 21 and bottom - top <= found.page[1] - 38


@pytest.mark.parametrize(
    ("picture", "width", "paper"),
    [("abcdefgh", 620, "A4"), ("abcdefgh", 700, "Letter"), ("abcd/efgh", 520, "A4")],
)
def test_no_word_of_the_legend_is_cut_by_a_seam(picture, width, paper):
    found = []
    for page in sheets_of(printed(sized(drawn(picture), width), paper=paper)).values():
        left, top, right, bottom = cut_box(page)
        letters, up = page.get_textpage(), page.get_height() * MM
        for phrase in (
            "Anyone may cross, up or down",
            "Ticks point downhill",
            "Nobody may cross. Range",
            "A wall, or the board",
            "Count the chevrons: 0, 1 or 2",
            "Regions that share a number",
        ):
            if place := letters.search(phrase).get_next():
                letters.count_rects(*place)
                x0, y0, x1, y1 = np.array(letters.get_rect(0)) * MM
                found += [phrase] * bool(
                    left < x0 < x1 < right and top < up - y1 < up - y0 < bottom
                )
    assert len(set(found)) == 6


def test_a_label_outside_its_region_stays_on_its_sheet():
    # The seam of A4 is 268 mm across, and the nearest blank paper is just beyond it.
    board = shaped(
        a=(0, 0, 255, 150),
        b=(255, 0, 264, 70),
        tiny=(255, 70, 264, 76),
        c=(255, 76, 264, 150),
        d=(400, 0, 530, 150),
    )
    board = change_region(sized(board, 530), "tiny", name="Broom cupboard", zones=(1, 2, 3))
    tiling = printing.tiling_of(printing.plate_of(board, ""), "A4")
    leaders = [label.leader for label in tiling.plate.drawing.labelling.labels if label.leader]
    assert leaders and max(leader.bounds[2] for leader in leaders) < 268


def test_the_cuts_move_aside_for_an_insets_leader_or_else_a_note_says_so():
    def board(inset):
        rooms = shaped(a=(0, 0, 480, 100), room=(275, 30, 305, 60))
        return replace(change_region(sized(rooms, 480), "room", inset=inset), size=(480, 150))

    tiling = printing.tiling_of(printing.plate_of(board((250, 128)), ""), "A4")
    assert len(tiling.layout.sheets) == 2 and tiling.layout.sheets[0].tile[2] < 265
    printed(board((30, 128)))
    assert any('inset of "room" crosses' in note for note in render_map("board").notes)


def test_with_counters_a_page_shows_where_the_spires_go():
    board = hexes()
    page = text_of(page_called(printed(board, counters=True), "Where the Spires go"))
    assert re.search(r"Spires: (.*)", page)[1].strip().split(", ") == list(board.hex.spires)
