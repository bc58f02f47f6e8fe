"""Small boards for tests, and the way to real data."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import shapely
from shapely import box

from mapkit.edits.regions import change_region
from mapkit.geometry.shapes import snap_to_grid
from mapkit.model import Border, Crossing, Map, Region, pair

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "maps" / "dry_gulch.toml"
CELL = 100


def drawn(picture, **keys):
    """A board drawn in text: each letter is a 100 px cell of that region, and a dot is nothing.

    `drawn("ab / cc", a={"elevation": 1})` has a and b side by side, above c.
    """
    cells = {}
    for y, row in enumerate(picture.replace("/", " ").split()):
        for x, letter in enumerate(row):
            if letter != ".":
                cell = box(x * CELL, y * CELL, (x + 1) * CELL, (y + 1) * CELL)
                cells.setdefault(letter, []).append(cell)
    board = shaped(**{id_: shapely.union_all(parts).simplify(0) for id_, parts in cells.items()})
    for id_, fields in keys.items():
        board = change_region(board, id_, **fields)
    return board


def shaped(**shapes):
    """A board of the given shapes. A tuple is a box: x0, y0, x1, y1."""
    regions = {
        id_: Region(id_, box(*shape) if isinstance(shape, tuple) else shape)
        for id_, shape in shapes.items()
    }
    return Map(regions=regions)


def classed(board, **crossings):
    """Class borders between one-letter regions: `classed(board, ab="climb")`."""
    added = tuple(Border(pair(*two), Crossing(crossing)) for two, crossing in crossings.items())
    return replace(board, borders=board.borders + added)


def mosaic(count, seed=0):
    """A square board of irregular regions r0, r1, … about 100 px across, with exact borders."""
    across = int(np.ceil(np.sqrt(count)))
    grid = np.array([(i % across, i // across) for i in range(count)]) + 0.5
    points = (grid + np.random.default_rng(seed).uniform(-0.3, 0.3, (count, 2))) * CELL
    frame = box(0, 0, across * CELL, across * CELL)
    cells = shapely.voronoi_polygons(shapely.multipoints(points), extend_to=frame, ordered=True)
    return shaped(**{f"r{i}": snap_to_grid(cell & frame) for i, cell in enumerate(cells.geoms)})


def real_data(*parts):
    """A path in the real files that are kept beside the checkout. Skips the test without them."""
    path = ROOT.parent.joinpath("shared", "data", *parts)
    if not path.exists():
        pytest.skip(f"real data is absent: ../shared/data/{'/'.join(parts)}")
    return path
