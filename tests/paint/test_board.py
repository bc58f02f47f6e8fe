"""A board with no picture paints itself, and what affects play is printed."""

from dataclasses import replace
from typing import get_args

import numpy as np
import pypdfium2
import pytest
from shapely import LineString, box

import mapkit
from mapkit import edits
from mapkit.game.openings import find_openings
from mapkit.model import Look, Map, Pit, Print, Wall
from mapkit.model.look import Floor, PitLook, ThemeName, WallLook
from mapkit.paint.board import paint_board
from mapkit.paint.floors import floor_tile
from tests.boards import classed, drawn

SCALE = 0.5
"""Millimetres in a pixel of the board, which is then painted at one pixel for each of its own."""


def yard(**keys):
    board = drawn("........ / .aabbcc. / .aabbcc. / .dd..ee. / ........", c={"elevation": 1})
    return replace(classed(board, ce="climb"), size=(800, 500), **keys)


def paint(board):
    return paint_board(board, (0, 0, 400, 250), SCALE, dots=1 / SCALE).astype(int)


def colour_at(picture, x, y):
    return picture[y - 8 : y + 8, x - 8 : x + 8].mean(axis=(0, 1))


def words_of(path):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


@pytest.mark.parametrize("theme", get_args(ThemeName))
def test_floors_are_light_enough_for_labels_and_unlike_what_is_round_them(theme):
    picture = paint(yard(look=Look(theme)))
    beside = colour_at(picture, 85, 200)
    for x, y in ((200, 200), (400, 200), (620, 200)):
        assert colour_at(picture, x, y).mean() > 170
    assert abs(colour_at(picture, 200, 200) - beside).sum() > 60


@pytest.mark.parametrize("theme", get_args(ThemeName))
def test_an_edit_repaints_only_what_is_near_it(theme):
    board = yard(look=Look(theme))
    edited = edits.draw_cover(board, box(120, 120, 170, 160), top=1)
    edited = edits.draw_region(edited, box(40, 100, 100, 200))
    changed = np.flatnonzero((paint(board) != paint(edited)).any(axis=(0, 2)))
    assert changed.size and changed.max() < 380
    assert (paint(board) == paint(edits.change_region(board, "a", name="Dock", zones=[4]))).all()


def test_high_ground_casts_a_shadow_away_from_the_sun():
    level = replace(drawn("aaaa / abba / abba / aaaa"), size=(400, 400))
    raised = classed(edits.set_elevation(level, "b", 2), ab="climb")
    darker = (paint(level) - paint(raised)).mean(axis=2)
    assert darker[150:250, 306:312].mean() > darker[150:250, 88:94].mean() + 25


@pytest.mark.parametrize("look", get_args(WallLook))
@pytest.mark.parametrize("shape", [box(340, 150, 420, 210), LineString([(320, 180), (440, 180)])])
def test_a_wall_is_painted_where_it_stands(look, shape):
    changed = abs(paint(yard(walls={"w": Wall("w", shape, 1, look=look)})) - paint(yard()))
    assert changed[177:183, 350:410].mean() > 12
    assert changed[270:290].max() <= 1


def test_each_look_of_a_pit_has_its_own_colour():
    seen = {}
    for look in get_args(PitLook):
        pit = Pit("p", box(300, 300, 500, 400), look=look)
        seen[look] = colour_at(paint(yard(pits={"p": pit})), 400, 350)
    assert seen["chasm"].max() < 50
    assert (seen["water"].argmax(), seen["lava"].argmax()) == (2, 0)


@pytest.mark.parametrize("floor", get_args(Floor))
def test_a_floor_repeats_with_no_seam(floor):
    tile = floor_tile(floor, 12.8).colour.mean(axis=2)
    for lines in (tile, tile.T):
        steps = abs(np.diff(lines, axis=0)).mean(axis=1)
        assert abs(lines[0] - lines[-1]).mean() <= 1.3 * steps.max()


def test_a_ramp_is_an_open_border_with_a_rise_and_a_door_is_a_gap_in_a_wall():
    board = edits.draw_wall(yard(), [(300, 100), (300, 180)])
    board = edits.draw_wall(board, [(300, 220), (300, 300)])
    found = {way.between: (way.rise, *way.line.centroid.coords[0]) for way in find_openings(board)}
    assert found == {("a", "b"): (0, 300, 200), ("b", "c"): (1, 500, 200)}


@pytest.mark.parametrize("background", ["full", "fade", "none"])
def test_the_legend_explains_what_the_board_has_and_no_more(background, workspace):
    board = yard(print=Print(width=200, background=background))
    bare = words_of(mapkit.render_map(board, "bare.pdf", paper="poster").path)
    board = edits.draw_wall(board, [(300, 100), (300, 240)])
    board = edits.draw_pit(
        edits.draw_cover(board, box(120, 120, 160, 150)), box(300, 300, 500, 400)
    )
    full = words_of(mapkit.render_map(board, "full.pdf", paper="poster").path)
    for word in ("Door", "Wall", "Cover", "Pit"):
        assert (word in bare.split(), word in full.split()) == (False, True)
    assert "Ramp" in bare.split()


@pytest.mark.parametrize(("background", "pictures"), [("fade", 1), ("none", 0)])
def test_a_board_is_painted_unless_it_is_to_stay_a_diagram(background, pictures, workspace):
    for board in (yard(), mapkit.new_hex_map(Map(), radius=2, spires=["C3"])):
        path = mapkit.render_map(board, "m.svg", background=background, reference=False).path
        assert path.read_text("utf-8").count("<image") == pictures


def test_after_an_edit_only_the_sheets_near_it_are_printed_again(workspace):
    board = yard(print=Print(width=560, background="full"))
    edited = edits.draw_cover(board, box(110, 110, 140, 135), top=1)
    mapkit.save(edits.draw_cover(board, box(110, 110, 150, 135), top=1), "old.toml")
    whole = mapkit.render_map(edited, "all.pdf", reference=False)
    again = mapkit.render_map(edited, "again.pdf", changed_since="old.toml")
    assert 1 == len(again.sheets) < len(whole.sheets)


@pytest.mark.parametrize("look", get_args(WallLook))
def test_a_speck_of_cover_and_a_window_of_no_length_leave_the_floor_as_it_is(look):
    speck = Wall("speck", box(200, 200, 200.5, 240), look=look)
    window = Wall("window", LineString([(300, 200), (300, 200)]), see_through=True)
    picture = paint(yard(walls={"speck": speck, "window": window}))
    assert (colour_at(picture, 300, 200) == colour_at(paint(yard()), 300, 200)).all()
