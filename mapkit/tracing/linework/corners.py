"""Giving traced lines few corners, in their true places."""

import numpy as np
import shapely
from shapely import LineString

from mapkit.geometry.lines import Lines
from mapkit.geometry.shapes import Floats
from mapkit.tracing.linework.pen import Spots


def straighten_lines(lines: Lines, slack: float, chamfer: float) -> Lines:
    """Few corners, and sharp ones: thinning cuts each off by a leg shorter than `chamfer`."""
    straight = []
    for line, simple in zip(lines, shapely.simplify(lines, slack), strict=True):
        points = _fit_corners(line, (shapely.get_coordinates(simple) @ (1, 1j)).tolist(), slack)
        at = 1
        while at + 2 < len(points):
            before, start, stop, after = points[at - 1 : at + 3]
            if abs(stop - start) < min(chamfer, abs(start - before), abs(after - stop)):
                meeting = _intersect_lines(before, start, stop, after)
                if abs(meeting - (start + stop) / 2) < chamfer / 1.5:
                    points[at : at + 2] = [meeting]
            at += 1
        straight.append(points)
    if not straight:
        return lines
    every, owner = np.concatenate(straight), np.repeat(range(len(lines)), list(map(len, straight)))
    return np.asarray(shapely.linestrings(every.real, every.imag, indices=owner))


def measure_path(line: LineString) -> tuple[Spots, Floats]:
    """Its corners, and how far along it each is."""
    corners = shapely.get_coordinates(line) @ (1, 1j)
    return corners, np.concatenate([[0], np.abs(corners[1:] - corners[:-1]).cumsum()])


def _fit_corners(line: LineString, corners: list[complex], slack: float) -> list[complex]:
    """Move each corner, as x + iy, to where its two legs meet, so that neither is drawn askew."""
    if len(corners) < 3:
        return corners
    points, passed = measure_path(line)
    is_corner = set(corners).__contains__
    at = passed[[is_corner(point) for point in points.tolist()]]
    if len(at) != len(corners):
        return corners
    near, far = np.interp(at[:-1] + np.outer((0.2, 0.8), at[1:] - at[:-1]), passed, points).tolist()
    for leg in range(1, len(corners) - 1):
        meeting = _intersect_lines(near[leg - 1], far[leg - 1], near[leg], far[leg])
        if abs(meeting - corners[leg]) < 2 * slack:
            corners[leg] = meeting
    return corners


def _intersect_lines(a: complex, b: complex, c: complex, d: complex) -> complex:
    """Where the line through a and b meets that through c and d."""
    turn = ((b - a).conjugate() * (d - c)).imag
    return b + (b - a) * ((c - b).conjugate() * (d - c)).imag / turn if turn else complex(np.inf)
