"""Finding the camera that best explains a box and some uprights, as a hand clicked them.

A rectangle and two uprights fix a camera exactly, but a few pixels of error in a small box grow
to many across the picture. So the clicks are weighed against what screenshots are usually like:
square pixels, a level horizon, and the lens aimed at the middle. Those beliefs have long tails,
so that clicks which plainly say otherwise overrule them. A crop moves the picture's middle, so the
clicks are also fitted as if there had been one, and the likelier account is taken.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from mapkit.geometry.projection import Projection
from mapkit.geometry.shapes import Floats

BOX = np.array([(x, y, z) for z in (0, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))], float)
"""The box in its own plan: four feet clockwise, then the four corners one elevation above them."""

# The unknowns. Lengths in the picture are in half widths of it, from its middle.
_X, _Y = 0, 1  # where the middle of the box's floor is
_WIDE, _DEEP, _HIGH = 2, 3, 4  # logarithms of the box's size there
_YAW, _PITCH, _ROLL = 5, 6, 7
_LENS = 8  # 1 over the focal length, so that 0 is a view with no perspective
_AIM_X, _AIM_Y = 9, 10  # the principal point
_SKEW, _STRETCH = 11, 12  # of the box's corners, and of the pixels

_LONG_TAILED = {_ROLL: 0.015, _AIM_X: 0.06, _AIM_Y: 0.06, _SKEW: 0.02, _STRETCH: 0.005}
_STARTS = ((0.5, 0.4), (0.8, 1.2), (1.35, 0.8))
"""A pitch and a lens from which to search."""
_FIRST_SLIP, _LEAST_SLIP, _MOST_SLIP = 0.004, 0.0007, 0.008
"""How far a click is taken to be off: at first, and the bounds on what the fit then finds."""
_CROPPED_AIM = 8
"""How many times further from the middle the lens is aimed on a cropped picture."""
_AGAINST_A_CROP = 2 * np.log(4)
"""Most pictures are whole: the odds against a crop before any click, as a cost."""
_PLAUSIBLE = 2 * np.log(3)
"""An account of the clicks that costs only this much more than the best is not ruled out."""
_NUDGE = 1e-6
_BOUND = 8
"""Unknowns are scaled to be near 1, and are kept within this, whatever they are fitted to."""
_LOOSE = 0.25
"""How far off a corner may be that nobody has placed."""


@dataclass(frozen=True, eq=False)
class Clicks:
    """`corners` are in the order of `BOX`. One that is not `placed` is only a hint.

    `uprights` is (upright, foot and top, xy), for those that are not edges of the box.
    """

    corners: Floats
    placed: Floats
    uprights: Floats


@dataclass(frozen=True, eq=False)
class Fit:
    """In the projection's plan, the box is `BOX`. `sides` are its half sides, in elevations.

    `rivals` differ from it by a standard deviation, each in a way of its own. Where the clicks
    cannot tell whether the picture was cropped, `runner_up` is the less likely of the two views.
    """

    projection: Projection
    sides: tuple[float, float]
    upside_down: bool
    rivals: tuple[Projection, ...]
    runner_up: Projection | None


@dataclass(frozen=True, eq=False)
class _Account:
    """A camera that explains the clicks. Its `cost` is -2 log probability, plus a constant."""

    values: Floats
    slip: float
    cost: float


def fit_clicks(clicks: Clicks, middle_row: Floats) -> Fit:
    """`middle_row` is the left and right ends of the middle row of the whole screenshot."""
    (x, y), (dx, dy) = middle_row.mean(axis=0), (middle_row[1] - middle_row[0]) / 2
    to_pixels = np.array([[dx, -dy, x], [dy, dx, y], [0, 0, 1]])
    back = np.linalg.inv(to_pixels)
    corners, uprights = (
        p @ back[:2, :2].T + back[:2, 2] for p in (clicks.corners, clicks.uprights)
    )
    clicks = replace(clicks, corners=corners, uprights=uprights)
    best, other = _fit_whole_and_cropped(clicks)
    values = best.values
    # A few clicks can agree by luck, and a crop can pass unnoticed, so doubt allows for both.
    slip = max(best.slip, _FIRST_SLIP * 0.7)
    slopes = _slopes(partial(_residuals, clicks=clicks, slip=slip, aim=_CROPPED_AIM), values)
    strengths, ways = np.linalg.eigh(slopes.T @ slopes)
    steps = ways.T / np.sqrt(np.maximum(strengths, 1))[:, None]
    # Short steps, scaled up, stay on the curved valley of good fits where long ones would not.
    first, *nudged = to_pixels @ _matrices(np.vstack([values, values + steps * 1e-3]))
    wide, deep = np.exp(values[[_WIDE, _DEEP]] - values[_HIGH]).tolist()
    upside_down = bool(np.cos(values[_ROLL]) * np.cos(values[_PITCH]) < -0.3)
    rivals = tuple(Projection(first + (matrix - first) * 1e3) for matrix in nudged)
    is_close = other.cost < best.cost + _PLAUSIBLE
    runner_up = Projection(to_pixels @ _matrices(other.values[None])[0]) if is_close else None
    return Fit(Projection(first), (wide, deep), upside_down, rivals, runner_up)


def _fit_whole_and_cropped(clicks: Clicks) -> list[_Account]:
    """The likelier comes first."""
    rough = partial(_residuals, clicks=clicks, slip=_FIRST_SLIP)
    start = min((_solve(rough, start) for start in _starts(clicks)), key=lambda fit: fit[1])[0]
    whole = _refine(clicks, start, aim=1)
    # Begun as if the hand were exact, or the misses that a crop causes would pass for its slips.
    exact = partial(_residuals, clicks=clicks, slip=_LEAST_SLIP, aim=_CROPPED_AIM)
    cropped = _refine(clicks, _solve(exact, whole.values)[0], aim=_CROPPED_AIM)
    cropped = replace(cropped, cost=cropped.cost + _AGAINST_A_CROP)
    return sorted([whole, cropped], key=lambda account: account.cost)


def _refine(clicks: Clicks, values: Floats, aim: float) -> _Account:
    """Fit again with the slip of the hand that the fit shows. The cost is Laplace's estimate."""
    counted = np.r_[clicks.placed > 0, np.ones(len(clicks.uprights), bool)]
    numbers = 2 * int(counted.sum())
    for _ in range(2):
        squares = np.square(_misses(values[None], clicks)[0, counted]).sum()
        slip = np.sqrt((squares + _FIRST_SLIP**2 / 4) / (max(numbers - 9, 0) + 1 / 4))
        slip = float(np.clip(slip, _LEAST_SLIP, _MOST_SLIP))
        residuals = partial(_residuals, clicks=clicks, slip=slip, aim=aim)
        values, cost = _solve(residuals, values)
    slopes = _slopes(residuals, values)
    narrowness = np.linalg.slogdet(slopes.T @ slopes + np.eye(len(values)))[1]
    return _Account(values, slip, cost + narrowness + 2 * numbers * np.log(slip) + 4 * np.log(aim))


