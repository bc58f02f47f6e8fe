"""Doors: the spots at which players walk through a wall that the picture draws.

A player is seen only now and then, so the straight line between two sightings often cuts a corner.
A step counts only if there was no time to go round.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.game.twins import twins_of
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
    """The board with a gap in its traced walls wherever players walk through, and in its twin."""
    walls = endless_walls(board, placed.panel)
    if not any(wall.traced for wall in walls):
        return board
    trips = find_trips(placed.play, placed.survey.footing)
    walks = trips[trips.are_walks()]
    traced, steps = [wall for wall in walls if wall.traced], spans(walks.start, walks.end)[1]
    steps, spots, is_through = cross_walls(placed, traced, steps)
    steps, spots, gaps = steps[is_through], spots[is_through], list[BaseGeometry]()
    solid = Obstacles.of_walls(placed, walls)
    # One door may leave another with no need, or with its own crossings only, so look again.
    while fresh := _find_gaps(placed, solid, steps, spots):
        gaps += fresh
        is_left = ~shapely.intersects_xy(shapely.union_all(fresh), *spots.T)
        steps, spots = steps[is_left], spots[is_left]
    if not gaps:
        return board
    cut = _cut_walls(walls, doors := shapely.union_all(gaps))
    if twins := twins_of(board):
        cut |= _cut_walls([cut[id_] for id_ in cut if id_ in twins.walls], twins.axis.image(doors))
    kept = (cut.get(id_, wall) for id_, wall in board.walls.items())
    return replace(board, walls={wall.id: wall for wall in kept if not wall.shape.is_empty})


def endless_walls(board: Map, panel: str | None) -> list[Wall]:
    return [wall for wall in board.walls.values() if wall.panel == panel and wall.top is None]


def cross_walls(placed: Placed, walls: Sequence[Wall], steps: Ints) -> tuple[Ints, Floats, Mask]:
    """Each crossing of a wall by one of some steps: the step, the spot, and whether the player
    came from well before the wall and went well past it.
    """
    start, end, _ = edges_of([wall.shape for wall in walls])
    edge, path = shapely.STRtree(placed.draw_steps(steps)).query(_stretches(walls), "intersects")
    edge, path = np.stack([edge, path])[:, np.lexsort((edge, path))]
    step, along = steps[path], (end - start)[edge] @ (1, 1j)
    joined = np.r_[False, placed.play.unbroken, False]
    around = np.c_[step - joined[step], step, step + 1, step + 1 + joined[step + 2]]
    offsets = (placed.pixels[around] - start[edge, None]) @ (1, 1j)
    aside = (offsets * np.exp(-1j * np.angle(along))[:, None]).imag / placed.fit.metre
    aside *= np.where(aside[:, 1] < aside[:, 2], 1, -1)[:, None]
    share = -aside[:, 1] / np.maximum(aside[:, 2] - aside[:, 1], 1e-9)
    spots = placed.pixels[step] + share[:, None] * (placed.pixels[step + 1] - placed.pixels[step])
    return step, spots, np.minimum(-aside[:, :2].min(axis=1), aside[:, 2:].max(axis=1)) >= _WELL_IN


class Obstacles:
    """Areas that players must go round, in which gaps may be cut."""

    def __init__(self, placed: Placed, blocks: Lines) -> None:
        self._placed, self._blocks, self._tree = placed, blocks, shapely.STRtree(blocks.copy())
        self._uncut = shapely.multipolygons(shapely.get_parts(blocks))
        shapely.prepare(self._uncut)
        self._free: set[int] = set()

    @classmethod
    def of_walls(cls, placed: Placed, walls: Sequence[Wall]) -> "Obstacles":
        """Each straight stretch of wall as a thin block, so that walls which all but meet do."""
        blocks = shapely.buffer(_stretches(walls), placed.fit.metre / 10, cap_style="square")
        return cls(placed, np.asarray(blocks))

    def cut(self, gap: BaseGeometry) -> None:
        near = self._tree.query(gap, "intersects")
        self._blocks[near] = shapely.difference(self._blocks[near], gap)

    def left_no_way_round(self, step: int) -> bool:
        """Whether they part a step's ends within all the ground that it had time to cover."""
        if step not in self._free and not self._parts_ends(step):
            self._free.add(step)
        return step not in self._free

    def _parts_ends(self, step: int) -> bool:
        play, metre = self._placed.play, self._placed.fit.metre
        start, end = self._placed.pixels[step : step + 2] @ (1, 1j)
        straight = abs(end - start)
        reach = max(play.pace * play.lasted[step] * metre, straight) * 1.2 + metre / 2
        rim = (reach * _ROUND.real + 1j * np.sqrt(reach**2 - straight**2) * _ROUND.imag) / 2
        detours = np.full((len(rim), 3), start)
        detours[:, 1:] = end
        detours[:, 1] = (start + end) / 2 + rim * np.exp(1j * np.angle(end - start))
        points = detours.view(float).reshape(-1, 3, 2)
        # Most steps only cut a corner, which a detour with one turn shows far sooner.
        if not shapely.intersects(self._uncut, shapely.linestrings(points)).all():
            return False
        ground = shapely.polygons(points[:, 1])
        near = shapely.union_all(self._blocks[self._tree.query(ground, "intersects")])
        pieces = shapely.get_parts(shapely.difference(ground, near))
        here, there = shapely.intersects_xy(pieces, *points[0, ::2].T[..., None])
        return bool(here.any() and there.any() and not (here & there).any())


def _stretches(walls: Sequence[Wall]) -> Lines:
    start, end, _ = edges_of([wall.shape for wall in walls])
    return np.asarray(shapely.linestrings(np.stack([start, end], axis=1)))


def _find_gaps(placed: Placed, solid: Obstacles, step: Ints, spots: Floats) -> list[BaseGeometry]:
    places = spots @ (1, 1j) / placed.fit.metre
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
            solid.cut(gaps[-1])
    return gaps


def _prove_door(placed: Placed, solid: Obstacles, steps: Ints) -> bool:
    """It takes two players, and most of those who are tried, who had no way round."""
    _, firsts = np.unique(placed.play.player[steps], return_index=True)
    tried = steps[np.sort(firsts)[:_TRIED]].tolist()
    needed = max(2, len(tried) // 2 + 1)
    while 0 < needed <= len(tried):
        needed -= solid.left_no_way_round(tried.pop())
    return not needed


def _cut_walls(walls: list[Wall], gaps: BaseGeometry) -> dict[str, Wall]:
    return {
        wall.id: replace(wall, shape=lines_without(wall.shape, gaps))
        if wall.traced and wall.shape.intersects(gaps)
        else wall
        for wall in walls
    }
