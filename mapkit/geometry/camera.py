"""From a rectangle and some uprights on a still to the camera that took it, or to a refusal."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import ArrayLike

from mapkit.errors import MapkitError, counted
from mapkit.geometry.camera_fit import BOX, Clicks, Fit, fit_clicks
from mapkit.geometry.projection import Projection
from mapkit.geometry.shapes import XY, Floats

Line = tuple[float, float, float, float]

_SAME_POINT = 0.5
"""Pixels within which an upright's foot is a corner of the rectangle."""
_FARTHEST = 10
"""No click is this many widths of the picture from its middle."""
_WILD_SHARE, _WILD_SLIP = 0.35, 0.012
"""An upright that misses by this share of its length, and of the picture's width, is wrong."""


class CameraError(MapkitError):
    """Clicks that no camera explains. `key` says which: "ground", or "uprights" and an index."""

    def __init__(self, cause: str, hint: str, key: tuple[str | int, ...] = ()) -> None:
        super().__init__(cause, hint)
        self.key = key


@dataclass(frozen=True, eq=False)
class FittedCamera:
    """Its plan is true to shape, and at the rectangle has the picture's own place and scale.

    `misses` says by how many pixels each upright's top is off.
    """

    projection: Projection
    misses: Floats
    rivals: tuple[Projection, ...]
    runner_up: Projection | None

    def doubt(self, feet: ArrayLike) -> Floats:
        """How many pixels off the top of a post one elevation high may be, on the ground."""
        tops = self.projection.raise_points(feet)
        shifts = np.array([rival.raise_points(feet) - tops for rival in self.rivals])
        return np.asarray(np.sqrt(np.square(shifts).sum(axis=(0, -1))))

    def doubt_of_crop(self, feet: ArrayLike) -> Floats:
        """How many pixels those tops would move, if a close call on cropping went the other way."""
        tops = (self.runner_up or self.projection).raise_points(feet)
        return np.asarray(np.linalg.norm(tops - self.projection.raise_points(feet), axis=-1))


@lru_cache(maxsize=16)
def fit_camera(ground: tuple[XY, ...], uprights: tuple[Line, ...], row: Line) -> FittedCamera:
    """`row` is the ends of the middle row of the screenshot as it was taken."""
    if len(uprights) < 2:
        cause = f"the camera has {counted(len(uprights), 'upright')}, and needs two or more"
        raise CameraError(cause, "add one at an edge that is one level high", ("uprights",))
    feet, posts = check_rectangle(ground), np.reshape(uprights, (-1, 2, 2)).astype(float)
    ends = np.reshape(row, (2, 2)).astype(float)
    width = float(np.hypot(*(ends[1] - ends[0])))
    if width < 1:
        raise CameraError("the camera's middle row has no length", "delete it", ("middle_row",))
    if np.abs(np.r_[feet, *posts] - ends.mean(axis=0)).max() > _FARTHEST * width:
        cause = "the camera has a point that is far outside the picture"
        raise CameraError(cause, "give its points in the picture's pixels", ("ground",))
    if np.ptp(posts[:, 0], axis=0).max() < 2 * _SAME_POINT:
        cause = "the camera's uprights all stand on one spot"
        raise CameraError(cause, "put them far apart", ("uprights",))
    clicks, corner_of = _as_box(feet, posts)
    fit = fit_clicks(clicks, ends)
    tops = fit.projection.raise_points(posts[:, 0])
    for index, corner in corner_of.items():
        tops[index] = fit.projection.project(BOX[4 + corner])
    misses = np.hypot(*(tops - posts[:, 1]).T)
    _check_fit(fit, feet, posts, misses, width)
    if len(posts) > 2 and misses.max() > _WILD_SLIP * width:
        _check_against_the_rest(clicks, ends, [n for n in range(len(posts)) if n not in corner_of])
    return _in_true_plan(fit, ends, misses)


