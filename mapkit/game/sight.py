"""Who sees whom: by shared zones, or past Spires on a hex board."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mapkit.game.hexes import grid_of, hex_of
from mapkit.game.spires import Outcome, Rule, SpireSight
from mapkit.model import Map, Pair, pair


def spire_sight(board: Map, rule: Rule | None = None) -> SpireSight:
    """Sight on a hex board, by its own rule unless another is given."""
    layout, cells = hex_of(board), grid_of(board).cells
    hexes = {name: cells[name] for name in board.regions}
    return SpireSight(hexes, {name: cells[name] for name in layout.spires}, rule or layout.sight)


def expectations_of(board: Map) -> dict[Pair, bool]:
    """The pairs that the designer has spoken of, and whether each is to see."""
    return {
        pair(entry.from_, other): sees
        for entry in board.expect
        for sees, others in ((True, entry.sees), (False, entry.hidden))
        for other in others
    }


class Sightlines:
    """The sight of every region of one board. Its sets leave out the region itself."""

    def __init__(self, board: Map) -> None:
        self._regions = board.regions
        self._zones = board.zones
        self._spires = None if board.kind.has_zones else spire_sight(board)
        self._lost = {region.id for region in board.regions.values() if region.vision_loss}

    def sees(self, region: str) -> set[str]:
        """The regions surely in sight. On a hex board, sight can be one-way."""
        if self._spires:
            return self._visible(region, self._hexes(self._spires, region, Outcome.CLEAR))
        zones = self._regions[region].zones
        return self._visible(region, {other for zone in zones for other in self._zones[zone]})

    def rolls(self, region: str) -> set[str]:
        """The hexes that are in sight only on an even d6."""
        if not self._spires:
            return set()
        return self._visible(region, self._hexes(self._spires, region, Outcome.ROLL))

    def outcomes(self, region: str) -> NDArray[np.int8]:
        """The `Outcome` of looking at each region, in the board's order. Its own is blocked.

        On a large hex board this is much quicker than the sets.
        """
        if self._spires and region not in self._lost:
            found = self._spires.outcomes(region)
            found[[self._index[id_] for id_ in (region, *self._lost)]] = Outcome.BLOCKED
        else:
            found = np.full(len(self._regions), Outcome.BLOCKED, np.int8)
            found[[self._index[id_] for id_ in self.sees(region)]] = Outcome.CLEAR
        return found

    @cached_property
    def _index(self) -> dict[str, int]:
        return {id_: at for at, id_ in enumerate(self._regions)}

    def _visible(self, region: str, others: set[str]) -> set[str]:
        return set() if region in self._lost else others - self._lost - {region}

    @staticmethod
    def _hexes(spires: SpireSight, attacker: str, outcome: Outcome) -> set[str]:
        found = np.flatnonzero(spires.outcomes(attacker) == outcome)
        return {spires.names[index] for index in found.tolist()}
