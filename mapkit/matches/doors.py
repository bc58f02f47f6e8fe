"""Doors: the spots at which players walk through a wall that the picture draws.

A player is seen only now and then, so the straight line between two sightings often cuts a corner.
A step counts only if there was no time to go round.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.lines import Lines, lines_without
from mapkit.geometry.raster import Mask, edges_of
from mapkit.geometry.shapes import Floats, Ints, spans
from mapkit.matches.placing import Placed
from mapkit.matches.trips import find_trips
from mapkit.model import Map, Wall

_ONE_DOOR = 2.0
"""Metres: crossings within this of a spot are by the same door."""
_HALF_WIDTH = 0.9
_WELL_IN = 1.5
"""Metres past a wall. One who comes no further may only be passing it, on a fit that is off."""
_TRIED = 5
_ROUND = np.exp(2j * np.pi * np.arange(16) / 16)


def cut_doors(board: Map, placed: Placed) -> Map:
    """The board with a gap in its traced walls wherever players walk through."""
    walls = endless_walls(board, placed.panel)
    if not any(wall.traced for wall in walls):
        return board
    trips = find_trips(placed.play, placed.survey.footing)
    walks = trips[trips.are_walks()]
    steps, gaps = spans(walks.start, walks.end)[1], list[BaseGeometry]()
    # One door may leave another with no need, or with its own crossings only, so look again.
    while fresh := _find_gaps(placed, walls, steps):
        gaps, walls = gaps + fresh, _cut_walls(walls, shapely.union_all(fresh))
    cut = {wall.id: wall for wall in walls}
    kept = (cut.get(id_, wall) for id_, wall in board.walls.items())
    left = {wall.id: wall for wall in kept if not wall.shape.is_empty}
    return replace(board, walls=left) if gaps else board


def endless_walls(board: Map, panel: str | None) -> list[Wall]:
    return [wall for wall in board.walls.values() if wall.panel == panel and wall.top is None]


def cross_walls(placed: Placed, walls: Sequence[Wall], steps: Ints) -> tuple[Ints, Floats, Mask]:
    """Each crossing of a wall by one of some steps: the step, the spot, and whether the player
    came from well before the wall and went well past it.
    """
    start, end, _ = edges_of([wall.shape for wall in walls])
    path, edge = shapely.STRtree(_stretches(walls)).query(placed.draw_steps(steps), "intersects")
    step, along = steps[path], (end - start)[edge] @ (1, 1j)
    joined = np.r_[False, placed.play.unbroken, False]
    around = np.c_[step - joined[step], step, step + 1, step + 1 + joined[step + 2]]
    offsets = (placed.pixels[around] - start[edge, None]) @ (1, 1j)
    aside = (offsets * np.exp(-1j * np.angle(along))[:, None]).imag / placed.fit.metre
    aside *= np.where(aside[:, 1] < aside[:, 2], 1, -1)[:, None]
    share = -aside[:, 1] / np.maximum(aside[:, 2] - aside[:, 1], 1e-9)
    spots = placed.pixels[step] + share[:, None] * (placed.pixels[step + 1] - placed.pixels[step])
    return step, spots, np.minimum(-aside[:, :2].min(axis=1), aside[:, 2:].max(axis=1)) >= _WELL_IN


def had_no_way_round(placed: Placed, walls: Lines, step: int) -> bool:
    """Whether walls part a step's ends within all the ground that it had time to cover."""
    (start, end), metre = placed.pixels[step : step + 2] @ (1, 1j), placed.fit.metre
    straight = abs(end - start)
    reach = max(placed.play.pace * placed.play.lasted[step] * metre, straight) * 1.2 + metre / 2
    rim = (reach * _ROUND.real + 1j * np.sqrt(reach**2 - straight**2) * _ROUND.imag) / 2
    rim = (start + end) / 2 + rim * np.exp(1j * np.angle(end - start))
    ground = shapely.polygons(rim.view(float).reshape(-1, 2))
    shapely.prepare(ground)
    near = shapely.multipolygons(shapely.get_parts(walls[shapely.intersects(ground, walls)]))
    shapely.prepare(near)
    # Most steps only cut a corner, which a detour with one turn shows far sooner.
    detours = np.stack(np.broadcast_arrays(start, rim, end), axis=1).view(float).reshape(-1, 3, 2)
    if not shapely.intersects(near, shapely.linestrings(detours)).all():
        return False
    pieces = shapely.get_parts(ground.difference(shapely.union_all(shapely.get_parts(near))))
    here, there = (shapely.intersects_xy(pieces, at.real, at.imag) for at in (start, end))
    return bool(here.any() and there.any() and not (here & there).any())


def thicken_walls(placed: Placed, walls: Sequence[Wall]) -> Lines:
    """Each straight stretch of wall as a thin block, so that walls which all but meet do."""
    return np.asarray(shapely.buffer(_stretches(walls), placed.fit.metre / 10, cap_style="square"))


def _stretches(walls: Sequence[Wall]) -> Lines:
    start, end, _ = edges_of([wall.shape for wall in walls])
    return np.asarray(shapely.linestrings(np.stack([start, end], axis=1)))


def _find_gaps(placed: Placed, walls: list[Wall], steps: Ints) -> list[BaseGeometry]:
    step, spots, is_through = cross_walls(placed, [wall for wall in walls if wall.traced], steps)
    step, places = step[is_through], spots[is_through] @ (1, 1j) / placed.fit.metre
    solid = thicken_walls(placed, walls)
    # The busiest spots are tried first, so that a door is cut where its crossings are densest.
    _, square, counts = np.unique(places.round(), return_inverse=True, return_counts=True)
    waiting, gaps = np.argsort(-counts[square], kind="stable"), list[BaseGeometry]()
    while len(waiting):
        is_near = np.abs(places[waiting] - places[waiting[0]]) <= _ONE_DOOR
        near, waiting = waiting[is_near], waiting[~is_near]
        if _prove_door(placed, solid, step[near]):
            middle = np.median(places[near].real) + 1j * np.median(places[near].imag)
            # The crossings of those who turned in the doorway lie wide of it.
            inner = near[np.argsort(np.abs(places[near] - middle))[: len(near) * 2 // 3 + 1]]
            points = np.c_[places[inner].real, places[inner].imag] * placed.fit.metre
            hull = shapely.MultiPoint(points).convex_hull
            gaps.append(hull.buffer(_HALF_WIDTH * placed.fit.metre, quad_segs=3))
            is_cut = shapely.intersects(gaps[-1], solid)
            solid[is_cut] = shapely.difference(solid[is_cut], gaps[-1])
    return gaps


def _prove_door(placed: Placed, walls: Lines, steps: Ints) -> bool:
    """It takes two players, and most of those who are tried, who had no way round."""
    _, firsts = np.unique(placed.play.player[steps], return_index=True)
    tried = steps[np.sort(firsts)[:_TRIED]].tolist()
    needed = max(2, len(tried) // 2 + 1)
    while 0 < needed <= len(tried):
        needed -= had_no_way_round(placed, walls, tried.pop())
    return not needed


def _cut_walls(walls: list[Wall], gaps: BaseGeometry) -> list[Wall]:
    return [
        replace(wall, shape=lines_without(wall.shape, gaps))
        if wall.traced and wall.shape.intersects(gaps)
        else wall
        for wall in walls
    ]
