"""Shapes in metres, x east and y south: curves and ragged outlines."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Polygon


def points(text: str) -> NDArray[np.float64]:
    """The points of a text such as "0 0, 4 1.5"."""
    return np.array([point.split() for point in text.split(",")], dtype=float)


def line(text: str) -> LineString:
    return LineString(points(text))


def curve(text: str, rounds: int = 3) -> LineString:
    """A smooth line between the first and last points, by Chaikin's corner cutting."""
    path = points(text)
    for _ in range(rounds):
        a, b = path[:-1], path[1:]
        cut = np.stack([0.75 * a + 0.25 * b, 0.25 * a + 0.75 * b], axis=1).reshape(-1, 2)
        path = np.vstack([path[:1], cut[1:-1], path[-1:]])
    return LineString(path)


def ragged(text: str) -> Polygon:
    """An outline worn as rock is. The wear depends on the place, so edits elsewhere keep it."""
    ring = Polygon(points(text)).buffer(-0.7).buffer(1.4).buffer(-0.7).simplify(0.25)
    x, y = shapely.get_coordinates(ring.segmentize(1.7))[:-1].T
    dx = 0.26 * np.sin(0.9 * x + 1.3 * y) + 0.17 * np.sin(2.3 * y - 1.7 * x)
    dy = 0.26 * np.sin(1.2 * x - 0.7 * y) + 0.17 * np.sin(2.1 * x + 1.9 * y)
    return Polygon(shapely.get_coordinates(Polygon(np.c_[x + dx, y + dy]).simplify(0.08)))
