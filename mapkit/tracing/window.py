"""The part of the board that is worked on, and at what resolution."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
import shapely

from mapkit.files.heightmaps import Heights
from mapkit.geometry.masks import Field, Mask
from mapkit.geometry.shapes import XY

_ACROSS = 130
"""Pixels across a region: enough to draw its outline well, and time goes with its square."""
_FEWEST, _MOST = 600_000, 3_000_000


@dataclass(frozen=True)
class Window:
    """A grid of `size` square pixels, each `scale` wide, from `origin` on the board."""

    origin: XY
    scale: float
    size: tuple[int, int]

    @classmethod
    def over(cls, extent: XY, longest: int) -> "Window":
        """The whole of a board, in this many pixels along its longer side."""
        return cls._of((0, 0), extent, max(extent) / longest)

    @classmethod
    def around(cls, ground: Mask, extent: XY, count: int, share: float = 1) -> "Window":
        """The ground that a mask of the whole board shows, fine enough for so many regions.

        It has this `share` of the usual number of pixels.
        """
        x, y, width, height = cv2.boundingRect(ground.view(np.uint8))
        pixel = np.divide(extent, ground.shape[::-1])
        low = np.maximum((x - 2, y - 2) * pixel, 0)
        high = np.minimum((x + width + 2, y + height + 2) * pixel, extent)
        box, area = float(np.prod(high - low)), float(ground.sum() * pixel.prod())
        pixels = share * min(max(count * _ACROSS**2 * box / area, _FEWEST), _MOST)
        return cls._of(tuple(low), tuple(high - low), math.sqrt(box / pixels))

    @classmethod
    def _of(cls, origin: XY, extent: XY, scale: float) -> "Window":
        scale = min(scale, *extent)
        width, height = (int(side / scale + 1e-6) for side in extent)
        return cls(origin, scale, (width, height))

    @property
    def box(self) -> tuple[float, float, float, float]:
        (x, y), (width, height) = self.origin, self.size
        return x, y, x + width * self.scale, y + height * self.scale

    def heights(self, heights: Heights) -> Field:
        """The height at each pixel, between the heightmap's samples. NaN for no data."""
        placed = np.array([[self.scale, 0, self.box[0]], [0, self.scale, self.box[1]], [0, 0, 1]])
        stride = max(int(1 / self.sample_width(heights)), 1)
        # OpenCV counts from pixel centres, and we from corners.
        centred = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
        thinned = np.diag([1 / stride, 1 / stride, 1]) @ np.linalg.inv(centred)
        matrix = thinned @ heights.matrix @ placed @ centred
        values = np.ascontiguousarray(heights.values[::stride, ::stride])
        nearest, between = (
            cv2.warpPerspective(
                values, matrix, self.size, flags=how | cv2.WARP_INVERSE_MAP, borderValue=[np.nan]
            )
            for how in (cv2.INTER_NEAREST, cv2.INTER_LINEAR)
        )
        return np.asarray(np.where(np.isfinite(between), between, nearest), np.float32)

    def sample_width(self, heights: Heights) -> float:
        """How many of these pixels wide one of the heightmap's is."""
        seen = heights.in_grid(shapely.box(*self.box))
        return math.sqrt(self.size[0] * self.size[1] / max(seen.area, 1e-9))
