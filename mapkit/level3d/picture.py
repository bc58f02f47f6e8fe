"""A storey from above, shaded so that it reads.

It is drawn in tiles, which saves memory, skips blank paper and keeps every core busy. What a tile
must know of the others, such as their shadows, is worked out first, with a value for each block.
"""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapkit.geometry import masks
from mapkit.geometry.masks import Field, Labels, Mask, Pixels
from mapkit.geometry.shapes import Floats, spans
from mapkit.level3d.floors import label_joined
from mapkit.level3d.paint import FULL_LIGHT, Paint, find_runs
from mapkit.level3d.placing import scale_of
from mapkit.level3d.section import BLOCK, NOTHING, SOLID, Section, Window
from mapkit.level3d.survey import Survey
from mapkit.model import Level
from mapkit.workers import run_in_threads

_TILE, _MARGIN = 80 * BLOCK, BLOCK
_PAPER, _MASS, _WALL = (255, 255, 255, 255), (150, 152, 158, 255), (52, 54, 60, 255)
_FAINTER = np.uint8(178)
_USUAL_BRIGHTNESS = 0.62
"""Game textures are made for lamps. They are brightened to this, so that ink shows on them."""


def draw_storey(
    survey: Survey, storey: int, to_picture: Floats, size: tuple[int, int], paint: Paint
) -> Image.Image:
    width, height = size
    pixels = np.full((height, width, 4), 255, np.uint8)
    if storey in survey.storeys.numbers:
        section, metre = Section(survey, storey, to_picture), scale_of(to_picture)
        owns = [
            np.s_[top : min(top + _TILE, height), left : min(left + _TILE, width)]
            for top in range(0, height, _TILE)
            for left in range(0, width, _TILE)
        ]
        found = run_in_threads(
            lambda own: section.find_shown(_widen(own, _MARGIN, pixels)[0]), owns
        )
        tiles = [_Tile(own, one) for own, one in zip(owns, found, strict=True) if one is not None]
        if any(tile.shown.max() >= 0 for tile in tiles):
            drawing = _Drawing(pixels, section, survey, metre, tiles, paint)
            run_in_threads(drawing.paint_floors, tiles)
            drawing.ink_solids([tile.own for tile in tiles])
    return Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1)


class _Tile(NamedTuple):
    """`shown` also covers the margin round the tile's `own` pixels."""

    own: Window
    shown: Labels


class _Drawing:
    def __init__(
        self,
        pixels: Pixels,
        section: Section,
        survey: Survey,
        metre: float,
        tiles: list[_Tile],
        paint: Paint,
    ) -> None:
        self._pixels, self._section = pixels, section
        self._level, self._metre, headroom = survey.level, metre, survey.level.headroom
        self._near, self._solid = np.zeros((2, *pixels.shape[:2]), bool)
        shown = np.full(self._near[::BLOCK, ::BLOCK].shape, NOTHING, np.int32)
        met = np.zeros(
            len(survey.solid.corners) + 2, bool
        )  # The last two take what is no triangle.
        for own, seen in tiles:
            shown[_in_blocks(_widen(own, _MARGIN, pixels)[0])] = seen[::BLOCK, ::BLOCK]
            met[seen.take(find_runs(seen)[0])] = True
        areas = met[:-2] + np.bincount(shown[shown >= 0], minlength=len(met) - 2)
        self._surfaces = paint.lay_out(areas)
        heights = section.find_floor(np.s_[0 : pixels.shape[0], 0 : pixels.shape[1]], BLOCK)
        colours = self._surfaces.look_at(shown, (0, 0), BLOCK, heights)
        self._curve = _choose_brightening(colours[::4, ::4, :3][shown[::4, ::4] >= 0])
        # A wall is shaded as if it stood a walker's height over the floor beside it.
        self._tops = np.maximum(cv2.dilate(heights, np.ones((5, 5), np.uint8)), heights + headroom)
        np.copyto(heights, self._tops, where=shown == SOLID)
        self._shade = _find_shadows(heights, metre / BLOCK, headroom)

    def paint_floors(self, tile: _Tile) -> None:
        """Paint a tile, and note which of its pixels are solid, and which the storey's floor."""
        (window, inner), headroom = _widen(tile.own, _MARGIN, self._pixels), self._level.headroom
        seen, solid = tile.shown >= 0, tile.shown == SOLID
        self._solid[tile.own] = solid[inner]
        if not seen.any():
            return
        floor, away = self._section.find_floor(window), self._section.find_distance(window)
        heights = floor.copy()
        pixels = self._surfaces.look_at(tile.shown, (window[1].start, window[0].start), 1, heights)
        # What lies far below is another storey's, or nobody's, so it is faint.
        below = heights < floor - headroom
        self._near[tile.own] = (seen & ~below & (away < 0.5))[inner]
        fading = cv2.convertScaleAbs(away.clip(0.5, 1), alpha=-510, beta=510)
        strength = cv2.multiply(seen * np.uint8(255) - below * _FAINTER, fading, scale=1 / 255)
        low, high = self._section.heights
        rise = (heights - (low + high) / 2) / max(high - low, 3 * headroom)
        light = 1 + rise.clip(-0.5, 0.5) / 4
        if solid.any():
            np.copyto(heights, _enlarge(self._tops, window), where=solid)
        light *= _draw_edges(heights, self._metre, self._level)
        light *= _enlarge(self._shade, window)
        light *= cv2.extractChannel(pixels, 3)
        grey = cv2.cvtColor(cv2.convertScaleAbs(light), cv2.COLOR_GRAY2RGBA)
        bright = pixels if self._curve is None else cv2.LUT(pixels, self._curve)
        lit = cv2.multiply(bright, grey, scale=1 / FULL_LIGHT)
        self._pixels[tile.own] = _cover(lit, _PAPER, ~np.asarray(strength, np.uint8))[inner]

    def ink_solids(self, tiles: list[Window]) -> None:
        """Draw a wall wherever floor meets solid, and fill what such walls enclose."""
        enclosed = _find_enclosed(self._solid, self._near)
        thickness = max(self._level.headroom / 5 * self._metre, 5) - 0.5

        def ink(own: Window) -> None:
            window, inner = _widen(own, 1, self._pixels)
            if (mass := enclosed[window]).any():
                self._pixels[own] = _cover(self._pixels[own], _MASS, mass * np.uint8(255), inner)
            window, inner = _widen(own, int(thickness) + 2, self._pixels)
            if self._solid[window].any() and self._near[window].any():
                wall = self._solid[window] & (masks.distance_to(self._near[window]) < thickness)
                self._pixels[own] = _cover(self._pixels[own], _WALL, wall * np.uint8(255), inner)

        run_in_threads(ink, tiles)


