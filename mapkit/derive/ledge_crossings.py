"""Border classes from painted elevations and walls, for a board with `ledges`."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.derive.walls import walls_of
from mapkit.game.graph import border_entries, border_lengths, neighbourhood_of
from mapkit.model import Border, Crossing, Map, Pair

_TOO_NARROW = 0.04
"""An opening that nobody fits through, in widths of the smaller region."""
_LEAST_REACH = 2.0
"""Pixels. A traced border may stray so far from its wall, whatever the tolerance."""


def crossings_from_ledges(board: Map, twos: Iterable[Pair] | None = None) -> dict[Pair, Crossing]:
    """Red where endless walls run all along, blue at a lower wall or a ledge, and else black."""
    walls, found = walls_of(board), {}
    shapes = np.array([shape for shape, _ in walls], object)
    tops, tree = np.array([top for _, top in walls]), shapely.STRtree(shapes)
    lines = neighbourhood_of(board).lines if walls else {}
    reach = max(board.tolerance, _LEAST_REACH)
    for a, b in border_lengths(board) if twos is None else twos:
        one, other = board.regions[a], board.regions[b]
        found[a, b] = Crossing.OPEN if one.elevation == other.elevation else Crossing.CLIMB
        if (line := lines.get((a, b))) is None:
            continue
        slit = max(reach, _TOO_NARROW * math.sqrt(min(one.shape.area, other.shape.area)))
        near = tree.query(line, "dwithin", reach)
        near = near[tops[near] > min(one.elevation, other.elevation)]
        if _run_along(tuple(shapes[near]), line, reach, slit):
            endless = _run_along(tuple(shapes[near[np.isinf(tops[near])]]), line, reach, slit)
            found[a, b] = Crossing.BLOCKED if endless else Crossing.CLIMB
    return found


def misclassed(board: Map, crossings: Mapping[Pair, Crossing]) -> dict[Pair, Crossing]:
    """Those of some classes that the board's borders lack, unless they are locked or apart.

    A red border that is also `opaque` is the designer's way to draw a wall, so it stays.
    """
    entries, drifted = border_entries(board), {}
    for two, crossing in crossings.items():
        entry = entries.get(two) or Border(two)
        is_wall = entry.opaque and entry.crossing is Crossing.BLOCKED
        if crossing != entry.crossing and not (is_wall or entry.apart or entry.locked):
            drifted[two] = crossing
    return drifted


@lru_cache(2048)
def _run_along(
    walls: tuple[BaseGeometry, ...], line: BaseGeometry, reach: float, slit: float
) -> bool:
    """Whether walls lie within `reach` of all but a slit of a line."""
    if not walls:
        return False
    left, top, right, bottom = line.bounds
    margin = 2 * reach
    near = shapely.clip_by_rect(walls, left - margin, top - margin, right + margin, bottom + margin)
    covered = shapely.union_all(shapely.buffer(near, reach + 1e-3, quad_segs=2))
    return bool(line.difference(covered).length <= min(slit, line.length / 4))
