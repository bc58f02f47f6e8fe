"""A storey from above, cut away at head height over its own floors, and shaded so that it reads.

Rays find what each pixel shows, so this needs no GPU and no display.
"""

from collections.abc import Iterator
from typing import NamedTuple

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
from mapkit.model import Level

_NOTHING, _SOLID = -1, -2
"""What a pixel may show instead of a triangle."""
_BLOCK = 4
"""Pixels. A block is looked at pixel by pixel only if its neighbours show something else."""
_BLOCKS_AT_ONCE, _ROWS_AT_ONCE = 8192, 96
"""The picture is worked on in pieces, which saves memory and stays in the processor's cache."""
_AROUND = 2.0
"""In headrooms: how much of what lies round the floors is shown."""
_PAPER, _MASS, _WALL = (255, 255, 255), (150, 152, 158), (52, 54, 60)
_SUN = np.array([-0.45, -0.55, 0.7])
_FULL_LIGHT = 180
"""Light is stored in a byte, with room above this for slopes that face the sun."""
_USUAL_BRIGHTNESS = 0.62
"""Game textures are made for lamps. They are brightened to this, so that ink shows on them."""


def draw_storey(
    survey: Survey, storey: int, to_picture: Floats, size: tuple[int, int], paint: Paint
) -> Image.Image:
    picture = Image.new("RGB", size, _PAPER)
    if storey not in survey.storeys.numbers:
        return picture
    section = _Section(survey, storey, to_picture, size)
    for top, pixels in _shade_section(section, paint):
        picture.paste(Image.fromarray(pixels), (section.corner[0], section.corner[1] + top))
    return picture


