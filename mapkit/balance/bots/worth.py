"""What a hit with an ability is worth to its user, on one target."""

from collections.abc import Callable, Container

from mapkit.balance.bots.chance import Chance
from mapkit.game.engine.fighter import Fighter, Skill
from mapkit.game.engine.state import GameState
from mapkit.model.roster import Ability, Effect

# What an ability is worth on an enemy, as a share of its remaining health.
KILL = 1.5
_NEW_EFFECT = 0.2

Judge = Callable[[GameState, Fighter, Skill, Fighter], float]


def pick_weakest(
    user: Fighter, skill: Skill, targets: list[Fighter], chance: Chance
) -> Fighter | None:
    """A quick way to the best by `_harm`, for the commonest ability: one that only wounds."""
    odds, dealt, best, most = skill.odds[user.region], skill.damage + user.extra_damage, None, 0.0
    for target in targets:
        share = (dealt + target.extra_taken) / (target.health + target.barrier)
        value = odds[target.region] * (share if share < 1.0 else KILL)
        if value * 1.01 > most and (value := value * (1.0 + chance() / 100.0)) > most:
            best, most = target, value
    return best


def _harm(game: GameState, user: Fighter, skill: Skill, target: Fighter) -> float:
    """The share of its remaining health that a hit takes, so that the weakest are finished off."""
    damage = skill.damage and skill.damage + user.extra_damage + target.extra_taken
    health = target.health + target.barrier
    if damage >= health:
        return KILL
    worth = damage / health if damage > 0 else 0.0
    if worth and not skill.effects:
        return worth
    for effect in skill.effects:
        if effect.id not in target.effects:
            lingering = effect.damage_per_turn * (effect.duration + 1)
            worth += _NEW_EFFECT + min(1.0, lingering / health) if lingering else _NEW_EFFECT
    return worth or 0.01 * bool(skill.healing or skill.self_effects)


def _help(game: GameState, user: Fighter, skill: Skill, target: Fighter) -> float:
    """What an ability is worth on a friend. Half of a slow heal must count, or it is kept."""
    worth = 0.0
    if skill.healing and (missing := target.full_health - target.health):
        healed = missing if missing < skill.healing else skill.healing
        if not skill.charge or 2 * healed >= skill.healing:
            worth = healed * (1.0 + (1.0 - target.health / target.full_health))
    if skill.cleanse:
        worth += _count_harmful(target)
    if skill.effects or skill.self_effects:
        worth += count_useful(game, user, skill, target)
    return worth


def count_useful(game: GameState, user: Fighter, skill: Skill, target: Fighter) -> int:
    """How many of an ability's statuses would be new to a friend, and do it any good now."""
    count = 0
    for effect in skill.effects:
        if effect.id not in target.effects and _is_useful(game, effect, target):
            count += 1
    for effect in skill.self_effects:
        if effect.id not in user.effects and _is_useful(game, effect, user):
            count += 1
    return count


def _harm_or_heal(game: GameState, user: Fighter, skill: Skill, target: Fighter) -> float:
    if target.team != user.team:
        return _harm(game, user, skill, target)
    worth = min(skill.healing, target.full_health - target.health) / target.health
    return worth + _NEW_EFFECT * _count_harmful(target) if skill.cleanse else worth


def _count_harmful(bearer: Fighter) -> int:
    return sum(status.effect.is_harmful for status in bearer.effects.values())


JUDGES: dict[str, Judge] = {"enemy": _harm, "ally": _help, "self": _help, "both": _harm_or_heal}


def _is_useful(game: GameState, effect: Effect, bearer: Fighter) -> bool:
    here, enemies = bearer.region, game.standing[1 - bearer.team]
    if not effect.can_act and 2 * bearer.health > bearer.full_health:
        return False  # An escape is not worth its lost attacks yet.
    if effect.healing_per_turn and bearer.health < bearer.full_health:
        return True
    if effect.absorbs and _is_under_fire(here, enemies):
        return True
    if effect.weapon:
        return _has_use_for(game, effect, effect.weapon, bearer)
    if effect.damage > 0 or effect.range > 0:
        _, shots, _ = game.arena.aiming(bearer.weapon.reach + effect.range, None)
        return _is_any_within(enemies, shots[here])
    if effect.damage_taken < 0 or not effect.targetable:
        return _is_under_fire(here, enemies)
    if effect.climbing and not bearer.climber:
        moves, movement = game.contest.routes.moves, bearer.character.movement
        return len(moves(here, movement, True)) > len(moves(here, movement, False))
    return effect.movement > 0 and here not in game.contest.goals


def _has_use_for(game: GameState, effect: Effect, weapon: Ability, bearer: Fighter) -> bool:
    """Whether a swapped weapon will have a target: now, or after a move in the next turn."""
    reach = max(0, bearer.character.range_of(weapon) + effect.range)
    moves_next = game.owner != bearer.team and effect.duration > 0
    targets = game.standing[1 - bearer.team]
    if weapon.target in ("ally", "self"):
        targets = [f for f in game.standing[bearer.team] if f.health < f.full_health]
    return any(
        _is_any_within(targets, game.arena.shots(reach)[region])
        for region in (game.moves(bearer) if moves_next else [bearer.region])
    )


def _is_any_within(fighters: list[Fighter], regions: Container[str]) -> bool:
    for fighter in fighters:  # noqa: SIM110 (a generator takes twice as long)
        if fighter.region in regions:
            return True
    return False


def _is_under_fire(region: str, enemies: list[Fighter]) -> bool:
    for enemy in enemies:
        weapon = enemy.weapon
        if region in weapon.odds[enemy.region] and enemy.can_act and weapon.damage:
            return True
    return False
