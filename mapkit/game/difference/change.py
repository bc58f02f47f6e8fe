"""One difference between two boards."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

Value = str | float | bool | None


class Kind(StrEnum):
    """Each is its name in JSON, and the heading that it is listed under, in this order."""

    heading: str

    def __new__(cls, name: str, heading: str = "") -> Self:
        kind = str.__new__(cls, name)
        kind._value_, kind.heading = name, heading or "Other rules"
        return kind

    REGION = "region", "Regions"
    STOREY = "storey", "Regions"
    ELEVATION = "elevation", "Regions"
    SPAWN = "spawn", "Regions"
    OBJECTIVE = "objective", "Regions"
    ATTACKER = "attacker", "Stages"
    STAGE = "stage", "Stages"
    ROUTE = "route", "Stages"
    CLOCK = "clock", "Stages"
    STAGE_SPAWN = "stage_spawn", "Stages"
    DOOR = "door", "Stages"
    MARK = "mark", "Marks"
    MARK_TEXT = "mark_text", "Marks"
    HOUSE_RULE = "house_rule", "House rules"
    PIT = "pit", "Pits"
    ROSTER = "roster", "Roster"
    FILE = "file", "Files"
    KEY = "key"
    MOVE = "move", "Movement"
    REACH = "reach", "Movement"
    RANGE = "range", "Range"
    SIGHT = "sight", "Sight"
    MODIFIER = "modifier", "Hit-checks"


@dataclass(frozen=True)
class Change:
    """One fact of play, before and after. It is the first region's view of any others.

    Regions have their ids on the new board, unless they are gone. Several ids in `old` or `new`
    have commas between them.
    """

    kind: Kind
    regions: tuple[str, ...]
    old: Value
    new: Value
    message: str = field(default="", compare=False)
    both_ways: bool = False


def show_value(value: Value) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return "not set" if value is None else f'"{value}"' if isinstance(value, str) else f"{value:g}"
