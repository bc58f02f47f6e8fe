"""What a board's layout says about its balance, as the plain data of `analyze --format json`."""

import heapq
from typing import Any

import numpy as np

from mapkit.balance.chokepoints import chokepoints, narrowest_front
from mapkit.balance.curve import sight_curve
from mapkit.game.graph import Graph
from mapkit.game.paths import distances
from mapkit.game.sight import Sightlines
from mapkit.geometry.shapes import roomiest
from mapkit.model import Map
from mapkit.progress import Progress, silent

_TOP = 8
_MOVERS = {"walker": False, "climber": True}

_Reach = dict[str, dict[str, dict[str, int]]]
"""Steps by team, mover and region."""


def analysis(board: Map, progress: Progress = silent) -> dict[str, Any]:
    graph = Graph(board)
    seen, lines = _survey_sight(board, progress)
    reach = {
        team: {mover: distances(graph.steps(climber=can), spawns) for mover, can in _MOVERS.items()}
        for team, spawns in board.spawns.items()
    }
    heights = {id_: (board.storey(r.panel) or 0, r.elevation) for id_, r in board.regions.items()}
    top, flat = max(heights.values(), default=None), len(set(heights.values())) == 1
    high = [] if flat else sorted(id_ for id_, height in heights.items() if height == top)
    objectives = sorted(board.objectives)
    regions = {
        id_: {
            "name": region.title,
            "elevation": region.elevation,
            "sees": seen[id_],
            "steps": {team: _nearest(reach[team], [id_]) for team in reach},
        }
        for id_, region in sorted(board.regions.items())
    }
    return {
        "sight_curve": sight_curve(graph, seen),
        "objectives": objectives,
        "high_ground": high,
        "distances": {
            team: {"objective": _nearest(steps, objectives), "high_ground": _nearest(steps, high)}
            for team, steps in reach.items()
        },
        "chokepoints": chokepoints(graph),
        "narrowest_front": narrowest_front(graph),
        "sees_most": heapq.nsmallest(_TOP, filter(seen.get, seen), key=lambda r: (-seen[r], r)),
        "hardest_to_reach": _hardest_to_reach(board, reach),
        "longest_sightlines": [
            {"from": a, "to": b, "length": -length, "range": distances(graph.shots, [a]).get(b)}
            for length, a, b in lines
        ],
        "regions": regions,
    }


def _nearest(steps: dict[str, dict[str, int]], goals: list[str]) -> dict[str, int | None]:
    return {
        mover: min((found[goal] for goal in goals if goal in found), default=None)
        for mover, found in steps.items()
    }


def _hardest_to_reach(board: Map, reach: _Reach) -> list[dict[str, Any]]:
    """By steps from the nearest spawn of any team: first those that nobody can walk to."""
    rows: list[dict[str, Any]] = [
        {"region": id_}
        | {
            mover: min((by[mover][id_] for by in reach.values() if id_ in by[mover]), default=None)
            for mover in _MOVERS
        }
        for id_, region in sorted(board.regions.items())
        if reach and not region.spawn
    ]
    never = len(board.regions)
    return heapq.nlargest(_TOP, rows, key=lambda row: [row[mover] or never for mover in _MOVERS])


def _survey_sight(
    board: Map, progress: Progress
) -> tuple[dict[str, float], list[tuple[float, str, str]]]:
    """How many regions each sees, with a d6 as a half; and the longest lines, lengths negated."""
    sight, index = Sightlines(board), {id_: at for at, id_ in enumerate(sorted(board.regions))}
    ids = list(index)
    spots = np.array([roomiest(board.regions[id_].shape)[0] for id_ in ids])
    seen: dict[str, float] = {}
    longest: dict[frozenset[str], tuple[float, str, str]] = {}
    for id_, at in index.items():
        sees, rolls = sight.sees(id_), sight.rolls(id_)
        seen[id_] = len(sees) + len(rolls) / 2 if rolls else len(sees)
        others = np.sort(np.fromiter(map(index.__getitem__, sees), np.intp, len(sees)))
        lengths = np.hypot(*(spots[others] - spots[at]).T).round(1)
        for far in np.argsort(-lengths, kind="stable")[:_TOP]:
            other = ids[others[far]]
            longest.setdefault(frozenset((id_, other)), (-float(lengths[far]), id_, other))
        progress("Measuring sight", at + 1, len(ids))
    return seen, heapq.nsmallest(_TOP, longest.values())
