"""Sight between all standing spots, beside a GDAL viewshed from each spot.

mapkit's time includes placing the spots and preparing the terrain, and every line is traced, though
`derive` skips those that cannot change an exposure. GDAL's is only its calls, in memory; but
each one finds every cell in sight, not only the spots.
"""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import DATA, Row, Run, measure
from benchmarks.levels import open_ground
from mapkit.derive.evidence import Evidence
from mapkit.derive.ground.heightmap import heights_to_sight
from mapkit.files.heightmaps import read_heights
from mapkit.geometry.transforms import transform_points
from mapkit.model import Map
from tests.dust import dust
from tests.viewsheds import gdal_python, viewsheds


def every_line(board: Map) -> np.ndarray:
    """For (pair of regions, spot, spot), whether the line is clear."""
    scene = Evidence(board).scene
    near, far = np.triu_indices(len(scene.ids), 1)
    batches = [(near[i : i + 64], far[i : i + 64]) for i in range(0, len(near), 64)]
    return np.concatenate([scene.over_ground(a, b, scene.past_walls(a, b)) for a, b in batches])


def row(name: str, board: Map, folder: str) -> Row:
    heights, evidence = read_heights(board), Evidence(board)
    mine = measure(partial(every_line, board))
    regions, spots, _ = evidence.scene.eyes.shape
    places = transform_points(heights.matrix, evidence.scene.eyes[..., :2].reshape(-1, 2))
    ground = np.nan_to_num(heights_to_sight(board, heights), posinf=1e5, neginf=-1e3)
    sees, seconds, megabytes = viewsheds(ground, places, evidence.ground.eye, folder)
    theirs = sees.reshape(regions, spots, regions, spots).swapaxes(1, 2)[
        np.triu_indices(regions, 1)
    ]
    same = np.mean(mine.answer == theirs)
    return Row(
        f"Sight between {regions * spots:,} spots, {name}",
        "a GDAL viewshed from each spot",
        mine,
        Run(seconds, megabytes),
        "10 times as fast, 97% the same",
        bool(10 * mine.seconds <= seconds and same >= 0.97),
        f"{same:.1%} of {theirs.size:,} lines the same; {mine.answer.mean():.0%} are clear",
    )


def rows() -> Iterator[Row]:
    if gdal_python() is None:
        return
    with tempfile.TemporaryDirectory() as folder:
        if (files := DATA / "counter-strike" / "de_dust2").exists():
            yield row("Dust II", dust(files), folder)
        yield row("open ground", open_ground(50, 0, Path(folder)), folder)
