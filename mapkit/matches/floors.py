"""Which sightings are of feet on a floor, in spite of jumps, flight and climbing.

A floor is a height that players share and keep to, with nobody just beneath it. The top of a jump
has the floor just beneath it, and no two players fly alike.
"""

import numpy as np

from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.matches.play import Play

CELL = 1.5
"""Metres: the side of the squares in which sightings count as being at one spot."""
_LAYER = 0.25
_BAND, _BENEATH = 1, 7
"""Layers: either way that are the same height, and down to which a floor has nobody beneath."""
_STEADY = 0.12
_PASSING = 0.25
"""The weight of a sighting whose height is changing, as on a slope or in a jump."""
_FLIER = 0.2
"""The share of the spots that a player passed alone and overhead, from which they are a flier."""


def find_footing(play: Play) -> Mask:
    """For each sighting, whether it is on a floor."""
    holds = (np.abs(play.rise) <= _STEADY) & (play.lasted > 0.3) & play.unbroken
    visits = _Visits(play, np.r_[holds, False] | np.r_[False, holds])
    agreed, _ = visits.find_floors(visits.weight)
    flies = visits.find_fliers(agreed)[visits.player]
    agreed, alone = visits.find_floors(np.where(flies, 0, visits.weight))
    return np.asarray((agreed | alone)[visits.of])


def cells_of(at: Floats, side: float = CELL) -> Ints:
    """A number for the square of ground that each place is over."""
    x, z = (at[:, ::2] // side).astype(np.int64).T
    return np.asarray(x * (1 << 20) + z)


class _Visits:
    """Each player once in each layer of each cell, so that standing still counts for no more."""

    def __init__(self, play: Play, steady: Mask) -> None:
        grid = (play.at // (CELL, _LAYER, CELL)).astype(np.int64)
        grid -= grid.min(axis=0) - (1, _BENEATH, 1)
        _, self._height, depth = (grid.max(axis=0) + 3).tolist()
        voxel = (grid[:, 0] * depth + grid[:, 2]) * self._height + grid[:, 1]
        self._around = [(x * depth + z) * self._height for x in (-1, 0, 1) for z in (-1, 0, 1)]
        span = int(voxel.max()) + self._around[-1] + self._height
        self._own, self.of = np.unique(play.player * span + voxel, return_inverse=True)
        self.player, self._voxel = np.divmod(self._own, span)
        self.weight = np.where(np.bincount(self.of, steady) > 0, 1, _PASSING)
        self._stayed = np.bincount(self.of, steady) > 3

    def find_floors(self, weight: Floats) -> tuple[Mask, Mask]:
        """The visits that another player agrees with, and those to a floor that one alone found."""
        voxels, of = np.unique(self._voxel, return_inverse=True)
        edges = (-_BENEATH, -_BAND, _BAND + 1)
        beneath, level = self._sum_around(voxels, np.bincount(of, weight).astype(float), edges)[
            :, of
        ]
        (own,) = self._sum_around(self._own, weight, edges[1:])
        is_lowest = level >= 1.5 * beneath
        keeps_to_it = (weight == 1) & ((own >= 2) | self._stayed)
        return is_lowest & (level - own >= 1), is_lowest & keeps_to_it

    def find_fliers(self, agreed: Mask) -> Mask:
        """For each player, whether they are often high over a floor with nobody to agree."""
        columns, layer = np.divmod(self._voxel, self._height)
        _, column = np.unique(columns, return_inverse=True)
        floor = np.full(column.max() + 1, np.inf)
        np.minimum.at(floor, column[agreed], layer[agreed])
        aloft = ~agreed & (layer > floor[column] + _BENEATH)
        judged = np.bincount(self.player, np.isfinite(floor[column]))
        return np.asarray(np.bincount(self.player, aloft) > _FLIER * judged)

    def _sum_around(self, keys: Ints, weight: Floats, edges: tuple[int, ...]) -> Floats:
        """For each of some sorted keys, the weight in the cells round it between two edges."""
        sums = np.r_[0, np.cumsum(weight)]
        below = [
            sum(sums[np.searchsorted(keys, keys + aside + edge)] for aside in self._around)
            for edge in edges
        ]
        return np.diff(np.array(below), axis=0)
