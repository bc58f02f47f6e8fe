"""What is read from a screenshot once, however often it is traced: its level and its lines."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Lock

import cv2
import numpy as np
import shapely
from PIL import Image

from mapkit.errors import MapkitError
from mapkit.files.pictures import open_picture
from mapkit.geometry import masks
from mapkit.geometry.masks import Mask
from mapkit.geometry.shapes import XY
from mapkit.tracing.foreground import level_mask
from mapkit.tracing.linework.finding import Linework, find_linework

_LONGEST = 5400
"""Pixels. The finest lines of a larger picture still show at this size."""
_KEPT = 2000
_SMALL = 0.15
_READING = Lock()


@dataclass(frozen=True, eq=False)
class Screenshot:
    """A small copy of the picture and a mask of its level, both stretched over `extent`."""

    picture: Image.Image
    level: Mask
    lines: Linework
    extent: XY


def read_screenshot(path: Path, extent: XY) -> Screenshot:
    stamp = (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None
    with _READING:
        return _read(path, extent, stamp)


@lru_cache(maxsize=2)
def _read(path: Path, extent: XY, _stamp: object) -> Screenshot:
    picture = open_picture(path, _LONGEST)
    small = picture.reduce(max(max(picture.size) // _KEPT, 1))
    level = level_mask(small)
    if not level.any():
        raise MapkitError("the picture is all transparent", "import one that shows the level")
    lines = find_linework(picture, level, extent)
    if (
        level.mean() < _SMALL
    ):  # Perhaps only the furniture of a plain floor was taken for the level.
        everywhere = find_linework(picture, np.ones_like(level), extent)
        if _length(everywhere) > 2 * _length(lines):
            level, lines = np.ones_like(level), everywhere
    if (fitted := _fit_to_outline(level, small, lines, extent)) is not level:
        level, lines = fitted, find_linework(picture, fitted, extent)
    return Screenshot(small, level, lines, extent)


def _length(lines: Linework) -> float:
    return sum(wall.length for wall in lines.walls)


def _fit_to_outline(level: Mask, picture: Image.Image, lines: Linework, extent: XY) -> Mask:
    """A plan's floor may be the colour of its paper. Its level is then what its walls enclose."""
    if not lines.walls or _SMALL < level.mean() < 0.9:
        return level
    scale, drawn = np.divide(level.shape[::-1], extent), np.zeros(level.shape, np.uint8)
    paths = [(shapely.get_coordinates(line) * scale).astype(np.int32) for line in lines.walls]
    cv2.polylines(drawn, paths, False, 1, 2)
    doorway = max(level.shape) / 30
    beyond = masks.pieces(np.pad(masks.distance_to(drawn > 0) > doorway, 1, constant_values=True))
    outside = (beyond == beyond[0, 0])[1:-1, 1:-1]
    enclosed = masks.distance_to(outside) > doorway if outside.any() else level
    enclosed = masks.open_mask(enclosed, 4)
    if enclosed.mean() < 0.1:
        return level
    if level[enclosed].mean() < 0.3:
        return enclosed
    grey = np.asarray(picture.convert("L").resize(level.shape[::-1]))[outside].astype(int)
    is_paper = outside.any() and (np.abs(grey - np.median(grey)) < 6).mean() > 0.6
    return enclosed if is_paper and level[outside].mean() > 0.9 else level
