"""A board's shapes in millimetres, and which of them lies on top of which."""

import heapq
from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from mapkit.files.pictures import board_size
from mapkit.game.graph import Edge, Graph
from mapkit.game.hexes import grid_of
from mapkit.geometry.shapes import Area, repaired
from mapkit.model import Map
from mapkit.render.scene import Box

_Geometry = TypeVar("_Geometry", bound=BaseGeometry)


class Plan:
    """A board printed `width` millimetres across. Bow-ties and dangling ids do it no harm."""

    def __init__(self, board: Map, width: float) -> None:
        across, down = board_size(board)
        self.board = board
        self.scale = width / across
        self.frame: Box = (0.0, 0.0, width, down * self.scale)
        self.graph = Graph(board)
        self.gap = board.tolerance * self.scale
        """Millimetres: narrower gaps and overlaps are a shared border."""

    def on_paper(self, shape: _Geometry) -> _Geometry:
        """A shape in millimetres, without the stairs of an outline that follows pixels."""
        scaled = shapely.transform(shape, lambda points: points * self.scale)
        return shapely.simplify(scaled, min(0.4, self.scale))  # type: ignore[return-value]

    @cached_property
    def shapes(self) -> dict[str, Area]:
        """Each region's true shape, in the order of drawing."""
        regions = self.board.regions
        found = {id_: repaired(self.on_paper(repaired(r.shape))) for id_, r in regions.items()}
        return {id_: found[id_] for id_ in _bottom_first(self.board)}

    @cached_property
    def covers(self) -> dict[str, list[str]]:
        """For each region that is partly hidden, the regions that hide it."""
        if self.board.hex or not self.shapes:
            return {}
        ids, shapes = list(self.shapes), np.array(list(self.shapes.values()), dtype=object)
        cores = shapely.buffer(shapes, -self.gap / 2 - min(0.4, self.scale), quad_segs=1)
        found: dict[str, list[str]] = {}
        for lower, upper in sorted(shapely.STRtree(cores).query(cores, "intersects").T.tolist()):
            if lower < upper:
                found.setdefault(ids[lower], []).append(ids[upper])
        return found

    @cached_property
    def seen(self) -> dict[str, Area]:
        """What shows of each region from above."""
        return {
            id_: repaired(shape - self.union(self.covers[id_])) if id_ in self.covers else shape
            for id_, shape in self.shapes.items()
        }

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
    def spires(self) -> dict[str, Area]:
        layout = self.board.hex
        names = [name for name in layout.spires if name not in layout.omit] if layout else []
        return {name: self.on_paper(grid_of(self.board).shapes[name]) for name in names}

    @cached_property
    def ground(self) -> Area:
        """All the regions and Spires as one area, with the gaps between neighbours closed."""
        shapes = np.array([*self.shapes.values(), *self.spires.values()], dtype=object)
        reach = self.gap / 2 + min(0.4, self.scale)
        swollen = shapely.buffer(shapes, reach, join_style="mitre", mitre_limit=2)
        closed = shapely.union_all(swollen).buffer(-reach, join_style="mitre", mitre_limit=8)
        return repaired(closed.simplify(0.02))

    @cached_property
    def edges_of(self) -> dict[str, list[Edge]]:
        found: dict[str, list[Edge]] = {id_: [] for id_ in self.board.regions}
        for edge in self.graph.edges:
            for id_ in edge.between:
                found[id_].append(edge)
        return found

    def union(self, ids: Sequence[str]) -> BaseGeometry:
        return shapely.union_all([self.shapes[id_] for id_ in ids])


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
