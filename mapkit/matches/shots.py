"""The pairs of regions between which players really shoot."""

from dataclasses import dataclass

import numpy as np

from mapkit.geometry.shapes import Floats, Ints
from mapkit.matches.placing import NOWHERE, Placed
from mapkit.model import Pair, pair

_ONE_OCCASION = 4.0
"""Seconds. A player's hits that follow sooner may all be one blast, or one poison."""
_STRAY = 0.01
"""Of the quieter region's occasions. Strays add up over many matches, and so must what it takes."""
_ALOFT = 4.0
"""Metres over a region's floor. A flier sees over walls that those on the ground do not."""


@dataclass(frozen=True, eq=False)
class Shots:
    """The hits between two regions. `lines` is (hit, shooter and target, xy) on the picture."""

    lines: Floats
    chief_shooter: str
    """The region from which most of them came."""
    returned: int
    """How many came from the other."""
    is_mirrored: bool = False
    """Whether they were really between the twins of the two."""


def find_repeated_shots(placed: Placed, floors: Floats) -> dict[Pair, Shots]:
    """The pairs with hits by several players, or at several times."""
    hits, regions = placed.play.hits, placed.hit_regions
    is_high = hits.ends[..., 1] > np.r_[floors, np.nan][regions] + _ALOFT
    is_aloft = (is_high & ~placed.survey.has_floor(hits.ends)).any(axis=1)
    between = (regions != NOWHERE).all(axis=1) & (regions[:, 0] != regions[:, 1])
    rows = np.flatnonzero(between & ~is_aloft)
    count = len(placed.ids)
    keys = regions[rows].min(axis=1) * count + regions[rows].max(axis=1)
    order = np.argsort(keys, kind="stable")
    rows, keys = rows[order], keys[order]
    goes_on = (np.diff(keys) == 0) & (np.diff(hits.player[rows]) == 0)
    goes_on &= np.diff(hits.time[rows]) < _ONE_OCCASION
    twos, occasions = np.unique(keys[np.r_[True, ~goes_on][: len(keys)]], return_counts=True)
    ends: Ints = np.stack(np.divmod(twos, max(count, 1)))
    busy = np.bincount(ends.ravel(), np.tile(occasions, 2), count)
    is_repeated = occasions >= np.maximum(2, _STRAY * busy[ends].min(axis=0))
    lines, found = placed.fit.to_picture(hits.ends[rows]), {}
    for key, (a, b) in zip(twos[is_repeated], ends.T[is_repeated].tolist(), strict=True):
        own = slice(*np.searchsorted(keys, (key, key + 1)))
        (returned, _), (_, chief) = sorted(
            (int((regions[rows[own], 0] == r).sum()), r) for r in (a, b)
        )
        found[pair(placed.ids[a], placed.ids[b])] = Shots(lines[own], placed.ids[chief], returned)
    return found
