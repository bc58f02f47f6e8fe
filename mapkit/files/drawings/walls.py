"""From a drawing's shapes to walls."""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

import shapely
from shapely import LineString, MultiLineString
from shapely.geometry.base import BaseGeometry

from mapkit.errors import counted, listed
from mapkit.files.drawings.drawing import Shape
from mapkit.files.drawings.properties import WALL_KEYS, read_keys
from mapkit.files.drawings.shape_ids import ids_for, note_skipped
from mapkit.geometry.shapes import XY, snap_to_grid
from mapkit.model import Wall, limits


def walls_from(
    shapes: Iterable[Shape],
    size: XY | None,
    taken: Container[str],
    earlier: Mapping[str, Wall],
    notes: list[str],
) -> list[Wall]:
    """A wall for each shape that touches a board of this size. Ids are given as for regions."""
    board = shapely.box(0, 0, *size) if size else None
    kept, points, outside, mended = [], [], [], []
    for shape in read_keys([*shapes], WALL_KEYS, notes):
        geometry = _wall_shape(shape.geometry)
        if geometry.is_empty:
            points.append(shape)
        elif board and not board.intersects(geometry):
            outside.append(shape)
        else:
            kept.append(replace(shape, geometry=geometry))
            mended.append(bool(geometry.area) and not shape.geometry.is_valid)
    note_skipped(points, "point", notes)
    note_skipped(outside, "wall", notes, "off the board")
    ids = ids_for(kept, "wall", taken, earlier, notes)
    if names := [id_ for id_, was in zip(ids, mended, strict=True) if was]:
        notes.append(f"repaired {counted(len(names), 'self-crossing outline')}: {listed(names)}")
    return [
        Wall(id_, shape.geometry, _top(shape, earlier.get(id_), notes))
        for id_, shape in zip(ids, kept, strict=True)
    ]


def _wall_shape(geometry: BaseGeometry) -> BaseGeometry:
    """A solid area, or lines with no step of no length."""
    area = snap_to_grid(geometry)
    if not area.is_empty:
        return area
    rounded = shapely.transform(geometry, lambda points: points.round(2) + 0.0)
    lines = [shapely.remove_repeated_points(line) for line in _lines(rounded) if line.length]
    return lines[0] if len(lines) == 1 else MultiLineString(lines)


def _lines(geometry: BaseGeometry) -> list[LineString]:
    if isinstance(geometry, LineString):
        return [geometry]
    if isinstance(geometry, shapely.Polygon):
        return [LineString(geometry.exterior.coords)]
    return [line for part in getattr(geometry, "geoms", ()) for line in _lines(part)]


def _top(shape: Shape, earlier: Wall | None, notes: list[str]) -> float | None:
    said = shape.keys.get("top")
    if said is not None and said != "":
        with suppress(ValueError):
            if abs(top := float(str(said))) <= limits.COORDINATE:
                return top
        notes.append(f'skipped the top of {shape.name or "a wall"}: "{said}" is not a number')
    return earlier.top if earlier else None
