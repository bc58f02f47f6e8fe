"""Levels are mostly built square, so a border that is all but upright or level is made so."""

import numpy as np
import shapely

from mapkit.geometry.raster import edges_of
from mapkit.geometry.shapes import Area, Floats
from mapkit.level3d.floors import label_joined

_LEANING = 0.2
"""The most that a square line may go across for each unit that it goes along."""


def square_areas(areas: dict[int, Area], slack: float) -> dict[int, Area]:
    """Move vertices by at most `slack`. Those that areas share stay shared, and none overlap."""
    shapes = np.array(list(areas.values()), dtype=object)
    if not len(shapes):
        return areas
    start, end, _ = edges_of(shapes)
    points, index = np.unique(np.vstack([start, end]) @ [1, 1j], return_inverse=True)
    (a, b), old = index.reshape(2, -1), np.c_[points.real, points.imag]
    new = old.copy()
    for axis in (0, 1):
        across, along = np.abs(old[a] - old[b])[:, [axis, 1 - axis]].T
        square = (across <= slack) & (across <= _LEANING * along)
        line = label_joined(len(old), a[square], b[square])
        weight = (
            np.bincount(np.r_[a[square], b[square]], np.tile(along[square], 2), len(old)) + 1e-9
        )
        middle = (np.bincount(line, weight * old[:, axis]) / np.bincount(line, weight))[line]
        # A long curve is many such lines in a row, and stays a curve.
        curved = np.bincount(line, np.abs(middle - old[:, axis]) > slack)[line] > 0
        new[:, axis] = np.where(curved, old[:, axis], middle)

    def move(xy: Floats) -> Floats:
        return np.asarray(new[np.searchsorted(points, xy @ [1, 1j])])

    for _ in range(4):
        moved = shapely.transform(shapes, move)
        spoilt = ~shapely.is_valid(moved)
        if not spoilt.any():
            spoilt = ~shapely.is_empty(shapely.coverage_invalid_edges(moved))
        if not spoilt.any():
            return dict(zip(areas, shapely.coverage_simplify(moved, slack / 100), strict=True))
        kept = np.searchsorted(points, shapely.get_coordinates(shapes[spoilt]) @ [1, 1j])
        new[kept] = old[kept]
    return areas
