"""The elevation of 500 regions on a 4096² heightmap, beside two zonal statistics libraries.

All start from heights in memory. The peers are given the raster already cut to levels, for free.
exactextract also weighs the pixels on an outline by their coverage, so a few answers may differ.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely
from exactextract import exact_extract
from exactextract.raster import NumPyRasterSource
from rasterio import Affine
from rasterstats import zonal_stats

from benchmarks.harness import Row, measure
from benchmarks.levels import hills
from mapkit.derive.elevation import elevations_of
from mapkit.derive.floors import Floors
from mapkit.files.heightmaps import Heights
from mapkit.model import Map
from tests.boards import mosaic

SIDE, LEVELS = 4096, (0.4, 0.6)


def board() -> Map:
    small = mosaic(500)
    scale = SIDE / shapely.total_bounds([region.shape for region in small.regions.values()])[2]
    regions = {
        id_: replace(region, shape=shapely.transform(region.shape, lambda xy: xy * scale))
        for id_, region in small.regions.items()
    }
    return Map(regions=regions)


def rows() -> Iterator[Row]:
    level, heights = board(), hills(SIDE, seed=0)
    cut = np.digitize(heights, np.array(LEVELS, np.float32)).astype(np.uint8)
    north_up = np.ascontiguousarray(cut[::-1])
    features = [
        {"type": "Feature", "properties": {}, "geometry": region.shape.__geo_interface__}
        for region in level.regions.values()
    ]

    def ours() -> list[int]:
        return list(elevations_of(Floors(level, Heights(heights, np.eye(3))), LEVELS).values())

    def exactextract() -> list[int]:
        found = exact_extract(NumPyRasterSource(north_up, 0, 0, SIDE, SIDE), features, "mean")
        return [int(feature["properties"]["mean"] + 0.5) for feature in found]

    def rasterstats() -> list[int]:
        place = Affine(1, 0, 0, 0, -1, SIDE)
        found = zonal_stats(features, north_up, affine=place, nodata=255, stats="mean")
        return [int(stats["mean"] + 0.5) for stats in found]

    mine = measure(ours)
    for peer in (exactextract, rasterstats):
        theirs = measure(peer)
        same = sum(a == b for a, b in zip(mine.answer, theirs.answer, strict=True))
        yield Row(
            "Elevation of 500 regions on a 4096² heightmap",
            peer.__name__,
            mine,
            theirs,
            "5 times as fast",
            5 * mine.seconds <= theirs.seconds and same >= 495,
            f"{same} of 500 the same",
        )
