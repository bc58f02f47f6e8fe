"""Which lines between two sets of eyes pass through upright segments, decided exactly.

A line from A to B meets a segment's own line at the share |a| / (|a| + |b|) of its way, where a
and b are their distances from it. So whatever changes evenly along the line, such as its height,
has there the sign of its value at A over |a| plus its value at B over |b|. Each eye's term is
worked out once, and a line then costs only comparisons.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from mapkit.derive.raster import Mask
from mapkit.derive.walls import Screen, segments_of
from mapkit.geometry.shapes import Floats, Ints

_OVERHANG = 0.01
"""Pixels added to each end of a segment, so that rounding lets no line through a joint."""
_FIRST_ROUND, _LARGEST_ROUND = 8, 256
_TESTS_AT_ONCE = 512


class Screens:
    """Eyes are given as arrays of (pair, spot, xyz)."""

    def __init__(self, screens: Iterable[Screen]) -> None:
        start, end, self._top = segments_of(screens)
        length = np.hypot(*(end - start).T)
        self._along = (end - start) / length[:, None]
        self._start, self._end = start - _OVERHANG * self._along, end + _OVERHANG * self._along
        self._length = length + 2 * _OVERHANG

    def clear(self, near: Floats, far: Floats) -> Mask:
        """For (pair, near spot, far spot), whether the line passes every segment."""
        spots = near.shape[1]
        if not len(self._top):
            return np.ones((len(near), spots, spots), bool)
        eyes = np.ascontiguousarray(np.concatenate([near, far], axis=1).transpose(2, 1, 0))
        corridors = _Corridors(eyes)
        passed = np.full((len(near), spots * spots // 8), 255, np.uint8).view(np.uint64)
        open_pairs = np.arange(len(near))
        for segments in self._rounds(near):
            pair, which = corridors.entered(
                open_pairs, self._start[segments], self._end[segments], self._top[segments]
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

    def _rounds(self, near: Floats) -> Iterable[Ints]:
        """The segments that loom largest come first, since they settle most pairs outright."""
        middles = near[:, 0, :2]
        away = np.hypot(*((self._start + self._end) / 2 - middles.mean(axis=0)).T)
        looming = self._length / (away + np.ptp(middles, axis=0).max() + 1)
        order = np.argsort(-looming * np.where(np.isinf(self._top), 2, 1))
        begin, count = 0, _FIRST_ROUND
        while begin < len(order):
            yield order[begin : begin + count]
            begin, count = begin + count, min(2 * count, _LARGEST_ROUND)

    def _stopped(self, eyes: Floats, segment: Ints) -> NDArray[np.uint64]:
        """For eyes of (xyz, spot, test), each test's bits for the lines that its segment stops."""
        (ux, uy), (x0, y0) = self._along[segment].T, self._start[segment].T
        x, y = (eyes[0] - x0).astype(np.float32), (eyes[1] - y0).astype(np.float32)
        ux, uy = ux.astype(np.float32), uy.astype(np.float32)
        aside, along = x * uy - y * ux, x * ux + y * uy
        weight, side = 1 / np.maximum(np.abs(aside), np.float32(1e-9)), aside > 0
        terms = [along, self._length[segment].astype(np.float32) - along]
        if np.isfinite(self._top[segment]).any():
            terms.append((self._top[segment] - eyes[2]).astype(np.float32))
        spots = len(x) // 2
        stopped = side[:spots, None] != side[None, spots:]
        for term in terms:
            term *= weight
            stopped &= term[:spots, None] > -term[None, spots:]
        return _packed(stopped.reshape(spots * spots, -1))


def _packed(bits: Mask) -> NDArray[np.uint64]:
    """Each column as a row of words. `packbits` is many times slower down columns."""
    eights = bits.view(np.uint8).reshape(-1, 8, bits.shape[1])
    packed = eights[:, 0].copy()
    for bit in range(1, 8):
        packed += packed
        packed |= eights[:, bit]
    return np.ascontiguousarray(packed.T).view(np.uint64)


class _Corridors:
    """For each pair, the box along its line of sight that holds all its eyes."""

    def __init__(self, eyes: Floats) -> None:
        spots = eyes.shape[1] // 2
        x, y = eyes[:2, spots:].mean(axis=1) - eyes[:2, :spots].mean(axis=1)
        angle = np.arctan2(y, x)
        self._axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        reach = self._axes[:, :1] * eyes[0] + self._axes[:, 1:] * eyes[1]
        self._low, self._high = reach.min(axis=1), reach.max(axis=1)
        self._lowest_eye = eyes[2].min(axis=0)

    def entered(self, pairs: Ints, start: Floats, end: Floats, top: Floats) -> tuple[Ints, Ints]:
        """Pairs, each with the index of a segment that may stand in its corridor."""
        inside = top > self._lowest_eye[pairs, None]
        for (x, y), low, high in zip(self._axes, self._low, self._high, strict=True):
            axis = np.c_[x[pairs], y[pairs]]
            one, other = np.dot(axis, start.T), np.dot(axis, end.T)
            inside &= np.maximum(one, other) >= low[pairs, None]
            inside &= np.minimum(one, other) <= high[pairs, None]
        pair, segment = np.nonzero(inside)
        return pairs[pair], segment
