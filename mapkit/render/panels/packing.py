"""Where to print panels so that they need the fewest sheets.

Each panel in turn, the largest first, is tried everywhere that it would touch those already
placed, on a coarse grid. The few best ways so far are kept, and the real sheets decide at the end.
"""

import math
from dataclasses import dataclass
from operator import itemgetter

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from mapkit.errors import MapkitError
from mapkit.geometry.shapes import XY, Ints
from mapkit.model.papers import POSTER, paper_size
from mapkit.render.paper import sheets

_FINEST = 4.0
"""Millimetres: the side of a cell, unless that would make more than `_MOST_CELLS` across."""
_MOST_CELLS = 110
_KEPT = 8
_TRIED = 1600
"""Limits the search: each panel is tried in this many places, divided by the panels squared."""

Tie = tuple[int, XY, int, XY]
"""A point on one panel and a point on another."""


@dataclass(frozen=True, eq=False)
class _Way:
    """Some of the panels in place. `cells` is (cell, xy) for all that they cover."""

    shifts: dict[int, XY]
    cells: Ints
    cost: tuple[int, float] = (0, 0.0)


def pack(
    shapes: tuple[BaseGeometry, ...],
    fixed: tuple[XY | None, ...],
    ties: tuple[Tie, ...],
    paper: str,
) -> list[XY]:
    """How far to move each shape, in millimetres. Those that are `fixed` move by just that."""
    placed = {index: by for index, by in enumerate(fixed) if by is not None}
    waiting = sorted(set(range(len(shapes))) - placed.keys(), key=lambda i: (-shapes[i].area, i))
    if waiting and not placed:
        placed[waiting.pop(0)] = (0.0, 0.0)
    if not waiting:
        return [placed[index] for index in range(len(shapes))]
    start = [affinity.translate(shapes[index], *by) for index, by in placed.items()]
    spans = np.array([shapely.total_bounds(start), *(shapes[index].bounds for index in waiting)])
    widest = math.hypot(*(spans[:, 2:] - spans[:, :2]).max(axis=1))
    cell = _FINEST * math.ceil(widest / _MOST_CELLS / _FINEST)
    ways = [_Way(placed, np.concatenate([_cells_of(shape, cell) for shape in start]))]
    tiles, tries = _tile_sizes(paper), max(_TRIED // len(waiting) ** 2, 12)
    for index in waiting:
        own, found = _cells_of(shapes[index], cell), []
        for way in ways[: max(2 * _KEPT // len(waiting), 1)]:
            places = _touching_places(way.cells, own)
            places = places[:: math.ceil(len(places) / min(tries, 300))]
            counts, sizes = _measure_places(way.cells, own, places, cell, tiles)
            for place, count, size in zip(places, counts, sizes, strict=True):
                shifts = way.shifts | {index: (float(place[0] * cell), float(place[1] * cell))}
                found.append(((count, _sprawl(size, shifts, ties)), shifts, way.cells, place))
        ways = [
            _Way(shifts, np.concatenate([cells, own + place]), cost)
            for cost, shifts, cells, place in sorted(found, key=itemgetter(0))[: 3 * _KEPT]
        ]
    best = min(ways, key=lambda way: (_count_sheets(shapes, way, paper), way.cost[1]))
    return [best.shifts[index] for index in range(len(shapes))]


def _cells_of(shape: BaseGeometry, cell: float) -> Ints:
    """Every cell that a shape touches, so shapes that share no cell are apart."""
    left, top, right, bottom = (math.floor(side / cell) for side in shape.bounds)
    x, y = (part.ravel() for part in np.mgrid[left : right + 1, top : bottom + 1])
    near = shapely.intersects_xy(shape.buffer(cell * 0.75, 3), (x + 0.5) * cell, (y + 0.5) * cell)
    return np.asarray(np.c_[x, y][near])


def _touching_places(taken: Ints, own: Ints) -> Ints:
    """The moves that put some cells beside the taken ones, and on none."""
    size = np.ptp(taken, axis=0) + np.ptp(own, axis=0) + 3
    grids = np.zeros((2, *size))
    grids[0][tuple((taken - taken.min(axis=0) + 1).T)] = 1
    grids[1][tuple((own.max(axis=0) - own).T)] = 1
    clash = np.fft.irfft2(np.fft.rfft2(grids[0]) * np.fft.rfft2(grids[1]), size.tolist()) > 0.5
    beside = np.any([np.roll(clash, by, axis) for by in (1, -1) for axis in (0, 1)], axis=0)
    return np.asarray(np.argwhere(beside & ~clash) + taken.min(axis=0) - 1 - own.max(axis=0))


def _tile_sizes(paper: str) -> list[XY]:
    """The part of a sheet that holds the board, upright and on its side. A poster is one sheet."""
    if paper == POSTER:
        return []
    short, long = paper_size(paper)
    return [
        size for page in ((short, long), (long, short)) if min(size := sheets.tile_size(page)) > 0
    ]


def _measure_places(
    taken: Ints, own: Ints, places: Ints, cell: float, tiles: list[XY]
) -> tuple[list[int], list[XY]]:
    """For each move of some cells, the tiles of a plain grid that they and the taken ones need,
    and the millimetres across and down them all.
    """
    low = np.minimum(taken.min(axis=0), own.min(axis=0) + places)
    sizes = np.maximum(taken.max(axis=0), own.max(axis=0) + places) - low
    counts = []
    for tile in tiles:
        used = np.zeros(1, bool)
        across, down = (
            np.searchsorted(
                (np.arange(most + 1) * (cell / side)).astype(int), np.arange(most * cell / side + 2)
            )
            for most, side in zip(sizes.max(axis=0), tile, strict=True)
        )
        for cells, corners in ((taken, low), (own, low - places)):
            used = used | _any_between(cells, corners[:, :1] + across, corners[:, 1:] + down)
        counts.append(used.sum(axis=(1, 2)))
    return (np.min(counts, axis=0).tolist() if tiles else [1] * len(places)), (
        sizes * cell
    ).tolist()


def _any_between(cells: Ints, across: Ints, down: Ints) -> NDArray[np.bool_]:
    """Which tiles of some grids hold a cell, given each grid's lines: by a summed-area table."""
    low, size = cells.min(axis=0), np.ptp(cells, axis=0) + 1
    sums = np.zeros(size + 1, np.intp)
    sums[tuple((cells - low + 1).T)] = 1
    x, y = (across - low[0]).clip(0, size[0]), (down - low[1]).clip(0, size[1])
    corners = sums.cumsum(axis=0).cumsum(axis=1)[x[:, :, None], y[:, None]]
    return np.asarray(np.diff(np.diff(corners, axis=1), axis=2) > 0)


def _sprawl(size: XY, shifts: dict[int, XY], ties: tuple[Tie, ...]) -> float:
    """Millimetres: across the whole board, and between the ends of a typical link."""
    lengths = [
        math.hypot(x + shifts[a][0] - far_x - shifts[b][0], y + shifts[a][1] - far_y - shifts[b][1])
        for a, (x, y), b, (far_x, far_y) in ties
        if a in shifts and b in shifts
    ]
    return math.hypot(*size) + 0.6 * sum(lengths) / max(len(lengths), 1)


def _count_sheets(shapes: tuple[BaseGeometry, ...], way: _Way, paper: str) -> int:
    if paper == POSTER or way.cost[0] > 100:
        return way.cost[0]
    ink = shapely.union_all([affinity.translate(shapes[i], *by) for i, by in way.shifts.items()])
    try:
        sheets.check_paper(paper)
    except MapkitError:  # It may still be printed on other paper, or as a poster.
        return 1
    return sheets.count_plainly(ink, paper)
