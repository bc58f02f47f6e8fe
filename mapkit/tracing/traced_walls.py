"""Putting a picture's walls and pits on a board, and the lines that its regions then stop at."""

import math
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.derive.walls import join_over_gaps
from mapkit.edits.pits import Surroundings, add_pits, clear_shores
from mapkit.edits.slivers import clear_ground
from mapkit.geometry import masks
from mapkit.geometry.cutting import unite_shapes, without
from mapkit.geometry.shapes import Area, polygons, repair_shape
from mapkit.model import Map, Wall
from mapkit.tracing.linework.finding import Linework
from mapkit.tracing.outlines import areas_of
from mapkit.tracing.screenshot import Screenshot

_SHADE = 0.7
"""Ground with less than this share of the level's usual lightness is taken to be indoors."""


def put_traced_walls(board: Map, shot: Screenshot) -> Map:
    """Replace the traced walls. A line that the designer's own walls mostly cover is left to them,
    so that a door cut in it stays open.
    """
    lines = shot.lines
    own = {id_: wall for id_, wall in board.walls.items() if not wall.traced}
    taken = shapely.union_all([wall.shape.buffer(2 * lines.width) for wall in own.values()])
    drawn, windows = (*lines.walls, *lines.windows), set(lines.windows)
    fresh = [line for line in drawn if line.intersection(taken).length < line.length / 2]
    fresh.sort(key=lambda line: line.bounds[1::-1])
    numbers = range(1, len(own) + len(fresh) + 1)
    ids = (id_ for number in numbers if (id_ := f"wall_{number}") not in own)
    traced = {
        id_: Wall(id_, line, traced=True, see_through=line in windows)
        for line, id_ in zip(fresh, ids, strict=False)
    }
    walls = {id_: traced.get(id_, wall) for id_, wall in board.walls.items() if id_ in own | traced}
    board, pits = replace(board, walls=walls | traced), [p.shape for p in board.pits.values()]
    return clear_shores(board, pits, surroundings_in(shot)) if pits else board


@lru_cache(maxsize=1)
def surroundings_in(shot: Screenshot) -> Surroundings:
    """An overhead with its roofs cut away still shows their shade: indoors is much darker."""
    grey = np.asarray(shot.picture.convert("L").resize(shot.level.shape[::-1]))
    dark = shot.level & (cv2.medianBlur(grey, 9) < _SHADE * np.median(grey[shot.level]))
    reach, (across, down) = max(dark.shape) / 150, np.divide(shot.extent, dark.shape[::-1])
    indoors = masks.distance_to(masks.open_mask(dark, reach)) < 1.5 * reach
    areas = areas_of(indoors.astype(np.int32), (across, down), slack=2)
    return Surroundings(shot.lines.ledges, list(areas.values()))


def put_traced_pits(board: Map, shot: Screenshot, pin: float) -> Map:
    """Add the pits that clues point out. One that the board has is left as it is."""
    had = shapely.union_all([repair_shape(pit.shape) for pit in board.pits.values()])
    fresh = [without(area, had) for area in shot.pits if (area & had).area < 0.8 * area.area]
    return add_pits(board, fresh, pin, surroundings_in(shot)) if fresh else board


def fit_to_pits(board: Map, pin: float) -> Map:
    """New regions keep out of pits. Where they stop short of one, it grows to meet them, since
    the strip between would stop sight.
    """
    if not board.pits:
        return board
    pits = {id_: repair_shape(pit.shape) for id_, pit in board.pits.items()}
    board, _ = clear_ground(board, unite_shapes(pits.values()), pin, split=False)
    floor = unite_shapes(region.shape for region in board.regions.values())
    whole = unite_shapes([floor, *pits.values()])
    across = math.sqrt(floor.area / max(len(board.regions), 1))
    holes = [shapely.Polygon(ring) for part in polygons(whole) for ring in part.interiors]
    closed = [join_over_gaps([whole], across / 8), *(h for h in holes if h.area < across**2 / 8)]
    for gap in polygons(without(unite_shapes(closed), whole)):
        shared = {
            k: (gap.boundary & pit.buffer(0.1)).length
            for k, pit in pits.items()
            if pit.dwithin(gap, 0.1)
        }
        if shared and shared[id_ := max(shared, key=shared.__getitem__)] > gap.length / 4:
            pits[id_] = unite_shapes([pits[id_], gap])
    return replace(board, pits={k: replace(pit, shape=pits[k]) for k, pit in board.pits.items()})


def stopping_lines(board: Map, lines: Linework) -> tuple[BaseGeometry, ...]:
    """The board's walls, with the picture's until those are traced: then they can be deleted."""
    is_traced = any(wall.traced for wall in board.walls.values())
    shapes = (wall.shape for wall in board.walls.values())
    drawn = (shape for shape in shapes if shapely.get_dimensions(shape) == 1)
    shores = (ring for pit in board.pits.values() for ring in shapely.get_parts(pit.shape.boundary))
    return (*drawn, *shores, *(() if is_traced else (*lines.walls, *lines.windows)))


def solid_ground(board: Map) -> tuple[Area, ...]:
    """Where nobody stands: pits, and cover that has no top."""
    endless = (wall.shape for wall in board.walls.values() if wall.top is None)
    shapes = (*endless, *(pit.shape for pit in board.pits.values()))
    return tuple(repair_shape(shape) for shape in shapes if shapely.get_dimensions(shape) == 2)


def cover_of(board: Map) -> tuple[Area, ...]:
    """The rocks and buildings that have a top."""
    low = (wall.shape for wall in board.walls.values() if wall.top is not None)
    return tuple(repair_shape(shape) for shape in low if shapely.get_dimensions(shape) == 2)
