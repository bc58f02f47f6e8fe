"""Where walkers' routes crowd together."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from mapkit.game.graph import Graph, Steps
from mapkit.game.paths import distances, reversed_steps
from mapkit.game.stages import StageInPlay, stages_in_play
from mapkit.model import Map

_MOST_TRIED = 200
"""Closing a region costs a search of the board, so only the busiest are tried."""
_NO_WAY = float("inf")


class Journey(NamedTuple):
    """A team's way from any of some regions to the nearest of some others."""

    team: str
    starts: list[str]
    goals: list[str]


@dataclass(frozen=True)
class Chokepoint:
    """It carries that share of the `teams`' routes. No `detour` means no way round."""

    region: str
    teams: list[str]
    traffic: float
    detour: int | None


@dataclass(frozen=True)
class NoWay:
    """A goal that a team's walkers cannot reach, and whether its climbers can."""

    team: str
    goal: str
    climbers: bool


def journeys(board: Map) -> list[Journey]:
    """Each team's way to each objective; with none, to each other team's spawn."""
    spawns = board.spawns.items()
    if board.objectives:
        return [Journey(team, at, [goal]) for team, at in spawns for goal in board.objectives]
    return [Journey(team, at, goals) for (team, at), (_, goals) in permutations(spawns, 2)]


def stage_journeys(now: StageInPlay, goals: Iterable[str]) -> list[Journey]:
    return [Journey(team, at, [goal]) for goal in goals for team, at in now.spawns.items()]


def find_chokepoints(graph: Graph, trips: list[Journey]) -> list[Chokepoint]:
    """The regions without which some journey is longer, or impossible. The worst come first."""
    lengths = [_length(graph.walks, trip) for trip in trips]
    shares = _share_traffic(graph, trips)
    busy = {region: sum(by_trip.values()) / len(trips) for region, by_trip in shares.items()}
    unavoidable = [region for region in shares if 1 in shares[region].values()]
    found = []
    for region in sorted(unavoidable, key=lambda r: (-busy[r], r))[:_MOST_TRIED]:
        closed: Steps = graph.walks | {region: []}
        detours = {
            index: _length(closed, trips[index]) - lengths[index]
            for index, share in shares[region].items()
            if share == 1
        }
        teams = sorted({trips[index].team for index in detours})
        share = fmean(shares[region].get(i, 0) for i, t in enumerate(trips) if t.team in teams)
        found.append((max(detours.values()), share, region, teams))
    return [
        Chokepoint(region, teams, round(share, 3), None if detour == _NO_WAY else int(detour))
        for detour, share, region, teams in sorted(found, key=lambda c: -c[0])
    ]


def find_cut_off(board: Map) -> list[NoWay]:
    """The journeys that no walker can make. Of a stage's, only each team's first."""
    if not board.stages:
        return _impossible(Graph(board), journeys(board))
    found: list[NoWay] = []
    for now in stages_in_play(board):
        ways = _impossible(Graph(now.board), stage_journeys(now, now.fought_over))
        found += {way.team: way for way in reversed(ways)}.values()
    return list(dict.fromkeys(found))


def _impossible(graph: Graph, trips: list[Journey]) -> list[NoWay]:
    return [
        NoWay(trip.team, trip.goals[0], _length(graph.climbs, trip) < _NO_WAY)
        for trip in trips
        if _length(graph.walks, trip) == _NO_WAY
    ]


def _share_traffic(graph: Graph, trips: list[Journey]) -> dict[str, dict[int, float]]:
    """For each region on a shortest route, the share of each journey's that pass through it."""
    shares: dict[str, dict[int, float]] = {}
    before = reversed_steps(graph.walks)
    for index, journey in enumerate(trips):
        for region, share in _shares(graph.walks, before, journey):
            shares.setdefault(region, {})[index] = share
    return shares


def narrowest_front(graph: Graph) -> list[str] | None:
    """The fewest regions that shut walkers out of the other spawn, and of those the most central.

    None if the spawns touch, or if there is no way between them.
    """
    import networkx as nx

    spawns = list(graph.board.spawns.values())
    if len(spawns) < 2 or not 1 < _length(graph.walks, Journey("", *spawns[:2])) < _NO_WAY:
        return None
    # Each region is a way in and a way out, joined by the only edges that can be cut.
    ends, source, sink = {*spawns[0], *spawns[1]}, ("", "source"), ("", "sink")
    flow: nx.DiGraph[tuple[str, str]] = nx.DiGraph()
    out, back = distances(graph.climbs, spawns[0]), distances(graph.climbs, spawns[1])
    aside = {region: abs(out[region] - back[region]) for region in out if region in back}
    each = sum(aside.values()) + 1  # So one region more outweighs any gain in centrality.
    for region, onward in graph.walks.items():
        capacity = {} if region in ends else {"capacity": each + aside.get(region, 0)}
        flow.add_edge((region, "in"), (region, "out"), **capacity)
        flow.add_edges_from(((region, "out"), (there, "in")) for there in onward)
    flow.add_edges_from((source, (region, "in")) for region in spawns[0])
    flow.add_edges_from(((region, "out"), sink) for region in spawns[1])
    _, (near, _) = nx.minimum_cut(flow, source, sink, flow_func=nx.flow.boykov_kolmogorov)
    return sorted(r for r in graph.walks if (r, "in") in near and (r, "out") not in near)


def _length(steps: Steps, journey: Journey) -> float:
    found = distances(steps, journey.starts)
    return min((found[goal] for goal in journey.goals if goal in found), default=_NO_WAY)


def _shares(steps: Steps, before: Steps, journey: Journey) -> Iterator[tuple[str, float]]:
    """The routes through a region are those into it times those out of it."""
    (out, into), (left, onward) = (
        count_routes(steps, journey.starts),
        count_routes(before, journey.goals),
    )
    length = min((out[goal] for goal in journey.goals if goal in out), default=0)
    total = sum(into[goal] for goal in journey.goals if out.get(goal) == length)
    for region, steps_out in out.items():
        if 0 < steps_out < length and left.get(region) == length - steps_out:
            yield region, into[region] * onward[region] / total


def count_routes(steps: Steps, starts: list[str]) -> tuple[dict[str, int], dict[str, int]]:
    """The fewest steps to each region, and the number of routes that short."""
    found = distances(steps, starts)
    routes = dict.fromkeys(found, 0) | dict.fromkeys(starts, 1)
    for here, count in found.items():
        for there in steps[here]:
            if found[there] == count + 1:
                routes[there] += routes[here]
    return found, routes
