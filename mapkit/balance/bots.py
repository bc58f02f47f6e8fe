"""A player that looks one turn ahead.

Every tie is broken by chance, never by a name or an order in the file, or a mirror-image map
would favour one side. Only `Random.random` is used: Python keeps its sequence between versions.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from mapkit.balance.engine import Game
from mapkit.balance.fighter import Fighter
from mapkit.model.roster import Ability, Effect

Chance = Callable[[], float]
_Item = TypeVar("_Item")

# What a region is worth to a bot, in weapon hits.
_STEP = 0.3
_NEEDED_ON_OBJECTIVE = 1.0
_COVERING_OBJECTIVE = 0.5
_EXPOSED = 0.6
_WHIM = 0.35

_FLANKERS = 0.35
"""The share of lives that begin with a roundabout way."""


def pick(items: Sequence[_Item], chance: Chance) -> _Item:
    return items[int(chance() * len(items))]


class Bot:
    """Goes for the objective or the enemy, by way of good shots and away from the enemy's."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._objective: dict[Fighter, str] = {}
        self._waypoint: dict[Fighter, str] = {}

    def spawn(self, game: Game, fighter: Fighter) -> str:
        arena, chance = game.arena, self._chance
        start = pick(arena.spawns[fighter.team], chance)
        goal = pick(arena.objectives or arena.spawns[1 - fighter.team], chance)
        self._objective[fighter] = goal
        self._waypoint.pop(fighter, None)
        if chance() < _FLANKERS and (ways := arena.waypoints(start, goal, fighter.climber)):
            self._waypoint[fighter] = pick(ways, chance)
        return start

    def moves(self, game: Game, fighters: list[Fighter]) -> Iterator[tuple[Fighter, str]]:
        enemies = game.standing(1 - game.owner)
        threat = _threat(game, enemies)
        # Those who fight at close quarters take the objective, which frees the rest to cover it.
        for fighter in sorted(fighters, key=lambda f: f.character.range):
            yield fighter, self._best_move(game, fighter, fighters, enemies, threat)

    def first(self, game: Game, tied: list[Fighter]) -> Fighter:
        """Of those with a target, the one nearest to falling, while it still can."""
        armed = [f for f in tied if game.targets(f, f.character.abilities["weapon"])]
        return min(armed or tied, key=lambda fighter: fighter.health)

    def aim(
        self, game: Game, fighter: Fighter, ability: Ability, targets: list[Fighter]
    ) -> Fighter | None:
        if ability.target == "enemy":
            worth = [_harm(fighter, ability, target) for target in targets]
        else:
            worth = [self._help(game, fighter, ability, target) for target in targets]
        if ability.area:
            by_region: dict[str, float] = {}
            for target, value in zip(targets, worth, strict=True):
                by_region[target.region] = by_region.get(target.region, 0) + value
            worth = [by_region[target.region] for target in targets]
        odds = game.arena.chances(fighter.region, fighter.reach(ability), ability.check)
        best, most = None, 0.0
        for target, value in zip(targets, worth, strict=True):
            value *= odds[target.region] * (1 + self._chance() / 100)
            if value > most:
                best, most = target, value
        return best

    def _best_move(
        self,
        game: Game,
        fighter: Fighter,
        allies: list[Fighter],
        enemies: list[Fighter],
        threat: dict[str, float],
    ) -> str:
        arena, weapon, chance = game.arena, fighter.character.abilities["weapon"], self._chance
        goal = self._goal(game, fighter, allies, enemies)
        steps, reach = arena.steps_to(goal, fighter.climber), fighter.reach(weapon)
        marks = _marks(fighter, weapon, allies, enemies)
        is_objective = goal in arena.objectives
        needed = is_objective and _spare(game, goal, fighter, allies, enemies) <= 0
        covering = _COVERING_OBJECTIVE if is_objective and not needed else 0.0
        caution = _EXPOSED / fighter.character.health
        best, most = fighter.region, float("-inf")
        for region in game.moves(fighter):
            odds, shot = arena.chances(region, reach, weapon.check), 0.0
            for there, value in marks:
                if there in odds and odds[there] * value > shot:
                    shot = odds[there] * value
            worth = shot - _STEP * steps[region] - caution * threat.get(region, 0.0)
            worth += covering * odds.get(goal, 0.0) + _WHIM * chance()
            if needed and region == goal:
                worth += _NEEDED_ON_OBJECTIVE
            if worth > most:
                best, most = region, worth
        return best

    def _goal(
        self, game: Game, fighter: Fighter, allies: list[Fighter], enemies: list[Fighter]
    ) -> str:
        arena, here, climber = game.arena, fighter.region, fighter.climber
        if waypoint := self._waypoint.get(fighter):
            left = arena.steps_to(waypoint, climber)[here]
            if fighter.movement < left < len(arena.board.regions):
                return waypoint
            del self._waypoint[fighter]
            if 0 < left <= fighter.movement:
                return waypoint
        if not arena.objectives and enemies:
            gaps = [(arena.steps_to(e.region, climber)[here], self._chance(), e) for e in enemies]
            return min(gaps, key=lambda gap: gap[:2])[2].region
        goal = self._objective[fighter]
        if len(arena.objectives) > 1 and _spare(game, goal, fighter, allies, enemies) > 1:
            goal = self._objective[fighter] = pick(arena.objectives, self._chance)
        return goal

    def _help(self, game: Game, user: Fighter, ability: Ability, target: Fighter) -> float:
        """What an ability is worth on a friend. Half of a slow heal must count, or it is kept."""
        healed = min(ability.healing, target.character.health - target.health)
        if ability.charge and 2 * healed < ability.healing:
            healed = 0
        worth = healed * (1 + _wounds(target))
        for bearer, effects in ((target, ability.effects), (user, ability.self_effects)):
            for effect in effects:
                worth += effect not in bearer.effects and self._useful(game, effect, bearer)
        return worth

    def _useful(self, game: Game, effect: Effect, bearer: Fighter) -> bool:
        arena, here = game.arena, bearer.region
        if not effect.can_act and _wounds(bearer) < 0.5:
            return False  # An escape is not worth its lost attacks yet.
        if effect.damage > 0 or effect.range > 0:
            reach = bearer.reach(bearer.character.abilities["weapon"]) + effect.range
            within = arena.targets(here, max(0, reach))
            return any(enemy.region in within for enemy in game.standing(1 - bearer.team))
        if effect.damage_taken < 0 or not effect.targetable:
            return any(here in _fire(game, enemy) for enemy in game.standing(1 - bearer.team))
        if effect.climbing and not bearer.climber:
            movement = bearer.character.movement
            return len(arena.moves(here, movement, True)) > len(arena.moves(here, movement, False))
        return effect.movement > 0 and here not in arena.objectives


