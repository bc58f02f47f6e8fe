"""Finding the pen that a picture's lines were drawn with: how wide it is, and how bright.

Lines are drawn over the level, so they have one colour in sun and shade alike, and nothing as
thin is brighter. That, and no fixed width or brightness, is what tells them from kerbs and planks.
"""

from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from mapkit.geometry.lines import Lines
from mapkit.geometry.masks import Field, Mask, Pixels
from mapkit.geometry.shapes import Floats
from mapkit.tracing.linework.skeleton import centre_lines

Spots = NDArray[np.complexfloating]
"""Points, or steps, as x + iy."""

_WIDEST = 1 / 130
_LONG = 1 / 60
_ENOUGH = 1 / 4
"""Of the picture's longer side: the widest pen, a long stroke, and the least of those in all."""
_DULLEST, _DULLEST_IF_FEW = 205, 235
"""A few pale strokes are more likely a sunlit edge or a wire than a pen."""


@dataclass(frozen=True)
class Pen:
    """`width` is its usual width in pixels, and `ink` its lightness where it covers a pixel."""

    width: float
    widest: float
    ink: float

    @property
    def cover(self) -> float:
        return float(cover_at(np.float32(self.width)))


def cover_at(width: Field | np.float32) -> Field:
    """How much of its lightest pixel a stroke is sure to cover. A thin one straddles two."""
    return np.asarray(np.clip(width / 2.7, 0.45, 0.92), np.float32)


@dataclass(frozen=True)
class Sections:
    """What cuts across strokes show, one value for each."""

    peak: Field
    ground: Field
    """The lightness on the lighter side."""
    width: Field
    """As wide as it would be in full ink."""
    spread: Field
    """As wide as it is seen to be."""
    tinted: Mask
    """Whether it has a colour of its own, beyond what JPEG smears in from its sides."""


def find_pen(light: Pixels, colours: Pixels, within: Mask, longest: float) -> Pen | None:
    """The pen of the lightest long straight strokes. None if they are few, or dull."""
    reach = max(longest * _WIDEST, 5)
    mask = stroke_mask(light, reach + 1, 255, 0.6, 35) & within & (light > 150)
    start, end = _long_legs(_long_pieces(mask, longest * _LONG), max(longest * _LONG, 16))
    length = np.hypot(*(end - start).T)
    if length.sum() < longest * _ENOUGH:
        return None
    at = start[:, None] + (end - start)[:, None] * np.linspace(0.1, 0.9, 9)[:, None]
    along = np.repeat((end - start) / length[:, None], 9, axis=0)
    cuts = cut_across(light, colours, at.reshape(-1, 2), along, reach)
    peak, width, tinted = (
        np.median(values.reshape(-1, 9), axis=1) for values in (cuts.peak, cuts.width, cuts.tinted)
    )
    length = length * (tinted < 0.5)
    if length.sum() < longest * _ENOUGH:
        return None
    order = np.argsort(-peak, kind="stable")
    lightest = order[np.cumsum(length[order]) - length[order] < longest * _ENOUGH]
    ink = _quantile(peak[lightest], length[lightest], 0.5)
    alike = peak >= ink - 12
    usual, widest = (_quantile(width[alike], length[alike], share) for share in (0.4, 0.95))
    # Road markings and roof ridges are as light, but each has a width and a shade of its own.
    same = (np.abs(peak - ink) <= (5 if usual > 2.2 else 25)) * length
    uniform = max(
        same[np.abs(width - w) <= 0.15 * w + 0.2].sum() for w in np.unique(width.round(1))
    )
    if ink < (_DULLEST if uniform >= longest else _DULLEST_IF_FEW):
        return None
    if uniform < max(longest * _ENOUGH, min(longest, 0.88 * length[alike].sum())):
        return None
    return Pen(usual, min(widest, 3 * usual), ink if usual > 2.2 else max(ink, 250))


