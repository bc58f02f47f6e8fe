"""The map file's tables of settings. None means "absent: use the default that depends on more"."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field
from shapely import Polygon

from mapkit.model import limits
from mapkit.model.clues import Clue
from mapkit.model.parts import Region
from mapkit.model.table import MapTable, OwnId, Written, mistake
from mapkit.model.values import (
    AnyCase,
    Count,
    Distance,
    Extent,
    File,
    HeightCuts,
    HexNames,
    Length,
    NoData,
    Number,
    OneOrMany,
    Outside,
    Paper,
    Pixels,
    Position,
    Share,
    Storey,
    TwoPositions,
    Words,
)

Anchor = TwoPositions
"""One place, as picture x, y and heightmap x, y."""


def _check_heightmap(table: "Heightmap | PanelHeightmap") -> None:
    if len(table.anchors or ()) == 1:
        raise mistake("one anchor cannot line up a heightmap", "give two or more", "anchors")
    if table.scale == 0:
        raise mistake("a scale of 0 makes every height the same", "the default is 1", "scale")


@dataclass(frozen=True)
class Heightmap(MapTable):
    """The heights under the picture."""

    file: File
    """The heightmap, relative to this file."""
    scale: Number = 1.0
    """height = offset + scale * sample"""
    offset: Number = 0.0
    """height = offset + scale * sample"""
    nodata: NoData = None
    """The sample value that means no ground."""
    levels: HeightCuts | None = None
    """The heights at which elevations 1 and 2 begin."""
    step: Distance | None = None
    """The highest ledge that anyone can walk up."""
    anchors: tuple[Anchor, ...] = ()
    """Matching points: picture x, y, heightmap x, y."""

    def check_keys(self, given: Collection[str]) -> None:
        _check_heightmap(self)


@dataclass(frozen=True)
class PanelHeightmap(MapTable):
    """The heights under a panel. A key that is absent is the main heightmap's."""

    file: File | None = None
    scale: Number | None = None
    offset: Number | None = None
    nodata: NoData = None
    levels: HeightCuts | None = None
    step: Distance | None = None
    anchors: tuple[Anchor, ...] | None = None

    def check_keys(self, given: Collection[str]) -> None:
        _check_heightmap(self)


@dataclass(frozen=True)
class Camera(MapTable):
    """How a perspective still sees the level.

    It may be faulty: lint reports that.
    """

    ground: tuple[Position, ...]
    """The corners of any rectangle at elevation 0, clockwise."""
    uprights: tuple[TwoPositions, ...]
    """Two or more: a foot's x and y, then those of the point one elevation above."""
    middle_row: TwoPositions | None = None
    """The ends of the screenshot's middle row. A crop or a turn writes it."""
    box_height: Annotated[int, Field(ge=1, le=2)] = 1
    """How many elevations high the editor draws its wire box. The fit does not depend on it."""


@dataclass(frozen=True)
class CameraBox(MapTable):
    """The editor's wire box, while it gives no camera."""

    corners: tuple[tuple[Annotated[int, Field(ge=0, le=7)], Pixels, Pixels], ...] = ()
    """Those that are placed: a number, x and y. The feet are 0 to 3, and their tops 4 to 7."""
    uprights: Annotated[tuple[TwoPositions, ...], Field(max_length=limits.UPRIGHTS - 4)] = ()
    """Any further ones, as in `[camera]`."""
    height: Annotated[int, Field(ge=1, le=2)] = 1
    """How many elevations high it is."""


@dataclass(frozen=True)
class Matches(MapTable):
    """Real matches that were played on the level, and where they lie on the picture.

    They count as evidence once two anchors line them up.
    """

    files: Annotated[tuple[File, ...], OneOrMany, Field(min_length=1, max_length=limits.MATCHES)]
    """The matches, as CSV files relative to this file."""
    anchors: Annotated[tuple[Anchor, ...], Field(max_length=limits.MATCH_ANCHORS)] = ()
    """Matching points: picture x, y, and the game's x, z."""
    levels: HeightCuts | None = None
    """The game's heights at which elevations 1 and 2 begin. Absent: picked from the matches."""

    @property
    def is_lined_up(self) -> bool:
        return len(self.anchors) > 1

    def check_keys(self, given: Collection[str]) -> None:
        for start, where in ((0, "on the picture"), (2, "in the game")):
            places = {(round(a[start], 1), round(a[start + 1], 1)) for a in self.anchors}
            if len(places) < len(self.anchors):
                cause = f"two anchors are at the same place {where}"
                raise mistake(cause, "give places that are far apart", "anchors")


