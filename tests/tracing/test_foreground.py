import numpy as np
import pytest
from PIL import Image, ImageDraw
from shapely import Point, Polygon, box

from mapkit.tracing.foreground import level_outline
from tests.boards import real_data
from tests.drawn_lines import as_jpeg, iou

LEVEL = Polygon([(120, 200), (300, 110), (480, 220), (470, 450), (300, 380), (150, 480)])
YARD = box(260, 220, 340, 290)


def screenshot(background=(35, 34, 32)):
    """A level round a yard of background, with a frame, a title and a logo."""
    image = Image.new("RGB", (600, 600), background)
    draw = ImageDraw.Draw(image)
    draw.polygon(LEVEL.exterior.coords, (190, 120, 80))
    draw.polygon(YARD.exterior.coords, background)
    draw.rectangle((0, 0, 599, 599), outline=(90, 90, 90), width=12)
    draw.text((30, 25), "DRY GULCH", (128, 128, 200), font_size=36)
    draw.ellipse((490, 500, 570, 570), (128, 200, 128))
    return image


@pytest.mark.parametrize("background", [(35, 34, 32), (0, 0, 0), (255, 255, 255), (120, 170, 230)])
def test_the_level_is_found_without_frame_title_or_logo(background):
    assert iou(level_outline(as_jpeg(screenshot(background), 85)), LEVEL - YARD) > 0.96


def test_the_background_may_fade_from_top_to_bottom():
    sky = np.linspace((40, 70, 140), (150, 190, 240), 600)[:, None].repeat(600, axis=1)
    image = Image.fromarray(sky.astype(np.uint8))
    ImageDraw.Draw(image).polygon(LEVEL.exterior.coords, (190, 120, 80))
    assert iou(level_outline(image), LEVEL) > 0.97


def test_a_turned_screenshot_with_clear_corners_has_the_same_level():
    turned = screenshot().convert("RGBA").rotate(30, expand=True)
    assert level_outline(turned).area == pytest.approx((LEVEL - YARD).area, rel=0.03)


def test_a_level_that_is_cut_out_is_its_opaque_pixels():
    image = Image.new("RGBA", (600, 600))
    ImageDraw.Draw(image).polygon(LEVEL.exterior.coords, "black")
    assert iou(level_outline(image), LEVEL) > 0.98


def test_a_picture_with_no_plain_background_is_all_level():
    noise = np.random.default_rng(0).integers(0, 256, (200, 300, 3), np.uint8)
    assert level_outline(Image.fromarray(noise)).equals(box(0, 0, 300, 200))


def test_a_clear_picture_has_no_level():
    assert level_outline(Image.new("RGBA", (50, 50))).is_empty


def test_dark_kings_row_keeps_its_dark_rooms_and_loses_its_logo():
    outline = level_outline(Image.open(real_data("overwatch-overhead", "kingsrow.jpg")))
    assert all(outline.contains(Point(room)) for room in [(390, 520), (860, 750), (1370, 1830)])
    yard, logo, title = (1740, 910), (150, 2350), (2060, 85)
    assert not any(outline.contains(Point(spot)) for spot in (yard, logo, title))
