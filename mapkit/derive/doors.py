"""Guessing the ways that a picture leaves out, so that no ground is cut off."""

import math
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely

from mapkit.derive.ground.interface import Ground
from mapkit.derive.ledge_crossings import crossings_from_ledges
from mapkit.edits.borders import change_border, set_link
from mapkit.edits.doors import shut_guessed_way
from mapkit.game.graph import Graph, border_entries, border_lengths, neighbourhood_of
from mapkit.model import Border, Crossing, Map, Pair, pair
from mapkit.progress import silent

_SLIT = 0.15
"""Of the side of a square as large as its region: the widest opening that is no door."""


def guess_doors(board: Map, *, ramps: bool) -> list[Pair]:
    """The fewest borders to open, so that walkers reach all but the high ground for climbers.

    Each is the longest of those that would do, on one level if it can be. With `ramps` it may be
    a ledge, and otherwise only a wall. A border that is locked, or red with no wall, is left.
    """
    entries, lengths, groups = border_entries(board), border_lengths(board), _Groups(board)
    shut, drops = {}, set[str]()
    for two, crossing in crossings_from_ledges(board).items():
        entry = entries.get(two) or Border(two)
        is_set = bool(entry.locked) or entry.apart or (entry.opaque and not ramps)
        # A match shows ramps that the walls and elevations don't, and they are on the board by now.
        if is_set or entry.opaque or (board.matches and board.ledges):
            crossing = Crossing.BLOCKED if entry.apart else entry.crossing
        low, high = sorted((board.regions[id_] for id_ in two), key=lambda r: r.elevation)
        if crossing is Crossing.OPEN:
            groups.join(*two)
        elif not is_set and (ramps or crossing is Crossing.BLOCKED):
            shut[two] = entry.opaque, high.elevation - low.elevation, -lengths[two]
        if crossing is Crossing.CLIMB and low.elevation < high.elevation:
            drops.add(high.id)
    for link in board.links:
        if link.crossing is Crossing.OPEN and set(link.between) <= board.regions.keys():
            groups.join(*link.between)
    home = {id_: groups.root(id_) for id_ in board.regions}
    perches = {home[id_] for id_ in drops}
    perches -= {home[r.id] for r in board.regions.values() if not r.elevation or r.spawn}
    doors = [two for two in sorted(shut, key=shut.__getitem__) if groups.join(*two)]
    for _ in perches:
        ends = [home[id_] for two in doors for id_ in two]
        dead_ends = {group for group in perches if ends.count(group) == 1}
        doors = [two for two in doors if dead_ends.isdisjoint(home[id_] for id_ in two)]
    return sorted(doors)


def find_needless_guesses(board: Map, ground: Ground) -> list[Pair]:
    """The guessed doors and ramps that no player took, where walkers now have another way.

    One stays if the designer has changed it or laid a road through it, or if it may have a twin.
    """
    guessed = {
        two
        for two, entry in border_entries(board).items()
        if entry.guessed and entry.crossing is Crossing.OPEN and not (entry.opaque or entry.apart)
    }
    if not guessed or board.symmetry or not (ways := ground.trodden()):
        return []
    walked = {two for two, way in ways.items() if way.is_walked}
    roads = {pair(*step) for stage in board.stages for step in pairwise(stage.route)}
    guessed = (guessed & border_lengths(board).keys()) - walked - roads
    groups = _Groups(board)
    for edge in Graph(board).edges:
        if edge.crossing is Crossing.OPEN and (edge.link or edge.between not in guessed):
            groups.join(*edge.between)
    spare = [two for two in sorted(guessed) if not groups.join(*two)]
    return [two for two in spare if _can_shut(board, ground, two)]


