"""Vertices that shapes share: adding, moving and removing one in all of them at once.

Borders need not be exact. Outlines with nothing but a crack between them, which is a gap or an
overlap within the tolerance, are treated as one line.
"""

from collections.abc import Callable, Sequence

import numpy as np
import shapely
from shapely import LineString, Point, Polygon

from mapkit.geometry.shapes import GRID, XY, Area, Floats, area_of, polygons

HAIR = 1.5 * GRID
"""Pixels. Rounding to the grid moves a point off its line by less than this."""


def on_grid(points: Floats | Sequence[XY]) -> Floats:
    rounded: Floats = np.round(np.asarray(points, float) / GRID) / (1 / GRID)
    return rounded


def with_vertices(shape: Area, points: Floats, reach: float = HAIR) -> Area:
    """The shape with a vertex at each of the points that lie within reach of its outline."""
    near = points[shapely.dwithin(shape.boundary, shapely.points(points), reach)]

    def add(ring: Floats) -> Floats:
        for point in near:
            edge, foot = _nearest_edge(ring, point)
            if _apart(foot, point) <= reach and _apart(ring, point).min() > HAIR:
                ring = np.insert(ring, edge + 1, point, axis=0)
        return ring

    welded = _each_ring(shape, add) if len(near) else shape
    return welded if welded.is_valid and welded != shape else shape


def moved(shapes: Sequence[Area], start: XY, end: XY, tolerance: float) -> dict[int, Area]:
    """By index, the shapes whose outlines pass through `start`, with a vertex at `end` instead."""
    return _with_corner(shapes, np.array(start), np.array([end], float), tolerance)


def removed(shapes: Sequence[Area], vertex: XY, tolerance: float) -> dict[int, Area]:
    """By index, the shapes that have this vertex, without it. They may be invalid or empty."""
    return _with_corner(shapes, np.array(vertex), np.empty((0, 2)), tolerance)


def _with_corner(
    shapes: Sequence[Area], start: Floats, instead: Floats, tolerance: float
) -> dict[int, Area]:
    tree, reach = shapely.STRtree(shapes), max(tolerance, HAIR)

    def change(ring: Floats) -> Floats:
        edge, foot = _nearest_edge(ring, start)
        if _apart(foot, start) > reach or not _only_a_crack(tree, start, foot):
            return ring
        corner = int(_apart(ring, start).argmin())
        if _apart(ring[corner], start) > reach or not _only_a_crack(tree, start, ring[corner]):
            ring, corner = np.insert(ring, edge + 1, foot, axis=0), edge + 1
        ring = np.roll(ring, -corner, axis=0)
        after = _junctions(tree, ring, ring[1], reach)
        before = _junctions(tree, ring, ring[-1], reach)[::-1]
        return np.roll(np.vstack([instead, after, ring[1:], before]), corner, axis=0)

    near = tree.query(Point(start), "dwithin", reach).tolist()
    outlines = {
        i: shapes[i] for i in sorted(near) if shapes[i].boundary.dwithin(Point(start), reach)
    }
    changed = {index: _each_ring(shape, change) for index, shape in outlines.items()}
    return {index: shape for index, shape in changed.items() if shape != shapes[index]}


def _junctions(tree: shapely.STRtree, ring: Floats, end: Floats, reach: float) -> Floats:
    """Other shapes' vertices along the edge from a ring's first vertex, nearest that first.

    The edge has to bend at these, or it would swing away from the shapes that it borders.
    """
    start, edge = ring[0], LineString([ring[0], end])
    others = tree.geometries[tree.query(edge, "dwithin", reach)]
    points = np.unique(shapely.get_coordinates(others), axis=0)
    points = points[shapely.dwithin(edge, shapely.points(points), reach)]
    found = []
    for point in points:
        _, foot = _nearest_edge(np.array([start, end]), point)
        follows = _apart(point, start) <= reach and _only_a_crack(tree, point, start)
        inner = min(_apart(foot, start), _apart(foot, end), _apart(ring, point).min()) > HAIR
        if inner and not follows and _only_a_crack(tree, point, foot):
            found.append((float(_apart(foot, start)), *point))
    return np.array(sorted(found)).reshape(-1, 3)[:, 1:]


def _only_a_crack(tree: shapely.STRtree, a: Floats, b: Floats) -> bool:
    """Whether two points near each other have a gap or an overlap between them, not a shape."""
    if _apart(a, b) <= HAIR:
        return True
    middle = Point((a + b) / 2)
    near = tree.geometries[tree.query(middle, "dwithin", HAIR / 2)]
    on = int(shapely.dwithin(shapely.boundary(near), middle, HAIR / 2).sum())
    inside = len(near) - on
    return not len(near) or inside > 1 or (inside == 1 and on > 0)


def _each_ring(shape: Area, change: Callable[[Floats], Floats]) -> Area:
    """`change` gets and gives rings without their closing point. Under three points is no ring."""
    parts = []
    for part in polygons(shape):
        shell, *holes = (
            _distinct(change(shapely.get_coordinates(ring)[:-1]))
            for ring in (part.exterior, *part.interiors)
        )
        if len(shell) > 2:
            parts.append(Polygon(shell, [hole for hole in holes if len(hole) > 2]))
    return area_of(parts)


def _distinct(ring: Floats) -> Floats:
    kept: Floats = ring[(ring != np.roll(ring, 1, axis=0)).any(axis=1)]
    return kept


def _nearest_edge(ring: Floats, point: Floats) -> tuple[int, Floats]:
    """The index of the vertex that starts the nearest edge, and the nearest point on that edge."""
    step = np.roll(ring, -1, axis=0) - ring
    share = ((point - ring) * step).sum(axis=1) / np.maximum((step * step).sum(axis=1), 1e-18)
    feet = ring + step * np.clip(share, 0, 1)[:, None]
    edge = int(_apart(feet, point).argmin())
    return edge, feet[edge]


def _apart(a: Floats, b: Floats) -> Floats:
    distance: Floats = np.linalg.norm(a - b, axis=-1)
    return distance
