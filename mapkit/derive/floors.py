"""The ground of each region that a heightmap shows, which has one floor a pixel."""

import numpy as np
from numpy.typing import NDArray

from mapkit.files.heightmaps import Heights
from mapkit.geometry.raster import Runs, runs_of
from mapkit.geometry.shapes import Area, area_of, polygons, repair_shape
from mapkit.model import Map

_SAMPLES = 512
_LEAST_SHOWING = 0.1
"""A smaller share of a covered region is only the slip of the hand that traced its roof."""


def open_floors(board: Map) -> dict[str, Area]:
    """Each region without what is `over` it. One that is wholly covered is left out."""
    shapes = {id_: repair_shape(region.shape) for id_, region in board.regions.items()}
    floors = dict(shapes)
    for region in board.regions.values():
        for below in set(region.over) & floors.keys() - {region.id}:
            floors[below] = area_of(polygons(floors[below].difference(shapes[region.id])))
    return {
        id_: floor
        for id_, floor in floors.items()
        if floor is shapes[id_] or floor.area > _LEAST_SHOWING * shapes[id_].area
    }


class Floors:
    """The heightmap's pixels under each region that it shows. Owners count through `ids`."""

    def __init__(self, board: Map, heights: Heights) -> None:
        self.heights = heights
        self.shapes = open_floors(board)
        self.ids = list(self.shapes)
        in_grid = heights.in_grid(np.array(list(self.shapes.values()), dtype=object))
        self.runs: Runs = runs_of(in_grid, heights.values.shape)

    def samples(self) -> dict[str, NDArray[np.float32]]:
        """Rising heights from all over each region that has any."""
        owners, rows, columns = self.runs.sample(_SAMPLES)
        drawn = np.sort(self.heights.values[rows, columns])
        counts = np.count_nonzero(~np.isnan(drawn), axis=1)
        found = zip(owners.tolist(), drawn, counts.tolist(), strict=True)
        return {self.ids[owner]: row[:count] for owner, row, count in found if count}
