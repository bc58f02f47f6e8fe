"""Where the level is, in a scene that may also hold a sky box, a horizon and strays."""

import numpy as np

from mapkit.geometry.shapes import Floats

DETAIL = 20
"""In headrooms: a longer triangle may be backdrop."""
_SMALL_SCENE = 60
"""In headrooms: all of a scene this small is looked at."""


def find_bounds(corners: Floats, headroom: float) -> Floats:
    """The box, as (low and high, xyz), of the detail and of all that is not far larger than it."""
    low = np.minimum(np.minimum(corners[:, 0], corners[:, 1]), corners[:, 2]).T.copy()
    high = np.maximum(np.maximum(corners[:, 0], corners[:, 1]), corners[:, 2]).T.copy()
    scene = np.array([low.min(axis=1), high.max(axis=1)])
    detail = np.flatnonzero((high - low).max(axis=0) < DETAIL * headroom)
    if np.ptp(scene, axis=0).max() < _SMALL_SCENE * headroom or not len(detail):
        return scene
    # Each place counts once, or one finely modelled statue would outweigh the level.
    places = np.floor(low[:, detail] / (4 * headroom))
    _, firsts = np.unique(np.array([1, 1e5, 1e10]) @ places, return_index=True)
    spots = low[:, detail[firsts]]
    off = np.abs(spots - np.median(spots, axis=1, keepdims=True)).max(axis=0)
    spots = spots[:, off <= 5 * np.median(off) + _SMALL_SCENE * headroom / 2]
    box = np.array([spots.min(axis=1), spots.max(axis=1)])
    margin = max(np.ptp(box, axis=0).max(), _SMALL_SCENE * headroom / 2)
    near = ((low >= box[0, :, None] - margin) & (high <= box[1, :, None] + margin)).all(axis=0)
    if near.all() or not near.any():
        return scene
    box = np.array([low[:, near].min(axis=1), high[:, near].max(axis=1)])
    box += np.c_[[-1, 1]] * np.maximum(np.ptp(box, axis=0) / 10, 4 * headroom)
    # The ground may be one great triangle, and well below all the detail.
    box[:, 2] += [-margin, margin]
    return np.asarray(np.clip(box, scene[0], scene[1]))
