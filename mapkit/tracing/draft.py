"""What tracing proposes, and how that becomes a board's regions."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import shapely

from mapkit.edits.borders import set_crossings
from mapkit.edits.regions import delete_regions, put_regions
from mapkit.game.graph import border_lengths
from mapkit.geometry.shapes import Area
from mapkit.model import Crossing, Map, Region, pair


@dataclass(frozen=True)
class Draft:
    """Areas by any numbers, with what is known of them."""

    areas: Mapping[int, Area]
    elevations: Mapping[int, int] = field(default_factory=dict)
    crossings: Mapping[tuple[int, int], Crossing] = field(default_factory=dict)


def with_draft(board: Map, draft: Draft) -> Map:
    """Replace the board's regions by the draft's, as r01, r02 … in reading order."""
    order = reading_order(draft.areas)
    ids = {key: f"r{n:0{len(str(len(order)))}}" for n, key in enumerate(order, 1)}
    regions = (Region(ids[k], draft.areas[k], elevation=draft.elevations.get(k, 0)) for k in order)
    board = put_regions(delete_regions(board, board.regions), regions)
    drawn = {
        pair(ids[a], ids[b]): c for (a, b), c in draft.crossings.items() if {a, b} <= ids.keys()
    }
    if not drawn:
        return board
    return set_crossings(board, {two: drawn[two] for two in border_lengths(board) if two in drawn})


def reading_order(areas: Mapping[int, Area]) -> list[int]:
    shapes = list(areas.values())
    x, y = shapely.get_coordinates(shapely.centroid(shapes)).T
    row = (y - y.min()) / np.sqrt(np.median(shapely.area(shapes)))
    keys = list(areas)
    return [keys[index] for index in np.lexsort((x, np.round(row)))]
