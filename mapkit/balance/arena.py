"""A board and a roster, with the answers that games ask for again and again."""

from collections.abc import Container, Iterable
from functools import lru_cache

from mapkit.errors import MapkitError, counted, did_you_mean, listed
from mapkit.game.attacks import Target, targets
from mapkit.game.graph import Graph
from mapkit.game.paths import distances, reversed_steps
from mapkit.game.sight import Sightlines
from mapkit.model import Map
from mapkit.model.roster import Character, Roster, Rules

# Enough for all of an ordinary board, and a bound on memory for a huge one.
_NEARBY_ANSWERS = 8192
_WHOLE_BOARD_ANSWERS = 512


def hits(roll: int, needed: int, rules: Rules) -> bool:
    if rules.sure_rolls and roll in (1, rules.die):
        return roll == rules.die
    return roll >= needed


class Arena:
    """Teams are 0 and 1, in the alphabetical order of their names."""

    def __init__(self, board: Map, roster: Roster) -> None:
        self.board, self.roster, self.rules = board, roster, roster.rules
        self.teams = _two_teams(board)
        self.spawns = [board.spawns[team] for team in self.teams]
        self.objectives = board.objectives
        self.defender = None if self.rules.defender is None else self._team(self.rules.defender)
        self.lineups = self._lineups()
        self._graph, self._sight = Graph(board), Sightlines(board)
        self._before = [reversed_steps(self._graph.walks), reversed_steps(self._graph.climbs)]
        self.targets = lru_cache(_NEARBY_ANSWERS)(self._targets)
        self.chances = lru_cache(_NEARBY_ANSWERS)(self._chances)
        self.moves = lru_cache(_NEARBY_ANSWERS)(self.moves_up_to)
        self.steps_to = lru_cache(_WHOLE_BOARD_ANSWERS)(self._steps_to)
        self.waypoints = lru_cache(_WHOLE_BOARD_ANSWERS)(self._waypoints)

    def moves_up_to(
        self, start: str, movement: int, climber: bool, stops: Container[str] = ()
    ) -> list[str]:
        """Where a move can end. It goes no further once it has entered one of the `stops`."""
        steps, found = self._graph.steps(climber=climber), {start: 0}
        queue = [start]
        for here in queue:
            if found[here] < movement and (here == start or here not in stops):
                onward = [there for there in steps[here] if there not in found]
                found.update(dict.fromkeys(onward, found[here] + 1))
                queue += onward
        return queue

    def _targets(self, region: str, reach: int) -> dict[str, Target]:
        return targets(self._graph, self._sight, region, reach)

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
        out = distances(self._graph.steps(climber=climber), [start])
        if goal not in out:
            return []
        on, most = self.steps_to(goal, climber), out[goal] + max(2, out[goal] // 2)
        return [r for r in out if out[r] + on[r] <= most and on[r] < out[goal]]

    def _team(self, name: str) -> int:
        for same in (str, str.casefold):
            if same(name) in (names := [same(team) for team in self.teams]):
                return names.index(same(name))
        hint = did_you_mean(name, self.teams) or f"the map's teams are {listed(self.teams)}"
        raise MapkitError(f'the roster names the team "{name}", which has no spawn here', hint)

    def _lineups(self) -> list[list[Character]]:
        named = {self._team(team): ids for team, ids in self.roster.teams.items()}
        everyone: Iterable[str] = self.roster.characters
        return [[self.roster.characters[c] for c in named.get(team, everyone)] for team in (0, 1)]


def _two_teams(board: Map) -> list[str]:
    teams = list(board.spawns)
    if len(teams) != 2:
        has = f"{counted(len(teams), 'team')}: {listed(teams)}" if teams else "none"
        hint = 'give one region spawn = "attack" and another spawn = "defend"'
        if len(teams) > 2:
            hint = "use just two names for spawn"
        raise MapkitError(f"a playtest needs spawns for two teams, and this map has {has}", hint)
    return teams
