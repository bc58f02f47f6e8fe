"""Cutting a shape to the clip paths and viewports round it."""

from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.files.drawings.drawing import Shape
from mapkit.geometry.shapes import repair_shape

_SLIVER = 1e-9


def clip_shape(shape: Shape, clip: BaseGeometry) -> Shape | None:
    """What shows of a shape: itself if all of it, and None if nothing."""
    area = repair_shape(shape.geometry)
    whole = shape.geometry if area.is_empty else area
    if clip.covers(whole):
        return shape
    shown = _inside(whole, clip) if area.is_empty else repair_shape(area & clip)
    if area.area and area.area - shown.area <= _SLIVER * area.area:
        return shape
    if shown.is_empty:
        return None
    return replace(shape, geometry=shown, strokes=shape.strokes and _inside(shape.strokes, clip))


def _inside(lines: BaseGeometry, clip: BaseGeometry) -> BaseGeometry:
    parts = shapely.intersection(shapely.get_parts(lines), clip)
    return shapely.GeometryCollection([part for part in parts if part.length])
