"""Finding room for boxes in an area, by trying every place at once on a half-millimetre grid."""

import copy
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import XY, Floats, polygons
from mapkit.render.scene import Box, paths

CELL = 0.5


class Seams(NamedTuple):
    """Lines that labels keep off: if they can, or always if they are `folds`."""

    lines: Sequence[LineString] = ()
    folds: bool = False


class Room:
    """The free cells within a window. The grid is the same everywhere, whatever the window."""

    def __init__(self, window: Box, *, free: bool = False) -> None:
        self.left, self.top = (math.floor(side / CELL) - 1 for side in window[:2])
        right, bottom = (math.ceil(side / CELL) + 1 for side in window[2:])
        self._image = Image.new("L", (right - self.left, bottom - self.top), int(not free))
        self._draw = ImageDraw.Draw(self._image)
        self._sums: NDArray[np.int32] | None = None

    def paint(self, area: BaseGeometry, *, free: bool) -> "Room":
        """Free or take an area. Its holes get the opposite."""
        for polygon in sorted(polygons(area), key=lambda part: -part.envelope.area):
            for number, (points, _) in enumerate(paths(polygon)):
                self._draw.polygon(self._cells(points), int(free == bool(number)))
        self._sums = None
        return self

    def take_lines(self, lines: BaseGeometry, reach: float) -> "Room":
        """Take the ground within `reach` of lines, or of an area's outline."""
        radius = reach / CELL
        for points, closed in paths(lines):
            cells = self._cells(np.vstack([points, points[:1]]) if closed else points)
            self._draw.line(cells, 1, round(2 * radius))
            for x, y in zip(cells[::2], cells[1::2], strict=True):
                self._draw.ellipse((x - radius + 1, y - radius + 1, x + radius, y + radius), 1)
        self._sums = None
        return self

    def without(self, lines: Iterable[BaseGeometry], reach: float) -> "Room":
        """A copy, with the ground near some lines taken."""
        room = copy.copy(self)
        room._image = self._image.copy()
        room._draw = ImageDraw.Draw(room._image)
        for line in lines:
            room.take_lines(line, reach)
        return room

    def take_boxes(self, boxes: Iterable[Box]) -> "Room":
        for box in boxes:
            left, top, right, bottom = _span(box)
            corners = left - self.left, top - self.top, right - self.left - 1, bottom - self.top - 1
            self._draw.rectangle(corners, 1)
        self._sums = None
        return self

    def places(self, boxes: Sequence[Box], among: Box | None = None) -> NDArray[np.bool_]:
        """For each corner of the grid, whether all the boxes are free when measured from it.

        It is quicker to ask only of those corners that are `among` some.
        """
        if self._sums is None:
            self._sums = np.zeros((self._image.height + 1, self._image.width + 1), np.int32)
            self._sums[1:, 1:] = np.asarray(self._image).cumsum(0, np.int32).cumsum(1)
        sums, spans = self._sums, [_span(box) for box in boxes]
        found = np.zeros(sums.shape, bool)
        x0, y0 = (max(0, *(-span[axis] for span in spans)) for axis in (0, 1))
        x1, y1 = (sums.shape[3 - axis] - max(0, *(s[axis] for s in spans)) for axis in (2, 3))
        if among:
            left, top, right, bottom = _span(among)
            x0, x1 = max(x0, left - self.left), min(x1, right + 1 - self.left)
            y0, y1 = max(y0, top - self.top), min(y1, bottom + 1 - self.top)
        if x0 < x1 and y0 < y1:
            found[y0:y1, x0:x1] = True
            for left, top, right, bottom in spans:
                strip = sums[y0 + bottom : y1 + bottom] - sums[y0 + top : y1 + top]
                found[y0:y1, x0:x1] &= (
                    strip[:, x0 + right : x1 + right] == strip[:, x0 + left : x1 + left]
                )
        return found

    def away_from(self, others: Iterable[Box], box: Box) -> NDArray[np.bool_]:
        """For each corner of the grid, whether a box measured from it misses some others."""
        x = (np.arange(self._image.width + 1) + self.left) * CELL
        y = (np.arange(self._image.height + 1)[:, None] + self.top) * CELL
        found = np.ones((len(y), len(x)), bool)
        for left, top, right, bottom in others:
            beside = (x + box[2] <= left) | (x + box[0] >= right)
            found &= beside | (y + box[3] <= top) | (y + box[1] >= bottom)
        return found

    def nearest(self, places: NDArray[np.bool_], to: XY, count: int = 1) -> list[XY]:
        """The nearest of some places to a point. Several are spread over the nearer ones."""
        if not places.any():
            return []
        x, y = self._find_points(places)
        away = (x - round(to[0], 3)) ** 2 + (y - round(to[1], 3)) ** 2
        if count == 1:
            chosen = away.argmin(axis=0, keepdims=True)
        else:
            chosen = np.argsort(away, kind="stable")[:: max(len(away) // count // 2, 1)][:count]
        return list(zip(x[chosen].tolist(), y[chosen].tolist(), strict=True))

    def bounds_of(self, places: NDArray[np.bool_]) -> Box:
        x, y = self._find_points(places)
        return x.min(), y.min(), x.max(), y.max()

    def _find_points(self, places: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        found = np.flatnonzero(places)
        rows = found // places.shape[1]
        return (found - rows * places.shape[1] + self.left) * CELL, (rows + self.top) * CELL

    def _cells(self, points: NDArray[np.float64]) -> list[int]:
        cells = np.floor(points / CELL).clip(-1e6, 1e6) - (self.left, self.top)
        return cells.astype(int).ravel().tolist()  # type: ignore[no-any-return]


def _span(box: Box) -> tuple[int, int, int, int]:
    left, top, right, bottom = (side / CELL for side in box)
    return math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)
