"""Giving a perspective still its camera, and moving the camera with the picture."""

from dataclasses import replace
from typing import Any

import numpy as np

from mapkit.geometry.shapes import Floats
from mapkit.geometry.transforms import transform_points
from mapkit.model import Camera, Map


def set_camera(board: Map, camera: Camera | None) -> Map:
    """Sight then comes from geometry. Without a camera, a still's zones say who sees whom."""
    if (camera is None) == (board.camera is None):
        return replace(board, camera=camera)
    sight = replace(board.sight, from_="geometry" if camera else "zones")
    return replace(board, camera=camera, sight=sight)


def middle_row_of(camera: Camera, size: tuple[float, float]) -> tuple[float, float, float, float]:
    """The ends of the screenshot's middle row, on a picture of this size."""
    return camera.middle_row or (0, size[1] / 2, size[0], size[1] / 2)


def record_middle_row(board: Map, size: tuple[float, float]) -> Map:
    """Before a crop or a turn, note where the lens was aimed and which way was level."""
    camera = board.camera
    return replace(board, camera=camera and replace(camera, middle_row=middle_row_of(camera, size)))


def move_camera(camera: Camera, matrix: Floats) -> Camera:
    def move(numbers: tuple[float, ...]) -> Any:
        points = transform_points(matrix, np.reshape(numbers, (-1, 2)))
        return tuple((points.round(2) + 0.0).ravel().tolist())

    ground, uprights = (tuple(map(move, part)) for part in (camera.ground, camera.uprights))
    return Camera(ground, uprights, camera.middle_row and move(camera.middle_row))
