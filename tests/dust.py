"""Dust II as a board, from the real files that are kept beside the checkout."""

import json

import shapely

from mapkit.model import Heightmap, Map, Region, Sight


def dust(folder, shift=(0, 0)):
    features = json.loads((folder / "regions.geojson").read_text())["features"]
    shapes = {f["properties"]["name"]: shapely.geometry.shape(f["geometry"]) for f in features}
    return Map(
        size=(1024, 1024),
        tolerance=7,
        heightmap=Heightmap(folder / "height.png", 1 / 64, -205.015625, 0, (30, 100), step=18),
        sight=Sight(eye=64, crack=6),
        regions={
            name: Region(name, shapely.transform(shape, lambda xy: xy + shift))
            for name, shape in shapes.items()
        },
    )
