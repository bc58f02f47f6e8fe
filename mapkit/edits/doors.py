"""Doors: black borders, with a gap in whatever wall runs along them."""

import math
from dataclasses import replace

import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from mapkit.edits.borders import change_border
from mapkit.errors import MapkitError
from mapkit.game.graph import neighbourhood_of
from mapkit.geometry.lines import lines_without
from mapkit.geometry.shapes import XY, repair_shape
from mapkit.geometry.ways_through import best_crossing
from mapkit.geometry.widths import gap_width
from mapkit.model import Crossing, Map, pair

_WIDTH = 0.5
"""A door's width, in sides of a square as large as the smaller of its regions."""
_MOST_OF_BORDER = 0.8


def open_door(board: Map, a: str, b: str, near: XY | None = None, *, guessed: bool = False) -> Map:
    """Let walkers and sight through a border: at the spot nearest `near`, or where there is room.

    A traced wall that is cut becomes the designer's, unless the door is `guessed`.
    """
    a, b = pair(board.region(a).id, board.region(b).id)
    gap = _doorway(board, a, b, near)
    walls = {}
    for id_, wall in board.walls.items():
        is_line = shapely.get_dimensions(wall.shape) == 1
        if is_line and wall.panel == board.regions[a].panel and wall.shape.intersects(gap):
            left = lines_without(wall.shape, gap)
            wall = replace(wall, shape=left, traced=wall.traced and guessed)
        if not wall.shape.is_empty:
            walls[id_] = wall
    board = replace(board, walls=walls)
    return change_border(board, a, b, crossing=Crossing.OPEN, opaque=False, locked=("crossing",))


def _doorway(board: Map, a: str, b: str, near: XY | None) -> BaseGeometry:
    """The ground between the doorposts. It is deep enough to hold both faces of a thin wall."""
    if (shared := neighbourhood_of(board).lines.get((a, b))) is None:
        cause = f'"{board.regions[a].title}" and "{board.regions[b].title}" share no border'
        raise MapkitError(cause, "link them instead")
    one, other = (repair_shape(board.regions[id_].shape) for id_ in (a, b))
    border, width = shapely.line_merge(shared), _WIDTH * math.sqrt(min(one.area, other.area))
    if near is None:
        line, middle = best_crossing(border, one, other, width / 2)
    else:
        line = min(shapely.get_parts(border), key=Point(near).distance)
        middle = line.project(Point(near))
    half = min(width, _MOST_OF_BORDER * line.length) / 2
    middle = min(max(middle, half), line.length - half)
    stretch = substring(line, middle - half, middle + half)
    return stretch.buffer(max(gap_width(board.tolerance), width / 8), cap_style="flat")
