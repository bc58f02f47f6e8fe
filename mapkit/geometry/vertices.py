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


def move_shared_vertex(
    shapes: Sequence[Area], start: XY, end: XY, tolerance: float
) -> dict[int, Area]:
    """By index, the shapes whose outlines pass through `start`, with a vertex at `end` instead."""
    return _with_corner(shapes, np.array(start), np.array([end], float), tolerance)


def remove_shared_vertex(shapes: Sequence[Area], vertex: XY, tolerance: float) -> dict[int, Area]:
    """By index, the shapes that have this vertex, without it. They may be invalid or empty."""
    return _with_corner(shapes, np.array(vertex), np.empty((0, 2)), tolerance)


def _with_corner(
    shapes: Sequence[Area], start: Floats, instead: Floats, tolerance: float
) -> dict[int, Area]:
    tree = shapely.STRtree(shapes)
    reach = _reach_at(tree, start, tolerance)

    def change(ring: Floats) -> Floats:
        edge, foot = _nearest_edge(ring, start)
        if _apart(foot, start) > reach:
            return ring
        # The new corner goes first, in place of the vertices within reach on either side of it.
        rest = np.roll(ring, -edge - 1, axis=0)
        far = np.flatnonzero(_apart(rest, start) > reach)
        if not len(far):
            return rest[:0]
        rest = rest[far[0] : far[-1] + 1]
        after, before = (_junctions(tree, ring, foot, end, tolerance) for end in rest[[0, -1]])
        after, before = (points[_apart(points, start) > reach] for points in (after, before))
        new = np.vstack([instead, after, rest, before[::-1]])
        return np.roll(new, -int(_apart(new, ring[0]).argmin()), axis=0)

    near = sorted(tree.query(Point(start), "dwithin", reach).tolist())
    changed = {index: _each_ring(shapes[index], change) for index in near}
    return {index: shape for index, shape in changed.items() if shape != shapes[index]}


def _junctions(
    tree: shapely.STRtree, ring: Floats, start: Floats, end: Floats, tolerance: float
) -> Floats:
    """Other shapes' vertices along one edge of a ring, in order.

    The edge has to bend at these, or it would swing away from the shapes that it borders.
    """
    found = []
    for point in _vertices_near(tree, LineString([start, end]), max(tolerance, HAIR)):
        _, foot = _nearest_edge(np.array([start, end]), point)
        is_new = min(_apart(foot, end), _apart(ring, point).min()) > HAIR
        if is_new and _apart(point, foot) <= _reach_at(tree, point, tolerance):
            found.append((float(_apart(foot, start)), *point))
    points = np.array(sorted(found)).reshape(-1, 3)[:, 1:]
    distinct: Floats = points[_apart(points, np.vstack([start, points])[:-1]) > HAIR]
    return distinct


def _reach_at(tree: shapely.STRtree, point: Floats, tolerance: float) -> float:
    """How near things must be to count as one: the tolerance at a crack, and a hair elsewhere."""
    outlines = shapely.boundary(tree.geometries[tree.query(Point(point), "dwithin", tolerance)])
    points = [Point(p) for p in (point, *_vertices_near(tree, Point(point), tolerance))]
    ways = (shapely.shortest_line(p, outline) for p in points for outline in outlines)
    between = [way.centroid for way in ways if HAIR < way.length <= tolerance]
    is_cracked = between and any(_is_crack(tree, p) for p in (*between, *points))
    return tolerance if is_cracked else HAIR


def _vertices_near(tree: shapely.STRtree, shape: Point | LineString, reach: float) -> Floats:
    others = tree.geometries[tree.query(shape, "dwithin", reach)]
    points = np.unique(shapely.get_coordinates(others), axis=0)
    near: Floats = points[shapely.dwithin(shape, shapely.points(points), reach)]
    return near


def _is_crack(tree: shapely.STRtree, middle: Point) -> bool:
    """Whether a point is in a gap or an overlap, rather than in one shape or on a border."""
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
