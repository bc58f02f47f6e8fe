"""Elevation: each height is cut to 0, 1 or 2, and a region takes the mean of those."""

import numpy as np
from numpy.typing import NDArray

from mapkit.derive.floors import Floors
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Ints

_BAND = 1 << 18
"""Pixels compared at a time: few enough to stay in the processor's cache."""


def elevations_of(floors: Floors, cuts: tuple[float, float]) -> dict[str, int]:
    """The elevation of each region that has a height."""
    known, raised, high = _pixels_from(floors, (-np.inf, *cuts))
    rounded = (2 * (raised + high) + known) // np.maximum(2 * known, 1)
    return {floors.ids[i]: int(rounded[i]) for i in np.flatnonzero(known).tolist()}


def two_floors(
    heights: NDArray[np.float32], cuts: tuple[float, float], step: float
) -> tuple[tuple[int, float], tuple[int, float]] | None:
    """The elevation and share of two floors among a region's sorted heights, if a ledge parts them.

    A ramp has two elevations too, but it has every height in between.
    """
    parts = np.split(heights, np.searchsorted(heights, np.array(cuts, np.float32)))
    lower, upper = sorted(sorted(range(3), key=lambda elevation: -len(parts[elevation]))[:2])
    shares = len(parts[lower]) / len(heights), len(parts[upper]) / len(heights)
    if min(shares) < 0.25:
        return None
    low, high = (float(part[len(part) // 2]) for part in (parts[lower], parts[upper]))
    third = (high - low) / 3
    between = np.mean((heights > low + third) & (heights < high - third))
    if high - low <= max(step, (cuts[1] - cuts[0]) / 2) or between > 0.04:
        return None
    return (lower, shares[0]), (upper, shares[1])


def _pixels_from(floors: Floors, cuts: tuple[float, ...]) -> list[Ints]:
    """For each cut, how many pixels of each region are at least that high."""
    values, runs = floors.heights.values, floors.runs
    flat = values.reshape(-1)
    bits = np.zeros((len(cuts), len(flat) // 64 + 1), "<u8")
    for begin in range(0, len(flat), _BAND):
        for words, cut in zip(bits, cuts, strict=True):
            reached: Mask = flat[begin : begin + _BAND] >= np.float32(cut)
            packed = np.packbits(reached, bitorder="little")
            words.view(np.uint8)[begin // 8 : begin // 8 + len(packed)] = packed
    ends = runs.row * values.shape[1] + np.stack([runs.start, runs.stop])
    word, bit = ends >> 6, (ends & 63).astype(np.uint8)
    counts = (np.diff(_set_before(words, word, bit), axis=0)[0] for words in bits)
    return [np.bincount(runs.owner, count, len(floors.ids)).astype(np.intp) for count in counts]


def _set_before(words: NDArray[np.uint64], word: Ints, bit: NDArray[np.uint8]) -> NDArray[np.int32]:
    """How many bits are set before each place, which is a bit of a word."""
    through = np.cumsum(np.bitwise_count(words), dtype=np.int32)
    return np.asarray(through.take(word) - np.bitwise_count(words.take(word) >> bit))
