"""Clearing the ground of detail that is too small to play on."""

import numpy as np

from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Labels, Mask


def tidy_floors(floors: Labels, room: float, crack: float) -> Labels:
    """Floors without cracks, specks and ribbons, each piece of which holds a disc of `room`."""
    radius = max(crack / 2, room / 3)
    ground = _fill_cracks(
        _passable(_fill_cracks(floors > 0, radius, room), room / 2.2), radius, room
    )
    rough = np.where(ground, patches.nearest(floors), 0)
    kept = _broad(rough, room)
    if len(numbers := _numbers(rough)) > 1:
        # Rugged ground changes level at every step, so there the commonest level nearby decides.
        shares = [masks.blur_field((rough == n).astype(np.float32), room / 2) for n in numbers]
        commonest = numbers[np.argmax(shares, axis=0)]
        rugged = masks.distance_to(kept > 0) > room / 4
        kept = _broad(np.where(ground & rugged, commonest, np.where(kept > 0, kept, rough)), room)
    if not kept.any():
        return _roomy(ground, room).astype(np.int32)
    # What opening took goes back to its own floor first, so that corners stay sharp.
    near = patches.nearest(kept)
    kept = np.where((near == rough) & (masks.distance_to(kept > 0) < room / 2), near, kept)
    return patches.flood_from_seeds(kept, np.where(ground, np.float32(1), np.float32(np.inf)))


def _numbers(floors: Labels) -> Labels:
    return (np.flatnonzero(masks.sizes(floors)[1:]) + 1).astype(np.int32)


def _broad(floors: Labels, room: float) -> Labels:
    """Each floor without its ribbons, and without the pieces that have no room."""
    kept = np.zeros_like(floors)
    for floor in _numbers(floors):
        kept[_roomy(masks.open_mask(floors == floor, room / 2), room)] = floor
    return kept


def _fill_cracks(ground: Mask, radius: float, room: float) -> Mask:
    """Fill cracks and small holes. Corners, which a disc would round, stay."""
    ground = ground | _bulk(masks.close_mask(ground, radius) & ~ground, radius)
    holes = masks.pieces(~ground)
    small = masks.sizes(holes) < (2 * room) ** 2
    small[masks.rim(holes)] = False
    return np.asarray(ground | small[holes])


def _passable(ground: Mask, radius: float) -> Mask:
    """Trim spurs, and widen narrow ways, which would look shut between two printed edges."""
    thin = ground & ~masks.open_mask(ground, radius)
    found = masks.pieces(thin)
    # A spur or a corner lies along one stretch of wall, and a way between two.
    walls = masks.pieces(~ground & masks.within(thin, 2.5))
    sides = patches.contacts(np.where(thin, found, walls + found.max()) * (thin | (walls > 0)))
    is_way = np.bincount(sides.pairs[:, 0], minlength=int(found.max()) + 1) > 1
    widened = masks.within(is_way[found] & thin, radius * 0.55)
    return (ground & ~_bulk(thin, radius)) | widened


def _bulk(mask: Mask, radius: float) -> Mask:
    found = masks.pieces(mask)
    return np.asarray((masks.sizes(found, mask) > 0.6 * radius**2)[found])


def _roomy(mask: Mask, room: float) -> Mask:
    """The pieces that a disc of this radius fits in."""
    found = masks.pieces(mask)
    return np.asarray((masks.sizes(found, masks.depth(mask) > room + 1) > 0)[found])
