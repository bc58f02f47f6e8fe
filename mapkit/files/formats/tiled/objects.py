"""The objects of a Tiled map as shapes, and its image layer as its picture."""

import math
from pathlib import Path

import numpy as np
import shapely
from shapely.affinity import affine_transform, rotate, translate
from shapely.geometry.base import BaseGeometry

from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes
from mapkit.files.formats.drawing import Backdrop, Drawing, Shape
from mapkit.files.formats.pictures import local_file, picture_at
from mapkit.files.formats.syntax import LARGEST, parse_json, parse_xml, record, text_of
from mapkit.files.formats.tiled.records import (
    FORMAT,
    Object,
    Placed,
    TiledMap,
    object_from_xml,
    place_layers,
)
from mapkit.geometry.rings import ellipse, line_shape, ring_shape
from mapkit.geometry.shapes import XY


def read_objects(tiled: TiledMap, file: Path) -> Drawing:
    drawing = Drawing(FORMAT, size=_size(tiled))
    templates: dict[str, Object | None] = {}
    for place in place_layers(tiled.layers):
        for own in place.layer.objects:
            if own.template and own.template not in templates:
                templates[own.template] = _template(own.template, file)
            base = templates[own.template] if own.template else Object()
            if base is None:
                drawing.skipped["unresolved template instance"] += 1
                continue
            said = {key: getattr(own, key) for key in own.model_fields_set}
            thing = base.model_copy(update=said | {"properties": base.properties | own.properties})
            if thing.gid or thing.text is not None:
                drawing.skipped["tile object" if thing.gid else "text"] += 1
            else:
                drawing.shapes.append(_shape(thing, place, tiled))
    take_picture(tiled, file, drawing)
    return drawing


def take_picture(tiled: TiledMap, file: Path, drawing: Drawing) -> None:
    """The picture is the lowest image layer that is shown and is at least half the map's size."""
    least = math.prod(drawing.size or (0,)) / 2
    for place in place_layers(tiled.layers):
        layer = place.layer
        if not layer.image or 0 < layer.imagewidth * layer.imageheight < least:
            continue
        picture = None if place.hidden else picture_at(layer.image, file, drawing.notes)
        if place.hidden:
            drawing.skipped["hidden picture"] += 1
        if picture and math.prod(picture.size) >= least:
            matrix = np.array([[1, 0, -place.x], [0, 1, -place.y], [0, 0, 1]], float)
            drawing.picture, drawing.backdrop = picture, Backdrop(matrix, picture.size)
            return


def _size(tiled: TiledMap) -> XY | None:
    columns, rows, across, down = tiled.width, tiled.height, tiled.tilewidth, tiled.tileheight
    if tiled.infinite or not (columns and rows) or tiled.orientation == "hexagonal":
        return None
    if tiled.orientation == "isometric":
        return (columns + rows) * across / 2, (columns + rows) * down / 2
    if tiled.orientation == "staggered" and tiled.staggeraxis == "x":
        return (columns + 1) * across / 2, (rows + 0.5) * down
    if tiled.orientation == "staggered":
        return (columns + 0.5) * across, (rows + 1) * down / 2
    return columns * across, rows * down


def _shape(thing: Object, place: Placed, tiled: TiledMap) -> Shape:
    outline, x, y = _outline(thing), thing.x, thing.y
    if tiled.orientation == "isometric":
        # Objects are kept along the grid's two axes, in units of a tile's height.
        half = tiled.tilewidth / tiled.tileheight / 2
        outline = affine_transform(outline, [half, -half, 0.5, 0.5, 0, 0])
        x, y = (x - y) * half + tiled.height * tiled.tilewidth / 2, (x + y) / 2
    geometry = translate(rotate(outline, thing.rotation, origin=(0, 0)), x + place.x, y + place.y)
    name, number = thing.name.strip() or None, f"object_{thing.id}" if thing.id else None
    return Shape(
        geometry,
        name,
        id=number,
        aliases=tuple(word for word in (number, thing.type, thing.class_) if word),
        layers=tuple((name,) for name in place.names),
        hidden=place.hidden or not thing.visible,
        keys=place.properties | thing.properties,
    )


def _outline(thing: Object) -> BaseGeometry:
    """The object's shape about its own position, before it is turned."""
    width, height = thing.width, thing.height
    if thing.polygon is not None:
        return ring_shape([(spot.x, spot.y) for spot in thing.polygon])
    if thing.polyline is not None:
        return line_shape([(spot.x, spot.y) for spot in thing.polyline])
    if thing.point or not (width and height):
        return line_shape([(0, 0), (width, height)])
    if thing.ellipse:
        return ring_shape(ellipse(width / 2, height / 2, width / 2, height / 2))
    if thing.capsule:
        radius = min(abs(width), abs(height)) / 2
        return line_shape([(radius, radius), (width - radius, height - radius)]).buffer(radius)
    return shapely.box(0, 0, width, height)


def _template(reference: str, file: Path) -> Object | None:
    try:
        path = local_file(reference, file.parent)
        text = text_of(read_bytes(path, LARGEST), path)
        if text.lstrip().startswith("<"):
            element = parse_xml(text).find("object")
            data = None if element is None else object_from_xml(element)
        else:
            whole = parse_json(text)
            data = whole.get("object") if isinstance(whole, dict) else None
        return record(Object, data, FORMAT)
    except MapkitError:
        return None
