"""How many round pins stand in a shape, side by side."""

import numpy as np
import shapely

from mapkit.geometry.shapes import Area, Floats, repair_shape, roomiest

_TURNS = 12
_SLACK = 0.995
"""Pins that only just touch each other, or a border, still fit."""
_MOST_PLACES = 6000


def count_discs(shape: Area, diameter: float, wanted: int) -> int:
    """How many discs were fitted wholly inside a shape, up to `wanted`.

    They are laid greedily, round the rim and from each of several sides. A cleverer packing may
    hold one or two more, but the count is never too high.
    """
    shape, diameter = repair_shape(shape), diameter * _SLACK
    if shape.is_empty:
        return 0
    # A square of so many discs a side fits within a circle of this radius.
    if roomiest(shape)[1] >= diameter * np.ceil(wanted**0.5) / 2**0.5:
        return wanted
    places, best = _centres(shape.buffer(-diameter / 2, quad_segs=6), diameter), 0
    angles = np.arange(_TURNS) * 2 * np.pi / _TURNS + 0.01
    sweeps = (places[np.argsort(places @ (np.cos(a), np.sin(a)), kind="stable")] for a in angles)
    for order in (places, *sweeps):
        left, count = order, 0
        while len(left) and count < wanted:
            left, count = left[np.hypot(*(left - left[0]).T) >= diameter], count + 1
        if (best := max(best, count)) == wanted:
            break
    return best


def _centres(core: Area, diameter: float) -> Floats:
    """Points all round and all over the area where a disc's centre may be."""
    if core.is_empty:
        return np.empty((0, 2))
    left, top, right, bottom = core.bounds
    step = max(diameter / 12, ((right - left) * (bottom - top) / _MOST_PLACES) ** 0.5)
    x, y = np.meshgrid(np.arange(left, right, step), np.arange(top, bottom, step))
    inside = shapely.contains_xy(core, x, y)
    rim = shapely.segmentize(core.boundary, max(diameter / 200, core.length / _MOST_PLACES))
    return np.vstack(
        [shapely.get_coordinates(rim), roomiest(core)[0], np.column_stack([x[inside], y[inside]])]
    )
