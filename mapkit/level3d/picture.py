"""A storey from above, cut away at head height over its own floors, and shaded so that it reads.

Rays find what each pixel shows, so this needs no GPU and no display.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Field, Labels, Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.geometry.transforms import scaling, shift, transform_points
from mapkit.level3d.paint import Paint
from mapkit.level3d.placing import scale_of
from mapkit.level3d.survey import Survey

_NOTHING, _SOLID = -1, -2
"""What a pixel may show instead of a triangle."""
_BLOCK = 4
"""Pixels. A block is looked at pixel by pixel only if its neighbours show something else."""
_AROUND = 2.0
"""In headrooms: how much of what lies round the floors is shown."""
_PAPER, _MASS, _WALL = (255, 255, 255), (150, 152, 158), (52, 54, 60)
_SUN = np.array([-0.45, -0.55, 0.7])
_USUAL_BRIGHTNESS = 0.62
"""Game textures are made for lamps. They are brightened to this, so that ink shows on them."""


def draw_storey(
    survey: Survey, storey: int, to_picture: Floats, size: tuple[int, int], paint: Paint
) -> Image.Image:
    picture = Image.new("RGB", size, _PAPER)
    if storey not in survey.storeys.numbers:
        return picture
    section = _Section(survey, storey, to_picture, size)
    shown = section.find_shown()
    if (shown >= 0).any():
        picture.paste(Image.fromarray(_shade(section, shown, paint)), section.corner)
    return picture


class _Section:
    """The part of the picture that a storey takes, from `corner`, and where it is cut."""

    def __init__(
        self, survey: Survey, storey: int, to_picture: Floats, size: tuple[int, int]
    ) -> None:
        self.survey, self.scale = survey, scale_of(to_picture)
        spans, grid, headroom = survey.floors.spans, survey.floors.spans.grid, survey.level.headroom
        pad = round(_AROUND * headroom / grid.cell) + 2
        shown = survey.storeys.shown & (survey.storeys.of == storey)
        # A stair goes on a little way into the next storey, and fades there.
        free = survey.reach.kept & ~np.isin(spans.column, spans.column[shown])
        onward = survey.floors.spread_labels(shown - 1, pad, free & survey.floors.roomy)
        own = np.flatnonzero(survey.floors.spread_labels(onward, 2, free) == 0)
        own = own[np.unique(spans.column[own], return_index=True)[1]]
        self._places = survey.floors.places_of(own)
        row, across = np.add(np.divmod(spans.column[own], grid.width), pad)
        cells = np.zeros((grid.depth + 2 * pad, grid.width + 2 * pad), np.int32)
        cells[row, across] = np.arange(1, len(own) + 1)
        self._nearest = patches.nearest(cells) - 1
        self._away = masks.distance_to(np.r_[False, shown[own]][cells])
        self._away *= grid.cell / (_AROUND * headroom)
        self._floor = self._places[self._nearest, 2].astype(np.float32)
        self._rim = masks.depth(cells > 0) < 1.5
        # The top of a ledge may reach a little way into the cell beside it.
        ceiling = grid.corner[2] + spans.ceiling[own] * grid.rung
        beside = cv2.dilate(np.where(cells > 0, self._floor, -np.inf), np.ones((3, 3), np.uint8))
        self._cut = self._floor + 0.9 * headroom
        self._cut[row, across] = (
            np.minimum(beside[row, across], ceiling - headroom) + 0.9 * headroom
        )
        self._cut = np.maximum(self._cut, self._floor + 0.8 * headroom)
        pixels = transform_points(to_picture, self._places[:, :2])
        reach = _AROUND * headroom * self.scale
        low = np.clip(pixels.min(axis=0) - reach, 0, size).astype(int)
        high = np.clip(pixels.max(axis=0) + reach, 0, size).astype(int)
        self.corner = int(low[0]), int(low[1])
        self._blocks = np.maximum(-((low - high) // _BLOCK), 1)
        self._to_plan = np.linalg.inv(to_picture) @ shift(*low + 0.5)
        self._to_cells = shift(pad, pad) @ scaling(1 / grid.cell, 1 / grid.cell)
        self._to_cells = self._to_cells @ shift(*-grid.corner[:2])

    def find_shown(self) -> Labels:
        """What each pixel shows."""
        y, x = np.indices(self._blocks[::-1]) * _BLOCK + _BLOCK // 2
        coarse = self._look(x.ravel(), y.ravel()).reshape(x.shape).astype(np.float32)
        kernel = np.ones((3, 3), np.uint8)
        mixed = cv2.dilate(coarse, kernel) != cv2.erode(coarse, kernel)
        shown = coarse.astype(np.int32).repeat(_BLOCK, axis=0).repeat(_BLOCK, axis=1)
        y, x = np.nonzero(mixed.repeat(_BLOCK, axis=0).repeat(_BLOCK, axis=1))
        for first in range(0, len(x), 1 << 19):
            some = slice(first, first + (1 << 19))
            shown[y[some], x[some]] = self._look(x[some], y[some])
        return shown

    def spread_over_pixels(self) -> tuple[Field, Field]:
        """At each pixel, the lowest floor near it, and how far off that is: 1 is too far."""
        matrix = shift(-0.5, -0.5) @ self._to_cells @ self._to_plan
        size = (self._blocks * _BLOCK).tolist()
        lowest = cv2.erode(self._floor, np.ones((5, 5), np.uint8))
        floor, away = (
            cv2.warpPerspective(
                values,
                matrix,
                size,
                flags=how | cv2.WARP_INVERSE_MAP,
                borderMode=cv2.BORDER_REPLICATE,
            )
            for values, how in ((lowest, cv2.INTER_LINEAR), (self._away, cv2.INTER_LINEAR))
        )
        return np.asarray(floor, np.float32), np.asarray(away, np.float32)

    def _look(self, x: Ints, y: Ints) -> Ints:
        points = transform_points(self._to_plan, np.c_[x, y])
        last = np.array(self._away.shape[::-1]) - 1
        across, row = transform_points(self._to_cells, points).clip(0, last).astype(np.intp).T
        away, shown = self._away[row, across], np.full(len(x), _NOTHING)
        starts = np.c_[points, self._cut[row, across]]
        # Levels are hollow, so a place is solid if it cannot be seen from the nearest floor.
        off = np.flatnonzero(self._rim[row, across] & (away < 1))
        eyes = np.c_[self._places[self._nearest[row[off], across[off]], :2], starts[off, 2]]
        shown[off[~self.survey.solid.picture_rays.find_clear(eyes, starts[off])]] = _SOLID
        seen = (away < 1) & (shown != _SOLID)
        shown[seen] = self.survey.solid.picture_rays.find_hits(starts[seen], (0, 0, -1))
        return shown


def _shade(section: _Section, shown: Labels, paint: Paint) -> NDArray[np.uint8]:
    level, metre, seen = section.survey.level, section.scale, shown >= 0
    at = np.flatnonzero(seen)
    y, x = (axis.astype(np.float32) + 0.5 for axis in np.divmod(at, shown.shape[1]))
    triangles = shown.ravel().take(at).astype(np.intp)
    z, colours = paint.look_at(triangles, x + section.corner[0], y + section.corner[1])
    floor, away = section.spread_over_pixels()
    heights = floor.copy()
    heights.ravel()[at] = z
    walls = cv2.dilate(heights[::_BLOCK, ::_BLOCK], np.ones((5, 5), np.uint8))
    walls = np.maximum(cv2.resize(walls, shown.shape[::-1]), floor + np.float32(level.headroom))
    heights = np.where(shown == _SOLID, walls, heights)
    # What lies far below is another storey's, or nobody's, so it is faint.
    below = heights < floor - level.headroom
    normals = section.survey.solid.normals
    lit = (normals * np.sign(normals[:, 2:])) @ _SUN / _SUN[2]
    light = _relief(heights, metre, level.headroom, level.step)
    low, high = np.quantile(floor[::16, ::16], [0.02, 0.98]).astype(np.float32)
    rise = ((z - (low + high) / 2) / max(high - low, 3 * level.headroom)).clip(-0.5, 0.5)
    light.ravel()[at] *= (0.45 + 0.55 * lit.clip(0, 1.3)).astype(np.float32).take(triangles) * (
        1 + rise / 4
    )
    pixels: NDArray[Any] = np.zeros((*shown.shape, 3), np.uint8)
    pixels.reshape(-1, 3)[at] = _brighten(colours)
    pixels = cv2.multiply(pixels, cv2.merge([light] * 3), dtype=cv2.CV_8U)
    strength = (2 - 2 * away).clip(0, 1) * np.where(below, np.float32(0.3), seen)
    width = max(level.headroom / 5 * metre, 5)
    wall = (width - masks.distance_to(seen & ~below & (away < 0.5))).clip(0, 1) * (shown == _SOLID)
    mass = _find_enclosed_solids(shown, seen & ~below & (away < 0.5))
    for colour, share in ((_PAPER, 1 - strength), (_MASS, mass), (_WALL, wall)):
        plain = cv2.merge([np.full(shown.shape, value, np.uint8) for value in colour])
        share = cv2.blur(share.astype(np.float32), (2, 2))
        pixels = cv2.blendLinear(plain, pixels, share, 1 - share)
    return np.asarray(pixels, np.uint8)


def _find_enclosed_solids(shown: Labels, floor: Mask) -> Mask:
    """Pillars, houses and rock with floor all round them. A pit or a stairwell has no walls."""
    pieces = masks.pieces(~floor)
    rim = ~floor & (cv2.dilate(floor.view(np.uint8), np.ones((3, 3), np.uint8)) > 0)
    solid = masks.sizes(pieces, rim & (shown == _SOLID)) > 0.9 * masks.sizes(pieces, rim)
    solid[masks.rim(pieces)] = False
    return np.asarray(solid[pieces])


def _relief(heights: Field, metre: float, headroom: float, step: float) -> Field:
    """Shade in corners, a shadow beside whatever stands higher, and a line along each edge."""
    small = np.ascontiguousarray(heights[:: _BLOCK // 2, :: _BLOCK // 2])
    reach = max(headroom * metre / _BLOCK, 4)
    shade = np.zeros_like(small)
    for share in (0.15, 0.35, 0.6, 1):
        by = max(round(reach * share), 1)
        sunward = cv2.copyMakeBorder(small, by, 0, by, 0, cv2.BORDER_REPLICATE)[:-by, :-by]
        # A slope that can be walked casts none.
        shade += ((sunward - small - 2.2 * by / metre) / (headroom / 2)).clip(0, 1)
    sunken = ((masks.blur_field(small, reach / 2) - small) / (headroom / 2)).clip(0, 1)
    soft = (1 - 0.075 * masks.blur_field(shade, reach / 8)) * (1 - 0.25 * sunken)
    edge = cv2.dilate(heights, np.ones((5, 5), np.uint8)) - heights - 5 / metre
    line = 1 - 0.5 * (edge / max(step, headroom / 10)).clip(0, 1) ** 0.5
    return np.asarray(cv2.resize(soft, heights.shape[::-1]) * line, np.float32)


def _brighten(colours: NDArray[np.uint8]) -> NDArray[np.uint8]:
    usual = np.clip(np.median(colours[::97].mean(axis=1)) / 255, 0.05, _USUAL_BRIGHTNESS)
    curve = np.linspace(0, 1, 256) ** (np.log(_USUAL_BRIGHTNESS) / np.log(usual))
    return np.asarray(cv2.LUT(colours, (255 * curve).astype(np.uint8)), np.uint8)
