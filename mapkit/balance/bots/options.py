"""The regions that a fighter could end in, as far as they can be judged from the board alone."""

from collections.abc import Iterable

from mapkit.game.engine.fighter import Fighter
from mapkit.game.engine.game import Game
from mapkit.game.engine.routes import NEARBY_ANSWERS

# What a region is worth to a bot, in weapon hits.
_STEP = 0.3
_NEEDED_ON_GOAL = 1.0
_COVERING_GOAL = 0.5

Option = tuple[float, int, str, dict[str, float]]
"""A region's worth, its place in the list that it came from, its id, and the odds of shots from it.

It is a plain tuple, which Python unpacks faster than a named one.
"""


def rate_options(
    game: Game, fighter: Fighter, regions: list[str], goal: str, needed: bool | None
) -> list[Option]:
    """`needed` says if the fighter is needed on the goal. It is None if that scores nothing."""
    steps, options = game.contest.routes.steps_to(goal, fighter.climber), []
    for index, region in enumerate(regions):
        odds, worth = fighter.weapon.odds[region], -_STEP * steps[region]
        if needed:
            worth += _NEEDED_ON_GOAL * (region == goal)
        elif needed is not None and goal in odds:
            worth += _COVERING_GOAL * odds[goal]
        options.append((worth, index, region, odds))
    return options


def best_moves_first(
    game: Game, fighter: Fighter, goal: str, needed: bool | None
) -> tuple[list[Option], dict[str, float]]:
    """A fighter's moves, and the best odds that any of them gives on each region."""
    known, weapon = game.contest.routes.notes, fighter.weapon
    mover = fighter.region, fighter.movement, fighter.climber, weapon.reach, weapon.check
    found: tuple[list[Option], dict[str, float]] | None = known.get((mover, goal, needed))
    if found is None:
        if len(known) >= NEARBY_ANSWERS:
            known.clear()
        options = sorted(rate_options(game, fighter, game.moves(fighter), goal, needed))[::-1]
        found = options, known.get(mover) or _best_odds(option[3] for option in options)
        if not game.rules.enemies_block:  # Then its moves hang on where the enemies are.
            known[mover, goal, needed], known[mover] = found, found[1]
    return found


def _best_odds(tables: Iterable[dict[str, float]]) -> dict[str, float]:
    best: dict[str, float] = {}
    for table in tables:
        for region, odds in table.items():
            if region not in best or odds > best[region]:
                best[region] = odds
    return best