@dataclass(frozen=True)
class Panel(MapTable):
    """A further picture with regions of its own: another storey, or a separate view.

    A storey has the main picture's coordinates, and a separate view has its own.
    """

    id: OwnId
    name: str | None = None
    """Its printed title. The default is the id."""
    picture: File | None = None
    """Its screenshot, relative to this file."""
    storey: Storey | None = None
    """1 lies over the main picture, and -1 under it. Absent: a separate view."""
    at: Position | None = None
    """Where its picture's corner prints, in the main picture's pixels."""
    size: tuple[Extent, Extent] | None = None
    """Width and height in pixels."""
    outside: Outside | None = None
    """What its ground with no height is to a line of sight."""
    heightmap: PanelHeightmap | None = None
    camera: Camera | None = None
    matches: Matches | None = None
    clues: tuple[Clue, ...] = ()
    camera_box: CameraBox | None = None

    @property
    def title(self) -> str:
        """What people call it."""
        return self.name or self.id


@dataclass(frozen=True)
class Sight(MapTable):
    """How zones are derived.

    Read `from_` as `Map.sight_from`, which knows its default.
    """

    from_: Annotated[Literal["geometry", "zones"] | None, AnyCase, Field(alias="from")] = None
    """Whether geometry or the zones say who sees whom."""
    eye: Distance | None = None
    """Eye height above the floor."""
    sees: Share = 0.35
    """Exposure at which a pair must share a zone."""
    hidden: Share = 0.15
    """Exposure at which a pair must not."""
    outside: Outside = "wall"
    """What ground with no height is to a line of sight."""
    crack: Distance | None = None
    """Narrower strips with no height don't block."""
    max_zones: Count | None = None
    """The most zones on the board."""
    max_per_region: Count | None = None
    """The most zones in one region."""

    def check_keys(self, given: Collection[str]) -> None:
        if self.hidden >= self.sees:
            cause = f"hidden ({self.hidden:g}) must be less than sees ({self.sees:g})"
            key = "hidden" if "hidden" in given else "sees"
            raise mistake(cause, "lower the one or raise the other", key)


@dataclass(frozen=True)
class Print(MapTable):
    """How the board is printed."""

    width: Length | None = None
    """The printed width of `size`, like "800mm"."""
    paper: Paper = "A4"
    """A4 to A0, Letter, Legal, Tabloid, poster, or like "330x480mm"."""
    background: Annotated[Literal["fade", "full", "none"], AnyCase] = "fade"
    """How much of the picture is printed."""
    pin: Length = 12.0
    """A pin this wide must fit in every region."""
    pins_per_team: Annotated[Count, Field(le=limits.PINS)] | None = None
    """So many pins must fit in a team's spawn, and in each objective."""
    kit: bool = False
    """Print the cards, pieces and score sheet with the board."""
    font: File | None = None
    """A .ttf or .otf file for letters that mapkit's own fonts lack."""


@dataclass(frozen=True)
class Lint(MapTable):
    """Settings for `mapkit lint`."""

    ignore: Words = ()
    """Rules that are not checked on this map."""


_BY_NAME = Written(
    HexNames,
    read=lambda names: tuple(Region(name, Polygon()) for name in names),
    write=lambda hexes: [one.id for one in hexes],
)


@dataclass(frozen=True)
class Hex(MapTable):
    """Makes the board a grid of hexes.

    Each of `covered` is a hex as it was before a Spire was put on it, without its shape.
    """

    columns: Count | None = None
    """Hexes across, named A, B, …"""
    rows: Count | None = None
    """Hexes down, numbered 1, 2, …"""
    radius: Count | None = None
    """Makes a hexagon, instead of columns and rows."""
    orientation: Annotated[Literal["flat", "pointy"], AnyCase] = "flat"
    """Whether a hex's top is an edge or a corner."""
    sight: Annotated[Literal["edge", "line"], AnyCase] = "edge"
    """The rule for sight past Spires."""
    spires: HexNames = ()
    """Hexes that block sight."""
    omit: HexNames = ()
    """Hexes that are not on the board."""
    covered: Annotated[tuple[Region, ...], _BY_NAME] = ()
    """Spires whose hexes keep their entries, out of play."""

    def check_keys(self, given: Collection[str]) -> None:
        sizes = (bool(self.columns), bool(self.rows), bool(self.radius))
        if sizes not in ((True, True, False), (False, False, True)):
            raise mistake("the grid's size is not clear", "give columns and rows, or only radius")
