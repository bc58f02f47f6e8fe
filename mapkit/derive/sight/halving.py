"""Which lines pass through a grid of solid cells, decided exactly.

Each line is halved again and again. A piece whose middle is in something solid stops its line, and
one that is clear of every cell near it needs no more thought. The few pieces that are left when
they are very short are tested in each cell that they cross.

A piece of rank `r` reaches at most `2**r` cells from its middle, along either axis.
"""

from abc import ABC, abstractmethod

import numpy as np

from mapkit.geometry.raster import Grid, Mask
from mapkit.geometry.shapes import Floats, Ints

_PIECES_AT_ONCE = 1 << 16


class HalvingTracer(ABC):
    """Points are (xyz, piece), with x and y in cells. `half` leads from a middle to an end."""

    last_rank: int
    """Pieces of this rank are short enough for `_touches`."""

    @abstractmethod
    def _is_inside(self, points: Floats) -> Mask:
        """Which points are in something solid."""

    @abstractmethod
    def _is_near(self, middle: Floats, rise: Floats, rank: int) -> Mask:
        """Which pieces, each `rise` above and below its middle, might touch something solid."""

    @abstractmethod
    def _touches(self, middle: Floats, half: Floats) -> Mask:
        """Exactly which pieces of the last rank do."""

    def _trace_lines(self, lines: Ints, middle: Floats, half: Floats, clear: Mask) -> None:
        """Set `clear` to False for each of these lines that is stopped."""
        reach = np.maximum(np.abs(half[0]), np.abs(half[1])).take(lines)
        halvings = np.maximum(np.frexp(reach)[1] - self.last_rank, 0)
        for count in np.flatnonzero(np.bincount(halvings)).tolist():
            some = lines[halvings == count]
            self._trace(some, middle.take(some, axis=1), half, 1.0, self.last_rank + count, clear)

    def _trace(
        self, line: Ints, middle: Floats, half: Floats, share: float, rank: int, clear: Mask
    ) -> None:
        """Pieces reach `share` of their line's `half` from their middles."""
        near = self._is_near(middle, np.abs(half[2].take(line)) * share, rank)
        unsure = np.flatnonzero(near & clear.take(line))
        for begin in range(0, len(unsure), _PIECES_AT_ONCE):
            some = unsure[begin : begin + _PIECES_AT_ONCE]
            lines, middles = line.take(some), middle.take(some, axis=1)
            if rank == self.last_rank:
                clear[lines[self._touches(middles, half.take(lines, axis=1) * share)]] = False
                continue
            shift = half.take(lines, axis=1) * (share / 2)
            lines = np.concatenate([lines, lines])
            middles = np.concatenate([middles - shift, middles + shift], axis=1)
            clear[lines[self._is_inside(middles)]] = False
            self._trace(lines, middles, half, share / 2, rank - 1, clear)


class HighestNearby:
    """For each rank, a coarse grid of the highest value that a piece of that rank could meet."""

    def __init__(self, values: Grid, last_rank: int) -> None:
        self._grids: dict[int, tuple[Grid, int]] = {}
        block = 1
        for rank in range(last_rank, max(values.shape).bit_length() + 1):
            while block < 2 ** max(rank - 1, last_rank):
                values, block = _halve_grid(values), 2 * block
            self._grids[rank] = _spread_highest(values, max(int(2**rank) // block, 1)), block

    def around(self, middle: Floats, rank: int) -> Grid:
        grid, block = self._grids[rank]
        return values_under(grid, middle[0] * (1 / block), middle[1] * (1 / block))


def values_under(grid: Grid, x: Floats, y: Floats) -> Grid:
    cell = y.astype(np.intp)
    cell *= grid.shape[1]
    cell += x.astype(np.intp)
    return grid.reshape(-1).take(cell, mode="clip")


def _halve_grid(grid: Grid) -> Grid:
    """The highest of each 2 × 2 cells."""
    rows, columns = grid.shape
    tall = grid[::2].copy()
    np.maximum(tall[: rows // 2], grid[1::2], out=tall[: rows // 2])
    small = tall[:, ::2].copy()
    np.maximum(small[:, : columns // 2], tall[:, 1::2], out=small[:, : columns // 2])
    return small


def _spread_highest(grid: Grid, reach: int) -> Grid:
    """The highest within `reach` cells of each."""
    for _ in range(reach):
        tall = grid.copy()
        np.maximum(tall[1:], grid[:-1], out=tall[1:])
        np.maximum(tall[:-1], grid[1:], out=tall[:-1])
        grid = tall.copy()
        np.maximum(grid[:, 1:], tall[:, :-1], out=grid[:, 1:])
        np.maximum(grid[:, :-1], tall[:, 1:], out=grid[:, :-1])
    return grid
