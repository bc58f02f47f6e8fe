"""What a real screenshot needs of the print: stills, frames, contrast, numbers and scraps."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw

from mapkit import Camera, Link, new_hex_map, render_map
from mapkit.edits.regions import change_region
from mapkit.model import Crossing, Map
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.board.plan import Plan
from mapkit.render.scene import texts
from tests.boards import drawn, shaped
from tests.render.printouts import pixels_of, printed, sheets_of, sized, text_of, with_picture
from tests.render.test_board import DOTS, at, look
from tests.render.test_pages import page_called, words_of
from tests.render.test_publishing import GAME

pytestmark = pytest.mark.usefixtures("workspace")

ART = np.random.default_rng(0).integers(20, 200, (20, 40, 3), np.uint8).repeat(5, 0).repeat(5, 1)
CAMERA = Camera(((60, 60), (140, 60), (150, 90), (50, 90)), ((60, 60, 59, 40), (140, 60, 141, 40)))


def test_all_of_a_still_prints():
    board = with_picture(replace(shaped(a=(0, 70, 200, 100)), camera=CAMERA), ART)
    assert look(board)[4:200, 4:-4].std() > 30


def test_a_building_that_the_regions_run_round_prints_and_the_ground_far_off_does_not():
    street = shapely.box(0, 0, 120, 100) - shapely.box(25, 0, 95, 80)
    pixels = look(with_picture(shaped(a=street), ART))
    assert pixels[20 * DOTS : 60 * DOTS, 45 * DOTS : 75 * DOTS].std() > 30
    assert pixels[:, 150 * DOTS :].min() > 250


def test_a_faded_picture_keeps_its_contrast_under_the_regions():
    board, inside = with_picture(drawn("ab"), ART), np.s_[40:360, 40:360]
    assert look(board)[inside].std() > 0.95 * look(board, background="full")[inside].std()


def test_a_screenshots_frame_leaves_no_smear():
    picture = Image.new("RGB", (200, 100), (120, 120, 120))
    picture.paste((20, 20, 20), (3, 3, 197, 97))
    picture.paste((200, 60, 60), (8, 8, 60, 92))
    pixels = look(with_picture(shaped(a=(8, 8, 60, 92)), picture))
    assert at(pixels, 1, 50).min() > 250 and at(pixels, 30, 1).min() > 250


def test_a_counted_id_prints_as_a_small_number_and_a_chosen_one_as_a_name():
    board = shaped(r07=(0, 0, 100, 100), hall=(100, 0, 200, 100))
    sizes = {t.text: t.size for t in texts(BoardScene(Plan(board, 200)).lettering)}
    assert sizes.keys() == {"7", "hall"} and sizes["7"] < 0.7 * sizes["hall"]


def test_a_blue_link_says_drop_at_its_top_and_climb_at_its_foot():
    board = replace(drawn("a.b", a={"elevation": 1}), links=(Link(("a", "b"), Crossing.CLIMB),))
    said = {
        (label.region, text.text)
        for label in BoardScene(Plan(board, 300)).labelling.labels
        for text in texts([label.item])
    }
    assert {("a", "DROP"), ("b", "CLIMB")} <= said and ("a", "CLIMB") not in said


def test_a_sheets_key_names_the_zones_that_are_on_it():
    board = drawn("a....b", a={"zones": (1,)}, b={"zones": (2,)})
    board = sized(replace(board, zone_names={1: "Harbour", 2: "Citadel"}), 700, background="none")
    first, *_, last = map(text_of, sheets_of(printed(board)).values())
    assert ("Harbour" in first, "Citadel" in first, "Citadel" in last) == (True, False, True)


def test_the_set_up_says_to_lay_the_spires_if_they_are_counters():
    board = new_hex_map(Map(), radius=2, spires=["C3"])
    board = change_region(change_region(board, "C1", spawn="north"), "C5", spawn="south")
    for counters in (False, True):
        page = page_called(
            printed(sized(board, 150, background="none"), counters=counters), "Set-up"
        )
        assert ("lay a Spire counter on C3" in words_of(page)) == counters


def test_a_scrap_prints_once_at_true_size_on_another_sheet():
    # The arm is 40 mm longer than any way that an A4 sheet can lie.
    board = shaped(hall=(0, 0, 150, 120), arm=(150, 0, 310, 30))
    picture = Image.new("RGB", (310, 120), "white")
    picture.paste((0, 200, 0), (285, 5, 305, 25))
    board = sized(with_picture(board, picture), 310)
    (sheet,) = sheets_of(printed(board, labels=False)).values()
    red, green, _ = pixels_of(sheet, 4).transpose(2, 0, 1)
    assert ((green > 150) & (red < 100)).sum() / 16 == pytest.approx(20 * 20, rel=0.05)
    assert "cut this out" in text_of(sheet)


def test_a_tall_portrait_keeps_its_head_on_the_card_and_its_feet_on_the_standee():
    figure = Image.new("RGB", (300, 700), "white")
    draw = ImageDraw.Draw(figure)
    draw.ellipse((80, 10, 220, 150), "magenta")
    draw.rectangle((50, 150, 250, 620), "grey")
    draw.rectangle((80, 620, 220, 690), "lime")
    figure.save("tall.png")
    Path("tall.toml").write_text(
        'format = 1\n[characters.a]\nhealth = 1\nweapon.damage = 1\nportrait = "tall.png"\n'
    )
    document = printed(GAME, kit=True, roster="tall.toml")
    for heading, has_feet in (("Cards", False), ("Pieces", True)):
        pictures = [
            o for o in page_called(document, heading).get_objects() if hasattr(o, "get_bitmap")
        ]
        pixels = np.asarray(pictures[0].get_bitmap().to_pil().convert("RGB")).astype(int)
        head = np.argwhere((pixels[..., 0] > 200) & (pixels[..., 1] < 80))
        assert np.ptp(head[:, 0]) == pytest.approx(np.ptp(head[:, 1]), rel=0.03)
        assert ((pixels[..., 1] > 200) & (pixels[..., 0] < 80)).any() == has_feet


def test_a_reprint_has_the_sheet_on_which_a_changed_scrap_lies():
    old = sized(
        shaped(hall=(0, 0, 150, 120), arm=(150, 0, 280, 30), tip=(280, 0, 310, 30)),
        310,
        background="none",
    )
    assert len(render_map(change_region(old, "tip", zones=(1,)), changed_since=old).sheets) == 1
