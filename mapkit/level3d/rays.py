"""Casting rays at triangles, with Embree."""

import math
from typing import Any

import numpy as np

from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.workers import run_in_threads

_RAYS_AT_ONCE = 1 << 14
AROUND = [(math.cos(turn), math.sin(turn), 0.0) for turn in (np.arange(8) + 0.3) * math.pi / 4]
"""Level directions. None runs along an axis, as walls do."""


class Rays:
    """`corners` is (triangle, corner, xyz). A triangle stops a ray from either side.

    If some are `chosen`, rays pass through the others.
    """

    def __init__(self, corners: Floats, chosen: Mask | None = None) -> None:
        from embreex.mesh_construction import TriangleMesh
        from embreex.rtcore_scene import EmbreeScene

        self._middle = np.median(corners[:, 0], axis=0)
        self._scene = EmbreeScene(robust=True)
        some = np.arange(len(corners)) if chosen is None else np.flatnonzero(chosen)
        if len(some):
            TriangleMesh(self._scene, self._centred(corners)[some])
        self._triangles = np.r_[some, -1]
        # The first ray builds the scene, which two threads must not do at once.
        self.find_hits(self._middle[None], (0, 0, 1))

    def find_hits(self, starts: Floats, direction: tuple[float, float, float]) -> Ints:
        """The first triangle along a ray from each start, or -1."""
        along = np.array([direction], np.float32).repeat(len(starts), axis=0)
        return np.asarray(self._triangles.take(self._scene.run(self._centred(starts), along)))

    def look_around(self, eyes: Floats) -> Ints:
        """The first triangle from each eye in each direction of `AROUND`, as (eye, direction)."""
        return np.transpose([self.find_hits(eyes, direction) for direction in AROUND])

    def find_clear(self, starts: Floats, ends: Floats) -> Mask:
        """Which lines meet no triangle."""
        clear = np.ones(len(starts), bool)

        def cast(first: int) -> None:
            some = slice(first, first + _RAYS_AT_ONCE)
            along = np.ascontiguousarray(ends[some] - starts[some], np.float32)
            whole = np.ones(len(along), np.float32)
            hits = self._scene.run(self._centred(starts[some]), along, whole, query="OCCLUDED")
            clear[some] = (hits == -1) | ~along.any(axis=1)

        run_in_threads(cast, range(0, len(starts), _RAYS_AT_ONCE))
        return clear

    def _centred(self, points: Floats) -> Any:
        """Embree works in single precision, and a level may lie far from its origin."""
        return np.ascontiguousarray(points - self._middle, np.float32)
