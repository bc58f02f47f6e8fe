"""The map file's keys, and the tables of the board itself. Defaults are the model's."""

from typing import Annotated, Literal, Self

from pydantic import (
    Field,
    model_validator,
)

from mapkit.files.mapfile.evidence import (
    CameraTable,
    HeightmapTable,
    LevelTable,
    PanelHeightmapTable,
)
from mapkit.files.mapfile.theme import HouseRuleTable, Marks, Teams
from mapkit.files.mapfile.values import (
    AsSet,
    Between,
    Class,
    Count,
    Distance,
    Doors,
    Elevation,
    Extent,
    File,
    HexNames,
    Id,
    Ids,
    Length,
    Paper,
    Pixels,
    Share,
    Storey,
    Words,
)
from mapkit.files.toml.tables import AnyCase, Number, OneOrMany, Table, Whole, mistake
from mapkit.model import Crossing, Hex, Map, Print, Sight, Stage, limits

FORMAT = 1
_ON_PANEL = "The panel that it is on. The default is the main picture."


class SightTable(Table):
    """How zones are derived."""

    from_: Annotated[Literal["geometry", "zones"], AnyCase] | None = Field(
        None, alias="from", description="Whether geometry or the zones say who sees whom."
    )
    eye: Distance | None = Field(None, description="Eye height above the floor.")
    sees: Share = Field(Sight.sees, description="Exposure at which a pair must share a zone.")
    hidden: Share = Field(Sight.hidden, description="Exposure at which a pair must not.")
    outside: Annotated[Literal["wall", "open"], AnyCase] = Field(
        Sight.outside, description="What ground with no height is to a line of sight."
    )
    crack: Distance | None = Field(None, description="Narrower strips with no height don't block.")
    max_zones: Count | None = Field(None, description="The most zones on the board.")
    max_per_region: Count | None = Field(None, description="The most zones in one region.")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.hidden >= self.sees:
            cause = f"hidden ({self.hidden:g}) must be less than sees ({self.sees:g})"
            key = "hidden" if "hidden" in self.model_fields_set else "sees"
            raise mistake(cause, "lower the one or raise the other", key)
        return self


class PrintTable(Table):
    """How the board is printed."""

    width: Length | None = Field(None, description='The printed width of `size`, like "800mm".')
    paper: Paper = Field(
        Print.paper, description='A4 to A0, Letter, Legal, Tabloid, poster, or like "330x480mm".'
    )
    background: Annotated[Literal["fade", "full", "none"], AnyCase] = Field(
        Print.background, description="How much of the picture is printed."
    )
    pin: Length = Field(Print.pin, description="A pin this wide must fit in every region.")
    pins_per_team: Annotated[Count, Field(le=limits.PINS)] | None = Field(
        None, description="So many pins must fit in a team's spawn, and in each objective."
    )


class LintTable(Table):
    """Settings for `mapkit lint`."""

    ignore: Words = Field((), description="Rules that are not checked on this map.")


class HexTable(Table):
    """Makes the board a grid of hexes."""

    columns: Count | None = Field(None, description="Hexes across, named A, B, …")
    rows: Count | None = Field(None, description="Hexes down, numbered 1, 2, …")
    radius: Count | None = Field(None, description="Makes a hexagon, instead of columns and rows.")
    orientation: Annotated[Literal["flat", "pointy"], AnyCase] = Field(
        Hex.orientation, description="Whether a hex's top is an edge or a corner."
    )
    sight: Annotated[Literal["edge", "line"], AnyCase] = Field(
        Hex.sight, description="The rule for sight past Spires."
    )
    spires: HexNames = Field((), description="Hexes that block sight.")
    omit: HexNames = Field((), description="Hexes that are not on the board.")
    covered: HexNames = Field((), description="Spires whose hexes keep their entries, out of play.")

    @model_validator(mode="after")
    def _one_size(self) -> Self:
        given = (bool(self.columns), bool(self.rows), bool(self.radius))
        if given not in ((True, True, False), (False, False, True)):
            raise mistake("the grid's size is not clear", "give columns and rows, or only radius")
        return self


class PanelTable(Table):
    """A further picture with regions of its own: another storey, or a separate view."""

    name: str | None = Field(None, description="Its printed title. The default is the id.")
    picture: File | None = Field(None, description="Its screenshot, relative to this file.")
    storey: Storey | None = Field(
        None, description="1 lies over the main picture, and -1 under it. Absent: a separate view."
    )
    at: tuple[Pixels, Pixels] | None = Field(
        None, description="Where its picture's corner prints, in the main picture's pixels."
    )
    size: tuple[Extent, Extent] | None = Field(None, description="Width and height in pixels.")
    outside: Annotated[Literal["wall", "open"], AnyCase] | None = Field(
        None, description="What its ground with no height is to a line of sight."
    )
    heightmap: PanelHeightmapTable | None = None
    camera: CameraTable | None = None