class _Section:
    """The part of the picture that a storey takes, from `corner`, and where it is cut.

    `heights` are about the lowest and the highest of its floors.
    """

    def __init__(
        self, survey: Survey, storey: int, to_picture: Floats, size: tuple[int, int]
    ) -> None:
        self.survey, self.scale = survey, float(scale_of(to_picture))
        spans, grid, headroom = survey.floors.spans, survey.floors.spans.grid, survey.level.headroom
        pad = round(_AROUND * headroom / grid.cell) + 2
        shown = survey.storeys.shown & (survey.storeys.of == storey)
        # A stair goes on a little way into the next storey, and fades there.
        free = survey.reach.kept & ~np.isin(spans.column, spans.column[shown])
        onward = survey.floors.spread_labels(shown - 1, pad, free & survey.floors.roomy)
        own = np.flatnonzero(survey.floors.spread_labels(onward, 2, free) == 0)
        own = own[np.unique(spans.column[own], return_index=True)[1]]
        self._places = survey.floors.places_of(own)
        self.heights: list[float] = np.quantile(self._places[:, 2], [0.02, 0.98]).tolist()
        row, across = np.add(np.divmod(spans.column[own], grid.width), pad)
        cells = np.zeros((grid.depth + 2 * pad, grid.width + 2 * pad), np.int32)
        cells[row, across] = np.arange(1, len(own) + 1)
        self._nearest = patches.nearest(cells) - 1
        self._away = masks.distance_to(np.r_[False, shown[own]][cells])
        self._away *= grid.cell / (_AROUND * headroom)
        self._floor = self._places[self._nearest, 2].astype(np.float32)
        self._lowest = cv2.erode(self._floor, np.ones((5, 5), np.uint8))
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
        blocks, within = np.argwhere(mixed) * _BLOCK, np.indices((_BLOCK, _BLOCK)).reshape(2, 1, -1)
        for first in range(0, len(blocks), _BLOCKS_AT_ONCE):
            y, x = (blocks[first : first + _BLOCKS_AT_ONCE].T[..., None] + within).reshape(2, -1)
            shown[y, x] = self._look(x, y)
        return shown

    def spread_over_pixels(self, rows: slice) -> tuple[Field, Field]:
        """At each pixel of some rows, the lowest floor near it, and how far off: 1 is too far."""
        matrix = shift(-0.5, -0.5) @ self._to_cells @ self._to_plan @ shift(0, rows.start)
        size = int(self._blocks[0]) * _BLOCK, rows.stop - rows.start
        how = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        floor, away = (
            cv2.warpPerspective(values, matrix, size, flags=how, borderMode=cv2.BORDER_REPLICATE)
            for values in (self._lowest, self._away)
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


def _shade_section(section: _Section, paint: Paint) -> Iterator[tuple[int, NDArray[np.uint8]]]:
    """The finished picture, in bands: each one's first row, and its pixels."""
    level, metre, shown = section.survey.level, section.scale, section.find_shown()
    if (shown < 0).all():
        return
    tall, wide = shown.shape
    bands = [slice(top, min(top + _ROWS_AT_ONCE, tall)) for top in range(0, tall, _ROWS_AT_ONCE)]
    flat = _paint_flat(section, shown, bands, paint)
    solid = shown == _SOLID
    del shown
    mass = _find_enclosed_solids(solid, flat.near)
    wall = solid & (masks.distance_to(flat.near) < max(level.headroom / 5 * metre, 5) - 0.5)
    # A wall is shaded as if it stood a walker's height over the floor beside it.
    coarse = flat.heights[::_BLOCK, ::_BLOCK]
    tops = np.maximum(cv2.dilate(coarse, np.ones((5, 5), np.uint8)), coarse + level.headroom)
    for rows in bands:
        np.copyto(flat.heights[rows], _enlarge(tops, rows), where=solid[rows])
    shade = _find_shadows(flat.heights[::_BLOCK, ::_BLOCK].copy(), metre / _BLOCK, level.headroom)
    curve = _choose_brightening(flat.colours[::16, ::16][flat.strength[::16, ::16] > 0])
    inks = [np.full((_ROWS_AT_ONCE, wide, 3), ink, np.uint8) for ink in (_PAPER, _MASS, _WALL)]
    for rows in bands:
        around = slice(max(rows.start - 2, 0), rows.stop + 2)
        own = slice(rows.start - around.start, rows.stop - around.start)
        light = _draw_edges(flat.heights[around], metre, level)[own] * _enlarge(shade, rows)
        grey = cv2.multiply(light, flat.light[rows], dtype=cv2.CV_8U)
        pixels = cv2.LUT(flat.colours[rows], curve)
        pixels = cv2.multiply(pixels, cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB), scale=1 / _FULL_LIGHT)
        covers = 255 - flat.strength[around], *(m[around] * np.uint8(255) for m in (mass, wall))
        for ink, cover in zip(inks, covers, strict=True):
            if cover.any():
                share = cv2.blur(cover, (2, 2))[own] * np.float32(1 / 255)
                pixels = cv2.blendLinear(ink[: len(share)], pixels, share, 1 - share)
        yield rows.start, np.asarray(pixels, np.uint8)


class _Flat(NamedTuple):
    """A section's pixels before shadows and walls. `near` ones are the storey's own floor, and
    `strength` is how much of each shows over the paper, up to 255.
    """

    colours: NDArray[np.uint8]
    light: NDArray[np.uint8]
    strength: NDArray[np.uint8]
    heights: Field
    near: Mask


