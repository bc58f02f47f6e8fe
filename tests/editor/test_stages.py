"""Drawing stages in a real browser."""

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
    designer.click(middle("e"), middle("d"), middle("i"))
    designer.type_into("turns", "20")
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
    for _ in range(2):
        designer.button("Delete this stage")
        designer.settle()
    assert load(path).mode is None


def test_deleting_a_region_says_what_it_cost_the_road(designer, opened):
    opened(set_stages(BOARD, [Stage(("b", "c"), "Lane")]))
    designer.click(middle("c"))
    designer.press("Delete")
    designer.page.get_by_text('"Lane" is now a point to capture').wait_for()
