"""Where to cross a border, and the way across an area that need not be convex."""

from itertools import combinations

import numpy as np
import shapely
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import Area, Floats

_STOPS = 21
_MOST_CORNERS = 120


def best_crossing(border: BaseGeometry, a: Area, b: Area, room: float) -> tuple[LineString, float]:
    """A part of the border and a distance along it: near its middle, with `room` on both sides."""
    parts = sorted(shapely.get_parts(border), key=lambda part: -part.length)[:4]
    shares = sorted(np.linspace(0.05, 0.95, _STOPS), key=lambda share: abs(share - 0.5))
    stops = [(part, float(share * part.length)) for part in parts for share in shares]
    discs = shapely.buffer([part.interpolate(along) for part, along in stops], room, quad_segs=4)
    open_ = np.minimum(*(shapely.area(shapely.intersection(discs, side)) for side in (a, b)))
    return stops[int(np.argmax(open_ >= 0.8 * open_.max()))]


def way_within(area: Area, start: Floats, end: Floats, margin: float) -> list[Floats]:
    """The corners between two points of the shortest way that stays in the area.

    They keep `margin` from its edge where it is wide enough. With no such way, there are none.
    """
    import networkx as nx

    roomy = area.buffer(margin / 20)
    shapely.prepare(roomy)
    if roomy.covers(LineString([start, end])):
        return []
    for inset in (margin, margin / 3, 0):
        inner = area.buffer(-inset, join_style="mitre").simplify(margin / 20)
        corners = np.unique(shapely.get_coordinates(inner), axis=0)
        points = np.vstack([start, end, corners[:: 1 + len(corners) // _MOST_CORNERS]])
        pairs = np.array(list(combinations(range(len(points)), 2)))
        lines = np.asarray(shapely.linestrings(points[pairs]))
        clear = shapely.covers(roomy, lines)
        graph: nx.Graph[int] = nx.empty_graph(2)
        lengths = shapely.length(lines[clear])
        graph.add_weighted_edges_from(zip(*pairs[clear].T.tolist(), lengths, strict=True))
        if nx.has_path(graph, 0, 1):
            return [points[i] for i in nx.shortest_path(graph, 0, 1, weight="weight")[1:-1]]
    return []


def step_inside(area: Area, start: Floats, direction: Floats, reach: float) -> Floats:
    """A point `reach` from a border into the area, or half way over where that is narrower."""
    steps = start + np.linspace(0.1, 2, 20)[:, None] * reach * direction
    inside = [area.intersects(Point(step)) for step in steps]
    first = inside.index(True) if any(inside) else 0
    last = [*inside, False].index(False, first)
    return np.asarray(steps[max(first, (first + last) // 2 - 1)])
