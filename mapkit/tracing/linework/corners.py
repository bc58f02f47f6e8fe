"""Giving traced lines few corners, in their true places."""

import numpy as np
import shapely
from shapely import LineString

from mapkit.geometry.lines import Lines


def straighten_lines(lines: Lines, slack: float, chamfer: float) -> Lines:
    """Few corners, and sharp ones: thinning cuts each off by a leg shorter than `chamfer`."""
    straight = []
    for line in lines:
        points = _fit_corners(line, slack)
        at = 1
        while at + 2 < len(points):
            before, start, stop, after = points[at - 1 : at + 3]
            if abs(stop - start) < min(chamfer, abs(start - before), abs(after - stop)):
                meeting = _intersect_lines(before, start, stop, after)
                if abs(meeting - (start + stop) / 2) < chamfer / 1.5:
                    points[at : at + 2] = [meeting]
            at += 1
        straight.append(shapely.linestrings(np.real(points), np.imag(points)))
    return np.array(straight, object)


def _fit_corners(line: LineString, slack: float) -> list[complex]:
    """Corners as x + iy. Each is where its two legs meet, so that neither is drawn askew."""
    points = shapely.get_coordinates(line) @ (1, 1j)
    passed = np.r_[0, np.cumsum(np.abs(np.diff(points)))]
    corners = shapely.get_coordinates(line.simplify(slack)) @ (1, 1j)
    at = passed[np.isin(points, corners)]
    if len(at) != len(corners):
        return list(corners)
    near, far = (np.interp(at[:-1] + share * np.diff(at), passed, points) for share in (0.2, 0.8))
    for leg in range(1, len(corners) - 1):
        meeting = _intersect_lines(near[leg - 1], far[leg - 1], near[leg], far[leg])
        if abs(meeting - corners[leg]) < 2 * slack:
            corners[leg] = meeting
    return list(corners)


def _intersect_lines(a: complex, b: complex, c: complex, d: complex) -> complex:
    """Where the line through a and b meets that through c and d."""
    turn = ((b - a).conjugate() * (d - c)).imag
    return b + (b - a) * ((c - b).conjugate() * (d - c)).imag / turn if turn else complex(np.inf)
