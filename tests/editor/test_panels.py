"""A board with panels, in a real browser."""

from dataclasses import replace
from itertools import combinations, product

import pytest
from PIL import Image
from playwright.sync_api import expect
from shapely import box

import mapkit
from mapkit.edits.stages import set_stages
from mapkit.files.pictures import board_size
from mapkit.model import Print, Stage
from tests.boards import ROOT
from tests.storeys import stacked

ASIDE = 636
"""How far to the right the storey above is drawn: the board's width, and the gap."""
BOXES = """all => all.map(e => e.getBoundingClientRect())
    .map(b => [b.left, b.top, b.right, b.bottom])"""


@pytest.fixture
def board():
    boxes = {"under": (0, 0, 200, 300), "hall": (200, 0, 600, 300)}
    floors = stacked(boxes, up={"loft": (0, 0, 200, 300)})
    return mapkit.derive_map(replace(floors, size=(600, 300))).board


def test_a_cut_upstairs_leaves_the_floor_beneath_and_takes_the_stair_along(designer, opened, board):
    board = replace(board, links=(replace(board.links[0], at=(199, 280)),))
    board = mapkit.edits.change_region(board, "hall", spawn="red")
    path = opened(set_stages(board, [Stage(("hall", "under")), Stage(("hall", "loft"))]))
    designer.button("Up")
    expect(designer.page.locator("#layer-ghosts .ghost")).to_have_count(1)
    designer.button("All")
    designer.tool("Knife")
    designer.click((0, 200), (200, 200))
    designer.press("Enter")
    after = mapkit.load(path)
    assert after.regions["under"] == board.regions["under"]
    assert after.regions["loft_2"].panel == "up"
    assert after.regions["loft_2"].shape.bounds == pytest.approx((0, 200, 200, 300), abs=2)
    assert [link.between for link in after.links] == [("hall", "loft_2")]


def test_a_link_is_drawn_between_panels_and_play_lights_both(designer, opened, board):
    path = opened(board)
    designer.button("All")
    designer.tool("Link")
    designer.drag((50, 60), (ASIDE + 50, 200))
    link = mapkit.load(path).links[-1]
    assert (link.between, link.derived) == (("loft", "under"), False)
    assert link.at == pytest.approx((50, 60), abs=2)
    designer.tool("Play")
    designer.click((ASIDE + 100, 100))
    expect(designer.page.locator("#layer-wash .reached")).to_have_count(3)
    expect(designer.page.locator('[data-target="hall"]')).to_have_text("−1")


def test_a_dropped_picture_becomes_a_floor_and_regions_move_to_it(
    designer, opened, board, tmp_path
):
    path = opened(board)
    Image.new("RGB", (600, 300), "navy").save(tmp_path / "cellar.png")
    designer.drop(tmp_path / "cellar.png")
    designer.button("A floor below")
    expect(designer.page.locator("#panel-tabs [aria-pressed=true]")).to_have_text("Lower floor")
    panel = mapkit.load(path).panels["lower_floor"]
    assert (panel.storey, panel.picture.name) == (-1, "cellar.png")
    assert "empty-panel" in designer.findings()

    designer.button("Main floor")
    designer.tool("Panels")
    designer.click((100, 150))
    designer.button("Move 1 region to Lower floor")
    designer.settle()
    after = mapkit.load(path)
    assert after.regions["under"].panel == "lower_floor"
    assert ("hall", "under") in [link.between for link in after.links]

    designer.button("Lower floor")
    designer.type_into("Storey", "-2")
    assert mapkit.load(path).panels["lower_floor"].storey == -2
    designer.button("Delete this panel")
    expect(designer.page.locator("#panel-tabs [aria-pressed=true]")).to_have_text("Main floor")
    designer.settle()
    assert set(mapkit.load(path).regions) == {"hall", "loft"}


def test_a_stairs_sign_covers_no_label_at_any_zoom(designer, opened):
    yard = mapkit.load(ROOT / "maps" / "freight_yard.toml")
    panels = {
        id_: replace(p, picture=None, size=board_size(yard)) for id_, p in yard.panels.items()
    }
    bare = replace(yard, picture=None, level=None, size=board_size(yard), panels=panels)
    opened(replace(bare, print=Print(background="none")))
    designer.page.emulate_media(reduced_motion="reduce")
    for name in ("Main floor", "All"):
        designer.button(name)
        designer.page.evaluate("new Promise((drawn) => requestAnimationFrame(drawn))")
        signs, labels = (
            [box(*b) for b in designer.page.locator(part).evaluate_all(BOXES)]
            for part in (".stair rect", ".label > :visible")
        )
        assert len(signs) >= 6
        for one, other in [*combinations(signs, 2), *product(signs, labels)]:
            assert (one & other).area < 0.15 * one.area


def test_the_tab_that_is_lit_is_the_one_that_was_chosen(designer, opened, board):
    opened(board)
    for name in ("All", "Main floor", "All"):
        designer.button(name)
        expect(designer.page.locator("#panel-tabs [aria-pressed=true]")).to_have_text([name])
