"""Which stretch of each outline borders which shape.

A point of an outline borders the shapes that it lies in. If it lies in none, it borders the first
one met going straight outward within the tolerance. That is worked out on the segments themselves,
in four stages: find the segments that face each other, cut each segment where its answer can
change, look inside other shapes, and look outward.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from mapkit.geometry.boxes import touching_batches
from mapkit.geometry.shapes import Floats, Ints, spans

FREE = -1
"""The `other` of a stretch that borders nothing."""

# Further than rounding errors reach, and far nearer than anything that can be drawn.
_NUDGE = 1e-6

_Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Stretches:
    """Straight pieces of outline as parallel arrays, each ring's in order.

    A piece runs from `start` to `end` with its `owner` on the side of (-dy, dx), and borders
    `other`. It is listed once for each shape that it borders. Shapes are known by their index.
    """

    start: Floats
    end: Floats
    owner: Ints
    other: Ints
    inside: _Flags


@dataclass(frozen=True)
class _Segments:
    start: Floats
    end: Floats
    length: Floats
    along: Floats
    ring: Ints
    owner: Ints


class _Facing(NamedTuple):
    """Segments seen from another one, by their depth out from its places `low` and `high`.

    A place is a distance along all the segments laid end to end.
    """

    owner: Ints
    low: Floats
    high: Floats
    at_low: Floats
    at_high: Floats


def stretches(shapes: NDArray[np.object_], tolerance: float) -> Stretches:
    """Cut the outlines of valid areas into pieces, and say what each piece borders."""
    segments = _segments(shapes)
    places = np.concatenate([[0.0], np.cumsum(segments.length)])
    facing, crossings, touched = _find_facing_segments(segments, places, tolerance + _NUDGE)
    cuts = np.sort(np.concatenate([places, facing.low, facing.high, crossings]))
    real = np.diff(cuts) > 1e-7
    low, high = cuts[:-1][real], cuts[1:][real]
    middle = (low + high) / 2
    on = np.searchsorted(places, middle) - 1
    along, origin = (xy.T.take(on, axis=1) for xy in (segments.along, segments.start))
    start, end = ((origin + along * (place - places[on])).T for place in (low, high))
    along, owner = along.T, segments.owner[on]

    # An outline enters a shape only where it touches another, so one test answers for a whole run.
    alone, ring = touched[on], segments.ring[on]
    runs = np.flatnonzero(alone | np.roll(alone, 1) | (np.diff(ring, prepend=-1) != 0))
    just_outside = (start[runs] + end[runs]) / 2 + along[runs, ::-1] * (_NUDGE, -_NUDGE)
    run, holder = _containers(shapes, just_outside, owner[runs])
    which, held = spans(runs[run], np.append(runs[1:], len(on))[run])
    holder = holder[which]
    hit, target = _first_met(facing, middle)
    answered = np.zeros(len(middle), bool)
    answered[held] = True
    counts = ~answered[hit] & (target != owner[hit])
    hit, target = hit[counts], target[counts]
    answered[hit] = True
    free = np.flatnonzero(~answered)

    piece = np.concatenate([held, hit, free])
    other = np.concatenate([holder, target, np.full(len(free), FREE)])
    order = np.argsort(piece, kind="stable")
    piece = piece[order]
    start, end = (xy.T.take(piece, axis=1).T for xy in (start, end))
    return Stretches(start, end, owner[piece], other[order], order < len(held))


def _segments(shapes: NDArray[np.object_]) -> _Segments:
    parts, part_owner = shapely.get_parts(shapely.orient_polygons(shapes), return_index=True)
    rings, ring_part = shapely.get_rings(parts, return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    x, y = points.T
    dx, dy, joined = np.diff(x), np.diff(y), ring[1:] == ring[:-1]
    # Outlines traced from pixels are mostly vertices in the middle of straight runs.
    straight = (dx[:-1] * dy[1:] == dy[:-1] * dx[1:]) & (dx[:-1] * dx[1:] + dy[:-1] * dy[1:] > 0)
    corners = np.delete(np.arange(len(x)), np.flatnonzero(straight & joined[:-1] & joined[1:]) + 1)
    first, last = corners[:-1], corners[1:]
    length = np.hypot(x[last] - x[first], y[last] - y[first])
    keep = np.flatnonzero(joined[first] & (length > 1e-9))
    first, last, length = first[keep], last[keep], length[keep]
    start, end = np.array([x[first], y[first]]).T, np.array([x[last], y[last]]).T
    ring = ring[first]
    along = (end - start) / length[:, None]
    return _Segments(start, end, length, along, ring, part_owner[ring_part[ring]])


def _find_facing_segments(
    segments: _Segments, places: Floats, reach: float
) -> tuple[_Facing, Floats, _Flags]:
    """What rays can enter shapes by, where outlines cross, and which segments another may touch."""
    start, end, along = segments.start, segments.end, segments.along
    low, high = np.minimum(start, end), np.maximum(start, end)
    out = along[:, ::-1] * (reach, -reach)
    batches = touching_batches(
        np.hstack([low + np.minimum(out, 0) - _NUDGE, high + np.maximum(out, 0) + _NUDGE]),
        np.hstack([low, high]),
    )
    facing, crossings, touched = zip(
        *(_project_segments(segments, places, reach, a, b) for a, b in batches), strict=True
    )
    return (
        _Facing(*(np.concatenate(column) for column in zip(*facing, strict=True))),
        np.concatenate(crossings),
        np.bincount(np.concatenate(touched), minlength=len(start)) > 0,
    )


def _project_segments(
    segments: _Segments, places: Floats, reach: float, a: Ints, b: Ints
) -> tuple[_Facing, Floats, Ints]:
    """Each segment b in the frame of its a, where u runs along a and v outward from it."""
    start, end, along = segments.start, segments.end, segments.along
    (dx, dy), (x, y) = (column[a] for column in along.T), (column[a] for column in start.T)
    x0, y0, x1, y1 = start[:, 0][b] - x, start[:, 1][b] - y, end[:, 0][b] - x, end[:, 1][b] - y
    u0, v0 = x0 * dx + y0 * dy, x0 * dy - y0 * dx
    u1, v1 = x1 * dx + y1 * dy, x1 * dy - y1 * dx
    length, foreign = segments.length[a], segments.owner[a] != segments.owner[b]

    in_line = foreign & (np.minimum(v0, v1) <= 2 * _NUDGE) & (np.maximum(v0, v1) >= -2 * _NUDGE)
    crosses = np.flatnonzero(in_line & ((v0 > _NUDGE) != (v1 > _NUDGE)))
    share = np.clip(v0[crosses] / (v0 - v1)[crosses], 0, 1)
    crossing = np.clip(u0[crosses] + (u1 - u0)[crosses] * share, 0, length[crosses])

    # A ray enters a shape only by a segment that runs the other way.
    near = (np.maximum(v0, v1) >= -_NUDGE) & (np.minimum(v0, v1) <= reach)
    faces = np.flatnonzero(near & (u0 > u1 + 1e-9) & (u0 > 0) & (u1 < length))
    u0, v0, u1, v1 = u0[faces], v0[faces], u1[faces], v1[faces]
    slope = (v0 - v1) / (u0 - u1)
    first = u1 + (np.clip(v1, -_NUDGE, reach) - v1) / np.where(slope == 0, 1, slope)
    last = u0 + (np.clip(v0, -_NUDGE, reach) - v0) / np.where(slope == 0, 1, slope)
    first, last = np.maximum(first, 0), np.minimum(last, length[faces])
    keep = last > first
    base = places[a[faces]]
    facing = _Facing(
        segments.owner[b[faces]][keep],
        (base + first)[keep],
        (base + last)[keep],
        (v1 + slope * (first - u1))[keep],
        (v1 + slope * (last - u1))[keep],
    )
    return facing, places[a[crosses]] + crossing, a[in_line]


def _containers(shapes: NDArray[np.object_], points: Floats, owner: Ints) -> tuple[Ints, Ints]:
    """Each point that lies in a shape other than its owner, and that shape."""
    parts, part_owner = shapely.get_parts(shapes, return_index=True)
    solid = ~shapely.is_empty(parts)
    parts, part_owner = parts[solid], part_owner[solid]
    shapely.prepare(parts)
    found = []
    for part, point in touching_batches(shapely.bounds(parts), np.hstack([points, points])):
        pairs = np.array([point, part])[:, part_owner[part] != owner[point]]
        found.append(pairs[:, shapely.intersects_xy(parts[pairs[1]], *points[pairs[0]].T)])
    point, part = np.hstack(found)
    return point, part_owner[part]


def _first_met(facing: _Facing, middle: Floats) -> tuple[Ints, Ints]:
    """Each piece whose ray meets a shape, and the nearest shape: several, if they tie."""
    seen, piece = spans(np.searchsorted(middle, facing.low), np.searchsorted(middle, facing.high))
    share = (middle[piece] - facing.low[seen]) / (facing.high - facing.low)[seen]
    depth = facing.at_low[seen] + share * (facing.at_high - facing.at_low)[seen]
    nearest = np.full(len(middle), np.inf)
    np.minimum.at(nearest, piece, depth)
    first = depth <= nearest[piece] + _NUDGE
    return piece[first], facing.owner[seen[first]]