def _widen(own: Window, margin: int, picture: Pixels) -> tuple[Window, Window]:
    """A window with a margin, as far as the picture goes, and where the first lies within that."""
    rows, columns = (
        slice(max(side.start - margin, 0), min(side.stop + margin, most))
        for side, most in zip(own, picture.shape, strict=False)
    )
    down, across = (
        slice(side.start - wide.start, side.stop - wide.start)
        for side, wide in zip(own, (rows, columns), strict=True)
    )
    return (rows, columns), (down, across)


def _in_blocks(window: Window) -> Window:
    rows, columns = (slice(side.start // BLOCK, -(-side.stop // BLOCK)) for side in window)
    return rows, columns


def _enlarge(blocks: Field, window: Window) -> Field:
    """A window's pixels, from a field with a value for each block."""
    height, width = (side.stop - side.start for side in window)
    pixels = cv2.resize(blocks[_in_blocks(window)], None, fx=BLOCK, fy=BLOCK)
    return np.asarray(pixels[:height, :width], np.float32)


def _cover(
    pixels: NDArray[Any], ink: tuple[int, ...], cover: Pixels, inner: Window = np.s_[:, :]
) -> Pixels:
    """Lay an ink over pixels, with a soft edge. They lie at `inner` within the `cover`."""
    if cover.any():
        share = cv2.cvtColor(cv2.blur(cover, (2, 2))[inner], cv2.COLOR_GRAY2RGBA)
        plain = np.full(share.shape[:2], np.array(ink, np.uint8).view(np.uint32)).view(np.uint8)
        inked = cv2.multiply(plain.reshape(share.shape), share, scale=1 / 255)
        pixels = cv2.add(cv2.multiply(pixels, cv2.bitwise_not(share), scale=1 / 255), inked)
    return np.asarray(pixels, np.uint8)


def _find_enclosed(solid: Mask, floor: Mask) -> Mask:
    """Pillars, houses and rock with floor all round them. A pit or a stairwell has no walls.

    Runs of pixels are joined into pieces, since a number for each pixel would take 80 MB.
    """
    (starts, lengths), width = find_runs(floor), floor.shape[1]
    stops, is_gap = starts + lengths, ~floor.take(starts)
    a, b = spans(stops.searchsorted(starts + width, "right"), starts.searchsorted(stops + width))
    joined = is_gap[a] & is_gap[b]
    piece = label_joined(len(starts), a[joined], b[joined])
    rim = np.flatnonzero(masks.grow_mask(floor, 1) ^ floor)
    owner = piece[stops.searchsorted(rim, "right")]
    walled = np.bincount(owner, solid.take(rim), len(piece))
    enclosed = walled > 0.9 * np.bincount(owner, minlength=len(piece))
    at_side = (starts % width == 0) | (stops % width == 0)
    enclosed[piece[at_side | (starts < width) | (stops > floor.size - width)]] = False
    return np.asarray(enclosed[piece].repeat(lengths).reshape(floor.shape))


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


def _choose_brightening(colours: Pixels) -> Pixels | None:
    """A table that brings a sample of colours up to the usual brightness, if they are darker."""
    usual = np.median(colours.mean(axis=1)) / 255 if len(colours) else 1
    power = np.log(_USUAL_BRIGHTNESS) / np.log(np.clip(usual, 0.05, _USUAL_BRIGHTNESS))
    return np.asarray(255 * np.linspace(0, 1, 256) ** power, np.uint8) if power < 1 else None
