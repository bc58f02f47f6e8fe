"""Correcting the tracer, with a designer's hands."""

from dataclasses import replace

from PIL import Image, ImageDraw
from playwright.sync_api import expect
from shapely import Point

from mapkit.api.maps import load
from mapkit.edits.regions import change_region
from mapkit.game.graph import Graph
from mapkit.model import Clue
from tests.boards import classed, drawn


def test_a_click_takes_what_was_shown_and_undo_brings_it_back(editor, designer, tmp_path):
    picture = Image.new("RGB", (1200, 500), "#232323")
    pen = ImageDraw.Draw(picture)
    for left in (60, 660):
        pen.rectangle((left, 60, left + 480, 440), "#967355", "white", 3)
        pen.rectangle((left + 100, 200, left + 380, 300), "#69b9dc", "white", 3)
    pen.line((300, 60, 300, 200), "white", 3)
    picture.save(tmp_path / "rounds.png")
    designer.start_from(editor.address, tmp_path / "rounds.png")
    file, page = designer.map_file(editor.folder), designer.page

    designer.tool("Auto-trace")
    expect(page.get_by_text("The picture shows 2 separate arenas")).to_be_visible()
    designer.button("Make each a map")
    designer.settle()
    designer.button("Trace")
    expect(page.get_by_role("button", name="Replace all")).to_be_visible()
    assert [clue.shows for clue in load(file.with_stem("rounds_2")).clues] == ["arena"]
    assert max(region.shape.bounds[2] for region in load(file).regions.values()) < 600

    designer.tool("Correct")
    page.mouse.move(*designer.screen((300, 250)))
    shown = page.locator(".would-take.area:not(.stale)")
    expect(shown).to_be_visible()
    (left, top), box = designer.screen((160, 200)), shown.bounding_box()
    assert abs(box["x"] - left) < 8 and abs(box["y"] - top) < 8 and not load(file).pits
    designer.click((300, 250))
    assert load(file).pits["pit_1"].shape.contains(Point(200, 250))

    designer.button("Window")
    designer.click((300, 100))
    expect(page.locator(".wall.window").first).to_be_attached()
    designer.press("Control+z", "Control+z")
    assert not load(file).pits and len(load(file).clues) == 1


def test_corrections_are_forgotten_as_they_were_listed(opened, designer, yard):
    clues = tuple(Clue(Point(500, y), "nothing", alike=False) for y in (200, 500, 800))
    file = opened(replace(yard, clues=clues))
    designer.tool("Correct")
    expect(designer.page.locator("#options li")).to_have_count(3)
    with designer.ahead_of_the_server():
        designer.button("Forget correction 1")
        designer.button("Forget correction 2")
    assert load(file).clues == clues[2:]


def test_an_underpass_is_offered_or_dragged_and_a_selection_becomes_a_pit(opened, designer):
    board = change_region(drawn("aaawbbb / aaawbbb / aaawbbb / cccwddd"), "w", elevation=1)
    file = opened(classed(board, aw="climb", bw="climb", cw="blocked", dw="blocked"))
    designer.tool("Underpass")
    designer.page.get_by_role("button", name="Underpass from").click()
    designer.settle()
    designer.drag((250, 350), (450, 350))
    walks = Graph(load(file)).walks
    assert "b" in walks["a"] and "d" in walks["c"]
    expect(designer.page.locator("#layer-links .link")).to_have_count(2)

    designer.press("v")
    designer.click((600, 350))
    designer.button("A pit")
    designer.settle()
    assert "d" not in load(file).regions and load(file).pits["pit_1"].shape.area == 30_000
