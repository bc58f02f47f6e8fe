"""The separate arenas that one picture shows, as the rounds of a control map are."""

from functools import lru_cache

import numpy as np
import shapely

from mapkit.geometry import masks
from mapkit.geometry.masks import Labels, Mask
from mapkit.geometry.patches import nearest
from mapkit.geometry.shapes import XY
from mapkit.tracing.screenshot import Screenshot

_APART = 1 / 70
"""Of the picture's longer side: parts of a level that come closer than this are one arena."""
_LEAST = 0.3
"""An arena has at least this share of the ground of the largest. A smaller part is an island."""


def label_arenas(level: Mask) -> Labels:
    """For every pixel, the nearest arena: numbered from 1 along the picture's longer side."""
    parts = masks.pieces(masks.distance_to(level) <= max(level.shape) * _APART / 2) * level
    sizes = masks.sizes(parts, level)
    large = np.flatnonzero(sizes >= max(_LEAST * sizes.max(), 1))
    if len(large) < 2:
        return np.ones(level.shape, np.int32)
    along = np.nonzero(level)[int(level.shape[1] >= level.shape[0])]
    middles = np.bincount(parts[level], along)[large] / sizes[large]
    numbers = np.zeros(len(sizes), np.int32)
    numbers[large[np.argsort(middles, kind="stable")]] = np.arange(1, len(large) + 1)
    return nearest(numbers[parts])


@lru_cache(maxsize=1)
def arenas_of(shot: Screenshot) -> Labels:
    """Water parts no arena from another."""
    return label_arenas(shot.level | shot.mask_of(shapely.union_all(shot.pits)))


def spots_in_arenas(shot: Screenshot) -> list[XY]:
    """The roomiest spot of each arena, on the board."""
    arenas, room, spots = arenas_of(shot), masks.depth(shot.level), []
    for number in range(1, int(arenas.max()) + 1):
        row, column = np.unravel_index((room * (arenas == number)).argmax(), room.shape)
        x, y = np.multiply((column, row), shot.extent) / room.shape[::-1]
        spots.append((float(round(x)), float(round(y))))
    return spots
