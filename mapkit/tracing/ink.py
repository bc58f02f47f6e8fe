"""Which pixels of a drawing are its lines."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from mapkit.geometry import masks
from mapkit.geometry.masks import Mask, Pixels

_MOST_PIXELS = 9_000_000
_FAINTEST = 28
"""Of 255. JPEG's ripples and the grain of paper stay below this."""
_STRAY = 1 / 25
"""Of the longer side. Over a screenshot, a shorter mark by itself is a car or a crate."""


@dataclass(frozen=True)
class LineArt:
    """Dark lines on light paper, with the widths in pixels of the usual and the heavy ones."""

    colours: Pixels
    ink: Mask
    width: float
    heaviest: float
    over_screenshot: bool


def drawing_of(picture: Image.Image) -> LineArt:
    """Find the lines, in a copy of the picture that is shrunk if it is large."""
    colours = _on_paper(picture)
    widest = max(max(colours.shape) // 80, 15) | 1
    broad, fine = _contrast(colours, widest), _contrast(colours, 3)
    least, plain, plain_if_fine, grain = _thresholds(broad, fine)
    marks = _cores(broad, least)
    fill = _is_fill(colours, marks)
    ink = (marks & (~fill | (fine > least))) | _cores(fine, plain_if_fine)
    ink &= _beside(ink & ((broad > plain) | (fine > plain_if_fine)), 5)
    # An area filled black has swallowed its own outline.
    black = masks.open_mask(_brightest(colours) < 40, widest / 2)
    lines = ink | (black & _beside(~black, 7))
    if grain > _FAINTEST:
        lines = _without_strays(lines | (_is_pen(colours) & ~fill & (broad > grain)))
    return LineArt(colours, lines, *_widths(ink & lines), grain > _FAINTEST)


def _cores(contrast: Pixels, least: float) -> Mask:
    """Half of the strongest nearby is the true edge of a soft line, and is above JPEG's ripples."""
    return np.asarray((contrast > least) & (contrast > _dilate_pixels(contrast, 9) // 2))


def _beside(mask: Mask, side: int) -> Mask:
    return _dilate_pixels(mask.view(np.uint8), side) > 0


def _dilate_pixels(values: Pixels, side: int) -> Pixels:
    return np.asarray(cv2.dilate(values, np.ones((side, side), np.uint8)), np.uint8)


def _on_paper(picture: Image.Image) -> Pixels:
    picture = picture.reduce(math.ceil(math.sqrt(picture.width * picture.height / _MOST_PIXELS)))
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    colours = np.asarray(paper)
    if np.percentile(_brightest(colours[::4, ::4]), 85) > 90:
        return colours
    # Light lines on a dark ground: turn the lightness over and keep the hues.
    least = 255 - _brightest(255 - colours)
    return np.asarray(colours - least[..., None] + (255 - _brightest(colours))[..., None])


def _brightest(colours: Pixels) -> Pixels:
    return np.asarray(np.maximum(np.maximum(colours[..., 0], colours[..., 1]), colours[..., 2]))


def _contrast(colours: Pixels, side: int) -> Pixels:
    """How much darker than its surroundings, of 255, a stroke narrower than `side` is."""
    square = np.ones((side, side), np.uint8)
    around = np.asarray(cv2.morphologyEx(colours, cv2.MORPH_CLOSE, square), np.uint8)
    light = np.maximum(_brightest(around), 100)
    return np.asarray(
        cv2.divide(_brightest(np.subtract(around, colours)), light, scale=255), np.uint8
    )


def _thresholds(broad: Pixels, fine: Pixels) -> tuple[float, float, float, float]:
    """The contrast of what may be a line, of what surely is, and of what surely is a hairline.

    All rise with the fourth number, the grain of what lies beneath: blank paper, or a screenshot.
    """
    marks = broad[broad > _FAINTEST]
    if not len(marks):
        return 255, 255, 255, 0
    peak = float(np.percentile(marks, 99))
    # Blank paper round the board says nothing of what lies beneath its lines.
    away = (_dilate_pixels(broad, 7) <= 0.75 * peak) & masks.hull(broad > 0.75 * peak)
    if not away.any():
        return peak / 2, peak / 2, peak / 2, 0
    # Grain is everywhere, which grey lines among black ones are not.
    grain = float((np.percentile(broad[away], (80, 93)) * (3, 1)).min())
    fine_grain = float(np.percentile(fine[away], 99))
    least = max(min(3 * grain, peak * 0.55), peak / 5, _FAINTEST)
    plain = max(min(3.5 * grain, peak * 0.8), least)
    return least, plain, max(min(2.5 * fine_grain, plain), min(least, peak / 2.5)), grain


def _is_fill(colours: Pixels, ink: Mask) -> Mask:
    """Pixels in the colour of a fill. A narrow strait is still sea, and no line."""
    coarse = (colours >> 3).astype(np.uint16)
    shade = coarse[..., 0] << 10 | coarse[..., 1] << 5 | coarse[..., 2]
    broad = np.bincount(shade[::2, ::2][~ink[::2, ::2]], minlength=1 << 15) > ink.size / 4 / 50
    alike = np.zeros((32, 32, 32), bool)
    for fill in np.argwhere(broad.reshape(alike.shape)):
        alike[tuple(slice(max(part - 3, 0), part + 4) for part in fill)] = True
    red, green, blue = np.indices(alike.shape)
    alike |= (green > 13) & (green > blue + 4) & (green > red - 9)  # Greens and yellows.
    return np.asarray(alike.ravel()[shade] & (_brightest(colours) > 80))


def _is_pen(colours: Pixels) -> Mask:
    """A purer red or blue than screenshots have. Such a line need not be dark to be plain."""
    red, green, blue = np.moveaxis(colours, -1, 0)
    is_red = (red > 150) & (np.maximum(green, blue) < red // 5)
    return np.asarray(is_red | ((blue > 150) & (red < blue // 3) & (green < blue // 4 * 3)))


def _without_strays(ink: Mask) -> Mask:
    joined = _beside(ink, max(ink.shape) // 240 | 1)  # Dashes make one long mark.
    _, marks, boxes, _ = cv2.connectedComponentsWithStats(joined.view(np.uint8))
    lengths = boxes[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1)
    return np.asarray(ink & (lengths > _STRAY * max(ink.shape))[marks])


def _widths(ink: Mask) -> tuple[float, float]:
    if not ink.any():
        return 1.0, 1.0
    depth = masks.depth(ink)
    crest = depth[ink & (depth >= cv2.dilate(depth, np.ones((3, 3), np.uint8)))]
    return float(np.mean(crest)) * 2 - 0.5, float(np.percentile(crest, 90)) * 2
