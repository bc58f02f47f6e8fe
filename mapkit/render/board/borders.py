"""Which lines a board has: each border once, the board's edge, and the outlines of insets."""

import itertools
import re
from collections.abc import Iterator
from functools import cached_property

import shapely
from shapely import LineString, MultiLineString, affinity
from shapely.geometry.base import BaseGeometry

from mapkit.game.graph import Edge, neighbourhood_of
from mapkit.geometry.hexgrid import hex_name
from mapkit.geometry.neighbours import Neighbourhood
from mapkit.geometry.shapes import polygons
from mapkit.model import Pair, pair
from mapkit.render.board.lines import EDGE_WEIGHT, Kind, Line, line_of
from mapkit.render.board.plan import Plan
from mapkit.render.scene import grown, paths

_SHORTEST = 1.2
"""Millimetres of line that players can tell from a corner."""
_WALL = 3.6
"""A gap between regions that is narrower than this prints as one solid wall."""
_PIECE = 40
"""The vertices in one piece of a long outline. A sheet then carries only the pieces on it."""


class Linework:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    @cached_property
    def borders(self) -> dict[Edge, Line]:
        """One line for each border, but for those that other regions cover."""
        plan, found = self._plan, {}
        for edge in plan.graph.edges:
            seam = None if edge.link else self._seams.get(edge.between)
            if seam and seam.length >= min(_SHORTEST, edge.length * plan.scale / 2):
                found[edge] = line_of(plan.board, edge, edge.between[0], seam)
        return found

    @cached_property
    def lettered(self) -> dict[Edge, str]:
        """A, B, C … for the ways that have no line: the links, then the covered borders.

        Links go in the order of the file, so that a new one renames no other link. A letter that
        is a word in a region's name is left out: "B" on Point A would send players to Point B.
        """
        plan = self._plan
        written = {
            pair(*link.between): n for n, link in reversed(list(enumerate(plan.board.links)))
        }
        ways = [edge for edge in plan.graph.edges if edge not in self.borders and not edge.apart]
        ways = [edge for edge in ways if not (edge.link and edge.between in plan.underpasses)]
        ways.sort(key=lambda edge: written[edge.between] if edge.link else len(plan.board.links))
        names = (region.name or "" for region in plan.board.regions.values())
        taken = {word for name in names for word in re.findall(r"\b[A-Z]{1,2}\b", name)}
        letters = (hex_name(number, 0)[:-1] for number in itertools.count())
        return dict(zip(ways, (word for word in letters if word not in taken), strict=False))

    @cached_property
    def lines(self) -> list[Line]:
        """Everything but the insets. Regions that touch but are not neighbours have an edge."""
        bordering = {edge.between for edge in self.borders}
        others = [
            Line(seam, Kind.EDGE if seam.length > _SHORTEST else Kind.OPEN)
            for two, seam in self._seams.items()
            if two not in bordering and seam.length > 0.3
        ]
        return [*self.borders.values(), *others, *self._edge(), *self._walls(), *self._covered()]

    @cached_property
    def kinds(self) -> set[Kind]:
        """The kinds of line that the board has, its insets among them."""
        insets = (line for id_ in self._plan.insets for line in self.of_inset(id_))
        return {line.kind for line in (*self.lines, *insets)}

    def of_inset(self, id_: str) -> list[Line]:
        """A room's whole outline, with each of its borders, where its inset is."""
        plan, lines = self._plan, []
        outlines = neighbourhood_of(plan.board).lines
        for edge in plan.edges_of[id_]:
            key = id_, edge.between[edge.between[0] == id_]
            if not edge.link and key in outlines:
                moved = affinity.translate(plan.on_paper(outlines[key]), *plan.inset_shifts[id_])
                lines.append(line_of(plan.board, edge, id_, moved))
        crossed = [line.geometry.buffer(0.5, cap_style="flat") for line in lines]
        return [*lines, Line(plan.insets[id_].boundary - shapely.union_all(crossed), Kind.EDGE)]

    @cached_property
    def _seams(self) -> dict[Pair, BaseGeometry]:
        """Where two regions meet as printed. The first of them is on the side of (-dy, dx)."""
        shown = {id_: area for id_, area in self._plan.seen.items() if not area.is_empty}
        found: dict[tuple[str, str | None], MultiLineString] = (
            Neighbourhood(shown, 0.06).lines if shown else {}
        )
        return {
            (a, b): shapely.simplify(shapely.line_merge(lines, directed=True), 0.03)
            for (a, b), lines in found.items()
            if b and (a, b) == pair(a, b)
        }

    def _edge(self) -> Iterator[Line]:
        """The board's outline, kept whole where it runs along the side of the page."""
        plan = self._plan
        frame, inner = plan.frame, grown(plan.frame, -EDGE_WEIGHT / 2)
        outline: BaseGeometry = plan.ground.boundary or LineString()
        if plan.pits:  # A pit's rim has a mark of its own: it is no wall.
            outline = shapely.line_merge(
                outline - shapely.union_all(plan.pits).buffer(plan.gap + 0.3)
            )
        for points, _ in paths(outline):
            on_page = ((points > -0.5) & (points < (frame[2] + 0.5, frame[3] + 0.5))).all()
            points = points.clip(inner[:2], inner[2:]) if on_page else points
            for start in range(0, len(points) - 1, _PIECE):
                yield Line(LineString(points[start : start + _PIECE + 1]), Kind.EDGE)

    def _walls(self) -> Iterator[Line]:
        """The narrow gaps, which would otherwise be two edges side by side."""
        ground, reach = self._plan.ground, _WALL / 2
        closed = ground.buffer(reach, join_style="mitre").buffer(-reach, join_style="mitre")
        for gap in polygons(closed - ground.buffer(0.1, join_style="mitre")):
            if gap.area > 1 and not shapely.intersects(self._plan.pits, gap.centroid).any():
                yield Line(gap, Kind.EDGE)

    def _covered(self) -> Iterator[Line]:
        """The outline of a region where it runs beneath others."""
        plan = self._plan
        for id_, covers in plan.covers.items():
            cover = shapely.union_all([plan.shapes[other] for other in covers])
            beneath = plan.shapes[id_].boundary & cover.buffer(-plan.gap / 2 - 0.5)
            if beneath.length > 4 * _SHORTEST:
                yield Line(shapely.line_merge(beneath), Kind.COVERED)
