"""Putting a picture's walls on a board, and the lines that its regions then stop at."""

from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import Area, repair_shape
from mapkit.model import Map, Wall
from mapkit.tracing.linework.finding import Linework


def put_traced_walls(board: Map, lines: Linework) -> Map:
    """Replace the traced walls. A line that the designer's own walls mostly cover is left to them,
    so that a door cut in it stays open.
    """
    own = {id_: wall for id_, wall in board.walls.items() if not wall.traced}
    taken = shapely.union_all([wall.shape.buffer(2 * lines.width) for wall in own.values()])
    fresh = [line for line in lines.walls if line.intersection(taken).length < line.length / 2]
    fresh.sort(key=lambda line: line.bounds[1::-1])
    numbers = range(1, len(own) + len(fresh) + 1)
    ids = (id_ for number in numbers if (id_ := f"wall_{number}") not in own)
    traced = {id_: Wall(id_, line, traced=True) for line, id_ in zip(fresh, ids, strict=False)}
    walls = {id_: traced.get(id_, wall) for id_, wall in board.walls.items() if id_ in own | traced}
    return replace(board, walls=walls | traced)


def stopping_lines(board: Map, lines: Linework) -> tuple[BaseGeometry, ...]:
    """The board's walls, with the picture's until those are traced: then they can be deleted."""
    is_traced = any(wall.traced for wall in board.walls.values())
    shapes = (wall.shape for wall in board.walls.values())
    drawn = (shape for shape in shapes if shapely.get_dimensions(shape) == 1)
    return (*drawn, *(() if is_traced else lines.walls))


def solid_ground(board: Map) -> tuple[Area, ...]:
    """Where nobody stands: pits, and cover that has no top."""
    endless = (wall.shape for wall in board.walls.values() if wall.top is None)
    shapes = (*endless, *(pit.shape for pit in board.pits.values()))
    return tuple(repair_shape(shape) for shape in shapes if shapely.get_dimensions(shape) == 2)


def cover_of(board: Map) -> tuple[Area, ...]:
    """The rocks and buildings that have a top."""
    low = (wall.shape for wall in board.walls.values() if wall.top is not None)
    return tuple(repair_shape(shape) for shape in low if shapely.get_dimensions(shape) == 2)
