"""Numbers for new zones, rising from one spawn to the other, so that players can find them."""

import itertools
from collections.abc import Container, Iterable

import numpy as np
import shapely

from mapkit.game.graph import Graph
from mapkit.game.paths import distances
from mapkit.model import Map
from mapkit.zones.groups import Group, Zones, members


class Numbering:
    def __init__(self, board: Map, ids: list[str], taken: Container[int]) -> None:
        self._board, self._ids, self._taken = board, ids, taken
        self._along: list[float] = []

    def number_zones(self, groups: Iterable[Group], after: int = 0) -> Zones:
        """Give groups the free numbers that follow `after`."""
        numbers = (number for number in itertools.count(after + 1) if number not in self._taken)
        return dict(zip(numbers, sorted(groups, key=self._place), strict=False))

    def _place(self, group: Group) -> tuple[float, Group]:
        if not self._along:
            along = _along_the_way(self._board)
            self._along = [along[id_] for id_ in self._ids]
        return round(sum(self._along[r] for r in members(group)) / group.bit_count(), 9), group


def _along_the_way(board: Map) -> dict[str, float]:
    """How far each region is along the way between the spawns, or else along the longer side."""
    bounds = np.nan_to_num(shapely.bounds([region.shape for region in board.regions.values()]))
    middles = (bounds[:, :2] + bounds[:, 2:]) / 2
    across = middles[:, np.ptp(middles, axis=0).argmax()]
    across = (across - across.min()) / (np.ptp(across) + 1)
    steps = np.zeros(len(across))
    for sign, spawns in zip((1, -1), board.spawns.values(), strict=False):
        away = distances(Graph(board).shots, spawns)
        steps += [sign * away.get(id_, len(across)) for id_ in board.regions]
    return dict(zip(board.regions, (steps + across / 10).tolist(), strict=True))
