"""The careful style of play: hold angles on the goal, send few onto it, and regroup when beaten."""

from collections.abc import Iterator
from math import inf
from typing import Literal

from mapkit.balance.bots.bot import Bot
from mapkit.balance.bots.chance import Chance, pick
from mapkit.balance.bots.options import Option, choose_move, rate_under_fire
from mapkit.balance.bots.situation import Situation
from mapkit.game.engine.fighter import Fighter
from mapkit.game.engine.state import GameState

# What a region is worth to a bot, in weapon hits.
_STEP = 0.2
_HOLDER_STEP = 0.6
_HOLDING = 3.0
_COVERING_GOAL = 0.3
_CROWDING_GOAL = 0.3
_UNDER_FIRE_WHILE_WAITING = 1.5
_WHIM = 0.15

# What a region is worth as a post from which to cover the goal, beside the odds of its shots.
_POST_ABOVE = 0.1
_POST_STEP = 0.05
_POST_WHIM = 0.25

_OUTMATCHED = 0.8
"""A team waits for the rest while it has less than this share of the enemy's health at hand."""
_LAST_MOMENT = 3
"""A team that could lose in this many turns goes in, ready or not."""
_HOLDER_RANGE = 2
"""The health that a fighter must have to spare, for each step of range, to be sent onto a goal."""

_Order = Literal["hold", "cover", "wait"]
_Purpose = tuple[str, str, bool]
"""The goal, the post to make for, and whether the fighter is to stand on the goal."""


class CarefulBot(Bot):
    """Plays as a team. The toughest holds the goal, and each of the rest has a post that covers it.

    An outmatched team gives up the goal while it can afford to, and waits out of the enemy's fire.
    """

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self._goal: dict[Fighter, str] = {}
        self._post: dict[Fighter, tuple[str, str]] = {}  # With the goal that it was chosen for.

    def spawn(self, game: GameState, fighter: Fighter) -> str:
        self._goal.pop(fighter, None)
        self._post.pop(fighter, None)
        return pick(game.contest.routes.spawns[fighter.team], self.chance)

    def moves(self, game: GameState, fighters: list[Fighter]) -> Iterator[tuple[Fighter, str]]:
        seen = Situation(game, game.owner)
        for goal, squad in self._form_squads(seen, fighters).items():
            is_waiting = _should_regroup(seen, goal)
            holders = {} if is_waiting else self._choose_holders(seen, goal, squad)
            for fighter in squad:
                if fighter in holders:
                    yield fighter, self._best_move(seen, fighter, holders[fighter], "hold")
                else:
                    order: _Order = "wait" if is_waiting else "cover"
                    yield fighter, self._best_move(seen, fighter, goal, order)

    def rate_regions(self, game: GameState, fighter: Fighter, regions: list[str]) -> list[float]:
        seen, steps_to = Situation(game, fighter.team), game.contest.routes.steps_to
        goals = game.contest.goals or [enemy.region for enemy in seen.enemies] or regions
        goal = min(goals, key=lambda goal: steps_to(goal, fighter.climber)[fighter.region])
        is_needed = goal in game.contest.goals and all(
            ally is fighter or ally.region != goal for ally in seen.allies
        )
        options = _rate_options(game, fighter, regions, (goal, goal, is_needed))
        return rate_under_fire(seen, fighter, options)

    def _form_squads(self, seen: Situation, fighters: list[Fighter]) -> dict[str, list[Fighter]]:
        """Who goes for each goal. With none, all hunt the enemy that is nearest to the team."""
        contest = seen.game.contest
        if len(contest.goals) == 1:
            return {contest.goals[0]: fighters}
        if not contest.goals:
            steps_to, spawns = contest.routes.steps_to, contest.routes.spawns[1 - seen.game.owner]
            gaps = [
                (sum(steps_to(at, f.climber)[f.region] for f in fighters) + self.chance(), at)
                for at in [enemy.region for enemy in seen.enemies] or spawns
            ]
            return {min(gaps)[1]: fighters}
        squads: dict[str, list[Fighter]] = {}
        for fighter in fighters:
            if fighter not in self._goal:
                taken = [self._goal.get(other) for other in fighters]
                self._goal[fighter] = min(
                    contest.goals, key=lambda goal: taken.count(goal) + self.chance()
                )
            squads.setdefault(self._goal[fighter], []).append(fighter)
        return squads

    def _choose_holders(
        self, seen: Situation, goal: str, squad: list[Fighter]
    ) -> dict[Fighter, str]:
        """Those to stand on the goal, and on the next region of a payload's road."""
        game, holders = seen.game, dict[Fighter, str]()
        if not game.contest.goals:
            return holders
        places = [goal]
        if game.rules.holding == "majority":
            places += [enemy.region for enemy in seen.enemies if enemy.region == goal]
        if ahead := game.contest.next_goal(game.owner):
            places.append(ahead)
        steps_to, chance = game.contest.routes.steps_to, self.chance
        for place in places[: len(squad)]:
            best, most = squad[0], -inf
            for fighter in squad:
                late = steps_to(place, fighter.climber)[fighter.region] - fighter.movement
                fitness = fighter.health - _HOLDER_RANGE * fighter.weapon.reach + chance()
                if late > 0:
                    fitness -= 1000 * late
                if fitness > most and fighter not in holders:
                    best, most = fighter, fitness
            holders[best] = place
        return holders

    def _best_move(self, seen: Situation, fighter: Fighter, goal: str, order: _Order) -> str:
        post = goal if order == "hold" else self._choose_post(seen.game, fighter, goal)
        shyness = _UNDER_FIRE_WHILE_WAITING if order == "wait" else 0.0
        purpose = goal, post, order == "hold"
        return choose_move(seen, fighter, _rate_options, purpose, self.chance, _WHIM, shyness)

    def _choose_post(self, game: GameState, fighter: Fighter, goal: str) -> str:
        """A fighter keeps its post until it falls or the goal moves."""
        post, chosen_for = self._post.get(fighter, ("", ""))
        if chosen_for != goal:
            steps_to, chance, post, most = game.contest.routes.steps_to, self.chance, goal, -inf
            for worth, region in _list_posts(game, fighter, goal):
                worth += _POST_WHIM * chance()
                if worth > most:
                    worth -= _POST_STEP * steps_to(region, fighter.climber)[fighter.region]
                    if worth > most:
                        post, most = region, worth
            self._post[fighter] = post, goal
        return post


