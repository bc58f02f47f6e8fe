"""Border classes from painted elevations and walls, for a board with `ledges`."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.derive.walls import walls_of
from mapkit.game.graph import border_lengths, neighbourhood_of
from mapkit.geometry.lines import Lines
from mapkit.model import Crossing, Map, Pair

_BESIDE = 0.04
"""How far a wall may stray from a border that it runs along, in widths of the smaller region."""


def crossings_from_ledges(board: Map) -> dict[Pair, Crossing]:
    """Red where endless walls run all along, blue at a lower wall or a ledge, and else black."""
    walls, found = walls_of(board), {}
    shapes = np.array([shape for shape, _ in walls], object)
    tops, tree = np.array([top for _, top in walls]), shapely.STRtree(shapes)
    lines = neighbourhood_of(board).lines if walls else {}
    for a, b in border_lengths(board):
        one, other = board.regions[a], board.regions[b]
        found[a, b] = Crossing.OPEN if one.elevation == other.elevation else Crossing.CLIMB
        if (line := lines.get((a, b))) is None:
            continue
        reach = max(board.tolerance, _BESIDE * math.sqrt(min(one.shape.area, other.shape.area)))
        near = tree.query(line, "dwithin", reach)
        near = near[tops[near] > min(one.elevation, other.elevation)]
        if run_along(shapes[near], line, reach, board.tolerance):
            endless = run_along(shapes[near[np.isinf(tops[near])]], line, reach, board.tolerance)
            found[a, b] = Crossing.BLOCKED if endless else Crossing.CLIMB
    return found


def run_along(walls: Lines, line: BaseGeometry, reach: float, slit: float) -> bool:
    """Whether walls lie within `reach` beside all of a line. A door keeps its width."""
    if not len(walls):
        return False
    left, top, right, bottom = line.bounds
    margin = 2 * reach + 1
    near = shapely.clip_by_rect(walls, left - margin, top - margin, right + margin, bottom + margin)
    beside = shapely.buffer(near, reach, cap_style="flat", quad_segs=3)
    covered = shapely.union_all([*beside, *shapely.buffer(near, slit / 2 + 1e-3, quad_segs=2)])
    return bool(line.difference(covered).length <= min(reach, line.length / 4))
