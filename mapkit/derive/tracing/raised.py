"""Proposing the ground that a picture's ledges ring as raised, with ramps where they open."""

from collections.abc import Collection

import numpy as np
import shapely

from mapkit.derive.doors import open_borders
from mapkit.derive.raster import masks_of
from mapkit.derive.tracing.split import Ground
from mapkit.edits.regions import set_elevations
from mapkit.game.graph import border_entries, border_lengths, neighbourhood_of
from mapkit.model import Map

_THINNED = 3


def raise_ringed(board: Map, ground: Ground, ids: Collection[str]) -> Map:
    """Give elevation 1 to those of some new regions that lie mostly on ringed ground."""
    barriers, window = ground.barriers, ground.window
    if barriers is None or not barriers.raised.any():
        return board
    raised, high = barriers.raised[::_THINNED, ::_THINNED], {}
    for id_ in ids:
        placed = shapely.transform(
            board.regions[id_].shape, lambda xy: (xy - window.origin) / window.scale / _THINNED
        )
        under = raised[masks_of([placed], raised.shape)[0]]
        if 2 * np.count_nonzero(under) > len(under):
            high[id_] = 1
    board = set_elevations(board, high)
    on_stairs = shapely.union_all(shapely.buffer(barriers.stairs, board.tolerance))
    lines, entries = neighbourhood_of(board).lines, border_entries(board)
    ramps = [
        (a, b)
        for a, b in border_lengths(board)
        if (a in ids or b in ids)
        and abs(board.regions[a].elevation - board.regions[b].elevation) == 1
        and not ((a, b) in entries and (entries[a, b].locked or entries[a, b].opaque))
        and on_stairs.intersection(lines.get((a, b))).length
        > 8 * window.scale + 2 * board.tolerance
    ]
    return open_borders(board, ramps)
