"""In a real browser: the next step is in view."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from PIL import Image
from playwright.sync_api import expect
from shapely import LineString

from mapkit.api.camera import wire_box_of
from mapkit.api.derive import derive_map
from mapkit.api.maps import load
from mapkit.derive.evidence import Evidence
from mapkit.derive.plan import camera_of
from mapkit.edits.regions import change_region
from mapkit.game.graph import Graph
from mapkit.game.sight import Sightlines
from mapkit.model import Camera, Link, Map, Panel, Region, Sight, Wall
from mapkit.model.panels import panel_ids, panel_title
from tests.boards import classed, drawn, shaped
from tests.towns import HEIGHT, WIDTH, Pinhole, still

SHARES_A_TAB = True
LENS = Pinhole(pitch=40, yaw=-30, target=(150, 150), span=700)
BLOCK = shapely.box(100, 100, 200, 200)


def test_a_box_selects_and_the_keys_act_on_it(designer, opened):
    path = opened(drawn("abc / def"))
    designer.page.keyboard.down("Shift")
    designer.drag((20, 20), (180, 180))
    designer.page.keyboard.up("Shift")
    designer.press("1")
    assert [r.id for r in load(path).regions.values() if r.elevation] == ["a", "b", "d", "e"]
    designer.press("Delete")
    assert list(load(path).regions) == ["c", "f"]


@pytest.mark.parametrize("tool", "vx")
def test_a_spawn_is_dragged(designer, opened, tool):
    path = opened(drawn("abc", a={"spawn": "red"}))
    designer.press(tool)
    designer.drag((50, 52), (250, 50))
    assert load(path).spawns == {"red": ["c"]}


def test_enter_goes_on_to_the_next_region_with_no_name(designer, opened):
    path = opened(drawn("abcd", b={"name": "Bank"}))
    designer.double_click((50, 50))
    with designer.ahead_of_the_server():
        designer.type("Alley\nChapel\nDock\n")
    assert [r.name for r in load(path).regions.values()] == ["Alley", "Bank", "Chapel", "Dock"]
    expect(designer.page.locator("#board")).to_be_focused()


@pytest.mark.parametrize("tool", ["Ramp", "Wall"])
def test_a_door_lets_walkers_and_sight_through(designer, opened, tool):
    wall = Wall("wall", LineString([(100, 0), (100, 100)]))
    sight = Sight(from_="geometry")
    board = replace(classed(drawn("ab"), ab="blocked"), walls={"wall": wall}, sight=sight)
    path = opened(board)
    designer.tool(tool)
    if tool == "Ramp":
        designer.click((100, 50))
    else:
        designer.button("Door")
        designer.drag((100, 35), (100, 65))
    designer.press("d")
    assert Graph(load(path)).walks["a"] == ["b"]
    assert (
        Sightlines(load(path)).sees("a") == {"b"} != Sightlines(derive_map(board).board).sees("a")
    )


def test_stairs_are_joined_and_listed(designer, opened):
    board = change_region(shaped(hall=(0, 0, 300, 200), loft=(0, 0, 300, 200)), "loft", panel="up")
    links = (Link(("hall", "loft"), at=(250, 50)),)
    path = opened(replace(board, panels={"up": Panel("up", storey=1)}, links=links))
    page = designer.page
    designer.button("All")
    assert page.locator(".link.between-panels").bounding_box()["width"] > 200
    designer.click((50, 150))
    expect(page.locator("#inspector h3")).to_have_text("Stairs")
    designer.button("Stairs to loft: Black")
    designer.settle()
    assert load(path).links[0].crossing.colour == "blue"


def test_a_box_two_elevations_high_is_warned_of_and_can_be_said(designer, opened):
    board = still(drawn("abc / def / ghi", e={"elevation": 1}), LENS, block=BLOCK)
    plan = shapely.get_coordinates(BLOCK)[:4][::-1]
    feet, tops = (LENS(plan, height).round(2).tolist() for height in (0, 2))
    uprights = tuple((*foot, *top) for foot, top in zip(feet, tops, strict=True))
    path = opened(replace(board, camera=Camera(tuple(map(tuple, feet)), uprights)))
    verdict = designer.page.locator("#options .verdict")
    designer.tool("Camera")
    expect(verdict).to_contain_text('"e" lands far from its foot')
    designer.button("2 high")
    expect(verdict).to_contain_text("Fitted")
    designer.settle()
    far = [(0, 0), (300, 300)]
    raised = camera_of(load(path)).projection.raise_points(LENS(far, 0))
    assert raised == pytest.approx(LENS(far, 1), abs=3)
    reopened = wire_box_of(load(path))
    assert reopened.height == 2
    assert np.array(reopened.corners[4:]) == pytest.approx(np.array(tops), abs=0.5)


@pytest.mark.parametrize("tool", ["Wall", "Cover"])
def test_what_is_drawn_behind_a_roof_stops_sight_there(designer, opened, tool):
    lens = Pinhole(pitch=30, yaw=0, target=(150, 150), span=700)

    def shown(left, top, right, bottom, height):
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        return shapely.Polygon(lens(corners, height))

    regions = [
        Region("west", shown(20, 70, 80, 95, 0)),
        Region("east", shown(220, 70, 280, 95, 0)),
        Region("roof", shown(80, 100, 220, 200, 1), elevation=1),
    ]
    board = still(drawn("abc"), lens, block=BLOCK)
    board = replace(board, regions={region.id: region for region in regions}, borders=())
    assert Evidence(board).exposure_of("west", "east") > 0.5
    path = opened(board)
    designer.tool(tool)
    designer.drag(*np.array(lens([(150, 60), (150, 105)], 0)).tolist())
    assert Evidence(load(path)).exposure_of("west", "east") < 0.1


def test_after_tracing_the_main_button_derives(designer, opened, yard):
    path = opened(yard)
    designer.press("a")
    designer.type_into("regions", "4")
    for _ in range(2):
        designer.page.locator("#options .primary").click()
        designer.settle()
    assert all(region.zones for region in load(path).regions.values())


def test_a_second_still_is_a_view_and_every_panel_has_its_own_title(
    editor, designer, opened, screenshot
):
    Image.new("RGB", (WIDTH, HEIGHT), "tan").save(editor.folder / "first.png")
    panels = {"x": Panel("x", "View 3", size=(100, 100))}
    path = opened(
        Map(picture=editor.folder / "first.png", sight=Sight(from_="zones"), panels=panels)
    )
    designer.press("j")
    designer.type_into("Title", "The square")
    designer.drop(screenshot)
    expect(designer.page.get_by_role("dialog")).to_be_visible()
    designer.press("Enter")
    board = load(path)
    assert board.heightmap is None
    assert [panel_title(board, id_) for id_ in panel_ids(board)] == [
        "The square",
        "View 3",
        "View 2",
    ]


def test_a_third_team_is_named_as_why_there_is_no_kit(designer, opened):
    opened(drawn("abc", a={"spawn": "red"}, b={"spawn": "blue"}, c={"spawn": "gren"}))
    designer.press("r")
    expect(designer.page.locator("#options")).to_contain_text("this map has 3")
    expect(designer.page.locator("#options")).to_contain_text("gren", ignore_case=True)


def test_moves_show_on_ground_of_their_own_colour(editor, designer, opened):
    Image.new("RGB", (400, 100), "#29c5ff").save(editor.folder / "sea.png")
    opened(replace(drawn("abcd"), picture=editor.folder / "sea.png"))
    designer.press("y")
    designer.click((50, 50))
    expect(designer.page.locator(".steps")).to_have_text(["1", "2"])
    assert designer.page.locator(".reach-rim .line").get_attribute("d").count("M") == 3


def test_the_toolbar_is_readable_at_1024_pixels(tabs, editor, opened):
    path, narrow = opened(drawn("ab")), tabs()
    narrow.page.set_viewport_size({"width": 1024, "height": 700})
    narrow.open(f"{editor.address}&map=maps/{path.name}")
    is_readable = """(e) => parseFloat(getComputedStyle(e).fontSize) >= 12
        && e.scrollWidth <= e.clientWidth && /\\w{3}/.test(e.innerText)"""
    for step in narrow.page.locator(".step").all():
        step.click()
        buttons = narrow.page.locator("#rail button:visible")
        assert buttons.evaluate_all(f"all => all.every({is_readable})")
