"""A board and a roster, with the answers that games ask for again and again."""

from collections.abc import Container, Iterable
from dataclasses import replace
from functools import lru_cache

from mapkit.errors import MapkitError, counted, listed
from mapkit.game.attacks import Target, targets
from mapkit.game.graph import Graph, Steps
from mapkit.game.paths import distances, reversed_steps
from mapkit.game.sight import Sightlines
from mapkit.model import Map
from mapkit.model.roster import Roster, Rules

# Enough for all of an ordinary board, and a bound on memory for a huge one.
_NEARBY_ANSWERS = 8192
_WHOLE_BOARD_ANSWERS = 512
_SLANT = 0.382


def hits(roll: int, needed: int, rules: Rules) -> bool:
    if rules.sure_rolls and roll in (1, rules.die):
        return roll == rules.die
    return roll >= needed


class Arena:
    """Teams are 0 and 1, in the alphabetical order of their names."""

    def __init__(self, board: Map, roster: Roster) -> None:
        self.board, self.roster, self.rules = board, roster, roster.rules
        self.teams = _two_teams(board)
        self._places = _places(board)
        self.spawns = [self._in_order(board.spawns[team]) for team in self.teams]
        self.objectives = self._in_order(board.objectives)
        self.defender = self.teams.index(self.rules.defender) if self.rules.defender else None
        self.lineups = [
            [roster.characters[id_] for id_ in roster.teams.get(team, roster.characters)]
            for team in self.teams
        ]
        self._graph = Graph(board)
        self._onward: list[Steps] = [
            {here: self._in_order(onward) for here, onward in steps.items()}
            for steps in (self._graph.walks, self._graph.climbs)
        ]
        self._before = [reversed_steps(steps) for steps in self._onward]
        self.targets = lru_cache(_NEARBY_ANSWERS)(self._targets)
        self.chances = lru_cache(_NEARBY_ANSWERS)(self._chances)
        self.moves = lru_cache(_NEARBY_ANSWERS)(self.moves_up_to)
        self.steps_to = lru_cache(_WHOLE_BOARD_ANSWERS)(self._steps_to)
        self.waypoints = lru_cache(_WHOLE_BOARD_ANSWERS)(self._waypoints)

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

    def _in_order(self, regions: Iterable[str]) -> list[str]:
        return sorted(regions, key=self._places.__getitem__)

    def _targets(self, region: str, reach: int) -> dict[str, Target]:
        # Sight between two regions depends on no third, so the far ones need not be looked at.
        regions, near = self.board.regions, distances(self._graph.shots, [region], reach)
        part = replace(self.board, regions={id_: regions[id_] for id_ in near if id_ in regions})
        return targets(self._graph, Sightlines(part), region, reach)

    def _chances(self, region: str, reach: int, check: int | None) -> dict[str, float]:
        """The odds of hitting someone in each region that can be attacked."""
        faces = range(1, self.rules.die + 1)
        odds = {
            modifier: sum(hits(roll, check + modifier, self.rules) for roll in faces) / len(faces)
            if check
            else 1.0
            for modifier in range(-2, 3)
        }
        return {
            there: odds[target.modifier] / (2 if target.roll else 1)
            for there, target in self.targets(region, reach).items()
        }

    def _steps_to(self, goal: str, climber: bool) -> dict[str, int]:
        """Steps from every region. With no way there, more than any way, and less when near."""
        found, far = distances(self._before[climber], [goal]), len(self.board.regions)
        if len(found) == far:
            return found
        near = distances(self._graph.shots, [goal])
        return {r: found.get(r, far + near.get(r, far)) for r in self.board.regions}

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


def _two_teams(board: Map) -> list[str]:
    teams = list(board.spawns)
    if len(teams) != 2:
        has = f"{counted(len(teams), 'team')}: {listed(teams)}" if teams else "none"
        hint = 'give one region spawn = "attack" and another spawn = "defend"'
        if len(teams) > 2:
            hint = "use just two names for spawn"
        raise MapkitError(f"a playtest needs spawns for two teams, and this map has {has}", hint)
    return teams
