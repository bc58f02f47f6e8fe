"""What comes of using an ability, and of the statuses that work at each turn's end."""

from typing import Literal

from mapkit.game.engine.arena import hits
from mapkit.game.engine.decisions import Asking, Pierce, Place
from mapkit.game.engine.events import Bonuses, Displaced, Dropped, Fell, Lingered, Unseen, Used
from mapkit.game.engine.fighter import Fighter, Skill
from mapkit.game.engine.routes import Line
from mapkit.game.engine.state import Drop, End, GameState


def use_ability(
    game: GameState,
    user: Fighter,
    skill: Skill,
    target: Fighter,
    targets: list[Fighter],
    line: Line,
) -> list[Fighter]:
    """Say who was hit. An ability for whole regions strikes all its `targets` on the `line`."""
    rules, shots = game.rules, skill.shots[user.region]
    is_unseen = shots[target.region].roll and not _roll_for_sight(game, user, skill, target)
    if is_unseen and not rules.spent_if_unseen:
        return []
    skill.ready_on = game.turn + skill.cooldown
    skill.charged_at = user.charge + skill.charge
    skill.uses += 1
    if is_unseen:
        return []
    is_weapon, landed = skill is user.weapon, []
    for other in _list_on(line, targets) if skill.area else (target,):
        if skill.check is None:
            roll, needed, hit = None, None, True
        else:
            roll, needed = game.dice(rules.die), skill.check + shots[other.region].modifier
            hit = hits(roll, needed, rules) if rules.sure_rolls else roll >= needed
            game.rolls += 1
        bonuses, absorbed = () if game.events is None else find_bonuses(user, other), 0
        if hit:
            landed.append(other)
            absorbed = _land(game, user, skill, other)
        if game.events is not None:
            game.events.append(
                Used(user, skill.ability, other, roll, needed, hit, other.health, absorbed, bonuses)
            )
        if not other.health:
            _fall(game, other, user)
    if landed:
        if is_weapon:
            user.charge += rules.charge_per_hit
        for effect in skill.self_effects:
            user.take_on(effect, game.turn, user)
    return landed


def use_asking(
    game: GameState, user: Fighter, skill: Skill, target: Fighter, targets: list[Fighter]
) -> Asking:
    """Use an ability that leaves its player more to choose: a line, or where someone is moved."""
    ability = skill.ability
    line: Line = (target.region,)
    if skill.pierce:
        lines = game.lines(user, skill, target.region, targets)
        line = (yield Pierce(user.team, user, skill, lines)) if len(lines) > 1 else lines[0]
    landed = use_ability(game, user, skill, target, targets, line)
    for other in landed:
        if skill.shove and other.health:
            ends: list[End] = [*game.shoves(user, ability, other)]
            if other.team != user.team:
                ends += game.drops(user.region, ability, other.region)
            yield from _displace(game, user, other, "push" if ability.push else "pull", ends)
    if landed:
        yield from _displace(game, user, user, "dash", [*game.dashes(user, ability)])


def find_bonuses(user: Fighter, target: Fighter) -> Bonuses:
    """The statuses that change the damage of a hit, each with its change."""
    dealt = [(status.effect, status.effect.damage) for status in user.effects.values()]
    taken = [(status.effect, status.effect.damage_taken) for status in target.effects.values()]
    return tuple((effect, change) for effect, change in dealt + taken if change)


def work_statuses(game: GameState, fighter: Fighter) -> None:
    """Damage over time comes first, and then healing for one that is still standing."""
    statuses = list(fighter.effects.values())
    for status in statuses:
        if status.effect.damage_per_turn:
            before = fighter.health
            fighter.wound(status.effect.damage_per_turn, game.fighters[status.giver])
            if game.events is not None:
                game.events.append(Lingered(fighter, status.effect, before, fighter.health))
            if not fighter.health:
                _fall(game, fighter, game.fighters[status.giver])
                return
    for status in statuses:
        if status.effect.id in fighter.effects:
            before = fighter.health
            healed = fighter.heal(status.effect.healing_per_turn, game.fighters[status.giver])
            if healed and game.events is not None:
                game.events.append(Lingered(fighter, status.effect, before, fighter.health))


def _list_on(line: Line, targets: list[Fighter]) -> list[Fighter]:
    found = []
    for region in line:
        for target in targets:
            if target.region == region:
                found.append(target)
    return found


def _roll_for_sight(game: GameState, user: Fighter, skill: Skill, target: Fighter) -> bool:
    roll = game.dice(6)
    game.rolls += 1
    if roll % 2 and game.events is not None:
        game.events.append(Unseen(user, skill.ability, target, roll))
    return not roll % 2


def _land(game: GameState, user: Fighter, skill: Skill, target: Fighter) -> int:
    """Do what a hit does to its target, and say how much damage its barriers took."""
    absorbed = 0
    if target.team == user.team:
        if skill.healing:
            target.heal(skill.healing, user)
        if skill.cleanse:
            target.cleanse()
        if skill.target == "both":
            return 0
    else:
        if skill.damage and (damage := skill.damage + user.extra_damage + target.extra_taken) > 0:
            absorbed = target.barrier and min(damage, target.barrier)
            target.wound(damage, user)
        if skill.healing and skill.target == "enemy":
            user.heal(skill.healing, user)
    for effect in skill.effects:
        target.take_on(effect, game.turn, user)
    return absorbed


def _displace(
    game: GameState,
    user: Fighter,
    moved: Fighter,
    how: Literal["dash", "push", "pull"],
    ends: list[End],
) -> Asking:
    if len(ends) == 1:
        return
    end: End = yield Place(user.team, user, moved, how, ends)
    region = end.edge if isinstance(end, Drop) else end
    if region != moved.region and game.events is not None:
        game.events.append(Displaced(moved, how, moved.region, region))
    moved.region = region
    if isinstance(end, Drop):
        if game.events is not None:
            game.events.append(Dropped(moved, how, end.pit))
        moved.health = 0
        _fall(game, moved, user)


def _fall(game: GameState, fallen: Fighter, by: Fighter) -> None:
    game.eliminations[1 - fallen.team] += 1
    game.recount(fallen.team)
    fallen.record.falls += 1
    if by.team != fallen.team:
        by.record.kills += 1
    fallen.fell_on = game.turn
    if game.rules.respawns:
        fallen.back_on = game.turn + game.rules.respawn_turns + 1
        game.entries.add(fallen.back_on)
    game.falls.append(Fell(fallen, fallen.region, by.region))
    if game.events is not None:
        game.events.append(game.falls[-1])
