"""In a real browser: lining a heightmap up, and replacing it."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from mapkit.api.maps import load
from mapkit.files.heightmaps import read_heights
from tests.boards import drawn


def steps(path, heights, kind="u1"):
    Image.fromarray(np.repeat([heights], 50, 1).repeat(50, 0).astype(kind)).save(path)
    return path


@pytest.fixture
def path(designer, opened, tmp_path):
    path = opened(replace(drawn("abc"), size=(300, 100)))
    heightmap = steps(tmp_path / "h.png", [10, 30, 200])
    designer.press("u")
    designer.choose("Choose a heightmap…", heightmap)
    designer.page.locator(".histogram").wait_for()
    return path


def match(designer, spot, across):
    designer.click(spot)
    box = designer.page.locator(".heightmap-card").bounding_box()
    designer.page.mouse.click(box["x"] + box["width"] * across, box["y"] + box["height"] * 0.3)
    designer.settle()


def replace_with(designer, file, how):
    with designer.page.expect_response("**/upload/heightmap*"):
        designer.drop(file) if how == "drop" else designer.choose("Replace the heightmap…", file)
    designer.settle()


@pytest.mark.parametrize("how", ["drop", "file input"])
def test_the_card_shows_the_replacement(designer, path, tmp_path, how):
    def left_of_card():
        designer.button("Line up by matching points")
        card = designer.page.get_by_alt_text("The heightmap")
        card.evaluate("image => image.decode()")
        box = card.bounding_box()
        return designer.screenshot().getpixel((box["x"] + 20, box["y"] + 20))[0]

    assert left_of_card() < 100
    replace_with(designer, steps(tmp_path / "h.png", [200, 30, 10]), how)
    assert left_of_card() > 150


def test_the_card_zooms(designer, path):
    designer.button("Line up by matching points")
    designer.button("Zoom the heightmap in")
    match(designer, (100, 50), 0.2)
    match(designer, (200, 50), 0.8)
    # Twice as close, the card shows the middle half of 150 pixels.
    assert [a[2] for a in load(path).heightmap.anchors] == pytest.approx([52.5, 97.5], abs=0.5)


def test_a_pair_that_was_undone_or_refused_is_not_sent_again(designer, path):
    designer.button("Line up by matching points")
    match(designer, (30, 30), 0.1)
    match(designer, (30, 30), 0.1)
    expect(designer.page.locator(".refusal")).to_be_visible()
    match(designer, (150, 30), 0.5)
    designer.press("Control+z")
    match(designer, (270, 30), 0.9)
    assert [a[0] for a in load(path).heightmap.anchors] == pytest.approx([30, 270], abs=1)


@pytest.mark.parametrize("how", ["drop", "file input"])
def test_a_replacement_keeps_levels_only_within_its_range(designer, path, tmp_path, how):
    designer.press("d")
    levels = load(path).heightmap.levels
    replace_with(designer, steps(tmp_path / "same.png", [12, 35, 190]), how)
    assert load(path).heightmap.levels == levels is not None
    replace_with(designer, steps(tmp_path / "deep.png", [2560, 7680, 51200], "u2"), how)
    expect(designer.page.locator(".toast")).to_contain_text("chosen afresh")
    designer.press("d")
    assert [region.elevation for region in load(path).regions.values()] == [0, 1, 2]


def test_the_tints_use_the_levels_that_derive_will(designer, path):
    sliders = designer.page.get_by_role("slider")
    shown = sliders.evaluate_all("all => all.map(slider => +slider.ariaValueNow)")
    designer.press("d")
    assert shown == pytest.approx(load(path).heightmap.levels)
    assert 10 < shown[0] <= 30


def test_a_raw_file_from_unity_can_be_flipped(designer, opened, tmp_path):
    path = opened(drawn("a / b"))
    np.repeat(np.arange(16, dtype="<u2") * 100, 16).tofile(tmp_path / "unity.raw")
    designer.tool("Heightmap")
    designer.choose("Choose a heightmap…", tmp_path / "unity.raw")
    designer.page.get_by_text("the Heightmap tool can flip it").wait_for()
    designer.page.locator(".histogram").wait_for()
    designer.button("Flip top to bottom")
    designer.page.get_by_text("Lined up by 3 points").wait_for()
    assert read_heights(load(path)).at([(50, 1), (50, 199)]).tolist() == [1500, 0]
