"""Rules about a game of stages."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from mapkit.errors import did_you_mean, listed
from mapkit.files.toml.positions import Key
from mapkit.game.graph import Graph
from mapkit.game.paths import distances, route
from mapkit.game.stages import StageInPlay, broken_steps, stages_in_play
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.model import Crossing, Map, Pair, pair

_SHORT_WAY_ROUND = 6
"""A fix adds no more regions than this to a road."""


@rule("broken-route", Severity.ERROR)
def broken_route(seen: Context) -> Iterator[Finding]:
    """A walker cannot go from one region of a stage's route to the next.

    The payload would pass through a wall, or up a ledge, where its escort cannot follow. The doors
    that earlier stages open count as open. Make the border black, list the regions in between, or
    have an earlier stage open it.

    **Fix** (unsafe): adds the regions of the shortest walk between the two, if that is short.
    """
    doubts = seen.doubts("gap", "invalid-shape", "unknown-region")
    for now in stages_in_play(seen.board):
        graph, broken = Graph(now.board), set(broken_steps(now))
        for index, (a, b) in enumerate(pairwise(now.stage.route), 1):
            if (a, b) not in broken:
                continue
            way = route(graph.walks, a, b) or []
            is_short = 0 < len(way) <= _SHORT_WAY_ROUND + 2
            title = f"go by {seen.named(*way[1:-1])}" if a != b else "name it once"
            fix = Fix(title, partial(_with_way, number=now.number, step=(a, b), way=way))
            yield Finding(
                f'the road of "{now.title}" is cut: '
                f"a walker cannot go from {seen.named(a)} to {seen.named(b)}",
                _why_cut(graph, now, a, b),
                _key(now, "route", index),
                tuple(dict.fromkeys((b, a))),
                fix=fix if is_short else None,
                because=doubts.get(pair(a, b)),
            )


def _why_cut(graph: Graph, now: StageInPlay, a: str, b: str) -> str:
    edges = [edge for edge in graph.edges if edge.between == pair(a, b) and not edge.apart]
    if a == b:
        return "the route names it twice running; name it once"
    if not edges:
        return "they are not neighbours; put the regions between them on the road"
    if pair(a, b) in {pair(*two) for two in now.stage.opens}:
        return "its door opens only once this stage is won; have the stage before open it"
    state = "blue, and does not lead down" if b in graph.climbs[a] else "red"
    door = ", or have an earlier stage open it" if now.number > 1 else ""
    return f"the {'link' if edges[0].link else 'border'} is {state}; make it black{door}"


def _with_way(board: Map, number: int, step: tuple[str, str], way: list[str]) -> Map:
    assert board.mode
    stages = list(board.mode.stages)
    old = stages[number - 1].route
    new = [*old[:1], *(id_ for two in pairwise(old) for id_ in (way if two == step else two)[1:])]
    stages[number - 1] = replace(stages[number - 1], route=tuple(new))
    return replace(board, mode=replace(board.mode, stages=tuple(stages)))


@rule("road-jumps", Severity.WARNING, follows=("unknown-region",))
def road_jumps(seen: Context) -> Iterator[Finding]:
    """A stage's road does not begin where the stage before it ended.

    The payload would vanish at the checkpoint and appear somewhere else. Begin the road with the
    last region of the stage before. A point to capture may be anywhere.
    """
    for before, now in pairwise(stages_in_play(seen.board)):
        ends = (*now.stage.route[:1], *before.stage.route[-1:])
        if len(now.stage.route) > 1 and len(set(ends) & seen.board.regions.keys()) == 2:
            start, end = map(seen.named, ends)
            yield Finding(
                f'the road of "{now.title}" begins at {start}, but "{before.title}" ends at {end}',
                f"begin it at {end}",
                _key(now, "route", 0),
                ends,
            )


@rule("road-doubles-back", Severity.WARNING)
def road_doubles_back(seen: Context) -> Iterator[Finding]:
    """A stage's road runs back over a stretch that the payload has already travelled.

    The two directions print on top of each other, and the attack gives up ground that it has won.
    Usually the road is listed backwards. A road that only crosses an earlier one is not reported.
    """
    travelled: dict[Pair, StageInPlay] = {}
    for now in stages_in_play(seen.board):
        back = []
        for index, (a, b) in enumerate(pairwise(now.stage.route), 1):
            if (b, a) in travelled and a != b and {a, b} <= seen.board.regions.keys():
                back.append((index, a, b))
            travelled.setdefault((a, b), now)
        if back:
            index, a, b = back[0]
            earlier = travelled[b, a]
            over = "itself" if earlier is now else f'that of "{earlier.title}"'
            yield Finding(
                f'the road of "{now.title}" runs back over {over}, '
                f"from {seen.named(a)} to {seen.named(b)}",
                "list its regions in the order that the payload goes, or lead it another way",
                _key(now, "route", index),
                (b, a),
            )


@rule("unknown-team", Severity.ERROR)
def unknown_team(seen: Context) -> Iterator[Finding]:
    """The stages name a team that has no spawn on the map.

    An attacker that does not exist can never win, and a stage's spawn for such a team is never
    used. It is a typo, or the team has not been given its first spawn yet.
    """
    mode, teams = seen.board.mode, seen.board.spawns
    if mode is None:
        return
    places: dict[str, Key] = {mode.attacker: ("mode", "attacker")}
    for index, stage in enumerate(mode.stages):
        for team, id_ in stage.spawns.items():
            if id_ in seen.board.regions:
                places.setdefault(team, ("mode", "stages", index, "spawns", team))
    for team, key in places.items():
        if team not in teams:
            known = f"the teams are {listed(teams)}" if len(teams) > 1 else "give that team a spawn"
            role = "as the attacker" if team == mode.attacker else "for a spawn"
            message = f'the stages name "{team}" {role}, but no such team starts on the map'
            yield Finding(message, did_you_mean(team, teams) or known, key)


@rule("stage-unreachable", Severity.ERROR)
def stage_unreachable(seen: Context) -> Iterator[Finding]:
    """A team cannot walk from its spawn in a stage to where that stage is fought.

    The attacker must be able to get to the start of the route, and the defender to some part of it,
    with only the doors of earlier stages open. Usually a door is opened one stage too late, or a
    spawn was not moved with the stage.
    """
    mode, causes = seen.board.mode, [*seen.reported("unreachable"), *seen.reported("spawns-apart")]
    for now in stages_in_play(seen.board):
        walks = Graph(now.board).walks
        for team, spawns in now.spawns.items():
            goals = now.fought_over[:1] if mode and team == mode.attacker else now.fought_over
            if goals and distances(walks, spawns).keys().isdisjoint(goals):
                ids = (*spawns, *goals)
                yield Finding(
                    f'in "{now.title}", a walker cannot get from the '
                    f"{seen.board.team_title(team)} spawn "
                    f"{seen.named(*spawns)} to {seen.named(*goals)}",
                    "make a border on the way black, have an earlier stage open it, "
                    "or move the spawn",
                    _key(now, "spawns", team) if team in now.stage.spawns else _key(now, "route"),
                    tuple(dict.fromkeys(ids)),
                    because=next((f for f in causes if set(f.regions) & set(ids)), None),
                )


@rule("stage-spawn", Severity.WARNING)
def stage_spawn(seen: Context) -> Iterator[Finding]:
    """In some stage, the defender spawns on the route, or a moved spawn is in the enemy's sight.

    Defenders who come back on the route stop the payload just by entering. Characters who come
    back in sight of the other team's spawn can be shot before they have moved. Give the stage other
    `spawns`.
    """
    mode = seen.board.mode

    def started_in_sight(now: StageInPlay) -> bool:
        return now.number == 1 and bool(seen.reported("spawn-sees-spawn"))

    for now in stages_in_play(seen.board):
        for team, spawns in now.spawns.items():
            moved = team in now.stage.spawns
            key = _key(now, "spawns", team) if moved else _key(now, "route")
            where = f'in "{now.title}", the {seen.board.team_title(team)} spawn'
            enemies = {id_ for other, ids in now.spawns.items() if other != team for id_ in ids}
            watchers = sorted(r for r in enemies if spawns[0] in seen.sight.sees(r) | {r})
            on_route = [id_ for id_ in spawns if id_ in now.fought_over]
            if on_route and mode and team != mode.attacker and mode.attacker in now.spawns:
                message = f"{where} {seen.named(*on_route)} is on the route"
                yield Finding(message, "move it in this stage", key, tuple(on_route))
            elif moved and watchers and not started_in_sight(now):
                message = f"{where} {seen.named(*spawns)} is in sight of the other team's, "
                ids = tuple(dict.fromkeys((*spawns, *watchers)))
                yield Finding(message + seen.named(*watchers), "move one of them", key, ids)


@rule("idle-door", Severity.WARNING)
def idle_door(seen: Context) -> Iterator[Finding]:
    """A stage opens a door that changes nothing.

    The two regions have no border or link, or it is open already, or the game ends as it opens. A
    door is a border or a link that the map has as red or blue, and that a stage lists in `opens`.
    """
    stages = stages_in_play(seen.board)
    for now in (now for now in stages if now.stage.opens):
        edges = [edge for edge in Graph(now.board).edges if not edge.apart]
        for index, two in enumerate(now.stage.opens):
            if not all(id_ in seen.board.regions for id_ in two):
                continue
            crossings = {edge.crossing for edge in edges if edge.between == pair(*two)}
            if not crossings:
                why, hint = "they have no border or link", "name two neighbours"
            elif Crossing.OPEN in crossings:
                why, hint = "it is open already", "make it red, so that it is shut until then"
            elif now is stages[-1]:
                why, hint = "the game is over by then", "have an earlier stage open it"
            else:
                continue
            message = f'"{now.title}" opens the way between {seen.named(*two)}, but {why}'
            yield Finding(message, hint, _key(now, "opens", index), two)


def _key(now: StageInPlay, *key: str | int) -> Key:
    return ("mode", "stages", now.number - 1, *key)
