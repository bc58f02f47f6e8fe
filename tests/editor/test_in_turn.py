"""In a real browser, with the server's replies held back: a gesture acts on what was meant."""

import re
from dataclasses import replace

from playwright.sync_api import expect
from shapely import LineString, box

from mapkit.api.maps import load, save
from mapkit.model import HouseRule, Wall
from tests.boards import drawn
from tests.editor.driving import HOLD, SLOW_REPLIES
from tests.editor.duels import DUEL, lane, write_duel

SHARES_A_TAB = True
WEST, EAST, SOUTH = (300, 250), (700, 700), (300, 750)


def names(path):
    return [region.name for region in load(path).regions.values()]


def test_enter_and_delete_after_a_click_are_for_that_place(designer, opened, yard):
    path = opened(yard)
    designer.press("q")
    designer.click(WEST)
    with designer.ahead_of_the_server():
        designer.click(EAST)
        designer.press("Enter")
        designer.type("Dock of 2 - far")
        designer.press("Enter", "Escape")
        designer.click(SOUTH)
        designer.press("Delete")
        expect(designer.page.locator(".waiting")).to_have_count(1)
    assert names(path) == [None, "Dock of 2 - far"]
    expect(designer.page.locator("#board")).to_have_attribute("data-tool", "places")


def test_a_name_for_a_place_that_is_refused_runs_no_tools(designer, opened, yard):
    path = opened(yard)
    designer.press("q")
    designer.click(WEST)
    before = path.read_bytes()
    with designer.ahead_of_the_server():
        designer.click((-15, 500))
        designer.press("Enter")
        designer.type("Dock 2")
        designer.press("Enter")
    assert path.read_bytes() == before
    expect(designer.page.locator(".refusal")).to_be_visible()


def test_the_last_place_is_not_raised_or_flipped_by_the_next_tool(designer, opened, yard):
    path = opened(yard)
    with designer.ahead_of_the_server():
        designer.press("q")
        designer.click(WEST, SOUTH)
        designer.press("2")
    assert [region.elevation for region in load(path).regions.values()] == [0, 0]
    with designer.ahead_of_the_server():
        designer.press("d", "v")
        designer.click(SOUTH)
        designer.press("s")
        designer.click(WEST)
    assert load(path).expect == ()
    designer.click(SOUTH)
    assert len(load(path).expect) == 1


def test_erase_takes_cover_and_leaves_the_traced_wall_beneath(designer, opened):
    walls = [
        Wall("read", LineString([(100, 0), (100, 100)]), traced=True),
        Wall("crate", box(70, 10, 130, 40), top=1),
        Wall("truck", box(70, 60, 130, 90), top=1),
    ]
    path = opened(replace(drawn("ab"), walls={wall.id: wall for wall in walls}))
    designer.press("w")
    designer.button("Erase")
    with designer.ahead_of_the_server():
        designer.click((100, 25))
        designer.drag((85, 75), (115, 75))
    assert list(load(path).walls) == ["read"]


def test_house_rules_keep_what_was_saved_meanwhile_and_esc_keeps_typing(designer, opened):
    old, theirs = HouseRule("No hats.", "Dress"), HouseRule("Bring snacks.", "Food")
    path, page = opened(replace(drawn("ab"), house_rules=(old,))), designer.page
    designer.press("r")
    designer.button("House rules")
    designer.button("Add another")
    designer.type("Time")
    designer.press("Tab")
    designer.type("One hour.")
    save(replace(load(path), house_rules=(old, theirs)), path)
    expect(page.locator("#toasts")).to_contain_text("changed outside")
    with designer.ahead_of_the_server():
        designer.press("Escape")
    assert load(path).house_rules == (old, HouseRule("One hour.", "Time"), theirs)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_balance_plays_again_when_the_roster_changes_and_blames_no_edit(editor, designer, opened):
    write_duel(editor.folder, "changing")
    opened(lane("c"))
    page = designer.page
    designer.tool("Balance")
    designer.button("Playtest")
    page.get_by_label("Roster").select_option("changing")
    designer.button("200")
    expect(page.locator(".judgement")).to_be_visible()
    with designer.ahead_of_the_server():
        write_duel(editor.folder, "changing", DUEL + "oops")
    expect(page.locator("#balance .trouble")).to_contain_text("changing")
    expect(page.locator(".judgement")).to_have_count(0)
    write_duel(editor.folder, "changing", re.sub(r"health = \d+", "health = 9", DUEL))
    expect(page.locator(".judgement")).to_be_visible()
    designer.press("v")
    designer.type_into("Title", "Another title")
    designer.tool("Balance")
    expect(page.locator("#balance .moved")).to_contain_text("exactly as before")


def test_house_rules_are_saved_when_their_tab_is_closed(designer, opened, tabs):
    path = opened(drawn("ab"))
    other = tabs()
    other.open(designer.page.url)
    other.press("r")
    other.button("House rules")
    other.page.get_by_role("textbox", name="Rule", exact=True).fill("One hour.")
    expect(other.page.locator("#status")).to_have_text("Not saved")
    other.page.evaluate(SLOW_REPLIES)
    other.page.evaluate(HOLD)  # So it never hears of the outside edit.
    save(replace(load(path), name="Edited outside"), path)
    expect(designer.page.locator("#bar h1")).to_have_text("Edited outside")
    other.page.close()
    undo = designer.page.get_by_role("button", name="Undo", exact=True)
    expect(undo).to_have_attribute("title", "Undo the house rules", timeout=30_000)
    assert load(path).name == "Edited outside"
    designer.press("r")
    designer.button("House rules")
    expect(designer.page.locator("dialog textarea")).to_have_value("One hour.")


def test_a_tab_follows_its_map_through_a_rename_and_its_undo(editor, designer, opened, tabs):
    path, page, other = opened(drawn("ab")), designer.page, tabs()
    other.page.goto(editor.address)
    with designer.ahead_of_the_server():
        other.button(f"Rename {path.stem}")
        other.type("Far Mesa\n")
        expect(other.page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#bar small")).to_have_text("maps/far_mesa.toml")
    expect(page.locator("#bar h1")).to_have_text("Far Mesa")
    designer.press("Control+z")
    assert path.exists() and not path.with_name("far_mesa.toml").exists()
    expect(page.locator("#bar small")).to_have_text(f"maps/{path.name}")
    designer.press("Control+y")
    assert load(path.with_name("far_mesa.toml")).name == "Far Mesa" and not path.exists()


def test_a_tab_follows_a_moved_file_and_says_when_it_is_gone(designer, opened):
    path, page = opened(drawn("ab")), designer.page
    save(drawn("ab"), path.with_name(f"{path.stem}s.toml"))
    with designer.ahead_of_the_server():
        moved = path.rename(path.with_name("moved_by_hand.toml"))
    expect(page.locator("#bar small")).to_have_text("maps/moved_by_hand.toml")
    moved.unlink()
    expect(page.locator("#alarm")).to_contain_text("deleted or moved")
    expect(page.locator("#alarm")).not_to_contain_text(path.stem)


def test_a_click_made_before_a_turn_is_not_used_on_the_turned_picture(designer, opened, yard):
    path = opened(yard)
    with designer.ahead_of_the_server():
        designer.button("Turn right")
        designer.press("q")
        designer.click(WEST)
    assert not load(path).regions
    expect(designer.page.locator("#toasts")).to_contain_text("was not used")
