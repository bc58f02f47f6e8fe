"""Walls as exact segments, with the slits between them closed."""

from collections.abc import Iterable

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.derive.raster import edges_of
from mapkit.geometry.shapes import Floats, repair_shape
from mapkit.model import Map

Screen = tuple[BaseGeometry, float]
"""Lines or an area, and the height up to which they stand."""


def walls_of(board: Map) -> list[Screen]:
    return [
        (
            repair_shape(wall.shape) if shapely.get_dimensions(wall.shape) == 2 else wall.shape,
            np.inf if wall.top is None else wall.top,
        )
        for wall in board.walls.values()
    ]


def plugs(walls: list[Screen], beside: list[Screen], slit: float) -> list[Screen]:
    """Short walls across the gaps of at most `slit` that walls leave to each other or `beside`."""
    if not walls:
        return []
    screens = walls + beside
    parts, owner = shapely.get_parts([shape for shape, _ in screens], return_index=True)
    tops = np.array([top for _, top in screens])[owner]
    mine = np.flatnonzero(owner < len(walls))
    first, last = shapely.get_point(parts[mine], 0), shapely.get_point(parts[mine], -1)
    # Two walls can come close more than once, and one wall can all but meet itself.
    probes, of = np.r_[parts[mine], first, last], np.tile(mine, 3)
    probe, part = shapely.STRtree(parts).query(probes, "dwithin", slit + 1e-6)
    closed = np.flatnonzero(shapely.dwithin(first, last, slit + 1e-6))
    near, far = np.r_[probes[probe], first[closed]], np.r_[parts[part], last[closed]]
    gaps = np.asarray(shapely.shortest_line(near, far))
    heights = np.r_[np.minimum(tops[of[probe]], tops[part]), tops[mine[closed]]]
    real = shapely.length(gaps) > 0
    return list(zip(gaps[real], heights[real].tolist(), strict=True))


def segments_of(screens: Iterable[Screen]) -> tuple[Floats, Floats, Floats]:
    """The start, end and top of every segment."""
    found = list(screens)
    start, end, owner = edges_of([shape for shape, _ in found])
    return start, end, np.array([top for _, top in found], float)[owner]
