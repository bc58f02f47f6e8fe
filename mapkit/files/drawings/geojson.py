"""GeoJSON whose coordinates are picture pixels."""

from dataclasses import replace
from typing import Any

import numpy as np
import shapely
from shapely.affinity import scale
from shapely.geometry import shape as geometry_from
from shapely.geometry.base import BaseGeometry

from mapkit.errors import MapkitError, listed
from mapkit.files.drawings.drawing import Drawing, Shape
from mapkit.files.drawings.properties import (
    NAME_KEYS,
    find_name_columns,
    name_by_property,
    text_of_value,
)
from mapkit.files.drawings.syntax import Record, record
from mapkit.hints import advise
from mapkit.model import limits

FORMAT = "GeoJSON"
TYPES = (
    "FeatureCollection",
    "Feature",
    "GeometryCollection",
    "Polygon",
    "MultiPolygon",
    "LineString",
    "MultiLineString",
)
KINDS = ("region", "wall", "pit")
"""What an exported feature says it is. This outlasts a GIS that drops the `mapkit` member."""

_SMALLEST_BOARD, _FURTHEST_BOARD = 5, 100_000
_SMALLEST_ROOM = 10


class Feature(Record):
    id: str | None = None
    geometry: dict[str, Any] | None = None
    properties: dict[str, Any] | None = None


class _Collection(Record):
    features: list[Feature]


def features_of(data: dict[str, Any]) -> list[Feature]:
    """The features of a collection, of a lone feature or of a bare geometry."""
    if data["type"] == "GeometryCollection" and isinstance(data.get("geometries"), list):
        data = {"features": [{"geometry": geometry} for geometry in data["geometries"]]}
    elif data["type"] != "FeatureCollection":
        data = {"features": [data if data["type"] == "Feature" else {"geometry": data}]}
    return record(_Collection, data, FORMAT).features


def geometry_of(feature: Feature, number: int) -> BaseGeometry:
    """A feature's flat, finite geometry. Messages know it by its number, from 1."""
    try:
        with np.errstate(all="ignore"):
            geometry = shapely.force_2d(geometry_from(feature.geometry or {}))
        if np.abs(shapely.get_coordinates(geometry)).max(initial=0) <= limits.COORDINATE:
            return geometry
    except (
        *(shapely.errors.ShapelyError, ArithmeticError, RecursionError),
        *(AttributeError, LookupError, TypeError, ValueError),
    ):
        pass  # shapely takes the structure on trust, and fails in all these ways.
    name = _name(feature)
    raise MapkitError(
        f"feature {number}{f' ({name})' if name else ''} has a damaged geometry",
        'it needs a "type" and "coordinates" in pixels, with three points or more to a ring',
    )


def read_geojson(data: dict[str, Any]) -> Drawing:
    drawing = Drawing(FORMAT)
    for number, feature in enumerate(features_of(data), 1):
        if feature.geometry is None:
            drawing.skipped["empty feature"] += 1
            continue
        keys = _properties(feature)
        drawing.shapes.append(
            Shape(
                geometry_of(feature, number),
                _name(feature),
                aliases=tuple(str(word) for word in (feature.id, keys.get("id")) if word),
                layers=((str(keys["layer"]),),) if keys.get("layer") else (),
                keys=keys,
            )
        )
    _in_pixels(drawing)
    return drawing


def _properties(feature: Feature) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in (feature.properties or {}).items()}


def _name(feature: Feature) -> str | None:
    keys = _properties(feature)
    words = (*(keys.get(key) for key in (*NAME_KEYS, "id")), feature.id)
    return next(filter(None, map(text_of_value, words)), None)


def name_by_likeliest_column(drawing: Drawing) -> None:
    """A table from a GIS has its names in a column such as `NAME_1` or `nom`."""
    shapes = drawing.shapes
    if any(text_of_value(s.keys.get(key)) for s in shapes for key in NAME_KEYS) or _is_ours(
        drawing
    ):
        return
    columns = find_name_columns(shapes)
    worded = any(shape.name and not shape.name.isdigit() for shape in shapes)
    if columns and (not worded or "nam" in columns[0]):
        drawing.shapes = name_by_property(shapes, columns[0])
        others = listed((f'"{column}"' for column in columns[1:]), joiner="or")
        choice = advise("name-from", columns=others) if others else ""
        drawing.notes.append(f'took the names from "{columns[0]}"' + choice)


def _is_ours(drawing: Drawing) -> bool:
    return any(shape.keys.get("kind") in KINDS for shape in drawing.shapes)


def _in_pixels(drawing: Drawing) -> None:
    """A GIS lays a plain picture below its x axis, and has real places in degrees."""
    areas = [s.geometry for s in drawing.shapes if s.geometry.area]
    drawn = areas or [s.geometry for s in drawing.shapes if s.geometry.length]
    if not drawn:
        return
    left, top, right, bottom = shapely.total_bounds(drawn)
    hint = "give the coordinates in picture pixels, x right and y down"
    if max(right - left, bottom - top) < _SMALLEST_BOARD:
        cause = f"all the shapes fit in {_SMALLEST_BOARD} px, so they may be in degrees"
        raise MapkitError(cause, hint)
    on_earth = max(-left, right) <= 180.5 and max(-top, bottom) <= 90.5
    usual = np.median(np.sqrt(shapely.area(areas)) if areas else shapely.length(drawn))
    if on_earth and not _is_ours(drawing) and usual < _SMALLEST_ROOM:
        cause = "the shapes are small and lie within 180 by 90, so they may be in degrees"
        raise MapkitError(cause, hint)
    if max(left, top, -right, -bottom) > _FURTHEST_BOARD:
        cause = f"all the shapes are over {_FURTHEST_BOARD:,} px out, so they may be in metres"
        raise MapkitError(cause, hint)
    if top < 0 and bottom <= -top / 10:
        drawing.shapes = [
            replace(s, geometry=scale(s.geometry, 1, -1, origin=(0, 0))) for s in drawing.shapes
        ]
        drawing.notes.append("y is negative, as QGIS has it over a picture, so its sign was turned")
