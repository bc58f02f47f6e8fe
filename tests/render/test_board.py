"""What the printed board shows, judged from its pixels."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from PIL import Image

from mapkit.edits.regions import change_region
from mapkit.model import Border, Crossing, Link
from mapkit.render.board.borders import Linework
from mapkit.render.board.lines import Kind
from mapkit.render.board.plan import Plan
from tests.boards import classed, drawn, mosaic, real_data, shaped
from tests.render.printouts import printed, sized, text_of, window_of, with_picture

pytestmark = pytest.mark.usefixtures("workspace")

DOTS = 4


def look(board, width=200, height=100, **options):
    """The board's pixels, at a millimetre to a picture pixel."""
    (page,) = printed(sized(board, width), paper="poster", **{"labels": False, **options})
    return window_of(page, (0, 0, width, height), DOTS)


def at(pixels, x, y):
    return pixels[y * DOTS, x * DOTS]


def blue(pixels):
    return (pixels[..., 2] > 170) & (pixels[..., 0] < 90)


def test_elevation_0_is_uncoloured_1_green_and_2_yellow():
    pixels = look(drawn("abc", b={"elevation": 1}, c={"elevation": 2}), 300)
    plain, (r1, g1, b1), (r2, g2, b2) = (at(pixels, x, 50) for x in (50, 150, 250))
    assert plain.tolist() == [255, 255, 255]
    assert g1 > r1 + 30 and g1 > b1 + 20
    assert min(r2, g2) > b2 + 60


@pytest.mark.parametrize("picture", ["ab", "ba"])
@pytest.mark.parametrize("high", ["a", "b"])
def test_the_ticks_of_a_blue_border_point_downhill(picture, high):
    ink = blue(look(classed(drawn(picture, **{high: {"elevation": 1}}), ab="climb")))
    west, east = ink[:, : 99 * DOTS + 1].sum(), ink[:, 101 * DOTS - 1 :].sum()
    low, upper = (east, west) if picture[0] == high else (west, east)
    assert low > 100 and upper == 0


def test_every_kind_of_border_looks_different_in_grey():
    pair = drawn("ab")
    boards = [
        pair,
        classed(pair, ab="climb"),
        classed(change_region(pair, "b", elevation=1), ab="climb"),
        classed(pair, ab="blocked"),
        replace(pair, borders=(Border(("a", "b"), apart=True),)),
        change_region(pair, "a", over=("b",)),
    ]
    strips = [look(b).mean(axis=2)[40:360, 97 * DOTS : 103 * DOTS] < 150 for b in boards]
    for number, one in enumerate(strips):
        for other in strips[:number]:
            assert (one ^ other).sum() > 0.25 * (one | other).sum()


def test_an_edge_is_not_black_and_a_thin_wall_is_one_solid_band():
    pixels = look(shaped(a=(0, 0, 98, 100), b=(101, 0, 200, 100)), labels=True)
    wall = pixels[50 * DOTS, 98 * DOTS : 101 * DOTS].mean(axis=1)
    assert 100 < wall.min() <= wall.max() < 180


def test_a_narrow_door_is_not_swallowed_by_the_walls_beside_it():
    board = shaped(a=(0, 0, 100, 52), b=(100, 48, 200, 100))
    door = look(board, labels=True)[48 * DOTS : 52 * DOTS, 100 * DOTS]
    assert door.max() < 60


def test_a_border_shows_on_a_black_picture():
    pixels = look(with_picture(drawn("ab"), Image.new("RGB", (200, 100))), background="full")
    assert at(pixels, 50, 50).max() < 10
    assert pixels[50 * DOTS, 98 * DOTS : 102 * DOTS].max() > 180


def test_each_border_is_drawn_once_and_whole():
    plan = Plan(mosaic(30), 600)
    lines = Linework(plan).borders
    assert set(lines) == set(plan.graph.edges)
    for edge, line in lines.items():
        assert line.geometry.length == pytest.approx(edge.length, abs=1.0)


def test_a_border_across_a_ragged_gap_is_one_unbroken_line():
    stairs = shapely.union_all([shapely.box(104, 0, 200, 50), shapely.box(101, 50, 200, 100)])
    plan = Plan(replace(shaped(a=(0, 0, 100, 100), b=stairs), tolerance=5), 200)
    (line,) = Linework(plan).borders.values()
    assert line.geometry.geom_type == "LineString"
    assert line.geometry.bounds[1::2] == pytest.approx((0, 100), abs=0.1)


@pytest.mark.parametrize("order", [("sea", "isle"), ("isle", "sea")])
def test_an_island_prints_whatever_its_place_in_the_file(order):
    isle = shapely.box(80, 30, 120, 70)
    for sea in (shapely.box(0, 0, 200, 100) - isle, shapely.box(0, 0, 200, 100)):
        board = shaped(**{id_: {"sea": sea, "isle": isle}[id_] for id_ in order})
        pixels = look(change_region(board, "sea", elevation=1))
        assert at(pixels, 100, 50).min() == 255 and at(pixels, 20, 50).min() < 200
        assert at(pixels, 80, 50).max() < 60


def test_a_region_is_drawn_over_those_that_it_names_even_if_it_is_larger():
    board = shaped(roof=(0, 0, 150, 100), room=(120, 20, 200, 80))
    board = change_region(board, "roof", elevation=2, over=("room",))
    assert at(look(board), 135, 50)[2] < 200
    kinds = {line.kind for line in Linework(Plan(board, 200)).lines}
    assert kinds == {Kind.EDGE, Kind.COVERED}


