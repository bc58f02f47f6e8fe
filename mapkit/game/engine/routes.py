"""Where fighters enter and can go, while one set of doors is open."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from mapkit.game.graph import Graph, Steps
from mapkit.game.paths import distances, reversed_steps
from mapkit.model import Crossing, Map
from mapkit.model.roster import Crosses

# Enough for all of an ordinary board, and a bound on memory for a huge one.
NEARBY_ANSWERS = 8192
_WHOLE_BOARD_ANSWERS = 512
_SLANT = 0.382


class Routes:
    """`spawns` has the regions of team 0 and of team 1.

    `notes` is for bots, to keep what they have worked out about these ways from game to game.
    """

    def __init__(self, board: Map, spawns: Iterable[Sequence[str]]) -> None:
        self.graph = Graph(board)
        self.notes: dict[object, Any] = {}
        self._places = _places(board)
        self.spawns = [self.in_order(regions) for regions in spawns]
        self._onward = [self._ordered(self.graph.walks), self._ordered(self.graph.climbs)]
        self._before = [reversed_steps(steps) for steps in self._onward]
        self.moves = lru_cache(NEARBY_ANSWERS)(self.moves_up_to)
        self.dashes = lru_cache(NEARBY_ANSWERS)(self._dashes)
        self.shoves = lru_cache(NEARBY_ANSWERS)(self._shoves)
        self.steps_to = lru_cache(_WHOLE_BOARD_ANSWERS)(self._steps_to)
        self.ranges_from = lru_cache(_WHOLE_BOARD_ANSWERS)(self._ranges_from)
        self.waypoints = lru_cache(_WHOLE_BOARD_ANSWERS)(self._waypoints)

    def in_order(self, regions: Iterable[str]) -> list[str]:
        return sorted(regions, key=self._places.__getitem__)

    def moves_up_to(
        self, start: str, movement: int, climber: bool, stops: Container[str] = ()
    ) -> list[str]:
        """Where a move can end. It goes no further once it has entered one of the `stops`."""
        steps, found = self._onward[climber], {start: 0}
        queue = [start]
        for here in queue:
            if found[here] < movement and (here == start or here not in stops):
                onward = [there for there in steps[here] if there not in found]
                found.update(dict.fromkeys(onward, found[here] + 1))
                queue += onward
        return queue

    def _dashes(self, start: str, most: int, crosses: Crosses) -> list[str]:
        """Where a dash can end, its start first."""
        return list(distances(self._ability_steps[crosses], [start], most))

    def _shoves(self, user: str, start: str, most: int, crosses: Crosses, away: bool) -> list[str]:
        """Where a push or pull can leave its target. Each step is from the user, or to it."""
        ranges, steps = self.ranges_from(user), self._ability_steps[crosses]
        ends, change = [start], 1 if away else -1
        front = ends if start in ranges else []  # The user's own dash may have cut them off.
        for _ in range(most):
            onward = (b for a in front for b in steps[a] if ranges[b] == ranges[a] + change)
            if not (front := list(dict.fromkeys(onward))):
                break
            ends += front
        return ends

    @cached_property
    def _ability_steps(self) -> dict[Crosses, Steps]:
        found: dict[Crosses, Steps] = {"walk": self._onward[False], "climb": self._onward[True]}
        kinds: dict[Crosses, set[Crossing]] = {"open": {Crossing.OPEN}, "any": set(Crossing)}
        for crosses, allowed in kinds.items():
            steps: dict[str, set[str]] = {region: set() for region in self._places}
            for edge in self.graph.edges:
                if edge.crossing in allowed and not edge.apart:
                    a, b = edge.between
                    steps[a].add(b)
                    steps[b].add(a)
            found[crosses] = self._ordered(steps)
        return found

    def _ordered(self, steps: Mapping[str, Iterable[str]]) -> Steps:
        """Storeys may share a place. Left to a set, their order would differ in each process."""
        return {here: self.in_order(sorted(onward)) for here, onward in steps.items()}

    def _ranges_from(self, region: str) -> dict[str, int]:
        return distances(self.graph.shots, [region])

    def _steps_to(self, goal: str, climber: bool) -> dict[str, int]:
        """Steps from every region. With no way there, more than any way, and less when near."""
        found, far = distances(self._before[climber], [goal]), len(self._places)
        if len(found) == far:
            return found
        near = self._ranges_from(goal)
        return {r: found.get(r, far + near.get(r, far)) for r in self._places}

    def _waypoints(self, start: str, goal: str, climber: bool) -> list[str]:
        """The regions on flanking routes: those that lengthen the way by at most a half, or 2."""
        out = distances(self._onward[climber], [start])
        if goal not in out:
            return []
        on, most = self.steps_to(goal, climber), out[goal] + max(2, out[goal] // 2)
        return [r for r in out if out[r] + on[r] <= most and on[r] < out[goal]]


def _places(board: Map) -> dict[str, float]:
    """An order for the regions that no id, and no order in the file, has a say in.

    So a renamed copy of a map plays the very same games. The order runs aslant, or the regions of
    a row would tie, and a nudge to one would reshuffle them.
    """
    bounds = {id_: region.shape.bounds for id_, region in board.regions.items()}
    return {id_: x0 + x1 + _SLANT * (y0 + y1) for id_, (x0, y0, x1, y1) in bounds.items()}
