"""A game in which one team attacks in stages: escort, assault, or a hybrid of the two."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mapkit.model.parts import Pair

MOST_OVERTIME = 20
"""The most turns that are played after the clock has run out."""


@dataclass(frozen=True)
class Stage:
    """A point to capture, if its `route` is one region, or else a payload's road.

    `turns` are added to the clock when it begins. `spawns` gives a region by team; a team that it
    leaves out spawns as in the stage before. The borders in `opens` become open once it is won.
    """

    route: tuple[str, ...]
    name: str | None = None
    turns: int = 12
    spawns: Mapping[str, str] = field(default_factory=dict)
    opens: tuple[Pair, ...] = ()

    @property
    def is_point(self) -> bool:
        return len(self.route) == 1

    @property
    def regions(self) -> list[str]:
        """Every region id that it names."""
        doors = (id_ for two in self.opens for id_ in two)
        return list(dict.fromkeys((*self.route, *self.spawns.values(), *doors)))


@dataclass(frozen=True)
class Mode:
    """The team that attacks, and the stages that it must win in order."""

    attacker: str
    stages: tuple[Stage, ...]

    @property
    def titles(self) -> list[str]:
        """What people call each stage."""
        return [stage.name or f"Stage {number}" for number, stage in enumerate(self.stages, 1)]