class RegionTable(Table):
    """A place where a character can stand."""

    name: str | None = Field(None, description="What is printed. The default is the id.")
    shape: str | None = Field(None, description="A WKT POLYGON or MULTIPOLYGON, in pixels.")
    elevation: Elevation = Field(
        0, description="0, 1 (green) or 2 (yellow).", json_schema_extra={"enum": [0, 1, 2]}
    )
    zones: Annotated[tuple[Annotated[Whole, Field(ge=0, le=999_999)], ...], OneOrMany, AsSet] = (
        Field((), description="Regions that share a zone see each other.")
    )
    vision_loss: bool = Field(False, description="It sees no other region, and none sees it.")
    spawn: str | None = Field(None, description="The team that starts here.")
    tags: Words = Field((), description='Free words. "objective" marks the objective.')
    locked: Annotated[
        tuple[Annotated[Literal["elevation", "zones"], AnyCase], ...], OneOrMany, AsSet
    ] = Field((), description="What `derive` must leave alone.")
    over: Ids = Field((), description="The regions that this one is meant to cover.")
    label: tuple[Pixels, Pixels] | None = Field(None, description="Where its name is printed.")
    inset: tuple[Pixels, Pixels] | None = Field(None, description="Where a covered room prints.")
    ignore: Words = Field((), description="Lint rules that are not checked here.")
    panel: Id | None = Field(None, description=_ON_PANEL)
    place: str | None = Field(None, description="The WKT POINT or LINESTRING that it grew from.")


class BorderTable(Table):
    """The class of the border between two neighbours."""

    between: Between = Field(description="Two region ids.")
    crossing: Class = Field(Crossing.OPEN, description="Who may cross.")
    opaque: bool = Field(False, description="It is also an endless wall to sight.")
    apart: bool = Field(False, description="The two touch only in the picture's perspective.")
    locked: Annotated[tuple[Annotated[Literal["crossing"], AnyCase], ...], OneOrMany, AsSet] = (
        Field((), description="What `derive` must leave alone.")
    )


class LinkTable(Table):
    """A way between two regions that need not touch."""

    between: Between = Field(description="Two region ids.")
    crossing: Class = Field(Crossing.OPEN, description="Who may cross.")
    derived: bool = Field(False, description="`derive` made it, and may change or remove it.")
    at: tuple[Pixels, Pixels] | None = Field(None, description="Where its marks are printed.")


class WallTable(Table):
    """Something that stops sight."""

    shape: str = Field(description="A WKT LINESTRING or POLYGON, in pixels.")
    top: Number | None = Field(None, description="Its absolute height. The default is endless.")
    panel: Id | None = Field(None, description=_ON_PANEL)
    traced: bool = Field(False, description="It was read from the picture: tracing replaces it.")


class PitTable(Table):
    """Ground where nobody stands, and over which sight passes."""

    shape: str = Field(description="A WKT POLYGON, in pixels.")
    panel: Id | None = Field(None, description=_ON_PANEL)


class ExpectTable(Table):
    """A test of what one region sees. It outranks geometry."""

    from_: Id = Field(alias="from", description="A region id.")
    sees: Ids = Field((), description="The regions that it must see.")
    hidden: Ids = Field((), description="The regions that it must not see.")


class StageTable(Table):
    """A point to capture, or a stretch of a payload's road."""

    name: str | None = Field(None, description='What is printed. The default is like "Stage 1".')
    route: Ids = Field(description="One region: a point to capture. Several: a payload's road.")
    turns: Annotated[Whole, Field(ge=0, le=10_000)] = Field(
        Stage.turns, description="Added to the clock when the stage begins."
    )
    spawns: dict[str, Id] = Field(
        {}, description="A region for each team. The default is as in the stage before."
    )
    opens: Doors = Field((), description="Borders that become open once it is won.")

    @model_validator(mode="after")
    def _has_a_route(self) -> Self:
        if not self.route:
            raise mistake("the route is empty", "list a point to capture, or a road", "route")
        return self


class ModeTable(Table):
    """Makes the game an attack in stages."""

    attacker: str = Field(description="The team that must win every stage.")
    stages: tuple[StageTable, ...] = Field(description="The stages, in the order of play.")

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if not self.stages:
            raise mistake("the mode has no stages", "add a [[mode.stages]] table", "stages")
        if not self.stages[0].turns:
            cause = "the clock would start at 0"
            raise mistake(cause, "give the first stage some turns", "stages", 0, "turns")
        return self


class ZoneTable(Table):
    """A zone, under its number."""

    name: str = Field(description="What players call it. It follows the zone when renumbered.")


class MapFile(Table):
    """A mapkit board."""

    format: Whole = Field(description="The version of the file format.", ge=1, le=FORMAT)
    name: str | None = Field(None, description="The board's title.")
    credit: str | None = Field(None, description="Printed on the sheet.")
    picture: File | None = Field(None, description="The screenshot, relative to this file.")
    size: tuple[Extent, Extent] | None = Field(None, description="Width and height in pixels.")
    tolerance: Distance = Field(Map.tolerance, description="Narrower gaps count as a border.")
    ledges: bool = Field(
        False, description="With no heightmap, elevations and walls class borders."
    )
    hex: HexTable | None = None
    heightmap: HeightmapTable | None = None
    camera: CameraTable | None = None
    level: LevelTable | None = None
    sight: SightTable | None = None
    print: PrintTable | None = None
    lint: LintTable | None = None
    panels: dict[str, PanelTable] = Field({})
    regions: dict[str, RegionTable] = Field({})
    zones: dict[str, ZoneTable] = Field({})
    borders: tuple[BorderTable, ...] = ()
    links: tuple[LinkTable, ...] = ()
    walls: dict[str, WallTable] = Field({})
    pits: dict[str, PitTable] = Field({})
    expect: tuple[ExpectTable, ...] = ()
    mode: ModeTable | None = None
    teams: Teams = Field({})
    marks: Marks = Field({})
    house_rules: tuple[HouseRuleTable, ...] = ()
