"""A screenshot as ground to split: the level, and the edges that the picture shows in it."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import cv2
import numpy as np
import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from mapkit.errors import MapkitError
from mapkit.geometry import masks
from mapkit.geometry.masks import Field, Mask, Pixels
from mapkit.geometry.raster import masks_of
from mapkit.geometry.shapes import XY, Area
from mapkit.tracing.barriers import find_barriers, without_sills
from mapkit.tracing.screenshot import Screenshot
from mapkit.tracing.split import Ground
from mapkit.tracing.window import Window

_DIRECTIONS = 12
_REACH = 10
"""Pixels either way along which an edge must run straight to count in full."""


def ground_of_picture(
    shot: Screenshot, count: int, walls: Sequence[BaseGeometry], solids: Sequence[Area] = ()
) -> Ground:
    """The ground for about `count` regions, which stop at `walls` and keep out of `solids`."""
    window, inside = _frame(shot, count)
    with ThreadPoolExecutor(1) as meanwhile:
        reading = meanwhile.submit(_read_edges, shot, count)
        if solids:
            placed = shapely.transform(solids, lambda xy: (xy - window.origin) / window.scale)
            inside = inside & ~masks_of([shapely.union_all(placed)], inside.shape)[0]
            if not inside.any():
                cause = "endless cover and pits leave no ground to stand on"
                raise MapkitError(cause, "delete the one that lies over the level")
        inside = without_sills(inside, walls, window) if walls else inside
        barriers = find_barriers(walls, shot.lines.ledges, inside, window)
    colours, edges = reading.result()
    return Ground(window, inside.astype(np.int32), edges, barriers, colours)


@lru_cache(maxsize=1)
def _frame(shot: Screenshot, count: int) -> tuple[Window, Mask]:
    # Drawn lines give borders their exact places, so fewer pixels will do.
    window = Window.around(shot.level, shot.extent, count, 0.55 if shot.lines.walls else 1)
    level = Image.fromarray(shot.level).convert("L")
    return window, _resize_to_window(level, shot.extent, window) > 127


@lru_cache(maxsize=1)
def _read_edges(shot: Screenshot, count: int) -> tuple[Pixels, Field]:
    window, inside = _frame(shot, count)
    colours = _resize_to_window(shot.picture.convert("RGB"), shot.extent, window)
    return colours, _edges(colours, inside, bool(shot.lines.walls))


def _resize_to_window(image: Image.Image, extent: XY, window: Window) -> Pixels:
    size = np.tile(image.size, 2)
    left, top, right, bottom = np.minimum(window.box * size / np.tile(extent, 2), size)
    box = left, top, right, bottom
    return np.asarray(image.resize(window.size, Image.Resampling.BICUBIC, box, reducing_gap=2))


def _edges(colours: Pixels, inside: Mask, drawn: bool) -> Field:
    """Walls and ledges are long and straight, which the edges of clutter and foliage are not."""
    lab = cv2.cvtColor(colours, cv2.COLOR_RGB2Lab)
    steps = _strong(_steps(np.asarray(cv2.medianBlur(lab, 5), np.uint8)), inside, 93, 1.5)
    lines = 0 if drawn else _strong(_lines(colours.min(axis=2)), inside, 96, 0.1)
    return np.asarray(1 - (1 - 0.6 * steps) * (1 - lines), np.float32)


def _steps(lab: Pixels) -> Field:
    """Changes of colour. Lightness counts by its ratio, so that dark rooms show as sunlit ones."""
    smooth = masks.blur_field(lab.astype(np.float32), 1.2)
    smooth[..., 0] = 45 * np.log(smooth[..., 0] + 25)
    dx, dy = (cv2.Sobel(smooth, cv2.CV_32F, *order, scale=1 / 8) for order in ((1, 0), (0, 1)))
    xx, yy, xy = (
        masks.blur_field(np.einsum("ijk,ijk->ij", a, b), 4)
        for a, b in ((dx, dx), (dy, dy), (dx, dy))
    )
    agreement = np.hypot(xx - yy, 2 * xy) / (xx + yy + 1e-3)
    return np.asarray(np.sqrt(np.einsum("ijk->ij", dx * dx + dy * dy)) * agreement, np.float32)


def _lines(whiteness: Pixels) -> Field:
    """Thin light strokes that are too faint or few to be walls, such as kerbs and railings."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))
    beneath = cv2.morphologyEx(whiteness, cv2.MORPH_OPEN, disc).astype(np.float32)
    ridges = (whiteness - beneath) / (280 - beneath)
    along = []
    for angle in np.arange(_DIRECTIONS) * np.pi / _DIRECTIONS:
        step = np.round(np.array([np.cos(angle), np.sin(angle)]) * _REACH).astype(int)
        stroke = np.zeros((2 * _REACH + 1,) * 2, np.float32)
        cv2.line(stroke, (_REACH - step).tolist(), (_REACH + step).tolist(), [1.0])
        along.append(cv2.filter2D(ridges, -1, stroke / stroke.sum()))
    return np.asarray(np.max(along, axis=0) - np.mean(along, axis=0), np.float32)


def _strong(response: Field, inside: Mask, percentile: float, least: float) -> Field:
    """From 0 to 1, which the picture's stronger responses reach unless they are mere noise."""
    full = max(float(np.percentile(response[inside], percentile)), least) if inside.any() else 1
    return np.asarray(np.clip(response / full * 1.25 - 0.25, 0, 1), np.float32)
