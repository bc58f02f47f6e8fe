"""Whom a character can attack, and how elevation changes the hit-check."""

from dataclasses import dataclass

from mapkit.game.graph import Graph
from mapkit.game.paths import distances
from mapkit.game.sight import Sightlines
from mapkit.model import Map


@dataclass(frozen=True, slots=True)
class Target:
    distance: int
    modifier: int
    roll: bool = False


def hit_modifier(attacker: int, target: int) -> int:
    """The change to the hit-check between two elevations. A lower check is easier."""
    return target - attacker


def modifier_between(board: Map, attacker: str, target: str) -> int:
    """The change to the hit-check between two regions. Storeys count at most 2 either way."""
    return max(-2, min(2, hit_modifier(0, board.rise(attacker, target))))


def targets(graph: Graph, sight: Sightlines, start: str, reach: int | None) -> dict[str, Target]:
    """The regions in sight and within range of `start`, itself included, nearest first."""
    rolls = sight.rolls(start)
    in_sight = sight.sees(start) | rolls | {start}
    return {
        region: Target(distance, modifier_between(graph.board, start, region), region in rolls)
        for region, distance in distances(graph.shots, [start], reach).items()
        if region in in_sight
    }
