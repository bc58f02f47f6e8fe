"""The parts of a picture that look like one spot in it.

A spot's look is the usual colour and grain round it, so that stripes, hatching and lettering do
not break a surface up. How alike is alike enough is read from the picture: the limit falls where
the fewest pixels lie, between this surface and the next.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from mapkit.geometry import masks
from mapkit.geometry.masks import Field, Mask, Pixels

_WINDOW = 1 / 110
"""Of the picture's longer side: the width of the square in which a look is measured."""
_WEIGHTS = np.array([0.15, 1, 1, 0.15, 0.25], np.float32)
"""Lightness, the two axes of colour, grain and translucence. A shadow is no new surface."""
_STRICTEST, _LOOSEST, _INDISTINCT = 4, 16, 7
_STEADY = 0.5
"""A look is distinct if a limit that is 1% looser takes less than this many percent more."""
_TRANSLUCENT = 127
_SPECK = 3
"""In windows: the side of the smallest patch that is taken, or that is left as an island."""


@dataclass(frozen=True, eq=False)
class Looks:
    """`usual` is each pixel's look over a square of side `window`, and `own` its colour alone."""

    usual: Field
    own: Pixels
    window: int

    @classmethod
    def of(cls, picture: Image.Image, size: tuple[int, int]) -> "Looks":
        pixels = np.asarray(picture.convert("RGBA").resize(size, Image.Resampling.BOX))
        lab = cv2.cvtColor(pixels[..., :3], cv2.COLOR_RGB2Lab)
        grain = cv2.morphologyEx(lab[..., 0], cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        clear = np.digitize(pixels[..., 3], (8, 250)).astype(np.uint8) * _TRANSLUCENT
        window = max(int(max(size) * _WINDOW) | 1, 5)
        # Lettering is rough all over, so grain is measured over more than a line of it.
        planes = (lab, window), (grain, 2 * window + 1), (clear, window)
        usual = np.dstack([cv2.medianBlur(*plane) for plane in planes])
        # What lies beneath a translucent plate is unknown, so all such plates look alike.
        usual[usual[..., 4] == _TRANSLUCENT, :4] = 0
        return cls(usual * _WEIGHTS, np.dstack([lab, clear]), window)

    def like(self, x: int, y: int, within: Mask, walls: Mask, *, everywhere: bool) -> Mask:
        """The patch of `within` round a spot, and with `everywhere` the others that look like it.

        A look that shades off into the rest of the picture reaches no other patch.
        """
        unlike = self._unlikeness(x, y, within)
        distinct = _limit(unlike[within])
        limit = distinct or _INDISTINCT
        core = masks.open_mask((unlike <= limit) & within, self.window / 4)
        found, here = masks.pieces(core & ~walls), self._round(x, y)
        sizes = masks.sizes(found)
        # A patch that only just passes is the nearest shade of some other surface.
        typical = masks.sizes(found, unlike <= 0.6 * limit) > sizes / 2
        kept = typical & (sizes > 2 * self.window**2) & bool(everywhere and distinct)
        kept[found[here]] = True
        kept[0] = False
        return self._without_specks(self._to_its_edge(kept[found], walls) & within, within)

    def _round(self, x: int, y: int) -> tuple[slice, slice]:
        half = self.window // 2
        return np.s_[max(y - half, 0) : y + half + 1, max(x - half, 0) : x + half + 1]

    def _unlikeness(self, x: int, y: int, within: Mask) -> Field:
        here = self._round(x, y)
        near = self.usual[here][within[here]] if within[here].any() else self.usual[y, x][None]
        off = self.usual - np.median(near, axis=0)
        return np.asarray(np.sqrt(np.einsum("ijk,ijk->ij", off, off)), np.float32)

    def _to_its_edge(self, core: Mask, walls: Mask) -> Mask:
        """A window blurs a surface's edge. There each pixel is judged by its own colour."""
        away = masks.distance_to(core)
        near, beyond = away <= self.window, (away > self.window) & (away <= 3 * self.window)
        shades = (self.own // (32, 8, 8, _TRANSLUCENT)) @ (3072, 96, 3, 1)
        inner, outer = (
            np.bincount(shades[part], minlength=8 * 3072) / max(part.sum(), 1)
            for part in (core, beyond)
        )
        fits = masks.blur_field((inner > outer)[shades].astype(np.float32), 1) > 0.5
        found = masks.pieces((core | (near & fits)) & ~walls)
        joined = masks.sizes(found, core) > 0
        joined[0] = False
        grown = joined[found]
        return np.asarray(grown | (walls & masks.within(grown, 1.5)))

    def _without_specks(self, taken: Mask, within: Mask) -> Mask:
        """Boats, lettering and glints go with the surface round them."""
        left = masks.pieces(within & ~masks.close_mask(taken, self.window / 3))
        small = masks.sizes(left) < (_SPECK * self.window) ** 2
        beside = masks.sizes(left, masks.within(taken, 1.5)) > 0
        return np.asarray(within & ((left == 0) | (small & beside)[left]))


def _limit(unlike: Field) -> int | None:
    """The unlikeness at which a little more would add least to what is taken, if that is little."""
    counts = np.bincount(np.minimum(unlike, _LOOSEST + 3).astype(np.intp), minlength=_LOOSEST + 4)
    added = np.convolve(counts, np.ones(3) / 3, "same") * np.arange(len(counts))
    growth = (added / np.maximum(np.cumsum(counts), 1))[_STRICTEST : _LOOSEST + 1]
    return _STRICTEST + int(growth.argmin()) if growth.min() < _STEADY else None