def _solve(residuals: Callable[[Floats], Floats], start: Floats) -> tuple[Floats, float]:
    """The nearest minimum, and its sum of squares. `residuals` takes and gives a row a guess."""
    from scipy.optimize import least_squares

    found = least_squares(
        lambda values: residuals(values.clip(-_BOUND, _BOUND)[None])[0],
        start,
        lambda values: _slopes(residuals, values.clip(-_BOUND, _BOUND)),
        method="lm",
        x_scale="jac",
        ftol=1e-5,
        max_nfev=80,
    )
    return found.x.clip(-_BOUND, _BOUND), 2 * float(found.cost)


def _slopes(residuals: Callable[[Floats], Floats], values: Floats) -> Floats:
    """The Jacobian, from one call: a further row costs next to nothing."""
    found = residuals(np.vstack([values, values + _NUDGE * np.eye(len(values))]))
    return np.asarray((found[1:] - found[0]).T / _NUDGE)


def _starts(clicks: Clicks) -> list[Floats]:
    feet, tops = clicks.corners[:4], clicks.corners[4:]
    rises = np.r_[(tops - feet)[clicks.placed[4:] > 0], np.diff(clicks.uprights, axis=1)[:, 0]]
    rise = rises.mean(axis=0) if len(rises) else (tops - feet).mean(axis=0)
    starts = []
    for roll in {0.0, round(float(np.arctan2(rise[0], -rise[1])) / 0.5) * 0.5}:
        unroll = np.array([[np.cos(roll), -np.sin(roll)], [np.sin(roll), np.cos(roll)]])
        for pitch, lens in _STARTS:
            wide, deep = BOX[:4, :2].T @ feet @ unroll / 4 / (1, np.sin(pitch))
            sizes = np.hypot(*wide), np.hypot(*deep), np.hypot(*rise) / np.cos(pitch)
            start = np.zeros(13)
            start[[_X, _Y]] = feet.mean(axis=0)
            start[[_WIDE, _DEEP, _HIGH]] = np.log(np.maximum(sizes, 0.01))
            start[[_YAW, _PITCH, _ROLL, _LENS]] = np.arctan2(wide[1], wide[0]), pitch, roll, lens
            starts.append(start)
    return starts


