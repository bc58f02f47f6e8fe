"""The one grid of cells on which all the storeys of a board are compared."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from mapkit.files.heightmaps import Heights
from mapkit.geometry.raster import Grid, Mask, edges_of, runs_of
from mapkit.geometry.shapes import XY, Floats
from mapkit.geometry.transforms import transform_points

_MOST_CELLS = 1600
"""The most cells along the longer side of the grid. A larger board gets larger cells."""
_MARGIN = 16
NOBODY = -1

Owners = NDArray[np.int32]
"""For each cell, an index among some areas, or `NOBODY`."""


@dataclass(frozen=True)
class Cells:
    """`size` is a cell's side in picture pixels, and `shape` the rows and columns."""

    corner: XY
    size: float
    shape: tuple[int, int]

    @classmethod
    def covering(cls, areas: Sequence[BaseGeometry], heightmaps: Iterable[Heights]) -> "Cells":
        """As fine as the finest heightmap, or as the picture, within a limit."""
        bounds = np.nan_to_num(shapely.total_bounds(areas)).reshape(2, 2)
        sizes = [1 / math.sqrt(abs(np.linalg.det(one.matrix[:2, :2]))) for one in heightmaps]
        size = min(sizes, default=1.0)
        size *= max(math.ceil(np.ptp(bounds, axis=0).max() / _MOST_CELLS / size), 1)
        first, last = np.floor(bounds[0] / size) - _MARGIN, np.ceil(bounds[1] / size) + _MARGIN
        columns, rows = (last - first).astype(int).tolist()
        return cls((first[0] * size, first[1] * size), size, (rows, columns))

    @property
    def matrix(self) -> Floats:
        """From picture pixels to cells."""
        x, y = self.corner
        return np.asarray(np.array([[1, 0, -x], [0, 1, -y], [0, 0, self.size]]) / self.size)

    def count(self, pixels: float) -> int:
        """How many whole cells fit in a length."""
        return min(int(pixels / self.size + 1e-6), max(self.shape))

    def centre(self, row: float, column: float) -> XY:
        x, y = self.corner
        return x + (column + 0.5) * self.size, y + (row + 0.5) * self.size

    def sample(self, heights: Heights) -> Grid:
        found = np.empty(self.shape, np.float32)
        x = self.corner[0] + (np.arange(self.shape[1]) + 0.5) * self.size
        for top in range(0, self.shape[0], 128):
            rows = np.arange(top, min(top + 128, self.shape[0]))[:, None]
            y = self.corner[1] + (rows + 0.5) * self.size
            found[top : top + 128] = heights.at(np.dstack(np.broadcast_arrays(x, y)))
        return found

    def owners(self, areas: Sequence[BaseGeometry]) -> Owners:
        """Which valid area each cell's centre is in. Of two, it is the later."""
        found = np.full(self.shape, NOBODY, np.int32)
        if areas:
            runs = runs_of(self._placed(areas), self.shape)
            parts = (part.tolist() for part in (runs.owner, runs.row, runs.start, runs.stop))
            for owner, row, start, stop in zip(*parts, strict=True):
                found[row, start:stop] = owner
        return found

    def under(self, shapes: Sequence[BaseGeometry]) -> Mask:
        """The cells in some areas or on some lines. A line leaves no gap between two corners."""
        found = self.owners([shape for shape in shapes if shapely.get_dimensions(shape) == 2]) >= 0
        frame = (-1, -1, self.shape[1] + 1, self.shape[0] + 1)
        start, end, _ = edges_of(shapely.clip_by_rect(self._placed(shapes), *frame))
        for one, other in np.floor(np.stack([start, end], axis=1)).astype(int).tolist():
            cv2.line(found.view(np.uint8), one, other, 1, lineType=cv2.LINE_4)
        return found

    def _placed(self, shapes: Sequence[BaseGeometry]) -> NDArray[np.object_]:
        array = np.array(shapes, dtype=object)
        return shapely.transform(array, lambda points: transform_points(self.matrix, points))


def nearest_values(values: Grid, known: Mask) -> Grid:
    """For each cell, the value of the nearest known one. There must be one."""
    _, nearest = cv2.distanceTransformWithLabels(
        (~known).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    labels = np.asarray(nearest, np.int32)
    by_label = np.zeros(int(labels.max()) + 1, np.float32)
    by_label[labels[known]] = values[known]
    return np.asarray(by_label[labels])
