"""labelme's JSON: shapes drawn on one picture."""

import math
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from pydantic import ConfigDict
from pydantic.alias_generators import to_camel
from shapely.geometry.base import BaseGeometry

from mapkit.errors import listed
from mapkit.files.drawings.drawing import Drawing, Shape
from mapkit.files.drawings.pictures import embedded_picture, picture_at, unpack_picture
from mapkit.files.drawings.syntax import Coordinate, Extent, Record, check_vertices, record
from mapkit.files.pictures import open_picture
from mapkit.geometry.rings import ellipse, line_shape, ring_shape
from mapkit.geometry.shapes import XY

_KINDS = {"polygon", "rectangle", "oriented_rectangle", "circle", "mask"}
_KINDS |= {"line", "linestrip", "point", "points"}
_LOOKS = ("line_color", "fill_color")


class _Shape(Record):
    model_config = ConfigDict(extra="allow")

    label: str | None = None
    points: list[tuple[Coordinate, Coordinate]]
    shape_type: str | None = None
    group_id: str | None = None
    mask: str | None = None
    flags: dict[str, Any] | None = None

    @property
    def kind(self) -> str:
        return (self.shape_type or "polygon").strip().lower()

    @property
    def properties(self) -> dict[str, Any]:
        """Its flags that are set, its description, and any keys that another program added."""
        given = (self.model_extra or {}) | (self.flags or {})
        return {
            key: value
            for key, value in given.items()
            if value is not False and value not in (None, "", [], {}) and key not in _LOOKS
        }


class _File(Record):
    model_config = ConfigDict(alias_generator=to_camel)

    shapes: list[_Shape]
    image_path: str | None = None
    image_data: str | None = None
    image_width: Extent | None = None
    image_height: Extent | None = None


def read_labelme(data: dict[str, Any], file: Path) -> Drawing:
    found = record(_File, data, "labelme")
    drawing = Drawing("labelme")
    for shape in found.shapes:
        name = (shape.label or "").strip() or None
        # labelme's own rule: one label and one group make one object.
        part_of = None if shape.group_id is None else f"{shape.group_id} {name}"
        drawing.shapes.append(Shape(_geometry(shape), name, part_of=part_of, keys=shape.properties))
    if unknown := sorted({f'"{shape.kind}"' for shape in found.shapes if shape.kind not in _KINDS}):
        drawing.notes.append(f"shapes of the kind {listed(unknown)} were read as polygons")
    if found.image_data:
        drawing.picture = embedded_picture(found.image_data, file, drawing.notes)
    if found.image_path and not drawing.picture:
        drawing.picture = picture_at(found.image_path, file, drawing.notes)
    if found.image_width and found.image_height:
        drawing.size = found.image_width, found.image_height
    elif drawing.picture:
        drawing.size = drawing.picture.size
    return drawing


def _geometry(shape: _Shape) -> BaseGeometry:
    kind, points = shape.kind, shape.points
    if kind == "mask" and shape.mask and points:
        return _mask(shape.mask, points[0])
    if kind in ("rectangle", "mask") and len(points) == 2:
        return shapely.multipoints(points).envelope
    if kind == "circle" and len(points) == 2:
        radius = math.dist(*points)
        return ring_shape(ellipse(*points[0], radius, radius))
    if kind in ("point", "points"):
        return shapely.MultiPoint(points)
    return line_shape(points) if kind in ("line", "linestrip") else ring_shape(points)


def _mask(text: str, corner: XY) -> BaseGeometry:
    """The outline of the pixels that are set, with its steps smoothed away."""
    with tempfile.TemporaryDirectory() as folder:
        inside = np.asarray(open_picture(unpack_picture(text, Path(folder))).getchannel("R")) > 0
    rows, columns = np.nonzero(np.diff(inside, axis=1, prepend=False, append=False))
    check_vertices(2 * len(rows))
    x, y = columns + int(corner[0]), rows[::2] + int(corner[1])
    return shapely.union_all(shapely.box(x[::2], y, x[1::2], y + 1)).simplify(0.75)
