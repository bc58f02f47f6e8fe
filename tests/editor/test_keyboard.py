"""In a real browser: working with no pointer."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from mapkit.api.hexes import new_hex_map
from mapkit.api.maps import load
from mapkit.model import Map
from tests.boards import classed, drawn


def test_focus_stays_in_a_field_that_was_reached_by_tab(designer, opened):
    path, page = opened(drawn("ab")), designer.page
    designer.press(".", "Enter", "Tab")
    page.keyboard.type("porch")
    designer.press("Enter")
    assert list(load(path).regions) == ["porch", "b"]
    expect(page.get_by_role("textbox", name="Id")).to_be_focused()
    designer.press("Tab", "Tab", "Enter")
    assert load(path).regions["porch"].elevation == 1
    expect(page.locator('[data-value="Elevation 1"]')).to_be_focused()


def test_focus_stays_in_the_checks_when_a_fixed_finding_goes(designer, opened):
    path, page = opened(classed(drawn("abcd"), ac="blocked", bd="blocked")), designer.page
    designer.findings()
    page.locator("[data-rule=stale-border] > button").first.focus()
    designer.press("Tab", "Enter")
    assert len(load(path).borders) == 1
    designer.findings()
    expect(page.locator("#checks :focus")).to_have_count(1)


def test_spires_are_placed_and_lifted_by_the_arrows_and_enter(designer, opened):
    path = opened(new_hex_map(Map(), columns=4, rows=3))
    designer.press("n", "ArrowRight", "ArrowDown", "Enter", "ArrowRight", "Enter")
    assert load(path).hex.spires == ("B2", "C2")
    designer.press("ArrowLeft", "Enter")
    assert load(path).hex.spires == ("C2",)


def test_an_inset_is_carried_by_the_arrows_and_put_down_by_enter(designer, opened):
    path = opened(replace(drawn("ab"), size=(600, 400)))
    designer.press(".", "i", *["ArrowDown"] * 10, "Enter")
    x, y = designer.screen((50, 50))
    assert designer.screen(load(path).regions["a"].inset) == pytest.approx([x, y + 200], abs=2)


def test_no_key_has_two_jobs_and_brackets_in_a_name_are_no_key(designer, opened):
    opened(drawn("ab"))
    designer.press("?")
    rows = designer.page.locator(".keys li > span").all_text_contents()
    keys = [key for row in rows for key in row.split(", ")]
    assert len(keys) == len(set(keys)) > 40
    parts = designer.page.evaluate(
        "import('/ui/controls.js').then((ui) => ui.withKeys('Move Bo [tank]? [Esc]'))"
    )
    assert (parts[0], parts[1]["children"]) == ("Move Bo [tank]? ", ["Esc"])


def test_the_board_cannot_be_selected_as_text_in_safari(editor, designer):
    """Safari knows only the prefixed property, which Chromium takes as an alias."""
    sheet = designer.page.request.get(editor.address.split("?")[0] + "style/board.css").text()
    assert sheet.count("-webkit-user-select: none") == sheet.count(" user-select: none") > 0
