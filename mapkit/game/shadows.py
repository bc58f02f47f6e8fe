"""Which hexes lie behind a Spire, for one attacker on a large board.

Each Spire shades a wedge of directions. A hex is shaded if its direction is strictly inside the
wedge of a nearer Spire, which takes a sort and not a test of every pair. Coordinates are those of
`spires.py`, with the attacker at the origin.
"""

import numpy as np
from numpy.typing import NDArray

from mapkit.geometry.shapes import Floats, spans

_Whole = NDArray[np.int32]
_CORNERS = np.array([(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)], np.int32)


def find_shaded(x: _Whole, y: _Whole, spire_x: _Whole, spire_y: _Whole) -> NDArray[np.bool_]:
    """Whether the line to each hex passes through the inside of a Spire."""
    corners = _directions(spire_x + _CORNERS[:, :1], spire_y + _CORNERS[:, 1:])
    low, high, depths = corners.min(axis=0), corners.max(axis=0), _depths(spire_x, spire_y)
    # A wedge that lies across direction 0 is two: one up to the last direction, one from the first.
    split = np.flatnonzero(high - low > 2)
    parts = corners[:, split]
    low[split], high[split] = np.where(parts > 2, parts, 5).min(axis=0), 5
    low = np.concatenate([low, np.full(len(split), -1)])
    high = np.concatenate([high, np.where(parts < 2, parts, -1).max(axis=0)])
    depths = np.concatenate([depths, depths[split]])

    # Odd slots are the wedges' ends, and even slots the directions between them.
    ends = np.unique(np.concatenate([low, high, [5]]))
    wedge, slot = spans(2 * ends.searchsorted(low) + 2, 2 * ends.searchsorted(high) + 1)
    nearest = np.full(2 * len(ends), np.inf)
    np.minimum.at(nearest, slot, depths[wedge])
    directions = _directions(x, y)
    after = ends.searchsorted(directions)
    shaded: NDArray[np.bool_] = nearest[2 * after + (ends[after] == directions)] < _depths(x, y)
    return shaded


def _directions(x: _Whole, y: _Whole) -> Floats:
    """From 0 up to 4 round a turn. It is one division, so equal directions are exactly equal."""
    along = x / np.maximum(np.abs(x) + np.abs(y), 1)
    return np.asarray(np.where(y >= 0, 1 - along, 3 + along), np.float64)


def _depths(x: _Whole, y: _Whole) -> Floats:
    depths: Floats = np.square(x, dtype=float) + 3 * np.square(y, dtype=float)
    return depths
