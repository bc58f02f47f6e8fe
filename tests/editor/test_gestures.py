"""In a real browser: an edit changes what was pointed at, and says what else it cost."""

import re
from dataclasses import replace

import pytest
import shapely
from playwright.sync_api import expect
from shapely import LineString, box

from mapkit.api.hexes import new_hex_map
from mapkit.api.maps import load, undo_map
from mapkit.edits.regions import change_region
from mapkit.game.graph import Graph
from mapkit.model import Border, Crossing, Map, Wall
from tests.boards import classed, drawn, shaped


def roofed(street=(0, 0, 600, 400), roof=(200, 100, 400, 300)):
    board = replace(shaped(street=street, roof=roof), size=(600, 400))
    return change_region(board, "roof", over=("street",), elevation=1)


def walled(shape):
    return replace(shaped(yard=(0, 0, 600, 400)), walls={"wall": Wall("wall", shape)})


def names(path):
    return {id_: region.name for id_, region in load(path).regions.items()}


@pytest.mark.parametrize("x", [300, 380], ids=["through both", "past the garage"])
def test_a_knife_through_a_roof_keeps_the_floors_apart(designer, opened, x):
    board = replace(shaped(garage=(200, 100, 380, 300), roof=(100, 100, 500, 300)), size=(600, 400))
    path = opened(change_region(board, "roof", over=("garage",)))
    designer.press("k")
    designer.drag((x, 100), (x, 300))
    board = load(path)
    assert len(board.regions) == (4 if x == 300 else 3)
    floors = [{id_.split("_")[0] for id_ in edge.between} for edge in Graph(board).edges]
    assert floors == [{"garage"}] * (x == 300) + [{"roof"}]
    expect(designer.page.get_by_text('also went through "garage"')).to_have_count(int(x == 300))


@pytest.mark.parametrize(
    "wall",
    [
        box(100, 100, 500, 300).boundary,
        box(100, 100, 500, 120).boundary,
        LineString([(300, 250), (100, 100), (500, 100)]),
    ],
    ids=["corner", "corridor", "wedge"],
)
def test_a_door_opens_only_the_stretch_that_was_dragged_along(designer, opened, wall):
    path = opened(walled(wall))
    designer.press("w")
    designer.button("Door")
    designer.drag((100, 100), (220, 100))
    gap = wall - load(path).walls["wall"].shape.buffer(0.001)
    assert gap.bounds == pytest.approx((100, 100, 220, 100), abs=1)


def test_a_spire_that_is_lifted_leaves_its_hex_as_it_was(designer, opened):
    board = change_region(new_hex_map(Map(), columns=3, rows=3), "B2", name="Well", spawn="attack")
    path = opened(replace(board, borders=(Border(("B1", "B2"), Crossing.BLOCKED),)))
    before, spot = path.read_bytes(), board.regions["B2"].shape.centroid.coords[0]
    designer.press("n")
    designer.click(spot)
    expect(designer.page.locator(".toast")).to_contain_text("until the Spire is lifted")
    assert load(path).spawns == {}
    assert "unknown-region" not in designer.findings()
    designer.open(designer.page.url)
    designer.press("n")
    designer.click(spot)
    assert path.read_bytes() == before


def test_a_merge_keeps_the_only_name_and_says_which_it_drops(designer, opened):
    path = opened(drawn("aabc", b={"name": "Diner"}, c={"name": "Shed"}))
    designer.press("m")
    designer.drag((150, 50), (250, 50))
    assert sorted(names(path).values()) == ["Diner", "Shed"]
    designer.drag((150, 50), (350, 50))
    expect(designer.page.locator(".toast")).to_contain_text('"Diner", and dropped "Shed"')


@pytest.mark.parametrize("first", [None, (50, 50), (250, 150)], ids=["none", "street", "roof"])
def test_a_double_click_on_a_roof_names_the_roof(designer, opened, first):
    path = opened(roofed())
    if first:
        designer.click(first)
    designer.double_click((300, 200))
    designer.page.keyboard.type("Top")
    designer.press("Enter")
    assert list(names(path).values()) == [None, "Top"]


def test_a_second_click_still_goes_down_to_the_street(designer, opened):
    opened(roofed())
    designer.click((300, 200), (300, 200))
    expect(designer.page.get_by_role("textbox", name="Id")).to_have_value("street")


@pytest.mark.parametrize("neighbour_selected", [False, True])
def test_a_double_click_near_an_unselected_edge_names_the_region(
    designer, opened, neighbour_selected
):
    path = opened(drawn("ab"))
    before = [region.shape for region in load(path).regions.values()]
    if neighbour_selected:
        designer.click((50, 50))
    x, y = designer.screen((100, 50))
    designer.page.mouse.dblclick(x + 6, y)
    designer.page.keyboard.type("Diner")
    designer.press("Enter")
    regions = load(path).regions.values()
    assert [(r.name, r.zones) for r in regions] == [(None, ()), ("Diner", ())]
    assert [region.shape for region in regions] == before


