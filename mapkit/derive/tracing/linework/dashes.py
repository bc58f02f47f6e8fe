"""Stringing strokes into chains, and telling the dashed stretches of each from the solid."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from shapely import LineString
from shapely.ops import substring

from mapkit.derive.tracing.linework.pen import Pen, sample
from mapkit.derive.tracing.masks import Pixels
from mapkit.geometry.lines import Lines, ends_of, free_ends, merge_lines
from mapkit.geometry.shapes import Floats

_STEP = 0.5
_FEWEST_GAPS = 3


@dataclass(frozen=True)
class Dashing:
    """The longest dash and the longest gap that a dashed line may have, in pixels."""

    dash: float
    gap: float

    @classmethod
    def of(cls, pen: Pen, longest: float) -> "Dashing":
        return cls(max(12 * pen.width, longest / 65), max(7 * pen.width, longest / 110))


def chain_strokes(strokes: Lines, pen: Pen, dashing: Dashing) -> Lines:
    """Join each free end to the one that it points at, the best matches first."""
    free = free_ends(strokes).ravel()
    ends = ends_of(strokes).reshape(-1, 2)[free]
    back = np.minimum(shapely.length(strokes), 3 * pen.width + 2)
    inner = shapely.line_interpolate_point(strokes[:, None], np.c_[back, -back])
    heading = ends - shapely.get_coordinates(inner)[free]
    heading /= np.maximum(np.hypot(*heading.T), 1e-9)[:, None]
    owner, points = np.flatnonzero(free) // 2, shapely.points(ends)
    a, b = shapely.STRtree(points).query(points, "dwithin", dashing.gap)
    is_long = shapely.length(strokes) > 3 * dashing.gap
    real = (a < b) & ((owner[a] != owner[b]) | is_long[owner[a]])
    a, b = a[real], b[real]
    span = np.hypot(*(ends[b] - ends[a]).T)
    way = (ends[b] - ends[a]) / span[:, None]
    turn = sum(
        np.arccos((sign * way * heading[end]).sum(axis=1).clip(-1, 1))
        for sign, end in ((1, a), (-1, b))
    )
    allowed = (turn < 0.9) | ((turn < 2.3) & (span < 0.7 * dashing.gap))
    taken, joints = set[int](), []
    for match in np.flatnonzero(allowed)[np.argsort((span * (1 + turn))[allowed], kind="stable")]:
        if taken.isdisjoint(two := (int(a[match]), int(b[match]))):
            taken.update(two)
            joints.append(LineString(ends[list(two)]))
    return merge_lines(np.array([*strokes, *joints], object))


def sort_stretches(
    chains: Lines, light: Pixels, pen: Pen, dashing: Dashing
) -> tuple[list[LineString], list[LineString]]:
    """The solid stretches of some chains, and the dashed."""
    solid: list[LineString] = []
    dashed: list[LineString] = []
    for chain in shapely.simplify(chains, 0.8, preserve_topology=False):
        if chain.length < 4 * pen.width:
            solid.append(chain)
            continue
        for start, stop, is_dashed in _stretches(_gaps(chain, light, pen), chain, pen, dashing):
            if isinstance(part := substring(chain, start, stop), LineString):
                (dashed if is_dashed else solid).append(part)
    return solid, dashed


def _gaps(chain: LineString, light: Pixels, pen: Pen) -> Floats:
    """How far along the chain each break in its ink starts and stops."""
    corners = shapely.get_coordinates(chain)
    passed = np.r_[0, np.cumsum(np.hypot(*np.diff(corners, axis=0).T))]
    spots = np.arange(0, passed[-1], _STEP)
    at = np.stack([np.interp(spots, passed, axis) for axis in corners.T], axis=1)
    across = np.gradient(at, axis=0)[:, ::-1] * (1, -1) / _STEP
    aside = pen.width / 2 + 1.5
    offsets = np.array([-0.9, -0.45, 0, 0.45, 0.9, -aside, aside])
    seen = sample(light, at[:, None] + across[:, None] * offsets[:, None]).astype(np.float32)
    ink = seen[:, :5].max(axis=1, keepdims=True)
    window = np.ones((int(3 * pen.width / _STEP) * 2 + 1, 1), np.uint8)
    full = np.maximum(cv2.dilate(ink, window), 0.8 * pen.ink)
    ground = cv2.blur(seen[:, 5:].mean(axis=1, keepdims=True), window.shape[::-1])
    broken = (full - ink > np.maximum(0.38 * (full - ground), 14)).ravel()
    return np.flatnonzero(np.diff(np.r_[False, broken, False])).reshape(-1, 2) * _STEP


def _stretches(
    gaps: Floats, chain: LineString, pen: Pen, dashing: Dashing
) -> Iterator[tuple[float, float, bool]]:
    """Gaps that come evenly are dashes. One alone is a blemish if it is short, and else a door."""
    done, length = 0.0, chain.length
    runs = np.split(gaps, np.flatnonzero(gaps[1:, 0] - gaps[:-1, 1] > dashing.dash) + 1)
    for run in runs if len(gaps) else ():
        if _is_dashing(run, pen):
            dash = float(np.median(run[1:, 0] - run[:-1, 1]))
            start = run[0, 0] if run[0, 0] - done > 2 * dash else done
            stop = run[-1, 1] if length - run[-1, 1] > 2 * dash else length
            yield done, start, False
            yield start, stop, True
            done = stop
            continue
        for start, stop in run[run[:, 1] - run[:, 0] > 2 * pen.width + 1]:
            yield done, start, False
            done = stop
    yield done, length, False


def _is_dashing(gaps: Floats, pen: Pen) -> bool:
    if len(gaps) < _FEWEST_GAPS:
        return False
    periods = np.diff(gaps.mean(axis=1))
    usual = np.median(periods)
    even = np.abs(periods - usual) <= 0.2 * usual + 0.5
    open_ = np.median(gaps[:, 1] - gaps[:, 0]) / usual
    return bool(even.mean() >= 0.5 and usual > 2.2 * pen.width and 0.08 < open_ < 0.75)
