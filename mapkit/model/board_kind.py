"""The two kinds of board, each answering the questions that make sense for both."""

from typing import Literal

from mapkit.errors import MapkitError
from mapkit.hints import advise
from mapkit.model.parts import Region
from mapkit.model.settings import Hex

Job = Literal["reshape", "trace", "delete", "flip sight", "add a panel", "add a 3D level"]
"""What not every kind of board allows."""


class BoardKind:
    """A board of drawn regions, on which zones give sight."""

    noun, plural = "region", "regions"
    piece = "standee"
    """What stands for a character."""
    has_zones = True
    has_own_shapes = True
    """Each region has an outline of its own, which may be edited, and may overlap another."""
    has_own_ids = True
    """An id is a word that the designer may change. Otherwise it is a place on the grid."""
    is_sight_mutual = True
    spires: tuple[str, ...] = ()
    covered: frozenset[str] = frozenset()
    """The hexes whose keys are kept while a Spire stands on them."""

    def require(self, job: Job) -> None:
        """Refuse a job that makes no sense on this kind of board."""

    def zones_of(self, region: Region) -> set[int]:
        """The zones that count in play."""
        return set(region.zones) if self.has_zones else set()

    def shared_zones(self, a: Region, b: Region) -> list[int]:
        return sorted(self.zones_of(a) & self.zones_of(b))


_NOT_ON_HEXES: dict[Job, tuple[str, str]] = {
    "reshape": ("a hex board's shapes come from its grid", advise("change-hex-table")),
    "trace": ("a hex board's regions are its hexes", advise("trace-no-hexes")),
    "delete": ("a hex cannot be deleted here", "put a Spire on it"),
    "flip sight": ("on a hex board, Spires decide who sees whom", "place or lift one"),
    "add a panel": ("a hex board cannot have panels", "make a board for each floor"),
    "add a 3D level": ("a hex board has no 3D level", "import it into a map of its own"),
}


class HexKind(BoardKind):
    """A grid of hexes, on which Spires stop sight."""

    noun, plural = "hex", "hexes"
    piece = "counter"
    has_zones = has_own_shapes = has_own_ids = False

    def __init__(self, table: Hex) -> None:
        self.is_sight_mutual = table.sight == "line"
        self.spires = table.spires
        self.covered = frozenset(region.id for region in table.covered)

    def require(self, job: Job) -> None:
        raise MapkitError(*_NOT_ON_HEXES[job])
