"""Floors with open air beneath them, which stop only the lines that pass through."""

from collections.abc import Iterable
from threading import Lock

import numpy as np
import shapely

from mapkit.derive.walls import sight_walls_of
from mapkit.geometry.passages import through_its_mouths
from mapkit.geometry.raster import Mask, edges_of
from mapkit.geometry.shapes import Area, Floats
from mapkit.model import Map

_PREPARED = Lock()
"""GEOS indexes a prepared shape as it is used, and crashes if two threads do that at once."""


class Decks:
    """`floors` are areas at their heights, and `passages` are underpasses with their ceilings'.

    A wall that an underpass goes beneath still stands from its ceiling up.
    """

    def __init__(
        self,
        board: Map,
        floors: Iterable[tuple[float, Area]],
        passages: Iterable[tuple[float, shapely.Polygon]],
    ) -> None:
        self._floors, walls = list(floors), sight_walls_of(board)
        shapely.prepare([floor for _, floor in self._floors])
        self._lintels = [
            (start, end, ceiling, top)
            for ceiling, passage in passages
            for shape, top in walls
            if not (cut := shape & through_its_mouths(passage)).is_empty
            for start, end in zip(*edges_of([cut])[:2], strict=True)
        ]

    def clear(self, start: Floats, end: Floats) -> Mask:
        """Whether each line passes every deck. Ends are (xyz, line)."""
        clear = np.ones(start.shape[1], bool)
        for height, floor in self._floors:
            lines = np.flatnonzero((start[2] - height) * (end[2] - height) < 0)
            one, other = start[:, lines], end[:, lines]
            x, y, _ = one + (other - one) * (height - one[2]) / (other[2] - one[2])
            with _PREPARED:
                clear[lines[shapely.intersects_xy(floor, x, y)]] = False
        for post, other_post, low, high in self._lintels:
            # Where each line and the lintel cross, as shares of their lengths.
            (x, y), (dx, dy), (wx, wy) = (
                post[:, None] - start[:2],
                (end - start)[:2],
                other_post - post,
            )
            with np.errstate(all="ignore"):
                on_line, on_wall = np.array([x * wy - y * wx, x * dy - y * dx]) / (
                    dx * wy - dy * wx
                )
                z = start[2] + on_line * (end[2] - start[2])
            crosses = (np.abs(on_line - 0.5) <= 0.5) & (np.abs(on_wall - 0.5) <= 0.5)
            clear &= ~(crosses & (z > low) & (z < high))
        return clear
