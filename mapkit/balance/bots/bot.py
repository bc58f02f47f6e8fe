"""What every style of play shares: whom to use an ability on, and where it moves them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable
from functools import partial
from operator import attrgetter

from mapkit.balance.bots.chance import Chance
from mapkit.game.engine.fighter import Fighter, Skill
from mapkit.game.engine.game import Game
from mapkit.model.roster import Effect

# What an ability is worth on an enemy, as a share of its remaining health.
_KILL = 1.5
_NEW_EFFECT = 0.2
_BETTER_PLACE = 0.4  # For each weapon hit that the place is better by.

_WORTH_MOVING = 0.15
"""The least gain in a region's worth, in weapon hits, for which an ability is spent."""

_HEALTH = attrgetter("health")
_Judge = Callable[[Game, Fighter, Skill, Fighter], float]
"""What a hit on one target is worth to its user."""


class Bot(ABC):
    """Finishes off the weak, heals the hurt, and keeps an ability that would do no good."""

    def __init__(self, chance: Chance) -> None:
        self.chance = chance

    @abstractmethod
    def spawn(self, game: Game, fighter: Fighter) -> str:
        """The spawn region to enter at."""

    @abstractmethod
    def moves(self, game: Game, fighters: list[Fighter]) -> Iterable[tuple[Fighter, str]]:
        """Each fighter's move, which is made before the next is asked for."""

    @abstractmethod
    def rate_regions(self, game: Game, fighter: Fighter, regions: list[str]) -> list[float]:
        """What it is worth to a fighter of either team to stand in each, in weapon hits."""

    def first(self, game: Game, tied: list[Fighter]) -> Fighter:
        """Of those with a target, the one nearest to falling, while it still can."""
        by_health = sorted(tied, key=_HEALTH)
        for fighter in by_health:
            if game.targets(fighter, fighter.weapon):
                return fighter
        return by_health[0]

    def aim(
        self, game: Game, fighter: Fighter, skill: Skill, targets: list[Fighter]
    ) -> Fighter | None:
        judge = _JUDGES[skill.target]
        if skill.moves_someone:
            judge = partial(self._judge_with_moves, judge)
        if len(targets) == 1:
            self.chance()  # As below, so that this short cut changes no game.
            target = targets[0]
            is_worth_it = judge(game, fighter, skill, target) > 0.0
            return target if is_worth_it and skill.odds[fighter.region][target.region] else None
        totals: dict[str, float] = {}
        if skill.area:
            for target in targets:
                worth = judge(game, fighter, skill, target)
                totals[target.region] = totals.get(target.region, 0.0) + worth
        odds, chance, best, most = skill.odds[fighter.region], self.chance, None, 0.0
        for target in targets:
            value = totals[target.region] if totals else judge(game, fighter, skill, target)
            value *= odds[target.region] * (1.0 + chance() / 100.0)
            if value > most:
                best, most = target, value
        return best

    def place(self, game: Game, user: Fighter, moved: Fighter, ends: list[str]) -> str:
        gains = [gain + self.chance() / 100 for gain in self._gains(game, user, moved, ends)]
        return ends[gains.index(max(gains))]

    def _judge_with_moves(
        self, judge: _Judge, game: Game, user: Fighter, skill: Skill, target: Fighter
    ) -> float:
        worth = judge(game, user, skill, target)
        for moved, ends in (
            (user, game.dashes(user, skill.ability)),
            (target, game.shoves(user, skill.ability, target)),
        ):
            if ends[1:] and (gain := max(self._gains(game, user, moved, ends))) >= _WORTH_MOVING:
                worth += _BETTER_PLACE * gain
        return worth

    def _gains(self, game: Game, user: Fighter, moved: Fighter, ends: list[str]) -> list[float]:
        """What the user's team gains by each end, over leaving `moved` at the first."""
        worth = self.rate_regions(game, moved, ends)
        sign = 1 if moved.team == user.team else -1
        return [sign * (value - worth[0]) for value in worth]


def _harm(game: Game, user: Fighter, skill: Skill, target: Fighter) -> float:
    """The share of its remaining health that a hit takes, so that the weakest are finished off."""
    damage = skill.damage and skill.damage + user.extra_damage + target.extra_taken
    if damage >= target.health:
        return _KILL
    worth = damage / target.health if damage > 0 else 0.0
    if worth and not skill.effects:
        return worth
    for effect in skill.effects:
        if effect.id not in target.effects:
            worth += _NEW_EFFECT
    return worth or 0.01 * bool(skill.healing or skill.self_effects)


def _help(game: Game, user: Fighter, skill: Skill, target: Fighter) -> float:
    """What an ability is worth on a friend. Half of a slow heal must count, or it is kept."""
    worth = 0.0
    if skill.healing and (missing := target.full_health - target.health):
        healed = missing if missing < skill.healing else skill.healing
        if not skill.charge or 2 * healed >= skill.healing:
            worth = healed * (1 + (1 - target.health / target.full_health))
    for effect in skill.effects:
        if effect.id not in target.effects and _is_useful(game, effect, target):
            worth += 1.0
    for effect in skill.self_effects:
        if effect.id not in user.effects and _is_useful(game, effect, user):
            worth += 1.0
    return worth


def _harm_or_heal(game: Game, user: Fighter, skill: Skill, target: Fighter) -> float:
    if target.team != user.team:
        return _harm(game, user, skill, target)
    return min(skill.healing, target.full_health - target.health) / target.health


_JUDGES: dict[str, _Judge] = {"enemy": _harm, "ally": _help, "self": _help, "both": _harm_or_heal}


def _is_useful(game: Game, effect: Effect, bearer: Fighter) -> bool:
    here, enemies = bearer.region, game.teams[1 - bearer.team]
    if not effect.can_act and 2 * bearer.health > bearer.full_health:
        return False  # An escape is not worth its lost attacks yet.
    if effect.damage > 0 or effect.range > 0:
        reach = bearer.weapon.reach + effect.range
        within = game.arena.targets(here, reach if reach > 0 else 0)
        return _is_any_within(enemies, within)
    if effect.damage_taken < 0 or not effect.targetable:
        return _is_under_fire(here, enemies)
    if effect.climbing and not bearer.climber:
        moves, movement = game.contest.routes.moves, bearer.character.movement
        return len(moves(here, movement, True)) > len(moves(here, movement, False))
    return effect.movement > 0 and here not in game.contest.goals


def _is_any_within(fighters: list[Fighter], regions: Container[str]) -> bool:
    for fighter in fighters:  # noqa: SIM110 (a generator takes twice as long)
        if fighter.region in regions and fighter.health:
            return True
    return False


def _is_under_fire(region: str, enemies: list[Fighter]) -> bool:
    for enemy in enemies:
        weapon = enemy.weapon
        if enemy.health and region in weapon.odds[enemy.region] and enemy.can_act and weapon.damage:
            return True
    return False
