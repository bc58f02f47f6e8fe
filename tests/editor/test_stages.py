"""Drawing stages in a real browser."""

import re

from playwright.sync_api import expect

from mapkit.api.maps import load
from mapkit.edits.stages import set_stages
from mapkit.model import Mode, Stage
from tests.balance.table import field
from tests.boards import classed

BOARD = classed(field("abcde fghij"), di="blocked")


def middle(id_):
    return BOARD.regions[id_].shape.centroid.coords[0]


def test_a_hybrid_is_drawn_by_clicking(designer, opened):
    path = opened(BOARD)
    designer.tool("Stages")
    designer.click(middle("b"))
    designer.type_into("Stage name", "Well")
    designer.button("Door")
    designer.click((BOARD.regions["d"].shape & BOARD.regions["i"].shape).centroid.coords[0])
    designer.button("Add a road")
    designer.click(middle("e"))
    assert load(path).mode.stages[1].turns == 18
    designer.click(middle("d"))
    assert load(path).mode.stages[1].turns == 12
    designer.type_into("turns", "20")
    designer.click(middle("i"))
    designer.button("Spawn")
    designer.click(middle("g"))
    assert load(path).mode == Mode(
        "attack",
        (
            Stage(("b",), "Well", opens=(("d", "i"),)),
            Stage(tuple("bcdi"), turns=20, spawns={"attack": "g"}),
        ),
    )
    assert designer.page.locator("#layer-stages .arrow").count() == 3
    spawns = designer.page.locator(".label .pill:visible", has_text=re.compile("attack|defend"))
    expect(spawns).to_have_count(0)
    expect(designer.page.locator(".counter.spawn")).to_have_text(["attack", "defend"])
    designer.page.locator('[data-name="Stage 1"]').click()
    designer.click(middle("f"))
    designer.press("v")
    expect(spawns).to_have_text(["attack 1", "attack 2", "defend"])
    designer.tool("Stages")
    for _ in range(2):
        designer.button("Delete this stage")
        designer.settle()
    assert load(path).mode is None
    expect(spawns).to_have_text(["attack", "defend"])


def test_deleting_a_region_says_what_it_cost_the_road(designer, opened):
    opened(set_stages(BOARD, [Stage(("b", "c"), "Lane")]))
    designer.click(middle("c"))
    designer.press("Delete")
    designer.page.get_by_text('"Lane" is now a point to capture').wait_for()
