"""Pits. Nobody stands in one, and its shore is no wall."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.edits.reshaping import unused_id
from mapkit.edits.shapes import drawn_area
from mapkit.edits.slivers import clear_ground
from mapkit.errors import MapkitError
from mapkit.geometry.cutting import unite_shapes
from mapkit.geometry.lines import lines_without
from mapkit.geometry.shapes import XY, Area, polygons, repair_shape
from mapkit.geometry.widths import gap_width
from mapkit.model import Map, Pit

_DOOR, _LARGEST_BUILDING = 1 / 40, 1 / 5
"""Of the side of a square as large as all that the walls span."""
_WATERFRONT = 0.35
"""Ground with more of its outline on the shore than this is a quay, however it is walled."""
_COMPACT = 0.6
"""The least share of its convex hull that a building fills. Streets and squares sprawl."""


class Surroundings(NamedTuple):
    """What a picture shows round its pits: lines that a building may end at, and roofed ground."""

    ledges: Sequence[BaseGeometry] = ()
    indoors: Sequence[Area] = ()


_UNSEEN = Surroundings()


def draw_pit(board: Map, path: Sequence[XY]) -> Map:
    """Add a pit. Nobody stands there, so it is taken out of the regions under it."""
    return add_pits(board, [drawn_area(board, path)])


def add_pits(
    board: Map, areas: Sequence[Area], pin: float = 0, seen: Surroundings = _UNSEEN
) -> Map:
    """Each takes the scraps of regions round it, and the traced walls on its shore."""
    pits, added = dict(board.pits), []
    for area in areas:
        if board.kind.has_own_shapes:
            board, scraps = clear_ground(board, area, pin)
            area = area if scraps.is_empty else unite_shapes([area, scraps])
        id_ = unused_id("pit", pits)
        pits[id_] = Pit(id_, area)
        added.append(area)
    return clear_shores(replace(board, pits=pits), added, seen)


def delete_pit(board: Map, id_: str) -> Map:
    """The clue that pointed it out goes too, or tracing would bring it back."""
    if id_ not in board.pits:
        raise MapkitError(f'there is no pit "{id_}"', "it may have been deleted")
    gone = repair_shape(board.pits[id_].shape)
    clues = tuple(c for c in board.clues if not (c.shows == "pit" and gone.intersects(c.at)))
    return replace(board, pits={k: pit for k, pit in board.pits.items() if k != id_}, clues=clues)


def clear_shores(board: Map, pits: Iterable[Area], seen: Surroundings = _UNSEEN) -> Map:
    """Take away the traced walls in and round some pits, but for the walls of buildings."""
    water = shapely.union_all([repair_shape(pit) for pit in pits])
    if water.is_empty or not any(wall.traced for wall in board.walls.values()):
        return board
    reach = gap_width(board.tolerance)
    lines = [*(wall.shape for wall in board.walls.values()), *seen.ledges]
    built = shapely.union_all([*_buildings(lines, water, reach), *seen.indoors])
    shore, bank = (
        water.buffer(n * reach, join_style="mitre", mitre_limit=2) - built for n in (1, 3)
    )
    walls = {}
    for id_, wall in board.walls.items():
        length = wall.shape.length
        if wall.traced and length < 12 * reach and bank.covers(wall.shape):
            continue  # A hedge, a railing or a boat.
        if wall.traced and (wall.shape & shore).length > min(2 * reach, length / 2):
            wall = replace(wall, shape=lines_without(wall.shape, shore, 2 * reach))
        if not wall.shape.is_empty:
            walls[id_] = wall
    return replace(board, walls=walls)


def _buildings(lines: Sequence[BaseGeometry], water: BaseGeometry, reach: float) -> list[Area]:
    """The rooms that the lines shut in but for their doors, and that only back onto the water."""
    span = shapely.GeometryCollection([*lines, water]).convex_hull
    side = math.sqrt(span.area)
    half = side * _DOOR / 2
    shore = water.buffer(half + reach, quad_segs=2)
    shut = shapely.union_all(shapely.buffer([*lines, water], half, quad_segs=2))
    return [
        room.buffer(half + reach, join_style="mitre", mitre_limit=2)
        for room in polygons(span.buffer(side, quad_segs=2) - shut)
        if _COMPACT * room.convex_hull.area < room.area < (side * _LARGEST_BUILDING) ** 2
        and 0 < (room.exterior & shore).length < _WATERFRONT * room.exterior.length
    ]
