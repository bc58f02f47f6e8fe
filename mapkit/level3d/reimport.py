"""Laying a level on a board that already has shapes drawn on an earlier export of it."""

import math
from dataclasses import replace

import numpy as np

from mapkit.edits.level3d import grow_picture
from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes
from mapkit.files.level3d.reading import LevelFile, read_level
from mapkit.files.level3d.storeys import read_storeys
from mapkit.files.pictures import board_size
from mapkit.geometry.shapes import Floats
from mapkit.geometry.transforms import shift, transform_points
from mapkit.level3d import size_and_axis
from mapkit.level3d.placing import picture_matrix, scale_of
from mapkit.level3d.solid import Solid, plan_matrix
from mapkit.level3d.survey import Survey
from mapkit.model import Level, Map

_MOST_PIXELS = 40_000_000


def check_remembered(was: Level, level: Level, read: LevelFile, keys: list[str]) -> None:
    """Ask again if the new export is absurd with the map's unit or up, and the old one was not."""
    solid = Solid(read.mesh, level)
    if level.file == was.file:
        size_and_axis.check_replaced(solid, level, _read_samples(was), keys)
        return
    for key in keys:
        try:
            size_and_axis.CHECKS[key](solid, level)
        except MapkitError as question:
            try:
                size_and_axis.CHECKS[key](Solid(read_level(was.file).mesh, was), was)
            except MapkitError:
                continue
            raise question from None


def is_correction(was: Level, level: Level, read: LevelFile) -> bool:
    """Whether a new unit or up mends a mistake, and does not follow a change in the export.

    A file that was exported over the map's own looks unchanged, so the old floors decide: they
    are still where they were in metres only if the export changed.
    """
    if (was.up, was.unit) == (level.up, level.unit):
        return False
    if not (was.file.is_file() and read_bytes(was.file) == read.links.found[level.file]):
        return False
    old, new = (
        Solid(read.mesh, one).measure_lost(_read_samples(was), was.headroom)
        for one in (replace(level, up=was.up, unit=was.unit), level)
    )
    return bool(level.file != was.file or old <= new)


def follow_level(old: Map, was: Level, level: Level, read: LevelFile) -> tuple[Survey, Map, Floats]:
    """The survey, the board with the size of its picture, and the matrix from plan space to that.

    The board keeps the place on the level that it had by `was`, and its floors keep their storeys.
    """
    before = _read_samples(was)
    survey = Survey(level, read, before)
    matrix, (width, height) = picture_matrix(survey, was), board_size(old)
    play = survey.floors.places_of(np.flatnonzero(survey.reach.kept))[:, :2]
    pixels, margin = transform_points(matrix, play), level.headroom * scale_of(matrix)
    low, high = pixels.min(axis=0), pixels.max(axis=0)
    if len(before):
        # What was outside the picture last time was cropped off on purpose.
        earlier = transform_points(matrix, before[:, :2])
        low = np.where(earlier.min(axis=0) < 0, 0, low)
        high = np.where(earlier.max(axis=0) > (width, height), 0, high)
    left, top = np.where(low < 0, np.ceil(margin - low), 0).tolist()
    right, bottom = np.where(high > (width, height), high + margin, (width, height)).tolist()
    size = math.ceil(left + right), math.ceil(top + bottom)
    if size[0] * size[1] > _MOST_PIXELS:
        cause = "this level is far larger than the one that the regions were traced on, or far off"
        hint = "check its unit and its origin, or import it into a new map"
        raise MapkitError(cause, hint, file=level.file)
    return survey, grow_picture(old, (left, top), size), shift(left, top) @ matrix


def _read_samples(level: Level) -> Floats:
    if level.storeys and level.storeys.is_file():
        return read_storeys(level.storeys, plan_matrix(level))
    return np.empty((0, 4))
