"""Doors: black borders, with a gap in the traced walls that run along them."""

import math
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from mapkit.edits.borders import change_border
from mapkit.edits.reshaping import unused_id
from mapkit.game.graph import border_entries, neighbourhood_of
from mapkit.geometry.lines import lines_without
from mapkit.geometry.shapes import repair_shape
from mapkit.geometry.vertices import on_grid
from mapkit.geometry.ways_through import best_crossing
from mapkit.geometry.widths import gap_width
from mapkit.model import Border, Crossing, Map, Wall, pair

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
    guessed = border_entries(board).get(pair(a, b), Border((a, b))).guessed
    keys = {"crossing": Crossing.OPEN, "opaque": False, "locked": ("crossing",), "guessed": guessed}
    return change_border(board, a, b, **keys)


def open_guessed_way(board: Map, a: str, b: str) -> Map:
    """Open a door or a ramp, and say which, so that it can be shut again."""
    opened, entry = open_door(board, a, b), border_entries(board).get(pair(a, b))
    is_door = opened.walls != board.walls or (entry and entry.crossing is Crossing.BLOCKED)
    return change_border(opened, a, b, guessed="door" if is_door else "ramp")


def shut_guessed_way(board: Map, a: str, b: str) -> Map:
    """Wall a guessed door up again, or make a guessed ramp a ledge."""
    crossing = Crossing.CLIMB if board.rise(a, b) else Crossing.OPEN
    if border_entries(board)[pair(a, b)].guessed == "door":
        # A little wider than the door, so that no slit is left beside it.
        doorway = _doorway(board, a, b).buffer(gap_width(board.tolerance))
        line = shapely.line_merge(neighbourhood_of(board).lines[a, b] & doorway)
        line = shapely.transform(line, on_grid)
        wall = Wall(unused_id("wall", board.walls), line, panel=board.regions[a].panel, traced=True)
        board, crossing = replace(board, walls={**board.walls, wall.id: wall}), Crossing.BLOCKED
    return change_border(board, a, b, crossing=crossing, locked=())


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
