"""Where a painted thing stands and which way it faces, with x east and y south."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, radians, sin
from typing import Any, cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import XY

Field = NDArray[Any]
"""A value at each pixel."""


@dataclass(frozen=True)
class Frame:
    """Where a thing stands, and its turn in degrees clockwise. Its own x axis points ahead."""

    x: float
    y: float
    turn: float = 0.0

    @classmethod
    def amid(cls, line: BaseGeometry) -> "Frame":
        """At the middle of a line, facing along it."""
        behind, middle, ahead = shapely.get_coordinates(
            line.interpolate([0.3, 0.5, 0.7], normalized=True)
        )
        return cls(
            float(middle[0]),
            float(middle[1]),
            float(np.degrees(np.arctan2(*(ahead - behind)[::-1]))),
        )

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
        return cast(Polygon, box.buffer(-rounded).buffer(rounded)) if rounded else box

    def disc(self, u: float, v: float, radius: float) -> Polygon:
        return cast(Polygon, Point(self.xy(u, v)).buffer(radius))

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
