"""Walls, the doors in them, and cover. A traced wall that is edited is the designer's."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import dist
from typing import Any

import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from mapkit.edits.reshaping import unused_id
from mapkit.edits.shapes import drawn_line
from mapkit.errors import MapkitError
from mapkit.geometry.doorways import open_doorway
from mapkit.geometry.shapes import XY, Area, repair_shape, snap_to_grid
from mapkit.geometry.vertices import HAIR, move_shared_vertex, on_grid, remove_shared_vertex
from mapkit.hints import advise
from mapkit.model import Map, Wall


def draw_wall(board: Map, path: Sequence[XY], top: float | None = None) -> Map:
    line = LineString(on_grid(shapely.get_coordinates(drawn_line(path))))
    wall = Wall(unused_id("wall", board.walls), line, top)
    return replace(board, walls={**board.walls, wall.id: wall})


def cover_area(path: Sequence[XY], brush: float) -> Area:
    """What a loop encloses, or else what a brush of this width paints along the path."""
    line = LineString(path) if len(set(path)) > 1 else Point(path[0])
    area: BaseGeometry = line.buffer(brush / 2, quad_segs=3)
    if len(set(path)) > 2 and dist(path[0], path[-1]) < 0.4 * line.length:
        enclosed = repair_shape(Polygon(path))
        # A stroke that only goes there and back is no loop.
        area = enclosed if enclosed.area > line.length * min(brush / 4, line.length / 40) else area
    return snap_to_grid(area.simplify(brush / 20))


def draw_cover(board: Map, area: Area, top: float | None) -> Map:
    wall = Wall(unused_id("cover", board.walls), area, top)
    return replace(board, walls={**board.walls, wall.id: wall})


def cut_door(board: Map, start: XY, end: XY) -> Map:
    """Open a gap in the wall that runs between two points. Those beside it stay whole."""
    drawn_line([start, end])
    shapes = {id_: wall.shape for id_, wall in board.walls.items()}
    left = open_doorway(shapes, start, end, board.tolerance)
    walls = {
        k: replace(wall, shape=left[k], traced=False) if k in left else wall
        for k, wall in board.walls.items()
    }
    if walls == board.walls:
        raise MapkitError("there is no wall here", advise("give-doorposts"))
    return replace(board, walls={k: wall for k, wall in walls.items() if not wall.shape.is_empty})


def move_wall_corner(board: Map, start: XY, end: XY | None) -> Map:
    """Move a point of all the walls that meet there, so no crack opens. None removes it."""
    to = None if end is None else (*on_grid([end])[0].tolist(),)
    walls = dict(board.walls)
    for wall in board.walls.values():
        parts = [_with_corner(part, start, to) for part in shapely.get_parts(wall.shape)]
        if any(part.is_empty for part in parts):
            raise MapkitError("this would leave nothing of the wall", "delete it instead")
        if wall.shape.is_valid and not all(part.is_valid for part in parts):
            raise MapkitError("the wall's outline would cross itself", "move it less far")
        kind: Any = type(wall.shape)
        whole = kind(parts) if hasattr(kind, "geoms") else parts[0]
        if whole != wall.shape:
            walls[wall.id] = replace(wall, shape=whole, traced=False)
    return replace(board, walls=walls)


def set_wall_top(board: Map, id_: str, top: float | None) -> Map:
    return replace(
        board, walls={**board.walls, id_: replace(_wall(board, id_), top=top, traced=False)}
    )


def set_see_through(board: Map, id_: str, see_through: bool) -> Map:
    """Make a wall a window, or a window a wall."""
    changed = replace(_wall(board, id_), see_through=see_through, traced=False)
    return replace(board, walls={**board.walls, id_: changed})


def delete_wall(board: Map, id_: str) -> Map:
    gone = _wall(board, id_)
    return replace(board, walls={k: wall for k, wall in board.walls.items() if wall is not gone})


def _with_corner(part: BaseGeometry, start: XY, end: XY | None) -> BaseGeometry:
    if isinstance(part, Polygon):
        changed = (
            remove_shared_vertex([part], start, HAIR)
            if end is None
            else move_shared_vertex([part], start, end, HAIR)
        )
        return changed.get(0, part)
    if not part.dwithin(Point(start), HAIR):
        return part
    points = shapely.get_coordinates(shapely.snap(part, Point(start), HAIR)).tolist()
    kept = [p for p in (end if dist(q, start) <= HAIR else tuple(q) for q in points) if p]
    kept = [point for point, _ in groupby(kept)]
    if part.is_closed and kept and kept[0] != kept[-1]:
        kept.append(kept[0])
    return LineString(kept if len(kept) > 1 else [])


def _wall(board: Map, id_: str) -> Wall:
    if id_ not in board.walls:
        raise MapkitError(f'there is no wall "{id_}"', "it may have been deleted")
    return board.walls[id_]
