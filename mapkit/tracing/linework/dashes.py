"""Stringing strokes into chains, and telling the dashed stretches of each from the solid."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np
import shapely
from shapely import LineString

from mapkit.geometry.lines import Lines, ends_of, free_ends, merge_lines
from mapkit.geometry.masks import Mask, Pixels
from mapkit.geometry.shapes import Floats, spans
from mapkit.tracing.linework.corners import measure_path
from mapkit.tracing.linework.pen import Pen, Spots, sample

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
            joints.append(two)
    return merge_lines(np.r_[strokes, shapely.linestrings(ends[joints]) if joints else []])


def sort_stretches(
    chains: Lines, light: Pixels, pen: Pen, dashing: Dashing
) -> tuple[list[LineString], list[LineString]]:
    """The solid stretches of some chains, and the dashed."""
    chains = shapely.simplify(chains, 0.8, preserve_topology=False)
    is_long = shapely.length(chains) >= 8 * pen.width
    paths = [measure_path(chain) for chain in chains[is_long]]
    steps = [np.interp(np.arange(0, passed[-1], _STEP), passed, at) for at, passed in paths]
    faded = zip(paths, _measure_fading(steps, light, pen), strict=True)
    solid: list[LineString] = []
    dashed: list[LineString] = []
    for chain, long in zip(chains, is_long, strict=True):
        if not long:
            solid.append(chain)
            continue
        (corners, passed), fading = next(faded)
        for start, stop, is_dashed in _stretches(fading, pen, dashing):
            if start < (stop := min(stop, passed[-1])):
                stops = [start, *passed[(passed > start) & (passed < stop)], stop]
                part = np.interp(stops, passed, corners)
                (dashed if is_dashed else solid).append(shapely.linestrings(part.real, part.imag))
    return solid, dashed


def _measure_fading(chains: list[Spots], light: Pixels, pen: Pen) -> list[Floats]:
    """At each step along each chain, how far its ink has faded towards the ground, from 0 to 1.

    A thin slanting line dims wherever it straddles two pixels, and the ground beside any line has
    its shadows. So both its lightest point and its whole width must fade.
    """
    if not chains:
        return []
    # The chains are laid end to end, each between reflections of itself, to be filtered as one.
    reach = int(3 * pen.width / _STEP)
    counts = np.array([len(chain) for chain in chains])
    first = np.cumsum(counts) - counts
    chain, step = spans(np.full(len(chains), -reach), counts + reach)
    last = counts[chain] - 1
    is_real, step = (step >= 0) & (step <= last), last - np.abs(last - np.abs(step))
    at, index = np.concatenate(chains), first[chain] + step
    before, after = index - (step > 0), index + (step < last)
    across = (at[after] - at[before]) / (after - before) * -1j / _STEP
    aside = max(pen.width / 2 + 2, 3)
    seen = sample(light, at[index], across, np.array([*_ACROSS, -aside, aside]))
    window = np.ones((1, 2 * reach + 1), np.uint8)
    ground = cv2.blur(seen[None, 11:].mean(axis=1, dtype=np.float32), window.shape[::-1])
    peak, whole = seen[2:9].max(axis=0).astype(np.float32), seen[:11].mean(0, dtype=np.float32)
    faded = []
    for ink, share in ((peak, 0.6), (whole, 0.2)):
        full = np.maximum(cv2.dilate(ink[None], window), ground + share * (pen.ink - ground))
        faded.append((full - ink) / np.maximum(full - ground, 60 * share))
    return np.split(np.minimum(*faded)[0, is_real].astype(float), first[1:])


def _gaps(broken: Mask) -> Floats:
    """How far along a chain each break in its ink starts and stops."""
    padded = np.zeros(len(broken) + 2, bool)
    padded[1:-1] = broken
    return np.asarray((padded[1:] != padded[:-1]).nonzero()[0].reshape(-1, 2) * _STEP)


def _stretches(fading: Floats, pen: Pen, dashing: Dashing) -> Iterator[tuple[float, float, bool]]:
    """Gaps that come evenly are dashes. One alone is a blemish if it is short, and else a door."""
    if fading.max() <= min(_DEPTHS):
        yield 0, np.inf, False
        return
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
                period = median(np.diff(run[:, 0]).tolist())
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
    gap = median((gaps[:, 1] - gaps[:, 0]).tolist())
    if strict and gap > 1.5 * pen.width + 1:
        return False
    periods = np.diff(gaps.mean(axis=1))
    usual = median(periods.tolist())
    even = np.abs(periods - usual) <= (0.2 if strict else 0.35) * usual + 0.5
    open_ = gap / usual
    return bool(
        even.mean() >= (0.6 if strict else 0.5) and usual > 2.5 * pen.width and 0.05 < open_ < 0.75
    )
