"""What takes a fighter of any style out of its way: a health pack, or an enemy on a pit's edge."""

from mapkit.balance.bots.chance import Chance
from mapkit.game.engine.fighter import Fighter
from mapkit.game.engine.state import GameState

_MOVES_TO_A_PACK = 2
"""The furthest that a fighter with half of its health or less goes for one."""
_LAST_MOMENT = 3
"""Nobody runs an errand while the team could lose in this many turns."""
_ODDS_WORTH_A_MOVE = 0.3


def choose_errand(game: GameState, fighter: Fighter, planned: str, chance: Chance) -> str:
    """Where to move: as `planned`, unless the team can spare the fighter for something better."""
    allies = (ally.region for ally in game.standing[fighter.team] if ally is not fighter)
    is_needed = planned in game.contest.goals and planned not in allies
    if is_needed or game.contest.turns_to_spare(fighter.team, game.turn) <= _LAST_MOMENT:
        return planned
    regions = _places_to_drop_from(game, fighter) or _ways_to_a_pack(game, fighter)
    if not regions or planned in regions:
        return planned
    steps, edges = game.contest.routes.steps_to(planned, fighter.climber), game.arena.lethal_pits
    return min(regions, key=lambda region: (region in edges, steps[region] + chance()))


def _places_to_drop_from(game: GameState, fighter: Fighter) -> list[str]:
    """Those of its moves from which it could put an enemy into a pit in this turn."""
    if not (game.arena.lethal_pits and fighter.can_act):
        return []
    enemies = [enemy.region for enemy in game.standing[1 - fighter.team] if enemy.targetable]
    skills = [s for s in fighter.skills if fighter.can_shove_with(s, game.turn)]
    return [
        region
        for region in game.moves(fighter)
        if any(
            skill.odds[region].get(there, 0.0) >= _ODDS_WORTH_A_MOVE
            and game.drops(region, skill.ability, there)
            for skill in skills
            for there in enemies
        )
    ]


def _ways_to_a_pack(game: GameState, fighter: Fighter) -> list[str]:
    """Those of its moves that end nearest to a pack, if it is hurt and there is one close by."""
    if not game.arena.health_packs or 2 * fighter.health > fighter.full_health:
        return []
    ways = [game.contest.routes.steps_to(pack, fighter.climber) for pack in game.arena.health_packs]
    left = {region: min(steps[region] for steps in ways) for region in game.moves(fighter)}
    least = min(left.values())
    if least > min((_MOVES_TO_A_PACK - 1) * fighter.movement, len(game.arena.board.regions) - 1):
        return []
    return [region for region, steps in left.items() if steps == least]
