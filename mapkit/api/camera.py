"""Fitting a perspective still's camera with a wire box, and seeing the board from above."""

from dataclasses import dataclass, field, replace

import numpy as np
from shapely.geometry.base import BaseGeometry

from mapkit.derive.footings import describe_misplaced, foot_of
from mapkit.derive.plan import HIDDEN, camera_of, check_in_view, plan_of
from mapkit.edits.camera import middle_row_of, set_camera
from mapkit.files.pictures import board_size
from mapkit.geometry.camera import CameraError, Line, check_rectangle
from mapkit.geometry.projection import Projection
from mapkit.geometry.shapes import Floats
from mapkit.geometry.transforms import transform_shapes, turn
from mapkit.geometry.wire_box import WireBox, complete_box, ground_guides
from mapkit.model import Camera, Map, Region
from mapkit.model.settings import CameraBox

_CLOSE_ENOUGH = 0.002
"""An upright that misses by less than this share of the picture's width is not worth naming."""


@dataclass(frozen=True, eq=False)
class BoxFit:
    """How a wire box fits. `camera` is None until it is enough, and while it is at fault.

    `raising` is the 3 × 3 matrix from a point of the ground to the point one level above it.
    `worst` is the upright that agrees least, and `miss` by how many pixels. `feet` are where
    the raised regions would stand, and `warning` names any that would stand far from their own.
    """

    corners: Floats
    camera: Camera | None = None
    problem: CameraError | None = None
    grid: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))
    posts: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))
    raising: Floats | None = None
    worst: Line | None = None
    miss: float = 0.0
    feet: tuple[BaseGeometry, ...] = ()
    warning: tuple[str, str] | None = None


@dataclass(frozen=True, eq=False)
class PlanView:
    """The board from above, turned as its picture is. `hidden` is ground that the still hides."""

    floors: dict[str, Region]
    walls: list[BaseGeometry]
    pits: list[BaseGeometry]
    hidden: BaseGeometry | None


def wire_box_of(board: Map) -> WireBox:
    """The box as it was laid. A camera keeps only the lowest elevation of its edges."""
    if laid := board.camera_box:
        placed = {number: (x, y) for number, x, y in laid.corners}
        return WireBox(tuple(map(placed.get, range(8))), laid.uprights, laid.height)
    if not (camera := board.camera):
        return WireBox()
    box = WireBox.of(camera.ground, camera.uprights)
    if camera.box_height == 1:
        return box
    try:
        view = camera_of(board).projection
    except CameraError:
        return box
    feet, tops = box.corners[:4], box.corners[4:]
    corners = np.array([*feet, *(top or foot for foot, top in zip(feet, tops, strict=True))])
    ends = _stretch_edges(corners, view, 1, camera.box_height).tolist()
    raised = (top and (x, y) for top, (x, y) in zip(tops, ends, strict=True))
    return replace(box, corners=(*feet, *raised), height=camera.box_height)


def fit_wire_box(board: Map, box: WireBox) -> BoxFit:
    """The camera that a box gives on this board's picture, and the guides to judge it by."""
    size, old = board_size(board), board.camera or Camera((), ())
    corners, view = complete_box(box, size, middle_row_of(old, size))
    points = [(x, y) for x, y in corners.tolist()]
    tops = _stretch_edges(corners, view, box.height, 1).tolist()
    edges = [(*points[i], *tops[i]) for i in range(4) if box.corners[i + 4]]
    uprights = (*edges, *box.uprights)
    camera = replace(old, ground=tuple(points[:4]), uprights=uprights, box_height=box.height)
    fit = BoxFit(corners)
    try:
        check_rectangle(camera.ground)
        fit = _with_guides(fit, view, size)
        if box.is_enough:
            fitted = camera_of(replace(board, camera=camera))
            worst, miss = int(fitted.misses.argmax()), float(fitted.misses.max())
            stands_out = len(camera.uprights) > 2 and miss > _CLOSE_ENOUGH * size[0]
            fit = replace(_with_guides(fit, fitted.projection, size), camera=camera, miss=miss)
            fit = replace(fit, worst=camera.uprights[worst] if stands_out else None)
            check_in_view(board, fitted.projection)
            raised = (r for r in board.regions.values() if r.elevation and not r.over)
            feet = tuple(foot_of(region, fitted.projection) for region in raised)
            fit = replace(fit, feet=feet, warning=describe_misplaced(board, fitted.projection))
    except CameraError as error:
        blamed = [camera.uprights[index] for index in error.key if isinstance(index, int)]
        return replace(fit, problem=error, worst=blamed[0] if blamed else fit.worst)
    return fit


def lay_wire_box(board: Map, box: WireBox) -> Map:
    """The board with the camera that a box gives. Until it gives one, the box itself is kept."""
    if camera := fit_wire_box(board, box).camera:
        return set_camera(board, camera)
    corners = tuple((number, *corner) for number, corner in enumerate(box.corners) if corner)
    return replace(board, camera_box=CameraBox(corners, box.uprights, box.height))


def _stretch_edges(corners: Floats, view: Projection, height: int, wanted: int) -> Floats:
    """The tops that a box would have at another height. In perspective that is no even share."""
    feet, tops = corners[:4], corners[4:]
    if height == wanted:
        return tops
    new, old = (np.hypot(*(view.raise_points(feet, up) - feet).T) for up in (wanted, height))
    return np.asarray(feet + (tops - feet) * np.nan_to_num(new / old)[:, None]).round(2)


def view_from_above(board: Map) -> PlanView:
    """For a board that has a camera."""
    assert board.camera
    plan = plan_of(board)
    left, top, right, bottom = middle_row_of(board.camera, board_size(board))
    matrix = turn(float(np.degrees(np.arctan2(bottom - top, right - left))))
    pits = {id_: transform_shapes(matrix, pit.shape) for id_, pit in plan.pits.items()}
    hidden = pits.pop(HIDDEN, None)
    return PlanView(
        {k: replace(r, shape=transform_shapes(matrix, r.shape)) for k, r in plan.regions.items()},
        [transform_shapes(matrix, wall.shape) for wall in plan.walls.values()],
        list(pits.values()),
        hidden,
    )


def _with_guides(fit: BoxFit, view: Projection, size: tuple[float, float]) -> BoxFit:
    grid, posts = ground_guides(view, fit.corners[:4], size)
    raising = view.floor(1) @ np.linalg.inv(view.floor(0))
    return replace(fit, grid=grid, posts=posts, raising=raising)
