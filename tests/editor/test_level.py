import numpy as np
from playwright.sync_api import expect

import mapkit
from tests.greybox import partition, write, yard

WEST, EAST = (3, 0, 4), (13, 0, 4)


def test_a_dropped_level_becomes_a_board_and_a_newer_export_keeps_it(editor, designer, tmp_path):
    page, centimetres = designer.page, np.diag([100, 100, 100, 1])
    door = yard(16, 8) | {"wall": partition(8, 8, ((2, 6), (0, 2.2)))}
    page.goto(editor.address)
    page.get_by_text("Drop or paste a screenshot").wait_for()
    designer.drop(write(tmp_path / "two_rooms.glb", door, centimetres))
    designer.button("Create")
    expect(page.get_by_text("choose the size of a unit")).to_be_visible()
    designer.button("cm")
    designer.button("Create")
    expect(page.get_by_text("the floor in play is 16 × 7.6 m")).to_be_visible()
    designer.settle()
    designer.button("Trace")
    designer.settle()
    designer.press("d")
    path = designer.map_file(editor.folder)
    before = mapkit.load(path)
    west, east = mapkit.regions_at(before, 100 * np.array([WEST, EAST]))
    assert mapkit.query_map(before, west, to=east)["to"]["path"]

    designer.drop(write(tmp_path / "two_rooms.glb", door | {"wall": partition(8, 8)}, centimetres))
    expect(page.locator("#checks li[data-rule=border-drift]").first).to_be_attached()
    assert mapkit.load(path).regions == before.regions
    designer.tool("3D level")
    designer.type_into("See through", "wall")
    expect(page.get_by_text("seen through, but not walked through: wall")).to_be_visible()
    designer.type_into("Leave out", "wall")
    expect(page.get_by_text('"wall" leaves out wall')).to_be_visible()
    assert mapkit.load(path).level.without == ("wall",)
    designer.errors.clear()  # The browser logs the first refusal.
