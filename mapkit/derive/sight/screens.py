"""Which lines between two sets of eyes pass through upright segments, decided exactly.

A line from A to B meets a segment's own line at the share |a| / (|a| + |b|) of its way, where a
and b are their distances from it. So whatever changes evenly along the line, such as its height,
has there the sign of its value at A over |a| plus its value at B over |b|. Each eye's term is
worked out once, and a line then costs only comparisons.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from mapkit.derive.walls import Screen, segments_of
from mapkit.geometry.raster import Grid, Mask
from mapkit.geometry.shapes import Floats, Ints

_OVERHANG = 0.01
"""Pixels added to each end of a segment, so that rounding lets no line through a joint."""
_MARGIN = 0.1
"""Pixels round a corridor, against rounding."""
_FIRST_ROUND, _LARGEST_ROUND = 8, 256
_TESTS_AT_ONCE = 512


class Screens:
    """Eyes are given as arrays of (pair, spot, xyz)."""

    def __init__(self, screens: Iterable[Screen]) -> None:
        start, end, top = segments_of(screens)
        # Single precision is twice as quick, and fine enough near the level.
        self._origin = np.r_[start[0] if len(start) else (0, 0), 0]
        length = np.hypot(*(end - start).T)
        along = (end - start) / length[:, None]
        self._start = (start - _OVERHANG * along - self._origin[:2]).T.astype(np.float32)
        self._end = (end + _OVERHANG * along - self._origin[:2]).T.astype(np.float32)
        self._along, self._top = along.T.astype(np.float32), top.astype(np.float32)
        self._length = (length + 2 * _OVERHANG).astype(np.float32)

    def clear(self, near: Floats, far: Floats) -> Mask:
        """For (pair, near spot, far spot), whether the line passes every segment."""
        spots = near.shape[1]
        if not len(self._top):
            return np.ones((len(near), spots, spots), bool)
        eyes = (np.concatenate([near, far], axis=1) - self._origin).T.astype(np.float32, order="C")
        corridors = _Corridors(eyes)
        passed = np.full((len(near), spots * spots // 8), 255, np.uint8).view(np.uint64)
        open_pairs = np.arange(len(near))
        for segments in self._rounds(eyes[:2, 0]):
            pair, which = corridors.entered(
                open_pairs, self._start[:, segments], self._end[:, segments], self._top[segments]
            )
            for begin in range(0, len(pair), _TESTS_AT_ONCE):
                some = slice(begin, begin + _TESTS_AT_ONCE)
                missed = ~self._stopped(eyes.take(pair[some], axis=2), segments[which[some]])
                firsts = np.flatnonzero(np.diff(pair[some], prepend=-1))
                passed[pair[some][firsts]] &= np.bitwise_and.reduceat(missed, firsts)
            open_pairs = open_pairs[passed[open_pairs].any(axis=1)]
            if not len(open_pairs):
                break
        return np.unpackbits(passed.view(np.uint8)).view(bool).reshape(-1, spots, spots)

    def _rounds(self, places: Grid) -> Iterable[Ints]:
        """The segments that loom largest come first, since they settle most pairs outright."""
        away = np.hypot(*((self._start + self._end) / 2 - places.mean(axis=1, keepdims=True)))
        looming = self._length / (away + np.ptp(places, axis=1).max() + 1)
        order = np.argsort(-looming * np.where(np.isinf(self._top), 2, 1))
        begin, count = 0, _FIRST_ROUND
        while begin < len(order):
            yield order[begin : begin + count]
            begin, count = begin + count, min(2 * count, _LARGEST_ROUND)

    def _stopped(self, eyes: Grid, segment: Ints) -> NDArray[np.uint64]:
        """For eyes of (xyz, spot, test), each test's bits for the lines that its segment stops."""
        ux, uy = self._along[:, segment]
        x, y = eyes[0] - self._start[0, segment], eyes[1] - self._start[1, segment]
        aside, along = x * uy - y * ux, x * ux + y * uy
        weight, side = 1 / np.maximum(np.abs(aside), np.float32(1e-9)), aside > 0
        terms = [along, self._length[segment] - along]
        if np.isfinite(self._top[segment]).any():
            terms.append(self._top[segment] - eyes[2])
        spots = len(x) // 2
        stopped = side[:spots, None] != side[None, spots:]
        for term in terms:
            term *= weight
            stopped &= term[:spots, None] > -term[None, spots:]
        return _pack_bits(stopped.reshape(spots * spots, -1))


def _pack_bits(bits: Mask) -> NDArray[np.uint64]:
    """Each column as a row of words. `packbits` is many times slower down columns."""
    eights = bits.view(np.uint8).reshape(-1, 8, bits.shape[1])
    packed = eights[:, 0].copy()
    for bit in range(1, 8):
        packed += packed
        packed |= eights[:, bit]
    return np.ascontiguousarray(packed.T).view(np.uint64)


class _Corridors:
    """For each pair, the box along its line of sight that holds all its eyes."""

    def __init__(self, eyes: Grid) -> None:
        spots = eyes.shape[1] // 2
        x, y = eyes[:2, spots:].mean(axis=1) - eyes[:2, :spots].mean(axis=1)
        angle = np.arctan2(y, x)
        self._axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        reach = self._axes[:, :1] * eyes[0] + self._axes[:, 1:] * eyes[1]
        self._low, self._high = reach.min(axis=1), reach.max(axis=1)
        self._lowest_eye = eyes[2].min(axis=0)

    def entered(self, pairs: Ints, start: Grid, end: Grid, top: Grid) -> tuple[Ints, Ints]:
        """Pairs, each with the index of a segment that may stand in its corridor."""
        inside = top[:, None] > self._lowest_eye[pairs]
        for (x, y), low, high in zip(self._axes[..., pairs], self._low, self._high, strict=True):
            one, other = (ends[0, :, None] * x + ends[1, :, None] * y for ends in (start, end))
            inside &= np.maximum(one, other) >= low[pairs] - _MARGIN
            inside &= np.minimum(one, other) <= high[pairs] + _MARGIN
        pair, segment = np.divmod(np.flatnonzero(inside.T), len(top))
        return pairs[pair], segment