def _paint_flat(section: _Section, shown: Labels, bands: list[slice], paint: Paint) -> _Flat:
    headroom, normals = section.survey.level.headroom, section.survey.solid.normals
    light, strength = np.zeros((2, *shown.shape), np.uint8)
    colours, near = np.zeros((*shown.shape, 3), np.uint8), np.zeros(shown.shape, bool)
    heights = np.empty(shown.shape, np.float32)
    facing = (normals * np.sign(normals[:, 2:])) @ _SUN / _SUN[2]
    sunlit = (_FULL_LIGHT * (0.45 + 0.55 * facing.clip(0, 1.3))).astype(np.float32)
    low, high = section.heights
    middle, span = (low + high) / 2, max(high - low, 3 * headroom)
    y, x = np.indices((_ROWS_AT_ONCE, shown.shape[1]), np.float32).reshape(2, -1) + np.float32(0.5)
    for rows in bands:
        floor, away = section.spread_over_pixels(rows)
        heights[rows], seen = floor, shown[rows] >= 0
        if not len(at := np.flatnonzero(seen)):
            continue
        triangles, (left, top) = shown[rows].ravel().take(at).astype(np.intp), section.corner
        z, own = paint.look_at(triangles, x.take(at) + left, y.take(at) + (top + rows.start))
        # Viewed as one value a pixel, the three channels are copied several times faster.
        colours[rows].view("V3").ravel()[at] = own.view("V3").ravel()
        heights[rows].ravel()[at] = z
        light[rows].ravel()[at] = sunlit.take(triangles) * (
            1 + ((z - middle) / span).clip(-0.5, 0.5) / 4
        )
        # What lies far below is another storey's, or nobody's, so it is faint.
        below = heights[rows] < floor - headroom
        near[rows] = seen & ~below & (away < 0.5)
        strength[rows] = (510 - 510 * away).clip(0, 255) * np.where(below, np.float32(0.3), seen)
    return _Flat(colours, light, strength, heights, near)


def _enlarge(blocks: Field, rows: slice) -> Field:
    """Some rows of pixels, from a field with a value for each block."""
    first, last = max(rows.start // _BLOCK - 1, 0), rows.stop // _BLOCK + 1
    pixels = cv2.resize(blocks[first:last], None, fx=_BLOCK, fy=_BLOCK)
    return np.asarray(pixels[rows.start - first * _BLOCK : rows.stop - first * _BLOCK], np.float32)


def _find_enclosed_solids(walls: Mask, floor: Mask) -> Mask:
    """Pillars, houses and rock with floor all round them. A pit or a stairwell has no walls."""
    pieces = masks.pieces(~floor)
    rim = ~floor & (cv2.dilate(floor.view(np.uint8), np.ones((3, 3), np.uint8)) > 0)
    solid = masks.sizes(pieces, rim & walls) > 0.9 * masks.sizes(pieces, rim)
    solid[masks.rim(pieces)] = False
    return np.asarray(solid[pieces])


def _find_shadows(heights: Field, metre: float, headroom: float) -> Field:
    """The light that is left in corners, and beside whatever stands higher."""
    reach = max(headroom * metre / 2, 2)
    shade = np.zeros_like(heights)
    for share in (0.15, 0.35, 0.6, 1):
        by = max(round(reach * share), 1)
        sunward = cv2.copyMakeBorder(heights, by, 0, by, 0, cv2.BORDER_REPLICATE)[:-by, :-by]
        # A slope that can be walked casts none.
        shade += ((sunward - heights - 1.1 * by / metre) / (headroom / 2)).clip(0, 1)
    sunken = ((masks.blur_field(heights, reach / 2) - heights) / (headroom / 2)).clip(0, 1)
    return np.asarray((1 - 0.075 * masks.blur_field(shade, reach / 8)) * (1 - 0.25 * sunken))


def _draw_edges(heights: Field, metre: float, level: Level) -> Field:
    """The light that is left by a dark line along the foot of each step and ledge."""
    edge = cv2.dilate(heights, np.ones((5, 5), np.uint8)) - heights - 5 / metre
    return np.asarray(1 - 0.5 * np.sqrt((edge / max(level.step, level.headroom / 10)).clip(0, 1)))


def _choose_brightening(colours: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A table that brings a sample of colours up to the usual brightness."""
    usual = np.median(colours.mean(axis=1)) / 255 if len(colours) else 1
    power = np.log(_USUAL_BRIGHTNESS) / np.log(np.clip(usual, 0.05, _USUAL_BRIGHTNESS))
    return np.asarray(255 * np.linspace(0, 1, 256) ** power, np.uint8)
