"""A board from a screenshot alone, with a designer's hands."""

import re

from playwright.sync_api import expect
from shapely import LineString, Point, box

from mapkit.api.maps import load
from mapkit.game.graph import Graph
from mapkit.model import Map, Region
from tests.overheads import draw_overhead


def test_places_cover_a_roof_and_its_ramp(editor, designer, tmp_path):
    level, wall = box(100, 100, 900, 900), LineString([(500, 100), (500, 900)])
    draw_overhead(level, [level.exterior, wall], [], 1000, width=2.5).picture.save(
        tmp_path / "y.png"
    )
    designer.start_from(editor.address, tmp_path / "y.png")
    file, page = designer.map_file(editor.folder), designer.page

    def colours():
        return {edge.between: edge.crossing.colour for edge in Graph(load(file)).edges}

    page.get_by_role("button", name="Next:").click()
    designer.click((300, 250), (700, 500))
    designer.drag((200, 750), (400, 750))
    assert load(file).regions["r03"].place.geom_type == "LineString"
    assert colours() == {("r01", "r02"): "red", ("r01", "r03"): "black", ("r02", "r03"): "red"}
    page.locator("#layer-counters[aria-busy=false]").wait_for(state="attached")
    designer.drag((300, 250), (300, 300))
    assert load(file).regions["r01"].place.distance(Point(300, 300)) < 3
    page.locator("#layer-counters[aria-busy=false]").wait_for(state="attached")
    name = page.locator(".label:visible", has_text="r01").bounding_box()
    assert name["y"] + name["height"] < designer.screen((300, 300))[1]

    designer.press("Escape", "2")
    designer.click((300, 200))
    assert colours()["r01", "r03"] == "blue"
    expect(page.locator(".stranded")).to_have_count(2)
    designer.press(".")
    expect(page.locator("#inspector .readout")).to_be_visible()
    expect(page.get_by_role("group", name="Elevation")).to_have_count(1)
    designer.tool("Ramp")
    designer.drag((300, 200), (300, 800), (700, 800))
    assert colours() == {("r01", "r02"): "red", ("r01", "r03"): "black", ("r02", "r03"): "black"}
    expect(page.locator(".stranded")).to_have_count(0)
    expect(page.locator("#layer-locks .badge.door")).to_have_count(1)
    expect(page.locator("#layer-locks .badge.lock")).to_have_count(0)

    designer.tool("Cover")
    designer.press("2")
    designer.drag((600, 200), (800, 200), (800, 300), (600, 300), (600, 210))
    cover = load(file).walls["cover_1"]
    assert cover.top == 2 and cover.shape.contains(Point(700, 250))
    expect(page.locator(".cover-top")).to_have_text("top 2")
    designer.tool("Wall")
    designer.button("Erase")
    designer.click((500, 250))
    assert colours()["r01", "r02"] == "blue"


def test_places_says_what_it_proposes(editor, designer, tmp_path):
    level, ledge = box(100, 100, 900, 900), box(600, 200, 800, 400).exterior
    draw_overhead(level, [level.exterior], [ledge], 1000, width=2.5).picture.save(
        tmp_path / "ledge.png"
    )
    designer.start_from(editor.address, tmp_path / "ledge.png")
    designer.press("q")
    designer.click((300, 700))
    expect(designer.page.locator("#toasts")).not_to_contain_text("Proposed")
    designer.click((700, 300))
    expect(designer.page.locator("#toasts")).to_contain_text('Proposed elevation 1 for "r02"')


def test_a_region_too_thin_for_its_badges_still_shows_its_zones_and_spawn(designer, opened):
    thin = Region("a", box(0, 0, 700, 20), zones=(1, 2, 3, 4))
    base = Region("b", box(0, 20, 700, 40), zones=(1, 2, 3), spawn="attack")
    opened(Map(regions={"a": thin, "b": base}))
    expect(designer.page.locator(".label .pill", has_text="attack")).to_be_visible()
    expect(designer.page.locator(".zone-line:visible")).to_have_text(["1 2 3…"])


def test_deriving_with_too_little_evidence_offers_the_next_step(designer, opened):
    boxes = {f"c{x}": box(100 * x, 0, 100 * x + 100, 400) for x in range(9)}
    opened(Map(regions={id_: Region(id_, shape) for id_, shape in boxes.items()}))
    designer.press("d")
    designer.button("Draw cover")
    expect(designer.page.locator("#board")).to_have_attribute("data-tool", "cover")
    assert "little-evidence" in designer.findings()


def two_boxes(gap):
    boxes = {"a": box(0, 0, 200, 400), "b": box(200 + gap, 0, 400 + gap, 400)}
    return Map(regions={id_: Region(id_, shape) for id_, shape in boxes.items()}, ledges=True)


def test_a_gap_that_stops_sight_is_named_and_a_pit_opens_it(designer, opened):
    path, page = opened(two_boxes(gap=100)), designer.page
    designer.press("d")
    expect(page.locator("#toasts")).to_contain_text("draw a Pit (T)")
    expect(page.locator("#checks")).to_contain_text("counts as a wall")
    designer.press("Escape", "s")
    designer.click((100, 350))
    expect(page.locator("#options")).to_contain_text("hides b from here")
    designer.button("Draw a pit")
    designer.click((200, 0), (300, 0), (300, 400), (200, 400))
    designer.press("Enter", "d")
    a, b = load(path).regions.values()
    assert set(a.zones) & set(b.zones)
    expect(page.locator("#toasts")).not_to_contain_text("Pit")


def test_a_wall_that_turns_no_border_red_says_why(designer, opened):
    path, notes = opened(two_boxes(gap=0)), designer.page.locator("#toasts")

    def draw(*points):
        designer.press("Escape", "w")
        designer.click(*points)
        designer.press("Enter")

    draw((100, 300), (300, 300))
    expect(notes).to_contain_text("runs along no border")
    draw((200, 0), (200, 200))
    expect(notes).to_contain_text(re.compile(r"only 5\d% of the border of a and b"))
    draw((200, 200), (200, 400))
    assert [border.crossing.colour for border in load(path).borders] == ["red"]
    expect(notes).not_to_contain_text("will not print")
