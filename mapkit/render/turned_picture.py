"""Taking the frame off a screenshot, and squaring off one that was turned."""

import itertools
import math

import numpy as np
import shapely
from PIL import Image
from shapely import affinity

from mapkit.geometry.shapes import polygons

_SMALL = 256
_LIKE = 8
"""How far a channel may be from the plain colour, out of 255."""
_WIDEST_FRAME = 0.1
"""As a share of the picture's longer side."""


def plain_colour(pixels: np.ndarray) -> tuple[int, ...] | None:
    """The colour that a level floats on, if a quarter of these RGB pixels have it."""
    pixels = pixels.reshape(-1, 3).astype(np.int16)
    shades = (pixels // 16) @ np.array([256, 16, 1])
    plain = np.median(pixels[shades == np.bincount(shades).argmax()], axis=0).astype(int)
    is_common = (np.abs(pixels - plain).max(axis=1) < _LIKE).mean() >= 0.25
    return tuple(plain.tolist()) if is_common else None


def cover_frame(image: Image.Image, plain: tuple[int, ...]) -> Image.Image:
    """Paint out a frame that runs round all four sides, with the plain colour inside it."""
    step = math.ceil(max(image.size) / (4 * _SMALL))
    pixels = np.asarray(image.reduce(step)).astype(np.int16)
    unlike = np.logical_or.reduce([abs(pixels[..., n] - plain[n]) >= _LIKE for n in range(3)])
    depths = []
    for shares in (unlike.mean(axis=0), unlike.mean(axis=1)):
        for inward in (shares, shares[::-1]):
            # The frame is the first run of lines. The level itself may come soon after it.
            is_line = inward[: int(_WIDEST_FRAME * len(inward))] > 0.8
            ends = np.flatnonzero(is_line[:-1] & ~is_line[1:])
            if not len(ends):
                return image
            depths.append((int(ends[0]) + 2) * step)
    left, right, top, bottom = depths
    inside = left, top, image.width - right, image.height - bottom
    covered = Image.new("RGB", image.size, plain)
    covered.paste(image.crop(inside), inside[:2])
    return covered


def fill_turned_corners(image: Image.Image) -> Image.Image:
    """Carry the plain backdrop of a turned RGBA screenshot into its corners, and over its frame.

    Any other picture comes back as it is, and so keeps its transparent parts.
    """
    small = np.asarray(image.reduce(math.ceil(max(image.size) / _SMALL)))
    opaque = small[..., 3] > 250
    corners = _cut_corners(opaque)
    plain = None if corners is None else plain_colour(small[opaque][:, :3])
    if plain is None:
        return image
    rows, columns = np.indices(opaque.shape)
    depth = np.ceil(shapely.distance(corners, shapely.points(columns, rows))).astype(int)
    unlike = np.abs(small[..., :3].astype(int) - plain).max(axis=2) >= _LIKE
    shares = np.bincount(depth.ravel(), unlike.ravel()) / np.maximum(np.bincount(depth.ravel()), 1)
    framed = np.flatnonzero(shares[: int(_WIDEST_FRAME * max(opaque.shape))] > 0.7)
    covered = depth <= max(framed, default=0) + 2
    mask = Image.fromarray(covered.astype(np.uint8) * 255)
    backdrop = Image.new("RGBA", image.size, (*plain, 255))
    filled = Image.alpha_composite(backdrop, image)
    filled.paste(backdrop, mask=mask.resize(image.size, Image.Resampling.BILINEAR))
    return filled


def _cut_corners(opaque: np.ndarray) -> shapely.Geometry | None:
    """The transparent parts, if they are just triangles cut from the picture's corners."""
    if opaque.all() or opaque.mean() < 0.3 or min(opaque.shape) < 8:
        return None
    kept = shapely.MultiPoint(np.argwhere(opaque)[:, ::-1]).convex_hull
    whole = shapely.box(0, 0, opaque.shape[1] - 1, opaque.shape[0] - 1)
    cut = [part for part in polygons(whole - kept) if not part.buffer(-0.7).is_empty]
    is_solid = opaque.sum() >= 0.99 * kept.area
    # A triangle is convex and half of its box. The corner that a round picture leaves is neither.
    are_triangles = all(
        0.85 * part.convex_hull.area < part.area < 0.65 * part.envelope.area for part in cut
    )
    if not (cut and is_solid and are_triangles):
        return None
    return shapely.union_all([*cut, *map(_slanted_side, cut)])


def _slanted_side(triangle: shapely.Polygon) -> shapely.Geometry:
    """Its longest side, drawn on past both ends, as the screenshot's frame is."""
    ends = itertools.combinations(shapely.get_coordinates(triangle.convex_hull).tolist(), 2)
    return affinity.scale(shapely.LineString(max(ends, key=lambda two: math.dist(*two))), 3, 3)
