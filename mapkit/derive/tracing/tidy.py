"""Clearing the ground of detail that is too small to play on."""

import cv2
import numpy as np

from mapkit.derive.tracing import masks, patches
from mapkit.derive.tracing.masks import Labels, Mask


def tidied(floors: Labels, room: float, crack: float) -> Labels:
    """Floors without cracks, specks and ribbons, each piece of which holds a disc of `room`."""
    ground = _smoothed(floors > 0, max(crack / 2, room / 3), room)
    kept = np.zeros_like(floors)
    filled = np.where(ground, patches.nearest(floors), 0)
    for floor in range(1, int(floors.max()) + 1):
        kept[_roomy(masks.opened(filled == floor, room / 2), room)] = floor
    if not kept.any():
        return _roomy(ground, room).astype(np.int32)
    # What opening took goes back to its own floor first, so that corners stay sharp.
    near = patches.nearest(kept)
    kept = np.where((near == filled) & (masks.distance_to(kept > 0) < room / 2), near, kept)
    return patches.flooded(kept, np.where(ground, np.float32(1), np.float32(np.inf)))


def _smoothed(ground: Mask, radius: float, room: float) -> Mask:
    """Fill cracks and small holes, trim spurs and widen narrow ways. Corners stay sharp."""
    ground = ground | _bulk(masks.closed(ground, radius) & ~ground, radius)
    holes = masks.pieces(~ground)
    small = masks.sizes(holes) < (2 * room) ** 2
    small[masks.rim(holes)] = False
    ground = ground | small[holes]
    thin = _bulk(ground & ~masks.opened(ground, radius * 0.7), radius * 0.7)
    passages = _passages(thin, ground & ~thin)
    return (ground & ~thin) | (masks.distance_to(passages) <= 2)


def _passages(thin: Mask, broad: Mask) -> Mask:
    """The thin pieces that open onto broad ground in more than one place."""
    found = masks.pieces(thin)
    beside = cv2.dilate(broad.view(np.uint8), np.ones((3, 3), np.uint8)) > 0
    mouths = masks.pieces(thin & beside)
    piece_of_mouth = np.zeros(int(mouths.max()) + 1, np.intp)
    piece_of_mouth[mouths] = found
    leads_on = np.bincount(piece_of_mouth[1:], minlength=int(found.max()) + 1) > 1
    # A piece that is all mouth is a threshold between two rooms.
    return np.asarray((leads_on | (masks.sizes(found, thin & ~beside) == 0))[found] & thin)


def _bulk(mask: Mask, radius: float) -> Mask:
    found = masks.pieces(mask)
    return np.asarray((masks.sizes(found, mask) > 0.6 * radius**2)[found])


def _roomy(mask: Mask, room: float) -> Mask:
    """The pieces that a disc of this radius fits in."""
    found = masks.pieces(mask)
    return np.asarray((masks.sizes(found, masks.depth(mask) > room + 1) > 0)[found])
