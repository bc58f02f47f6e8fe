"""A hex board's grid, and the regions that it gives."""

from dataclasses import replace
from functools import lru_cache

from mapkit.errors import MapkitError
from mapkit.geometry.hexgrid import HexGrid
from mapkit.hints import advise
from mapkit.model import Hex, Map, Region, limits

_grid = lru_cache(maxsize=4)(HexGrid)


def hex_of(board: Map) -> Hex:
    """The board's `[hex]` table, for jobs that make no sense without one."""
    if board.hex is None:
        raise MapkitError("this is not a hex board", advise("make-hex-board"))
    return board.hex


def grid_of(board: Map) -> HexGrid:
    """The whole grid, with its Spires and its omitted hexes."""
    layout = hex_of(board)
    if layout.radius is None:
        columns, rows = layout.columns or 1, layout.rows or 1
        count = columns * rows
    else:
        columns = rows = 2 * layout.radius + 1
        count = 3 * layout.radius * (layout.radius + 1) + 1
    limits.within(count, limits.REGIONS, "hexes", "make the board smaller")
    return _grid(columns, rows, layout.orientation == "pointy", layout.radius, board.size)


def with_hex_regions(board: Map) -> Map:
    """Make each hex that can be stood in a region, keeping what the board already says of it."""
    layout = hex_of(board)
    empty = {*layout.spires, *layout.omit}
    regions = {
        name: replace(board.regions[name], shape=shape)
        if name in board.regions
        else Region(name, shape)
        for name, shape in grid_of(board).shapes.items()
        if name not in empty
    }
    return replace(board, regions=regions)
