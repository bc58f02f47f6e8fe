"""The direct style of play: straight for the goal, each fighter for itself."""

from collections.abc import Iterator
from operator import attrgetter

from mapkit.balance.bots.bot import Bot
from mapkit.balance.bots.chance import Chance, pick
from mapkit.balance.bots.options import Option, choose_move, rate_under_fire
from mapkit.balance.bots.situation import Situation
from mapkit.game.engine.fighter import Fighter
from mapkit.game.engine.state import GameState

# What a region is worth to a bot, in weapon hits.
_STEP = 0.3
_NEEDED_ON_GOAL = 1.0
_COVERING_GOAL = 0.5
_WHIM = 0.35

_FLANKERS = 0.35
"""The share of lives that begin with a roundabout way."""

_RANGE = attrgetter("character.range")
_Purpose = tuple[str, bool | None]
"""Where to head for, and whether the fighter is needed there. None if it scores nothing."""


class DirectBot(Bot):
    """Goes for the goal or the enemy, by way of good shots and away from the enemy's."""

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self._goal: dict[Fighter, str] = {}
        self._waypoint: dict[Fighter, str] = {}

    def spawn(self, game: GameState, fighter: Fighter) -> str:
        routes, chance = game.contest.routes, self.chance
        start = pick(routes.spawns[fighter.team], chance)
        goal = pick(game.contest.goals or routes.spawns[1 - fighter.team], chance)
        self._goal[fighter] = goal
        self._waypoint.pop(fighter, None)
        if chance() < _FLANKERS and (ways := routes.waypoints(start, goal, fighter.climber)):
            self._waypoint[fighter] = pick(ways, chance)
        return start

    def moves(self, game: GameState, fighters: list[Fighter]) -> Iterator[tuple[Fighter, str]]:
        seen = Situation(game, game.owner)
        # Those who fight at close quarters take the goal, which frees the rest to cover it.
        for fighter in sorted(fighters, key=_RANGE):
            purpose = self._choose_goal(seen, fighter)
            yield fighter, choose_move(seen, fighter, _rate_options, purpose, self.chance, _WHIM)

    def rate_regions(self, game: GameState, fighter: Fighter, regions: list[str]) -> list[float]:
        seen, steps_to = Situation(game, fighter.team), game.contest.routes.steps_to
        goals = game.contest.goals or [enemy.region for enemy in seen.enemies] or regions
        goal = min(goals, key=lambda goal: steps_to(goal, fighter.climber)[fighter.region])
        needed = seen.spare(goal, fighter) <= 0 if game.contest.goals else None
        return rate_under_fire(seen, fighter, _rate_options(game, fighter, regions, (goal, needed)))

    def _choose_goal(self, seen: Situation, fighter: Fighter) -> _Purpose:
        contest = seen.game.contest
        goals = contest.goals
        if fighter not in self._goal:  # It was already on the board when the bot took over.
            self._goal[fighter] = pick(
                goals or contest.routes.spawns[1 - fighter.team], self.chance
            )
        if fighter in self._waypoint and (goal := self._follow_waypoint(seen.game, fighter)):
            return goal, seen.spare(goal, fighter) <= 0 if goal in goals else None
        if not goals:
            return self._nearest_enemy(seen, fighter) or self._goal[fighter], None
        goal = self._goal[fighter] if len(goals) > 1 else goals[0]
        spare = seen.spare(goal, fighter)
        if spare > 1 and len(goals) > 1:
            goal = self._goal[fighter] = pick(goals, self.chance)
            spare = seen.spare(goal, fighter)
        # A team moves only every other turn, so a payload needs someone waiting up the road.
        if spare > 0 and (ahead := contest.next_goal(fighter.team)):
            return ahead, seen.spare(ahead, fighter) <= 0
        return goal, spare <= 0

    def _follow_waypoint(self, game: GameState, fighter: Fighter) -> str | None:
        waypoint = self._waypoint[fighter]
        left = game.contest.routes.steps_to(waypoint, fighter.climber)[fighter.region]
        if fighter.movement < left < len(game.arena.board.regions):
            return waypoint
        del self._waypoint[fighter]
        return waypoint if 0 < left <= fighter.movement else None

    def _nearest_enemy(self, seen: Situation, fighter: Fighter) -> str | None:
        steps_to, here = seen.game.contest.routes.steps_to, fighter.region
        gaps = [
            (steps_to(enemy.region, fighter.climber)[here], self.chance(), enemy.region)
            for enemy in seen.enemies
        ]
        return min(gaps)[2] if gaps else None


def _rate_options(
    game: GameState, fighter: Fighter, regions: list[str], purpose: _Purpose
) -> list[Option]:
    goal, needed = purpose
    steps, options = game.contest.routes.steps_to(goal, fighter.climber), []
    for region in regions:
        odds, worth = fighter.weapon.odds[region], -_STEP * steps[region]
        if needed:
            worth += _NEEDED_ON_GOAL * (region == goal)
        elif needed is not None and goal in odds:
            worth += _COVERING_GOAL * odds[goal]
        options.append((worth, region, odds))
    return options
