"""Fitting a still's camera with the wire box, in a real browser."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from PIL import Image
from playwright.sync_api import expect

from mapkit.api.maps import load
from mapkit.api.pictures import import_picture
from mapkit.derive.plan import camera_of
from mapkit.edits.regions import change_region
from mapkit.model import Panel, Sight
from tests.boards import drawn
from tests.towns import HEIGHT, WIDTH, Pinhole, still

LENS = Pinhole(pitch=40, yaw=-30, target=(150, 150), span=700)
BLOCK = shapely.box(100, 100, 200, 200)
PLAN = [(100, 100), (200, 100), (200, 200), (100, 200)]
CORNERS = np.r_[LENS(PLAN, 0), LENS(PLAN, 1)].tolist()
HANDLES = """() => [...document.querySelectorAll("#layer-counters .corner .line")]
    .map((dot) => dot.getAttribute("d").slice(1, -2).split(",").map(Number))"""


@pytest.fixture
def courtyard(editor):
    picture = editor.folder / "courtyard.png"
    Image.new("RGB", (WIDTH, HEIGHT), "grey").save(picture)
    board = still(drawn("abc / def / ghi", e={"elevation": 1}), LENS, block=BLOCK, facades=True)
    return replace(board, picture=picture, size=None)


def wait_for_fit(designer):
    expect(designer.page.locator("#layer-counters")).to_have_attribute("aria-busy", "false")
    designer.settle()


def place(designer, corner, to, count):
    """Drag a corner into place by way of somewhere else, as it may be there already."""
    designer.drag(designer.page.evaluate(HANDLES)[corner], (700, 100), to)
    expect(designer.page.locator(".corner:not(.loose)")).to_have_count(count)
    wait_for_fit(designer)


def test_five_corners_fit_the_camera_and_sight_follows(designer, opened, courtyard):
    path = opened(replace(courtyard, camera=None, sight=Sight(from_="zones")))
    page = designer.page
    designer.button("Fit the camera")
    expect(page.locator(".corner.loose")).to_have_count(8)
    for count, corner in enumerate((6, 7, 2, 4, 3), 1):
        assert load(path).camera is None
        place(designer, corner, CORNERS[corner], count)
    expect(page.locator("#plan .floor")).to_have_count(9)
    designer.settle()
    board = load(path)
    assert board.sight_from == "geometry"
    assert np.array(board.camera.ground) == pytest.approx(np.array(CORNERS[:4]), abs=6)
    far = [(0, 0), (300, 300)]
    assert camera_of(board).projection.raise_points(LENS(far, 0)) == pytest.approx(
        LENS(far, 1), abs=10
    )
    page.mouse.move(*designer.screen(CORNERS[6]))
    expect(page.locator(".magnifier image")).to_have_count(1)
    designer.press("d")
    zones = {id_: set(region.zones) for id_, region in load(path).regions.items()}
    assert zones["e"] & zones["b"]
    assert not zones["b"] & zones["h"]
    designer.press("Control+z", "Control+z")
    expect(page.locator(".corner.loose")).to_have_count(4)
    expect(page.locator("#plan")).to_be_hidden()


def test_corners_outlast_a_reload_and_a_crop_before_they_give_a_camera(designer, opened, courtyard):
    path = opened(replace(courtyard, camera=None))
    designer.tool("Camera")
    wait_for_fit(designer)
    place(designer, 6, CORNERS[6], 1)
    place(designer, 2, CORNERS[2], 2)
    import_picture(path, crop=(100, 50, WIDTH, HEIGHT))
    designer.open(designer.page.url)
    designer.tool("Camera")
    expect(designer.page.locator(".corner:not(.loose)")).to_have_count(2)
    moved = np.subtract(CORNERS[2], (100, 50))
    assert designer.page.evaluate(HANDLES)[2] == pytest.approx(moved, abs=2)
    designer.press("Control+z", "Control+z")
    expect(designer.page.locator(".corner:not(.loose)")).to_have_count(1)


def test_checks_has_room_on_a_still_and_doubts_a_box_under_a_higher_roof(
    designer, opened, courtyard
):
    """The ground is traced right up to the roof, so no foot shows."""
    opened(change_region(courtyard, "e", elevation=2))
    assert "weak-camera" in designer.findings()
    checks = designer.page.locator("#checks")
    expect(checks).to_contain_text('box is 1 high, but its roof, "e", is at elevation 2')
    assert checks.bounding_box()["height"] > 200
    designer.click(LENS([(150, 150)], 1)[0])
    designer.press("1")
    expect(checks).not_to_contain_text("its roof")


def test_the_upright_that_agrees_least_is_pointed_out_and_a_wild_one_is_not_used(
    designer, opened, courtyard
):
    path, page = opened(courtyard), designer.page
    designer.tool("Camera")
    expect(page.locator(".verdict.good")).to_be_visible()
    foot, top = (LENS([(280, 280)], level)[0] for level in (0, 1))
    designer.button("Add an upright")
    designer.drag(foot, top + np.array([16, 0]))
    wait_for_fit(designer)
    expect(page.locator(".pinned.worst")).to_be_visible()
    assert float(
        page.locator(".pinned.worst").evaluate("e => e.style.getPropertyValue('--x')")[:-2]
    ) == pytest.approx(top[0] + 16, abs=2)
    saved = load(path).camera
    assert len(saved.uprights) == 5
    designer.drag(top + np.array([16, 0]), foot + np.array([150, 20]))
    wait_for_fit(designer)
    expect(page.locator(".verdict.bad")).to_contain_text("disagree wildly")
    assert load(path).camera == saved
    designer.double_click(foot)
    wait_for_fit(designer)
    expect(page.locator(".verdict.good")).to_be_visible()
    assert len(load(path).camera.uprights) == 4


def test_the_plan_view_follows_an_elevation_and_selects(designer, opened, courtyard):
    opened(courtyard)
    roof = designer.page.locator("#plan [data-region=e]")
    before = roof.get_attribute("d")
    roof.click()
    designer.press("2")
    expect(roof).not_to_have_attribute("d", before)
    expect(designer.page.locator("#plan .chosen")).to_have_count(1)


def test_a_panel_has_a_camera_of_its_own(designer, opened, courtyard):
    regions = {id_: replace(region, panel="back") for id_, region in courtyard.regions.items()}
    panel = Panel("back", name="Back", picture=courtyard.picture, camera=courtyard.camera)
    main = replace(drawn("x"), picture=courtyard.picture)
    path = opened(replace(main, regions=main.regions | regions, panels={"back": panel}))
    expect(designer.page.locator("#plan")).to_be_hidden()
    designer.button("Back")
    expect(designer.page.locator("#plan .floor")).to_have_count(9)
    designer.tool("Camera")
    expect(designer.page.locator(".verdict.good")).to_be_visible()
    designer.double_click(CORNERS[4])
    wait_for_fit(designer)
    board = load(path)
    assert (board.camera, len(board.panels["back"].camera.uprights)) == (None, 3)
    designer.button("Remove the camera")
    expect(designer.page.locator("#plan")).to_be_hidden()
    assert load(path).panels["back"].camera is None


def test_a_fitted_camera_leads_on_to_the_pen(designer, opened, courtyard):
    opened(replace(courtyard, regions={}, borders=()))
    designer.tool("Camera")
    designer.button("Next: draw regions with the pen")
    expect(designer.page.locator("#board")).to_have_attribute("data-tool", "pen")
