"""Sets of lines: joining them, and finding and bridging their loose ends."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.raster import edges_of
from mapkit.geometry.shapes import GRID, Floats

Lines = NDArray[np.object_]


def merge_lines(lines: Lines) -> Lines:
    """Join the lines that meet end to end with no third."""
    if not len(lines):
        return lines
    return np.asarray(shapely.get_parts(shapely.line_merge(shapely.multilinestrings(lines))))


def lines_without(lines: BaseGeometry, area: BaseGeometry, shortest: float = 1.0) -> BaseGeometry:
    """What is left of some lines outside an area, on the grid, without stubs."""
    left = shapely.set_precision(shapely.set_precision(lines.difference(area), GRID), 0)
    parts = merge_lines(shapely.get_parts(left)) if not left.is_empty else ()
    kept = [part for part in parts if part.length >= shortest]
    return kept[0] if len(kept) == 1 else shapely.MultiLineString(kept)


def longest_straight(lines: BaseGeometry) -> shapely.LineString:
    start, end, _ = edges_of([lines])
    longest = np.hypot(*(end - start).T).argmax()
    return shapely.LineString([start[longest], end[longest]])


def faces_of(lines: Sequence[BaseGeometry] | Lines, grid: float = GRID) -> Lines:
    """The polygons that some lines enclose, on a grid."""
    noded = shapely.set_precision(shapely.union_all(lines, grid_size=grid), 0)
    return np.asarray(shapely.get_parts(shapely.polygonize(shapely.get_parts(noded))))


def ends_of(lines: Lines) -> Floats:
    """The first and last point of each line, as (line, end, xy)."""
    return shapely.get_coordinates(shapely.get_point(lines[:, None], [0, -1])).reshape(-1, 2, 2)


def free_ends(lines: Lines) -> NDArray[np.bool_]:
    """For (line, end), whether no other end lies on it."""
    _, spot, counts = np.unique(ends_of(lines) @ (1, 1j), return_inverse=True, return_counts=True)
    return np.asarray(counts[spot] == 1).reshape(-1, 2)


def bridge_ends(lines: Lines, targets: Lines, reach: float) -> Lines:
    """Short lines from each free end to the nearest of the targets that lies ahead of it."""
    index, end = np.nonzero(free_ends(lines)) if len(lines) else np.empty((2, 0), np.intp)
    if not len(index):
        return np.empty(0, object)
    tips = ends_of(lines)[index, end]
    back = np.minimum(reach / 2, shapely.length(lines[index])) * np.where(end, -1, 1)
    heading = tips - shapely.get_coordinates(shapely.line_interpolate_point(lines[index], back))
    angles = np.arctan2(heading[:, 1:], heading[:, :1]) + np.linspace(-1.6, 1.6, 9)
    fans = tips[:, None] + reach * np.stack([np.cos(angles), np.sin(angles)], axis=2)
    ahead = np.asarray(shapely.polygons(np.concatenate([tips[:, None], fans], axis=1)))
    points, tree = np.asarray(shapely.points(tips)), shapely.STRtree(targets)
    tip, target = tree.query(points, "dwithin", 1e-6)
    joined = tip[~shapely.equals_exact(targets[target], lines[index[tip]], 0)]
    loose = np.setdiff1d(np.arange(len(tips)), joined)
    # A hair further on, a fan no longer touches the line that it springs from.
    hair = 1e-4 * (fans[:, 4] - tips) / reach
    clear = shapely.polygons(np.concatenate([(tips + hair)[:, None], fans], axis=1)[loose])
    tip, target = tree.query(clear, "intersects")
    within = shapely.intersection(targets[target], ahead[loose[tip]])
    seen, of = shapely.get_parts(within, return_index=True)
    tip = loose[tip[of]]
    away = shapely.distance(seen, points[tip])
    order = np.lexsort((away, tip))
    order = order[away[order] > 1e-6]
    nearest = order[np.unique(tip[order], return_index=True)[1]]
    bridges = shapely.shortest_line(points[tip[nearest]], seen[nearest])
    # Two ends that face each other find the same bridge.
    once = {
        frozenset(map(tuple, two)): n for n, two in enumerate(ends_of(bridges).round(3).tolist())
    }
    return np.asarray(bridges[list(once.values())])
