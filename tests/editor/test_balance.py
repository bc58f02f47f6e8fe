"""The Balance tool, in a real browser."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import mapkit
from mapkit.api.playtest import playtest_map
from mapkit.edits.borders import change_border
from mapkit.edits.hexes import set_spire
from mapkit.edits.regions import change_region
from mapkit.edits.stages import set_stages
from mapkit.model import Crossing, Stage
from tests.balance.table import field, hexes
from tests.boards import classed, drawn
from tests.editor.driving import serving
from tests.editor.duels import lane, write_duel
from tests.storeys import stacked

IS_ON_TOP = """(control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("balance")
    with serving(folder) as server:
        server.folder, server.duel = folder, write_duel(folder)
        yield server


def figure(designer, id_):
    return designer.page.locator(f'[data-figure="{id_}"]')


def open_tab(designer, name):
    """With the roster whose games are quick."""
    designer.tool("Balance")
    designer.page.locator("#options").get_by_role("button", name=name).click()
    designer.page.get_by_label("Roster").select_option("duel")


def test_the_layout_is_drawn_and_follows_edits_made_with_other_tools(designer, opened):
    opened(lane("c"))
    page = designer.page
    designer.tool("Balance")
    expect(figure(designer, "c")).to_have_text("2:4")
    page.mouse.move(*designer.screen((250, 20)))
    expect(page.locator("#board-key")).to_contain_text("attack can be there first, by 2 steps")
    designer.tool("Border")
    designer.click((500, 50), (500, 50))
    expect(figure(designer, "c")).to_have_text("2:–")
    expect(page.locator("#balance-dock")).to_contain_text("Objective: only attack can get there")
    designer.press("Control+z", "Control+z")
    expect(figure(designer, "c")).to_have_text("2:4")
    page.get_by_label("On the board").select_option("chokepoints")
    expect(figure(designer, "e")).to_have_text("only way")
    page.get_by_label("On the board").select_option("sight")
    expect(figure(designer, "e")).to_have_text("6")
    expect(page.locator("#balance-dock .curve circle")).to_have_count(7)
    designer.button("Stop showing the balance")
    expect(page.locator("#layer-balance > *, #layer-figures > *, #balance-dock > *")).to_have_count(
        0
    )


def test_each_stage_has_its_own_race(designer, opened):
    stages = [Stage(("b",), opens=(("c", "d"),)), Stage(("d",), "Yard", spawns={"attack": "b"})]
    opened(set_stages(classed(field("abcde"), cd="blocked"), stages))
    designer.tool("Balance")
    expect(figure(designer, "d")).to_have_text("–:1")
    designer.page.get_by_label("Stage", exact=True).select_option(label="Yard")
    expect(figure(designer, "d")).to_have_text("2:1")


def test_a_spire_lengthens_the_way_between_hexes(designer, opened):
    opened(set_spire(hexes("A1", "A3", columns=2, rows=3), "A2", True))
    designer.tool("Balance")
    expect(figure(designer, "A3")).to_have_text("3:0")


def test_the_picture_keeps_to_its_regions_when_another_storey_is_taken(designer, opened):
    boxes = {"under": (0, 0, 200, 300), "hall": (200, 0, 600, 300)}
    board = replace(stacked(boxes, up={"loft": (0, 0, 200, 300)}), size=(600, 300))
    board = change_region(mapkit.derive_map(board).board, "hall", spawn="attack")
    opened(change_region(board, "loft", spawn="defend"))
    designer.tool("Balance")
    wash = designer.page.locator('#layer-balance [data-region="loft"]')
    before = wash.get_attribute("d")
    designer.button("Up")
    ground = designer.page.locator('#layer-regions [data-region="loft"] .ground')
    expect(ground).not_to_have_attribute("d", before)
    expect(wash).to_have_attribute("d", ground.get_attribute("d"))


def test_a_board_with_no_spawns_says_what_it_needs(designer, opened):
    opened(drawn("ab"))
    designer.tool("Balance")
    expect(designer.page.locator("#balance")).to_contain_text("Give two teams a spawn")
    designer.button("Playtest")
    expect(designer.page.locator("#balance")).to_contain_text("mark a spawn for each of two teams")


def test_a_playtest_narrows_and_plays_nothing_while_stopped(designer, opened):
    opened(lane("d"))
    page = designer.page
    designer.tool("Balance")
    designer.button("Playtest")
    designer.button("10,000")
    read = """() => {
        const { style } = document.querySelector(".win-bar u");
        const width = style.getPropertyValue("--to") - style.getPropertyValue("--from");
        return [Number(document.querySelector("[data-games]").dataset.games), width];
    }"""
    expect(page.locator("[data-games]")).not_to_have_attribute("data-games", "0")
    designer.button("Stop")
    expect(page.locator("#balance")).to_contain_text("Stopped at")
    (games, width), asked = page.evaluate(read), len(designer.requests)
    page.wait_for_timeout(1000)
    assert not any("balance/" in url for url in designer.requests[asked:])
    assert page.locator(".judgement").count() == 0
    designer.button("Resume")
    page.wait_for_function(f"() => ({read})()[0] > {games} && ({read})()[1] < {width}")


def test_a_playtest_follows_an_edit_and_says_whether_the_balance_moved(designer, opened, editor):
    opened(lane("d"))
    page = designer.page
    open_tab(designer, "Playtest")
    designer.button("200")
    found = playtest_map(lane("d"), roster=editor.duel, games=200, cores=1).result
    expect(page.locator(".judgement")).to_have_text(found.verdict.words)
    expect(page.locator(".win-bar")).to_have_count(2)
    expect(page.get_by_role("button", name="Stop", exact=True)).to_have_count(0)
    designer.button("Falls")
    falls = {id_: sum(counts.falls.values()) for id_, counts in found.regions.items()}
    expect(figure(designer, "d")).to_have_text(
        f"{int(100 * falls['d'] / sum(falls.values()) + 0.5)}%"
    )
    designer.press("v")
    designer.click((50, 50))
    designer.type_into("Name", "Gate")
    expect(page.locator(".moved")).to_have_text(re.compile("The last edits: .* exactly as before."))
    designer.tool("Border")
    designer.click((100, 50), (100, 50))
    expect(page.locator(".moved")).to_have_text(
        re.compile(r"The last edits: The balance has moved.* \d\d\.\d points towards defend")
    )
    expect(page.locator("#balance-dock")).to_contain_text("Attack cannot walk to d")

    page.set_viewport_size({"width": 1280, "height": 600})
    designer.press("Shift+X")
    expect(page.locator("#layer-balance > *")).to_have_count(0)
    designer.press("r")
    assert page.locator('[data-name="Make the PDF"]').evaluate(IS_ON_TOP)
    options, dock = (page.locator(part).bounding_box() for part in ("#options", "#balance-dock"))
    assert dock["y"] >= options["y"] + options["height"] - 1
    designer.press("v")
    expect(page.locator("#layer-balance > *")).to_have_count(7)
    assert page.get_by_label("On the board").evaluate(IS_ON_TOP)


def test_a_suggestion_is_shown_applied_and_undone(designer, opened):
    path = opened(lane("c"))
    page, text = designer.page, path.read_bytes()
    open_tab(designer, "Suggest")
    designer.button("200")
    designer.button("Search for edits")
    page.get_by_role("button", name='Move the objective from "c" to "d".').click()
    expect(page.locator("#layer-figures .flag")).to_have_text("new objective")
    expect(page.locator("#hint")).to_contain_text("Choose a suggestion")
    assert path.read_bytes() == text
    designer.button("Apply")
    expect(page.locator("#balance")).to_contain_text("Applied.")
    assert mapkit.load(path).objectives == ["d"]
    designer.button("Undo, and see the others")
    expect(page.locator(".suggestions .chosen")).to_contain_text("Move the objective")
    assert path.read_bytes() == text


def test_a_search_that_finds_nothing_names_the_stage_to_change(designer, opened):
    walled = change_border(field("abcd"), "b", "c", crossing=Crossing.BLOCKED, locked=("crossing",))
    opened(set_stages(walled, [Stage(("b",), turns=6), Stage(("c",), "Vault", turns=4)]))
    open_tab(designer, "Suggest")
    designer.button("200")
    designer.button("Search for edits")
    expect(designer.page.locator("#balance")).to_contain_text('"Vault" stops attack in 100%')
    expect(designer.page.locator("#hint")).to_contain_text("There is no edit to apply")
