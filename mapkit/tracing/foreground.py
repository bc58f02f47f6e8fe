"""Finding the level in a screenshot: what is not background, frame, title or logo."""

import numpy as np
from PIL import Image
from shapely import Polygon

from mapkit.geometry import masks
from mapkit.geometry.masks import Field, Mask, Pixels
from mapkit.geometry.shapes import Area
from mapkit.tracing.outlines import areas_of

_LONGEST = 1400
_MARGIN = 0.1
"""The share of the picture's shorter side, in from its edge, where the background is sought."""


def level_outline(picture: Image.Image) -> Area:
    """The level against its background, in the picture's pixels.

    A picture with no plain background is all level, and one that is all transparent has none.
    """
    level = level_mask(picture)
    scale = picture.width / level.shape[1], picture.height / level.shape[0]
    return areas_of(level.astype(np.int32), scale).get(1, Polygon())


def level_mask(picture: Image.Image) -> Mask:
    """The level's pixels in a copy of the picture, which is shrunk if it is large."""
    if picture.mode not in ("RGB", "RGBA"):
        picture = picture.convert("RGBA")
    pixels = np.asarray(masks.shrunk(picture, _LONGEST).convert("RGBA"))
    opaque = pixels[..., 3] > 127
    inward = masks.depth(opaque) / min(opaque.shape)
    level = _against_background(pixels[..., :3], opaque, inward) if _is_sheet(opaque) else None
    if level is None:
        return _main_pieces(opaque) if opaque.any() else opaque
    return level


def _is_sheet(opaque: Mask) -> bool:
    """Whether this is a whole screenshot, perhaps turned, rather than a level already cut out."""
    return bool(opaque.any() and opaque.sum() > 0.97 * masks.hull(opaque).sum())


def _against_background(colours: Pixels, opaque: Mask, inward: Field) -> Mask | None:
    margin = opaque & (inward <= _MARGIN)
    if margin.sum() < 50:
        return None
    unlike = _unlikeness(colours, margin)
    noise = float(np.percentile(unlike[margin], 35))
    if noise > 4:
        return None
    limit = 9 + 3 * noise
    drawn = _clear_frame(opaque & (unlike > limit), inward)
    drawn |= opaque & _dark_rooms(drawn, unlike <= limit / 3.5)
    level = masks.open_mask(drawn, max(1.5, max(drawn.shape) / 500))
    level = drawn & masks.within(level, 1.5)  # Opening rounded its corners.
    found = masks.pieces(level)
    central = masks.sizes(found, ~margin) > 0.05 * masks.sizes(found)
    level &= central[found]
    return _main_pieces(level) if level.sum() > 0.005 * opaque.sum() else None


def _unlikeness(colours: Pixels, margin: Mask) -> Field:
    """How far each pixel is from the margin's commonest colour, which may fade across it."""
    rows, columns = (axis[:: max(1, int(margin.sum()) // 20_000)] for axis in np.nonzero(margin))
    samples = colours[rows, columns].astype(np.float32)
    bins = (samples // 12).astype(np.intp) @ (1024, 32, 1)
    alike = bins == np.bincount(bins).argmax()
    alike = np.abs(samples - np.median(samples[alike], axis=0)).max(axis=1) <= 8
    y, x = (np.linspace(-1, 1, side, dtype=np.float32) for side in margin.shape)
    terms = np.stack([x[columns], y[rows], x[columns] ** 2, y[rows] ** 2, np.ones(len(rows))], 1)
    for _ in range(6):
        # The ridge term keeps the fit flat where the samples say nothing.
        ridge = np.diag([1, 1, 1, 1, 1e-6])
        fit = np.linalg.solve(
            terms[alike].T @ terms[alike] + ridge, terms[alike].T @ samples[alike]
        )
        alike = np.abs(samples - terms @ fit).max(axis=1) <= 6
    x, y = x[None], y[:, None]
    off = [
        np.abs(colours[..., channel] - (a * x + c * x**2 + e) - (b * y + d * y**2))
        for channel, (a, b, c, d, e) in enumerate(fit.T.astype(np.float32))
    ]
    return np.asarray(np.max(off, axis=0), np.float32)


def _clear_frame(drawn: Mask, inward: Field) -> Mask:
    """Clear the margin as far in as something is drawn all the way round."""
    rings = (np.minimum(inward, _MARGIN) * min(drawn.shape)).round().astype(np.int32)
    share = masks.sizes(rings, drawn) / np.maximum(masks.sizes(rings), 1)
    frame = np.flatnonzero(share[:-1] > 0.9)
    return drawn & (rings > frame.max() + 1) if len(frame) else drawn


def _dark_rooms(drawn: Mask, plain: Mask) -> Mask:
    """Enclosed patches that come near the background's colour, but are not plainly background."""
    holes = masks.pieces(~drawn)
    inner = ~masks.within(drawn, 2)
    size = masks.sizes(holes, inner)
    room = (masks.sizes(holes, inner & plain) < 0.6 * size) | (size < drawn.size / 30_000)
    room[masks.rim(holes)] = False
    room[masks.sizes(holes) > drawn.size / 10] = False
    return np.asarray(room[holes] & ~drawn)


def _main_pieces(mask: Mask) -> Mask:
    """The large pieces, and the smaller ones that lie among them. Titles and logos lie apart."""
    found = masks.pieces(mask)
    size = masks.sizes(found, mask)
    large = size >= 0.15 * size.max()
    among = masks.sizes(found, masks.hull(large[found])) > size / 2
    return np.asarray((large | (among & (size >= 0.02 * size.max())))[found])