def _should_regroup(seen: Situation, goal: str) -> bool:
    game = seen.game
    if game.contest.turns_to_spare(game.owner, game.turn) <= _LAST_MOMENT:
        return False
    to_come = game.teams[game.owner] if game.rules.respawns else seen.allies
    ready, health = _count_at_hand(game, seen.allies, goal)
    if ready == len(to_come):
        return False
    return health < _OUTMATCHED * _count_at_hand(game, seen.enemies, goal)[1]


def _count_at_hand(game: GameState, fighters: list[Fighter], goal: str) -> tuple[int, int]:
    """How many are about one move from a shot at the goal, and the health that they have."""
    steps_to, count, health = game.contest.routes.steps_to, 0, 0
    for one in fighters:
        if steps_to(goal, one.climber)[one.region] <= one.movement + one.weapon.reach:
            count, health = count + 1, health + one.health
    return count, health


def _list_posts(game: GameState, fighter: Fighter, goal: str) -> list[tuple[float, str]]:
    """The regions that have a shot at the goal and a way back to it, each with its worth."""
    routes, weapon = game.contest.routes, fighter.weapon
    key = goal, weapon.reach, weapon.check, fighter.climber
    known: dict[object, list[tuple[float, str]]] = routes.notes["posts"]
    if key not in known:
        board, steps = game.arena.board, routes.steps_to(goal, fighter.climber)
        known[key] = [
            (weapon.odds[region][goal] + _POST_ABOVE * board.rise(goal, region), region)
            for region in routes.in_order(weapon.odds[goal])
            if region != goal and goal in weapon.odds[region] and steps[region] < len(board.regions)
        ]
    return known[key]


def _rate_options(
    game: GameState, fighter: Fighter, regions: list[str], purpose: _Purpose
) -> list[Option]:
    goal, post, is_holder = purpose
    steps, options = game.contest.routes.steps_to(post, fighter.climber), []
    for region in regions:
        odds = fighter.weapon.odds[region]
        if is_holder:
            worth = -_HOLDER_STEP * steps[region] + _HOLDING * (region == goal)
        else:
            worth = _COVERING_GOAL * odds.get(goal, 0.0) - _STEP * steps[region]
            if region == goal and game.contest.goals:
                worth -= _CROWDING_GOAL
        options.append((worth, region, odds))
    return options
