"""Who gets where first, in each stage of a game."""

from dataclasses import dataclass

from mapkit.api.maps import MapSource, working_on
from mapkit.balance.reach import StepCount, TeamReach
from mapkit.game.graph import Graph
from mapkit.game.stages import stages_in_play
from mapkit.model import Map


@dataclass(frozen=True)
class Race:
    """`steps` has each region's distance from each team's spawn."""

    spawns: dict[str, list[str]]
    steps: dict[str, dict[str, StepCount]]


def measure_races(map_file: MapSource) -> list[Race]:
    """One for each stage, from its spawns and through the doors open by then. Else just one."""
    with working_on(map_file) as document:
        board = document.board
    staged = [_measure_race(now.board, now.spawns) for now in stages_in_play(board)]
    return staged or [_measure_race(board, board.spawns)]


def _measure_race(board: Map, spawns: dict[str, list[str]]) -> Race:
    graph = Graph(board)
    reach = {team: TeamReach(graph, regions) for team, regions in spawns.items()}
    steps = {id_: {t: reach[t].to_nearest([id_]) for t in reach} for id_ in board.regions}
    return Race(spawns, steps)
