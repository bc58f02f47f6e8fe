"""Maps of the plane as 3 × 3 matrices, which act on the column (x, y, 1)."""

import math
from typing import TypeVar

import numpy as np
import shapely
from numpy.typing import ArrayLike

from mapkit.geometry.shapes import Floats

_Shapes = TypeVar("_Shapes")


def scaling(x: float, y: float) -> Floats:
    return np.diag([x, y, 1.0])


def shift(x: float, y: float) -> Floats:
    return np.array([[1.0, 0, x], [0, 1, y], [0, 0, 1]])


def turn(degrees: float) -> Floats:
    """Clockwise about (0, 0), with y down. Quarter turns are exact."""
    cos, sin = (round(part(math.radians(degrees)), 12) for part in (math.cos, math.sin))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1.0]])


def corners(width: float, height: float) -> Floats:
    """A frame's corners, clockwise from the top left."""
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], float)


def transform_points(matrix: Floats, points: ArrayLike) -> Floats:
    """Where points of shape (..., 2) go."""
    images = np.asarray(points, float) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(images[..., :2] / images[..., 2:])


def transform_shapes(matrix: Floats, shapes: _Shapes) -> _Shapes:
    """Where a geometry goes, or an array of them."""
    return shapely.transform(shapes, lambda xy: transform_points(matrix, xy))  # type: ignore[call-overload,no-any-return]


def fit_transform(sources: ArrayLike, targets: ArrayLike) -> Floats | None:
    """The similarity through 2 pairs of points, affine map through 3, or homography nearest more.

    None if the points coincide or lie in a line, so that they fix no such map.
    """
    a, b = np.asarray(sources, float), np.asarray(targets, float)
    if len(a) == 2:
        a, b = (np.vstack([p, p[0] + (p[1] - p[0])[::-1] * (-1, 1)]) for p in (a, b))
    if not (a.std(axis=0).any() and b.std(axis=0).any()):
        return None
    # Centred and scaled alike, the equations are well conditioned whatever the units.
    to_a, to_b = (scaling(*[1 / p.std(axis=0).max()] * 2) @ shift(*-p.mean(axis=0)) for p in (a, b))
    (x, y), (u, v) = transform_points(to_a, a).T, transform_points(to_b, b).T
    one, zero = np.ones_like(x), np.zeros_like(x)
    equations = np.hstack(
        [
            [x, y, one, zero, zero, zero, -u * x, -u * y],
            [zero, zero, zero, x, y, one, -v * x, -v * y],
        ]
    ).T[:, : 6 if len(a) == 3 else 8]
    terms, _, rank, _ = np.linalg.lstsq(equations, np.concatenate([u, v]), rcond=1e-9)
    matrix = np.append(terms, [0, 0, 1] if len(a) == 3 else [1]).reshape(3, 3)
    folds = (np.column_stack([x, y, one]) @ matrix[2] <= 0).any()
    if rank < len(terms) or abs(np.linalg.det(matrix)) < 1e-9 or folds:
        return None
    return np.asarray(np.linalg.inv(to_b) @ matrix @ to_a)
