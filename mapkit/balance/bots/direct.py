"""The direct style of play: straight for the goal, each fighter for itself."""

from collections.abc import Iterator
from itertools import repeat, starmap
from math import inf
from operator import attrgetter

from mapkit.balance.bots.bot import Bot
from mapkit.balance.bots.chance import Chance, pick
from mapkit.balance.bots.options import best_moves_first, rate_options
from mapkit.balance.bots.situation import Situation
from mapkit.game.engine.fighter import Fighter
from mapkit.game.engine.game import Game

# What a region is worth to a bot, in weapon hits.
_EXPOSED = 0.6
_WHIM = 0.35

_FLANKERS = 0.35
"""The share of lives that begin with a roundabout way."""

_RANGE = attrgetter("character.range")


class DirectBot(Bot):
    """Goes for the goal or the enemy, by way of good shots and away from the enemy's."""

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self._goal: dict[Fighter, str] = {}
        self._waypoint: dict[Fighter, str] = {}

    def spawn(self, game: Game, fighter: Fighter) -> str:
        routes, chance = game.contest.routes, self.chance
        start = pick(routes.spawns[fighter.team], chance)
        goal = pick(game.contest.goals or routes.spawns[1 - fighter.team], chance)
        self._goal[fighter] = goal
        self._waypoint.pop(fighter, None)
        if chance() < _FLANKERS and (ways := routes.waypoints(start, goal, fighter.climber)):
            self._waypoint[fighter] = pick(ways, chance)
        return start

    def moves(self, game: Game, fighters: list[Fighter]) -> Iterator[tuple[Fighter, str]]:
        seen = Situation(game, game.owner)
        # Those who fight at close quarters take the goal, which frees the rest to cover it.
        for fighter in sorted(fighters, key=_RANGE):
            yield fighter, self._best_move(seen, fighter)

    def rate_regions(self, game: Game, fighter: Fighter, regions: list[str]) -> list[float]:
        seen, steps_to = Situation(game, fighter.team), game.contest.routes.steps_to
        goals = game.contest.goals or [enemy.region for enemy in seen.enemies] or regions
        goal = min(goals, key=lambda goal: steps_to(goal, fighter.climber)[fighter.region])
        needed = seen.spare(goal, fighter) <= 0 if game.contest.goals else None
        marks, caution = seen.marks(fighter).items(), _EXPOSED / fighter.full_health
        return [
            worth
            + max((odds.get(there, 0.0) * value for there, value in marks), default=0.0)
            - caution * seen.threat.get(region, 0.0)
            for worth, _, region, odds in rate_options(game, fighter, regions, goal, needed)
        ]

    def _best_move(self, seen: Situation, fighter: Fighter) -> str:
        """The best by `rate_regions` and a whim. Options come best first, so most go untried."""
        goal, needed = self._choose_goal(seen, fighter)
        options, best_odds = best_moves_first(seen.game, fighter, goal, needed)
        whims = [*starmap(self.chance, repeat((), len(options)))]
        marks, best_shot = [], 0.0
        for there, value in seen.marks(fighter).items():
            if there in best_odds:
                marks.append((there, value))
                if best_odds[there] * value > best_shot:
                    best_shot = best_odds[there] * value
        threat, caution = seen.threat, _EXPOSED / fighter.full_health
        best, most, hopeless = fighter.region, -inf, -inf
        for worth, index, region, odds in options:
            if worth < hopeless:
                break
            worth += _WHIM * whims[index]
            if region in threat:
                worth -= caution * threat[region]
            if worth + best_shot > most:
                if worth > most:
                    best, most = region, worth
                for there, value in marks:
                    if there in odds and worth + odds[there] * value > most:
                        best, most = region, worth + odds[there] * value
                hopeless = most - best_shot - _WHIM
        return best

    def _choose_goal(self, seen: Situation, fighter: Fighter) -> tuple[str, bool | None]:
        """Where to head for, and whether the fighter is needed there. None if it scores nothing."""
        contest = seen.game.contest
        goals = contest.goals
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

    def _follow_waypoint(self, game: Game, fighter: Fighter) -> str | None:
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
