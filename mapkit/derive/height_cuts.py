"""Picking the two heights that part three elevations, so that each floor is mid-way in one."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from mapkit.geometry.shapes import Floats
from mapkit.model import Heightmap

_MIDDLE = np.linspace(0.2, 0.8, 7)
"""The quantiles that stand for a region. Its masts and ditches lie outside them."""
_MOST_HEIGHTS = 400
_SAME_FLOOR = 0.1
"""Two floors are one if their gap is less than this share of the gap to the third."""


def step_of(settings: Heightmap, cuts: tuple[float, float]) -> float:
    """The greatest rise that anyone can walk up: by default, a fifth of an elevation."""
    return (cuts[1] - cuts[0]) / 5 if settings.step is None else settings.step


def pick_cuts(regions: Iterable[NDArray[np.float32]]) -> tuple[float, float] | None:
    """The cuts for the sorted heights of some regions, or None if there are none.

    Every region counts the same, since a roof matters as much to play as a yard does.
    """
    typical = np.array([found[(_MIDDLE * len(found)).astype(int)] for found in regions], float)
    if not len(typical):
        return None
    medians, roughness = typical[:, len(_MIDDLE) // 2], float(np.median(np.ptp(typical, axis=1)))
    low, middle, high = _three_floors(np.sort(typical, axis=None))
    if high == low or (len(medians) > 1 and np.ptp(medians) < roughness / 4):
        rise = max(1.0, 10 * roughness, abs(middle) * 1e-5)
        return _round_cuts(middle + rise / 2, middle + 1.5 * rise)
    if min(middle - low, high - middle) < _SAME_FLOOR * max(middle - low, high - middle):
        return _round_cuts((low + high) / 2, high + (high - low) / 2)
    return _round_cuts((low + middle) / 2, (middle + high) / 2)


def _three_floors(heights: Floats) -> list[float]:
    """The three heights from which some sorted heights differ least: exact 3-medians."""
    if len(heights) > _MOST_HEIGHTS:
        heights = heights[np.linspace(0, len(heights) - 1, _MOST_HEIGHTS).astype(int)]
    count = len(heights)
    sums = np.r_[0, np.cumsum(heights - heights[0])]
    begin, end = np.ogrid[: count + 1, : count + 1]
    # The distances from a median add up to the upper half's sum less the lower half's.
    cost = sums[end] - sums[(begin + end + 1) // 2] - sums[(begin + end) // 2] + sums[begin]
    cost = np.where(begin < end, cost, np.inf)
    first, second = divmod(int(np.argmin(cost[0][:, None] + cost + cost[:, count])), count + 1)
    return [float(np.median(floor)) for floor in np.split(heights, [first, second])]


def _round_cuts(lower: float, upper: float) -> tuple[float, float]:
    """To about a hundredth of an elevation, as a person would write them."""
    digits = 1 - math.floor(math.log10((upper - lower) / 2))
    return round(lower, digits), round(upper, digits)
