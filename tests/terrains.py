"""Heights and walls for small boards."""

from dataclasses import replace
from itertools import count

import numpy as np
import shapely
from PIL import Image

from mapkit.derive.pipeline import derivation
from mapkit.derive.summary import report_lines
from mapkit.game.sight import Sightlines
from mapkit.model import Heightmap, Sight, Wall

_NUMBERS = count()


def derived(board, **options):
    """The derived board, and all that the designer is told."""
    result = derivation(board, **options)
    return result.board, [*report_lines(result), *result.remarks]


def on_heights(board, heights, folder, **keys):
    """The board on a heightmap of one cell a pixel, with levels 10 and 20 unless told otherwise."""
    file = folder / f"heights_{next(_NUMBERS)}.tif"
    Image.fromarray(np.asarray(heights, np.float32)).save(file)
    heightmap = Heightmap(file, **{"levels": (10, 20), **keys})
    return replace(board, size=board.size or np.shape(heights)[::-1], heightmap=heightmap)


def walled(board, *lines, top=None):
    """Add walls, each a shape or x0, y0, x1, y1, …"""
    shapes = [
        shapely.LineString(np.reshape(line, (-1, 2))) if isinstance(line, tuple) else line
        for line in lines
    ]
    added = {f"w{i}": Wall(f"w{i}", shape, top) for i, shape in enumerate(shapes, len(board.walls))}
    return replace(board, walls={**board.walls, **added})


def sighted(board, **keys):
    return replace(board, sight=Sight(**{"from_": "geometry", **keys}))


def pairs_in_sight(board):
    sight = Sightlines(board)
    return {(a, b) for a in board.regions for b in sight.sees(a) if a < b}
