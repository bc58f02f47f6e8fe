"""Redrawing borders as a designer would: along an edge where there is one, else straight."""

import numpy as np
import shapely
from shapely import LineString
from shapely.ops import substring

from mapkit.derive.tracing.masks import Field, Mask
from mapkit.derive.tracing.outlines import Arcs
from mapkit.geometry.shapes import Floats

_MOST_CORNERS = 40
_SAMPLES = (np.arange(48) + 0.5) / 48


def straightened(arcs: Arcs, cost: Field, ground: Mask, across: float) -> Arcs:
    """Shorten the arcs that have ground on both sides. `across` is a region's usual width."""
    arcs, reach = arcs.copy(), across / 4
    tree = shapely.STRtree(arcs.copy())
    for index in np.flatnonzero(_inland(arcs, ground) & ~shapely.is_closed(arcs)):
        arc = arcs[index]
        near = tree.query(arc, "dwithin", 2 * reach)
        others = arcs[near[near != index]]
        for corner in (across / 14, across / 50):
            line = _cheapest(_corners(arc), cost, corner)
            if line.hausdorff_distance(arc) <= reach and _is_clear(line, others):
                arcs[index] = line
                break
    return arcs


def _inland(arcs: Arcs, ground: Mask) -> Mask:
    """Whether there is ground on both sides of each arc's first step, which is along the grid."""
    middles = shapely.get_coordinates(shapely.line_interpolate_point(arcs, 0.5))
    padded = np.pad(ground, 1)
    one, other = (padded[*(middles + 1 + side).astype(np.intp).T[::-1]] for side in (-0.25, 0.25))
    return np.asarray(one & other)


def _corners(arc: LineString) -> Floats:
    tolerance = 0.8
    while len(points := shapely.get_coordinates(arc.simplify(tolerance))) > _MOST_CORNERS:
        tolerance *= 1.4
    return points


def _cheapest(points: Floats, cost: Field, corner: float) -> LineString:
    """The cheapest line from the first point to the last by way of any others, in order."""
    step = points[None, :] - points[:, None]
    along = points[:, None, None] + step[:, :, None] * _SAMPLES[:, None]
    x, y = (along[..., axis].astype(np.intp).clip(0, cost.shape[1 - axis] - 1) for axis in (0, 1))
    legs = cost[y, x].mean(axis=2) * np.hypot(step[..., 0], step[..., 1]) + corner
    spent, came_from = np.zeros(len(points)), [0]
    for end in range(1, len(points)):
        offers = spent[:end] + legs[:end, end]
        spent[end] = offers.min()
        came_from.append(int(offers.argmin()))
    path = [len(points) - 1]
    while path[-1]:
        path.append(came_from[path[-1]])
    return LineString(points[path[::-1]])


def _is_clear(line: LineString, others: Arcs) -> bool:
    """Whether it keeps off the other arcs, and leaves its junctions at no needle's angle."""
    for trim, room in ((0.1, 0.0), (8.0, 3.0)):
        if (
            line.length > 2 * trim
            and shapely.dwithin(substring(line, trim, -trim), others, room).any()
        ):
            return False
    return bool(line.is_simple)
