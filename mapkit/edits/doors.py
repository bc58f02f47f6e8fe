"""Doors: black borders, with a gap in the traced walls that run along them."""

import math
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from mapkit.edits.borders import change_border
from mapkit.game.graph import neighbourhood_of
from mapkit.geometry.lines import lines_without
from mapkit.geometry.shapes import repair_shape
from mapkit.geometry.ways_through import best_crossing
from mapkit.geometry.widths import gap_width
from mapkit.model import Crossing, Map

_WIDTH = 0.5
"""A door's width, in sides of a square as large as the smaller of its regions."""
_MOST_OF_BORDER = 0.8


def open_door(board: Map, a: str, b: str) -> Map:
    """Let walkers and sight through a border, where there is room.

    Only traced walls are cut. The designer's own stay as they were drawn, and `derive` lets sight
    through them as it does at any locked black border.
    """
    gap, walls = _doorway(board, a, b), {}
    for id_, wall in board.walls.items():
        if wall.traced and wall.panel == board.regions[a].panel and wall.shape.intersects(gap):
            wall = replace(wall, shape=lines_without(wall.shape, gap))
        if not wall.shape.is_empty:
            walls[id_] = wall
    board = replace(board, walls=walls)
    return change_border(board, a, b, crossing=Crossing.OPEN, opaque=False, locked=("crossing",))


def _doorway(board: Map, a: str, b: str) -> BaseGeometry:
    """The ground between the doorposts. It is deep enough to hold both faces of a thin wall."""
    one, other = (repair_shape(board.regions[id_].shape) for id_ in (a, b))
    width = _WIDTH * math.sqrt(min(one.area, other.area))
    border = shapely.line_merge(neighbourhood_of(board).lines[a, b])
    line, middle = best_crossing(border, one, other, width / 2)
    half = min(width, _MOST_OF_BORDER * line.length) / 2
    middle = min(max(middle, half), line.length - half)
    stretch = substring(line, middle - half, middle + half)
    return stretch.buffer(max(gap_width(board.tolerance), width / 8), cap_style="flat")
