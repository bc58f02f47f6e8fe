"""Cracks: strips with no height that are too narrow to be anything but a flaw in the heightmap."""

import numpy as np

from mapkit.files.heightmaps import Heights
from mapkit.geometry.raster import Mask
from mapkit.geometry.transforms import transform_points
from mapkit.model import Map

_ROUND_UP_TO = 32
"""Wider cracks are measured with a square, since a disc costs its area for every pixel."""


def crack_of(board: Map) -> float:
    return board.tolerance if board.sight.crack is None else board.sight.crack


def in_cells(heights: Heights, pixels: float) -> int:
    """How many whole cells of the heightmap fit in a length of the picture."""
    rows, columns = heights.values.shape
    cell = np.array([[0, 0], [1, 0], [0, 1]]) + np.array([columns, rows]) / 2
    corner, *sides = transform_points(np.asarray(np.linalg.inv(heights.matrix), float), cell)
    size = np.sqrt(abs(np.linalg.det(np.array(sides) - corner)))
    return min(int(pixels / size + 1e-6), max(rows, columns))


def without_cracks(void: Mask, cells: int) -> Mask:
    """A mask without the strips that are at most `cells` wide."""
    if not cells or not void.any():
        return void
    import cv2

    width = cells + 1
    y, x = np.ogrid[:width, :width]
    disc = np.hypot(x - cells / 2, y - cells / 2) <= width / 2
    brush = (disc | (width > _ROUND_UP_TO)).astype(np.uint8)
    # A brush of even width has no middle, so it must go back by the anchor opposite.
    core = cv2.erode(void.view(np.uint8), brush, anchor=(cells // 2,) * 2)
    wide = cv2.dilate(core, brush, anchor=(cells - cells // 2,) * 2)
    # A disc does not reach into the corners of a building.
    corners = cv2.dilate(wide, np.ones((3, 3), np.uint8), iterations=width // 4)
    return np.asarray(void & (corners > 0))
