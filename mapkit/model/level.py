"""The map file's `[level]`: a 3D level, who walks it, and where it lies on the picture."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from mapkit.model.table import MapTable, mistake
from mapkit.model.values import AnyCase, Distance, Extent, File, Ids, Number, Pixels, Whole


@dataclass(frozen=True)
class Level(MapTable):
    """The 3D level that the board is made from. Lengths are in metres."""

    file: File
    """A glTF, GLB, OBJ, PLY or STL file, relative to this file."""
    up: Annotated[Literal["y", "z"], AnyCase] = "y"
    """The axis that is up."""
    unit: Extent = 1.0
    """The metres in one of the file's units."""
    headroom: Extent = 1.8
    """The height that a walker needs."""
    step: Distance = 0.6
    """The highest ledge that anyone can walk up."""
    slope: Annotated[Number, Field(ge=0, le=85)] = 45.0
    """The steepest slope that anyone can walk up, in degrees."""
    without: Ids = ()
    """Parts with any of these words in their names are left out."""
    anchors: tuple[tuple[Pixels, Pixels, Number, Number], ...] = ()
    """Three matching points: picture x, y, and the level's x, z (or x, y)."""
    storeys: File | None = None
    """The file that gives each floor its storey."""
    levels: tuple[tuple[Whole, Number, Number], ...] = ()
    """Each is a storey, and the heights at which its elevations 1 and 2 begin."""
    see_through: Ids = ()
    """Parts with any of these words in their names stop walkers, but not sight."""

    def check_keys(self, given: Collection[str]) -> None:
        if self.step >= self.headroom:
            cause = f"step ({self.step:g}) must be less than headroom ({self.headroom:g})"
            key = "step" if "step" in given else "headroom"
            raise mistake(cause, "both are in metres, whatever the unit", key)
        if len(self.anchors) in (1, 2):
            raise mistake("it takes three anchors to place a level", "import it again", "anchors")
        if any(lower >= upper for _, lower, upper in self.levels):
            raise mistake("a storey's levels must rise", "put the lower first", "levels")
