"""What a board's layout says about its balance. The fields are the keys of `analyze`'s JSON."""

import heapq
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from mapkit.balance.chokepoints import Chokepoint, find_chokepoints, journeys, narrowest_front
from mapkit.balance.plain_data import IF_GIVEN
from mapkit.balance.reach import StepCount, TeamReach
from mapkit.balance.sight_curve import SightCurve, measure_sight_curve
from mapkit.balance.stage_analysis import StageAnalysis, analyze_stages
from mapkit.game.graph import Graph
from mapkit.game.paths import distances
from mapkit.game.sight import Sightlines
from mapkit.game.spires import Outcome
from mapkit.game.stages import doors_of, open_doors, stages_in_play
from mapkit.geometry.shapes import roomiest
from mapkit.model import Map
from mapkit.progress import Progress, silent

if TYPE_CHECKING:
    from mapkit.matches.agreement import Agreement

_TOP = 8


@dataclass(frozen=True)
class RegionAnalysis:
    """How many others it sees, and its steps from each team's spawn."""

    name: str
    elevation: int
    sees: float
    steps: dict[str, StepCount]


@dataclass(frozen=True)
class TeamDistances:
    objective: StepCount
    high_ground: StepCount


@dataclass(frozen=True)
class RemoteRegion:
    """Its steps from the nearest spawn."""

    region: str
    walker: int | None
    climber: int | None


@dataclass(frozen=True)
class Sightline:
    """Its length in pixels, and the range that a shot needs."""

    from_: str
    to: str
    length: float
    range: int | None


@dataclass(frozen=True)
class Analysis:
    name: str
    sight_curve: SightCurve | None
    objectives: list[str]
    high_ground: list[str]
    distances: dict[str, TeamDistances]
    stages: list[StageAnalysis]
    chokepoints: list[Chokepoint]
    narrowest_front: list[str] | None
    sees_most: list[str]
    hardest_to_reach: list[RemoteRegion]
    longest_sightlines: list[Sightline]
    regions: dict[str, RegionAnalysis]
    team_names: dict[str, str] | None = field(default=None, metadata=IF_GIVEN)
    matches: "Agreement | None" = field(default=None, metadata=IF_GIVEN)


def analyze_board(board: Map, name: str = "", progress: Progress = silent) -> Analysis:
    graph = Graph(board)
    seen, lines = _survey_sight(board, progress)
    reach = {team: TeamReach(graph, spawns) for team, spawns in board.spawns.items()}
    heights = {id_: (board.storey(r.panel) or 0, r.elevation) for id_, r in board.regions.items()}
    top, flat = max(heights.values(), default=None), len(set(heights.values())) == 1
    high = [] if flat else sorted(id_ for id_, height in heights.items() if height == top)
    objectives = sorted(board.objectives)
    return Analysis(
        name=name,
        team_names=board.team_names,
        sight_curve=measure_sight_curve(graph, seen),
        objectives=objectives,
        high_ground=high,
        distances={
            team: TeamDistances(steps.to_nearest(objectives), steps.to_nearest(high))
            for team, steps in reach.items()
        },
        stages=analyze_stages(board),
        chokepoints=find_chokepoints(graph, journeys(board)),
        narrowest_front=narrowest_front(graph),
        sees_most=heapq.nsmallest(_TOP, filter(seen.get, seen), key=lambda r: (-seen[r], r)),
        hardest_to_reach=_find_hardest_to_reach(graph),
        longest_sightlines=[
            Sightline(a, b, -length, distances(graph.shots, [a]).get(b)) for length, a, b in lines
        ],
        regions={
            id_: RegionAnalysis(
                region.title,
                region.elevation,
                seen[id_],
                {team: steps.to_nearest([id_]) for team, steps in reach.items()},
            )
            for id_, region in sorted(board.regions.items())
        },
    )


def _find_hardest_to_reach(graph: Graph) -> list[RemoteRegion]:
    """By steps from any spawn, with every door open: first those that nobody can walk to."""
    board = graph.board
    by_stage = [now.spawns for now in stages_in_play(board)] or [board.spawns]
    spawns = {id_ for teams in by_stage for ids in teams.values() for id_ in ids}
    if doors := doors_of(board):
        graph = Graph(open_doors(board, doors))
    reach, never = TeamReach(graph, sorted(spawns)), len(board.regions)
    rows = [
        RemoteRegion(id_, steps.walker, steps.climber)
        for id_ in sorted(board.regions.keys() - spawns if spawns else ())
        for steps in [reach.to_nearest([id_])]
    ]
    return heapq.nlargest(_TOP, rows, key=lambda row: (row.walker or never, row.climber or never))


def _survey_sight(
    board: Map, progress: Progress
) -> tuple[dict[str, float], list[tuple[float, str, str]]]:
    """How many regions each sees, with a d6 as a half; and the longest lines, lengths negated."""
    sight, ids = Sightlines(board), list(board.regions)
    spots = np.array([roomiest(region.shape)[0] for region in board.regions.values()])
    x, y = np.ascontiguousarray(spots.reshape(-1, 2).T)
    in_order = sorted(range(len(ids)), key=ids.__getitem__)
    ranks = np.argsort(in_order)
    seen: dict[str, float] = {}
    longest: list[tuple[float, str, str]] = []
    for done, at in enumerate(in_order, 1):
        id_, outcomes = ids[at], sight.outcomes(ids[at])
        sees = outcomes == Outcome.CLEAR.value
        sure, rolls = (int(np.count_nonzero(m)) for m in (sees, outcomes == Outcome.ROLL.value))
        seen[id_] = sure + rolls / 2 if rolls else sure
        least = max(0.0, -longest[-1][0] - 0.1) if len(longest) == _TOP else 0.0
        others = np.flatnonzero(sees & ((x - x[at]) ** 2 + (y - y[at]) ** 2 >= least**2))
        if len(others):
            lengths = np.hypot(x[others] - x[at], y[others] - y[at]).round(1)
            for far in np.lexsort((ranks[others], -lengths))[:_TOP]:
                length, other = -float(lengths[far]), ids[others[far]]
                if (length, other, id_) not in longest:
                    longest.append((length, id_, other))
            longest = sorted(longest)[:_TOP]
        progress("Measuring sight", done, len(ids))
    return seen, longest
