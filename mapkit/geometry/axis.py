"""A mirror or a half turn of the plane."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
import shapely
from shapely import Polygon

from mapkit.geometry.shapes import XY, Floats
from mapkit.geometry.transforms import shift, transform_points

_Shapes = TypeVar("_Shapes")
_FAR = 1e6
"""Pixels: further than any board reaches."""


@dataclass(frozen=True)
class Axis:
    """The line through `centre` and `toward`, or with no `toward` a half turn about `centre`."""

    centre: XY
    toward: XY | None = None

    @cached_property
    def _normal(self) -> Floats | None:
        if self.toward is None:
            return None
        along = np.subtract(self.toward, self.centre) / math.dist(self.toward, self.centre)
        return np.array([-along[1], along[0]])

    @cached_property
    def matrix(self) -> Floats:
        flip = np.eye(3)
        flip[:2, :2] -= 2 * (np.eye(2) if self._normal is None else np.outer(*[self._normal] * 2))
        return shift(*self.centre) @ flip @ shift(*np.negative(self.centre))

    def image(self, shapes: _Shapes) -> _Shapes:
        """Where a geometry goes, or an array of them. Shared vertices stay shared."""
        return shapely.transform(shapes, self._move)  # type: ignore[call-overload,no-any-return]

    def image_of_point(self, point: XY) -> XY:
        x, y = self._move(np.array(point, float)).tolist()
        return x, y

    def half(self, point: XY) -> Polygon:
        """The side that a point is on. A half turn has no line, so it is the half that faces it."""
        away = np.subtract(point, self.centre) + 1e-9
        if self._normal is not None:
            away = self._normal * math.copysign(1, away @ self._normal)
        away = away * _FAR / np.hypot(*away)
        side = away[::-1] * (-1, 1)
        return Polygon(self.centre + np.array([side, side + away, away - side, -side]))

    def _move(self, points: Floats) -> Floats:
        return transform_points(self.matrix, points).round(2) + 0.0
