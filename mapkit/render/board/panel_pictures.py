"""The pictures of all the panels as one, each cut to its own place."""

import math
import mmap
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops
from shapely import affinity

from mapkit.geometry.shapes import Area, Floats, repair_shape
from mapkit.render.backdrop import (
    Backdrop,
    Fade,
    PrintedPicture,
    Window,
    as_backdrop,
    kept_part,
    mask_of,
    pixels_in,
    tiles_of,
    whole_picture,
)
from mapkit.render.board.plan import Plan
from mapkit.render.panels.layout import pieces_of
from mapkit.render.scene import Box
from mapkit.workers import run_in_threads

_MOST_PIXELS = 60e6
_OUTWARDS = np.array([-1, -1, 1, 1])


class _Part(NamedTuple):
    """`crop` and `fade` are measured from the corner of the picture's `box`."""

    file: Path
    version: tuple[int, int]
    box: Box
    crop: Area
    fade: Fade | None

    @property
    def frame(self) -> Box:
        return 0.0, 0.0, self.box[2] - self.box[0], self.box[3] - self.box[1]


def panels_backdrop(plan: Plan, page: Box, *, faded: bool, dots: float | None) -> Backdrop:
    """At least one panel must have a picture."""
    return _compose(tuple(_parts(plan, faded)), page, dots)


def _parts(plan: Plan, faded: bool) -> Iterator[_Part]:
    for piece in pieces_of(plan.board).values():
        if piece.picture and piece.picture.is_file():
            x, y, width, height = (side * plan.scale for side in (*piece.shift, *piece.size))
            crop, stat = plan.on_paper(piece.crop), piece.picture.stat()
            ground = affinity.translate(repair_shape(plan.ground & crop), -x, -y)
            frame = (0.0, 0.0, width, height)
            kept = whole_picture(frame) if piece.is_still else kept_part(piece.picture, ground)
            yield _Part(
                piece.picture,
                (stat.st_mtime_ns, stat.st_size),
                (x, y, x + width, y + height),
                affinity.translate(crop, -x, -y),
                Fade(ground, kept) if faded and not ground.is_empty else None,
            )


@lru_cache(maxsize=1)
def _compose(parts: tuple[_Part, ...], page: Box, dots: float | None) -> Backdrop:
    width, height = page[2] - page[0], page[3] - page[1]
    most, whole = math.sqrt(_MOST_PIXELS / (width * height)), None
    for part in parts:
        picture = PrintedPicture(part.file, part.frame, part.fade, min(dots or most, most))
        if whole is None:
            fineness = min(picture.size[0] / part.frame[2], most)
            size = max(round(height * fineness), 1), max(round(width * fineness), 1)
            # It holds ink, so that blank paper is 0, and takes no memory while a picture is open.
            whole = np.ndarray((*size, 3), np.uint8, mmap.mmap(-1, 3 * math.prod(size)))
        _place(picture, part, whole, page)
        del picture  # Before the next is opened.
    assert whole is not None
    return as_backdrop(np.invert(whole, out=whole), page, sum(part.version[1] for part in parts))


def _place(picture: PrintedPicture, part: _Part, whole: NDArray[np.uint8], page: Box) -> None:
    """Add the ink of one panel's picture, within its crop."""
    dot, inside = whole.shape[1] / (page[2] - page[0]), mask_of(part.crop, picture.size, part.frame)
    corner = np.tile(np.subtract(part.box[:2], page[:2]), 2)
    scale = np.tile(np.divide(picture.size, part.frame[2:]), 2)
    # At one scale, as storeys are, pixels need only be moved.
    how = Image.Resampling.NEAREST if abs(scale[0] / dot - 1) < 1e-3 else Image.Resampling.BILINEAR

    def place(tile: Window) -> None:
        source = (np.divide(tile, dot) - corner) * scale
        window = _clip(source + 2 * _OUTWARDS, picture.size)
        least, most = (mask := inside.crop(window)).getextrema() or (0, 0)
        if most and (image := picture.crop(window)):
            if not least:
                image.paste((255, 255, 255), mask=ImageChops.invert(mask))
            under, extent = pixels_in(whole, tile), (source - window[:2] * 2).tolist()
            size = under.shape[1], under.shape[0]
            placed = image.transform(size, Image.Transform.EXTENT, extent, how, fillcolor="white")
            np.maximum(under, ~np.asarray(placed), out=under)

    bounds = (part.crop.bounds + corner) * dot + _OUTWARDS
    run_in_threads(place, tiles_of(_clip(bounds, whole.shape[1::-1])))


def _clip(box: Floats, size: tuple[int, ...]) -> Window:
    left, top, right, bottom = np.rint(box).clip(0, size * 2).astype(int).tolist()
    return left, top, right, bottom
