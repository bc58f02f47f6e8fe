"""In a real browser: nothing that the editor knows is lost."""

import re
from dataclasses import replace

from playwright.sync_api import expect
from shapely import LineString, box

from mapkit.api.derive import derive_map
from mapkit.edits.regions import change_region, put_regions
from mapkit.edits.stages import set_stages
from mapkit.model import Map, Panel, Region, Sight, Stage, Wall
from tests.boards import classed, drawn
from tests.greybox import write, yard
from tests.storeys import stacked
from tests.towns import HEIGHT, WIDTH, Pinhole, still

SHARES_A_TAB = True


def test_a_levels_notes_show_stay_and_can_be_reopened(designer, opened, tmp_path):
    opened(Map(size=(600, 400)))
    page, note = designer.page, "the floor in play is"
    designer.drop(write(tmp_path / "yard.glb", yard(16, 8)))
    designer.button("Import")
    expect(page.locator("#toasts")).to_contain_text(note)
    board, message = (page.locator(part).bounding_box() for part in ("#board", ".toast"))
    assert message["x"] >= board["x"] + board["width"]
    designer.press("Escape")
    expect(page.locator(".toast")).to_have_count(0)
    page.reload()
    designer.button("Messages")
    expect(page.get_by_role("dialog")).to_contain_text(note)


def test_print_names_the_errors_that_it_printed(designer, opened):
    opened(classed(drawn("ab", a={"zones": (1,)}, b={"zones": (1,)}), ab="blocked"))
    page = designer.page
    designer.press("r")
    designer.button("Make the PDF")
    expect(page.locator("#toasts")).to_contain_text("with 1 error in it")
    expect(page.locator("#toasts")).to_contain_text("Nobody can get to")
    expect(page.locator("#options")).not_to_contain_text("Saved")
    expect(page.locator('[data-step="Print"] .done')).to_have_count(0)


def test_a_rejected_value_stays_and_is_explained_in_plain_words(designer, opened):
    wall = Wall("wall", LineString([(50, 0), (50, 100)]))
    opened(replace(drawn("ab", a={"zones": (1,)}), walls={"wall": wall}))
    page = designer.page

    def refusal(label, text):
        designer.type_into(label, text)
        field = page.get_by_role("textbox", name=label, exact=True)
        expect(field).to_have_attribute("aria-invalid", "true")
        words = page.locator(".refusal").inner_text()
        assert not re.search(r"--|`|_|valid|should|cannot be used:", words)
        designer.press("Escape")
        return words

    assert '"few" is not a whole number' in refusal("In all", "few")
    assert "0 or more" in refusal("A region", "-1")
    assert "501 characters" in refusal("Title", "x" * 501)
    designer.click((50, 20))
    assert '"high" is not a number' in refusal("Top", "high")
    designer.press("y")
    assert "whole number" in refusal("move", "2.5")
    designer.press("r")
    assert "or less" in refusal("Pins in a team", "900")
    assert "length" in refusal("Pin", "big")


def test_from_above_speaks_only_of_its_own_panel(designer, opened):
    lens = Pinhole(pitch=40, yaw=-30, target=(150, 150), span=700)
    board = still(drawn("abc / def"), lens, block=box(100, 100, 200, 200))
    alley = Region("alley", board.regions["a"].shape, panel="side")
    panels = {"side": Panel("side", size=(WIDTH, HEIGHT))}
    opened(put_regions(replace(board, panels=panels), [alley]))
    expect(designer.page.locator("#plan .floor")).to_have_count(6)
    expect(designer.page.locator("#plan")).not_to_contain_text("All wall")


def test_ramp_and_the_checks_agree_on_what_is_cut_off(designer, opened):
    board = classed(drawn("aaabcd"), ab="blocked", cd="blocked")
    opened(set_stages(board, [Stage(("b",), opens=(("c", "d"),)), Stage(("d",))]))
    designer.press("Shift+B")
    expect(designer.page.locator(".stranded")).to_have_attribute("data-region", "a")
    designer.findings()
    expect(designer.page.locator("[data-rule=unreachable]")).to_contain_text('get to "a" from')


def test_sight_shows_where_a_floor_stops_the_lines_between_storeys(designer, opened):
    board = stacked(
        {"hall": (0, 0, 200, 100), "yard": (200, 0, 900, 100)}, up={"loft": (0, 0, 400, 100)}
    )
    opened(derive_map(replace(board, size=(900, 100), sight=Sight(from_="geometry"))).board)
    page = designer.page
    designer.button("All")
    designer.press("s")
    designer.click((50, 50))
    page.mouse.move(*designer.screen((1150, 50)))
    expect(page.locator("#hint")).to_contain_text("loft is hidden. Stopped by a floor")
    path = page.locator(".sight-line.stopped").get_attribute("d")
    stops = [float(x) for x in re.findall(r"L([\d.]+),", path)]
    on_main = [x for x in stops if x < 900]
    assert len(on_main) == len(stops) / 2 and 200 < max(on_main) < 400


def test_sight_shows_the_lines_and_the_wall_that_stops_them(designer, opened):
    wall = Wall("wall", LineString([(150, 0), (150, 100)]))
    board = replace(drawn("abcd"), walls={"wall": wall}, sight=Sight(from_="geometry"))
    opened(change_region(derive_map(board).board, "d", vision_loss=True))
    page = designer.page
    designer.press("s")
    designer.click((50, 50))
    page.mouse.move(*designer.screen((250, 50)))
    expect(page.locator("#hint")).to_contain_text("c is hidden. Stopped by a wall.")
    expect(page.locator(".stopper .line")).to_have_attribute("d", "M150,0L150,100")
    stops = re.findall(r"L([\d.]+),", page.locator(".sight-line.stopped").get_attribute("d"))
    assert set(stops) == {"150"}
    page.mouse.move(*designer.screen((350, 50)))
    expect(page.locator("#hint")).to_contain_text("Vision Loss")
