"""How each kind of line looks. Each has its own pattern, so that none needs its colour."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from mapkit.game.graph import Edge
from mapkit.geometry.shapes import Floats
from mapkit.model import Crossing, Map
from mapkit.render.blocks import Block
from mapkit.render.palette import CROSSINGS, INK, PAPER, STONE
from mapkit.render.scene import Disc, Item, Shape, paths

EDGE_WEIGHT = 2.0
TICK = 3.1
"""How far a tick reaches from the middle of its border."""
_OUTLINE = 0.42
_SOLID_EDGE = 1.5
_SHORT = 7.0
"""An open border shorter than this is drawn heavier and over the edge, or it would be missed."""
_POST = 1.25
"""A blocked border is a fence, with posts of this radius."""
_CASING = 0.5
"""The white on each side of a line, which gives it its contrast on any picture."""


class Kind(IntEnum):
    """In the order of drawing."""

    COVERED = 0
    OPEN = 1
    EDGE = 2
    """A wall of stone, outlined, since a black line is one that anyone may cross."""
    CLIMB = 3
    """Between equal elevations, so that there is no way down."""
    DROP = 4
    """Downhill is on the side of (-dy, dx)."""
    APART = 5
    BLOCKED = 6


_PENS = {
    Kind.COVERED: (INK, 0.25),
    Kind.OPEN: (CROSSINGS[Crossing.OPEN], 0.85),
    Kind.EDGE: (INK, EDGE_WEIGHT),
    Kind.CLIMB: (CROSSINGS[Crossing.CLIMB], 1.0),
    Kind.DROP: (CROSSINGS[Crossing.CLIMB], 1.0),
    Kind.APART: (CROSSINGS[Crossing.BLOCKED], 0.9),
    Kind.BLOCKED: (CROSSINGS[Crossing.BLOCKED], 1.3),
}


@dataclass(frozen=True)
class Line:
    geometry: BaseGeometry
    kind: Kind


def line_of(board: Map, edge: Edge, owner: str, geometry: BaseGeometry) -> Line:
    """The line of a border, given a stretch of outline with `owner` on the side of (-dy, dx)."""
    if edge.crossing is Crossing.OPEN:
        return Line(geometry, Kind.OPEN)
    if edge.crossing is Crossing.BLOCKED:
        return Line(geometry, Kind.APART if edge.apart else Kind.BLOCKED)
    first, second = (board.regions[id_].elevation for id_ in edge.between)
    if first == second:
        return Line(geometry, Kind.CLIMB)
    lower = edge.between[first > second]
    return Line(geometry if owner == lower else geometry.reverse(), Kind.DROP)


def drawn_lines(lines: Iterable[Line], *, solid: bool = False) -> list[Item]:
    """All the casings, and then all the lines, so that no casing cuts a line where they meet.

    With `solid`, an edge is one heavy stroke and thin walls are hollow, so that it can be traced.
    """
    strokes = [stroke for line in lines for stroke in _strokes(line, solid)]
    return [item for _, item in sorted(strokes, key=lambda stroke: stroke[0])]


def _strokes(line: Line, solid: bool) -> Iterator[tuple[float, Item]]:
    """A line's parts, each with its place in the order of drawing. Casings are at 0."""
    path, kind = line.geometry, line.kind
    colour, weight = _PENS[kind]
    if kind is Kind.COVERED:
        yield -2, Shape(path, None, PAPER, weight + _CASING, dash=(0.9, 1.1))
        yield -1, Shape(path, None, colour, weight, dash=(0.9, 1.1))
        return
    if kind is Kind.EDGE and solid:
        if not path.area:
            yield 0, Shape(path, stroke=PAPER, weight=_SOLID_EDGE + 2 * _CASING)
            yield kind, Shape(path, stroke=colour, weight=_SOLID_EDGE)
        return
    is_short = kind is Kind.OPEN and path.length < _SHORT
    weight *= 1.5 if is_short else 1
    yield 0, Shape(path, stroke=PAPER, weight=weight + _CASING * (1 if kind is Kind.EDGE else 2))
    yield Kind.EDGE + 0.75 if is_short else kind, Shape(path, stroke=colour, weight=weight)
    if kind is Kind.EDGE:
        yield kind + 0.5, Shape(path, STONE if path.area else None, STONE, weight - 2 * _OUTLINE)
    elif kind is Kind.BLOCKED:
        for x, y in stations(path, 3.8)[0].tolist():
            yield 0, Disc((x, y), _POST + _CASING, PAPER)
            yield kind, Disc((x, y), _POST - 0.42, PAPER, colour, 0.84)
    elif kind is Kind.DROP:
        ticks = _ticks(path)
        yield 0, Shape(ticks, PAPER, PAPER, 2 * _CASING)
        yield kind, Shape(ticks, colour)
    elif kind in (Kind.CLIMB, Kind.APART):
        bars = _rungs(path) if kind is Kind.CLIMB else _crosses(path)
        yield 0, Shape(bars, stroke=PAPER, weight=0.6 + 2 * _CASING)
        yield kind, Shape(bars, stroke=colour, weight=0.6)


def sample(kind: Kind, length: float = 13.0) -> Block:
    """A piece of line for a legend. A drop's ticks point down the page."""
    y = 1.0 if kind is Kind.DROP else 2.25
    piece = LineString([(1.2, y), (length - 1.2, y)])
    return Block(length, 4.5, drawn_lines([Line(piece, kind)]))


def stations(geometry: BaseGeometry, spacing: float) -> tuple[Floats, Floats, Floats]:
    """Evenly spaced points, with the directions along and across. A short border still gets one."""
    parts = [points for points, _ in paths(geometry)]
    places = [np.r_[0, np.cumsum(np.hypot(*np.diff(points, axis=0).T))] for points in parts]
    least = min(spacing / 2, max((along[-1] for along in places), default=0))
    found = [np.empty((3, 0, 2))]
    for points, along in zip(parts, places, strict=True):
        if along[-1] >= least:
            count = max(round(along[-1] / spacing), 1)
            at = (np.arange(count) + 0.5) * along[-1] / count + np.array([[0], [-0.6], [0.6]])
            found.append(np.stack([np.interp(at, along, axis) for axis in points.T], axis=-1))
    middle, behind, ahead = np.concatenate(found, axis=1)
    forward = (ahead - behind) / np.maximum(np.hypot(*(ahead - behind).T), 1e-9)[:, None]
    return middle, forward, forward[:, ::-1] * (-1, 1)


def _ticks(geometry: BaseGeometry) -> BaseGeometry:
    # Closer together, the gaps between them would read in grey as ticks that point uphill.
    at, along, across = stations(geometry, 6.0)
    corners = np.stack([at - along * 1.45, at + across * TICK, at + along * 1.45], axis=1)
    return shapely.MultiPolygon([shapely.Polygon(three) for three in corners])


def _rungs(geometry: BaseGeometry) -> BaseGeometry:
    at, _, across = stations(geometry, 2.6)
    arms = across * 1.3
    return shapely.MultiLineString(np.stack([at - arms, at + arms], axis=1).tolist())


def _crosses(geometry: BaseGeometry) -> BaseGeometry:
    at, along, across = stations(geometry, 4.2)
    arms = np.concatenate([along + across, along - across]) * 1.05
    at = np.concatenate([at, at])
    return shapely.MultiLineString(np.stack([at - arms, at + arms], axis=1).tolist())
