"""Where people stand on a ground that is seen from above: not in a wall, and not in a pit."""

from collections.abc import Callable, Mapping

import numpy as np
import shapely

from mapkit.derive.sight.scene import Eyes
from mapkit.derive.sight.spots import SPOTS, spread_spots
from mapkit.derive.walls import pits_of, walls_of
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Area, Floats, Ints
from mapkit.model import Map

FloorAt = Callable[[Floats, Ints], Floats]
"""Given points and each one's index among the sorted region ids, their heights. NaN for none."""


def place_eyes(board: Map, floors: Mapping[str, Area], floor_at: FloorAt, eye: float) -> Eyes:
    """Eyes spread over the floor of each region, `eye` above it."""
    ids = sorted(floors)
    solids = [(shape, top) for shape, top in walls_of(board) if shapely.get_dimensions(shape) == 2]

    def standable(points: Floats, owner: Ints) -> Mask:
        floor = floor_at(points, owner)
        usable = np.isfinite(floor)
        for shape, top in [*solids, (pits_of(board), np.inf)]:
            left, upper, right, lower = shapely.bounds(shape)
            x, y = points.T
            near = np.flatnonzero((x >= left) & (x <= right) & (y >= upper) & (y <= lower))
            near = near[floor[near] + eye < top]
            usable[near[shapely.intersects_xy(shape, x[near], y[near])]] = False
        return usable

    spots = spread_spots([floors[id_] for id_ in ids], standable)
    found = np.flatnonzero(~np.isnan(spots[:, 0, 0]))
    heights = floor_at(spots[found].reshape(-1, 2), np.repeat(found, SPOTS)).reshape(-1, SPOTS, 1)
    return Eyes([ids[i] for i in found.tolist()], np.dstack([spots[found], heights + eye]))
