"""The two kinds of board, each answering the questions that make sense for both."""

from mapkit.model.parts import Region
from mapkit.model.settings import Hex


class BoardKind:
    """A board of drawn regions, on which zones give sight."""

    noun, plural = "region", "regions"
    has_zones = True
    is_sight_mutual = True
    spires: tuple[str, ...] = ()
    covered: frozenset[str] = frozenset()
    """The hexes whose keys are kept while a Spire stands on them."""

    def zones_of(self, region: Region) -> set[int]:
        """The zones that count in play."""
        return set(region.zones) if self.has_zones else set()

    def shared_zones(self, a: Region, b: Region) -> list[int]:
        return sorted(self.zones_of(a) & self.zones_of(b))


class HexKind(BoardKind):
    """A grid of hexes, on which Spires stop sight."""

    noun, plural = "hex", "hexes"
    has_zones = False

    def __init__(self, table: Hex) -> None:
        self.is_sight_mutual = table.sight == "line"
        self.spires = table.spires
        self.covered = frozenset(region.id for region in table.covered)
