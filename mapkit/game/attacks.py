"""Whom a character can attack, and how elevation changes the hit-check."""

from dataclasses import dataclass

from mapkit.game.graph import Graph
from mapkit.game.paths import distances
from mapkit.game.sight import Sightlines


@dataclass(frozen=True)
class Target:
    distance: int
    modifier: int
    roll: bool = False


def hit_modifier(attacker: int, target: int) -> int:
    """The change to the hit-check between two elevations. A lower check is easier."""
    return target - attacker


def targets(graph: Graph, sight: Sightlines, start: str, reach: int | None) -> dict[str, Target]:
    """The regions in sight and within range of `start`, itself included, nearest first."""
    regions, rolls = graph.board.regions, sight.rolls(start)
    in_sight = sight.sees(start) | rolls | {start}
    here = regions[start].elevation
    return {
        region: Target(distance, hit_modifier(here, regions[region].elevation), region in rolls)
        for region, distance in distances(graph.shots, [start], reach).items()
        if region in in_sight
    }
