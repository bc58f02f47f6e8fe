"""What is built far from the floor in play, as a half that only a teleporter leads to is."""

import numpy as np

from mapkit.geometry.shapes import Floats
from mapkit.level3d.bounds import DETAIL
from mapkit.level3d.survey import Survey

_SAMPLES = 5000
_NEAR = 5
"""In headrooms, across the ground. Ceilings are high, so three times as far counts up or down."""


def find_unplayed(survey: Survey) -> tuple[float, Floats]:
    """The share of the triangles that are far from play, and a place where most of those are.

    Area would not tell: a sky box has more floor than any level, but few triangles.
    """
    from scipy.spatial import KDTree

    corners, kept = survey.solid.corners, np.flatnonzero(survey.reach.kept)
    some = corners[:: 1 + len(corners) // _SAMPLES]
    middles = some[np.ptp(some, axis=1).max(axis=1) < DETAIL * survey.level.headroom].mean(axis=1)
    scale = np.array([1, 1, 1 / 3]) / (_NEAR * survey.level.headroom)
    play = survey.floors.places_of(kept[:: 1 + len(kept) // (10 * _SAMPLES)])
    far = middles[KDTree(play * scale).query(middles * scale)[0] > 1]
    if not len(far):
        return 0.0, np.zeros(3)
    crowds = KDTree(far * scale).query_ball_point(far * scale, 1, return_length=True)
    return len(far) / len(some), far[np.argmax(crowds)]
