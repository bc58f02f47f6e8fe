"""Which pixels of a drawing are its lines."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from mapkit.derive.tracing import masks
from mapkit.derive.tracing.masks import Mask, Pixels

_MOST_PIXELS = 9_000_000
_FAINTEST = 28
"""Of 255. JPEG's ripples and the grain of paper stay below this."""


@dataclass(frozen=True)
class Drawing:
    """Dark lines on light paper: its colours, its ink, and the usual line's width in pixels."""

    colours: Pixels
    ink: Mask
    width: float


def drawing_of(picture: Image.Image) -> Drawing:
    """Find the lines, in a copy of the picture that is shrunk if it is large."""
    colours = _on_paper(picture)
    contrast = _contrast(colours, max(max(colours.shape) // 80, 15) | 1)
    least = _threshold(contrast)
    # Half of the strongest nearby is the true edge of a soft line, and is above JPEG's ripples.
    strongest = cv2.dilate(contrast, np.ones((9, 9), np.uint8))
    ink = (contrast > least) & (contrast > strongest // 2)
    ink &= ~_is_fill(colours, ink) | (_contrast(colours, 3) > least)
    return Drawing(colours, ink, _width(ink))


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
    """How much of the light around it each pixel of a stroke narrower than `side` takes, out of 255."""
    around = np.asarray(cv2.morphologyEx(colours, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8)))
    light = np.maximum(_brightest(around), 100)
    return np.asarray(cv2.divide(_brightest(around - colours), light, scale=255), np.uint8)


def _threshold(contrast: Pixels) -> float:
    """Just above what lies under the lines, be that blank paper or a faded screenshot."""
    marks = contrast[contrast > _FAINTEST]
    if not len(marks):
        return 255
    half = float(np.percentile(marks, 95)) / 2
    away = cv2.dilate((contrast > half).view(np.uint8), np.ones((7, 7), np.uint8)) == 0
    grain = float(np.percentile(contrast[away], 93)) if away.any() else 0
    return max(min(4 * grain, half * 1.1), half / 2.5, _FAINTEST)


def _is_fill(colours: Pixels, ink: Mask) -> Mask:
    """Pixels in the colour of a broad fill. A narrow strait is still sea, and no line."""
    coarse = (colours >> 3).astype(np.uint16)
    shade = coarse[..., 0] << 10 | coarse[..., 1] << 5 | coarse[..., 2]
    broad = np.bincount(shade[::2, ::2][~ink[::2, ::2]], minlength=1 << 15) > ink.size / 4 / 50
    alike = np.zeros((32, 32, 32), bool)
    for fill in np.argwhere(broad.reshape(alike.shape)):
        alike[tuple(slice(max(part - 3, 0), part + 4) for part in fill)] = True
    return np.asarray(alike.ravel()[shade] & (_brightest(colours) > 80))


def _width(ink: Mask) -> float:
    depth = masks.depth(ink)
    crest = ink & (depth >= cv2.dilate(depth, np.ones((3, 3), np.uint8)))
    return float(np.median(depth[crest])) * 2 if crest.any() else 1.0
