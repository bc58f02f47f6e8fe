"""The map file's `[symmetry]`."""

from collections.abc import Collection
from dataclasses import dataclass

from mapkit.geometry.axis import Axis
from mapkit.model.table import MapTable, mistake
from mapkit.model.values import Position, TwoPositions


@dataclass(frozen=True)
class Symmetry(MapTable):
    """Everything on the main picture and its storeys is meant to have a twin."""

    mirror: TwoPositions | None = None
    """Two points of the line in which the board is mirrored: x, y, x, y."""
    turn: Position | None = None
    """The point about which a half turn gives the same board."""

    @property
    def axis(self) -> Axis:
        return Axis(self.mirror[:2], self.mirror[2:]) if self.mirror else Axis(self.turn or (0, 0))

    def check_keys(self, given: Collection[str]) -> None:
        if (self.mirror is None) == (self.turn is None):
            hint = "write either mirror = [x, y, x, y] or turn = [x, y]"
            raise mistake("a symmetry is one mirror or one half turn", hint)
        if self.mirror and self.mirror[:2] == self.mirror[2:]:
            raise mistake("the mirror's two points are the same", "move one along it", "mirror")
