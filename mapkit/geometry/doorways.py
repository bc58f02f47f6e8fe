"""The stretch of wall that a drag from doorpost to doorpost means, and no other."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.raster import edges_of
from mapkit.geometry.shapes import GRID, XY, Floats, polygons
from mapkit.geometry.vertices import HAIR, on_grid

_STEEPEST = math.tan(math.radians(60))
"""A wall that is more across the drag than this is not one that it runs along."""
_REACH = 0.25
"""Of the drag's length: how far from it the wall may be, on average."""
_PROBES = 9


class _Stretch(NamedTuple):
    """The part of one edge of a wall that lies between the doorposts, in the drag's frame."""

    wall: str
    edge: int
    ends: Floats


def open_doorway(
    walls: Mapping[str, BaseGeometry], start: XY, end: XY, slack: float
) -> dict[str, BaseGeometry]:
    """What is left of each wall that the doorway opens. Walls within `slack` open together."""
    frame = _Frame(start, end)
    slack = max(slack, frame.length / 50)
    near = {k: s for k, s in walls.items() if s.dwithin(LineString([start, end]), frame.length)}
    solids = {k: shapely.make_valid(s) for k, s in near.items() if shapely.get_dimensions(s) == 2}
    edges = {k: np.stack(edges_of([s])[:2], axis=1) for k, s in near.items() if k not in solids}
    runs = _runs(_nearest_stretches(edges, frame))
    depths = {k: d for k, shape in solids.items() if (d := _depth(shape, frame))}
    offsets = {k: max(low, -high, 0) for k, (low, high) in depths.items()}
    nearest = min([*offsets.values(), *(offset for offset, _ in runs)], default=math.inf)
    if nearest > _REACH * frame.length:
        return {}
    opened = [stretch for offset, run in runs if offset <= nearest + slack for stretch in run]
    left = {k: _without(edges[k], [s for s in opened if s.wall == k], frame) for k, *_ in opened}
    for id_, (low, high) in depths.items():
        if offsets[id_] <= nearest + slack:
            gap = shapely.box(0, low - 2 * HAIR, frame.length, high + 2 * HAIR)
            gap = shapely.transform(gap, frame.back)
            rest = shapely.difference(solids[id_], gap, grid_size=GRID)
            left[id_] = shapely.set_precision(shapely.union_all(polygons(rest)), 0)
    return left


class _Frame:
    """Coordinates in which the drag runs along x, from 0 to its length."""

    def __init__(self, start: XY, end: XY) -> None:
        self._origin, self.length = np.array(start), math.dist(start, end)
        x, y = (np.array(end) - start) / self.length
        self._axes = np.array([[x, y], [-y, x]])

    def into(self, points: Floats) -> Floats:
        return np.asarray((points - self._origin) @ self._axes.T)

    def back(self, points: Floats) -> Floats:
        return np.asarray(points @ self._axes + self._origin)


def _nearest_stretches(edges: Mapping[str, Floats], frame: _Frame) -> list[_Stretch]:
    """The stretches that run along the drag, less those with another between them and it."""
    found = []
    for wall, own in edges.items():
        for index, edge in enumerate(own):
            (x0, y0), (x1, y1) = sorted(frame.into(edge).tolist())
            xs = np.clip([x0, x1], 0, frame.length)
            if xs[1] - xs[0] > HAIR and abs(y1 - y0) < _STEEPEST * (x1 - x0):
                ends = np.column_stack([xs, np.interp(xs, [x0, x1], [y0, y1])])
                found.append(_Stretch(wall, index, ends))

    def is_behind(far: Floats, other: Floats) -> bool:
        x, y = far.mean(axis=0)
        between = other[0, 0] < x < other[1, 0]
        return bool(between and abs(np.interp(x, *other.T)) < abs(y) - 2 * HAIR)

    return [s for s in found if not any(is_behind(s.ends, other.ends) for other in found)]


def _runs(stretches: list[_Stretch]) -> list[tuple[float, list[_Stretch]]]:
    """Stretches that join end to end, each lot with how far it is from the drag on average."""
    runs: list[list[_Stretch]] = []
    for stretch in sorted(stretches, key=lambda s: s.ends[0, 0]):
        joins = (run for run in runs if math.dist(run[-1].ends[1], stretch.ends[0]) < 2 * HAIR)
        if run := next(joins, None):
            run.append(stretch)
        else:
            runs.append([stretch])

    def offset(run: list[_Stretch]) -> float:
        ends = np.array([stretch.ends for stretch in run])
        widths = ends[:, 1, 0] - ends[:, 0, 0]
        return float(np.average(np.abs(ends[:, :, 1].mean(axis=1)), weights=widths))

    return [(offset(run), run) for run in runs]


def _without(edges: Floats, opened: list[_Stretch], frame: _Frame) -> BaseGeometry:
    gaps = {stretch.edge: frame.back(stretch.ends) for stretch in opened}
    kept = []
    for index, edge in enumerate(edges):
        if index not in gaps:
            kept.append(edge)
            continue
        first, last = sorted(on_grid(gaps[index]), key=lambda post: math.dist(post, edge[0]))
        sides = (np.array([edge[0], first]), np.array([last, edge[1]]))
        kept += [side for side in sides if math.dist(*side) > 2 * HAIR]
    return shapely.line_merge(shapely.MultiLineString(kept))


def _depth(solid: BaseGeometry, frame: _Frame) -> tuple[float, float] | None:
    """The two faces of the nearest thickness of a solid wall, across the drag."""
    shape = shapely.transform(solid, frame.into)
    far = float(np.abs(shape.bounds).max()) + 1
    faces = []
    for x in np.linspace(0, frame.length, _PROBES + 2)[1:-1]:
        cuts = shapely.get_parts(shapely.line_merge(shape & LineString([(x, -far), (x, far)])))
        spans = [cut.bounds[1::2] for cut in cuts if cut.length]
        faces += sorted(spans, key=lambda span: max(span[0], -span[1]))[:1]
    if not faces:
        return None
    # A probe that runs down a side wall, or through an old door, is no guide to this one.
    lows, highs = np.array(faces).T
    thickness = np.median(highs - lows)
    usual = (highs - lows < 2 * thickness) & (abs(lows - np.median(lows)) < frame.length / 5)
    if not usual.any():
        return None
    slant = float(np.ptp(lows[usual])) / (_PROBES - 1)
    return float(lows[usual].min()) - slant, float(highs[usual].max()) + slant
