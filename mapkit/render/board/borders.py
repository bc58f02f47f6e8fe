"""Which lines a board has: each border once, the board's edge, and the outlines of insets."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import shapely
from shapely import LineString, affinity
from shapely.geometry.base import BaseGeometry

from mapkit.game.graph import Edge, neighbourhood_of
from mapkit.render.board.lines import Kind, Line, line_of
from mapkit.render.board.plan import Plan
from mapkit.render.scene import paths

_SHORTEST = 1.5
"""Millimetres of a border that must show for players to see it."""
_PIECE = 40
"""The vertices in one piece of a long outline. A sheet then carries only the pieces on it."""


class Linework:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._outlines = neighbourhood_of(plan.board).lines if plan.shapes else {}
        self._rank = {id_: place for place, id_ in enumerate(plan.shapes)}

    @cached_property
    def borders(self) -> dict[Edge, Line]:
        """One line for each border, but for those that other regions cover."""
        plan, found = self._plan, {}
        for edge in plan.graph.edges:
            lower, upper = sorted(edge.between, key=self._rank.__getitem__)
            owner, other = (upper, lower) if (upper, lower) in self._outlines else (lower, upper)
            if edge.link or (owner, other) not in self._outlines:
                continue
            whole = plan.on_paper(self._outlines[owner, other])
            covers = {*plan.covers.get(upper, ()), *plan.covers.get(lower, ())} - {upper}
            shown = self._uncovered(whole, covers)
            if shown.length >= min(_SHORTEST, whole.length * 0.9):
                found[edge] = line_of(plan.board, edge, owner, shown)
        return found

    @cached_property
    def lines(self) -> list[Line]:
        """Everything but the insets. The board's edge gives way to a border that runs along it."""
        plan = self._plan
        rims = [
            self._uncovered(plan.on_paper(outline), plan.covers.get(upper, ()))
            for (upper, lower), outline in self._outlines.items()
            if lower and plan.board.stacked(upper, lower) and self._rank[upper] > self._rank[lower]
        ]
        crossed = shapely.STRtree([line.geometry for line in self.borders.values()])
        edges = [*_pieces([plan.ground.boundary]), *(_clear_of(rim, crossed) for rim in rims)]
        return [*self.borders.values(), *(Line(e, Kind.EDGE) for e in edges), *self._covered()]

    def of_inset(self, id_: str) -> list[Line]:
        """A room's whole outline, with each of its borders, where its inset is."""
        plan, lines = self._plan, []
        for edge in plan.edges_of[id_]:
            key = id_, edge.between[edge.between[0] == id_]
            if not edge.link and key in self._outlines:
                moved = affinity.translate(
                    plan.on_paper(self._outlines[key]), *plan.inset_shifts[id_]
                )
                lines.append(line_of(plan.board, edge, id_, moved))
        crossed = shapely.STRtree([line.geometry for line in lines])
        return [*lines, Line(_clear_of(plan.insets[id_].boundary, crossed), Kind.EDGE)]

    def _uncovered(self, lines: BaseGeometry, covers: Iterable[str]) -> BaseGeometry:
        if not covers:
            return lines
        cover = self._plan.union(sorted(covers)).buffer(0.05)
        return shapely.line_merge(lines - cover, directed=True)

    def _covered(self) -> Iterator[Line]:
        """The outline of a region where it runs beneath others."""
        plan = self._plan
        for id_, covers in plan.covers.items():
            beneath = plan.shapes[id_].boundary & plan.union(covers).buffer(-plan.gap / 2 - 0.5)
            if beneath.length > _SHORTEST:
                yield Line(shapely.line_merge(beneath), Kind.COVERED)


def _clear_of(outline: BaseGeometry, borders: shapely.STRtree) -> BaseGeometry:
    near = borders.geometries[sorted(borders.query(outline, "dwithin", 0.5))]
    return outline - shapely.union_all(shapely.buffer(near, 0.5, cap_style="flat"))


def _pieces(outlines: Iterable[BaseGeometry | None]) -> Iterator[LineString]:
    for outline in filter(None, outlines):
        for points, _ in paths(outline):
            for start in range(0, len(points) - 1, _PIECE):
                yield LineString(points[start : start + _PIECE + 1])
