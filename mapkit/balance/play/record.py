"""What is kept of a game. Each turn has the position that it began from.

So play can go on from any turn, on any later version of the map.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from shapely import Point

from mapkit.balance.bots.styles import DIRECT
from mapkit.balance.playthrough import Written
from mapkit.game.engine.position import Position
from mapkit.model import Map

Spot = tuple[str | None, float, float]
"""A panel, and a point on it."""


@dataclass(frozen=True)
class Deed:
    """A line of the log. `who` and `target` are fighters' numbers, and `why` explains a roll."""

    words: str
    kind: Literal["move", "hit", "miss", "help", "fall", "other"] = "other"
    who: int | None = None
    target: int | None = None
    start: str | None = None
    why: str = ""


@dataclass(frozen=True)
class Made:
    """A `choice` as `Playthrough` writes it, and the decision that was `asked`.

    One `by_hand` begins a person's click, which is what is taken back. `told` counts the turn's
    deeds before it.
    """

    choice: Any
    asked: str
    by_hand: bool
    told: int


@dataclass
class Turn:
    start: Position
    made: list[Made] = field(default_factory=list)
    deeds: list[Deed] = field(default_factory=list)


@dataclass
class Record:
    """`people` are the places in `teams` that no bot plays. `roster` is a name for the caller.

    The turns from the index `since` were played on the `edition` of the map and the roster.
    `spots` has a point in each region that anyone has stood in. `clicks` only ever rises.
    """

    people: tuple[int, ...]
    style: str = DIRECT
    seed: int = 0
    roster: str = ""
    edition: str = ""
    teams: list[str] = field(default_factory=list)
    since: int = 0
    clicks: int = 0
    turns: list[Turn] = field(default_factory=list)
    spots: dict[str, Spot] = field(default_factory=dict)


def spot_in(board: Map, region: str) -> Spot:
    found = board.regions[region]
    point = found.shape.representative_point()
    return found.panel, point.x, point.y


def find_heirs(spots: Mapping[str, Spot], board: Map) -> dict[str, str]:
    """For each region that has been renamed, merged or deleted, the one now nearest its place."""
    heirs = {}
    for id_, (panel, *point) in spots.items():
        if id_ not in board.regions:
            near = [region for region in board.regions.values() if region.panel == panel]
            if gaps := {region.id: region.shape.distance(Point(point)) for region in near}:
                heirs[id_] = min(gaps, key=gaps.__getitem__)
    return heirs


def move_position(position: Position, heirs: Mapping[str, str]) -> Position:
    fighters = (replace(f, region=heirs.get(f.region, f.region)) for f in position.fighters)
    return replace(position, fighters=tuple(fighters))


def move_choice(choice: Written, heirs: Mapping[str, str]) -> Written:
    if isinstance(choice, list):
        return [move_choice(part, heirs) for part in choice]
    return heirs.get(choice, choice) if isinstance(choice, str) else choice
