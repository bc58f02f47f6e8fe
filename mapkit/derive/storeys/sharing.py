"""Sharing out heights that two storeys both show.

A heightmap has one floor a pixel, so one made of a whole level shows its roofs and not the rooms
under them. Where two storeys' heightmaps agree, the floor is the upper one's if it has a region
there, and otherwise the lower one's.
"""

import numpy as np

from mapkit.derive.storeys.cells import Owners, nearest_values
from mapkit.geometry.masks import grow_mask
from mapkit.geometry.patches import walkable_patches
from mapkit.geometry.raster import Grid, Mask

_SAME = 0.004
"""Heights this close, as a share of their range, are equal: it is one step of an 8-bit image."""
_A_PART = 0.25
"""A region is under a roof if this share of it is. Less may be a slip of the hand in tracing."""
_RING = 12
"""Cells round a storey's regions in which the ground that they stand over is looked for."""


def same_floor(upper: Grid, lower: Grid) -> Mask:
    both = np.isfinite(upper) & np.isfinite(lower)
    if not both.any():
        return both
    span = max(np.nanmax(upper), np.nanmax(lower)) - min(np.nanmin(upper), np.nanmin(lower))
    return np.asarray(np.abs(upper - lower) <= _SAME * span)


def stands_over(floor: Grid, inside: Mask, raised: Mask, rise: float) -> bool:
    """Whether a heightmap shows an area as a floor some way above the ground round it.

    `raised` is all that may be upstairs, and so is not that ground.
    """
    known = np.isfinite(floor)
    ground = known & ~raised
    ring = ground & grow_mask(inside, _RING)
    if not ground.any() or 2 * (inside & known).sum() <= inside.sum():
        return False
    around = np.quantile(floor[ring if ring.any() else ground], 0.4)
    return bool(np.median(floor[inside & known]) - around > rise)


def upper_part(
    lower: Grid, same: Mask, upstairs: Mask, owners: Owners, usual: float, eye: float, step: float
) -> Mask:
    """Which of the cells that both storeys show are the upper one's.

    Its floor runs on past its regions' outlines, for as long as it stays overhead and does not
    become the floor of a region downstairs. In a room that it partly covers, all that is overhead
    is roof. `usual` is the lower storey's usual height.
    """
    own = same & upstairs
    patches = walkable_patches(np.where(own, np.float32("nan"), lower), step)
    count = int(patches.max()) + 1
    overhead, joined = np.ones(count, bool), np.zeros(count, bool)
    overhead[patches[~same | (lower < usual + eye)]] = overhead[0] = False
    for axis in (0, 1):
        for shift in (1, -1):
            is_flat = np.abs(lower - np.roll(lower, shift, axis)) <= step
            joined[patches[is_flat & np.roll(own, shift, axis)]] = True
    roof = (overhead & joined)[patches]
    for owner in np.unique(owners[overhead[patches] & (owners >= 0)]).tolist():
        region = owners == owner
        covered = (region & own).sum() / region.sum()
        if covered >= _A_PART:
            roof |= region & overhead[patches]
        elif (region & roof).sum() >= _A_PART * region.sum():
            roof &= ~region
    return np.asarray(own | roof)


def floor_beneath(lower: Grid, covered: Mask, owners: Owners, usual: float, eye: float) -> Grid:
    """The lower storey without what covers it. There, each region's nearest ground goes on.

    A region of which too little shows lies at the storey's usual height.
    """
    floor = np.where(covered, np.float32("nan"), lower)
    for owner in np.unique(owners[covered & (owners >= 0)]).tolist():
        rows, columns = np.nonzero(owners == owner)
        box = np.s_[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        region = owners[box] == owner
        hidden = region & covered[box]
        shown = region & (floor[box] < np.median(lower[box][hidden]) - eye)
        enough = shown.sum() >= 0.1 * region.sum()
        floor[box][hidden] = nearest_values(floor[box], shown)[hidden] if enough else usual
    return floor
