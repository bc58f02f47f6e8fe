"""What the layout says about each stage: who gets there first, and who can fire on the road."""

import heapq
from collections import Counter
from dataclasses import dataclass
from itertools import compress
from statistics import fmean

from mapkit.balance.chokepoints import Chokepoint, find_chokepoints, stage_journeys
from mapkit.balance.reach import StepCount, TeamReach
from mapkit.game.graph import Graph
from mapkit.game.sight import Sightlines
from mapkit.game.spires import Outcome
from mapkit.game.stages import broken_steps, stages_in_play
from mapkit.model import Map, Pair

_TOP = 3


@dataclass(frozen=True)
class Overlook:
    """A region off the route. It `sees` that many of its regions, and is `above` that many."""

    region: str
    sees: int
    above: int


@dataclass(frozen=True)
class StageAnalysis:
    """Steps are by team, from its spawn in this stage.

    `seen_from` is the mean number of other regions that see one where the stage is fought.
    """

    name: str
    route: list[str]
    turns: int
    to_start: dict[str, StepCount]
    to_end: dict[str, StepCount]
    seen_from: float
    overlooks: list[Overlook]
    chokepoints: list[Chokepoint]
    broken: list[Pair]


def analyze_stages(board: Map) -> list[StageAnalysis]:
    """Regions that the map lacks are left out of a route, and a stage with none left is too."""
    stages = stages_in_play(board)
    if not stages:
        return []
    sight, fought_over = Sightlines(board), {id_ for now in stages for id_ in now.fought_over}
    # Sight can be one-way on a hex board, so every region is asked what it sees.
    places = {id_: at for at, id_ in enumerate(board.regions) if id_ in fought_over}
    columns = list(places.values())
    sees = {
        id_: set(compress(places, sight.outcomes(id_)[columns] != Outcome.BLOCKED.value))
        for id_ in board.regions
    }
    found = []
    for now in (now for now in stages if now.fought_over):
        route = [id_ for id_ in now.stage.route if id_ in board.regions]
        graph, fought = Graph(now.board), set(now.fought_over)
        reach = {team: TeamReach(graph, spawns) for team, spawns in now.spawns.items()}
        watchers = Counter(seen for id_ in sees for seen in sees[id_] & fought)
        overlooks = [
            Overlook(id_, len(seen), sum(board.rise(there, id_) > 0 for there in seen))
            for id_ in sorted(sees.keys() - set(route))
            if (seen := sees[id_] & fought)
        ]
        found.append(
            StageAnalysis(
                name=now.title,
                route=route,
                turns=now.stage.turns,
                to_start={team: steps.to_nearest(route[:1]) for team, steps in reach.items()},
                to_end={team: steps.to_nearest(route[-1:]) for team, steps in reach.items()},
                seen_from=round(fmean(watchers[id_] for id_ in fought), 1),
                overlooks=heapq.nlargest(
                    _TOP, overlooks, key=lambda o: (o.sees + o.above, o.above)
                ),
                chokepoints=find_chokepoints(graph, stage_journeys(now, now.fought_over[:1])),
                broken=broken_steps(now),
            )
        )
    return found
