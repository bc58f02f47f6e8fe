"""The objects of a Tiled map as shapes."""

import math
from pathlib import Path

import shapely
from shapely.affinity import affine_transform, rotate, translate
from shapely.geometry.base import BaseGeometry

from mapkit.files.drawings.drawing import Drawing, Shape
from mapkit.files.drawings.tiled.backdrop import take_picture
from mapkit.files.drawings.tiled.layout import export_frames, object_projection, pixel_box
from mapkit.files.drawings.tiled.linked import apply_template, read_template
from mapkit.files.drawings.tiled.records import FORMAT, Object, Placed, TiledMap, place_layers
from mapkit.geometry.rings import ellipse, line_shape, ring_shape
from mapkit.geometry.shapes import XY
from mapkit.geometry.transforms import transform_points


def read_objects(tiled: TiledMap, file: Path) -> Drawing:
    drawing = Drawing(FORMAT, size=_size(tiled), exports=export_frames(tiled))
    templates: dict[str, Object | None] = {}
    for place in place_layers(tiled.layers):
        for own in place.layer.objects:
            if own.template and own.template not in templates:
                templates[own.template] = read_template(own.template, file)
            base = templates[own.template] if own.template else Object()
            if base is None:
                drawing.skipped["unresolved template instance"] += 1
                continue
            thing = apply_template(base, own)
            if thing.gid or thing.text is not None:
                drawing.skipped["tile object" if thing.gid else "text"] += 1
            else:
                drawing.shapes.append(_shape(thing, place, tiled))
    if tiled.infinite and tiled.orientation == "isometric":
        drawing.notes.append(
            "versions of Tiled export an infinite isometric map differently, "
            "so check that it lines up with its picture"
        )
    drawn = shapely.GeometryCollection([shape.geometry for shape in drawing.shapes]).envelope.area
    take_picture(tiled, file, drawing, math.prod(drawing.size) if drawing.size else drawn)
    return drawing


def _size(tiled: TiledMap) -> XY | None:
    if tiled.infinite or not (tiled.width and tiled.height):
        return None
    return pixel_box(tiled, (0, 0, tiled.width, tiled.height))[2:]


def _shape(thing: Object, place: Placed, tiled: TiledMap) -> Shape:
    matrix = object_projection(tiled)
    outline = affine_transform(_outline(thing), [*matrix[:2, :2].ravel(), 0, 0])
    x, y = transform_points(matrix, (thing.x, thing.y))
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
