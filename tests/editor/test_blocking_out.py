"""A level from a blank page: boxes on a grid, a mirror, and the paint."""

from dataclasses import replace

import numpy as np
from playwright.sync_api import expect
from shapely import box

import mapkit
from mapkit import edits
from tests.boards import drawn


def bounds(path):
    return sorted(region.shape.bounds for region in mapkit.load(path).regions.values())


def test_a_blank_board_is_drawn_in_half_and_painted(editor, designer):
    designer.page.add_init_script("window.wantsPaint = true")
    designer.page.goto(editor.address)
    designer.button("New blank board…")
    designer.button("Station")
    designer.button("Create")
    designer.settle()
    path = designer.map_file(editor.folder)
    designer.drag((203, 296), (497, 605))
    designer.drag((500, 400), (903, 498))
    assert bounds(path) == [(200, 300, 500, 600), (500, 400, 1100, 500), (1100, 300, 1400, 600)]
    designer.button("Cover")
    designer.drag((240, 340), (300, 400))
    designer.button("Pit")
    designer.drag((700, 500), (900, 600))
    designer.press("x")
    designer.click((400, 500))
    board = mapkit.load(path)
    assert sorted(wall.shape.bounds[0] for wall in board.walls.values()) == [240, 1300]
    assert (len(board.pits), len(board.spawns), board.look.theme) == (1, 2, "station")
    expect(designer.page.locator("#paint")).to_be_visible()
    screen = designer.screenshot()
    floor, hull = (screen.getpixel(tuple(designer.screen(at))) for at in ((1150, 560), (800, 150)))
    assert np.mean(floor) > np.mean(hull) + 50


def test_one_edit_can_be_kept_to_one_side(opened, designer):
    path = opened(edits.mirror(replace(drawn("ab"), size=(400, 100)), (200, 0, 200, 100)))
    designer.page.get_by_label("Edits go on both sides").click()
    designer.press("1")
    designer.click((50, 50))
    designer.press("2")
    designer.click((150, 50))
    regions = sorted(mapkit.load(path).regions.values(), key=lambda region: region.shape.bounds)
    assert [region.elevation for region in regions] == [1, 2, 2, 0]
    assert "asymmetry" in designer.findings()


def test_the_half_that_is_clicked_is_kept_and_undo_brings_the_other_back(opened, designer):
    path = opened(replace(drawn("abbc", c={"elevation": 1}), size=(400, 100)))
    before = path.read_bytes()
    designer.tool("Symmetry")
    designer.button("Left–right")
    designer.click((350, 50))
    assert [region.elevation for region in mapkit.load(path).regions.values()].count(1) == 2
    designer.press("Control+z")
    assert path.read_bytes() == before


def test_a_region_is_moved_duplicated_and_turned(opened, designer):
    path = opened(replace(drawn("aa"), size=(800, 500)))
    designer.tool("Move")
    designer.drag((50, 50), (148, 253))
    assert bounds(path) == [(100, 200, 300, 300)]
    designer.button("Duplicate")
    designer.settle()
    designer.button("90°")
    designer.settle()
    assert bounds(path) == [(100, 200, 300, 300), (350, 150, 450, 350)]


def test_regions_that_are_clicked_with_shift_move_together(opened, designer):
    path = opened(replace(drawn("abc"), size=(800, 500)))
    designer.tool("Move")
    designer.click((50, 50))
    designer.click((150, 50), holding="Shift")
    designer.drag((50, 50), (50, 250))
    assert bounds(path) == [(0, 200, 100, 300), (100, 200, 200, 300), (200, 0, 300, 100)]


def test_an_edit_does_not_wait_for_the_paint_of_floors_and_cover(opened, designer):
    path = opened(edits.draw_cover(drawn("ab"), box(120, 20, 180, 80)))
    designer.tool("Paint")
    designer.click((50, 50), (150, 50))
    board = mapkit.load(path)
    assert (board.regions["a"].floor, board.walls["cover_1"].look) == ("planks", "crate")
