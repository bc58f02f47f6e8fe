"""Joining the opposite edges of a map that wraps round, as a map of the world does."""

from collections.abc import Sequence

import numpy as np
import shapely

from mapkit.geometry.shapes import repair_shape
from mapkit.model import Map, Pair, pair

_SHORTEST = 3
"""Regions that face each other for no more tolerances than this only meet at a corner."""


def find_pairs_across_edges(board: Map, axes: Sequence[int]) -> list[Pair]:
    """The regions that would be neighbours if the board were rolled up along these axes."""
    ids, reach = list(board.regions), max(board.tolerance, 1)
    shapes = np.array([repair_shape(region.shape) for region in board.regions.values()])
    bounds, tree, found = shapely.total_bounds(shapes), shapely.STRtree(shapes), set()
    for axis in axes:
        shift = np.eye(2)[axis] * (bounds[2 + axis] - bounds[axis])
        rolled = shapely.transform(shapes, shift.__add__)
        for a, b in tree.query(rolled, "dwithin", reach).T.tolist():
            shared = rolled[a].boundary & shapes[b].buffer(reach)
            if a != b and shared.length > _SHORTEST * reach:
                found.add(pair(ids[a], ids[b]))
    return sorted(found)
