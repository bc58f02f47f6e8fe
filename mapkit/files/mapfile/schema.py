"""Every key of the map file, with the slips that are read as meant. Defaults are the model's."""

import math
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    WithJsonSchema,
    model_validator,
)

from mapkit.errors import MapkitError, did_you_mean
from mapkit.files.mapfile.theme import HouseRuleTable, Marks, Teams
from mapkit.files.toml.tables import AnyCase, Number, OneOrMany, Table, Whole, mistake
from mapkit.model import Crossing, Heightmap, Hex, Map, Print, Sight, Stage, limits, pair
from mapkit.model.lengths import parse_length
from mapkit.model.level import Level
from mapkit.model.papers import paper_name

FORMAT = 1
_ON_PANEL = "The panel that it is on. The default is the main picture."

_CROSSINGS = {word: crossing for crossing in Crossing for word in (crossing.value, crossing.colour)}


def _read_crossing(value: object) -> Crossing:
    word = str(value).strip().lower()
    if word not in _CROSSINGS:
        choices = 'it must be "open" (black), "climb" (blue) or "blocked" (red)'
        raise mistake(f'crossing cannot be "{value}"', did_you_mean(word, _CROSSINGS) or choices)
    return _CROSSINGS[word]


def _length(value: object) -> float:
    try:
        length = parse_length(str(value))
    except MapkitError as error:
        raise mistake(error.cause, error.hint) from None
    if length <= 0:
        raise mistake("a length cannot be zero", 'write it like "12mm"')
    return length


def _paper(value: str) -> str:
    try:
        return paper_name(value)
    except MapkitError as error:
        raise mistake(error.cause, error.hint) from None


def _path(value: str) -> str:
    if not value.strip():
        raise mistake("the path is empty", "name a file, or delete the line")
    if any(character < " " for character in value):
        cause = 'a backslash in this path was read as an escape, as it is in "double quotes"'
        raise mistake(cause, "use forward slashes, or 'single quotes'")
    return value.strip()


def _two_regions(value: tuple[str, str]) -> tuple[str, str]:
    if value[0] == value[1]:
        raise mistake(f'between names "{value[0]}" twice', "name two different regions")
    return pair(*value)


def _one_or_many_pairs(value: object) -> object:
    is_one = isinstance(value, list) and any(isinstance(item, str) for item in value)
    return [value] if is_one else value


def _require_rising(value: tuple[float, float]) -> tuple[float, float]:
    if value[0] >= value[1]:
        raise mistake("the first of the levels must be below the second", "put the lower first")
    return value


def _elevation(value: int) -> int:
    if value not in (0, 1, 2):
        raise mistake(f"elevation cannot be {value}", "it must be 0, 1 or 2")
    return value


def _storey(value: int) -> int:
    if value == 0:
        raise mistake("storey 0 is the main picture", "use 1 for the floor over it, or -1 under it")
    return value


def _at_commas(value: object) -> object:
    return [word for word in value.split(",") if word.strip()] if isinstance(value, str) else value


def _nan_is_absent(value: object) -> object:
    return None if isinstance(value, float) and math.isnan(value) else value


Pixels = Annotated[Number, Field(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Extent = Annotated[Number, Field(ge=0.01, le=limits.COORDINATE)]
Distance = Annotated[Number, Field(ge=0, le=limits.COORDINATE)]
Share = Annotated[Number, Field(ge=0, le=1)]
Count = Annotated[Whole, Field(ge=1)]
Id = Annotated[str, BeforeValidator(lambda v: str(v) if type(v) is int else v)]
Ids = Annotated[tuple[Id, ...], OneOrMany]
Words = Annotated[tuple[Annotated[str, AnyCase], ...], BeforeValidator(_at_commas)]
HexNames = Annotated[
    Ids, AfterValidator(lambda names: tuple(dict.fromkeys(n.strip().upper() for n in names)))
]
AsSet = AfterValidator(lambda items: tuple(sorted(set(items))))
File = Annotated[str, AfterValidator(_path)]
Length = Annotated[float, PlainValidator(_length), WithJsonSchema({"type": "string"})]
Between = Annotated[tuple[Id, Id], AfterValidator(_two_regions)]
Class = Annotated[
    Crossing, BeforeValidator(_read_crossing), WithJsonSchema({"enum": [*_CROSSINGS]})
]


class HeightmapTable(Table):
    """The heights under the picture."""

    file: File = Field(description="The heightmap, relative to this file.")
    scale: Number = Field(Heightmap.scale, description="height = offset + scale * sample")
    offset: Number = Field(Heightmap.offset, description="height = offset + scale * sample")
    nodata: Annotated[Number | None, BeforeValidator(_nan_is_absent)] = Field(
        None, description="The sample value that means no ground."
    )
    levels: Annotated[tuple[Number, Number], AfterValidator(_require_rising)] | None = Field(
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
    paper: Annotated[str, AfterValidator(_paper)] = Field(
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
    storey: Annotated[Whole, Field(ge=-99, le=99), AfterValidator(_storey)] | None = Field(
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
    elevation: Annotated[Whole, AfterValidator(_elevation)] = Field(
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
    opens: Annotated[tuple[Between, ...], BeforeValidator(_one_or_many_pairs)] = Field(
        (), description="Borders that become open once it is won."
    )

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
