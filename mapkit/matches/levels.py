"""The heights at which elevations 1 and 2 begin, so that real ledges fall between elevations."""

from itertools import combinations

import numpy as np

from mapkit.geometry.shapes import Floats
from mapkit.matches.play import JUMP

Levels = tuple[float, float]

LEDGE = 1.8
"""Metres. Two floors this far apart are high and low ground."""
_FLAT, _SHEER = 1.0, 3.0
IN_A_FIGHT = 12.0
"""Metres. Floors further apart are less often compared in play, so a long slope needs no cut."""
_MOST_SPOTS, _MOST_CUTS = 600, 80
_LEAST_SPOTS = 5
_LEAST_SHARES = (0.04, 0.01, 0.005)
"""Of the floor, for each elevation. One small cellar must not raise all the rest of the board."""
_FALSE_LEDGE = 1.5
"""How much worse it is to part all level floors than to leave all ledges unparted."""
_RAISES_ALL = 0.06
"""The share of the ledges that a cut below the main floor must part, as it tints most regions."""


def pick_levels(spots: Floats) -> Levels:
    """For spots of floor, each as x, y and z. A cut that is not needed lies above them all."""
    heights = np.sort(spots[:, 1])
    top = float(heights[-1]) + LEDGE if len(heights) else LEDGE
    cuts = _possible_cuts(heights)
    gain = _gain_by_cuts(spots[:: len(spots) // _MOST_SPOTS + 1], cuts)
    # Of cuts that do equally well, the one in the middle of a gap is safest.
    room = np.abs(heights - cuts[:, None]).min(axis=1, initial=np.inf)
    alone = np.diag(gain) - 1e-4 / (1 + room)
    alone -= _RAISES_ALL * (cuts < np.median(heights)) if len(cuts) else 0
    choices = [(alone[a], [a]) for a in range(len(cuts))]
    # Two cuts gain what each does, less the pairs that both of them part.
    twos = combinations(range(len(cuts)), 2)
    choices += [(alone[a] + alone[b] - gain[a, b], [a, b]) for a, b in twos]
    good = (cuts[some] for worth, some in sorted(choices, reverse=True) if worth > 0)
    chosen = next((some for some in good if _part_floors(heights, some)), ())
    low, high, *_ = (round(float(height), 2) for height in (*chosen, top, top + LEDGE))
    return low, high


def weigh_rises(rise: Floats, often: Floats) -> Floats:
    """For each two floors, what it is worth to put the first higher, as a share of all ledges.

    The first truly lies `rise` metres over the second, and the two are compared so `often`.
    """
    ledge = often * np.sign(rise) * np.interp(np.abs(rise), (JUMP, _SHEER), (0, 1))
    false = often * np.interp(rise, (0, JUMP), (1, 0))
    ledges, flats = np.abs(ledge).sum() / 2, often[np.abs(rise) <= _FLAT].sum() / 2
    flats = max(flats, ledges, 1e-9)
    return np.asarray(ledge / max(ledges, flats / 50) - _FALSE_LEDGE * false / flats)


def _possible_cuts(heights: Floats) -> Floats:
    if len(heights) < 2 * _LEAST_SPOTS:
        return np.empty(0)
    low, high = heights[_LEAST_SPOTS - 1], heights[-_LEAST_SPOTS]
    step = max(0.25, (high - low) / _MOST_CUTS)
    return np.asarray(np.arange(low // step + 1, high // step) * step + step / 2)


def _gain_by_cuts(spots: Floats, cuts: Floats) -> Floats:
    """For each two cuts, the ledges that both of them part, less the level floors that they do."""
    low, high = np.triu_indices(len(spots), 1)
    spots = spots[np.argsort(spots[:, 1])]
    near = np.exp(-np.hypot(*(spots[low, ::2] - spots[high, ::2]).T) / IN_A_FIGHT)
    rise, band = spots[high, 1] - spots[low, 1], np.searchsorted(cuts, spots[:, 1])
    ledge, flat = near * np.interp(rise, (JUMP, _SHEER), (0, 1)), near * (rise <= _FLAT)
    worth = ledge / max(ledge.sum(), flat.sum() / 50, 1) - _FALSE_LEDGE * flat / max(flat.sum(), 1)
    side = len(cuts) + 1
    table = np.bincount(band[low] * side + band[high], worth, side**2).reshape(side, side)
    return np.asarray(table.cumsum(axis=0)[:, ::-1].cumsum(axis=1)[:, ::-1][:-1, 1:])


def _part_floors(heights: Floats, cuts: Floats) -> bool:
    """Whether cuts leave a real floor at each elevation, and not just a landing on the stairs."""
    parts = np.split(heights, np.searchsorted(heights, cuts))
    return all(
        len(part) >= max(_LEAST_SPOTS, share * len(heights))
        for part, share in zip(parts, _LEAST_SHARES, strict=False)
    ) and bool(np.diff([part[len(part) // 2] for part in parts]).min() >= LEDGE)
