"""Which lines miss a grid of cells that are each solid between two heights."""

from itertools import pairwise

import numpy as np

from mapkit.derive.sight.halving import HalvingTracer, HighestNearby, values_under
from mapkit.geometry.raster import Grid, Mask
from mapkit.geometry.shapes import Floats

_HAIR = 1e-9


class Slabs(HalvingTracer):
    """Cells by [row, column]. One with nothing in it has a `top` of minus infinity."""

    last_rank = -1

    def __init__(self, bottom: Grid, top: Grid) -> None:
        self._top, self._depth = top, np.where(top > -np.inf, -bottom, np.float32(-np.inf))
        floors = bottom[np.isfinite(bottom) & np.isfinite(top)]
        self._usual = float(np.median(floors)) if len(floors) else None
        self._highest, self._lowest = float(top.max()), -float(self._depth.max())
        self._tops = HighestNearby(self._top, self.last_rank)
        self._depths = HighestNearby(self._depth, self.last_rank)

    def clear(self, start: Floats, end: Floats) -> Mask:
        """Whether each line misses every cell's solid part. Ends are (xyz, line), in cells."""
        middle, half = (start + end) / 2, (end - start) / 2
        clear, rise = np.ones(start.shape[1], bool), np.abs(half[2])
        if self._usual is not None:
            # Most lines between storeys end in a floor, and one look at its height shows that.
            share = np.divide(self._usual - middle[2], half[2], np.zeros_like(rise), where=rise > 0)
            x, y, z = middle + half * share.clip(-1, 1)
            clear = ~self._solid(x, y, z - _HAIR, z + _HAIR)
        near = (middle[2] - rise <= self._highest) & (middle[2] + rise >= self._lowest)
        self._trace_lines(np.flatnonzero(clear & near), middle, half, clear)
        return clear

    def _is_inside(self, points: Floats) -> Mask:
        x, y, z = points
        return self._solid(x, y, z, z)

    def _is_near(self, middle: Floats, rise: Floats, rank: int) -> Mask:
        top, depth = self._tops.around(middle, rank), self._depths.around(middle, rank)
        return np.asarray((top >= middle[2] - rise) & (depth >= -middle[2] - rise))

    def _touches(self, middle: Floats, half: Floats) -> Mask:
        """A piece crosses at most one edge on each axis, so it lies in at most three cells."""
        start, span = middle - half, 2 * half
        edges = np.floor(np.maximum(start[:2], start[:2] + span[:2]))
        cuts = np.divide(edges - start[:2], span[:2], np.zeros_like(edges), where=span[:2] != 0)
        ends = [0.0, *np.sort(cuts.clip(0, 1), axis=0), 1.0]
        touched = np.zeros(start.shape[1], bool)
        for enter, leave in pairwise(ends):
            x, y = start[:2] + span[:2] * (enter + leave) / 2
            one, other = start[2] + span[2] * enter, start[2] + span[2] * leave
            touched |= self._solid(x, y, np.minimum(one, other), np.maximum(one, other))
        return touched

    def _solid(self, x: Floats, y: Floats, low: Floats, high: Floats) -> Mask:
        return (values_under(self._top, x, y) >= low) & (values_under(self._depth, x, y) >= -high)
