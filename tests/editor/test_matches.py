"""Dropping a match on the page, and dragging it into place."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

import mapkit
from mapkit.api.match_trails import guess_match
from mapkit.matches.fit import Fit
from tests.boards import drawn
from tests.played_towns import BASE, walk, write_match

NEAR, FAR = np.array([5, 0, 35]), np.array([55, 4, 15])
"""Two places in the game, which belong at ten times their x and z."""


def two_rounds(path):
    """An arena far away, and then this one: a hook of streets, whose east end is high."""
    street = [(25, 0, 35), NEAR, (5, 0, 5), (35, 0, 5), (45, 4, 5), (55, 4, 5), FAR, (55, 4, 19)]
    rows = []
    for player in range(8):
        rows += walk(player, 0, *(np.add(at, (0, 200, 0)) for at in street), pace=3)
        aside = (player % 3 - 1, 0, player // 3 - 1)
        rows += walk(player, 100, *(np.add(at, aside) for at in street), pace=3 + player / 4)
    write_match(path, rows)
    return path


def test_a_log_is_lined_up_in_four_gestures(opened, designer, tmp_path):
    board = replace(drawn("aaabcc / d....c / d..... / dee..."), size=(600, 400))
    path, page = opened(board), designer.page
    designer.drop(two_rounds(tmp_path / "scrim.csv"))
    page.get_by_role("button", name="Round 2").click()
    expect(page.get_by_text("This is only a guess")).to_be_visible()
    trails = page.locator(".trail[d^=M]").all()
    assert len({trail.get_attribute("stroke") for trail in trails}) > 1
    page.get_by_text("Faint trails").click()
    expect(page.locator(".trails")).to_have_css("opacity", "0.35")
    near, far = Fit(guess_match(mapkit.load(path))).to_picture(BASE + np.array([NEAR, FAR]))
    with designer.ahead_of_the_server():
        designer.drag(near, (0, 0), NEAR[::2] * 10.0)
        designer.drag(far + NEAR[::2] * 10 - near, (0, 0), FAR[::2] * 10.0)
    expect(page.get_by_text("Lined up by 2 anchors")).to_be_visible()

    fit = Fit(mapkit.load(path).matches.anchors)
    assert fit.to_picture(BASE + np.array([5, 0, 5])) == pytest.approx((50, 50), abs=3)
    designer.press("d")
    assert [region.elevation for region in mapkit.load(path).regions.values()][::2] == [0, 1, 0]

    # The trails follow a drag at once, before it is dropped.
    designer.tool("Match")
    expect(page.get_by_text("Lined up by 2 anchors")).to_be_visible()
    page.mouse.move(*designer.screen(FAR[::2] * 10.0))
    page.mouse.down()
    page.mouse.move(*designer.screen((400, 350)), steps=4)
    expect(page.get_by_text("which is too much")).to_be_visible()
    page.mouse.up()
    designer.settle()
    assert mapkit.load(path).matches.anchors[1][:2] == pytest.approx((400, 350), abs=2)
    designer.press("Control+z")
    expect(page.get_by_text("which is too much")).to_be_hidden()
    for anchors in (3, 2):
        designer.double_click((50, 50))
        expect(page.get_by_text(f"Lined up by {anchors} anchors")).to_be_visible()
    designer.double_click(FAR[::2] * 10.0)
    expect(page.get_by_text("This is only a guess")).to_be_visible()
    designer.button("Remove scrim_round_2.csv and its anchors")
    expect(page.get_by_role("button", name="Choose a match…")).to_be_visible()
    designer.settle()
    assert mapkit.load(path).matches is None