def _can_shut(board: Map, ground: Ground, two: Pair) -> bool:
    """Whether the ledge is still there, or the wall is still as it was traced."""
    if border_entries(board)[two].guessed == "ramp":
        return bool(board.rise(*two)) and ground.crossings(silent).get(two) is not Crossing.OPEN
    reach, panel = max(board.tolerance, 2), board.regions[two[0]].panel
    strip = neighbourhood_of(board).lines[two].buffer(reach)
    walls = (wall for wall in board.walls.values() if wall.panel == panel)
    along = [wall for wall in walls if (wall.shape & strip).length > 2 * reach]
    if not along or not all(wall.traced for wall in along):
        return False
    return crossings_from_ledges(shut_guessed_way(board, *two), [two])[two] is not Crossing.OPEN


def slits_to_widen(board: Map) -> list[Pair]:
    """For each region that walls all but shut in, the black border where a door would do most.

    A slit between two traced walls lets walkers in, but nobody sees through it.
    """
    lines, entries = neighbourhood_of(board).lines, border_entries(board)
    walls = np.array([wall.shape for wall in board.walls.values() if wall.traced], object)
    tree, reach = shapely.STRtree(walls), 2 * max(board.tolerance, 2)
    openings, walled = dict.fromkeys(board.regions, 0.0), dict[Pair, float]()
    for two, crossing in crossings_from_ledges(board).items():
        near = shapely.buffer(walls[tree.query(lines[two], "dwithin", reach)], reach, quad_segs=1)
        free = (
            lines[two].difference(shapely.union_all(near)).length
            if len(near)
            else lines[two].length
        )
        for id_ in two:
            openings[id_] = max(openings[id_], free)
        entry = entries.get(two) or Border(two)
        if crossing is Crossing.OPEN and not (entry.locked or entry.opaque or entry.apart):
            walled[two] = lines[two].length - free
    slits = set()
    for id_, region in board.regions.items():
        side = math.sqrt(region.shape.area)
        own = [two for two in walled if id_ in two and walled[two] > side / 3]
        if own and openings[id_] < _SLIT * side:
            slits.add(max(own, key=walled.__getitem__))
    return sorted(slits)


def walled_doors(board: Map) -> list[Pair]:
    """The doors that a traced wall runs across, as it does once the walls are traced again."""
    traced = replace(board, walls={id_: w for id_, w in board.walls.items() if w.traced})
    real = border_lengths(board)
    doors = [
        two
        for two, entry in border_entries(board).items()
        if two in real and entry.locked and entry.crossing is Crossing.OPEN and not entry.opaque
    ]
    return [two for two, c in crossings_from_ledges(traced, doors).items() if c is Crossing.BLOCKED]


def open_borders(board: Map, twos: list[Pair]) -> Map:
    """Make each a door or a ramp: black, and locked so that it stays so."""
    for two in twos:
        board = change_border(board, *two, crossing=Crossing.OPEN, locked=("crossing",))
    return board


def link_islands(board: Map, ids: Collection[str]) -> tuple[Map, list[Pair]]:
    """Link those of some regions that touch nowhere, where they come closest."""
    groups, added = _Groups(board), []
    for two in (*border_lengths(board), *(link.between for link in board.links)):
        groups.join(*two)
    regions = [board.regions[id_] for id_ in ids]
    while apart := [r for r in regions if groups.root(r.id) != groups.root(regions[0].id)]:
        joined = [r for r in regions if groups.root(r.id) == groups.root(regions[0].id)]
        (one, other), gaps = shapely.STRtree([r.shape for r in apart]).query_nearest(
            [r.shape for r in joined], return_distance=True
        )
        added.append(pair(joined[one[gaps.argmin()]].id, apart[other[gaps.argmin()]].id))
        groups.join(*added[-1])
        board = set_link(board, *added[-1], Crossing.OPEN)
    return board, added


class _Groups:
    """Regions that have been joined, directly or through others."""

    def __init__(self, board: Map) -> None:
        self._parents = {id_: id_ for id_ in board.regions}

    def root(self, id_: str) -> str:
        while self._parents[id_] != id_:
            self._parents[id_] = self._parents[self._parents[id_]]
            id_ = self._parents[id_]
        return id_

    def join(self, a: str, b: str) -> bool:
        """Whether they were apart until now."""
        one, other = self.root(a), self.root(b)
        self._parents[one] = other
        return one != other
