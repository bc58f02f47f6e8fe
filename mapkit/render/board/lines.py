"""How each kind of line looks. Each has its own pattern, so that none needs its colour."""

from collections.abc import Iterable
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
from mapkit.render.palette import CROSSINGS, INK, PAPER
from mapkit.render.scene import Disc, Item, Shape, paths

EDGE_WEIGHT = 1.3
_TICK = 2.2
_POST = 1.25
"""A blocked border is a fence, with posts of this radius."""
_CASING = 0.3


class Kind(IntEnum):
    """In the order of drawing."""

    COVERED = 0
    OPEN = 1
    EDGE = 2
    CLIMB = 3
    """Between equal elevations, so that there is no way down."""
    DROP = 4
    """Downhill is on the side of (-dy, dx)."""
    APART = 5
    BLOCKED = 6


_PENS = {
    Kind.COVERED: (INK, 0.25),
    Kind.OPEN: (CROSSINGS[Crossing.OPEN], 0.55),
    Kind.EDGE: (INK, EDGE_WEIGHT),
    Kind.CLIMB: (CROSSINGS[Crossing.CLIMB], 0.8),
    Kind.DROP: (CROSSINGS[Crossing.CLIMB], 0.8),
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


def drawn_lines(lines: Iterable[Line]) -> list[Item]:
    """All the casings, and then all the lines, so that no casing cuts a line where they meet."""
    casings: list[Item] = []
    inks: list[Item] = []
    for line in sorted(lines, key=lambda line: line.kind):
        colour, weight = _PENS[line.kind]
        if line.kind is Kind.COVERED:
            casings.append(Shape(line.geometry, None, colour, weight, dash=(0.9, 1.1)))
            continue
        casings.append(Shape(line.geometry, stroke=PAPER, weight=weight + 2 * _CASING))
        inks.append(Shape(line.geometry, stroke=colour, weight=weight))
        if line.kind is Kind.BLOCKED:
            posts = [(x, y) for x, y in _stations(line.geometry, 3.8)[0].tolist()]
            casings += [Disc(at, _POST + _CASING, PAPER) for at in posts]
            inks += [Disc(at, _POST - 0.42, PAPER, colour, 0.84) for at in posts]
        elif line.kind is Kind.DROP:
            ticks = _ticks(line.geometry)
            casings.append(Shape(ticks, PAPER, PAPER, 2.4 * _CASING))
            inks.append(Shape(ticks, colour))
        elif line.kind in (Kind.CLIMB, Kind.APART):
            bars = _rungs(line.geometry) if line.kind is Kind.CLIMB else _crosses(line.geometry)
            casings.append(Shape(bars, stroke=PAPER, weight=0.5 + 2 * _CASING))
            inks.append(Shape(bars, stroke=colour, weight=0.5))
    return casings + inks


def sample(kind: Kind, length: float = 11.0) -> Block:
    """A piece of line for a legend. A drop's ticks point down the page."""
    y = 1.3 if kind is Kind.DROP else 2.0
    piece = LineString([(1.2, y), (length - 1.2, y)])
    return Block(length, 4.0, drawn_lines([Line(piece, kind)]))


def _stations(geometry: BaseGeometry, spacing: float) -> tuple[Floats, Floats, Floats]:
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
    at, along, across = _stations(geometry, 5.0)
    corners = np.stack([at - along, at + across * _TICK, at + along], axis=1)
    return shapely.MultiPolygon([shapely.Polygon(three) for three in corners])


def _rungs(geometry: BaseGeometry) -> BaseGeometry:
    at, _, across = _stations(geometry, 2.2)
    return shapely.MultiLineString(np.stack([at - across, at + across], axis=1).tolist())


def _crosses(geometry: BaseGeometry) -> BaseGeometry:
    at, along, across = _stations(geometry, 4.2)
    arms = np.concatenate([along + across, along - across]) * 1.05
    at = np.concatenate([at, at])
    return shapely.MultiLineString(np.stack([at - arms, at + arms], axis=1).tolist())
