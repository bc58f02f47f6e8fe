"""A grid of hexes: their names, their axial coordinates and their outlines."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely import Polygon

from mapkit.geometry.shapes import XY, Floats

Axial = tuple[int, int]

STEPS: tuple[Axial, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
"""From a hex to its six neighbours, in order round it."""

# With x = 3q and y = q + 2r, the centres and corners of flat hexes are all whole numbers.
_CORNERS = np.array([(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)])
_SIDE = 50.0
_MARGIN = 5.0


def hex_name(column: int, row: int) -> str:
    """A1 for (0, 0); after Z comes AA."""
    letters, left = "", column + 1
    while left:
        left, letter = divmod(left - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def hex_distance(a: Axial, b: Axial) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


@dataclass(frozen=True)
class HexGrid:
    """Hexes in columns and rows, cut to a hexagon if it has a radius, and centred in `frame`.

    A pointy grid is a flat one with x and y swapped, so both share one set of axial coordinates.
    """

    columns: int
    rows: int
    pointy: bool = False
    radius: int | None = None
    frame: tuple[float, float] | None = None

    @cached_property
    def cells(self) -> dict[str, Axial]:
        """Every hex by name, row by row."""
        middle = self._axial(self.columns // 2, self.rows // 2)
        return {
            hex_name(column, row): self._axial(column, row)
            for row in range(self.rows)
            for column in range(self.columns)
            if self.radius is None or hex_distance(self._axial(column, row), middle) <= self.radius
        }

    @cached_property
    def names(self) -> dict[Axial, str]:
        return {cell: name for name, cell in self.cells.items()}

    @cached_property
    def shapes(self) -> dict[str, Polygon]:
        """Every hex's outline in pixels. Neighbours share their corners exactly."""
        outlines = np.asarray(shapely.polygons(self._corners.round(2)))
        return dict(zip(self.cells, outlines, strict=True))

    @cached_property
    def centres(self) -> dict[str, XY]:
        middles = self._corners.mean(axis=1).tolist()
        return {name: (x, y) for name, (x, y) in zip(self.cells, middles, strict=True)}

    @property
    def side(self) -> float:
        return math.dist(self._corners[0, 0], self._corners[0, 1])

    def around(self, name: str) -> list[str]:
        q, r = self.cells[name]
        return [self.names[cell] for dq, dr in STEPS if (cell := (q + dq, r + dr)) in self.names]

    def _axial(self, column: int, row: int) -> Axial:
        across, down = (row, column) if self.pointy else (column, row)
        return across, down - across // 2

    @cached_property
    def _corners(self) -> Floats:
        centres = np.array([(3 * q, q + 2 * r) for q, r in self.cells.values()])
        corners: Floats = (centres[:, None] + _CORNERS) * (0.5, math.sqrt(3) / 2)
        corners = corners[..., ::-1] if self.pointy else corners
        corners = corners - corners.min(axis=(0, 1))
        if self.frame is None:
            return np.asarray(corners * _SIDE + _MARGIN)
        extent, frame = corners.max(axis=(0, 1)), np.array(self.frame)
        scale = (frame / extent).min()
        fitted: Floats = corners * scale + (frame - extent * scale) / 2
        return fitted
