import re

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw

from mapkit.files.pictures import open_picture
from tests.boards import classed, drawn, mosaic, real_data, shaped
from tests.drawn_lines import (
    MARGIN,
    as_jpeg,
    assert_exact_borders,
    assert_same_board,
    iou,
    shapes_of,
    sketch,
    traced_lines,
)

BOARD = drawn("aabbcc / aabbcc / ddeeef / ddeeef")


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"width": 1},
        {"width": 9},
        {"width": 1, "smooth": 4},
        {"ink": "#b0b0b0", "width": 2, "smooth": 4},
        {"ink": "#555", "paper": "#f5e9c8"},
        {"ink": "white", "paper": "#10141c"},
    ],
    ids=str,
)
@pytest.mark.parametrize("saved", [Image.Image.copy, as_jpeg])
def test_outlines_become_regions_that_share_exact_borders(style, saved):
    board = mosaic(16, seed=3)
    traced = traced_lines(saved(sketch(board, **style)))
    assert len(traced.regions) == 16
    for shape in shapes_of(board):
        moved = shapely.affinity.translate(shape, MARGIN, MARGIN)
        assert max(iou(moved, found) for found in shapes_of(traced)) > 0.93
    assert_exact_borders(shapes_of(traced))
    assert shapely.get_num_coordinates(shapes_of(traced)).mean() < 14
    assert not traced.borders
    assert not any(region.elevation for region in traced.regions.values())


@pytest.mark.parametrize(
    ("green", "yellow", "blue", "red"),
    [
        ("#00ff00", "#ffff00", "#0000ff", "#ff0000"),
        ("#22b14c", "#fff200", "#3f48cc", "#ed1c24"),
        ("#c8e6c9", "#fff59d", "#00a2e8", "#880015"),
    ],
)
@pytest.mark.parametrize("saved", [Image.Image.copy, as_jpeg])
def test_a_painted_board_comes_in_whole(green, yellow, blue, red, saved):
    image = sketch(
        BOARD,
        width=4,
        fills={"a": green, "b": yellow, "e": green, "f": "#4a78b0"},
        pens={"ab": blue, "ad": blue, "bc": red, "be": red},
    )
    levels = {"a": {"elevation": 1}, "b": {"elevation": 2}, "e": {"elevation": 1}}
    true = drawn("aabbcc / aabbcc / ddeeef / ddeeef", **levels)
    true = classed(true, ab="climb", ad="climb", bc="blocked", be="blocked")
    assert_same_board(true, traced_lines(saved(image)))


@pytest.mark.parametrize(
    "where", [(240, 140), (240, 235), (140, 40), (340, 240)], ids=["inner", "tee", "edge", "level"]
)
def test_a_small_break_in_a_line_is_closed(where):
    image, (x, y) = sketch(BOARD), where
    ImageDraw.Draw(image).rectangle((x - 3, y - 3, x + 3, y + 3), "white")
    assert_same_board(BOARD, traced_lines(image))


@pytest.mark.parametrize("style", [{"width": 1}, {"width": 1, "smooth": 4}], ids=str)
def test_a_hairline_keeps_its_colour_beside_a_pure_fill(style):
    pens = {"ad": "blue", "de": "blue", "bc": "red"}
    image = sketch(BOARD, fills={"d": "lime", "b": "yellow"}, pens=pens, **style)
    true = drawn("aabbcc / aabbcc / ddeeef / ddeeef", d={"elevation": 1}, b={"elevation": 2})
    assert_same_board(classed(true, ad="climb", de="climb", bc="blocked"), traced_lines(image))


def test_broad_grey_lines_inside_a_black_edge_are_borders():
    image = sketch(mosaic(16, seed=2), ink="#666", width=8)
    ImageDraw.Draw(image).rectangle((37, 37, 443, 443), outline="black", width=6)
    assert len(traced_lines(image).regions) == 16


def test_a_dashed_line_is_a_border():
    image = sketch(BOARD)
    for y in range(50, 230, 14):
        ImageDraw.Draw(image).rectangle((235, y, 245, y + 4), "white")
    assert_same_board(BOARD, traced_lines(image))


def test_a_narrow_neck_does_not_part_a_region():
    rooms = shapely.union_all(
        shapely.box([0, 200, 260], [0, 96, 0], [200, 260, 460], [200, 104, 200])
    )
    assert len(traced_lines(sketch(shaped(a=rooms), width=2)).regions) == 1


