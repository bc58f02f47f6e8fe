"""Giving a perspective still its camera, and moving the camera with the picture."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from mapkit.edits.on_panel import edit_panel
from mapkit.geometry.shapes import Floats
from mapkit.geometry.transforms import transform_points
from mapkit.model import Camera, Map
from mapkit.model.ground_kind import GroundKind
from mapkit.model.panels import panel_maps
from mapkit.model.settings import CameraBox


def set_camera(board: Map, camera: Camera) -> Map:
    """With a picture's first camera, sight comes from geometry."""
    sight = board.sight if board.camera else replace(board.sight, from_="geometry")
    return replace(board, camera=camera, camera_box=None, sight=sight)


def remove_camera(board: Map, panel: str | None) -> Map:
    """If that leaves the board no geometry to trust, its zones say who sees whom.

    A storey with no camera of its own has the main picture's, so it is that which goes.
    """
    if board.storey(panel) and not board.panels[panel or ""].camera:
        panel = None
    remove = partial(replace, camera=None, camera_box=None)
    return settle_sight_source(board, edit_panel(board, panel, remove))


def settle_sight_source(before: Map, after: Map) -> Map:
    """A board that has lost its last camera, and has no other geometry, goes by its zones."""
    had_one = any(alone.camera for alone in panel_maps(before).values())
    grounds = {alone.ground for alone in panel_maps(after).values()}
    if not had_one or grounds != {GroundKind.PAINTED}:
        return after
    return replace(after, sight=replace(after.sight, from_="zones"))


def middle_row_of(camera: Camera, size: tuple[float, float]) -> tuple[float, float, float, float]:
    """The ends of the screenshot's middle row, on a picture of this size."""
    return camera.middle_row or (0, size[1] / 2, size[0], size[1] / 2)


def record_middle_row(board: Map, size: tuple[float, float]) -> Map:
    """Before a crop or a turn, note where the lens was aimed and which way was level."""
    camera = board.camera
    return replace(board, camera=camera and replace(camera, middle_row=middle_row_of(camera, size)))


def move_camera(camera: Camera, matrix: Floats) -> Camera:
    move = partial(_move_points, matrix)
    ground, uprights = (tuple(map(move, part)) for part in (camera.ground, camera.uprights))
    row = camera.middle_row and move(camera.middle_row)
    return replace(camera, ground=ground, uprights=uprights, middle_row=row)


def move_camera_box(box: CameraBox, matrix: Floats) -> CameraBox:
    move = partial(_move_points, matrix)
    corners: Any = tuple((corner[0], *move(corner[1:])) for corner in box.corners)
    return replace(box, corners=corners, uprights=tuple(map(move, box.uprights)))


def _move_points(matrix: Floats, numbers: tuple[float, ...]) -> Any:
    points = transform_points(matrix, np.reshape(numbers, (-1, 2)))
    return tuple((points.round(2) + 0.0).ravel().tolist())
