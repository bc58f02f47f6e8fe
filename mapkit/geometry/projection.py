"""A perspective view: from places in a level to the picture, and back onto a floor."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.raster import edges_of
from mapkit.geometry.shapes import Floats
from mapkit.geometry.transforms import transform_points, transform_shapes

_Shape = TypeVar("_Shape", bound=BaseGeometry)

_FARTHEST = 50
"""Ground this many times as far off as the camera's own rectangle counts as on the horizon."""


@dataclass(frozen=True, eq=False)
class Projection:
    """`matrix` is 3 × 4, from the plan's (x, y, height in elevations, 1) to picture pixels.

    Its last row gives depth, which is 1 at the rectangle that the camera was fitted to.
    """

    matrix: Floats

    def floor(self, height: float) -> Floats:
        """The 3 × 3 matrix from the plan at one height to the picture."""
        x, y, up, origin = self.matrix.T
        return np.column_stack([x, y, up * height + origin])

    def project(self, points: ArrayLike) -> Floats:
        """Where points of shape (..., xyz) are in the picture."""
        images = np.asarray(points, float) @ self.matrix[:, :3].T + self.matrix[:, 3]
        return np.asarray(images[..., :2] / images[..., 2:])

    def cast_points(self, points: ArrayLike, height: float) -> Floats:
        """The plan of picture points that show a floor at this height."""
        return transform_points(self._back(height), points)

    def cast_shape(self, shape: _Shape, height: float) -> _Shape:
        return transform_shapes(self._back(height), shape)

    def shows(self, points: ArrayLike, height: float) -> NDArray[np.bool_]:
        """Which picture points can show a floor at this height: those well below its horizon."""
        nearness = self._back(height)[2]
        return np.asarray(np.asarray(points, float) @ nearness[:2] + nearness[2] > 1 / _FARTHEST)

    def is_above(self, height: float) -> bool:
        """Whether the camera looks down on a floor at this height."""
        return bool(np.linalg.det(self.floor(height)) / np.linalg.det(self.floor(0)) > 0.02)

    def raise_points(self, feet: ArrayLike, height: float = 1) -> Floats:
        """Where the picture shows the points this high above some points of the ground."""
        return transform_points(self.floor(height) @ self._back(0), feet)

    def shadow(self, plan: BaseGeometry, top: float, height: float) -> BaseGeometry:
        """The part of a floor at `height` that a block up to `top` stands on or hides."""
        behind = self._back(height) @ self.floor(top)
        edges = np.stack(edges_of([plan])[:2], axis=1)
        corners = np.concatenate([edges, transform_points(behind, edges)], axis=1)
        sides = np.asarray(shapely.convex_hull(shapely.multipoints(corners)) if len(edges) else [])
        pieces = np.array([plan, shapely.make_valid(transform_shapes(behind, plan)), *sides])
        return shapely.union_all(pieces[shapely.area(pieces) > 0])

    def _back(self, height: float) -> Floats:
        return np.asarray(np.linalg.inv(self.floor(height)), float)
