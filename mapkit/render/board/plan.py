"""A board's shapes in millimetres, and which of them lies on top of which."""

import heapq
from functools import cached_property
from math import dist
from typing import TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, affinity
from shapely.geometry.base import BaseGeometry

from mapkit.files.pictures import board_size
from mapkit.game.graph import Edge, Graph
from mapkit.game.hexes import grid_of
from mapkit.game.openings import Opening, find_openings
from mapkit.game.underpasses import underpasses_of
from mapkit.geometry.shapes import XY, Area, area_of, polygons, repair_shape
from mapkit.model import Crossing, Map, Pair, pair
from mapkit.render.panels.layout import LaidOut, side_by_side
from mapkit.render.scene import Box

_CLOSEST_BADGES = 9.0
_GRID = 0.01
_Geometry = TypeVar("_Geometry", bound=BaseGeometry)


class Plan:
    """A board printed `width` millimetres across. Bow-ties and dangling ids do it no harm.

    Its `board` has any panels laid side by side. `frame` is the main picture's.
    """

    def __init__(self, board: Map, width: float) -> None:
        across, down = board_size(board)
        self.source = board.source if isinstance(board, LaidOut) else board
        """The map as it is written."""
        self.board = board = side_by_side(board, width)
        self.scale = width / across
        self.frame: Box = (0.0, 0.0, width, down * self.scale)
        self.graph = Graph(board)
        self.gap = board.tolerance * self.scale
        """Millimetres: narrower gaps and overlaps are a shared border."""

    def on_paper(self, shape: _Geometry) -> _Geometry:
        """A shape in millimetres, without the stairs of an outline that follows pixels."""
        scaled = shapely.transform(shape, lambda points: points * self.scale)
        return shapely.simplify(scaled, min(0.4, self.scale))

    @cached_property
    def shapes(self) -> dict[str, Area]:
        """Each region's true shape, in the order of drawing."""
        regions = self.board.regions
        found = {
            id_: repair_shape(self.on_paper(repair_shape(r.shape))) for id_, r in regions.items()
        }
        return {id_: found[id_] for id_ in _bottom_first(self.board)}

    @cached_property
    def covers(self) -> dict[str, list[str]]:
        """For each region that is partly hidden, the regions that hide it."""
        if not (self.shapes and self.board.kind.has_own_shapes):
            return {}
        ids, shapes = list(self.shapes), np.array(list(self.shapes.values()), dtype=object)
        cores = shapely.buffer(shapes, -self._reach, quad_segs=1)
        found: dict[str, list[str]] = {}
        for lower, upper in sorted(shapely.STRtree(cores).query(cores, "intersects").T.tolist()):
            if lower < upper:
                found.setdefault(ids[lower], []).append(ids[upper])
        return found

    @cached_property
    def seen(self) -> dict[str, Area]:
        """What shows of each region from above, grown to meet its neighbours.

        These fill `ground` with no gap or overlap, so every border is one unbroken line, however
        loosely the regions were drawn.
        """
        if not (self.shapes and self.board.kind.has_own_shapes):
            return self.shapes
        shapes = np.array(list(self.shapes.values()), dtype=object)
        tree, seen = shapely.STRtree(self._swollen), shapes.copy()
        shapely.prepare(self.ground)
        for index in reversed(range(len(shapes))):
            own, reach = shapes[index], self._swollen[index]
            near = np.sort(tree.query(reach, "intersects"))
            claim = reach if self.ground.covers(reach) else repair_shape(reach & self.ground)
            for lower in shapes[near[near < index]]:
                claim = repair_shape(claim - lower)
            area = repair_shape(shapely.union(claim, own, grid_size=_GRID))
            for upper in seen[near[near > index]]:
                area = repair_shape(shapely.difference(area, upper, grid_size=_GRID))
            parts = polygons(shapely.set_precision(area, 0))
            seen[index] = area_of(p for p in parts if len(parts) == 1 or (p & own).area > 0.05)
        return dict(zip(self.shapes, seen, strict=True))

    @cached_property
    def inset_shifts(self) -> dict[str, tuple[float, float]]:
        """How far each room with an `inset` moves, to put its middle there."""
        shifts = {}
        for id_, shape in self.shapes.items():
            if (inset := self.board.regions[id_].inset) and not shape.is_empty:
                left, top, right, bottom = shape.bounds
                x, y = inset[0] * self.scale, inset[1] * self.scale
                shifts[id_] = (x - (left + right) / 2, y - (top + bottom) / 2)
        return shifts

    @cached_property
    def insets(self) -> dict[str, Area]:
        shifts = self.inset_shifts.items()
        return {id_: affinity.translate(self.shapes[id_], *shift) for id_, shift in shifts}

    @cached_property
    def inset_leaders(self) -> list[LineString]:
        """From each inset to a point just inside the room's true shape, on the near side."""
        leaders = []
        for id_, inset in self.insets.items():
            room = self.shapes[id_]
            core = room.buffer(-2.0) or room
            end = shapely.shortest_line(inset.centroid, core).coords[1]
            leaders.append(shapely.shortest_line(inset, shapely.Point(end)))
        return leaders

    @cached_property
    def underpasses(self) -> dict[Pair, shapely.Polygon]:
        """The passage of each that anyone may take. Any other prints as the link that it is."""
        return {
            pair(*found.link.between): affinity.scale(
                found.area, self.scale, self.scale, origin=(0, 0)
            )
            for found in underpasses_of(self.board)
            if found.link.crossing is Crossing.OPEN
        }

    @cached_property
    def openings(self) -> list[tuple[Opening, XY]]:
        """Ramps and doors, each with its badge's place. Where they crowd, the longest has one."""
        placed = list[tuple[Opening, XY]]()
        for opening in sorted(find_openings(self.board), key=lambda way: -way.line.length):
            line = self.on_paper(opening.line)
            middle = line.interpolate(0.5, normalized=True)
            is_seen = all(self.seen[id_].dwithin(middle, 1.0) for id_ in opening.between)
            spot = middle.x, middle.y
            if is_seen and all(dist(spot, at) > _CLOSEST_BADGES for _, at in placed):
                placed.append((opening, spot))
        return placed

    @cached_property
    def spires(self) -> dict[str, Area]:
        names = self.board.kind.spires
        return {name: self.on_paper(grid_of(self.board).shapes[name]) for name in names}

    @cached_property
    def pits(self) -> list[Area]:
        found = (repair_shape(self.on_paper(pit.shape)) for pit in self.board.pits.values())
        return [area for area in found if area]

    @cached_property
    def cover(self) -> Area:
        """The rocks and crates, on which no pin can stand."""
        shapes = (self.on_paper(wall.shape) for wall in self.board.walls.values())
        return repair_shape(shapely.union_all([repair_shape(s) for s in shapes if s.area]))

    @cached_property
    def ground(self) -> Area:
        """All the regions and Spires as one area, with the gaps between neighbours closed."""
        closed = shapely.union_all(self._swollen).buffer(
            -self._reach, join_style="mitre", mitre_limit=8
        )
        return repair_shape(closed.simplify(0.02))

    @cached_property
    def edges_of(self) -> dict[str, list[Edge]]:
        found: dict[str, list[Edge]] = {id_: [] for id_ in self.board.regions}
        for edge in self.graph.edges:
            for id_ in edge.between:
                found[id_].append(edge)
        return found

    @cached_property
    def _reach(self) -> float:
        """Half the widest gap between neighbours, once their outlines are simplified."""
        return self.gap / 2 + min(0.4, self.scale)

    @cached_property
    def _swollen(self) -> NDArray[np.object_]:
        shapes = np.array([*self.shapes.values(), *self.spires.values()], dtype=object)
        return shapely.buffer(shapes, self._reach, join_style="mitre", mitre_limit=2)


def _bottom_first(board: Map) -> list[str]:
    """Each region after those that it is `over`; otherwise large before small, so islands show."""
    regions = board.regions
    waiting = {id_: {o for o in r.over if o in regions and o != id_} for id_, r in regions.items()}
    above: dict[str, list[str]] = {}
    for id_, lowers in waiting.items():
        for lower in lowers:
            above.setdefault(lower, []).append(id_)
    size = {id_: (-round(region.shape.area, 3), id_) for id_, region in regions.items()}
    ready = sorted(size[id_] for id_, lowers in waiting.items() if not lowers)
    order = []
    while waiting:
        # Where `over` runs in a circle, nothing is ready, and the largest goes first.
        _, id_ = heapq.heappop(ready) if ready else min(size[id_] for id_ in waiting)
        order.append(id_)
        del waiting[id_]
        for upper in above.get(id_, ()):
            if upper in waiting:
                waiting[upper].discard(id_)
                if not waiting[upper]:
                    heapq.heappush(ready, size[upper])
    return order
