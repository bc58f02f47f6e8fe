"""The black borders that players would not expect to be open: ramps, and doors in walls."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import shapely
from shapely import LineString

from mapkit.game.graph import Graph, border_entries, neighbourhood_of
from mapkit.geometry.lines import longest_straight, merge_lines
from mapkit.geometry.shapes import repair_shape
from mapkit.model import Crossing, Map, Pair

_LEAST_WALLED = 0.5
"""A border has a door if walls run along this share of it, or along any of one that is locked."""


@dataclass(frozen=True)
class Opening:
    """A stretch of border with no wall on it. `between` has the lower region first, and that
    lies on the side of (-dy, dx). `rise` is 0 for a door.
    """

    between: Pair
    line: LineString
    rise: int


def find_openings(board: Map) -> Iterator[Opening]:
    walls = list(board.walls.values())
    tree = shapely.STRtree([wall.shape for wall in walls])
    reach = max(board.tolerance, 2.0)
    classed, outlines = border_entries(board), cache(lambda: neighbourhood_of(board).lines)
    for edge in Graph(board).edges:
        # Hexes of any elevation are open to each other unless the map says otherwise.
        is_usual = not board.kind.has_own_shapes and edge.between not in classed
        if edge.link or edge.crossing is not Crossing.OPEN or is_usual:
            continue
        low, high = sorted(edge.between, key=lambda id_: board.regions[id_].elevation)
        rise = board.rise(low, high)
        if not (rise or walls) or not (border := outlines().get((low, high))):
            continue
        near = [walls[n] for n in tree.query(border, "dwithin", reach)]
        # A gap between two heaps of cover is no door, but stairs keep clear of cover too.
        near = [wall for wall in near if rise or not wall.shape.area]
        along = [w.shape.buffer(reach) for w in near if w.panel == board.regions[low].panel]
        free = border.difference(shapely.union_all(along)) if along else border
        is_locked = edge.between in classed and classed[edge.between].locked
        least = 4 * reach if is_locked else _LEAST_WALLED * border.length
        if not rise and border.length - free.length < least:
            continue
        if along and free.length <= 2 * reach:  # The wall is whole, and sight passes it here.
            free = longest_straight(border)
        gaps = merge_lines(shapely.get_parts(free))
        for gap in gaps[shapely.length(gaps) >= 0.5 * shapely.length(gaps).max()]:
            yield Opening((low, high), _with_region_on_left(gap, board, low), rise)


def _with_region_on_left(line: LineString, board: Map, id_: str) -> LineString:
    """Merging lines loses their direction."""
    behind, ahead = shapely.get_coordinates(line.interpolate([0.45, 0.55], normalized=True))
    across = (ahead - behind)[::-1] * (-1, 1)
    sides = shapely.points((ahead + behind) / 2 + np.array([across, -across]))
    left, right = shapely.distance(sides, repair_shape(board.regions[id_].shape))
    return line if left <= right else line.reverse()
