"""In a real browser: an edit keeps what it can, and names what it cost."""

from dataclasses import replace

import pytest
import shapely
from PIL import Image
from playwright.sync_api import expect
from shapely import LineString, box

from mapkit.api.maps import load
from mapkit.edits.regions import change_region
from mapkit.edits.stages import set_stages
from mapkit.game.graph import Graph
from mapkit.model import Camera, Link, Panel, Stage, Wall
from mapkit.model.panels import link_place
from tests.boards import drawn, shaped

SHARES_A_TAB = True


def colours(path):
    return {edge.between: edge.crossing.colour for edge in Graph(load(path)).edges}


def with_picture(board, folder, name, size):
    Image.new("RGB", size, "tan").save(folder / name)
    return replace(board, picture=folder / name, size=None)


def test_a_ramp_and_a_spawn_follow_their_ground_as_places_come_and_go(designer, opened, yard):
    path, notes = opened(yard), designer.page.locator("#toasts")
    designer.press("q")
    designer.click((200, 500), (850, 700))
    designer.press("Shift+B")
    designer.click((500, 700))
    designer.press("q")
    designer.click((420, 500))
    assert colours(path)["r02", "r03"] == "black"
    designer.press("x")
    designer.click((450, 800))
    designer.press("q")
    designer.click((420, 500))
    designer.press("Delete")
    assert (colours(path), load(path).spawns) == ({("r01", "r02"): "black"}, {"attack": ["r01"]})
    expect(notes).to_contain_text('"r01" now has the spawn of')


def test_a_proposed_elevation_stays_as_places_are_added(designer, opened, yard):
    path, seen = opened(yard), []
    designer.press("q")
    for spot in [(700, 300), (700, 700), (300, 300), (850, 300), (650, 250), (550, 150)]:
        designer.click(spot)
        seen.append(load(path).regions["r01"].elevation)
    assert seen == sorted(seen) and seen[-1] == 1


def test_a_deletion_names_what_went_with_it(designer, opened):
    board = drawn("abc", a={"spawn": "attack", "tags": ("objective",)})
    opened(replace(board, links=(Link(("a", "c")),)))
    designer.press(".", "Delete")
    expect(designer.page.locator("#toasts")).to_contain_text(
        'spawn of attack at "a", the objective at "a" and 1 link', ignore_case=True
    )


def test_clicks_on_a_roads_first_region_never_delete_its_stage(designer, opened):
    path = opened(set_stages(drawn("abc"), [Stage(("a", "b", "c"))]))
    designer.press("Shift+X")
    designer.click((50, 20))
    expect(designer.page.locator("#toasts")).to_contain_text("now a point")
    designer.click((50, 20))
    assert [stage.route for stage in load(path).stages] == [("a",)]


def test_ramp_leaves_a_black_border_alone(designer, opened):
    path = opened(drawn("ab"))
    designer.press("Shift+B")
    designer.click((100, 50))
    assert load(path).borders == ()
    expect(designer.page.locator("#toasts")).to_contain_text("black already")


def test_a_crop_takes_off_what_falls_outside(editor, designer, opened):
    walls = [Wall("far", LineString([(250, 10), (250, 90)])), Wall("long", box(10, 5, 290, 9))]
    board = replace(drawn("abc", c={"spawn": "attack"}), walls={w.id: w for w in walls})
    path = opened(with_picture(board, editor.folder, "strip.png", (300, 100)))
    designer.press("c")
    designer.drag((150, 105), (-5, -5))
    designer.press("Enter")
    after = load(path)
    assert (list(after.regions), list(after.walls)) == (["a", "b"], ["long"])
    shapes = [part.shape for part in (*after.regions.values(), *after.walls.values())]
    assert shapely.total_bounds(shapes) == pytest.approx((0, 0, 150, 100), abs=1.5)
    for words in ('Removed "c"', "1 wall", "spawn"):
        expect(designer.page.locator("#toasts")).to_contain_text(words)


def test_a_new_still_does_not_keep_the_old_camera(designer, opened, yard, screenshot):
    ground = ((100, 300), (300, 300), (340, 400), (60, 400))
    camera = Camera(ground, ((60, 400, 55, 340), (340, 400, 345, 340)))
    path = opened(replace(yard, camera=camera))
    designer.drop(screenshot)
    designer.button("A new picture for this map")
    expect(designer.page.locator("#toasts")).to_contain_text("fitted to the old picture")
    designer.settle()
    assert (load(path).camera, load(path).sight_from) == (None, "zones")


def test_cropping_one_view_leaves_the_mark_on_the_other(editor, designer, opened):
    board = shaped(square=(0, 0, 300, 200), alley=(0, 0, 300, 200))
    board = with_picture(board, editor.folder, "view.png", (300, 200))
    panels = {"side": Panel("side", picture=board.picture)}
    path = opened(change_region(replace(board, panels=panels), "alley", panel="side"))
    designer.button("All")
    designer.press("l")
    designer.drag((250, 50), (318 + 100, 150))
    designer.press("c")
    designer.drag((50, 20), (305, 205))
    designer.press("Enter")
    after = load(path)
    places = [link_place(after, after.links[0], id_) for id_ in ("square", "alley")]
    assert places == [pytest.approx((200, 30), abs=2), pytest.approx((100, 150), abs=2)]


def test_cover_rises_with_its_ground(designer, opened):
    path = opened(replace(drawn("ab"), walls={"crate": Wall("crate", box(10, 10, 30, 30), top=1)}))
    designer.press("2")
    designer.click((70, 70))
    assert load(path).walls["crate"].top == 3
    expect(designer.page.locator("#toasts")).to_contain_text("top is now 3")
    designer.press("0")
    designer.click((70, 70))
    assert load(path).walls["crate"].top == 1