@pytest.mark.parametrize("held_ms", [0, 700])
def test_a_first_name_and_a_click_on_elevation_are_both_saved(designer, opened, held_ms):
    path, page = opened(shaped(region_3=(0, 0, 100, 100))), designer.page
    designer.double_click((50, 50))
    page.keyboard.type("Diner")
    page.locator('#inspector [data-value="Elevation 2"]').click(delay=held_ms)
    designer.settle()
    assert [(r.id, r.elevation) for r in load(path).regions.values()] == [("diner", 2)]
    expect(page.locator(".refusal")).to_have_count(0)


def test_inset_drags_the_room_and_not_the_roof_just_drawn_over_it(designer, opened):
    path = opened(replace(shaped(room=(100, 100, 200, 200)), size=(600, 400)))
    designer.press("p")
    designer.button("Over")
    designer.click((80, 80), (220, 80), (220, 220), (80, 220), (80, 80))
    designer.press("i")
    designer.drag((150, 150), (450, 250))
    room, roof = load(path).regions.values()
    assert (room.inset, roof.inset) == (pytest.approx((450, 250), abs=1), None)


def test_a_room_is_drawn_under_a_roof_and_the_panel_shows_it(designer, opened):
    path, page = opened(roofed()), designer.page
    designer.press("p")
    designer.button("Under")
    designer.click((250, 150), (350, 150), (350, 250), (250, 250), (250, 150))
    board = load(path)
    assert board.regions["roof"].shape.area == 200 * 200
    assert board.regions["roof"].over == ("street", "region_1")
    assert [edge.between for edge in Graph(board).edges] == [("region_1", "street")]
    expect(page.locator("#inspector .row", has_text="Under")).to_contain_text("roof")
    designer.button("roof")
    expect(page.locator("#inspector .row", has_text="Over")).to_contain_text("region_1")


def test_delete_after_a_click_on_a_stale_border_takes_only_the_entry(designer, opened):
    path = opened(classed(drawn("abc"), ac="blocked"))
    assert "stale-border" in designer.findings()
    designer.page.locator("[data-rule=stale-border] > button").first.click()
    designer.press("Delete", "Delete")
    assert (list(load(path).regions), load(path).borders) == (["a", "b", "c"], ())


def test_a_path_closed_by_a_double_click_leaves_no_stray_point(designer, opened):
    path = opened(Map(size=(600, 400)))
    designer.press("p")
    designer.click((50, 50), (150, 50), (150, 150), (50, 150))
    designer.double_click((50, 50))
    designer.click((300, 50), (400, 50), (400, 150), (300, 150))
    designer.press("Enter")
    areas = [region.shape.area for region in load(path).regions.values()]
    assert areas == pytest.approx([10_000] * 2, rel=0.03)


def test_a_turn_there_and_back_gives_the_same_picture(editor, designer, screenshot):
    designer.start_from(editor.address, screenshot)
    path, page = designer.map_file(editor.folder), designer.page
    designer.press("o", "c")
    before, files = load(path), set(load(path).picture.parent.iterdir())
    angle = page.get_by_role("textbox", name="Angle")
    page.get_by_role("slider").fill("20")
    designer.settle()
    expect(angle).to_have_value("20°")
    turned = load(path).picture.read_bytes()
    designer.type_into("Angle", "-5")
    assert len(set(before.picture.parent.iterdir()) - files) == 1
    page.get_by_role("slider").fill("0")
    designer.settle()
    expect(angle).to_have_value("0°")
    after = load(path)
    assert (after.picture, set(after.picture.parent.iterdir())) == (before.picture, files)
    shapes = (board.regions["region_1"].shape for board in (before, after))
    assert shapely.hausdorff_distance(*shapes) < 0.05
    designer.press("Control+z")
    assert load(path).picture.exists()
    undo_map(path)
    assert load(path).picture.read_bytes() == turned


def test_the_rest_of_a_waiting_stroke_goes_on_waiting(designer, opened):
    path, page = opened(drawn("aaabbb / a.ab.b / aaabbb")), designer.page
    designer.press("k")
    designer.drag((200, 150), (400, 150))
    expect(page.locator(".unfinished")).to_have_count(1)
    expect(page.locator(".refusal")).to_have_count(0)
    designer.drag((0, 150), (100, 150))
    assert len(load(path).regions) == 3
    expect(page.locator(".unfinished .line")).to_have_attribute("d", re.compile(r"^M(299|300)"))
    designer.drag((500, 150), (600, 150))
    expect(page.locator(".unfinished")).to_have_count(0)
    areas = [region.shape.area for region in load(path).regions.values()]
    assert areas == pytest.approx([40_000] * 4, abs=300)


def test_walls_show_above_borders(designer, opened):
    wall = Wall("wall", LineString([(100, 0), (100, 100)]))
    opened(replace(classed(drawn("ab"), ab="blocked"), walls={"wall": wall}))
    shown = designer.screenshot()
    along = [shown.getpixel(tuple(designer.screen((100, y)))) for y in range(20, 80)]
    pale, red = (
        sum(test(*pixel) for pixel in along)
        for test in (lambda r, g, b: g > 200, lambda r, g, b: r > 2 * g)
    )
    assert pale > 2 * red > 0
