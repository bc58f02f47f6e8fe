"""A game in which one team attacks in stages: escort, assault, or a hybrid of the two."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BeforeValidator, Field

from mapkit.model.parts import Between
from mapkit.model.table import MapTable, mistake
from mapkit.model.values import Id, Ids, Whole

MOST_OVERTIME = 20
"""The most turns that are played after the clock has run out."""


def _one_or_many_pairs(value: object) -> object:
    is_one = isinstance(value, list) and any(isinstance(item, str) for item in value)
    return [value] if is_one else value


@dataclass(frozen=True)
class Stage(MapTable):
    """A point to capture, or a stretch of a payload's road."""

    route: Ids
    """One region: a point to capture. Several: a payload's road."""
    name: str | None = None
    """What is printed. The default is like "Stage 1"."""
    turns: Annotated[Whole, Field(ge=0, le=10_000)] = 12
    """Added to the clock when the stage begins."""
    spawns: Mapping[str, Id] = field(default_factory=dict)
    """A region for each team. The default is as in the stage before."""
    opens: Annotated[tuple[Between, ...], BeforeValidator(_one_or_many_pairs)] = ()
    """Borders that become open once it is won."""

    def check_keys(self, given: Collection[str]) -> None:
        if not self.route:
            raise mistake("the route is empty", "list a point to capture, or a road", "route")

    @property
    def is_point(self) -> bool:
        return len(self.route) == 1

    @property
    def regions(self) -> list[str]:
        """Every region id that it names."""
        doors = (id_ for two in self.opens for id_ in two)
        return list(dict.fromkeys((*self.route, *self.spawns.values(), *doors)))


@dataclass(frozen=True)
class Mode(MapTable):
    """Makes the game an attack in stages."""

    attacker: str
    """The team that must win every stage."""
    stages: tuple[Stage, ...]
    """The stages, in the order of play."""

    def check_keys(self, given: Collection[str]) -> None:
        if not self.stages:
            raise mistake("the mode has no stages", "add a [[mode.stages]] table", "stages")
        if not self.stages[0].turns:
            cause = "the clock would start at 0"
            raise mistake(cause, "give the first stage some turns", "stages", 0, "turns")

    @property
    def titles(self) -> list[str]:
        """What people call each stage."""
        return [stage.name or f"Stage {number}" for number, stage in enumerate(self.stages, 1)]
