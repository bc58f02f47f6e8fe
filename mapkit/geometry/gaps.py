"""How far apart a drawing leaves the two sides of a border, and the tolerance that suits it."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from mapkit.geometry.boxes import touching_boxes
from mapkit.geometry.raster import edges_of
from mapkit.geometry.shapes import Area, Floats

_RAYS = 40_000
_WIDEST = 0.1
"""Of a typical shape's width. A wider gap is a wall or a river, not a line between two shapes."""
_BORDERS = 95
"""The percentile of borders to close. The rest are straits and corners."""
_ALLOWANCE = 1.2
"""A border is wider in places than at its median."""


def suited_tolerance(shapes: Sequence[Area], least: float) -> float:
    """The whole number of pixels, `least` or more, that closes the gaps between these shapes."""
    if len(shapes) < 2:
        return least
    reach = _WIDEST * math.sqrt(np.median(shapely.area(shapes)))
    gaps = border_gaps(shapes, reach) if reach > least else np.empty(0)
    if not len(gaps):
        return least
    widest = float(np.percentile(gaps, _BORDERS, method="higher"))
    return least if widest <= least * 0.75 else float(math.ceil(widest * _ALLOWANCE))


def border_gaps(shapes: Sequence[Area], reach: float) -> Floats:
    """The median gap, or overlap, of each pair of shapes that run side by side within `reach`."""
    start, end, owner = edges_of(shapely.orient_polygons(shapes))
    step = end - start
    length = np.hypot(*step.T)
    ends = np.cumsum(length)
    # Where shapes are piled up, each ray meets the whole pile, so fewer are cast.
    pile = max(shapely.area(shapes).sum() / np.ptp(start, axis=0).prod(), 1)
    spacing = max(ends[-1] * pile / _RAYS, reach / 8)
    places = np.arange(spacing / 2, ends[-1], spacing)
    on = np.searchsorted(ends, places)
    along = step[on] / length[on, None]
    spots = start[on] + along * (places - ends[on] + length[on])[:, None]
    out = along[:, ::-1] * (1, -1)

    rays = _boxes(spots - out * reach, spots + out * reach)
    ray, met = touching_boxes(rays, _boxes(start, end))
    # Only an outline that runs the other way faces this one.
    facing = (along[ray] * step[met]).sum(axis=1) < -0.5 * length[met]
    keep = facing & (owner[met] != owner[on[ray]])
    ray, met = ray[keep], met[keep]
    offset = start[met] - spots[ray]
    share = -(offset * along[ray]).sum(axis=1) / (step[met] * along[ray]).sum(axis=1)
    gap = np.abs(((offset + step[met] * share[:, None]) * out[ray]).sum(axis=1))
    hits = np.flatnonzero((share >= 0) & (share <= 1) & (gap <= reach))
    hits = hits[np.argsort(gap[hits], kind="stable")]
    nearest = np.sort(np.unique(ray[hits], return_index=True)[1])
    hits = hits[nearest]

    sides = np.sort([owner[on[ray[hits]]], owner[met[hits]]], axis=0)
    two = sides[0] * len(shapes) + sides[1]
    _, counts = np.unique(two, return_counts=True)
    medians = gap[hits][np.argsort(two, kind="stable")][np.cumsum(counts) - (counts + 1) // 2]
    # Both sides are counted. A border no longer than the reach is a corner.
    return np.asarray(medians[counts * spacing > 2 * reach])


def _boxes(start: Floats, end: Floats) -> Floats:
    return np.hstack([np.minimum(start, end), np.maximum(start, end)])