@pytest.mark.parametrize("size", [18, 60])
def test_lettering_is_no_region(size):
    image = sketch(BOARD)
    ImageDraw.Draw(image).text((60, 4), "BOARD 808", "black", font_size=30)
    ImageDraw.Draw(image).text((60, 100), "BOD8", "black", font_size=size)
    assert_same_board(BOARD, traced_lines(image))


@pytest.mark.parametrize(("fill", "width"), [("lime", 5), ("white", 2)])
def test_an_islet_that_is_filled_or_finely_outlined_is_no_letter(fill, width):
    image = sketch(BOARD)
    ImageDraw.Draw(image).ellipse((110, 110, 160, 160), fill, "black", width)
    assert len(traced_lines(image).regions) == len(BOARD.regions) + 1


def test_lines_over_a_screenshot_are_told_from_its_dark_details():
    shades = np.random.default_rng(0).integers(90, 180, (60, 85), np.uint8)
    image = Image.fromarray(shades).resize((680, 480), Image.Resampling.NEAREST).convert("RGB")
    lines = sketch(BOARD, width=4, paper="#0f0", pens={"ab": "red", "ef": "blue"})
    image.paste(lines, mask=lines.getchannel("G").point(lambda green: 255 - green))
    assert_same_board(classed(BOARD, ab="blocked", ef="climb"), traced_lines(image))


def test_a_board_may_run_off_every_edge_of_the_picture():
    image = sketch(BOARD).crop((MARGIN + 5, MARGIN + 5, MARGIN + 595, MARGIN + 395))
    assert_same_board(BOARD, traced_lines(image), shift=-5)


def test_paper_is_no_region_where_the_board_touches_the_edge():
    cross = drawn(".a. / bcd / .e.")
    image = sketch(cross).crop((MARGIN - 1, MARGIN - 1, MARGIN + 301, MARGIN + 301))
    assert_same_board(cross, traced_lines(image), shift=1)


def test_lines_on_a_clear_layer_are_lines_on_paper():
    layer = Image.new("RGBA", sketch(BOARD).size)
    layer.putalpha(sketch(BOARD).convert("L").point(lambda value: 255 - value))
    assert_same_board(BOARD, traced_lines(layer))


@pytest.mark.parametrize("marked", ["heavy", "black"])
def test_a_hole_is_ringed_by_the_heavy_edge_or_filled_black(marked):
    ring = drawn("aab / c.b / cdd")
    image = sketch(ring, width=2)
    draw = ImageDraw.Draw(image)
    if marked == "black":
        draw.rectangle((140, 140, 240, 240), "black")
    else:
        draw.rectangle((137, 137, 242, 242), outline="black", width=6)
        draw.rectangle((37, 37, 342, 342), outline="black", width=6)
    assert_same_board(ring, traced_lines(image))


def test_a_bay_in_the_heavy_edge_that_a_thin_line_shuts_is_paper():
    board = drawn("a.b / ccd")
    image = sketch(board, width=2)
    draw = ImageDraw.Draw(image)
    edge = shapely.get_coordinates(shapely.union_all(shapes_of(board))) + MARGIN
    draw.line(edge.ravel().tolist(), "black", 6)
    draw.line((140, 40, 240, 40), "black", 2)
    assert_same_board(board, traced_lines(image))


def test_a_region_ringed_in_red_is_no_hole():
    board = classed(
        drawn("aab / ceb / cdd"), ae="blocked", be="blocked", ce="blocked", de="blocked"
    )
    image = sketch(board, width=2)
    ImageDraw.Draw(image).rectangle((137, 137, 242, 242), outline="red", width=6)
    ImageDraw.Draw(image).rectangle((37, 37, 342, 342), outline="black", width=6)
    assert_same_board(board, traced_lines(image))


def test_nine_in_ten_regions_of_a_world_map_get_an_outline_of_their_own():
    folder = real_data("triplea", "world_war_ii_revised")
    lines = (folder / "polygons.txt").read_text().splitlines()
    rings = [
        [np.array(re.findall(r"(-?\d+),(-?\d+)", r), int) for r in x.split("<")[1:]] for x in lines
    ]
    true = [shapely.union_all([shapely.Polygon(ring).buffer(0) for ring in one]) for one in rings]
    traced = shapes_of(traced_lines(open_picture(folder / "base.png")))
    tree = shapely.STRtree(traced)
    own = 0
    for shape in true:
        # TripleA's seas have no holes for their islands.
        shape -= shapely.union_all([t for t in true if t.area < shape.area and t.intersects(shape)])
        own += any(iou(shape, traced[index]) > 0.7 for index in tree.query(shape))
    assert own >= 0.9 * len(true)
    assert_exact_borders(traced)
