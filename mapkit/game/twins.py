"""What is whose twin on a board with `[symmetry]`. Twins are found by their shapes, not stored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from mapkit.game.hexes import grid_of
from mapkit.geometry.shapes import Ints
from mapkit.model import Map, Pair, Pit, Region, Wall, pair
from mapkit.model.symmetry import Symmetry

_OPPONENTS = {"attack": "defend", "red": "blue", "a": "b", "north": "south", "west": "east"}
_OPPONENTS |= {second: first for first, second in _OPPONENTS.items()}


class Twins:
    """Each mapping has an id's twin, which may be itself. What has no twin is left out."""

    def __init__(self, board: Map, symmetry: Symmetry) -> None:
        self.board, self.axis = board, symmetry.axis

    @cached_property
    def regions(self) -> dict[str, str]:
        regions = self.board.regions
        if self.board.kind.has_own_shapes:
            return self._match(regions)
        return {a: b for a, b in self.hexes.items() if a in regions and b in regions}

    @cached_property
    def hexes(self) -> dict[str, str]:
        """Those under Spires too. An axis need only be near the grid's own."""
        grid = grid_of(self.board)
        names, centres = list(grid.shapes), shapely.centroid(list(grid.shapes.values()))
        near = shapely.STRtree(centres).query(self.axis.image(centres), "dwithin", grid.side / 2)
        return {names[a]: names[b] for a, b in near.T.tolist()}

    @cached_property
    def walls(self) -> dict[str, str]:
        return self._match(self.board.walls)

    @cached_property
    def pits(self) -> dict[str, str]:
        return self._match(self.board.pits)

    def is_concerned(self, part: Region | Wall | Pit) -> bool:
        """A separate view has coordinates of its own, so the axis says nothing about it."""
        return self.board.storey(part.panel) is not None

    def of_pair(self, two: Pair) -> Pair | None:
        a, b = (self.regions.get(id_) for id_ in two)
        return pair(a, b) if a and b else None

    def of_team(self, team: str) -> str:
        """The team whose spawn is the twin of this team's."""
        others = [other for other in self.board.spawns if other != team]
        return others[0] if len(others) == 1 else _OPPONENTS.get(team.lower(), f"{team}_2")

    def order(self, ids: Sequence[str]) -> Ints:
        """The place among `ids` of each one's twin, or else its own."""
        place = {id_: at for at, id_ in enumerate(ids)}
        return np.array([place.get(self.regions.get(r, r), place[r]) for r in ids], np.intp)

    def alike(self, ids: Sequence[str]) -> NDArray[np.bool_]:
        """The pairs that must have the same sight and border as their twins.

        The designer may have put something on one side only. Pairs that it could come between
        are left to the evidence, or their sight would go through a wall.
        """
        known = set(ids)
        has_twin = np.array([self.regions.get(id_) in known for id_ in ids], bool)
        alike = np.outer(has_twin, has_twin)
        if self._one_sided:
            hulls = shapely.convex_hull([self.board.regions[id_].shape for id_ in ids])
            a, b = np.nonzero(np.triu(alike))
            between = shapely.convex_hull(shapely.geometrycollections(np.c_[hulls[a], hulls[b]]))
            hit = shapely.STRtree(np.asarray(between)).query(self._one_sided, "intersects")[1]
            alike[a[hit], b[hit]] = alike[b[hit], a[hit]] = False
            alike &= alike[np.ix_(*[self.order(ids)] * 2)]
        return alike

    def unlike_obstacles(self) -> Iterator[tuple[str, Wall | Pit, Wall | Pit]]:
        """The twin walls and pits that differ in play, each two with the name of their table."""
        tables: dict[str, tuple[Mapping[str, Wall | Pit], dict[str, str]]] = {
            "walls": (self.board.walls, self.walls),
            "pits": (self.board.pits, self.pits),
        }
        for table, (parts, twins) in tables.items():
            for one, other in ((parts[a], parts[b]) for a, b in twins.items() if a < b):
                keys = {field.name for field in fields(one)} - {"id", "shape", "look", "traced"}
                if any(getattr(one, key) != getattr(other, key) for key in keys):
                    yield table, one, other

    @cached_property
    def _one_sided(self) -> list[BaseGeometry]:
        """What may stop sight or let it pass, and has no twin that is like it."""
        board = self.board
        parts: list[Region | Wall | Pit] = [one for _, one, _ in self.unlike_obstacles()]
        parts += [wall for id_, wall in board.walls.items() if id_ not in self.walls]
        parts += [pit for id_, pit in board.pits.items() if id_ not in self.pits]
        for id_, region in board.regions.items():
            twin = self.regions.get(id_)
            if twin is None or board.regions[twin].elevation != region.elevation:
                parts.append(region)
        return [part.shape for part in parts if self.is_concerned(part)]

    def _match(self, parts: Mapping[str, Region | Wall | Pit]) -> dict[str, str]:
        found = [part for part in parts.values() if self.is_concerned(part)]
        shapes = np.array([part.shape for part in found], object)
        images, reach = self.axis.image(shapes), max(self.board.tolerance, 0.1)
        a, b = shapely.STRtree(shapes).query(images, "dwithin", reach)
        near = (abs(shapely.bounds(images)[a] - shapely.bounds(shapes)[b]) <= reach).all(axis=1)
        # Only corners are compared below, and a door has none on the wall that lacks it.
        lengths = shapely.length(shapes) * (shapely.get_dimensions(shapes) == 1)
        near &= abs(lengths[a] - lengths[b]) <= 4 * reach
        a, b = a[near], b[near]
        apart = shapely.hausdorff_distance(images[a], shapes[b])
        twins: dict[str, str] = {}
        for distance, first, second in sorted(zip(apart, a, b, strict=True)):
            one, other = found[first], found[second]
            is_free = one.id not in twins and other.id not in twins
            if is_free and distance <= reach and floor_of(one) == floor_of(other):
                twins[one.id], twins[other.id] = other.id, one.id
        return twins


def floor_of(part: Region | Wall | Pit) -> tuple[str | None, bool]:
    """Regions may share ground if they differ in this: their panel, and whether they are a roof."""
    return part.panel, isinstance(part, Region) and bool(part.over)


def twins_of(board: Map) -> Twins | None:
    return Twins(board, board.symmetry) if board.symmetry else None
