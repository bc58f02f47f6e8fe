"""A picture for a board that has only a heightmap."""

import cv2
import numpy as np
from PIL import Image

from mapkit.files.heightmaps import Heights
from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Field, Pixels
from mapkit.geometry.shapes import XY
from mapkit.tracing.window import Window

_LONGEST = 2400
# Greys only: green and yellow are for the printed elevations.
_LOW, _HIGH, _WALL = (164, 166, 172), (240, 236, 230), (72, 72, 80)


def shaded_relief(heights: Heights, extent: XY) -> Image.Image:
    """The ground lit from the top left, higher being lighter, and dark where it has no height.

    It has the shape of a board of this size, and pixels enough to print.
    """
    window = Window.over(extent, _LONGEST)
    values = window.heights(heights)
    known = np.isfinite(values)
    if not known.any():
        return Image.new("RGB", window.size, _WALL)
    low, high = np.percentile(values[known], (0.5, 99.5))
    rise = (patches.fill_nearest(values) - np.float32(low)) / np.float32(high - low or 1)
    sample = window.sample_width(heights)
    light = _hillshade(rise, sample) * _shelter(np.where(known, rise, rise + np.float32(0.5)))
    tone = np.clip(rise, 0, 1)
    channels: list[Pixels] = []
    for bottom, top, wall in zip(_LOW, _HIGH, _WALL, strict=True):
        shade = np.where(known, (bottom + (top - bottom) * tone) * light, wall)
        channels.append(shade.clip(0, 255).astype(np.uint8))
    return Image.fromarray(np.dstack(channels))


def _hillshade(rise: Field, sample: float) -> Field:
    smooth = masks.blur_field(rise, max(0.8, sample / 2))
    dx, dy = (cv2.Sobel(smooth, cv2.CV_32F, *order, scale=1 / 8) for order in ((1, 0), (0, 1)))
    facing = np.tanh((dx + dy) * (max(rise.shape) / 14))
    return np.asarray(1 + facing * np.where(facing > 0, np.float32(0.14), np.float32(0.36)))


def _shelter(rise: Field) -> Field:
    """Less light at the foot of a ledge or a wall, whichever way it faces."""
    above = masks.blur_field(rise, max(rise.shape) / 200) - rise
    return np.asarray(1 - 0.25 * np.tanh(5 * above.clip(0)), np.float32)
