"""Where a board itself kills or heals: its lethal pits and its health packs."""

import shapely

from mapkit.geometry.neighbours import neighbourhood
from mapkit.geometry.shapes import repair_shape
from mapkit.model import Map

_PIT = ""
"""No region has this id."""


def find_pit_edges(board: Map) -> dict[str, list[str]]:
    """For each lethal pit, the regions that touch it as they would a neighbour."""
    edges = {}
    for id_, pit in board.pits.items():
        if pit.lethal:
            shape = repair_shape(pit.shape)
            near = {
                region.id: region.shape
                for region in board.regions.values()
                if region.panel == pit.panel
                and shapely.dwithin(region.shape, shape, board.tolerance)
            }
            twos = neighbourhood(near | {_PIT: shape}, board.tolerance).lengths
            edges[id_] = [region for first, region in twos if first == _PIT]
    return edges


def find_lethal_pits(board: Map) -> dict[str, list[str]]:
    """For each region on the edge of any, the lethal pits that it touches."""
    pits: dict[str, list[str]] = {}
    for pit, regions in find_pit_edges(board).items():
        for region in regions:
            pits.setdefault(region, []).append(pit)
    return pits


def find_health_packs(board: Map) -> dict[str, int]:
    """For each region that has any, the healing of all its marks together."""
    healing = {id_: sum(m.healing for m in board.marks_in(r)) for id_, r in board.regions.items()}
    return {id_: amount for id_, amount in healing.items() if amount}
