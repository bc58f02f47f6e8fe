"""The whole board."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.model.board_kind import BoardKind, HexKind
from mapkit.model.clues import Clue
from mapkit.model.ground_kind import GroundKind
from mapkit.model.level import Level
from mapkit.model.look import Look
from mapkit.model.parts import OBJECTIVE, Border, Expectation, Link, Pit, Region, Wall
from mapkit.model.settings import (
    Camera,
    CameraBox,
    Heightmap,
    Hex,
    Lint,
    Matches,
    Panel,
    Print,
    Sight,
)
from mapkit.model.stages import Mode, Stage
from mapkit.model.symmetry import Symmetry
from mapkit.model.table import ById, MapTable, Written, mistake
from mapkit.model.theme import HouseRule, Mark, Marks, Team, Teams
from mapkit.model.values import Distance, Extent, File


@dataclass(frozen=True)
class Zone(MapTable):
    """A zone, under its number."""

    name: str
    """What players call it. It follows the zone when renumbered."""


def _read_zone_names(zones: dict[str, Zone]) -> dict[int, str]:
    for key in zones:
        if not re.fullmatch(r"0|[1-9][0-9]{0,5}", key):
            hint = 'write its number, like [zones.4], and under that name = "South"'
            raise mistake(f'"{key}" is not the number of a zone', hint, key)
    return {int(key): zone.name for key, zone in zones.items() if zone.name.strip()}


_AS_ZONE_TABLES = Written(
    dict[str, Zone],
    read=_read_zone_names,
    write=lambda names: {str(number): Zone(name) for number, name in names.items()},
)


@dataclass(frozen=True)
class Map(MapTable):
    """All that a map file says. Paths are absolute, and coordinates are picture pixels.

    It may hold a bow-tie or name a region that does not exist, or lint could not report them.
    On a hex board, `regions` has every hex that can be stood in, with its shape.
    `teams` has only those with a name or a colour, and `spawns` has every team.
    """

    name: str | None = None
    """The board's title."""
    credit: str | None = None
    """Printed on the sheet."""
    picture: File | None = None
    """The screenshot, relative to this file."""
    size: tuple[Extent, Extent] | None = None
    """Width and height in pixels."""
    tolerance: Distance = 2.0
    """Narrower gaps count as a border."""
    hex: Hex | None = None
    heightmap: Heightmap | None = None
    sight: Sight = field(default_factory=Sight)
    print: Print = field(default_factory=Print)
    lint: Lint = field(default_factory=Lint)
    regions: ById[Region] = field(default_factory=dict)
    borders: tuple[Border, ...] = ()
    links: tuple[Link, ...] = ()
    walls: ById[Wall] = field(default_factory=dict)
    pits: ById[Pit] = field(default_factory=dict)
    expect: tuple[Expectation, ...] = ()
    panels: ById[Panel] = field(default_factory=dict)
    mode: Mode | None = None
    camera: Camera | None = None
    ledges: bool = False
    """With no heightmap, elevations and walls class borders."""
    zone_names: Annotated[Mapping[int, str], _AS_ZONE_TABLES, Field(alias="zones")] = field(
        default_factory=dict
    )
    """What players call each zone, by its number."""
    level: Level | None = None
    teams: Teams = field(default_factory=dict)
    marks: Marks = field(default_factory=dict)
    house_rules: tuple[HouseRule, ...] = ()
    matches: Matches | None = None
    clues: tuple[Clue, ...] = ()
    symmetry: Symmetry | None = None
    look: Look = field(default_factory=Look)
    picture_name: str | None = None
    """What players call the main picture, on a board with panels."""
    roster: File | None = None
    """The roster that is played and printed, relative to this file."""
    camera_box: CameraBox | None = None

    @property
    def kind(self) -> BoardKind:
        return HexKind(self.hex) if self.hex else BoardKind()

    @property
    def ground(self) -> GroundKind:
        """The main picture's strongest evidence. For a panel's, ask its `panel_map`."""
        if self.level and not self.hex:
            return GroundKind.LEVEL
        if self.heightmap:
            return GroundKind.HEIGHTMAP
        return GroundKind.CAMERA if self.camera and not self.hex else GroundKind.PAINTED

    @property
    def stages(self) -> tuple[Stage, ...]:
        """What the attacker must win, in order. There are none in a fight over objectives."""
        return self.mode.stages if self.mode else ()

    @property
    def attacker(self) -> str | None:
        return self.mode.attacker if self.mode else None

    @property
    def sight_from(self) -> Literal["geometry", "zones"]:
        """Where sight comes from. Zones that nobody derived were numbered by hand."""
        by_hand = any(region.zones for region in self.regions.values())
        return self.sight.from_ or ("zones" if by_hand else "geometry")

    @property
    def zones(self) -> dict[int, list[str]]:
        """The regions that list each zone, by rising zone number."""
        members: dict[int, list[str]] = {}
        for region in self.regions.values():
            for zone in region.zones:
                members.setdefault(zone, []).append(region.id)
        return dict(sorted(members.items()))

    @property
    def spawns(self) -> dict[str, list[str]]:
        """Where each team starts, by its name in alphabetical order. A first stage has its say."""
        teams: dict[str, list[str]] = {}
        for region in self.regions.values():
            if region.spawn:
                teams.setdefault(region.spawn, []).append(region.id)
        if self.stages:
            named = teams.keys() if len(teams) > 1 else self.stages[0].spawns.keys()
            first = self.stages[0].spawns.items()
            teams |= {team: [id_] for team, id_ in first if team in named and id_ in self.regions}
        return dict(sorted(teams.items()))

    @property
    def objectives(self) -> list[str]:
        """The regions that the teams fight over. They play no part in a game of stages."""
        if self.mode:
            return []
        return [region.id for region in self.regions.values() if OBJECTIVE in region.tags]

    def team_title(self, team: str) -> str:
        """What people call a team. If another goes by that too, its id is added."""
        name = self.teams[team].name if team in self.teams else None
        others = (self.teams.get(id_, Team(id_)) for id_ in self.spawns if name and id_ != team)
        is_shared = any(
            (one.name or one.id).casefold() == (name or "").casefold() for one in others
        )
        return f"{name} ({team})" if is_shared else name or team

    @property
    def team_names(self) -> dict[str, str] | None:
        """What each team is called, by its id. None if no team has a name."""
        names = {team: self.team_title(team) for team in self.spawns}
        return names if any(team != name for team, name in names.items()) else None

    def marks_in(self, region: Region) -> list[Mark]:
        """The marks that a region's tags give it."""
        return [mark for tag, mark in self.marks.items() if tag in region.tags]

    @property
    def marks_in_use(self) -> list[Mark]:
        tags = {tag for region in self.regions.values() for tag in region.tags}
        return [mark for tag, mark in self.marks.items() if tag in tags]

    def stacked(self, a: str, b: str) -> bool:
        """Whether one of two regions is marked as `over` the other."""
        return a in self.regions[b].over or b in self.regions[a].over

    def storey(self, panel: str | None) -> int | None:
        """A panel's storey: 0 for the main picture, and None for a separate view."""
        if panel is None:
            return 0
        return self.panels[panel].storey if panel in self.panels else None

    def in_line(self, a: str, b: str) -> bool:
        """Whether two regions have the same coordinates, as those on two views have not."""
        panels = {self.regions[a].panel, self.regions[b].panel}
        return len(panels) == 1 or None not in map(self.storey, panels)

    def rise(self, a: str, b: str) -> int:
        """How far above region `a` region `b` is: in storeys if those differ, else in elevation."""
        here, there = self.regions[a], self.regions[b]
        if here.panel != there.panel:
            low, high = self.storey(here.panel), self.storey(there.panel)
            if low is not None and high is not None and low != high:
                return high - low
        return there.elevation - here.elevation

    def region(self, word: str) -> Region:
        """The region that a person means: by id, else by id or name in any letter case."""
        if word in self.regions:
            return self.regions[word]
        wanted = word.strip().casefold()
        found = [r for r in self.regions.values() if r.id.casefold() == wanted]
        found = found or [r for r in self.regions.values() if r.title.casefold() == wanted]
        if len(found) == 1:
            return found[0]
        if found:
            ids = listed((region.id for region in found), joiner="or")
            raise MapkitError(f'more than one region is called "{word}"', f"use an id: {ids}")
        if word.strip().upper() in self.kind.spires:
            raise MapkitError(f"{word} is a Spire, where nobody stands", "name another hex")
        hint = did_you_mean(word, self.regions) or f"the map has {listed(self.regions) or 'none'}"
        raise MapkitError(f'there is no region "{word}"', hint)
