"""The strip of ground by which a way passes from one area to another that it does not touch."""

import math

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import Area, Floats

_WIDEST = 0.6
"""A passage's width, at most, in sides of a square as large as the smaller of its two areas."""
_LANES = 17
_LONGER = 1.35
"""A lane that is this much longer than the middle one has missed the mouth."""


def passage_between(one: Area, other: Area, line: BaseGeometry) -> Polygon | None:
    """The way along a line, as wide as the two areas face each other. None if it misses one.

    Its corners go round from the mouth in `one`, so that its first and third sides are its walls.
    """
    start, end = shapely.get_coordinates(line)[[0, -1]]
    if not (length := math.dist(start, end)):
        return None
    way, widest = end - start, _WIDEST * math.sqrt(min(one.area, other.area))
    aside = np.linspace(-0.5, 0.5, _LANES)[:, None] * way[::-1] * (-1, 1) * widest / length
    lanes = shapely.linestrings(np.stack([start - way + aside, end + way + aside], axis=1))
    near, far = (shapely.intersection(lanes, area) for area in (one, other))
    gaps = np.asarray(shapely.shortest_line(near, far))
    spans, middle = np.asarray(shapely.length(gaps)), _LANES // 2
    if not spans[middle] > 0:
        return None
    missed = np.r_[-1, np.flatnonzero(~(spans < _LONGER * spans[middle] + widest / 10)), _LANES]
    first, last = missed[missed < middle].max() + 1, missed[missed > middle].min() - 1
    if first == last:
        return None
    left, right = (shapely.get_coordinates(gaps[lane]) for lane in (first, last))
    return Polygon([left[0], left[1], right[1], right[0]])


def sides_of(passage: Polygon) -> tuple[Floats, Floats]:
    """The two walls of a passage, each from its first mouth to its second."""
    a, b, c, d = shapely.get_coordinates(passage)[:4]
    return np.array([a, b]), np.array([d, c])


def through_its_mouths(passage: Polygon) -> Polygon:
    """The passage and a little of the ground at each end, where ledges and walls cross it."""
    left, right = sides_of(passage)
    beyond = math.dist(left[0], right[0]) / 4
    step = (left[1] + right[1] - left[0] - right[0]) / 2
    step *= beyond / np.hypot(*step)
    return Polygon([left[0] - step, left[1] + step, right[1] + step, right[0] - step])


def centre_line(passage: Polygon) -> LineString:
    return LineString(np.mean(sides_of(passage), axis=0))
