"""Where the level lies on the board's picture."""

import math
from dataclasses import replace

import numpy as np

from mapkit.errors import MapkitError
from mapkit.geometry.shapes import XY, Floats
from mapkit.geometry.transforms import corners, fit_transform, scaling, shift, transform_points
from mapkit.level3d.solid import plan_matrix
from mapkit.level3d.survey import Survey, survey_level
from mapkit.model import Level, Map
from mapkit.model.settings import Anchor

LONGEST_SIDE = 3200
"""Pixels: 100 to the inch on a board of 800 mm."""


def frame_level(survey: Survey) -> tuple[Floats, tuple[int, int]]:
    """The matrix from plan space to a new picture that holds all of the play, and its size."""
    places = survey.floors.places_of(np.flatnonzero(survey.reach.kept))[:, :2]
    margin = np.ptp(places, axis=0).max() / 50 + survey.level.headroom / 2
    low, high = (places.min(axis=0) - margin).round(1), (places.max(axis=0) + margin).round(1)
    scale = LONGEST_SIDE / (high - low).max()
    width, height = np.rint((high - low) * scale).astype(int).tolist()
    return scaling(scale, scale) @ shift(*-low), (width, height)


def anchors_of(level: Level, matrix: Floats, size: XY) -> tuple[Anchor, ...]:
    """Corners of the picture, and where they are in the level's file."""
    pixels = corners(*size)[[0, 1, 2, 3] if matrix[2, :2].any() else [0, 1, 3]]
    places = transform_points(np.linalg.inv(_from_file(level)) @ np.linalg.inv(matrix), pixels)
    digits = 4 + math.ceil(math.log10(level.unit))
    return tuple(map(tuple, (np.c_[pixels, places.round(digits)] + 0.0).tolist()))


def picture_matrix(survey: Survey, level: Level) -> Floats:
    """From plan space to the picture. A level with no anchors lies where an import would put it."""
    if not level.anchors:
        return frame_level(survey)[0]
    anchors = np.array(level.anchors)
    matrix = fit_transform(transform_points(_from_file(level), anchors[:, 2:]), anchors[:, :2])
    if matrix is None:
        hint = "give three points that are not in a line, or delete them and import it again"
        raise MapkitError("the anchors do not place the level on the picture", hint)
    return matrix


def anchor_level(board: Map) -> Map:
    """Write down where a level with no anchors lies, so that it stays there when things change."""
    if board.level is None or board.level.anchors:
        return board
    matrix, size = frame_level(survey_level(board.level))
    level = replace(board.level, anchors=anchors_of(board.level, matrix, size))
    return replace(board, level=level, size=board.size or (None if board.picture else size))


def check_level_files(level: Level) -> None:
    """Raise a `MapkitError` if the level cannot be read, has no floor, or cannot be placed."""
    survey = survey_level(level)
    _ = survey.reach, picture_matrix(survey, level)


def scale_of(matrix: Floats) -> float:
    """Pixels in a metre."""
    return math.sqrt(abs(np.linalg.det(matrix[:2, :2] / matrix[2, 2])))


def _from_file(level: Level) -> Floats:
    """From the file's two level coordinates to plan space."""
    matrix = plan_matrix(level)
    return scaling(matrix[0, 0], matrix[2 if level.up == "y" else 1, 1])
