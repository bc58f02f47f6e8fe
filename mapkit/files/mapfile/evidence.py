"""The map file's tables that say what the ground is: a heightmap, a camera or a 3D level."""

from typing import Annotated, Literal, Self

from pydantic import (
    Field,
    model_validator,
)

from mapkit.files.mapfile.values import (
    Distance,
    Extent,
    File,
    Ids,
    Levels,
    NoData,
    Pixels,
)
from mapkit.files.toml.tables import AnyCase, Number, Table, Whole, mistake
from mapkit.model import Heightmap
from mapkit.model.level import Level


class HeightmapTable(Table):
    """The heights under the picture."""

    file: File = Field(description="The heightmap, relative to this file.")
    scale: Number = Field(Heightmap.scale, description="height = offset + scale * sample")
    offset: Number = Field(Heightmap.offset, description="height = offset + scale * sample")
    nodata: NoData = Field(None, description="The sample value that means no ground.")
    levels: Levels | None = Field(
        None, description="The heights at which elevations 1 and 2 begin."
    )
    step: Distance | None = Field(None, description="The highest ledge that anyone can walk up.")
    anchors: tuple[tuple[Pixels, Pixels, Pixels, Pixels], ...] = Field(
        (), description="Matching points: picture x, y, heightmap x, y."
    )

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if len(self.anchors) == 1:
            raise mistake("one anchor cannot line up a heightmap", "give two or more", "anchors")
        if self.scale == 0:
            raise mistake("a scale of 0 makes every height the same", "the default is 1", "scale")
        return self


class CameraTable(Table):
    """How a perspective still sees the level."""

    ground: tuple[tuple[Pixels, Pixels], ...] = Field(
        description="The corners of any rectangle at elevation 0, clockwise."
    )
    uprights: tuple[tuple[Pixels, Pixels, Pixels, Pixels], ...] = Field(
        description="Two or more: a foot's x and y, then those of the point one level above."
    )
    middle_row: tuple[Pixels, Pixels, Pixels, Pixels] | None = Field(
        None, description="The ends of the screenshot's middle row. A crop or a turn writes it."
    )


class PanelHeightmapTable(HeightmapTable):
    """The heights under a panel. A key that is absent is the main heightmap's."""

    file: File | None = Field(None, description="The heightmap, relative to this file.")  # type: ignore[assignment]


class LevelTable(Table):
    """The 3D level that the board is made from. Lengths are in metres."""

    file: File = Field(description="A glTF, GLB, OBJ, PLY or STL file, relative to this file.")
    up: Annotated[Literal["y", "z"], AnyCase] = Field(Level.up, description="The axis that is up.")
    unit: Extent = Field(Level.unit, description="The metres in one of the file's units.")
    headroom: Extent = Field(Level.headroom, description="The height that a walker needs.")
    step: Distance = Field(Level.step, description="The highest ledge that anyone can walk up.")
    slope: Annotated[Number, Field(ge=0, le=85)] = Field(
        Level.slope, description="The steepest slope that anyone can walk up, in degrees."
    )
    without: Ids = Field((), description="Parts with any of these in their names are left out.")
    anchors: tuple[tuple[Pixels, Pixels, Number, Number], ...] = Field(
        (), description="Three matching points: picture x, y, and the level's x, z (or x, y)."
    )
    storeys: File | None = Field(None, description="The file that gives each floor its storey.")
    levels: tuple[tuple[Whole, Number, Number], ...] = Field(
        (), description="Each is a storey, and the heights at which its elevations 1 and 2 begin."
    )

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if self.step >= self.headroom:
            cause = f"step ({self.step:g}) must be less than headroom ({self.headroom:g})"
            key = "step" if "step" in self.model_fields_set else "headroom"
            raise mistake(cause, "both are in metres, whatever the unit", key)
        if len(self.anchors) in (1, 2):
            raise mistake("it takes three anchors to place a level", "import it again", "anchors")
        if any(lower >= upper for _, lower, upper in self.levels):
            raise mistake("a storey's levels must rise", "put the lower first", "levels")
        return self
