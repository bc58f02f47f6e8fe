"""Which lines pass over a grid of flat-topped cells, decided exactly.

Each line is halved again and again. A piece whose middle is under the ground stops its line, and
one that is above the highest cell near it needs no more thought. The few pieces that are left when
they are a few cells long are tested at every cell edge that they cross.
"""

import numpy as np

from mapkit.geometry.raster import Grid, Mask
from mapkit.geometry.shapes import Floats, Ints

_SHORTEST = 1
"""The last pieces reach 2 to this power cells from their middles."""
_PIECES_AT_ONCE = 1 << 16


class Terrain:
    """Heights by [row, column]: infinite for an endless wall, minus that for nothing at all."""

    def __init__(self, heights: Grid) -> None:
        self._heights = heights
        self._ceilings: dict[int, tuple[Grid, int]] = {}
        blocks, block = halve_grid(heights), 2
        for rank in range(_SHORTEST, max(heights.shape).bit_length() + 1):
            if 2**rank > 2 * block:
                blocks, block = halve_grid(blocks), 2 * block
            self._ceilings[rank] = spread_highest(blocks, 2**rank // block), block

    def clear(self, start: Floats, end: Floats) -> Mask:
        """Whether no cell rises above each line. Ends are (xyz, line), above the grid's cells."""
        middle, half = (start + end) / 2, (end - start) / 2
        clear: Mask = values_under(self._heights, middle[0], middle[1]) <= middle[2]
        lines = np.flatnonzero(clear)
        reach = np.maximum(np.abs(half[0]), np.abs(half[1])).take(lines)
        ranks = np.maximum(np.frexp(reach)[1], _SHORTEST)
        for rank in np.flatnonzero(np.bincount(ranks)).tolist():
            some = lines[ranks == rank]
            self._trace(some, middle.take(some, axis=1), half, 1.0, rank, clear)
        return clear

    def _trace(
        self, line: Ints, middle: Floats, half: Floats, share: float, rank: int, clear: Mask
    ) -> None:
        """Pieces reach `share` of their line's `half` from their middles: at most 2**rank cells."""
        ceiling, block = self._ceilings[rank]
        lowest = middle[2] - np.abs(half[2].take(line)) * share
        near_ground = (
            values_under(ceiling, middle[0] * (1 / block), middle[1] * (1 / block)) > lowest
        )
        unsure = np.flatnonzero(near_ground & clear.take(line))
        for begin in range(0, len(unsure), _PIECES_AT_ONCE):
            some = unsure[begin : begin + _PIECES_AT_ONCE]
            lines, middles = line.take(some), middle.take(some, axis=1)
            if rank == _SHORTEST:
                clear[lines[self._touches(middles, half.take(lines, axis=1) * share)]] = False
                continue
            shift = half.take(lines, axis=1) * (share / 2)
            lines = np.concatenate([lines, lines])
            middles = np.concatenate([middles - shift, middles + shift], axis=1)
            clear[lines[values_under(self._heights, middles[0], middles[1]) > middles[2]]] = False
            self._trace(lines, middles, half, share / 2, rank - 1, clear)

    def _touches(self, middle: Floats, half: Floats) -> Mask:
        """A line is lowest over a cell where it enters or leaves, so test both sides of each edge.

        That also stops a line that runs through the very corner between two cells of a wall.
        """
        flat, strides = self._heights.reshape(-1), (1, self._heights.shape[1])
        touched = np.zeros(middle.shape[1], bool)
        for axis, other in ((0, 1), (1, 0)):
            # A piece that ends on an edge must test it however its ends were rounded.
            reach = np.abs(half[axis]) + 1e-9
            edge = np.ceil(middle[axis] - reach) + np.arange(2 * 2**_SHORTEST + 1)[:, None]
            crossed = (edge <= middle[axis] + reach) & (reach > 1e-8)
            share = (edge - middle[axis]) * crossed / np.copysign(reach - 5e-10, half[axis])
            beside = (middle[other] + share * half[other]).astype(np.intp)
            cell = edge.astype(np.intp) * strides[axis] + beside * strides[other]
            top = np.maximum(*(flat.take(c, mode="clip") for c in (cell, cell - strides[axis])))
            touched |= (crossed & (top > middle[2] + share * half[2])).any(axis=0)
        return touched


def values_under(grid: Grid, x: Floats, y: Floats) -> Grid:
    cell = y.astype(np.intp)
    cell *= grid.shape[1]
    cell += x.astype(np.intp)
    return grid.reshape(-1).take(cell, mode="clip")


def halve_grid(grid: Grid) -> Grid:
    """The highest of each 2 × 2 cells."""
    rows, columns = grid.shape
    tall = grid[::2].copy()
    np.maximum(tall[: rows // 2], grid[1::2], out=tall[: rows // 2])
    small = tall[:, ::2].copy()
    np.maximum(small[:, : columns // 2], tall[:, 1::2], out=small[:, : columns // 2])
    return small


def spread_highest(grid: Grid, reach: int) -> Grid:
    """The highest within `reach` cells of each."""
    for _ in range(reach):
        tall = grid.copy()
        np.maximum(tall[1:], grid[:-1], out=tall[1:])
        np.maximum(tall[:-1], grid[1:], out=tall[:-1])
        grid = tall.copy()
        np.maximum(grid[:, 1:], tall[:, :-1], out=grid[:, 1:])
        np.maximum(grid[:, :-1], tall[:, 1:], out=grid[:, :-1])
    return grid
