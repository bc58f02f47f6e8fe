"""The heights at which elevations 1 and 2 begin, so that real ledges fall between elevations."""

from itertools import combinations, pairwise

import numpy as np

from mapkit.geometry.shapes import Floats
from mapkit.matches.play import JUMP

Levels = tuple[float, float]

LEDGE = 1.8
"""Metres. Two floors this far apart are high and low ground."""
FLAT, _SHEER = 1.0, 3.0
IN_A_FIGHT = 12.0
"""Metres. Floors further apart are less often compared in play, so a long slope needs no cut."""
_MOST_SPOTS, _MOST_CUTS = 600, 80
_LEAST_SPOTS = 5
_LEAST_SHARES = (0.01, 0.005)
"""Of the floor, for elevations 1 and 2."""
_SUNKEN = 1 / 4
"""Of the floor at elevation 1: the least at 0. One sunken square must not raise all the streets."""
_FALSE_LEDGE = 1.5
"""How much worse it is to part all level floors than to leave all ledges unparted."""
_RAISES_ALL = 0.06
"""The share of the ledges that a cut below the main floor must part, as it tints most regions."""
_WORTH_A_CUT, MOST_FLOORS = 0.03, 6


def pick_cuts(spots: Floats) -> tuple[Levels, Floats]:
    """For spots of floor, each as x, y and z: the levels, and the cuts between all the floors.

    A level that is not needed lies above every spot.
    """
    heights = np.sort(spots[:, 1])
    top = float(heights[-1]) + LEDGE if len(heights) else LEDGE
    cuts = _possible_cuts(heights)
    gain = _gain_by_cuts(spots[:: len(spots) // _MOST_SPOTS + 1], cuts)
    # Of cuts that do equally well, the one in the middle of a gap is safest.
    room = np.abs(heights - cuts[:, None]).min(axis=1, initial=np.inf)
    alone = np.diag(gain) - 1e-4 / (1 + room)

    def worth(some: list[int]) -> float:
        """Cuts gain what each does, less the pairs that more than one of them parts."""
        return float(sum(alone[a] for a in some) - sum(gain[a, b] for a, b in pairwise(some)))

    sunken = _RAISES_ALL * (cuts < heights[len(heights) // 2 :][:1])
    few = [list(some) for n in (1, 2) for some in combinations(range(len(cuts)), n)]
    choices = sorted(((worth(some) - sunken[some[0]], some) for some in few), reverse=True)
    good = (some for gained, some in choices if gained > 0)
    chosen = next((some for some in good if _suit_elevations(heights, cuts[some])), [])
    low, high, *_ = (round(float(height), 2) for height in (*cuts[chosen], top, top + LEDGE))
    while len(chosen) + 1 < MOST_FLOORS:
        more = (sorted([*chosen, cut]) for cut in range(len(cuts)) if cut not in chosen)
        better = [some for some in more if worth(some) > worth(chosen) + _WORTH_A_CUT]
        if not (better := [some for some in better if _part_floors(heights, cuts[some])]):
            break
        chosen = max(better, key=worth)
    return (low, high), cuts[chosen].round(2)


def sheerness(rise: Floats) -> Floats:
    """How far each rise counts as a ledge, from 0 to 1, or to -1 if it is a fall."""
    return np.asarray(np.sign(rise) * np.interp(np.abs(rise), (JUMP, _SHEER), (0, 1)))


def weigh_rises(rise: Floats, often: Floats) -> Floats:
    """For each two floors, what it is worth to put the first higher, as a share of all ledges.

    The first truly lies `rise` metres over the second, and the two are compared so `often`.
    """
    ledge = often * sheerness(rise)
    false = often * np.interp(rise, (0, JUMP), (1, 0))
    ledges, flats = np.abs(ledge).sum() / 2, often[np.abs(rise) <= FLAT].sum() / 2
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
    ledge, flat = near * sheerness(rise), near * (rise <= FLAT)
    worth = ledge / max(ledge.sum(), flat.sum() / 50, 1) - _FALSE_LEDGE * flat / max(flat.sum(), 1)
    side = len(cuts) + 1
    table = np.bincount(band[low] * side + band[high], worth, side**2).reshape(side, side)
    return np.asarray(table.cumsum(axis=0)[:, ::-1].cumsum(axis=1)[:, ::-1][:-1, 1:])


def _suit_elevations(heights: Floats, cuts: Floats) -> bool:
    ground, *above = np.diff(np.r_[0, np.searchsorted(heights, cuts), len(heights)]) / len(heights)
    has_room = all(share >= least for share, least in zip(above, _LEAST_SHARES, strict=False))
    return bool(has_room and ground >= _SUNKEN * above[0] and _part_floors(heights, cuts))


def _part_floors(heights: Floats, cuts: Floats) -> bool:
    """Whether cuts leave a real floor between each two, and not just a landing on the stairs."""
    ends = np.r_[0, np.searchsorted(heights, cuts), len(heights)]
    if np.diff(ends).min() < _LEAST_SPOTS:
        return False
    return bool(np.diff(heights[(ends[:-1] + ends[1:]) // 2]).min() >= LEDGE)
