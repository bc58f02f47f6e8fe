"""The whole board."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.model.board_kind import BoardKind, HexKind
from mapkit.model.level import Level
from mapkit.model.parts import OBJECTIVE, Border, Expectation, Link, Pit, Region, Wall
from mapkit.model.settings import Camera, Heightmap, Hex, Lint, Panel, Print, Sight
from mapkit.model.stages import Mode
from mapkit.model.theme import HouseRule, Mark, Team


@dataclass(frozen=True)
class Map:
    """All that a map file says. Paths are absolute, and coordinates are picture pixels.

    It may hold a bow-tie or name a region that does not exist, or lint could not report them.
    On a hex board, `regions` has every hex that can be stood in, with its shape.
    """

    name: str | None = None
    credit: str | None = None
    picture: Path | None = None
    size: tuple[float, float] | None = None
    tolerance: float = 2.0
    hex: Hex | None = None
    heightmap: Heightmap | None = None
    sight: Sight = field(default_factory=Sight)
    print: Print = field(default_factory=Print)
    lint: Lint = field(default_factory=Lint)
    regions: Mapping[str, Region] = field(default_factory=dict)
    borders: tuple[Border, ...] = ()
    links: tuple[Link, ...] = ()
    walls: Mapping[str, Wall] = field(default_factory=dict)
    pits: Mapping[str, Pit] = field(default_factory=dict)
    expect: tuple[Expectation, ...] = ()
    panels: Mapping[str, Panel] = field(default_factory=dict)
    mode: Mode | None = None
    camera: Camera | None = None
    ledges: bool = False
    zone_names: Mapping[int, str] = field(default_factory=dict)
    """The file's `[zones.N]` tables: what players call a zone, by its number."""
    level: Level | None = None
    teams: Mapping[str, Team] = field(default_factory=dict)
    """Only those that have a name or a colour. `spawns` has every team."""
    marks: Mapping[str, Mark] = field(default_factory=dict)
    house_rules: tuple[HouseRule, ...] = ()

    @property
    def kind(self) -> BoardKind:
        return HexKind(self.hex) if self.hex else BoardKind()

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
        if self.mode and self.mode.stages:
            named = teams.keys() if len(teams) > 1 else self.mode.stages[0].spawns.keys()
            first = self.mode.stages[0].spawns.items()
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
