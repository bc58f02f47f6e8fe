"""Sets of pixels: their pieces, their depth, and their opening and closing by a disc."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

Mask = NDArray[np.bool_]
Labels = NDArray[np.int32]
"""For each pixel, the number of the patch that it belongs to, or 0."""
Field = NDArray[np.float32]
Pixels = NDArray[np.uint8]

_SMALL_DISC = 9
"""Pixels. Up to this radius, stamping a disc is quicker than measuring distances."""


def shrunk(picture: Image.Image, longest: int) -> Image.Image:
    """The picture with no side longer than this."""
    scale = longest / max(picture.size)
    if scale >= 1:
        return picture
    size = max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)
    return picture.resize(size, Image.Resampling.BOX)


def pieces(mask: Mask) -> Labels:
    """Number the connected pieces. Pixels that meet only at a corner are not connected."""
    return np.asarray(cv2.connectedComponents(mask.view(np.uint8), connectivity=4)[1], np.int32)


def distance_to(mask: Mask) -> Field:
    """How far each pixel is from the nearest one of the mask."""
    if not mask.any():
        return np.full(mask.shape, np.inf, np.float32)
    return np.asarray(cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 5), np.float32)


def depth(mask: Mask) -> Field:
    """How far each pixel is from the nearest one outside the mask, or outside the picture."""
    return distance_to(~np.pad(mask, 1))[1:-1, 1:-1]


def open_mask(mask: Mask, radius: float) -> Mask:
    """The mask without the parts that a disc does not fit in."""
    return within(~within(~mask, radius), radius)


def within(mask: Mask, radius: float) -> Mask:
    """The pixels that are no further than this from the mask."""
    if not 0 <= radius < _SMALL_DISC:
        return distance_to(mask) <= radius
    disc = distance_to(np.pad([[True]], int(radius))) <= radius
    return np.asarray(cv2.dilate(mask.view(np.uint8), disc.view(np.uint8)) > 0)


def close_mask(mask: Mask, radius: float) -> Mask:
    """The mask with the gaps filled that a disc does not fit in."""
    pad = int(radius) + 2
    return ~open_mask(~np.pad(mask, pad), radius)[pad:-pad, pad:-pad] | mask


def grow_mask(mask: Mask, by: int) -> Mask:
    """Grown by a square, so that its corners stay corners."""
    return np.asarray(cv2.dilate(mask.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8)) > 0)


def hull(mask: Mask) -> Mask:
    """The convex hull of a mask that is not empty."""
    outlines, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    corners = cv2.convexHull(np.concatenate(outlines))
    return np.asarray(cv2.fillConvexPoly(np.zeros(mask.shape, np.uint8), corners, 1) > 0)


def rim(values: NDArray[Any]) -> NDArray[Any]:
    """The outermost pixels."""
    return np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]])


def sizes(labels: Labels, where: Mask | None = None) -> NDArray[np.intp]:
    """How many pixels each label has, in all or within a mask."""
    counted = labels.ravel() if where is None else labels[where]
    # Pixels come in long runs of one label, and there are far fewer of those to add up.
    starts = np.flatnonzero(np.r_[len(counted) > 0, counted[1:] != counted[:-1]])
    lengths = np.diff(starts, append=len(counted))
    return np.bincount(counted[starts], lengths, int(labels.max()) + 1).astype(np.intp)


def blur_field(values: Field, sigma: float) -> Field:
    """A wide blur is done on a smaller copy, or its time would grow with its width."""
    if sigma < 8:
        return np.asarray(cv2.GaussianBlur(values, (0, 0), sigma), np.float32)
    size = values.shape[1], values.shape[0]
    smaller = [max(round(side * 3 / sigma), 1) for side in size]
    small = np.asarray(cv2.resize(values, smaller, interpolation=cv2.INTER_AREA), np.float32)
    return np.asarray(cv2.resize(blur_field(small, 3), size), np.float32)
