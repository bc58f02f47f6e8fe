"""The payload's road on the board: a band through its regions, with arrows and doors on borders."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
import shapely
from shapely import LineString, Point, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from mapkit.game.stages import doors_of
from mapkit.geometry.passages import centre_line, sides_of
from mapkit.geometry.shapes import XY, Area, Floats, roomiest
from mapkit.geometry.ways_through import best_crossing, step_inside, way_within
from mapkit.model import Pair, pair
from mapkit.render.blocks import Block
from mapkit.render.board.borders import Linework
from mapkit.render.board.plan import Plan
from mapkit.render.board.stage_marks import door_mark
from mapkit.render.palette import PAPER, ROUTE
from mapkit.render.scene import Item, Shape

_BAND = 9.0
_BAND_OPACITY = 0.3
_ARROW = Polygon([(-4.5, -1.5), (0, -1.5), (0, -3.9), (5, 0), (0, 3.9), (0, 1.5), (-4.5, 1.5)])
_Crossing = tuple[Floats, Floats]
"""Where a road crosses a border, and its direction there."""


class StageRoad:
    """It is empty on a map with no stages."""

    def __init__(self, plan: Plan, linework: Linework) -> None:
        self._plan = plan
        self._stages = plan.board.stages
        lines = linework.borders.items() if self._stages else ()
        self.lined: dict[Pair, BaseGeometry] = {e.between: line.geometry for e, line in lines}
        """The printed border of each pair that has one. An underpass is crossed half way."""
        for two, passage in plan.underpasses.items() if self._stages else ():
            self.lined[two] = LineString(np.mean(sides_of(passage), axis=1))

    @cached_property
    def ground(self) -> list[Item]:
        """What lies under the borders: the band, and a rim inside each point and checkpoint."""
        areas, bands = self._plan.seen, list[BaseGeometry]()
        for stage in self._stages:
            for before, id_, after in zip(
                (None, *stage.route), stage.route, (*stage.route[1:], None), strict=False
            ):
                ends = self._end_in(id_, before, id_), self._end_in(id_, id_, after)
                if after and (passage := self._plan.underpasses.get(pair(id_, after))):
                    bands.append(centre_line(passage).buffer(self._width / 2, cap_style="flat"))
                if any(ends):
                    bands.append(_through(areas[id_], *ends).buffer(self._width / 2) & areas[id_])
        goals = [areas[s.route[-1]] for s in self._stages if s.route[-1] in areas]
        rims = [Shape(g.buffer(-2.6).boundary, None, ROUTE, 1.0, dash=(2.2, 2.2)) for g in goals]
        band = shapely.union_all(bands).buffer(0.05)
        return [Shape(band, ROUTE, opacity=_BAND_OPACITY), *rims] if self._stages else []

    @cached_property
    def signs(self) -> list[Item]:
        """What lies on the borders."""
        arrows: list[Item] = [Shape(arrow, ROUTE, PAPER, 0.6) for arrow in self._arrows]
        return arrows + [mark.at(*corner) for mark, corner in self._doors]

    @cached_property
    def obstacles(self) -> list[BaseGeometry]:
        """The outlines of the signs, which labels must keep off."""
        boxes = [shapely.box(x, y, x + m.width, y + m.height) for m, (x, y) in self._doors]
        return [*self._arrows, *boxes]

    @cached_property
    def _width(self) -> float:
        """The band is narrower where regions are small, as hexes are."""
        ids = {id_ for stage in self._stages for id_ in stage.route} & self._plan.seen.keys()
        usual = np.median([self._plan.seen[id_].area for id_ in ids] or [0])
        return float(np.clip(math.sqrt(usual) / 5, _BAND / 2, _BAND))

    @cached_property
    def _arrows(self) -> list[BaseGeometry]:
        steps = dict.fromkeys(step for stage in self._stages for step in pairwise(stage.route))
        size, arrows = max(0.65, self._width / _BAND), list[BaseGeometry]()
        for a, b in steps:
            if crossing := self._crossing(a, b):
                (x, y), (dx, dy) = crossing[0], crossing[1] * size
                aside = 4.0 * ((b, a) in steps)  # A road that comes back has a lane each way.
                place = (dx, -dy, dy, dx, x - dy * aside, y + dx * aside)
                arrows.append(affinity.affine_transform(_ARROW, place))
        return arrows

    @cached_property
    def _doors(self) -> list[tuple[Block, XY]]:
        return list(self._place_doors())

    def _place_doors(self) -> Iterator[tuple[Block, XY]]:
        crossed = {pair(*step) for stage in self._stages for step in pairwise(stage.route)}
        for two, number in doors_of(self._plan.board).items():
            if two in self.lined:
                (border, along), mark = self._crossings[two], door_mark(number)
                aside = -10 if along >= border.length / 2 - 1e-6 else 10
                at = border.interpolate(max(0, along + aside * (two in crossed)))
                yield mark, (at.x - mark.width / 2, at.y - mark.height / 2)

    @cached_property
    def _crossings(self) -> dict[Pair, tuple[LineString, float]]:
        """Where each border of a road or a door is crossed: never on a thin arm of a region."""
        steps = {pair(*step) for stage in self._stages for step in pairwise(stage.route)}
        areas, room = self._plan.seen, 1.5 * self._width
        return {
            (a, b): best_crossing(self.lined[a, b], areas[a], areas[b], room)
            for a, b in (steps | doors_of(self._plan.board).keys()) & self.lined.keys()
        }

    def _end_in(self, id_: str, a: str | None, b: str | None) -> _Crossing | None:
        """Where the road from `a` to `b` meets one of them: on their border, or at its mouth."""
        crossing = self._crossing(a, b)
        if crossing and a and b and (passage := self._plan.underpasses.get(pair(a, b))):
            mouths = shapely.get_coordinates(centre_line(passage))
            return min(mouths, key=lambda xy: self._plan.seen[id_].distance(Point(xy))), crossing[1]
        return crossing

    def _crossing(self, a: str | None, b: str | None) -> _Crossing | None:
        if a is None or b is None or pair(a, b) not in self.lined:
            return None
        border, at = self._crossings[pair(a, b)]
        along = np.clip(at + np.array([-4, 0, 4]), 0, border.length)
        behind, middle, ahead = shapely.get_coordinates(
            shapely.line_interpolate_point(border, along)
        )
        across = (ahead - behind)[::-1] * (-1, 1) / max(math.dist(ahead, behind), 1e-9)
        gaps = [self._plan.seen[b].distance(Point(middle + side * across)) for side in (2, -2)]
        return middle, across if gaps[0] <= gaps[1] else -across


def _through(area: Area, entry: _Crossing | None, leaving: _Crossing | None) -> LineString:
    """A smooth way across a region. It goes by the roomiest spot if it must, or if it ends here."""
    spot, room = roomiest(area)
    reach = 0.6 * room
    head = [entry[0] - entry[1], step_inside(area, *entry, reach)] if entry else []
    tail = []
    if leaving:
        tail = [step_inside(area, leaving[0], -leaving[1], reach), leaving[0] + leaving[1]]
    is_direct = head and tail and area.covers(LineString([head[1], tail[0]]).buffer(room / 4))
    stops = np.array([*head[1:], *([] if is_direct else [spot]), *tail[:1]])
    legs = ([*way_within(area, a, b, _BAND / 2), b] for a, b in pairwise(stops))
    points = np.array([*head[:1], stops[0], *chain.from_iterable(legs), *tail[1:]])
    # Short sides keep the rounding of a corner from cutting across the region's edge.
    points = shapely.get_coordinates(LineString(points).segmentize(max(2 * room, _BAND)))
    for _ in range(4):  # Chaikin's corner cutting.
        cuts = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], axis=1) / 4
        points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return LineString(points)
