"""All that sight is derived from: the eyes in each region, and what stands between them."""

import numpy as np

from mapkit.derive.ground.interface import Ground
from mapkit.derive.sight.screens import Screens
from mapkit.derive.sight.spots import SPOTS
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.geometry.transforms import transform_points


class Scene:
    """`eyes` is (region, spot, xyz) for the regions in `ids`: those where somebody can stand."""

    def __init__(self, ground: Ground) -> None:
        eyes, self._to_picture = ground.eyes(), ground.to_picture
        self.ids, self.eyes = eyes.ids, eyes.points
        self._screens, self._surface = Screens(ground.screens()), ground.surface()
        ends = self.eyes.reshape(-1, 3)
        if self._surface and self._surface.matrix is not None:
            ends = np.c_[transform_points(self._surface.matrix, ends[:, :2]), ends[:, 2]]
        self._ends = np.ascontiguousarray(ends.T)

    @property
    def has_ground(self) -> bool:
        """Whether anything but upright segments can stop a line."""
        return self._surface is not None

    def spots_in_picture(self, id_: str) -> Floats:
        """Where a region's eyes are on its picture, as (spot, xy)."""
        return np.asarray(self._to_picture(self.eyes[[self.ids.index(id_)]])[0])

    def past_walls(self, near: Ints, far: Ints) -> Mask:
        """For pairs of regions, which lines of (pair, near spot, far spot) no segment stops."""
        return self._screens.clear(self.eyes[near], self.eyes[far])

    def over_ground(self, near: Ints, far: Ints, lines: Mask) -> Mask:
        """Those of some lines of (pair, near spot, far spot) that the ground does not stop."""
        if self._surface is None:
            return lines
        which = np.flatnonzero(lines)
        spots = np.arange(SPOTS)
        starts = np.repeat((near[:, None] * SPOTS + spots).ravel(), SPOTS).take(which)
        ends = np.repeat(far[:, None] * SPOTS + spots, SPOTS, axis=0).take(which)
        clear = np.zeros(lines.shape, bool)
        clear.reshape(-1)[which] = self._surface.clear(
            self._ends.take(starts, axis=1), self._ends.take(ends, axis=1)
        )
        return clear
