"""What is read from a screenshot once, however often it is traced: its level and its lines."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from threading import Lock

import numpy as np
import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from mapkit.errors import MapkitError
from mapkit.files.pictures import open_picture
from mapkit.geometry import masks
from mapkit.geometry.masks import Mask
from mapkit.geometry.raster import masks_of
from mapkit.geometry.shapes import XY, repair_shape
from mapkit.tracing.foreground import level_mask
from mapkit.tracing.linework.finding import Linework, find_linework
from mapkit.tracing.plans import SMALL, level_of_plan, without_doors

_LONGEST = 5400
"""Pixels. The finest lines of a larger picture still show at this size."""
_KEPT = 2000
_WIDEST_LINE = 1 / 100
"""Of the picture's longer side. A layer with little that is wider holds only lines."""
_READING = Lock()


@dataclass(frozen=True, eq=False)
class Screenshot:
    """A small copy of the picture and a mask of its level, both stretched over `extent`.

    The `pits` are those that clues have pointed out. They are no part of the level.
    """

    picture: Image.Image
    level: Mask
    lines: Linework
    extent: XY
    pits: tuple[shapely.Polygon, ...] = ()

    def pixel_at(self, x: float, y: float) -> tuple[int, int]:
        """The column and row of the mask that are nearest to a point on the board."""
        size = np.array(self.level.shape[::-1])
        column, row = np.clip(np.multiply((x, y), size) // self.extent, 0, size - 1)
        return int(column), int(row)

    def mask_of(self, area: BaseGeometry) -> Mask:
        """The pixels of the mask that an area on the board covers."""
        scale = np.divide(self.level.shape[::-1], self.extent)
        placed = shapely.transform(repair_shape(area), lambda xy: xy * scale)
        return np.asarray(masks_of([placed], self.level.shape)[0])


def read_screenshot(path: Path, extent: XY) -> Screenshot:
    stamp = (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None
    with _READING:
        return _read(path, extent, stamp)


@lru_cache(maxsize=2)
def _read(path: Path, extent: XY, _stamp: object) -> Screenshot:
    picture, is_line_layer = _with_ground(open_picture(path, _LONGEST))
    picture = picture.convert("RGB") if is_line_layer else picture
    small = _reduce(picture, max(max(picture.size) // _KEPT, 1))
    level = level_mask(small)
    if not level.any():
        raise MapkitError("the picture is all transparent", "import one that shows the level")
    lines = find_linework(picture, level, extent)
    if level.mean() < SMALL:
        everywhere = find_linework(picture, np.ones_like(level), extent)
        if _length(everywhere) > 2 * _length(lines):
            level, lines = np.ones_like(level), everywhere
    if (fitted := level_of_plan(level, small, lines.walls, extent)) is not level:
        level, lines = fitted, find_linework(picture, fitted, extent)
        lines = replace(lines, walls=without_doors(lines.walls, level, extent))
    return Screenshot(small, level, lines, extent)


def _with_ground(picture: Image.Image) -> tuple[Image.Image, bool]:
    """The picture with a known colour where it is clear, and whether it is only a layer of lines.

    What a file holds beneath its clear pixels is chance. A level that is cut out gets the colour
    of its floor there, so that its outline is a line like any other. Lines alone get paper.
    """
    if picture.mode != "RGBA" or picture.getchannel("A").getextrema() == (255, 255):
        return picture, False
    pixels = np.asarray(masks.shrunk(picture, _KEPT))
    opaque = pixels[..., 3] > 127
    if not opaque.any():
        return picture, False
    broad = masks.open_mask(opaque, max(opaque.shape) * _WIDEST_LINE)
    is_line_layer = bool(broad.sum() < opaque.sum() / 5)
    usual = np.median(pixels[opaque][::7, :3], axis=0).astype(int)
    colour = np.full(3, 0 if usual.min() > 170 else 255) if is_line_layer else usual
    grounded = Image.new("RGB", picture.size, tuple(colour.tolist()))
    grounded.paste(picture, mask=picture)
    grounded.putalpha(picture.getchannel("A"))
    return grounded, is_line_layer


def _reduce(picture: Image.Image, times: int) -> Image.Image:
    """With transparency, band by band, since Pillow would turn the clear pixels black."""
    if picture.mode == "RGB":
        return picture.reduce(times)
    return Image.merge(picture.mode, [band.reduce(times) for band in picture.split()])


def _length(lines: Linework) -> float:
    return sum(wall.length for wall in lines.walls)
