"""Moving all that is on a board, when its picture is cropped, turned or flattened."""

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.edits.camera import move_camera, move_camera_box
from mapkit.errors import MapkitError, listed
from mapkit.game.hexes import with_hex_regions
from mapkit.geometry.shapes import XY, Floats
from mapkit.geometry.transforms import transform_points
from mapkit.model import Level, Map, Matches, Pit, Region, Symmetry, Wall

_Shape = TypeVar("_Shape", bound=BaseGeometry)


def reframe(board: Map, matrix: Floats, size: tuple[int, int]) -> Map:
    """Carry shapes, labels and insets into a new picture of this size. Hexes are laid out anew."""
    _check_horizon(board, matrix, size)

    def shape(old: _Shape) -> _Shape:
        # Each vertex is rounded alone, so that shared vertices stay shared.
        return shapely.transform(old, lambda xy: transform_points(matrix, xy).round(2) + 0.0)

    def point(old: XY | None) -> XY | None:
        return old and tuple(transform_points(matrix, old).round(2).tolist())

    board = replace(
        board,
        camera=board.camera and move_camera(board.camera, matrix),
        camera_box=board.camera_box and move_camera_box(board.camera_box, matrix),
        level=board.level and _move_level(board.level, matrix),
        matches=board.matches and _move_matches(board.matches, matrix),
        symmetry=board.symmetry and _move_symmetry(board.symmetry, matrix),
        links=tuple(
            replace(k, at=point(k.at), under=k.under and shape(k.under)) for k in board.links
        ),
        clues=tuple(
            replace(clue, at=shape(clue.at), high=point(clue.high)) for clue in board.clues
        ),
        size=size if board.size or not board.kind.has_own_shapes else None,
        walls={id_: replace(wall, shape=shape(wall.shape)) for id_, wall in board.walls.items()},
        pits={id_: replace(pit, shape=shape(pit.shape)) for id_, pit in board.pits.items()},
    )
    if not board.kind.has_own_shapes:
        return with_hex_regions(board)
    regions = {
        id_: replace(
            r,
            shape=shape(r.shape),
            label=point(r.label),
            inset=point(r.inset),
            place=r.place and shape(r.place),
        )
        for id_, r in board.regions.items()
    }
    return replace(board, regions=regions)


def _move_symmetry(symmetry: Symmetry, matrix: Floats) -> Symmetry:
    def move(numbers: tuple[float, ...] | None) -> Any:
        points = transform_points(matrix, np.reshape(numbers or (), (-1, 2)))
        return numbers and tuple((points.round(2) + 0.0).ravel().tolist())

    return Symmetry(move(symmetry.mirror), move(symmetry.turn))


def _move_level(level: Level, matrix: Floats) -> Level:
    anchors = np.array(level.anchors, float).reshape(-1, 4)
    if len(anchors) == 3 and matrix[2, :2].any():  # It takes a fourth to fix a perspective.
        anchors = np.vstack([anchors, anchors[1] + anchors[2] - anchors[0]])
    anchors[:, :2] = transform_points(matrix, anchors[:, :2]).round(2) + 0.0
    return replace(level, anchors=tuple(map(tuple, anchors.tolist())))


def _move_matches(matches: Matches, matrix: Floats) -> Matches:
    anchors = np.array(matches.anchors, float).reshape(-1, 4)
    anchors[:, :2] = transform_points(matrix, anchors[:, :2]).round(2) + 0.0
    return replace(matches, anchors=tuple(map(tuple, anchors.tolist())))


def _check_horizon(board: Map, matrix: Floats, size: tuple[int, int]) -> None:
    """Flattening would turn whatever reaches past the ground's horizon inside out."""
    # Scaled so that it is 1 at the middle of the new picture, this is 0 on the horizon.
    nearness = matrix[2] * (np.linalg.inv(matrix) @ (size[0] / 2, size[1] / 2, 1))[2]
    parts: list[Region | Wall | Pit] = [*board.walls.values(), *board.pits.values()]
    parts += board.regions.values() if board.kind.has_own_shapes else ()
    beyond = [
        part.id
        for part in parts
        if (shapely.get_coordinates(part.shape) @ nearness[:2] + nearness[2] < 1e-3).any()
    ]
    if beyond:
        cause = f"the horizon of the flattened ground cuts off {listed(beyond)}"
        raise MapkitError(cause, "redraw or delete what reaches that far, or check the four points")