def _fire(game: Game, fighter: Fighter) -> dict[str, float]:
    """The odds that a fighter's weapon would hurt someone in each region."""
    weapon = fighter.character.abilities["weapon"]
    if not weapon.damage or not fighter.can_act:
        return {}
    return game.arena.chances(fighter.region, fighter.reach(weapon), weapon.check)


def _threat(game: Game, enemies: list[Fighter]) -> dict[str, float]:
    """The damage to expect in each region, if every enemy that could shot there."""
    threat: dict[str, float] = {}
    for enemy in enemies:
        damage = enemy.character.abilities["weapon"].damage + enemy.extra_damage
        for region, odds in _fire(game, enemy).items():
            threat[region] = threat.get(region, 0.0) + odds * damage
    return threat


def _marks(
    fighter: Fighter, weapon: Ability, allies: list[Fighter], enemies: list[Fighter]
) -> list[tuple[str, float]]:
    """The regions worth using a weapon on, and how much."""
    if weapon.target == "enemy":
        return [(f.region, 1 + _wounds(f) / 2) for f in enemies if f.targetable]
    return [(f.region, 0.2 + _wounds(f)) for f in allies if f is not fighter]


def _wounds(fighter: Fighter) -> float:
    return 1 - fighter.health / fighter.character.health


def _spare(
    game: Game, region: str, fighter: Fighter, allies: list[Fighter], enemies: list[Fighter]
) -> int:
    """How many more a team has in an objective, without this fighter, than would only tie."""
    ours = [ally.region for ally in allies if ally is not fighter].count(region)
    theirs = [enemy.region for enemy in enemies].count(region)
    return ours - (min(theirs, 1) if game.rules.holding == "alone" else theirs)


def _harm(user: Fighter, ability: Ability, target: Fighter) -> float:
    """The share of its remaining health that a hit takes, so that the weakest are finished off."""
    damage = ability.damage and max(0, ability.damage + user.extra_damage + target.extra_taken)
    if damage >= target.health:
        return 1.5
    worth = damage / target.health
    for effect in ability.effects:
        worth += 0.2 * (effect not in target.effects)
    return worth or 0.01 * bool(ability.healing or ability.self_effects)
