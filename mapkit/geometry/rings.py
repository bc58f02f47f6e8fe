"""Shapes from the bare rings and lines that drawing programs keep."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely import LineString, MultiPoint, Polygon
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import Floats, Ints, area_of, polygons, repair_shape

FLATNESS = 0.1
"""Pixels. How far a curve may lie from the straight pieces that stand for it."""


def line_shape(points: ArrayLike) -> BaseGeometry:
    """A line, or what is left of one that has too few points."""
    found = np.asarray(points, float).reshape(-1, 2)
    return LineString(found) if len(found) > 1 else MultiPoint(found)


def ring_shape(points: ArrayLike) -> BaseGeometry:
    """A polygon, valid or not, or what is left of one that has too few points."""
    found = np.asarray(points, float).reshape(-1, 2)
    return Polygon(found) if len(found) > 2 else line_shape(found)


def ellipse(x: float, y: float, across: float, down: float) -> Floats:
    """The ring round a centre with these radii. It has a vertex at the end of each axis."""
    quarter = np.pi / 2 * np.sqrt(max(abs(across), abs(down)) / (8 * FLATNESS))
    turns = np.linspace(0, 2 * np.pi, 4 * int(np.clip(np.ceil(quarter), 3, 64)), endpoint=False)
    return np.column_stack([x + across * np.cos(turns), y + down * np.sin(turns)])


def fill_rings(rings: Sequence[Floats], *, even_odd: bool) -> BaseGeometry:
    """The area that a painter fills within rings, by the even-odd or the non-zero rule.

    A lone ring comes back as it is if repairing it would give the same, so that the caller can
    tell that it crosses itself.
    """
    outlines = np.array([Polygon(ring) for ring in rings], dtype=object)
    valid = shapely.is_valid(outlines)
    if len(outlines) == 1 and valid[0]:
        return Polygon(rings[0])
    edges = shapely.union_all(shapely.get_exterior_ring(outlines))
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(edges)))
    spots = shapely.point_on_surface(faces)
    face, ring = shapely.STRtree(outlines[valid]).query(spots, "within")
    turns = np.where(shapely.is_ccw(shapely.get_exterior_ring(outlines[valid])), 1, -1)
    winding = np.asarray(np.bincount(face, turns[ring], len(faces)), np.intp)
    tree = shapely.STRtree(spots)
    for index in np.flatnonzero(~valid).tolist():
        near = tree.query(outlines[index])
        winding[near] += _winding_numbers(rings[index], shapely.get_coordinates(spots[near]))
    area = area_of(polygons(shapely.union_all(faces[(winding % 2 if even_odd else winding) != 0])))
    if len(outlines) == 1 and np.isclose(repair_shape(outlines[0]).area, area.area):
        return Polygon(rings[0])
    return area


def _winding_numbers(ring: Floats, points: Floats) -> Ints:
    """How many times a ring goes anticlockwise round each point, by the edges to its right."""
    order = np.argsort(points[:, 1])
    x, y = points[order].T
    start, end = ring, np.roll(ring, -1, axis=0)
    low, high = np.searchsorted(y, np.sort([start[:, 1], end[:, 1]], axis=0))
    winding = np.zeros(len(points), int)
    for edge in np.flatnonzero(high > low):
        (x0, y0), (x1, y1), beside = start[edge], end[edge], slice(low[edge], high[edge])
        crossed = x[beside] < x0 + (y[beside] - y0) * (x1 - x0) / (y1 - y0)
        winding[order[beside][crossed]] += 1 if y1 > y0 else -1
    return winding
