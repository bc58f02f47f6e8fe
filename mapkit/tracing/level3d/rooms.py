"""Grouping a level's floor into rooms. Only a way that one can walk holds a room together, so
their borders fall on walls and ledges, and where there is a choice, in doorways.
"""

from dataclasses import dataclass

import numpy as np

from mapkit.geometry.shapes import Floats, Ints
from mapkit.level3d.floors import label_joined, label_patches
from mapkit.level3d.storeys import label_squares, sum_joins
from mapkit.level3d.survey import Survey
from mapkit.tracing.grouping import Mosaic, group_patches

_TILES_ACROSS = 7
_MOST_TILES = 12_000
_COMPACTNESS = 2.0
_ONTO_A_SLOPE = 0.3
"""What a border costs at the head or foot of a slope, where one across a floor costs 1."""
_CRUMB = 0.14
"""Of a room's usual area. A smaller floor with no way to walk off it joins the room beside it.
One that has none beside it on its storey would be lost, so a third of this will do."""


@dataclass(frozen=True, eq=False)
class FloorTiles:
    """`of` gives each span's tile, or -1. Lengths are metres, and `across` is a room's width."""

    of: Ints
    mosaic: Mosaic
    across: float

    def label_rooms(self, count: int) -> Ints:
        """Each span's room, from 1, or 0."""
        compactness = _COMPACTNESS * (count / sum(self.mosaic.areas)) ** 1.5
        return np.asarray(np.r_[group_patches(self.mosaic, count, compactness) + 1, 0][self.of])


def tile_floors(survey: Survey, count: int) -> FloorTiles:
    floors, storeys, cell = survey.floors, survey.storeys, survey.floors.spans.grid.cell
    across = float(np.sqrt(survey.reach.area / count))
    patch = label_patches(floors, storeys.shown & floors.roomy, storeys.of)
    sizes = np.bincount(patch[patch >= 0])
    start, end = survey.reach.leaps
    on_floor = floors.spread_labels(patch)
    beside = (storeys.of[start] == storeys.of[end]) & (on_floor[start] != on_floor[end])
    least = np.full(len(sizes) + 1, _CRUMB / 3)
    least[on_floor[np.r_[start[beside], end[beside]]]] = _CRUMB
    chosen = np.r_[sizes >= np.minimum(least[:-1] * (across / cell) ** 2, sizes.max()), False][
        patch
    ]
    side = max(across / _TILES_ACROSS, np.sqrt(survey.reach.area / _MOST_TILES)) / cell
    spans = np.flatnonzero(chosen)
    index = np.cumsum(chosen) - 1
    a, b = floors.steps_among(chosen)
    a, b = (index[end[patch[a] == patch[b]]] for end in (a, b))
    square = label_squares(floors, chosen, max(round(side), 3))[spans]
    square = np.unique(square * len(sizes) + patch[spans], return_inverse=True)[1]
    tile = _grow_tiles(a, b, square, across / cell)
    places, areas = floors.places_of(spans), np.bincount(tile)
    x, y, z = (np.bincount(tile, axis) / areas for axis in places.T)
    roughness = np.sqrt(np.bincount(tile, (places[:, 2] - z[tile]) ** 2) / areas)
    sloping = roughness > 0.04 * np.sqrt(areas) * cell
    one, other, length = sum_joins(np.minimum(tile[a], tile[b]), np.maximum(tile[a], tile[b]), cell)
    cost = length * np.where(sloping[one] != sloping[other], _ONTO_A_SLOPE, 1)
    of = np.full(len(chosen), -1)
    of[spans] = tile
    return FloorTiles(
        of, Mosaic.of(areas.astype(float) * cell**2, x, y, np.c_[one, other], cost), across
    )


def _grow_tiles(a: Ints, b: Ints, square: Ints, across: float) -> Ints:
    """Grow a tile from the most open cell of each square. Narrows slow it, so tiles meet there."""
    count = len(square)
    rim = np.flatnonzero(np.bincount(np.r_[a, b], minlength=count) < 4)
    room = _flood(a, b, np.ones(len(a)), rim, count)[0].clip(max=across / 6) + 1
    # Of cells that are as open as each other, the middle one of the square is taken.
    order = np.argsort(square, kind="stable")
    sizes = np.bincount(square)
    firsts = np.cumsum(sizes) - sizes
    off_middle = np.abs(np.arange(count) - (firsts + (sizes + np.sqrt(sizes)) / 2)[square[order]])
    seeds = order[np.lexsort((off_middle, -room[order], square[order]))][firsts]
    source = _flood(a, b, 1 / np.minimum(room[a], room[b]), seeds, count)[1]
    same = source[a] == source[b]
    return label_joined(count, a[same], b[same])


def _flood(a: Ints, b: Ints, toll: Floats, seeds: Ints, count: int) -> tuple[Floats, Ints]:
    """Each cell's cost from the nearest seed, and that seed."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    graph = csr_array((toll, (a.astype(np.int32), b.astype(np.int32))), (count, count))
    cost, _, source = dijkstra(graph, False, seeds, return_predecessors=True, min_only=True)
    return cost, source
