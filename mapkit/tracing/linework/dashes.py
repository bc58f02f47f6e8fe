"""Stringing strokes into chains, and telling the dashed stretches of each from the solid."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from shapely import LineString

from mapkit.geometry.lines import Lines, ends_of, free_ends, merge_lines
from mapkit.geometry.masks import Mask, Pixels
from mapkit.geometry.shapes import Floats
from mapkit.tracing.linework.pen import Pen, sample

_STEP = 0.5
_DEPTHS = (0.38, 0.16)
"""How far the ink fades in a clear gap, and in one so narrow that blur all but fills it."""
_ACROSS = np.linspace(-2.25, 2.25, 11).tolist()
_FEWEST_GAPS = 3
_SOLID, _DASHED, _BLANK = range(3)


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
    owner, points = np.flatnonzero(free) // 2, np.asarray(shapely.points(ends))
    a, b = shapely.STRtree(points).query(points, "dwithin", dashing.gap)
    is_long = shapely.length(strokes) > 3 * dashing.gap
    real = (a < b) & ((owner[a] != owner[b]) | is_long[owner[a]])
    a, b = a[real], b[real]
    span = np.hypot(*(ends[b] - ends[a]).T)
    way = (ends[b] - ends[a]) / span[:, None]
    # A stroke of a few pixels hardly shows which way it runs.
    doubt = np.clip(1.2 - 0.25 * shapely.length(strokes)[owner], 0, 1)
    turn = sum(
        np.maximum(np.arccos((sign * way * heading[end]).sum(axis=1).clip(-1, 1)) - doubt[end], 0)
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
        corners = shapely.get_coordinates(chain) @ (1, 1j)
        passed = np.concatenate([[0], np.abs(corners[1:] - corners[:-1]).cumsum()])
        if passed[-1] < 8 * pen.width:
            solid.append(chain)
            continue
        steps = np.interp(np.arange(0, passed[-1], _STEP), passed, corners)
        fading = _measure_fading(_as_xy(steps), light, pen)
        for start, stop, is_dashed in _stretches(fading, pen, dashing):
            if start < (stop := min(stop, passed[-1])):
                stops = np.concatenate(
                    [[start], passed[(passed > start) & (passed < stop)], [stop]]
                )
                part = LineString(_as_xy(np.interp(stops, passed, corners)))
                (dashed if is_dashed else solid).append(part)
    return solid, dashed


def _as_xy(points: np.ndarray) -> Floats:
    """Points of x + iy as rows of two."""
    return points.view(np.float64).reshape(-1, 2)


def _measure_fading(at: Floats, light: Pixels, pen: Pen) -> Floats:
    """At each step along a chain, how far its ink has faded towards the ground, from 0 to 1.

    A thin slanting line dims wherever it straddles two pixels, and the ground beside any line has
    its shadows. So both its lightest point and its whole width must fade.
    """
    across = np.gradient(at, axis=0)[:, ::-1] * (1, -1) / _STEP
    aside = max(pen.width / 2 + 2, 3)
    offsets = np.array([*_ACROSS, -aside, aside])
    seen = sample(light, at[:, None] + across[:, None] * offsets[:, None]).astype(np.float32)
    window = np.ones((int(3 * pen.width / _STEP) * 2 + 1, 1), np.uint8)
    ground = cv2.blur(seen[:, 11:].mean(axis=1, keepdims=True), window.shape[::-1])
    faded = []
    for ink, share in ((seen[:, 2:9].max(axis=1), 0.6), (seen[:, :11].mean(axis=1), 0.2)):
        full = np.maximum(cv2.dilate(ink[:, None], window), ground + share * (pen.ink - ground))
        faded.append(((full - ink[:, None]) / np.maximum(full - ground, 60 * share)).ravel())
    return np.asarray(np.minimum(*faded), float)


def _gaps(broken: Mask) -> Floats:
    """How far along a chain each break in its ink starts and stops."""
    padded = np.zeros(len(broken) + 2, bool)
    padded[1:-1] = broken
    return np.asarray((padded[1:] != padded[:-1]).nonzero()[0].reshape(-1, 2) * _STEP)


def _stretches(fading: Floats, pen: Pen, dashing: Dashing) -> Iterator[tuple[float, float, bool]]:
    """Gaps that come evenly are dashes. One alone is a blemish if it is short, and else a door."""
    kinds = np.full(len(fading), _SOLID)
    for start, stop in _gaps(fading > _DEPTHS[0]):
        if stop - start > 2 * pen.width + 1:
            kinds[int(start / _STEP) : int(stop / _STEP)] = _BLANK
    length = len(fading) * _STEP
    for depth in _DEPTHS:
        if len(gaps := _gaps(fading > depth)) < _FEWEST_GAPS:
            continue
        for run in np.split(gaps, np.flatnonzero(gaps[1:, 0] - gaps[:-1, 1] > dashing.dash) + 1):
            if _is_dashing(run, pen, strict=depth < _DEPTHS[0]):
                period = float(np.median(np.diff(run[:, 0])))
                start = run[0, 0] if run[0, 0] > 1.5 * period else 0
                stop = run[-1, 1] if length - run[-1, 1] > 1.5 * period else length
                kinds[int(start / _STEP) : int(stop / _STEP)] = _DASHED
    for start, stop in _gaps(kinds != _DASHED):
        if start > 0 and stop < length and stop - start < 1.5 * dashing.dash:
            kinds[int(start / _STEP) : int(stop / _STEP)] = _DASHED
    for kind in (_SOLID, _DASHED):
        for start, stop in _gaps(kinds == kind):
            yield start, stop if stop < length else np.inf, kind == _DASHED


def _is_dashing(gaps: Floats, pen: Pen, *, strict: bool) -> bool:
    if len(gaps) < _FEWEST_GAPS + strict:
        return False
    if strict and np.median(gaps[:, 1] - gaps[:, 0]) > 1.5 * pen.width + 1:
        return False
    periods = np.diff(gaps.mean(axis=1))
    usual = np.median(periods)
    even = np.abs(periods - usual) <= (0.2 if strict else 0.35) * usual + 0.5
    open_ = np.median(gaps[:, 1] - gaps[:, 0]) / usual
    return bool(
        even.mean() >= (0.6 if strict else 0.5) and usual > 2.5 * pen.width and 0.05 < open_ < 0.75
    )
