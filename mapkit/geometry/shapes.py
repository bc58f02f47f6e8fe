"""Areas: making them valid, taking them apart, and finding room inside them."""

from collections.abc import Iterable

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

XY = tuple[float, float]
Area = Polygon | MultiPolygon
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

GRID = 0.01
"""The pixel grid that new shapes are snapped to, which keeps their lines in the file short."""


def polygons(shape: BaseGeometry) -> list[Polygon]:
    """The polygons in any geometry, without its lines and points."""
    if isinstance(shape, Polygon):
        return [] if shape.is_empty else [shape]
    return [polygon for part in getattr(shape, "geoms", ()) for polygon in polygons(part)]


def area_of(parts: Iterable[Polygon]) -> Area:
    """One area from polygons that do not overlap. With none, it is empty."""
    found = list(parts)
    return MultiPolygon(found) if len(found) > 1 else found[0] if found else Polygon()


def repair_shape(shape: BaseGeometry) -> Area:
    """A valid area that covers what the outline encloses: both halves of a bow-tie."""
    if isinstance(shape, Area) and shape.is_valid:
        return shape
    return area_of(polygons(shapely.make_valid(shape, method="structure", keep_collapsed=False)))


def snap_to_grid(shape: BaseGeometry) -> Area:
    """A valid area with its vertices on `GRID`."""
    on_grid = area_of(polygons(shapely.set_precision(repair_shape(shape), GRID)))
    # Without this the shape would keep its grid, and silently round what is computed from it.
    return shapely.set_precision(on_grid, 0)


def wider_than(shape: BaseGeometry, width: float) -> bool:
    """Whether a disc of more than this diameter fits somewhere in the shape."""
    return not shape.buffer(-width / 2 - 1e-6).is_empty


def roomiest(shape: BaseGeometry) -> tuple[XY, float]:
    """The centre and radius of the largest disc in an area. Unlike a centroid, it is inside."""
    area = repair_shape(shape)
    if area.is_empty:
        x, y = shapely.get_coordinates(shape)[0]
        return (float(x), float(y)), 0.0
    radius = shapely.maximum_inscribed_circle(area)
    x, y = radius.coords[0]
    return (x, y), radius.length


def spans(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Many ranges at once: for every number in any of them, the range's index and the number."""
    counts = stops - starts
    index = np.repeat(np.arange(len(counts)), counts)
    return index, np.arange(len(index)) + np.repeat(stops - np.cumsum(counts), counts)
