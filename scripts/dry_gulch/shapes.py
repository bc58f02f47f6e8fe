"""Shapes in metres, x east and y south: curves, ragged outlines and turned frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, radians, sin
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Point, Polygon

XY = tuple[float, float]
Field = NDArray[Any]
"""A value at each pixel."""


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


@dataclass(frozen=True)
class Frame:
    """Where a thing stands, and its turn in degrees clockwise. Its own x axis points ahead."""

    x: float
    y: float
    turn: float = 0.0

    def xy(self, u: float, v: float) -> XY:
        c, s = cos(radians(self.turn)), sin(radians(self.turn))
        return self.x + u * c - v * s, self.y + u * s + v * c

    def uv(self, x: Field, y: Field) -> tuple[Field, Field]:
        """The inverse of `xy`, for arrays."""
        c, s = cos(radians(self.turn)), sin(radians(self.turn))
        return (x - self.x) * c + (y - self.y) * s, (y - self.y) * c - (x - self.x) * s

    def at(self, u: float, v: float, turn: float = 0.0) -> "Frame":
        return Frame(*self.xy(u, v), self.turn + turn)

    def polygon(self, corners: Sequence[XY]) -> Polygon:
        return Polygon([self.xy(*corner) for corner in corners])

    def box(self, u0: float, v0: float, u1: float, v1: float, rounded: float = 0.0) -> Polygon:
        box = self.polygon([(u0, v0), (u1, v0), (u1, v1), (u0, v1)])
        return box.buffer(-rounded).buffer(rounded) if rounded else box

    def disc(self, u: float, v: float, radius: float) -> Polygon:
        return Point(self.xy(u, v)).buffer(radius)

    def line(self, *path: XY) -> LineString:
        return LineString([self.xy(*point) for point in path])


def along(path: LineString, spacing: float, start: float = 0.0) -> list[Frame]:
    """Evenly spaced frames that face along a line."""
    steps = np.arange(start, path.length - 0.05, spacing)
    here, ahead = (
        shapely.get_coordinates(shapely.line_interpolate_point(path, steps + by))
        for by in (0, 0.05)
    )
    turns = np.degrees(np.arctan2(*(ahead - here).T[::-1]))
    return [Frame(x, y, turn) for (x, y), turn in zip(here.tolist(), turns.tolist(), strict=True)]
