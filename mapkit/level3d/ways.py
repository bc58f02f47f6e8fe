"""The ways from region to region over a level's floors: borders' classes, and links."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from mapkit.game.graph import border_lengths
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import XY, Ints
from mapkit.geometry.transforms import transform_points
from mapkit.level3d.placing import scale_of
from mapkit.level3d.region_floors import Holdings
from mapkit.model import Crossing, Link, Pair

_LEAST_LEDGE = 0.3
"""In headrooms: the narrowest place to climb or drop."""
_FIRST_DROP, _FURTHER_DROP = 0.3, 1.5
"""Of the smaller region's width: the ledge that is worth a link."""


@dataclass(frozen=True)
class Way:
    """Its length in metres, and a place on it in the picture."""

    length: float
    at: XY


class Ways:
    """`walks` and `leaps` are between regions, whether or not they touch on the board."""

    def __init__(self, holdings: Holdings) -> None:
        self._holdings, survey = holdings, holdings.survey
        self.walks = self._gather(*survey.floors.steps_among(survey.floors.roomy))
        start, end = self._past_walls(*self._past_edges(*survey.reach.leaps))
        least = _LEAST_LEDGE * survey.level.headroom
        self.leaps = {
            two: way for two, way in self._gather(start, end).items() if way.length > least
        }

    def class_borders(self) -> dict[Pair, Crossing]:
        """The class of each border between two regions that have floor."""
        standing = self._holdings.heights.keys()
        return {
            two: self._class_of(two)
            for two in border_lengths(self._holdings.board)
            if standing >= set(two)
        }

    def find_links(self) -> dict[Pair, Link]:
        """A link for each way that is not a border. Each is two marks on the printed board, so
        a lesser one is left out where two steps by other ways lead to the same place.
        """
        board, borders = self._holdings.board, self.class_borders()
        joined: dict[Crossing, dict[str, set[str]]] = {Crossing.OPEN: {}, Crossing.CLIMB: {}}
        links: dict[Pair, Link] = {}

        def join(two: Pair, crossing: Crossing) -> None:
            for kind in {crossing, Crossing.CLIMB} if crossing in joined else ():
                for a, b in (two, two[::-1]):
                    joined[kind].setdefault(a, set()).add(b)

        for two, crossing in borders.items():
            join(two, crossing)
        have_a_drop: set[str] = set()
        for ways, crossing in ((self.walks, Crossing.OPEN), (self.leaps, Crossing.CLIMB)):
            for two, way in sorted(ways.items(), key=lambda item: -item[1].length):
                if two in borders or two in links:
                    continue
                upper = two[board.rise(*two) > 0]
                least = self._least_to_link(two, crossing, upper in have_a_drop)
                near = [joined[crossing].get(id_, set()) for id_ in two]
                if way.length >= least or near[0].isdisjoint(near[1]):
                    links[two] = Link(two, crossing, derived=True, at=way.at)
                    join(two, crossing)
                    have_a_drop.update([upper] if crossing is Crossing.CLIMB else [])
        return dict(sorted(links.items()))

    def _least_to_link(self, two: Pair, crossing: Crossing, has_a_drop: bool) -> float:
        """The length of a way that is linked though another is near."""
        a, b = (self._holdings.board.regions[id_] for id_ in two)
        if a.panel == b.panel:
            return math.inf
        if crossing is Crossing.OPEN:
            return _LEAST_LEDGE * self._holdings.survey.level.headroom
        width = math.sqrt(min(a.shape.area, b.shape.area)) / scale_of(self._holdings.to_picture)
        return width * (_FURTHER_DROP if has_a_drop else _FIRST_DROP)

    def _class_of(self, two: Pair) -> Crossing:
        if two in self.walks:
            return Crossing.OPEN
        return Crossing.CLIMB if two in self.leaps else Crossing.BLOCKED

    def _past_edges(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """In a level with no walls, a gap between two floors is a wall, and nobody jumps it."""
        edges, survey = self._holdings.edge_walls, self._holdings.survey
        if edges is None:
            return start, end
        here, there = survey.floors.places_of(start), survey.floors.places_of(end)
        here[:, 2] = there[:, 2] = np.maximum(here[:, 2], there[:, 2]) + survey.level.headroom
        free = edges.find_clear(here, there)
        return start[free], end[free]

    def _past_walls(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """The leaps that the designer's endless walls leave, and those over the low ones."""
        holdings, floors = self._holdings, self._holdings.survey.floors
        if not holdings.board.walls:
            return start, end
        one, other = floors.steps_among(holdings.survey.reach.kept)
        onto = holdings.walled[one] != holdings.walled[other]
        one, other = one[onto], other[onto]
        one, other = np.where(holdings.walled[one], (other, one), (one, other))
        direction = (floors.beside[:, one] == other).argmax(axis=0)
        for _ in range(8):
            onward = np.r_[holdings.walled, False][other]
            other = np.where(onward, floors.beside[direction, other], other)
        start, end = np.r_[start, one[other >= 0]], np.r_[end, other[other >= 0]]
        ends = np.stack([floors.places_of(start)[:, :2], floors.places_of(end)[:, :2]], axis=1)
        lines = shapely.linestrings(transform_points(holdings.to_picture, ends))
        storey = np.maximum(holdings.survey.storeys.of[start], holdings.survey.storeys.of[end])
        free: Mask = np.ones(len(start), bool)
        for wall in (wall for wall in holdings.board.walls.values() if wall.top is None):
            here = np.flatnonzero(storey == holdings.board.storey(wall.panel))
            free[here] &= ~shapely.intersects(np.asarray(lines)[here], wall.shape.buffer(0.1))
        return start[free], end[free]

    def _gather(self, start: Ints, end: Ints) -> dict[Pair, Way]:
        holdings, floors = self._holdings, self._holdings.survey.floors
        a, b = holdings.walkers[start], holdings.walkers[end]
        real = (a != b) & (a >= 0) & (b >= 0)
        a, b, start, end = a[real], b[real], start[real], end[real]
        keys = np.minimum(a, b) * len(holdings.ids) + np.maximum(a, b)
        middles = (floors.places_of(start) + floors.places_of(end))[:, :2] / 2
        order = np.argsort(keys, kind="stable")
        distinct, firsts = np.unique(keys[order], return_index=True)
        ways, marked = {}, {link.between: link.at for link in holdings.board.links}
        for key, own in zip(distinct.tolist(), np.split(order, firsts[1:]), strict=False):
            places = middles[own]
            middle = places[np.square(places - places.mean(axis=0)).sum(axis=1).argmin()]
            x, y = transform_points(holdings.to_picture, middle).round(1).tolist()
            first, second = divmod(key, len(holdings.ids))
            # A mark that is still on the way stays, so that a link does not drift for nothing.
            if at := marked.get((holdings.ids[first], holdings.ids[second])):
                off = np.linalg.norm(places - transform_points(holdings.to_plan, at), axis=1)
                x, y = at if off.min() < holdings.survey.level.headroom / 2 else (x, y)
            # A low ledge is found from above and from below, and counts once.
            cells = len(np.unique(places.round(3), axis=0))
            ways[holdings.ids[first], holdings.ids[second]] = Way(
                cells * floors.spans.grid.cell, (x, y)
            )
        return ways
