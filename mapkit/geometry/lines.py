"""Sets of lines: joining them, and finding and bridging their loose ends."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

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


def ends_of(lines: Lines) -> Floats:
    """The first and last point of each line, as (line, end, xy)."""
    return shapely.get_coordinates(shapely.get_point(lines[:, None], [0, -1])).reshape(-1, 2, 2)


def free_ends(lines: Lines) -> NDArray[np.bool_]:
    """For (line, end), whether no other end lies on it."""
    _, spot, counts = np.unique(ends_of(lines) @ (1, 1j), return_inverse=True, return_counts=True)
    return np.asarray(counts[spot] == 1).reshape(-1, 2)


def bridge_ends(lines: Lines, targets: Lines, reach: float) -> Lines:
    """Short lines from each free end to the nearest of the targets that lies ahead of it."""
    bridges: dict[frozenset[tuple[float, ...]], LineString] = {}
    tree = shapely.STRtree(targets)
    for index, end in np.argwhere(free_ends(lines)) if len(lines) else ():
        line = lines[index].reverse() if end == 0 else lines[index]
        tip = np.array(line.coords[-1])
        heading = tip - substring(line, -min(reach / 2, line.length), line.length).coords[0]
        angles = np.arctan2(heading[1], heading[0]) + np.linspace(-1.6, 1.6, 9)
        fan = tip + reach * np.c_[np.cos(angles), np.sin(angles)]
        ahead = shapely.polygons(np.r_[[tip], fan])
        near = targets[tree.query(ahead, "intersects")]
        own = shapely.equals_exact(near, lines[index], 0)
        if not shapely.dwithin(near[~own], shapely.points(tip), 1e-6).any():
            seen = shapely.get_parts(shapely.intersection(near, ahead))
            seen = seen[shapely.distance(seen, shapely.points(tip)) > 1e-6]
            if len(seen):
                bridge = min(shapely.shortest_line(shapely.points(tip), seen), key=shapely.length)
                bridges[frozenset(map(tuple, np.round(bridge.coords, 3).tolist()))] = bridge
    return np.array(list(bridges.values()), object)
