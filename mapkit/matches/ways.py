"""The ways between regions that players took: on the level, up a ramp, or over a ledge."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

import numpy as np

from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats
from mapkit.matches.doors import Obstacles, cross_walls, endless_walls
from mapkit.matches.levels import LEDGE
from mapkit.matches.placing import NOWHERE, Placed
from mapkit.matches.play import JUMP
from mapkit.matches.trips import Trips, find_trips
from mapkit.model import Crossing, Map, Pair, pair

_ONE_SPOT = 4.0
"""Metres: ascents this close together are by the same ramp, or up the same wall."""
_TRIED = 6


@dataclass
class Way:
    """How often players went between two regions. One player's word is never enough."""

    walkers: list[int] = field(default_factory=list)
    """The player of each trip on the level, or up a slope."""
    doubtful: list[int] = field(default_factory=list)
    """The player of each walk up by one who also climbs. That counts for half."""
    jumpers: list[int] = field(default_factory=list)
    """The player of each drop or climb."""
    lines: list[Floats] = field(default_factory=list)
    """Each trip's two ends on the picture."""
    is_mirrored: bool = False
    """Whether they really went between the twins of the two."""

    @property
    def is_walked(self) -> bool:
        return len(set(self.walkers)) + len({*self.doubtful} - {*self.walkers}) / 2 >= 2

    @property
    def is_taken(self) -> bool:
        return len({*self.walkers, *self.doubtful, *self.jumpers}) > 1

    def widen(self, crossing: Crossing) -> Crossing:
        """A border's class, opened as far as these players need."""
        return Crossing.OPEN if self.is_walked or crossing is Crossing.OPEN else Crossing.CLIMB


def find_ways(board: Map, placed: Placed, floors: Floats) -> dict[Pair, Way]:
    """`board` has its doors cut, and `floors` is the height of each region."""
    trips = find_trips(placed.play, _find_settled(placed, floors))
    trips = trips[placed.regions[trips.start] != placed.regions[trips.end]]
    walks = trips.are_walks()
    walks &= ~_are_lucky_climbs(trips, walks)
    climbers = _find_climbers(trips)
    walls = endless_walls(board, placed.panel)
    solid = Obstacles.of_walls(placed, walls)
    crossed, _, is_through = cross_walls(placed, walls, np.flatnonzero(placed.play.unbroken))
    blocked, through = set(crossed.tolist()), set(crossed[is_through].tolist())
    ways, tries = defaultdict[Pair, Way](Way), defaultdict[Pair, int](int)
    for start, end, player, is_walk, rise in zip(
        trips.start.tolist(), trips.end.tolist(), trips.player, walks, trips.rise, strict=True
    ):
        route = list(_follow_route(placed, floors, start, end, is_walk and rise > JUMP))
        twos = [pair(placed.ids[a], placed.ids[b]) for a, b in pairwise(route)]
        if in_the_way := blocked.intersection(range(start, end)):
            # A wall that players drop over is the edge of a roof. One that they walk through
            # would have a door by now, so that trip only cut a corner.
            if abs(rise) <= JUMP or is_walk or tries[twos[0]] >= _TRIED:
                continue
            tries[twos[0]] += bool(in_the_way & through)
            if not any(solid.left_no_way_round(step) for step in in_the_way & through):
                continue
        for two in twos if is_walk or abs(rise) > JUMP else ():
            way = ways[two]
            on_foot = way.doubtful if rise > JUMP and player in climbers else way.walkers
            (on_foot if is_walk else way.jumpers).append(int(player))
            way.lines.append(placed.pixels[[start, end]])
    return {two: way for two, way in sorted(ways.items()) if way.is_taken}


def _find_settled(placed: Placed, floors: Floats) -> Mask:
    """The sightings on a region's own floor. One on another is on a crate, or on a poor fit."""
    heights, floor = placed.play.at[:, 1], np.r_[floors, np.nan][placed.regions]
    is_alike = placed.floor_of(heights) == placed.floor_of(floor)
    is_own = is_alike | np.isnan(floor) | (np.abs(heights - floor) <= JUMP)
    return np.asarray(placed.survey.footing & (placed.regions != NOWHERE) & is_own)


def _find_climbers(trips: Trips) -> set[int]:
    """The players who have gone straight up to a higher floor, and more than once."""
    play = trips.play
    climbs = (trips.rise > LEDGE) & trips.have_any(play.rise > np.maximum(play.run, LEDGE))
    return set(np.flatnonzero(np.bincount(trips.player[climbs]) > 1).tolist())


def _are_lucky_climbs(trips: Trips, walks: Mask) -> Mask:
    """A climb can look like a walk, by the moments at which it was seen. Most at its spot don't."""
    up, lucky = np.flatnonzero(trips.rise > JUMP), np.zeros(len(walks), bool)
    spots = trips.play.at[trips.end[up], ::2] @ (1, 1j)
    for trip, spot in zip(up[walks[up]], spots[walks[up]], strict=True):
        lucky[trip] = walks[up[np.abs(spots - spot) <= _ONE_SPOT]].mean() < 0.5
    return lucky


def _follow_route(
    placed: Placed, floors: Floats, start: int, end: int, is_ramp: bool
) -> Iterator[int]:
    """A ramp may lie in a region of its own. A region that a trip passes over or under is none."""
    first, *between, last = placed.regions[start : end + 1].tolist()
    passed = (r for r in between if r != NOWHERE and (is_ramp or np.isnan(floors[r])))
    return (region for region, _ in groupby([first, *passed, last]))
