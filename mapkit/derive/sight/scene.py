"""All that sight is derived from: the eyes in each region, and what stands between them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mapkit.derive.sight.screens import Screens
from mapkit.derive.sight.spots import SPOTS
from mapkit.derive.walls import Screen
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.geometry.transforms import transform_points

EYE = 0.6
"""The default height of the eye, in elevations."""


@dataclass(frozen=True, eq=False)
class Eyes:
    """`points` is (region, spot, xyz) for the regions in `ids`: those where somebody can stand.

    The ids are sorted, so that a line is always traced from the same end.
    """

    ids: list[str]
    points: Floats


@dataclass(frozen=True, eq=False)
class Surface:
    """Whatever stops sight and is not an upright segment.

    `clear` takes the starts and ends of lines, each as (xyz, line), and says which pass. If it
    wants x and y in coordinates of its own, `matrix` leads there, and is applied once to each eye.
    """

    clear: Callable[[Floats, Floats], Mask]
    matrix: Floats | None = None


class Scene:
    """`eyes` is (region, spot, xyz) for the regions in `ids`: those where somebody can stand."""

    def __init__(
        self,
        eyes: Eyes,
        screens: list[Screen],
        surface: Surface | None,
        to_picture: Callable[[Floats], Floats],
    ) -> None:
        self._to_picture = to_picture
        self.ids, self.eyes = eyes.ids, eyes.points
        self._screens, self._surface = Screens(screens), surface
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

    def clears_part(self, a: str, b: str, spots: Ints, share: Floats) -> Mask:
        """Whether the ground lets the first share of some lines pass: one from each spot of a
        region to one of `spots` in another.
        """
        if self._surface is None:
            return np.ones(SPOTS, bool)
        eyes = self._ends.T.reshape(-1, SPOTS, 3)
        return self._surface.clear(*self._part_lines(eyes, a, b, spots, share))

    def _part_lines(
        self, eyes: Floats, a: str, b: str, spots: Ints, share: Floats
    ) -> tuple[Floats, Floats]:
        start, end = eyes[self.ids.index(a)].T, eyes[self.ids.index(b)][spots].T
        return np.ascontiguousarray(start), np.ascontiguousarray(start + (end - start) * share)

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
