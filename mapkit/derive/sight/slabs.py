"""Which lines miss a grid of cells that are each solid between two heights, decided exactly.

As in `terrain`, each line is halved again and again. A piece that is above or below everything
near it needs no more thought, and the last pieces, a cell long, are tested in each cell they cross.
"""

from itertools import pairwise

import numpy as np

from mapkit.derive.sight.terrain import halve_grid, spread_highest, values_under
from mapkit.geometry.raster import Grid, Mask
from mapkit.geometry.shapes import Floats, Ints

_LINES_AT_ONCE = 1 << 15
_HAIR = 1e-9


class Slabs:
    """Cells by [row, column]. One with nothing in it has a `top` of minus infinity."""

    def __init__(self, bottom: Grid, top: Grid) -> None:
        self._top, self._depth = top, np.where(top > -np.inf, -bottom, np.float32(-np.inf))
        floors = bottom[np.isfinite(bottom) & np.isfinite(top)]
        self._usual = float(np.median(floors)) if len(floors) else None
        self._highest, self._lowest = float(top.max()), -float(self._depth.max())
        self._bounds: list[tuple[Grid, Grid, int]] = []
        tops, depths, block = self._top, self._depth, 1
        for rank in range(max(top.shape).bit_length() + 2):
            if 2**rank > 4 * block:
                tops, depths, block = halve_grid(tops), halve_grid(depths), 2 * block
            reach = max(2**rank // (2 * block), 1)
            self._bounds.append((spread_highest(tops, reach), spread_highest(depths, reach), block))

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
        unsure = np.flatnonzero(clear & near)
        reach = np.maximum(np.abs(half[0]), np.abs(half[1])).take(unsure)
        ranks = np.maximum(np.frexp(2 * reach)[1], 0)
        for rank in np.flatnonzero(np.bincount(ranks)).tolist():
            lines = unsure[ranks == rank]
            self._trace(lines, middle.take(lines, axis=1), half, 1.0, rank, clear)
        return clear

    def _trace(
        self, line: Ints, middle: Floats, half: Floats, share: float, rank: int, clear: Mask
    ) -> None:
        """Pieces reach `share` of their line's `half` each way, and span at most 2**rank cells."""
        x, y, z = middle
        clear[line[self._solid(x, y, z, z)]] = False
        tops, depths, block = self._bounds[rank]
        rise, x, y = np.abs(half[2].take(line)) * share, x / block, y / block
        near = (values_under(tops, x, y) >= z - rise) & (values_under(depths, x, y) >= -z - rise)
        unsure = np.flatnonzero(near & clear.take(line))
        for begin in range(0, len(unsure), _LINES_AT_ONCE):
            some = unsure[begin : begin + _LINES_AT_ONCE]
            lines, middles = line.take(some), middle.take(some, axis=1)
            reach = half.take(lines, axis=1) * share
            if rank == 0:
                clear[lines[self._touches(middles - reach, 2 * reach)]] = False
            else:
                halves = np.concatenate([middles - reach / 2, middles + reach / 2], axis=1)
                self._trace(np.tile(lines, 2), halves, half, share / 2, rank - 1, clear)

    def _touches(self, start: Floats, span: Floats) -> Mask:
        """A piece crosses at most one edge on each axis, so it lies in at most three cells."""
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
