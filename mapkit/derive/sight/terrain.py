"""Which lines pass over a grid of flat-topped cells."""

import numpy as np

from mapkit.derive.sight.halving import HalvingTracer, HighestNearby, values_under
from mapkit.geometry.raster import Grid, Mask
from mapkit.geometry.shapes import Floats


class Terrain(HalvingTracer):
    """Heights by [row, column]: infinite for an endless wall, minus that for nothing at all."""

    last_rank = 1

    def __init__(self, heights: Grid) -> None:
        self._heights = heights
        self._highest = HighestNearby(heights, self.last_rank)

    def clear(self, start: Floats, end: Floats) -> Mask:
        """Whether no cell rises above each line. Ends are (xyz, line), above the grid's cells."""
        middle, half = (start + end) / 2, (end - start) / 2
        clear: Mask = values_under(self._heights, middle[0], middle[1]) <= middle[2]
        self._trace_lines(np.flatnonzero(clear), middle, half, clear)
        return clear

    def _is_inside(self, points: Floats) -> Mask:
        return np.asarray(values_under(self._heights, points[0], points[1]) > points[2])

    def _is_near(self, middle: Floats, rise: Floats, rank: int) -> Mask:
        return np.asarray(self._highest.around(middle, rank) > middle[2] - rise)

    def _touches(self, middle: Floats, half: Floats) -> Mask:
        """A line is lowest over a cell where it enters or leaves, so test both sides of each edge.

        That also stops a line that runs through the very corner between two cells of a wall.
        """
        flat, strides = self._heights.reshape(-1), (1, self._heights.shape[1])
        touched = np.zeros(middle.shape[1], bool)
        for axis, other in ((0, 1), (1, 0)):
            # A piece that ends on an edge must test it however its ends were rounded.
            reach = np.abs(half[axis]) + 1e-9
            edge = np.ceil(middle[axis] - reach) + np.arange(2 * 2**self.last_rank + 1)[:, None]
            crossed = (edge <= middle[axis] + reach) & (reach > 1e-8)
            share = (edge - middle[axis]) * crossed / np.copysign(reach - 5e-10, half[axis])
            beside = (middle[other] + share * half[other]).astype(np.intp)
            cell = edge.astype(np.intp) * strides[axis] + beside * strides[other]
            top = np.maximum(*(flat.take(c, mode="clip") for c in (cell, cell - strides[axis])))
            touched |= (crossed & (top > middle[2] + share * half[2])).any(axis=0)
        return touched
