"""Telling the inside of a solid from a room whose floor or ceiling is a sheet with no thickness.

Both have the back of a face overhead. But from inside a solid one also sees the backs of its walls.
"""

import numpy as np

from mapkit.geometry.shapes import Floats
from mapkit.level3d.rays import AROUND, Rays
from mapkit.level3d.solid import find_normals

_SHRINK = 0.004
"""Metres. Where two solids touch, a ray must meet the face of the one that it is in first."""


def look_at_backs(corners: Floats, eyes: Floats) -> Floats:
    """The share of the level rays from each eye that meet the back of a triangle."""
    normals = find_normals(corners)
    hits = Rays(corners - _SHRINK * normals[:, None]).look_around(eyes)
    return np.asarray(((hits >= 0) & ((normals[hits] * AROUND).sum(axis=2) > 0)).mean(axis=1))
