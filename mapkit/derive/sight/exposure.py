"""Exposure: the share of one region that sees another, averaged with the share seen back."""

import math
from functools import partial

import numpy as np

from mapkit.derive.sight.scene import Scene
from mapkit.derive.sight.spots import SPOTS
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.progress import Progress
from mapkit.workers import run_in_threads

_ENOUGH = math.ceil(SPOTS / 20)
"""A spot sees a region if its lines to a twentieth of it are clear."""
_PAIRS_PAST_WALLS, _PAIRS_OVER_GROUND = 2048, 256

_TURN = (np.arange(SPOTS) - np.arange(SPOTS)[:, None]) * 11 % SPOTS
_WAVES = [(begin <= _TURN) & (end > _TURN) for begin, end in ((0, 2), (2, 6), (6, SPOTS))]
"""All the lines of a pair, in waves that each give every spot a few lines far apart."""


def exposure_from(clear: Mask) -> Floats:
    """The exposure of pairs whose lines of (pair, near spot, far spot) are known."""
    near, far = seeing_spots(clear)
    return np.asarray((near.sum(axis=1) + far.sum(axis=1)) / (2 * SPOTS))


def all_exposures(scene: Scene, progress: Progress) -> Floats:
    """The exposure of every pair, as a symmetric matrix in the order of the scene's ids."""
    near, far = np.triu_indices(len(scene.ids), 1)
    found = np.eye(len(scene.ids))

    def trace(begin: int) -> None:
        a, b = near[begin : begin + _PAIRS_PAST_WALLS], far[begin : begin + _PAIRS_PAST_WALLS]
        lines = scene.past_walls(a, b)
        hopeful = np.flatnonzero(lines.reshape(len(a), -1).any(axis=1))
        for first in range(0, len(hopeful), _PAIRS_OVER_GROUND):
            some = hopeful[first : first + _PAIRS_OVER_GROUND]
            exposure = exposure_from(_enough_lines(scene, a[some], b[some], lines[some]))
            found[a[some], b[some]] = found[b[some], a[some]] = exposure

    batches = range(0, len(near), _PAIRS_PAST_WALLS)
    run_in_threads(trace, batches, partial(progress, "Tracing lines of sight"))
    return found


def _enough_lines(scene: Scene, near: Ints, far: Ints, lines: Mask) -> Mask:
    """Clear lines, but for those between two spots already known to see: they change nothing."""
    if not scene.has_ground:
        return lines
    clear = np.zeros_like(lines)
    for wave in _WAVES:
        near_sees, far_sees = seeing_spots(clear)
        wanted = lines & wave & ~(near_sees[:, :, None] & far_sees[:, None, :])
        clear |= scene.over_ground(near, far, wanted)
    return clear


def seeing_spots(clear: Mask) -> tuple[Mask, Mask]:
    """Which near spots see the far region, and which far spots the near one."""
    counts = clear.view(np.uint8)
    return np.einsum("pnf->pn", counts) >= _ENOUGH, np.einsum("pnf->pf", counts) >= _ENOUGH
