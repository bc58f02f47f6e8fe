"""The rocks and cliff tops of a heightmap, where nobody stands."""

import math

import numpy as np

from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Field, Mask

_LEAST_FLOOR = 0.4
"""With a smaller share of smooth ground, this is open country and all of it is played on."""
_LEAST_ROCK = 0.04
"""With less, the heightmap shows only floors, and what is rough in it is crates and steps."""


def scenery_of(values: Field, sample: float, step: float) -> Mask:
    """Rough ground that stands above the floor beside it, and the high ground that it cuts off.

    Stairs are rough too, but have floor at their own height at each end.
    """
    known, filled = np.isfinite(values), patches.fill_nearest(values)
    reach = math.sqrt(known.sum()) / 70
    bumps = np.abs(filled - masks.blur_field(filled, max(1.5 * sample, 1.5))) > step / 40
    flat = _large(known & ~bumps, 3 * reach)
    rough = masks.open_mask(known & ~masks.close_mask(flat, reach / 3), 1.3 * reach)
    floor = flat & ~rough
    if floor.sum() < _LEAST_FLOOR * known.sum():
        return np.zeros_like(known)
    beside = patches.fill_nearest(np.where(floor, filled, np.float32("nan")))
    rocks = _mostly(rough, np.abs(filled - beside) > step)
    rocks |= known & ~flat & (masks.distance_to(rocks) < reach)
    if rocks.sum() < _LEAST_ROCK * known.sum():
        return np.zeros_like(known)
    rest = masks.pieces(known & ~rocks)
    main = rest == masks.sizes(rest, known & ~rocks).argmax()
    top = np.percentile(filled[main], 99) if main.any() else np.inf
    walled_in = masks.sizes(rest, masks.within(rocks, 1.5)) > 0
    return rocks | _mostly(known & ~rocks & ~main & walled_in[rest], filled > top - step)


def _large(mask: Mask, side: float) -> Mask:
    found = masks.pieces(mask)
    return np.asarray((masks.sizes(found, mask) > side**2)[found])


def _mostly(mask: Mask, chosen: Mask) -> Mask:
    """The pieces of a mask that are mostly chosen."""
    found = masks.pieces(mask)
    return np.asarray((masks.sizes(found, chosen) > masks.sizes(found) / 2)[found] & mask)