def check_rectangle(ground: ArrayLike) -> Floats:
    """Its corners, clockwise. Any view of a rectangle is convex."""
    feet = np.asarray(ground, float)
    if feet.shape != (4, 2):
        cause = f"the camera's rectangle has {counted(len(feet), 'corner')}"
        raise CameraError(cause, "give the four corners of a rectangle on the ground", ("ground",))
    sides = np.roll(feet, -1, axis=0) - feet
    after = np.roll(sides, -1, axis=0)
    turns = sides[:, 0] * after[:, 1] - sides[:, 1] * after[:, 0]
    least = 0.02 * np.hypot(*sides.T) * np.hypot(*after.T) + 4
    if (turns > least).all() or (turns < -least).all():
        return feet if turns[0] > 0 else feet[::-1]
    if (np.abs(turns) <= least).any():
        cause = "three corners of the camera's rectangle are all but in one line"
        hint = "choose a larger rectangle, or a still taken from higher up"
    elif shapely.LinearRing(feet).is_simple:
        cause = "the camera's rectangle has a dent, which no view of a rectangle has"
        hint = "put each corner on a corner of one rectangle on the ground"
    else:
        cause, hint = "the camera's rectangle crosses itself", "put its corners in order round it"
    raise CameraError(cause, hint, ("ground",))


def _as_box(feet: Floats, posts: Floats) -> tuple[Clicks, dict[int, int]]:
    """The clicks, and the corner of each upright that is an edge of the box."""
    corners = np.r_[feet, feet + np.diff(posts, axis=1).mean(axis=0)]
    placed, corner_of = np.repeat([1.0, 0.0], 4), {}
    for index, (foot, top) in enumerate(posts):
        away = np.hypot(*(feet - foot).T)
        corner = int(away.argmin())
        if away[corner] <= _SAME_POINT and not placed[4 + corner]:
            corners[4 + corner], placed[4 + corner], corner_of[index] = top, 1, corner
    return Clicks(corners, placed, np.delete(posts, list(corner_of), axis=0)), corner_of


def _check_fit(fit: Fit, feet: Floats, posts: Floats, misses: Floats, width: float) -> None:
    if fit.upside_down:
        cause = "the camera's uprights point down"
        hint = "each goes from its foot to its top; if the picture is upside down, turn it first"
        raise CameraError(cause, hint, ("uprights",))
    for index in np.flatnonzero(~fit.projection.shows(posts[:, 0], 0)).tolist():
        cause = f"upright {index + 1} of the camera stands at or beyond the horizon"
        raise CameraError(cause, "put its foot on the ground, at elevation 0", ("uprights", index))
    lengths = np.hypot(*(posts[:, 1] - posts[:, 0]).T)
    wildness = misses / np.maximum(_WILD_SHARE * lengths, _WILD_SLIP * width)
    strayed = np.hypot(*(fit.projection.project(BOX[:4]) - feet).T).max() / width
    if wildness.max() > 1 or strayed > 2 * _WILD_SLIP:
        worst = int(wildness.argmax())
        raise _blame_upright(worst, posts[worst, 0])


def _check_against_the_rest(clicks: Clicks, ends: Floats, numbers: list[int]) -> None:
    """A rough fit may have bent to one wild upright, and so shared its miss among them all."""
    for row, (foot, top) in enumerate(clicks.uprights):
        rest = replace(clicks, uprights=np.delete(clicks.uprights, row, axis=0))
        expected = fit_clicks(rest, ends).projection.raise_points(foot[None])[0]
        if np.hypot(*(top - expected)) > np.hypot(*(top - foot)):
            raise _blame_upright(numbers[row], foot)


def _blame_upright(index: int, foot: Floats) -> CameraError:
    return CameraError(
        f"the camera's uprights disagree wildly, most of all upright {index + 1}, "
        f"at ({foot[0]:.0f}, {foot[1]:.0f})",
        "each must stand at elevation 0, and be one level high",
        ("uprights", index),
    )


def _in_true_plan(fit: Fit, ends: Floats, misses: Floats) -> FittedCamera:
    middle = fit.projection.project([0, 0, 0])
    along = (ends[1] - ends[0]) / np.hypot(*(ends[1] - ends[0]))
    x, y = fit.projection.cast_points(middle + along * 1e-3, 0) * fit.sides / 1e-3
    from_plan = np.eye(4)
    from_plan[:2, :2] = np.array([[x, -y], [y, x]]) / np.c_[list(fit.sides)]
    from_plan[:2, 3] = -from_plan[:2, :2] @ middle
    projection = Projection(fit.projection.matrix @ from_plan)
    return FittedCamera(projection, misses, fit.rivals, fit.runner_up)
