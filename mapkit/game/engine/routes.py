"""Where fighters enter and can go, while one set of doors is open."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from typing import Any

from mapkit.game.engine.lookup_cache import Answers
from mapkit.game.graph import Graph, Steps
from mapkit.game.paths import distances, reversed_steps
from mapkit.model import Map
from mapkit.model.roster import Crosses

# Enough for all of an ordinary board, and a bound on memory for a huge one.
NEARBY_ANSWERS = 8192
_WHOLE_BOARD_ANSWERS = 512
_SLANT = 0.382
_MOST_LINES = 64
"""Teams of fifty could offer a piercing ability millions of ways. The fullest are kept."""
_OWN_STEPS: tuple[Crosses, Crosses] = "walk", "climb"
"""What a walker crosses, and what a climber does."""

Line = tuple[str, ...]
"""The regions in which a piercing ability strikes someone, nearest first."""


class Routes:
    """`spawns` has the regions of team 0 and of team 1.

    `notes` is for bots, to keep what they have worked out about these ways from game to game.
    It has a table for each subject.
    """

    def __init__(self, board: Map, spawns: Iterable[Sequence[str]]) -> None:
        self.graph = Graph(board)
        self.notes: dict[object, dict[Any, Any]] = defaultdict(dict)
        self._places = _places(board)
        self.spawns = [self.in_order(regions) for regions in spawns]
        self._onward = Answers(self._steps_across)
        self._before = [reversed_steps(self._onward[crosses]) for crosses in _OWN_STEPS]
        self.moves = lru_cache(NEARBY_ANSWERS)(self.moves_up_to)
        self.dashes = lru_cache(NEARBY_ANSWERS)(self._dashes)
        self.shoves = lru_cache(NEARBY_ANSWERS)(self._shoves)
        self.lines = lru_cache(NEARBY_ANSWERS)(self._lines)
        self.steps_to = lru_cache(_WHOLE_BOARD_ANSWERS)(self._steps_to)
        self.ranges_from = lru_cache(_WHOLE_BOARD_ANSWERS)(self._ranges_from)
        self.waypoints = lru_cache(_WHOLE_BOARD_ANSWERS)(self._waypoints)

    def in_order(self, regions: Iterable[str]) -> list[str]:
        return sorted(regions, key=self._places.__getitem__)

    def moves_up_to(
        self, start: str, movement: int, climber: bool, stops: Container[str] = ()
    ) -> list[str]:
        """Where a move can end. It goes no further once it has entered one of the `stops`."""
        steps = self._onward[_OWN_STEPS[climber]]
        return list(distances(steps, [start], movement, lambda a, _: a == start or a not in stops))

    def _dashes(self, start: str, most: int, crosses: Crosses) -> list[str]:
        """Where a dash can end, its start first."""
        return list(distances(self._onward[crosses], [start], most))

    def _shoves(
        self, user: str, start: str, most: int, crosses: Crosses, away: bool
    ) -> dict[str, int]:
        """The steps to where a push or pull can leave its target, each from the user or to it."""
        ranges, change = self.ranges_from(user), 1 if away else -1

        def may_step(a: str, b: str) -> bool:
            return a in ranges and ranges[b] == ranges[a] + change

        return distances(self._onward[crosses], [start], most, may_step)

    def _lines(self, start: str, end: str, among: tuple[str, ...]) -> list[Line]:
        """Each shortest way to `end`, as those of some regions that it passes, nearest first.

        A way is left out if another passes all that it does, and more.
        """
        out = self.ranges_from(start)

        def leads_to(a: str, b: str) -> bool:
            return a != b and out[a] + self.ranges_from(a)[b] == out[b]

        found: dict[str, list[Line]] = {}
        for region in [*sorted((r for r in among if leads_to(r, end)), key=out.__getitem__), end]:
            before = [a for a in found if leads_to(a, region)]
            last = [a for a in before if not any(leads_to(a, b) for b in before)]
            lines = [(*line, region) for a in last for line in found[a]] or [(region,)]
            found[region] = sorted(lines, key=len, reverse=True)[:_MOST_LINES]
        return found[end]

    def _steps_across(self, crosses: Crosses) -> Steps:
        steps = self.graph.steps_across(crosses)
        return {here: self.in_order(onward) for here, onward in steps.items()}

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
        out = distances(self._onward[_OWN_STEPS[climber]], [start])
        if goal not in out:
            return []
        on, most = self.steps_to(goal, climber), out[goal] + max(2, out[goal] // 2)
        return [r for r in out if out[r] + on[r] <= most and on[r] < out[goal]]


def _places(board: Map) -> dict[str, int]:
    """An order for the regions that no id, and no order in the file, has a say in.

    So a renamed copy of a map plays the very same games. The order runs aslant, or the regions of
    a row would tie, and a nudge to one would reshuffle them. Only regions that lie in one place,
    as storeys do, go by their ids.
    """
    bounds = {id_: region.shape.bounds for id_, region in board.regions.items()}
    along = sorted((x0 + x1 + _SLANT * (y0 + y1), id_) for id_, (x0, y0, x1, y1) in bounds.items())
    return {id_: place for place, (_, id_) in enumerate(along)}
