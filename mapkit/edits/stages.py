"""Setting a map's stages, and keeping them true as regions are renamed, cut, merged and deleted."""

import heapq
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from mapkit.errors import MapkitError, counted, listed
from mapkit.game.graph import Graph, Steps
from mapkit.game.stages import doors_of, open_doors
from mapkit.model import Map, Mode, Stage, pair

_NO_WAY = 1000
"""The cost, in steps, of joining two pieces that no walker can go between."""


def set_stages(board: Map, stages: Iterable[Stage], attacker: str | None = None) -> Map:
    """Give the map these stages. With none, the teams fight over objectives again.

    The `attacker` stays as it is if not given. At first it is the first team by name.
    """
    stages = tuple(_with_ids(board, stage) for stage in stages)
    if not stages:
        return replace(board, mode=None)
    if not stages[0].turns:
        raise MapkitError("the clock would start at 0", "give the first stage some turns")
    attacker = attacker or board.attacker or next(iter(board.spawns), "attack")
    return replace(board, mode=Mode(attacker, stages))


def _with_ids(board: Map, stage: Stage) -> Stage:
    """A region may be given by its name. One that the map's stages name already may be missing."""
    named = {id_ for old in board.stages for id_ in old.regions}

    def id_of(word: str) -> str:
        return word if word in named else board.region(word).id

    route = [stage.route] if isinstance(stage.route, str) else stage.route
    if not route:
        raise MapkitError("a stage's route is empty", "give it a point to capture, or a road")
    if stage.turns < 0:
        raise MapkitError("a stage cannot take turns off the clock", "give it 0 turns or more")
    return replace(
        stage,
        route=tuple(map(id_of, route)),
        spawns={team: id_of(word) for team, word in stage.spawns.items()},
        opens=tuple(pair(id_of(a), id_of(b)) for a, b in stage.opens),
    )


def redirect_stages(mode: Mode | None, heirs: Mapping[str, Iterable[str]]) -> Mode | None:
    """Name each region's first heir in its place. A stage that is left with no route goes.

    If that would start the clock at 0, the stage that is now first takes over the first's turns.
    """
    if mode is None:
        return None
    first = {id_: next(iter(others), None) for id_, others in heirs.items()}

    def after(ids: Iterable[str]) -> list[str]:
        return [heir for id_ in ids if (heir := first.get(id_, id_)) is not None]

    stages = []
    for stage in mode.stages:
        route = tuple(id_ for id_, _ in groupby(after(stage.route)))
        spawns = {team: heir for team, id_ in stage.spawns.items() for heir in after([id_])}
        doors = dict.fromkeys(pair(*two) for two in map(after, stage.opens) if len(set(two)) == 2)
        if route:
            stages.append(replace(stage, route=route, spawns=spawns, opens=tuple(doors)))
    if stages and not stages[0].turns:
        stages[0] = replace(stages[0], turns=mode.stages[0].turns)
    return replace(mode, stages=tuple(stages)) if stages else None


def route_through_pieces(board: Map, pieces: Mapping[str, Sequence[str]]) -> Map:
    """After a cut, lead each road through the fewest pieces, and keep each door on its border.

    Points, spawns and the ends of a road stay with the piece that keeps the id.
    """
    mode = board.mode
    if mode is None or not any(pieces.keys() & stage.regions for stage in mode.stages):
        return board
    joined = {edge.between for edge in Graph(board).edges}
    stages = []
    for stage in mode.stages:
        doors = []
        for a, b in stage.opens:
            twos = (pair(x, y) for x in pieces.get(a, [a]) for y in pieces.get(b, [b]))
            doors += [two for two in twos if two in joined] or [(a, b)]
        stages.append(replace(stage, opens=tuple(doors)))
    board = replace(board, mode=replace(mode, stages=tuple(stages)))
    walks = Graph(open_doors(board, doors_of(board))).walks
    routed = (replace(stage, route=_shortest_road(stage.route, pieces, walks)) for stage in stages)
    return replace(board, mode=replace(mode, stages=tuple(routed)))


def _shortest_road(
    route: tuple[str, ...], pieces: Mapping[str, Sequence[str]], walks: Steps
) -> tuple[str, ...]:
    """Dijkstra's search, over the pieces of each region of the route in turn."""
    queue: list[tuple[int, int, tuple[str, ...]]] = [(0, 0, route[:1])]
    settled = set()
    while True:
        cost, place, road = heapq.heappop(queue)
        if (place, road[-1]) == (len(route) - 1, route[-1]):
            return road
        if (place, road[-1]) in settled:
            continue
        settled.add((place, road[-1]))
        for onward in range(place, min(place + 2, len(route))):
            for piece in pieces.get(route[onward], [route[onward]]):
                step = 1 if piece in walks.get(road[-1], ()) else _NO_WAY
                heapq.heappush(queue, (cost + step, onward, (*road, piece)))


def stage_costs(before: Map, after: Map) -> list[str]:
    """What an edit of regions did to the stages, beyond following new ids, in sentences."""
    old, new = before.stages, after.stages
    if before.mode is None:
        return []
    if len(new) < len(old):
        return [f"{counted(len(old) - len(new), 'stage')} had no region left, and went too."]
    notes = []
    for title, was, now in zip(before.mode.titles, old, new, strict=False):
        if now.is_point and not was.is_point:
            notes.append(f'"{title}" is now a point to capture: its road is one region.')
        elif len(now.route) != len(was.route):
            notes.append(
                f'The road of "{title}" has {len(now.route)} regions, not {len(was.route)}.'
            )
        if lost := sorted(was.spawns.keys() - now.spawns.keys()):
            notes.append(f'"{title}" no longer moves the spawn of {listed(lost)}.')
        if len(now.opens) < len(was.opens):
            doors = counted(len(now.opens), "door")
            notes.append(f'"{title}" opens {doors}, not {len(was.opens)}.')
    return notes