def stroke_mask(light: Pixels, width: float, ink: float, cover: float, least: int) -> Mask:
    """Pixels in strokes narrower than `width` that are this share of the way from ground to ink."""
    side = int(width) // 2 * 2 + 3
    ground = cv2.morphologyEx(light, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
    values = np.arange(256)
    needed = np.maximum(values + cover * (ink - values), values + least) - 1
    return np.asarray(light > cv2.LUT(ground, needed.clip(0, 255).astype(np.uint8)))


def cut_across(light: Pixels, colours: Pixels, at: Floats, along: Floats, reach: float) -> Sections:
    """Look `reach` pixels to each side of some points on strokes that run `along`."""
    steps = int(2 * reach) + 1
    offsets = np.arange(-steps, steps + 1)[:, None] / 2
    centre, across = at @ (1, 1j), along @ (-1j, 1)
    profile = sample(light, centre, across, offsets).astype(np.float32)
    middle = slice(steps - 2, steps + 3)
    peak = sample(light, centre, across, offsets[middle], cv2.INTER_NEAREST).max(axis=0)
    top = profile[middle].max(axis=0)
    grounds = []
    width, spread = np.zeros((2, len(at)), np.float32)
    for half in (profile[steps::-1], profile[steps:]):
        is_ground = (half <= (top + half.min(axis=0)) / 2) & (offsets[steps:] >= 1)
        edge = np.where(is_ground, np.arange(steps + 1, dtype=np.int16)[:, None], steps + 1).min(0)
        spread += edge / 2 - 0.25
        # The ground just past the stroke, which may be lighter than the darkest in reach.
        ground = half[np.minimum(edge + 2, steps), np.arange(len(at))]
        full = np.maximum(np.maximum(top, np.float32(245) * (edge < 4)) - ground, 1)
        share = ((half - ground) / full).clip(0, 1)
        width += share.sum(axis=0, where=2 * offsets[steps:] <= edge + 2) / 2 - share[0] / 4
        grounds.append(ground)
    seen = sample(colours, centre, across, (width / 2 + 2) * np.array([[0], [-1], [1]]))
    tint = np.ptp(np.moveaxis(seen, 2, 0).copy(), axis=0)
    tinted = tint[0] > 16 + 0.55 * tint[1:].max(axis=0)
    return Sections(peak.astype(np.float32), np.maximum(*grounds), width, spread, tinted)


def sample(
    image: Pixels, at: Spots, across: Spots, offsets: Floats, how: int = cv2.INTER_LINEAR
) -> Pixels:
    """The picture at so many steps `across` from each point: a row for each row of `offsets`."""
    where = np.array([at + across * row - (0.5 + 0.5j) for row in offsets], np.complex64)
    xy = where[..., None].view(np.float32)
    parts = [
        cv2.remap(image, xy[:, first : first + 30_000], None, how, borderMode=cv2.BORDER_REPLICATE)
        for first in range(0, len(at), 30_000)  # OpenCV's limit is 32,767 columns.
    ]
    return np.concatenate(parts, axis=1)


def _long_pieces(mask: Mask, least: float) -> Lines:
    count, pieces = cv2.connectedComponents(mask.view(np.uint8))
    pixels = np.flatnonzero(mask)
    piece, sides = pieces.take(pixels).astype(np.intp), []
    for place in np.divmod(pixels, mask.shape[1]):
        low, high = np.full(count, mask.size), np.zeros(count, np.intp)
        np.minimum.at(low, piece, place)
        np.maximum.at(high, piece, place)
        sides.append(high - low + 1)
    mask.put(pixels, (np.hypot(*sides) >= least)[piece])
    return centre_lines(mask, least / 1.5)


def _long_legs(lines: Lines, least: float) -> tuple[Floats, Floats]:
    plain = shapely.simplify(lines[shapely.length(lines) >= least], 1.5, preserve_topology=False)
    points, line = shapely.get_coordinates(plain, return_index=True)
    long = (np.diff(line) == 0) & (np.hypot(*np.diff(points, axis=0).T) >= least)
    return points[:-1][long], points[1:][long]


def _quantile(values: Floats | Field, weights: Floats, share: float) -> float:
    return float(np.quantile(values, share, weights=weights, method="inverted_cdf"))
