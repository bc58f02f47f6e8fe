"""Shapes from the bare rings and lines that drawing programs keep."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely import LineString, MultiPoint, Polygon
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import Floats, area_of, polygons, repair_shape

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

    A lone ring comes back as it is, so that the caller can tell whether it needs repair.
    """
    outlines = [Polygon(ring) for ring in rings]
    if len(outlines) == 1:
        return outlines[0]
    areas = np.array([repair_shape(outline) for outline in outlines], dtype=object)
    edges = shapely.union_all(shapely.boundary(areas))
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(edges)))
    face, ring = shapely.STRtree(areas).query(shapely.point_on_surface(faces), "within")
    turns = np.where(shapely.is_ccw(shapely.get_exterior_ring(outlines)), 1, -1)
    winding = np.bincount(face, turns[ring], len(faces))
    return area_of(polygons(shapely.union_all(faces[(winding % 2 if even_odd else winding) != 0])))
