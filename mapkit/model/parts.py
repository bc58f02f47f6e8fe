"""The things on a board: regions, borders, links, walls, pits and expectations."""

import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from mapkit.errors import did_you_mean
from mapkit.geometry.shapes import Area
from mapkit.model.look import Floor, PitLook, WallLook
from mapkit.model.table import MapTable, OwnId, Written, mistake
from mapkit.model.values import (
    AnyCase,
    AsSet,
    Elevation,
    Id,
    Ids,
    Number,
    OneOrMany,
    Position,
    Words,
    ZoneNumber,
)
from mapkit.model.wkt import AREAS, LINES, PLACES, parse_shape

OBJECTIVE = "objective"
"""The tag of a region that the teams fight over."""

Pair = tuple[str, str]
"""Two region ids. As a key it is always sorted: make it with `pair`."""


def pair(a: str, b: str) -> Pair:
    return (a, b) if a <= b else (b, a)


def id_from(name: str, taken: Container[str] = ()) -> str:
    """The id for a name: lower case, `_` for all but letters and digits, numbered if taken."""
    stem = re.sub(r"\W", "_", unicodedata.normalize("NFC", name).strip().lower()) or "region"
    chosen, number = stem, 1
    while chosen in taken:
        number += 1
        chosen = f"{stem}_{number}"
    return chosen


class Crossing(StrEnum):
    """Who may cross a border."""

    OPEN = "open"
    CLIMB = "climb"
    BLOCKED = "blocked"

    @property
    def colour(self) -> str:
        """The colour that it prints in, which is what designers call it."""
        return {"open": "black", "climb": "blue", "blocked": "red"}[self]


_CROSSINGS = {word: crossing for crossing in Crossing for word in (crossing.value, crossing.colour)}


def _read_crossing(value: object) -> Crossing:
    word = str(value).strip().lower()
    if word not in _CROSSINGS:
        choices = 'it must be "open" (black), "climb" (blue) or "blocked" (red)'
        raise mistake(f'crossing cannot be "{value}"', did_you_mean(word, _CROSSINGS) or choices)
    return _CROSSINGS[word]


def _two_regions(value: Pair) -> Pair:
    if value[0] == value[1]:
        raise mistake(f'between names "{value[0]}" twice', "name two different regions")
    return pair(*value)


Between = Annotated[tuple[Id, Id], AfterValidator(_two_regions)]
CrossingWord = Annotated[
    Crossing, BeforeValidator(_read_crossing), WithJsonSchema({"enum": [*_CROSSINGS]})
]
Outline = Annotated[Area, Written(str, partial(parse_shape, kinds=AREAS))]
LinesOrOutline = Annotated[BaseGeometry, Written(str, partial(parse_shape, kinds=LINES + AREAS))]
Line = Annotated[BaseGeometry, Written(str, partial(parse_shape, kinds=LINES[:1]))]
PointOrLine = Annotated[BaseGeometry, Written(str, partial(parse_shape, kinds=PLACES))]
RegionLock = Annotated[str, Written(Literal["elevation", "zones"], str), AnyCase]
BorderLock = Annotated[str, Written(Literal["crossing"], str), AnyCase]


@dataclass(frozen=True)
class Region(MapTable):
    """A place where a character can stand.

    Its shape may be invalid: lint reports that. A hex's table has none, as the grid gives it.
    """

    id: OwnId
    shape: Annotated[Outline, Field(default_factory=Polygon)]
    """A WKT POLYGON or MULTIPOLYGON, in pixels."""
    name: str | None = None
    """What is printed. The default is the id."""
    elevation: Elevation = 0
    """0, 1 (green) or 2 (yellow)."""
    zones: Annotated[tuple[ZoneNumber, ...], OneOrMany, AsSet] = ()
    """Regions that share a zone see each other."""
    vision_loss: bool = False
    """It sees no other region, and none sees it."""
    spawn: str | None = None
    """The team that starts here."""
    tags: Words = ()
    """Free words. "objective" marks the objective."""
    locked: Annotated[tuple[RegionLock, ...], OneOrMany, AsSet] = ()
    """What `derive` must leave alone."""
    over: Ids = ()
    """The regions that this one is meant to cover."""
    label: Position | None = None
    """Where its name is printed."""
    inset: Position | None = None
    """Where a covered room prints."""
    ignore: Words = ()
    """Lint rules that are not checked here."""
    panel: Id | None = None
    """The panel that it is on. The default is the main picture."""
    place: PointOrLine | None = None
    """The WKT POINT or LINESTRING that it grew from."""
    floor: Annotated[Floor | None, AnyCase] = None
    """What it is painted as. The default comes from the theme and the elevation."""

    @property
    def title(self) -> str:
        """What people call it."""
        return self.name or self.id


@dataclass(frozen=True)
class Border(MapTable):
    """The class of the border between two neighbours."""

    between: Between
    """Two region ids."""
    crossing: CrossingWord = Crossing.OPEN
    """Who may cross."""
    opaque: bool = False
    """It is also an endless wall to sight."""
    apart: bool = False
    """The two touch only in the picture's perspective."""
    locked: Annotated[tuple[BorderLock, ...], OneOrMany, AsSet] = ()
    """What `derive` must leave alone."""
    guessed: Literal["door", "ramp"] | None = None
    """Tracing opened it so that nothing was cut off. A match that shows another way shuts it."""


@dataclass(frozen=True)
class Link(MapTable):
    """A way between two regions that need not touch, such as a tunnel or a stair."""

    between: Between
    """Two region ids."""
    crossing: CrossingWord = Crossing.OPEN
    """Who may cross."""
    derived: bool = False
    """`derive` made it, and may change or remove it."""
    at: Position | None = None
    """Where its marks are printed."""
    under: Line | None = None
    """An underpass: a WKT LINESTRING from one region to the other. Sight passes along it."""
    far_at: Position | None = None
    """Between two views: its mark on the view whose id sorts last. `at` is on the other."""


@dataclass(frozen=True)
class Wall(MapTable):
    """Something that stops sight."""

    id: OwnId
    shape: LinesOrOutline
    """A WKT LINESTRING or POLYGON, in pixels."""
    top: Number | None = None
    """Its absolute height. The default is endless."""
    panel: Id | None = None
    """The panel that it is on. The default is the main picture."""
    traced: bool = False
    """It was read from the picture: tracing replaces it."""
    see_through: bool = False
    """A window: it stops walkers, but not sight."""
    look: Annotated[WallLook | None, AnyCase] = None
    """What it is painted as. The default comes from the theme."""


@dataclass(frozen=True)
class Pit(MapTable):
    """Ground where nobody stands, and over which sight passes."""

    id: OwnId
    shape: Outline
    """A WKT POLYGON, in pixels."""
    panel: Id | None = None
    """The panel that it is on. The default is the main picture."""
    look: Annotated[PitLook | None, AnyCase] = None
    """What it is painted as. The default comes from the theme."""
    lethal: bool = False
    """A push or a pull may end in it, from a region that it touches."""


@dataclass(frozen=True)
class Expectation(MapTable):
    """A test of what one region sees. It outranks geometry."""

    from_: Annotated[Id, Field(alias="from")]
    """A region id."""
    sees: Ids = ()
    """The regions that it must see."""
    hidden: Ids = ()
    """The regions that it must not see."""
