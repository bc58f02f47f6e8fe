"""Standing spots, spread evenly over each region. A region's spots depend on no other region."""

from collections.abc import Callable

import numpy as np
import shapely

from mapkit.geometry.raster import Mask, Shapes, runs_of
from mapkit.geometry.shapes import Floats, Ints, spans

_CUTS = (3, 2, 2, 2)
SPOTS = 24
"""The product of `_CUTS`."""
_PLACES = SPOTS * 15
_LATTICE = 4096

Standable = Callable[[Floats, Ints], Mask]
"""Given points and the index of each one's area, says where somebody can stand."""


def spread_spots(areas: Shapes, standable: Standable) -> Floats:
    """`SPOTS` points in each area, each amid an equal share of it. NaN where nobody can stand."""
    points, owner = _lattices(areas)
    usable = standable(points, owner)
    points, counts = points[usable], np.bincount(owner[usable], minlength=len(areas))
    found = np.flatnonzero(counts)
    even = ((np.arange(_PLACES) + 0.5) / _PLACES * counts[found, None]).astype(np.intp)
    shares = points[(np.cumsum(counts) - counts)[found, None] + even]
    for parts in _CUTS:
        shares = _cut(shares, parts)
    # The middle of a bent share may be outside the area, so take the place nearest to it.
    nearest = np.square(shares - shares.mean(axis=1, keepdims=True)).sum(axis=2).argmin(axis=1)
    spots = np.full((len(areas), SPOTS, 2), np.nan)
    spots[found] = shares[np.arange(len(shares)), nearest].reshape(-1, SPOTS, 2)
    return spots


def _lattices(areas: Shapes) -> tuple[Floats, Ints]:
    """The points of a square lattice in each area, fine enough to have about `_PLACES` there."""
    shapes = np.asarray(areas, dtype=object)
    bounds = np.nan_to_num(shapely.bounds(shapes))
    corner, extent = bounds[:, :2], (bounds[:, 2:] - bounds[:, :2]).max(axis=1)
    spacing = np.maximum(np.sqrt(shapely.area(shapes) / _PLACES), extent / _LATTICE)
    vertices, of = shapely.get_coordinates(shapes, return_index=True)
    scaled = shapely.set_coordinates(shapes.copy(), (vertices - corner[of]) / spacing[of, None])
    runs = runs_of(scaled, (_LATTICE, _LATTICE))
    run, column = spans(runs.start, runs.stop)
    owner = runs.owner[run]
    return corner[owner] + (np.c_[column, runs.row[run]] + 0.5) * spacing[owner, None], owner


def _cut(shares: Floats, parts: int) -> Floats:
    """Cut each set of points into equal parts, across the axis along which it is longer."""
    wide = np.ptp(shares[..., 0], axis=1) >= np.ptp(shares[..., 1], axis=1)
    order = np.argsort(np.where(wide[:, None], shares[..., 0], shares[..., 1]), kind="stable")
    return np.take_along_axis(shares, order[..., None], 1).reshape(-1, shares.shape[1] // parts, 2)