def _residuals(rows: Floats, clicks: Clicks, slip: float, aim: float = 1) -> Floats:
    # Both ends of a free upright were clicked, and the top answers for both.
    slips = np.r_[np.where(clicks.placed, slip, _LOOSE), [slip * 1.4] * len(clicks.uprights)]
    misses = _misses(rows, clicks) / slips[:, None]
    # One wild click must stand out, not drag the rest after it.
    misses /= (1 + np.square(misses).sum(axis=2, keepdims=True) / 16) ** 0.25
    oddness = rows[:, list(_LONG_TAILED)] / list(_LONG_TAILED.values())
    oddness[:, 0] = np.sin(2 * rows[:, _ROLL]) / 2 / _LONG_TAILED[_ROLL]  # Any quarter turn.
    oddness[:, 1:3] /= aim
    lens, pitch = rows[:, _LENS], rows[:, _PITCH]
    found: Floats = np.c_[
        misses.reshape(len(rows), -1),
        np.sign(oddness) * np.sqrt(2 * np.log1p(np.square(oddness))),
        np.sin(rows[:, _ROLL] / 2) * 2,
        rows[:, [_SKEW, _STRETCH]] / 0.15,
        (lens - 0.8) / 0.7,
        np.minimum(lens, 0) * 1e3,
        (pitch - 0.8) / 0.7,
        (rows[:, [_WIDE, _DEEP]] - rows[:, [_HIGH]] - 0.3) / 1.5,
    ]
    return found


def _misses(rows: Floats, clicks: Clicks) -> Floats:
    """For (guess, click, xy), how far the guess puts each corner and each top from its click."""
    matrices = _matrices(rows)
    images = np.c_[BOX, np.ones(8)] @ matrices.swapaxes(1, 2)
    if count := len(clicks.uprights):
        feet = np.c_[clicks.uprights[:, 0], np.ones(count)]
        x, y, origin = matrices[:, :, 0], matrices[:, :, 1], matrices[:, :, 3]
        horizon = np.cross(x, y)
        nearness = horizon @ feet.T / ((horizon * origin).sum(axis=1, keepdims=True) + 1e-30)
        images = np.hstack([images, feet + nearness[..., None] * matrices[:, None, :, 2]])
    found = images[..., :2] / np.maximum(images[..., 2:], 0.02)
    return np.asarray(found - np.r_[clicks.corners, clicks.uprights[:, 1]])


def _matrices(rows: Floats) -> Floats:
    """The 3 × 4 matrix of each guess."""
    wide, deep, high = np.exp(rows[:, [_WIDE, _DEEP, _HIGH]].T)
    yaw, pitch, roll, zero = rows[:, _YAW], rows[:, _PITCH], rows[:, _ROLL], np.zeros(len(rows))
    across = yaw + rows[:, _SKEW]
    # The box's three edges, as they run to the right, towards the camera, and up.
    right = np.array([wide * np.cos(yaw), -deep * np.sin(across), zero])
    towards = np.array([wide * np.sin(yaw), deep * np.cos(across), zero])
    up = np.array([zero, zero, high])
    down = towards * np.sin(pitch) - up * np.cos(pitch)
    depth = -(towards * np.cos(pitch) + up * np.sin(pitch)) * rows[:, _LENS]
    right = right * np.exp(rows[:, _STRETCH])
    x = right * np.cos(roll) - down * np.sin(roll) + rows[:, _AIM_X] * depth
    y = right * np.sin(roll) + down * np.cos(roll) + rows[:, _AIM_Y] * depth
    origin = np.array([rows[:, _X], rows[:, _Y], zero + 1])[:, None]
    return np.concatenate([np.array([x, y, depth]), origin], axis=1).transpose(2, 0, 1)
