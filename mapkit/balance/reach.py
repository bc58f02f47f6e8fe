"""How far a team has to go."""

from collections.abc import Sequence
from dataclasses import dataclass

from mapkit.game.graph import Graph
from mapkit.game.paths import distances


@dataclass(frozen=True)
class StepCount:
    """None where there is no way."""

    walker: int | None
    climber: int | None


class TeamReach:
    """The steps from some spawns to every region."""

    def __init__(self, graph: Graph, spawns: Sequence[str]) -> None:
        self._steps = distances(graph.walks, spawns), distances(graph.climbs, spawns)

    def to_nearest(self, goals: Sequence[str]) -> StepCount:
        return StepCount(
            *(min((found[g] for g in goals if g in found), default=None) for found in self._steps)
        )
