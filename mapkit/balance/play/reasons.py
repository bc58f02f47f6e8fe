"""Why a fighter needs the roll that it does, and why it cannot go somewhere or hit someone."""

from mapkit.errors import counted
from mapkit.game.engine.fighter import Fighter, Skill
from mapkit.game.engine.state import GameState
from mapkit.game.paths import distances


def explain_check(check: int, needed: int) -> str:
    if needed == check:
        return f"Check {check}, on level ground."
    sign, way = ("+", "uphill") if needed > check else ("−", "downhill")
    return f"Check {check}, {sign}{abs(needed - check)} for aiming {way}."


def name_roll(skill: Skill, start: str, end: str) -> str:
    """Such as "4+". It is empty for an ability that cannot miss."""
    shot = skill.shots[start][end]
    check = "" if skill.check is None else f"{skill.check + shot.modifier}+"
    return f"d6, {check}".rstrip(", ") if shot.roll else check


def explain_roll(game: GameState, skill: Skill, start: str, end: str) -> list[str]:
    shot, chance = skill.shots[start][end], f"{skill.odds[start][end]:.0%}"
    if skill.check is None:
        lines = ["It needs no check."]
    else:
        needed = skill.check + shot.modifier
        lines = [f"Needs {needed} or more on a d{game.rules.die}: {chance} to hit."]
        lines.append(explain_check(skill.check, needed))
    if shot.roll:
        lines.append("A Spire is in the way: first roll an even d6 to see.")
    far = f"{shot.distance} away, within range {skill.reach}."
    return [*lines, far if shot.distance else f"In the same {game.arena.board.kind.noun}."]


def explain_no_shot(game: GameState, skill: Skill, start: str, target: Fighter) -> str:
    """For a target of the right team that is not among the ability's."""
    away = game.contest.routes.ranges_from(start).get(target.region)
    if away is None or away > skill.reach:
        return f"Out of range: {away or 'far'} away, and the range is {skill.reach}."
    if target.region not in skill.odds[start]:
        return "Out of sight."
    hiding = (s.effect.title for s in target.effects.values() if not s.effect.targetable)
    return f"{next(hiding)}: no enemy can target it."


def explain_move(game: GameState, fighter: Fighter, region: str) -> str:
    graph = game.contest.routes.graph
    steps = distances(graph.steps(climber=fighter.climber), [fighter.region]).get(region)
    if region == fighter.region:
        return "It stands here."
    if region in game.moves(fighter):
        return f"{counted(steps or 0, 'step')} away, and it moves {fighter.movement}."
    if not fighter.movement:
        return "It cannot move now."
    if steps is not None and steps <= fighter.movement:
        return "An enemy on the way ends its move."
    climbed = distances(graph.climbs, [fighter.region]).get(region)
    if steps is None:
        return "Only a climber can get here." if climbed else "No way leads here."
    far = f"Too far: {steps} steps, and it moves {fighter.movement}."
    return f"{far} A climber needs {climbed}." if climbed != steps else far
