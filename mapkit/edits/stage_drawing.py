"""Drawing stages a click at a time. A stage is given by its number, from 1."""

from dataclasses import replace
from typing import Any

from mapkit.edits.stages import set_stages
from mapkit.errors import MapkitError
from mapkit.game.graph import Graph
from mapkit.game.paths import route
from mapkit.game.stages import StageInPlay, stages_in_play
from mapkit.model import Crossing, Map, Pair, Stage, pair


def add_stage(board: Map, region: str, *, road: bool) -> Map:
    """Add a last stage: a point, or a road to the region from where the stage before it ends."""
    stages = board.stages
    if not (road and stages and stages[-1].route[-1] in board.regions):
        return set_stages(board, [*stages, Stage((region,))])
    board = set_stages(board, [*stages, Stage(stages[-1].route[-1:])])
    return extend_route(board, len(stages) + 1, region)


def extend_route(board: Map, number: int, region: str) -> Map:
    """Lead a route on to a region, by the shortest walk from its end."""
    now, goal = _stage(board, number), board.region(region)
    end = board.region(now.stage.route[-1])
    way = route(Graph(now.board).walks, end.id, goal.id)
    if way is None:
        cause = f'in this stage, a walker cannot get from "{end.title}" to "{goal.title}"'
        raise MapkitError(cause, "make a border black, or have an earlier stage open it")
    return change_stage(board, number, route=(*now.stage.route, *way[1:]))


def shorten_route(board: Map, number: int, region: str) -> Map:
    """End a road at one of its regions. If it ends there already, take that region off."""
    road = _stage(board, number).stage.route
    if region not in road:
        raise MapkitError(f'"{board.region(region).title}" is not on this route')
    kept = road[:-1] if region == road[-1] else road[: road.index(region) + 1]
    return change_stage(board, number, route=kept) if kept else delete_stage(board, number)


def toggle_stage_spawn(board: Map, number: int, team: str, region: str) -> Map:
    """Move a team's spawn for a stage, or leave it as in the stage before if it is there now."""
    spawns = dict(_stage(board, number).stage.spawns)
    if spawns.pop(team, None) != region:
        spawns[team] = region
    return change_stage(board, number, spawns=dict(sorted(spawns.items())))


def toggle_door(board: Map, number: int, between: Pair) -> Map:
    """Have a stage open a border or a link, or no longer."""
    now, door = _stage(board, number), pair(*between)
    others = tuple(two for two in now.stage.opens if two != door)
    if others != now.stage.opens:
        return change_stage(board, number, opens=others)
    edges = [edge for edge in Graph(now.board).edges if edge.between == door and not edge.apart]
    if not edges:
        raise MapkitError("these two are not neighbours", "choose a red or blue border, or link")
    if any(edge.crossing is Crossing.OPEN for edge in edges):
        raise MapkitError("this way is open already", "make it red first, to shut it until then")
    return change_stage(board, number, opens=(*others, door))


def change_stage(board: Map, number: int, **keys: Any) -> Map:
    changed = replace(_stage(board, number).stage, **keys)
    stages = stages_in_play(board)
    return set_stages(board, [changed if now.number == number else now.stage for now in stages])


def delete_stage(board: Map, number: int) -> Map:
    gone = _stage(board, number)
    return set_stages(board, [s.stage for s in stages_in_play(board) if s.number != gone.number])


def _stage(board: Map, number: int) -> StageInPlay:
    stages = stages_in_play(board)
    if not 0 < number <= len(stages):
        raise MapkitError(f"there is no stage {number}", "add one first")
    return stages[number - 1]