def test_a_covered_room_prints_at_its_inset_with_its_ways_out():
    board = shaped(roof=(0, 0, 60, 60), room=(0, 0, 60, 60), yard=(60, 0, 120, 60))
    board = change_region(board, "roof", over=("room",))
    board = change_region(board, "room", name="Cellar", inset=(190, 50), elevation=1)
    board = replace(change_region(board, "yard", name="Stables"), size=(300, 100))
    pixels = look(board, 300, labels=True, background="none")
    assert at(pixels, 170, 30)[0] < 220 and at(pixels, 10, 10).min() == 255
    (page,) = printed(sized(board, 300), paper="poster")
    text = " ".join(text_of(page).split())
    assert "open Stables" in text and text.count("Cellar") == 1


def test_the_legend_explains_a_line_that_only_an_inset_has():
    board = shaped(roof=(0, 0, 60, 60), room=(0, 0, 60, 60), yard=(60, 0, 120, 60))
    board = change_region(change_region(board, "roof", over=("room",)), "room", inset=(190, 50))
    board = replace(board, size=(300, 100), borders=(Border(("room", "yard"), Crossing.CLIMB),))
    (page,) = printed(sized(board, 300), paper="poster")
    assert "Level climb" in text_of(page)


def test_links_and_covered_borders_get_paired_letters():
    board = shaped(
        a=(0, 0, 100, 100), b=(100, 0, 200, 100), c=(250, 0, 300, 100), deck=(70, 0, 130, 100)
    )
    board = replace(change_region(board, "deck", over=("a", "b")), links=(Link(("c", "a")),))
    letters = {e.between: letter for e, letter in Linework(Plan(board, 300)).lettered.items()}
    assert letters == {("a", "c"): "A", ("a", "b"): "B"}
    (page,) = printed(sized(board, 300), paper="poster")
    up = page.get_height()
    words = page.get_textpage().get_text_bounded(0, up - 280, 900, up).split()
    assert "".join(words).count("A") == "".join(words).count("B") == 2


def test_the_picture_prints_the_right_way_up():
    corners = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (0, 0, 0)]], np.uint8)
    board = with_picture(drawn("aa"), corners.repeat(50, 0).repeat(100, 1))
    pixels = look(board, background="full")
    found = [[at(pixels, x, y) for x in (50, 150)] for y in (25, 75)]
    assert np.abs(np.array(found) - corners).max() < 8


@pytest.mark.parametrize("number", [2, 5, 8])
def test_a_turned_photograph_prints_upright(number):
    def photograph(n):
        board = replace(
            shaped(a=(0, 0, 1800, 1200)), picture=real_data("exif", f"Landscape_{n}.jpg")
        )
        return look(board, 60, 40, background="full")

    assert np.abs(photograph(number) - photograph(1)).mean() < 6


@pytest.mark.parametrize("background", ["full", "fade"])
def test_transparent_parts_print_as_paper(background):
    picture = Image.new("RGBA", (200, 100), (0, 0, 0, 0))
    picture.paste((200, 30, 30, 255), (100, 0, 200, 100))
    pixels = look(with_picture(drawn("ab"), picture), background=background)
    red, green, _ = at(pixels, 150, 50)
    assert at(pixels, 50, 50).min() > 250 and red > green + 60


@pytest.mark.parametrize(("mode", "name"), [("P", "a.png"), ("CMYK", "a.jpg")])
def test_palette_and_cmyk_pictures_keep_their_colours(mode, name):
    picture = Image.new("RGB", (200, 100), (204, 51, 51)).convert(mode)
    pixels = look(with_picture(drawn("ab"), picture, name), background="full")
    assert at(pixels, 50, 50) == pytest.approx((204, 51, 51), abs=6)


def test_fade_lifts_a_dark_picture_and_leaves_the_ground_outside_white():
    dark = np.random.default_rng(0).integers(5, 70, (25, 50, 1), np.uint8).repeat(3, 2)
    board = with_picture(shaped(a=(0, 0, 100, 100)), dark.repeat(4, 0).repeat(4, 1))
    faded, full, none = (look(board, background=b) for b in ("fade", "full", "none"))
    inside, outside = np.s_[40:360, 40:360], np.s_[:, 120 * DOTS :]
    assert full[inside].mean() < 45 and full[outside].mean() < 45
    assert (
        faded[inside].mean() > 90
        and faded[inside].std() > full[inside].std()
        and faded[outside].min() > 250
    )
    assert none[inside].min() == 255


def test_a_screenshot_of_12000_pixels_square_prints():
    picture = Image.new("L", (12_000, 12_000), 220)
    picture.paste(40, (0, 0, 6000, 12_000))
    board = with_picture(shaped(a=(0, 0, 12_000, 12_000)), picture, "huge.jpg")
    pixels = look(board, 200, 200, background="full")
    assert [at(pixels, x, 100)[0] for x in (50, 150)] == pytest.approx([40, 220], abs=3)


def test_without_labels_the_page_is_the_frame_and_has_no_text():
    (page,) = printed(sized(drawn("ab", a={"zones": (1,)}), 200), paper="poster", labels=False)
    assert text_of(page) == ""
    assert page.get_width() / page.get_height() == pytest.approx(2)
